//! The rules for declarations (JLS 8 and 9): what a class, its members and its supertypes must be, code aside.

mod annotated;
mod inheritance;
mod kinds;
mod members;
mod modifiers;
mod overriding;
mod sealed;

use super::annotations::find_written;
use super::{ClassId, ClassSymbol, MethodId, Symbols, Type};
use crate::classfile::Flags;
use crate::source::Span;
use crate::syntax::{self, ClassDeclaration, Modifiers};

/// Checks a class that is declared in source, but not the classes inside it.
pub fn check_class(symbols: &Symbols, class: ClassId) {
    let symbol = symbols.class(class);
    let Some(source) = symbol.source() else { return };
    let rules = Rules { symbols, class, symbol, declaration: &source.declaration };
    rules.check_modifiers();
    rules.check_annotated(source.scope);
    rules.check_members();
    rules.check_sealing();
    rules.check_kind();
    rules.check_inheritance();
    rules.check_overriding();
}

struct Rules<'a> {
    symbols: &'a Symbols,
    class: ClassId,
    symbol: &'a ClassSymbol,
    declaration: &'a ClassDeclaration,
}

impl Rules<'_> {
    fn error(&self, span: Span, message: impl Into<String>) {
        self.symbols.error_in(self.class, span, message.into(), None);
    }

    fn error_with_hint(&self, span: Span, message: impl Into<String>, hint: &str) {
        self.symbols.error_in(self.class, span, message.into(), Some(hint));
    }

    /// The methods and constructors that are written in the class.
    fn declared_methods(&self) -> impl Iterator<Item = (MethodId, &syntax::Method)> {
        let methods = self.symbols.methods(self.class).iter();
        methods.filter_map(|&method| Some((method, self.symbols.method(method).declaration()?)))
    }

    fn direct_supertypes(&self, class: ClassId) -> impl Iterator<Item = Type> {
        self.symbols.superclass(class).into_iter().chain(self.symbols.interfaces(class).iter().copied())
    }

    fn erased_parameters(&self, method: MethodId) -> Vec<Type> {
        self.symbols.signature(method).parameters.iter().map(|&ty| self.symbols.erasure(ty)).collect()
    }

    fn show_class(&self, class: ClassId) -> String {
        self.symbols.show(Type::of(class))
    }

    /// `` `put(K,V)` in `Map` ``.
    fn show_member(&self, method: MethodId) -> String {
        format!("`{}` in `{}`", self.symbols.show_method(method), self.show_class(self.symbols.method(method).owner))
    }
}

/// Where an annotation of `java.lang` is written among `modifiers`.
fn annotation(modifiers: &Modifiers, name: &str) -> Option<Span> {
    find_written(modifiers, "java.lang", name).map(|annotation| annotation.span)
}

/// From the least to the most visible.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Access {
    Private,
    Package,
    Protected,
    Public,
}

impl Access {
    fn of(flags: Flags) -> Access {
        let explicit =
            [(Flags::PUBLIC, Access::Public), (Flags::PROTECTED, Access::Protected), (Flags::PRIVATE, Access::Private)];
        explicit.into_iter().find(|&(flag, _)| flags.has(flag)).map_or(Access::Package, |(_, access)| access)
    }

    fn word(self) -> &'static str {
        ["private", "package-private", "protected", "public"][self as usize]
    }
}
