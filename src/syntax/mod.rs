//! Java source text to a syntax tree.
//!
//! The `lexer` makes tokens, `retag` settles those that take more than one token of look-ahead, the parser generated
//! from `grammar/java.lalrpop` runs the actions in `build`, and `errors` words a failure.

mod build;
mod errors;
mod lexer;
mod retag;
mod tree;

lalrpop_util::lalrpop_mod!(
    #[allow(clippy::all, unused)]
    grammar,
    "/java.rs"
);

use std::sync::Arc;

use lalrpop_util::ParseError;
pub use tree::*;

pub use self::build::class_name_of;
use self::build::{Builder, Parsed};
use self::lexer::{Kind, Token};
use crate::source::{Diagnostic, SourceFile, Span};

/// How deep expressions and statements may nest. A chain such as `a + b + c` nests one level for each operator.
pub const MAX_DEPTH: u32 = 12_000;

/// How deep braces may nest, and type arguments.
pub const MAX_NESTING: usize = 500;

/// The most tokens in one file.
pub const MAX_TOKENS: usize = 3_000_000;

/// The stack that a thread needs to walk the deepest tree that the parser accepts.
pub const STACK_BYTES: usize = 256 << 20;

/// Each repair parses the text again, so their number is bounded.
const MAX_ERRORS: usize = 20;

/// When the bodies of methods and constructors are parsed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bodies {
    /// At once, so that every syntax error is found.
    Now,
    /// On the first call of [`Body::block`].
    OnDemand,
}

/// Parses a file, or gives its syntax errors in order.
pub fn parse(file: &Arc<SourceFile>, bodies: Bodies) -> Result<CompilationUnit, Vec<Diagnostic>> {
    let whole = Span::new(0, file.text.len());
    match parse_range(file, whole, Kind::StartOfFile, bodies) {
        Ok(Parsed::File(unit)) => Ok(*unit),
        Ok(Parsed::Body(_)) => unreachable!("the first token selects a file"),
        Err(mut errors) => {
            add_errors_of_later_bodies(file, whole, &mut errors);
            Err(errors)
        }
    }
}

/// Where each token of a file is.
pub fn token_spans(file: &SourceFile) -> Vec<Span> {
    lexer::tokenize(file, Span::new(0, file.text.len()), Bodies::Now).iter().map(|token| token.span).collect()
}

impl Body {
    /// The statements, parsed now if they were skipped. `file` is the one that holds the method.
    pub fn block(&self, file: &Arc<SourceFile>) -> Result<&Block, Vec<Diagnostic>> {
        if let Some(block) = self.parsed.get() {
            return Ok(block);
        }
        match parse_range(file, self.span, Kind::StartOfBody, Bodies::Now)? {
            Parsed::Body(block) => Ok(self.parsed.get_or_init(|| block)),
            Parsed::File(_) => unreachable!("the first token selects a body"),
        }
    }
}

/// Parses `range` as what `goal` selects. Goes on after a semicolon that is missing at the end of a line.
fn parse_range(file: &Arc<SourceFile>, range: Span, goal: Kind, bodies: Bodies) -> Result<Parsed, Vec<Diagnostic>> {
    let mut tokens = lexer::tokenize(file, range, bodies);
    // A tree of the tokens up to the limit would take hundreds of megabytes.
    if tokens.len() > MAX_TOKENS {
        tokens.drain(..MAX_TOKENS);
    }
    tokens = retag::retag(file, goal, &tokens);
    let mut errors = Vec::new();
    loop {
        let mut builder = Builder::new(file);
        let input = (0..).zip(&tokens).map(|(index, &token)| Ok((index, token, index)));
        let (index, expected) =
            match grammar::GoalParser::new().parse(&mut builder, input).inspect(|_| builder.refuse_underscores()) {
                Ok(parsed) if errors.is_empty() && builder.errors.is_empty() => return Ok(parsed),
                Ok(_) => return Err(in_order(errors, builder.errors)),
                Err(ParseError::UnrecognizedToken { token: (index, ..), expected }) => (index as usize, expected),
                Err(ParseError::ExtraToken { token: (index, ..) }) => (index as usize, Vec::new()),
                Err(ParseError::UnrecognizedEof { expected, .. }) => (tokens.len(), expected),
                Err(ParseError::InvalidToken { .. } | ParseError::User { .. }) => unreachable!("the input never fails"),
            };
        let failure = errors::Failure { file, tokens: &tokens, index, expected: &expected };
        errors.push(failure.diagnostic());
        let worth_retrying = errors.len() < MAX_ERRORS && errors.len() * tokens.len() < MAX_TOKENS / 4;
        if !(worth_retrying && failure.lacks_semicolon_at_end_of_line()) {
            return Err(in_order(errors, builder.errors));
        }
        tokens.insert(index, Token { kind: Kind::Semicolon, span: Span::point(tokens[index - 1].span.end) });
    }
}

/// An error in one body says nothing about the next, provided that the file's braces pair up.
fn add_errors_of_later_bodies(file: &Arc<SourceFile>, whole: Span, errors: &mut Vec<Diagnostic>) {
    let tokens = lexer::tokenize(file, whole, Bodies::OnDemand);
    let count = |kind| tokens.iter().filter(|token| token.kind == kind).count();
    if count(Kind::OpenBrace) != count(Kind::CloseBrace) || tokens.len() >= MAX_TOKENS {
        return;
    }
    let reached = errors.last().map_or(0, |error| error.span.start);
    for body in tokens.iter().filter(|token| token.kind == Kind::SkippedBody && token.span.start > reached) {
        if errors.len() >= MAX_ERRORS {
            break;
        }
        errors.extend(parse_range(file, body.span, Kind::StartOfBody, Bodies::Now).err().unwrap_or_default());
    }
}

fn in_order(from_parser: Vec<Diagnostic>, mut errors: Vec<Diagnostic>) -> Vec<Diagnostic> {
    errors.extend(from_parser);
    errors.sort_by_key(|error| error.span.start);
    errors.dedup_by_key(|error| error.span.start);
    errors.truncate(MAX_ERRORS);
    errors
}
