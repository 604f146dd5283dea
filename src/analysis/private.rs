//! Finds the accesses to objects that no other thread can see yet.
//!
//! An object is private from its allocation until its reference is first used for anything but
//! reaching into it. Storing it, passing it and merging it with other values all count, so while an
//! object is private its allocation's value is the only name that it has.

use cranelift_entity::SecondaryMap;

use crate::ir::{Block, Flow, Function, Op, Value, Values};

/// The loads, stores, updates, monitor operations and freezes whose object is private on every path.
#[derive(Default)]
pub struct PrivateAccesses(SecondaryMap<Value, bool>);

/// One bit for each allocation of a batch.
type Objects = u128;

impl PrivateAccesses {
    pub fn new(function: &Function, flow: &Flow) -> PrivateAccesses {
        let mut allocations: Vec<Value> = (function.instructions())
            .filter_map(|value| subject(&function[value].op))
            .filter(|&object| matches!(function[object].op, Op::New(_) | Op::NewArray(..)))
            .collect();
        allocations.sort_unstable();
        allocations.dedup();

        let mut private = PrivateAccesses::default();
        for batch in allocations.chunks(Objects::BITS as usize) {
            private.track(function, flow, batch);
        }
        private
    }

    pub fn contains(&self, value: Value) -> bool {
        self.0[value]
    }

    fn track(&mut self, function: &Function, flow: &Flow, batch: &[Value]) {
        let bit = |value: Value| -> Objects { batch.binary_search(&value).map_or(0, |index| 1 << index) };
        let mut escaped_before = SecondaryMap::<Block, Objects>::with_capacity(function.blocks.len());
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for &block in &flow.order {
                let mut escaped = escaped_before[block];
                for &value in &function[block].body {
                    let op = &function[value].op;
                    escaped = escaping(op).fold(escaped & !bit(value), |escaped, object| escaped | bit(object));
                    // The last round, which changes nothing, has the last word.
                    if let Some(object) = subject(op).map(bit).filter(|&object| object != 0) {
                        self.0[value] = object & escaped == 0;
                    }
                }
                for edge in function[block].end.edges() {
                    let before = escaped_before[edge.target];
                    let after = edge.args.iter().fold(before | escaped, |escaped, &object| escaped | bit(object));
                    escaped_before[edge.target] = after;
                    changed |= after != before && flow.position(edge.target) <= flow.position(block);
                }
            }
        }
    }
}

/// The object that an instruction reaches into.
fn subject(op: &Op) -> Option<Value> {
    match *op {
        Op::Freeze(object) | Op::Lock(object) | Op::Unlock(object) => Some(object),
        _ => op.access()?.0.object(),
    }
}

/// The operands that may get another name.
fn escaping(op: &Op) -> impl Iterator<Item = Value> {
    let operands = match *op {
        Op::Store(_, stored, _) => [stored].into_iter().collect(),
        Op::Update(_, update, _) => [update.operand()].into_iter().collect(),
        Op::Load(..)
        | Op::Freeze(_)
        | Op::Lock(_)
        | Op::Unlock(_)
        | Op::Check(_)
        | Op::Compare(..)
        | Op::ArrayLength(_)
        | Op::ClassOf(_)
        | Op::InstanceOf(..)
        | Op::IsExactly(..) => Values::new(),
        _ => op.operands(),
    };
    operands.into_iter()
}
