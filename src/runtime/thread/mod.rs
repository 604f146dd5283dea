//! The threads that run Java code.

mod life;
mod park;
mod stop;

use std::cell::Cell;
use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize, AtomicU8, AtomicU32, AtomicUsize};

use parking_lot::Mutex;

pub use self::life::{Status, Waited, deadline};
pub use self::stop::Stopped;
use self::stop::Stopping;
use super::heap::Cursors;
use super::memory::{address, leak};
use super::object::Object;
use super::{host, monitor, vm};
use crate::native::layout::Context;

/// The bytes of stack for the frames of Java methods, unless a thread asks for more.
pub const DEFAULT_STACK: usize = 2 << 20;

/// The bytes of stack below those, for the runtime and the compiler.
pub const RESERVE: usize = 1 << 20;

/// One serves many threads in turn and is never freed, so a late wake-up is only a spurious one.
#[repr(C, align(128))]
#[derive(Default)]
pub struct Thread {
    pub context: Context,
    pub cursors: Cursors,
    /// From 1. No two live threads share one.
    pub number: u32,
    /// The address of the innermost [`Exit`](super::calls::Exit), or 0.
    pub exit: AtomicUsize,
    /// The exception on its way to the Rust code that called Java code.
    pub thrown: AtomicUsize,
    /// Set while it makes an `OutOfMemoryError`.
    pub may_overdraw: AtomicBool,
    /// The bottom of its stack of entered monitors, which grows up towards the reserve.
    pub monitors: AtomicUsize,
    /// Whether its wait in a monitor's queue has ended.
    pub turn: AtomicU8,
    held: AtomicUsize,
    stack_top: AtomicUsize,
    parker: AtomicU32,
    stopping: Stopping,
}

#[derive(Default)]
pub struct Threads {
    pub registry: Mutex<Registry>,
    count: AtomicUsize,
    /// How many are not asleep.
    awake: AtomicUsize,
    /// How many of those that the program started keep it running.
    keeping_alive: AtomicU32,
    /// How many the program has started, less those that have ended, the main thread among them.
    pub started_less_ended: AtomicIsize,
}

#[derive(Default)]
pub struct Registry {
    /// By number, from 1, and whether each is in use.
    all: Vec<(&'static Thread, bool)>,
    unused: Vec<&'static Thread>,
}

impl Registry {
    pub fn live(&self, number: u32) -> Option<&'static Thread> {
        let (thread, is_live) = self.all[number as usize - 1];
        is_live.then_some(thread)
    }

    fn all_live(&self) -> impl Iterator<Item = &'static Thread> {
        self.all.iter().filter(|entry| entry.1).map(|entry| entry.0)
    }
}

thread_local! {
    static CURRENT: Cell<Option<&'static Thread>> = const { Cell::new(None) };
}

impl Threads {
    /// Runs `work` on a new thread. Its `java.lang.Thread` may be null, and be made later.
    pub fn spawn(
        &'static self,
        object: Object,
        stack: usize,
        work: impl FnOnce(&'static Thread) + Send + 'static,
    ) -> io::Result<&'static Thread> {
        let thread = self.register(object).ok_or(io::ErrorKind::OutOfMemory)?;
        // Each entered monitor takes a word, and each frame at least two.
        let size = stack + RESERVE + stack / 2;
        let run = move || {
            let marker = 0_usize;
            let top = address(std::hint::black_box(&marker));
            thread.stack_top.store(top, Relaxed);
            thread.context.stack_limit.store(top - stack, Relaxed);
            thread.monitors.store(top - size, Relaxed);
            thread.context.monitors.store(top - size, Relaxed);
            CURRENT.set(Some(thread));
            thread.begin_running(host::thread_id());
            run_below(thread, work);
            self.unregister(thread);
            CURRENT.set(None);
        };
        // The system keeps the thread's own variables at the top of its stack.
        let spawned = std::thread::Builder::new().stack_size(size + (128 << 10)).spawn(run);
        spawned.map(|_| thread).inspect_err(|_| self.unregister(thread))
    }

    fn register(&self, object: Object) -> Option<&'static Thread> {
        let mut registry = self.registry.lock();
        if registry.unused.is_empty() {
            let thread = Thread { number: registry.all.len() as u32 + 1, ..Thread::default() };
            monitor::give_tokens(&thread)?;
            let thread = leak(thread);
            registry.all.push((thread, false));
            registry.unused.push(thread);
        }
        let thread = registry.unused.pop()?;
        registry.all[thread.number as usize - 1].1 = true;
        thread.stopping.reset();
        thread.context.object.store(object.0, Relaxed);
        self.count.fetch_add(1, Relaxed);
        self.awake.fetch_add(1, Relaxed);
        Some(thread)
    }

    /// The collector ignores the thread from here on, so it gives up its free cells.
    fn unregister(&self, thread: &'static Thread) {
        let mut registry = self.registry.lock();
        thread.drop_buffers();
        thread.context.result.store(0, Relaxed);
        registry.all[thread.number as usize - 1].1 = false;
        registry.unused.push(thread);
        self.count.fetch_sub(1, Relaxed);
        self.awake.fetch_sub(1, Relaxed);
    }

    pub fn count(&self) -> usize {
        self.count.load(Relaxed)
    }
}

/// Keeps the frame of `work` below the address that was taken for the top of the stack.
#[inline(never)]
fn run_below(thread: &'static Thread, work: impl FnOnce(&'static Thread)) {
    work(thread);
}

impl Thread {
    /// `None` on a thread that runs no Java code.
    pub fn try_current() -> Option<&'static Thread> {
        CURRENT.get()
    }

    #[inline(always)]
    pub fn current() -> &'static Thread {
        CURRENT.get().expect("only a thread of the machine runs Java code")
    }

    /// Its `java.lang.Thread`.
    pub fn object(&self) -> Object {
        Object(self.context.object.load(Relaxed))
    }

    /// Keeps alive an object that only Rust code knows, while that allocates or blocks.
    pub fn holding<T>(&self, object: Object, work: impl FnOnce() -> T) -> T {
        let outer = self.held.swap(object.0, Relaxed);
        let result = work();
        self.held.store(outer, Relaxed);
        result
    }

    /// The references that it may hold outside its stack.
    pub fn roots(&self) -> [usize; 5] {
        let result = self.context.result.load(Relaxed) as usize;
        [self.object().0, self.held.load(Relaxed), self.thrown.load(Relaxed), result, self.context.caught.load(Relaxed)]
    }
}

/// Whether a thread that waits had better spin for a moment: whoever it waits for has a processor.
pub fn may_spin() -> bool {
    vm().processors > 1 && vm().threads.awake.load(Relaxed) <= vm().processors
}
