//! The searches, each for one round.
//!
//! - `explore` visits every execution, on all cores. `promise` and `expire` add load buffering and long limits to it.
//! - `states` visits every state.
//! - `sample` plays executions at random, and `schedule` plays one again.
//!
//! All hand their executions to `judge` as graphs, and gather what it says in a `tally`.

mod estimate;
mod expire;
mod explore;
mod judge;
mod periods;
mod player;
mod promise;
mod races;
mod sample;
mod schedule;
mod states;
mod tally;
mod updates;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64, AtomicUsize, Ordering::Relaxed};

use parking_lot::Mutex;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

pub use self::judge::endings;
use self::promise::Promise;
pub use self::schedule::Schedule;
pub use self::states::{Claim, Verdict};
pub use self::tally::{Example, Found, Problem, RacingAccess, Tally, Waiter, Waits, racing_pairs};
pub use self::updates::lost_updates;
use super::Subject;
use super::graph::{Graph, Id, Rank};
use super::machine::{Launch, Machine};
use super::model::{Definition, Marks};
use crate::check::{LimitKind, ThreadId};

/// A search for one outcome ends when it has this many executions to choose the simplest from.
const ENOUGH_EXAMPLES: usize = 256;

/// The graphs that one worker holds have no more events than this, since each keeps a thread's state.
const MOST_EVENTS: usize = 1 << 17;
/// An execution with more events than this may take long.
const LONG_EXECUTION: usize = 256;

#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub machine: &'a Machine<'a>,
    pub launch: &'a Launch,
    pub subject: &'a Subject,
    pub definition: &'a Definition,
    pub wants_witnesses: bool,
    /// The one outcome that is looked for, if all are not.
    pub wanted: Option<&'a str>,
    pub progress: &'a Progress,
    /// How many searches that could end in a proof are running side by side.
    pub provers: &'a AtomicUsize,
    /// It is shown a tally that has gained a problem or an outcome.
    pub on_news: Option<&'a (dyn Fn(&Tally) + Sync)>,
    pub on_outcome: Option<&'a Watcher<'a>>,
}

/// It is shown each execution that has an outcome.
pub type Watcher<'a> = dyn Fn(&Graph, &str) + Sync + 'a;

/// How far the searches have come, for a display.
#[derive(Default)]
pub struct Progress {
    pub executions: AtomicU64,
    pub states: AtomicU64,
    pub samples: AtomicU64,
    pub scenarios: AtomicU64,
    /// The bits of a float: how many executions there are thought to be in all, or 0.
    pub estimate: AtomicU64,
}

#[derive(Default)]
struct Shared {
    tally: Mutex<Tally>,
    promised: Mutex<Promised>,
    tasks: AtomicUsize,
    examples: AtomicUsize,
    is_too_large: AtomicBool,
    /// How many more events the workers may make between them. `None` for any number.
    budget: Option<AtomicI64>,
}

#[derive(Default)]
struct Promised {
    seen: FxHashSet<Arc<[Promise]>>,
    next_wave: Vec<Arc<[Promise]>>,
}

/// A graph, and the ways of going on from its prefixes that have been put off. The latest comes first.
struct Branch {
    graph: Graph,
    alternatives: Vec<Alternative>,
}

#[derive(Clone, Copy)]
enum Alternative {
    /// Go on from the graph as it is.
    Onward,
    Way(Id, Rank),
    /// A read sees this write.
    Source(Id, Id),
    Rank(Id, Rank),
    /// Find the reads that this write revisits.
    Revisits(Id),
    Revisit {
        write: Id,
        read: Id,
    },
}

/// Explores some graphs, and all that come of them, under one set of promises.
struct Worker<'a> {
    search: &'a Search<'a>,
    shared: &'a Shared,
    promises: Arc<[Promise]>,
    /// Each was made by a revisit in the one before it.
    branches: Vec<Branch>,
    /// How many events those hold.
    held_events: usize,
    /// Of the graph that is being extended.
    alternatives: Vec<Alternative>,
    revised: Option<Branch>,
    proposals: Vec<Arc<[Promise]>>,
    marks: Marks,
    tally: Tally,
    seen_races: FxHashSet<(RacingAccess, RacingAccess)>,
    /// The work that it has done, in events, and how many executions it has brought to an end.
    events: u64,
    played: u64,
    /// Whether it judges none of them.
    only_counts: bool,
}

impl Shared {
    fn is_spent(&self) -> bool {
        self.is_too_large.load(Relaxed) || self.budget.as_ref().is_some_and(|budget| budget.load(Relaxed) <= 0)
    }
}

impl<'a> Search<'a> {
    /// Visits every execution, or as many as so many events allow. Says too whether that was all.
    pub fn explore(&self, budget: Option<i64>) -> (Tally, bool) {
        let shared = Shared { budget: budget.map(AtomicI64::new), ..Shared::default() };
        // The fewest promises first, so that a search that stops early has the ordinary outcomes.
        let mut wave: Vec<Arc<[Promise]>> = vec![Arc::default()];
        while !wave.is_empty() && !self.should_stop() && !shared.is_spent() {
            shared.tasks.store(wave.len(), Relaxed);
            let explore =
                |promises| rayon::scope(|scope| Worker::new(self, &shared, promises, self.first_branch()).work(scope));
            match wave.len() {
                1 => wave.into_iter().for_each(explore),
                _ => wave.into_par_iter().for_each(explore),
            }
            wave = std::mem::take(&mut shared.promised.lock().next_wave);
        }
        let has_ended = !shared.is_spent() && !self.machine.has_timed_out();
        (Tally { is_too_large: shared.is_too_large.into_inner(), ..shared.tally.into_inner() }, has_ended)
    }

    pub fn should_stop(&self) -> bool {
        self.machine.should_stop()
    }

    /// What the execution that a schedule gives shows. An explanation needs the threads' states to be kept.
    pub fn judge_schedule(&self, schedule: &Schedule, most_events: usize, keeps_states: bool) -> Tally {
        let (search, shared) = (Search { wants_witnesses: keeps_states, ..*self }, Shared::default());
        let mut worker = Worker::judging(&search, &shared);
        worker.judge_played(&schedule.play(&search, most_events, keeps_states));
        let (mut tally, schedule) = (worker.tally, Arc::new(schedule.clone()));
        tally.examples_mut().for_each(|example| example.schedule = Some(schedule.clone()));
        tally
    }

    fn first_branch(&self) -> Branch {
        // Clocks would keep from a read the very writes that a forbidden execution has it see.
        let has_clocks = self.machine.codes.target.is_none() && self.wanted.is_none();
        let mut graph = Graph::new(has_clocks);
        for (thread, first) in (0..).zip(&self.launch.threads) {
            graph.strand_mut(thread).next = Some(first.clone());
        }
        graph.strand_mut(self.launch.threads.len() as ThreadId);
        Branch { graph, alternatives: vec![Alternative::Onward] }
    }
}

impl<'a> Worker<'a> {
    fn new(search: &'a Search<'a>, shared: &'a Shared, promises: Arc<[Promise]>, branch: Branch) -> Worker<'a> {
        let (alternatives, revised, proposals, marks, tally, seen_races) = Default::default();
        let (held_events, branches) = (branch.graph.events.len(), vec![branch]);
        Worker {
            search,
            shared,
            promises,
            branches,
            held_events,
            alternatives,
            revised,
            proposals,
            marks,
            tally,
            seen_races,
            events: 0,
            played: 0,
            only_counts: false,
        }
    }

    /// One that is given its executions.
    fn judging(search: &'a Search<'a>, shared: &'a Shared) -> Worker<'a> {
        Worker::new(search, shared, Arc::default(), Branch { graph: Graph::default(), alternatives: Vec::new() })
    }

    fn judge_played(&mut self, graph: &Graph) {
        self.played += 1;
        self.judge(graph);
        self.tally.limits.retain(|(limit, _)| limit.kind != LimitKind::Sampled);
    }

    fn work(mut self, scope: &rayon::Scope<'a>) {
        let (search, shared) = (self.search, self.shared);
        let mut finished = 0;
        while let Some(Branch { mut graph, mut alternatives }) = self.branches.pop() {
            self.held_events -= graph.events.len();
            if search.machine.should_stop() || shared.is_spent() || shared.examples.load(Relaxed) >= ENOUGH_EXAMPLES {
                break;
            }
            let Some(alternative) = alternatives.pop() else { continue };
            self.alternatives = alternatives;
            self.take(&mut graph, alternative);
            let events = std::mem::take(&mut self.events) as i64;
            if let Some(budget) = &shared.budget {
                budget.fetch_sub(events, Relaxed);
            }
            let alternatives = std::mem::take(&mut self.alternatives);
            let rest = (!alternatives.is_empty()).then_some(Branch { graph, alternatives });
            for branch in rest.into_iter().chain(self.revised.take()) {
                self.held_events += branch.graph.events.len();
                self.branches.push(branch);
            }
            for promises in self.proposals.drain(..) {
                let mut promised = shared.promised.lock();
                if promised.seen.insert(promises.clone()) {
                    promised.next_wave.push(promises);
                }
            }
            finished += 1;
            if finished % 64 == 0 {
                search.progress.executions.fetch_add(64, Relaxed);
                let cores = rayon::current_num_threads() + 1
                    - search.provers.load(Relaxed).clamp(1, rayon::current_num_threads());
                if cores > 1
                    && shared.tasks.load(Relaxed) <= cores
                    && let Some(branch) = self.split()
                {
                    let promises = self.promises.clone();
                    shared.tasks.fetch_add(1, Relaxed);
                    scope.spawn(move |scope| Worker::new(search, shared, promises, branch).work(scope));
                }
            }
        }
        shared.tasks.fetch_sub(1, Relaxed);
        shared.tally.lock().absorb(self.tally);
    }

    /// Gives up the oldest work, which has the most that is still to come of it.
    fn split(&mut self) -> Option<Branch> {
        if self.branches.len() > 1 {
            self.held_events -= self.branches[0].graph.events.len();
            return Some(self.branches.remove(0));
        }
        let Branch { graph, alternatives } = self.branches.first_mut().filter(|only| only.alternatives.len() > 1)?;
        Some(Branch { graph: graph.clone(), alternatives: alternatives.drain(..alternatives.len() / 2).collect() })
    }

    /// Whether there is the memory and the time to go on with a graph.
    fn has_room(&self, graph: &Graph) -> bool {
        let events = graph.events.len();
        let is_full = self.held_events + events >= MOST_EVENTS || graph.is_full();
        if is_full {
            self.shared.is_too_large.store(true, Relaxed);
        }
        let is_spent = || self.shared.budget.as_ref().is_some_and(|budget| budget.load(Relaxed) < self.events as i64);
        !(is_full || is_spent() || (events > LONG_EXECUTION && self.search.should_stop()))
    }

    fn record(&mut self, graph: &Graph, outcome: Option<String>, problems: Vec<Problem>) {
        if let Some(wanted) = self.search.wanted {
            if outcome.as_deref() != Some(wanted) {
                return;
            }
            self.shared.examples.fetch_add(1, Relaxed);
        }
        self.search.on_outcome.zip(outcome.as_ref()).into_iter().for_each(|(tell, outcome)| tell(graph, outcome));
        let known = |tally: &Tally| tally.outcomes.len() + tally.problems.len();
        let before = known(&self.tally);
        // A test's outcome may be a finding, which a search that stops early must be able to play again.
        let is_new = |outcome: &String| !self.tally.outcomes.contains_key(outcome);
        let is_graded = matches!(self.search.subject, Subject::Test(test) if outcome.as_ref().is_some_and(|it| is_new(it) && test.grade(it).expect.is_forbidden()));
        let trial = self.search.machine.world.trial.as_ref();
        let is_unwanted = trial.zip(outcome.as_ref()).is_some_and(|(trial, it)| trial.refuses(self.search.subject, it));
        self.tally.record(graph, outcome, problems, self.search.wants_witnesses || is_graded || is_unwanted);
        self.search.on_news.filter(|_| known(&self.tally) > before).into_iter().for_each(|tell| tell(&self.tally));
    }
}
