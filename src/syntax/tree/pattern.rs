//! Patterns (JLS 14.30).

use super::{Type, Variable};
use crate::source::Span;

#[derive(Debug)]
pub struct Pattern {
    pub kind: PatternKind,
    pub span: Span,
    pub(in crate::syntax) height: u32,
}

#[derive(Debug)]
pub enum PatternKind {
    /// `_`, only for a component of a record.
    MatchAll,
    /// It has no initializer. Its type is `var` only for a component of a record.
    Type(Box<Variable>),
    Record(Type, Vec<Pattern>),
}
