//! Method references (JLS 15.13). Each is typed as the lambda that it stands for, and then linked directly if it can be.

use std::cell::RefCell;
use std::rc::Rc;

use super::creation::Creation;
use super::inference::{Fault, Inference, Mismatch};
use super::lambdas::{Body, Form, Function};
use super::names::Qualifier;
use super::overloads::{Choice, Rejection, Search};
use super::{Poly, Typer, erroneous, node};
use crate::classfile::Flags;
use crate::name::{Name, name};
use crate::semantics::tree::{Expression, ExpressionKind, Lambda, MethodReference, StatementKind};
use crate::semantics::{ClassId, LocalId, MethodId, Nesting, Signature, Type};
use crate::source::Span;
use crate::syntax::{self, ReferenceTarget};

pub(super) struct Reference {
    subject: Subject,
    /// The type to search.
    site: Type,
    name: Name,
    type_arguments: Vec<Type>,
    /// The signature of the only method that it can mean, with any unbound receiver as its first parameter.
    exact: Option<Signature>,
}

enum Subject {
    Type,
    /// The variable that will hold the receiver, and the receiver until the reference is linked.
    Value(LocalId, RefCell<Option<Expression>>),
    Super(ClassId),
}

impl Reference {
    pub fn exact_result(&self) -> Option<Type> {
        self.exact.as_ref().map(|signature| signature.result)
    }

    fn is_constructor(&self) -> bool {
        self.name == name!("<init>")
    }

    /// Whether an instance method would take its receiver from the first argument.
    fn is_unbound(&self) -> bool {
        matches!(self.subject, Subject::Type) && !self.is_constructor()
    }
}

impl<'s> Typer<'s> {
    pub(super) fn method_reference(&mut self, written: &'s syntax::MethodReference, span: Span) -> Poly<'s> {
        let qualifier = match &written.target {
            ReferenceTarget::Expression(target) => self.qualifier(target),
            ReferenceTarget::Type(ty) => Qualifier::Type(self.symbols.resolve_variable_type(self.scope, ty)),
        };
        let (site, name) = (qualifier.ty(), written.name.map_or(name!("<init>"), |name| name.name));
        if !self.has_members(site, span)
            || (written.name.is_none() && site.component().is_none() && self.instantiable(site, false, span).is_none())
        {
            return Poly::Typed(erroneous(span));
        }
        let subject = match qualifier {
            Qualifier::Type(_) => Subject::Type,
            Qualifier::Value(value) => Subject::Value(self.synthetic_local(site, span), RefCell::new(Some(value))),
            Qualifier::Super(this, _) => Subject::Super(this.ty.class().unwrap_or(self.class)),
        };
        let mut reference = Reference {
            subject,
            site,
            name,
            type_arguments: self.type_arguments(&written.type_arguments),
            exact: None,
        };
        let search = self.reference_search(&reference, site, span);
        let exact = if reference.is_constructor() && site.component().is_some() {
            Some(Signature::plain(vec![Type::INT], site))
        } else if search.candidates.is_empty() {
            self.symbols.report_missing_member(self.scope, span, site, "method", name, &name);
            return Poly::Typed(erroneous(span));
        } else {
            self.exact_signature(&reference, &search)
        };
        drop(search);
        reference.exact = exact;
        Poly::Function(Rc::new(Function {
            form: Form::Reference(reference),
            scope: self.scope,
            span,
            body: RefCell::new(None),
        }))
    }

    fn reference_search<'a>(&self, reference: &'a Reference, site: Type, span: Span) -> Search<'a> {
        let symbols = self.symbols;
        let diamond = site.class().filter(|&class| {
            reference.is_constructor() && symbols.is_raw(site) && !symbols.type_parameters(class).is_empty()
        });
        let site = diamond.map_or_else(|| symbols.member_site(site), |class| symbols.diamond_type(self.scope, class));
        let through = (!matches!(reference.subject, Subject::Super(_))).then_some(site);
        Search {
            through,
            is_diamond: diamond.is_some(),
            ..self.search(site, reference.name, &reference.type_arguments, span)
        }
    }

    fn exact_signature(&self, reference: &Reference, search: &Search) -> Option<Signature> {
        let symbols = self.symbols;
        let mut accessible =
            search.candidates.iter().filter(|&&(method, class)| self.is_accessible_method(search, method, class));
        let (&(method, _), None) = (accessible.next()?, accessible.next()) else { return None };
        let (symbol, signature) = (symbols.method(method), self.candidate_signature(search, method));
        if symbol.flags.has(Flags::VARARGS)
            || signature.type_parameters.len() > reference.type_arguments.len()
            || (reference.is_unbound() && symbols.is_raw(reference.site))
        {
            return None;
        }
        let mut exact = signature
            .map(Vec::new(), |ty| symbols.substitute(ty, &signature.type_parameters, &reference.type_arguments));
        exact.result = symbols.capture(exact.result);
        if reference.is_unbound() && !symbol.is_static() {
            exact.parameters.insert(0, reference.site);
        }
        Some(exact)
    }

    /// Whether any method that it may mean has the arity for `count` arguments.
    pub(super) fn may_take(&self, reference: &Reference, count: usize) -> bool {
        if let Some(exact) = &reference.exact {
            return exact.parameters.len() == count;
        }
        self.reference_search(reference, reference.site, Span::default()).candidates.iter().any(|&(method, _)| {
            let symbol = self.symbols.method(method);
            let receivers = usize::from(reference.is_unbound() && !symbol.is_static());
            symbol.flags.has(Flags::VARARGS) || self.symbols.signature(method).parameters.len() + receivers == count
        })
    }

    pub(super) fn constrain_exact(
        &self,
        reference: &Reference,
        wanted: &Signature,
        span: Span,
        inference: &mut Inference<'s>,
    ) -> Result<(), Mismatch> {
        let exact = reference.exact.as_ref().expect("the reference is exact");
        for (&passed, &taken) in wanted.parameters.iter().zip(&exact.parameters) {
            inference.convert(passed, taken, span)?;
        }
        match (exact.result, wanted.result) {
            (_, Type::Void) => {}
            (Type::Void, _) => {
                return Err(Mismatch {
                    span,
                    fault: Fault::Text(format!("`{}` is `void`, but a value is needed", reference.name)),
                });
            }
            (result, wanted) => _ = inference.convert(result, wanted, span)?,
        }
        self.constrain_thrown(|| exact.throws.clone(), &wanted.throws, span, inference)
    }

    pub(super) fn reference_body(&mut self, reference: &Reference, types: &[Type], span: Span) -> Body<'s> {
        let parameters: Vec<LocalId> = types.iter().map(|&ty| self.synthetic_local(ty, span)).collect();
        Body { results: vec![self.referenced_call(reference, &parameters, span)], parameters, block: None }
    }

    /// JLS 15.13.1.
    fn referenced_call(&mut self, reference: &Reference, parameters: &[LocalId], span: Span) -> Poly<'s> {
        let symbols = self.symbols;
        let read = |local: LocalId| node(ExpressionKind::Local(local), symbols.capture(symbols.local(local).ty), span);
        let mut arguments: Vec<Poly> = parameters.iter().map(|&local| Poly::Typed(read(local))).collect();
        let search = self.reference_search(reference, reference.site, span);
        if reference.is_constructor() {
            let Some(class) = reference.site.class() else {
                let lengths = parameters.iter().map(|&length| self.assign(read(length), Type::INT)).collect();
                return Poly::Typed(self.new_array(ExpressionKind::NewArray(lengths), reference.site, span));
            };
            let outer = self.implicit_outer(class, false, span);
            return self.construct(&search, Creation { outer, body: None }, arguments);
        }
        let first = self.choose(&search, &arguments);
        let is_static = |choice: &Choice| symbols.method(choice.method).is_static();
        let receiver = parameters.first().map(|&first| read(first)).filter(|receiver| {
            reference.is_unbound()
                && receiver.ty.is_reference()
                && symbols.is_subtype(receiver.ty, symbols.erasure(reference.site))
        });
        if let Some(receiver) = receiver {
            let seen = reference
                .site
                .class()
                .filter(|_| symbols.is_raw(reference.site))
                .and_then(|class| symbols.as_super(receiver.ty, class));
            let second = self.reference_search(reference, seen.unwrap_or(reference.site), span);
            match (&first, self.choose(&second, &arguments[1..])) {
                (Ok(one), Ok(other)) if is_static(one) && !is_static(&other) => {
                    return Poly::Typed(self.report_rejection(
                        &search,
                        &arguments,
                        Rejection::Ambiguous(one.method, other.method),
                    ));
                }
                (_, Ok(choice)) if !is_static(&choice) => {
                    arguments.remove(0);
                    return self.invoke_method(Qualifier::Value(receiver), choice, arguments, span, span);
                }
                _ => {}
            }
        }
        let qualifier = match reference.subject {
            Subject::Type => Qualifier::Type(reference.site),
            Subject::Value(local, _) => Qualifier::Value(read(local)),
            Subject::Super(class) => Qualifier::Super(self.instance(class, span), reference.site),
        };
        match first {
            Ok(choice) if is_static(&choice) && !reference.is_unbound() => Poly::Typed(
                self.error(span, format!("`{}` is static, so a reference to it must name its class", reference.name)),
            ),
            Ok(choice) => self.invoke_method(qualifier, choice, arguments, span, span),
            Err(rejection) => Poly::Typed(self.report_rejection(&search, &arguments, rejection)),
        }
    }

    /// Replaces the lambda by a handle to its method, unless it does something that a handle cannot.
    pub(super) fn link(&self, reference: &Reference, lambda: Box<Lambda>, target: Type, span: Span) -> Expression {
        let bound = match &reference.subject {
            Subject::Value(local, receiver) => receiver.take().map(|receiver| (*local, receiver)),
            _ => None,
        };
        let kind = match (self.direct_target(&lambda), bound) {
            (Some((method, site, throws)), bound) => {
                let receiver = bound.map(|(_, receiver)| self.conform(receiver, Type::of(site)));
                ExpressionKind::MethodReference(Box::new(MethodReference {
                    functional: lambda.functional,
                    method,
                    site,
                    receiver,
                    throws,
                }))
            }
            (None, Some((local, receiver))) => ExpressionKind::Bind {
                local,
                value: Box::new(receiver),
                body: Box::new(node(ExpressionKind::Lambda(lambda), target, span)),
            },
            (None, None) => ExpressionKind::Lambda(lambda),
        };
        node(kind, target, span)
    }

    fn direct_target(&self, lambda: &Lambda) -> Option<(MethodId, ClassId, Vec<Type>)> {
        let symbols = self.symbols;
        let (StatementKind::Expression(value) | StatementKind::Return(Some(value))) =
            &lambda.block.statements.first()?.kind
        else {
            return None;
        };
        let mut value = value;
        while let ExpressionKind::Convert(_, operand) = &value.kind {
            value = operand;
        }
        let (method, site, throws) = match &value.kind {
            ExpressionKind::Call(call) if !call.is_super => (call.method, call.site.class()?, &call.throws),
            ExpressionKind::New(new) => {
                let class = value.ty.class().filter(|&class| {
                    !symbols.class(class).has_outer_instance && symbols.class(class).nesting != Nesting::Local
                })?;
                (new.construction.constructor, class, &new.construction.throws)
            }
            _ => return None,
        };
        let has_intersection =
            lambda.functional.parameters.iter().any(|&ty| matches!(symbols.skip_variables(ty), Type::Intersection(_)));
        (!has_intersection && !symbols.method(method).flags.has(Flags::VARARGS | Flags::PROTECTED))
            .then(|| (method, site, throws.clone()))
    }
}
