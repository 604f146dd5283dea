//! Puts chosen barriers into a function.

use cranelift_entity::SecondaryMap;

use crate::ir::{Barrier, Block, Edge, Function, Op, Site, Terminator, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location {
    /// Before this instruction of a block's body, or at its end.
    Before(Block, usize),
    /// On this one of a block's edges, which is not an exception edge.
    Edge(Block, usize),
}

impl Location {
    /// Where control goes when an instruction completes normally.
    pub fn after(function: &Function, block: Block, index: usize) -> Location {
        let is_tried = function.tried(block) == Some(function[block].body[index]);
        if is_tried { Location::Edge(block, 0) } else { Location::Before(block, index + 1) }
    }
}

/// Barriers with one location keep their order.
pub fn insert(function: &mut Function, barriers: Vec<(Location, Site, Barrier)>) {
    if barriers.is_empty() {
        return;
    }
    let mut entries = SecondaryMap::<Block, u32>::with_capacity(function.blocks.len());
    function.blocks.values().flat_map(|data| data.end.successors()).for_each(|block| entries[block] += 1);

    let mut inside: Vec<(Block, usize, bool, Value)> = Vec::with_capacity(barriers.len());
    for (location, site, barrier) in barriers {
        let value = function.make(Op::Barrier(barrier), None, site);
        match location {
            Location::Before(block, index) => inside.push((block, index, true, value)),
            Location::Edge(block, edge) => {
                let target = function[block].end.edge(edge).target;
                let home = if entries[target] > 1 { split_edge(function, block, edge, site) } else { target };
                inside.push((home, 0, false, value));
            }
        }
    }

    inside.sort_unstable();
    for group in inside.chunk_by(|left, right| left.0 == right.0) {
        let old = std::mem::take(&mut function[group[0].0].body);
        let mut body = Vec::with_capacity(old.len() + group.len());
        let mut copied = 0;
        for &(_, index, _, value) in group {
            body.extend_from_slice(&old[copied..index]);
            body.push(value);
            copied = index;
        }
        body.extend_from_slice(&old[copied..]);
        function[group[0].0].body = body;
    }
}

/// Gives a new block that only this edge leads to.
fn split_edge(function: &mut Function, block: Block, edge: usize, site: Site) -> Block {
    let middle = function.add_block(site);
    let onward = std::mem::replace(function[block].end.edges_mut().swap_remove(edge), Edge::to(middle));
    function[middle].end = Terminator::Jump(onward);
    middle
}
