//! Turns a spin or a retry loop into a wait.
//!
//! An iteration is idle if it changes nothing that could be seen later: it ends as it began, or all that
//! it changed is the thread's own and the next iteration replaces that unread. An execution with an idle
//! iteration has the same outcome without it, and is still consistent, so the search needs only the
//! executions that have none. A thread that has made one therefore stops. It goes on when the search
//! lets one of its reads see another write.
//!
//! An iteration in which `Object.wait` gives up a monitor that was held at the header cannot be left out:
//! that would join two critical sections. What is idle there runs from one wait to the next, so such a
//! thread stops inside the wait, with the monitor free.
//!
//! `counts` and `deadlines` deal with the iterations that would be idle but for a counter, or for the clock, and
//! `periods` with those of a scheduler.

mod counts;
mod deadlines;
mod endless;
mod periods;

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use smallvec::SmallVec;

use self::deadlines::Timing;
use self::periods::Period;
use super::access::Variable;
use super::code::Use;
use super::interpreter::{Break, Interpreted, Interpreter};
use super::thread::{Frame, Pace, Stop, Thread, Wait};
use super::value::{Datum, Object, Value};
use crate::check::LimitKind;
use crate::check::action::{Index, Location};
use crate::ir::Block;
use crate::program::Trust;

/// How many iterations together may be found idle.
const LONGEST_PERIOD: usize = 4;
/// An iteration that writes more private variables than this is taken to make progress.
const MOST_WRITES: usize = 16;
/// A loop that is not an input's may go round this many times the loop bound.
const LIBRARY_ALLOWANCE: u32 = 64;

#[derive(Clone)]
pub struct Loop {
    depth: usize,
    header: Block,
    /// The latest visits to the header, if no variable in memory has changed since.
    visits: SmallVec<[Visit; 1]>,
    current: Iteration,
    /// What the previous iteration wrote, if replacing that would make it idle.
    replaceable: Option<Vec<Location>>,
    racing_iterations: u32,
    /// How many of those it may have, besides the loop bound, since they changed nothing but counters.
    excused_iterations: u32,
    /// What the previous iteration did, if something happened in it for no reason.
    spurious_effects: Option<Effects>,
    /// How many iterations in a row have changed nothing of the thread's own.
    steady_iterations: u32,
    /// Its name, once its counts in shared variables are no longer exact.
    uncounted: Option<u64>,
    timing: Timing,
    period: Option<Box<Period>>,
    /// Whether the thread has shown a new state in it.
    has_shown: bool,
    /// How many events its thread had made when it last came round.
    last_round: Index,
}

/// What an iteration does, besides changing the loop's variables.
#[derive(Clone, Default, PartialEq, Eq)]
struct Effects {
    writes: Vec<(Location, u64)>,
    prints: bool,
    /// What it leaves in the thread's own variables.
    own: Vec<(Location, u64)>,
}

#[derive(Clone)]
struct Visit {
    /// The loop's variables that it uses itself, and those that are used only after it.
    inside: SmallVec<[Datum; 2]>,
    after: Vec<Datum>,
    monitors: SmallVec<[(u64, u32); 2]>,
    events: Index,
}

#[derive(Clone)]
struct Iteration {
    start: Visit,
    /// Objects from this one on were made in it.
    first_object: u64,
    /// Whether it has branched on what another thread could have written.
    is_racing: bool,
    /// Whether it has changed more than `written`.
    makes_progress: bool,
    written: Vec<Location>,
    /// Whether it has changed one of `written`.
    changes_own: bool,
    is_spurious: bool,
    effects: Effects,
}

/// A thread as it was in `Object.wait`, just after it gave up the monitor.
#[derive(Clone)]
pub struct Pause {
    top: Frame,
    callers: Vec<Arc<Frame>>,
    monitors: SmallVec<[(u64, u32); 2]>,
    events: Index,
    /// Objects from this one on were made since.
    first_object: u64,
}

impl Loop {
    fn note_progress(&mut self) {
        self.visits.clear();
        self.current.makes_progress = true;
    }
}

impl Visit {
    fn goes_on_like(&self, other: &Visit) -> bool {
        are_alike(&self.inside, &other.inside) && self.monitors == other.monitors
    }
}

fn are_alike(own: &[Datum], other: &[Datum]) -> bool {
    own.iter().zip(other).all(|(own, other)| own.is_like(other))
}

impl Thread {
    pub fn at_pace(mut self, pace: Pace) -> Thread {
        self.pace = pace;
        self.pauses.clear();
        if pace == Pace::Matched {
            self.forget_loops();
        }
        self
    }

    /// A wait for a loop's deadline still needs its loop, and nothing else does.
    pub fn forget_loops(&mut self) {
        if self.loops.iter().all(|open| open.timing.idle_since.is_none()) {
            self.loops.clear();
        }
    }

    /// The thread was waiting for a loop's deadline, and goes round once more instead.
    pub fn put_off_deadline(&mut self) {
        self.answers.clear();
        self.loops.iter_mut().for_each(|open| open.timing.idle_since = None);
    }

    /// The thread is as it was before so many idle events, and its next comes after them.
    pub fn skip_idle_events(&mut self, count: Index) {
        let first = self.events;
        let skip = |events: &mut Index| *events += if *events >= first { count } else { 0 };
        for open in &mut self.loops {
            open.visits.iter_mut().chain([&mut open.current.start]).for_each(|visit| skip(&mut visit.events));
            open.timing.idle_since.iter_mut().for_each(skip);
        }
        self.pauses.iter_mut().for_each(|pause| skip(&mut Arc::make_mut(pause).events));
        skip(&mut self.events);
    }
}

impl Interpreter<'_> {
    /// Control has come to a loop's header, from inside the loop if `again`.
    pub fn visit_header(&mut self, again: bool) -> Interpreted<()> {
        let excused = if again { self.stop_counting() } else { 0 };
        let first_object = self.next_object_id();
        let thread = &mut self.thread;
        let (depth, header, top) = (thread.callers.len(), thread.top.block, &thread.top);
        let variables = |wanted: Use| {
            let used = top.code.function[header].params.iter().filter(move |&&param| top.code.uses[param] == wanted);
            used.map(|param| top.values[param.as_u32() as usize].datum.clone())
        };
        let (inside, after) = (variables(Use::InLoop).collect(), variables(Use::AfterLoop).collect());
        let visit = Visit { inside, after, monitors: thread.monitors.clone(), events: thread.events };
        let current = Iteration {
            start: visit.clone(),
            first_object,
            is_racing: false,
            makes_progress: false,
            written: Vec::new(),
            changes_own: false,
            is_spurious: false,
            effects: Effects::default(),
        };

        let known = thread.loops.iter().rposition(|known| (known.depth, known.header) == (depth, header));
        let Some(index) = known.filter(|_| again) else {
            // What is known of it is from an earlier entry.
            thread.loops.retain(|known| (known.depth, known.header) != (depth, header));
            let (visits, period) = (SmallVec::from_elem(visit, 1), Period::of_new_loop(thread));
            thread.loops.push(Loop {
                depth,
                header,
                visits,
                current,
                replaceable: None,
                racing_iterations: 0,
                excused_iterations: 0,
                spurious_effects: None,
                steady_iterations: 0,
                uncounted: None,
                timing: Timing::default(),
                period,
                has_shown: false,
                last_round: 0,
            });
            return Ok(());
        };
        thread.loops.truncate(index + 1);
        let open = &mut thread.loops[index];
        let ended = std::mem::replace(&mut open.current, current);
        let written = (!ended.makes_progress && ended.start.goes_on_like(&visit)).then(|| ended.written.clone());
        let repeated =
            open.visits.iter().find(|earlier| earlier.goes_on_like(&visit) && are_alike(&earlier.after, &visit.after));
        let replaced = (written.is_some() && written == open.replaceable).then_some(&ended.start);
        let mut idle_since = repeated.or(replaced).map(|earlier| earlier.events);
        if open.timing.end_iteration(idle_since) {
            idle_since = None;
            open.visits.clear();
        }
        // Nothing would stop a wait from ending for no reason, or an update from failing, again and again.
        let is_small = ended.effects.writes.len().max(ended.written.len()) <= MOST_WRITES;
        let effects = (ended.is_spurious && is_small && ended.start.goes_on_like(&visit)).then(|| {
            let held = |&location: &Location| {
                let datum = &thread.memory.get(location.object, location.slot)?.datum;
                Some((location, datum.bits)).filter(|_| !datum.drifts())
            };
            Effects { own: ended.written.iter().filter_map(held).collect(), ..ended.effects }
        });
        if idle_since.is_none()
            && let Some(Effects { writes, prints, .. }) = &effects
            && effects == open.spurious_effects
        {
            let flickers = writes.iter().any(|write| writes.iter().any(|other| other.0 == write.0 && other != write));
            let lessons = &self.machine.world.lessons;
            lessons.omits_repeats.fetch_or(flickers, Relaxed);
            lessons.prints_taint.fetch_or(*prints, Relaxed);
            idle_since = Some(ended.start.events);
        }
        open.spurious_effects = effects;
        if let Some(since) = idle_since {
            return Err(Break::Stop(Stop::Waiting { since, cause: Wait::Spin, origin: thread.origin() }));
        }
        if open.period.as_mut().is_some_and(|period| period.end_iteration()) && ended.start.goes_on_like(&visit) {
            let (since, origin) = (ended.start.events, thread.origin());
            return Err(Break::Stop(Stop::Waiting { since, cause: Wait::Period, origin }));
        }
        if open.visits.len() == LONGEST_PERIOD {
            open.visits.remove(0);
        }
        open.visits.push(visit);
        open.replaceable = written;
        open.racing_iterations += u32::from(ended.is_racing);
        // A library's loops over a shared string or table are long, and the user cannot shorten them.
        let bound = self.machine.loop_bound.saturating_mul(if thread.top.code.trust == Trust::Input {
            1
        } else {
            LIBRARY_ALLOWANCE
        });
        open.excused_iterations +=
            u32::from(ended.is_racing && !ended.makes_progress && open.excused_iterations < excused);
        if open.racing_iterations - open.excused_iterations > bound
            && self.thread.pace == Pace::Explored
            && !self.has_no_loop_bound()
        {
            return self.cut(
                LimitKind::LoopBound,
                format!("a loop that is not a plain wait goes round more than {bound} times (--loop-bound)"),
            );
        }
        Ok(())
    }

    /// An iteration that gives up a lock that was held at its header is not idle.
    pub fn note_giving_up(&mut self, monitor: u64) {
        let held_it = |open: &&mut Loop| open.current.start.monitors.iter().any(|&(held, _)| held == monitor);
        self.thread.loops.iter_mut().filter(held_it).for_each(Loop::note_progress);
    }

    /// `Object.wait` has given up this monitor. Gives the first event of what has been idle, if anything has.
    pub fn pause(&mut self, monitor: u64) -> Option<Index> {
        let since = self.remember(|this| {
            this.note_giving_up(monitor);
            let (events, first_object, thread) = (this.next_event(), this.next_object_id(), &mut this.thread);
            let is_repeated = |earlier: &&Arc<Pause>| {
                let mut callers = earlier.callers.iter().zip(&thread.callers);
                (&earlier.monitors, earlier.callers.len()) == (&thread.monitors, thread.callers.len())
                    && earlier.top.goes_on_like(&thread.top)
                    && callers.all(|(old, new)| Arc::ptr_eq(old, new) || old.goes_on_like(new))
            };
            if let Some(earlier) = thread.pauses.iter().find(is_repeated) {
                return (u64::from(earlier.events) + 1).into();
            }
            if thread.pauses.len() == LONGEST_PERIOD {
                thread.pauses.remove(0);
            }
            if !thread.loops.is_empty() && thread.pace == Pace::Explored {
                let (top, callers, monitors) = (thread.top.clone(), thread.callers.clone(), thread.monitors.clone());
                thread.pauses.push(Arc::new(Pause { top, callers, monitors, events, first_object }));
            }
            Value::default()
        });
        since.bits().checked_sub(1).map(|since| since as Index)
    }

    /// Forgets the pauses from before an object was made. With `None`, all.
    fn forget_pauses(&mut self, changed: Option<&Object>) {
        let next = self.next_object_id();
        self.thread
            .pauses
            .retain(|pause| changed.is_some_and(|object| (pause.first_object..next).contains(&object.id)));
    }

    /// The loops for which an object is not the current iteration's own. With `None`, all.
    fn loops_older_than(&mut self, object: Option<&Object>) -> impl Iterator<Item = &mut Loop> {
        let (id, next) = (object.map(|object| object.id), self.next_object_id());
        self.thread
            .loops
            .iter_mut()
            .filter(move |open| id.is_none_or(|id| !(open.current.first_object..next).contains(&id)))
    }

    /// The thread has changed a shared variable of an object, or with `None` something else that lasts.
    pub fn note_change(&mut self, object: Option<&Object>) {
        self.forget_pauses(object);
        self.note_change_in_period(object);
        self.loops_older_than(object).for_each(Loop::note_progress);
    }

    pub fn note_shared_write(&mut self, variable: &Variable, value: &Value) {
        self.note_change(Some(&variable.holder));
        let write = (Location { object: variable.holder.id, slot: variable.slot }, value.bits());
        for Loop { current: Iteration { effects, .. }, .. } in self.loops_older_than(Some(&variable.holder)) {
            if effects.writes.len() <= MOST_WRITES && !effects.writes.contains(&write) {
                effects.writes.push(write);
            }
        }
    }

    pub fn note_output(&mut self) {
        self.note_change(None);
        self.thread.loops.iter_mut().for_each(|open| open.current.effects.prints = true);
    }

    pub fn note_spurious(&mut self) {
        self.note_racing_branch();
        self.thread.loops.iter_mut().for_each(|open| open.current.is_spurious = true);
    }

    /// A watcher may be waiting for the state that the thread has shown, so one iteration that shows it is kept.
    pub fn note_shown(&mut self) {
        self.note_lasting();
        for open in self.thread.loops.iter_mut().filter(|open| !open.has_shown) {
            open.has_shown = true;
            open.note_progress();
        }
    }

    pub fn note_private_write(&mut self, object: &Object, slot: u32, changes: bool) {
        let location = Location { object: object.id, slot };
        if changes {
            self.forget_pauses(Some(object));
            self.note_change_in_period(Some(object));
        }
        for Loop { visits, current, .. } in self.loops_older_than(Some(object)) {
            if changes {
                visits.clear();
                current.changes_own = true;
            }
            if current.written.len() <= MOST_WRITES && !current.written.contains(&location) {
                current.written.push(location);
                current.makes_progress |= current.written.len() > MOST_WRITES;
            }
        }
    }

    pub fn note_private_read(&mut self, object: &Object, slot: u32) {
        let location = Location { object: object.id, slot };
        for open in &mut self.thread.loops {
            open.replaceable
                .take_if(|earlier| earlier.contains(&location) && !open.current.written.contains(&location));
        }
    }

    pub fn note_racing_branch(&mut self) {
        self.thread.loops.iter_mut().for_each(|open| open.current.is_racing = true);
    }

    /// The thread has left the frames that were deeper than its current one.
    pub fn leave_loops(&mut self) {
        let depth = self.thread.callers.len();
        while self.thread.loops.pop_if(|open| open.depth > depth).is_some() {}
    }
}
