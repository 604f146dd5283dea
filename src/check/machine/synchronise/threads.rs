//! Starting, joining, parking and interrupting threads.

use std::sync::Arc;

use super::{DONE, FOREVER, INTERRUPTED, Shown, word};
use crate::check::LimitKind;
use crate::check::ThreadId;
use crate::check::action::Kind;
use crate::check::machine::MAX_THREADS;
use crate::check::machine::access::Variable;
use crate::check::machine::interpreter::{Break, Interpreted, Interpreter};
use crate::check::machine::lessons::Lesson;
use crate::check::machine::thread::{Stop, Wait};
use crate::check::machine::time::NEVER;
use crate::check::machine::value::{Datum, Object, Value, Word};
use crate::ir::{MethodRef, Mode};

impl Interpreter<'_> {
    pub fn park(&mut self, nanos: i64) -> Interpreted<()> {
        let since = self.next_event();
        if (nanos == FOREVER || self.is_long(nanos)) && self.wakes_spuriously()? {
            return Ok(());
        }
        let Some(own) = self.thread.object.clone() else {
            return self.time_out(nanos, since, Wait::Permit).map(drop);
        };
        if self.change(&self.signal_word(&own, Word::Permit), |permit| (permit != 0).then_some(0))? != 0 {
            self.note_change(None);
        } else if !self.is_self_interrupted(false)? {
            self.time_out(nanos, since, Wait::Permit)?;
        }
        Ok(())
    }

    /// `LockSupport` orders a permit with volatile accesses only. The JDK's own classes count on more, and get it.
    fn signal_word(&self, thread: &Arc<Object>, which: Word) -> Variable {
        let is_users = |called: MethodRef| called.class == "java/util/concurrent/locks/LockSupport";
        Variable {
            is_bare: which == Word::Permit && self.thread.platform_call().is_some_and(is_users),
            ..word(thread, which)
        }
    }

    /// Sets a thread's permit or its interrupt status.
    pub fn signal(&mut self, thread: &Value, which: Word) -> Interpreted<()> {
        // As an update, so that a thread that takes the permit has seen all that each giver did.
        if self.change(&self.signal_word(&self.object(thread)?, which), |_| Some(1))? == 0 {
            self.note_change(None);
        }
        Ok(())
    }

    pub fn is_interrupted(&mut self, thread: &Arc<Object>, clear: bool) -> Interpreted<bool> {
        let is_set = self.change(&word(thread, Word::Interrupted), |old| (clear && old != 0).then_some(0))? != 0;
        if is_set && clear {
            self.note_change(None);
        }
        Ok(is_set)
    }

    /// Nobody can interrupt a thread that has no object.
    pub(super) fn is_self_interrupted(&mut self, clear: bool) -> Interpreted<bool> {
        self.thread.object.clone().map_or(Ok(false), |own| self.is_interrupted(&own, clear))
    }

    pub fn sleep(&mut self, nanos: i64) -> Interpreted<i32> {
        self.show(Shown::TimedWaiting)?;
        let lasts = self.may_last(nanos)?;
        let since = self.next_event();
        if self.is_self_interrupted(true)? {
            return Ok(INTERRUPTED);
        }
        if lasts {
            self.run_out(nanos.min(NEVER), since, true)?;
        } else {
            self.let_time_pass(nanos);
        }
        Ok(DONE)
    }

    pub fn start(&mut self, thread: &Value, is_daemon: bool) -> Interpreted<()> {
        if self.machine.is_alone {
            return Err(Break::Stop(Stop::Forks));
        }
        let Some(child) = self.machine.world.child(self.thread.number, self.thread.children) else {
            return self.cut(LimitKind::Size, format!("there are more than {MAX_THREADS} threads"));
        };
        let object = self.object(thread)?;
        // An earlier `unpark` has no effect, and so orders no plain access.
        let permit = Variable { mode: Mode::Opaque, ..word(&object, Word::Permit) };
        if self.read(&permit)?.bits() != 0 {
            self.put(&super::bare(&object, Word::Permit), 0)?;
        }
        self.count_live(1)?;
        self.put(&word(&object, Word::Started), u64::from(child) + 1)?;
        self.act(Kind::Start(child), |action| {
            (action.holder, action.value.bits) = (Some(object), is_daemon.into());
        })?;
        self.note_change(None);
        self.thread.children += 1;
        Ok(())
    }

    pub fn end(&mut self) -> Interpreted<()> {
        if let Some(own) = self.thread.object.clone() {
            let monitor = self.is_locked_thread(&own).then(|| Value::from(own.clone()));
            if let Some(monitor) = &monitor {
                self.around_monitor(|this| this.lock(monitor))?;
            }
            self.count_live(-1)?;
            self.put(&word(&own, Word::Ended), 1)?;
            if let Some(monitor) = &monitor {
                self.monitor_notify(monitor, true)?;
                self.around_monitor(|this| this.unlock(monitor))?;
            }
        }
        let time = self.sent(Datum::ZERO);
        if self.machine.is_alone { Ok(()) } else { self.act(Kind::End, |action| action.value = time).map(drop) }
    }

    /// The number of a thread that has been started.
    pub fn started(&mut self, thread: &Arc<Object>) -> Interpreted<Option<ThreadId>> {
        Ok(self.peek(&word(thread, Word::Started))?.checked_sub(1).map(|number| number as ThreadId))
    }

    pub fn has_ended(&mut self, thread: &Arc<Object>) -> Interpreted<bool> {
        Ok(self.peek(&word(thread, Word::Ended))? != 0)
    }

    pub fn join(&mut self, thread: &Value, nanos: i64) -> Interpreted<i32> {
        let thread = self.object(thread)?;
        if self.is_locked_thread(&thread) {
            let method = MethodRef::new("java/lang/Thread", "joinOnMonitor", "(J)I");
            return self.call(method, &[thread.into(), (nanos as u64).into()]).map(|ending| ending.int());
        }
        let since = self.next_event();
        let Some(number) = self.started(&thread)? else { return Ok(DONE) };
        let own = self.thread.object.clone();
        if nanos == FOREVER
            && !self.machine.is_alone
            && !self.machine.learnt.knows(Lesson::States)
            && own.is_none_or(|own| !self.is_shared(&word(&own, Word::Interrupted)))
            && !self.is_self_interrupted(false)?
        {
            self.act(Kind::Join(number), |_| {})?;
            return Ok(DONE);
        }
        if self.has_ended(&thread)? {
            return Ok(DONE);
        }
        if self.is_self_interrupted(true)? { Ok(INTERRUPTED) } else { self.time_out(nanos, since, Wait::Join(number)) }
    }
}
