//! Monitors, threads and class initialisation, as accesses to words that the runtime keeps.
//!
//! A thread that must wait stops at the read that told it so, as a spin loop does. A wait with a time
//! limit stops only if it is repeated in vain: it times out in the executions where its read comes too early.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::access::Variable;
use super::interpreter::{Break, Interpreter, Step};
use super::script;
use super::thread::{Stop, Wait};
use super::value::{Object, Value, Word};
use super::{MAX_THREADS, Machine};
use crate::barriers::Form;
use crate::check::action::{Index, Kind, Output, Purpose};
use crate::ir::{self, MethodRef, Mode, Op, Orderings};
use crate::name::{Name, name};

/// How a blocking call ends, as `Vm` numbers it.
const DONE: i32 = 0;
const TIMED_OUT: i32 = 1;
const INTERRUPTED: i32 = 2;
const FOREVER: i64 = -1;

/// The states of a class's initialisation.
const UNINITIALISED: u64 = 0;
const IN_PROGRESS: u64 = 1;
pub const INITIALISED: u64 = 2;
pub const ERRONEOUS: u64 = 3;

fn word(holder: &Arc<Object>, word: Word) -> Variable {
    Variable { mode: Mode::Volatile, purpose: Purpose::Runtime, ..Variable::plain(holder.clone(), word.slot()) }
}

fn threads_in(set: u64) -> impl Iterator<Item = u8> {
    (0..MAX_THREADS as u8).filter(move |thread| set & (1 << thread) != 0)
}

impl Interpreter<'_> {
    /// On a CPU the runtime puts barriers around its own accesses.
    fn runtime_barrier(&mut self, variable: &Variable, kinds: Orderings) -> Step<()> {
        let is_needed = self.machine.codes.target.is_some() && self.is_shared(variable);
        let kinds = if variable.mode.is_volatile() { Orderings::ALL } else { kinds };
        if is_needed { self.order(kinds, Purpose::Runtime) } else { Ok(()) }
    }

    fn put(&mut self, variable: &Variable, value: u64) -> Step<()> {
        self.runtime_barrier(variable, Orderings::RELEASE)?;
        self.write(variable, Kind::Write, value.into())?;
        self.runtime_barrier(variable, Orderings::NONE)
    }

    fn peek(&mut self, variable: &Variable) -> Step<u64> {
        self.change(variable, |_| None)
    }

    /// Gives the old value.
    fn change(&mut self, variable: &Variable, new: impl FnOnce(u64) -> Option<u64>) -> Step<u64> {
        self.runtime_barrier(variable, Orderings::NONE)?;
        let old = self.read(variable)?;
        if let Some(new) = new(old.bits()) {
            self.write(variable, Kind::UpdateWrite, new.into())?;
        }
        self.runtime_barrier(variable, Orderings::ACQUIRE)?;
        Ok(old.bits())
    }

    fn wait_for<T>(&self, since: Index, cause: Wait) -> Step<T> {
        Err(Break::Stop(Stop::Waiting { since, cause, origin: self.thread.origin() }))
    }

    fn monitor(&self, object: &Value, purpose: Purpose) -> Step<Variable> {
        let unused = ir::Value::from_u32(0);
        let op = if purpose == Purpose::Lock { Op::Lock(unused) } else { Op::Unlock(unused) };
        let form = self.machine.codes.target.map_or(Form::Plain, |target| target.form(&op));
        Ok(Variable { mode: Mode::Volatile, form, purpose, ..self.slot_of(object, Word::Monitor.slot())? })
    }

    fn lock(&mut self, object: &Value) -> Step<()> {
        let (monitor, since) = (self.monitor(object, Purpose::Lock)?, self.next_event());
        if self.read(&monitor)?.bits() != 0 {
            return self.wait_for(since, Wait::Monitor(object.datum.clone()));
        }
        self.write(&monitor, Kind::UpdateWrite, true.into())
    }

    fn unlock(&mut self, object: &Value) -> Step<()> {
        self.write(&self.monitor(object, Purpose::Unlock)?, Kind::Write, false.into())
    }

    pub fn holding(&self, object: &Value) -> Option<usize> {
        self.thread.monitors.iter().position(|&(held, _)| held == object.bits())
    }

    /// Joining a thread and ending it use its monitor, which nobody can tell unless the user's code does too.
    fn note_locked_thread(&self, object: &Object) {
        if self.thread.top.code.is_users
            && self.is_instance(object, name!("java/lang/Thread"))
            && !object.usage.is_locked_thread.swap(true, Relaxed)
        {
            self.machine.outdate();
        }
    }

    /// The answer must not change while an instruction runs again.
    fn is_locked_thread(&mut self, thread: &Object) -> bool {
        self.remember(|_| thread.usage.is_locked_thread.load(Relaxed).into()).bits() != 0
    }

    pub fn enter_monitor(&mut self, object: &Value) -> Step<()> {
        self.note_locked_thread(&*self.object(object)?);
        match self.holding(object) {
            Some(held) => self.thread.monitors[held].1 += 1,
            None => {
                self.lock(object)?;
                self.thread.monitors.push((object.bits(), 1));
            }
        }
        Ok(())
    }

    pub fn exit_monitor(&mut self, object: &Value) -> Step<()> {
        match self.holding(object) {
            Some(held) if self.thread.monitors[held].1 > 1 => self.thread.monitors[held].1 -= 1,
            Some(held) => {
                self.unlock(object)?;
                self.thread.monitors.remove(held);
            }
            None => return self.cut("a thread exits a monitor that it does not hold".into()),
        }
        Ok(())
    }

    /// Whether the user's own call of `wait` or `park` returns for no reason, as Java lets it.
    fn wakes_spuriously(&mut self) -> Step<bool> {
        let is_users =
            self.thread.origin().within.is_some_and(|called| called.name == "wait" || called.name.starts_with("park"));
        Ok(self.machine.is_java && is_users && self.happens_spuriously()?)
    }

    /// Ends a blocking call that has a time limit, or else waits.
    fn time_out(&mut self, nanos: i64, since: Index, cause: Wait) -> Step<i32> {
        if nanos == FOREVER {
            return self.wait_for(since, cause);
        }
        self.let_time_pass(nanos);
        Ok(TIMED_OUT)
    }

    pub fn monitor_wait(&mut self, object: &Value, nanos: i64) -> Step<i32> {
        if self.is_self_interrupted(true)? {
            return Ok(INTERRUPTED);
        }
        let (holder, own) = (self.object(object)?, 1 << self.thread.number);
        // The monitor guards the wait set, and orders the notification.
        let waiters = Variable { mode: Mode::Opaque, ..word(&holder, Word::Waiters) };
        let notified = Variable { mode: Mode::Opaque, ..word(&holder, Word::Notified(self.thread.number)) };
        let others = self.read(&waiters)?.bits();
        self.write(&waiters, Kind::Write, (others | own).into())?;
        self.write(&notified, Kind::Write, false.into())?;
        self.around_monitor(|this| this.unlock(object))?;
        let cause = || Wait::Notification(object.datum.clone());
        if let Some(since) = self.pause(holder.id) {
            return self.wait_for(since, cause());
        }
        let unlocked = self.next_event();
        let is_spurious = nanos == FOREVER && self.wakes_spuriously()?;
        if nanos == FOREVER && !is_spurious {
            let since = self.next_event();
            let seen = self.read(&notified)?;
            self.test(&seen);
            if seen.bits() == 0 && !self.is_self_interrupted(false)? {
                return self.wait_for(since, cause());
            }
        }
        self.around_monitor(|this| this.lock(object))?;
        let waiting = self.read(&waiters)?.bits();
        if waiting & own == 0 {
            // The same execution is found without the spurious wake-up.
            if is_spurious {
                return self.wait_for(unlocked, cause());
            }
            self.note_change(None);
            let throws = self.gives_up_notification(&holder, waiting)? && self.is_self_interrupted(true)?;
            return Ok(if throws { INTERRUPTED } else { DONE });
        }
        self.write(&waiters, Kind::Write, (waiting & !own).into())?;
        if self.is_self_interrupted(true)? {
            return Ok(INTERRUPTED);
        }
        self.let_time_pass(nanos);
        Ok(if nanos == FOREVER { DONE } else { TIMED_OUT })
    }

    /// A waiter that is both notified and interrupted may throw, but no notification is lost by it (JLS 17.2.4).
    fn gives_up_notification(&mut self, holder: &Arc<Object>, waiting: u64) -> Step<bool> {
        let Some(own) = self.thread.object.clone() else { return Ok(false) };
        // Opaque, since a waiter that returns has not detected the interrupt.
        let opaque = |holder, which| Variable { mode: Mode::Opaque, ..word(holder, which) };
        if self.read(&opaque(&own, Word::Interrupted))?.bits() == 0 {
            return Ok(false);
        }
        let rivals = self.read(&opaque(holder, Word::Notified(self.thread.number)))?.bits() >> 1;
        for rival in threads_in(rivals & !waiting) {
            // It throws in the execution where the two notifications go the other way round.
            if self.read(&opaque(holder, Word::Notified(rival)))?.bits() != 0 {
                return Ok(false);
            }
        }
        let gives_up = self.act(Kind::Choice(2), |action| action.purpose = Purpose::Runtime)?.bits() != 0;
        if gives_up {
            self.notify(holder, waiting, rivals & waiting, false)?;
        }
        Ok(gives_up)
    }

    /// No strategy has placed the barriers of a monitor operation that the runtime makes.
    fn around_monitor(&mut self, operation: impl FnOnce(&mut Self) -> Step<()>) -> Step<()> {
        let kinds = if self.machine.codes.target.is_some() { Orderings::ALL } else { Orderings::NONE };
        self.order(kinds, Purpose::Runtime)?;
        operation(self)?;
        self.order(kinds, Purpose::Runtime)
    }

    pub fn monitor_notify(&mut self, object: &Value, all: bool) -> Step<()> {
        let holder = self.object(object)?;
        let waiting = self.read(&Variable { mode: Mode::Opaque, ..word(&holder, Word::Waiters) })?.bits();
        self.notify(&holder, waiting, waiting, all)
    }

    /// Wakes one or all of the candidates, and tells each which of them were passed over.
    fn notify(&mut self, holder: &Arc<Object>, mut waiting: u64, candidates: u64, all: bool) -> Step<()> {
        let mut woken: Vec<u8> = threads_in(candidates).collect();
        if !all && woken.len() > 1 {
            woken = vec![woken[self.act(Kind::Choice(woken.len() as u8), |_| {})?.bits() as usize]];
        }
        for thread in woken {
            waiting &= !(1 << thread);
            self.note_change(None);
            self.write(&Variable { mode: Mode::Opaque, ..word(holder, Word::Waiters) }, Kind::Write, waiting.into())?;
            let rivals = if all { 0 } else { candidates & waiting };
            self.put(&Variable { mode: Mode::Release, ..word(holder, Word::Notified(thread)) }, rivals << 1 | 1)?;
        }
        Ok(())
    }

    pub fn park(&mut self, nanos: i64) -> Step<()> {
        let Some(own) = self.thread.object.clone() else {
            return self.time_out(nanos, self.next_event(), Wait::Permit).map(drop);
        };
        if self.wakes_spuriously()? {
            return Ok(());
        }
        let since = self.next_event();
        if self.change(&word(&own, Word::Permit), |permit| (permit != 0).then_some(0))? != 0 {
            self.note_change(None);
        } else if !self.is_self_interrupted(false)? {
            self.time_out(nanos, since, Wait::Permit)?;
        }
        Ok(())
    }

    /// Sets a thread's permit or its interrupt status.
    pub fn signal(&mut self, thread: &Value, which: Word) -> Step<()> {
        // As an update, so that a thread that takes the permit has seen all that each giver did.
        if self.change(&word(&self.object(thread)?, which), |_| Some(1))? == 0 {
            self.note_change(None);
        }
        Ok(())
    }

    pub fn is_interrupted(&mut self, thread: &Arc<Object>, clear: bool) -> Step<bool> {
        let is_set = self.change(&word(thread, Word::Interrupted), |old| (clear && old != 0).then_some(0))? != 0;
        if is_set && clear {
            self.note_change(None);
        }
        Ok(is_set)
    }

    /// Nobody can interrupt a thread that has no object.
    fn is_self_interrupted(&mut self, clear: bool) -> Step<bool> {
        self.thread.object.clone().map_or(Ok(false), |own| self.is_interrupted(&own, clear))
    }

    pub fn sleep(&mut self, nanos: i64) -> Step<i32> {
        if self.is_self_interrupted(true)? {
            return Ok(INTERRUPTED);
        }
        self.let_time_pass(nanos);
        Ok(DONE)
    }

    pub fn start(&mut self, thread: &Value, is_daemon: bool) -> Step<()> {
        if self.machine.is_alone {
            return Err(Break::Stop(Stop::Forks));
        }
        let Some(child) = self.machine.world.child(self.thread.number, self.thread.children) else {
            return self.cut(format!("there are more than {MAX_THREADS} threads"));
        };
        let object = self.object(thread)?;
        // An earlier `unpark` has no effect, and so orders nothing.
        let permit = Variable { mode: Mode::Opaque, ..word(&object, Word::Permit) };
        if self.read(&permit)?.bits() != 0 {
            self.write(&permit, Kind::Write, false.into())?;
        }
        self.put(&word(&object, Word::Started), u64::from(child) + 1)?;
        self.act(Kind::Start(child), |action| {
            (action.holder, action.value.bits) = (Some(object), is_daemon.into());
        })?;
        self.note_change(None);
        self.thread.children += 1;
        Ok(())
    }

    pub fn end(&mut self) -> Step<()> {
        if let Some(own) = self.thread.object.clone() {
            let monitor = self.is_locked_thread(&own).then(|| Value::from(own.clone()));
            if let Some(monitor) = &monitor {
                self.around_monitor(|this| this.lock(monitor))?;
            }
            self.put(&word(&own, Word::Ended), 1)?;
            if let Some(monitor) = &monitor {
                self.monitor_notify(monitor, true)?;
                self.around_monitor(|this| this.unlock(monitor))?;
            }
        }
        if self.machine.is_alone { Ok(()) } else { self.act(Kind::End, |_| {}).map(drop) }
    }

    /// The number of a thread that has been started.
    pub fn started(&mut self, thread: &Arc<Object>) -> Step<Option<u8>> {
        Ok(self.peek(&word(thread, Word::Started))?.checked_sub(1).map(|number| number as u8))
    }

    pub fn has_ended(&mut self, thread: &Arc<Object>) -> Step<bool> {
        Ok(self.peek(&word(thread, Word::Ended))? != 0)
    }

    pub fn join(&mut self, thread: &Value, nanos: i64) -> Step<i32> {
        let thread = self.object(thread)?;
        if self.is_locked_thread(&thread) {
            let method = MethodRef::new("java/lang/Thread", "joinOnMonitor", "(J)I");
            return self.call(method, &[thread.into(), (nanos as u64).into()]).map(|ending| ending.int());
        }
        let Some(number) = self.started(&thread)? else { return Ok(DONE) };
        let own = self.thread.object.clone();
        if nanos == FOREVER
            && !self.machine.is_alone
            && own.is_none_or(|own| !self.is_shared(&word(&own, Word::Interrupted)))
            && !self.is_self_interrupted(false)?
        {
            self.act(Kind::Join(number), |_| {})?;
            return Ok(DONE);
        }
        let since = self.next_event();
        if self.has_ended(&thread)? {
            return Ok(DONE);
        }
        if self.is_self_interrupted(true)? { Ok(INTERRUPTED) } else { self.time_out(nanos, since, Wait::Join(number)) }
    }

    /// Printing takes a lock, as it does in the JDK, so that all text is in one order.
    pub fn output(&mut self, output: Output) -> Step<()> {
        let stream = Variable { output: Some(output.clone()), ..word(&self.machine.world.output(), Word::Output) };
        self.change(&stream, |_| Some(0))?;
        self.note_change(None);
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

    /// JVMS 5.5, steps 1 to 6.
    pub fn initialise(&mut self, class: Name) -> Step<()> {
        let machine: &Machine = self.machine;
        let statics = machine.world.statics(class);
        let state = Variable { mode: Mode::Acquire, ..word(&statics, Word::Initialisation) };
        let at_first = machine.heap.get(statics.id, state.slot).map_or(UNINITIALISED, Value::bits);
        if at_first == INITIALISED || self.thread.classes.contains(&class) {
            self.note_use(class);
            return Ok(());
        }
        if !machine.is_alone && at_first == UNINITIALISED && super::early::can_be_early(machine.world, class) {
            machine.world.initialise_early(class);
            machine.outdate();
        }
        let since = self.next_event();
        match self.change(&state, |old| (old == UNINITIALISED).then_some(IN_PROGRESS))? {
            IN_PROGRESS => self.wait_for(since, Wait::Initialisation(class)),
            ERRONEOUS => {
                self.raise("erroneousClass", "Ljava/lang/Class;", &[machine.world.mirror_of_class(class).into()])
            }
            found => {
                self.thread.classes.push(class);
                if found == UNINITIALISED {
                    self.note_change(None);
                    self.call(script::initialiser(class), &[])?;
                }
                Ok(())
            }
        }
    }

    pub fn end_initialisation(&mut self, class: Name, state: u64) -> Step<()> {
        let statics = self.machine.world.statics(class);
        self.put(&Variable { mode: Mode::Release, ..word(&statics, Word::Initialisation) }, state)?;
        self.thread.classes.retain(|&known| known != class || state == INITIALISED);
        Ok(())
    }
}
