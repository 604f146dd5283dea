//! Java source text to a syntax tree.

mod tree;

use std::sync::Arc;

pub use tree::*;

use crate::source::{Diagnostic, SourceFile, Span};

/// The stack that a thread needs to walk the deepest tree that the parser accepts.
pub const STACK_BYTES: usize = 1 << 30;

/// When the bodies of methods and constructors are parsed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bodies {
    /// At once, so that every syntax error is found.
    Now,
    /// On the first call of [`Body::block`].
    OnDemand,
}

/// Parses a file, or gives its syntax errors in order.
pub fn parse(file: &Arc<SourceFile>, _bodies: Bodies) -> Result<CompilationUnit, Vec<Diagnostic>> {
    Err(vec![Diagnostic::new(file, Span::default(), "the parser is not built yet")])
}

impl Body {
    /// The statements, parsed now if they were skipped. `file` is the one that holds the method.
    pub fn block(&self, file: &Arc<SourceFile>) -> Result<&Block, Vec<Diagnostic>> {
        self.parsed.get().ok_or_else(|| vec![Diagnostic::new(file, self.span, "the parser is not built yet")])
    }
}
