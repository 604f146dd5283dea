//! Changes to a program's modes and fences, made as its IR is built. So one can be tried with nothing compiled again.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Fence, FieldRef, MethodRef, Mode};
use crate::name::Name;

/// A bytecode instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    pub method: MethodRef,
    pub bci: u32,
}

#[derive(Clone, Default)]
pub struct Revision {
    /// How these fields are declared: plain, final or volatile.
    pub fields: FxHashMap<FieldRef, Mode>,
    /// These accesses have another mode.
    pub modes: FxHashMap<Point, Mode>,
    /// These calls name another method of the same class, or are left out.
    pub calls: FxHashMap<Point, Option<Name>>,
    /// Each comes before its instruction.
    pub fences: FxHashMap<Point, Fence>,
    /// Those of these instructions that have no fence before them have a [`Fence::Gap`].
    pub gaps: Arc<FxHashSet<Point>>,
}
