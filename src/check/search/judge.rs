//! Reads the outcome and the findings off an execution in which no thread can go on.

use super::Worker;
use super::tally::{Problem, Waiter};
use super::{periods, updates};
use crate::check::action::{Index, Kind, Origin, Output, Tags};
use crate::check::graph::{Graph, Id, NONE};
use crate::check::machine::{Datum, Next, Stop, Thread, Wait, Word};
use crate::check::{Limit, LimitKind, Subject};
use crate::harness::structure::{self, UNFINISHED};

/// A thread of the execution, and why it does not go on.
pub struct Ending<'a> {
    pub thread: &'a Thread,
    pub last: Id,
    pub stop: Stop,
}

pub fn endings(graph: &Graph) -> Vec<Ending<'_>> {
    let threads = graph.threads.iter().filter_map(|strand| {
        let (thread, stop) = match strand.next.as_ref()? {
            Next::Halt(halt) => (&halt.thread, halt.stop.clone()),
            Next::Act(node) => {
                let (since, cause) = match node.action.kind {
                    Kind::Join(other) => (Index::MAX, Wait::Join(other)),
                    _ => (node.action.expiry()?.0, Wait::Time),
                };
                (node.thread.as_ref()?, Stop::Waiting { since, cause, origin: node.action.origin })
            }
        };
        Some(Ending { thread, last: strand.last, stop })
    });
    threads.collect()
}

impl Worker<'_> {
    pub fn judge(&mut self, graph: &Graph) {
        let endings = endings(graph);
        // An execution is exact only until something is learnt.
        if self.search.machine.is_outdated() || endings.iter().any(|ending| matches!(ending.stop, Stop::Outdated)) {
            return;
        }
        let is_termination = matches!(self.search.subject, Subject::Test(test) if test.termination);
        let mut problems = self.races(graph);
        problems.extend(updates::problems(graph, self.search.machine.world));
        let mut is_cut = false;
        for Ending { thread, stop, .. } in &endings {
            let record = &thread.record;
            let unexplored = record.unexplored.iter().chain(&self.search.launch.record.unexplored);
            self.tally
                .limits
                .extend(unexplored.map(|&(what, origin)| (Limit::new(LimitKind::Unexplored, what), origin)));
            let failure = record.failure.as_ref().filter(|_| !is_termination);
            problems.extend(record.lost_entry.map(|lines| Problem::LostUpdate { variable: None, lines }));
            problems.extend(failure.into_iter().chain(&record.swallowed).map(|failure| Problem::Failure {
                class: failure.class,
                text: failure.text.clone(),
                origin: failure.origin,
            }));
            let limit: Option<(Limit, Origin)> = match stop {
                Stop::Cut { limit, origin } => Some((limit.clone(), *origin)),
                Stop::Threw => {
                    Some((Limit::new(LimitKind::Unsupported, "an exception could not be described"), thread.origin()))
                }
                _ => None,
            };
            is_cut |= limit.is_some();
            self.tally.limits.extend(limit);
        }

        let (printed, exit) = self.output(graph, &endings);
        let is_waiting = |ending: &&Ending| matches!(ending.stop, Stop::Waiting { .. });
        let is_over = exit.is_some()
            || endings.iter().all(|ending| ending.thread.is_daemon || matches!(ending.stop, Stop::Returned(_)));
        if is_over {
            self.note_daemon_output(graph, &endings);
        }
        let serves =
            !is_over && endings.iter().any(|ending| !ending.thread.is_daemon && matches!(ending.stop, Stop::Serving));
        // While a program serves, a pool's idle thread is not stuck, and nor is one that waits for the server to end.
        let is_left_behind = |ending: &Ending| {
            matches!(&ending.stop, Stop::Waiting { cause, .. } if !matches!(cause, Wait::Join(_)))
                && !ending.thread.is_daemon
                && ending.thread.frames().any(|frame| frame.code.is_users)
        };
        let is_stuck = !is_over
            && !is_cut
            && (!serves || endings.iter().any(is_left_behind))
            && endings.iter().filter(is_waiting).all(|ending| self.waits_for_ever(graph, &endings, ending));
        // Only matching states can tell a scheduler that serves from one that fails to end.
        let is_undecided = self.note_periods(graph, &endings, is_stuck);
        let is_stuck = is_stuck && !is_undecided;
        let is_stale_actor =
            is_termination && endings.iter().filter(is_waiting).all(|ending| ending.thread.number == 0);
        let stuck = (is_stuck && !is_stale_actor).then(|| Problem::stuck(&endings));
        let outcome = (is_over || is_stuck).then(|| self.outcome(&endings, printed, exit, stuck.as_ref())).flatten();
        // What it prints has no end either.
        let outcome = if serves { Some("[never ends]".to_owned()) } else { outcome };
        // A scenario's call may be right to wait.
        let stuck = stuck.filter(|_| match self.search.subject {
            Subject::Test(test) if test.calls.is_some() => outcome.as_ref().is_none_or(|it| test.hangs(it)),
            _ => true,
        });
        problems.extend(stuck.or_else(|| self.hidden_deadlock(graph, &endings).filter(|_| is_over || serves)));
        let exiter = endings.iter().find(|ending| matches!(ending.stop, Stop::Exited));
        let origin = exiter.and_then(|ending| ending.thread.record.last_print);
        problems.extend(
            exit.filter(|&status| status != 0).zip(origin).map(|(status, origin)| Problem::Exit { status, origin }),
        );
        self.tally.executions += u64::from(is_over || is_stuck || serves);
        let world = self.search.machine.world;
        world.trial.iter().for_each(|trial| trial.sift(world, graph, outcome.as_deref(), &mut problems));
        self.record(graph, outcome, problems);
    }

    /// Notes a limit for each scheduler's thread that should not have stopped, and says whether there is one.
    fn note_periods(&mut self, graph: &Graph, endings: &[Ending], is_stuck: bool) -> bool {
        let is_wrong = |ending: &&Ending| ending.repeats() && (is_stuck || !periods::is_unseen(graph, ending));
        let limit = || Limit::new(LimitKind::LoopBound, "a periodic task runs any number of times");
        let limits: Vec<_> = endings.iter().filter(is_wrong).map(|ending| (limit(), ending.thread.origin())).collect();
        let is_undecided = !limits.is_empty();
        self.tally.limits.extend(limits);
        is_undecided
    }

    /// Threads that wait for each other, although the program ends without them.
    fn hidden_deadlock(&mut self, graph: &Graph, endings: &[Ending]) -> Option<Problem> {
        let waiters = Waiter::in_cycles(&Waiter::all(endings));
        let mut members = endings.iter().filter(|ending| waiters.iter().any(|it| it.thread == ending.thread.number));
        let is_real = !waiters.is_empty() && members.all(|ending| self.waits_for_ever(graph, endings, ending));
        is_real.then_some(Problem::Stuck(waiters))
    }

    /// Whether the program is not over, and nothing but time could make a thread go on.
    pub fn is_at_rest(&mut self, graph: &Graph) -> bool {
        let endings = endings(graph);
        let keeps_alive = |ending: &Ending| !ending.thread.is_daemon && matches!(ending.stop, Stop::Waiting { .. });
        endings.iter().any(keeps_alive)
            && !self.note_periods(graph, &endings, false)
            && endings.iter().all(|ending| match ending.stop {
                Stop::Waiting { .. } => self.waits_for_ever(graph, &endings, ending),
                Stop::Returned(_) => true,
                _ => false,
            })
    }

    /// A daemon runs as far as it can here, but a real one stops when the program does.
    fn note_daemon_output(&mut self, graph: &Graph, endings: &[Ending]) {
        if !endings.iter().any(|ending| ending.thread.is_daemon && ending.thread.record.last_print.is_some()) {
            return;
        }
        let mut is_awaited = vec![false; graph.events.len()];
        let keeps_alive = |ending: &&Ending| !ending.thread.is_daemon || matches!(ending.stop, Stop::Exited);
        let mut pending: Vec<Id> = endings.iter().filter(keeps_alive).map(|ending| ending.last).collect();
        while let Some(latest) = pending.pop() {
            let unmarked =
                graph.back_from(latest).take_while(|&id| !std::mem::replace(&mut is_awaited[id as usize], true));
            pending.extend(unmarked.filter_map(|id| graph[id].source()));
        }
        let is_late =
            |&id: &Id| graph[id].action().output.is_some() && graph[id].is(Tags::WRITE) && !is_awaited[id as usize];
        let limit =
            || Limit::new(LimitKind::Unexplored, "a daemon thread prints, and the program may end before it does");
        self.tally.limits.extend(graph.ids().filter(is_late).map(|id| (limit(), graph[id].action().origin)));
    }

    /// What was printed, and the status that `System.exit` was given, if it was called.
    fn output(&self, graph: &Graph, endings: &[Ending]) -> (String, Option<i32>) {
        let mut printed = self.search.launch.record.printed.clone();
        printed.extend(endings.iter().map(|ending| ending.thread.record.printed.as_str()));
        let stream = graph
            .cells
            .iter()
            .find(|cell| cell.writes.first().is_some_and(|&write| graph[write].action().output.is_some()));
        for output in
            stream.iter().flat_map(|cell| &cell.writes).filter_map(|&write| graph[write].action().output.as_ref())
        {
            match output {
                Output::Text(text) => printed.push_str(text),
                Output::Exit(status) => return (printed, Some(*status)),
            }
        }
        (printed, endings.iter().find_map(|ending| ending.thread.record.exit))
    }

    fn outcome(
        &self,
        endings: &[Ending],
        printed: String,
        exit: Option<i32>,
        stuck: Option<&Problem>,
    ) -> Option<String> {
        let failures = || endings.iter().filter_map(|ending| ending.thread.record.failure.as_ref());
        match self.search.subject {
            _ if let Some(calls) = self.search.subject.calls() => {
                let results = calls.strands.iter().enumerate().flat_map(|(thread, moves)| {
                    let ending = endings.iter().find(|ending| usize::from(ending.thread.number) == thread);
                    let given = ending.into_iter().flat_map(|ending| &ending.thread.record.result);
                    given.map(String::as_str).chain(std::iter::repeat(UNFINISHED)).take(moves.len())
                });
                failures().next().is_none().then(|| structure::outcome(results))
            }
            Subject::Test(test) if test.termination => Some(match endings[0].stop {
                _ if failures().next().is_some() => "ERROR".to_owned(),
                Stop::Waiting { .. } => "STALE".to_owned(),
                _ => "TERMINATED".to_owned(),
            }),
            Subject::Test(test) => {
                let observer = endings.iter().find(|ending| usize::from(ending.thread.number) == test.actors.len())?;
                let fields = &observer.thread.record.result;
                (fields.len() == test.parts()).then(|| fields.join(", "))
            }
            Subject::Main(_) | Subject::Structure(_) => {
                let mut notes: Vec<String> =
                    failures().map(|failure| format!("[uncaught {}]", failure.class.dotted())).collect();
                notes.sort();
                notes.extend(exit.filter(|&status| status != 0).map(|status| format!("[exit {status}]")));
                notes.extend(stuck.map(|stuck| if stuck.is_spin() { "[never ends]" } else { "[deadlock]" }.to_owned()));
                let text = printed.strip_suffix('\n').unwrap_or(&printed);
                let parts: Vec<&str> = Some(text)
                    .filter(|text| !text.is_empty())
                    .into_iter()
                    .chain(notes.iter().map(String::as_str))
                    .collect();
                Some(parts.join(" "))
            }
        }
    }

    /// Whether a waiting thread would find the same each time that it looked again. Every model but
    /// Java's for plain reads shows a thread the latest write in the end.
    fn waits_for_ever(&mut self, graph: &Graph, endings: &[Ending], ending: &Ending) -> bool {
        let is_idle = |id: Id| {
            let place = endings.binary_search_by_key(&graph[id].thread, |ending| ending.thread.number);
            place.is_ok_and(
                |place| matches!(endings[place].stop, Stop::Waiting { since, .. } if graph[id].index >= since),
            )
        };
        let is_same = |one: &Datum, other: &Datum| one.bits == other.bits || (one.is_count() && other.is_count());
        let iteration = || graph.back_from(ending.last).take_while(|&id| is_idle(id));
        let is_fenced = iteration().any(|id| graph[id].tags.has_any(Tags::ACQUIRE | Tags::LOAD_LOAD));
        iteration().all(|id| {
            let event = &graph[id];
            if event.action().kind == Kind::Spurious {
                return event.rank == 0;
            }
            if ending.repeats()
                && event.source().is_some_and(|write| graph[write].thread == event.thread && is_idle(write))
            {
                return true;
            }
            // A waiter itself changes the wait set each time round. Any other change shows in the monitor.
            let is_open = event.is(Tags::READ) && event.action().slot != Word::Waiters.slot();
            let later = if is_open { graph.later_writes(id) } else { &[] };
            let is_latest = later.iter().all(|&write| is_idle(write))
                && later.last().is_none_or(|&write| is_same(graph.value(write), graph.value(id)));
            if event.action().slot == Word::State.slot() && is_open {
                // A thread that polls shows each of its states again and again.
                let mut writes = graph.cell(id).into_iter().flat_map(|cell| &cell.writes);
                return is_latest
                    && !writes.any(|&write| is_idle(write) && graph.value(write).bits != graph.value(id).bits);
            }
            // A library that races on purpose counts on what every JVM does: it loads again after a fence.
            let origin = event.action().origin;
            let is_reloaded = origin.trusted && (is_fenced || !origin.is_noted);
            is_latest
                || (!self.search.definition.is_coherent(event.tags) && !is_reloaded && self.could_repeat(graph, id))
        })
    }

    /// Whether a read could see the same write again after all that its thread has done.
    fn could_repeat(&mut self, graph: &Graph, read: Id) -> bool {
        debug_assert_ne!(graph[read].source, NONE);
        let mut longer = graph.clone();
        let again = longer.push(graph[read].thread, graph[read].node.clone());
        longer.set_source(again, graph[read].source);
        self.search.definition.admit(&longer, &mut self.marks, again).is_ok()
    }
}
