//! Visits every state that the threads can reach by taking turns, once each.
//!
//! What can come of a state does not depend on how it was reached. So N threads that each take a lock M
//! times have about M^N states where they have (NM)! / M!^N executions, and a loop that comes back to a state
//! needs no bound. `turn` says where threads change places, `Digest` when two states are the same, and
//! `knowledge` how races are found, and when the answer holds for `java` and so for every CPU.
//!
//! Sooner or later every execution stays within a set of states that it cannot leave: most often one state,
//! in which no thread can go on. Those sets are the strongly connected components with no way out. For each,
//! the execution that found it is played again as a graph, and judged as any other search's would be.

mod knowledge;
mod turn;

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use rustc_hash::{FxHashMap, FxHashSet};

use self::knowledge::{Care, Depth, Hazard};
use self::turn::{Entry, Load, Log, State, Turn};
use super::player::Player;
use super::{Search, Tally, Worker, endings};
use crate::check::action::{Action, Origin, ThreadId};
use crate::check::machine::{Digest, Member, Memory, Named, Pace, Runner, mix};
use crate::check::{Coverage, Limit, LimitKind, Subject};

/// These keep a search under 1 GB.
const MOST_STATES: usize = 14_000_000;
const MOST_TURNS: usize = 100_000;

/// With more different beginnings of its output than this, a program's outcomes are no longer all listed.
const MOST_TEXTS: usize = 4096;
/// Nor are they if so many texts have helped to make so many states.
const MANY_TEXTS_AND_STATES: (usize, usize) = (64, 200_000);

const REWRITES_JUDGED: u32 = 32;

/// What a search is to show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Claim {
    /// What the threads can do by taking turns.
    Turns,
    /// That too, and that `java` allows no more.
    NoReordering,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Complete,
    /// The program has a race, or may have an execution that is not sequentially consistent.
    MayReorder,
    /// The program is too large for this search, or waits in a way that it cannot follow.
    Beyond,
    /// The machine has stopped.
    Stopped,
    /// Something has been learnt, and the search begins again.
    Again,
}

/// The slots that one [`Usage`](crate::check::machine::Usage) counts as one.
type Variable = (usize, usize);

fn variable_of(action: &Action) -> Option<Variable> {
    let usage = &action.holder.as_ref()?.usage;
    Some((Arc::as_ptr(usage) as usize, usage.index_of(action.slot)))
}

/// What outlasts a fresh beginning.
#[derive(Default)]
struct Learnt {
    care: Care,
    racing: FxHashSet<Variable>,
    accessed_plainly: FxHashSet<Variable>,
    /// The pairs of lines whose race has been judged.
    races: FxHashSet<u64>,
    rewrites: FxHashMap<Origin, u32>,
    /// The lines whose loads a later turn has followed with a computed store. Whether such a load is stale is part of a state.
    updating_lines: FxHashSet<u64>,
    tells_texts_apart: bool,
}

struct Matcher<'a> {
    search: &'a Search<'a>,
    claim: Claim,
    worker: Worker<'a>,
    learnt: Learnt,
    /// Set once the search is to go no further.
    verdict: Option<Verdict>,
    /// The variables whose accesses were not remembered, as none of them was plain.
    unwatched: FxHashSet<Variable>,
    /// The threads that keep their places.
    distinct: FxHashSet<ThreadId>,
    texts: FxHashSet<u64>,
    /// Of the event that is being made.
    hazards: Vec<(Hazard, Variable)>,
    /// Each state's number, in order of discovery.
    numbers: FxHashMap<[u64; 2], u32>,
    /// The states whose components are still open, in order.
    open: Vec<u32>,
    path: Vec<Visit>,
}

/// A state on the path of the depth-first search.
struct Visit {
    state: State,
    /// The events that led here from the state before.
    log: Log,
    number: u32,
    /// The first open state that it is known to lead to.
    lowest: u32,
    /// Whether its component is known to have a way out.
    has_way_out: bool,
    next_thread: ThreadId,
    /// Whether time has passed in its component. The states that can still go on without that must not wait for it.
    has_let_time_pass: bool,
    pending: Vec<Turn>,
}

impl Search<'_> {
    /// The tally holds what was found on the way, even if the verdict is not `Complete`.
    pub fn match_states(&self, claim: Claim) -> (Tally, Verdict) {
        let shared = Default::default();
        let learnt = Learnt { tells_texts_apart: matches!(self.subject, Subject::Main(_)), ..Learnt::default() };
        let (unwatched, distinct, texts, hazards, numbers, open, path) = Default::default();
        let worker = Worker::judging(self, &shared);
        let mut matcher = Matcher {
            search: self,
            claim,
            worker,
            learnt,
            verdict: None,
            unwatched,
            distinct,
            texts,
            hazards,
            numbers,
            open,
            path,
        };
        let runners: Vec<Runner> = self.launch.threads.iter().map(|it| Runner::new(it, Pace::Matched)).collect();
        let mut memory = Memory::default();
        runners.iter().for_each(|runner| memory.absorb(&runner.thread.memory));
        let named = Named::new(
            self.machine,
            self.launch,
            &runners.iter().map(|runner| &*runner.thread).collect::<Vec<_>>(),
            &mut memory,
        );
        let mut digest = Digest::new(self.machine, named);
        let verdict = std::iter::repeat_with(|| matcher.run(runners.clone(), memory.clone(), &mut digest))
            .find(|&verdict| verdict != Verdict::Again);
        if self.machine.is_outdated() {
            // A thread may have spun on a variable that is not known to be shared until the others have run.
            Player::new(self, Pace::Sampled, false).finish(false);
        }
        let coverage = Coverage::States(matcher.numbers.len() as u64);
        (Tally { coverage, ..matcher.worker.tally }, verdict.expect("it repeats until there is one"))
    }
}

impl Matcher<'_> {
    fn run(&mut self, runners: Vec<Runner>, memory: Memory, digest: &mut Digest) -> Verdict {
        (self.verdict, self.unwatched, self.texts, self.numbers, self.open, self.path) = Default::default();
        self.distinct = digest.sole_users();
        let mut turns = Vec::new();
        self.first_turns(runners, memory, &mut turns);
        for first in turns {
            self.arrive(first, digest);
            while self.verdict.is_none() && !self.path.is_empty() {
                self.advance(digest);
            }
        }
        if self.verdict.is_none() && !digest.sole_users().is_subset(&self.distinct) {
            return Verdict::Again;
        }
        self.verdict.unwrap_or(if self.search.machine.is_outdated() { Verdict::Stopped } else { Verdict::Complete })
    }

    /// Follows one edge from the state at the end of the path, or leaves that state.
    fn advance(&mut self, digest: &mut Digest) {
        let Some(visit) = self.path.last_mut() else { return };
        if let Some(turn) = visit.pending.pop() {
            return self.arrive(turn, digest);
        }
        if usize::from(visit.next_thread) < visit.state.threads.len() {
            let (state, thread, mut turns) = (std::mem::take(&mut visit.state), visit.next_thread, Vec::new());
            self.take_turn(&state, thread, &mut turns);
            let Some(visit) = self.path.last_mut() else { return };
            (visit.state, visit.next_thread, visit.pending) = (state, thread + 1, turns);
            return;
        }
        let Visit { number, lowest, has_way_out, .. } = *visit;
        if lowest == number && !has_way_out && !std::mem::replace(&mut visit.has_let_time_pass, true) {
            let (state, mut turns) = (visit.state.clone(), Vec::new());
            self.pass_time(&state, &mut turns);
            if let Some(visit) = self.path.last_mut() {
                visit.pending = turns;
            }
            return;
        }
        if lowest == number {
            if !has_way_out {
                self.judge(&[], true);
            }
            self.open.truncate(self.open.partition_point(|&open| open < number));
        }
        let has_let_time_pass = self.path.pop().is_some_and(|left| left.has_let_time_pass) && lowest != number;
        if let Some(before) = self.path.last_mut() {
            before.lowest = before.lowest.min(lowest);
            before.has_let_time_pass |= has_let_time_pass;
            before.has_way_out |= has_way_out || lowest == number;
        }
    }

    fn arrive(&mut self, Turn { mut state, log, .. }: Turn, digest: &mut Digest) {
        let number = self.numbers.len() as u32;
        let known = *self.numbers.entry(self.hash(&mut state, digest)).or_insert(number);
        if known == number {
            self.open.push(number);
            self.path.push(Visit {
                state,
                log,
                number,
                lowest: number,
                has_way_out: false,
                next_thread: 0,
                has_let_time_pass: false,
                pending: Vec::new(),
            });
            self.check_limits();
        } else if let Some(visit) = self.path.last_mut() {
            match self.open.binary_search(&known) {
                Ok(_) => visit.lowest = visit.lowest.min(known),
                Err(_) => visit.has_way_out = true,
            }
        }
    }

    fn hash(&self, state: &mut State, digest: &mut Digest) -> [u64; 2] {
        // The first threads are told apart by the judge.
        let first_threads = self.search.launch.threads.len();
        let members = state.threads.iter().flatten().map(|own| {
            let number = usize::from(own.runner.thread.number);
            let mark = mix((
                (number < first_threads || self.distinct.contains(&own.runner.thread.number)).then_some(number),
                own.was_stopped,
                own.last_word.stamp,
            ));
            Member { runner: &own.runner, joins: &own.awaited, mark }
        });
        digest.take(&members.collect::<smallvec::SmallVec<[Member; 16]>>(), &mut state.memory);
        let live = state.threads.iter().flatten().filter(|own| !own.has_ended());
        let stale_loads = live.clone().flat_map(|own| {
            let is_stale =
                |load: &&Load| self.learnt.updating_lines.contains(&load.line) && load.is_stale(&state.memory);
            let locations = own.loads.iter().filter(is_stale).filter_map(|load| digest.location(load.location));
            locations.map(|location| mix((digest.place_of(own.runner.thread.number), location)))
        });
        let stale_loads = stale_loads.fold(0, u64::wrapping_add);
        let live: smallvec::SmallVec<[_; 16]> = live.map(|own| (own.runner.thread.number, &own.awaited[..])).collect();
        let knowledge = state.knowledge.settle(digest, &live);
        digest.finish([knowledge, stale_loads, state.printed, state.has_exited.into()])
    }

    fn check_limits(&mut self) {
        let (states, texts) = (self.numbers.len(), self.texts.len());
        if texts > MOST_TEXTS || (texts > MANY_TEXTS_AND_STATES.0 && states > MANY_TEXTS_AND_STATES.1) {
            // A program cannot read what it has printed, so only the list of outcomes is the poorer.
            (self.learnt.tells_texts_apart, self.worker.tally.omits_outcomes) = (false, true);
            self.verdict = Some(Verdict::Again);
        } else if states > MOST_STATES || self.path.len() > MOST_TURNS {
            self.verdict = Some(Verdict::Beyond);
        } else if states % 64 == 0 {
            self.search.progress.states.store(states as u64, Relaxed);
            self.verdict = self.verdict.or(self.search.should_stop().then_some(Verdict::Stopped));
        }
    }

    /// Plays the path and then `log`, lets the threads go on as they like, and judges what comes of it.
    fn judge(&mut self, log: &[Entry], is_final: bool) {
        let mut player = Player::new(self.search, Pace::Matched, true);
        for &entry in self.path.iter().flat_map(|visit| &visit.log).chain(log) {
            match entry {
                Entry::Event(thread, way) => player.force(thread, way.into()),
                Entry::TimePasses => drop(player.pass_time()),
            }
        }
        let (graph, before) = (player.finish(is_final), self.worker.tally.executions);
        self.worker.judge_played(&graph);
        if is_final
            && !self.search.machine.is_outdated()
            && !self.search.should_stop()
            && self.worker.tally.executions == before
            && self.worker.tally.limits.is_empty()
        {
            let limit =
                Limit::new(LimitKind::NoOutcome, "an execution that neither ends nor is stuck could not be judged");
            self.worker.tally.limits.extend(endings(&graph).first().map(|ending| (limit, ending.thread.origin())));
        }
        if self.search.should_stop() {
            self.verdict = Some(Verdict::Stopped);
        }
    }

    fn take_care(&mut self, care: Care) {
        if care != self.learnt.care {
            (self.learnt.care, self.verdict) = (care, self.verdict.or(Some(Verdict::Again)));
        }
    }

    /// Says whether the access must be remembered, to find races.
    fn note_access(&mut self, action: &Action, variable: Variable) -> bool {
        let care = self.learnt.care;
        if !action.mode.is_plain() {
            let depth = care.depth.max(Depth::needed_by(action, self.claim == Claim::NoReordering));
            self.take_care(Care { depth, ..care });
        } else if self.learnt.accessed_plainly.insert(variable) && self.unwatched.contains(&variable) {
            self.verdict = self.verdict.or(Some(Verdict::Again));
        }
        let is_watched = self.learnt.accessed_plainly.contains(&variable);
        if !is_watched {
            self.unwatched.insert(variable);
        }
        is_watched
    }

    /// A fence orders nothing more where every atomic access releases or acquires.
    fn note_fence(&mut self, state: &mut State, thread: ThreadId, action: &Action) {
        let care = self.learnt.care;
        if care.depth != Depth::Recent && self.search.machine.codes.target.is_none() {
            self.take_care(Care { has_fences: true, ..care });
            state.knowledge.fence(thread, action.tags());
        }
    }

    fn note_spurious(&mut self, action: &Action) {
        self.worker.tally.note_spurious(action);
    }

    /// The judge says whether an update was lost, from the first few executions in which a line may have lost one.
    fn note_rewrite(&mut self, turn: &Turn, line: Origin) {
        let count = self.learnt.rewrites.entry(line).or_default();
        if self.verdict.is_none() && *count < REWRITES_JUDGED {
            *count += 1;
            self.judge(&turn.log, false);
        }
    }

    fn note_hazards(&mut self, turn: &Turn) {
        for (hazard, variable) in std::mem::take(&mut self.hazards) {
            // What is remembered of a search that is about to begin again may be too little.
            if self.verdict.is_some() {
                return;
            }
            if let Hazard::Race(lines) = hazard
                && self.learnt.races.insert(lines)
            {
                self.judge(&turn.log, false);
            }
            if self.claim == Claim::NoReordering {
                self.verdict = self.verdict.or(Some(Verdict::MayReorder));
            } else if self.learnt.racing.insert(variable) {
                self.learnt.care.depth = Depth::HappensBefore;
                self.verdict = self.verdict.or(Some(Verdict::Again));
            }
        }
    }
}
