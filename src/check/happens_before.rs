//! Happens-before (JLS 17.4.5) as vector clocks, with release and acquire modes and fences added.

use smallvec::SmallVec;

use super::action::{Index, Tags};
use super::graph::{Event, Graph, Id, NONE};

const MOST_ENTRIES: usize = 1 << 25;

/// The entries of all of a graph's clocks. An event that acquires nothing new shares the clock before it.
#[derive(Clone, Default)]
pub struct Clocks(Vec<Index>);

/// How many events of each other thread happen before an event.
#[derive(Clone, Copy, Default)]
pub struct Clock {
    first: u32,
    length: u32,
    /// How many entries there were before the event was added.
    mark: u32,
}

impl Clocks {
    pub fn unset(&self) -> Clock {
        Clock { mark: self.0.len() as u32, ..Clock::default() }
    }

    pub fn forget_since(&mut self, clock: Clock) {
        self.0.truncate(clock.mark as usize);
    }

    fn entries(&self, clock: Clock) -> &[Index] {
        &self.0[clock.first as usize..(clock.first + clock.length) as usize]
    }

    fn add(&mut self, entries: &[Index], mark: u32) -> Clock {
        let first = self.0.len() as u32;
        self.0.extend_from_slice(entries);
        Clock { first, length: entries.len() as u32, mark }
    }

    /// A copy that holds only the clocks of these events, which are moved to it.
    pub fn copy_for(&self, events: &mut [Event]) -> Clocks {
        let mut copy = Clocks(Vec::with_capacity(self.0.len()));
        for id in 0..events.len() {
            let (entries, mark) = (self.entries(events[id].clock), copy.0.len() as u32);
            let before = events.get(events[id].previous as usize).map(|event| event.clock).unwrap_or_default();
            events[id].clock =
                if copy.entries(before) == entries { Clock { mark, ..before } } else { copy.add(entries, mark) };
        }
        copy
    }
}

impl Graph {
    /// Whether its clocks have taken all the memory that they may.
    pub fn is_full(&self) -> bool {
        self.clocks.as_ref().is_some_and(|clocks| clocks.0.len() > MOST_ENTRIES)
    }

    /// False in a graph that keeps no clocks.
    pub fn happens_before(&self, first: Id, second: Id) -> bool {
        let (first, second) = (&self[first], &self[second]);
        self.clocks.as_ref().is_some_and(|clocks| match first.thread == second.thread {
            true => first.index < second.index,
            false => {
                clocks.entries(second.clock).get(usize::from(first.thread)).is_some_and(|&seen| seen > first.index)
            }
        })
    }

    /// Works out an event's clock from those of the events that lead to it, and says whether it has changed.
    pub fn set_clock(&mut self, id: Id) -> bool {
        let Some(clocks) = &self.clocks else { return false };
        let event = &self[id];
        let before = self.events.get(event.previous as usize).map(|event| event.clock).unwrap_or_default();
        let mut joined: SmallVec<[Index; 16]> = SmallVec::new();
        let mut join = |from: Id| {
            let (from, known) = (&self[from], clocks.entries(before));
            let thread = usize::from(from.thread);
            if from.thread == event.thread {
                return;
            }
            if joined.is_empty() {
                joined.extend_from_slice(known);
            }
            let other = clocks.entries(from.clock);
            joined.resize(joined.len().max(other.len()).max(thread + 1), 0);
            joined.iter_mut().zip(other).for_each(|(own, &other)| *own = other.max(*own));
            joined[thread] = joined[thread].max(from.index + 1);
        };
        let acquire_fence = Tags::LOAD_LOAD | Tags::LOAD_STORE;
        if event.is(Tags::THREAD) {
            event.source().into_iter().for_each(join);
        } else if event.is(Tags::ACQUIRE) {
            self.releases_seen(id, &mut join);
        } else if event.is(acquire_fence) {
            let unfenced = self.back_from(event.previous).take_while(|&id| !self[id].is(acquire_fence));
            unfenced.filter(|&id| self[id].is(Tags::READ)).for_each(|read| self.releases_seen(read, &mut join));
        }
        let old = event.clock;
        let is_inherited = joined.is_empty() || joined[..] == *clocks.entries(before);
        if *clocks.entries(old) == *if is_inherited { clocks.entries(before) } else { &joined } {
            return false;
        }
        let Some(clocks) = &mut self.clocks else { return false };
        self.events[id as usize].clock =
            if is_inherited { Clock { mark: old.mark, ..before } } else { clocks.add(&joined, old.mark) };
        true
    }

    /// Works out every clock, whatever the order of the events.
    pub fn set_all_clocks(&mut self) {
        while self.ids().fold(false, |has_changed, id| self.set_clock(id) | has_changed) {}
    }

    /// The releases that a read would acquire: that of its write, and of those that updates carried on.
    fn releases_seen(&self, mut read: Id, visit: &mut impl FnMut(Id)) {
        // The bound ends a circle of updates, which only an inconsistent graph has.
        for _ in self.ids() {
            let Some(write) = self[read].source() else { return };
            let release = if self[write].is(Tags::RELEASE) { write } else { self[write].release_fence };
            if release != NONE {
                visit(release);
            }
            read = if self[write].is(Tags::UPDATE) { self[write].previous } else { NONE };
            if read == NONE || (self[write].is(Tags::RELEASE) && self[read].is(Tags::ACQUIRE)) {
                return;
            }
        }
    }
}
