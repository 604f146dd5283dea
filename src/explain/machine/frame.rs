//! Tells each move of the machine, with the state that it leaves.

use serde::Serialize;

use super::caches::{Message, MessageKind, State, Value};
use super::{Machine, Move, Supply};
use crate::check::{Event, EventId, Kind, Model, Purpose, Witness};
use crate::display::list;
use crate::explain::causes;
use crate::explain::order::{is_access, is_store, update_write};
use crate::explain::schedule::Schedule;
use crate::explain::steps::Steps;
use crate::explain::words::{self, noun};
use crate::ir::Orderings;

/// With more variables than this, a frame shows only those that its move touches.
const MOST_LINES: usize = 5;

#[derive(Serialize)]
pub struct Frame {
    pub text: String,
    /// The step of the execution that this is part of.
    pub step: Option<usize>,
    pub bus: Vec<String>,
    pub cores: Vec<CoreView>,
    /// Each variable that is shown, and what memory holds of it.
    pub memory: Vec<(String, String)>,
}

#[derive(Serialize)]
pub struct CoreView {
    pub thread: String,
    pub is_moving: bool,
    pub store_buffer: Vec<String>,
    pub invalidate_queue: Vec<String>,
    /// In the order of [`Frame::memory`].
    pub cache: Vec<LineView>,
}

#[derive(PartialEq, Serialize)]
pub struct LineView {
    pub state: State,
    /// `None` if the line is invalid.
    pub value: Option<String>,
    pub is_stale: bool,
}

pub struct Narrator<'a> {
    witness: &'a Witness,
    schedule: &'a Schedule,
    steps: &'a Steps,
    cores: Vec<usize>,
    /// The variables that are the program's own, or monitors.
    variables: Vec<usize>,
}

impl<'a> Narrator<'a> {
    pub fn new(witness: &'a Witness, schedule: &'a Schedule, steps: &'a Steps) -> Narrator<'a> {
        let shown = || witness.ids().filter(|&id| steps.number(id).is_some());
        let mut cores: Vec<usize> = shown().map(|id| id.thread).collect();
        cores.dedup();
        let own = shown().filter(|&id| witness[id].purpose != Purpose::Runtime);
        let mut variables: Vec<usize> = own.filter_map(|id| witness[id].variable).collect();
        variables.sort_unstable();
        variables.dedup();
        Narrator { witness, schedule, steps, cores, variables }
    }

    pub(super) fn frames(&self, mut machine: Machine, moves: &[Move]) -> Vec<Frame> {
        let sort = match self.witness.model {
            Model::Sc => "Under sc, each store leaves the store buffer before its core goes on.",
            Model::Java => "Java allows what any CPU does, so these cores reorder as Arm's do.",
            _ if machine.caches.has_queues => "These cores may run instructions, and drain stores, out of order.",
            _ => "These cores drain stores in order, and never leave an invalidation queued.",
        };
        let opening = format!("Each thread has a core, with some lines already in its cache. {sort}");
        let mut frames = vec![self.frame(&machine, opening, None, None)];
        for &pair in self.schedule.reorderings.iter().filter(|pair| machine.hoisted.contains(&pair.second)) {
            let (first, second) = (noun(self.witness, pair.first), noun(self.witness, pair.second));
            let (thread, reason) = (self.thread(pair.first.thread), causes::reason(self.witness, pair));
            let text =
                format!("Before {thread} runs, the compiler moves its {second} ahead of the earlier {first}. {reason}");
            frames.push(self.frame(&machine, text, Some(pair.second.thread), Some(pair.second)));
        }
        for &step in moves {
            machine.make(step);
            let (core, id, text) = match step {
                Move::Execute(id) => (id.thread, Some(id), self.executed(&machine, id)),
                Move::Drain(id) => (id.thread, Some(id), self.drained(&machine, id)),
                Move::Apply(core) => (core, None, None),
            };
            let applied = machine.caches.applied.iter().filter(|variable| self.variables.contains(variable));
            let applied = list(applied.map(|&variable| self.witness.variables[variable].name.clone()));
            let text = match text {
                _ if !self.cores.contains(&core) => continue,
                None if applied.is_empty() => continue,
                Some(text) if applied.is_empty() => text,
                None if id.is_none() => {
                    format!("{} gets round to its invalidate queue, and drops {applied}.", self.thread(core))
                }
                None => format!(
                    "{} synchronises, which empties its invalidate queue: it drops {applied}.",
                    self.thread(core)
                ),
                Some(text) => match id.map(|id| &self.witness[id]) {
                    Some(&Event { kind: Kind::Barrier(kinds), .. }) => {
                        let (thread, barrier) = (self.thread(core), words::barrier(self.witness.model, kinds));
                        format!("{thread}'s {barrier} drains the invalidate queue, which drops the stale {applied}.")
                    }
                    _ => {
                        format!("{text} It has first drained its invalidate queue, which dropped the stale {applied}.")
                    }
                },
            };
            frames.push(self.frame(&machine, text, Some(core), id));
        }
        frames
    }

    fn thread(&self, core: usize) -> &str {
        &self.witness.threads[core].name
    }

    fn variable(&self, id: EventId) -> Option<usize> {
        self.witness[id].variable.filter(|variable| self.variables.contains(variable))
    }

    fn value(&self, variable: usize, value: Value) -> String {
        let Some(store) = value else {
            let is_monitor =
                self.witness.variables[variable].writes.iter().any(|&store| self.witness[store].word().is_some());
            return if is_monitor { "free".to_owned() } else { self.witness.variables[variable].initial.clone() };
        };
        match self.witness[store].purpose {
            Purpose::Lock => "held".to_owned(),
            Purpose::Unlock => "free".to_owned(),
            _ => self.witness[store].value.clone(),
        }
    }

    fn binding(&self, variable: usize, value: Value) -> String {
        format!("{} = {}", self.witness.variables[variable].name, self.value(variable, value))
    }

    fn executed(&self, machine: &Machine, id: EventId) -> Option<String> {
        let (event, thread) = (&self.witness[id], self.thread(id.thread));
        let Some(variable) = self.variable(id) else {
            self.steps.number(id).filter(|_| update_write(self.witness, id).is_none())?;
            return Some(match event.kind {
                Kind::Barrier(kinds) => format!("{thread} completes {}.", words::barrier(self.witness.model, kinds)),
                _ => format!("{thread}: {}.", words::action(self.witness, id)),
            });
        };
        let mut text = match machine.loaded.get(&id) {
            Some(&(value, _)) if update_write(self.witness, id).is_some() => {
                format!(
                    "{thread} begins an atomic update: it takes the only copy of {}.",
                    self.binding(variable, value)
                )
            }
            Some(&(value, supply)) => {
                let from = match supply {
                    Supply::Buffer => "from its own store buffer, before any other core can see it",
                    Supply::Cache => "from its cache",
                    Supply::StaleLine => "from a stale line: the invalidation is still in its queue",
                    Supply::Bus => "over the bus, after a cache miss",
                };
                format!("{thread} loads {} {from}.", self.binding(variable, value))
            }
            None if event.kind == Kind::UpdateWrite => {
                format!(
                    "{thread} ends the update: it writes {} straight to its cache.",
                    self.binding(variable, Some(id))
                )
            }
            None => format!("{thread} puts {} in its store buffer.", self.binding(variable, Some(id))),
        };
        let passed =
            || machine.pending(id).filter(|&other| is_access(&self.witness[other]) && self.variable(other).is_some());
        if let Some(other) = passed().find(|other| !machine.executed.contains(other)) {
            let how = if machine.hoisted.contains(&id) {
                "This is the compiler's order"
            } else {
                "This is out-of-order execution"
            };
            text += &format!(" {how}: the earlier {} has not run yet.", noun(self.witness, other));
        } else if let Some(other) = passed().find(|&other| !is_store(event) && self.variable(other) != Some(variable)) {
            text += &format!(" Its earlier {} is still in the store buffer.", noun(self.witness, other));
        }
        Some(text)
    }

    fn drained(&self, machine: &Machine, id: EventId) -> Option<String> {
        let (thread, store) = (self.thread(id.thread), self.binding(self.variable(id)?, Some(id)));
        if let Some(older) =
            machine.pending(id).find(|&other| is_store(&self.witness[other]) && self.variable(other).is_some())
        {
            return Some(format!(
                "{thread} drains {store} to its cache, ahead of the older {}.",
                noun(self.witness, older)
            ));
        }
        let later = (id.index + 1..self.witness.threads[id.thread].events.len()).map(|index| EventId { index, ..id });
        let mut waiting =
            later.filter(|other| !machine.executed.contains(other) && self.steps.number(*other).is_some());
        let cause = waiting.next().and_then(|other| match self.witness[other].kind {
            Kind::Barrier(kinds) if !(kinds & (Orderings::STORE_LOAD | Orderings::STORE_STORE)).is_empty() => {
                Some(words::barrier(self.witness.model, kinds).to_owned())
            }
            _ if machine.order.releases(&self.witness[other]) => {
                Some(format!("releasing {}", noun(self.witness, other)))
            }
            _ => None,
        });
        Some(match cause {
            Some(cause) => format!("{thread}'s {cause} drains the store buffer: {store} goes to the cache."),
            None => format!("{thread} drains {store} from its store buffer to its cache."),
        })
    }

    fn message(&self, Message { sender, kind, variable }: Message) -> String {
        let name = &self.witness.variables[variable].name;
        let text = match kind {
            MessageKind::Read => format!("Read {name}"),
            MessageKind::ReadResponse(value) => format!("Read Response {}", self.binding(variable, value)),
            MessageKind::Invalidate => format!("Invalidate {name}"),
            MessageKind::ReadInvalidate => format!("Read Invalidate {name}"),
            MessageKind::Acknowledge { is_queued } => {
                format!("Invalidate Acknowledge{}", if is_queued { " (queued)" } else { "" })
            }
            MessageKind::Writeback(value) => format!("Writeback {}", self.binding(variable, value)),
        };
        format!("{}: {text}", sender.map_or("memory", |core| self.thread(core)))
    }

    fn frame(&self, machine: &Machine, text: String, moving: Option<usize>, id: Option<EventId>) -> Frame {
        let caches = &machine.caches;
        let is_own = |variable: &usize| self.variables.contains(variable);
        let is_touched = |variable: usize| {
            id.and_then(|id| self.variable(id)) == Some(variable) || caches.applied.contains(&variable)
        };
        let shown = || {
            self.variables
                .iter()
                .copied()
                .filter(|&variable| self.variables.len() <= MOST_LINES || is_touched(variable))
        };
        let name = |variable: usize| self.witness.variables[variable].name.clone();
        let core = |&core: &usize| {
            let line = |variable: usize| {
                let line = caches.cores[core].lines[variable];
                let value = (line.state != State::Invalid).then(|| self.value(variable, line.value));
                LineView { state: line.state, value, is_stale: caches.is_stale(core, variable) }
            };
            let buffered = machine.buffers[core]
                .iter()
                .filter_map(|&store| Some(self.binding(self.variable(store)?, Some(store))));
            CoreView {
                thread: self.thread(core).to_owned(),
                is_moving: moving == Some(core),
                store_buffer: buffered.collect(),
                invalidate_queue: caches.cores[core].queue.iter().copied().filter(is_own).map(name).collect(),
                cache: shown().map(line).collect(),
            }
        };
        Frame {
            text,
            step: id.and_then(|id| self.steps.number(id)),
            bus: caches
                .bus
                .iter()
                .filter(|message| is_own(&message.variable))
                .map(|&message| self.message(message))
                .collect(),
            cores: self.cores.iter().map(core).collect(),
            memory: shown().map(|variable| (name(variable), self.value(variable, caches.memory[variable]))).collect(),
        }
    }
}
