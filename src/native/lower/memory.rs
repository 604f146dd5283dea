//! Loads, stores, atomic updates and barriers.
//!
//! Cranelift never moves one access past another, but it forwards, merges and drops them, whatever
//! its settings say. It does none of that across a `sequence_point`, which emits no bytes. So one
//! stands on each side of every access that is stronger than plain, and in place of every barrier
//! that the CPU does not need.

use cranelift_codegen::cursor::Cursor;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I32;
use cranelift_codegen::ir::{self as clif, AtomicRmwOp, BlockArg, InstBuilder, Type};

use super::{KEPT, Lowering, TRUSTED, type_of};
use crate::barriers::Form;
use crate::ir::{Arithmetic, Barrier, Basic, Mode, Op, Place, Update, Value};
use crate::native::Architecture;

/// The integer type as wide as a variable.
fn width(basic: Basic) -> Type {
    Type::int_with_byte_size(basic.size() as u16).expect("every variable is 1, 2, 4 or 8 bytes")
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
            let (base, offset) = this.place(place).parts();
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
            let (value, (base, offset)) = (this.get(value), this.place(place).parts());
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
                let old = if self.task.architecture == Architecture::Riscv64 && basic.size() < 4 {
                    self.exchange_within_word(address, expected, operand)
                } else {
                    self.cursor.ins().atomic_cas(TRUSTED, address, expected, operand)
                };
                if matches!(update, Update::CompareAndSet { .. }) {
                    return self.cursor.ins().icmp(IntCC::Equal, old, expected);
                }
                old
            }
        };
        self.widen(old, basic)
    }

    /// A compare-and-exchange of one or two bytes, as one of the little-endian word around them.
    ///
    /// On RISC-V, Cranelift's own loads the word again after comparing, so two threads could both succeed.
    fn exchange_within_word(&mut self, address: clif::Value, expected: clif::Value, new: clif::Value) -> clif::Value {
        let (kind, word) = (self.type_of(new), self.cursor.ins().band_imm_s(address, -4));
        let byte = self.cursor.ins().band_imm_u(address, 3);
        let shift = self.cursor.ins().ishl_imm_u(byte, 3);
        let ones = self.int((1 << kind.bits()) - 1);
        let [mask, expected, new] = [ones, expected, new].map(|bits| {
            let bits = self.resize(bits, I32, false);
            self.cursor.ins().ishl(bits, shift)
        });
        let (outside, retry) = (self.cursor.ins().bnot(mask), self.new_block());
        let guess = self.cursor.ins().load(I32, KEPT, word, 0);
        let guess = self.cursor.ins().band(guess, outside);
        self.cursor.ins().jump(retry, &[BlockArg::Value(guess)]);
        self.cursor.goto_bottom(retry);
        let neighbours = self.cursor.func.dfg.append_block_param(retry, I32);
        let [expected, new] = [expected, new].map(|bits| self.cursor.ins().bor(neighbours, bits));
        let old = self.cursor.ins().atomic_cas(TRUSTED, word, expected, new);
        // Only if the neighbours were as guessed has the variable itself decided the outcome.
        let found = self.cursor.ins().band(old, outside);
        let is_decided = self.cursor.ins().icmp(IntCC::Equal, found, neighbours);
        self.continue_if(is_decided, retry, &[BlockArg::Value(found)]);
        let old = self.cursor.ins().ushr(old, shift);
        self.cursor.ins().ireduce(kind, old)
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
