//! A simulated multiprocessor that runs the instructions of a witness, one thread to a core.
//!
//! Each core executes out of order where its model lets it, and has a store buffer with forwarding, an
//! invalidate queue and a cache. The machine is not told what the witness's loads saw: it finds their values in
//! its buffers and caches. `replay` picks the moves that lead to the witness, and the tests pick any.
//!
//! A load from a line that awaits invalidation is as if it had run just before the invalidation came. That is
//! sound because whatever orders a load after something else first empties the queue.

mod caches;
mod frame;
mod replay;
#[cfg(test)]
mod tests;

use rustc_hash::{FxHashMap, FxHashSet};

use self::caches::{Caches, Value};
pub use self::frame::{Frame, LineView};
pub use self::replay::replay;
use super::order::{Bond, Order, holds_loads, is_load, is_store, is_thread_event, update_write};
use crate::check::{EventId, Kind};
use crate::ir::Orderings;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Move {
    /// A store enters its core's buffer. Any other instruction takes effect.
    Execute(EventId),
    /// A store leaves the buffer for the cache.
    Drain(EventId),
    /// A core carries out its oldest queued invalidation.
    Apply(usize),
}

/// Where a load found its value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Supply {
    Buffer,
    Cache,
    StaleLine,
    Bus,
}

#[derive(Clone)]
struct Machine<'a> {
    order: &'a Order<'a>,
    /// The instructions that a compiler has freed from their dependencies.
    hoisted: Vec<EventId>,
    executed: FxHashSet<EventId>,
    /// Each core's first instruction that has not taken effect.
    heads: Vec<usize>,
    /// Each core's buffered stores, oldest first.
    buffers: Vec<Vec<EventId>>,
    caches: Caches,
    loaded: FxHashMap<EventId, (Value, Supply)>,
    /// Each variable's stores, as they reached a cache.
    stored: Vec<Vec<EventId>>,
}

impl<'a> Machine<'a> {
    /// `holds` says whether a core starts with a variable in its cache.
    fn new(order: &'a Order<'a>, hoisted: Vec<EventId>, holds: impl Fn(usize, usize) -> bool) -> Machine<'a> {
        let (cores, variables) = (order.witness.threads.len(), order.witness.variables.len());
        Machine {
            order,
            hoisted,
            executed: FxHashSet::default(),
            heads: vec![0; cores],
            buffers: vec![Vec::new(); cores],
            caches: Caches::new(cores, variables, !order.implicit.contains(Orderings::LOAD_LOAD), holds),
            loaded: FxHashMap::default(),
            stored: vec![Vec::new(); variables],
        }
    }

    fn has_taken_effect(&self, id: EventId) -> bool {
        self.executed.contains(&id) && !self.buffers[id.thread].contains(&id)
    }

    /// The earlier instructions of its core that have not taken effect.
    fn pending(&self, id: EventId) -> impl Iterator<Item = EventId> {
        let earlier = (self.heads[id.thread]..id.index).map(move |index| EventId { index, ..id });
        earlier.filter(|&other| !self.has_taken_effect(other))
    }

    fn may_take_effect(&self, id: EventId) -> bool {
        let binding = if self.hoisted.contains(&id) { Bond::Always } else { Bond::Cpu };
        self.pending(id).all(|other| self.order.bond(other.index, id) < binding)
    }

    fn allows(&self, step: Move) -> bool {
        let id = match step {
            Move::Apply(core) => return !self.caches.cores[core].queue.is_empty(),
            Move::Drain(id) => return self.buffers[id.thread].contains(&id) && self.may_take_effect(id),
            Move::Execute(id) => id,
        };
        let (event, has_run) = (&self.order.witness[id], |other: EventId| self.executed.contains(&other));
        let is_in_order = self.order.implicit.contains(Orderings::ACQUIRE);
        if has_run(id)
            || (is_in_order && !self.pending(id).all(has_run))
            || !self.order.last_store(id).is_none_or(has_run)
        {
            return false;
        }
        match (event.kind, event.variable) {
            (Kind::Write, _) => {
                let mut operands = event.address.iter().chain(&event.data);
                self.hoisted.contains(&id) || operands.all(|&index| has_run(EventId { index, ..id }))
            }
            // As a store-conditional, it needs the line to be as its load left it.
            (Kind::UpdateWrite, Some(variable)) => {
                let read = self.loaded.get(&EventId { index: id.index - 1, ..id });
                self.may_take_effect(id) && read.is_some_and(|&(value, _)| value == self.caches.latest(variable).1)
            }
            (Kind::Begin | Kind::Join(_), _) => self.may_take_effect(id) && event.source.is_none_or(has_run),
            _ => self.may_take_effect(id),
        }
    }

    /// Makes a move that is allowed.
    fn make(&mut self, step: Move) {
        self.caches.bus.clear();
        self.caches.applied.clear();
        let core = match step {
            Move::Execute(id) => {
                self.execute(id);
                id.thread
            }
            Move::Drain(id) => {
                self.buffers[id.thread].retain(|&other| other != id);
                self.write(id);
                id.thread
            }
            Move::Apply(core) => {
                self.caches.apply(core);
                core
            }
        };
        while self.has_taken_effect(EventId { thread: core, index: self.heads[core] }) {
            self.heads[core] += 1;
        }
        self.caches.assert_invariants();
    }

    fn execute(&mut self, id: EventId) {
        let (event, core) = (&self.order.witness[id], id.thread);
        self.executed.insert(id);
        if self.empties_queue(id) {
            self.caches.apply_all(core);
        }
        match (event.kind, event.variable) {
            (Kind::Write, _) => self.buffers[core].push(id),
            (Kind::UpdateWrite, _) => self.write(id),
            (Kind::Read, Some(variable)) => {
                let found = self.load(id, variable);
                self.loaded.insert(id, found);
            }
            _ => {}
        }
    }

    fn empties_queue(&self, id: EventId) -> bool {
        let event = &self.order.witness[id];
        let is_dependent = is_load(event) && !event.address.is_empty() && !self.hoisted.contains(&id);
        is_dependent
            || is_thread_event(event)
            || self.order.acquires(event)
            || matches!(event.kind, Kind::Barrier(kinds) if holds_loads(kinds))
    }

    fn load(&mut self, id: EventId, variable: usize) -> (Value, Supply) {
        let core = id.thread;
        if let Some(store) = self.order.last_store(id).filter(|store| self.buffers[core].contains(store)) {
            return (Some(store), Supply::Buffer);
        }
        let is_update = update_write(self.order.witness, id).is_some();
        let value = if is_update { self.caches.own(core, variable) } else { self.caches.load(core, variable) };
        let supply = if self.caches.is_stale(core, variable) { Supply::StaleLine } else { Supply::Cache };
        (value, if self.caches.bus.is_empty() { supply } else { Supply::Bus })
    }

    fn write(&mut self, id: EventId) {
        let event = &self.order.witness[id];
        if let Some(variable) = event.variable.filter(|_| is_store(event)) {
            self.caches.store(id.thread, variable, Some(id));
            self.stored[variable].push(id);
        }
    }
}
