//! What a thread does that another thread could notice.

use std::ops::BitOr;
use std::sync::Arc;

use super::machine::{Datum, Object};
use crate::barriers::Form;
use crate::ir::{MethodRef, Mode, Orderings, Point};

/// The place of an event among those of its thread.
pub type Index = u32;

/// The number of a thread, which is the same in every execution.
pub type ThreadId = u16;

#[derive(Clone)]
pub struct Action {
    pub kind: Kind,
    pub purpose: Purpose,
    pub mode: Mode,
    /// Whether it takes its place in the synchronisation order, but neither acquires nor releases.
    pub is_bare: bool,
    /// The sort of instruction that makes it, on a CPU.
    pub form: Form,
    /// `None` for an access that matters only for what it orders, since no other thread shares it.
    pub location: Option<Location>,
    /// The object that holds the location, or that is frozen.
    pub holder: Option<Arc<Object>>,
    pub slot: u32,
    /// What the location holds before any write.
    pub initial: Datum,
    /// Whether a write stores what its method has computed from the same field.
    pub is_rewrite: bool,
    /// What a write stores.
    pub value: Datum,
    pub dependencies: Dependencies,
    pub origin: Origin,
    /// Where in the origin's method it is, unless that only holds the method reference that makes it.
    pub bci: Option<u32>,
    /// The gaps, and the fences that made no event, which its thread has passed since its previous action.
    pub passed: Option<Arc<Vec<Point>>>,
    /// How many instructions its thread had run before.
    pub instruction: u64,
    pub output: Option<Output>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Read,
    Write,
    /// The write of an atomic update. It comes straight after its read.
    UpdateWrite,
    /// A fence of the program's, or a CPU's barrier instruction.
    Barrier(Orderings),
    /// The end of a constructor that wrote a final field.
    Freeze,
    /// One of so many ways to go on.
    Choice(u16),
    /// Something that may happen for no reason. Way 0 is that it does not.
    Spurious,
    /// A limit on a wait runs out. This one blocks until nothing else can go on.
    Expiry,
    /// A short limit runs out.
    TimeOut,
    /// Starts this thread.
    Start(ThreadId),
    Begin,
    End,
    /// Waits for this thread's end.
    Join(ThreadId),
}

/// What an access is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Variable,
    /// One half of a plain read of a `long` or `double`.
    HighHalf,
    LowHalf,
    Lock,
    Unlock,
    /// The runtime's own state: a permit, a wait set, whether a class is initialised.
    Runtime,
    /// A synchroniser's cell. It is volatile, but a read acquires and a write releases only if it `orders`.
    Contract {
        orders: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Location {
    pub object: u64,
    pub slot: u32,
}

#[derive(Clone)]
pub enum Output {
    Text(Arc<str>),
    Exit(i32),
}

/// Where in the program a thread is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Origin {
    /// The innermost method of the inputs, or else of the class path, or else of all.
    pub method: MethodRef,
    pub line: u32,
    /// The library method that it has called, if any.
    pub within: Option<MethodRef>,
    /// Whether it is inside a library class that synchronises for itself, and touches nothing of the user's.
    pub trusted: bool,
    /// Whether it is a trusted plain access of the class path's, so that a race on it is still worth a note.
    pub is_noted: bool,
}

/// The earlier reads of its thread that an action could not do without.
#[derive(Clone, Default)]
pub struct Dependencies {
    pub address: Reads,
    pub data: Reads,
    /// Those that a branch or a check has tested since the thread's previous action.
    pub control: Reads,
    /// The read that gave the object that is accessed.
    pub base: Option<Index>,
    /// A read whose every change would change the value written, if no other read changed.
    pub copied: Option<Index>,
}

/// A set of reads, in ascending order.
#[derive(Clone, Default)]
pub struct Reads(Option<Arc<Vec<Index>>>);

impl Reads {
    pub fn as_slice(&self) -> &[Index] {
        self.0.as_ref().map_or(&[], |reads| reads)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn contains(&self, read: Index) -> bool {
        self.as_slice().binary_search(&read).is_ok()
    }

    pub fn keep_latest(&mut self, most: usize) {
        if let Some(surplus) = self.as_slice().len().checked_sub(most + 1) {
            *self = self.as_slice()[surplus + 1..].iter().copied().collect();
        }
    }

    pub fn add(&mut self, other: &Reads) {
        if self.is_empty() {
            self.clone_from(other);
        } else if !other.as_slice().iter().all(|&read| self.contains(read)) {
            *self = self.as_slice().iter().chain(other.as_slice()).copied().collect();
        }
    }
}

impl FromIterator<Index> for Reads {
    fn from_iter<I: IntoIterator<Item = Index>>(reads: I) -> Reads {
        let mut reads: Vec<Index> = reads.into_iter().collect();
        reads.sort_unstable();
        reads.dedup();
        Reads((!reads.is_empty()).then(|| Arc::new(reads)))
    }
}

impl Action {
    pub fn new(kind: Kind, origin: Origin) -> Action {
        Action {
            kind,
            purpose: Purpose::Variable,
            mode: Mode::Plain,
            is_bare: false,
            form: Form::Plain,
            location: None,
            holder: None,
            slot: 0,
            initial: Datum::ZERO,
            is_rewrite: false,
            value: Datum::ZERO,
            dependencies: Dependencies::default(),
            origin,
            bci: None,
            passed: None,
            instruction: 0,
            output: None,
        }
    }

    pub fn point(&self) -> Option<Point> {
        Some(Point { method: self.origin.method, bci: self.bci? })
    }

    /// How many answers it can be given, if it is no read.
    pub fn ways(&self) -> u16 {
        match self.kind {
            Kind::Choice(ways) => ways,
            Kind::Spurious => 2,
            _ => 1,
        }
    }

    pub fn tags(&self) -> Tags {
        let (mode, form) = (self.mode, self.form);
        let orders = self.purpose != Purpose::Contract { orders: false } && !self.is_bare;
        let access = Tags::ACCESS
            | Tags::COHERENT.when(!mode.is_plain())
            | Tags::VOLATILE.when(mode.is_volatile())
            | Tags::FINAL.when(mode == Mode::Final)
            | Tags::LOCKED.when(form == Form::Full);
        Tags::EVENT
            | match self.kind {
                Kind::Read => {
                    let is_ldar = matches!(form, Form::Acquire | Form::AcquireRelease);
                    (access | Tags::READ)
                        | Tags::ACQUIRE.when(orders && (mode.is_volatile() || mode == Mode::Acquire))
                        | Tags::LDAR.when(is_ldar)
                        | Tags::LDAPR.when(is_ldar || form == Form::WeakAcquire)
                }
                Kind::Write | Kind::UpdateWrite => {
                    let releases = (mode.is_volatile() || mode == Mode::Release) && self.purpose != Purpose::Lock;
                    (access | Tags::WRITE)
                        | Tags::UPDATE.when(self.kind == Kind::UpdateWrite)
                        | Tags::RELEASE.when(orders && releases)
                        | Tags::STLR.when(matches!(form, Form::Release | Form::AcquireRelease))
                }
                Kind::Barrier(kinds) => Tags::barrier(kinds),
                Kind::Freeze => Tags::FREEZE,
                Kind::Start(_) | Kind::Begin | Kind::End | Kind::Join(_) => Tags::THREAD,
                Kind::Choice(_) | Kind::Spurious | Kind::Expiry | Kind::TimeOut => Tags::NONE,
            }
    }
}

/// The sets of events that a model can speak of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Tags(u32);

impl Tags {
    pub const NONE: Tags = Tags(0);
    pub const LOAD_LOAD: Tags = Tags(1);
    pub const LOAD_STORE: Tags = Tags(1 << 1);
    pub const STORE_STORE: Tags = Tags(1 << 2);
    pub const STORE_LOAD: Tags = Tags(1 << 3);
    pub const FULL_BARRIER: Tags = Tags(0b1111);
    pub const ACCESS: Tags = Tags(1 << 4);
    pub const READ: Tags = Tags(1 << 5);
    pub const WRITE: Tags = Tags(1 << 6);
    pub const UPDATE: Tags = Tags(1 << 7);
    pub const FREEZE: Tags = Tags(1 << 8);
    /// A thread's start, beginning, end or join.
    pub const THREAD: Tags = Tags(1 << 9);
    /// Opaque or stronger.
    pub const COHERENT: Tags = Tags(1 << 10);
    pub const ACQUIRE: Tags = Tags(1 << 11);
    pub const RELEASE: Tags = Tags(1 << 12);
    /// In the synchronisation order.
    pub const VOLATILE: Tags = Tags(1 << 13);
    pub const FINAL: Tags = Tags(1 << 14);
    pub const LDAR: Tags = Tags(1 << 15);
    /// Made by `ldapr` or by something stronger.
    pub const LDAPR: Tags = Tags(1 << 16);
    pub const STLR: Tags = Tags(1 << 17);
    /// Made by an instruction that is a full barrier.
    pub const LOCKED: Tags = Tags(1 << 18);
    /// A read whose write is made whatever the read gives, as another execution has shown.
    pub const JUSTIFIED: Tags = Tags(1 << 19);
    /// Every event has this one.
    pub const EVENT: Tags = Tags(1 << 20);

    fn barrier(kinds: Orderings) -> Tags {
        kinds.iter().fold(Tags::NONE, |tags, kind| tags | Tags(1 << kind as u32))
    }

    pub fn when(self, holds: bool) -> Tags {
        if holds { self } else { Tags::NONE }
    }

    /// Whether it has every one of `wanted`.
    pub fn has(self, wanted: Tags) -> bool {
        self.0 & wanted.0 == wanted.0
    }

    pub fn has_any(self, wanted: Tags) -> bool {
        self.0 & wanted.0 != 0
    }
}

impl BitOr for Tags {
    type Output = Tags;

    fn bitor(self, other: Tags) -> Tags {
        Tags(self.0 | other.0)
    }
}
