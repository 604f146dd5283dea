//! What a search has found so far.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::judge::Ending;
use crate::check::ThreadId;
use crate::check::action::{Kind, Origin, Tags};
use crate::check::graph::{Graph, NONE, Rank};
use crate::check::machine::{Role, Stop, Wait, simple_name};
use crate::classfile::descriptor;
use crate::ir::Mode;
use crate::name::Name;

#[derive(Default)]
pub struct Tally {
    pub executions: u64,
    pub outcomes: FxHashMap<String, Example>,
    /// Each with the outcome of its example.
    pub problems: FxHashMap<Problem, Example>,
    /// Why the search is incomplete.
    pub limits: FxHashSet<(String, Origin)>,
    pub is_too_large: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Problem {
    Failure {
        class: Name,
        text: String,
        origin: Origin,
    },
    /// The threads that never go on.
    Stuck(Vec<Waiter>),
    Race {
        variable: String,
        accesses: (RacingAccess, RacingAccess),
    },
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Waiter {
    pub thread: ThreadId,
    pub waits: Waits,
    pub origin: Origin,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Waits {
    Spins,
    /// For the monitor of this object, which this thread holds.
    Monitor(String, Option<ThreadId>),
    Notification(String),
    Permit,
    Join(ThreadId),
    Initialisation(Name),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct RacingAccess {
    pub origin: Origin,
    pub mode: Mode,
    pub writes: bool,
}

impl Problem {
    pub fn race(variable: String, (first, second): (RacingAccess, RacingAccess)) -> Problem {
        let order =
            |access: RacingAccess| (!access.writes, access.origin.line, access.origin.method.to_string(), access.mode);
        Problem::Race {
            variable,
            accesses: if order(first) <= order(second) { (first, second) } else { (second, first) },
        }
    }

    pub fn stuck(endings: &[Ending]) -> Problem {
        let object_name = |datum: &crate::check::machine::Datum| match datum.object.as_deref() {
            Some(object) => match object.role {
                Role::Mirror(typed) => format!("{}.class", simple_name(&descriptor::source_form(&typed))),
                _ => format!("an instance of {}", object.shape.simple_name()),
            },
            None => "null".to_owned(),
        };
        let waiters = endings.iter().filter(|ending| !ending.thread.is_daemon).filter_map(|ending| {
            let Stop::Waiting { cause, origin, .. } = &ending.stop else { return None };
            let waits = match cause {
                Wait::Spin => Waits::Spins,
                Wait::Monitor(object) => {
                    let holds = |other: &&Ending| {
                        other.thread.monitors.iter().any(|&(held, _)| held == object.bits)
                            && !matches!(&other.stop, Stop::Waiting { cause: Wait::Monitor(same) | Wait::Notification(same), .. } if same == object)
                    };
                    Waits::Monitor(object_name(object), endings.iter().find(holds).map(|holder| holder.thread.number))
                }
                Wait::Notification(object) => Waits::Notification(object_name(object)),
                Wait::Permit => Waits::Permit,
                Wait::Join(thread) => Waits::Join(*thread),
                Wait::Initialisation(class) => Waits::Initialisation(*class),
            };
            Some(Waiter { thread: ending.thread.number, waits, origin: *origin })
        });
        Problem::Stuck(waiters.collect())
    }

    pub fn is_spin(&self) -> bool {
        matches!(self, Problem::Stuck(waiters) if waiters.iter().any(|waiter| waiter.waits == Waits::Spins))
    }
}

/// The simplest execution that shows something.
#[derive(Clone, Default)]
pub struct Example {
    pub outcome: Option<String>,
    /// `None` unless witnesses are wanted.
    pub execution: Option<(Complexity, Graph)>,
}

/// The last part only makes the choice the same on every run.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Complexity {
    reorders: bool,
    spurious_events: usize,
    events: usize,
    communications: usize,
    shape: Vec<Rank>,
}

impl Complexity {
    pub fn of(graph: &Graph) -> Complexity {
        let is_other = |id, other| graph[id].thread != graph[other].thread;
        let communications = graph.ids().map(|id| {
            usize::from(graph[id].source().is_some_and(|write| is_other(id, write)))
                + usize::from(graph.later_writes(id).first().is_some_and(|&write| is_other(id, write)))
        });
        let by_thread = graph.threads.iter().flat_map(|strand| graph.back_from(strand.last));
        Complexity {
            reorders: !is_sequential(graph),
            spurious_events: graph
                .ids()
                .filter(|&id| graph[id].action().kind == Kind::Spurious && graph[id].rank != 0)
                .count(),
            events: graph.events.len(),
            communications: communications.sum(),
            shape: by_thread
                .map(|id| graph.rank_seen(id).filter(|_| graph[id].is_shared_read()).unwrap_or(graph[id].rank))
                .collect(),
        }
    }
}

/// Whether the threads could have made the execution by taking turns.
fn is_sequential(graph: &Graph) -> bool {
    let mut done = vec![false; graph.events.len()];
    loop {
        let mut progress = false;
        for id in graph.ids() {
            let is_done = |other| other == NONE || done[other as usize];
            let overwrites = |other| graph.later_writes(other).first() == Some(&id);
            let mut accesses = graph
                .cell(id)
                .filter(|_| graph[id].is(Tags::WRITE))
                .into_iter()
                .flat_map(|cell| cell.writes.iter().chain(&cell.reads));
            let is_ready = !is_done(id)
                && is_done(graph[id].previous)
                && graph[id].source().is_none_or(is_done)
                && accesses.all(|&other| is_done(other) || !overwrites(other));
            done[id as usize] |= is_ready;
            progress |= is_ready;
        }
        if !progress {
            return done.iter().all(|&is_done| is_done);
        }
    }
}

/// Keeps the simpler of two examples. One that ends is better than one that does not.
pub fn keep_simplest<K: Eq + Hash>(known: &mut FxHashMap<K, Example>, key: K, example: Example) {
    fn rank(example: &Example) -> (bool, Option<&Complexity>, &Option<String>) {
        (example.outcome.is_none(), example.execution.as_ref().map(|(complexity, _)| complexity), &example.outcome)
    }
    if known.get(&key).is_none_or(|old| rank(&example) < rank(old)) {
        known.insert(key, example);
    }
}

impl Tally {
    pub fn absorb(&mut self, other: Tally) {
        self.executions += other.executions;
        other.outcomes.into_iter().for_each(|(outcome, example)| keep_simplest(&mut self.outcomes, outcome, example));
        other.problems.into_iter().for_each(|(problem, example)| keep_simplest(&mut self.problems, problem, example));
        self.limits.extend(other.limits);
    }
}
