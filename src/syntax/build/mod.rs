//! The grammar's actions. They make the tree's nodes, and refuse what the grammar lets through to stay small.

// The parser keeps its nodes boxed, so that is how they arrive.
#![allow(clippy::boxed_local, clippy::vec_box)]

mod declarations;
mod expressions;
mod files;
mod height;
mod patterns;
mod statements;
mod types;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use declarations::*;
pub use expressions::{Operands, Operator};
pub use files::{TopLevel, class_name_of};
pub use statements::{Header, Labels, default_label};
pub use types::*;

use super::lexer::{self, Token};
use super::{Block, CompilationUnit, Identifier};
use crate::name::Name;
use crate::source::{Diagnostic, SourceFile, Span};

pub enum Parsed {
    File(Box<CompilationUnit>),
    Body(Block),
}

pub struct Builder<'a> {
    file: &'a Arc<SourceFile>,
    /// Errors after which parsing goes on.
    pub errors: Vec<Diagnostic>,
    /// Each `_` that has not turned out to be a variable or a pattern.
    underscores: BTreeSet<Span>,
}

/// Bounds the memory that a file of nothing but errors takes.
const MAX_KEPT_ERRORS: usize = 100;

impl<'a> Builder<'a> {
    pub fn new(file: &'a Arc<SourceFile>) -> Builder<'a> {
        Builder { file, errors: Vec::new(), underscores: BTreeSet::new() }
    }

    pub fn identifier(&mut self, token: Token) -> Identifier {
        let identifier = Identifier { name: Name::new(&lexer::identifier(self.file, token.span)), span: token.span };
        if identifier.is_unnamed() {
            self.underscores.insert(token.span);
        }
        identifier
    }

    fn allow_unnamed(&mut self, name: Identifier) {
        if name.is_unnamed() {
            self.underscores.remove(&name.span);
        }
    }

    pub fn refuse_underscores(&mut self) {
        let hint = "it stands only for an unused pattern, lambda or `catch` parameter, or local variable with a value";
        for span in std::mem::take(&mut self.underscores) {
            self.report(span, "`_` is not allowed here", Some(hint));
        }
    }

    fn error(&mut self, span: Span, message: impl Into<String>) {
        self.report(span, message, None);
    }

    fn report(&mut self, span: Span, message: impl Into<String>, hint: Option<&str>) {
        if self.errors.len() < MAX_KEPT_ERRORS {
            self.errors.push(Diagnostic { hint: hint.map(String::from), ..Diagnostic::new(self.file, span, message) });
        }
    }
}

pub fn push<T>(mut list: Vec<T>, item: T) -> Vec<T> {
    // Most lists are short, and a vector would start with room for four.
    if list.len() < 4 {
        list.reserve_exact(1);
    }
    list.push(item);
    list
}

pub fn unboxed<T>(list: impl IntoIterator<Item = Box<T>>) -> Vec<T> {
    list.into_iter().map(|item| *item).collect()
}
