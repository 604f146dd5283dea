//! The kinds of token (JLS 3).

use logos::{Lexer, Logos};

use super::skip;
use crate::source::Span;
use crate::syntax::{BinaryOperator, Modifier, Primitive, UnaryOperator};

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Span,
}

/// Those without a pattern come from `tokenize` or `retag`.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(error = Fault)]
#[logos(skip r"[ \t\r\n\x0C]+")]
pub enum Kind {
    #[regex("[A-Za-z_$][A-Za-z0-9_$]*")]
    Identifier,

    // The patterns for numbers are generous; `literal` refuses what is malformed.
    #[regex("[0-9][0-9_]*[lL]?|0[xX][0-9a-fA-F_]*[lL]?|0[bB][0-9_]*[lL]?", |_| LiteralKind::Integer)]
    #[regex(r"([0-9][0-9_]*\.[0-9_]*|\.[0-9][0-9_]*)([eE][+-]?[0-9_]*)?[fFdD]?", |_| LiteralKind::Floating)]
    #[regex("[0-9][0-9_]*([eE][+-]?[0-9_]*[fFdD]?|[fFdD])", |_| LiteralKind::Floating)]
    #[regex(r"0[xX][0-9a-fA-F_]*(\.[0-9a-fA-F_]*)?[pP][+-]?[0-9_]*[fFdD]?", |_| LiteralKind::Floating)]
    #[token("true", |_| LiteralKind::True)]
    #[token("false", |_| LiteralKind::False)]
    #[token("null", |_| LiteralKind::Null)]
    #[token("'", |lexer| quoted(lexer, LiteralKind::Character))]
    #[token("\"", |lexer| quoted(lexer, LiteralKind::String))]
    #[token("\"\"\"", |lexer| quoted(lexer, LiteralKind::TextBlock))]
    Literal(LiteralKind),

    #[token("//")]
    #[token("/*")]
    Comment,

    #[token("boolean", |_| Primitive::Boolean)]
    #[token("byte", |_| Primitive::Byte)]
    #[token("short", |_| Primitive::Short)]
    #[token("char", |_| Primitive::Char)]
    #[token("int", |_| Primitive::Int)]
    #[token("long", |_| Primitive::Long)]
    #[token("float", |_| Primitive::Float)]
    #[token("double", |_| Primitive::Double)]
    Primitive(Primitive),

    #[token("public", |_| Modifier::Public)]
    #[token("protected", |_| Modifier::Protected)]
    #[token("private", |_| Modifier::Private)]
    #[token("transient", |_| Modifier::Transient)]
    #[token("volatile", |_| Modifier::Volatile)]
    #[token("native", |_| Modifier::Native)]
    Modifier(Modifier),

    /// A modifier that may start a declaration in a block.
    #[token("final", |_| Modifier::Final)]
    #[token("abstract", |_| Modifier::Abstract)]
    #[token("strictfp", |_| Modifier::Strictfp)]
    LocalModifier(Modifier),

    /// An operator that has no other use.
    #[token("/", |_| BinaryOperator::Divide)]
    #[token("%", |_| BinaryOperator::Remainder)]
    #[token("<<", |_| BinaryOperator::ShiftLeft)]
    #[token("^", |_| BinaryOperator::Xor)]
    #[token("<=", |_| BinaryOperator::LessOrEqual)]
    #[token(">=", |_| BinaryOperator::GreaterOrEqual)]
    #[token("==", |_| BinaryOperator::Equal)]
    #[token("!=", |_| BinaryOperator::NotEqual)]
    #[token("&&", |_| BinaryOperator::ConditionalAnd)]
    #[token("||", |_| BinaryOperator::ConditionalOr)]
    Binary(BinaryOperator),

    #[token("+", |_| BinaryOperator::Add)]
    #[token("-", |_| BinaryOperator::Subtract)]
    Sign(BinaryOperator),

    #[token("+=", |_| BinaryOperator::Add)]
    #[token("-=", |_| BinaryOperator::Subtract)]
    #[token("*=", |_| BinaryOperator::Multiply)]
    #[token("/=", |_| BinaryOperator::Divide)]
    #[token("%=", |_| BinaryOperator::Remainder)]
    #[token("<<=", |_| BinaryOperator::ShiftLeft)]
    #[token("^=", |_| BinaryOperator::Xor)]
    #[token(">>=", |_| BinaryOperator::ShiftRight)]
    #[token(">>>=", |_| BinaryOperator::UnsignedShiftRight)]
    #[token("&=", |_| BinaryOperator::And)]
    #[token("|=", |_| BinaryOperator::Or)]
    CompoundAssign(BinaryOperator),

    #[token("++", |_| UnaryOperator::PreIncrement)]
    #[token("--", |_| UnaryOperator::PreDecrement)]
    Step(UnaryOperator),

    #[token("!", |_| UnaryOperator::Not)]
    #[token("~", |_| UnaryOperator::Complement)]
    Prefix(UnaryOperator),

    #[token("*")]
    Star,
    #[token("&")]
    Ampersand,
    #[token("|")]
    Bar,
    #[token("=")]
    Assign,
    #[token("<")]
    Less,
    #[token(">")]
    Greater,
    #[token("?")]
    Question,
    #[token(":")]
    Colon,
    #[token("::")]
    DoubleColon,
    #[token("->")]
    Arrow,
    #[token(".")]
    Dot,
    #[token("...")]
    Ellipsis,
    #[token(",")]
    Comma,
    #[token(";")]
    Semicolon,
    #[token("@")]
    At,
    #[token("(")]
    OpenParen,
    #[token(")")]
    CloseParen,
    #[token("[")]
    OpenBracket,
    #[token("]")]
    CloseBracket,
    #[token("{")]
    OpenBrace,
    #[token("}")]
    CloseBrace,
    #[token("assert")]
    Assert,
    #[token("break")]
    Break,
    #[token("case")]
    Case,
    #[token("catch")]
    Catch,
    #[token("class")]
    Class,
    #[token("continue")]
    Continue,
    #[token("default")]
    Default,
    #[token("do")]
    Do,
    #[token("else")]
    Else,
    #[token("enum")]
    Enum,
    #[token("extends")]
    Extends,
    #[token("finally")]
    Finally,
    #[token("for")]
    For,
    #[token("if")]
    If,
    #[token("implements")]
    Implements,
    #[token("import")]
    Import,
    #[token("instanceof")]
    Instanceof,
    #[token("interface")]
    Interface,
    #[token("new")]
    New,
    #[token("package")]
    Package,
    #[token("return")]
    Return,
    #[token("static")]
    Static,
    #[token("super")]
    Super,
    #[token("switch")]
    Switch,
    #[token("synchronized")]
    Synchronized,
    #[token("this")]
    This,
    #[token("throw")]
    Throw,
    #[token("throws")]
    Throws,
    #[token("try")]
    Try,
    #[token("void")]
    Void,
    #[token("while")]
    While,
    #[token("goto")]
    #[token("const")]
    Reserved,

    /// The first token tells the parser what to expect.
    StartOfFile,
    StartOfBody,
    /// A method's body, from brace to brace.
    SkippedBody,
    /// Stands before the type of a class literal, or of a method reference whose type is not a mere name.
    StartOfType,
    /// Stands before a pattern that is a label of a `case`.
    StartOfPattern,
    /// A `>` that touches the next `>`: part of a shift, or the end of type arguments.
    GreaterJoined,
    Diamond,
    Brackets,
    DotClass,
    AtInterface,
    CaseArrow,
    DefaultLabel,
    OpenCast,
    /// Opens a lambda's parameters with their types.
    OpenLambda,
    /// Opens a lambda's parameters without types.
    OpenLambdaNames,
    /// Stands for a whole module declaration.
    Module,
    /// The `module` of `import module`.
    ImportedModule,
    Permits,
    Record,
    When,
    Yield,
    /// No rule accepts it, so the parser stops here unless it finds an earlier error.
    Invalid(Fault),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LiteralKind {
    Integer,
    /// A decimal integer with the minus sign before it, since `2147483648` is not a literal by itself.
    NegativeInteger,
    Floating,
    True,
    False,
    Null,
    Character,
    String,
    TextBlock,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fault {
    #[default]
    IllegalCharacter,
    IllegalUnicodeEscape,
    UnclosedCharacter,
    UnclosedString,
    UnclosedTextBlock,
    UnclosedComment,
    TooManyTokens,
    TooDeep,
}

fn quoted(lexer: &mut Lexer<Kind>, kind: LiteralKind) -> Result<LiteralKind, Fault> {
    let (opening, source) = (lexer.span(), lexer.source().as_bytes());
    let end = skip::end_of_quoted(source, opening.start).ok_or(match kind {
        LiteralKind::Character => Fault::UnclosedCharacter,
        LiteralKind::TextBlock => Fault::UnclosedTextBlock,
        _ => Fault::UnclosedString,
    })?;
    lexer.bump(end - opening.end);
    Ok(kind)
}
