//! What an instruction does.

use super::pure::Pure;
use super::{Arithmetic, Barrier, Basic, Condition, FieldRef, Kind, MethodRef, Value, Values};
use crate::classfile::JavaString;
use crate::name::Name;

/// A boolean is the int 0 or 1. A field reference names the class that declares the field.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// A block parameter. It is never in a block's body.
    Param,
    Const(Constant),
    Unary(Unary, Value),
    /// As the JVM defines it. An integer division or remainder relies on a [`Check::NonZero`].
    Binary(Arithmetic, Value, Value),
    /// Java's cast between primitive types. To [`Basic::Boolean`], it keeps the lowest bit.
    Convert(Basic, Value),
    /// Signed. With a NaN operand only `Ne` holds. References take `Eq` and `Ne`.
    Compare(Condition, Value, Value),
    Select {
        condition: Value,
        then: Value,
        otherwise: Value,
    },
    /// A native method that touches no memory.
    Pure(Pure, Values),

    /// Throws if the check fails.
    Check(Check),
    /// Of an array that is not null.
    ArrayLength(Value),
    /// The `Class` of an object that is not null.
    ClassOf(Value),
    /// False for null.
    InstanceOf(Value, Name),
    /// Whether an object that is not null is of exactly this class.
    IsExactly(Value, Name),

    /// The class is already initialised. May throw `OutOfMemoryError`.
    New(Name),
    /// Takes the class of the array, and a length that is not negative. May throw as `New` does.
    NewArray(Name, Value),
    /// Initialises a class unless that is done (JVMS 5.5). It may run any code, and throw.
    InitClass(Name),
    /// For a class whose initialisation has begun: waits until it ends, unless this thread runs it.
    AwaitClass(Name),

    Load(Place, Mode),
    /// Stores the value's low bits, if the place is narrower than an int.
    Store(Place, Value, Mode),
    /// An atomic read-modify-write. `Acquire` orders its read and `Release` its write.
    Update(Place, Update, Mode),
    /// A fence that the program asks for.
    Fence(Fence),
    /// Where a constructor that wrote a final field of this object exits (JLS 17.5.1).
    Freeze(Value),
    /// Enters the monitor of an object that is not null.
    Lock(Value),
    /// Exits a monitor that this thread holds.
    Unlock(Value),
    /// `Thread.onSpinWait`.
    SpinWait,
    /// Only the barrier pass makes these.
    Barrier(Barrier),

    /// The receiver, if there is one, comes first and is not null. A static method's class is
    /// already initialised.
    Call(Dispatch, MethodRef, Values),
    /// The exception that a [`Try`](super::Terminator::Try) caught.
    Caught,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    Null,
    Int(i32),
    Long(i64),
    /// As bits.
    Float(u32),
    Double(u64),
    String(JavaString),
    /// The `Class` object of a class or array class.
    Class(Name),
    /// An object that a running program keeps for ever: its address, and its exact class.
    Object(u64, Name),
}

impl Constant {
    pub fn kind(&self) -> Kind {
        match self {
            Constant::Int(_) => Kind::Int,
            Constant::Long(_) => Kind::Long,
            Constant::Float(_) => Kind::Float,
            Constant::Double(_) => Kind::Double,
            Constant::Null | Constant::String(_) | Constant::Class(_) | Constant::Object(..) => Kind::Reference,
        }
    }

    /// The default value of a variable.
    pub fn zero(kind: Kind) -> Constant {
        Constant::from_bits(kind, 0)
    }

    /// A primitive value in the form that [`evaluate`](super::evaluate) uses. Null is 0.
    pub fn bits(&self) -> Option<u64> {
        match *self {
            Constant::Null => Some(0),
            Constant::Int(value) => Some(u64::from(value as u32)),
            Constant::Long(value) => Some(value as u64),
            Constant::Float(bits) => Some(u64::from(bits)),
            Constant::Double(bits) => Some(bits),
            Constant::String(_) | Constant::Class(_) | Constant::Object(..) => None,
        }
    }

    /// The inverse of [`Constant::bits`].
    pub fn from_bits(kind: Kind, bits: u64) -> Constant {
        match kind {
            Kind::Int => Constant::Int(bits as i32),
            Kind::Long => Constant::Long(bits as i64),
            Kind::Float => Constant::Float(bits as u32),
            Kind::Double => Constant::Double(bits),
            Kind::Reference => Constant::Null,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    Negate,
    /// Of a float or a double, as are the next four.
    Abs,
    Sqrt,
    Floor,
    Ceil,
    /// To the nearest integer, ties to even.
    Rint,
    /// The same bits, between int and float or between long and double.
    Reinterpret,
    /// From an int that is not negative to a long. Only the optimiser makes these.
    ZeroExtend,
    /// Gives an int, as do the next two.
    BitCount,
    LeadingZeros,
    TrailingZeros,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Check {
    NotNull(Value),
    /// The length is not negative.
    Bounds {
        index: Value,
        length: Value,
    },
    /// Of a divisor.
    NonZero(Value),
    /// Of the length of a new array.
    NotNegative(Value),
    /// Null passes.
    Cast(Value, Name),
    /// That a value may be stored in an array, which is not null.
    ArrayStore {
        array: Value,
        value: Value,
    },
}

/// A variable in the sense of JLS 17.4.1. Its object is not null and its index is in bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    Field(Value, FieldRef),
    Static(FieldRef),
    /// A `boolean[]` may appear as [`Basic::Byte`].
    Element {
        array: Value,
        index: Value,
        basic: Basic,
    },
    /// A variable known only at run time, as `Unsafe` names one: by a base, null for a static, and
    /// a long. It may be any field or element of its type.
    Offset {
        base: Value,
        offset: Value,
        basic: Basic,
    },
}

impl Place {
    pub fn basic(self) -> Basic {
        match self {
            Place::Field(_, field) | Place::Static(field) => field.basic(),
            Place::Element { basic, .. } | Place::Offset { basic, .. } => basic,
        }
    }

    /// The object that holds the variable.
    pub fn object(self) -> Option<Value> {
        match self {
            Place::Field(object, _) | Place::Element { array: object, .. } | Place::Offset { base: object, .. } => {
                Some(object)
            }
            Place::Static(_) => None,
        }
    }

    pub fn field(self) -> Option<FieldRef> {
        match self {
            Place::Field(_, field) | Place::Static(field) => Some(field),
            Place::Element { .. } | Place::Offset { .. } => None,
        }
    }

    fn map_operands(&mut self, map: &mut impl FnMut(Value) -> Value) {
        match self {
            Place::Field(object, _) => *object = map(*object),
            Place::Static(_) => {}
            Place::Element { array: first, index: second, .. } | Place::Offset { base: first, offset: second, .. } => {
                (*first, *second) = (map(*first), map(*second));
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Mode {
    Plain,
    /// A plain access to a final field, static or not.
    Final,
    Opaque,
    Acquire,
    Release,
    Volatile,
    /// The field's class is missing. Fenced as volatile.
    Unknown,
}

impl Mode {
    pub fn is_plain(self) -> bool {
        matches!(self, Mode::Plain | Mode::Final)
    }

    pub fn is_volatile(self) -> bool {
        matches!(self, Mode::Volatile | Mode::Unknown)
    }

    pub fn name(self) -> &'static str {
        ["plain", "final", "opaque", "acquire", "release", "volatile", "unknown"][self as usize]
    }

    /// `VarHandle`'s method for a load or a store in this mode.
    pub fn accessor(self, is_store: bool) -> String {
        let suffix = ["", "", "Opaque", "Acquire", "Release", "Volatile", "Volatile"][self as usize];
        format!("{}{suffix}", if is_store { "set" } else { "get" })
    }
}

/// Floats are compared and exchanged as bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Update {
    /// Gives the old value, as do the next two.
    Exchange(Value),
    /// With `Add`, `And`, `Or` or `Xor`. Only `Add` takes a float or a double.
    Apply(Arithmetic, Value),
    CompareAndExchange {
        expected: Value,
        new: Value,
    },
    /// Gives whether it stored. A weak one may fail for no reason.
    CompareAndSet {
        expected: Value,
        new: Value,
        weak: bool,
    },
}

impl Update {
    /// Whether it may end as a load alone.
    pub fn may_fail(self) -> bool {
        matches!(self, Update::CompareAndExchange { .. } | Update::CompareAndSet { .. })
    }

    /// The value that it stores or combines.
    pub fn operand(self) -> Value {
        match self {
            Update::Exchange(value) | Update::Apply(_, value) => value,
            Update::CompareAndExchange { new, .. } | Update::CompareAndSet { new, .. } => new,
        }
    }

    fn map_operands(&mut self, map: &mut impl FnMut(Value) -> Value) {
        match self {
            Update::Exchange(value) | Update::Apply(_, value) => *value = map(*value),
            Update::CompareAndExchange { expected, new } | Update::CompareAndSet { expected, new, .. } => {
                (*expected, *new) = (map(*expected), map(*new));
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fence {
    Acquire,
    Release,
    LoadLoad,
    StoreStore,
    Full,
    /// It orders nothing, and shows where a [`Revision`](super::Revision) could have a fence.
    Gap,
}

impl Fence {
    /// As `VarHandle` names it.
    pub fn name(self) -> &'static str {
        ["acquireFence", "releaseFence", "loadLoadFence", "storeStoreFence", "fullFence", "gap"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dispatch {
    /// Exactly this static method.
    Static,
    /// Exactly this instance method.
    Direct,
    /// The method that the receiver's class selects (JVMS 5.4.6). A class declares this one.
    Virtual,
    /// As `Virtual`, but an interface declares this one.
    Interface,
    /// An `invokedynamic`, named by its call site. Only IR built to be listed has these.
    Dynamic,
}

impl Op {
    pub fn can_throw(&self) -> bool {
        matches!(self, Op::Check(_) | Op::New(_) | Op::NewArray(..) | Op::InitClass(_) | Op::Call(..))
    }

    /// Whether its value depends on its operands alone, and it has no effect.
    ///
    /// Some such instructions still rely on an earlier check, and cannot move above it.
    pub fn is_pure(&self) -> bool {
        matches!(
            self,
            Op::Const(_)
                | Op::Unary(..)
                | Op::Binary(..)
                | Op::Convert(..)
                | Op::Compare(..)
                | Op::Select { .. }
                | Op::Pure(..)
                | Op::ArrayLength(_)
                | Op::ClassOf(_)
                | Op::InstanceOf(..)
                | Op::IsExactly(..)
        )
    }

    /// The variable and mode of a load, a store or an update.
    pub fn access(&self) -> Option<(Place, Mode)> {
        match *self {
            Op::Load(place, mode) | Op::Store(place, _, mode) | Op::Update(place, _, mode) => Some((place, mode)),
            _ => None,
        }
    }

    pub fn operands(&self) -> Values {
        match self {
            Op::Call(_, _, arguments) | Op::Pure(_, arguments) => arguments.clone(),
            Op::Const(_) | Op::Barrier(_) => Values::new(),
            _ => {
                let mut operands = Values::new();
                self.clone().map_operands(&mut |value| {
                    operands.push(value);
                    value
                });
                operands
            }
        }
    }

    pub fn map_operands(&mut self, map: &mut impl FnMut(Value) -> Value) {
        match self {
            Op::Param
            | Op::Const(_)
            | Op::New(_)
            | Op::InitClass(_)
            | Op::AwaitClass(_)
            | Op::Fence(_)
            | Op::SpinWait
            | Op::Barrier(_)
            | Op::Caught => {}
            Op::Unary(_, value)
            | Op::Convert(_, value)
            | Op::Check(
                Check::NotNull(value) | Check::NonZero(value) | Check::NotNegative(value) | Check::Cast(value, _),
            )
            | Op::ArrayLength(value)
            | Op::ClassOf(value)
            | Op::InstanceOf(value, _)
            | Op::IsExactly(value, _)
            | Op::NewArray(_, value)
            | Op::Freeze(value)
            | Op::Lock(value)
            | Op::Unlock(value) => *value = map(*value),
            Op::Binary(_, first, second)
            | Op::Compare(_, first, second)
            | Op::Check(
                Check::Bounds { index: first, length: second } | Check::ArrayStore { array: first, value: second },
            ) => (*first, *second) = (map(*first), map(*second)),
            Op::Select { condition, then, otherwise } => {
                (*condition, *then, *otherwise) = (map(*condition), map(*then), map(*otherwise));
            }
            Op::Load(place, _) => place.map_operands(map),
            Op::Store(place, value, _) => {
                place.map_operands(map);
                *value = map(*value);
            }
            Op::Update(place, update, _) => {
                place.map_operands(map);
                update.map_operands(map);
            }
            Op::Call(_, _, arguments) | Op::Pure(_, arguments) => {
                arguments.iter_mut().for_each(|argument| *argument = map(*argument));
            }
        }
    }
}
