//! One round of the search, on all cores.

mod explore;
mod judge;
mod promise;
mod races;
mod tally;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use parking_lot::Mutex;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

pub use self::judge::{Ending, endings};
use self::promise::Promise;
use self::tally::{Complexity, keep_simplest};
pub use self::tally::{Example, Problem, RacingAccess, Tally, Waiter, Waits};
use super::Subject;
use super::graph::Graph;
use super::machine::{Launch, Machine};
use super::model::{Definition, Marks};

/// A search for one outcome ends when it has this many executions to choose the simplest from.
const ENOUGH_EXAMPLES: usize = 256;

/// The graphs that one worker has put off hold no more events than this.
const MOST_PENDING_EVENTS: usize = 1 << 21;
/// One step of an execution with more events than this may take long.
const LONG_EXECUTION: usize = 256;

pub struct Search<'a> {
    pub machine: &'a Machine<'a>,
    pub launch: &'a Launch,
    pub subject: &'a Subject,
    pub definition: &'a Definition,
    pub wants_witnesses: bool,
    /// The one outcome that is looked for, if all are not.
    pub wanted: Option<&'a str>,
    /// Counts the graphs that are finished with, for a progress display.
    pub progress: &'a AtomicU64,
}

#[derive(Default)]
struct Shared {
    tally: Mutex<Tally>,
    promised: Mutex<Promised>,
    tasks: AtomicUsize,
    examples: AtomicUsize,
    is_too_large: AtomicBool,
}

#[derive(Default)]
struct Promised {
    seen: FxHashSet<Arc<[Promise]>>,
    next_wave: Vec<Arc<[Promise]>>,
}

/// Explores some graphs, and all that come of them, under one set of promises.
struct Worker<'a> {
    search: &'a Search<'a>,
    shared: &'a Shared,
    promises: Arc<[Promise]>,
    /// Whether it follows one execution alone.
    is_scout: bool,
    pending: Vec<Graph>,
    proposals: Vec<Arc<[Promise]>>,
    marks: Marks,
    tally: Tally,
    seen_races: FxHashSet<(RacingAccess, RacingAccess)>,
}

impl<'a> Search<'a> {
    pub fn run(&self) -> Tally {
        let shared = Shared::default();
        // One whole execution comes first, so that even a search that is far too large finds something.
        let mut scout = Worker { is_scout: true, ..Worker::new(self, &shared, Arc::default(), Graph::default()) };
        scout.extend(self.empty_graph());
        shared.tally.lock().absorb(Tally { executions: 0, ..scout.tally });
        // The fewest promises first, so that a search that stops early has the ordinary outcomes.
        let mut wave: Vec<Arc<[Promise]>> = vec![Arc::default()];
        while !wave.is_empty() && !self.machine.should_stop() {
            shared.tasks.store(wave.len(), Relaxed);
            let explore =
                |promises| rayon::scope(|scope| Worker::new(self, &shared, promises, self.empty_graph()).work(scope));
            match wave.len() {
                1 => wave.into_iter().for_each(explore),
                _ => wave.into_par_iter().for_each(explore),
            }
            wave = std::mem::take(&mut shared.promised.lock().next_wave);
        }
        Tally { is_too_large: shared.is_too_large.into_inner(), ..shared.tally.into_inner() }
    }

    fn empty_graph(&self) -> Graph {
        // Clocks would keep from a read the very writes that a forbidden execution has it see.
        let has_clocks = self.machine.codes.target.is_none() && self.wanted.is_none();
        let mut graph = Graph { clocks: has_clocks.then(Vec::new), ..Graph::default() };
        for (thread, first) in (0..).zip(&self.launch.threads) {
            graph.strand_mut(thread).next = Some(first.clone());
        }
        graph.strand_mut(self.launch.threads.len() as u8);
        graph
    }
}

impl<'a> Worker<'a> {
    fn new(search: &'a Search<'a>, shared: &'a Shared, promises: Arc<[Promise]>, graph: Graph) -> Worker<'a> {
        let (proposals, marks, tally, seen_races) = Default::default();
        Worker { search, shared, promises, is_scout: false, pending: vec![graph], proposals, marks, tally, seen_races }
    }

    fn work(mut self, scope: &rayon::Scope<'a>) {
        let (search, shared) = (self.search, self.shared);
        let mut finished = 0;
        while let Some(graph) = self.pending.pop() {
            let is_hopeless = shared.is_too_large.load(Relaxed);
            if search.machine.should_stop() || is_hopeless || shared.examples.load(Relaxed) >= ENOUGH_EXAMPLES {
                break;
            }
            self.extend(graph);
            for promises in self.proposals.drain(..) {
                let mut promised = shared.promised.lock();
                if promised.seen.insert(promises.clone()) {
                    promised.next_wave.push(promises);
                }
            }
            finished += 1;
            if finished % 64 == 0 {
                search.progress.fetch_add(64, Relaxed);
                // The oldest graph has the most that is still to come of it.
                if self.pending.len() > 1 && shared.tasks.load(Relaxed) <= rayon::current_num_threads() {
                    let (promises, graph) = (self.promises.clone(), self.pending.remove(0));
                    shared.tasks.fetch_add(1, Relaxed);
                    scope.spawn(move |scope| Worker::new(search, shared, promises, graph).work(scope));
                }
            }
        }
        shared.tasks.fetch_sub(1, Relaxed);
        shared.tally.lock().absorb(self.tally);
    }

    /// Whether the other ways of going on from a graph can be kept for later.
    fn has_room(&self, graph: &Graph) -> bool {
        let is_full = self.pending.len() * graph.events.len() >= MOST_PENDING_EVENTS;
        if is_full {
            self.shared.is_too_large.store(true, Relaxed);
        }
        let is_late = graph.events.len() > LONG_EXECUTION && self.search.machine.should_stop();
        !(self.is_scout || is_full || is_late)
    }

    fn record(&mut self, graph: &Graph, outcome: Option<String>, problems: Vec<Problem>) {
        if let Some(wanted) = self.search.wanted {
            if outcome.as_deref() != Some(wanted) {
                return;
            }
            self.shared.examples.fetch_add(1, Relaxed);
        }
        let is_wanted = self.search.wants_witnesses && (outcome.is_some() || !problems.is_empty());
        let execution = is_wanted.then(|| (Complexity::of(graph), graph.clone()));
        let example = Example { outcome: outcome.clone(), execution };
        for problem in problems {
            keep_simplest(&mut self.tally.problems, problem, example.clone());
        }
        if let Some(outcome) = outcome {
            keep_simplest(&mut self.tally.outcomes, outcome, example);
        }
    }
}
