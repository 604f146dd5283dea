//! Walks paths through a function, and asks of each pair of accesses on one whether the CPU orders it.

use fastrand::Rng;

use super::generate::Kinds;
use crate::barriers::{Callees, Effects, Form, Strategy, Target};
use crate::ir::{Block, Function, Mode, Op, Orderings, Terminator, Value};

const PATHS: usize = 24;
const MOST_EVENTS: usize = 60;

#[derive(Clone, Copy, Debug, Default)]
struct Access {
    value: Option<Value>,
    is_store: bool,
    acquires: bool,
    releases: bool,
    /// A volatile access or a monitor operation.
    is_sequential: bool,
    is_volatile: bool,
    form: Option<Form>,
    /// It may not happen, so it cannot be a link between two others.
    is_possible: bool,
    /// To an object that no other thread can see yet.
    is_private: bool,
    /// The set of releasing stores to the object that it publishes. What precedes one of them must be
    /// ordered before that store, or else before this one.
    publishes_releases: u128,
    /// The stores before this index must be ordered before it, as must the allocation.
    publishes_stores_after: usize,
    publishes_allocation: Option<usize>,
}

/// An object that was made on this path and is not yet published.
struct Private {
    value: Value,
    allocation: usize,
    frozen: usize,
    released: u128,
}

struct Path<'a> {
    function: &'a Function,
    strategy: Strategy,
    target: &'a Target,
    random: &'a mut Rng,
    accesses: Vec<Access>,
    /// Each with the number of accesses before it.
    barriers: Vec<(usize, Orderings)>,
    private: Vec<Private>,
}

pub fn check(function: &Function, strategy: Strategy, target: &Target, seed: u64) -> Result<(), String> {
    let random = &mut Rng::with_seed(seed);
    (0..PATHS).try_for_each(|_| {
        let mut path = Path { function, strategy, target, random, accesses: vec![], barriers: vec![], private: vec![] };
        path.walk();
        path.check()
    })
}

impl Path<'_> {
    fn walk(&mut self) {
        self.unseen(Effects { loads: true, stores: true, ..Effects::default() }, None);
        let mut block = Block::ENTRY;
        for _ in 0..12 {
            let data = &self.function[block];
            for &value in &data.body {
                self.instruction(value);
                let escapes = self.function[value].op.can_throw() && self.function.tried(block) != Some(value);
                if escapes && self.random.u32(..8) == 0 {
                    return self.leave(true);
                }
            }
            let edges = data.end.edges().collect::<Vec<_>>();
            if edges.is_empty() {
                return self.leave(matches!(data.end, Terminator::Throw(_)));
            } else if self.accesses.len() > MOST_EVENTS {
                return;
            }
            let edge = self.random.usize(..edges.len());
            if edge == 1 && matches!(data.end, Terminator::Try { .. }) {
                self.raise();
            }
            block = edges[edge].target;
        }
    }

    fn raise(&mut self) {
        if self.strategy.fences_exceptions() {
            self.barriers.push((self.accesses.len(), Orderings::ALL));
        }
    }

    fn leave(&mut self, throws: bool) {
        if throws {
            self.raise();
        }
        self.unseen(Effects::ANYTHING, None);
    }

    /// Code out of sight. It pays for its own volatile accesses, but not for ours.
    fn unseen(&mut self, effects: Effects, given: Option<Value>) {
        let possible = Access { is_possible: true, ..Access::default() };
        let form = self.target.ordered_accesses.then_some(Form::Acquire);
        if effects.volatile_loads {
            self.accesses.push(Access { is_sequential: true, is_volatile: true, form, ..possible });
        }
        if effects.loads {
            self.accesses.push(possible);
        }
        if effects.stores {
            self.accesses.push(Access { is_store: true, ..possible });
            given.into_iter().for_each(|object| self.publish(object));
        }
    }

    /// By the last access.
    fn publish(&mut self, object: Value) {
        if let Some(index) = self.private.iter().position(|private| private.value == object) {
            let (private, store) = (self.private.remove(index), self.accesses.last_mut().unwrap());
            store.publishes_allocation = Some(private.allocation);
            (store.publishes_stores_after, store.publishes_releases) = (private.frozen, private.released);
        }
    }

    fn instruction(&mut self, value: Value) {
        match self.function[value].op {
            Op::Barrier(ref barrier) => {
                let orders = self.target.instruction(barrier).map(|instruction| instruction.orders);
                self.barriers.extend(orders.map(|orders| (self.accesses.len(), orders)));
            }
            Op::Load(place, mode) => self.access(value, place.object(), false, mode),
            Op::Store(place, stored, mode) => {
                self.access(value, place.object(), true, mode);
                self.publish(stored);
            }
            Op::Update(place, update, mode) => {
                self.access(value, place.object(), false, mode);
                if !update.may_fail() || self.random.bool() {
                    self.access(value, place.object(), true, mode);
                }
            }
            Op::Lock(object) => self.access(value, Some(object), false, Mode::Volatile),
            Op::Unlock(object) => self.access(value, Some(object), true, Mode::Volatile),
            Op::Call(dispatch, method, ref arguments) => {
                self.unseen(Kinds.effects(dispatch, method), arguments.first().copied());
            }
            Op::New(_) => {
                self.private.retain(|private| private.value != value);
                self.private.push(Private { value, allocation: self.accesses.len(), frozen: 0, released: 0 });
                self.accesses.push(Access { value: Some(value), is_store: true, ..Access::default() });
            }
            Op::Freeze(object) => {
                let frozen = self.private.iter_mut().filter(|private| private.value == object);
                frozen.for_each(|private| private.frozen = self.accesses.len());
            }
            _ => {}
        }
    }

    fn access(&mut self, value: Value, object: Option<Value>, is_store: bool, mode: Mode) {
        let op = &self.function[value].op;
        let is_sequential = mode == Mode::Volatile;
        let releases = is_store && (is_sequential || mode == Mode::Release);
        let private = self.private.iter_mut().find(|private| Some(private.value) == object);
        let private = private.filter(|_| self.strategy == Strategy::Optimal);
        self.accesses.push(Access {
            value: Some(value),
            is_store,
            acquires: !is_store && (is_sequential || mode == Mode::Acquire),
            releases,
            is_sequential,
            is_volatile: is_sequential && op.access().is_some(),
            form: Some(self.target.form(op)),
            // A biased lock has no atomic instruction, so others cannot lean on a monitor's.
            is_possible: op.access().is_none() && self.target.form(op) == Form::Full,
            is_private: private.is_some(),
            ..Access::default()
        });
        if let Some(private) = private.filter(|_| releases) {
            private.released |= 1 << (self.accesses.len() - 1);
        }
    }

    fn check(&self) -> Result<(), String> {
        // For each access, the set of those that are ordered before it.
        let mut before: Vec<u128> = Vec::new();
        for (second, later) in self.accesses.iter().enumerate() {
            let mut set = 0;
            for first in (0..second).filter(|&first| self.is_kept(first, second)) {
                set |= 1 << first | if self.accesses[first].is_possible { 0 } else { before[first] };
            }
            before.push(set);
            for (first, earlier) in self.accesses[..second].iter().enumerate() {
                let lacks_sync = !self.target.multi_copy_atomic
                    && self.is_volatile_pair(first, second)
                    && !self.between(first, second).any(|orders| orders == Orderings::ALL);
                let mut releases = (first + 1..second).filter(|release| later.publishes_releases & 1 << release != 0);
                let is_owed = releases.any(|release| before[release] & 1 << first == 0);
                if lacks_sync || ((is_owed || self.is_needed(first, second)) && set & 1 << first == 0) {
                    return Err(format!("nothing orders {earlier:?} before {later:?}"));
                }
            }
        }
        Ok(())
    }

    fn between(&self, first: usize, second: usize) -> impl Iterator<Item = Orderings> {
        self.barriers.iter().filter(move |(at, _)| first < *at && *at <= second).map(|&(_, orders)| orders)
    }

    fn is_volatile_pair(&self, first: usize, second: usize) -> bool {
        let (earlier, later) = (self.accesses[first], self.accesses[second]);
        let counts = |access: Access| access.is_volatile && !access.is_private;
        counts(earlier) && counts(later) && earlier.value.is_some() && earlier.value != later.value
    }

    /// The table, and the rules for allocation, final fields and publication.
    fn is_needed(&self, first: usize, second: usize) -> bool {
        let (earlier, later) = (self.accesses[first], self.accesses[second]);
        let is_one_update = earlier.value == later.value && second == first + 1;
        let store_load = earlier.releases && earlier.is_sequential && later.is_sequential && !later.is_store;
        !is_one_update
            && ((earlier.acquires && !earlier.is_private)
                || (later.releases && !later.is_private)
                || (store_load && !earlier.is_private && !later.is_private)
                || later.publishes_allocation == Some(first)
                || (earlier.is_store && first < later.publishes_stores_after))
    }

    /// Whether the CPU keeps this pair in order, with no third access to help.
    fn is_kept(&self, first: usize, second: usize) -> bool {
        let (earlier, later) = (self.accesses[first], self.accesses[second]);
        let kind = match (earlier.is_store, later.is_store) {
            (false, false) => Orderings::LOAD_LOAD,
            (false, true) => Orderings::LOAD_STORE,
            (true, true) => Orderings::STORE_STORE,
            (true, false) => Orderings::STORE_LOAD,
        };
        let has = |access: Access, forms: &[Form]| access.form.is_some_and(|form| forms.contains(&form));
        let acquires = |access: Access| !access.is_store && has(access, &[Form::Acquire, Form::AcquireRelease]);
        let releases = |access: Access| access.is_store && has(access, &[Form::Release, Form::AcquireRelease]);
        self.target.implicit.contains(kind)
            || self.between(first, second).any(|orders| orders.contains(kind))
            || has(earlier, &[Form::Full, Form::WeakAcquire])
            || has(later, &[Form::Full])
            || acquires(earlier)
            || releases(later)
            || (releases(earlier) && acquires(later))
            || (earlier.value.is_some() && earlier.value == later.value && second == first + 1 && later.is_store)
    }
}
