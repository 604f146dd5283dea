//! Turns a branch that only chooses between values, and that may be hard to predict, into conditional moves.
//!
//! Sound because the instructions of both arms, which now always run, neither touch memory nor throw.

use smallvec::SmallVec;

use super::analysis::is_harmless;
use super::edit;
use crate::analysis::Shape;
use crate::ir::{Block, Constant, Edge, Function, Op, Terminator, Value};

const LONGEST_ARM: usize = 3;
const MOST_MOVES: usize = 3;
/// A branch that takes one edge less often than this is predicted well enough.
const LEAST_CHANCE: f64 = 0.12;

pub fn select(function: &mut Function) -> bool {
    let shape = Shape::new(function);
    let mut changed = false;
    // From the end, so that an inner choice is a move by the time that the outer one is seen.
    for &block in shape.flow.order.iter().rev() {
        let Terminator::Branch { condition, then, otherwise } = &function[block].end else { continue };
        let condition = *condition;
        let ((first, then), (second, otherwise)) = (arm(function, &shape, then), arm(function, &shape, otherwise));
        let chance = shape.frequencies.chance(block, 0);
        if then.target != otherwise.target || !is_worthwhile(function, &then, &otherwise, chance) {
            continue;
        }
        for arm in [first, second].into_iter().flatten() {
            let body = std::mem::take(&mut function[arm].body);
            function[block].body.extend(body);
        }
        let site = function[block].site;
        let choose = |(then, otherwise): (Value, Value)| match then == otherwise {
            true => then,
            false => function.append(block, Op::Select { condition, then, otherwise }, function[then].kind, site),
        };
        let args = then.args.into_iter().zip(otherwise.args).map(choose).collect();
        edit::jump(function, block, Edge { target: then.target, args });
        changed = true;
    }
    changed
}

/// The small block that an edge passes through, if there is one, and the edge by which it goes on.
fn arm(function: &Function, shape: &Shape, edge: &Edge) -> (Option<Block>, Edge) {
    let data = &function[edge.target];
    let is_cheap = |&value: &Value| is_harmless(function, value) && !is_slow(&function[value].op);
    match &data.end {
        Terminator::Jump(onward)
            if shape.flow.predecessors[edge.target].len() == 1
                && data.params.is_empty()
                && data.body.len() <= LONGEST_ARM
                && data.body.iter().all(is_cheap) =>
        {
            (Some(edge.target), onward.clone())
        }
        _ => (None, edge.clone()),
    }
}

fn is_slow(op: &Op) -> bool {
    use crate::ir::Arithmetic::{Div, Rem};
    matches!(op, Op::Binary(Div | Rem, ..) | Op::Pure(..) | Op::InstanceOf(..))
}

fn is_worthwhile(function: &Function, then: &Edge, otherwise: &Edge, chance: f64) -> bool {
    let pairs = then.args.iter().zip(&otherwise.args);
    let moves: SmallVec<[(&Value, &Value); 4]> = pairs.filter(|(first, second)| first != second).collect();
    let is_truth = |value: &Value| matches!(function.constant(*value), Some(Constant::Int(0 | 1)));
    // Not every CPU has a conditional move for floats.
    let are_integers = moves.iter().all(|&(&value, _)| function[value].kind.is_some_and(|kind| !kind.is_float()));
    matches!(moves[..], [(first, second)] if is_truth(first) && is_truth(second))
        || are_integers && moves.len() <= MOST_MOVES && chance.min(1.0 - chance) >= LEAST_CHANCE
}
