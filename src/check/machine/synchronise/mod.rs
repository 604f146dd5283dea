//! Monitors, threads and class initialisation, as accesses to words that the runtime keeps.
//!
//! A thread that must wait stops at the read that told it so, as a spin loop does. A wait with a time
//! limit goes on to let that run out, as `time` says.

mod classes;
mod contracts;
mod monitors;
mod states;
mod threads;

use std::sync::Arc;

pub use self::classes::{ERRONEOUS, INITIALISED};
pub use self::contracts::Awaited;
pub use self::states::Shown;
use super::access::Variable;
use super::interpreter::{Break, Interpreted, Interpreter};
use super::thread::{Stop, Wait};
use super::time::NEVER;
use super::value::{Object, Word};
use crate::check::action::{Index, Kind, Output, Purpose};
use crate::ir::{Mode, Orderings};

/// How a blocking call ends, as `Vm` numbers it.
const DONE: i32 = 0;
const TIMED_OUT: i32 = 1;
const INTERRUPTED: i32 = 2;
const FOREVER: i64 = -1;

fn word(holder: &Arc<Object>, word: Word) -> Variable {
    Variable { mode: Mode::Volatile, purpose: Purpose::Runtime, ..Variable::plain(holder.clone(), word.slot()) }
}

/// A word that is ordered with volatile accesses, and orders no others.
fn bare(holder: &Arc<Object>, which: Word) -> Variable {
    Variable { is_bare: true, ..word(holder, which) }
}

impl Interpreter<'_> {
    /// On a CPU the runtime puts barriers around its own accesses.
    fn runtime_barrier(&mut self, variable: &Variable, kinds: Orderings) -> Interpreted<()> {
        let is_needed = self.machine.codes.target.is_some() && self.is_shared(variable);
        let kinds = if variable.mode.is_volatile() { Orderings::ALL } else { kinds };
        if is_needed { self.order(kinds, Purpose::Runtime) } else { Ok(()) }
    }

    fn put(&mut self, variable: &Variable, value: u64) -> Interpreted<()> {
        self.runtime_barrier(variable, Orderings::RELEASE)?;
        self.write(variable, Kind::Write, value.into())?;
        self.runtime_barrier(variable, Orderings::NONE)
    }

    fn peek(&mut self, variable: &Variable) -> Interpreted<u64> {
        self.change(variable, |_| None)
    }

    /// Gives the old value.
    fn change(&mut self, variable: &Variable, new: impl FnOnce(u64) -> Option<u64>) -> Interpreted<u64> {
        self.runtime_barrier(variable, Orderings::NONE)?;
        let old = self.read(variable)?;
        if let Some(new) = new(old.bits()) {
            self.write(variable, Kind::UpdateWrite, new.into())?;
        }
        self.runtime_barrier(variable, Orderings::ACQUIRE)?;
        Ok(old.bits())
    }

    fn wait_for<T>(&mut self, since: Index, cause: Wait) -> Interpreted<T> {
        match cause {
            Wait::Initialisation(_) => {}
            Wait::Monitor(_) => self.show_waiting(Shown::Blocked)?,
            _ => self.show_waiting(Shown::Waiting)?,
        }
        Err(Break::Stop(Stop::Waiting { since, cause, origin: self.thread.origin() }))
    }

    /// Whether the user's own call of `wait` or `park` returns for no reason, as Java lets it.
    fn wakes_spuriously(&mut self) -> Interpreted<bool> {
        let is_users =
            self.thread.platform_call().is_some_and(|called| called.name == "wait" || called.name.starts_with("park"));
        Ok(self.machine.is_java && is_users && self.happens_spuriously()?)
    }

    /// Ends a blocking call that has a time limit, or else waits.
    fn time_out(&mut self, nanos: i64, since: Index, cause: Wait) -> Interpreted<i32> {
        let is_long = self.is_long(nanos);
        if nanos == FOREVER || (is_long && nanos >= NEVER) {
            return self.wait_for(since, cause);
        }
        self.show_waiting(Shown::TimedWaiting)?;
        if is_long && !self.machine.is_alone {
            self.note_limit(nanos);
        }
        self.run_out(nanos, since, is_long)?;
        Ok(TIMED_OUT)
    }

    /// Printing takes a lock, as it does in the JDK, so that all text is in one order.
    pub fn output(&mut self, output: Output) -> Interpreted<()> {
        let stream = Variable { output: Some(output.clone()), ..word(&self.machine.world.output(), Word::Output) };
        // Only an event can show whether a daemon prints before the program ends.
        if self.thread.is_daemon && !self.is_shared(&stream) {
            stream.holder.usage.conflicts(stream.slot, 0, true, self.machine.round);
        }
        self.change(&stream, |_| Some(0))?;
        self.note_output();
        self.thread.record_mut().last_print = Some(self.thread.origin());
        if !self.is_shared(&stream) {
            let record = self.thread.record_mut();
            match output {
                Output::Text(text) => record.printed.push_str(&text),
                Output::Exit(status) => record.exit = Some(status),
            }
        }
        Ok(())
    }
}
