//! `Thread.getState` and `Thread.activeCount`, which cost events only in a program that calls them.
//!
//! Both are in the synchronisation order, and neither orders a plain access: they are meant for monitoring.

use std::sync::Arc;

use super::bare;
use crate::check::machine::interpreter::{Break, Interpreted, Interpreter};
use crate::check::machine::lessons::Lesson;
use crate::check::machine::value::{Object, Word};

/// What other threads can see a thread to be doing.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Shown {
    #[default]
    Runnable,
    Blocked,
    Waiting,
    TimedWaiting,
    /// It is runnable, and has yet to show that.
    Woken,
}

/// Ordinals of `Thread.State`. Those of [`Shown`] follow `RUNNABLE` in order.
const NEW: i32 = 0;
const RUNNABLE: i32 = 1;
const TERMINATED: i32 = 5;

impl Interpreter<'_> {
    pub fn thread_state(&mut self, thread: &Arc<Object>) -> Interpreted<i32> {
        let Some(number) = self.started(thread)? else { return Ok(NEW) };
        // The library asks only whether a thread is new or has ended.
        let is_watched =
            number != self.thread.number && self.thread.platform_call().is_some_and(|called| called.name == "getState");
        if is_watched {
            self.machine.learn(Lesson::States);
        }
        let shown = if is_watched { self.peek(&bare(thread, Word::State))? as i32 } else { 0 };
        Ok(if shown == 0 && self.has_ended(thread)? { TERMINATED } else { RUNNABLE + shown })
    }

    pub fn show(&mut self, shown: Shown) -> Interpreted<()> {
        if let Some(own) = self.thread.object.clone().filter(|_| self.machine.learnt.knows(Lesson::States)) {
            self.put(&bare(&own, Word::State), shown as u64)?;
            self.once(|this| {
                this.thread.shown = shown;
                this.note_shown();
            });
        }
        Ok(())
    }

    /// The thread has found that it must wait. It shows that, and then looks again, since a watcher may end the wait.
    pub(super) fn show_waiting(&mut self, shown: Shown) -> Interpreted<()> {
        if !self.machine.learnt.knows(Lesson::States) || self.thread.object.is_none() {
            return Ok(());
        }
        if self.remember(|this| (this.thread.shown != Shown::Runnable).into()).bits() != 0 {
            return Ok(());
        }
        self.show(shown)?;
        // Any other wait is one instruction, which has done nothing yet but look.
        if let Some(look) = self.thread.look.take() {
            (self.thread.top, self.thread.callers) = Arc::unwrap_or_clone(look);
        }
        self.settle();
        self.thread.shown = shown;
        Err(Break::Jumped)
    }

    pub(super) fn begin_look(&mut self) {
        let thread = &mut self.thread;
        thread.time.is_looking = true;
        if self.machine.learnt.knows(Lesson::States) {
            thread.look = Some(Arc::new((thread.top.clone(), thread.callers.clone())));
        }
    }

    pub(super) fn end_look(&mut self) {
        (self.thread.time.is_looking, self.thread.look) = (false, None);
        self.end_wait();
    }

    pub fn end_wait(&mut self) {
        self.thread.time.waited = 0;
        if self.thread.shown != Shown::Runnable {
            self.thread.shown = Shown::Woken;
        }
    }

    pub fn live_threads(&mut self) -> Interpreted<i32> {
        self.machine.learn(Lesson::LiveThreads);
        Ok(1 + self.peek(&bare(&self.machine.world.output(), Word::Live))? as i32)
    }

    pub(super) fn count_live(&mut self, more: i64) -> Interpreted<()> {
        if self.machine.learnt.knows(Lesson::LiveThreads) {
            self.change(&bare(&self.machine.world.output(), Word::Live), |live| Some(live.wrapping_add_signed(more)))?;
        }
        Ok(())
    }
}
