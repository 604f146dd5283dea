//! The events that a reader is shown, numbered.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::order::{is_access, is_load, later_stores, parts};
use super::words;
use crate::check::{Event, EventId, Kind, Purpose, Witness, Word};
use crate::program::Program;

#[derive(Serialize)]
pub struct Step {
    /// From 1.
    pub number: usize,
    /// A place in the explanation's threads.
    pub thread: usize,
    /// Its place in its thread's program order. There may be gaps.
    pub index: usize,
    pub file: String,
    /// 0 if unknown.
    pub line: u32,
    /// The text of the line, if the source is at hand.
    pub source: Option<String>,
    /// The library method that the line has called.
    pub within: Option<String>,
    pub action: String,
    pub is_barrier: bool,
    pub reads: Option<Reads>,
    /// The next store to its variable, if another thread makes it.
    pub overwritten_by: Option<usize>,
    /// The step that starts its thread, or the last one of the thread that it joins.
    pub follows: Option<usize>,
    /// Why it matters, if it does.
    pub mark: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Reads {
    Initial,
    Step(usize),
    /// For a lock, a wake-up and the like: the step of another thread that it finds done.
    After(usize),
}

pub struct Steps {
    /// The names of the threads that have a step.
    pub threads: Vec<String>,
    pub steps: Vec<Step>,
    numbers: FxHashMap<EventId, usize>,
}

impl Steps {
    /// Shows `needed`, and whatever else is of interest, in the order of `events`.
    pub fn new(program: &Program, witness: &Witness, events: &[EventId], needed: &[EventId]) -> Steps {
        let shown = shown(witness, needed);
        let ids: Vec<EventId> = events.iter().copied().filter(|id| shown.contains(id)).collect();
        let mut numbers: FxHashMap<EventId, usize> = ids.iter().copied().zip(1..).collect();
        for (&id, number) in ids.iter().zip(1..) {
            parts(witness, id).into_iter().for_each(|part| _ = numbers.entry(part).or_insert(number));
        }
        let threads: Vec<usize> =
            (0..witness.threads.len()).filter(|&thread| ids.iter().any(|id| id.thread == thread)).collect();
        let step = |(&id, number): (&EventId, usize)| {
            let (event, load) = (
                &witness[id],
                &witness[if witness[id].kind == Kind::UpdateWrite { parts(witness, id)[0] } else { id }],
            );
            let reads = match load.source {
                _ if !is_load(load) || load.variable.is_none() => None,
                Some(source) if load.word().is_some() => {
                    numbers.get(&source).filter(|_| source.thread != id.thread).map(|&number| Reads::After(number))
                }
                Some(source) => numbers.get(&source).map(|&number| Reads::Step(number)),
                None => load.word().is_none().then_some(Reads::Initial),
            };
            let own = || ids.iter().filter(|other| other.thread == id.thread);
            let follows = match event.kind {
                Kind::Join(thread) => ids.iter().filter(|other| other.thread == usize::from(thread)).max(),
                _ => {
                    let first = &witness.threads[id.thread].events[0];
                    first.source.as_ref().filter(|_| first.kind == Kind::Begin && own().min() == Some(&id))
                }
            };
            let overwriter =
                later_stores(witness, id).first().filter(|store| store.thread != id.thread && event.word().is_none());
            let source = program.source(event.line.class);
            Step {
                number,
                thread: threads.partition_point(|&thread| thread < id.thread),
                index: id.index,
                file: event.line.file.clone(),
                line: event.line.line,
                source: source.and_then(|file| Some(file.line_text(event.line.line)?.trim().to_owned())),
                within: event.line.within.clone().filter(|_| event.word().is_none() && event.variable.is_some()),
                action: words::action(witness, id),
                is_barrier: is_barrier(event),
                reads: reads.filter(|_| event.word() != Some(Word::Output)),
                follows: follows.and_then(|other| numbers.get(other).copied()),
                overwritten_by: overwriter.and_then(|store| numbers.get(store).copied()),
                mark: None,
            }
        };
        let steps = ids.iter().zip(1..).map(step).collect();
        Steps { threads: threads.iter().map(|&thread| witness.threads[thread].name.clone()).collect(), steps, numbers }
    }

    pub fn number(&self, id: EventId) -> Option<usize> {
        self.numbers.get(&id).copied()
    }

    /// The number of an event that was needed.
    pub fn of(&self, id: EventId) -> usize {
        self.numbers[&id]
    }

    /// A step keeps its first mark.
    pub fn mark(&mut self, id: EventId, mark: String) {
        let number = self.of(id);
        self.steps[number - 1].mark.get_or_insert(mark);
    }
}

fn shown(witness: &Witness, needed: &[EventId]) -> FxHashSet<EventId> {
    let mut shown: FxHashSet<EventId> = needed.iter().copied().collect();
    let ids: Vec<EventId> = witness.ids().filter(|&id| words::is_of_interest(witness, id)).collect();
    for own in ids.chunk_by(|left, right| left.thread == right.thread) {
        // A barrier with nothing on one side of it orders nothing that is shown.
        let is_step = |id: &EventId| !is_barrier(&witness[*id]);
        let (Some(first), Some(last)) = (own.iter().position(is_step), own.iter().rposition(is_step)) else { continue };
        let calls = own[first..=last].chunk_by(|&left, &right| witness[left].line == witness[right].line);
        shown.extend(calls.flat_map(|call| essentials(witness, call)));
    }
    let loads = shown.iter().map(|&id| parts(witness, id)[0]);
    let loads = loads.filter(|&id| witness[id].purpose != Purpose::Runtime && is_load(&witness[id]));
    shown.extend(loads.filter_map(|id| witness[id].source).collect::<Vec<EventId>>());
    // One step stands for both parts of an access, unless they are the halves of a torn load.
    let whole = |id: EventId| {
        let parts = parts(witness, id);
        if words::is_torn(witness, id) { parts } else { parts[parts.len() - 1..].to_vec() }
    };
    shown.into_iter().flat_map(whole).collect()
}

fn is_barrier(event: &Event) -> bool {
    matches!(event.kind, Kind::Barrier(_))
}

/// Of a call into the library's locks and queues, only what passes between threads. Of anything else, all.
fn essentials(witness: &Witness, call: &[EventId]) -> Vec<EventId> {
    let accesses = call.iter().filter(|&&id| is_access(&witness[id]) && witness[id].word().is_none());
    let count = accesses.filter(|&&id| witness[id].kind != Kind::UpdateWrite).count();
    let is_essential = |&id: &EventId| match &witness[id] {
        event if !event.line.is_trusted && event.line.within.is_none() => true,
        event if is_barrier(event) => count == 1,
        event if !event.line.is_trusted || event.word().is_some() || !is_access(event) => true,
        event if count == 1 => {
            !event.mode.is_plain() || event.line.within.as_ref().is_some_and(|method| method.starts_with("Atomic"))
        }
        event if is_load(event) => {
            !event.mode.is_plain() && event.source.is_some_and(|source| source.thread != id.thread)
        }
        event => !event.mode.is_plain(),
    };
    call.iter().copied().filter(is_essential).collect()
}
