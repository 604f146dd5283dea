//! Runs several iterations of a small counted loop for each test of its limit.
//!
//! Sound because the iterations run whole and in order, and a test is left out only where the one
//! before the group has shown that it holds. The original loop runs the iterations that remain.

use super::counted::Counted;
use super::{VectorLoop, busy_loops};
use crate::analysis::{Loop, Shape};
use crate::ir::{Arithmetic, Block, Condition, Constant, Edge, Function, Kind, Op, Terminator, Value};
use crate::optimise::analysis::{Effect, homes};
use crate::optimise::copy::Copier;
use crate::optimise::edit;

const FACTOR: i32 = 4;
const LARGEST_LOOP: usize = 22;
const ROOM: usize = 80;
const FEWEST_ITERATIONS: f64 = 24.0;

pub fn unroll(function: &mut Function) -> bool {
    let shape = Shape::new(function);
    let homes = homes(function);
    let mut chosen = Vec::new();
    for (index, cycle) in busy_loops(function, &shape, LARGEST_LOOP, ROOM) {
        let iterations = shape.frequencies.iterations(cycle.header);
        let is_invariant = |value: Value| homes[value].is_some_and(|home| !shape.loops.contains(index, home));
        let mut instructions = cycle.blocks.iter().flat_map(|&block| &function[block].body);
        let is_quick = |&value: &Value| match &function[value].op {
            Op::Call(..) | Op::New(_) | Op::NewArray(..) => false,
            op => matches!(op, Op::Load(..)) || Effect::of(op) != Effect::Anything,
        };
        // A volatile store and a volatile load need a StoreLoad barrier, beside which a test costs nothing.
        let volatile = |value: &Value| function[*value].op.access().is_some_and(|(_, mode)| mode.is_volatile());
        let mut stores =
            instructions.clone().filter(|value| volatile(value)).map(|&value| function[value].kind.is_none());
        let is_fenced = stores.next().is_some_and(|first| stores.any(|other| other != first));
        if iterations >= FEWEST_ITERATIONS
            && !is_fenced
            && instructions.all(is_quick)
            && VectorLoop::find(function, &shape, &homes, index).is_none()
            && let Some(counted) = Counted::find(function, &shape.flow, cycle, is_invariant)
            && let Some(&Constant::Int(stride @ -1024..=1024)) = function.constant(counted.stride)
            && stride != 0
            && (stride > 0) == counted.rises()
        {
            chosen.push((cycle, counted, stride, iterations));
        }
    }
    let preheaders: Vec<Block> =
        chosen.iter().map(|(cycle, ..)| edit::preheader(function, &shape.flow, cycle.header)).collect();
    let mut copier = Copier::default();
    for ((cycle, counted, stride, iterations), &preheader) in chosen.iter().zip(&preheaders) {
        let header = add_groups(function, cycle, counted, *stride, preheader, &mut copier);
        function[header].counts = [*iterations as f32 / FACTOR as f32, 1.0].into();
        let mut counts = [1.0; 2];
        counts[counted.staying] = (FACTOR - 1) as f32 / 2.0;
        function[counted.test].counts = counts.into();
    }
    if !chosen.is_empty() {
        copier.finish(function);
    }
    !chosen.is_empty()
}

/// Gives the header of the new loop.
fn add_groups(
    function: &mut Function,
    cycle: &Loop,
    counted: &Counted,
    stride: i32,
    preheader: Block,
    copier: &mut Copier,
) -> Block {
    let header = edit::forwarder(function, cycle.header);
    edit::redirect(function, preheader, cycle.header, header);
    let mut next = header;
    for _ in 0..FACTOR {
        let copies = copier.copy(function, &cycle.blocks);
        let test = copies[&counted.test];
        let onward = function[test].end.edge(counted.staying).clone();
        edit::jump(function, test, onward);
        for latch in &cycle.latches {
            edit::redirect(function, copies[latch], copies[&cycle.header], next);
        }
        next = copies[&cycle.header];
    }
    let limit = nearer_limit(function, counted, stride, preheader);
    let (site, params) = (function[header].site, function[header].params.clone());
    let condition = if counted.rises() { Condition::Lt } else { Condition::Gt };
    let condition =
        function.append(header, Op::Compare(condition, params[counted.position], limit), Some(Kind::Int), site);
    let [then, otherwise] = [next, cycle.header].map(|target| Edge { target, args: params.iter().copied().collect() });
    function[header].end = Terminator::Branch { condition, then, otherwise };
    header
}

/// A value that the variable is short of only if a whole group of iterations remains.
fn nearer_limit(function: &mut Function, counted: &Counted, stride: i32, block: Block) -> Value {
    let reach = stride * (FACTOR - 1);
    let (extreme, inside) = if counted.rises() { (i32::MIN, Condition::Gt) } else { (i32::MAX, Condition::Lt) };
    let [back, wraps, extreme] =
        [-reach, extreme + reach, extreme].map(|number| edit::constant(function, Constant::Int(number)));
    let site = function[block].site;
    let mut emit = |op: Op| function.append(block, op, Some(Kind::Int), site);
    let then = emit(Op::Binary(Arithmetic::Add, counted.limit, back));
    let condition = emit(Op::Compare(inside, counted.limit, wraps));
    emit(Op::Select { condition, then, otherwise: extreme })
}
