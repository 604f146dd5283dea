//! The type of a local or an operand, as stack maps and the verifier have it (JVMS 4.10.1.2).

use self::VerificationType::*;
use super::{Basic, Constant, Flags, Index, Kind, descriptor};
use crate::name::{Name, name};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VerificationType {
    Top,
    Int,
    Float,
    Long,
    Double,
    Null,
    UninitialisedThis,
    /// The result of the `new` at this index.
    Uninitialised(Index),
    Object(Name),
    /// What `jsr` pushes. A stack map cannot express it.
    ReturnAddress(Index),
}

impl VerificationType {
    /// The type of a value with this field descriptor.
    pub fn of(descriptor: &str) -> VerificationType {
        descriptor::class_of(descriptor).map_or_else(|| Self::of_kind(Basic::of(descriptor).kind()), Object)
    }

    /// For a reference, `Null`.
    pub fn of_kind(kind: Kind) -> VerificationType {
        match kind {
            Kind::Int => Int,
            Kind::Long => Long,
            Kind::Float => Float,
            Kind::Double => Double,
            Kind::Reference => Null,
        }
    }

    pub fn of_constant(constant: &Constant) -> VerificationType {
        match constant {
            Constant::Null => Null,
            Constant::Int(_) => Int,
            Constant::Long(_) => Long,
            Constant::Float(_) => Float,
            Constant::Double(_) => Double,
            Constant::String(_) => Object(name!("java/lang/String")),
            Constant::Class(_) => Object(name!("java/lang/Class")),
            Constant::MethodType(_) => Object(name!("java/lang/invoke/MethodType")),
            Constant::MethodHandle(_) => Object(name!("java/lang/invoke/MethodHandle")),
            Constant::Dynamic(constant) => Self::of(&constant.descriptor),
        }
    }

    /// The locals on entry to a method of `class`, one for each parameter.
    pub fn on_entry(class: Name, name: Name, descriptor: Name, flags: Flags) -> Vec<VerificationType> {
        let constructs = name == name!("<init>") && class != name!("java/lang/Object");
        let this = if constructs { UninitialisedThis } else { Object(class) };
        let this = (!flags.has(Flags::STATIC)).then_some(this);
        this.into_iter().chain(descriptor::parameters(&descriptor).map(Self::of)).collect()
    }

    pub fn kind(self) -> Kind {
        match self {
            Int => Kind::Int,
            Long => Kind::Long,
            Float => Kind::Float,
            Double => Kind::Double,
            _ => Kind::Reference,
        }
    }

    pub fn slots(self) -> usize {
        self.kind().slots().into()
    }
}
