//! Jump threading: sends an edge that decides a later branch straight to where that branch goes.
//!
//! Sound because the edge runs a copy of the very instructions that it ran before.

use super::analysis::{catches, size};
use super::context::Context;
use super::copy::Copier;
use super::edit;
use crate::analysis::Loops;
use crate::ir::evaluate::evaluate;
use crate::ir::{Block, Condition, Constant, Edge, Flow, Function, Op, Terminator, Value};

const LARGEST_BLOCK: usize = 12;
const MOST_ENTRIES: usize = 8;
const DEEPEST_CONDITION: u32 = 4;

/// Says whether it changed anything.
pub fn thread_jumps(function: &mut Function, context: &Context) -> bool {
    let flow = Flow::new(function);
    let loops = Loops::new(function, &flow);
    let mut copier = Copier::default();
    let mut changed = false;
    // From the end, so that the edges into a block are still those that `flow` knows.
    for &block in flow.order.iter().rev() {
        let data = &function[block];
        let (Terminator::Branch { condition: tested, .. } | Terminator::Switch { value: tested, .. }) = data.end else {
            continue;
        };
        let may_copy = context.options.duplicate || data.body.iter().all(|&value| function[value].op.is_pure());
        let is_merge = (2..=MOST_ENTRIES).contains(&flow.predecessors[block].len()) && !loops.is_header(block);
        if !may_copy || !is_merge || catches(function, block) || size(function, block) > LARGEST_BLOCK {
            continue;
        }
        for &from in &flow.predecessors[block] {
            let decided = function[from].end.edges().enumerate().find_map(|(index, edge)| {
                let arrival = Arrival { function, from, index, edge };
                Some((index, (edge.target == block).then(|| arrival.value(tested, DEEPEST_CONDITION))??))
            });
            if let Some((index, bits)) = decided {
                let copy = copier.copy_block(function, block);
                let onward = chosen(&function[copy].end, bits as i32).clone();
                edit::jump(function, copy, onward);
                function[from].end.edges_mut()[index].target = copy;
                changed = true;
            }
        }
    }
    if changed {
        copier.finish(function);
    }
    changed
}

fn chosen(end: &Terminator, tested: i32) -> &Edge {
    match end {
        Terminator::Switch { cases, default, .. } => {
            cases.iter().find(|&&(key, _)| key == tested).map_or(default, |(_, edge)| edge)
        }
        _ => end.edge(usize::from(tested == 0)),
    }
}

/// Control as it reaches a block along one edge.
struct Arrival<'a> {
    function: &'a Function,
    from: Block,
    index: usize,
    edge: &'a Edge,
}

impl Arrival<'_> {
    /// The bits of a value in the target block, if the edge decides them.
    fn value(&self, value: Value, depth: u32) -> Option<u64> {
        let target = &self.function[self.edge.target];
        if !target.body.contains(&value) {
            return self.function.constant(self.source(value))?.bits();
        }
        match self.function[value].op {
            Op::Compare(condition, object, null) if self.function.constant(null) == Some(&Constant::Null) => {
                Some((self.is_null(self.source(object))? == (condition == Condition::Eq)).into())
            }
            Op::InstanceOf(object, _) => self.is_null(self.source(object))?.then_some(0),
            Op::IsExactly(object, class) => match self.function[self.source(object)].op {
                Op::New(made) | Op::Const(Constant::Object(_, made)) => Some((made == class).into()),
                _ => None,
            },
            ref op => evaluate(self.function, op, |operand| self.value(operand, depth.checked_sub(1)?)),
        }
    }

    /// The argument, for a parameter of the target.
    fn source(&self, value: Value) -> Value {
        let position = self.function[self.edge.target].params.iter().position(|&param| param == value);
        position.map_or(value, |position| self.edge.args[position])
    }

    fn is_null(&self, object: Value) -> Option<bool> {
        let function = self.function;
        match &function[object].op {
            Op::Const(constant) => return Some(*constant == Constant::Null),
            Op::New(_) | Op::NewArray(..) => return Some(false),
            _ => {}
        }
        let is_used = |&value: &Value| {
            function[value]
                .op
                .access()
                .is_some_and(|(place, _)| place.field().is_some() && place.object() == Some(object))
        };
        match function[self.from].end {
            _ if function[self.from].body.iter().rev().take(LARGEST_BLOCK).any(is_used) => Some(false),
            Terminator::Branch { condition, .. } => match function[condition].op {
                Op::Compare(test, tested, null)
                    if tested == object && function.constant(null) == Some(&Constant::Null) =>
                {
                    Some((test == Condition::Eq) == (self.index == 0))
                }
                _ => None,
            },
            _ => None,
        }
    }
}
