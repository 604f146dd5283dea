//! Class initialisation, step by step as JVMS 5.5 gives it.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Release};

use parking_lot::{Condvar, Mutex};

use super::calls::support;
use super::classes::Class;
use super::object::{Object, Outcome};
use super::thread::Thread;
use super::{Vm, vm};

#[derive(Default)]
pub struct Initialisation {
    /// [`Symbol::Initialised`](crate::native::Symbol::Initialised).
    pub is_done: AtomicBool,
    state: Mutex<State>,
    ended: Condvar,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    NotBegun,
    /// By the thread with this number.
    Running(u32),
    Done,
    Erroneous,
}

impl Class {
    pub fn is_initialised(&self) -> bool {
        self.initialisation.is_done.load(Acquire)
    }

    pub fn initialise(&self, thread: &Thread) -> Outcome<()> {
        if self.is_initialised() {
            return Ok(());
        }
        match self.await_state(thread, State::Running(thread.number)) {
            State::NotBegun => {}
            State::Running(_) | State::Done => return Ok(()),
            State::Erroneous => {
                let maker = support!("erroneousClass", "(Ljava/lang/Class;)Ljava/lang/Throwable;");
                return Err(thread.exception(maker, &[self.mirror.word()]));
            }
        }
        let outcome = self.run_initialisers(thread);
        *self.initialisation.state.lock() = if outcome.is_ok() { State::Done } else { State::Erroneous };
        self.initialisation.is_done.store(outcome.is_ok(), Release);
        self.initialisation.ended.notify_all();
        outcome
    }

    /// Waits while another thread initialises the class.
    pub fn await_initialisation(&self, thread: &Thread) {
        if !self.is_initialised() {
            self.await_state(thread, State::NotBegun);
        }
    }

    /// Gives the first state in which no other thread is at work. `NotBegun` is replaced with `begun`.
    fn await_state(&self, thread: &Thread, begun: State) -> State {
        let mut state = self.initialisation.state.lock();
        while matches!(*state, State::Running(other) if other != thread.number) {
            thread.blocking(|| self.initialisation.ended.wait(&mut state));
        }
        if *state == State::NotBegun { std::mem::replace(&mut *state, begun) } else { *state }
    }

    fn run_initialisers(&self, thread: &Thread) -> Outcome<()> {
        let Vm { program, classes, jit, .. } = vm();
        for earlier in program.initialised_before(self.name) {
            if program.needs_initialising(earlier) {
                classes.get(earlier).initialise(thread)?;
            }
        }
        let Some(class) = program.class(self.name) else { return Ok(()) };
        let Some(initialiser) = class.initialiser() else { return Ok(()) };
        thread.call(jit.method(initialiser.reference(self.name)), &[]).map(drop).map_err(|thrown: Object| {
            let maker = support!("initialiserFailed", "(Ljava/lang/Throwable;)Ljava/lang/Throwable;");
            thread.exception(maker, &[thrown.word()])
        })
    }
}
