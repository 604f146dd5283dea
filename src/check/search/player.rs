//! Builds one execution, an event at a time, as somebody else chooses the threads.
//!
//! A write always comes last in coherence order. A read sees the latest write, or an earlier one that the
//! model admits. So every execution that is played is one that the model allows.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Search;
use crate::check::action::{Action, Index, Kind, Location, Purpose, Tags, ThreadId};
use crate::check::graph::{Graph, Id, Rank};
use crate::check::machine::{Next, Node, Pace, Recourse, Runner, Stop, Thread, Wait, Word, first_limit};
use crate::check::model::Marks;
use crate::check::{Limit, LimitKind, Subject};

/// The threads' states are kept for no more events than this.
const MOST_KEPT: usize = 1 << 16;
/// How many events the threads get to come to rest in, when an execution is finished for them.
const EVENTS_TO_SETTLE: usize = 1 << 12;

pub struct Player<'a> {
    search: &'a Search<'a>,
    pub graph: Graph,
    /// By number.
    runners: Vec<Option<Runner>>,
    /// In the order in which they came to be, which a schedule names them by.
    pub threads: Vec<ThreadId>,
    /// Those that were last found to wait, by what they wait for.
    sleepers: FxHashMap<Awaited, SmallVec<[ThreadId; 4]>>,
    is_asleep: Vec<bool>,
    /// Whether a thread has come to be, or may have been woken, since this was last cleared.
    pub has_news: bool,
    /// Whether each event keeps its thread's state, which an explanation needs.
    keeps_states: bool,
    pace: Pace,
    marks: Marks,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Awaited {
    Write(Location),
    End(ThreadId),
}

impl<'a> Player<'a> {
    pub fn new(search: &'a Search<'a>, pace: Pace, keeps_states: bool) -> Player<'a> {
        let (runners, threads, sleepers, is_asleep, marks) = Default::default();
        let mut graph = Graph::new(search.machine.codes.target.is_none());
        graph.is_played = true;
        let mut player =
            Player { search, graph, runners, threads, sleepers, is_asleep, has_news: true, keeps_states, pace, marks };
        search.launch.threads.iter().for_each(|first| player.add(Runner::new(first, pace)));
        player
    }

    fn add(&mut self, runner: Runner) {
        let number = runner.thread.number;
        self.graph.strand_mut(number);
        self.runners.resize_with(self.graph.threads.len(), || None);
        self.is_asleep.resize(self.graph.threads.len(), false);
        self.runners[usize::from(number)] = Some(runner);
        self.threads.push(number);
        self.has_news = true;
    }

    pub fn runner(&self, thread: ThreadId) -> Option<&Runner> {
        self.runners.get(usize::from(thread))?.as_ref()
    }

    /// Whether a thread was found to wait, and nothing that it waits for has happened since.
    pub fn is_asleep(&self, thread: ThreadId) -> bool {
        self.is_asleep[usize::from(thread)]
    }

    /// The event that a thread can make now, if any. One that has waited asks again if it would see something new.
    pub fn next(&mut self, thread: ThreadId) -> Option<&Action> {
        let runner = self.runner(thread).filter(|_| !self.is_asleep(thread))?;
        let awaited: SmallVec<[Awaited; 2]> = match (runner.action(), runner.recourse()) {
            (Some(action), _) => match (action.kind, action.location) {
                (Kind::Join(other), _) if self.graph.end_of(other).is_none() => {
                    SmallVec::from_elem(Awaited::End(other), 1)
                }
                (Kind::Read, Some(location)) if self.finds_lock_taken(action) => {
                    SmallVec::from_elem(Awaited::Write(location), 1)
                }
                _ => return self.runner(thread)?.action(),
            },
            (None, Recourse::None | Recourse::Lost) => SmallVec::new(),
            (None, recourse @ (Recourse::Repeat(count) | Recourse::GoRound(count))) => {
                let graph = &self.graph;
                let events = graph.back_from(graph.threads[usize::from(thread)].last).take(count);
                let is_spurious = |id: Id| graph[id].action().kind == Kind::Spurious && graph[id].rank != 0;
                let is_new = |id: Id| {
                    let latest = graph.later_writes(id).last().filter(|_| graph[id].is(Tags::READ));
                    let is_others = |&write: &Id| graph[write].thread != thread;
                    // Two loops that each take and give back a lock would wake each other for ever.
                    let matters = |&write: &Id| {
                        recourse == Recourse::Repeat(count) || graph.value(write).bits != graph.value(id).bits
                    };
                    latest.is_some_and(matters) && graph.later_writes(id).iter().any(is_others)
                };
                let events: SmallVec<[Id; 8]> = events.collect();
                if events.iter().any(|&id| is_new(id) || is_spurious(id)) {
                    self.try_again(thread, 0);
                    return self.next(thread);
                }
                events.iter().filter_map(|&id| graph[id].action().location).map(Awaited::Write).collect()
            }
        };
        awaited.into_iter().for_each(|awaited| self.sleepers.entry(awaited).or_default().push(thread));
        self.is_asleep[usize::from(thread)] = true;
        None
    }

    fn try_again(&mut self, thread: ThreadId, nanos: i64) {
        let place = &mut self.runners[usize::from(thread)];
        *place = place.take().map(|runner| runner.try_again(self.search.machine, nanos));
        self.is_asleep[usize::from(thread)] = false;
    }

    fn finds_lock_taken(&self, action: &Action) -> bool {
        let cell = || action.location.and_then(|location| self.graph.find_cell(location));
        let write = || cell().and_then(|cell| self.graph.cells[cell as usize].writes.last());
        action.purpose == Purpose::Lock
            && !self.search.machine.shows_waiting()
            && write().map_or(&action.initial, |&write| self.graph.value(write)).bits != 0
    }

    /// Makes a thread's next event, even if it would only wait again.
    pub fn force(&mut self, thread: ThreadId, choice: u32) {
        if self.runner(thread).is_none() {
            self.add_observer();
        }
        if self.runner(thread).is_some() {
            self.try_again(thread, 0);
            self.play(thread, choice);
        }
    }

    /// Makes a thread's next event. `choice` is the way to take, or how many of the latest writes to miss.
    /// If the model does not allow that, a read sees the latest write.
    pub fn play(&mut self, thread: ThreadId, choice: u32) {
        let (machine, graph) = (self.search.machine, &mut self.graph);
        let place = &mut self.runners[usize::from(thread)];
        let Some(action) = place.as_mut().and_then(|runner| runner.take_action(machine)) else { return };
        let Some(runner) = place.take() else { return };
        let (kind, location, ways) = (action.kind, action.location, action.ways());
        let child = if let Kind::Start(child) = kind { Some(runner.child(machine, &action, child)) } else { None };
        let state = (self.keeps_states && graph.events.len() < MOST_KEPT).then(|| (*runner.thread).clone());
        let id = graph.push(thread, Node::new(*action, state));
        let mut happened = None;
        match (kind, location) {
            (Kind::Read, Some(_)) => {
                let latest = graph.cells[graph[id].cell as usize].writes.len() as Rank;
                // An update's write comes last, so its read must too.
                let choice = if runner.thread.update().is_some()
                    || !matches!(graph[id].action().purpose, Purpose::Variable | Purpose::HighHalf | Purpose::LowHalf)
                {
                    0
                } else {
                    choice
                };
                graph.set_source(id, graph.write_at(id, latest.saturating_sub(choice)));
                let is_settled = graph.later_writes(id).first().is_some_and(|&missed| missed < graph.settled);
                if choice != 0 && (is_settled || self.search.definition.admit(graph, &mut self.marks, id).is_err()) {
                    graph.set_source(id, graph.write_at(id, latest));
                }
            }
            (_, Some(location)) => {
                graph.set_rank(id, graph.cells[graph[id].cell as usize].writes.len() as Rank + 1);
                happened = Some(Awaited::Write(location));
            }
            (Kind::End, _) => happened = Some(Awaited::End(thread)),
            _ if ways > 1 => graph.event_mut(id).rank = choice.min(u32::from(ways) - 1),
            _ => graph.link_threads(id),
        }
        *place = Some(runner.answer(machine, graph.answer(id)));
        for sleeper in happened.and_then(|happened| self.sleepers.remove(&happened)).into_iter().flatten() {
            (self.is_asleep[usize::from(sleeper)], self.has_news) = (false, true);
        }
        child.into_iter().for_each(|child| self.add(child));
    }

    /// No thread can go on. Says whether one can now: that which gathers a test's result, or one whose limit has run out.
    pub fn break_silence(&mut self) -> bool {
        let has_stopped =
            |runner: &Runner| matches!(runner.next, Err(Stop::Cut { .. } | Stop::Exited | Stop::Outdated));
        self.add_observer() || (!self.is_over() && !self.runners.iter().flatten().any(has_stopped) && self.pass_time())
    }

    /// Lets the first of the long limits run out, if there are any.
    pub fn pass_time(&mut self) -> bool {
        let limits = self.threads.iter().filter_map(|&thread| Some((self.runner(thread)?.limit()?, thread)));
        let Some((nanos, first)) = first_limit(limits) else { return false };
        self.graph.settled = self.graph.events.len() as Id;
        for thread in self.threads.clone() {
            let waits = |runner: &Runner| runner.limit().is_some() || matches!(runner.recourse(), Recourse::Repeat(_));
            if first == Some(thread) {
                self.play(thread, 0);
                self.is_asleep[usize::from(thread)] = false;
            } else if self.runner(thread).is_some_and(waits) {
                self.try_again(thread, nanos);
            }
        }
        true
    }

    /// Whether no thread can go on.
    pub fn is_silent(&mut self) -> bool {
        (0..self.threads.len()).all(|turn| self.next(self.threads[turn]).is_none())
    }

    fn add_observer(&mut self) -> bool {
        let (launch, actors) = (self.search.launch, self.search.launch.threads.len());
        let has_finished = |runner: &&Runner| runner.has_returned() && runner.thread.record.failure.is_none();
        let ended = self.runners[..actors].iter().map(|runner| Some(&*runner.as_ref().filter(has_finished)?.thread));
        let ended = ended.collect::<Option<Vec<&Thread>>>().filter(|_| self.runner(actors as ThreadId).is_none());
        let first = ended.and_then(|ended| launch.observe(self.search.machine, &ended));
        first.map(|first| self.add(Runner::new(&first, self.pace))).is_some()
    }

    /// Whether every thread but the daemons has ended.
    pub fn is_over(&self) -> bool {
        let has_ended = |runner: &Runner| runner.thread.is_daemon || runner.has_returned();
        let awaits_observer =
            self.search.launch.has_observer() && self.runner(self.search.launch.threads.len() as ThreadId).is_none();
        !awaits_observer && self.runners.iter().flatten().all(has_ended)
    }

    /// Gives the threads a while to come to rest, by turns. `is_final` if those that do not never will.
    pub fn finish(mut self, is_final: bool) -> Graph {
        self.pace = Pace::Sampled;
        self.runners.iter_mut().flatten().for_each(|runner| runner.thread.pace = Pace::Sampled);
        let has_rested = self.settle();
        let made: Vec<Index> = self.graph.threads.iter().map(|strand| strand.ids.len() as Index).collect();
        if has_rested || !is_final || self.settle() {
            return self.stop();
        }
        let may_serve = matches!(self.search.subject, Subject::Main(main) if !main.ends_program);
        let ending: Vec<ThreadId> =
            self.threads.iter().copied().filter(|&thread| self.is_meant_to_end(thread)).collect();
        for (runner, strand) in self.runners.iter_mut().zip(&self.graph.threads) {
            let Some(runner) =
                runner.as_mut().filter(|runner| runner.next.is_ok() || runner.recourse() != Recourse::None)
            else {
                continue;
            };
            let since = made.get(usize::from(runner.thread.number)).copied().unwrap_or(0);
            if let Err(Stop::Waiting { since: first, .. }) = &mut runner.next {
                // The search knows that nothing will end the wait, so the judge need not find that out.
                *first = Index::MAX;
            }
            if strand.ids.len() as Index > since {
                let endless = Stop::Waiting { since: Index::MAX, cause: Wait::Spin, origin: runner.thread.origin() };
                let serves = may_serve && !ending.contains(&runner.thread.number) && runner.thread.serves_since(since);
                runner.next = Err(if serves { Stop::Serving } else { endless });
            }
        }
        self.halt(true)
    }

    /// Whether `shutdownNow` has interrupted a thread, or one that now joins it has. It is then no server.
    fn is_meant_to_end(&self, thread: ThreadId) -> bool {
        let Some(object) = self.runner(thread).and_then(|runner| runner.thread.object.as_ref()) else { return false };
        let flag = Some(Location { object: object.id, slot: Word::Interrupted.slot() });
        self.graph.events.iter().any(|event| {
            let action = event.action();
            let joins =
                || self.runner(event.thread).and_then(Runner::action).is_some_and(|it| it.kind == Kind::Join(thread));
            (action.location == flag && action.value.bits != 0 && event.thread != thread)
                && (action.origin.within.is_some_and(|it| it.name == "shutdownNow") || joins())
        })
    }

    /// Says whether no thread can go on at the end of it.
    fn settle(&mut self) -> bool {
        let (last, mut random) = (self.graph.events.len() + EVENTS_TO_SETTLE, fastrand::Rng::with_seed(0));
        while self.graph.events.len() < last {
            let before = self.graph.events.len();
            for place in 0..self.threads.len() {
                // With a fixed number, a thread might always be stopped while it holds a lock.
                let (thread, mut made, most) = (self.threads[place], 0, random.u32(1..24));
                while self.next(thread).is_some_and(|next| made < most || next.kind == Kind::UpdateWrite) {
                    self.play(thread, 0);
                    made += 1;
                }
            }
            if self.graph.events.len() == before && !self.break_silence() {
                return true;
            }
        }
        false
    }

    /// The execution as far as it has come.
    pub fn stop(self) -> Graph {
        let is_over = self.is_over();
        self.halt(is_over)
    }

    /// The judge takes a loop to be endless only if it has seen the latest writes, be they of the same values.
    fn look_again(&mut self) {
        for thread in self.threads.clone() {
            let Some(Recourse::GoRound(count)) = self.runner(thread).map(Runner::recourse) else { continue };
            let graph = &self.graph;
            let is_behind = |id: Id| graph.later_writes(id).iter().any(|&write| graph[write].thread != thread);
            if graph.back_from(graph.threads[usize::from(thread)].last).take(count).any(is_behind) {
                self.try_again(thread, 0);
                for _ in 0..EVENTS_TO_SETTLE {
                    if self.next(thread).is_none() {
                        break;
                    }
                    self.play(thread, 0);
                }
            }
        }
    }

    /// `is_final` if no more limits would run out.
    fn halt(mut self, is_final: bool) -> Graph {
        if self.is_silent() {
            self.look_again();
        }
        for thread in self.threads.clone() {
            let can_go_on = self.next(thread).is_some();
            // The judge learns what a thread waits for from its attempt.
            if !can_go_on && self.runner(thread).and_then(Runner::action).is_some_and(|it| it.purpose == Purpose::Lock)
            {
                self.play(thread, 0);
            }
            let Some(runner) = self.runners[usize::from(thread)].take() else { continue };
            self.graph.strand_mut(thread).next = Some(match runner.next {
                // A limit that has yet to run out is no deadlock.
                Ok(action) if !can_go_on && (is_final || action.kind != Kind::Expiry) => {
                    Next::Act(Node::new(*action, Some(*runner.thread)))
                }
                _ => {
                    runner.halt(|action| Stop::Cut { limit: Limit::new(LimitKind::Sampled, ""), origin: action.origin })
                }
            });
        }
        self.graph
    }
}
