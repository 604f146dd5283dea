//! The facts that hold at one point of the walk, with the means to forget the latest.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::ir::{Op, Value};
use crate::optimise::analysis::Known;

#[derive(Default)]
pub struct Facts {
    known: SecondaryMap<Value, Option<Known>>,
    ceilings: SecondaryMap<Value, SmallVec<[Ceiling; 2]>>,
    /// The pure instructions that have been computed, and the checks that have passed.
    available: FxHashMap<Op, Value>,
    log: Vec<Change>,
}

/// A value that another does not exceed.
#[derive(Clone, Copy)]
pub struct Ceiling {
    pub value: Value,
    /// Whether the other does not reach it either.
    pub strict: bool,
}

enum Change {
    Known(Value, Option<Known>),
    Ceiling(Value),
    Available(Op),
}

#[derive(Clone, Copy)]
pub struct Mark(usize);

impl Facts {
    pub fn mark(&self) -> Mark {
        Mark(self.log.len())
    }

    pub fn undo(&mut self, mark: Mark) {
        for change in self.log.drain(mark.0..).rev() {
            match change {
                Change::Known(value, known) => self.known[value] = known,
                Change::Ceiling(value) => drop(self.ceilings[value].pop()),
                Change::Available(op) => drop(self.available.remove(&op)),
            }
        }
    }

    pub fn known(&self, value: Value) -> Option<Known> {
        self.known[value]
    }

    /// What holds at a value's definition holds wherever the value exists, so it is never undone.
    pub fn define(&mut self, value: Value, known: Option<Known>) {
        self.known[value] = known;
    }

    pub fn refine(&mut self, value: Value, known: Known) {
        if self.known[value] != Some(known) {
            self.log.push(Change::Known(value, self.known[value].replace(known)));
        }
    }

    /// The latest first.
    pub fn ceilings(&self, value: Value) -> impl Iterator<Item = Ceiling> {
        self.ceilings[value].iter().rev().copied()
    }

    pub fn add_ceiling(&mut self, value: Value, ceiling: Value, strict: bool) {
        self.ceilings[value].push(Ceiling { value: ceiling, strict });
        self.log.push(Change::Ceiling(value));
    }

    pub fn available(&self, op: &Op) -> Option<Value> {
        let may_repeat = op.is_pure() || matches!(op, Op::Check(_) | Op::InitClass(_) | Op::AwaitClass(_));
        may_repeat.then(|| self.available.get(op).copied())?
    }

    pub fn offer(&mut self, op: Op, value: Value) {
        if !self.available.contains_key(&op) {
            self.available.insert(op.clone(), value);
            self.log.push(Change::Available(op));
        }
    }
}
