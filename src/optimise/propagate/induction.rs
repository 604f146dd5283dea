//! Gathers what each block parameter receives, and bounds those of loop headers for the next walk.
//!
//! A parameter that is only ever added to, with no overflow, never falls below its first value.

use cranelift_entity::SecondaryMap;
use smallvec::{SmallVec, smallvec};

use crate::ir::{Function, Op, Value};
use crate::optimise::analysis::Known;

/// How many values may lie on the way round a loop.
const LONGEST_CYCLE: usize = 32;

#[derive(Default)]
pub struct Inputs {
    params: SecondaryMap<Value, Received>,
    steps: SecondaryMap<Value, SmallVec<[(Value, Trend); 1]>>,
    /// The parameters that had not received everything when their block was visited.
    watched: Vec<Value>,
}

#[derive(Clone, Default)]
struct Received {
    /// Each with whether it comes round a cycle.
    values: SmallVec<[(Value, bool); 2]>,
    first: Option<Known>,
    all: Option<Known>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trend {
    Rising,
    Falling,
}

impl Inputs {
    pub fn add(&mut self, param: Value, value: Value, known: Known, is_late: bool) {
        let received = &mut self.params[param];
        if received.values.last() != Some(&(value, is_late)) {
            received.values.push((value, is_late));
        }
        received.all = Some(received.all.map_or(known, |all| all.union(known)));
        if !is_late {
            received.first = Some(received.first.map_or(known, |first| first.union(known)));
        }
    }

    pub fn known(&self, param: Value) -> Option<Known> {
        self.params[param].all
    }

    /// The one value that a parameter receives.
    pub fn only(&self, param: Value) -> Option<Value> {
        match self.params[param].values[..] {
            [(value, _)] => Some(value),
            _ => None,
        }
    }

    pub fn watch(&mut self, param: Value) {
        self.watched.push(param);
    }

    /// Notes that `value` is never below `base` if rising, or never above it if falling.
    pub fn step(&mut self, value: Value, base: Value, trend: Trend) {
        self.steps[value].push((base, trend));
    }

    pub fn prove(&self, function: &Function, proved: &mut SecondaryMap<Value, Option<Known>>) {
        for &param in &self.watched {
            let Received { first: Some(first), all: Some(mut known), .. } = self.params[param] else { continue };
            if self.keeps(function, param, Trend::Rising) {
                known.range.low = first.range.low;
            }
            if self.keeps(function, param, Trend::Falling) {
                known.range.high = first.range.high;
            }
            proved[param] = Some(known);
        }
    }

    /// Whether each value that comes round to `param` was made from it by steps of one trend.
    fn keeps(&self, function: &Function, param: Value, trend: Trend) -> bool {
        let late = self.params[param].values.iter().filter(|&&(_, is_late)| is_late);
        let mut pending: SmallVec<[Value; 8]> = late.map(|&(value, _)| value).collect();
        let mut seen: SmallVec<[Value; 8]> = smallvec![param];
        while let Some(value) = pending.pop() {
            if seen.contains(&value) {
                continue;
            }
            seen.push(value);
            let is_merge = function[value].op == Op::Param && !self.params[value].values.is_empty();
            let mut bases = self.steps[value].iter().filter(|step| step.1 == trend).map(|step| step.0);
            if seen.len() > LONGEST_CYCLE {
                return false;
            } else if is_merge {
                pending.extend(self.params[value].values.iter().map(|&(input, _)| input));
            } else if let Some(base) = bases.clone().find(|&base| base == param).or_else(|| bases.next()) {
                pending.push(base);
            } else {
                return false;
            }
        }
        true
    }
}
