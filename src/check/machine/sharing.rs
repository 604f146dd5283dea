//! Learns which variables threads share, so that only accesses to those become events.
//!
//! A search goes in rounds. In each, a variable that is not known to be shared lives in the memory of
//! whichever thread touches it, and the touch is noted. If two threads have touched it and one has
//! written it, it is shared from the next round on, and this round is thrown away.
//!
//! Sound because an execution is exact up to its first such conflict, so a round explores that far
//! and sees the conflict. A round that sees none has kept only variables that one thread uses, or
//! that nobody writes.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU32, Ordering::Relaxed};

use parking_lot::Mutex;

use super::early::EarlyUse;
use super::value::{Shape, Word};
use crate::check::ThreadId;
use crate::check::action::Origin;
use crate::name::Name;
use crate::program::Trust;

/// Who has used the slots of the objects that are made at one place. An array's elements count as one.
pub struct Usage {
    slots: Box<[Slot]>,
    /// Stands in for the identity hash of an object that the program did not make.
    pub site: u64,
    pub birth: Birth,
    pub joins: super::joins::Joins,
    /// How early initialisers that did not make them have used them.
    pub early_uses: OnceLock<Mutex<Vec<EarlyUse>>>,
    /// Whether they are threads whose monitors the user's code takes.
    pub is_locked_thread: AtomicBool,
    /// Of synchronisers: what the program asks of them, which their contracts must then keep track of.
    pub watched: AtomicU8,
}

/// How the objects of one place are made.
#[derive(Default)]
pub struct Birth {
    /// `None` if no thread makes them.
    pub origin: Option<Origin>,
    /// Whether the code of an input or of the class path makes them itself.
    pub is_users: bool,
    /// The class whose initialiser makes them.
    pub initialiser: Option<Name>,
    /// Whether the initialiser of one of the user's classes makes them.
    pub is_static: bool,
    /// The input whose early initialisation makes them.
    pub early_class: Option<Name>,
}

impl Birth {
    pub fn new(origin: Origin, initialising: Option<(Name, Trust)>, is_early: bool, is_users: bool) -> Birth {
        Birth {
            origin: Some(origin),
            is_users,
            initialiser: initialising.map(|(class, _)| class),
            is_static: initialising.is_some_and(|(_, trust)| trust != Trust::Platform),
            early_class: initialising.filter(|&(_, trust)| is_early && trust == Trust::Input).map(|(class, _)| class),
        }
    }
}

const SEVERAL: u32 = u32::MAX;

#[derive(Default)]
struct Slot {
    /// The number of the one thread that has used it, plus one; or [`SEVERAL`].
    user: AtomicU32,
    is_written: AtomicU32,
    /// 0 if it is not known to be shared.
    shared_from_round: AtomicU32,
    reading: AtomicU8,
}

/// What is known of whether a slot is read once the threads have started.
const UNREAD: u8 = 0;
const LEFT_OUT: u8 = 1;
const READ: u8 = 2;

/// Who has been seen to use a slot.
#[derive(Clone, Copy, Hash)]
pub enum Users {
    None,
    /// And whether it has written.
    One(ThreadId, bool),
    Readers,
    /// Every access is an event.
    Shared,
}

impl Usage {
    pub fn new(shape: &Shape, site: u64, birth: Birth) -> Usage {
        let slots = (0..Word::SORTS + shape.fields.len().max(1)).map(|_| Slot::default()).collect();
        Usage {
            slots,
            site,
            birth,
            joins: Default::default(),
            early_uses: OnceLock::new(),
            is_locked_thread: AtomicBool::new(false),
            watched: AtomicU8::new(0),
        }
    }

    /// Slots that count as one have the same index.
    pub fn index_of(&self, slot: u32) -> usize {
        Word::of_slot(slot).map_or(Word::SORTS + slot as usize, Word::sort).min(self.slots.len() - 1)
    }

    fn slot(&self, slot: u32) -> &Slot {
        &self.slots[self.index_of(slot)]
    }

    pub fn users(&self, round: u32) -> impl Iterator<Item = Users> {
        self.slots.iter().map(move |slot| match slot.user.load(Relaxed) {
            0 => Users::None,
            SEVERAL if (1..=round).contains(&slot.shared_from_round.load(Relaxed)) => Users::Shared,
            SEVERAL => Users::Readers,
            user => Users::One((user - 1) as ThreadId, slot.is_written.load(Relaxed) != 0),
        })
    }

    /// Whether nobody has read a slot, so that a state need not hold it.
    pub fn can_be_left_out(&self, slot: u32) -> bool {
        let reading = &self.slot(slot).reading;
        reading.load(Relaxed) != READ && reading.compare_exchange(UNREAD, LEFT_OUT, Relaxed, Relaxed) != Err(READ)
    }

    /// Notes a read.
    pub fn was_wrongly_left_out(&self, slot: u32) -> bool {
        let reading = &self.slot(slot).reading;
        reading.load(Relaxed) != READ && reading.swap(READ, Relaxed) == LEFT_OUT
    }

    pub fn is_shared(&self, slot: u32, round: u32) -> bool {
        (1..=round).contains(&self.slot(slot).shared_from_round.load(Relaxed))
    }

    /// Notes an access that is not an event, and says whether it should have been one.
    pub fn conflicts(&self, slot: u32, thread: ThreadId, writes: bool, round: u32) -> bool {
        use std::sync::atomic::Ordering::SeqCst;
        let slot = self.slot(slot);
        let user = u32::from(thread) + 1;
        let with_user =
            |known: u32| (known != user && known != SEVERAL).then_some(if known == 0 { user } else { SEVERAL });
        let _unchanged = slot.user.fetch_update(SeqCst, SeqCst, with_user);
        if writes && slot.is_written.load(SeqCst) == 0 {
            slot.is_written.store(1, SeqCst);
        }
        let conflicts = slot.is_written.load(SeqCst) != 0 && slot.user.load(SeqCst) == SEVERAL;
        if conflicts {
            slot.shared_from_round.store(round + 1, Relaxed);
        }
        conflicts
    }
}
