//! Passes over the loops that run often and hold no other loop.

mod counted;
mod hoist;
mod ranges;
mod recurrence;
mod rotate;
mod split;
mod unroll;
mod vector;

pub use self::hoist::hoist;
pub use self::recurrence::shorten_recurrences;
pub use self::rotate::rotate;
pub use self::split::split;
pub use self::unroll::unroll;
pub use self::vector::{VECTOR_BYTES, VectorLoop};
use super::analysis::{catches, size};
use super::edit;
use crate::analysis::{Loop, Loops, Shape};
use crate::ir::{Flow, Function};

/// Gives each loop a block before it, into which the code generator can move what is invariant.
pub fn add_preheaders(function: &mut Function) {
    let flow = Flow::new(function);
    for Loop { header, .. } in Loops::new(function, &flow).all {
        if !catches(function, header) {
            edit::preheader(function, &flow, header);
        }
    }
}

/// The innermost loops that are worth copying, busiest first, each with its index. Together they
/// are no larger than `room`.
fn busy_loops<'a>(function: &Function, shape: &'a Shape, largest: usize, mut room: usize) -> Vec<(usize, &'a Loop)> {
    /// Of the header, in one call of the function.
    const LEAST_FREQUENCY: f64 = 1.0;
    let frequency = |cycle: &Loop| shape.frequencies.block(cycle.header);
    let mut loops: Vec<(usize, &Loop)> = (shape.loops.all.iter().enumerate())
        .filter(|(_, cycle)| {
            !cycle.has_inner && !catches(function, cycle.header) && frequency(cycle) >= LEAST_FREQUENCY
        })
        .collect();
    loops.sort_by(|first, second| frequency(second.1).total_cmp(&frequency(first.1)));
    let least = loops.first().map_or(0.0, |(_, busiest)| frequency(busiest).min(1e4) / 1e3);
    loops.retain(|(_, cycle)| {
        let size: usize = cycle.blocks.iter().map(|&block| size(function, block)).sum();
        let fits = size <= largest.min(room) && frequency(cycle) >= least;
        room -= if fits { size } else { 0 };
        fits
    });
    loops
}
