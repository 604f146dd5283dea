//! Which of a frame's values can still matter.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use cranelift_entity::{EntitySet, SecondaryMap};

use crate::ir::{Block, Function, Op, Value};

pub struct Liveness {
    needed: EntitySet<Value>,
    /// What matters as each block begins, less its parameters.
    on_entry: SecondaryMap<Block, BTreeSet<Value>>,
    /// By block, and by instruction.
    known: Vec<Vec<OnceLock<Box<[Value]>>>>,
}

impl Liveness {
    pub fn new(function: &Function) -> Liveness {
        let known = function.blocks.values().map(|block| vec![OnceLock::new(); block.body.len() + 1]).collect();
        let mut liveness = Liveness { needed: needed_values(function), on_entry: SecondaryMap::new(), known };
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for block in function.blocks.keys().rev() {
                let mut live = liveness.work_out(function, block, 0);
                live.retain(|value| !function[block].params.contains(value));
                has_grown |= live.len() > liveness.on_entry[block].len();
                liveness.on_entry[block] = live;
            }
        }
        liveness
    }

    /// The values that can matter from this instruction of this block on.
    pub fn at(&self, function: &Function, block: Block, next: usize) -> &[Value] {
        let known = &self.known[block.as_u32() as usize][next];
        known.get_or_init(|| self.work_out(function, block, next).into_iter().collect())
    }

    fn work_out(&self, function: &Function, block: Block, next: usize) -> BTreeSet<Value> {
        let end = &function[block].end;
        let mut live: BTreeSet<Value> = end.operand().into_iter().collect();
        for edge in end.edges() {
            let passed = function[edge.target].params.iter().zip(&edge.args);
            live.extend(passed.filter(|&(&param, _)| self.needed.contains(param)).map(|(_, &given)| given));
            live.extend(&self.on_entry[edge.target]);
        }
        for &id in function[block].body[next..].iter().rev() {
            live.remove(&id);
            if self.needed.contains(id) {
                live.extend(function[id].op.operands());
            }
        }
        live
    }
}

/// The values on which something other than a computation depends.
pub fn needed_values(function: &Function) -> EntitySet<Value> {
    let mut arguments = SecondaryMap::<Value, Vec<Value>>::new();
    for edge in function.blocks.values().flat_map(|block| block.end.edges()) {
        function[edge.target]
            .params
            .iter()
            .zip(&edge.args)
            .for_each(|(&param, &argument)| arguments[param].push(argument));
    }
    let mut pending: Vec<Value> = function.instructions().filter(|&value| !function[value].op.is_pure()).collect();
    pending.extend(function.blocks.values().filter_map(|block| block.end.operand()));
    let mut needed = EntitySet::new();
    while let Some(value) = pending.pop() {
        if needed.insert(value) {
            match &function[value].op {
                Op::Param => pending.extend(&arguments[value]),
                op => pending.extend(op.operands()),
            }
        }
    }
    needed
}
