//! Expressions (JLS 15).

use std::sync::Arc;

use super::{Block, ClassDeclaration, Identifier, Parameter, Pattern, Switch, Type};
use crate::classfile::JavaString;
use crate::name::Name;
use crate::source::Span;

#[derive(Debug)]
pub struct Expression {
    pub kind: ExpressionKind,
    pub span: Span,
    /// The operator, a select's dot, a call's `(`, an index's `[`, a lambda's arrow; otherwise the first token.
    pub at: Span,
    /// The height of the tree from here down, which the parser bounds.
    pub(in crate::syntax) height: u32,
}

#[derive(Debug)]
pub enum ExpressionKind {
    Literal(Literal),
    Name(Name),
    /// A field access, or part of a qualified name. The target may be `Super`.
    Select {
        target: Box<Expression>,
        name: Identifier,
    },
    /// `this` or `Outer.this`.
    This(Option<Box<Type>>),
    /// `super` or `T.super`: only the target of a select, a call or a method reference.
    Super(Option<Box<Type>>),
    /// `T.class`.
    ClassLiteral(Box<Type>),
    Parenthesized(Box<Expression>),
    Index {
        array: Box<Expression>,
        index: Box<Expression>,
    },
    Call(Box<Call>),
    /// `this(...)` or `super(...)`. The parser accepts it anywhere, as javac's does.
    ConstructorCall(Box<ConstructorCall>),
    New(Box<New>),
    NewArray(Box<NewArray>),
    /// `{a, b}` as a variable's initializer, or within another.
    ArrayInitializer(Vec<Expression>),
    /// `-` straight before a decimal integer is part of the literal instead.
    Unary {
        operator: UnaryOperator,
        operand: Box<Expression>,
    },
    Binary {
        operator: BinaryOperator,
        left: Box<Expression>,
        right: Box<Expression>,
    },
    /// `operator` is `None` for `=`. The target may be any expression.
    Assign {
        operator: Option<BinaryOperator>,
        target: Box<Expression>,
        value: Box<Expression>,
    },
    Conditional {
        condition: Box<Expression>,
        then: Box<Expression>,
        otherwise: Box<Expression>,
    },
    /// More than one type for `(A & B) x`.
    Cast {
        types: Vec<Type>,
        operand: Box<Expression>,
    },
    InstanceOf {
        operand: Box<Expression>,
        ty: Box<Type>,
    },
    /// `x instanceof T name`, or with a record pattern.
    InstanceOfPattern {
        operand: Box<Expression>,
        pattern: Box<Pattern>,
    },
    Lambda(Box<Lambda>),
    MethodReference(Box<MethodReference>),
    Switch(Box<Switch>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    Null,
    Boolean(bool),
    Char(u16),
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    /// Text blocks too.
    String(JavaString),
}

#[derive(Debug)]
pub struct Call {
    /// An expression, a name that may turn out to be a type, or `Super`.
    pub target: Option<Expression>,
    pub type_arguments: Vec<Type>,
    pub name: Identifier,
    pub arguments: Vec<Expression>,
    /// Where a failure to find the method is reported: the dot, or else the name.
    pub at: Span,
}

#[derive(Debug)]
pub struct ConstructorCall {
    pub is_super: bool,
    /// The `outer` of `outer.super(...)`.
    pub outer: Option<Expression>,
    pub type_arguments: Vec<Type>,
    pub arguments: Vec<Expression>,
}

#[derive(Debug)]
pub struct New {
    /// The `outer` of `outer.new Inner()`.
    pub outer: Option<Expression>,
    /// The constructor's own, as in `new <T> C()`.
    pub type_arguments: Vec<Type>,
    /// Always `TypeKind::Named`.
    pub class: Type,
    pub arguments: Vec<Expression>,
    pub body: Option<Arc<ClassDeclaration>>,
}

/// Has either lengths or an initializer.
#[derive(Debug)]
pub struct NewArray {
    /// The type of the whole array: `int[][]` for `new int[3][]`.
    pub ty: Type,
    pub lengths: Vec<Expression>,
    pub initializer: Option<Vec<Expression>>,
}

#[derive(Debug)]
pub struct Lambda {
    pub parameters: LambdaParameters,
    pub body: LambdaBody,
}

#[derive(Debug)]
pub enum LambdaParameters {
    /// `x`, `(x, y)` or `(var x, var y)`: never empty.
    Inferred(Vec<Identifier>),
    /// `(int x)`, and `()`.
    Explicit(Vec<Parameter>),
}

#[derive(Debug)]
pub enum LambdaBody {
    Expression(Expression),
    Block(Block),
}

#[derive(Debug)]
pub struct MethodReference {
    pub target: ReferenceTarget,
    pub type_arguments: Vec<Type>,
    /// `None` for `::new`.
    pub name: Option<Identifier>,
}

#[derive(Debug)]
pub enum ReferenceTarget {
    /// An expression, a name that may turn out to be a type, or `Super`.
    Expression(Expression),
    /// Has type arguments or brackets, or comes before `::new`.
    Type(Type),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOperator {
    Plus,
    Minus,
    Complement,
    Not,
    PreIncrement,
    PreDecrement,
    PostIncrement,
    PostDecrement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOperator {
    Multiply,
    Divide,
    Remainder,
    Add,
    Subtract,
    ShiftLeft,
    ShiftRight,
    UnsignedShiftRight,
    Less,
    Greater,
    LessOrEqual,
    GreaterOrEqual,
    Equal,
    NotEqual,
    And,
    Xor,
    Or,
    ConditionalAnd,
    ConditionalOr,
}

impl BinaryOperator {
    pub fn symbol(self) -> &'static str {
        const SYMBOLS: [&str; 19] =
            ["*", "/", "%", "+", "-", "<<", ">>", ">>>", "<", ">", "<=", ">=", "==", "!=", "&", "^", "|", "&&", "||"];
        SYMBOLS[self as usize]
    }
}

impl UnaryOperator {
    pub fn symbol(self) -> &'static str {
        ["+", "-", "~", "!", "++", "--", "++", "--"][self as usize]
    }
}
