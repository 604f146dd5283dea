//! The natural loops of a function. A cycle with more than one way in is not among them.

use cranelift_entity::SecondaryMap;

use crate::ir::{Block, Flow, Function};

/// Stale once an edge changes.
pub struct Loops {
    /// A loop comes before those inside it.
    pub all: Vec<Loop>,
    innermost: SecondaryMap<Block, Option<usize>>,
}

pub struct Loop {
    pub header: Block,
    /// In reverse postorder, with the blocks of inner loops.
    pub blocks: Vec<Block>,
    /// The blocks that go back to the header.
    pub latches: Vec<Block>,
    pub parent: Option<usize>,
    pub has_inner: bool,
}

impl Loops {
    pub fn new(function: &Function, flow: &Flow) -> Loops {
        let mut loops = Loops { all: Vec::new(), innermost: SecondaryMap::with_capacity(function.blocks.len()) };
        for &header in &flow.order {
            let mut latches: Vec<Block> =
                flow.predecessors[header].iter().copied().filter(|&from| flow.dominates(header, from)).collect();
            latches.dedup();
            if !latches.is_empty() {
                loops.add(flow, header, latches);
            }
        }
        loops
    }

    fn add(&mut self, flow: &Flow, header: Block, latches: Vec<Block>) {
        let index = Some(self.all.len());
        let parent = std::mem::replace(&mut self.innermost[header], index);
        let mut blocks = vec![header];
        let mut pending = latches.clone();
        while let Some(block) = pending.pop() {
            if std::mem::replace(&mut self.innermost[block], index) != index {
                blocks.push(block);
                pending.extend(&flow.predecessors[block]);
            }
        }
        blocks.sort_by_key(|&block| flow.position(block));
        if let Some(parent) = parent {
            self.all[parent].has_inner = true;
        }
        self.all.push(Loop { header, blocks, latches, parent, has_inner: false });
    }

    pub fn innermost(&self, block: Block) -> Option<usize> {
        self.innermost[block]
    }

    /// The loops that hold a block, innermost first.
    pub fn around(&self, block: Block) -> impl Iterator<Item = usize> {
        std::iter::successors(self.innermost[block], |&index| self.all[index].parent)
    }

    pub fn contains(&self, index: usize, block: Block) -> bool {
        self.around(block).take_while(|&outer| outer >= index).any(|outer| outer == index)
    }

    pub fn is_header(&self, block: Block) -> bool {
        self.innermost[block].is_some_and(|index| self.all[index].header == block)
    }
}
