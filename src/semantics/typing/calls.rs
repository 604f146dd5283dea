//! Method invocations (JLS 15.12).

use super::creation::Creation;
use super::names::Qualifier;
use super::overloads::{Choice, Search, parameter_type};
use super::{Poly, Typer, erroneous, node};
use crate::classfile::Flags;
use crate::semantics::declare::closest;
use crate::semantics::infer::BoundSet;
use crate::semantics::scope::Reach;
use crate::semantics::tree::{Call, Expression, ExpressionKind};
use crate::semantics::{ClassId, MethodId, Signature, Type};
use crate::source::Span;
use crate::syntax::{self, Identifier};

/// A call whose method or constructor has been chosen.
pub(super) struct Invocation<'s> {
    pub callee: Callee,
    pub choice: Choice<'s>,
    pub arguments: Vec<Poly<'s>>,
    pub span: Span,
}

pub(super) enum Callee {
    Method(Qualifier),
    Constructor(Creation),
}

impl<'s> Typer<'s> {
    pub(super) fn arguments(&mut self, written: &'s [syntax::Expression]) -> Vec<Poly<'s>> {
        let argument = |written| match self.poly(written) {
            Poly::Typed(value) => Poly::Typed(self.non_void(value)),
            poly => poly,
        };
        written.iter().map(argument).collect()
    }

    pub(super) fn type_arguments(&self, written: &[syntax::Type]) -> Vec<Type> {
        let resolve = |written: &syntax::Type| match self.symbols.resolve_type_argument(self.scope, written) {
            ty if ty.is_wildcard() => self.error(written.span, "a type argument of a call cannot be a wildcard").ty,
            ty => ty,
        };
        written.iter().map(resolve).collect()
    }

    pub(super) fn call(&mut self, written: &'s syntax::Call, span: Span) -> Poly<'s> {
        let qualifier = written.target.as_ref().map(|target| self.qualifier(target));
        let (arguments, type_arguments) =
            (self.arguments(&written.arguments), self.type_arguments(&written.type_arguments));
        let name = Identifier { span: written.at, ..written.name };
        match qualifier {
            Some(qualifier) => self.qualified_call(qualifier, name, &type_arguments, arguments, span),
            None => self.simple_call(name, arguments, span),
        }
    }

    /// A call that the language implies.
    pub(super) fn call_on(&mut self, receiver: Expression, name: Identifier) -> Expression {
        let call = self.qualified_call(Qualifier::Value(receiver), name, &[], Vec::new(), name.span);
        self.complete_alone(call)
    }

    fn qualified_call(
        &mut self,
        qualifier: Qualifier,
        name: Identifier,
        type_arguments: &[Type],
        arguments: Vec<Poly<'s>>,
        span: Span,
    ) -> Poly<'s> {
        let site = self.symbols.member_site(qualifier.ty());
        if !self.has_members(site, name.span) {
            return Poly::Typed(erroneous(span));
        }
        let search = Search { through: qualifier.through(), ..self.search(site, name.name, type_arguments, name.span) };
        match self.choose(&search, &arguments) {
            Ok(choice) => self.invoke_method(qualifier, choice, arguments, name.span, span),
            Err(rejection) => Poly::Typed(self.report_rejection(&search, &arguments, rejection)),
        }
    }

    /// Checks that the method suits its qualifier (JLS 15.12.3). `at` is where it is reported if not.
    pub(super) fn invoke_method(
        &mut self,
        qualifier: Qualifier,
        choice: Choice<'s>,
        arguments: Vec<Poly<'s>>,
        at: Span,
        span: Span,
    ) -> Poly<'s> {
        let (symbols, symbol) = (self.symbols, self.symbols.method(choice.method));
        let what = || format!("method `{}`", symbols.show_method(choice.method));
        Poly::Typed(match qualifier {
            Qualifier::Type(_) if !symbol.is_static() => self.report_unreachable(Reach::Static, &what(), at),
            Qualifier::Super(..) if symbol.flags.has(Flags::ABSTRACT) => {
                self.error(at, format!("{} is abstract, so `super` cannot call it", what()))
            }
            Qualifier::Value(_) | Qualifier::Super(..)
                if symbol.is_static() && symbols.class(symbol.owner).is_interface() =>
            {
                self.error(
                    at,
                    format!(
                        "static {} must be called on its interface, `{}`",
                        what(),
                        symbols.show_class(symbol.owner)
                    ),
                )
            }
            _ => return self.invoke(Invocation { callee: Callee::Method(qualifier), choice, arguments, span }),
        })
    }

    fn simple_call(&mut self, name: Identifier, arguments: Vec<Poly<'s>>, span: Span) -> Poly<'s> {
        let symbols = self.symbols;
        let Some((search, reach)) = self.find_methods(name) else {
            let classes = symbols.enclosing_classes(self.scope).flat_map(|(class, _)| symbols.ancestors(class));
            let known = classes.flat_map(|&class| symbols.methods(class)).map(|&method| symbols.method(method).name);
            symbols.report_missing_name(self.scope, name, "method", closest(name.name, known));
            return Poly::Typed(erroneous(span));
        };
        let choice = match self.choose(&search, &arguments) {
            Ok(choice) => choice,
            Err(rejection) => return Poly::Typed(self.report_rejection(&search, &arguments, rejection)),
        };
        let qualifier = match reach {
            _ if symbols.method(choice.method).is_static() => Qualifier::Type(search.site),
            Reach::Instance => Qualifier::Value(self.instance(choice.class, name.span)),
            _ => {
                return Poly::Typed(self.report_unreachable(
                    reach,
                    &format!("method `{}`", symbols.show_method(choice.method)),
                    name.span,
                ));
            }
        };
        self.invoke_method(qualifier, choice, arguments, name.span, span)
    }

    /// The methods that a simple name may mean (JLS 15.12.1).
    fn find_methods(&self, name: Identifier) -> Option<(Search<'static>, Reach)> {
        let symbols = self.symbols;
        let among =
            |class| Search { through: None, ..self.search(symbols.this_type(class), name.name, &[], name.span) };
        let is_member = |&(method, class): &(MethodId, ClassId)| {
            symbols.inherits(class, symbols.method(method).owner, symbols.method(method).flags)
        };
        let enclosing = || symbols.enclosing_classes(self.scope).map(|(class, reach)| (among(class), reach));
        let imported = |on_demand| {
            let mut searches = symbols.static_imports(self.scope, name.name, on_demand).into_iter().map(among);
            let mut search = searches.next()?;
            search.candidates.extend(searches.flat_map(|other| other.candidates));
            search.candidates.retain(|&mut (method, _)| symbols.method(method).is_static());
            search.candidates.sort_unstable();
            search.candidates.dedup_by_key(|&mut (method, _)| method);
            (!search.candidates.is_empty()).then_some((search, Reach::Static))
        };
        enclosing()
            .find(|(search, _)| search.candidates.iter().any(is_member))
            .or_else(|| imported(false))
            .or_else(|| imported(true))
            .or_else(|| enclosing().find(|(search, _)| !search.candidates.is_empty()))
    }

    /// Completes the invocation now, unless its type depends on its target.
    pub(super) fn invoke(&mut self, invocation: Invocation<'s>) -> Poly<'s> {
        if invocation.choice.is_unchecked || self.symbols.is_proper(invocation.choice.signature.result) {
            Poly::Typed(self.complete_invocation(invocation, None, None))
        } else {
            Poly::Invocation(Box::new(invocation))
        }
    }

    /// `solved` has the values of its inference variables if they were inferred with those of an invocation around it.
    pub(super) fn complete_invocation(
        &mut self,
        mut invocation: Invocation<'s>,
        target: Option<Type>,
        solved: Option<&mut BoundSet<'s>>,
    ) -> Expression {
        let symbols = self.symbols;
        let solved =
            solved.filter(|bounds| invocation.choice.variables.first().is_some_and(|&variable| bounds.has(variable)));
        // With nothing to infer, a deferred argument is checked when it is completed.
        if solved.is_none()
            && !invocation.choice.variables.is_empty()
            && let Err(mismatch) = self.solve(&mut invocation, target)
        {
            return self.report_unsolved(&invocation, mismatch);
        }
        let Invocation { callee, mut choice, arguments, span } = invocation;
        let bounds = solved.unwrap_or(&mut choice.inference.bounds);
        let is_inferred = !symbols.is_proper(choice.signature.result);
        let mut signature = choice.signature;
        if !choice.variables.is_empty() {
            signature = signature.map(Vec::new(), |ty| bounds.instantiate(ty));
            if arguments.iter().any(Poly::is_error) {
                return erroneous(span);
            }
        }
        if choice.is_unchecked && (matches!(callee, Callee::Method(_)) || !choice.variables.is_empty()) {
            signature.result = symbols.erasure(signature.result);
            signature.throws =
                symbols.signature(choice.method).throws.iter().map(|&thrown| symbols.erasure(thrown)).collect();
        }
        let (arguments, descriptor) = if self.is_signature_polymorphic(choice.method) {
            let arguments: Vec<Expression> =
                arguments.into_iter().map(|argument| self.complete_alone(argument)).collect();
            let descriptor = self.polymorphic_descriptor(&arguments, signature.result);
            (arguments, descriptor)
        } else {
            let arguments = self.pass(arguments, choice.method, &signature, choice.is_variadic, bounds, span);
            (arguments, symbols.method_descriptor(choice.method))
        };
        let qualifier = match callee {
            Callee::Method(qualifier) => qualifier,
            Callee::Constructor(creation) => {
                let value = self.create(creation, choice.method, signature, arguments, span);
                if is_inferred {
                    self.check_diamond_body(&value);
                }
                return value;
            }
        };
        let (symbol, is_super) = (symbols.method(choice.method), matches!(qualifier, Qualifier::Super(..)));
        let site = match symbols.erasure(qualifier.ty()) {
            array @ Type::Array(_) if symbol.name == "clone" => array,
            _ if symbol.owner == ClassId::OBJECT && !is_super => Type::OBJECT,
            _ => Type::of(choice.class),
        };
        qualifier.apply(symbol.is_static(), |receiver| {
            let receiver = receiver.map(|receiver| self.conform(receiver, site));
            let call = Call {
                method: choice.method,
                site,
                receiver,
                is_super,
                arguments,
                descriptor,
                throws: signature.throws,
            };
            self.generic_result(node(ExpressionKind::Call(Box::new(call)), signature.result, span))
        })
    }

    /// Converts the arguments, and gathers trailing ones into an array.
    fn pass(
        &mut self,
        arguments: Vec<Poly<'s>>,
        method: MethodId,
        signature: &Signature,
        is_variadic: bool,
        bounds: &mut BoundSet<'s>,
        span: Span,
    ) -> Vec<Expression> {
        let complete =
            |(index, argument)| self.complete(argument, parameter_type(signature, is_variadic, index), Some(bounds));
        let mut values: Vec<Expression> = arguments.into_iter().enumerate().map(complete).collect();
        if let Some((&array, fixed)) = signature.parameters.split_last().filter(|_| is_variadic) {
            let trailing = values.split_off(fixed.len());
            values.push(node(ExpressionKind::ArrayOf(trailing), self.symbols.erasure(array), span));
        }
        values
            .into_iter()
            .zip(&self.symbols.signature(method).parameters)
            .map(|(value, &declared)| self.conform(value, declared))
            .collect()
    }

    /// JLS 15.12.3.
    fn is_signature_polymorphic(&self, method: MethodId) -> bool {
        let symbol = self.symbols.method(method);
        symbol.flags.has(Flags::NATIVE)
            && symbol.flags.has(Flags::VARARGS)
            && matches!(
                self.symbols.class_name(symbol.owner).as_str(),
                "java/lang/invoke/VarHandle" | "java/lang/invoke/MethodHandle"
            )
    }

    fn polymorphic_descriptor(&self, arguments: &[Expression], result: Type) -> crate::name::Name {
        let types = arguments
            .iter()
            .map(|argument| if argument.ty == Type::Null { Type::of(ClassId::VOID) } else { argument.ty });
        self.symbols.descriptor_of(&types.collect::<Vec<_>>(), result)
    }

    /// A signature-polymorphic method that is declared to return `Object` returns what it is cast to, or nothing.
    pub(super) fn settle_polymorphic_result(&self, value: &mut Expression, result: Type) {
        if let (ExpressionKind::Call(call), Type::OBJECT) = (&mut value.kind, value.ty)
            && self.is_signature_polymorphic(call.method)
        {
            call.descriptor = self.polymorphic_descriptor(&call.arguments, result);
            value.ty = result;
        }
    }
}
