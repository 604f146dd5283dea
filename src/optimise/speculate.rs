//! Builds a run of tests that lead to faster code if all hold, and to the ordinary code if one fails.

use smallvec::smallvec;

use super::edit;
use crate::ir::{Block, Check, Condition, Constant, Edge, Function, Kind, Op, Site, Terminator, Value};

/// The counts given to a test that is expected always to hold.
const SURE: [f32; 2] = [1e6, 1.0];

pub struct Speculation {
    /// Where instructions go. Every test so far has held here. It has no terminator yet.
    pub block: Block,
    /// What is taken when a test fails.
    pub fallback: Edge,
    pub site: Site,
}

impl Speculation {
    /// Whether [`Speculation::require_passes`] can stand for a check.
    pub fn can_test(check: Check) -> bool {
        !matches!(check, Check::ArrayStore { .. })
    }

    pub fn emit(&self, function: &mut Function, op: Op, kind: Kind) -> Value {
        function.append(self.block, op, Some(kind), self.site)
    }

    /// Goes on only if the condition has this truth. The counts are of going on and of failing.
    pub fn branch(&mut self, function: &mut Function, condition: Value, truth: bool, counts: [f32; 2]) {
        let next = function.add_block(self.site);
        let data = &mut function[self.block];
        data.end = Terminator::Branch { condition, then: Edge::to(next), otherwise: self.fallback.clone() };
        data.counts = smallvec![counts[0], counts[1]];
        if !truth {
            edit::swap_edges(function, self.block);
        }
        self.block = next;
    }

    pub fn require_truth(&mut self, function: &mut Function, condition: Value, truth: bool) {
        self.branch(function, condition, truth, SURE);
    }

    pub fn require(&mut self, function: &mut Function, test: Op) {
        let condition = self.emit(function, test, Kind::Int);
        self.require_truth(function, condition, true);
    }

    /// Requires that a value compares so with zero, or with null.
    pub fn require_sign(&mut self, function: &mut Function, condition: Condition, value: Value) {
        let zero = edit::constant(function, Constant::zero(function[value].kind.expect("an operand has a value")));
        self.require(function, Op::Compare(condition, value, zero));
    }

    /// Requires enough for a check to pass.
    pub fn require_passes(&mut self, function: &mut Function, check: Check) {
        match check {
            Check::NotNull(value) | Check::NonZero(value) => self.require_sign(function, Condition::Ne, value),
            Check::NotNegative(length) => self.require_sign(function, Condition::Ge, length),
            Check::Bounds { index, length } => {
                self.require_sign(function, Condition::Ge, index);
                self.require(function, Op::Compare(Condition::Lt, index, length));
            }
            Check::Cast(object, class) => self.require(function, Op::InstanceOf(object, class)),
            Check::ArrayStore { .. } => unreachable!("no test stands for an array store check"),
        }
    }
}
