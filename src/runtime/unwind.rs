//! Walks a thread's frames, to throw an exception and to record where it was made.

use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicU64, fence};

use super::calls::Position;
use super::jit::{Compiled, Method};
use super::memory::address;
use super::object::{Object, Outcome};
use super::thread::Thread;
use super::{host, vm};
use crate::ir::Barrier;
use crate::name::name;

/// As on HotSpot.
const MAX_TRACE: usize = 1024;

/// The compiled frames from this one out to the nearest call from Rust.
fn frames(innermost: Position) -> impl Iterator<Item = (Position, &'static Compiled)> {
    let with_code = |position: Position| Some((position, vm().jit.code.containing(position.pc - 1)?));
    std::iter::successors(with_code(innermost), move |(position, _)| with_code(Position::above(position.frame)))
}

impl Thread {
    /// Goes on at the nearest handler, or else returns from the nearest call from Rust.
    pub fn throw(&self, mut position: Position, exception: Object) -> ! {
        let (pc, depth) = loop {
            let Some(compiled) = vm().jit.code.containing(position.pc - 1) else {
                self.thrown.store(exception.0, Relaxed);
                break (position.pc, host::ENTRY_FRAME);
            };
            match compiled.handler(position.pc) {
                Some(handler) => break handler,
                None => position = Position::above(position.frame),
            }
        };
        // SAFETY: a handler, like `enter`, expects nothing in a register but the exception. The
        // frames that end are compiled ones, and those of `Thread::outside` and its caller.
        unsafe { host::resume(pc, position.frame - depth, position.frame, address(&self.context), exception.0) }
    }

    /// Pays the barriers that the strategy leaves to the path that throws.
    pub fn fence_exception(&self) {
        let options = &vm().options;
        if options.strategy.fences_exceptions() && options.target.instruction(&Barrier::FULL).is_some() {
            fence(SeqCst);
            if options.count_barriers {
                self.context.barriers.iter().for_each(|count| _ = count.fetch_add(1, Relaxed));
            }
        }
    }

    /// The methods and lines that a stack trace shows, innermost first.
    pub fn activations(&self) -> impl Iterator<Item = (&'static Method, u32)> {
        (self.exits().flat_map(|exit| frames(exit.position)))
            .flat_map(|(position, compiled)| compiled.activations(position.pc - 1))
            .filter(|(method, _)| !method.is_hidden)
    }

    /// A `long[]` of the thread's frames, each a method's number and a line.
    pub fn backtrace(&self, throwable: Object) -> Outcome<Object> {
        let classes = &vm().classes;
        let constructs = |method: &Method| {
            let name = method.reference.name;
            (name == name!("<init>") || name == name!("fillInStackTrace"))
                && throwable.class().is_subtype_of(method.class())
        };
        let entries: smallvec::SmallVec<[u64; 32]> = (self.activations())
            .skip_while(|(method, _)| constructs(method))
            .take(MAX_TRACE)
            .map(|(method, line)| u64::from(method.number) << 32 | u64::from(line))
            .collect();
        static LONGS: std::sync::OnceLock<&super::classes::Class> = std::sync::OnceLock::new();
        let trace = self.allocate(LONGS.get_or_init(|| classes.get(name!("[J"))), entries.len())?;
        trace.elements::<AtomicU64>().iter().zip(entries).for_each(|(element, entry)| element.store(entry, Relaxed));
        Ok(trace)
    }
}

/// An entry of a backtrace, in the form that `Vm.describeFrame` gives.
pub fn describe(entry: u64) -> String {
    let method = vm().jit.numbered((entry >> 32) as u32).reference;
    let file = vm().program.class(method.class).and_then(|class| class.source_file);
    // The library keeps a method's lambdas in a class of their own.
    let class = method.class.split("$$Lambdas").next().unwrap_or_default().replace('/', ".");
    let line = if entry as u32 == 0 { -1 } else { entry as i32 };
    format!("{class}\n{}\n{}\n{line}", method.name, file.map_or("", |file| file.as_str()))
}
