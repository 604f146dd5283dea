//! The pairs of one thread's events that must take effect in program order.
//!
//! The schedule and the simulated machine both obey these. The models of `check` are written apart from
//! them, so that the tests can hold one against the other.

use rustc_hash::FxHashMap;

use crate::barriers::Form;
use crate::check::{Event, EventId, Kind, Model, Purpose, Witness};
use crate::ir::{Mode, Ordering, Orderings};

/// What holds two events in order. The stronger compares greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bond {
    None,
    /// A dependency, or two loads of one variable. A CPU keeps these, and a compiler need not.
    Cpu,
    Always,
}

pub struct Order<'a> {
    pub witness: &'a Witness,
    /// The orderings that the model gives to any two accesses.
    pub implicit: Orderings,
    facts: Vec<Vec<Facts>>,
}

/// Places in an event's own thread.
#[derive(Clone, Copy, Default)]
struct Facts {
    last_store_barrier: Option<usize>,
    /// Of the same variable.
    last_store: Option<usize>,
    /// Of a load: the first event after a branch on it, or after an access through it.
    tested_at: Option<usize>,
}

pub fn is_load(event: &Event) -> bool {
    event.kind == Kind::Read
}

pub fn is_store(event: &Event) -> bool {
    matches!(event.kind, Kind::Write | Kind::UpdateWrite)
}

pub fn is_access(event: &Event) -> bool {
    is_load(event) || is_store(event)
}

/// A start, a beginning, an end or a join.
pub fn is_thread_event(event: &Event) -> bool {
    matches!(event.kind, Kind::Start(_) | Kind::Begin | Kind::End | Kind::Join(_))
}

/// The kind of barrier that would order two accesses.
pub fn ordering(first: &Event, second: &Event) -> Ordering {
    match (is_load(first), is_load(second)) {
        (true, true) => Ordering::LoadLoad,
        (true, false) => Ordering::LoadStore,
        (false, false) => Ordering::StoreStore,
        (false, true) => Ordering::StoreLoad,
    }
}

pub fn next(id: EventId) -> EventId {
    EventId { index: id.index + 1, ..id }
}

/// The write of the atomic update that this read begins.
pub fn update_write(witness: &Witness, read: EventId) -> Option<EventId> {
    let after = witness.threads[read.thread].events.get(read.index + 1)?;
    (after.kind == Kind::UpdateWrite).then_some(next(read))
}

/// The events that make up one access of the program's: both parts of an update, or of a wide load.
pub fn parts(witness: &Witness, id: EventId) -> Vec<EventId> {
    let is_second = |event: &Event| event.kind == Kind::UpdateWrite || event.purpose == Purpose::LowHalf;
    let first = EventId { index: id.index - usize::from(is_second(&witness[id])), ..id };
    let has_second = witness.threads[id.thread].events.get(first.index + 1).is_some_and(is_second);
    [first].into_iter().chain(has_second.then_some(next(first))).collect()
}

/// The stores that come after the one that a load sees, or after a store, in coherence order.
pub fn later_stores(witness: &Witness, id: EventId) -> &[EventId] {
    let Some(variable) = witness[id].variable else { return &[] };
    let (writes, own) =
        (&witness.variables[variable].writes, if is_load(&witness[id]) { witness[id].source } else { Some(id) });
    &writes[own.map_or(0, |write| witness[write].rank)..]
}

fn overlaps(kinds: Orderings, wanted: Orderings) -> bool {
    !(kinds & wanted).is_empty()
}

/// Whether later loads wait for a barrier of these kinds.
pub fn holds_loads(kinds: Orderings) -> bool {
    overlaps(kinds, Orderings::LOAD_LOAD | Orderings::STORE_LOAD)
}

impl<'a> Order<'a> {
    pub fn new(witness: &'a Witness) -> Order<'a> {
        let implicit = match witness.model.target() {
            Some(target) => target.implicit,
            None if witness.model == Model::Sc => Orderings::ALL,
            None => Orderings::NONE,
        };
        let facts = witness.threads.iter().map(|trace| {
            let mut facts = vec![Facts::default(); trace.events.len()];
            let (mut last_store_barrier, mut last_stores) = (None, FxHashMap::default());
            for (index, event) in trace.events.iter().enumerate() {
                facts[index].last_store_barrier = last_store_barrier;
                facts[index].last_store = event.variable.and_then(|variable| last_stores.get(&variable).copied());
                for &load in event.control.iter().chain(&event.address) {
                    facts[load].tested_at.get_or_insert(index);
                }
                match (event.kind, event.variable) {
                    (Kind::Barrier(kinds), _) if kinds.contains(Orderings::STORE_STORE) => {
                        last_store_barrier = Some(index)
                    }
                    (_, Some(variable)) if is_store(event) => _ = last_stores.insert(variable, index),
                    _ => {}
                }
            }
            facts
        });
        Order { witness, implicit, facts: facts.collect() }
    }

    /// The thread's latest earlier store to the same variable.
    pub fn last_store(&self, id: EventId) -> Option<EventId> {
        self.facts[id.thread][id.index].last_store.map(|index| EventId { index, ..id })
    }

    /// Whether it is a load that every later access waits for.
    pub fn acquires(&self, event: &Event) -> bool {
        let by_mode = event.mode.is_volatile() || event.mode == Mode::Acquire;
        let by_form = !matches!(event.form, Form::Plain | Form::Release);
        is_load(event) && if self.is_language() { by_mode } else { by_form }
    }

    /// Whether it is a store that waits for every earlier access.
    pub fn releases(&self, event: &Event) -> bool {
        let by_mode = (event.mode.is_volatile() || event.mode == Mode::Release) && event.purpose != Purpose::Lock;
        let by_form = matches!(event.form, Form::Release | Form::AcquireRelease | Form::Full);
        is_store(event) && if self.is_language() { by_mode } else { by_form }
    }

    fn is_language(&self) -> bool {
        matches!(self.witness.model, Model::Sc | Model::Java)
    }

    /// `earlier` is a place in the thread of `id`.
    pub fn bond(&self, earlier: usize, id: EventId) -> Bond {
        let (first, second) = (&self.witness[EventId { index: earlier, ..id }], &self.witness[id]);
        let always = |holds: bool| if holds { Bond::Always } else { Bond::None };
        match (first.kind, second.kind) {
            _ if is_thread_event(first) || is_thread_event(second) => Bond::Always,
            (Kind::Barrier(kinds), Kind::Read) => always(holds_loads(kinds)),
            (Kind::Barrier(kinds), _) => always(is_store(second) && kinds.contains(Orderings::LOAD_STORE)),
            (Kind::Read, Kind::Barrier(kinds)) => always(overlaps(kinds, Orderings::ACQUIRE)),
            (_, Kind::Barrier(kinds)) => {
                // A load may pass `lwsync` while a store before it has not, so that waits for no store.
                let waits = if holds_loads(kinds) { Orderings::STORE_LOAD } else { Orderings::STORE_STORE };
                always(is_store(first) && kinds.contains(waits))
            }
            _ if is_access(first) && is_access(second) => self.between_accesses(earlier, id),
            _ => Bond::None,
        }
    }

    fn between_accesses(&self, earlier: usize, id: EventId) -> Bond {
        let (first, second) = (&self.witness[EventId { index: earlier, ..id }], &self.witness[id]);
        let (facts, kind) = (&self.facts[id.thread], ordering(first, second));
        let is_same = first.variable.is_some() && first.variable == second.variable;
        let is_update = first.kind == Kind::UpdateWrite || update_write(self.witness, id).is_some();
        let are_sequential = if self.is_language() {
            first.mode.is_volatile() && second.mode.is_volatile()
        } else {
            self.releases(first) && matches!(second.form, Form::Acquire | Form::AcquireRelease)
        };
        if self.implicit.contains(Orderings::of(kind))
            || (kind == Ordering::StoreStore && facts[id.index].last_store_barrier > Some(earlier))
            || self.acquires(first)
            || self.releases(second)
            || (kind == Ordering::StoreLoad && are_sequential)
            || first.form == Form::Full
            || second.form == Form::Full
            || (is_same && (is_store(second) || is_update))
        {
            return Bond::Always;
        }
        let needs = |event: &Event| event.address.contains(&earlier) || event.data.contains(&earlier);
        let depends = needs(second)
            || if is_store(second) {
                facts[earlier].tested_at.is_some_and(|tested| tested <= id.index)
            } else {
                self.last_store(id).is_some_and(|store| needs(&self.witness[store]))
                    || (is_same && is_load(first) && facts[id.index].last_store < Some(earlier))
            };
        if depends { Bond::Cpu } else { Bond::None }
    }
}
