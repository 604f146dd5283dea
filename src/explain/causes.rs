//! Says what is surprising in an execution that can happen.

use std::mem::{Discriminant, discriminant};

use rustc_hash::{FxHashMap, FxHashSet};

use super::order::{is_load, is_store, later_stores, next, ordering, update_write};
use super::schedule::{Reordering, Schedule};
use super::steps::Steps;
use super::words;
use crate::check::{EventId, Finding, FindingKind, Kind, Model, Need, Purpose, SourceLine, Witness};
use crate::ir::{Ordering, Orderings};

#[derive(Clone, Copy)]
pub enum Cause {
    Reordered(Reordering),
    /// A store has taken effect, and an access of another thread does not see it yet.
    Unseen {
        store: EventId,
        access: EventId,
    },
    Torn {
        high: EventId,
    },
    Spurious(EventId),
    /// The limit on a wait runs out.
    TimedOut(EventId),
    /// A future catches an exception.
    Swallowed(EventId),
    /// A loop never sees a store.
    Hoisted {
        load: EventId,
        store: EventId,
    },
    /// `store` is computed from `load`, and `lost` comes between them.
    LostUpdate {
        load: EventId,
        lost: EventId,
        store: EventId,
    },
    Race {
        first: EventId,
        second: EventId,
    },
}

/// Of each sort of cause, so many are told. Any more would only repeat them.
const MOST_OF_A_SORT: usize = 3;

/// Those that come from the same lines of the program are told once.
pub fn find(witness: &Witness, schedule: &Schedule, finding: Option<&Finding>) -> Vec<Cause> {
    let mut told: FxHashMap<Discriminant<Cause>, Vec<Vec<&SourceLine>>> = FxHashMap::default();
    let mut causes = all(witness, schedule, finding);
    causes.retain(|cause| {
        let lines: Vec<&SourceLine> = cause.events().into_iter().map(|id| &witness[id].line).collect();
        let alike = told.entry(discriminant(cause)).or_default();
        let is_new = alike.len() < MOST_OF_A_SORT && !alike.contains(&lines);
        alike.extend(is_new.then_some(lines));
        is_new
    });
    causes
}

fn all(witness: &Witness, schedule: &Schedule, finding: Option<&Finding>) -> Vec<Cause> {
    let mut causes: Vec<Cause> = finding.and_then(race).into_iter().collect();
    let is_torn = |id: EventId| words::is_torn(witness, id);
    let pairs = schedule.reorderings.iter().filter(|pair| {
        // The second half of a wide load that goes early only follows the first.
        witness[pair.second].purpose != Purpose::LowHalf
            || (is_torn(pair.second) && pair.first.index + 1 != pair.second.index)
    });
    // What the library does on the way is no news if one of the program's own accesses passes the same event.
    let is_own = |id: EventId| !witness[id].is_internal && witness[id].word().is_none();
    let passed: FxHashSet<EventId> = pairs.clone().filter(|pair| is_own(pair.second)).map(|pair| pair.first).collect();
    let pairs = pairs.filter(|pair| is_own(pair.second) || !passed.contains(&pair.first));
    causes.extend(pairs.copied().map(Cause::Reordered));
    causes.extend(schedule.unseen.iter().map(|&(store, access)| Cause::Unseen { store, access }));
    let high_halves = witness.ids().filter(|&id| witness[id].purpose == Purpose::HighHalf);
    causes.extend(high_halves.filter(|&id| is_torn(id)).map(|high| Cause::Torn { high }));
    causes.extend((0..witness.threads.len()).filter_map(|thread| hoisted(witness, thread)));
    causes.extend(
        witness.ids().filter(|&id| witness[id].kind == Kind::Spurious && witness[id].rank != 0).map(Cause::Spurious),
    );
    let times_out = |&id: &EventId| matches!(witness[id].kind, Kind::Expiry | Kind::TimeOut) && witness[id].is_users;
    causes.extend(witness.ids().filter(times_out).map(Cause::TimedOut));
    causes.extend(witness.threads.iter().filter_map(|trace| Some(Cause::Swallowed(trace.swallowed.as_ref()?.0))));
    let mut stores = witness.ids().filter(|&id| witness[id].kind == Kind::Write && !witness[id].line.is_trusted);
    let found = finding.and_then(|finding| found_lost_update(witness, finding));
    causes.extend(found.or_else(|| stores.find_map(|store| lost_update(witness, store))));
    causes
}

fn race(finding: &Finding) -> Option<Cause> {
    let (FindingKind::DataRace, &[first, second]) = (finding.kind, &finding.culprits[..]) else { return None };
    Some(Cause::Race { first, second })
}

fn hoisted(witness: &Witness, thread: usize) -> Option<Cause> {
    let trace = &witness.threads[thread];
    let spins = trace.stall.as_ref().is_some_and(|stall| stall.need == Need::Change);
    let mut ids = (0..trace.events.len()).rev().map(|index| EventId { thread, index }).filter(|_| spins);
    ids.find_map(|load| {
        let store = *later_stores(witness, load).last()?;
        let is_missed =
            is_load(&witness[load]) && witness[load].mode.is_plain() && witness[store].value != witness[load].value;
        (is_missed && store.thread != thread).then_some(Cause::Hoisted { load, store })
    })
}

/// The checker gives the events of a variable's lost update, and only the lines of a map's.
fn found_lost_update(witness: &Witness, finding: &Finding) -> Option<Cause> {
    let (FindingKind::LostUpdate, [reads, writes, ..]) = (finding.kind, &finding.lines[..]) else { return None };
    if let [load, lost, store] = finding.culprits[..] {
        return Some(Cause::LostUpdate { load, lost, store });
    }
    let is_at = |id: EventId, line: &SourceLine| witness.operation(id).is_some() && witness[id].line.line == line.line;
    let gets = |&id: &EventId| witness.call(id).is_some_and(|call| call.method.name.starts_with("get"));
    witness.ids().filter(|&id| is_load(&witness[id]) && is_at(id, reads)).filter(gets).find_map(|load| {
        let lost = *later_stores(witness, load).first().filter(|lost| lost.thread != load.thread)?;
        // A put of an equal value may store nothing, so any of its accesses stands for it.
        let later = (load.index..witness.threads[load.thread].events.len()).map(|index| EventId { index, ..load });
        let puts = later.filter(|&id| witness[id].variable.is_some() && witness[id].call != witness[load].call);
        let mut puts =
            puts.filter(|&id| is_at(id, writes) && witness.call(id).is_some_and(|it| it.method.name == "put"));
        let first = puts.next()?;
        let store = puts.take_while(|&id| witness[id].call == witness[first].call).last().unwrap_or(first);
        Some(Cause::LostUpdate { load, lost, store })
    })
}

fn lost_update(witness: &Witness, store: EventId) -> Option<Cause> {
    let loads = witness[store].data.iter().map(|&index| EventId { index, ..store });
    loads.filter(|&load| witness[load].variable == witness[store].variable && witness[load].word().is_none()).find_map(
        |load| {
            let mut between =
                later_stores(witness, load).iter().take_while(|&&other| witness[other].rank < witness[store].rank);
            between.find(|other| other.thread != store.thread).map(|&lost| Cause::LostUpdate { load, lost, store })
        },
    )
}

impl Cause {
    pub fn events(self) -> Vec<EventId> {
        match self {
            Cause::Reordered(Reordering { first, second, .. }) | Cause::Race { first, second } => vec![first, second],
            Cause::Unseen { store, access: load } | Cause::Hoisted { load, store } => vec![store, load],
            Cause::Torn { high } => vec![high, next(high)],
            Cause::Spurious(id) | Cause::TimedOut(id) | Cause::Swallowed(id) => vec![id],
            Cause::LostUpdate { load, lost, store } => vec![load, lost, store],
        }
    }

    /// Whether its events may be told as the calls that they are in.
    pub fn is_of_calls(self) -> bool {
        matches!(self, Cause::Race { .. } | Cause::LostUpdate { .. } | Cause::Hoisted { .. } | Cause::TimedOut(_))
    }

    /// Marks its steps, and gives a paragraph.
    pub fn tell(self, witness: &Witness, steps: &mut Steps) -> String {
        let thread = |id: EventId| &witness.threads[id.thread].name;
        let what = if self.is_of_calls() { words::deed } else { words::noun };
        let named = |id: EventId| format!("{} (step {})", what(witness, id), steps.of(id));
        let owned = |id: EventId| format!("{}'s {}", thread(id), named(id));
        let (text, marks) = match self {
            Cause::Reordered(pair @ Reordering { first, second, .. }) => {
                let kind = ordering(&witness[first], &witness[second]).name();
                let text = format!(
                    "In {}, the {} takes effect before the {}, which comes first in the program: a {kind} reordering. {}",
                    thread(first),
                    named(second),
                    named(first),
                    reason(witness, pair)
                );
                (text, vec![(second, format!("early: passes step {}", steps.of(first))), (first, "late".to_owned())])
            }
            Cause::Unseen { store, access } => {
                let effect = if is_load(&witness[access]) {
                    "still sees an older value"
                } else {
                    "still counts as the older of the two"
                };
                let text = format!(
                    "The {} has not yet reached {}, whose {} {effect}. Under {} a store need not reach all threads at \
                     once, so they can disagree about the order of events even where each keeps its own.",
                    named(store),
                    thread(access),
                    named(access),
                    witness.model.name()
                );
                (text, vec![(access, format!("step {} has not reached it", steps.of(store)))])
            }
            Cause::Torn { high } => {
                let text = format!(
                    "The {} is torn: its two halves come from different stores. A plain long or double may be read 32 \
                     bits at a time (JLS 17.7).",
                    named(high)
                );
                (text, self.events().into_iter().map(|half| (half, "torn".to_owned())).collect())
            }
            Cause::Spurious(id) => {
                let may = if words::is_wake_up(&witness[id]) {
                    "wait, await and park may return"
                } else {
                    "a weak compare-and-set may fail"
                };
                (
                    format!("Step {} is spurious: {may} for no reason at all.", steps.of(id)),
                    vec![(id, "spurious".to_owned())],
                )
            }
            Cause::Swallowed(id) => {
                let told = witness.threads[id.thread].swallowed.as_ref().map_or("", |(_, text)| text);
                let text = format!(
                    "{told} (step {}). The rest of the task does not run, and nobody hears of it without asking the future.",
                    steps.of(id)
                );
                (text, vec![(id, "a future swallows it".to_owned())])
            }
            Cause::TimedOut(id) => {
                let why = match witness[id].kind {
                    Kind::Expiry => "no thread can go on until it does",
                    _ => "its limit may run out at any moment, however soon the others would have been done",
                };
                let call = witness.call(id).map_or("wait", |call| &call.text);
                let text = format!("{}'s {call} (step {}) times out: {why}.", thread(id), steps.of(id));
                (text, vec![(id, "timed out".to_owned())])
            }
            Cause::Hoisted { load, store } => {
                let text = format!(
                    "Nothing makes {} see {}. The load is plain, so a compiler may make it once, before the loop, and \
                     use that value for ever. No CPU does this by itself.",
                    owned(load),
                    owned(store)
                );
                (text, vec![(load, "never repeated".to_owned()), (store, "never seen".to_owned())])
            }
            Cause::LostUpdate { load, lost, store }
                if witness.operation(store).is_some() && witness[load].call == witness[store].call =>
            {
                let text =
                    format!("An update is lost: {} overlaps {}, and undoes part of it.", owned(store), owned(lost));
                (text, vec![(lost, "lost".to_owned()), (store, format!("overwrites step {}", steps.of(lost)))])
            }
            Cause::LostUpdate { load, lost, store } => {
                let text = format!(
                    "An update is lost: {} is computed from its {}, and overwrites {}, which it had not seen.",
                    owned(store),
                    named(load),
                    owned(lost)
                );
                (text, vec![(lost, "lost".to_owned()), (store, format!("overwrites step {}", steps.of(lost)))])
            }
            Cause::Race { first, second } => {
                let text = format!(
                    "No happens-before edge orders {} and {}: the thread that goes first releases nothing afterwards \
                     that the other acquires beforehand. That is a data race, whatever values this run happens to see.",
                    owned(first),
                    owned(second)
                );
                let races = |other| format!("races with step {}", steps.of(other));
                (text, vec![(first, races(second)), (second, races(first))])
            }
        };
        marks.into_iter().for_each(|(id, mark)| steps.mark(id, mark));
        text
    }
}

/// Who reorders a pair, and how.
pub fn reason(witness: &Witness, Reordering { first, second, needs_compiler }: Reordering) -> &'static str {
    let (earlier, later) = (&witness[first], &witness[second]);
    match (witness.model, ordering(earlier, later)) {
        (Model::Java, _) if needs_compiler && earlier.variable == later.variable => {
            "Only a compiler can do this: a CPU keeps the loads of one variable in order."
        }
        (Model::Java, _) if needs_compiler => {
            "Only a compiler can do this, by working out or guessing the first value: the second access depends on it, \
             so a CPU would wait."
        }
        (Model::Java, Ordering::StoreLoad) if is_fenced_on_x86(witness, first, second) => {
            "Java keeps the two in order only if both are volatile. Arm can swap them by itself, and x86-64, which has \
             a locked instruction here, only if a compiler does."
        }
        (Model::Java, Ordering::StoreLoad) => {
            "Java allows it, and a compiler or any CPU with a store buffer can do it."
        }
        (Model::Java, _) => "Java allows it. Arm can do it by itself, and x86-64 only if a compiler swaps the two.",
        (Model::X86_64, Ordering::StoreLoad) => "The store waits in the core's store buffer while the load goes ahead.",
        (_, Ordering::StoreLoad) if is_fenced_on_x86(witness, first, second) => {
            "This CPU lets a load pass an atomic update or a volatile store unless a barrier stops it. x86-64 would not."
        }
        (_, Ordering::StoreLoad) => "The store waits in the core's store buffer while the load goes ahead.",
        (_, Ordering::StoreStore) => "This CPU may show stores to the other cores in any order. x86-64 would not.",
        (_, Ordering::LoadLoad) => {
            "The core may run the load early, or answer it from a cache line that is out of date."
        }
        (_, Ordering::LoadStore) => "The core runs the store while the load is still waiting for its value.",
    }
}

/// Whether x86-64 would empty its store buffer between a store and a later load: for an update, a lock, a volatile
/// store or a full fence.
fn is_fenced_on_x86(witness: &Witness, store: EventId, load: EventId) -> bool {
    let is_locked = |event: &crate::check::Event| {
        event.kind == Kind::UpdateWrite
            || event.expected.is_some()
            || (is_store(event) && event.mode.is_volatile())
            || matches!(event.kind, Kind::Barrier(kinds) if kinds.contains(Orderings::STORE_LOAD))
    };
    update_write(witness, load).is_some()
        || witness.threads[store.thread].events[store.index..=load.index].iter().any(is_locked)
}
