//! Sets a test up with one thread, and gives the threads that then race.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::code::Code;
use super::early::can_be_early;
use super::interpreter::Interpreter;
use super::thread::{Record, Stop, Thread};
use super::value::{Datum, Object, Value, Word};
use super::{Halt, MAX_THREADS, Machine, Next, script};
use crate::check::ThreadId;
use crate::check::action::Location;
use crate::check::{Limit, LimitKind, Subject};
use crate::harness::Test;
use crate::ir::Function;
use crate::name::name;

/// How many different results are remembered.
const MAX_OBSERVERS: usize = 1024;

pub struct Launch {
    /// What each of the first threads does first.
    pub threads: Vec<Next>,
    /// What the set-up printed, and what it left unexplored.
    pub record: Record,
    observer: Option<Observer>,
    /// The object that a test's actors share.
    state: Option<Arc<Object>>,
}

/// An object that a field held when the threads started, and can be called by.
#[derive(Clone)]
pub struct Label {
    pub object: u64,
    pub field: Location,
    pub name: String,
}

/// The thread that follows the actors.
struct Observer {
    thread: Thread,
    result: Arc<Object>,
    known: Mutex<FxHashMap<Vec<Option<Datum>>, Next>>,
}

impl Launch {
    pub fn has_observer(&self) -> bool {
        self.observer.is_some()
    }

    /// What the observer does first, after actors that ended so.
    pub fn observe(&self, machine: &Machine, actors: &[&Thread]) -> Option<Next> {
        let Observer { thread, result, known } = self.observer.as_ref()?;
        let register =
            |slot: u32| actors.iter().find_map(|actor| Some(actor.memory.get(result.id, slot)?.datum.clone()));
        let registers: Vec<Option<Datum>> = (0..result.shape.fields.len() as u32).map(register).collect();
        if let Some(next) = known.lock().get(&registers) {
            return Some(next.clone());
        }
        let mut thread = thread.clone();
        for (slot, datum) in (0..).zip(&registers).filter_map(|(slot, datum)| Some((slot, datum.clone()?))) {
            thread.memory.set(result.id, slot, datum.into());
        }
        let next = machine.run(thread);
        let mut known = known.lock();
        if known.len() == MAX_OBSERVERS {
            known.clear();
        }
        known.insert(registers, next.clone());
        Some(next)
    }
}

impl Machine<'_> {
    /// If the set-up stops, the launch has one thread, which has stopped in that way.
    pub fn launch(&mut self, subject: &Subject) -> Launch {
        let launched = match subject {
            Subject::Main(main) => self.launch_main(script::main(main)),
            Subject::Test(test) => self.launch_test(test),
        };
        launched.unwrap_or_else(|halt| Launch {
            threads: vec![Next::Halt(halt)],
            record: Record::default(),
            observer: None,
            state: None,
        })
    }

    /// What the test's state and the program's static fields hold after the set-up, and the arrays in those.
    pub fn labels(&self, launch: &Launch) -> Vec<Label> {
        let held = |holder: &Object, prefix: &str| {
            let fields = (0..).zip(&holder.shape.fields).filter_map(|(slot, field)| {
                let object = self.heap.get(holder.id, slot)?.datum.object.clone()?;
                let name = format!("{prefix}{}", field.name);
                Some((Label { object: object.id, field: Location { object: holder.id, slot }, name }, object))
            });
            fields.collect::<Vec<(Label, Arc<Object>)>>()
        };
        let statics = self.world.classes.program().inputs().iter().map(|&class| self.world.statics(class));
        let direct: Vec<_> = launch.state.iter().cloned().chain(statics).flat_map(|holder| held(&holder, "")).collect();
        let inner = direct.iter().flat_map(|(label, object)| held(object, &format!("{}.", label.name)));
        let arrays: Vec<_> = inner.filter(|(_, object)| object.shape.element.is_some()).collect();
        direct.into_iter().chain(arrays).map(|(label, _)| label).collect()
    }

    fn launch_main(&mut self, script: Function) -> Result<Launch, Arc<Halt>> {
        let (mut main, stop) = self.run_alone(Thread::new(0, self.codes.script(script), []));
        if !matches!(stop, Stop::Forks) {
            return Err(Arc::new(Halt { stop, thread: main }));
        }
        let mut helper = self.helper();
        (helper.memory, helper.object) = (std::mem::take(&mut main.memory), main.object.clone());
        helper.classes.clone_from(&main.classes);
        let mut record = self.let_threads_start(helper)?;
        record.printed = std::mem::take(&mut main.record_mut().printed);
        Ok(Launch { threads: vec![self.run(main)], record, observer: None, state: None })
    }

    fn launch_test(&mut self, test: &Test) -> Result<Launch, Arc<Halt>> {
        let mut helper = self.helper();
        if test.actors.len() >= MAX_THREADS {
            let stop = Stop::Cut {
                limit: Limit::new(LimitKind::Size, format!("there are more than {MAX_THREADS} threads")),
                origin: helper.origin(),
            };
            return Err(Arc::new(Halt { stop, thread: helper }));
        }
        let mut make = |class| self.prepare(&mut helper, script::prepare(class, true));
        let state = make(test.state)?;
        let receiver = if test.class == test.state { state.clone() } else { make(test.class)? };
        let result = test.result.map(&mut make).transpose()?.unwrap_or_default();

        let mut scripts: Vec<Function> = test.actors.iter().chain(&test.signal).map(script::actor).collect();
        scripts.extend(test.result.map(|_| script::observer(test)));
        let (mut threads, mut first) = (Vec::new(), None);
        for (number, script) in (0..).zip(scripts) {
            let mut object = Value::default();
            if test.needs_thread() || self.world.needs_thread_objects.load(Relaxed) {
                // Each is made in a context of its own, or they would seem to be shared.
                helper.top.context += 1;
                object = self.prepare(&mut helper, script::prepare(name!("java/lang/Thread"), true))?;
                helper.memory.set(object.bits(), Word::Started.slot(), (u64::from(number) + 1).into());
            }
            let arguments = [&receiver, &state, &result, first.get_or_insert_with(|| object.clone())].map(Value::clone);
            threads.push(Thread {
                object: object.datum.object,
                ..Thread::new(number, self.codes.script(script), arguments)
            });
        }
        let record = self.let_threads_start(helper)?;
        let observer = result
            .datum
            .object
            .and_then(|result| Some(Observer { thread: threads.pop()?, result, known: Mutex::default() }));
        self.registers = observer.as_ref().map(|observer| (observer.thread.number, observer.result.id));
        Ok(Launch {
            threads: threads.into_iter().map(|thread| self.run(thread)).collect(),
            record,
            observer,
            state: state.datum.object,
        })
    }

    /// A thread that only sets things up.
    fn helper(&self) -> Thread {
        Thread::new(MAX_THREADS as ThreadId, self.idle_code(), [])
    }

    fn idle_code(&self) -> Arc<Code> {
        self.codes.script(script::prepare(name!("java/lang/Object"), false))
    }

    fn run_alone(&self, thread: Thread) -> (Thread, Stop) {
        let (thread, ending) = Interpreter::run(self, thread);
        (thread, ending.err().expect("a thread that is alone makes no events"))
    }

    /// Runs a script on the helper, and gives what it returns.
    fn prepare(&self, helper: &mut Thread, script: Function) -> Result<Value, Arc<Halt>> {
        let top = super::thread::Frame::new(self.codes.script(script), [], helper.top.context);
        let (thread, stop) =
            self.run_alone(Thread { top, memory: std::mem::take(&mut helper.memory), ..helper.clone() });
        let stop = match stop {
            Stop::Returned(value) if thread.record.failure.is_none() => {
                *helper = thread;
                return Ok(value);
            }
            Stop::Forks => Stop::Cut {
                limit: Limit::new(
                    LimitKind::Unsupported,
                    "a thread that a test's constructor starts cannot be explored",
                ),
                origin: thread.origin(),
            },
            stop => stop,
        };
        Err(Arc::new(Halt { stop, thread }))
    }

    fn let_threads_start(&mut self, mut helper: Thread) -> Result<Record, Arc<Halt>> {
        let early = self.world.early_classes.lock().clone();
        self.is_early = true;
        for class in early.into_iter().filter(|&class| can_be_early(self.world, class)) {
            self.prepare(&mut helper, script::prepare(class, false))?;
        }
        (self.heap, self.is_alone, self.is_early) = (helper.memory, false, false);
        Ok(Arc::unwrap_or_clone(helper.record))
    }
}
