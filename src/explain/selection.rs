//! Chooses the events that mean something to a reader of the program, and gathers those of each call.

use rustc_hash::{FxHashMap, FxHashSet};

use super::order::{is_access, is_load, is_store, parts};
use super::words;
use crate::check::{CallKind, Event, EventId, Kind, Purpose, Witness, Word};

/// What an explanation speaks of.
#[derive(Default)]
pub struct Focus {
    /// Each must be a step by itself.
    pub events: Vec<EventId>,
    /// Each must be in some step, which may be a whole call.
    pub involved: Vec<EventId>,
    /// Whether those are the whole story, so that it does not matter where the threads take turns.
    pub is_enough: bool,
    /// Whether a long execution may be cut down to what matters.
    pub folds: bool,
}

/// A step, before it has a number.
pub struct Item {
    /// Of one thread, and never none.
    pub events: Vec<EventId>,
    pub part: Part,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Event,
    WholeCall,
    CallStart,
    CallMiddle,
    CallEnd,
}

impl Item {
    pub fn last(&self) -> EventId {
        self.events[self.events.len() - 1]
    }

    fn call(&self, witness: &Witness) -> Option<(usize, usize)> {
        Some((self.last().thread, witness[self.last()].call.filter(|_| self.part != Part::Event)?))
    }
}

/// The steps, in the order of `events`.
pub fn items(witness: &Witness, events: &[EventId], focus: &Focus) -> Vec<Item> {
    let alone = alone(witness, focus);
    let involved: FxHashSet<EventId> = focus.involved.iter().copied().collect();
    let call_of = |id: &EventId| (id.thread, witness[*id].call);
    let opened: FxHashSet<_> = focus.events.iter().map(call_of).collect();
    let item = |&id: &EventId| {
        let is_in_call = witness.operation(id).is_some()
            && (involved.contains(&id) || !opened.contains(&call_of(&id)))
            && !parts(witness, id).iter().any(|part| alone.contains(part))
            && (involved.contains(&id) || (!is_barrier(&witness[id]) && words::is_of_interest(witness, id)));
        let part = if is_in_call { Part::WholeCall } else { Part::Event };
        (is_in_call || alone.contains(&id)).then(|| Item { events: vec![id], part })
    };
    let mut items = joined(witness, events.iter().filter_map(item).collect());

    // The rest of a call is no step if it has nothing to do with the other threads.
    let seen: FxHashSet<EventId> =
        witness.ids().filter_map(|id| witness[id].source.filter(|source| source.thread != id.thread)).collect();
    let communicates = |&id: &EventId| {
        let mut others = witness[id].source.into_iter().chain(earlier_store(witness, id));
        involved.contains(&id) || seen.contains(&id) || others.any(|other| other.thread != id.thread)
    };
    let mut begun = FxHashSet::default();
    items.retain(|item| {
        item.call(witness).is_none_or(|call| begun.insert(call) || item.events.iter().any(communicates))
    });

    // A call that is overtaken shows where it ends, and where it begins if it has changed something by then.
    let spans = spans(witness, &items);
    let is_kept = |(place, item): &(usize, Item)| {
        item.call(witness).map(|call| spans[&call]).is_none_or(|(first, last)| {
            *place == last
                || (*place == first && item.events.iter().any(|&id| is_store(&witness[id])))
                || item.events.iter().any(|id| involved.contains(id))
        })
    };
    items = joined(witness, items.into_iter().enumerate().filter(is_kept).map(|(_, item)| item).collect());
    let spans = self::spans(witness, &items);
    for (place, item) in items.iter_mut().enumerate() {
        item.part = match item.call(witness).map(|call| (spans[&call].0 == place, spans[&call].1 == place)) {
            None => Part::Event,
            Some((true, true)) => Part::WholeCall,
            Some((true, false)) => Part::CallStart,
            Some((false, false)) => Part::CallMiddle,
            Some((false, true)) => Part::CallEnd,
        };
    }
    items
}

/// The store that one overwrites.
fn earlier_store(witness: &Witness, id: EventId) -> Option<EventId> {
    witness.variables[witness[id].variable?].writes.get(witness[id].rank.checked_sub(2)?).copied()
}

/// Makes one of the neighbours that are in one call.
fn joined(witness: &Witness, mut items: Vec<Item>) -> Vec<Item> {
    items.dedup_by(|later, earlier| {
        let is_same = later.call(witness).is_some() && later.call(witness) == earlier.call(witness);
        if is_same {
            earlier.events.append(&mut later.events);
        }
        is_same
    });
    items
}

/// The places of each call's first and last items.
fn spans(witness: &Witness, items: &[Item]) -> FxHashMap<(usize, usize), (usize, usize)> {
    let mut spans = FxHashMap::default();
    for (place, call) in items.iter().enumerate().filter_map(|(place, item)| Some((place, item.call(witness)?))) {
        spans.entry(call).or_insert((place, place)).1 = place;
    }
    spans
}

/// The events that are steps by themselves.
fn alone(witness: &Witness, focus: &Focus) -> FxHashSet<EventId> {
    let outside_calls = |id: &EventId| witness.operation(*id).is_none();
    let mut alone: FxHashSet<EventId> = focus.involved.iter().copied().filter(outside_calls).collect();
    alone.extend(&focus.events);

    let mut users: Vec<FxHashSet<usize>> = vec![FxHashSet::default(); witness.variables.len()];
    witness.ids().for_each(|id| witness[id].variable.into_iter().for_each(|it| _ = users[it].insert(id.thread)));
    // What a thread stores only for itself is shared with nobody, this time.
    let is_private = |event: &Event| {
        event.mode.is_plain()
            && (is_store(event) || event.source.is_some())
            && event.variable.is_some_and(|it| users[it].len() == 1)
    };
    let is_shown = |&id: &EventId| {
        words::is_of_interest(witness, id)
            && is_programs(witness, id)
            && !is_repeated(witness, id)
            && !is_private(&witness[id])
    };
    let ids: Vec<EventId> = witness.ids().filter(is_shown).collect();
    for own in ids.chunk_by(|left, right| left.thread == right.thread) {
        // A barrier with nothing on one side of it orders nothing that is shown.
        let is_step = |id: &EventId| !is_barrier(&witness[*id]);
        let (Some(first), Some(last)) = (own.iter().position(is_step), own.iter().rposition(is_step)) else { continue };
        alone.extend(&own[first..=last]);
    }
    let loads = alone.iter().map(|&id| parts(witness, id)[0]);
    let loads = loads.filter(|&id| witness[id].word().is_none() && is_load(&witness[id]));
    alone.extend(loads.filter_map(|id| witness[id].source).filter(outside_calls).collect::<Vec<EventId>>());
    // One step stands for both parts of an access, unless they are the halves of a torn load.
    let whole = |id: EventId| {
        let parts = parts(witness, id);
        if words::is_torn(witness, id) { parts } else { parts[parts.len() - 1..].to_vec() }
    };
    alone.into_iter().flat_map(whole).collect()
}

/// Whether a thread that is stuck only looks again at the lock that it has just found taken.
fn is_repeated(witness: &Witness, id: EventId) -> bool {
    let (event, earlier) = (&witness[id], &witness.threads[id.thread].events[..id.index]);
    let is_same = |other: &Event| is_load(other) && (other.variable, other.source) == (event.variable, event.source);
    event.purpose == Purpose::Lock
        && is_load(event)
        && earlier.iter().rfind(|other| is_access(other)).is_some_and(is_same)
}

/// Whether the program itself asks for an event, as opposed to the library on its way to something else.
fn is_programs(witness: &Witness, id: EventId) -> bool {
    let (event, trace) = (&witness[id], &witness.threads[id.thread]);
    let Some(call) = witness.call(id) else { return event.is_users && !event.is_internal };
    match (call.kind, event.word()) {
        (CallKind::Operation, _) => false,
        (CallKind::Access, _) => !event.is_internal,
        (CallKind::Language, Some(Word::Monitor)) => {
            call.is_wait() || (trace.stall.is_some() && trace.events[id.index..].iter().all(|later| !is_store(later)))
        }
        (CallKind::Language, Some(_)) => !event.is_internal,
        (CallKind::Language, None) => !is_access(event) && !is_barrier(event) && event.kind != Kind::Freeze,
    }
}

fn is_barrier(event: &Event) -> bool {
    matches!(event.kind, Kind::Barrier(_))
}
