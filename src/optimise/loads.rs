//! Removes a plain load whose value an earlier plain load, or any store, has already given.
//!
//! Sound because that is to move the load up beside the earlier access, and the table lets a plain
//! load move up past everything but an acquire. Whatever may acquire, or may write the variable,
//! makes the pass forget it. A final field outlasts an acquire, unless a constructor may write it meanwhile.

use cranelift_entity::SecondaryMap;

use super::analysis::{Effect, LoopEffects};
use super::context::Context;
use super::edit::{self, Replacements};
use crate::analysis::Loops;
use crate::ir::{Basic, Block, Flow, Function, Op, Place, Value};

/// The oldest is forgotten first, which keeps the time linear.
const MOST_REMEMBERED: usize = 32;

#[derive(Clone, Copy, PartialEq)]
struct Held {
    place: Place,
    value: Value,
    is_fixed: bool,
    /// A store may have dropped some of the value's bits.
    is_stored: bool,
}

pub fn remove_loads(function: &mut Function, context: &Context) -> bool {
    let flow = Flow::new(function);
    let loops = Loops::new(function, &flow);
    let mut at_exit = SecondaryMap::<Block, Vec<Held>>::with_capacity(function.blocks.len());
    let mut replaced = Replacements::default();
    let mut changed = false;
    for &block in &flow.order {
        let mut held = at_entry(function, &flow, &loops, &at_exit, block);
        for position in 0..function[block].body.len() {
            let value = function[block].body[position];
            function[value].op.map_operands(&mut |operand| replaced.find(operand));
            changed |= visit(function, context, value, &mut held, &mut replaced);
        }
        edit::retain(function, block, |_, value| replaced.find(value) == value);
        at_exit[block] = held;
    }
    replaced.apply(function);
    changed
}

/// What every path to a block leaves known.
fn at_entry(
    function: &Function,
    flow: &Flow,
    loops: &Loops,
    at_exit: &SecondaryMap<Block, Vec<Held>>,
    block: Block,
) -> Vec<Held> {
    // A predecessor in a cycle that is not a loop has not been visited, and so holds nothing.
    let mut earlier = flow.predecessors[block].iter().filter(|&&from| !flow.dominates(block, from));
    let mut held = earlier.next().map_or_else(Vec::new, |&first| at_exit[first].clone());
    for &from in earlier {
        held.retain(|known| at_exit[from].contains(known));
    }
    if let Some(index) = loops.innermost(block).filter(|_| loops.is_header(block) && !held.is_empty()) {
        let effects = LoopEffects::new(function, &loops.all[index].blocks);
        held.retain(|known| !effects.disturb(known.place, known.is_fixed));
    }
    held
}

/// Says whether the instruction was a load that is now gone.
fn visit(
    function: &mut Function,
    context: &Context,
    value: Value,
    held: &mut Vec<Held>,
    replaced: &mut Replacements,
) -> bool {
    let op = &function[value].op;
    let effect = Effect::of(op);
    if effect != Effect::None {
        held.retain(|known| !effect.disturbs(function, known.place, known.is_fixed));
    }
    let Some((place, mode)) = op.access() else { return false };
    if matches!(place, Place::Offset { .. }) || !mode.is_plain() && !matches!(op, Op::Store(..)) {
        return false;
    }
    let is_fixed = context.is_fixed(place, mode);
    match (op, held.iter().find(|known| known.place == place)) {
        (Op::Load(..), Some(known)) if known.is_stored && place.basic() < Basic::Int => {
            function[value].op = Op::Convert(place.basic(), known.value);
            return true;
        }
        (Op::Load(..), Some(known)) => {
            replaced.insert(value, known.value);
            return true;
        }
        (Op::Load(..), None) => held.push(Held { place, value, is_fixed, is_stored: false }),
        (&Op::Store(_, value, _), _) => held.push(Held { place, value, is_fixed, is_stored: true }),
        _ => {}
    }
    if held.len() > MOST_REMEMBERED {
        held.remove(0);
    }
    false
}
