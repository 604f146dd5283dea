//! A method's bytecode, with one variant for each family of opcodes.

use std::fmt;
use std::sync::Arc;

use super::{Basic, Kind, VerificationType};
use crate::name::Name;

/// A position in [`Code::instructions`]. It is not a byte offset.
pub type Index = u32;

#[derive(Clone, Debug, Default)]
pub struct Code {
    pub max_stack: u16,
    pub max_locals: u16,
    pub instructions: Vec<Instruction>,
    /// Each instruction's byte offset. Empty for code that was never in a class file.
    pub offsets: Vec<u32>,
    /// Each instruction's source line, 0 where unknown. Empty if none is known.
    pub lines: Vec<u32>,
    /// In the order that they are tried.
    pub handlers: Vec<Handler>,
    /// The stack map, in order of index. The reader leaves it empty: later stages infer types.
    pub frames: Vec<StackMapFrame>,
    /// Offsets in the source, if the compiler was asked for them: of the bracket in each call, and of each place where a
    /// statement could be added, which has a `nop`.
    pub marks: Vec<(Index, u32)>,
}

impl Code {
    /// The bytecode index that users see. For code that was never in a class file, the position.
    pub fn bci(&self, index: Index) -> u32 {
        self.offsets.get(index as usize).copied().unwrap_or(index)
    }

    pub fn line(&self, index: Index) -> u32 {
        self.lines.get(index as usize).copied().unwrap_or(0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handler {
    pub start: Index,
    /// Exclusive.
    pub end: Index,
    pub target: Index,
    /// `None` catches everything.
    pub class: Option<Name>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StackMapFrame {
    pub index: Index,
    /// Its locals are so many of the last frame's, and then `added`. A long or double is one entry.
    pub kept: usize,
    pub added: Vec<VerificationType>,
    pub stack: Vec<VerificationType>,
    /// If not, it only carries its locals to the next.
    pub is_needed: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Instruction {
    Nop,
    /// `aconst_null`, `iconst_0`, `bipush`, `ldc` and the like.
    Const(Constant),
    Load(Kind, u16),
    Store(Kind, u16),
    Increment(u16, i16),
    /// `baload` and `bastore` read as [`Basic::Byte`], though they serve `boolean[]` too.
    ArrayLoad(Basic),
    ArrayStore(Basic),
    Pop,
    Pop2,
    Dup,
    DupX1,
    DupX2,
    Dup2,
    Dup2X1,
    Dup2X2,
    Swap,
    Arithmetic(Arithmetic, Kind),
    Negate(Kind),
    /// `i2l`, `d2f`, `i2b` and the like.
    Convert(Kind, Basic),
    /// `lcmp`, `fcmpl`, `dcmpg` and the like. `nan` is the result if either operand is NaN.
    Compare {
        kind: Kind,
        nan: i8,
    },
    /// Compares an int with zero, or a reference with null.
    If(Condition, Kind, Index),
    /// Compares two ints, or two references.
    IfCompare(Condition, Kind, Index),
    Goto(Index),
    Jsr(Index),
    Ret(u16),
    /// `tableswitch` or `lookupswitch`, with its cases in ascending order.
    Switch {
        cases: Box<[(i32, Index)]>,
        default: Index,
    },
    Return(Option<Kind>),
    GetStatic(FieldRef),
    PutStatic(FieldRef),
    GetField(FieldRef),
    PutField(FieldRef),
    /// `interface` says that the constant is an `InterfaceMethodref`.
    Invoke {
        invoke: Invoke,
        method: MethodRef,
        interface: bool,
    },
    InvokeDynamic(Arc<Dynamic>),
    New(Name),
    /// `newarray` or `anewarray`, with the class of the array itself: `[I`.
    NewArray(Name),
    MultiNewArray(Name, u8),
    ArrayLength,
    Throw,
    CheckCast(Name),
    InstanceOf(Name),
    MonitorEnter,
    MonitorExit,
}

impl Instruction {
    /// Where it may jump.
    pub fn targets(&self) -> impl Iterator<Item = Index> {
        use Instruction::*;
        let (cases, last) = match self {
            If(.., target) | IfCompare(.., target) | Goto(target) | Jsr(target) => (&[][..], Some(*target)),
            Switch { cases, default } => (&cases[..], Some(*default)),
            _ => (&[][..], None),
        };
        cases.iter().map(|&(_, target)| target).chain(last)
    }

    pub fn targets_mut(&mut self) -> impl Iterator<Item = &mut Index> {
        use Instruction::*;
        let (cases, last) = match self {
            If(.., target) | IfCompare(.., target) | Goto(target) | Jsr(target) => (&mut [][..], Some(target)),
            Switch { cases, default } => (&mut cases[..], Some(default)),
            _ => (&mut [][..], None),
        };
        cases.iter_mut().map(|(_, target)| target).chain(last)
    }

    /// Whether control may pass straight to the next instruction.
    pub fn falls_through(&self) -> bool {
        use Instruction::*;
        !matches!(self, Goto(_) | Jsr(_) | Ret(_) | Switch { .. } | Return(_) | Throw)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arithmetic {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Shl,
    Shr,
    Ushr,
    And,
    Or,
    Xor,
}

impl Arithmetic {
    /// Its right operand is then an int, whatever the left is.
    pub fn is_shift(self) -> bool {
        matches!(self, Arithmetic::Shl | Arithmetic::Shr | Arithmetic::Ushr)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    Eq,
    Ne,
    Lt,
    Ge,
    Gt,
    Le,
}

impl Condition {
    /// The opposite, for operands that are not NaN.
    pub fn negated(self) -> Condition {
        use Condition::*;
        match self {
            Eq => Ne,
            Ne => Eq,
            Lt => Ge,
            Ge => Lt,
            Gt => Le,
            Le => Gt,
        }
    }

    /// The same test with its operands exchanged.
    pub fn swapped(self) -> Condition {
        use Condition::*;
        match self {
            Eq | Ne => self,
            Lt => Gt,
            Ge => Le,
            Gt => Lt,
            Le => Ge,
        }
    }

    pub fn holds<T: PartialOrd>(self, left: T, right: T) -> bool {
        match self {
            Condition::Eq => left == right,
            Condition::Ne => left != right,
            Condition::Lt => left < right,
            Condition::Ge => left >= right,
            Condition::Gt => left > right,
            Condition::Le => left <= right,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Invoke {
    Static,
    Special,
    Virtual,
    Interface,
}

/// A loadable constant. Floats are kept as bits, so that NaN and -0.0 compare as themselves.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    Null,
    Int(i32),
    Long(i64),
    Float(u32),
    Double(u64),
    String(JavaString),
    Class(Name),
    MethodType(Name),
    MethodHandle(Box<MethodHandle>),
    Dynamic(Arc<Dynamic>),
}

/// UTF-16 code units. Unlike a Rust string, it may hold half of a surrogate pair.
#[derive(Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct JavaString(pub Arc<[u16]>);

impl From<&str> for JavaString {
    fn from(text: &str) -> JavaString {
        JavaString(text.encode_utf16().collect())
    }
}

impl fmt::Display for JavaString {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&String::from_utf16_lossy(&self.0))
    }
}

impl fmt::Debug for JavaString {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.to_string().fmt(formatter)
    }
}

/// A dynamically computed call site or constant (JVMS 4.4.10).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Dynamic {
    pub bootstrap: MethodHandle,
    pub arguments: Vec<Constant>,
    pub name: Name,
    pub descriptor: Name,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MethodHandle {
    GetField(FieldRef),
    GetStatic(FieldRef),
    PutField(FieldRef),
    PutStatic(FieldRef),
    Invoke {
        invoke: Invoke,
        method: MethodRef,
        interface: bool,
    },
    /// `REF_newInvokeSpecial`.
    New(MethodRef),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FieldRef {
    pub class: Name,
    pub name: Name,
    pub descriptor: Name,
}

impl FieldRef {
    pub fn new(class: &str, name: &str, descriptor: &str) -> FieldRef {
        FieldRef { class: class.into(), name: name.into(), descriptor: descriptor.into() }
    }

    pub fn basic(self) -> Basic {
        Basic::of(&self.descriptor)
    }
}

impl fmt::Display for FieldRef {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}.{}", self.class.dotted(), self.name)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct MethodRef {
    pub class: Name,
    pub name: Name,
    pub descriptor: Name,
}

impl MethodRef {
    pub fn new(class: &str, name: &str, descriptor: &str) -> MethodRef {
        MethodRef { class: class.into(), name: name.into(), descriptor: descriptor.into() }
    }
}

impl fmt::Display for MethodRef {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}.{}", self.class.dotted(), self.name)
    }
}
