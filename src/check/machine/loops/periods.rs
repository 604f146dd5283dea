//! A scheduler's loop, when it runs a periodic task that changes nothing.
//!
//! Such an iteration is not idle, since it takes the task from the queue and puts it back. But if it leaves every variable
//! as it found it, and no other thread sees what lay between, then an execution has the same outcome without it. Leaving
//! it out gives each later read an earlier write of the same value, and only takes edges away. So the explorer's thread
//! stops after one, as it does after an idle iteration.
//!
//! This file only guesses that an iteration is such a one, from what the one before it left. Of shared variables the
//! guess may be wrong, so `search::periods` tests it in each graph, and the search is incomplete if it ever fails.

use smallvec::SmallVec;

use super::{Interpreter, MOST_WRITES};
use crate::check::action::Location;
use crate::check::machine::access::Variable;
use crate::check::machine::lessons::Lesson;
use crate::check::machine::thread::{Pace, Thread};
use crate::check::machine::value::Object;

/// The last value that an iteration gave to each variable that it wrote.
type Left = SmallVec<[(Location, u64); 4]>;

#[derive(Clone, Default)]
pub struct Period {
    previous: Left,
    current: Left,
    /// Whether the current iteration has run a periodic task.
    has_repeated: bool,
    /// Whether it has changed more than `current` tells, or let a long limit run out.
    pub is_lasting: bool,
}

impl Period {
    /// Only a pool's own loop has one, and only for the explorer. The other searches come back to an earlier state.
    pub fn of_new_loop(thread: &Thread) -> Option<Box<Period>> {
        (thread.pace == Pace::Explored && !is_in_task(thread)).then(Box::default)
    }

    /// Says whether the iteration seems to have left all as it found it.
    pub fn end_iteration(&mut self) -> bool {
        let Period { previous, current, has_repeated, is_lasting } = std::mem::take(self);
        let is_vain = has_repeated && !is_lasting && current.iter().all(|left| previous.contains(left));
        self.previous = if is_lasting { Left::new() } else { current };
        is_vain
    }
}

fn is_in_task(thread: &Thread) -> bool {
    thread.callers.iter().any(|frame| frame.code.is_users) || thread.top.code.is_users
}

impl Interpreter<'_> {
    fn periods(&mut self) -> impl Iterator<Item = &mut Period> {
        self.thread.loops.iter_mut().map_while(|open| open.period.as_deref_mut())
    }

    /// If the program's course depends on the clock, then the time that a run takes is a change.
    pub fn note_repeat(&mut self) {
        let counts = !self.machine.learnt.knows(Lesson::Clock) && self.thread.pace == Pace::Explored;
        self.periods().for_each(|period| period.has_repeated |= counts);
    }

    pub fn note_lasting(&mut self) {
        self.periods().for_each(|period| period.is_lasting = true);
    }

    /// A variable of an object has changed. That is for good if the task did it.
    pub(super) fn note_change_in_period(&mut self, object: Option<&Object>) {
        if self.periods().next().is_some() && (object.is_none() || is_in_task(&self.thread)) {
            let periods = self.loops_older_than(object).filter_map(|open| open.period.as_deref_mut());
            periods.for_each(|period| period.is_lasting = true);
        }
    }

    pub fn note_left(&mut self, variable: &Variable, bits: u64) {
        if self.periods().next().is_none() || is_in_task(&self.thread) {
            return;
        }
        let location = Location { object: variable.holder.id, slot: variable.slot };
        for period in self.loops_older_than(Some(&variable.holder)).filter_map(|open| open.period.as_deref_mut()) {
            period.current.retain(|left| left.0 != location);
            period.is_lasting |= period.current.len() == MOST_WRITES;
            period.current.extend((!period.is_lasting).then_some((location, bits)));
        }
    }
}
