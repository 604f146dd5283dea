//! How often each block and edge runs, for each entry to the function.
//!
//! Branch probabilities come from the profile where there is one, and are guessed elsewhere. They
//! are propagated as in Wu and Larus, "Static branch frequency and program profile analysis".

use cranelift_entity::SecondaryMap;
use smallvec::{SmallVec, smallvec};

use super::{Loops, Shape};
use crate::ir::{Block, Flow, Function, Terminator};

/// The guessed weights of edges, against 1 for an ordinary one.
const THROWS: f64 = 1e-6;
const LEAVES_LOOP: f64 = 1.0 / 15.0;
/// The count given to an edge that the profile never saw.
const UNSEEN: f64 = 0.05;
const MOST_ITERATIONS: f64 = 1e6;
/// A block is cold below this share of the busiest loop around it.
const COLD: f64 = 1.0 / 500.0;
const UNLIKELY: f64 = 0.04;

pub struct Frequencies {
    blocks: SecondaryMap<Block, f64>,
    chances: SecondaryMap<Block, SmallVec<[f64; 2]>>,
    /// For a loop header, how often it runs each time that its loop is entered.
    iterations: SecondaryMap<Block, f64>,
    /// The frequency of the busiest loop header around a block, or of the entry.
    peaks: SecondaryMap<Block, f64>,
}

impl Frequencies {
    pub fn new(function: &Function, flow: &Flow, loops: &Loops) -> Frequencies {
        let mut frequencies = Frequencies {
            blocks: SecondaryMap::with_capacity(function.blocks.len()),
            chances: chances(function, flow, loops),
            iterations: SecondaryMap::with_default(1.0),
            peaks: SecondaryMap::with_default(1.0),
        };
        for cycle in loops.all.iter().rev() {
            let returning = frequencies.propagate(function, flow, &cycle.blocks);
            frequencies.iterations[cycle.header] = 1.0 / (1.0 - returning).max(1.0 / MOST_ITERATIONS);
        }
        frequencies.propagate(function, flow, &flow.order);
        for cycle in &loops.all {
            let peak = frequencies.peaks[cycle.header].max(frequencies.blocks[cycle.header]);
            cycle.blocks.iter().for_each(|&block| frequencies.peaks[block] = peak);
        }
        frequencies
    }

    /// Spreads one run of the first block over the rest, and gives the share that comes back to it.
    fn propagate(&mut self, function: &Function, flow: &Flow, blocks: &[Block]) -> f64 {
        blocks.iter().for_each(|&block| self.blocks[block] = 0.0);
        self.blocks[blocks[0]] = 1.0;
        let mut returning = 0.0;
        for &block in blocks {
            self.blocks[block] *= self.iterations[block];
            for (index, target) in function[block].end.successors().enumerate() {
                let share = self.edge(block, index);
                if flow.position(target) > flow.position(block) {
                    self.blocks[target] += share;
                } else if target == blocks[0] {
                    returning += share;
                }
            }
        }
        returning
    }

    pub fn block(&self, block: Block) -> f64 {
        self.blocks[block]
    }

    /// Of the edge at this position among the block's [`edges`](Terminator::edges).
    pub fn edge(&self, block: Block, index: usize) -> f64 {
        self.blocks[block] * self.chance(block, index)
    }

    /// The probability that a block leaves by one of its edges.
    pub fn chance(&self, block: Block, index: usize) -> f64 {
        self.chances[block][index]
    }

    /// How often a loop's header runs each time that the loop is entered.
    pub fn iterations(&self, header: Block) -> f64 {
        self.iterations[header]
    }

    /// Whether the block is better placed out of the way.
    pub fn is_cold(&self, block: Block) -> bool {
        self.blocks[block] < self.peaks[block] * COLD
    }
}

/// The blocks that should give way to others, in the order of the code and in the use of registers.
///
/// Besides the cold ones, these are the few that run far less often than a loop next to them, and
/// those that only an unlikely branch leads to.
pub fn minor_blocks(function: &Function, shape: &Shape) -> SecondaryMap<Block, bool> {
    let Shape { flow, loops, frequencies } = shape;
    // The busiest header within each loop, and last within the function.
    let mut busiest = vec![0.0_f64; loops.all.len() + 1];
    let slot = |index: Option<usize>| index.unwrap_or(loops.all.len());
    for (index, cycle) in loops.all.iter().enumerate().rev() {
        busiest[index] = busiest[index].max(frequencies.block(cycle.header));
        busiest[slot(cycle.parent)] = busiest[slot(cycle.parent)].max(busiest[index]);
    }
    let mut is_minor = SecondaryMap::with_default(true);
    let mut is_likely = SecondaryMap::<Block, bool>::with_capacity(function.blocks.len());
    is_likely[Block::ENTRY] = true;
    for &block in &flow.order {
        let (index, end) = (loops.innermost(block), &function[block].end);
        is_likely[block] |= loops.is_header(block);
        is_minor[block] =
            !is_likely[block] || frequencies.is_cold(block) || frequencies.block(block) < busiest[slot(index)] * COLD;
        for (edge, next) in end.successors().enumerate() {
            let is_unlikely = matches!(end, Terminator::Branch { .. })
                && frequencies.chance(block, edge) < UNLIKELY
                && loops.innermost(next) == index;
            is_likely[next] |= is_likely[block] && !is_unlikely;
        }
    }
    is_minor
}

fn chances(function: &Function, flow: &Flow, loops: &Loops) -> SecondaryMap<Block, SmallVec<[f64; 2]>> {
    let mut chances = SecondaryMap::with_capacity(function.blocks.len());
    // Whether every path from a block throws.
    let mut doomed = SecondaryMap::<Block, bool>::with_capacity(function.blocks.len());
    for &block in flow.order.iter().rev() {
        let data = &function[block];
        let targets: SmallVec<[Block; 2]> = data.end.successors().collect();
        doomed[block] = match &data.end {
            Terminator::Return(_) => false,
            Terminator::Try { normal, .. } => doomed[normal.target],
            _ => targets.iter().all(|&target| doomed[target]),
        };
        let guess = |&target: &Block| match loops.innermost(block) {
            _ if doomed[target] => THROWS,
            Some(index) if !loops.contains(index, target) => LEAVES_LOOP,
            _ => 1.0,
        };
        let mut weights: SmallVec<[f64; 2]> =
            if data.counts.len() == targets.len() && data.counts.iter().any(|&count| count > 0.0) {
                data.counts.iter().map(|&count| f64::from(count).max(UNSEEN)).collect()
            } else if matches!(data.end, Terminator::Try { .. }) {
                smallvec![1.0, THROWS]
            } else {
                targets.iter().map(guess).collect()
            };
        let total: f64 = weights.iter().sum();
        weights.iter_mut().for_each(|weight| *weight /= total);
        chances[block] = weights;
    }
    chances
}
