//! Places memory barriers, and knows what each costs on each CPU.

mod access;
mod conservative;
mod cookbook;
mod cut;
mod effects;
mod graph;
mod insert;
mod optimal;
mod plan;
mod rules;
mod target;
#[cfg(test)]
mod tests;

pub use access::fence_kinds;
pub use effects::{Callees, Effects, Summaries, UnknownCallees};
pub use target::{Atomics, Form, TARGETS, Target};

use crate::ir::{Function, Mode, Op};

/// Adds an [`Op::Barrier`](crate::ir::Op::Barrier) wherever the function needs one. It may add
/// blocks, and it changes no instruction.
///
/// Every function pays for its own volatile accesses before it returns, so functions placed apart
/// can call each other.
pub fn place(function: &mut Function, strategy: Strategy, target: &Target, callees: &dyn Callees) {
    if !function.instructions().any(|value| may_need_barrier(&function[value].op, target)) {
        return;
    }
    match strategy {
        Strategy::Conservative => conservative::place(function, target),
        Strategy::Cookbook => cookbook::place(function, target),
        Strategy::Optimal => optimal::place(function, target, callees),
    }
}

/// Whether an instruction can be the cause of a barrier.
pub fn may_need_barrier(op: &Op, target: &Target) -> bool {
    match op {
        Op::New(_) | Op::NewArray(..) | Op::Freeze(_) | Op::Fence(_) => true,
        Op::Load(_, Mode::Final) => !target.orders_dependent_loads,
        _ => access::Synchronisation::of(op).is_some(),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Strategy {
    /// The cookbook's recipe around every access, with nothing removed
    Conservative,
    /// The recipe, keeping only what each method needs
    Cookbook,
    /// The fewest barriers executed, across branches, loops and calls
    Optimal,
}

impl Strategy {
    pub const ALL: [Strategy; 3] = [Strategy::Conservative, Strategy::Cookbook, Strategy::Optimal];

    pub fn name(self) -> &'static str {
        ["conservative", "cookbook", "optimal"][self as usize]
    }

    /// Whether the machine must execute [`Barrier::FULL`](crate::ir::Barrier::FULL) as it raises an
    /// exception, before any Java code runs: for a failed check or allocation, a stack overflow
    /// and [`Terminator::Throw`](crate::ir::Terminator::Throw).
    ///
    /// The throwing path then pays what is owed, and a bounds check in a loop costs no barrier.
    pub fn fences_exceptions(self) -> bool {
        self == Strategy::Optimal
    }
}
