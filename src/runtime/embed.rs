//! Runs static methods of a program from Rust, as a test harness does.
//!
//! [`Program::define`](crate::program::Program::define) adds a generated class at any time. Objects
//! stay on the Java side, in static fields: only ints and longs pass.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use super::calls::support;
use super::object::Object;
use super::thread::{DEFAULT_STACK, Thread};
use super::{Vm, host, vm};
use crate::classfile::{Flags, descriptor};
use crate::ir::{Basic, Function, Kind, MethodRef};
use crate::name::Name;
use crate::optimise;

/// Compiled code of a static method, which any [`Runner`] can call.
#[derive(Clone, Copy)]
pub struct Entry {
    code: usize,
    result: Option<Kind>,
}

/// The calling thread, while it may run Java code.
pub struct Runner(&'static Thread, std::marker::PhantomData<*const ()>);

/// Another thread, whose work gives a `T`.
pub struct Worker<T> {
    thread: &'static Thread,
    result: Receiver<Result<T, String>>,
    /// The thread lives as long as this does, so that `thread` is never a later one.
    _alive: mpsc::Sender<()>,
}

impl Vm {
    /// Runs `work` on a new thread, which stays on `processor` if one is given.
    pub fn spawn<T: Send + 'static>(
        &'static self,
        processor: Option<usize>,
        work: impl FnOnce(&Runner) -> Result<T, String> + Send + 'static,
    ) -> Result<Worker<T>, String> {
        let ((sender, result), (alive, dropped)) = (mpsc::channel(), mpsc::channel());
        let spawned = self.threads.spawn(Object(0), DEFAULT_STACK, move |thread| {
            let runner = Runner(thread, std::marker::PhantomData);
            let pinned = processor.map_or(Ok(()), host::pin).map_err(|cause| format!("cannot pin a thread: {cause}"));
            let ready = pinned.and_then(|()| thread.become_main().map_err(|thrown| runner.describe(thrown)));
            _ = sender.send(ready.and_then(|()| work(&runner)));
            _ = runner.idle(move || dropped.recv());
        });
        let thread = spawned.map_err(|cause| format!("cannot start a thread: {cause}"))?;
        Ok(Worker { thread, result, _alive: alive })
    }
}

impl<T> Worker<T> {
    /// What the work gave, or `None` if it has not ended in time.
    pub fn join(&self, limit: Duration) -> Option<Result<T, String>> {
        self.result.recv_timeout(limit).ok()
    }

    /// Puts a thread that is stuck in Java code to sleep for ever. It keeps the monitors that it holds.
    pub fn stop(self) {
        while !self.thread.doom() {
            std::thread::sleep(Duration::from_micros(200));
        }
        std::mem::forget(self);
    }
}

impl Runner {
    pub fn compile(&self, method: MethodRef, options: optimise::Options) -> Result<Entry, String> {
        Ok(self.compile_function(self.optimise(method, options)?, |_| ()))
    }

    pub fn initialise(&self, class: Name) -> Result<(), String> {
        vm().classes.get(class).initialise(self.0).map(drop).map_err(|thrown| self.describe(thrown))
    }

    /// Initialises the class of a static method that takes at most four ints and longs, and
    /// optimises the method afresh with these choices.
    pub fn optimise(&self, method: MethodRef, options: optimise::Options) -> Result<Function, String> {
        let is_static = vm().program.method(method).is_some_and(|found| found.flags.has(Flags::STATIC));
        let parameters: Vec<Basic> = descriptor::parameters(&method.descriptor).map(Basic::of).collect();
        if !is_static || parameters.len() > 4 || parameters.iter().any(|&it| it != Basic::Int && it != Basic::Long) {
            return Err(format!("{method} is not a static method of at most four ints and longs"));
        }
        self.initialise(method.class)?;
        vm().jit.method(method).optimised(options).ok_or_else(|| format!("{method} has no code"))
    }

    /// Places barriers in what [`Runner::optimise`] gave, lets `then` add to it, and compiles it.
    pub fn compile_function(&self, function: Function, then: impl FnOnce(&mut Function)) -> Entry {
        let method = vm().jit.method(function.method());
        Entry { result: function.result, code: method.compile_apart(function, then) }
    }

    /// Gives an int or long result, and otherwise 0. The error tells of an exception.
    pub fn call(&self, entry: Entry, arguments: &[i64]) -> Result<i64, String> {
        let words: smallvec::SmallVec<[u64; 4]> = arguments.iter().map(|&argument| argument as u64).collect();
        let word = self.0.call_code(entry.code, &words).map_err(|thrown| self.describe(thrown))?;
        Ok(match entry.result {
            Some(Kind::Long) => word as i64,
            Some(Kind::Int) => (word as i32).into(),
            _ => 0,
        })
    }

    /// Runs Rust code that may wait for long, so that a collection need not interrupt the thread.
    pub fn idle<T>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.0.blocking(work)
    }

    fn describe(&self, thrown: Object) -> String {
        match self.0.call(support!("describe", "(Ljava/lang/Throwable;)Ljava/lang/String;"), &[thrown.word()]) {
            Err(_) => thrown.class().name.dotted(),
            Ok(text) => vm().strings.text(Object(text as usize)),
        }
    }
}
