//! Walks a thread's frames, to throw an exception and to record where it was made.

use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicU64, fence};

use super::calls::Position;
use super::jit::{Compiled, Method};
use super::memory::address;
use super::object::{Object, Outcome};
use super::thread::Thread;
use super::{host, vm};
use crate::classfile::MethodRef;
use crate::ir::{Barrier, Site};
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
            if let Some(counts) = &vm().jit.barrier_counts {
                counts.count_exception();
            }
        }
    }

    fn all_activations(&self) -> impl Iterator<Item = (&'static Method, Site)> {
        (self.exits().flat_map(|exit| frames(exit.position)))
            .flat_map(|(position, compiled)| compiled.activations(position.pc - 1))
    }

    /// The methods and places that a stack trace shows, innermost first.
    pub fn activations(&self) -> impl Iterator<Item = (&'static Method, Site)> {
        self.all_activations().filter(|(method, _)| !method.is_hidden)
    }

    /// A `long[]` of the thread's frames, each a method's number, a bytecode index and a line.
    /// Only an instruction that has just failed a null check has its index, plus one.
    pub fn backtrace(&self, throwable: Object) -> Outcome<Object> {
        let classes = &vm().classes;
        let constructs = |method: &Method| {
            let name = method.reference.name;
            (name == name!("<init>") || name == name!("fillInStackTrace"))
                && throwable.class().is_subtype_of(method.class())
        };

        let mut callee = None;
        let entries: smallvec::SmallVec<[u64; 32]> = (self.all_activations())
            .map(|(method, site)| (method, site, callee.replace(method.reference).is_some_and(is_null_check)))
            .filter(|(method, ..)| !method.is_hidden)
            .skip_while(|(method, ..)| constructs(method))
            .take(MAX_TRACE)
            .map(|(method, site, met_null)| {
                let bci = if met_null { site.bci as u16 + 1 } else { 0 };
                u64::from(method.number) << 32 | u64::from(bci) << 16 | u64::from(site.line as u16)
            })
            .collect();
        static LONGS: std::sync::OnceLock<&super::classes::Class> = std::sync::OnceLock::new();
        let trace = self.allocate(LONGS.get_or_init(|| classes.get(name!("[J"))), entries.len())?;
        trace.elements::<AtomicU64>().iter().zip(entries).for_each(|(element, entry)| element.store(entry, Relaxed));
        Ok(trace)
    }
}

fn is_null_check(method: MethodRef) -> bool {
    method.name == name!("nullPointer") && method.class == name!("jfence/internal/Support")
}

/// What was null at an entry of a backtrace. Empty if nothing is known.
pub fn describe_null(entry: u64) -> String {
    let describe = |bci: u16| vm().program.describe_null(vm().jit.numbered((entry >> 32) as u32).reference, bci.into());
    ((entry >> 16) as u16).checked_sub(1).and_then(describe).unwrap_or_default()
}

/// An entry of a backtrace, in the form that `Vm.describeFrame` gives.
pub fn describe(entry: u64) -> String {
    let method = vm().jit.numbered((entry >> 32) as u32).reference;
    let file = vm().program.class(method.class).and_then(|class| class.source_file);
    // The library keeps a method's lambdas in a class of their own.
    let class = method.class.split("$$Lambdas").next().unwrap_or_default().replace('/', ".");
    let line = if entry as u16 == 0 { -1 } else { i32::from(entry as u16) };
    format!("{class}\n{}\n{}\n{line}", method.name, file.map_or("", |file| file.as_str()))
}
