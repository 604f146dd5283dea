//! Moves a loop's test from its top to its bottom, so that an iteration takes one branch and not two.
//!
//! Sound because the way into the loop runs a copy of the very instructions that it ran before.

use super::VectorLoop;
use crate::analysis::Shape;
use crate::ir::{Block, Function, Terminator};
use crate::optimise::analysis::{catches, homes, size};
use crate::optimise::copy::Copier;
use crate::optimise::edit;

const LARGEST_HEADER: usize = 8;
/// Of the header, in one call of the function.
const LEAST_FREQUENCY: f64 = 2.0;

pub fn rotate(function: &mut Function) -> bool {
    let (shape, homes) = (Shape::new(function), homes(function));
    let Shape { flow, loops, frequencies } = &shape;
    let mut headers = Vec::new();
    for (index, cycle) in loops.all.iter().enumerate() {
        let header = cycle.header;
        let is_test = |block: Block| {
            matches!(function[block].end, Terminator::Branch { .. })
                && function[block].end.successors().any(|next| !loops.contains(index, next))
        };
        if !cycle.has_inner
            && is_test(header)
            && !cycle.latches.iter().any(|&latch| is_test(latch))
            && !catches(function, header)
            && size(function, header) <= LARGEST_HEADER
            && frequencies.block(header) >= LEAST_FREQUENCY
            && VectorLoop::find(function, &shape, &homes, index).is_none()
        {
            headers.push(header);
        }
    }
    let preheaders: Vec<Block> = headers.iter().map(|&header| edit::preheader(function, flow, header)).collect();
    let mut copier = Copier::default();
    for (&header, &preheader) in headers.iter().zip(&preheaders) {
        // The copy is in no loop, so a guess would not know that it mostly goes on.
        function[header].counts = (0..2).map(|edge| frequencies.chance(header, edge) as f32 * 1e6).collect();
        let copy = copier.copy_block(function, header);
        edit::redirect(function, preheader, header, copy);
    }
    if !headers.is_empty() {
        copier.finish(function);
    }
    !headers.is_empty()
}
