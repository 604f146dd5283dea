//! The counters with which quickly compiled code records how it runs.

use rustc_hash::FxHashMap;

use crate::ir::{Block, Value};

/// Classes share a bucket if their numbers agree in the low bits.
pub const RECEIVER_BUCKETS: u32 = 8;

/// For each instruction that is counted exactly, the address of its `AtomicU64`.
pub type Tallies = FxHashMap<Value, u64>;

/// Each counter is an `i32`, named by its offset in bytes from `base`. Threads race to update them.
#[derive(Default)]
pub struct Probes {
    pub base: u64,
    /// Counts down at each call. Below zero, the code calls [`Helper::Hot`](super::Helper::Hot).
    pub entry: u32,
    /// By the loop's header.
    pub loops: FxHashMap<Block, LoopProbe>,
    /// For a block that ends in a branch or a switch, the first of a counter for each edge. They
    /// run from the last edge to the first, so that a branch's condition is an index.
    pub edges: FxHashMap<Block, u32>,
    /// For a virtual or interface call, the first of its buckets: a count, then a class number.
    pub receivers: FxHashMap<Value, u32>,
}

pub struct LoopProbe {
    /// Counts down at each iteration, as [`Probes::entry`] does.
    pub counter: u32,
    /// The arguments of the code that takes over from this point.
    pub live: Vec<Value>,
}
