//! Small changes to a function that many passes make.
//!
//! While the optimiser runs, the entry block holds every constant and nothing else.

use cranelift_entity::SecondaryMap;

use crate::ir::{Block, Constant, Edge, Function, Op, Site, Terminator, Value};

/// Leaves the entry with the parameters, the constants and a jump to the block that it gives.
pub fn set_entry_apart(function: &mut Function) -> Block {
    let first = split_block(function, Block::ENTRY, 0);
    function[Block::ENTRY].end = Terminator::Jump(Edge::to(first));
    let mut constants = Vec::new();
    for block in function.blocks.values_mut() {
        constants.extend(block.body.extract_if(.., |value| matches!(function.values[*value].op, Op::Const(_))));
    }
    function[Block::ENTRY].body = constants;
    first
}

pub fn constant(function: &mut Function, constant: Constant) -> Value {
    let kind = constant.kind();
    function.append(Block::ENTRY, Op::Const(constant), Some(kind), Site::START)
}

/// Moves the instructions from `position` on, and the terminator, to a new block.
pub fn split_block(function: &mut Function, block: Block, position: usize) -> Block {
    let rest = function.add_block(function[block].site);
    function[rest].body = function[block].body.split_off(position);
    function[rest].end = std::mem::replace(&mut function[block].end, Terminator::Unreachable);
    function[rest].counts = std::mem::take(&mut function[block].counts);
    rest
}

/// Values that others now stand for.
#[derive(Default)]
pub struct Replacements {
    map: SecondaryMap<Value, Option<Value>>,
    any: bool,
}

impl Replacements {
    pub fn insert(&mut self, old: Value, new: Value) {
        self.map[old] = Some(new);
        self.any = true;
    }

    pub fn find(&self, mut value: Value) -> Value {
        while let Some(next) = self.map[value] {
            value = next;
        }
        value
    }

    pub fn apply(&self, function: &mut Function) {
        if self.any {
            function.map_operands(|value| self.find(value));
        }
    }
}
