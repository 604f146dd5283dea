//! What compiled code needs from the machine that runs it.

use crate::classfile::JavaString;
use crate::ir::pure::Pure;
use crate::ir::{FieldRef, MethodRef};
use crate::name::Name;
use crate::program::native::Native;

/// Layouts and addresses. Code that is only to be read can be given made-up ones.
pub trait Machine {
    /// From the start of the object. The first field is at [`layout::FIELDS`](super::layout::FIELDS).
    fn field_offset(&self, field: FieldRef) -> u32;

    /// Of a class or an array class.
    fn class(&self, name: Name) -> ClassLayout;

    fn address(&self, symbol: Symbol) -> u64;

    /// Whether it can link a [`Callee::Relay`].
    fn has_relays(&self) -> bool {
        false
    }

    /// Whether a check in the method has been seen to fail, so that it had better not be a trap.
    fn has_trapped(&self, _method: MethodRef) -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug)]
pub struct ClassLayout {
    /// What the headers of its objects hold. It is never 0.
    pub number: u16,
    /// Of an instance, header included, in bytes.
    pub size: u32,
    /// Whether it can have no subtype but itself.
    pub is_final: bool,
    /// Whether its initialisation has already ended.
    pub is_initialised: bool,
}

/// Something that stays at one address. A table has an entry for each class number.
#[derive(Clone, Copy, Debug)]
pub enum Symbol<'a> {
    Static(FieldRef),
    /// The interned `String`.
    String(&'a JavaString),
    /// The `Class` object.
    Class(Name),
    /// A byte that is 1 once the class is initialised, and 0 before.
    Initialised(Name),
    /// A table of the code that a virtual or interface call of this method runs.
    Dispatch(MethodRef),
    /// A table of bytes: 1 for a subtype of this class, and otherwise 0.
    Subtypes(Name),
    /// A table of `Class` objects.
    Classes,
    /// A table that gives an array class the [`Symbol::Subtypes`] of its component type.
    Components,
    /// A table of bytes: 1 for a class whose new monitors are not to be biased, and otherwise 0.
    Unbiased,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Callee {
    Method(MethodRef),
    /// Keeps every register, and leaves its result in the thread's context.
    Helper(Helper),
    /// A method of `jfence.internal.Vm`. It is called as a helper is, unless it is a leaf.
    Native(Native),
    /// A C function that does a native's work if the thread's buffer has room, and otherwise gives null.
    Attempt(Native),
    /// A C function, as are the next.
    Pure(Pure),
    /// Of two doubles, as bits.
    Remainder,
    Relay(super::Relay),
}

/// A class is passed as its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Helper {
    /// Takes the exception.
    Throw,
    NullPointer,
    /// Takes the index and the length.
    OutOfBounds,
    DivisionByZero,
    /// Takes the length.
    NegativeSize,
    /// Takes the object and the class that it is not.
    ClassCast,
    /// Takes the value.
    ArrayStore,
    /// Takes the class.
    New,
    /// Takes the class and the length.
    NewArray,
    /// Takes the class, as does the next.
    InitClass,
    AwaitClass,
    /// Takes the object, as do the next three.
    Lock,
    Unlock,
    /// The rest of `Lock`, for an object that is already on the thread's stack of monitors.
    FinishLock,
    /// The rest of `Unlock`, for an object that is already off it.
    FinishUnlock,
    /// Takes the offset of a probe that has counted down. For a loop, it may give code to go on in.
    Hot,
}

impl std::fmt::Display for Callee {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Callee::Method(method) => method.fmt(formatter),
            Callee::Helper(helper) => write!(formatter, "runtime {helper:?}"),
            Callee::Native(native) | Callee::Attempt(native) => {
                write!(formatter, "jfence.internal.Vm.{}", native.name())
            }
            Callee::Pure(function) => write!(formatter, "jfence.internal.Pure.{}", function.name()),
            Callee::Relay(_) => formatter.write_str("runtime Relay"),
            Callee::Remainder => formatter.write_str("runtime Remainder"),
        }
    }
}
