//! Turns a virtual call into tests of the receiver's class, each followed by a direct call.
//!
//! Sound because each direct call is to the method that its class selects, and any other class still
//! makes the virtual call.

use smallvec::smallvec;

use super::splice::{Gap, Splicer};
use crate::analysis::concrete_subtypes;
use crate::ir::{Block, Dispatch, Edge, Function, Inst, Kind, MethodRef, Op, Terminator, Value};
use crate::optimise::Receivers;
use crate::optimise::context::Context;

const MOST_GUARDS: usize = 4;
/// The guards must catch this share of the calls.
const LEAST_SHARE: f64 = 0.6;

/// Gives each call that it makes, the virtual one included, with its share of the calls.
pub fn guard(function: &mut Function, call: Value, splicer: &mut Splicer, context: &mut Context) -> Vec<(Value, f64)> {
    let inst = function[call].clone();
    let Op::Call(Dispatch::Virtual | Dispatch::Interface, method, arguments) = &inst.op else { return Vec::new() };
    let (caller, site) = (function.frames[inst.site.frame].method, inst.site);
    let Receivers { mut classes, others } = likely_receivers(caller, site.bci, *method, context);
    let mut remaining = classes.iter().map(|&(_, count)| f64::from(count)).sum::<f64>() + f64::from(others);
    let total = remaining;
    classes.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let cases: Vec<_> = (classes.into_iter().take(MOST_GUARDS))
        .filter_map(|(class, count)| Some((class, f64::from(count), context.types.selected(class, *method)?)))
        .collect();
    if cases.is_empty() || cases.iter().map(|&(_, count, _)| count).sum::<f64>() < total * LEAST_SHARE {
        return Vec::new();
    }

    let gap = splicer.cut(function, call);
    let mut block = gap.before;
    let mut calls = Vec::new();
    for (class, count, target) in cases {
        let (matched, next) = (function.add_block(site), function.add_block(site));
        let condition = function.append(block, Op::IsExactly(arguments[0], class), Some(Kind::Int), site);
        function[block].end = Terminator::Branch { condition, then: Edge::to(matched), otherwise: Edge::to(next) };
        remaining -= count;
        function[block].counts = smallvec![count as f32, remaining as f32];
        let direct = Inst { op: Op::Call(Dispatch::Direct, target, arguments.clone()), ..inst };
        calls.push((fill(function, matched, direct, &gap, splicer), count / total));
        block = next;
    }
    calls.push((fill(function, block, inst, &gap, splicer), remaining / total));
    calls
}

/// The profile, or failing that the few classes that the program has.
fn likely_receivers(caller: MethodRef, bci: u32, method: MethodRef, context: &Context) -> Receivers {
    let profile = context.world.receivers(caller, bci);
    if !profile.classes.is_empty() {
        return profile;
    }
    let classes = concrete_subtypes(context.world.program(), method.class);
    if classes.len() > MOST_GUARDS || !context.options.duplicate {
        return Receivers::default();
    }
    Receivers { classes: classes.into_iter().map(|class| (class, 20)).collect(), others: 1 }
}

/// Makes an empty block do a call, and go on as the call that left the gap did.
fn fill(function: &mut Function, block: Block, call: Inst, gap: &Gap, splicer: &mut Splicer) -> Value {
    let value = function.append(block, call.op, call.kind, call.site);
    let normal = Edge { target: gap.after, args: call.kind.map(|_| value).into_iter().collect() };
    function[block].end = match gap.catch.clone() {
        Some(catch) => Terminator::Try { normal, catch },
        None => Terminator::Jump(normal),
    };
    splicer.settle(function, block);
    value
}
