//! Simplifies the accesses to an object that will be published, but is not yet.
//!
//! Sound because no other thread can have written it. So a load synchronises with nobody, and a plain
//! store of zero to a field that nothing has written changes nothing. A stronger store stays, so that
//! the object's publication pays for it.

use smallvec::SmallVec;

use super::edit;
use crate::analysis::PrivateAccesses;
use crate::ir::{Constant, Flow, Function, Mode, Op, Place, Value};

pub fn simplify_accesses(function: &mut Function) -> bool {
    if !function.instructions().any(|value| matches!(function[value].op, Op::New(_) | Op::NewArray(..))) {
        return false;
    }
    let flow = Flow::new(function);
    let private = PrivateAccesses::new(function, &flow);
    let mut changed = false;
    for &block in &flow.order {
        // What this block has made, and then written.
        let (mut made, mut written) = (SmallVec::<[Value; 4]>::new(), SmallVec::<[Place; 8]>::new());
        let mut needless = Vec::new();
        for value in function[block].body.clone() {
            let is_zero = |stored: Value| function.constant(stored).and_then(Constant::bits) == Some(0);
            match function[value].op {
                Op::New(_) => made.push(value),
                _ if !private.contains(value) => {}
                Op::Load(place, mode) if !mode.is_plain() => {
                    (function[value].op, changed) = (Op::Load(place, Mode::Plain), true);
                }
                Op::Store(place @ Place::Field(object, _), stored, mode)
                    if mode.is_plain() && is_zero(stored) && made.contains(&object) && !written.contains(&place) =>
                {
                    needless.push(value);
                }
                Op::Store(Place::Offset { .. }, ..) | Op::Update(Place::Offset { .. }, ..) => made.clear(),
                Op::Store(place @ Place::Field(object, _), ..) | Op::Update(place @ Place::Field(object, _), ..) => {
                    written.extend(made.contains(&object).then_some(place));
                }
                _ => {}
            }
        }
        changed |= !needless.is_empty();
        edit::retain(function, block, |_, value| !needless.contains(&value));
    }
    changed
}
