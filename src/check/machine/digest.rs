//! A hash of all that a program's future depends on, which leaves out what things are called.
//!
//! Two states get one hash if they differ only in the numbers of threads and objects, in garbage, in values
//! that no instruction will use, and in variables that nobody reads. Their futures are then the same but
//! for those numbers. So identical threads need no rule of their own: they are put in order of what they
//! are doing, and objects are numbered as they are reached from there.
//!
//! That a variable is never read is learnt, as sharing is: if one that was left out is read after all,
//! the round is thrown away. What has been learnt of an object's sharing is part of its hash, so that a
//! conflict which one state's future would bring to light, the other's does too.
//!
//! A hash has 128 bits, and the hashes of its parts 64. Two states that differ share one only by that chance.

use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use foldhash::quality::FixedState;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::memory::{Chunks, Memory};
use super::runner::Runner;
use super::sharing::Users;
use super::taint::Stamp;
use super::thread::{Frame, Record, Stop, Thread};
use super::value::{Datum, Object, Word};
use super::{Launch, Machine, World, hash, joins};
use crate::check::action::{Location, ThreadId};

/// An array of the set-up's with more elements than this is not worth looking through in every state.
const LONGEST_ANONYMOUS: u32 = 64;
const MOST_ANONYMOUS: usize = 1024;

/// The set-up's objects that go by their ids, and so are hashed only where they have changed since. These
/// are the ones that a static field or a test's state leads to, and large ones. None of them leads to any other.
pub struct Named(FxHashMap<u64, Arc<Object>>);

impl Named {
    /// `memory` is what the threads have written so far. The other objects of the set-up are copied into it.
    pub fn new(machine: &Machine, launch: &Launch, threads: &[&Thread], memory: &mut Memory) -> Named {
        let heap = machine.heap.chunks();
        let held = |id: u64| heap.of(id).filter_map(|(_, value)| value.datum.object.clone());
        let close = |found: &mut FxHashMap<u64, Arc<Object>>, mut pending: Vec<Arc<Object>>| {
            while let Some(object) = pending.pop() {
                if found.insert(object.id, object.clone()).is_none() {
                    pending.extend(held(object.id).chain(object.initial.iter().filter_map(|it| it.object.clone())));
                }
            }
        };
        let mut named = FxHashMap::default();
        close(&mut named, machine.world.constants().into_iter().chain(launch.observed()).collect());
        let mut all = named.clone();
        close(&mut all, heap.objects().flat_map(held).collect());
        let values = threads.iter().flat_map(|thread| thread.frames().flat_map(|frame| &frame.values));
        let written = memory.chunks();
        let values = values.chain(written.objects().flat_map(|id| written.of(id)).map(|(_, value)| value));
        let own = threads.iter().filter_map(|thread| thread.object.clone());
        close(&mut all, values.filter_map(|value| value.datum.object.clone()).chain(own).collect());
        let are_many = all.len() - named.len() > MOST_ANONYMOUS;
        close(&mut named, all.into_values().filter(|it| are_many || it.length > LONGEST_ANONYMOUS).collect());
        for id in heap.objects().filter(|id| !named.contains_key(id)) {
            for (slot, value) in heap.of(id) {
                if memory.get(id, slot).is_none() {
                    memory.set(id, slot, value.clone());
                }
            }
        }
        Named(named)
    }

    fn has(&self, id: u64) -> bool {
        World::is_constant_id(id) || self.0.contains_key(&id)
    }
}

/// A hash that is good enough to be added to others.
pub fn mix(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

/// A thread as the digest sees it.
pub struct Member<'a> {
    pub runner: &'a Runner,
    /// The threads that it has yet to join before it does anything else.
    pub joins: &'a [ThreadId],
    /// Anything else that sets it apart.
    pub mark: u64,
}

/// It is kept from one state to the next for its memory.
pub struct Digest<'a> {
    machine: &'a Machine<'a>,
    named: Named,
    words: Vec<u64>,
    /// By thread. One that does not exist keeps its number, above all places.
    places: Vec<u64>,
    /// The threads that are in the middle of `Object.wait`.
    waiting: Vec<ThreadId>,
    numbers: FxHashMap<u64, u64>,
    /// In order of number.
    reached: Vec<Arc<Object>>,
}

impl<'a> Digest<'a> {
    pub fn new(machine: &'a Machine<'a>, named: Named) -> Digest<'a> {
        let (words, places, waiting, numbers, reached) = Default::default();
        Digest { machine, named, words, places, waiting, numbers, reached }
    }

    /// Takes in a state, and throws the garbage out of its memory if there is much.
    pub fn take(&mut self, members: &[Member], memory: &mut Memory) {
        self.words.clear();
        self.numbers.clear();
        self.reached.clear();
        let mut order: SmallVec<[(u64, &Member); 16]> = members.iter().map(|it| (self.outline(it), it)).collect();
        order.sort_by_key(|&(outline, _)| outline);
        self.places.clear();
        self.waiting.clear();
        let threads = members.iter().map(|member| &member.runner.thread);
        self.waiting.extend(threads.filter(|thread| thread.summary.is_some()).map(|thread| thread.number));
        for (place, (_, member)) in (0..).zip(&order) {
            let number = usize::from(member.runner.thread.number);
            self.places.resize(self.places.len().max(number + 1), u64::MAX);
            self.places[number] = place;
        }
        order.iter().for_each(|(_, member)| self.add_thread(member));
        // Off the heap, a number leads to an object.
        self.machine.world.blocks().iter().for_each(|block| self.add_datum(block));
        let chunks = memory.chunks();
        for id in chunks.objects() {
            let named = self.named.0.get(&id).cloned().or_else(|| self.machine.world.constant_with(id));
            named.iter().for_each(|object| self.add_changes(object, &chunks));
        }
        let mut described = 0;
        while let Some(object) = self.reached.get(described).cloned() {
            self.add_object(&object, &chunks);
            described += 1;
        }
        for (_, member) in &order {
            let lookup = member.runner.thread.lookup.map(|lookup| mix((lookup.origin, self.name(lookup.seen))));
            self.words.push(lookup.unwrap_or(0));
            for &(monitor, count) in &member.runner.thread.monitors {
                self.words.extend([
                    self.place_of(member.runner.thread.number),
                    self.name(monitor).unwrap_or(0),
                    count.into(),
                ]);
            }
        }
        let garbage = chunks.objects().filter(|&id| self.name(id).is_none()).count();
        if garbage > 16 + self.reached.len() {
            *memory = chunks.keeping(|id| self.name(id).is_some());
        }
    }

    /// The threads that alone have used some slot of a named object. Were another to stand for such a thread, a
    /// conflict over that slot could stay hidden.
    pub fn sole_users(&self) -> FxHashSet<ThreadId> {
        let constants = self.machine.world.constants();
        let users = self.named.0.values().chain(&constants).flat_map(|object| object.usage.users(self.machine.round));
        users.filter_map(|users| if let Users::One(thread, _) = users { Some(thread) } else { None }).collect()
    }

    pub fn finish(&mut self, rest: impl IntoIterator<Item = u64>) -> [u64; 2] {
        self.words.extend(rest);
        [1, 2].map(|seed| FixedState::with_seed(seed).hash_one(&self.words))
    }

    pub fn place_of(&self, thread: ThreadId) -> u64 {
        let place = self.places.get(usize::from(thread)).filter(|&&place| place != u64::MAX);
        place.copied().unwrap_or(1 << 32 | u64::from(thread))
    }

    /// `None` for garbage.
    pub fn location(&self, location: Location) -> Option<(u64, u64)> {
        Some((self.name(location.object)?, self.slot_name(location.slot)))
    }

    fn name(&self, id: u64) -> Option<u64> {
        self.numbers.get(&id).copied().or(self.named.has(id).then_some(id))
    }

    fn slot_name(&self, slot: u32) -> u64 {
        match Word::of_slot(slot) {
            Some(Word::Notified(thread)) => 1 << 63 | self.place_of(thread),
            _ => slot.into(),
        }
    }

    /// Threads that can change places have the same outline.
    fn outline(&self, member: &Member) -> u64 {
        let thread = &member.runner.thread;
        let mut outline = hash((member.mark, member.joins.len(), thread.monitors.len(), thread.summary.map(|it| it.1)));
        for (frame, live) in live_frames(member.runner) {
            outline = hash((outline, frame.code.function.method(), frame.block, frame.next));
            for (datum, needed) in live {
                let is_anonymous = datum.object.as_ref().is_some_and(|object| !self.named.has(object.id));
                outline = hash((outline, if is_anonymous { 1 } else { datum.bits & needed }));
            }
        }
        outline
    }

    fn add_thread(&mut self, member: &Member) {
        let Runner { thread, next, .. } = member.runner;
        // What is left out only prunes, orders under a CPU's model, or numbers what the thread makes.
        let Thread {
            object,
            caught,
            answers,
            summary,
            early_classes,
            is_daemon,
            record,
            number: _,
            top: _,
            callers: _,
            monitors: _,
            memory: _,
            events: _,
            steps: _,
            pace: _,
            tested: _,
            fenced: _,
            passed: _,
            loops: _,
            pauses: _,
            classes: _,
            objects_made: _,
            children: _,
            returned: _,
            last_swallowed: _,
            look: _,
            lookup: _,
            time,
            seeds,
            shown,
        } = &**thread;
        let stop = next.as_ref().err().map(std::mem::discriminant);
        let joins = member.joins.iter().map(|&joined| mix(self.place_of(joined))).fold(0, u64::wrapping_add);
        let Record {
            printed,
            last_print,
            exit,
            result,
            failure,
            unexplored,
            swallowed,
            lost_entry,
            exceptions: _,
            result_events: _,
            has_tainted_result: _,
        } = &**record;
        let record = (
            printed,
            last_print.filter(|_| *is_daemon || matches!(next, Err(Stop::Exited))),
            exit,
            // An outcome says whose each result is.
            (result, result.first().map(|_| thread.number)),
            failure,
            unexplored,
            swallowed,
            lost_entry,
        );
        self.words.extend([mix((member.mark, stop, record, is_daemon)), joins]);
        if member.runner.has_returned() {
            return;
        }
        let (answers, summary) =
            summary.map_or((&answers[..], None), |(spent, summary)| (&answers[spent..], Some(summary)));
        let early_classes = early_classes.iter().map(mix).fold(0, u64::wrapping_add);
        self.words.extend([mix((time, seeds, shown, summary, answers.len(), thread.callers.len())), early_classes]);
        self.add_datum(&object.clone().map_or(Datum::ZERO, Datum::from));
        answers.iter().chain([caught]).for_each(|value| self.add_datum(&value.datum));
        for (frame, live) in live_frames(member.runner) {
            let position =
                u64::from(frame.block.as_u32()) << 32 | (frame.next as u64) << 1 | u64::from(frame.makes_exception);
            self.words.extend([Arc::as_ptr(&frame.code) as u64, position]);
            self.add_datum(&Datum { stamp: frame.taint, ..Datum::ZERO });
            live.for_each(|(datum, needed)| match needed {
                u64::MAX => self.add_datum(datum),
                _ => self.add_datum(&Datum { bits: datum.bits & needed, object: None, ..*datum }),
            });
        }
    }

    fn add_datum(&mut self, datum: &Datum) {
        let word = match &datum.object {
            Some(object) if !self.named.has(object.id) => *self.numbers.entry(object.id).or_insert_with(|| {
                self.reached.push(object.clone());
                self.reached.len() as u64
            }),
            _ => datum.bits,
        };
        self.words.push(if datum.stamp == Stamp::NONE { word } else { mix((word, datum.stamp)) });
    }

    fn add_changes(&mut self, object: &Arc<Object>, chunks: &Chunks) {
        let before = self.words.len();
        self.add_slots(object, chunks, |slot| self.machine.initial(object, slot));
        if self.words.len() > before {
            self.words.extend([u64::MAX, object.id]);
        }
    }

    fn add_object(&mut self, object: &Arc<Object>, chunks: &Chunks) {
        let users = (0u32..).zip(object.usage.users(self.machine.round)).fold(0, |known, (index, users)| match users {
            Users::None => known,
            Users::One(thread, has_written) => mix((known, index, self.place_of(thread), has_written)),
            Users::Readers | Users::Shared => mix((known, index, users)),
        });
        self.words.extend([hash(object.shape.name), object.length.into(), users]);
        object.initial.iter().for_each(|datum| self.add_datum(datum));
        self.add_slots(object, chunks, |slot| object.initial.get(slot as usize).cloned());
        self.words.push(u64::MAX);
    }

    /// Those that somebody reads, and that no longer hold what they did at first.
    fn add_slots(&mut self, object: &Object, chunks: &Chunks, initial: impl Fn(u32) -> Option<Datum>) {
        let mut notified: SmallVec<[(ThreadId, u64); 4]> = SmallVec::new();
        for (slot, value) in chunks.of(object.id) {
            let first = initial(slot).unwrap_or(Datum::ZERO);
            // Bytes that are joined begin as what the separate ones held.
            let is_joined = Word::of_slot(slot).is_none() && joins::parts(slot).is_some();
            let is_unchanged = !is_joined && (value.bits(), value.datum.stamp) == (first.bits, first.stamp);
            if is_unchanged || object.usage.can_be_left_out(slot) {
                continue;
            }
            let bits = value.bits();
            match Word::of_slot(slot) {
                Some(Word::Notified(thread)) => notified.push((thread, bits)),
                Some(Word::Waiters) => self.words.extend([slot.into(), self.set(bits)]),
                Some(Word::Started) => self.words.extend([slot.into(), self.place_of((bits - 1) as ThreadId)]),
                Some(
                    Word::Monitor
                    | Word::Ended
                    | Word::Interrupted
                    | Word::Permit
                    | Word::State
                    | Word::Live
                    | Word::Contract
                    | Word::Initialisation
                    | Word::Output,
                )
                | None => {
                    self.words.push(slot.into());
                    self.add_datum(&value.datum);
                }
            }
        }
        // A notification is read only by its waiter, and by a waiter that was preferred to that one.
        let is_awaited = |&&(thread, _): &&(ThreadId, u64)| self.waiting.contains(&thread);
        let rivals = || {
            notified.iter().filter(is_awaited).filter(|it| it.1 > 1).map(|it| self.machine.world.threads_in(it.1 >> 1))
        };
        let read = notified.iter().filter(|it| is_awaited(it) || rivals().any(|rivals| rivals.contains(&it.0)));
        let sum = read
            .map(|&(thread, bits)| mix((self.place_of(thread), bits & 1, self.set(bits >> 1))))
            .fold(0, u64::wrapping_add);
        self.words.extend((sum != 0).then_some(sum));
    }

    fn set(&self, set: u64) -> u64 {
        let threads = (set != 0).then(|| self.machine.world.threads_in(set));
        threads
            .iter()
            .flat_map(|threads| threads.iter())
            .map(|&thread| mix(self.place_of(thread)))
            .fold(0, u64::wrapping_add)
    }
}

/// Each frame of a thread that has not ended, with what it still needs, and which bits of that. A caller goes on after its call.
fn live_frames(runner: &Runner) -> impl Iterator<Item = (&Frame, impl Iterator<Item = (&Datum, u64)>)> {
    let has_ended = runner.has_returned();
    runner.thread.frames().enumerate().filter(move |_| !has_ended).map(|(depth, frame)| {
        let call = frame.instruction().filter(|_| depth > 0);
        let live = frame.code.live_at(frame.block, frame.next + usize::from(call.is_some()));
        let live = live.iter().filter(move |&&id| Some(id) != call);
        (frame, live.map(|&id| (&frame.values[id.as_u32() as usize].datum, frame.code.needed_bits(id))))
    })
}
