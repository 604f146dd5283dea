//! A class, its members and its attributes.

use std::fmt;
use std::ops::BitOr;
use std::sync::Arc;

use super::{Code, Constant, FieldRef, MethodRef};
use crate::name::{Name, name};

/// Class names are in internal form throughout: `a/b/X`, and `[I` for an array class.
#[derive(Clone, Debug)]
pub struct Class {
    pub name: Name,
    /// The major version: 61 is Java 17.
    pub version: u16,
    pub flags: Flags,
    pub superclass: Option<Name>,
    pub interfaces: Vec<Name>,
    pub fields: Vec<Field>,
    pub methods: Vec<Method>,
    /// The generic signature (JVMS 4.7.9).
    pub signature: Option<Name>,
    pub source_file: Option<Name>,
    pub inner_classes: Vec<InnerClass>,
    pub enclosing_method: Option<EnclosingMethod>,
    pub nest_host: Option<Name>,
    pub nest_members: Vec<Name>,
    pub permitted_subclasses: Vec<Name>,
    /// Present for a record, and only then.
    pub record_components: Option<Vec<RecordComponent>>,
    pub annotations: Vec<Annotation>,
}

impl Class {
    /// A Java 17 class that extends `Object` and has no members.
    pub fn new(name: Name, flags: Flags) -> Class {
        Class {
            name,
            version: 61,
            flags,
            superclass: Some(name!("java/lang/Object")),
            interfaces: Vec::new(),
            fields: Vec::new(),
            methods: Vec::new(),
            signature: None,
            source_file: None,
            inner_classes: Vec::new(),
            enclosing_method: None,
            nest_host: None,
            nest_members: Vec::new(),
            permitted_subclasses: Vec::new(),
            record_components: None,
            annotations: Vec::new(),
        }
    }

    pub fn is_interface(&self) -> bool {
        self.flags.has(Flags::INTERFACE)
    }

    pub fn method(&self, name: Name, descriptor: Name) -> Option<&Method> {
        self.methods.iter().find(|method| method.name == name && method.descriptor == descriptor)
    }

    pub fn field(&self, name: Name, descriptor: Name) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name && field.descriptor == descriptor)
    }

    pub fn initialiser(&self) -> Option<&Method> {
        self.method(name!("<clinit>"), name!("()V"))
    }
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: Name,
    pub descriptor: Name,
    pub flags: Flags,
    pub signature: Option<Name>,
    /// The `ConstantValue` attribute. A static field has this value before `<clinit>` runs.
    pub constant: Option<Constant>,
    pub annotations: Vec<Annotation>,
}

impl Field {
    pub fn new(name: Name, descriptor: Name, flags: Flags) -> Field {
        Field { name, descriptor, flags, signature: None, constant: None, annotations: Vec::new() }
    }

    pub fn reference(&self, class: Name) -> FieldRef {
        FieldRef { class, name: self.name, descriptor: self.descriptor }
    }
}

#[derive(Clone, Debug)]
pub struct Method {
    pub name: Name,
    pub descriptor: Name,
    pub flags: Flags,
    pub signature: Option<Name>,
    /// The `throws` clause.
    pub exceptions: Vec<Name>,
    pub annotations: Vec<Annotation>,
    /// By parameter, those that are visible at run time. It is empty if there are none.
    pub parameter_annotations: Vec<Vec<Annotation>>,
    pub annotation_default: Option<ElementValue>,
    pub body: Body,
}

impl Method {
    pub fn new(name: Name, descriptor: Name, flags: Flags, body: Body) -> Method {
        Method {
            name,
            descriptor,
            flags,
            signature: None,
            exceptions: Vec::new(),
            annotations: Vec::new(),
            parameter_annotations: Vec::new(),
            annotation_default: None,
            body,
        }
    }

    pub fn reference(&self, class: Name) -> MethodRef {
        MethodRef { class, name: self.name, descriptor: self.descriptor }
    }

    /// `None` for an abstract or native method.
    pub fn code(&self) -> Result<Option<Arc<Code>>, ClassError> {
        match &self.body {
            Body::None => Ok(None),
            Body::Ready(code) => Ok(Some(code.clone())),
            Body::Deferred(source, key) => source.code(*key).map(Some),
        }
    }
}

#[derive(Clone)]
pub enum Body {
    None,
    Ready(Arc<Code>),
    /// Decoded, or compiled from the bundled library, only if somebody asks.
    Deferred(Arc<dyn CodeSource>, u32),
}

impl fmt::Debug for Body {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Body::None => formatter.write_str("None"),
            Body::Ready(code) => code.fmt(formatter),
            Body::Deferred(..) => formatter.write_str("Deferred"),
        }
    }
}

pub trait CodeSource: Send + Sync {
    fn code(&self, key: u32) -> Result<Arc<Code>, ClassError>;

    /// The name of the local variable in `slot` at `bci`, if it was recorded.
    fn variable_name(&self, _key: u32, _slot: u16, _bci: u32) -> Option<Name> {
        None
    }
}

/// Why a class or one of its methods cannot be used. The caller adds the place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClassError(pub String);

impl fmt::Display for ClassError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for ClassError {}

#[derive(Clone, Debug)]
pub struct InnerClass {
    pub inner: Name,
    /// `None` for a local or anonymous class.
    pub outer: Option<Name>,
    /// `None` for an anonymous class.
    pub simple_name: Option<Name>,
    pub flags: Flags,
}

#[derive(Clone, Debug)]
pub struct EnclosingMethod {
    pub class: Name,
    /// The name and descriptor, unless the class is in an initialiser.
    pub method: Option<(Name, Name)>,
}

#[derive(Clone, Debug)]
pub struct RecordComponent {
    pub name: Name,
    pub descriptor: Name,
    pub signature: Option<Name>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Annotation {
    /// The annotation interface, as a class name.
    pub class: Name,
    /// Whether its retention is `RUNTIME`.
    pub visible: bool,
    pub elements: Vec<(Name, ElementValue)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ElementValue {
    /// A primitive, or a string with [`Basic::Reference`](super::Basic::Reference).
    Constant(super::Basic, Constant),
    Enum {
        class: Name,
        constant: Name,
    },
    /// A class literal, as a return descriptor.
    Class(Name),
    Annotation(Annotation),
    Array(Vec<ElementValue>),
}

/// Access and property flags. Some bits mean one thing on a field and another on a method.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flags(pub u16);

impl Flags {
    pub const NONE: Flags = Flags(0);
    pub const PUBLIC: Flags = Flags(0x0001);
    pub const PRIVATE: Flags = Flags(0x0002);
    pub const PROTECTED: Flags = Flags(0x0004);
    pub const STATIC: Flags = Flags(0x0008);
    pub const FINAL: Flags = Flags(0x0010);
    pub const SUPER: Flags = Flags(0x0020);
    pub const SYNCHRONIZED: Flags = Flags(0x0020);
    pub const VOLATILE: Flags = Flags(0x0040);
    pub const BRIDGE: Flags = Flags(0x0040);
    pub const TRANSIENT: Flags = Flags(0x0080);
    pub const VARARGS: Flags = Flags(0x0080);
    pub const NATIVE: Flags = Flags(0x0100);
    pub const INTERFACE: Flags = Flags(0x0200);
    pub const ABSTRACT: Flags = Flags(0x0400);
    pub const STRICT: Flags = Flags(0x0800);
    pub const SYNTHETIC: Flags = Flags(0x1000);
    pub const ANNOTATION: Flags = Flags(0x2000);
    pub const ENUM: Flags = Flags(0x4000);
    pub const MODULE: Flags = Flags(0x8000);

    /// Whether any of `flags` is set.
    pub const fn has(self, flags: Flags) -> bool {
        self.0 & flags.0 != 0
    }

    pub const fn without(self, flags: Flags) -> Flags {
        Flags(self.0 & !flags.0)
    }
}

impl BitOr for Flags {
    type Output = Flags;

    fn bitor(self, other: Flags) -> Flags {
        Flags(self.0 | other.0)
    }
}
