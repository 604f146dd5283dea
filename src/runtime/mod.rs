//! Runs a program on this CPU: its classes, heap, threads and monitors, and the code of its methods.
//!
//! A process has at most one machine, which lasts until the process ends. Nothing but the heap is
//! ever freed, so classes, methods and code are all `'static`.

#![cfg_attr(not(runs_programs), expect(dead_code, reason = "only the host's own code leads to the rest"))]

mod calls;
mod classes;
mod console;
mod embed;
mod heap;
mod helpers;
mod host;
mod initialise;
mod jit;
mod memory;
mod monitor;
mod natives;
mod object;
mod process;
mod signals;
mod strings;
mod thread;
mod unwind;

use std::sync::{Arc, OnceLock};
use std::time::Instant;

pub use self::embed::{Entry, Runner};
#[cfg(feature = "mimalloc")]
pub use self::host::Allocator;
pub use self::host::{Postponed, prepare, processors};
use crate::barriers::{Strategy, Target};
use crate::program::Program;

#[derive(Clone, Debug)]
pub struct Options {
    pub strategy: Strategy,
    /// This machine's, perhaps [`Target::without`] some kinds of barrier.
    pub target: Target,
    pub tiering: Tiering,
    /// In bytes.
    pub max_heap: Option<usize>,
    pub assertions: bool,
    /// The target whose barriers are counted. It need not be this machine's.
    pub count_barriers: Option<&'static Target>,
    /// Each method whose `Class.name` matches this glob has its IR printed as it is compiled.
    pub print_ir: Option<String>,
    pub print_passes: bool,
    /// After so many passes have changed something, no more run.
    pub pass_limit: Option<u64>,
    /// Whether each compiled function is named in `/tmp/perf-PID.map`, for Linux's `perf`.
    pub perf_map: bool,
    /// Whether `System.out` goes to standard error, because a report is on standard output.
    pub diverts_output: bool,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            strategy: Strategy::Optimal,
            target: *Target::host(),
            tiering: Tiering::Hot,
            max_heap: None,
            assertions: false,
            count_barriers: None,
            print_ir: None,
            print_passes: false,
            pass_limit: None,
            perf_map: false,
            diverts_output: false,
        }
    }
}

/// When a method is optimised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tiering {
    /// Once it has run often, on another thread
    Hot,
    /// Once it has run a few times, while its caller waits
    Early,
    /// Before it first runs, with no profile
    Always,
    /// Not at all
    Never,
}

pub struct Vm {
    program: Arc<Program>,
    options: Options,
    processors: usize,
    started: Instant,
    classes: classes::Classes,
    strings: strings::Strings,
    heap: heap::Heap,
    threads: thread::Threads,
    jit: jit::Jit,
}

static VM: OnceLock<Vm> = OnceLock::new();

impl Vm {
    /// Call [`prepare`] first, while the process has one thread, and this takes no time.
    pub fn start(program: Arc<Program>, options: Options) -> Result<&'static Vm, String> {
        prepare()?;
        program.check_keeps_library()?;
        let max_heap = options.max_heap.unwrap_or_else(heap::default_max);
        let vm = Vm {
            processors: processors().len(),
            started: Instant::now(),
            classes: classes::Classes::new(),
            strings: strings::Strings::default(),
            heap: heap::Heap::new(max_heap).map_err(|cause| format!("cannot reserve the heap: {cause}"))?,
            threads: thread::Threads::default(),
            jit: jit::Jit::new(&program, &options)?,
            program,
            options,
        };
        VM.set(vm).map_err(|_| "a process can run only one program")?;
        host::catch_signals();
        process::end_on_panic();
        Ok(self::vm())
    }
}

fn vm() -> &'static Vm {
    VM.get().expect("the machine has started")
}
