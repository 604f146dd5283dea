//! What the optimiser may ask about the program as it runs.

use super::Pass;
use crate::analysis::World;
use crate::ir::{Constant, FieldRef, MethodRef};
use crate::name::Name;

/// The defaults know nothing of a running program. No answer about it may later become false, a profile aside.
pub trait RunTime: World {
    /// The value of a static final field of an initialised class.
    fn static_final(&self, _field: FieldRef) -> Option<Constant> {
        None
    }

    /// What a final field of a [`Constant::Object`] holds now.
    fn final_field(&self, _object: u64, _field: FieldRef) -> Option<Constant> {
        None
    }

    /// The length of an array that is a [`Constant::Object`].
    fn array_length(&self, _array: u64) -> Option<i32> {
        None
    }

    /// The classes that a virtual or interface call has met.
    fn receivers(&self, _caller: MethodRef, _bci: u32) -> Receivers {
        Receivers::default()
    }

    /// Whether another pass may run. Stopping early shows which pass has a fault.
    fn allows_passes(&self) -> bool {
        true
    }

    /// Learns that a pass has changed a method.
    fn note_pass(&self, _pass: Pass, _method: MethodRef) {}
}

#[derive(Clone, Debug, Default)]
pub struct Receivers {
    pub classes: Vec<(Name, u32)>,
    /// The calls on any other class.
    pub others: u32,
}
