//! Access control (JLS 6.6) and the inheritance of members.

use crate::classfile::{Flags, is_jdk_name};
use crate::semantics::scope::Scope;
use crate::semantics::{ClassId, Symbols, Type};
use crate::source::Span;

impl Symbols {
    /// Whether a member of `owner`, which is `class` or an ancestor of it, is a member of `class` too.
    pub(in crate::semantics) fn inherits(&self, class: ClassId, owner: ClassId, flags: Flags) -> bool {
        if class == owner || flags.has(Flags::PUBLIC | Flags::PROTECTED) {
            return true;
        }
        let package = self.class(owner).package;
        let mut between = self.ancestors(class).iter().take_while(|&&ancestor| ancestor != owner);
        !flags.has(Flags::PRIVATE) && between.all(|&ancestor| self.class(ancestor).package == package)
    }

    pub(super) fn inherits_class(&self, class: ClassId, member: ClassId) -> bool {
        let member = self.class(member);
        member.outer == Some(class)
            || member.flags.has(Flags::PUBLIC | Flags::PROTECTED)
            || (!member.flags.has(Flags::PRIVATE) && member.package == self.class(class).package)
    }

    pub(in crate::semantics) fn is_class_accessible(&self, scope: Scope, class: ClassId) -> bool {
        let (symbol, unit) = (self.class(class), self.unit(scope));
        if symbol.flags.has(Flags::PRIVATE) {
            let outermost = self.outermost(class);
            return self.enclosing_classes(scope).any(|(around, _)| around == outermost);
        }
        // While supertypes are being resolved, it cannot be told who is a subclass.
        let is_subclass = |outer| {
            self.open_headers.get() > 0
                || self.enclosing_classes(scope).any(|(around, _)| self.is_subclass(around, outer))
        };
        symbol.flags.has(Flags::PUBLIC)
            || symbol.package == unit.package
            || (symbol.flags.has(Flags::PROTECTED) && symbol.outer.is_some_and(is_subclass))
    }

    pub(super) fn check_class_access(&self, scope: Scope, span: Span, class: ClassId) {
        let unit = self.unit(scope);
        if unit.is_trusted {
            return;
        }
        // The library itself may be given as input, to be compiled or listed.
        let is_library = || is_jdk_name(&unit.package) || unit.package == "jfence/internal";
        if self.class_name(class).starts_with("jfence/internal/") && !is_library() {
            self.error(scope, span, format!("class `{}` is internal to jfence", self.class_name(class).dotted()));
        } else if !self.is_class_accessible(scope, class) {
            let symbol = self.class(class);
            let what = format!("class `{}`", symbol.simple_name);
            self.report_inaccessible(scope, span, &what, symbol.outer.unwrap_or(class), symbol.flags);
        }
    }

    /// Whether code in `from` may use a member of `owner`. `through` is the type of the object,
    /// unless it is `this` or `super`.
    pub(in crate::semantics) fn is_accessible(
        &self,
        from: ClassId,
        owner: ClassId,
        flags: Flags,
        through: Option<Type>,
    ) -> bool {
        if flags.has(Flags::PUBLIC) || from == owner || self.patches(from, owner) {
            return true;
        }
        if flags.has(Flags::PRIVATE) {
            return self.outermost(from) == self.outermost(owner);
        }
        let is_responsible = |class: ClassId| {
            self.is_subclass(class, owner)
                && (flags.has(Flags::STATIC) || through.is_none_or(|object| self.as_super(object, class).is_some()))
        };
        self.class(from).package == self.class(owner).package
            || (flags.has(Flags::PROTECTED) && self.lexical_chain(from).any(is_responsible))
    }

    /// The library's patch of a class is as if nested in it.
    fn patches(&self, from: ClassId, owner: ClassId) -> bool {
        let patched = self.class_name(self.outermost(from)).as_str().strip_suffix("Patch");
        patched.is_some_and(|name| self.class_name(self.outermost(owner)) == name && self.is_trusted(from))
    }

    pub(in crate::semantics) fn report_inaccessible(
        &self,
        scope: Scope,
        span: Span,
        what: &str,
        owner: ClassId,
        flags: Flags,
    ) {
        let name = self.show_class(owner);
        let message = if flags.has(Flags::PRIVATE) {
            format!("{what} is private in `{name}`")
        } else if flags.has(Flags::PROTECTED) {
            format!("{what} is protected in `{name}`")
        } else {
            format!("{what} is not public, so only package `{}` can use it", self.class(owner).package.dotted())
        };
        self.error(scope, span, message);
    }
}
