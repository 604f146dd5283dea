//! Makes a function start at one of its blocks, for on-stack replacement.
//!
//! Sound because the new function runs the very instructions that the old one would from there.
//! Jumping into a nest of loops would tangle it, so the rest of the current iteration of each loop
//! around the block is a copy, which then enters the loop by its header.

use std::collections::BinaryHeap;

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashSet;

use super::analysis::{Loops, homes};
use super::copy::Copier;
use super::edit;
use crate::ir::{self, Block, Edge, Flow, Function, Op, Terminator, Value};

/// What a function that starts at `start` takes: the block's parameters, then the other values
/// that are live there. Constants are left out.
pub fn live_values(function: &Function, start: Block) -> Vec<Value> {
    let (flow, homes) = (Flow::new(function), homes(function));
    // A value is live if its block dominates `start`, and a path reaches a use without passing that
    // block. A path that passes a dominator passes the later ones before it uses their values, so
    // it is enough to know how high in the tree the lowest path to each block must climb.
    let height =
        |block: Block| if block != start && flow.dominates(block, start) { flow.position(block) } else { usize::MAX };
    let mut lowest = SecondaryMap::<Block, Option<usize>>::new();
    let mut pending = BinaryHeap::from([(usize::MAX, start)]);
    let mut live = FxHashSet::default();
    while let Some((reach, block)) = pending.pop() {
        if lowest[block].is_some() {
            continue;
        }
        lowest[block] = Some(reach);
        let data = &function[block];
        let used = data.body.iter().flat_map(|&value| function[value].op.operands()).chain(data.end.operands());
        live.extend(used.filter(|&value| homes[value].is_some_and(|home| height(home) < reach)));
        pending.extend(data.end.successors().map(|next| (reach.min(height(next)), next)));
    }
    let mut live: Vec<Value> = live.into_iter().filter(|&value| function.constant(value).is_none()).collect();
    live.sort();
    function[start].params.iter().copied().chain(live).collect()
}

/// The function that takes `live`, which [`live_values`] gave, and goes on from `start`.
pub(super) fn enter_at(original: &Function, start: Block, live: &[Value]) -> Function {
    let mut function = original.clone();
    let first = edit::set_entry_apart(&mut function);
    let start = if start == Block::ENTRY { first } else { start };
    let flow = Flow::new(&function);
    let loops = Loops::new(&function, &flow);
    let homes = homes(&function);

    let mut copier = Copier::default();
    let mut edge = Edge::to(start);
    function[Block::ENTRY].params.clear();
    for (position, &value) in live.iter().enumerate() {
        let kind = function[value].kind.expect("a live value has a kind");
        let parameter = function.values.push(ir::Inst { op: Op::Param, kind: Some(kind), site: function[start].site });
        function[Block::ENTRY].params.push(parameter);
        if position < function[start].params.len() {
            edge.args.push(parameter);
        } else {
            copier.define(value, homes[value].expect("a live value is defined"), value);
            copier.define(value, Block::ENTRY, parameter);
        }
    }
    function[Block::ENTRY].end = Terminator::Jump(edge);

    let mut outside = vec![Block::ENTRY];
    for index in loops.around(start).filter(|&index| loops.all[index].header != start) {
        let copies = copier.copy(&mut function, &loops.all[index].blocks[1..]);
        outside.iter().for_each(|&block| edit::retarget(&mut function, block, &copies));
        outside.extend(copies.values());
    }
    copier.finish(&mut function);
    ir::remove_unreachable_blocks(&mut function);
    function
}
