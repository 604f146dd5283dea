//! Small changes to a function that many passes make.
//!
//! While the optimiser runs, the entry block holds every constant and nothing else.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use crate::ir::{Block, Constant, Edge, Flow, Function, Kind, Op, Site, Terminator, Value};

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

/// Ends a block with a jump, in place of whatever ended it.
pub fn jump(function: &mut Function, block: Block, edge: Edge) {
    function[block].end = Terminator::Jump(edge);
    function[block].counts.clear();
}

/// Exchanges the two edges of a branch.
pub fn swap_edges(function: &mut Function, block: Block) {
    if let Terminator::Branch { then, otherwise, .. } = &mut function[block].end {
        std::mem::swap(then, otherwise);
        function[block].counts.reverse();
    }
}

/// Sends the edges from `block` that lead to `old` to `new`, with the same arguments.
pub fn redirect(function: &mut Function, block: Block, old: Block, new: Block) {
    for edge in function[block].end.edges_mut().into_iter().filter(|edge| edge.target == old) {
        edge.target = new;
    }
}

/// Sends each edge from `block` to what `targets` has for its target, if anything.
pub fn retarget(function: &mut Function, block: Block, targets: &FxHashMap<Block, Block>) {
    for edge in function[block].end.edges_mut() {
        edge.target = targets.get(&edge.target).copied().unwrap_or(edge.target);
    }
}

/// A new block with the parameters of `target`, to which it jumps.
pub fn forwarder(function: &mut Function, target: Block) -> Block {
    let block = function.add_block(function[target].site);
    let kinds: Vec<Kind> = function[target].params.iter().filter_map(|&param| function[param].kind).collect();
    let args = kinds.into_iter().map(|kind| function.add_param(block, kind)).collect();
    function[block].end = Terminator::Jump(Edge { target, args });
    block
}

/// Takes instructions out of a block, and its exception edge if the one that it tries goes.
pub fn retain(function: &mut Function, block: Block, mut keep: impl FnMut(&Function, Value) -> bool) {
    let tried = function.tried(block);
    let mut body = std::mem::take(&mut function[block].body);
    body.retain(|&value| keep(function, value));
    function[block].body = body;
    if let Terminator::Try { normal, .. } = &function[block].end
        && function.tried(block) != tried
    {
        jump(function, block, normal.clone());
    }
}

/// A new block through which every edge into a loop from outside it now passes.
pub fn preheader(function: &mut Function, flow: &Flow, header: Block) -> Block {
    let block = forwarder(function, header);
    for &from in flow.predecessors[header].iter().filter(|&&from| !flow.dominates(header, from)) {
        redirect(function, from, header, block);
    }
    block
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
