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

use std::sync::Arc;

use smallvec::SmallVec;

use super::code::Use;
use super::interpreter::{Break, Interpreter, Step};
use super::thread::{Frame, Stop, Wait};
use super::value::{Datum, Object, Value};
use crate::check::LimitKind;
use crate::check::action::{Index, Location};
use crate::ir::Block;

/// How many iterations together may be found idle.
const LONGEST_PERIOD: usize = 4;
/// An iteration that writes more private variables than this is taken to make progress.
const MOST_WRITES: usize = 16;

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
}

/// A thread as it was in `Object.wait`, just after it gave up the monitor.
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
        self.inside == other.inside && self.monitors == other.monitors
    }
}

impl Interpreter<'_> {
    /// Control has come to a loop's header, from inside the loop if `again`.
    pub fn visit_header(&mut self, again: bool) -> Step<()> {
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
        };

        let known = thread.loops.iter().rposition(|known| (known.depth, known.header) == (depth, header));
        let Some(index) = known.filter(|_| again) else {
            // What is known of it is from an earlier entry.
            thread.loops.retain(|known| (known.depth, known.header) != (depth, header));
            let visits = SmallVec::from_elem(visit, 1);
            thread.loops.push(Loop { depth, header, visits, current, replaceable: None, racing_iterations: 0 });
            return Ok(());
        };
        thread.loops.truncate(index + 1);
        let open = &mut thread.loops[index];
        let ended = std::mem::replace(&mut open.current, current);
        let written = (!ended.makes_progress && ended.start.goes_on_like(&visit)).then_some(ended.written);
        let repeated = open.visits.iter().find(|earlier| earlier.goes_on_like(&visit) && earlier.after == visit.after);
        let replaced = (written.is_some() && written == open.replaceable).then_some(&ended.start);
        if let Some(since) = repeated.or(replaced).map(|earlier| earlier.events) {
            return Err(Break::Stop(Stop::Waiting { since, cause: Wait::Spin, origin: thread.origin() }));
        }
        if open.visits.len() == LONGEST_PERIOD {
            open.visits.remove(0);
        }
        open.visits.push(visit);
        open.replaceable = written;
        open.racing_iterations += u32::from(ended.is_racing);
        let bound = self.machine.loop_bound;
        if open.racing_iterations > bound && !self.is_initialising_library() {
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
            if !thread.loops.is_empty() {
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
        self.loops_older_than(object).for_each(Loop::note_progress);
    }

    /// The library's loops wait for deadlines. One of the user's makes progress when it reads the clock.
    pub fn let_time_pass(&mut self, nanos: i64) {
        let thread = &mut self.thread;
        thread.clock = thread.clock.saturating_add(nanos.max(0));
        let first_of_library =
            thread.callers.iter().rposition(|frame| frame.code.is_users).map_or(0, |depth| depth + 1);
        for open in thread.loops.iter_mut().filter(|open| nanos > 0 && open.depth >= first_of_library) {
            open.note_progress();
            thread.pauses.clear();
        }
    }

    pub fn note_private_write(&mut self, object: &Object, slot: u32, changes: bool) {
        let location = Location { object: object.id, slot };
        if changes {
            self.forget_pauses(Some(object));
        }
        for Loop { visits, current, .. } in self.loops_older_than(Some(object)) {
            if changes {
                visits.clear();
            }
            if !current.makes_progress && !current.written.contains(&location) {
                current.written.push(location);
                current.makes_progress = current.written.len() > MOST_WRITES;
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
