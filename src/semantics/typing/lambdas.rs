//! Lambdas (JLS 15.27), and what method references share with them.
//!
//! A body is typed when the types of its parameters are known, which is once: overload resolution looks only at the
//! shape of an implicitly typed lambda. Its results stay [`Poly`] until the function type is settled.

use std::cell::RefCell;
use std::rc::Rc;

use super::calls::Callee;
use super::inference::{Context, Fault, Inference, Mismatch};
use super::names::Qualifier;
use super::references::Reference;
use super::shape::Shape;
use super::statements::fill_results;
use super::{Frame, Poly, Typer, erroneous, node};
use crate::semantics::annotations::ON_PARAMETER;
use crate::semantics::infer::BoundSet;
use crate::semantics::relate::FunctionType;
use crate::semantics::scope::Scope;
use crate::semantics::show::count;
use crate::semantics::tree::{Block, Expression, ExpressionKind, Lambda, Statement, StatementKind};
use crate::semantics::{LocalId, LocalKind, Type, flow};
use crate::source::Span;
use crate::syntax::{self, LambdaBody, LambdaParameters};

pub(super) struct Function<'s> {
    pub form: Form<'s>,
    pub scope: Scope,
    pub span: Span,
    pub body: RefCell<Option<Body<'s>>>,
}

pub(super) enum Form<'s> {
    Lambda {
        written: &'s syntax::Lambda,
        /// The types of the parameters, if they are written.
        declared: Option<Vec<Type>>,
        shape: Shape,
    },
    Reference(Reference),
}

/// A method reference's is the call that it stands for.
pub(super) struct Body<'s> {
    pub parameters: Vec<LocalId>,
    /// `None` if the body is its one result.
    pub block: Option<Block>,
    pub results: Vec<Poly<'s>>,
}

impl Function<'_> {
    pub fn noun(&self) -> &'static str {
        if let Form::Lambda { .. } = self.form { "lambda" } else { "method reference" }
    }

    /// Whether it is an explicitly typed lambda or an exact method reference.
    pub fn is_explicit(&self) -> bool {
        matches!(self.form, Form::Lambda { declared: Some(_), .. }) || self.exact_result().is_some()
    }

    pub fn exact_result(&self) -> Option<Type> {
        if let Form::Reference(reference) = &self.form { reference.exact_result() } else { None }
    }
}

impl<'s> Typer<'s> {
    pub(super) fn lambda(&mut self, written: &'s syntax::Lambda, span: Span) -> Poly<'s> {
        let declared: Option<Vec<Type>> = match &written.parameters {
            LambdaParameters::Inferred(_) => None,
            LambdaParameters::Explicit(parameters) => Some(
                parameters
                    .iter()
                    .map(|parameter| self.symbols.resolve_variable_type(self.scope, &parameter.ty))
                    .collect(),
            ),
        };
        let body = RefCell::new(declared.as_ref().map(|types| self.lambda_body(written, types)));
        let form = Form::Lambda { written, declared, shape: Shape::of(&written.body, span) };
        Poly::Function(Rc::new(Function { form, scope: self.scope, span, body }))
    }

    fn lambda_body(&mut self, written: &'s syntax::Lambda, types: &[Type]) -> Body<'s> {
        self.scoped(|this| {
            let parameters = match &written.parameters {
                LambdaParameters::Inferred(names) => names
                    .iter()
                    .zip(types)
                    .map(|(&name, &ty)| this.declare(name, ty, LocalKind::Parameter, &Default::default()))
                    .collect(),
                LambdaParameters::Explicit(parameters) => {
                    parameters.iter().for_each(|parameter| this.check_annotations(&parameter.modifiers, ON_PARAMETER));
                    parameters
                        .iter()
                        .zip(types)
                        .map(|(parameter, &ty)| {
                            this.declare(parameter.name, ty, LocalKind::Parameter, &parameter.modifiers)
                        })
                        .collect()
                }
            };
            let (block, frame) = this.in_frame(Frame::Lambda(Vec::new()), |this| match &written.body {
                LambdaBody::Block(block) => Some(this.block(block)),
                LambdaBody::Expression(value) => {
                    this.postpone(value);
                    None
                }
            });
            let Frame::Lambda(results) = frame else { unreachable!("frames pair up") };
            Body { parameters, block, results }
        })
    }

    /// The function type that `target` gives, if the function is potentially compatible with it (JLS 15.12.2.1).
    pub(super) fn function_type(&self, function: &Function<'s>, target: Type) -> Result<FunctionType, Mismatch> {
        let fault = |span, text| Err(Mismatch { span, fault: Fault::Text(text) });
        let declared = if let Form::Lambda { declared, .. } = &function.form { declared.as_deref() } else { None };
        let Some(ty) = self.symbols.function_type(target, declared) else {
            if target.is_error() {
                return Err(Mismatch { span: function.span, fault: Fault::Reported });
            }
            return fault(
                function.span,
                format!("a {} needs a functional interface, and `{}` is not one", function.noun(), self.show(target)),
            );
        };
        let (signature, wanted) = (&ty.signature, ty.signature.parameters.len());
        let name = || self.show(self.symbols.erasure(ty.interface));
        let (written, shape) = match &function.form {
            Form::Lambda { written, shape, .. } => (written, shape),
            Form::Reference(reference) if self.may_take(reference, wanted) => return Ok(ty),
            Form::Reference(_) => {
                return fault(
                    function.span,
                    format!(
                        "`{}` passes {}, which this method reference cannot take",
                        name(),
                        count(wanted, "argument")
                    ),
                );
            }
        };
        let given = match &written.parameters {
            LambdaParameters::Inferred(names) => names.len(),
            LambdaParameters::Explicit(parameters) => parameters.len(),
        };
        match (signature.result, shape.has_value, shape.lacks_value) {
            _ if given != wanted => fault(
                function.span,
                format!("`{}` needs a lambda with {}, not {given}", name(), count(wanted, "parameter")),
            ),
            _ if !signature.type_parameters.is_empty() => {
                fault(function.span, format!("the method of `{}` is generic, which a lambda cannot be", name()))
            }
            (Type::Void, Some(span), _) => {
                fault(span, format!("`{}` returns nothing, but this lambda gives a value", name()))
            }
            (result, _, Some(span)) if result != Type::Void => {
                fault(span, format!("this lambda must return a value of type `{}`", self.show(result)))
            }
            _ => Ok(ty),
        }
    }

    /// Types the body if that has not been done.
    fn prepare_body(&mut self, function: &Function<'s>, parameters: &[Type]) {
        if function.body.borrow().is_none() {
            let body = self.in_scope(function.scope, |this| match &function.form {
                Form::Lambda { written, .. } => this.lambda_body(written, parameters),
                Form::Reference(reference) => this.reference_body(reference, parameters, function.span),
            });
            function.body.replace(Some(body));
        }
    }

    /// Reduces ‹function → target›. Unless it is explicit, the types of its parameters have been resolved.
    pub(super) fn constrain_function(
        &mut self,
        function: &Function<'s>,
        target: Type,
        inference: &mut Inference<'s>,
    ) -> Result<(), Mismatch> {
        let (ty, span) = (self.function_type(function, target)?, function.span);
        let signature = &ty.signature;
        match &function.form {
            Form::Reference(reference) if function.is_explicit() => {
                return self.constrain_exact(reference, signature, span, inference);
            }
            Form::Lambda { declared: Some(declared), .. } => {
                self.constrain_parameters(declared, &ty, target, span, inference)?
            }
            _ => self.prepare_body(function, &signature.parameters),
        }
        let body = function.body.borrow();
        let body = body.as_ref().expect("the body has been typed");
        for result in body.results.iter().filter(|_| signature.result != Type::Void) {
            if result.is_error() && !function.is_explicit() {
                return Err(Mismatch { span, fault: Fault::Reported });
            }
            self.constrain(result, signature.result, Context::Assignment, inference)?;
        }
        let thrown = || {
            let mut thrown =
                flow::thrown_by(self.symbols, body.block.as_ref().map_or(&[], |block| &block.statements), &[]);
            body.results.iter().for_each(|result| self.add_thrown(result, &mut thrown));
            thrown
        };
        self.constrain_thrown(thrown, &signature.throws, span, inference)
    }

    fn constrain_parameters(
        &self,
        declared: &[Type],
        ty: &FunctionType,
        target: Type,
        span: Span,
        inference: &mut Inference<'s>,
    ) -> Result<(), Mismatch> {
        for (&own, &wanted) in declared.iter().zip(&ty.signature.parameters) {
            inference.bounds.require(|relation| relation.same(own, wanted)).map_err(|_| {
                let text =
                    format!("this lambda's parameter must have type `{}`, not `{}`", self.show(wanted), self.show(own));
                Mismatch { span, fault: Fault::Text(text) }
            })?;
        }
        if target.has_wildcards() {
            inference.require(ty.interface, target, span, |relation| relation.subtype(ty.interface, target))?;
        }
        Ok(())
    }

    fn add_thrown(&self, poly: &Poly<'s>, thrown: &mut Vec<Type>) {
        let mut add = |value: &Expression| thrown.extend(flow::thrown_by(self.symbols, &[], &[value]));
        let operands = match poly {
            Poly::Typed(value) => return add(value),
            Poly::Function(_) => return,
            Poly::Conditional(condition, results, _) => {
                add(condition);
                results
            }
            Poly::Switch(switch, results, _) => {
                add(&switch.selector);
                switch.cases.iter().flat_map(|case| &case.guard).for_each(add);
                thrown.extend(switch.cases.iter().flat_map(|case| flow::thrown_by(self.symbols, &case.body, &[])));
                results
            }
            Poly::Invocation(invocation) => {
                if let Callee::Method(Qualifier::Value(receiver)) = &invocation.callee {
                    add(receiver);
                }
                thrown.extend(&invocation.choice.signature.throws);
                &invocation.arguments
            }
        };
        operands.iter().for_each(|operand| self.add_thrown(operand, thrown));
    }

    pub(super) fn complete_function(
        &mut self,
        function: &Function<'s>,
        target: Type,
        solved: Option<&mut BoundSet<'s>>,
    ) -> Expression {
        let span = function.span;
        let checked = self.function_type(function, target).and_then(|ty| {
            let inference = &mut Inference::new(self.symbols);
            match &function.form {
                Form::Lambda { declared: Some(declared), .. } if solved.is_none() => {
                    self.constrain_parameters(declared, &ty, target, span, inference)?
                }
                _ => {}
            }
            Ok(ty)
        });
        let ty = match checked {
            Ok(ty) => ty,
            Err(mismatch) => return self.report_mismatch(mismatch),
        };
        // A body that has not been typed has not been checked either, unless an exact reference stood in for it.
        let mut solved = solved.filter(|_| function.is_explicit() || function.body.borrow().is_some());
        self.prepare_body(function, &ty.signature.parameters);
        let Some(Body { parameters, block, results }) = function.body.take() else { return erroneous(span) };
        let result = ty.signature.result;
        let complete = |poly| match result {
            Type::Void => {
                let value = self.complete_alone(poly);
                self.discard(value)
            }
            _ => self.complete(poly, result, solved.as_deref_mut()),
        };
        let mut values = results.into_iter().map(complete);
        let block = match block {
            Some(mut block) => {
                fill_results(&mut block.statements, &mut values);
                block
            }
            None => {
                let value = values.next().expect("an expression is its own result");
                let end = value.span;
                let kind = if result == Type::Void {
                    StatementKind::Expression(value)
                } else {
                    StatementKind::Return(Some(value))
                };
                Block { statements: vec![Statement { kind, span: end }], end }
            }
        };
        let lambda = Box::new(Lambda { functional: self.symbols.functional(target, ty), parameters, block });
        match &function.form {
            Form::Reference(reference) => self.link(reference, lambda, target, span),
            Form::Lambda { .. } => node(ExpressionKind::Lambda(lambda), target, span),
        }
    }
}
