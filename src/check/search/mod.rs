//! One round of the search, on all cores.

mod expire;
mod explore;
mod judge;
mod promise;
mod races;
mod tally;
mod updates;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use parking_lot::Mutex;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

pub use self::judge::endings;
use self::promise::Promise;
pub use self::tally::{Example, Found, Problem, RacingAccess, Tally, Waiter, Waits, racing_pairs};
pub use self::updates::lost_updates;
use super::Subject;
use super::graph::{Graph, Id, Rank};
use super::machine::{Launch, Machine};
use super::model::{Definition, Marks};
use crate::check::ThreadId;

/// A search for one outcome ends when it has this many executions to choose the simplest from.
const ENOUGH_EXAMPLES: usize = 256;

/// The graphs that one worker holds have no more events than this, since each keeps a thread's state.
const MOST_EVENTS: usize = 1 << 17;
/// An execution with more events than this may take long.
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
}

impl<'a> Search<'a> {
    pub fn run(&self) -> Tally {
        let shared = Shared::default();
        // The fewest promises first, so that a search that stops early has the ordinary outcomes.
        let mut wave: Vec<Arc<[Promise]>> = vec![Arc::default()];
        while !wave.is_empty() && !self.machine.should_stop() {
            shared.tasks.store(wave.len(), Relaxed);
            let explore =
                |promises| rayon::scope(|scope| Worker::new(self, &shared, promises, self.first_branch()).work(scope));
            match wave.len() {
                1 => wave.into_iter().for_each(explore),
                _ => wave.into_par_iter().for_each(explore),
            }
            wave = std::mem::take(&mut shared.promised.lock().next_wave);
        }
        Tally { is_too_large: shared.is_too_large.into_inner(), ..shared.tally.into_inner() }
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
        }
    }

    fn work(mut self, scope: &rayon::Scope<'a>) {
        let (search, shared) = (self.search, self.shared);
        let mut finished = 0;
        while let Some(Branch { mut graph, mut alternatives }) = self.branches.pop() {
            self.held_events -= graph.events.len();
            let is_hopeless = shared.is_too_large.load(Relaxed);
            if search.machine.should_stop() || is_hopeless || shared.examples.load(Relaxed) >= ENOUGH_EXAMPLES {
                break;
            }
            let Some(alternative) = alternatives.pop() else { continue };
            self.alternatives = alternatives;
            self.take(&mut graph, alternative);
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
                search.progress.fetch_add(64, Relaxed);
                if shared.tasks.load(Relaxed) <= rayon::current_num_threads()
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
        !(is_full || (events > LONG_EXECUTION && self.search.machine.should_stop()))
    }

    fn record(&mut self, graph: &Graph, outcome: Option<String>, problems: Vec<Problem>) {
        if let Some(wanted) = self.search.wanted {
            if outcome.as_deref() != Some(wanted) {
                return;
            }
            self.shared.examples.fetch_add(1, Relaxed);
        }
        self.tally.record(graph, outcome, problems, self.search.wants_witnesses);
    }
}
