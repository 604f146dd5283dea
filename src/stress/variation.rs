//! The choices that one round makes.

use std::fmt;

use fastrand::Rng;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variation {
    /// The samples in a batch: a power of two.
    pub size: usize,
    /// The actors wait for each other after so many samples.
    pub stride: usize,
    /// After that wait, each idles for up to so many cycles.
    pub jitter: u32,
    /// The unused states between two that are used.
    pub gap: usize,
    /// Whether the states are visited out of their order in memory.
    pub is_shuffled: bool,
    /// Whether each actor reads the states first, so that its loads hit and its stores wait.
    pub touches: bool,
    pub layout: Layout,
    /// For [`optimise::Options::varied`](crate::optimise::Options::varied).
    pub compiler: u64,
    /// Decides which actor gets which CPU, and which race together if there are too few.
    pub seating: u64,
}

/// Where a test does not allow one of these, it gets the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layout {
    NewObjects,
    /// Cleared for each batch.
    ReusedObjects,
    /// Each field in an array of its own, so that a cache line holds one variable of many samples.
    Columns,
}

/// Each is compiled once, so that a long run takes no more memory than a short one.
const COMPILERS: [u64; 3] = [0, 0b11111, 0b00100];

impl Variation {
    pub const FIRST: Variation = Variation {
        size: 2048,
        stride: 256,
        jitter: 0,
        gap: 0,
        is_shuffled: false,
        touches: false,
        layout: Layout::Columns,
        compiler: 0,
        seating: 0,
    };

    /// Some of its choices made afresh: few, to climb from a good variation, or all.
    pub fn mutated(self, random: &mut Rng) -> Variation {
        fn pick<T: Copy>(random: &mut Rng, share: f32, old: T, choices: &[T]) -> T {
            if random.f32() < share { choices[random.usize(..choices.len())] } else { old }
        }
        let share = if random.bool() { 0.25 } else { 1.0 };
        Variation {
            size: pick(random, share, self.size, &[256, 1024, 2048, 4096, 16384]),
            stride: pick(random, share, self.stride, &[1, 8, 32, 64, 128, 256, 512, 1024, 4096]),
            jitter: pick(random, share, self.jitter, &[0, 0, 32, 256]),
            gap: pick(random, share, self.gap, &[0, 0, 1, 3, 7]),
            is_shuffled: pick(random, share, self.is_shuffled, &[false, false, true]),
            touches: pick(random, share, self.touches, &[false, true]),
            layout: pick(random, share, self.layout, &[Layout::NewObjects, Layout::ReusedObjects, Layout::Columns]),
            compiler: pick(random, share, self.compiler, &COMPILERS),
            seating: random.u64(..),
        }
    }
}

impl fmt::Display for Variation {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Variation { size, stride, jitter, gap, .. } = self;
        write!(formatter, "batches of {size}, in step every {stride}, jitter {jitter}, gap {gap}")?;
        let flags = [
            (self.is_shuffled, "shuffled"),
            (self.touches, "cached first"),
            (self.layout == Layout::ReusedObjects, "states reused"),
            (self.layout == Layout::Columns, "fields in columns"),
            (self.compiler != 0, "less optimised"),
        ];
        flags.iter().filter(|(is_set, _)| *is_set).try_for_each(|(_, name)| write!(formatter, ", {name}"))
    }
}
