//! Removes the entry to a monitor that the function already holds, and the exit that matches it.
//!
//! Sound because no other thread can take the monitor between the outer entry and the outer exit, so
//! the inner pair adds no edge to happens-before. A `wait` releases and retakes the monitor however
//! often it was entered. A function whose monitors do not nest alike on every path is left alone.

use cranelift_entity::SecondaryMap;

use crate::ir::{Block, Constant, Function, Op, Value, Values};
use crate::optimise::analysis::native;
use crate::optimise::edit::{self, Replacements};
use crate::program::native::{Native, OnThread};

pub fn remove_nested(function: &mut Function) -> bool {
    let has_locks = function.instructions().any(|value| matches!(function[value].op, Op::Lock(_)));
    let Some(needless) = has_locks.then(|| needless(function)).flatten().filter(|found| !found.is_empty()) else {
        return false;
    };
    let mut is_gone = SecondaryMap::<Value, bool>::new();
    let mut replaced = Replacements::default();
    for value in needless {
        is_gone[value] = true;
        if function[value].kind.is_some() {
            replaced.insert(value, edit::constant(function, Constant::Int(1)));
        }
    }
    function.blocks.keys().for_each(|block| edit::retain(function, block, |_, value| !is_gone[value]));
    replaced.apply(function);
    true
}

/// The entries, exits and `holdsLock` tests that happen while their monitor is held besides.
fn needless(function: &Function) -> Option<Vec<Value>> {
    let mut at_entry = SecondaryMap::<Block, Option<Values>>::with_capacity(function.blocks.len());
    let mut pending = vec![(Block::ENTRY, Values::new())];
    let mut found = Vec::new();
    while let Some((block, mut held)) = pending.pop() {
        match at_entry[block].replace(held.clone()) {
            Some(earlier) if earlier == held => continue,
            Some(_) => return None,
            None => {}
        }
        for &value in &function[block].body {
            let is_needless = match function[value].op {
                Op::Lock(object) => {
                    held.push(object);
                    held[..held.len() - 1].contains(&object)
                }
                // A function that starts in a loop may exit monitors that it never entered.
                Op::Unlock(object) if held.pop().is_some_and(|innermost| innermost != object) => return None,
                Op::Unlock(object) => held.contains(&object),
                ref op @ Op::Call(_, _, ref arguments) => {
                    native(op) == Some(Native::Thread(OnThread::HoldsLock)) && held.contains(&arguments[0])
                }
                _ => false,
            };
            found.extend(is_needless.then_some(value));
        }
        pending.extend(function[block].end.successors().map(|next| (next, held.clone())));
    }
    Some(found)
}
