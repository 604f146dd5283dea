//! Statements (JLS 14).

use std::sync::Arc;

use super::{
    ClassDeclaration, ConstructorCall, Expression, ExpressionKind, Identifier, Literal, Modifiers, Pattern, Type,
    Variable,
};
use crate::source::Span;

#[derive(Debug)]
pub struct Block {
    pub statements: Vec<Statement>,
    /// From brace to brace: `span.last()` is the closing one.
    pub span: Span,
}

impl Block {
    /// The first `this(...)` or `super(...)` that is directly in a constructor's body: its index, and its place.
    pub fn constructor_call(&self) -> Option<(usize, &ConstructorCall, Span)> {
        self.statements.iter().enumerate().find_map(|(index, statement)| match &statement.kind {
            StatementKind::Expression(Expression { kind: ExpressionKind::ConstructorCall(call), at, .. }) => {
                Some((index, &**call, *at))
            }
            _ => None,
        })
    }
}

#[derive(Debug)]
pub struct Statement {
    pub kind: StatementKind,
    /// The first token; for a local variable its name, and for a class its keyword.
    pub at: Span,
    pub(in crate::syntax) height: u32,
}

#[derive(Debug)]
pub enum StatementKind {
    Empty,
    Block(Block),
    /// `int a, b;` gives two statements. Never the direct body of an `if`, a loop or a label.
    Local(Box<Variable>),
    Class(Arc<ClassDeclaration>),
    /// An assignment, an increment, a call or a `new`.
    Expression(Expression),
    If {
        condition: Expression,
        then: Box<Statement>,
        otherwise: Option<Box<Statement>>,
    },
    While {
        condition: Expression,
        body: Box<Statement>,
    },
    Do {
        body: Box<Statement>,
        condition: Expression,
    },
    For {
        initializers: Vec<Statement>,
        condition: Option<Box<Expression>>,
        updates: Vec<Expression>,
        body: Box<Statement>,
    },
    ForEach {
        variable: Box<Variable>,
        iterable: Expression,
        body: Box<Statement>,
    },
    Labeled {
        label: Identifier,
        body: Box<Statement>,
    },
    Switch(Box<Switch>),
    Break(Option<Identifier>),
    Continue(Option<Identifier>),
    Return(Option<Expression>),
    Yield(Expression),
    Throw(Expression),
    Synchronized {
        lock: Expression,
        body: Block,
    },
    Try(Box<Try>),
    Assert {
        condition: Expression,
        detail: Option<Box<Expression>>,
    },
}

/// A switch statement or expression. The parser has checked that its cases are all arrows or all colons.
#[derive(Debug)]
pub struct Switch {
    pub selector: Expression,
    pub cases: Vec<Case>,
    /// From `switch` to the closing brace.
    pub span: Span,
}

#[derive(Debug)]
pub struct Case {
    /// Never empty.
    pub labels: Vec<CaseLabel>,
    /// Only after a pattern.
    pub guard: Option<Box<Expression>>,
    pub body: CaseBody,
    /// `case` or `default`.
    pub at: Span,
}

#[derive(Debug)]
pub enum CaseLabel {
    /// `null` and enum constants too.
    Constant(Expression),
    Pattern(Pattern),
    /// Alone, or after `null`.
    Default(Span),
}

impl CaseLabel {
    pub fn at(&self) -> Span {
        match self {
            CaseLabel::Constant(value) => value.at,
            CaseLabel::Pattern(pattern) => pattern.span,
            CaseLabel::Default(span) => *span,
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(self, CaseLabel::Constant(Expression { kind: ExpressionKind::Literal(Literal::Null), .. }))
    }

    /// Whether Java 17 has no such label.
    pub fn is_pattern_or_null(&self) -> bool {
        self.is_null() || matches!(self, CaseLabel::Pattern(_))
    }
}

#[derive(Debug)]
pub enum CaseBody {
    /// After a colon: falls through. `case 1: case 2: f();` is two cases, the first with no statements.
    Statements(Vec<Statement>),
    /// `-> expression;`. In a switch statement, the parser has checked that it may stand as a statement.
    Expression(Expression),
    /// `-> { ... }` or `-> throw ...;`.
    Statement(Box<Statement>),
}

#[derive(Debug)]
pub struct Try {
    pub resources: Vec<Resource>,
    pub body: Block,
    pub catches: Vec<Catch>,
    pub finally: Option<Block>,
}

#[derive(Debug)]
pub enum Resource {
    /// Always has an initializer.
    Declared(Box<Variable>),
    /// A name, a field access or `this`.
    Existing(Expression),
}

#[derive(Debug)]
pub struct Catch {
    pub modifiers: Modifiers,
    /// More than one for `A | B`.
    pub types: Vec<Type>,
    pub name: Identifier,
    pub body: Block,
    /// `catch`.
    pub at: Span,
}
