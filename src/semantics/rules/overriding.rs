//! What a method that overrides or hides another must be (JLS 8.4.8.3).

use super::{Access, Rules, annotation};
use crate::classfile::Flags;
use crate::semantics::{ClassId, MethodId, Type};
use crate::source::Span;
use crate::syntax::{ClassKind, Method, MethodKind};

impl Rules<'_> {
    pub(super) fn check_overriding(&self) {
        for &method in self.symbols.methods(self.class) {
            let symbol = self.symbols.method(method);
            let overrides = !symbol.is_constructor() && self.check_against_ancestors(method);
            if let Some(declaration) = symbol.declaration()
                && let Some(span) = annotation(&declaration.modifiers, "Override")
                && !self.is_accessor(declaration)
                && (!overrides || symbol.is_static())
                && !self.erased_parameters(method).contains(&Type::Error)
            {
                self.report_idle_annotation(method, span);
            }
        }
    }

    /// Says whether `method` overrides or hides anything.
    fn check_against_ancestors(&self, method: MethodId) -> bool {
        let span = self.symbols.method(method).span;
        let mut overrides = false;
        for other in self.inheritable_namesakes(method) {
            if self.symbols.overrides(method, other, self.class) {
                overrides = true;
                if !self.check_override(method, other, span) {
                    break;
                }
            } else if self.clashes(method, other) {
                let (one, other) = (self.show_member(method), self.show_member(other));
                self.error(
                    span,
                    format!("name clash: {one} and {other} have the same erasure, yet neither overrides the other"),
                );
                break;
            }
        }
        overrides
    }

    /// The methods of the class's proper supertypes that are named as `method`, and that it could override or hide.
    pub(super) fn inheritable_namesakes(&self, method: MethodId) -> impl Iterator<Item = MethodId> {
        let name = self.symbols.method(method).name;
        let ancestors = self.symbols.ancestors(self.class)[1..].iter();
        let namesakes = ancestors.flat_map(move |&ancestor| self.symbols.methods_named(ancestor, name));
        namesakes.copied().filter(move |&other| other != method && self.is_inheritable(other))
    }

    pub(super) fn is_inheritable(&self, method: MethodId) -> bool {
        let symbol = self.symbols.method(method);
        let owner = self.symbols.class(symbol.owner);
        match Access::of(symbol.flags) {
            _ if symbol.flags.has(Flags::SYNTHETIC) || (owner.is_interface() && symbol.is_static()) => false,
            Access::Private => false,
            Access::Package => owner.package == self.symbol.package,
            // An interface has only the public methods of `Object`.
            Access::Protected => !self.symbol.is_interface(),
            Access::Public => true,
        }
    }

    fn clashes(&self, method: MethodId, other: MethodId) -> bool {
        let parameters = self.erased_parameters(method);
        parameters == self.erased_parameters(other) && !parameters.contains(&Type::Error)
    }

    /// Says whether `method` may override `other`, and reports at `span` if not.
    pub(super) fn check_override(&self, method: MethodId, other: MethodId, span: Span) -> bool {
        let Some(reason) = self.override_fault(method, other) else { return true };
        let is_implementation = self.symbols.class(self.symbols.method(other).owner).is_interface();
        let verb = if is_implementation && !self.symbol.is_interface() { "implement" } else { "override" };
        self.error(span, format!("{} cannot {verb} {}: {reason}", self.show_member(method), self.show_member(other)));
        false
    }

    fn override_fault(&self, method: MethodId, other: MethodId) -> Option<String> {
        let symbols = self.symbols;
        let (new, old) = (symbols.method(method), symbols.method(other));
        if new.is_static() != old.is_static() {
            return Some(if new.is_static() { "it is static" } else { "that method is static" }.into());
        }
        if old.flags.has(Flags::FINAL) {
            return Some("that method is final".into());
        }
        if old.owner == ClassId::OBJECT && self.symbol.is_interface() && !new.flags.has(Flags::ABSTRACT) {
            return Some("an interface cannot give a body to a method of `Object`".into());
        }
        if Access::of(new.flags) < Access::of(old.flags) {
            return Some(format!(
                "that method is {}, so this one cannot be less accessible",
                Access::of(old.flags).word()
            ));
        }
        let site = symbols.this_type(self.class);
        let (new, old) = (symbols.member_signature(site, method), symbols.member_signature(site, other));
        if !symbols.is_return_substitutable(&new, &old) {
            return Some(format!("it returns `{}`, not `{}`", symbols.show(new.result), symbols.show(old.result)));
        }
        let declared = old.throws.iter().map(|&ty| match old.type_parameters.len() == new.type_parameters.len() {
            true => {
                let renamed: Vec<Type> = new.type_parameters.iter().map(|&variable| Type::Variable(variable)).collect();
                symbols.substitute(ty, &old.type_parameters, &renamed)
            }
            false => ty,
        });
        let allowed: Vec<Type> = declared.chain([ClassId::RUNTIME_EXCEPTION, ClassId::ERROR].map(Type::of)).collect();
        let extra = new
            .throws
            .iter()
            .find(|&&ty| !allowed.iter().any(|&other| symbols.is_subtype(ty, symbols.erasure(other))))?;
        Some(format!("that method does not throw `{}`", symbols.show(*extra)))
    }

    fn is_accessor(&self, method: &Method) -> bool {
        self.declaration.kind == ClassKind::Record
            && method.kind == MethodKind::Method
            && method.parameters.is_empty()
            && self.declaration.components.iter().any(|component| component.name.name == method.name.name)
    }

    fn report_idle_annotation(&self, method: MethodId, span: Span) {
        let message =
            format!("`{}` does not override or implement a method of a supertype", self.symbols.show_method(method));
        let hint = match self.inheritable_namesakes(method).next() {
            _ if self.symbols.method(method).is_static() => "a static method overrides nothing".to_string(),
            Some(namesake) => format!("its parameters differ from those of {}", self.show_member(namesake)),
            None => "check the spelling of its name".to_string(),
        };
        self.error_with_hint(span, message, &hint);
    }
}
