//! What a thread does when a signal interrupts it.

use std::sync::atomic::Ordering::Relaxed;

use super::calls::{Position, support};
use super::host::{Interrupted, Signal};
use super::object::Object;
use super::thread::{RESERVE, Thread};
use super::{helpers, vm};
use crate::native::Trap;

/// After a trap, it returns only if that was not a failed check.
pub fn receive(signal: Signal, at: &Interrupted) {
    let Some(thread) = Thread::try_current() else { return };
    match (signal, vm().jit.code.containing(at.pc)) {
        (Signal::Suspend, _) => thread.suspend(at.low),
        (Signal::Freeze, Some(_)) => thread.freeze_if_doomed(at.low),
        (Signal::Trap, Some(compiled)) => {
            // Compiled code holds none of the runtime's locks, so anything may run here.
            let Some(trap) = compiled.trap(at.pc) else { return };
            compiled.activations(at.pc).take(1).for_each(|(method, _)| method.has_trapped.store(true, Relaxed));
            thread.outside(Position { pc: at.pc + 1, frame: at.frame }, at.low, || {
                Err(match trap {
                    Trap::NullPointer => helpers::null_pointer(thread),
                    Trap::DivisionByZero => helpers::division_by_zero(thread),
                    Trap::StackOverflow => stack_overflow(thread),
                })
            });
        }
        (Signal::Freeze | Signal::Trap, None) => {}
    }
}

/// The error's constructors run in the reserve.
fn stack_overflow(thread: &Thread) -> Object {
    let limit = thread.context.stack_limit.load(Relaxed);
    thread.context.stack_limit.store(limit - RESERVE, Relaxed);
    let error = thread.exception(support!("stackOverflow", "()Ljava/lang/Throwable;"), &[]);
    thread.context.stack_limit.store(limit, Relaxed);
    error
}
