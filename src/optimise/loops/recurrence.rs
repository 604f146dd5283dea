//! Regroups sums in a loop, so that an iteration waits as little as it can for the one before.
//!
//! Sound because integer addition wraps, and so is associative.

use cranelift_entity::SecondaryMap;

use super::busy_loops;
use crate::analysis::{Loop, Shape};
use crate::ir::Arithmetic::{Add, Mul, Shl, Sub, Xor};
use crate::ir::{Arithmetic, Block, Constant, Function, Kind, Op, Value};
use crate::optimise::edit;

const LARGEST_LOOP: usize = 60;
const ROOM: usize = 600;

/// Says whether it regrouped anything.
pub fn shorten_recurrences(function: &mut Function) -> bool {
    let (shape, values) = (Shape::new(function), function.values.len());
    let mut uses = SecondaryMap::<Value, u32>::with_capacity(function.values.len());
    for data in function.blocks.values() {
        let operands = data.body.iter().flat_map(|&value| function[value].op.operands()).chain(data.end.operands());
        operands.for_each(|operand| uses[operand] += 1);
    }
    for (_, cycle) in busy_loops(function, &shape, LARGEST_LOOP, ROOM) {
        let mut regrouper = Regrouper { is_late: accumulators(function, cycle), uses: &uses, block: cycle.header };
        for &block in &cycle.blocks {
            regrouper.block = block;
            let body = std::mem::take(&mut function[block].body);
            for &value in &body {
                let operands = function[value].op.operands();
                regrouper.is_late[value] = operands.iter().any(|&operand| regrouper.is_late[operand]);
                let is_term = |&user: &Value| matches!(function[user].op, Op::Binary(Add, left, right) if left == value || right == value);
                if uses[value] > 1 || !body.iter().any(is_term) {
                    regrouper.regroup(function, value);
                }
                function[block].body.push(value);
            }
        }
    }
    function.values.len() > values
}

/// The header's parameters, but for those that only count.
fn accumulators(function: &Function, cycle: &Loop) -> SecondaryMap<Value, bool> {
    let mut is_late = SecondaryMap::new();
    let edges = cycle.latches.iter().flat_map(|&latch| function[latch].end.edges());
    for edge in edges.filter(|edge| edge.target == cycle.header) {
        for (&param, &next) in function[cycle.header].params.iter().zip(&edge.args) {
            let counts = matches!(function[next].op, Op::Binary(Add, base, step) if base == param && function.constant(step).is_some());
            is_late[param] |= !counts && function[param].kind != Some(Kind::Reference);
        }
    }
    is_late
}

struct Regrouper<'a> {
    /// Whether a value waits for an accumulator.
    is_late: SecondaryMap<Value, bool>,
    uses: &'a SecondaryMap<Value, u32>,
    block: Block,
}

impl Regrouper<'_> {
    /// Makes a whole sum take its one late term last.
    fn regroup(&self, function: &mut Function, value: Value) {
        let Some((operator @ (Add | Xor), mut late, mut early)) = self.parts(function, value) else { return };
        while let Some((inner, later, other)) = self.parts(function, late).filter(|_| self.uses[late] == 1) {
            if inner == operator {
                (late, early) = (later, self.emit(function, value, Op::Binary(operator, other, early)));
            } else if let (Add, Mul, Some(bits)) = (operator, inner, function.constant(other).and_then(Constant::bits))
                && bits < u64::from(u16::MAX)
                && (bits + 1).is_power_of_two()
            {
                // As in a hash code: the shift and the subtraction run side by side.
                let distance = edit::constant(function, Constant::Int(bits.trailing_ones() as i32));
                early = self.emit(function, value, Op::Binary(Sub, early, later));
                late = self.emit(function, value, Op::Binary(Shl, later, distance));
            } else {
                break;
            }
        }
        function[value].op = Op::Binary(operator, late, early);
    }

    /// The operator of an operation on integers, the one operand that is late, and the other.
    fn parts(&self, function: &Function, value: Value) -> Option<(Arithmetic, Value, Value)> {
        let Op::Binary(operator, left, right) = function[value].op else { return None };
        let (late, early) = if self.is_late[left] { (left, right) } else { (right, left) };
        (!function[value].kind?.is_float() && self.is_late[late] && !self.is_late[early])
            .then_some((operator, late, early))
    }

    /// An instruction of the same kind and site as `like`.
    fn emit(&self, function: &mut Function, like: Value, op: Op) -> Value {
        function.append(self.block, op, function[like].kind, function[like].site)
    }
}
