//! Makes a function start at one of its blocks, for on-stack replacement.
//!
//! Sound because the new function runs the very instructions that the old one would from there.
//! Jumping into a nest of loops would tangle it, so the rest of the current iteration of each loop
//! around the block is a copy, which then enters the loop by its header.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use super::analysis::homes;
use super::copy::Copier;
use super::edit;
use crate::analysis::Loops;
use crate::ir::{self, Block, Edge, Flow, Function, Terminator, Value};

/// What a function that starts at each of `starts` takes: the block's parameters, then the other
/// values that are live there. Constants are left out.
pub fn live_values(function: &Function, flow: &Flow, starts: &[Block]) -> FxHashMap<Block, Vec<Value>> {
    let homes = homes(function);
    let mut uses = Vec::new();
    for &block in &flow.order {
        let data = &function[block];
        let used = data.body.iter().flat_map(|&value| function[value].op.operands()).chain(data.end.operands());
        let is_foreign = |&value: &Value| homes[value].is_some_and(|home| home != block);
        uses.extend(used.filter(is_foreign).filter(|&it| function.constant(it).is_none()).map(|value| (value, block)));
    }
    uses.sort_unstable();
    // A value is live on each path back from a use to its own block.
    let mut live: FxHashMap<_, _> = starts.iter().map(|&start| (start, function[start].params.clone())).collect();
    let (mut last_seen, mut pending) = (SecondaryMap::<Block, Option<Value>>::new(), Vec::new());
    for (value, user) in uses {
        pending.push(user);
        while let Some(block) = pending.pop() {
            if homes[value] != Some(block) && last_seen[block].replace(value) != Some(value) {
                live.entry(block).and_modify(|values| values.push(value));
                pending.extend(&flow.predecessors[block]);
            }
        }
    }
    live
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
        if position < function[start].params.len() {
            edge.args.push(function.add_param(Block::ENTRY, function[value].kind.expect("a parameter has a kind")));
        } else {
            copier.keep(value, homes[value].expect("a live value is defined"));
            copier.add_param(&mut function, Block::ENTRY, value);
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
