//! The grammar's actions. They make the tree's nodes, and refuse what the grammar lets through to stay small.

// The parser keeps its nodes boxed, so that is how they arrive.
#![allow(clippy::boxed_local, clippy::vec_box)]

mod declarations;
mod expressions;
mod height;
mod statements;
mod types;

use std::sync::Arc;

pub use declarations::*;
pub use expressions::{Operands, Operator};
pub use statements::Header;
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
}

/// Bounds the memory that a file of nothing but errors takes.
const MAX_KEPT_ERRORS: usize = 100;

impl<'a> Builder<'a> {
    pub fn new(file: &'a Arc<SourceFile>) -> Builder<'a> {
        Builder { file, errors: Vec::new() }
    }

    pub fn identifier(&self, token: Token) -> Identifier {
        Identifier { name: Name::new(&lexer::identifier(self.file, token.span)), span: token.span }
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
