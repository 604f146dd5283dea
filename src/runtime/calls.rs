//! Calls between compiled code and the runtime, in both directions.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::classes::Class;
use super::jit::{Method, Selector};
use super::memory::address;
use super::object::{Object, Outcome};
use super::thread::Thread;
use super::{host, natives, vm};
use crate::program::native::Question;

/// A method of `jfence.internal.Support`, looked up once.
macro_rules! support {
    ($name:literal, $descriptor:literal) => {{
        static METHOD: std::sync::LazyLock<&$crate::runtime::jit::Method> = std::sync::LazyLock::new(|| {
            $crate::runtime::vm().jit.method($crate::ir::MethodRef::new("jfence/internal/Support", $name, $descriptor))
        });
        *METHOD
    }};
}
pub(super) use support;

/// What a thunk jumps through.
#[repr(C)]
pub struct Gate {
    /// [`host::leave`], or the code that makes it needless.
    pub code: AtomicUsize,
    pub action: Action,
}

#[derive(Clone, Copy)]
pub enum Action {
    /// Returns to the caller, with a result in the thread's context.
    Serve(Service),
    /// Returns as a service does.
    Reflect(Question),
    /// Compiles the method, and goes on into it.
    Compile(&'static Method),
    /// Finds the method for the receiver's class, and goes on into it.
    Select(&'static Selector),
}

pub type Service = fn(&'static Thread, &Arguments) -> Outcome;

impl Gate {
    pub fn new(action: Action) -> Gate {
        Gate { code: AtomicUsize::new(host::leave as *const () as usize), action }
    }
}

/// The first of the saved registers. The bits above an int mean nothing.
#[repr(transparent)]
pub struct Arguments([u64; 6]);

impl Arguments {
    pub fn long(&self, index: usize) -> i64 {
        self.0[index] as i64
    }

    pub fn int(&self, index: usize) -> i32 {
        self.0[index] as i32
    }

    pub fn flag(&self, index: usize) -> bool {
        self.int(index) != 0
    }

    pub fn object(&self, index: usize) -> Object {
        Object(self.0[index] as usize)
    }

    /// The class that a `Class` object stands for.
    pub fn mirrored(&self, index: usize) -> &'static Class {
        Class::of_mirror(self.object(index))
    }

    pub fn numbered(&self, index: usize) -> &'static Class {
        vm().classes.numbered(self.0[index] as u16)
    }
}

/// Where a thread left compiled code for the runtime.
pub struct Exit {
    pub position: Position,
    /// Its registers are on its stack, above this address.
    pub low: usize,
    /// The address of the exit before this one, or 0.
    pub outer: usize,
}

/// A frame, and an address just past the start of the instruction that it is executing.
#[derive(Clone, Copy)]
pub struct Position {
    pub pc: usize,
    pub frame: usize,
}

impl Position {
    /// Of the caller of a live frame.
    pub fn above(frame: usize) -> Position {
        // SAFETY: compiled code and the host's routines all keep these two words at the frame pointer.
        let [frame, pc] = unsafe { *(frame as *const [usize; 2]) };
        Position { pc, frame }
    }
}

/// What [`host::leave`] calls. It gives the code to go on into, or 0 to return.
pub extern "C" fn serve(gate: &Gate, arguments: &Arguments, frame: usize) -> usize {
    let thread = Thread::current();
    thread.outside(Position::above(frame), address(arguments), || match gate.action {
        Action::Serve(service) => {
            // The last result would keep its object alive.
            thread.context.result.store(0, Relaxed);
            thread.context.result.store(service(thread, arguments)?, Relaxed);
            Ok(0)
        }
        Action::Reflect(question) => {
            thread.context.result.store(natives::reflect(question, arguments)?, Relaxed);
            Ok(0)
        }
        Action::Compile(method) => method.code(thread),
        Action::Select(selector) => selector.link(thread, arguments.object(host::RECEIVER).class()),
    })
}

impl Thread {
    /// Does the runtime's work for compiled code, and throws into that code if the work throws.
    /// No frame between the two may have anything to drop.
    pub fn outside(&self, position: Position, low: usize, work: impl FnOnce() -> Outcome<usize>) -> usize {
        let exit = Exit { position, low, outer: self.exit.load(Relaxed) };
        self.exit.store(address(&exit), Relaxed);
        let outcome = work();
        self.exit.store(std::hint::black_box(&exit).outer, Relaxed);
        outcome.unwrap_or_else(|exception| self.throw(position, exception))
    }

    /// The calling thread's exits, innermost first.
    pub fn exits(&self) -> impl Iterator<Item = &Exit> {
        // SAFETY: `outside` unlinks each exit before its frame ends.
        let at = |address: usize| unsafe { (address as *const Exit).as_ref() };
        std::iter::successors(at(self.exit.load(Relaxed)), move |exit| at(exit.outer))
    }

    /// The lowest address of the stack at which Java code keeps anything.
    pub fn innermost_exit(&self) -> usize {
        self.exits().next().map_or(usize::MAX, |exit| exit.low)
    }

    /// Calls a method that takes at most four ints, longs and references.
    pub fn call(&self, method: &'static Method, arguments: &[u64]) -> Outcome {
        self.call_code(method.code(self)?, arguments)
    }

    pub fn call_code(&self, code: usize, arguments: &[u64]) -> Outcome {
        let mut words = [0; 4];
        words[..arguments.len()].copy_from_slice(arguments);
        // SAFETY: the code is a compiled method, and its callers pass what its descriptor says.
        let result = unsafe { host::enter(code, address(&self.context), &words) };
        match self.thrown.load(Relaxed) {
            0 => Ok(result),
            thrown => {
                self.thrown.store(0, Relaxed);
                Err(Object(thrown))
            }
        }
    }

    /// The exception that `maker` gives, or else the one that it throws.
    pub fn exception(&self, maker: &'static Method, arguments: &[u64]) -> Object {
        self.fence_exception();
        self.call(maker, arguments).map_or_else(|thrown| thrown, |made| Object(made as usize))
    }

    /// For a maker that takes a message.
    pub fn exception_saying(&self, maker: &'static Method, message: &str) -> Object {
        vm().strings.create(self, message).map_or_else(|thrown| thrown, |text| self.exception(maker, &[text.word()]))
    }
}
