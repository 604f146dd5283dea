//! Stops threads for the collector.
//!
//! A running thread is sent a signal, whose delivery puts its registers on its stack. A blocked
//! thread saved them as it left compiled code. It is not disturbed, but cannot go on until the
//! collection ends.

use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU32, AtomicUsize, compiler_fence};

use super::{Thread, Threads};
use crate::runtime::host::{self, Signal};

const RUNNING: u8 = 0;
/// It touches no reference, and holds none below its innermost exit.
const BLOCKED: u8 = 1;
/// Blocked, and the collector relies on it.
const HELD: u8 = 2;

/// How many signalled threads have yet to stop.
static AWAITED: AtomicU32 = AtomicU32::new(0);
/// Changes as each collection ends.
static RESUMPTIONS: AtomicU32 = AtomicU32::new(0);

#[derive(Default)]
pub struct Stopping {
    state: AtomicU8,
    system_id: AtomicU32,
    is_wanted: AtomicBool,
    is_unstoppable: AtomicBool,
    /// The lowest address of its stack that may hold a reference, while it is stopped or blocked.
    signalled_at: AtomicUsize,
    blocked_at: AtomicUsize,
    is_doomed: AtomicBool,
}

impl Stopping {
    /// A thread that has yet to start is blocked, with nothing on its stack.
    pub fn reset(&self) {
        self.blocked_at.store(usize::MAX, Relaxed);
        self.state.store(BLOCKED, Relaxed);
    }
}

pub struct Stopped {
    pub thread: &'static Thread,
    pub stack: Range<usize>,
    /// Whether it is in the runtime, at a point of its own choosing.
    pub is_at_call: bool,
}

impl Threads {
    /// `work` must take no lock and must not call the allocator.
    pub fn while_stopped(&self, collector: &Thread, work: impl FnOnce(&mut dyn Iterator<Item = Stopped>)) {
        let registry = self.registry.lock();
        collector.block_at(collector.innermost_exit());
        for Thread { stopping, .. } in registry.all_live() {
            if stopping.state.compare_exchange(BLOCKED, HELD, SeqCst, SeqCst).is_err() {
                AWAITED.fetch_add(1, SeqCst);
                stopping.is_wanted.store(true, SeqCst);
                host::send(stopping.system_id.load(Relaxed), Signal::Suspend);
            }
        }
        while let awaited @ 1.. = AWAITED.load(Acquire) {
            host::wait(&AWAITED, awaited, None);
        }
        work(&mut registry.all_live().map(|thread| {
            let is_at_call = thread.stopping.state.load(Relaxed) == HELD;
            let low = if is_at_call { &thread.stopping.blocked_at } else { &thread.stopping.signalled_at };
            let top = thread.stack_top.load(Relaxed);
            Stopped { thread, stack: low.load(Relaxed).min(top)..top, is_at_call }
        }));
        for Thread { stopping, .. } in registry.all_live() {
            _ = stopping.state.compare_exchange(HELD, BLOCKED, Release, Relaxed);
        }
        collector.stopping.state.store(RUNNING, Relaxed);
        RESUMPTIONS.fetch_add(1, Release);
        host::wake_all(&RESUMPTIONS);
    }
}

impl Thread {
    pub(super) fn begin_running(&self, system_id: u32) {
        self.stopping.system_id.store(system_id, Relaxed);
        self.unblock();
    }

    /// Runs something that may take long, and that neither reads nor writes a reference.
    pub fn blocking<T>(&self, work: impl FnOnce() -> T) -> T {
        self.block_at(self.innermost_exit());
        let result = work();
        self.unblock();
        result
    }

    fn block_at(&self, low: usize) {
        self.stopping.blocked_at.store(low, Relaxed);
        self.stopping.state.store(BLOCKED, Release);
    }

    fn unblock(&self) {
        loop {
            let resumptions = RESUMPTIONS.load(Acquire);
            if self.stopping.state.compare_exchange(BLOCKED, RUNNING, SeqCst, Relaxed).is_ok() {
                return;
            }
            host::wait(&RESUMPTIONS, resumptions, None);
        }
    }

    /// Runs something short, during which the heap is not fit to be collected.
    pub fn unstoppable<T>(&self, work: impl FnOnce() -> T) -> T {
        self.stopping.is_unstoppable.store(true, Relaxed);
        compiler_fence(SeqCst);
        let result = work();
        compiler_fence(SeqCst);
        self.stopping.is_unstoppable.store(false, Relaxed);
        compiler_fence(SeqCst);
        if self.stopping.is_wanted.load(Relaxed) {
            host::send(self.stopping.system_id.load(Relaxed), Signal::Suspend);
        }
        result
    }

    /// The handler of [`Signal::Suspend`].
    pub fn suspend(&self, low: usize) {
        if self.stopping.is_unstoppable.load(Relaxed) || !self.stopping.is_wanted.swap(false, SeqCst) {
            return;
        }
        let resumptions = RESUMPTIONS.load(Acquire);
        self.stopping.signalled_at.store(low, Relaxed);
        if AWAITED.fetch_sub(1, SeqCst) == 1 {
            host::wake_all(&AWAITED);
        }
        while RESUMPTIONS.load(Acquire) == resumptions {
            host::wait(&RESUMPTIONS, resumptions, None);
        }
    }

    /// Asks the thread to sleep for ever. It does if the signal finds it in compiled code, and
    /// otherwise when it next parks or yields. Gives whether it is blocked now.
    pub fn doom(&self) -> bool {
        self.stopping.is_doomed.store(true, SeqCst);
        let is_running = self.stopping.state.load(SeqCst) == RUNNING;
        if is_running {
            host::send(self.stopping.system_id.load(Relaxed), Signal::Freeze);
        }
        !is_running
    }

    /// The thread holds none of the runtime's locks, and no reference below `low`.
    pub fn freeze_if_doomed(&self, low: usize) {
        if self.stopping.is_doomed.load(Relaxed) {
            crate::runtime::vm().threads.awake.fetch_sub(1, Relaxed);
            self.block_at(low);
            loop {
                host::wait(&AtomicU32::new(0), 0, None);
            }
        }
    }
}
