//! Learns which bytes of a `byte[]` the program accesses as one wider variable: atomically, or from
//! several threads.
//!
//! From then on those bytes are one slot, which starts as what the set-up left in them. Sound because
//! a round that has already raced on the separate bytes is thrown away, and every later access to any
//! of them goes to the joined slot or ends the search there.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use parking_lot::RwLock;

use crate::ir::Basic;

/// Of the arrays that are made at one place, by first byte: the type, and the first round to use it.
#[derive(Default)]
pub struct Joins(OnceLock<RwLock<BTreeMap<u32, (Basic, u32)>>>);

/// A joined slot is its first byte's index, with its type's place here, plus one, above that.
const TYPES: [Basic; 6] = [Basic::Char, Basic::Short, Basic::Int, Basic::Float, Basic::Long, Basic::Double];
const INDEX_BITS: u32 = 28;

/// The first byte and the type of a joined slot.
pub fn parts(slot: u32) -> Option<(u32, Basic)> {
    Some((slot % (1 << INDEX_BITS), *TYPES.get((slot >> INDEX_BITS).checked_sub(1)? as usize)?))
}

impl Joins {
    /// The slot that holds a byte in this round.
    pub fn slot(&self, byte: u32, round: u32) -> u32 {
        let joined = || {
            let joins = self.0.get()?.read();
            let (&first, &(basic, from_round)) = joins.range(..=byte).next_back()?;
            let tag = TYPES.iter().position(|&it| it == basic)? as u32 + 1;
            (byte < first + basic.size() && from_round <= round).then_some(tag << INDEX_BITS | first)
        };
        joined().unwrap_or(byte)
    }

    /// Says whether it could: a byte is part of at most one wider variable.
    pub fn join(&self, first: u32, basic: Basic, from_round: u32) -> bool {
        let mut joins = self.0.get_or_init(RwLock::default).write();
        match joins.range(..first + basic.size()).next_back() {
            Some((&other, &(held, _))) if first < other + held.size() => other == first && held.size() == basic.size(),
            _ => joins.insert(first, (basic, from_round)).is_none(),
        }
    }
}
