//! The counters of a quickly compiled method, and what they say.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI32};

use crate::ir::{Block, Dispatch, Flow, Function, Op, Terminator};
use crate::native::{LoopProbe, Probes, RECEIVER_BUCKETS};
use crate::optimise::{Receivers, live_values};
use crate::runtime::memory::address;
use crate::runtime::vm;

const COUNTER: u32 = size_of::<AtomicI32>() as u32;

pub struct Profile {
    pub probes: Probes,
    counters: Box<[AtomicI32]>,
    /// The method's entry, then the header of each loop.
    pub starts: Vec<Start>,
}

/// A place at which optimised code can take over.
pub struct Start {
    pub block: Block,
    pub counter: u32,
    pub is_requested: AtomicBool,
    /// Whether its counter has run out since the queue last looked.
    pub is_repeated: AtomicBool,
    pub code: OnceLock<usize>,
}

impl Profile {
    /// The method is hot after so many calls, or so many iterations of one loop.
    pub fn new(function: &Function, calls: i32, iterations: i32) -> Profile {
        let mut counters = Vec::new();
        let mut add = |count: usize, value: i32| {
            counters.extend((0..count).map(|_| AtomicI32::new(value)));
            (counters.len() - count) as u32 * COUNTER
        };
        let start = |block, counter| Start {
            block,
            counter,
            is_requested: false.into(),
            is_repeated: false.into(),
            code: OnceLock::new(),
        };
        let mut probes = Probes { entry: add(1, calls), ..Probes::default() };
        let mut starts = vec![start(Block::ENTRY, probes.entry)];
        let flow = Flow::new(function);
        for &block in &flow.order {
            let data = &function[block];
            let is_landing = data.body.iter().any(|&value| function[value].op == Op::Caught);
            if !is_landing && flow.predecessors[block].iter().any(|&latch| flow.dominates(block, latch)) {
                starts.push(start(block, add(1, iterations)));
            }
            if matches!(data.end, Terminator::Branch { .. } | Terminator::Switch { .. }) {
                probes.edges.insert(block, add(data.end.edges().len(), 0));
            }
            for &value in &data.body {
                if matches!(function[value].op, Op::Call(Dispatch::Virtual | Dispatch::Interface, ..)) {
                    probes.receivers.insert(value, add(2 * RECEIVER_BUCKETS as usize, 0));
                }
            }
        }
        if let [_, loops @ ..] = &starts[..]
            && !loops.is_empty()
        {
            let mut live = live_values(function, &flow, &loops.iter().map(|start| start.block).collect::<Vec<Block>>());
            for &Start { block, counter, .. } in loops {
                probes.loops.insert(block, LoopProbe { counter, live: live.remove(&block).unwrap_or_default() });
            }
        }
        let counters: Box<[AtomicI32]> = counters.into();
        probes.base = address(&*counters) as u64;
        Profile { probes, counters, starts }
    }

    pub fn set(&self, counter: u32, value: i32) {
        self.counters[(counter / COUNTER) as usize].store(value, Relaxed);
    }

    fn read(&self, first: u32, index: usize) -> u32 {
        self.counters[(first / COUNTER) as usize + index].load(Relaxed) as u32
    }

    /// Fills in how often each edge has been taken.
    pub fn annotate(&self, function: &mut Function) {
        for (&block, &first) in &self.probes.edges {
            let edges = function[block].end.edges().len();
            function[block].counts = (0..edges).rev().map(|index| self.read(first, index) as f32).collect();
        }
    }

    pub fn receivers(&self, function: &Function, bci: u32) -> Receivers {
        let mut receivers = Receivers::default();
        for (_, &first) in self.probes.receivers.iter().filter(|(call, _)| function[**call].site.bci == bci) {
            for bucket in 0..RECEIVER_BUCKETS as usize {
                match (self.read(first, 2 * bucket), self.read(first, 2 * bucket + 1)) {
                    (0, _) | (_, 0) => {}
                    (count, number) => receivers.classes.push((vm().classes.numbered(number as u16).name, count)),
                }
            }
        }
        receivers.classes.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        receivers
    }
}
