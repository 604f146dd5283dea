//! Happens-before (JLS 17.4.5) as vector clocks, with release and acquire modes and fences added.

use super::action::Tags;
use super::graph::{Clock, Graph, Id, NONE};
use super::machine::MAX_THREADS;

impl Graph {
    /// False in a graph that keeps no clocks.
    pub fn happens_before(&self, first: Id, second: Id) -> bool {
        let seen = |clocks: &Vec<Clock>| clocks[usize::from(second)][usize::from(self[first].thread)];
        first != second && self.clocks.as_ref().is_some_and(|clocks| seen(clocks) > self[first].index)
    }

    /// Works out an event's clock from those of the events that lead to it.
    pub fn set_clock(&mut self, id: Id) {
        let Some(clocks) = &self.clocks else { return };
        let event = &self[id];
        let mut clock = clocks.get(usize::from(event.previous)).copied().unwrap_or([0; MAX_THREADS]);
        clock[usize::from(event.thread)] = event.index + 1;
        let mut join = |from: Id| {
            clock.iter_mut().zip(clocks[usize::from(from)]).for_each(|(own, other)| *own = other.max(*own));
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
        if let Some(clocks) = &mut self.clocks {
            clocks[usize::from(id)] = clock;
        }
    }

    /// Works out every clock, whatever the order of the events.
    pub fn set_all_clocks(&mut self) {
        loop {
            let before = self.clocks.clone();
            self.ids().for_each(|id| self.set_clock(id));
            if before == self.clocks {
                return;
            }
        }
    }

    /// The releases that a read would acquire: that of its write, and of those that updates carried on.
    fn releases_seen(&self, mut read: Id, visit: &mut impl FnMut(Id)) {
        // The bound ends a circle of updates, which only an inconsistent graph has.
        for _ in self.ids() {
            let Some(write) = self[read].source() else { return };
            let is_release = |id: Id| {
                self[id].is(Tags::LOAD_STORE | Tags::STORE_STORE) || (id == write && self[id].is(Tags::RELEASE))
            };
            self.back_from(write).find(|&id| is_release(id)).into_iter().for_each(&mut *visit);
            read = if self[write].is(Tags::UPDATE) { self[write].previous } else { NONE };
            if read == NONE || (self[write].is(Tags::RELEASE) && self[read].is(Tags::ACQUIRE)) {
                return;
            }
        }
    }
}
