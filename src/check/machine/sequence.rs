//! Makes a scenario's calls one at a time: those that come before its race, and all of them for its oracle.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::early::can_be_early;
use super::set_up::{SetUp, Start};
use super::thread::{Frame, Stop, Thread};
use super::value::{Datum, Object, Value};
use super::{Halt, Machine, World, mix};
use crate::check::Subject;
use crate::harness::structure::{Caller, MOST_THREADS};
use crate::ir::MethodRef;

/// An object, after some calls.
#[derive(Clone)]
pub struct Moment {
    /// It makes every call, in the name of the caller. Its memory is what has changed since the object was made.
    helper: Thread,
    /// The locks that each caller holds.
    held: [SmallVec<[(u64, u32); 2]>; MOST_THREADS + 2],
}

pub struct Sequencer<'a> {
    pub machine: Machine<'a>,
    object: Value,
    /// Each caller's `Thread`.
    callers: Vec<Option<Arc<Object>>>,
    /// The objects that were there before any call.
    old: FxHashMap<u64, Arc<Object>>,
    made_before: u32,
}

impl Machine<'_> {
    pub(super) fn make_calls_before(&self, mut set_up: SetUp, subject: &Subject) -> Result<SetUp, Arc<Halt>> {
        if let (Some(calls), Start::Actors(objects, _)) = (subject.calls(), &set_up.start) {
            for &method in &calls.before {
                set_up.helper = self.make_call(set_up.helper, method, &objects[1])?;
            }
        }
        Ok(set_up)
    }

    fn make_call(&self, helper: Thread, method: MethodRef, object: &Value) -> Result<Thread, Arc<Halt>> {
        let code = match self.codes.get(method) {
            Ok(code) => code.expect("it is generated"),
            Err(limit) => {
                return Err(Arc::new(Halt { stop: Stop::Cut { limit, origin: helper.origin() }, thread: helper }));
            }
        };
        let (known, top) = (helper.classes.len(), Frame::new(code, [object.clone()], helper.top.context));
        let (thread, stop) = self.run_alone(Thread { top, ..helper });
        // The set-up that all scenarios share can initialise these once.
        for &class in thread.classes.iter().skip(known).filter(|&&class| can_be_early(self.world, class)) {
            if self.world.initialise_early(class) {
                self.outdate();
            }
        }
        if matches!(stop, Stop::Returned(_)) { Ok(thread) } else { Err(Arc::new(Halt { stop, thread })) }
    }
}

impl<'a> Sequencer<'a> {
    /// With the moment when the object has just been made. `subject` is a scenario with no calls.
    pub fn new(mut machine: Machine<'a>, subject: &Subject) -> Result<(Sequencer<'a>, Moment), Arc<Halt>> {
        machine.world.needs_thread_objects.store(true, std::sync::atomic::Ordering::Relaxed);
        let SetUp { start: Start::Actors(objects, own), mut helper, .. } = machine.set_up(subject)? else {
            unreachable!("a scenario is a test")
        };
        (machine.codes, machine.heap) = (&machine.world.plain, std::mem::take(&mut helper.memory));
        let (object, chunks) = (objects[1].clone(), machine.heap.chunks());
        let held = chunks.objects().flat_map(|id| chunks.of(id)).map(|(_, value)| value).chain([&object]);
        let old = held.filter_map(|value| value.datum.object.clone()).map(|it| (it.id, it)).collect();
        let callers = [helper.object.clone()].into_iter().chain(own.into_iter().map(|it| it.datum.object)).collect();
        let made_before = helper.objects_made;
        Ok((Sequencer { machine, object, callers, old, made_before }, Moment { helper, held: Default::default() }))
    }

    /// The call's result, whether that is tainted, and the moment after it.
    pub fn call(
        &self,
        before: &Moment,
        caller: Caller,
        method: MethodRef,
    ) -> Result<(String, bool, Moment), Arc<Halt>> {
        let (caller, Moment { helper, mut held }) = (caller.number() as usize, before.clone());
        let (object, monitors) = (self.callers[caller].clone(), std::mem::take(&mut held[caller]));
        let mut helper = self.machine.make_call(Thread { object, monitors, ..helper }, method, &self.object)?;
        held[caller] = std::mem::take(&mut helper.monitors);
        let record = std::mem::replace(&mut helper.record, before.helper.record.clone());
        Ok((record.result.last().cloned().unwrap_or_default(), record.has_tainted_result, Moment { helper, held }))
    }

    /// Two moments have one digest if they differ only in garbage, and in the addresses of new objects.
    pub fn digest(&self, moment: &Moment) -> u64 {
        let chunks = moment.helper.memory.chunks();
        let is_old = |id: u64| World::is_constant_id(id) || (id as u32) < self.made_before;
        let (mut words, mut reached): (Vec<u64>, Vec<Arc<Object>>) = Default::default();
        let mut numbers: FxHashMap<u64, u64> = FxHashMap::default();
        let mut word = |datum: &Datum, reached: &mut Vec<Arc<Object>>| match &datum.object {
            Some(object) if !is_old(object.id) => *numbers.entry(object.id).or_insert_with(|| {
                reached.push(object.clone());
                reached.len() as u64
            }),
            _ => datum.bits,
        };
        for id in chunks.objects().filter(|&id| is_old(id)) {
            let object = self.old.get(&id).cloned().or_else(|| self.machine.world.constant_with(id));
            let at_first = |slot: u32| Some(self.machine.initial(object.as_ref()?, slot).map_or(0, |it| it.bits));
            for (slot, value) in chunks.of(id).filter(|&(slot, value)| at_first(slot) != Some(value.bits())) {
                words.extend([id, slot.into(), word(&value.datum, &mut reached)]);
            }
        }
        let mut described = 0;
        while let Some(object) = reached.get(described).cloned() {
            words.extend([u64::MAX, mix(object.shape.name), object.length.into()]);
            words.extend(object.initial.iter().map(|datum| word(datum, &mut reached)));
            let at_first = |slot: u32| object.initial.get(slot as usize).map_or(0, |it| it.bits);
            for (slot, value) in chunks.of(object.id).filter(|&(slot, value)| at_first(slot) != value.bits()) {
                words.extend([slot.into(), word(&value.datum, &mut reached)]);
            }
            described += 1;
        }
        mix((words, &moment.held))
    }
}
