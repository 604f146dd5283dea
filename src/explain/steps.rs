//! The events that a reader is shown, numbered. A call into the library is one step, or two if others come between.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::order::{is_load, later_stores, parts};
use super::selection::{self, Focus, Item, Part};
use super::{folding, words};
use crate::check::{EventId, Kind, Witness, Word};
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
    /// The scenario's call that it is the first step of, with its result.
    pub call: Option<String>,
    pub action: String,
    pub is_barrier: bool,
    pub reads: Option<Reads>,
    /// The next store to its variable, if another thread makes it.
    pub overwritten_by: Option<usize>,
    /// The step that starts its thread, or the last one of the thread that it joins.
    pub follows: Option<usize>,
    /// Why it matters, if it does.
    pub mark: Option<String>,
    /// How many steps are left out just before it.
    pub folded: usize,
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
    /// How many steps are left out after the last.
    pub folded: usize,
    numbers: FxHashMap<EventId, usize>,
    /// The events whose step is a whole call.
    in_calls: FxHashSet<EventId>,
}

impl Steps {
    /// Shows what is in focus, and whatever else is of interest, in the order of `events`.
    pub fn new(program: &Program, witness: &Witness, events: &[EventId], focus: &Focus) -> Steps {
        let items = selection::items(witness, events, focus);
        let kept = folding::kept(witness, &items, focus);
        let mut threads: Vec<usize> = kept.iter().map(|&place| items[place].last().thread).collect();
        threads.sort_unstable();
        threads.dedup();

        let mut numbering =
            Numbering { witness, numbers: FxHashMap::default(), by_thread: vec![Vec::new(); witness.threads.len()] };
        let numbers: FxHashMap<usize, usize> = kept.iter().copied().zip(1..).collect();
        for (place, item) in items.iter().enumerate() {
            numbering.by_thread[item.last().thread].push((item.events[0].index, numbers.get(&place).copied()));
            numbering.numbers.extend(item.events.iter().filter_map(|&id| Some((id, *numbers.get(&place)?))));
        }
        numbering.by_thread.iter_mut().for_each(|own| own.sort_unstable());
        for (&place, number) in kept.iter().zip(1..) {
            parts(witness, items[place].last())
                .into_iter()
                .for_each(|part| _ = numbering.numbers.entry(part).or_insert(number));
        }

        let mut turns = vec![None; witness.threads.len()];
        let step = |(position, &place): (usize, &usize)| {
            let (item, id) = (&items[place], items[place].last());
            let (event, is_event) = (&witness[id], item.part == Part::Event);
            let overwriter = later_stores(witness, id).first().filter(|store| store.thread != id.thread);
            let overwriter = overwriter.filter(|_| is_event && event.word().is_none());
            let source = program.source(event.line.class).filter(|_| event.is_users);
            Step {
                number: position + 1,
                thread: threads.partition_point(|&thread| thread < id.thread),
                index: id.index,
                file: event.line.file.clone(),
                line: if event.is_users { event.line.line } else { 0 },
                source: source.and_then(|file| Some(file.line_text(event.line.line)?.trim().to_owned())),
                within: event
                    .line
                    .within
                    .clone()
                    .filter(|_| is_event && event.word().is_none() && event.variable.is_some()),
                call: event
                    .turn
                    .clone()
                    .filter(|turn| turns[id.thread].replace(turn.0) != Some(turn.0))
                    .map(|turn| turn.1),
                action: if is_event { words::action(witness, id) } else { words::call(witness, id, item.part) },
                is_barrier: is_event && matches!(event.kind, Kind::Barrier(_)),
                reads: numbering.reads(item, position + 1),
                follows: numbering.follows(item, position + 1),
                overwritten_by: overwriter.and_then(|store| numbering.numbers.get(store).copied()),
                mark: None,
                folded: place - position.checked_sub(1).map_or(0, |previous| kept[previous] + 1),
            }
        };
        let calls = kept.iter().map(|&place| &items[place]).filter(|item| item.part != Part::Event);
        Steps {
            threads: threads.iter().map(|&thread| witness.threads[thread].name.clone()).collect(),
            steps: kept.iter().enumerate().map(step).collect(),
            folded: items.len() - kept.last().map_or(0, |last| last + 1),
            in_calls: calls.flat_map(|item| item.events.iter().flat_map(|&id| parts(witness, id))).collect(),
            numbers: numbering.numbers,
        }
    }

    /// The number of an event that is a step by itself.
    pub fn number(&self, id: EventId) -> Option<usize> {
        self.numbers.get(&id).copied().filter(|_| !self.in_calls.contains(&id))
    }

    /// The number of an event that was in focus.
    pub fn of(&self, id: EventId) -> usize {
        self.numbers[&id]
    }

    pub fn is_folded(&self) -> bool {
        self.folded > 0 || self.steps.iter().any(|step| step.folded > 0)
    }

    /// A step keeps its first mark.
    pub fn mark(&mut self, id: EventId, mark: String) {
        let number = self.of(id);
        self.steps[number - 1].mark.get_or_insert(mark);
    }
}

struct Numbering<'a> {
    witness: &'a Witness,
    numbers: FxHashMap<EventId, usize>,
    /// For each thread's steps in program order: the index of the first event, and the number unless it is folded.
    by_thread: Vec<Vec<(usize, Option<usize>)>>,
}

impl Numbering<'_> {
    /// The step that an event is part of or, if it is hidden, that it comes after.
    fn covering(&self, id: EventId) -> Option<usize> {
        let own = &self.by_thread[id.thread];
        self.numbers.get(&id).copied().or_else(|| own[..own.partition_point(|&(index, _)| index <= id.index)].last()?.1)
    }

    fn reads(&self, item: &Item, number: usize) -> Option<Reads> {
        let (witness, id) = (self.witness, item.last());
        if item.part != Part::Event {
            let sources = item.events.iter().filter_map(|&id| witness[id].source);
            let steps = sources.filter(|source| source.thread != id.thread).filter_map(|source| self.covering(source));
            return steps.filter(|&step| step < number).max().map(Reads::After);
        }
        let load = &witness[if witness[id].kind == Kind::UpdateWrite { parts(witness, id)[0] } else { id }];
        match (load.source, load.word()) {
            _ if !is_load(load) || load.variable.is_none() => None,
            (_, Some(Word::Output)) | (None, Some(_)) => None,
            (Some(source), Some(_)) => self.covering(source).filter(|_| source.thread != id.thread).map(Reads::After),
            (Some(source), None) => self.numbers.get(&source).map(|&number| Reads::Step(number)),
            (None, None) => Some(Reads::Initial),
        }
    }

    fn follows(&self, item: &Item, number: usize) -> Option<usize> {
        let (witness, id) = (self.witness, item.last());
        let first = &witness.threads[id.thread].events[0];
        let is_first = self.by_thread[id.thread][0].1 == Some(number) && first.kind == Kind::Begin;
        let earlier =
            if let Kind::Join(_) = witness[id].kind { witness[id].source } else { first.source.filter(|_| is_first) };
        self.covering(earlier?).filter(|&step| step != number)
    }
}
