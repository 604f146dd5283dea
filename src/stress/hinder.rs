//! Puts a call of `jfence.internal.Hindrance` before each of an actor's accesses.
//!
//! Sound because it is done after the barriers are placed, and adds none: a hindrance changes when
//! things happen, as an interrupt or a cache miss might, and not what may be reordered.

use crate::ir::{Constant, Dispatch, Frame, Function, Kind, MethodRef, Mode, Op, Value};

pub fn method() -> MethodRef {
    MethodRef::new("jfence/internal/Hindrance", "before", "(I)V")
}

/// The class of [`method`] is already initialised.
pub fn hinder(function: &mut Function, actor: usize) {
    for block in function.blocks.keys() {
        let mut body = Vec::<Value>::new();
        for value in std::mem::take(&mut function[block].body) {
            let site = function[value].site;
            let may_race = function[value].op.access().is_some_and(|(_, mode)| mode != Mode::Final);
            // The outermost frame is the harness's loop.
            if may_race && site.frame != Frame::OUTERMOST {
                let number = function.make(Op::Const(Constant::Int(actor as i32)), Some(Kind::Int), site);
                let call = Op::Call(Dispatch::Static, method(), [number].into_iter().collect());
                body.extend([number, function.make(call, None, site)]);
            }
            body.push(value);
        }
        function[block].body = body;
    }
}
