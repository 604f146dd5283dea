//! Tests before a counted loop that an index is in bounds at every iteration.
//!
//! Sound because the variable moves one way without overflow, and the index is a linear function of
//! it: if that is in bounds at both ends, computed exactly in longs, it is in bounds between them,
//! and the program's int arithmetic gives the same number.

use super::counted::Counted;
use crate::ir::{Arithmetic, Basic, Check, Condition, Constant, Function, Kind, Op, Value};
use crate::optimise::edit;
use crate::optimise::speculate::Speculation;

const DEEPEST: u32 = 4;

pub fn is_linear_check(
    function: &Function,
    check: Value,
    counted: &Counted,
    is_invariant: &impl Fn(Value) -> bool,
) -> bool {
    let Op::Check(Check::Bounds { index, length }) = function[check].op else { return false };
    is_invariant(length) && is_linear(function, index, counted.variable, is_invariant, DEEPEST)
}

/// Only the variable itself may be scaled, so that no long overflows.
fn is_linear(
    function: &Function,
    value: Value,
    variable: Value,
    is_invariant: &impl Fn(Value) -> bool,
    depth: u32,
) -> bool {
    let linear = |value: Value| depth > 0 && is_linear(function, value, variable, is_invariant, depth - 1);
    match function[value].op {
        _ if value == variable => true,
        Op::Binary(Arithmetic::Add | Arithmetic::Sub, left, right) => {
            linear(left) && is_invariant(right) || is_invariant(left) && linear(right)
        }
        Op::Binary(Arithmetic::Mul, left, right) => {
            left == variable && is_invariant(right) || is_invariant(left) && right == variable
        }
        Op::Binary(Arithmetic::Shl, left, distance) => {
            left == variable && matches!(function.constant(distance), Some(Constant::Int(0..31)))
        }
        _ => false,
    }
}

/// `first` is the variable's value as the loop is entered.
pub fn require_in_bounds(
    function: &mut Function,
    counted: &Counted,
    first: Value,
    checks: &[Value],
    tests: &mut Speculation,
) {
    let [first, limit, stride] = [first, counted.limit, counted.stride].map(|value| widen(function, value, tests));
    let short_of_limit = match counted.condition {
        Condition::Lt => -1,
        Condition::Gt => 1,
        _ => 0,
    };
    let short_of_limit = edit::constant(function, Constant::Long(short_of_limit));
    let last = tests.emit(function, Op::Binary(Arithmetic::Add, limit, short_of_limit), Kind::Long);
    let beyond = tests.emit(function, Op::Binary(Arithmetic::Add, last, stride), Kind::Long);
    let (onward, extreme) = if counted.rises() { (Condition::Ge, i32::MAX) } else { (Condition::Le, i32::MIN) };
    let extreme = edit::constant(function, Constant::Long(extreme.into()));
    tests.require_sign(function, onward, stride);
    tests.require(function, Op::Compare(onward, extreme, beyond));

    for &check in checks {
        let Op::Check(Check::Bounds { index, length }) = function[check].op else { continue };
        let length = widen(function, length, tests);
        let ends = [first, last].map(|end| evaluate(function, index, counted.variable, end, tests));
        let (lowest, highest) = match direction(function, index, counted.variable).map(|rises| rises == counted.rises())
        {
            Some(true) => (&ends[..1], &ends[1..]),
            Some(false) => (&ends[1..], &ends[..1]),
            None => (&ends[..], &ends[..]),
        };
        lowest.iter().for_each(|&end| tests.require_sign(function, Condition::Ge, end));
        highest.iter().for_each(|&end| tests.require(function, Op::Compare(Condition::Lt, end, length)));
    }
}

/// The operand of a step of a linear index through which the variable comes, and whether that is the left.
fn varying(function: &Function, value: Value, variable: Value, depth: u32) -> Option<(Value, bool)> {
    let Op::Binary(_, left, right) = function[value].op else { return None };
    let varies =
        |operand: Value| operand == variable || depth > 0 && varying(function, operand, variable, depth - 1).is_some();
    [(left, true), (right, false)].into_iter().find(|&(operand, _)| varies(operand))
}

/// Whether a linear index rises with the variable, if that is known.
fn direction(function: &Function, index: Value, variable: Value) -> Option<bool> {
    let Some((operand, is_left)) = varying(function, index, variable, DEEPEST) else { return Some(true) };
    match function[index].op {
        Op::Binary(Arithmetic::Sub, ..) => Some(direction(function, operand, variable)? == is_left),
        Op::Binary(Arithmetic::Mul, _, scale) => {
            matches!(function.constant(scale)?, Constant::Int(0..)).then_some(true)
        }
        _ => direction(function, operand, variable),
    }
}

/// A linear index as a long, where the variable is `at`.
fn evaluate(function: &mut Function, value: Value, variable: Value, at: Value, tests: &Speculation) -> Value {
    let op = match function[value].op {
        _ if value == variable => return at,
        _ if varying(function, value, variable, DEEPEST).is_none() => return widen(function, value, tests),
        Op::Binary(Arithmetic::Shl, _, distance) => Op::Binary(Arithmetic::Shl, at, distance),
        Op::Binary(operator, left, right) => {
            let [left, right] = [left, right].map(|operand| evaluate(function, operand, variable, at, tests));
            Op::Binary(operator, left, right)
        }
        _ => unreachable!("only a binary operation varies"),
    };
    tests.emit(function, op, Kind::Long)
}

fn widen(function: &mut Function, value: Value, tests: &Speculation) -> Value {
    tests.emit(function, Op::Convert(Basic::Long, value), Kind::Long)
}
