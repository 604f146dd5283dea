//! Takes a loop's rare paths out of it, so that what they do no longer holds back the usual ones.
//!
//! A rare path finishes its iteration in a copy of the body, and then enters the loop afresh.
//! Sound because every path runs the very instructions that it ran before.

use rustc_hash::FxHashSet;

use crate::analysis::{Loop, Shape};
use crate::ir::{Block, Function};
use crate::optimise::analysis::{catches, size};
use crate::optimise::copy::Copier;
use crate::optimise::edit;

/// An edge is rare if fewer of the iterations take it.
const RARE: f64 = 1.0 / 100.0;
const FEWEST_ITERATIONS: f64 = 8.0;
const LARGEST_LOOP: usize = 200;
const ROOM: usize = 400;

pub fn split(function: &mut Function) -> bool {
    let shape = Shape::new(function);
    let frequency = |cycle: &Loop| shape.frequencies.block(cycle.header);
    let mut cycles: Vec<&Loop> = shape.loops.all.iter().collect();
    cycles.sort_by(|first, second| frequency(second).total_cmp(&frequency(first)));
    let (mut chosen, mut taken, mut total) = (Vec::new(), FxHashSet::default(), 0);
    for cycle in cycles.into_iter().take_while(|cycle| frequency(cycle) >= FEWEST_ITERATIONS) {
        if shape.frequencies.iterations(cycle.header) >= FEWEST_ITERATIONS
            && !catches(function, cycle.header)
            && !cycle.blocks.iter().any(|block| taken.contains(block))
            && let Some(usual) = usual_blocks(function, &shape, cycle)
            && let size @ ..=LARGEST_LOOP = usual.iter().map(|&block| size(function, block)).sum()
            && total + size <= ROOM
        {
            total += size;
            taken.extend(cycle.blocks.iter().copied());
            chosen.push((cycle, usual));
        }
    }
    // First, while `shape` still knows every edge into a header.
    let preheaders: Vec<Block> =
        chosen.iter().map(|(cycle, _)| edit::preheader(function, &shape.flow, cycle.header)).collect();
    let mut copier = Copier::default();
    for ((cycle, usual), preheader) in chosen.iter().zip(preheaders) {
        let rare = cycle.blocks.iter().copied().filter(|block| !usual.contains(block));
        let body: Vec<Block> = cycle.blocks[1..].iter().copied().filter(|block| usual.contains(block)).collect();
        let mut copies = copier.copy(function, &body);
        let outside: Vec<Block> = rare.chain(copies.values().copied()).collect();
        copies.insert(cycle.header, preheader);
        outside.into_iter().for_each(|block| edit::retarget(function, block, &copies));
    }
    if !chosen.is_empty() {
        copier.finish(function);
    }
    !chosen.is_empty()
}

/// Those that no rare edge is needed to reach, if they make a loop with none inside, and are not all.
fn usual_blocks(function: &Function, shape: &Shape, cycle: &Loop) -> Option<FxHashSet<Block>> {
    let least = shape.frequencies.block(cycle.header) * RARE;
    let index = shape.loops.innermost(cycle.header)?;
    let mut usual = FxHashSet::from_iter([cycle.header]);
    let mut returning = 0.0;
    for &block in &cycle.blocks {
        if !usual.contains(&block) {
            continue;
        }
        for (edge, next) in function[block].end.successors().enumerate() {
            let frequency = shape.frequencies.edge(block, edge);
            if next == cycle.header {
                returning += frequency;
            } else if frequency >= least && shape.loops.contains(index, next) {
                (shape.flow.position(next) > shape.flow.position(block) && !shape.loops.is_header(next))
                    .then_some(())?;
                usual.insert(next);
            }
        }
    }
    let goes_round = returning > shape.frequencies.block(cycle.header) * (1.0 - 1.0 / FEWEST_ITERATIONS);
    (goes_round && usual.len() < cycle.blocks.len()).then_some(usual)
}
