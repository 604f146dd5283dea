//! Loops that wait for a time.
//!
//! An iteration that is idle but compares times is a wait with a limit. The difference between the two sides says how
//! far off the deadline is, so at its next look at the clock the thread lets that much time pass. If the loop goes on
//! all the same, each step is longer than the last, until the loop is taken to be endless.

use super::Interpreter;
use crate::check::TimeOuts;
use crate::check::action::Index;
use crate::check::machine::interpreter::Interpreted;
use crate::check::machine::time::{MILLISECOND, NEVER, SECOND};
use crate::check::machine::value::Value;

const GROWTH: i64 = 4;

#[derive(Clone, Default)]
pub struct Timing {
    /// Where the current iteration last looked at the clock, and what it saw.
    look: Option<(u64, i64)>,
    /// The nearest that the current iteration has compared the time with, and the same of the one before it.
    deadline: Option<Deadline>,
    previous: Option<Deadline>,
    /// The nearest that it has compared an earlier iteration's time with, as `while (now < end) now = nanoTime()` does.
    /// That belongs to its next look.
    carried: Option<Deadline>,
    /// The first event of the previous iteration, if that was idle.
    pub idle_since: Option<Index>,
    last_step: i64,
    /// How many iterations have compared the time.
    pub iterations: u32,
}

#[derive(Clone, Copy)]
struct Deadline {
    look: u64,
    time: i64,
    unit: i64,
    is_distant: bool,
}

impl Timing {
    /// Says whether the iteration was idle, and yet time could end the loop.
    pub fn end_iteration(&mut self, idle_since: Option<Index>) -> bool {
        (self.previous, self.look, self.carried) = (self.deadline.take(), None, None);
        self.iterations += u32::from(self.previous.is_some());
        self.idle_since = idle_since.filter(|_| self.previous.is_some() && self.last_step < NEVER);
        self.idle_since.is_some()
    }

    /// How much time is to pass, and whether that is a long limit.
    fn step(&self, deadline: Deadline, now: i64) -> (i64, bool) {
        let left = deadline.time.wrapping_sub(now);
        let step = (if left > 0 { left.saturating_add(deadline.unit) } else { 0 }).max(self.last_step * GROWTH);
        (step.min(NEVER), deadline.is_distant || step >= SECOND)
    }
}

impl Interpreter<'_> {
    pub fn note_look(&mut self, now: i64) {
        let look = self.context();
        for timing in self.thread.loops.iter_mut().map(|open| &mut open.timing) {
            timing.look = Some((look, now));
            timing.deadline = timing.carried.take().map(|it| Deadline { look, ..it }).or(timing.deadline);
        }
    }

    /// The thread has compared two times that are so far apart.
    pub fn note_deadline(&mut self, gap: i64, unit: i64, is_distant: bool) {
        let now = self.thread.time.now;
        for timing in self.thread.loops.iter_mut().map(|open| &mut open.timing) {
            let (look, seen) = timing.look.unwrap_or((0, now));
            let nearest = if timing.look.is_some() { &mut timing.deadline } else { &mut timing.carried };
            let time = seen.saturating_add(gap);
            if nearest.is_none_or(|known| time < known.time) {
                *nearest = Some(Deadline { look, time, unit, is_distant: is_distant || gap >= SECOND });
            }
        }
    }

    /// A long limit has run out, which may be the very one that a loop compares the time with.
    pub fn note_expiry(&mut self) {
        self.note_lasting();
        let is_timed = |timing: &Timing| timing.deadline.or(timing.previous).is_some() && timing.last_step < NEVER;
        for open in self.thread.loops.iter_mut().filter(|open| is_timed(&open.timing)) {
            open.note_progress();
            self.thread.pauses.clear();
        }
    }

    /// The thread is about to look at the clock.
    pub fn await_deadline(&mut self) -> Interpreted<()> {
        let look = self.context();
        let due = self.thread.loops.iter().enumerate().find_map(|(index, open)| {
            let deadline = open.timing.previous.filter(|deadline| deadline.look == look)?;
            Some((index, deadline, open.timing.idle_since.filter(|_| !open.current.makes_progress)?))
        });
        let Some((index, deadline, since)) = due else { return Ok(()) };
        self.take_step(index, deadline, since)?;
        self.thread.loops[index].timing.idle_since = None;
        Ok(())
    }

    /// A loop around `Object.wait` has been idle since this event. False if it has no deadline to wait for.
    pub fn skip_to_deadline(&mut self, since: Index) -> Interpreted<bool> {
        let has_one = |timing: &Timing| timing.deadline.or(timing.previous).is_some() && timing.last_step < NEVER;
        let found = self.remember(|this| {
            let index = this.thread.loops.iter().rposition(|open| has_one(&open.timing));
            index.map_or(0, |index| index as u64 + 1).into()
        });
        let Some(index) = (found.bits() as usize).checked_sub(1) else { return Ok(false) };
        let timing = &self.thread.loops[index].timing;
        timing.deadline.or(timing.previous).map_or(Ok(()), |deadline| self.take_step(index, deadline, since))?;
        Ok(true)
    }

    fn take_step(&mut self, index: usize, deadline: Deadline, since: Index) -> Interpreted<()> {
        let step = self.remember(|this| {
            let thread = &mut this.thread;
            let now = thread.time.now.wrapping_sub(thread.time.waited);
            let (nanos, is_distant) = thread.loops[index].timing.step(deadline, now);
            Value::from((nanos as u64) << 1 | u64::from(is_distant))
        });
        let nanos = (step.bits() >> 1) as i64;
        let is_long = step.bits() & 1 != 0 && self.machine.world.time_outs == TimeOuts::Last;
        if is_long && !self.machine.is_alone && !self.machine.is_outdated() {
            self.note_limit(nanos);
        }
        if nanos > 0 || is_long {
            self.run_out(nanos, since, is_long)?;
        }
        // Only now, since a thread may go round again instead of waiting.
        self.once(|this| this.thread.loops[index].timing.last_step = nanos.max(MILLISECOND / GROWTH));
        Ok(())
    }
}
