//! A program from its `main` to the end of the process.

use std::fmt::Display;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicU32, AtomicUsize};
use std::time::Duration;

use super::calls::support;
use super::object::{Object, Outcome};
use super::thread::{DEFAULT_STACK, Thread};
use super::{Vm, console, host, vm};
use crate::ir::MethodRef;
use crate::name::name;
use crate::source::printable;

const MAIN_STACK: usize = 8 << 20;

/// How long output may wait to be written.
const FLUSH_DELAY: Duration = Duration::from_millis(4);

/// What the process's first thread is asked to do: these flags, and the number of a signal.
static REQUESTS: AtomicU32 = AtomicU32::new(0);
const SIGNAL: u32 = 0xff;
const FLUSH: u32 = 0x100;
/// That thread is listening.
const ATTENDED: u32 = 0x200;

impl Vm {
    /// Runs the program, and ends the process with the status that `java` would give.
    pub fn run(&'static self, main: MethodRef, arguments: Vec<String>) -> ! {
        REQUESTS.store(ATTENDED, SeqCst);
        host::catch_termination();
        self.spawn_to_end(MAIN_STACK, move |thread| {
            let outcome = call_main(thread, main, &arguments);
            let uncaught = support!("uncaught", "(Ljava/lang/Throwable;)V");
            thread.terminate(outcome.or_else(|thrown| thread.call(uncaught, &[thrown.word()])));
            self.threads.await_all(thread);
            i32::from(outcome.is_err())
        });
        loop {
            host::wait(&REQUESTS, ATTENDED, None);
            if REQUESTS.load(SeqCst) & SIGNAL == 0 {
                std::thread::sleep(FLUSH_DELAY);
            }
            if let signal @ 1.. = REQUESTS.swap(ATTENDED, SeqCst) & SIGNAL {
                self.spawn_to_end(DEFAULT_STACK, move |_| 128 + signal as i32);
            }
            console::flush();
        }
    }

    /// Starts a thread that does `work`, runs the shutdown hooks, and exits with what `work` gave.
    fn spawn_to_end(&'static self, stack: usize, work: impl FnOnce(&'static Thread) -> i32 + Send + 'static) {
        let spawned = self.threads.spawn(Object(0), stack, |thread| {
            if let Err(thrown) = thread.become_main() {
                fail(format_args!("cannot start the main thread: {}", thrown.class().name.dotted()));
            }
            let status = work(thread);
            // A program that has no `Runtime` has added no hook.
            if self.classes.loaded(name!("java/lang/Runtime")).is_some() {
                _ = thread.call(support!("shutDown", "()V"), &[]);
            }
            exit(status)
        });
        if let Err(cause) = spawned {
            fail(format_args!("cannot start the main thread: {cause}"));
        }
    }
}

fn call_main(thread: &Thread, main: MethodRef, arguments: &[String]) -> Outcome {
    let Vm { classes, strings, jit, .. } = vm();
    classes.get(main.class).initialise(thread)?;
    let array = thread.allocate(classes.get(name!("[Ljava/lang/String;")), arguments.len())?;
    for (element, argument) in array.elements::<AtomicUsize>().iter().zip(arguments) {
        element.store(thread.holding(array, || strings.create(thread, argument))?.0, Relaxed);
    }
    thread.call(jit.method(main), &[array.word()])
}

/// Has the output written soon. Gives false if no thread is there to do that.
pub fn request_flush() -> bool {
    request(FLUSH) & ATTENDED != 0
}

/// A signal handler calls this.
pub fn request_end(signal: u32) {
    request(signal);
}

fn request(bits: u32) -> u32 {
    let earlier = REQUESTS.fetch_or(bits, SeqCst);
    if earlier == ATTENDED {
        host::wake_all(&REQUESTS);
    }
    earlier
}

pub fn exit(status: i32) -> ! {
    // With no `main`, a status of 0 would pass for a harness's verdict.
    if REQUESTS.load(SeqCst) & ATTENDED == 0 {
        fail(format_args!("a test called System.exit({status}), which ends the whole run"));
    }
    if let Some(counts) = &vm().jit.barrier_counts {
        console::report(format_args!("{}", counts.report(&vm().program, vm().options.strategy)));
    }
    console::close();
    host::exit(status)
}

/// Other threads would wait for ever for one that has panicked.
pub fn end_on_panic() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        report(panic);
        host::exit(101)
    }));
}

/// Ends the process for a cause that the program cannot catch.
pub fn fail(cause: impl Display) -> ! {
    let lines: Vec<String> = cause.to_string().lines().map(printable).collect();
    console::report(format_args!("error: {}", lines.join("\n")));
    host::exit(1)
}
