//! What a call may do to memory.

use crate::ir::{Dispatch, MethodRef};

/// What a call may do before it returns normally, counting all that it calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effects {
    pub loads: bool,
    pub stores: bool,
    /// Volatile loads or updates.
    pub volatile_loads: bool,
    pub volatile_stores: bool,
    pub locks: bool,
}

impl Effects {
    pub const ANYTHING: Effects =
        Effects { loads: true, stores: true, volatile_loads: true, volatile_stores: true, locks: true };
}

/// What `optimal` knows of the methods that a function calls.
pub trait Callees {
    fn effects(&self, dispatch: Dispatch, method: MethodRef) -> Effects;
}

/// Knows nothing: any call may do anything.
pub struct UnknownCallees;

impl Callees for UnknownCallees {
    fn effects(&self, _: Dispatch, _: MethodRef) -> Effects {
        Effects::ANYTHING
    }
}
