//! Says what is surprising in an execution that can happen.

use super::order::{is_load, is_store, later_stores, next, ordering};
use super::schedule::{Reordering, Schedule};
use super::steps::Steps;
use super::words::{self, noun};
use crate::check::{EventId, Finding, FindingKind, Kind, Model, Purpose, SourceLine, Witness};
use crate::ir::Ordering;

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

pub fn find(witness: &Witness, schedule: &Schedule, finding: Option<&Finding>) -> Vec<Cause> {
    let mut causes: Vec<Cause> = finding.and_then(|finding| race(witness, finding)).into_iter().collect();
    let is_torn = |id: EventId| words::is_torn(witness, id);
    let pairs = schedule.reorderings.iter().filter(|pair| {
        // The second half of a wide load that goes early only follows the first.
        witness[pair.second].purpose != Purpose::LowHalf
            || (is_torn(pair.second) && pair.first.index + 1 != pair.second.index)
    });
    causes.extend(pairs.copied().map(Cause::Reordered));
    causes.extend(schedule.unseen.iter().map(|&(store, access)| Cause::Unseen { store, access }));
    let high_halves = witness.ids().filter(|&id| witness[id].purpose == Purpose::HighHalf);
    causes.extend(high_halves.filter(|&id| is_torn(id)).map(|high| Cause::Torn { high }));
    causes.extend((0..witness.threads.len()).filter_map(|thread| hoisted(witness, thread)));
    causes.extend(
        witness.ids().filter(|&id| witness[id].kind == Kind::Spurious && witness[id].value != "0").map(Cause::Spurious),
    );
    causes.extend(witness.ids().find_map(|store| lost_update(witness, store)));
    causes
}

fn race(witness: &Witness, finding: &Finding) -> Option<Cause> {
    let (FindingKind::DataRace, [one, other]) = (finding.kind, &finding.lines[..]) else { return None };
    let at = |line: &SourceLine| -> Vec<EventId> {
        witness.ids().filter(|&id| witness[id].line == *line && witness[id].variable.is_some()).collect()
    };
    let pairs = at(one)
        .into_iter()
        .filter(|&id| is_store(&witness[id]))
        .flat_map(|first| at(other).into_iter().map(move |second| (first, second)));
    let mut conflicts = pairs.filter(|&(first, second)| {
        let (store, access) = (&witness[first], &witness[second]);
        let field = store.variable.and_then(|variable| witness.variables[variable].field.as_ref());
        first.thread != second.thread
            && store.variable == access.variable
            && field.is_none_or(|field| *field == finding.summary)
            && is_store(access) == finding.details[1].ends_with("write")
    });
    conflicts
        .find(|&(first, second)| !witness.are_ordered(first, second))
        .map(|(first, second)| Cause::Race { first, second })
}

fn hoisted(witness: &Witness, thread: usize) -> Option<Cause> {
    let trace = &witness.threads[thread];
    let mut ids = (0..trace.events.len()).rev().map(|index| EventId { thread, index }).filter(|_| trace.spins);
    ids.find_map(|load| {
        let store = *later_stores(witness, load).last()?;
        let is_missed =
            is_load(&witness[load]) && witness[load].mode.is_plain() && witness[store].value != witness[load].value;
        (is_missed && store.thread != thread).then_some(Cause::Hoisted { load, store })
    })
}

fn lost_update(witness: &Witness, store: EventId) -> Option<Cause> {
    let loads = witness[store].data.iter().map(|&index| EventId { index, ..store });
    loads
        .filter(|&load| witness[store].kind == Kind::Write && witness[load].variable == witness[store].variable)
        .find_map(|load| {
            let mut between = later_stores(witness, load).iter().take_while(|&&other| other != store);
            between.find(|other| other.thread != store.thread).map(|&lost| Cause::LostUpdate { load, lost, store })
        })
}

impl Cause {
    pub fn events(self) -> Vec<EventId> {
        match self {
            Cause::Reordered(Reordering { first, second, .. }) | Cause::Race { first, second } => vec![first, second],
            Cause::Unseen { store, access: load } | Cause::Hoisted { load, store } => vec![store, load],
            Cause::Torn { high } => vec![high, next(high)],
            Cause::Spurious(id) => vec![id],
            Cause::LostUpdate { load, lost, store } => vec![load, lost, store],
        }
    }

    /// Marks its steps, and gives a paragraph.
    pub fn tell(self, witness: &Witness, steps: &mut Steps) -> String {
        let thread = |id: EventId| &witness.threads[id.thread].name;
        let named = |id: EventId| format!("{} (step {})", noun(witness, id), steps.of(id));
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
                    "wait and park may return"
                } else {
                    "a weak compare-and-set may fail"
                };
                (
                    format!("Step {} is spurious: {may} for no reason at all.", steps.of(id)),
                    vec![(id, "spurious".to_owned())],
                )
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
            Cause::LostUpdate { load, lost, store } => {
                let text = format!(
                    "An update is lost: {} is computed from its {}, and overwrites {}, which that load did not see.",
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
        (Model::Java, Ordering::StoreLoad) => {
            "Java allows it, and a compiler or any CPU with a store buffer can do it."
        }
        (Model::Java, _) => "Java allows it. Arm can do it by itself, and x86-64 only if a compiler swaps the two.",
        (_, Ordering::StoreLoad) => "The store waits in the core's store buffer while the load goes ahead.",
        (_, Ordering::StoreStore) => "Stores may leave the core's store buffer in any order.",
        (_, Ordering::LoadLoad) => {
            "The core may run the load early, or answer it from a cache line that is out of date."
        }
        (_, Ordering::LoadStore) => "The core runs the store while the load is still waiting for its value.",
    }
}
