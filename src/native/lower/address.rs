//! The addresses of variables, formed so that the collector sees every object that is still to be accessed.
//!
//! The collector stops a thread at any instruction, and keeps an object only if some word points into it.
//! Cranelift knows nothing of that. It hoists and regroups sums, its back ends add their terms in any
//! order, and the reference itself may be dead once one partial sum has been made.
//!
//! So **an address is a reference plus terms of which none is negative**. The whole sum lies inside the
//! object, and therefore so does each partial sum. A term is a constant, or has been zero-extended or masked,
//! which no rewrite can distribute over a sum, so none can be split into parts that are negative.
//! An address that was hoisted above its check may lie anywhere, but is then never used.
//!
//! Nor can Cranelift take a reference for a sum: each is a parameter, a load, a call's result, a constant,
//! or a choice among those. A new object is a parameter of the block in which its two paths join.

use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{self as clif, InstBuilder};
use cranelift_entity::SecondaryMap;

use super::Lowering;
use crate::ir::{Arithmetic, Basic, Constant, Function, Op, Place, Value};
use crate::native::{Symbol, layout};

#[derive(Clone, Copy)]
pub(super) struct Address {
    base: clif::Value,
    offset: u32,
}

impl Address {
    /// The sum must stay inside the object.
    pub(super) fn plus(self, bytes: u32) -> Address {
        Address { offset: self.offset + bytes, ..self }
    }

    /// As a load or a store takes it.
    pub(super) fn parts(self) -> (clif::Value, i32) {
        (self.base, self.offset as i32)
    }
}

/// Whether nothing uses each value but as the index of an element.
pub(super) fn only_indexes(function: &Function) -> SecondaryMap<Value, bool> {
    let mut only = SecondaryMap::with_default(true);
    for data in function.blocks.values() {
        let operands = data.body.iter().flat_map(|&value| {
            let op = &function[value].op;
            let is_element = matches!(op.access(), Some((Place::Element { .. }, _)));
            op.operands().into_iter().skip(if is_element { 2 } else { 0 })
        });
        operands.chain(data.end.operands()).for_each(|operand| only[operand] = false);
    }
    only
}

impl Lowering<'_> {
    /// Of a variable that is accessed now.
    pub(super) fn place(&mut self, place: Place) -> Address {
        match place {
            Place::Field(object, field) => {
                Address { base: self.get(object), offset: self.task.machine.field_offset(field) }
            }
            Place::Static(field) => Address { base: self.address(Symbol::Static(field)), offset: 0 },
            Place::Element { array, index, basic } => {
                let (start, added) = self.split_index(index).unwrap_or((index, 0));
                self.indexed[index] = self.position.0.into();
                let (array, start) = (self.get(array), self.get(start));
                self.element(array, start, basic).plus(added * basic.size())
            }
            Place::Offset { base, offset, .. } => {
                let (base, offset) = (self.get(base), self.get(offset));
                let offset = self.cursor.ins().band_imm_s(offset, i64::MAX);
                Address { base: self.cursor.ins().iadd(base, offset), offset: 0 }
            }
        }
    }

    /// The index is an int that is in bounds.
    pub(super) fn element(&mut self, array: clif::Value, index: clif::Value, basic: Basic) -> Address {
        Address { base: self.entry(array, index, basic.size()), offset: layout::elements(basic) }
    }

    /// In `a[i + 1]` the sum can be left to the address, if `i` has been an index and so is not negative.
    fn split_index(&self, index: Value) -> Option<(Value, u32)> {
        let Op::Binary(Arithmetic::Add, start, added) = self.function[index].op else { return None };
        let &Constant::Int(added @ 1..=4096) = self.function.constant(added)? else { return None };
        let is_natural = self.shape?.flow.dominates(self.indexed[start].expand()?, self.position.0);
        (is_natural && self.only_indexes[index]).then_some((start, added as u32))
    }

    pub(super) fn whole_address(&mut self, place: Place) -> clif::Value {
        let Address { base, offset } = self.place(place);
        if offset == 0 { base } else { self.cursor.ins().iadd_imm_u(base, i64::from(offset)) }
    }

    /// The address of an entry in a table. The index is not negative.
    pub(super) fn entry(&mut self, table: clif::Value, index: clif::Value, size: u32) -> clif::Value {
        let mut offset = self.resize(index, I64, false);
        if size > 1 {
            offset = self.cursor.ins().ishl_imm_u(offset, i64::from(size.ilog2()));
        }
        self.cursor.ins().iadd(table, offset)
    }
}
