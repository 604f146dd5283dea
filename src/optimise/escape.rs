//! Escape analysis: replaces an object that is only ever read, written and locked by its fields.
//!
//! Sound because no reference to the object is stored, passed on or returned, so no other thread can
//! reach it. Its volatile accesses and its monitor can then synchronise with nobody (JLS 17.4.4).

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Options;
use super::edit::{self, Replacements};
use super::ssa::Frontiers;
use crate::ir::{Basic, Block, Condition, Constant, FieldRef, Flow, Function, Kind, Op, Place, Value};

const LONGEST_ARRAY: i32 = 16;

/// A variable within an object.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Slot {
    Field(FieldRef),
    Element(i32),
}

/// The slots of each object that does not escape.
type Private = SecondaryMap<Value, Option<SmallVec<[(Slot, Kind); 4]>>>;

pub fn replace_objects(function: &mut Function, options: Options) -> bool {
    let private = private_objects(function, options);
    if private.values().all(Option::is_none) {
        return false;
    }
    let flow = Flow::new(function);
    let mut rewriter = Rewriter { private, ..Rewriter::default() };
    for &block in &flow.order {
        let body = function[block].body.clone();
        body.into_iter().for_each(|value| rewriter.visit(function, block, value));
    }
    let Rewriter { mut stores, waiting, mut replaced, is_gone, .. } = rewriter;
    let frontiers = Frontiers::new(&flow);
    let mut variables = FxHashMap::default();
    for (load, block, key) in waiting {
        let kind = function[load].kind.expect("a load has a value");
        let variable =
            variables.entry(key).or_insert_with(|| frontiers.variable(kind, stores.remove(&key).unwrap_or_default()));
        replaced.insert(load, variable.at_entry(function, block));
    }
    for &block in &flow.order {
        edit::retain(function, block, |_, value| !is_gone[value]);
    }
    replaced.apply(function);
    true
}

fn private_objects(function: &Function, options: Options) -> Private {
    let mut private = Private::new();
    let mut is_any = false;
    for value in function.instructions() {
        let is_small = match function[value].op {
            Op::New(_) => true,
            Op::NewArray(_, length) => matches!(function.constant(length), Some(Constant::Int(0..=LONGEST_ARRAY))),
            _ => false,
        };
        if is_small {
            (private[value], is_any) = (Some(SmallVec::new()), true);
        }
    }
    for block in function.blocks.values().filter(|_| is_any) {
        block.end.operands().for_each(|value| private[value] = None);
        for &value in &block.body {
            match function[value].op {
                Op::Freeze(_) | Op::Compare(..) => {}
                Op::Lock(_) | Op::Unlock(_) if options.remove_locks => {}
                ref op @ (Op::Load(place, _) | Op::Store(place, ..))
                    if let Some((object, slot)) = slot(function, place) =>
                {
                    if let Op::Store(_, stored, _) = *op {
                        private[stored] = None;
                    }
                    let slot = (slot, place.basic().kind());
                    if let Some(slots) = private[object].as_mut().filter(|slots| !slots.contains(&slot)) {
                        slots.push(slot);
                    }
                }
                ref op => op.operands().into_iter().for_each(|operand| private[operand] = None),
            }
        }
    }
    private
}

fn slot(function: &Function, place: Place) -> Option<(Value, Slot)> {
    match place {
        Place::Field(object, field) => Some((object, Slot::Field(field))),
        Place::Element { array, index, .. } => match function.constant(index)? {
            &Constant::Int(index) => Some((array, Slot::Element(index))),
            _ => None,
        },
        Place::Static(_) | Place::Offset { .. } => None,
    }
}

#[derive(Default)]
struct Rewriter {
    private: Private,
    /// The last value that each block gives each slot.
    stores: FxHashMap<(Value, Slot), FxHashMap<Block, Value>>,
    /// The loads that no store in their own block precedes.
    waiting: Vec<(Value, Block, (Value, Slot))>,
    replaced: Replacements,
    is_gone: SecondaryMap<Value, bool>,
}

impl Rewriter {
    fn visit(&mut self, function: &mut Function, block: Block, value: Value) {
        let is_private = |object: Value| self.private[object].is_some();
        let private_slot = |place: Place| slot(function, place).filter(|&(object, _)| is_private(object));
        match function[value].op {
            Op::New(_) | Op::NewArray(..) if let Some(slots) = &self.private[value] => {
                for &(slot, kind) in slots {
                    let zero = edit::constant(function, Constant::zero(kind));
                    self.stores.entry((value, slot)).or_default().insert(block, zero);
                }
            }
            Op::Freeze(object) | Op::Lock(object) | Op::Unlock(object) if is_private(object) => {}
            // No other value can be this object.
            Op::Compare(condition, left, right) if is_private(left) || is_private(right) => {
                let holds = (left == right) == (condition == Condition::Eq);
                self.replaced.insert(value, edit::constant(function, Constant::Int(holds.into())));
            }
            Op::Load(place, _) if let Some(key) = private_slot(place) => {
                match self.stores.get(&key).and_then(|stores| stores.get(&block)) {
                    Some(&stored) => self.replaced.insert(value, stored),
                    None => self.waiting.push((value, block, key)),
                }
            }
            Op::Store(place, stored, _) if let Some(key) = private_slot(place) => {
                // The store becomes the conversion that it made, which mostly folds away.
                let is_narrow = place.basic() < Basic::Int;
                self.stores.entry(key).or_default().insert(block, if is_narrow { value } else { stored });
                if is_narrow {
                    (function[value].op, function[value].kind) = (Op::Convert(place.basic(), stored), Some(Kind::Int));
                    return;
                }
            }
            _ => return,
        }
        self.is_gone[value] = true;
    }
}
