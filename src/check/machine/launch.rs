//! Gives the threads that race, once a subject is set up.

use std::sync::Arc;

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::memory::Memory;
use super::set_up::{SetUp, Start};
use super::thread::{Record, Thread};
use super::time::Time;
use super::value::{Datum, Object, Value};
use super::{Halt, Machine, Next, script};
use crate::check::{Subject, ThreadId};
use crate::harness::Test;
use crate::ir::Function;

/// How many different results are remembered.
const MAX_OBSERVERS: usize = 1024;

pub struct Launch {
    /// What each of the first threads does first.
    pub threads: Vec<Next>,
    /// What the set-up printed, and what it left unexplored.
    pub record: Record,
    observer: Option<Observer>,
}

/// What the set-up left, from which a report learns what objects are called.
#[derive(Clone, Default)]
pub struct Stage {
    pub heap: Memory,
    /// The object that a test's actors share.
    pub state: Option<Arc<Object>>,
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

    /// What the observer will start with.
    pub(super) fn observed(&self) -> impl Iterator<Item = Arc<Object>> {
        self.observer.iter().flat_map(|observer| &observer.thread.top.values).filter_map(|it| it.datum.object.clone())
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
        let alone = |first: Next, record| Launch { threads: vec![first], record, observer: None };
        let SetUp { start, helper, .. } = match self.set_up(subject) {
            Ok(set_up) => set_up,
            Err(halt) => {
                let halt = Halt { stop: halt.stop.clone(), thread: Thread { number: 0, ..halt.thread.clone() } };
                return alone(Next::Halt(Arc::new(halt)), Record::default());
            }
        };
        (self.heap, self.is_alone) = (helper.memory, false);
        let record = Arc::unwrap_or_clone(helper.record);
        let state = if let Start::Actors(objects, _) = &start { objects[1].datum.object.clone() } else { None };
        *self.world.stage.lock() = Stage { heap: self.heap.clone(), state };
        match (start, subject) {
            (Start::Main(main), _) => {
                self.made_alone = main.objects_made;
                alone(self.run(self.with_barriers(*main)), record)
            }
            (Start::Actors(objects, own), Subject::Test(test)) => {
                self.launch_actors(test, *objects, own, record, helper.time)
            }
            (Start::Actors(..), _) => unreachable!("a world has one sort of subject"),
        }
    }

    fn launch_actors(
        &mut self,
        test: &Test,
        objects: [Value; 3],
        own: Vec<Value>,
        record: Record,
        time: Time,
    ) -> Launch {
        let callers = test.calls.iter().flat_map(|calls| calls.strands[..test.racers()].iter().enumerate());
        let scripts = test.actors.iter().chain(&test.signal).map(script::actor);
        let scripts = scripts.chain(callers.map(|(thread, moves)| script::caller(thread, moves)));
        let scripts = scripts.chain(test.result.map(|_| script::observer(test)));
        let thread = |((number, script), object): ((ThreadId, Function), &Value)| {
            let arguments = objects.iter().chain(&own[..1]).cloned();
            Thread {
                object: object.datum.object.clone(),
                time,
                ..Thread::new(number, self.codes.script(script), arguments)
            }
        };
        let mut threads: Vec<Thread> = (0..).zip(scripts).zip(&own).map(thread).collect();
        let [_, _, result] = objects.map(|value| value.datum.object);
        let observer =
            result.and_then(|result| Some(Observer { thread: threads.pop()?, result, known: Mutex::default() }));
        self.registers = observer.as_ref().map(|observer| (observer.thread.number, observer.result.id));
        Launch { threads: threads.into_iter().map(|thread| self.run(thread)).collect(), record, observer }
    }
}
