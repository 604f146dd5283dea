//! The typed tree: code in the shape of its source, with every name resolved and nothing implicit.
//!
//! Primitive conversions, boxing, casts after erasure, varargs arrays, `this`, enclosing instances
//! and `super()` are all written out. An operand or argument has exactly the primitive type that is
//! wanted, or a reference type whose erasure the JVM accepts there. A constant expression is a
//! [`ExpressionKind::Constant`]. Parentheses are gone. Captures are left to the code generator.

use super::{ClassId, FieldId, LocalId, MethodId, Type};
use crate::classfile::{Arithmetic, Condition, Constant};
use crate::name::Name;
use crate::source::Span;

/// The code of a class that was declared in source.
#[derive(Debug)]
pub struct ClassBody {
    pub class: ClassId,
    /// Static and instance alike, in source order. Constant variables and enum constants included.
    pub initialisers: Vec<Initialiser>,
    /// Every method and constructor that has a block, and the default or anonymous constructor.
    pub methods: Vec<MethodBody>,
    pub members: Vec<ClassBody>,
}

#[derive(Debug)]
pub enum Initialiser {
    Field(FieldId, Expression),
    Block { is_static: bool, block: Block },
}

#[derive(Debug)]
pub struct MethodBody {
    pub method: MethodId,
    pub parameters: Vec<LocalId>,
    /// A constructor's has one [`StatementKind::ConstructorCall`] directly in it, except in `Object`.
    /// A compact or implicit canonical constructor does not include the assignments to the fields.
    pub block: Block,
}

impl MethodBody {
    /// The `this(...)` or `super(...)`, and how many statements come before it.
    pub fn constructor_call(&self) -> Option<(usize, &Construction)> {
        self.block.statements.iter().enumerate().find_map(|(index, statement)| match &statement.kind {
            StatementKind::ConstructorCall(call) => Some((index, &**call)),
            _ => None,
        })
    }
}

#[derive(Debug)]
pub struct Block {
    pub statements: Vec<Statement>,
    /// The closing brace.
    pub end: Span,
}

#[derive(Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

/// Names a statement that `break` or `continue` can leave. Unique within a top-level class's body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(pub u32);

#[derive(Debug)]
pub enum StatementKind {
    Empty,
    Block(Block),
    /// One for each declarator.
    Local(LocalId, Option<Expression>),
    Class(Box<ClassBody>),
    /// Its value, if it has one, is dropped.
    Expression(Expression),
    If {
        condition: Expression,
        then: Box<Statement>,
        otherwise: Option<Box<Statement>>,
    },
    While {
        label: Label,
        condition: Expression,
        body: Box<Statement>,
    },
    Do {
        label: Label,
        body: Box<Statement>,
        condition: Expression,
    },
    For {
        label: Label,
        initialisers: Vec<Statement>,
        condition: Option<Box<Expression>>,
        updates: Vec<Statement>,
        body: Box<Statement>,
    },
    ForEach(Box<ForEach>),
    Labelled(Label, Box<Statement>),
    Switch(Box<Switch>),
    /// Leaves a loop, a switch statement or a labelled statement.
    Break(Label),
    /// Always names the loop itself.
    Continue(Label),
    /// Leaves the innermost switch expression.
    Yield(Expression),
    Return(Option<Expression>),
    Throw(Expression),
    Synchronized(Expression, Block),
    Try(Box<Try>),
    Assert {
        condition: Expression,
        detail: Option<Box<Expression>>,
    },
    ConstructorCall(Box<Construction>),
}

#[derive(Debug)]
pub struct ForEach {
    pub label: Label,
    pub variable: LocalId,
    /// Its type's erasure is an array, or a subtype of `Iterable`.
    pub source: Expression,
    /// Converts [`ExpressionKind::Operand`], the array's component or `next()`'s `Object`, for `variable`.
    pub element: Expression,
    pub body: Statement,
}

/// A switch statement or a switch expression.
#[derive(Debug)]
pub struct Switch {
    pub label: Label,
    /// Of a reference type, or a primitive one no wider than `int`. Only an enhanced switch's can be a wrapper.
    pub selector: Expression,
    /// It has a pattern or `null`, or a selector that Java 17 refuses, and so must be exhaustive (JLS 14.11.2).
    pub is_enhanced: bool,
    pub cases: Vec<Case>,
    pub end: Span,
}

impl Switch {
    pub fn labels(&self) -> impl Iterator<Item = &CaseLabel> {
        self.cases.iter().flat_map(|case| &case.labels)
    }

    pub fn has_default(&self) -> bool {
        self.labels().any(|label| matches!(label, CaseLabel::Default))
    }

    /// Whether, as a statement, it may run none of its cases and go on.
    pub fn may_skip(&self) -> bool {
        !self.is_enhanced && !self.has_default()
    }
}

#[derive(Debug)]
pub struct Case {
    pub labels: Vec<CaseLabel>,
    /// Never a constant.
    pub guard: Option<Expression>,
    /// `case ... ->`: the end of the body leaves the switch. In a switch expression, a rule's
    /// expression has become a `Yield`.
    pub is_rule: bool,
    pub body: Vec<Statement>,
}

#[derive(Debug)]
pub enum CaseLabel {
    /// An `Int`, a `String` or `Null`.
    Constant(Constant),
    Enum(FieldId),
    Pattern(Pattern),
    Default,
}

#[derive(Clone, Debug)]
pub struct Pattern {
    /// For `var` and `_`, the type of the component. A record's is raw if its type arguments were inferred.
    pub ty: Type,
    /// It is a type pattern that matches every value that it can meet. As a component, it then matches null too.
    pub is_unconditional: bool,
    /// `None` for `_` and for a record pattern.
    pub binding: Option<LocalId>,
    /// Only a record pattern has them.
    pub components: Option<Vec<Component>>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Component {
    pub accessor: MethodId,
    pub pattern: Pattern,
}

impl Pattern {
    /// The variables that it declares, from the left.
    pub fn bindings(&self) -> Vec<LocalId> {
        let nested = self.components.iter().flatten().flat_map(|component| component.pattern.bindings());
        self.binding.into_iter().chain(nested).collect()
    }
}

#[derive(Debug)]
pub struct Try {
    pub resources: Vec<Resource>,
    pub block: Block,
    pub catches: Vec<Catch>,
    pub finally: Option<Block>,
}

#[derive(Debug)]
pub struct Resource {
    /// Made up, with [`LocalKind::Synthetic`](super::LocalKind), if the source names an existing variable.
    pub variable: LocalId,
    pub value: Expression,
    /// Calls `close()` on `variable`.
    pub close: Expression,
}

#[derive(Debug)]
pub struct Catch {
    pub parameter: LocalId,
    pub types: Vec<(Type, Span)>,
    pub block: Block,
    pub span: Span,
}

#[derive(Debug)]
pub struct Expression {
    pub kind: ExpressionKind,
    /// Its erasure is what the JVM knows of the value, or a supertype of that. The exception is a
    /// generic `Call`, `Field` or `Element` that is the operand of a [`Conversion::Check`], or whose
    /// value is only needed as its declared erasure.
    pub ty: Type,
    /// Where a caret or a line number belongs: an operator, a call's name, a field's name.
    pub span: Span,
}

#[derive(Debug)]
pub enum ExpressionKind {
    /// Already reported. The code generator never sees one.
    Error,
    /// `Null`, `Int` (for `boolean`, `byte`, `char` and `short` too), `Long`, `Float`, `Double` or `String`.
    Constant(Constant),
    /// Of a primitive type and `void` too.
    ClassLiteral(Type),
    /// Perhaps of an enclosing method or lambda.
    Local(LocalId),
    /// The instance of this class, which is the current one or lexically encloses it. Also `super`.
    This(ClassId),
    Field(Box<FieldAccess>),
    Element {
        array: Box<Expression>,
        index: Box<Expression>,
    },
    Length(Box<Expression>),
    Call(Box<Call>),
    New(Box<New>),
    /// `new T[a][b][]`, with the lengths that are given.
    NewArray(Vec<Expression>),
    /// An array initialiser, or the trailing arguments of a variable-arity call.
    ArrayOf(Vec<Expression>),
    Unary(Unary, Box<Expression>),
    /// Both operands have the result's type (`boolean` too), except that a shift distance is an `int`.
    Arithmetic(Arithmetic, Box<Expression>, Box<Expression>),
    /// Both operands are `int`, `long`, `float`, `double`, `boolean` or references.
    Compare(Condition, Box<Expression>, Box<Expression>),
    And(Box<Expression>, Box<Expression>),
    Or(Box<Expression>, Box<Expression>),
    /// Two or more operands of any type, flattened from the left.
    Concatenate(Vec<Expression>),
    Conditional {
        condition: Box<Expression>,
        then: Box<Expression>,
        otherwise: Box<Expression>,
    },
    Switch(Box<Switch>),
    /// The target is a `Local`, a `Field` or an `Element`.
    Assign {
        target: Box<Expression>,
        value: Box<Expression>,
    },
    /// A compound assignment, `++` or `--`. `value` computes what is stored from one
    /// [`ExpressionKind::Operand`], the target's old value, which is the first thing it evaluates.
    Update {
        target: Box<Expression>,
        value: Box<Expression>,
        /// The result is the old value.
        postfix: bool,
    },
    /// The value that the enclosing `Update` or `ForEach` has just loaded.
    Operand,
    /// From the operand's type to this expression's.
    Convert(Conversion, Box<Expression>),
    InstanceOf {
        operand: Box<Expression>,
        tested: Type,
    },
    /// The scope of the pattern's variables may reach past the enclosing statement, to the end of the enclosing block.
    Matches {
        operand: Box<Expression>,
        pattern: Box<Pattern>,
    },
    /// Method references that need an adapter have become lambdas.
    Lambda(Box<Lambda>),
    MethodReference(Box<MethodReference>),
    /// Evaluates the first for its effects, then the second: `f().staticMember`.
    Sequence(Box<Expression>, Box<Expression>),
    /// Stores the value, which must not be null, in a new local, then evaluates the body.
    Bind {
        local: LocalId,
        value: Box<Expression>,
        body: Box<Expression>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Negate,
    Complement,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conversion {
    /// Between two primitive types. It may need no instruction.
    Primitive,
    /// To the operand's own wrapper class.
    Box,
    /// From the result's own wrapper class.
    Unbox,
    /// A `checkcast` to the erasure of the type.
    Check,
    /// No instruction: a cast that cannot fail.
    Retype,
}

#[derive(Debug)]
pub struct FieldAccess {
    pub field: FieldId,
    /// The qualifying class (JLS 13.1).
    pub site: ClassId,
    /// `None` for a static field.
    pub receiver: Option<Expression>,
    /// Written as a simple name or as `this.name`, which definite assignment tracks.
    pub is_simple: bool,
}

#[derive(Debug)]
pub struct Call {
    pub method: MethodId,
    /// The qualifying type (JLS 13.1), erased. An array type only for `clone`.
    pub site: Type,
    /// `None` for a static method.
    pub receiver: Option<Expression>,
    /// `super.m()`, `Interface.super.m()` or `Outer.super.m()`: the receiver is a `This`.
    pub is_super: bool,
    pub arguments: Vec<Expression>,
    /// The method's own, unless it is signature polymorphic.
    pub descriptor: Name,
    /// The `throws` clause, with type arguments substituted.
    pub throws: Vec<Type>,
}

/// A call of a constructor: by `new`, `this(...)` or `super(...)`.
#[derive(Debug)]
pub struct Construction {
    pub constructor: MethodId,
    /// The enclosing instance, if the constructor's class is an inner member class, or a local or
    /// anonymous class that has one. `None` for `this(...)`, which passes its own on.
    /// Unless it is a `This`, it must be checked for null.
    pub outer: Option<Expression>,
    /// For the declared parameters: no enum name or ordinal, and no captured variables.
    pub arguments: Vec<Expression>,
    pub throws: Vec<Type>,
}

#[derive(Debug)]
pub struct New {
    pub construction: Construction,
    /// Of an anonymous class. Its constructor is an ordinary one that passes its parameters on.
    pub body: Option<ClassBody>,
}

/// What a lambda or method reference implements.
#[derive(Debug)]
pub struct Functional {
    pub interface: ClassId,
    /// The other parts of an intersection type.
    pub markers: Vec<ClassId>,
    /// The abstract method, whose descriptor the generated class implements.
    pub method: MethodId,
    /// Further descriptors that the generated class must implement.
    pub bridges: Vec<Name>,
    /// The function type (JLS 9.9).
    pub parameters: Vec<Type>,
    pub result: Type,
    pub throws: Vec<Type>,
}

#[derive(Debug)]
pub struct Lambda {
    pub functional: Functional,
    pub parameters: Vec<LocalId>,
    /// An expression body has become one `Return` or `Expression` statement.
    pub block: Block,
}

/// A reference that `LambdaMetafactory` can link as it is: not to a varargs, `super`, protected,
/// array or signature-polymorphic method, nor to the constructor of an inner or local class.
#[derive(Debug)]
pub struct MethodReference {
    pub functional: Functional,
    /// A static method, an instance method or a constructor.
    pub method: MethodId,
    pub site: ClassId,
    /// The bound receiver, which must be checked for null.
    pub receiver: Option<Expression>,
    pub throws: Vec<Type>,
}

impl Expression {
    pub fn constant(&self) -> Option<&Constant> {
        if let ExpressionKind::Constant(constant) = &self.kind { Some(constant) } else { None }
    }
}
