//! Where an instruction stands in the JSR-133 cookbook's table.

use crate::ir::{Cause, Fence, Mode, Op, Orderings};

/// An access or monitor operation that orders others.
#[derive(Clone, Copy)]
pub struct Synchronisation {
    pub cause: Cause,
    /// It comes before every later access.
    pub acquires: bool,
    /// It comes after every earlier access.
    pub releases: bool,
}

impl Synchronisation {
    pub fn of(op: &Op) -> Option<Synchronisation> {
        let (reads, writes, mode) = match *op {
            Op::Load(_, mode) => (true, false, mode),
            Op::Store(_, _, mode) => (false, true, mode),
            Op::Update(_, _, mode) => (true, true, mode),
            Op::Lock(_) => return Some(Synchronisation { cause: Cause::Monitor, acquires: true, releases: false }),
            Op::Unlock(_) => return Some(Synchronisation { cause: Cause::Monitor, acquires: false, releases: true }),
            _ => return None,
        };
        let (cause, acquires, releases) = match mode {
            Mode::Plain | Mode::Final | Mode::Opaque => return None,
            Mode::Acquire => (Cause::Acquire, reads, false),
            Mode::Release => (Cause::Release, false, writes),
            Mode::Volatile | Mode::Unknown => (Cause::Volatile, reads, writes),
        };
        Some(Synchronisation { cause, acquires, releases })
    }

    /// Whether it takes part in the synchronisation order (JLS 17.4.4), and so in StoreLoad pairs.
    pub fn is_sequential(self) -> bool {
        matches!(self.cause, Cause::Volatile | Cause::Monitor)
    }
}

pub fn fence_kinds(fence: Fence) -> Orderings {
    match fence {
        Fence::Acquire => Orderings::ACQUIRE,
        Fence::Release => Orderings::RELEASE,
        Fence::LoadLoad => Orderings::LOAD_LOAD,
        Fence::StoreStore => Orderings::STORE_STORE,
        Fence::Full => Orderings::ALL,
        Fence::Gap => Orderings::NONE,
    }
}
