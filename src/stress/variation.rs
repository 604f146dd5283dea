//! The choices that one round makes.

use std::fmt;

use fastrand::Rng;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variation {
    /// The samples in a batch: a power of two.
    pub size: usize,
    /// The actors start so many samples together, then wait for the next start.
    pub stride: usize,
    /// The nanoseconds from one start to the next.
    pub period: usize,
    /// Each actor starts up to so many nanoseconds late.
    pub jitter: usize,
    /// The unused states between two that are used.
    pub gap: usize,
    /// Whether the states are visited out of their order in memory.
    pub is_shuffled: bool,
    /// Whether each actor reads the states first, so that its loads hit and its stores wait.
    pub touches: bool,
    pub build: Build,
    /// Decides which actor gets which CPU, and which race together if there are too few.
    pub seating: u64,
}

/// The choices that need code of their own. There are few, so a long run takes no more memory than a short one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Build {
    pub layout: Layout,
    /// For [`optimise::Options::varied`](crate::optimise::Options::varied).
    pub compiler: u64,
    /// Whether the actors, or only their stores, are held up at random between accesses.
    pub is_hindered: bool,
}

impl Build {
    const fn of(layout: Layout) -> Build {
        Build { layout, compiler: 0, is_hindered: false }
    }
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

const COMPILERS: [u64; 2] = [0, 0b11111];

const LONGEST_PERIOD: usize = 2_000;

impl Variation {
    /// Where the search starts for each layout.
    pub const FIRST: [Variation; 3] = [
        Variation::PACED,
        Variation {
            build: Build::of(Layout::ReusedObjects),
            size: 2048,
            stride: 2048,
            touches: true,
            ..Variation::PACED
        },
        Variation { build: Build::of(Layout::NewObjects), size: 2048, stride: 16, period: 400, ..Variation::PACED },
    ];

    /// About as many stores as a store buffer holds, in about the time that one takes to reach another CPU.
    const PACED: Variation = Variation {
        size: 16384,
        stride: 32,
        period: 140,
        jitter: 0,
        gap: 0,
        is_shuffled: false,
        touches: false,
        build: Build::of(Layout::Columns),
        seating: 0,
    };

    /// Its timing nudged, to climb from a good variation, or some or all of its choices made afresh.
    /// The layout stays.
    pub fn mutated(self, random: &mut Rng) -> Variation {
        fn pick<T: Copy>(random: &mut Rng, share: f32, old: T, choices: &[T]) -> T {
            if random.f32() < share { any(random, choices) } else { old }
        }
        let share = any(random, &[0.0, 0.15, 0.3, 1.0]);
        let stride = pick(random, share, self.stride, &[1, 8, 32, 48, 64, 96, 256, 4096]);
        let period = pick(random, share, self.period * stride / self.stride, &[0, 100, 200, 400, 1000]);
        let nudged = (period as f32 * 1.3_f32.powf(2.0 * random.f32() - 1.0)) as usize;
        Variation {
            stride,
            period: nudged.min(LONGEST_PERIOD),
            size: pick(random, share, self.size, &[256, 2048, 8192, 16384]),
            jitter: pick(random, share, self.jitter, &[0, 0, 30, 200]),
            gap: pick(random, share, self.gap, &[0, 0, 1, 3, 7]),
            is_shuffled: pick(random, share, self.is_shuffled, &[false, false, true]),
            touches: pick(random, share, self.touches, &[false, true]),
            build: Build { compiler: pick(random, share, self.build.compiler, &COMPILERS), ..self.build },
            seating: random.u64(..),
        }
    }

    /// Hindered actors soon drift apart, so they start nearly every sample together.
    pub fn hindered(random: &mut Rng) -> Variation {
        let (stride, layout) = (any(random, &[1, 1, 4]), any(random, &[Layout::Columns, Layout::ReusedObjects]));
        Variation {
            size: 512,
            stride,
            period: stride * any(random, &[300, 500, 800]),
            jitter: any(random, &[0, 100]),
            gap: any(random, &[0, 3]),
            is_shuffled: random.bool(),
            touches: random.bool(),
            build: Build { is_hindered: true, ..Build::of(layout) },
            seating: random.u64(..),
        }
    }
}

fn any<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

impl fmt::Display for Variation {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Variation { size, stride, period, jitter, gap, .. } = self;
        write!(formatter, "batches of {size}, {stride} every {period} ns, jitter {jitter} ns, gap {gap}")?;
        let flags = [
            (self.is_shuffled, "shuffled"),
            (self.touches, "cached first"),
            (self.build.layout == Layout::ReusedObjects, "states reused"),
            (self.build.layout == Layout::Columns, "fields in columns"),
            (self.build.compiler != 0, "less optimised"),
        ];
        flags.iter().filter(|(is_set, _)| *is_set).try_for_each(|(_, name)| write!(formatter, ", {name}"))
    }
}
