//! Entering and exiting monitors, and their wait sets.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::{DONE, FOREVER, INTERRUPTED, Shown, word};
use crate::barriers::Form;
use crate::check::LimitKind;
use crate::check::ThreadId;
use crate::check::action::{Index, Kind, Purpose};
use crate::check::machine::access::Variable;
use crate::check::machine::interpreter::{Break, Interpreted, Interpreter};
use crate::check::machine::thread::{Pace, Stop, Wait};
use crate::check::machine::value::{Object, Value, Word};
use crate::ir::{self, Mode, Op, Orderings};
use crate::name::name;

fn without(threads: &[ThreadId], gone: ThreadId) -> impl Iterator<Item = ThreadId> {
    threads.iter().copied().filter(move |&thread| thread != gone)
}

impl Interpreter<'_> {
    fn monitor(&self, object: &Value, purpose: Purpose) -> Interpreted<Variable> {
        let unused = ir::Value::from_u32(0);
        let op = if purpose == Purpose::Lock { Op::Lock(unused) } else { Op::Unlock(unused) };
        let form = self.machine.codes.target.map_or(Form::Plain, |target| target.form(&op));
        Ok(Variable { mode: Mode::Volatile, form, purpose, ..self.slot_of(object, Word::Monitor.slot())? })
    }

    pub(super) fn lock(&mut self, object: &Value) -> Interpreted<()> {
        let (monitor, since) = (self.monitor(object, Purpose::Lock)?, self.next_event());
        if self.read(&monitor)?.bits() != 0 {
            return self.wait_for(since, Wait::Monitor(object.datum.clone()));
        }
        self.write(&monitor, Kind::UpdateWrite, true.into())
    }

    pub(super) fn unlock(&mut self, object: &Value) -> Interpreted<()> {
        self.write(&self.monitor(object, Purpose::Unlock)?, Kind::Write, false.into())
    }

    pub fn holding(&self, object: &Value) -> Option<usize> {
        self.thread.monitors.iter().position(|&(held, _)| held == object.bits())
    }

    /// Joining a thread, ending it and printing use a monitor, which nobody can tell unless other code does too.
    fn note_locked_thread(&self, object: &Object) {
        let is_thread = self.thread.top.code.is_users && self.is_instance(object, name!("java/lang/Thread"));
        if (is_thread || (object.shape.name == name!("java/io/PrintStream") && !self.is_printing()))
            && !object.usage.is_locked_thread.swap(true, Relaxed)
        {
            self.machine.outdate();
        }
    }

    fn is_printing(&self) -> bool {
        let method = self.thread.top.code.function.method();
        method.name == name!("emit") && method.class == name!("java/io/PrintStream")
    }

    /// The answer must not change while an instruction runs again.
    pub(super) fn is_locked_thread(&mut self, thread: &Object) -> bool {
        self.remember(|_| thread.usage.is_locked_thread.load(Relaxed).into()).bits() != 0
    }

    pub fn enter_monitor(&mut self, object: &Value) -> Interpreted<()> {
        let holder = self.object(object)?;
        self.note_locked_thread(&holder);
        if self.is_printing() && !self.is_locked_thread(&holder) {
            return Ok(());
        }
        match self.holding(object) {
            Some(held) => self.thread.monitors[held].1 += 1,
            None => {
                self.lock(object)?;
                self.thread.monitors.push((object.bits(), 1));
            }
        }
        Ok(())
    }

    pub fn exit_monitor(&mut self, object: &Value) -> Interpreted<()> {
        match self.holding(object) {
            Some(held) if self.thread.monitors[held].1 > 1 => self.thread.monitors[held].1 -= 1,
            Some(held) => {
                self.unlock(object)?;
                self.thread.monitors.remove(held);
            }
            None if self.is_printing() => {}
            None => return self.cut(LimitKind::Unsupported, "a thread exits a monitor that it does not hold"),
        }
        Ok(())
    }

    pub fn monitor_wait(&mut self, object: &Value, nanos: i64) -> Interpreted<i32> {
        if self.is_self_interrupted(true)? {
            return Ok(INTERRUPTED);
        }
        let (holder, own) = (self.object(object)?, self.thread.number);
        let world = self.machine.world;
        // The monitor guards the wait set, and orders the notification.
        let waiters = Variable { mode: Mode::Opaque, ..word(&holder, Word::Waiters) };
        let notified = Variable { mode: Mode::Opaque, ..word(&holder, Word::Notified(self.thread.number)) };
        let others = self.wait_set(&holder)?;
        self.write(&waiters, Kind::Write, world.set_of(without(&others, own).chain([own])).into())?;
        self.write(&notified, Kind::Write, false.into())?;
        self.around_monitor(|this| this.unlock(object))?;
        let cause = || Wait::Notification(object.datum.clone());
        self.show(if nanos == FOREVER { Shown::Waiting } else { Shown::TimedWaiting })?;
        if let Some(since) = self.pause(holder.id) {
            self.poll_in_vain(since, cause())?;
        }
        let unlocked = self.next_event();
        self.summarise(0);
        let blocks = nanos == FOREVER || self.is_long(nanos);
        let is_spurious = blocks && self.wakes_spuriously()?;
        let mut ending = DONE;
        if blocks && !is_spurious {
            let since = self.next_event();
            let seen = self.read(&notified)?;
            self.test(&seen);
            if seen.bits() == 0 && !self.is_self_interrupted(false)? {
                ending = self.time_out(nanos, since, cause())?;
            }
        }
        self.summarise(1 + ending as u64);
        self.show(Shown::Blocked)?;
        self.around_monitor(|this| this.lock(object))?;
        let waiting = self.wait_set(&holder)?;
        if !waiting.contains(&own) {
            // The same execution is found without the spurious wake-up.
            if is_spurious && self.thread.pace == Pace::Explored {
                return self.wait_for(unlocked, cause());
            }
            self.note_change(None);
            let throws = self.gives_up_notification(&holder, &waiting)? && self.is_self_interrupted(true)?;
            return Ok(if throws { INTERRUPTED } else { DONE });
        }
        self.write(&waiters, Kind::Write, world.set_of(without(&waiting, own)).into())?;
        if self.is_self_interrupted(true)? {
            return Ok(INTERRUPTED);
        }
        if blocks { Ok(ending) } else { self.time_out(nanos, unlocked, cause()) }
    }

    /// A loop around a wait has been idle since this event. Only a deadline could still end it.
    pub fn poll_in_vain(&mut self, since: Index, cause: Wait) -> Interpreted<()> {
        match self.skip_to_deadline(since)? {
            true => Ok(()),
            false => Err(Break::Stop(Stop::Waiting { since, cause, origin: self.thread.origin() })),
        }
    }

    fn wait_set(&mut self, holder: &Arc<Object>) -> Interpreted<Arc<[ThreadId]>> {
        let set = self.read(&Variable { mode: Mode::Opaque, ..word(holder, Word::Waiters) })?;
        Ok(self.machine.world.threads_in(set.bits()))
    }

    /// A waiter that is both notified and interrupted may throw, but no notification is lost by it (JLS 17.2.4).
    fn gives_up_notification(&mut self, holder: &Arc<Object>, waiting: &[ThreadId]) -> Interpreted<bool> {
        let Some(own) = self.thread.object.clone() else { return Ok(false) };
        // Opaque, since a waiter that returns has not detected the interrupt.
        let opaque = |holder, which| Variable { mode: Mode::Opaque, ..word(holder, which) };
        if self.read(&opaque(&own, Word::Interrupted))?.bits() == 0 {
            return Ok(false);
        }
        let rivals = self.read(&opaque(holder, Word::Notified(self.thread.number)))?.bits() >> 1;
        let rivals = self.machine.world.threads_in(rivals);
        let (still_waiting, gone): (Vec<ThreadId>, Vec<ThreadId>) =
            rivals.iter().partition(|rival| waiting.contains(rival));
        for rival in gone {
            // It throws in the execution where the two notifications go the other way round.
            if self.read(&opaque(holder, Word::Notified(rival)))?.bits() != 0 {
                return Ok(false);
            }
        }
        let gives_up = self.act(Kind::Choice(2), |action| action.purpose = Purpose::Runtime)?.bits() != 0;
        if gives_up {
            self.notify(holder, waiting, &still_waiting, false)?;
        }
        Ok(gives_up)
    }

    /// No strategy has placed the barriers of a monitor operation that the runtime makes.
    pub(super) fn around_monitor(&mut self, operation: impl FnOnce(&mut Self) -> Interpreted<()>) -> Interpreted<()> {
        let kinds = if self.machine.codes.target.is_some() { Orderings::ALL } else { Orderings::NONE };
        self.order(kinds, Purpose::Runtime)?;
        operation(self)?;
        self.order(kinds, Purpose::Runtime)
    }

    pub fn monitor_notify(&mut self, object: &Value, all: bool) -> Interpreted<()> {
        let holder = self.object(object)?;
        let waiting = self.wait_set(&holder)?;
        self.notify(&holder, &waiting, &waiting, all)
    }

    /// Wakes one or all of the candidates, and tells each which of them were passed over.
    fn notify(
        &mut self,
        holder: &Arc<Object>,
        waiting: &[ThreadId],
        candidates: &[ThreadId],
        all: bool,
    ) -> Interpreted<()> {
        let (world, mut waiting, mut woken) = (self.machine.world, waiting.to_vec(), candidates.to_vec());
        if !all && woken.len() > 1 {
            woken = vec![woken[self.act(Kind::Choice(woken.len() as u16), |_| {})?.bits() as usize]];
        }
        for thread in woken {
            waiting.retain(|&waiter| waiter != thread);
            let left = world.set_of(waiting.iter().copied());
            self.note_change(None);
            self.write(&Variable { mode: Mode::Opaque, ..word(holder, Word::Waiters) }, Kind::Write, left.into())?;
            let rivals = if all { 0 } else { world.set_of(without(candidates, thread)) };
            self.put(&Variable { mode: Mode::Release, ..word(holder, Word::Notified(thread)) }, rivals << 1 | 1)?;
        }
        Ok(())
    }
}
