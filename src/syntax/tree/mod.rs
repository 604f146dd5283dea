//! The syntax tree of Java 25.
//!
//! A node's `span` is all of its text. Its `at` is the token where javac reports an error about it.
//! The parser resolves nothing: `a.b.c` is a chain of selects whether it names a package, a type or a field.
//! Annotations in the middle of a type (`List<@A String>`) are parsed and dropped, since they affect nothing.

mod declaration;
mod expression;
mod pattern;
mod statement;

pub use declaration::*;
pub use expression::*;
pub use pattern::*;
pub use statement::*;

use crate::name::Name;
use crate::source::Span;

#[derive(Clone, Copy, Debug)]
pub struct Identifier {
    pub name: Name,
    pub span: Span,
}

impl Identifier {
    /// Whether it is `_`, which the parser accepts only where it declares a variable that cannot be used.
    pub fn is_unnamed(self) -> bool {
        self.name == "_"
    }
}

/// A type as written. Brackets after a variable's or method's name are already part of it.
#[derive(Clone, Debug)]
pub struct Type {
    pub kind: TypeKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum TypeKind {
    Primitive(Primitive),
    /// Only a method's result and `void.class`.
    Void,
    /// `var`, only for a local variable, a resource or a lambda's parameter.
    Var,
    /// `a.b.Outer<X>.Inner`: never empty.
    Named(Vec<TypeSegment>),
    Array(Box<Type>),
    /// Only a type argument.
    Wildcard(WildcardBound),
}

#[derive(Clone, Debug)]
pub struct TypeSegment {
    pub name: Identifier,
    /// `None` without angle brackets; empty for the diamond, which only `new` has.
    pub arguments: Option<Vec<Type>>,
}

#[derive(Clone, Debug)]
pub enum WildcardBound {
    None,
    Extends(Box<Type>),
    Super(Box<Type>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Primitive {
    Boolean,
    Byte,
    Short,
    Char,
    Int,
    Long,
    Float,
    Double,
}
