//! Recognises a loop that steps an int towards a limit.

use crate::analysis::Loop;
use crate::ir::{Arithmetic, Block, Condition, Flow, Function, Kind, Op, Terminator, Value};

pub struct Counted {
    /// A parameter of the header.
    pub variable: Value,
    /// Its position among them.
    pub position: usize,
    /// What every iteration adds to it.
    pub stride: Value,
    /// The loop goes on while the variable compares so with the limit. Neither `Eq` nor `Ne`.
    pub condition: Condition,
    pub limit: Value,
    /// The block whose branch makes that comparison, in every iteration.
    pub test: Block,
    /// The position of that branch's edge that stays in the loop.
    pub staying: usize,
    /// Where that edge leads, which no other edge does.
    pub body: Block,
}

impl Counted {
    pub fn find(
        function: &Function,
        flow: &Flow,
        cycle: &Loop,
        is_invariant: impl Fn(Value) -> bool,
    ) -> Option<Counted> {
        let mut tests =
            cycle.blocks.iter().filter(|&&block| cycle.latches.iter().all(|&latch| flow.dominates(block, latch)));
        tests.find_map(|&test| {
            let Terminator::Branch { condition, then, otherwise } = &function[test].end else { return None };
            let Op::Compare(condition, left, right) = function[*condition].op else { return None };
            let (staying, body, condition) = match [then, otherwise].map(|edge| cycle.blocks.contains(&edge.target)) {
                [true, false] => (0, then.target, condition),
                [false, true] => (1, otherwise.target, condition.negated()),
                _ => return None,
            };
            let (variable, condition, limit) =
                if is_invariant(right) { (left, condition, right) } else { (right, condition.swapped(), left) };
            let position = function[cycle.header].params.iter().position(|&param| param == variable)?;
            let stride = stride(function, cycle, position)?;
            let is_ordered =
                !matches!(condition, Condition::Eq | Condition::Ne) && function[variable].kind == Some(Kind::Int);
            (is_ordered && is_invariant(limit) && is_invariant(stride) && flow.predecessors[body].len() == 1)
                .then_some(Counted { variable, position, stride, condition, limit, test, staying, body })
        })
    }

    pub fn rises(&self) -> bool {
        matches!(self.condition, Condition::Lt | Condition::Le)
    }
}

fn stride(function: &Function, cycle: &Loop, position: usize) -> Option<Value> {
    let variable = function[cycle.header].params[position];
    let edges = cycle.latches.iter().flat_map(|&latch| function[latch].end.edges());
    let mut strides =
        edges.filter(|edge| edge.target == cycle.header).map(|edge| match function[edge.args[position]].op {
            Op::Binary(Arithmetic::Add, base, added) | Op::Binary(Arithmetic::Add, added, base) if base == variable => {
                Some(added)
            }
            _ => None,
        });
    strides.next()?.filter(|&first| strides.all(|other| other == Some(first)))
}
