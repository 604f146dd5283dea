//! What a search has found so far.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::Schedule;
use super::judge::Ending;
use crate::check::ThreadId;
use crate::check::action::{Action, Kind, Origin, Purpose, Tags};
use crate::check::graph::{Graph, Id, NONE, Rank};
use crate::check::machine::{Role, Stop, Wait, simple_name};
use crate::check::{Assumption, Coverage, Limit, LimitKind, Subject, departure};
use crate::classfile::descriptor;
use crate::ir::Mode;
use crate::name::Name;

#[derive(Clone, Default)]
pub struct Tally {
    pub executions: u64,
    pub outcomes: FxHashMap<String, Example>,
    /// The outcomes of the executions that throw or get stuck.
    pub failing: FxHashSet<String>,
    /// By [`Problem::cause`].
    pub problems: FxHashMap<Problem, Found>,
    /// Why the search is incomplete.
    pub limits: FxHashSet<(Limit, Origin)>,
    pub is_too_large: bool,
    pub coverage: Coverage,
    /// Whether there are outcomes that are not listed, though the search for problems is complete.
    pub omits_outcomes: bool,
    pub assumptions: FxHashSet<Assumption>,
    /// Whether a thread could wake for no reason, and whether a weak compare-and-set could fail for none.
    pub has_wake_ups: bool,
    pub has_weak_failures: bool,
}

/// A problem, as its example shows it.
#[derive(Clone)]
pub struct Found {
    pub problem: Problem,
    pub example: Example,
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
    /// The program exits with a status other than 0.
    Exit {
        status: i32,
        origin: Origin,
    },
    LostUpdate {
        /// `None` for an entry of a map.
        variable: Option<String>,
        /// Of the load, and of the store.
        lines: (Origin, Origin),
    },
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
    /// In these words, for this synchroniser, which this thread holds.
    Contract(String, String, Option<ThreadId>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct RacingAccess {
    pub origin: Origin,
    pub mode: Mode,
    pub writes: bool,
}

/// The events that are these two accesses, and that race.
pub fn racing_pairs(graph: &Graph, accesses: (RacingAccess, RacingAccess)) -> impl Iterator<Item = (Id, Id)> {
    let is = move |access: RacingAccess, id: Id| {
        let action = graph[id].action();
        (action.origin, action.mode, graph[id].is(Tags::WRITE)) == (access.origin, access.mode, access.writes)
    };
    graph.cells.iter().flat_map(move |cell| {
        let others: Vec<Id> = cell.writes.iter().chain(&cell.reads).copied().filter(|&id| is(accesses.1, id)).collect();
        cell.writes.iter().copied().filter(move |&id| is(accesses.0, id)).filter_map(move |write| {
            let races = |&other: &Id| {
                graph[write].thread != graph[other].thread
                    && !graph.happens_before(write, other)
                    && !graph.happens_before(other, write)
            };
            Some((write, others.iter().copied().find(races)?))
        })
    })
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

    /// The threads that keep the program from ending, and the daemons that wait for each other.
    pub fn stuck(endings: &[Ending]) -> Problem {
        let mut waiters = Waiter::all(endings);
        let in_cycles = Waiter::in_cycles(&waiters);
        let is_daemon = |thread: ThreadId| endings.iter().any(|it| it.thread.number == thread && it.thread.is_daemon);
        waiters.retain(|waiter| in_cycles.contains(waiter) || !is_daemon(waiter.thread));
        Problem::Stuck(waiters)
    }
}

impl Waiter {
    /// Those that wait for a lock or an end that could come only after their own wait.
    pub fn in_cycles(waiters: &[Waiter]) -> Vec<Waiter> {
        let awaited = |waiter: &Waiter| match waiter.waits {
            Waits::Monitor(_, holder) | Waits::Contract(_, _, holder) => Some((waiter.thread, holder?)),
            Waits::Join(other) => Some((waiter.thread, other)),
            _ => None,
        };
        let behind: FxHashMap<ThreadId, ThreadId> = waiters.iter().filter_map(awaited).collect();
        let is_in_cycle = |waiter: &&Waiter| {
            let chain = std::iter::successors(Some(&waiter.thread), |thread| behind.get(thread));
            chain.skip(1).take(behind.len()).any(|&thread| thread == waiter.thread)
        };
        waiters.iter().filter(is_in_cycle).cloned().collect()
    }

    pub fn all(endings: &[Ending]) -> Vec<Waiter> {
        let object_name = |datum: &crate::check::machine::Datum| match datum.object.as_deref() {
            Some(object) => match object.role {
                Role::Mirror(typed) => format!("{}.class", simple_name(&descriptor::source_form(&typed))),
                _ => format!("an instance of {}", object.shape.simple_name()),
            },
            None => "null".to_owned(),
        };
        let waiters = endings.iter().filter_map(|ending| {
            let Stop::Waiting { cause, origin, .. } = &ending.stop else { return None };
            let waits = match cause {
                Wait::Spin | Wait::Period => Waits::Spins,
                Wait::Monitor(object) => {
                    let holds = |other: &&Ending| {
                        other.thread.monitors.iter().any(|&(held, _)| held == object.bits)
                            && !matches!(&other.stop, Stop::Waiting { cause: Wait::Monitor(same) | Wait::Notification(same), .. } if same == object)
                    };
                    Waits::Monitor(object_name(object), endings.iter().find(holds).map(|holder| holder.thread.number))
                }
                Wait::Notification(object) => Waits::Notification(object_name(object)),
                Wait::Contract(awaited) => {
                    let holders = endings.iter().map(|other| other.thread).filter(|other| awaited.is_held_by(other));
                    let holder = holders.map(|holder| holder.number).min_by_key(|&holder| holder == ending.thread.number);
                    Waits::Contract(awaited.words.clone(), object_name(&awaited.object), holder)
                }
                Wait::Permit | Wait::Time => Waits::Permit,
                Wait::Join(thread) => Waits::Join(*thread),
                Wait::Initialisation(class) => Waits::Initialisation(*class),
            };
            Some(Waiter { thread: ending.thread.number, waits, origin: *origin })
        });
        waiters.collect()
    }
}

impl Problem {
    /// The problem without what differs between the executions that show it.
    fn cause(&self) -> Problem {
        match *self {
            Problem::Failure { class, origin, .. } => Problem::Failure { class, text: String::new(), origin },
            Problem::Stuck(ref waiters) => {
                let place = |waiter: &Waiter| {
                    let waits = if waiter.waits == Waits::Spins { Waits::Spins } else { Waits::Permit };
                    Waiter { thread: 0, waits, origin: waiter.origin }
                };
                let mut places: Vec<Waiter> = waiters.iter().map(place).collect();
                places.sort_by_key(|waiter| (waiter.origin.line, waiter.origin.method.name.as_str()));
                places.dedup();
                Problem::Stuck(places)
            }
            _ => self.clone(),
        }
    }

    /// Whether the JLS would not have it in this execution.
    fn departs(&self, graph: &Graph) -> Option<bool> {
        let Problem::Race { accesses, .. } = self else { return None };
        let is_ordered = |(first, second)| departure::orders(graph, first, second);
        Some(departure::is_possible(graph) && racing_pairs(graph, *accesses).all(is_ordered))
    }

    /// Whether the outcome of an execution that shows it is a bad one.
    fn spoils_outcome(&self) -> bool {
        !matches!(self, Problem::Race { .. } | Problem::LostUpdate { .. })
    }

    /// A test's races may well be meant, and so may those inside a library that synchronises for itself.
    pub fn is_note(&self, subject: &Subject) -> bool {
        let lines = match self {
            Problem::Race { accesses: (first, second), .. } => (first.origin, second.origin),
            Problem::LostUpdate { lines, .. } => *lines,
            _ => return false,
        };
        matches!(subject, Subject::Test(test) if test.means_its_races) || (lines.0.trusted && lines.1.trusted)
    }

    pub fn is_spin(&self) -> bool {
        matches!(self, Problem::Stuck(waiters) if waiters.iter().any(|waiter| waiter.waits == Waits::Spins))
    }
}

/// The simplest execution that shows something.
#[derive(Clone, Default)]
pub struct Example {
    pub outcome: Option<String>,
    /// Whether it rests on a departure from the JLS.
    pub departs: bool,
    /// An outcome has none unless witnesses are wanted.
    pub execution: Option<Arc<(Complexity, Graph)>>,
    /// What gives that execution, unless it is quick to find again.
    pub schedule: Option<Arc<Schedule>>,
}

impl Example {
    /// The better compares less. One that ends is better than one that does not.
    pub fn rank(&self) -> (bool, bool, Option<&Complexity>, &Option<String>) {
        (
            self.departs,
            self.outcome.is_none(),
            self.execution.as_deref().map(|(complexity, _)| complexity),
            &self.outcome,
        )
    }

    pub fn graph(&self) -> Option<&Graph> {
        self.execution.as_deref().map(|(_, graph)| graph)
    }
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
    let mut successors: Vec<SmallVec<[Id; 4]>> = vec![SmallVec::new(); graph.events.len()];
    let mut awaited = vec![0_usize; graph.events.len()];
    for id in graph.ids() {
        let earlier = [Some(graph[id].previous).filter(|&previous| previous != NONE), graph[id].source()];
        let overwriter = graph.later_writes(id).first().map(|&write| (id, write));
        for (from, to) in earlier.into_iter().flatten().map(|from| (from, id)).chain(overwriter) {
            successors[from as usize].push(to);
            awaited[to as usize] += 1;
        }
    }
    let mut ready: Vec<Id> = graph.ids().filter(|&id| awaited[id as usize] == 0).collect();
    while let Some(id) = ready.pop() {
        for &next in &successors[id as usize] {
            awaited[next as usize] -= 1;
            ready.extend((awaited[next as usize] == 0).then_some(next));
        }
    }
    awaited.iter().all(|&count| count == 0)
}

impl Tally {
    /// Notes an execution in which no thread can go on. A problem always keeps one, from which its words come.
    pub fn record(&mut self, graph: &Graph, outcome: Option<String>, problems: Vec<Problem>, wants_witnesses: bool) {
        let is_needed = !problems.is_empty() || (wants_witnesses && outcome.is_some());
        let execution = is_needed.then(|| Arc::new((Complexity::of(graph), graph.clone())));
        let example = Example { outcome, departs: departure::has_stale_read(graph), execution, schedule: None };
        self.failing.extend(example.outcome.iter().filter(|_| problems.iter().any(Problem::spoils_outcome)).cloned());
        for problem in problems {
            let example = Example { departs: problem.departs(graph).unwrap_or(example.departs), ..example.clone() };
            self.keep_problem(Found { problem, example });
        }
        self.keep_outcome(Example { execution: example.execution.filter(|_| wants_witnesses), ..example });
    }

    fn keep_problem(&mut self, found: Found) {
        let cause = found.problem.cause();
        if self.problems.get(&cause).is_none_or(|old| found.example.rank() < old.example.rank()) {
            self.problems.insert(cause, found);
        }
    }

    fn keep_outcome(&mut self, example: Example) {
        if let Some(outcome) = &example.outcome
            && self.outcomes.get(outcome).is_none_or(|old| example.rank() < old.rank())
        {
            self.outcomes.insert(outcome.clone(), example);
        }
    }

    /// The coverage is the caller's to set.
    pub fn absorb(&mut self, other: Tally) {
        self.executions += other.executions;
        other.outcomes.into_values().for_each(|example| self.keep_outcome(example));
        other.problems.into_values().for_each(|found| self.keep_problem(found));
        self.failing.extend(other.failing);
        self.limits.extend(other.limits);
        self.assumptions.extend(other.assumptions);
        self.omits_outcomes |= other.omits_outcomes;
        self.has_wake_ups |= other.has_wake_ups;
        self.has_weak_failures |= other.has_weak_failures;
    }

    /// Its executions are the samples alone, once it has any.
    pub fn absorb_samples(&mut self, samples: Tally) {
        let before = if let Coverage::Sampled(count) = self.coverage { count } else { 0 };
        let count = before + samples.executions;
        self.absorb(samples);
        if count > 0 {
            (self.executions, self.coverage) = (count, Coverage::Sampled(count));
        }
    }

    pub fn note_spurious(&mut self, action: &Action) {
        if action.kind == Kind::Spurious {
            *if action.purpose == Purpose::Variable { &mut self.has_weak_failures } else { &mut self.has_wake_ups } =
                true;
        }
    }

    /// Whether it holds more than notes.
    pub fn has_findings(&self, subject: &Subject) -> bool {
        let is_forbidden =
            |outcome: &String| matches!(subject, Subject::Test(test) if test.grade(outcome).expect.is_forbidden());
        self.problems.values().any(|found| !found.problem.is_note(subject)) || self.outcomes.keys().any(is_forbidden)
    }

    pub fn is_loop_bound(&self) -> bool {
        self.limits.iter().any(|(limit, _)| limit.kind == LimitKind::LoopBound)
    }

    /// Forgets some of a program's outcomes if there are more than so many. A test's are all graded.
    pub fn limit_outcomes(&mut self, most: usize, subject: &Subject) {
        if self.outcomes.len() > most && matches!(subject, Subject::Main(_)) {
            let mut kept = 0..most / 2;
            self.outcomes.retain(|_, _| kept.next().is_some());
            self.failing.retain(|outcome| self.outcomes.contains_key(outcome));
            self.omits_outcomes = true;
        }
    }

    pub fn examples_mut(&mut self) -> impl Iterator<Item = &mut Example> {
        self.problems.values_mut().map(|found| &mut found.example).chain(self.outcomes.values_mut())
    }
}
