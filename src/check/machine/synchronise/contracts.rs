//! The cells on which `library/contracts` builds each synchroniser.
//!
//! An operation reads its cell, computes on what it saw, and then updates the cell at once, leaves it or waits.
//! Every access is in the synchronisation order, so a synchroniser has one history. Whether an access also
//! acquires or releases is the contract's to say.
//!
//! Sound because each operation of the real class takes effect at one moment between its call and its return, and
//! orders at least as much. `tests/cli/check/contracts.rs` compares the two.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::{INTERRUPTED, TIMED_OUT, word};
use crate::check::action::{Index, Kind, Purpose};
use crate::check::machine::access::Variable;
use crate::check::machine::interpreter::{Interpreted, Interpreter};
use crate::check::machine::natives::given;
use crate::check::machine::sharing::Birth;
use crate::check::machine::thread::{Thread, Wait};
use crate::check::machine::value::{Datum, Object, Role, Value, Word};
use crate::ir::Orderings;
use crate::name::{Name, name};
use crate::program::native::OnCell;

/// How a cell is accessed, as `Cell` numbers it.
const ACQUIRES: u64 = 1;
const RELEASES: u64 = 2;
const TELLS: u64 = 4;
const UNSEEN: u64 = 8;
const BLIND: u64 = 16;

/// What a thread that is blocked on a contract waits for.
#[derive(Clone)]
pub struct Awaited {
    /// The lock, queue or future, as the program knows it.
    pub object: Datum,
    /// The words between "waits" and the object's name, such as "for an element of".
    pub words: String,
    /// What stands for the lock among its holders' monitors. Empty if it is no lock.
    locks: Vec<u64>,
}

impl Awaited {
    pub fn is_held_by(&self, thread: &Thread) -> bool {
        thread.monitors.iter().any(|(held, _)| self.locks.contains(held))
    }
}

impl Interpreter<'_> {
    pub fn on_cell(&mut self, native: OnCell, arguments: &[Value]) -> Interpreted<Value> {
        Ok(match native {
            OnCell::Open => {
                let [place, how] = given(arguments);
                self.begin_look();
                self.open_cell(place, how.bits())?
            }
            OnCell::Commit => {
                let [place, state, how] = given(arguments);
                self.commit_cell(place, self.object(state)?, how.bits())?;
                self.end_look();
                Value::default()
            }
            OnCell::Leave => {
                self.cell_barrier(Orderings::ACQUIRE)?;
                self.end_look();
                Value::default()
            }
            OnCell::Block => {
                let ending = self.block_on_cell(given(arguments))?;
                self.end_look();
                ending.into()
            }
            OnCell::EditState => {
                let [number, items, at, removed, inserted] = given(arguments);
                let mut items = items.datum.object.as_ref().map_or_else(Vec::new, |items| items.initial.to_vec());
                let at = at.bits() as usize;
                items.splice(at..at + removed.bits() as usize, inserted.datum.object.clone().map(Datum::from));
                self.state(number.bits(), items).into()
            }
            OnCell::Waited => {
                if self.thread.time.waited > 0 {
                    self.note_change(None);
                }
                (self.thread.time.waited as u64).into()
            }
            OnCell::RepeatsTask => {
                self.note_repeat();
                Value::default()
            }
            OnCell::Watch => {
                let [place, aspect, starts] = given(arguments);
                self.watch(&*self.object(place)?, aspect.bits() as u8, starts.bits() != 0)
            }
            OnCell::Holds => self.holding(&arguments[0]).map_or(0, |held| self.thread.monitors[held].1 as i32).into(),
            OnCell::SetHolds => {
                let [lock, count] = given(arguments);
                self.set_holds(lock, count.bits() as u32);
                Value::default()
            }
            OnCell::ReusesWorker => {
                self.machine.world.lessons.lends_threads.store(true, Relaxed);
                let could = arguments[0].bits() != 0;
                (could && self.act(Kind::Choice(2), |action| action.purpose = Purpose::Runtime)?.bits() != 0).into()
            }
            OnCell::WakesForNoReason => self.condition_wakes_spuriously(&arguments[0])?.into(),
        })
    }

    fn cell(&self, place: &Value, orders: bool) -> Interpreted<Variable> {
        Ok(Variable { purpose: Purpose::Contract { orders }, ..word(&self.object(place)?, Word::Contract) })
    }

    /// On a CPU a cell has the barriers of a volatile variable, shared or not.
    fn cell_barrier(&mut self, kinds: Orderings) -> Interpreted<()> {
        match self.machine.codes.target {
            Some(target) if !target.implicit.contains(kinds) => self.order(kinds, Purpose::Runtime),
            _ => Ok(()),
        }
    }

    fn barrier_before_cell(&mut self, how: u64) -> Interpreted<()> {
        // Elsewhere the barrier after an earlier volatile store keeps it ahead of this access.
        let leads =
            self.machine.codes.target.is_some_and(|target| target.ordered_accesses || !target.multi_copy_atomic);
        self.cell_barrier(match how & RELEASES {
            _ if leads => Orderings::ALL,
            0 => Orderings::NONE,
            _ => Orderings::RELEASE,
        })
    }

    fn open_cell(&mut self, place: &Value, how: u64) -> Interpreted<Value> {
        self.barrier_before_cell(how)?;
        let seen = self.read(&self.cell(place, how & ACQUIRES != 0)?)?;
        // All that follows depends on it, but a loop is no more racing for taking a lock than for taking a monitor.
        self.test(&seen);
        let state = seen.datum.object.clone().unwrap_or_else(|| self.state(seen.bits(), Vec::new()));
        Ok(if how & TELLS == 0 { state.into() } else { Value::from(state).depending_on(&seen.reads) })
    }

    fn commit_cell(&mut self, place: &Value, state: Arc<Object>, how: u64) -> Interpreted<()> {
        let cell = self.cell(place, how & RELEASES != 0)?;
        if how & BLIND != 0 {
            self.barrier_before_cell(how)?;
        }
        let has_items = state.initial[1].object.as_ref().is_some_and(|items| items.length > 0);
        let datum = if has_items { state.into() } else { state.initial[0].clone() };
        self.write(&cell, if how & BLIND == 0 { Kind::UpdateWrite } else { Kind::Write }, datum.into())?;
        if how & UNSEEN == 0 {
            self.note_change(Some(&cell.holder));
        }
        self.cell_barrier(Orderings::ALL)
    }

    /// It comes straight after the read that says that the thread cannot go on.
    fn block_on_cell(&mut self, arguments: &[Value; 7]) -> Interpreted<i32> {
        let [place, nanos, is_interruptible, object, words, lock, other_lock] = arguments;
        let since = self.next_event() - Index::from(self.is_shared(&self.cell(place, false)?));
        self.cell_barrier(Orderings::ACQUIRE)?;
        if nanos.bits() == 0 {
            return Ok(TIMED_OUT);
        }
        if is_interruptible.bits() != 0 && self.is_self_interrupted(true)? {
            return Ok(INTERRUPTED);
        }
        let words = self.object(words)?.literal().unwrap_or_default();
        let locks = [lock, other_lock].into_iter().map(Value::bits).filter(|&lock| lock != 0).collect();
        let awaited = Awaited { object: object.datum.clone(), words, locks };
        self.time_out(nanos.bits() as i64, since, Wait::Contract(Arc::new(awaited)))
    }

    /// A `State`, whose first field is its number and whose second is its items.
    fn state(&self, number: u64, items: Vec<Datum>) -> Arc<Object> {
        let items = self.tuple(name!("[Ljava/lang/Object;"), items);
        self.tuple(name!("jfence/internal/State"), vec![Datum::of(number), items.into()])
    }

    /// An object that is never written, and whose id is a hash of what it holds. No thread's id has the top bit.
    fn tuple(&self, class: Name, slots: Vec<Datum>) -> Arc<Object> {
        let world = self.machine.world;
        let shape = world.classes.shape(class, false);
        let mut hasher = DefaultHasher::new();
        // An id is unique only within one execution.
        let identity = |slot: &Datum| (slot.bits, slot.object.as_ref().map(|it| (it.usage.site, it.length)));
        (shape.element.is_some(), slots.len()).hash(&mut hasher);
        slots.iter().for_each(|slot| identity(slot).hash(&mut hasher));
        let (id, usage) = (hasher.finish() | 1 << 63, world.usage(&shape, 0, Birth::default));
        Arc::new(Object { id, shape, length: slots.len() as u32, usage, role: Role::Ordinary, initial: slots.into() })
    }

    /// The round in which a program first asks for something has not kept track of it, and is thrown away.
    /// The set-up keeps track of everything, so that it serves every round.
    fn watch(&mut self, place: &Object, aspect: u8, starts: bool) -> Value {
        let watched = &place.usage.watched;
        if starts && watched.load(Relaxed) & aspect == 0 {
            watched.fetch_or(aspect, Relaxed);
            if !self.machine.is_alone {
                self.machine.outdate();
            }
        }
        (self.machine.is_alone || watched.load(Relaxed) & aspect != 0).into()
    }

    fn set_holds(&mut self, lock: &Value, count: u32) {
        match (self.holding(lock), count) {
            (Some(held), 0) => {
                self.thread.monitors.remove(held);
                self.note_giving_up(lock.bits());
            }
            (Some(held), _) => self.thread.monitors[held].1 = count,
            (None, _) => self.thread.monitors.push((lock.bits(), count)),
        }
    }

    /// Only where the program itself calls `await`. A wake-up that leads straight back to the same call is idle.
    fn condition_wakes_spuriously(&mut self, lock: &Value) -> Interpreted<bool> {
        let condition = self.thread.top.code.function.method().class;
        if !self.machine.is_java || self.thread.platform_call().is_none_or(|called| called.class != condition) {
            return Ok(false);
        }
        if let Some(since) = self.pause(lock.bits()) {
            self.poll_in_vain(since, Wait::Spin)?;
        }
        self.happens_spuriously()
    }
}
