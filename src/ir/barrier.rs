//! A memory barrier as the IR holds it.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use super::Value;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Barrier {
    /// The orderings that the Java memory model needs here. They bind the compiler on every target.
    pub kinds: Orderings,
    /// The orderings that the CPU must keep here, which choose the instruction.
    ///
    /// It lacks a kind that a neighbouring instruction gives (`ldar`, `lock cmpxchg`). On POWER it
    /// has StoreLoad wherever a `sync` is needed.
    pub fenced: Orderings,
    /// Why it is here.
    pub duties: Vec<Duty>,
}

impl Barrier {
    /// A barrier of all four kinds that belongs to no access.
    pub const FULL: Barrier = Barrier { kinds: Orderings::ALL, fenced: Orderings::ALL, duties: Vec::new() };
}

/// One pair that a barrier keeps in order. Where it serves many, this is the nearest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Duty {
    pub kinds: Orderings,
    pub cause: Cause,
    pub first: Party,
    pub second: Party,
    pub position: Position,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    Volatile,
    Acquire,
    Release,
    Fence,
    Monitor,
    Final,
    Allocation,
    /// An object is published whose volatile or release stores were made without barriers.
    Publication,
    /// All processors must see volatile accesses in one order.
    TotalOrder,
}

impl Cause {
    pub fn name(self) -> &'static str {
        ["volatile", "acquire", "release", "fence", "monitor", "final", "allocation", "publication", "total order"]
            [self as usize]
    }
}

/// One side of a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Party {
    Instruction(Value),
    /// Whatever may come before or after.
    Anything,
    /// What the caller did before the call.
    Entry,
    /// What the caller does after a return.
    Return,
    /// What a handler in some caller does.
    Throw,
}

/// Where a barrier stands, compared with where the cookbook's recipe puts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Position {
    Recipe,
    /// Elsewhere between the pair, where it runs as often or joins another barrier.
    Moved,
    /// On a path that is taken less often.
    ColdPath,
    OutOfLoop,
}

/// A kind of barrier: earlier accesses of the first sort come before later ones of the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ordering {
    LoadLoad,
    LoadStore,
    StoreStore,
    StoreLoad,
}

impl Ordering {
    pub const ALL: [Ordering; 4] = [Ordering::LoadLoad, Ordering::LoadStore, Ordering::StoreStore, Ordering::StoreLoad];

    pub fn name(self) -> &'static str {
        ["LoadLoad", "LoadStore", "StoreStore", "StoreLoad"][self as usize]
    }
}

/// A set of [`Ordering`]s.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Orderings(u8);

impl Orderings {
    pub const NONE: Orderings = Orderings(0);
    pub const LOAD_LOAD: Orderings = Orderings::of(Ordering::LoadLoad);
    pub const LOAD_STORE: Orderings = Orderings::of(Ordering::LoadStore);
    pub const STORE_STORE: Orderings = Orderings::of(Ordering::StoreStore);
    pub const STORE_LOAD: Orderings = Orderings::of(Ordering::StoreLoad);
    pub const ACQUIRE: Orderings = Orderings::LOAD_LOAD.union(Orderings::LOAD_STORE);
    pub const RELEASE: Orderings = Orderings::LOAD_STORE.union(Orderings::STORE_STORE);
    pub const ALL_BUT_STORE_LOAD: Orderings = Orderings::ACQUIRE.union(Orderings::RELEASE);
    pub const ALL: Orderings = Orderings::ALL_BUT_STORE_LOAD.union(Orderings::STORE_LOAD);

    pub const fn of(kind: Ordering) -> Orderings {
        Orderings(1 << kind as u8)
    }

    pub const fn union(self, other: Orderings) -> Orderings {
        Orderings(self.0 | other.0)
    }

    /// Whether it has every one of `other`.
    pub fn contains(self, other: Orderings) -> bool {
        self & other == other
    }

    pub fn is_empty(self) -> bool {
        self == Orderings::NONE
    }

    pub fn iter(self) -> impl Iterator<Item = Ordering> {
        Ordering::ALL.into_iter().filter(move |&kind| self.contains(Orderings::of(kind)))
    }
}

impl FromIterator<Ordering> for Orderings {
    fn from_iter<I: IntoIterator<Item = Ordering>>(kinds: I) -> Orderings {
        kinds.into_iter().map(Orderings::of).fold(Orderings::NONE, Orderings::union)
    }
}

impl BitOr for Orderings {
    type Output = Orderings;

    fn bitor(self, other: Orderings) -> Orderings {
        self.union(other)
    }
}

impl BitOrAssign for Orderings {
    fn bitor_assign(&mut self, other: Orderings) {
        *self = self.union(other);
    }
}

impl BitAnd for Orderings {
    type Output = Orderings;

    fn bitand(self, other: Orderings) -> Orderings {
        Orderings(self.0 & other.0)
    }
}

impl Sub for Orderings {
    type Output = Orderings;

    fn sub(self, other: Orderings) -> Orderings {
        Orderings(self.0 & !other.0)
    }
}

impl fmt::Display for Orderings {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&self.iter().map(Ordering::name).collect::<Vec<&str>>().join(", "))
    }
}

impl fmt::Debug for Orderings {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{{{self}}}")
    }
}

impl fmt::Display for Barrier {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "barrier {}", self.kinds)?;
        if self.fenced == self.kinds { Ok(()) } else { write!(formatter, " fenced {:?}", self.fenced) }
    }
}
