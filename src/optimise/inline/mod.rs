//! Chooses the calls that are worth inlining, by how often they run and how large their callees are.
//!
//! Sound because the callee's instructions run in the same order as before, and a call orders
//! nothing by itself. A synchronized method brings its own lock and unlock.

mod guard;
mod splice;

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::rc::Rc;
use std::sync::Arc;

use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};

use self::guard::guard;
use self::splice::Splicer;
use super::analysis::{boxed_by, size};
use super::context::Context;
use crate::analysis::Shape;
use crate::ir::{Block, Dispatch, Function, MethodRef, Op, Value};

/// No larger than the call that it replaces.
const TRIVIAL: usize = 8;
/// The largest callees of a call that runs now and then, and of one that runs often.
const SMALL: usize = 45;
const LARGE: usize = 260;
/// Past the first size a function takes only small callees, and past the second only trivial ones.
const ROOMY: usize = 1200;
const FULL: usize = 2000;
const LIMIT: usize = 4000;
const DEEPEST: usize = 16;
/// How often a method may appear within itself.
const RECURSION: usize = 2;

#[derive(Default)]
pub struct Inliner {
    callees: FxHashMap<MethodRef, Option<Rc<Callee>>>,
    /// The virtual calls that are what is left behind guards.
    guarded: FxHashSet<Value>,
    /// Boxing is inlined last, so that a box that is only unboxed can go first.
    pub includes_boxing: bool,
}

struct Callee {
    function: Arc<Function>,
    /// Of the blocks that are not cold.
    size: usize,
    /// How often each block runs in one call, or 0 if it is cold.
    frequencies: SecondaryMap<Block, f64>,
}

#[derive(PartialEq)]
struct Call {
    frequency: f64,
    value: Value,
}

impl Eq for Call {}

impl Ord for Call {
    fn cmp(&self, other: &Call) -> Ordering {
        self.frequency.total_cmp(&other.frequency).then(other.value.cmp(&self.value))
    }
}

impl PartialOrd for Call {
    fn partial_cmp(&self, other: &Call) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Inliner {
    /// Inlines the function's calls, and the small callees of those. Says whether there were any.
    ///
    /// Larger ones wait for the next round, when their arguments may have shown them to be dead.
    pub fn round(&mut self, function: &mut Function, context: &mut Context) -> bool {
        let frequencies = warm_frequencies(function);
        let mut calls: BinaryHeap<Call> =
            (function.blocks.keys()).flat_map(|block| calls_in(function, block, frequencies[block])).collect();
        let peak = calls.peek().map_or(1.0, |call| call.frequency.max(1.0));
        let mut total: usize = function.blocks.keys().map(|block| size(function, block)).sum();
        let first_new = function.values.next_key();
        let mut splicer = Splicer::new(function);
        let mut changed = false;
        while let Some(Call { frequency, value }) = calls.pop() {
            let Op::Call(dispatch, method, _) = function[value].op else { continue };
            let allowance = allowance(frequency, peak, total);
            if matches!(dispatch, Dispatch::Static | Dispatch::Direct) {
                let allowance = if value < first_new { allowance } else { allowance.min(SMALL) };
                let Some(callee) = self.callee(function, value, method, allowance, context) else { continue };
                for (original, copy) in splicer.splice(function, value, &callee.function) {
                    total += size(function, copy);
                    calls.extend(calls_in(function, copy, frequency * callee.frequencies[original]));
                }
                changed = true;
            } else if value < first_new && allowance > TRIVIAL && self.guarded.insert(value) {
                for (made, share) in guard(function, value, &mut splicer, context) {
                    self.guarded.insert(made);
                    calls.push(Call { frequency: frequency * share, value: made });
                    changed = true;
                }
            }
        }
        changed
    }

    /// The callee, if it should be inlined at this call.
    fn callee(
        &mut self,
        function: &Function,
        call: Value,
        method: MethodRef,
        allowance: usize,
        context: &Context,
    ) -> Option<Rc<Callee>> {
        let chain = || function.call_chain(function[call].site);
        let repeats = chain().filter(|&(caller, _)| caller == method).count();
        let waits = !self.includes_boxing && boxed_by(&function[call].op).is_some();
        if allowance == 0 || waits || repeats > RECURSION || chain().count() > DEEPEST {
            return None;
        }
        let callee = self.callees.entry(method).or_insert_with(|| {
            let function = context.world.function(method)?;
            let frequencies = warm_frequencies(&function);
            let weighed = |block: Block| size(&function, block) / if frequencies[block] > 0.0 { 1 } else { 4 };
            Some(Rc::new(Callee { size: function.blocks.keys().map(weighed).sum(), frequencies, function }))
        });
        let allowance = if repeats > 0 { allowance.min(2 * SMALL / (repeats * repeats)) } else { allowance };
        callee.clone().filter(|callee| callee.size <= allowance)
    }
}

/// The size of the largest callee that a call may inline.
fn allowance(frequency: f64, peak: f64, total: usize) -> usize {
    match total {
        _ if frequency == 0.0 => 0,
        ..ROOMY if frequency >= peak.min(100.0) / 20.0 => LARGE,
        ..FULL if frequency >= peak.min(100.0) / 500.0 => SMALL,
        ..LIMIT => TRIVIAL,
        _ => 0,
    }
}

fn warm_frequencies(function: &Function) -> SecondaryMap<Block, f64> {
    /// Code below this frequency is not worth building a callee for.
    const RARE: f64 = 1.0 / 500.0;
    let shape = Shape::new(function);
    let mut frequencies = SecondaryMap::with_capacity(function.blocks.len());
    for &block in &shape.flow.order {
        let frequency = shape.frequencies.block(block);
        let is_rare = frequency < RARE || frequency < 0.5 && shape.frequencies.is_cold(block);
        frequencies[block] = if is_rare { 0.0 } else { frequency };
    }
    frequencies
}

fn calls_in(function: &Function, block: Block, frequency: f64) -> impl Iterator<Item = Call> {
    let calls = function[block].body.iter().filter(|&&value| matches!(function[value].op, Op::Call(..)));
    calls.map(move |&value| Call { frequency, value })
}
