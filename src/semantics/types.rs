//! Types (JLS chapter 4), as small values that are copied and compared in constant time.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;

use parking_lot::Mutex;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::{SmallVec, smallvec};

use super::{ClassId, VariableId};
use crate::classfile::Basic;

/// A type can double in size with each line of source. One with more parts than this is made raw.
const MAX_SIZE: u32 = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// Of something that has been reported as wrong. It fits everywhere, so errors do not cascade.
    Error,
    Void,
    Null,
    /// Never [`Basic::Reference`].
    Primitive(Basic),
    /// The arguments are those of the enclosing types, then the class's own. A raw type has none.
    Class(ClassId, Types),
    Array(Nested),
    /// A type parameter, or a capture of a wildcard.
    Variable(VariableId),
    /// Only as a type argument, like the next two.
    Unbounded,
    Extends(Nested),
    Super(Nested),
    /// Its first part gives its erasure.
    Intersection(Types),
    /// An inference variable (JLS 18.1.1). It never appears in a typed tree.
    Inference(u32),
}

impl Type {
    pub const BOOLEAN: Type = Type::Primitive(Basic::Boolean);
    pub const BYTE: Type = Type::Primitive(Basic::Byte);
    pub const CHAR: Type = Type::Primitive(Basic::Char);
    pub const SHORT: Type = Type::Primitive(Basic::Short);
    pub const INT: Type = Type::Primitive(Basic::Int);
    pub const OBJECT: Type = Type::of(ClassId::OBJECT);
    pub const STRING: Type = Type::of(ClassId::STRING);

    /// The type of a class that is not generic, or the raw type of one that is.
    pub const fn of(class: ClassId) -> Type {
        Type::Class(class, Types::NONE)
    }

    pub fn generic(class: ClassId, arguments: &[Type]) -> Type {
        let arguments = Types::new(arguments);
        Type::Class(class, if arguments.size() > MAX_SIZE { Types::NONE } else { arguments })
    }

    pub fn array_of(component: Type) -> Type {
        if component.is_error() { component } else { Type::Array(Nested::new(component)) }
    }

    pub fn extends(bound: Type) -> Type {
        Type::Extends(Nested::new(bound))
    }

    pub fn super_of(bound: Type) -> Type {
        Type::Super(Nested::new(bound))
    }

    pub fn is_error(self) -> bool {
        matches!(self, Type::Error)
    }

    pub fn is_primitive(self) -> bool {
        matches!(self, Type::Primitive(_))
    }

    /// The null type counts as one.
    pub fn is_reference(self) -> bool {
        !matches!(self, Type::Primitive(_) | Type::Void | Type::Error)
    }

    pub fn is_wildcard(self) -> bool {
        matches!(self, Type::Unbounded | Type::Extends(_) | Type::Super(_))
    }

    pub fn primitive(self) -> Option<Basic> {
        if let Type::Primitive(basic) = self { Some(basic) } else { None }
    }

    /// How the JVM stores a value of this type. `None` for `void`.
    pub fn basic(self) -> Option<Basic> {
        (self != Type::Void).then(|| self.primitive().unwrap_or(Basic::Reference))
    }

    pub fn class(self) -> Option<ClassId> {
        if let Type::Class(class, _) = self { Some(class) } else { None }
    }

    pub fn arguments(self) -> &'static [Type] {
        if let Type::Class(_, arguments) = self { arguments.as_slice() } else { &[] }
    }

    pub fn component(self) -> Option<Type> {
        if let Type::Array(component) = self { Some(*component) } else { None }
    }

    /// A primitive type's wrapper. Any other type is unchanged.
    pub fn boxed(self) -> Type {
        self.primitive().map_or(self, |basic| Type::of(ClassId(basic as u32)))
    }

    /// The parts of an intersection, or else the type itself.
    pub fn conjuncts(self) -> SmallVec<[Type; 2]> {
        if let Type::Intersection(parts) = self { SmallVec::from_slice(&parts) } else { smallvec![self] }
    }

    /// Whether it is a class type with a wildcard among its own arguments.
    pub fn has_wildcards(self) -> bool {
        self.arguments().iter().any(|argument| argument.is_wildcard())
    }

    /// Rebuilds the type, putting in whatever `replacement` gives for a part of it.
    pub fn replace(self, replacement: &mut impl FnMut(Type) -> Option<Type>) -> Type {
        if let Some(replaced) = replacement(self) {
            return replaced;
        }
        let parts: SmallVec<[Type; 4]> = self.parts().iter().map(|part| part.replace(replacement)).collect();
        if *parts == *self.parts() {
            return self;
        }
        match (self, parts[0]) {
            (Type::Class(class, _), _) => Type::generic(class, &parts),
            (Type::Array(_), component) => Type::array_of(component.wildcard_upper()),
            // A wildcard that bounds a wildcard says something only if both point the same way.
            (Type::Extends(_), bound @ Type::Extends(_)) | (Type::Super(_), bound @ Type::Super(_)) => bound,
            (Type::Extends(_) | Type::Super(_), bound) if bound.is_wildcard() => Type::Unbounded,
            (Type::Extends(_), bound) => Type::extends(bound),
            (Type::Super(_), bound) => Type::super_of(bound),
            _ => Type::Intersection(Types::new(&parts)),
        }
    }

    /// The upper bound that a wildcard states. Any other type is unchanged.
    pub fn wildcard_upper(self) -> Type {
        match self {
            Type::Extends(bound) => *bound,
            Type::Super(_) | Type::Unbounded => Type::OBJECT,
            _ => self,
        }
    }

    /// The types that this one is written with.
    pub fn parts(self) -> &'static [Type] {
        match self {
            Type::Class(_, parts) | Type::Intersection(parts) => parts.as_slice(),
            Type::Array(part) | Type::Extends(part) | Type::Super(part) => part.0.as_slice(),
            _ => &[],
        }
    }

    /// Whether `test` holds for this type, or for any type that it is written with, at any depth.
    pub fn any(self, test: &mut impl FnMut(Type) -> bool) -> bool {
        test(self) || self.parts().iter().any(|part| part.any(test))
    }
}

/// An interned list of types. It is never freed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Types(Option<&'static List>);

struct List {
    hash: u64,
    /// How many types it would take to write it out.
    size: u32,
    types: Box<[Type]>,
}

static LISTS: Mutex<FxHashMap<&'static [Type], &'static List>> = Mutex::new(FxHashMap::with_hasher(FxBuildHasher));

impl Types {
    pub const NONE: Types = Types(None);

    pub fn new(types: &[Type]) -> Types {
        if types.is_empty() {
            return Types::NONE;
        }
        let mut lists = LISTS.lock();
        if let Some(&list) = lists.get(types) {
            return Types(Some(list));
        }
        let hash = std::hash::BuildHasher::hash_one(&FxBuildHasher, types);
        let size = |ty: &Type| match *ty {
            Type::Class(_, parts)
            | Type::Intersection(parts)
            | Type::Array(Nested(parts))
            | Type::Extends(Nested(parts))
            | Type::Super(Nested(parts)) => parts.size().saturating_add(1),
            _ => 1,
        };
        let size = types.iter().map(size).fold(0, u32::saturating_add);
        let list: &List = Box::leak(Box::new(List { hash, size, types: types.into() }));
        lists.insert(&list.types, list);
        Types(Some(list))
    }

    fn size(self) -> u32 {
        self.0.map_or(0, |list| list.size)
    }

    pub fn as_slice(self) -> &'static [Type] {
        self.0.map_or(&[], |list| &list.types)
    }
}

impl Deref for Types {
    type Target = [Type];

    fn deref(&self) -> &[Type] {
        self.as_slice()
    }
}

impl PartialEq for List {
    fn eq(&self, other: &List) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for List {}

impl Hash for List {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

impl fmt::Debug for Types {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.as_slice().fmt(formatter)
    }
}

/// One type inside another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Nested(Types);

impl Nested {
    fn new(inner: Type) -> Nested {
        Nested(Types::new(&[inner]))
    }
}

impl Deref for Nested {
    type Target = Type;

    fn deref(&self) -> &Type {
        &self.0[0]
    }
}
