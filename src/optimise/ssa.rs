//! Gives a variable with many definitions the block parameters that make it SSA.
//!
//! Parameters go on the iterated dominance frontier (Cytron and others), but only where a read
//! finds that it needs one.

use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::edit;
use crate::ir::{Block, Constant, Flow, Function, Kind, Value};

pub struct Frontiers<'a> {
    flow: &'a Flow,
    frontiers: SecondaryMap<Block, SmallVec<[Block; 2]>>,
}

pub struct Variable<'a> {
    flow: &'a Flow,
    kind: Kind,
    at_exit: FxHashMap<Block, Value>,
    at_entry: FxHashMap<Block, Value>,
    joins: FxHashSet<Block>,
}

impl<'a> Frontiers<'a> {
    pub fn new(flow: &'a Flow) -> Frontiers<'a> {
        let mut frontiers = SecondaryMap::<Block, SmallVec<[Block; 2]>>::with_capacity(flow.order.len());
        for &join in flow.order.iter().filter(|&&block| flow.predecessors[block].len() > 1) {
            for &from in &flow.predecessors[join] {
                for block in std::iter::successors(Some(from), |&block| flow.dominator(block)) {
                    if Some(block) == flow.dominator(join) || frontiers[block].last() == Some(&join) {
                        break;
                    }
                    frontiers[block].push(join);
                }
            }
        }
        Frontiers { flow, frontiers }
    }

    /// A variable, from the last value that each block gives it.
    pub fn variable(&self, kind: Kind, at_exit: FxHashMap<Block, Value>) -> Variable<'a> {
        let mut joins = FxHashSet::default();
        let mut pending: Vec<Block> = at_exit.keys().copied().collect();
        while let Some(block) = pending.pop() {
            pending.extend(self.frontiers[block].iter().filter(|&&join| joins.insert(join)));
        }
        Variable { flow: self.flow, kind, at_exit, at_entry: FxHashMap::default(), joins }
    }
}

impl Variable<'_> {
    /// Its value where a block starts. Along a path that never defines it, that is zero.
    pub fn at_entry(&mut self, function: &mut Function, block: Block) -> Value {
        let mut unfilled = Vec::new();
        let value = self.find(function, block, &mut unfilled);
        while let Some(join) = unfilled.pop() {
            let mut predecessors = self.flow.predecessors[join].clone();
            predecessors.dedup();
            for from in predecessors {
                let defined = self.at_exit.get(&from).copied();
                let argument = defined.unwrap_or_else(|| self.find(function, from, &mut unfilled));
                for edge in function[from].end.edges_mut().into_iter().filter(|edge| edge.target == join) {
                    edge.args.push(argument);
                }
            }
        }
        value
    }

    fn find(&mut self, function: &mut Function, start: Block, unfilled: &mut Vec<Block>) -> Value {
        let mut block = start;
        let value = loop {
            if let Some(&value) = self.at_entry.get(&block) {
                break value;
            }
            if self.joins.contains(&block) {
                unfilled.push(block);
                break function.add_param(block, self.kind);
            }
            match self.flow.dominator(block) {
                Some(above) if let Some(&value) = self.at_exit.get(&above) => break value,
                Some(above) => block = above,
                None => break edit::constant(function, Constant::zero(self.kind)),
            }
        };
        self.at_entry.extend([(block, value), (start, value)]);
        value
    }
}
