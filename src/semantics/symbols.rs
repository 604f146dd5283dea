//! Symbols: classes, their members, type variables and local variables.
//!
//! A class is only a name until something is asked about it. Its header, supertypes, members and
//! each member's signature are then completed one at a time, from source or from a class file.

use std::cell::{Cell, OnceCell, RefCell};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Type;
use super::scope::Scope;
use crate::classfile::{self, Constant, Flags};
use crate::name::Name;
use crate::source::{SourceFile, Span};
use crate::syntax::{self, ClassKind};

macro_rules! identifiers {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(pub(super) u32);
    )*};
}

identifiers!(ClassId, FieldId, MethodId, VariableId, LocalId);

macro_rules! well_known_classes {
    ($($constant:ident $name:literal,)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum WellKnown { $($constant),* }

        #[expect(dead_code, reason = "the wrappers are found by number")]
        impl ClassId {
            $(pub const $constant: ClassId = ClassId(WellKnown::$constant as u32);)*
            pub(super) const WELL_KNOWN: &[&str] = &[$($name),*];
        }
    };
}

// The wrappers come first, in the order of `Basic`.
well_known_classes! {
    BOOLEAN "java/lang/Boolean",
    BYTE "java/lang/Byte",
    CHARACTER "java/lang/Character",
    SHORT "java/lang/Short",
    INTEGER "java/lang/Integer",
    LONG "java/lang/Long",
    FLOAT "java/lang/Float",
    DOUBLE "java/lang/Double",
    OBJECT "java/lang/Object",
    VOID "java/lang/Void",
    STRING "java/lang/String",
    CLASS "java/lang/Class",
    ENUM "java/lang/Enum",
    RECORD "java/lang/Record",
    ITERABLE "java/lang/Iterable",
    CLONEABLE "java/lang/Cloneable",
    SERIALIZABLE "java/io/Serializable",
    AUTO_CLOSEABLE "java/lang/AutoCloseable",
    THROWABLE "java/lang/Throwable",
    EXCEPTION "java/lang/Exception",
    RUNTIME_EXCEPTION "java/lang/RuntimeException",
    ERROR "java/lang/Error",
    ANNOTATION "java/lang/annotation/Annotation",
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nesting {
    TopLevel,
    Member,
    Local,
    Anonymous,
}

pub struct ClassSymbol {
    /// The binary name in internal form: `a/Outer$1Local`.
    pub name: Name,
    /// Empty for an anonymous class.
    pub simple_name: Name,
    /// In internal form: `a/b`.
    pub package: Name,
    pub kind: ClassKind,
    /// As the `InnerClasses` attribute has them, implied ones included.
    pub flags: Flags,
    pub is_sealed: bool,
    pub nesting: Nesting,
    /// The class that lexically encloses it.
    pub outer: Option<ClassId>,
    /// The method or constructor that a local or anonymous class is declared in.
    pub enclosing_method: Option<MethodId>,
    /// Whether each instance has an immediately enclosing instance, of `outer` (JLS 8.1.3).
    /// A class declared in the arguments of `this(...)` or `super(...)` has none, though its code
    /// may still name the instances that enclose `outer`.
    pub has_outer_instance: bool,
    pub origin: Origin,
    pub(super) completion: ClassCompletion,
}

pub enum Origin {
    Source(SourceClass),
    Binary(Arc<classfile::Class>),
    /// Named by a class file or by the language, but not found. It has no members.
    Missing,
}

pub struct SourceClass {
    pub file: Arc<SourceFile>,
    pub declaration: Arc<syntax::ClassDeclaration>,
    /// What is visible where it is declared.
    pub(super) scope: Scope,
}

impl ClassSymbol {
    pub(super) fn top_level(name: Name, flags: Flags, origin: Origin) -> ClassSymbol {
        let (package, simple_name) = name.rsplit_once('/').unwrap_or(("", &name));
        ClassSymbol {
            name,
            simple_name: simple_name.into(),
            package: package.into(),
            kind: ClassKind::Class,
            flags,
            is_sealed: false,
            nesting: Nesting::TopLevel,
            outer: None,
            enclosing_method: None,
            has_outer_instance: false,
            origin,
            completion: ClassCompletion::default(),
        }
    }

    /// The class of which this is a member that is not static.
    pub fn inner_member_of(&self) -> Option<ClassId> {
        self.outer.filter(|_| self.has_outer_instance && self.nesting == Nesting::Member)
    }

    pub fn is_interface(&self) -> bool {
        self.flags.has(Flags::INTERFACE)
    }

    pub fn source(&self) -> Option<&SourceClass> {
        if let Origin::Source(source) = &self.origin { Some(source) } else { None }
    }
}

#[derive(Default)]
pub(super) struct ClassCompletion {
    pub type_parameters: OnceCell<Vec<VariableId>>,
    pub this_type: OnceCell<Type>,
    pub header_scope: OnceCell<Scope>,
    pub body_scope: OnceCell<Scope>,
    /// The classes alone, which name lookup needs before their type arguments can be resolved.
    pub superclasses: OnceCell<Vec<ClassId>>,
    pub finding_superclasses: Cell<bool>,
    pub supertypes: OnceCell<Vec<Type>>,
    pub finding_supertypes: Cell<bool>,
    pub is_too_deep: Cell<bool>,
    pub ancestors: OnceCell<Ancestors>,
    pub member_classes: OnceCell<MemberClasses>,
    pub members: OnceCell<Members>,
    pub permitted: OnceCell<Vec<ClassId>>,
    pub abstract_methods: OnceCell<Vec<MethodId>>,
    /// The methods of each name that it declares or inherits.
    pub visible_methods: RefCell<FxHashMap<Name, SmallVec<[MethodId; 4]>>>,
    /// The last number given to a local class of each name.
    pub local_classes: RefCell<FxHashMap<Name, u32>>,
}

pub(super) struct Ancestors {
    /// The class, its superclasses from the nearest, then its interfaces.
    pub order: Vec<ClassId>,
    /// For each but the class itself, the index of a direct supertype that leads to it.
    pub routes: FxHashMap<ClassId, usize>,
}

#[derive(Default)]
pub(super) struct MemberClasses {
    pub in_order: Vec<(Name, ClassId)>,
    pub by_name: FxHashMap<Name, ClassId>,
}

impl MemberClasses {
    pub fn add(&mut self, name: Name, class: ClassId) {
        self.in_order.push((name, class));
        self.by_name.insert(name, class);
    }
}

#[derive(Default)]
pub(super) struct Members {
    pub fields: Vec<FieldId>,
    pub methods: Vec<MethodId>,
    pub fields_by_name: FxHashMap<Name, FieldId>,
    pub methods_by_name: FxHashMap<Name, SmallVec<[MethodId; 2]>>,
}

pub struct FieldSymbol {
    pub owner: ClassId,
    pub name: Name,
    /// Implied ones included. An enum constant has [`Flags::ENUM`].
    pub flags: Flags,
    /// Its name in the owner's source file.
    pub span: Span,
    pub origin: FieldOrigin,
    pub(super) ty: OnceCell<Type>,
    pub(super) constant: OnceCell<Option<Constant>>,
    pub(super) evaluating: Cell<bool>,
}

impl FieldSymbol {
    pub(super) fn new(owner: ClassId, name: Name, flags: Flags, span: Span, origin: FieldOrigin) -> FieldSymbol {
        let (ty, constant, evaluating) = Default::default();
        FieldSymbol { owner, name, flags, span, origin, ty, constant, evaluating }
    }
}

pub enum FieldOrigin {
    Declared(Arc<syntax::Variable>),
    EnumConstant(Arc<syntax::EnumConstant>),
    /// An index into the record's components.
    Component(usize),
    /// An index into the class file's fields.
    Binary(usize),
}

pub struct MethodSymbol {
    pub owner: ClassId,
    /// `<init>` for a constructor.
    pub name: Name,
    /// Implied ones included. A default method is one of an interface that is neither abstract, static nor private.
    pub flags: Flags,
    /// Its name in the owner's source file, or the owner's own place if it is implicit.
    pub span: Span,
    pub origin: MethodOrigin,
    pub(super) scope: OnceCell<(Scope, Vec<VariableId>)>,
    pub(super) signature: OnceCell<Signature>,
    pub(super) descriptor: OnceCell<Name>,
}

pub enum MethodOrigin {
    Declared(Arc<syntax::Method>),
    /// An index into the class file's methods.
    Binary(usize),
    /// The constructor of a class that declares none. It has a body in the typed tree, like the next two.
    DefaultConstructor,
    /// Of a record. Its body lacks the assignments to the fields.
    CanonicalConstructor,
    /// Of an anonymous class.
    AnonymousConstructor,
    /// The code generator writes the bodies of this and the rest.
    EnumValues,
    EnumValueOf,
    Accessor(FieldId),
    RecordToString,
    RecordHashCode,
    RecordEquals,
}

impl MethodSymbol {
    pub(super) fn new(owner: ClassId, name: Name, flags: Flags, span: Span, origin: MethodOrigin) -> MethodSymbol {
        let (scope, signature, descriptor) = Default::default();
        MethodSymbol { owner, name, flags, span, origin, scope, signature, descriptor }
    }

    pub fn is_constructor(&self) -> bool {
        self.name == crate::name::name!("<init>")
    }

    pub fn is_static(&self) -> bool {
        self.flags.has(Flags::STATIC)
    }

    pub fn declaration(&self) -> Option<&syntax::Method> {
        if let MethodOrigin::Declared(declaration) = &self.origin { Some(declaration) } else { None }
    }
}

/// As the source declares it: a constructor's has no enclosing instance, enum name or ordinal.
#[derive(Clone, Debug)]
pub struct Signature {
    pub type_parameters: Vec<VariableId>,
    pub parameters: Vec<Type>,
    pub result: Type,
    pub throws: Vec<Type>,
}

impl Signature {
    pub(super) fn plain(parameters: Vec<Type>, result: Type) -> Signature {
        Signature { type_parameters: Vec::new(), parameters, result, throws: Vec::new() }
    }

    /// With `change` applied to each parameter, the result and each thrown type.
    pub(super) fn map(&self, type_parameters: Vec<VariableId>, mut change: impl FnMut(Type) -> Type) -> Signature {
        Signature {
            type_parameters,
            parameters: self.parameters.iter().map(|&ty| change(ty)).collect(),
            result: change(self.result),
            throws: self.throws.iter().map(|&ty| change(ty)).collect(),
        }
    }
}

pub struct TypeVariable {
    pub name: Name,
    /// The wildcard that it captures.
    pub captured: Option<Type>,
    pub(super) bound_source: BoundSource,
    pub(super) upper: OnceCell<Type>,
    pub(super) lower: OnceCell<Type>,
    pub(super) completing: Cell<bool>,
    /// The inference variables in a capture's bounds.
    pub(super) mentions: OnceCell<Vec<u32>>,
}

impl TypeVariable {
    pub(super) fn new(name: Name, bound_source: BoundSource) -> TypeVariable {
        let (upper, lower, completing, mentions) = Default::default();
        TypeVariable { name, captured: None, bound_source, upper, lower, completing, mentions }
    }
}

/// Where a type variable's upper bound comes from, when it is first needed.
pub(super) enum BoundSource {
    /// Set by whoever made the variable.
    Given,
    Source(syntax::TypeParameter, OnceCell<Scope>),
}

pub struct Local {
    pub name: Name,
    pub ty: Type,
    pub kind: LocalKind,
    /// Declared `final`, or implicitly so: a resource or a multi-catch parameter.
    pub is_final: bool,
    /// Its name.
    pub span: Span,
    /// The value of a constant variable. Uses of one are folded away.
    pub constant: OnceCell<Constant>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LocalKind {
    Variable,
    Parameter,
    CatchParameter,
    MultiCatchParameter,
    Resource,
    Binding,
    Synthetic,
}
