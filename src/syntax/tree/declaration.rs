//! Files, classes and their members (JLS 7 to 9).
//!
//! A declaration that a symbol keeps is in an `Arc`, so that the tree is freed with the last of its symbols.

use std::sync::{Arc, OnceLock};

use super::{Block, Expression, Identifier, Type};
use crate::source::{SourceFile, Span};

#[derive(Debug)]
pub struct CompilationUnit {
    pub file: Arc<SourceFile>,
    /// Empty in the unnamed package.
    pub package: Vec<Identifier>,
    pub imports: Vec<Import>,
    /// The names of `import module`, with their dots. A compact file's include `java.base`.
    pub modules: Vec<Identifier>,
    /// A compact file has one, which holds all its declarations.
    pub classes: Vec<Arc<ClassDeclaration>>,
}

#[derive(Debug)]
pub struct Import {
    pub is_static: bool,
    /// Without the `*`.
    pub path: Vec<Identifier>,
    pub on_demand: bool,
    pub span: Span,
}

/// The modifiers as written: none is implied. The parser has refused repeats.
#[derive(Clone, Debug, Default)]
pub struct Modifiers {
    /// One bit for each [`Modifier`].
    pub keywords: u16,
    pub annotations: Vec<Annotation>,
}

impl Modifiers {
    pub fn has(&self, modifier: Modifier) -> bool {
        self.keywords & modifier.bit() != 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Modifier {
    Public,
    Protected,
    Private,
    Abstract,
    Default,
    Static,
    Sealed,
    NonSealed,
    Final,
    Transient,
    Volatile,
    Synchronized,
    Native,
    Strictfp,
}

impl Modifier {
    pub const fn bit(self) -> u16 {
        1 << self as u16
    }
}

/// Shared between the variables of `@A int x, y;`, hence the `Arc`.
#[derive(Clone, Debug)]
pub struct Annotation {
    /// Always `TypeKind::Named`.
    pub name: Type,
    /// `@A(x)` has one element, named `value`.
    pub elements: Arc<[(Identifier, ElementValue)]>,
    pub span: Span,
}

#[derive(Debug)]
pub enum ElementValue {
    Expression(Expression),
    Annotation(Annotation),
    Array(Vec<ElementValue>, Span),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClassKind {
    Class,
    Interface,
    Enum,
    Record,
    Annotation,
}

/// Also the body of an anonymous class or enum constant: a `Class` with an empty name and no supertypes.
#[derive(Debug)]
pub struct ClassDeclaration {
    pub modifiers: Modifiers,
    pub kind: ClassKind,
    /// The class of a compact file (JLS 8.1.8). It is named after the file, and `at` is its first member.
    pub is_implicit: bool,
    pub name: Identifier,
    pub type_parameters: Vec<TypeParameter>,
    /// A class's `extends`.
    pub superclass: Option<Type>,
    /// A class's `implements`, or an interface's `extends`.
    pub interfaces: Vec<Type>,
    pub permits: Vec<Type>,
    /// A record's components.
    pub components: Vec<Parameter>,
    pub constants: Vec<Arc<EnumConstant>>,
    pub members: Vec<Member>,
    /// The keyword, such as `class`; the opening brace of an anonymous class.
    pub at: Span,
    /// From `at` to the closing brace.
    pub span: Span,
    pub(in crate::syntax) height: u32,
}

#[derive(Clone, Debug)]
pub struct TypeParameter {
    pub name: Identifier,
    pub bounds: Arc<[Type]>,
}

#[derive(Debug)]
pub struct EnumConstant {
    pub annotations: Vec<Annotation>,
    pub name: Identifier,
    pub arguments: Vec<Expression>,
    pub body: Option<Arc<ClassDeclaration>>,
}

#[derive(Debug)]
pub enum Member {
    /// `int a, b;` gives two.
    Field(Arc<Variable>),
    /// Constructors too.
    Method(Arc<Method>),
    Initializer {
        is_static: bool,
        block: Block,
    },
    Class(Arc<ClassDeclaration>),
}

/// One field or local variable. Errors about it are at its name.
#[derive(Debug)]
pub struct Variable {
    pub modifiers: Modifiers,
    pub ty: Type,
    pub name: Identifier,
    pub initializer: Option<Expression>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MethodKind {
    Method,
    /// The parser has checked that it bears its class's name.
    Constructor,
    /// A record's `R { ... }`: `parameters` is empty.
    CompactConstructor,
}

/// Errors about it are at its name.
#[derive(Debug)]
pub struct Method {
    pub modifiers: Modifiers,
    pub kind: MethodKind,
    pub type_parameters: Vec<TypeParameter>,
    /// `Void` for a constructor.
    pub result: Type,
    pub name: Identifier,
    /// Without the receiver parameter (`C this`), which is dropped.
    pub parameters: Vec<Parameter>,
    pub throws: Vec<Type>,
    pub body: Option<Body>,
    /// An annotation element's `default`.
    pub default_value: Option<Box<ElementValue>>,
}

#[derive(Debug)]
pub struct Parameter {
    pub modifiers: Modifiers,
    /// For `T... name`, the array type.
    pub ty: Type,
    pub name: Identifier,
    /// Only ever the last parameter.
    pub is_varargs: bool,
}

/// The body of a method or constructor, which may not have been parsed yet: see [`Body::block`].
#[derive(Debug)]
pub struct Body {
    /// From brace to brace.
    pub span: Span,
    pub(in crate::syntax) parsed: OnceLock<Block>,
}
