//! What is known, at one point, of the variables that definite assignment tracks.

use smallvec::SmallVec;

/// It records the doubts, so the default is the state of a point that is never reached: there, every variable is
/// both definitely assigned and definitely unassigned (JLS 16).
#[derive(Clone, Default)]
pub struct State {
    /// Not definitely assigned.
    pub may_be_unassigned: Slots,
    /// Not definitely unassigned.
    pub may_be_assigned: Slots,
}

impl State {
    pub fn declare(&mut self, slot: usize) {
        self.may_be_unassigned.insert(slot);
        self.may_be_assigned.remove(slot);
    }

    pub fn assign(&mut self, slot: usize) {
        self.may_be_unassigned.remove(slot);
        self.may_be_assigned.insert(slot);
    }

    /// Where two paths meet.
    pub fn join(&mut self, other: &State) {
        self.may_be_unassigned.add_all(&other.may_be_unassigned);
        self.may_be_assigned.add_all(&other.may_be_assigned);
    }

    /// After a path has gone through a `finally` block that ends in the state `finally`.
    pub fn pass_through(&mut self, finally: &State) {
        self.may_be_unassigned.keep_only(&finally.may_be_unassigned);
        self.may_be_assigned.add_all(&finally.may_be_assigned);
    }
}

/// A set of small numbers.
#[derive(Clone, Default)]
pub struct Slots(SmallVec<[u64; 2]>);

impl Slots {
    pub fn contains(&self, slot: usize) -> bool {
        self.0.get(slot / 64).is_some_and(|word| word >> (slot % 64) & 1 != 0)
    }

    pub fn insert(&mut self, slot: usize) {
        self.0.resize(self.0.len().max(slot / 64 + 1), 0);
        self.0[slot / 64] |= 1 << (slot % 64);
    }

    pub fn remove(&mut self, slot: usize) {
        if let Some(word) = self.0.get_mut(slot / 64) {
            *word &= !(1 << (slot % 64));
        }
    }

    pub fn add_all(&mut self, other: &Slots) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word |= other);
    }

    fn keep_only(&mut self, other: &Slots) {
        self.0.truncate(other.0.len());
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word &= other);
    }
}
