//! What an instruction may do to the values that this thread has already loaded.
//!
//! The table orders a later plain load after a volatile load, a monitor entry and whatever else
//! acquires. It never orders one after a store or a release, so those disturb only their own variable.

use rustc_hash::FxHashSet;

use crate::ir::{Arithmetic, Basic, Block, Constant, Dispatch, Fence, FieldRef, Function, Mode, Op, Place, Value};
use crate::name::name;
use crate::program::native::{Native, Touches};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    None,
    /// It writes this variable, or reads a write of it by another thread.
    On(Place),
    Elements,
    /// It may acquire, or write any variable that is not final.
    Anything,
    /// A constructor may write the final fields of this object too.
    Construction(Value),
}

impl Effect {
    pub fn of(op: &Op) -> Effect {
        match *op {
            Op::Load(_, Mode::Plain | Mode::Final) => Effect::None,
            Op::Load(Place::Offset { .. }, _) | Op::Store(Place::Offset { .. }, ..) => Effect::Anything,
            Op::Load(place, Mode::Opaque) | Op::Store(place, ..) => Effect::On(place),
            Op::Fence(Fence::Release | Fence::StoreStore) => Effect::None,
            Op::Load(..) | Op::Update(..) | Op::Fence(_) | Op::Lock(_) | Op::Barrier(_) => Effect::Anything,
            Op::InitClass(_) | Op::AwaitClass(_) | Op::SpinWait => Effect::Anything,
            Op::Call(_, method, ref arguments) if method.name == name!("<init>") => Effect::Construction(arguments[0]),
            Op::Call(..) if let Some(native) = native(op) => of_native(native),
            Op::Call(..) if boxed_by(op).is_some() => Effect::None,
            Op::Call(..) => Effect::Anything,
            Op::Param
            | Op::Const(_)
            | Op::Unary(..)
            | Op::Binary(..)
            | Op::Convert(..)
            | Op::Compare(..)
            | Op::Select { .. }
            | Op::Pure(..)
            | Op::Check(_)
            | Op::ArrayLength(_)
            | Op::ClassOf(_)
            | Op::InstanceOf(..)
            | Op::IsExactly(..)
            | Op::New(_)
            | Op::NewArray(..)
            | Op::Freeze(_)
            | Op::Unlock(_)
            | Op::Caught => Effect::None,
        }
    }

    /// Whether a load may give another value after this effect. See [`Finals::is_fixed`](super::Finals::is_fixed).
    pub fn disturbs(self, function: &Function, place: Place, fixed: bool) -> bool {
        match self {
            Effect::None => false,
            Effect::On(written) => may_alias(function, written, place),
            Effect::Elements => matches!(place, Place::Element { .. }),
            Effect::Anything => !fixed,
            Effect::Construction(built) => {
                !fixed || place.object().is_some_and(|object| may_be_same(function, built, object))
            }
        }
    }
}

/// The effects of all the instructions of a loop on the objects that existed before it.
#[derive(Default)]
pub struct LoopEffects {
    fields: FxHashSet<FieldRef>,
    /// The [`element_bit`] of each type of element that it writes.
    elements: u16,
    does_anything: bool,
    constructs: bool,
    /// Whether it may give static final fields their values.
    initialises: bool,
}

impl LoopEffects {
    /// The blocks are in reverse postorder.
    pub fn new(function: &Function, blocks: &[Block]) -> LoopEffects {
        let mut effects = LoopEffects::default();
        let mut made = FxHashSet::default();
        for &value in blocks.iter().flat_map(|&block| &function[block].body) {
            if matches!(function[value].op, Op::New(_) | Op::NewArray(..)) {
                made.insert(value);
            }
            effects.initialises |= matches!(function[value].op, Op::InitClass(_) | Op::AwaitClass(_));
            match Effect::of(&function[value].op) {
                Effect::None => {}
                Effect::On(place) if place.object().is_some_and(|object| made.contains(&object)) => {}
                Effect::On(Place::Element { basic, .. }) => effects.elements |= element_bit(basic),
                Effect::On(place) => effects.fields.extend(place.field()),
                Effect::Elements => effects.elements = u16::MAX,
                Effect::Anything => effects.does_anything = true,
                Effect::Construction(object) => {
                    effects.does_anything = true;
                    effects.constructs |= !made.contains(&object);
                }
            }
        }
        effects
    }

    /// As [`Effect::disturbs`].
    pub fn disturb(&self, place: Place, fixed: bool) -> bool {
        let is_written = match place {
            Place::Field(_, field) => self.fields.contains(&field),
            Place::Static(field) => self.initialises || self.fields.contains(&field),
            Place::Element { basic, .. } => self.elements & element_bit(basic) != 0,
            Place::Offset { .. } => true,
        };
        is_written || self.constructs || self.does_anything && !fixed
    }
}

/// A `boolean[]` may appear as bytes, so the two share a bit.
fn element_bit(basic: Basic) -> u16 {
    1 << if basic == Basic::Boolean { Basic::Byte } else { basic } as u16
}

/// The native that an instruction calls.
pub fn native(op: &Op) -> Option<Native> {
    match op {
        Op::Call(_, method, _) => Native::of(*method),
        _ => None,
    }
}

fn of_native(native: Native) -> Effect {
    match native.touches() {
        Touches::Plain | Touches::Machine => Effect::None,
        Touches::Elements => Effect::Elements,
        Touches::Anything => Effect::Anything,
    }
}

/// The argument of a call that boxes a primitive. Such a call does nothing else that can be seen.
pub fn boxed_by(op: &Op) -> Option<Value> {
    let Op::Call(Dispatch::Static, method, arguments) = op else { return None };
    let &[argument] = &arguments[..] else { return None };
    let basic = (method.name == name!("valueOf")).then(|| Basic::boxed_by(&method.class))??;
    method.descriptor[1..].starts_with(basic.descriptor()).then_some(argument)
}

fn may_alias(function: &Function, first: Place, second: Place) -> bool {
    match (first, second) {
        (Place::Offset { .. }, _) | (_, Place::Offset { .. }) => true,
        (Place::Static(first), Place::Static(second)) => first == second,
        (Place::Field(first, field), Place::Field(second, other)) => {
            field == other && may_be_same(function, first, second)
        }
        (Place::Element { array, index, basic }, Place::Element { array: other, index: at, basic: held }) => {
            let (first, second) = (displacement(function, index), displacement(function, at));
            element_bit(basic) == element_bit(held)
                && (first.0 != second.0 || first.1 == second.1)
                && may_be_same(function, array, other)
        }
        _ => false,
    }
}

fn may_be_same(function: &Function, first: Value, second: Value) -> bool {
    let is_new = |value: Value| matches!(function[value].op, Op::New(_) | Op::NewArray(..));
    match (function.constant(first), function.constant(second)) {
        (Some(Constant::Object(first, _)), Some(Constant::Object(second, _))) => first == second,
        (Some(_), None) => !is_new(second),
        (None, Some(_)) => !is_new(first),
        _ => first == second || !is_new(first) || !is_new(second),
    }
}

/// An index as a value, if it has one, and a constant that is added to it.
fn displacement(function: &Function, index: Value) -> (Option<Value>, i32) {
    match function[index].op {
        Op::Const(Constant::Int(constant)) => (None, constant),
        Op::Binary(Arithmetic::Add, base, added) if let Some(&Constant::Int(added)) = function.constant(added) => {
            (Some(base), added)
        }
        _ => (Some(index), 0),
    }
}
