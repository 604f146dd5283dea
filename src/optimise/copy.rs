//! Duplicates blocks within a function.
//!
//! A value that is defined in a copied block has several definitions for a while. Once the caller
//! has set the edges as it wants them, [`Copier::finish`] sends each use to the one that reaches it.
//!
//! Each definition is the value itself or a new one, never another value that has several. That one
//! would stand for different things before and after the block, as when a loop swaps two variables.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::edit;
use super::ssa::{Frontiers, Variable};
use crate::ir::{Block, Flow, Function, Value};

#[derive(Default)]
pub struct Copier {
    /// For each original value, its definition in each block that has one.
    definitions: FxHashMap<Value, FxHashMap<Block, Value>>,
}

impl Copier {
    /// Gives each block's copy. An edge between two of the blocks joins their copies.
    pub fn copy(&mut self, function: &mut Function, blocks: &[Block]) -> FxHashMap<Block, Block> {
        let copies: FxHashMap<Block, Block> =
            blocks.iter().map(|&block| (block, self.copy_block(function, block))).collect();
        copies.values().for_each(|&copy| edit::retarget(function, copy, &copies));
        copies
    }

    /// The copy has the same successors as the original.
    pub fn copy_block(&mut self, function: &mut Function, block: Block) -> Block {
        let copy = function.blocks.next_key();
        let mut data = function[block].clone();
        let mut renamed = FxHashMap::<Value, Value>::default();
        for value in data.params.iter_mut().chain(&mut data.body) {
            let mut inst = function[*value].clone();
            inst.op.map_operands(&mut |operand| renamed.get(&operand).copied().unwrap_or(operand));
            let original = std::mem::replace(value, function.values.push(inst));
            if function[original].kind.is_some() {
                renamed.insert(original, *value);
                self.keep(original, block);
                self.define(original, copy, *value);
            }
        }
        data.end.map_operands(|operand| renamed.get(&operand).copied().unwrap_or(operand));
        function.blocks.push(data)
    }

    /// Within and after `block`, a value stands for itself: it is defined there, or has moved there.
    pub fn keep(&mut self, value: Value, block: Block) {
        self.define(value, block, value);
    }

    /// Gives `block` a last parameter, which stands for `original` within and after it.
    pub fn add_param(&mut self, function: &mut Function, block: Block, original: Value) {
        let param = function.add_param(block, function[original].kind.expect("only a value has definitions"));
        self.define(original, block, param);
    }

    fn define(&mut self, original: Value, block: Block, value: Value) {
        self.definitions.entry(original).or_default().insert(block, value);
    }

    pub fn finish(self, function: &mut Function) {
        debug_assert!(self.definitions.iter().all(|(original, definitions)| {
            definitions.values().all(|value| value == original || !self.definitions.contains_key(value))
        }));
        let flow = Flow::new(function);
        let frontiers = Frontiers::new(&flow);
        let mut variables = FxHashMap::<Value, Variable>::default();
        let mut reaching = |function: &mut Function, value: Value, block: Block| {
            let (Some(definitions), Some(kind)) = (self.definitions.get(&value), function[value].kind) else {
                return value;
            };
            definitions.get(&block).copied().unwrap_or_else(|| {
                let variable = variables.entry(value).or_insert_with(|| frontiers.variable(kind, definitions.clone()));
                variable.at_entry(function, block)
            })
        };
        for &block in &flow.order {
            for value in function[block].body.clone() {
                let mut op = function[value].op.clone();
                op.map_operands(&mut |operand| reaching(function, operand, block));
                function[value].op = op;
            }
            // Finding a value may add arguments to this very terminator, after those that it has.
            let operands: SmallVec<[Value; 8]> = function[block].end.operands().collect();
            let renamed: FxHashMap<Value, Value> =
                operands.into_iter().map(|operand| (operand, reaching(function, operand, block))).collect();
            function[block].end.map_operands(|operand| renamed.get(&operand).copied().unwrap_or(operand));
        }
    }
}
