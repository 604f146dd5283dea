//! Sealed classes and their subclasses (JLS 8.1.1.2, 8.1.6).

use super::Rules;
use crate::classfile::Flags;
use crate::semantics::{ClassId, Nesting};
use crate::source::Span;
use crate::syntax::{ClassKind, Modifier, TypeKind};

impl Rules<'_> {
    pub(super) fn check_sealing(&self) {
        if self.declaration.modifiers.has(Modifier::Sealed) {
            self.check_permitted();
        } else if let Some(first) = self.declaration.permits.first() {
            self.error(first.span, "only a sealed class has a `permits` clause");
        }
        self.check_as_subclass();
    }

    fn check_permitted(&self) {
        let permitted = self.symbols.permitted_subclasses(self.class);
        if permitted.is_empty() && self.declaration.permits.is_empty() {
            self.error(self.declaration.at, "a sealed class must have subclasses");
        }
        for (index, (&subclass, written)) in permitted.iter().zip(&self.declaration.permits).enumerate() {
            let fault = if permitted[..index].contains(&subclass) {
                "is named twice"
            } else if !self.direct_supertypes(subclass).any(|ty| ty.class() == Some(self.class)) {
                "is permitted, so it must directly extend or implement this class"
            } else if self.symbols.class(subclass).package != self.symbol.package {
                "must be in the same package as the sealed class"
            } else {
                continue;
            };
            self.error(written.span, format!("`{}` {fault}", self.show_class(subclass)));
        }
    }

    fn check_as_subclass(&self) {
        let has = |modifier| self.declaration.modifiers.has(modifier);
        let is_sealed =
            |&class: &ClassId| self.symbols.class(class).is_sealed && self.symbols.class(class).kind != ClassKind::Enum;
        let sealed: Vec<ClassId> =
            self.direct_supertypes(self.class).filter_map(|ty| ty.class()).filter(is_sealed).collect();
        let Some(&first) = sealed.first() else {
            if has(Modifier::NonSealed) {
                self.error(self.declaration.at, "a non-sealed class must have a sealed direct supertype");
            }
            return;
        };
        if matches!(self.symbol.nesting, Nesting::Local | Nesting::Anonymous) {
            let message = format!("a local or anonymous class cannot extend sealed `{}`", self.show_class(first));
            return self.error(self.mention_of(first), message);
        }
        for &parent in sealed.iter().filter(|&&parent| !self.symbols.permitted_subclasses(parent).contains(&self.class))
        {
            let (name, parent_name) = (self.show_class(self.class), self.show_class(parent));
            let hint = format!("add `{name}` to the `permits` clause of `{parent_name}`");
            self.error_with_hint(
                self.mention_of(parent),
                format!("sealed `{parent_name}` does not permit `{name}`"),
                &hint,
            );
        }
        let is_closed = self.symbol.flags.has(Flags::FINAL) || self.declaration.kind == ClassKind::Enum;
        if !(is_closed || has(Modifier::Sealed) || has(Modifier::NonSealed)) {
            let choices =
                if self.symbol.is_interface() { "sealed or non-sealed" } else { "final, sealed or non-sealed" };
            self.error(
                self.declaration.at,
                format!("a subtype of sealed `{}` must be {choices}", self.show_class(first)),
            );
        }
    }

    /// Where the class's header names the supertype `parent`.
    fn mention_of(&self, parent: ClassId) -> Span {
        let name = self.symbols.class(parent).simple_name;
        let mut written = self.declaration.superclass.iter().chain(&self.declaration.interfaces);
        let mention = written.find(
            |ty| matches!(&ty.kind, TypeKind::Named(path) if path.last().is_some_and(|last| last.name.name == name)),
        );
        mention.map_or(self.declaration.at, |ty| ty.span)
    }
}
