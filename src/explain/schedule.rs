//! Puts an execution's events in the order in which they take effect, with as little reordering as it needs.
//!
//! A load comes after the store that it sees and before the next. Threads run in program order until all are
//! stuck, and only then does an access go early. Where even that fails, no one order fits all the threads.

use rustc_hash::{FxHashMap, FxHashSet};

use super::order::{Bond, Order, is_access, is_load, is_store, later_stores, ordering, update_write};
use crate::check::{EventId, Kind, Witness};
use crate::ir::Ordering;

/// How many of the events that one passes are looked at, so that a long execution takes no longer for each event.
const WINDOW: usize = 32;

#[derive(Default)]
pub struct Schedule {
    pub events: Vec<EventId>,
    pub reorderings: Vec<Reordering>,
    /// Each is a store, and an access that comes later here but does not yet see it.
    pub unseen: Vec<(EventId, EventId)>,
}

/// Two accesses of one thread, of which the second takes effect first.
#[derive(Clone, Copy)]
pub struct Reordering {
    pub first: EventId,
    pub second: EventId,
    /// No CPU would swap them.
    pub needs_compiler: bool,
}

impl Schedule {
    pub fn of(order: &Order) -> Schedule {
        let causes = causes(order.witness);
        let mut in_order = vec![false; order.witness.threads.len()];
        let mut best = Scheduler::run(order, &causes, &in_order);
        // The first try may have reordered a thread that had only to wait.
        for thread in 0..in_order.len().min(WINDOW) {
            if best.cost() > (0, 0, 1) && best.reorderings.iter().any(|pair| pair.first.thread == thread) {
                in_order[thread] = true;
                match Scheduler::run(order, &causes, &in_order) {
                    other if other.cost() < best.cost() => best = other,
                    _ => in_order[thread] = false,
                }
            }
        }
        best
    }

    pub fn is_interleaving(&self) -> bool {
        self.cost() == (0, 0, 0)
    }

    fn cost(&self) -> (usize, usize, usize) {
        (self.unseen.len(), self.reorderings.iter().filter(|pair| pair.needs_compiler).count(), self.reorderings.len())
    }
}

type Causes = FxHashMap<EventId, Vec<EventId>>;

/// For each event, those that what it reads or overwrites puts before it.
fn causes(witness: &Witness) -> Causes {
    let mut causes: Causes = witness.ids().map(|id| (id, Vec::new())).collect();
    for id in witness.ids() {
        // A thread can see its own store before that takes effect.
        causes.entry(id).or_default().extend(witness[id].source.filter(|source| source.thread != id.thread));
        if let Some(&store) = later_stores(witness, id).first() {
            causes.entry(store).or_default().push(id);
        }
    }
    causes
}

struct Scheduler<'a> {
    order: &'a Order<'a>,
    causes: &'a Causes,
    in_order: &'a [bool],
    done: FxHashSet<EventId>,
    /// Each thread's first event that has not taken effect.
    heads: Vec<usize>,
    schedule: Schedule,
}

impl Scheduler<'_> {
    fn run(order: &Order, causes: &Causes, in_order: &[bool]) -> Schedule {
        let (done, schedule) = Default::default();
        let mut this = Scheduler { order, causes, in_order, done, heads: vec![0; in_order.len()], schedule };
        while let Some(id) = this.choose() {
            this.done.insert(id);
            this.schedule.events.push(id);
            while this.done.contains(&this.head(id.thread)) {
                this.heads[id.thread] += 1;
            }
        }
        this.schedule
    }

    fn head(&self, thread: usize) -> EventId {
        EventId { thread, index: self.heads[thread] }
    }

    fn awaited(&self, id: EventId) -> impl Iterator<Item = EventId> {
        self.causes[&id].iter().copied().filter(|cause| !self.done.contains(cause))
    }

    /// The earlier events of its thread that have not taken effect, and are bound to it at least so strongly.
    fn passed(&self, id: EventId, bond: Bond) -> impl Iterator<Item = EventId> {
        let earlier = (self.heads[id.thread]..id.index).map(move |index| EventId { index, ..id });
        earlier.filter(move |other| !self.done.contains(other) && self.order.bond(other.index, id) >= bond)
    }

    fn choose(&mut self) -> Option<EventId> {
        let witness = self.order.witness;
        let current = self.schedule.events.last().map(|id| id.thread);
        // An update is not split, and a long limit does not run out, while anything else can happen.
        let is_timely = |&id: &EventId| {
            witness[id].kind != Kind::Expiry
                && update_write(witness, id).is_none_or(|write| self.awaited(write).all(|cause| cause == id))
        };
        let is_ready = |id: &EventId| self.causes.contains_key(id) && self.awaited(*id).next().is_none();
        if let Some(id) = current.map(|thread| self.head(thread)).filter(is_ready).filter(is_timely) {
            return Some(id);
        }
        let heads = current.into_iter().chain(0..self.heads.len()).map(|thread| self.head(thread));
        let heads: Vec<EventId> = heads.filter(|id| self.causes.contains_key(id)).collect();
        let ready = || heads.iter().copied().filter(is_ready);
        if let Some(id) = ready().find(is_timely).or_else(|| ready().next()) {
            return Some(id);
        }
        // A thread that only waits behind a cycle gains nothing by going out of order.
        let cycle = self.cycle(&heads);
        for (stuck, bond) in [&cycle, &heads].into_iter().flat_map(|stuck| [(stuck, Bond::Cpu), (stuck, Bond::Always)])
        {
            let Some(second) = self.early(stuck, bond) else { continue };
            let held = self.passed(second, Bond::Cpu).next();
            if is_access(&witness[second]) {
                // If a load that cannot go yet is passed too, then a store buffer is not the whole story.
                let is_stuck_load = |&id: &EventId| is_load(&witness[id]) && self.awaited(id).next().is_some();
                let stuck = self.passed(second, Bond::None).take(WINDOW).find(is_stuck_load);
                let first = held.or(stuck.filter(|_| is_load(&witness[second]))).unwrap_or(self.head(second.thread));
                self.schedule.reorderings.push(Reordering { first, second, needs_compiler: held.is_some() });
            }
            return Some(second);
        }
        let overtakes_store = |id: EventId| self.awaited(id).any(|cause| !is_load(&witness[cause]));
        let store = *heads.iter().min_by_key(|&&id| (!is_store(&witness[id]), overtakes_store(id)))?;
        let unseen: Vec<_> = self.awaited(store).map(|access| (store, access)).collect();
        self.schedule.unseen.extend(unseen);
        Some(store)
    }

    /// The heads of some threads that each wait for the next.
    fn cycle(&self, heads: &[EventId]) -> Vec<EventId> {
        let next = |&id: &EventId| Some(self.head(self.awaited(id).next()?.thread));
        let walk: Vec<EventId> = std::iter::successors(heads.first().copied(), next).take(2 * heads.len()).collect();
        walk.into_iter().skip(heads.len()).collect()
    }

    /// The most natural event to take early, among those that the stuck threads wait for.
    fn early(&self, heads: &[EventId], bond: Bond) -> Option<EventId> {
        let witness = self.order.witness;
        // A join waits for all of a thread, so it says nothing of what to hurry.
        let mut pending: Vec<EventId> = heads.iter().copied().filter(|&id| is_access(&witness[id])).collect();
        let (mut wanted, mut ready) = (FxHashSet::default(), Vec::new());
        while let Some(id) = pending.pop() {
            if wanted.insert(id) {
                let known = pending.len();
                pending.extend(self.awaited(id).chain(self.passed(id, bond).take(WINDOW)));
                ready.extend((pending.len() == known && !self.in_order[id.thread]).then_some(id));
            }
        }
        ready.into_iter().min_by_key(|&id| {
            let kind = ordering(&witness[self.head(id.thread)], &witness[id]);
            let likeliest = [Ordering::StoreLoad, Ordering::StoreStore, Ordering::LoadLoad, Ordering::LoadStore];
            (!is_access(&witness[id]), likeliest.iter().position(|&other| other == kind), id)
        })
    }
}
