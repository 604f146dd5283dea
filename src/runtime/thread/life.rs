//! `java.lang.Thread`: starting, ending, joining, sleeping, parking and interruption.

use std::sync::LazyLock;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU8};
use std::time::{Duration, Instant};

use super::{DEFAULT_STACK, Thread, Threads};
use crate::ir::MethodRef;
use crate::native::layout;
use crate::runtime::calls::support;
use crate::runtime::jit::Method;
use crate::runtime::memory::Slot;
use crate::runtime::object::{Object, Outcome};
use crate::runtime::{console, host, vm};

/// As `Thread.State` orders them.
#[derive(Clone, Copy)]
pub enum Status {
    Runnable = 1,
    Blocked,
    Waiting,
    TimedWaiting,
    Terminated,
}

/// How a blocking call ended, as `Vm` numbers them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Waited {
    Done,
    TimedOut,
    Interrupted,
}

/// The machine's part of a `java.lang.Thread`.
#[repr(C)]
pub struct Life {
    thread: Slot<Thread>,
    /// 0 until it is started, then a [`Status`].
    pub status: AtomicU8,
    pub is_interrupted: AtomicBool,
    has_permit: AtomicBool,
}

const _: () = assert!(size_of::<Life>() <= layout::THREAD_STATE as usize);

/// The most stack that a thread can ask for.
const MAX_STACK: usize = 4 << 30;

/// `None` for a negative time, which is no limit.
pub fn deadline(nanos: i64) -> Option<Instant> {
    Instant::now().checked_add(Duration::from_nanos(u64::try_from(nanos).ok()?))
}

impl Object {
    pub fn life(self) -> &'static Life {
        self.at(layout::FIELDS)
    }
}

impl Life {
    pub fn is_alive(&self) -> bool {
        (Status::Runnable as u8..Status::Terminated as u8).contains(&self.status.load(SeqCst))
    }

    pub fn interrupt(&self) {
        self.raise(&self.is_interrupted);
    }

    pub fn unpark(&self) {
        self.raise(&self.has_permit);
    }

    fn raise(&self, flag: &AtomicBool) {
        flag.swap(true, SeqCst);
        std::sync::atomic::fence(SeqCst);
        if let Some(thread) = self.thread.get().filter(|_| self.is_alive()) {
            thread.wake();
        }
    }

    /// Clears the interrupt status, and gives what it was.
    pub fn take_interrupt(&self) -> bool {
        self.is_interrupted.load(SeqCst) && self.is_interrupted.swap(false, SeqCst)
    }
}

impl Threads {
    /// Gives whether the system had room for the thread.
    pub fn start(&'static self, object: Object, is_daemon: bool, stack: usize) -> bool {
        static ENTER: LazyLock<&Method> =
            LazyLock::new(|| vm().jit.method(MethodRef::new("java/lang/Thread", "enter", "()V")));
        object.life().status.store(Status::Runnable as u8, SeqCst);
        self.keeping_alive.fetch_add(u32::from(!is_daemon), SeqCst);
        self.started_less_ended.fetch_add(1, SeqCst);
        // Frames that are compiled quickly are larger than HotSpot's.
        let stack = stack.saturating_mul(2).clamp(DEFAULT_STACK, MAX_STACK).next_multiple_of(16);
        let spawned = self.spawn(object, stack, move |thread| {
            thread.adopt(thread.object());
            let outcome = thread.call(&ENTER, &[thread.object().word()]);
            thread.terminate(outcome);
            self.release(is_daemon);
        });
        if spawned.is_err() {
            object.life().status.store(0, SeqCst);
            self.started_less_ended.fetch_sub(1, SeqCst);
            self.release(is_daemon);
        }
        spawned.is_ok()
    }

    fn release(&self, is_daemon: bool) {
        if !is_daemon && self.keeping_alive.fetch_sub(1, SeqCst) == 1 {
            host::wake_all(&self.keeping_alive);
        }
    }

    /// Waits until each thread that the program started has ended, daemons aside.
    pub fn await_all(&self, thread: &Thread) {
        self.awake.fetch_sub(1, Relaxed);
        while let count @ 1.. = self.keeping_alive.load(Acquire) {
            thread.blocking(|| host::wait(&self.keeping_alive, count, None));
        }
        self.awake.fetch_add(1, Relaxed);
    }
}

impl Thread {
    /// Gives a thread that the program did not start a `java.lang.Thread`, called "main".
    pub fn become_main(&'static self) -> Outcome<()> {
        self.adopt(Object(self.call(support!("mainThread", "()Ljava/lang/Thread;"), &[])? as usize));
        Ok(())
    }

    fn adopt(&'static self, object: Object) {
        self.context.object.store(object.0, Relaxed);
        object.life().thread.set(self);
        self.set_status(Status::Runnable);
        // Either the thread sees an earlier interrupt or permit, or whoever gave it sees the thread.
        std::sync::atomic::fence(SeqCst);
    }

    /// `handled` is how the thread's handler of uncaught exceptions ended.
    pub fn terminate(&self, handled: Outcome) {
        if let Err(thrown) = handled {
            let class = thrown.class().name.dotted();
            console::report(format_args!("Exception: {class} thrown from the UncaughtExceptionHandler"));
        }
        let object = self.object();
        self.lock(object);
        vm().threads.started_less_ended.fetch_sub(1, SeqCst);
        self.set_status(Status::Terminated);
        self.notify(object, true);
        self.unlock(object);
    }

    pub fn set_status(&self, status: Status) {
        self.object().life().status.store(status as u8, Release);
    }

    /// Parks until `is_done` holds. An interrupt ends the wait too, and its status stays set.
    pub fn wait_until(&self, deadline: Option<Instant>, is_done: impl Fn() -> bool) -> Waited {
        self.set_status(if deadline.is_some() { Status::TimedWaiting } else { Status::Waiting });
        let waited = loop {
            if is_done() {
                break Waited::Done;
            } else if self.object().life().is_interrupted.load(SeqCst) {
                break Waited::Interrupted;
            } else if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                break Waited::TimedOut;
            }
            self.park(deadline);
        };
        self.set_status(Status::Runnable);
        waited
    }

    pub fn sleep(&self, deadline: Option<Instant>) -> Waited {
        self.wait_until(deadline, || false);
        if self.object().life().take_interrupt() { Waited::Interrupted } else { Waited::Done }
    }

    pub fn await_permit(&self, deadline: Option<Instant>) {
        self.wait_until(deadline, || self.object().life().has_permit.swap(false, SeqCst));
    }

    /// A thread notifies its own monitor as it ends, as `Thread.join` documents.
    pub fn join(&self, other: Object, deadline: Option<Instant>) -> Waited {
        self.lock(other);
        let mut waited = Waited::Done;
        while waited == Waited::Done && other.life().is_alive() {
            waited = self.wait(other, deadline);
        }
        self.unlock(other);
        waited
    }
}
