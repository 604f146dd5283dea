//! Runs the one-thread start of a subject and its early initialisers, once for all rounds and models.
//!
//! Sound because one thread makes no events: what it does depends neither on the model nor on what is
//! known to be shared. It runs as under the Java model, which has the most choices, so it stops no later
//! than it would under another. Barriers do nothing while it is alone, so it runs without them.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::early::can_be_early;
use super::interpreter::Interpreter;
use super::lessons::Learnt;
use super::look_ups::LookUp;
use super::thread::{Frame, Stop, Thread};
use super::value::{Value, Word};
use super::{Halt, MAX_THREADS, Machine, script};
use crate::check::{Limit, LimitKind, Subject, ThreadId};
use crate::harness::Test;
use crate::ir::Function;
use crate::name::{Name, name};

#[derive(Clone)]
pub struct SetUp {
    pub start: Start,
    /// It holds the heap, and a record of what was printed.
    pub helper: Thread,
    /// The helper as it was before any early class, in case one turns out to be late.
    before_early: Thread,
    early: Vec<Name>,
    /// How many of the world's look-ups have been tried.
    look_ups: usize,
}

#[derive(Clone)]
pub enum Start {
    /// The main thread, about to start another.
    Main(Box<Thread>),
    /// The test's object, the state and the result; and each thread's object, or null.
    Actors(Box<[Value; 3]>, Vec<Value>),
}

/// A set-up, with all that it depended on.
pub struct Saved {
    conditions: Conditions,
    set_up: Result<SetUp, Arc<Halt>>,
}

#[derive(PartialEq)]
struct Conditions {
    needs_thread_objects: bool,
    learnt: Learnt,
}

impl Machine<'_> {
    /// An error is the one thread, if it stops before there is a second.
    pub(super) fn set_up(&mut self, subject: &Subject) -> Result<SetUp, Arc<Halt>> {
        let world = self.world;
        let model = (std::mem::replace(&mut self.codes, &world.plain), std::mem::replace(&mut self.is_java, true));
        let conditions =
            Conditions { needs_thread_objects: world.needs_thread_objects.load(Relaxed), learnt: self.learnt.clone() };
        let mut saved = world.set_up.lock();
        let mut set_up = match saved.take().filter(|saved| saved.conditions == conditions) {
            Some(saved) => saved.set_up,
            None => self.start(subject),
        };
        let is_whole = !self.is_outdated() && !self.has_timed_out();
        let interrupted = set_up.as_mut().ok().and_then(|set_up| self.initialise_early(set_up).err());
        *saved = is_whole.then(|| Saved { conditions, set_up: set_up.clone() });
        self.early = None;
        let set_up = interrupted.map_or(set_up, Err).and_then(|set_up| self.make_calls_before(set_up, subject));
        (self.codes, self.is_java) = model;
        set_up
    }

    fn start(&self, subject: &Subject) -> Result<SetUp, Arc<Halt>> {
        // Their arguments were objects of another set-up.
        self.world.look_ups.lock().clear();
        let mut helper = Thread::new(MAX_THREADS as ThreadId, self.codes.script(script::idle()), []);
        let start = match subject {
            Subject::Main(main) => self.start_main(script::main(main), &mut helper)?,
            Subject::Test(test) => self.start_actors(test, subject.threads(), &mut helper)?,
            Subject::Structure(_) => unreachable!("a structure is searched a scenario at a time"),
        };
        Ok(SetUp { start, before_early: helper.clone(), helper, early: Vec::new(), look_ups: 0 })
    }

    fn start_main(&self, script: Function, helper: &mut Thread) -> Result<Start, Arc<Halt>> {
        let (mut main, stop) = self.run_alone(Thread::new(0, self.codes.script(script), []));
        if !matches!(stop, Stop::Forks) {
            return Err(Arc::new(Halt { stop, thread: main }));
        }
        (helper.memory, helper.object) = (std::mem::take(&mut main.memory), main.object.clone());
        helper.record_mut().printed = std::mem::take(&mut main.record_mut().printed);
        // From here on the heap says which classes are initialised.
        let is_running =
            |&class: &Name| main.frames().any(|it| it.code.function.method() == script::initialiser(class));
        (main.classes, helper.classes) = main.classes.iter().copied().partition(is_running);
        main.pauses.clear();
        main.steps = 0;
        Ok(Start::Main(Box::new(main)))
    }

    fn start_actors(&self, test: &Test, threads: usize, helper: &mut Thread) -> Result<Start, Arc<Halt>> {
        if test.actors.len() >= MAX_THREADS {
            let limit = Limit::new(LimitKind::Size, format!("there are more than {MAX_THREADS} threads"));
            return Err(Arc::new(Halt { stop: Stop::Cut { limit, origin: helper.origin() }, thread: helper.clone() }));
        }
        let state = test.calls.as_ref().map_or_else(|| script::prepare(test.state, true), |it| script::make(it.maker));
        let state = self.prepare(helper, state)?;
        let mut make = |class| self.prepare(helper, script::prepare(class, true));
        let receiver = if test.class == test.state { state.clone() } else { make(test.class)? };
        let result = test.result.map(&mut make).transpose()?.unwrap_or_default();
        let mut threads = vec![Value::default(); threads];
        if test.needs_thread() || self.world.needs_thread_objects.load(Relaxed) {
            for (number, object) in (1u64..).zip(&mut threads) {
                // Each is made in a context of its own, or they would seem to be shared.
                helper.top.context += 1;
                *object = self.prepare(helper, script::prepare(name!("java/lang/Thread"), true))?;
                helper.memory.set(object.bits(), Word::Started.slot(), number.into());
            }
        }
        Ok(Start::Actors(Box::new([receiver, state, result]), threads))
    }

    /// Adds the classes and look-ups that have been asked for since the last launch. An error says that it was interrupted.
    fn initialise_early(&mut self, set_up: &mut SetUp) -> Result<(), Arc<Halt>> {
        let world = self.world;
        if !set_up.early.iter().all(|&class| can_be_early(world, class)) {
            (set_up.helper, set_up.early, set_up.look_ups) = (set_up.before_early.clone(), Vec::new(), 0);
            world.look_ups.lock().clear();
        }
        let wanted = world.early_classes.lock().clone();
        for class in wanted {
            if set_up.early.contains(&class) || !can_be_early(world, class) {
                continue;
            }
            self.early = Some(class);
            let mut helper = set_up.helper.clone();
            match self.prepare(&mut helper, script::prepare(class, false)) {
                Err(halt) if matches!(halt.stop, Stop::Outdated) => return Err(halt),
                Ok(_) if helper.record.printed == set_up.helper.record.printed => {
                    set_up.helper = helper;
                    set_up.early.push(class);
                }
                _ => drop(world.initialise_late(class)),
            }
        }
        let wanted = world.look_ups.lock()[set_up.look_ups..].to_vec();
        wanted.into_iter().try_for_each(|look_up| self.look_up(set_up, look_up))
    }

    /// One that fails leaves no trace.
    fn look_up(&mut self, set_up: &mut SetUp, LookUp { method, arguments }: LookUp) -> Result<(), Arc<Halt>> {
        if let Ok(Some(code)) = self.codes.get(method) {
            self.early = Some(method.class);
            let top = Frame::new(code, arguments.into_iter().map(Value::from), set_up.helper.top.context);
            match self.run_alone(Thread { top, ..set_up.helper.clone() }) {
                (thread, stop @ Stop::Outdated) => return Err(Arc::new(Halt { stop, thread })),
                (thread, Stop::Returned(_)) if thread.record.printed == set_up.helper.record.printed => {
                    set_up.helper = thread;
                    // So that it is undone if it turns out to have read a setting too soon.
                    set_up.early.push(method.class);
                }
                _ => {}
            }
        }
        set_up.look_ups += 1;
        Ok(())
    }

    pub(super) fn run_alone(&self, thread: Thread) -> (Thread, Stop) {
        let (thread, ending) = Interpreter::run(self, Box::new(thread));
        (*thread, ending.err().expect("a thread that is alone makes no events"))
    }

    /// Runs a script on the helper, and gives what it returns.
    fn prepare(&self, helper: &mut Thread, script: Function) -> Result<Value, Arc<Halt>> {
        let top = Frame::new(self.codes.script(script), [], helper.top.context);
        let (thread, stop) =
            self.run_alone(Thread { top, memory: std::mem::take(&mut helper.memory), ..helper.clone() });
        let stop = match stop {
            Stop::Returned(value) if thread.record.failure.is_none() => {
                *helper = thread;
                return Ok(value);
            }
            Stop::Forks => {
                let cause = "a thread that a test's constructor starts cannot be explored";
                Stop::Cut { limit: Limit::new(LimitKind::Unsupported, cause), origin: thread.origin() }
            }
            stop => stop,
        };
        Err(Arc::new(Halt { stop, thread }))
    }

    /// Moves a thread into this model's code, which differs only by the barriers that are added to it.
    pub(super) fn with_barriers(&self, mut thread: Thread) -> Thread {
        let moved = |frame: &mut Frame| {
            let Ok(Some(code)) = self.codes.get(frame.code.function.method()) else { return };
            let (instruction, body) = (frame.instruction(), &code.function[frame.block].body);
            frame.next = body.iter().position(|&value| Some(value) == instruction).unwrap_or(body.len());
            frame.values.resize(code.function.values.len(), Value::default());
            frame.code = code;
        };
        if self.codes.target.is_some() {
            moved(&mut thread.top);
            thread.callers.iter_mut().for_each(|frame| moved(Arc::make_mut(frame)));
        }
        thread
    }
}
