//! Loads, stores, atomic updates and barriers.
//!
//! Cranelift never moves one access past another, but it forwards, merges and drops them, whatever
//! its settings say. It does none of that across a `sequence_point`, which emits no bytes. So one
//! stands on each side of every access that is stronger than plain, and in place of every barrier
//! that the CPU does not need.

use std::mem::offset_of;

use cranelift_codegen::cursor::Cursor;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{self as clif, AtomicRmwOp, BlockArg, InstBuilder, Type};
use cranelift_entity::SecondaryMap;

use super::{KEPT, Lowering, TRUSTED, type_of};
use crate::barriers::Form;
use crate::ir::{Arithmetic, Barrier, Basic, Constant, Function, Mode, Op, Ordering, Place, Update, Value};
use crate::native::layout::{self, Context};
use crate::native::{Architecture, Symbol};

/// The integer type as wide as a variable.
fn width(basic: Basic) -> Type {
    Type::int_with_byte_size(basic.size() as u16).expect("every variable is 1, 2, 4 or 8 bytes")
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
    pub(super) fn load(&mut self, place: Place, mode: Mode, form: Form) -> clif::Value {
        let basic = place.basic();
        self.ordered(mode, |this| {
            if form != Form::Plain {
                let address = this.whole_address(place);
                let bits = this.cursor.ins().atomic_load(width(basic), KEPT, address);
                return this.widen(bits, basic);
            }
            let (base, offset) = this.place(place);
            let body = &this.function[this.position.0].body[this.position.1..];
            let is_widened =
                body.get(1).is_some_and(|&next| this.function[next].op == Op::Convert(Basic::Long, body[0]));
            let (build, flags) = (this.cursor.ins(), if mode.is_plain() { TRUSTED } else { KEPT });
            match basic {
                Basic::Int if is_widened => {
                    let long = build.sload32(flags, base, offset);
                    this.widened = Some((body[0], long));
                    this.cursor.ins().ireduce(I32, long)
                }
                Basic::Boolean => build.uload8(I32, flags, base, offset),
                Basic::Byte => build.sload8(I32, flags, base, offset),
                Basic::Char => build.uload16(I32, flags, base, offset),
                Basic::Short => build.sload16(I32, flags, base, offset),
                _ => build.load(type_of(basic.kind()), flags, base, offset),
            }
        })
    }

    pub(super) fn store(&mut self, place: Place, value: Value, mode: Mode, form: Form) {
        self.ordered(mode, |this| {
            if form != Form::Plain {
                let (bits, address) = (this.stored_bits(value, place.basic()), this.whole_address(place));
                return this.cursor.ins().atomic_store(TRUSTED, bits, address);
            }
            let (value, (base, offset)) = (this.get(value), this.place(place));
            match place.basic().size() {
                1 => this.cursor.ins().istore8(TRUSTED, value, base, offset),
                2 => this.cursor.ins().istore16(TRUSTED, value, base, offset),
                _ => this.cursor.ins().store(TRUSTED, value, base, offset),
            }
        });
    }

    fn ordered<T>(&mut self, mode: Mode, access: impl FnOnce(&mut Self) -> T) -> T {
        if mode.is_plain() {
            return access(self);
        }
        self.bind_compiler();
        let result = access(self);
        self.bind_compiler();
        result
    }

    /// Quick code is not optimised, so it needs no such point.
    pub(super) fn bind_compiler(&mut self) {
        if self.is_best() {
            self.cursor.ins().sequence_point();
        }
    }

    /// Cranelift's updates are all sequentially consistent, which serves every mode.
    pub(super) fn update(&mut self, place: Place, update: Update) -> clif::Value {
        let (basic, address) = (place.basic(), self.whole_address(place));
        let operand = self.stored_bits(update.operand(), basic);
        let mut apply = |operator| self.cursor.ins().atomic_rmw(width(basic), TRUSTED, operator, address, operand);
        let old = match update {
            Update::Exchange(_) => apply(AtomicRmwOp::Xchg),
            Update::Apply(Arithmetic::And, _) => apply(AtomicRmwOp::And),
            Update::Apply(Arithmetic::Or, _) => apply(AtomicRmwOp::Or),
            Update::Apply(Arithmetic::Xor, _) => apply(AtomicRmwOp::Xor),
            Update::Apply(..) if basic.kind().is_float() => self.add_float(address, operand),
            Update::Apply(..) => apply(AtomicRmwOp::Add),
            Update::CompareAndExchange { expected, .. } | Update::CompareAndSet { expected, .. } => {
                let expected = self.stored_bits(expected, basic);
                let old = self.cursor.ins().atomic_cas(TRUSTED, address, expected, operand);
                if matches!(update, Update::CompareAndSet { .. }) {
                    return self.cursor.ins().icmp(IntCC::Equal, old, expected);
                }
                old
            }
        };
        self.widen(old, basic)
    }

    /// Takes and gives bits.
    fn add_float(&mut self, address: clif::Value, addend: clif::Value) -> clif::Value {
        let (kind, retry) = (self.type_of(addend), self.new_block());
        let guess = self.cursor.ins().load(kind, KEPT, address, 0);
        self.cursor.ins().jump(retry, &[BlockArg::Value(guess)]);
        self.cursor.goto_bottom(retry);
        let expected = self.cursor.func.dfg.append_block_param(retry, kind);
        let (left, right) = (self.float_from_bits(expected), self.float_from_bits(addend));
        let sum = self.cursor.ins().fadd(left, right);
        let sum = self.bits(sum);
        let old = self.cursor.ins().atomic_cas(TRUSTED, address, expected, sum);
        let is_stored = self.cursor.ins().icmp(IntCC::Equal, old, expected);
        self.continue_if(is_stored, retry, &[BlockArg::Value(old)]);
        old
    }

    pub(super) fn barrier(&mut self, barrier: &Barrier) {
        let needs_instruction = self.task.settings.target.instruction(barrier).is_some();
        if self.task.settings.count_barriers {
            let kinds = barrier.kinds.iter().map(|kind| kind as usize);
            for index in kinds.chain(needs_instruction.then_some(Ordering::ALL.len())) {
                let context = self.context();
                self.add_to(I64, context, (offset_of!(Context, barriers) + index * 8) as u32, 1);
            }
        }
        if !needs_instruction {
            self.bind_compiler();
        } else if self.task.architecture == Architecture::X86_64 {
            // Room for `lock add`, which takes half the time of `mfence`, and is written over these.
            self.cursor.ins().fence();
            self.cursor.ins().fence();
        } else {
            self.cursor.ins().fence();
        }
    }

    /// The fence is overwritten with the CPU's hint. s390x has none.
    pub(super) fn spin_wait(&mut self) {
        if self.task.architecture != Architecture::S390x {
            self.cursor.ins().fence();
        }
    }

    /// Gives the sum. It is not atomic.
    pub(super) fn add_to(&mut self, kind: Type, base: clif::Value, offset: u32, amount: i64) -> clif::Value {
        let old = self.cursor.ins().load(kind, TRUSTED, base, offset as i32);
        let new = self.cursor.ins().iadd_imm_s(old, amount);
        self.cursor.ins().store(TRUSTED, new, base, offset as i32);
        new
    }

    /// A base, and an offset from it.
    fn place(&mut self, place: Place) -> (clif::Value, i32) {
        match place {
            Place::Field(object, field) => (self.get(object), self.task.machine.field_offset(field) as i32),
            Place::Static(field) => (self.address(Symbol::Static(field)), 0),
            // An index that is in bounds has not wrapped, so the sum can be left to the address. Another
            // CPU would hold part of that address in a register, where it may point outside the array.
            Place::Element { array, index, basic }
                if let Op::Binary(Arithmetic::Add, base, added) = self.function[index].op
                    && let Some(&Constant::Int(added @ 1..=4096)) = self.function.constant(added)
                    && self.task.architecture == Architecture::X86_64
                    && self.only_indexes[index] =>
            {
                let (array, base) = (self.get(array), self.get(base));
                let base = self.resize(base, I64, true);
                (self.entry(array, base, basic.size()), layout::elements(basic) as i32 + added * basic.size() as i32)
            }
            Place::Element { array, index, basic } => {
                let (array, index) = (self.get(array), self.get(index));
                (self.entry(array, index, basic.size()), layout::elements(basic) as i32)
            }
            Place::Offset { base, offset, .. } => {
                let (base, offset) = (self.get(base), self.get(offset));
                (self.cursor.ins().iadd(base, offset), 0)
            }
        }
    }

    fn whole_address(&mut self, place: Place) -> clif::Value {
        let (base, offset) = self.place(place);
        if offset == 0 { base } else { self.cursor.ins().iadd_imm_s(base, i64::from(offset)) }
    }

    /// The address of an entry in a table. The index is not negative.
    pub(super) fn entry(&mut self, table: clif::Value, index: clif::Value, size: u32) -> clif::Value {
        let mut offset = self.resize(index, I64, false);
        if size > 1 {
            offset = self.cursor.ins().ishl_imm_u(offset, i64::from(size.ilog2()));
        }
        self.cursor.ins().iadd(table, offset)
    }

    fn stored_bits(&mut self, value: Value, basic: Basic) -> clif::Value {
        let value = self.get(value);
        let bits = self.bits(value);
        self.resize(bits, width(basic), false)
    }

    /// The value of a variable that holds these bits.
    fn widen(&mut self, bits: clif::Value, basic: Basic) -> clif::Value {
        if basic.kind().is_float() {
            return self.float_from_bits(bits);
        }
        self.resize(bits, type_of(basic.kind()), matches!(basic, Basic::Byte | Basic::Short))
    }
}
