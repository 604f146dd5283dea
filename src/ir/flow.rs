//! The shape of a function's control flow: block order, predecessors and dominators.

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use super::{Block, Function};

/// Covers the blocks that the entry reaches. It is stale once an edge changes.
pub struct Flow {
    /// Reverse postorder: a block comes after its dominators.
    pub order: Vec<Block>,
    /// One entry for each edge.
    pub predecessors: SecondaryMap<Block, SmallVec<[Block; 2]>>,
    nodes: SecondaryMap<Block, Node>,
}

#[derive(Clone, Default)]
struct Node {
    /// One more than the position in `order`: 0 for a block that is not reached.
    number: u32,
    dominator: Option<Block>,
    /// The block's subtree of the dominator tree is `first..first + size` in preorder.
    first: u32,
    size: u32,
}

impl Flow {
    pub fn new(function: &Function) -> Flow {
        let order = reverse_postorder(function);
        let count = function.blocks.len();
        let mut flow =
            Flow { order, predecessors: SecondaryMap::with_capacity(count), nodes: SecondaryMap::with_capacity(count) };
        for (position, &block) in flow.order.iter().enumerate() {
            flow.nodes[block].number = position as u32 + 1;
            for successor in function[block].end.successors() {
                flow.predecessors[successor].push(block);
            }
        }
        flow.find_dominators();
        flow.number_dominator_tree();
        flow
    }

    /// The position of a reachable block in `order`.
    pub fn position(&self, block: Block) -> usize {
        self.nodes[block].number as usize - 1
    }

    /// The immediate dominator.
    pub fn dominator(&self, block: Block) -> Option<Block> {
        self.nodes[block].dominator
    }

    /// Whether every path to `block` passes `above`. A block dominates itself.
    pub fn dominates(&self, above: Block, block: Block) -> bool {
        let above = &self.nodes[above];
        (above.first..above.first + above.size).contains(&self.nodes[block].first)
    }

    /// The nearest block that dominates both.
    pub fn common_dominator(&self, mut left: Block, mut right: Block) -> Block {
        while left != right {
            let later = if self.nodes[left].number > self.nodes[right].number { &mut left } else { &mut right };
            *later = self.nodes[*later].dominator.unwrap_or(Block::ENTRY);
        }
        left
    }

    /// The iteration of Cooper, Harvey and Kennedy.
    fn find_dominators(&mut self) {
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for &block in &self.order[1..] {
                // Latest first, so that a handler with many predecessors climbs the tree only once.
                let dominator = (self.predecessors[block].iter().rev().copied())
                    .filter(|&from| from == Block::ENTRY || self.nodes[from].dominator.is_some())
                    .reduce(|left, right| self.common_dominator(left, right));
                changed |= std::mem::replace(&mut self.nodes[block].dominator, dominator) != dominator;
            }
        }
    }

    fn number_dominator_tree(&mut self) {
        for &block in self.order.iter().rev() {
            self.nodes[block].size += 1;
            if let Some(parent) = self.nodes[block].dominator {
                self.nodes[parent].size += self.nodes[block].size;
            }
        }
        let mut taken = SecondaryMap::<Block, u32>::with_capacity(self.order.len());
        for &block in &self.order {
            if let Some(parent) = self.nodes[block].dominator {
                self.nodes[block].first = self.nodes[parent].first + 1 + taken[parent];
                taken[parent] += self.nodes[block].size;
            }
        }
    }
}

pub(super) fn reverse_postorder(function: &Function) -> Vec<Block> {
    let mut seen = SecondaryMap::<Block, bool>::with_capacity(function.blocks.len());
    let mut order = Vec::with_capacity(function.blocks.len());
    let mut stack = vec![(Block::ENTRY, function[Block::ENTRY].end.successors())];
    seen[Block::ENTRY] = true;
    while let Some((block, successors)) = stack.last_mut() {
        match successors.next_back() {
            Some(next) if !std::mem::replace(&mut seen[next], true) => {
                stack.push((next, function[next].end.successors()));
            }
            Some(_) => {}
            None => {
                order.push(*block);
                stack.pop();
            }
        }
    }
    order.reverse();
    order
}
