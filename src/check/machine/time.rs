//! Virtual time.
//!
//! A limit of a second or more is a blocked action, [`Kind::Expiry`], which a search takes only when nothing else can
//! go on, the earliest first. A shorter one runs out whenever its thread finds that it would have to wait.
//!
//! Each thread has a clock of its own, which moves when it sleeps or a limit runs out. If the program's course depends
//! on the time, every write carries its thread's clock and every read catches up with it, as Lamport's clocks do, so
//! time never runs backwards. Otherwise a clock runs only within one call of the library, and is 0 between them.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::interpreter::{Interpreted, Interpreter};
use super::lessons::Lesson;
use super::taint::{Stamp, Taint};
use super::value::{Datum, Value};
use super::{Machine, Next, Node, hash};
use crate::check::TimeOuts;
use crate::check::action::{Action, Index, Kind};

const MICROSECOND: i64 = 1_000;
pub const MILLISECOND: i64 = 1_000_000;
pub const SECOND: i64 = 1_000_000_000;
/// A year, which nobody waits for.
pub const NEVER: i64 = 365 * 24 * 3600 * SECOND;
/// In a slow environment, looks at the clock take up to this much in all.
const LONGEST_STALL: i64 = 900 * MILLISECOND;

/// What a thread knows of time, in nanoseconds.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Time {
    pub now: i64,
    /// How much of the current wait's limit is gone.
    pub waited: i64,
    /// Whether the thread is amid a look at a cell, which takes several instructions and may end in a wait.
    pub is_looking: bool,
    /// While the clock runs for one call of the library, how many frames there are up to that call's. Otherwise 0.
    depth: usize,
}

impl Time {
    /// What a thread knows when this one starts it.
    pub fn inherited(self) -> Time {
        Time { now: if self.depth == 0 { self.now } else { 0 }, ..Time::default() }
    }

    fn pass(&mut self, nanos: i64, machine: &Machine) {
        if self.depth != 0 || machine.learnt.knows(Lesson::Clock) {
            self.now = self.now.wrapping_add(nanos.max(0));
        }
    }

    /// The thread has waited for so long, with a limit if `is_limited`.
    pub fn pass_waiting(&mut self, nanos: i64, is_limited: bool, machine: &Machine) {
        self.waited += if is_limited { nanos } else { 0 };
        self.pass(nanos, machine);
    }

    /// The thread has returned to a frame that has so many callers.
    pub fn return_to(&mut self, callers: usize) {
        if callers + 1 < self.depth {
            (self.now, self.depth) = (0, 0);
        }
    }
}

impl Action {
    /// Of an expiry: the first of the events that would end the wait if they saw something new, and the time that is left.
    pub fn expiry(&self) -> Option<(Index, i64)> {
        (self.kind == Kind::Expiry).then_some((self.initial.bits as Index, self.value.bits as i64))
    }
}

impl Machine<'_> {
    /// Time has passed while a thread waited, and it looks again. `first` is the first event of its wait, and it has
    /// made `idle_events` from there on.
    pub fn wait_again(&self, first: &Arc<Node>, idle_events: Index, nanos: i64) -> Next {
        let mut thread = first.thread.clone().expect("the search makes its own nodes");
        thread.skip_idle_events(idle_events);
        thread.time.pass_waiting(nanos, true, self);
        self.run(thread)
    }
}

impl Interpreter<'_> {
    /// `System.nanoTime` if the taint is [`Taint::NANOS`], and otherwise `System.currentTimeMillis`.
    pub fn look_at_clock(&mut self, unit: Taint) -> Interpreted<Value> {
        let environment = self.machine.world.environment;
        if self.is_in_generator() {
            return Ok(self.seed());
        }
        self.await_deadline()?;
        let library = || self.thread.frames().take_while(|frame| !frame.code.is_users);
        let is_for_wait =
            library().any(|frame| frame.code.function.method().class.starts_with("java/util/concurrent/"));
        let (depth, now) = (self.thread.callers.len() + 2 - library().count(), self.thread.time.now);
        if !is_for_wait {
            self.note_particular();
        }
        let time = &mut self.thread.time;
        match (self.machine.learnt.knows(Lesson::Clock), is_for_wait) {
            (true, false) if environment.is_slow() && now >= 0 => {
                time.now += MICROSECOND.max((LONGEST_STALL - now) / 2)
            }
            (true, false) => time.now = now.wrapping_add(MICROSECOND),
            (false, true) if time.depth == 0 => time.depth = depth,
            _ => {}
        }
        self.note_look(now);
        let (nanos, millis) = environment.start_of_time();
        let shown = if unit == Taint::NANOS { nanos.wrapping_add(now) } else { millis + now / MILLISECOND };
        let stamp = Stamp::new(if is_for_wait { unit } else { unit | Taint::KEPT }, now as u64 & Stamp::LARGEST_NUMBER);
        Ok(Datum { stamp, ..Datum::of(shown as u64) }.into())
    }

    pub fn seed(&mut self) -> Value {
        self.note_particular();
        let mut draw = (0, 0);
        // The next seed is another, so a loop that makes a generator each time round is not idle.
        if self.machine.learnt.knows(Lesson::Draws) {
            self.once(|this| this.thread.seeds += 1);
            self.note_change(None);
            draw = (self.thread.number, self.thread.seeds);
        }
        Datum::tainted(self.machine.world.environment.scramble(hash((self.context(), draw))), Taint::RANDOM).into()
    }

    pub fn salt(&self) -> Value {
        Datum::tainted(self.machine.world.environment.salt(), Taint::ORDER).into()
    }

    /// Whether a limit runs out only when nothing else can go on.
    pub fn is_long(&self, nanos: i64) -> bool {
        (nanos >= SECOND || self.has_distant_limit) && self.machine.world.time_outs == TimeOuts::Last
    }

    /// Lets a limit run out. A long one waits for that unless a read from `since` on can see something new.
    pub fn run_out(&mut self, nanos: i64, since: Index, is_long: bool) -> Interpreted<()> {
        let (machine, waited) = (self.machine, self.thread.time.waited);
        let left = nanos - waited;
        let blocks = is_long && (waited == 0 || left > 0);
        // A wait that looks at nothing shared is only a pause.
        if !machine.is_alone && (is_long || since != self.next_event()) {
            self.act(if blocks { Kind::Expiry } else { Kind::TimeOut }, |action| {
                (action.initial.bits, action.value.bits) = (since.into(), left.max(0) as u64);
            })?;
        }
        self.once(|this| {
            this.thread.time.pass(left, machine);
            if is_long {
                this.note_expiry();
            }
        });
        Ok(())
    }

    /// A thread waits with a long limit.
    pub fn note_limit(&self, nanos: i64) {
        let shortest = &self.machine.world.lessons.shortest_limit;
        let shorter = |known: i64| (known == 0 || nanos.max(SECOND) < known).then_some(nanos.max(SECOND));
        let _unchanged = shortest.fetch_update(Relaxed, Relaxed, shorter);
        self.compare_sleeps_with_limits();
    }

    fn compare_sleeps_with_limits(&self) {
        let lessons = &self.machine.world.lessons;
        if (1..=lessons.longest_sleep.load(Relaxed)).contains(&lessons.shortest_limit.load(Relaxed)) {
            self.machine.learn(Lesson::LastingSleeps);
        }
    }

    /// A sleep waits for nothing. But if it is as long as some limit, it may also last until that has run out.
    pub fn may_last(&mut self, nanos: i64) -> Interpreted<bool> {
        if self.machine.is_alone || nanos < SECOND {
            return Ok(false);
        }
        self.machine.world.lessons.longest_sleep.fetch_max(nanos, Relaxed);
        self.compare_sleeps_with_limits();
        Ok(self.machine.learnt.knows(Lesson::LastingSleeps)
            && self.act(Kind::Choice(2), |action| action.value.bits = nanos as u64)?.bits() != 0)
    }

    pub fn let_time_pass(&mut self, nanos: i64) {
        self.once(|this| this.thread.time.pass(nanos.min(NEVER), this.machine));
    }

    /// A datum as an event carries it to other threads.
    pub fn sent(&self, mut datum: Datum) -> Datum {
        if self.machine.learnt.knows(Lesson::Clock) {
            if datum.stamp.has_any(Taint::COUNT) {
                self.count_further(datum.stamp.number());
            }
            let micros = (self.thread.time.now.max(0) as u64).div_ceil(MICROSECOND as u64);
            datum.stamp = Stamp::new(datum.stamp.taint(), micros.min(Stamp::LARGEST_NUMBER));
        }
        datum
    }

    pub fn received(&mut self, mut datum: Datum) -> Datum {
        if self.machine.learnt.knows(Lesson::Clock) {
            let time = &mut self.thread.time;
            time.now = time.now.max(datum.stamp.number() as i64 * MICROSECOND);
            datum.stamp = Stamp::new(datum.stamp.taint(), 0);
        }
        datum
    }
}
