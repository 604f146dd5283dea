//! Constants and Java's arithmetic.

use cranelift_codegen::cursor::FuncCursor;
use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::immediates::{Ieee32, Ieee64};
use cranelift_codegen::ir::types::{F32, F64, I8, I16, I32, I64};
use cranelift_codegen::ir::{self as clif, InstBuilder, MemFlagsData, Type};

use super::{Lowering, type_of};
use crate::ir::pure::Pure;
use crate::ir::{Arithmetic, Basic, Condition, Constant, Kind, Op, Unary, Value};
use crate::native::{Callee, Symbol};

impl Lowering<'_> {
    pub(super) fn constant(&mut self, constant: &Constant) -> clif::Value {
        match *constant {
            Constant::Null => self.cursor.ins().iconst(I64, 0),
            Constant::Int(value) => self.int(value),
            Constant::Long(value) => self.cursor.ins().iconst(I64, value),
            Constant::Float(bits) => self.cursor.ins().f32const(Ieee32::with_bits(bits)),
            Constant::Double(bits) => self.cursor.ins().f64const(Ieee64::with_bits(bits)),
            Constant::String(ref text) => self.address(Symbol::String(text)),
            Constant::Class(class) => self.address(Symbol::Class(class)),
            Constant::Object(address, _) => self.cursor.ins().iconst(I64, address as i64),
        }
    }

    pub(super) fn unary(&mut self, operator: Unary, operand: Value) -> clif::Value {
        let operand = self.get(operand);
        let kind = self.type_of(operand);
        let build = self.cursor.ins();
        let count = match operator {
            Unary::Negate | Unary::Abs | Unary::Sqrt => return simple_unary(&mut self.cursor, operator, operand),
            Unary::Floor => return build.floor(operand),
            Unary::Ceil => return build.ceil(operand),
            Unary::Rint => return build.nearest(operand),
            Unary::Reinterpret if kind.is_float() => return self.bits(operand),
            Unary::Reinterpret => return self.float_from_bits(operand),
            Unary::ZeroExtend => return build.uextend(I64, operand),
            Unary::BitCount => build.popcnt(operand),
            Unary::LeadingZeros => build.clz(operand),
            Unary::TrailingZeros => build.ctz(operand),
        };
        self.resize(count, I32, false)
    }

    pub(super) fn binary(&mut self, operator: Arithmetic, left: Value, right: Value) -> clif::Value {
        let divisor = self.function.constant(right);
        let (left, right) = (self.get(left), self.get(right));
        match (operator, self.type_of(left).is_float(), divisor) {
            (Arithmetic::Rem, true, _) => self.float_remainder(left, right),
            (Arithmetic::Div, false, None | Some(Constant::Int(-1) | Constant::Long(-1))) => {
                self.wrapping_division(left, right)
            }
            _ => simple_binary(&mut self.cursor, operator, left, right),
        }
    }

    /// `sdiv` traps on `MIN_VALUE / -1`, so a division by -1 is a negation.
    fn wrapping_division(&mut self, dividend: clif::Value, divisor: clif::Value) -> clif::Value {
        let kind = self.type_of(divisor);
        let negates = self.cursor.ins().icmp_imm_s(IntCC::Equal, divisor, -1);
        let one = self.cursor.ins().iconst(kind, 1);
        let divisor = self.cursor.ins().select(negates, one, divisor);
        let negated = self.cursor.ins().ineg(dividend);
        let dividend = self.cursor.ins().select(negates, negated, dividend);
        self.cursor.ins().sdiv(dividend, divisor)
    }

    /// A remainder is exact, so that of two floats is that of their doubles.
    fn float_remainder(&mut self, left: clif::Value, right: clif::Value) -> clif::Value {
        let operands = [left, right].map(|operand| {
            let double = self.resize_float(operand, F64);
            self.bits(double)
        });
        let result = self.call_c(Callee::Remainder, &operands);
        let result = self.float_from_bits(result);
        self.resize_float(result, self.type_of(left))
    }

    pub(super) fn pure(&mut self, function: Pure, arguments: &[Value], result: Option<Kind>) -> Option<clif::Value> {
        let words: Vec<clif::Value> = (arguments.iter())
            .map(|&argument| {
                let argument = self.get(argument);
                let bits = self.bits(argument);
                self.resize(bits, I64, false)
            })
            .collect();
        let word = match function {
            Pure::REVERSE_BYTES => self.cursor.ins().bswap(words[0]),
            Pure::MULTIPLY_HIGH => self.cursor.ins().smulhi(words[0], words[1]),
            _ => self.call_c(Callee::Pure(function), &words),
        };
        result.map(|kind| self.narrow(word, kind))
    }

    /// The value of this kind that the low bits of a word hold.
    pub(super) fn narrow(&mut self, word: clif::Value, kind: Kind) -> clif::Value {
        let bits = self.resize(word, type_of(kind).as_int(), false);
        if kind.is_float() { self.float_from_bits(bits) } else { bits }
    }

    pub(super) fn convert(&mut self, to: Basic, operand: Value) -> clif::Value {
        if let Some((_, long)) = self.widened.filter(|&(load, _)| load == operand && to == Basic::Long) {
            return long;
        }
        let operand = self.get(operand);
        let wanted = type_of(to.kind());
        let value = match (self.type_of(operand).is_float(), wanted.is_float()) {
            (true, true) => self.resize_float(operand, wanted),
            (true, false) => self.cursor.ins().fcvt_to_sint_sat(wanted, operand),
            (false, true) => self.cursor.ins().fcvt_from_sint(wanted, operand),
            (false, false) => self.resize(operand, wanted, true),
        };
        match to {
            Basic::Boolean => self.cursor.ins().band_imm_u(value, 1),
            Basic::Byte | Basic::Char | Basic::Short => {
                let low = self.resize(value, if to == Basic::Byte { I8 } else { I16 }, false);
                self.resize(low, I32, to != Basic::Char)
            }
            _ => value,
        }
    }

    pub(super) fn compare(&mut self, condition: Condition, left: Value, right: Value) -> clif::Value {
        let is_zero = self.function.constant(right) == Some(&Constant::Int(0));
        if is_zero && self.type_of(self.condition(left)) == I8 && condition == Condition::Ne {
            return self.condition(left);
        }
        let (left, right) = (self.get(left), self.get(right));
        let float = match condition {
            Condition::Eq => FloatCC::Equal,
            Condition::Ne => FloatCC::NotEqual,
            Condition::Lt => FloatCC::LessThan,
            Condition::Ge => FloatCC::GreaterThanOrEqual,
            Condition::Gt => FloatCC::GreaterThan,
            Condition::Le => FloatCC::LessThanOrEqual,
        };
        if self.type_of(left).is_float() {
            self.cursor.ins().fcmp(float, left, right)
        } else {
            self.cursor.ins().icmp(integer_condition(condition), left, right)
        }
    }

    pub(super) fn negation(&mut self, condition: Value) -> clif::Value {
        match self.function[condition].op {
            Op::Compare(test, left, right) if self.function[left].kind.is_some_and(|kind| !kind.is_float()) => {
                self.compare(test.negated(), left, right)
            }
            _ => {
                let condition = self.condition(condition);
                self.cursor.ins().icmp_imm_u(IntCC::Equal, condition, 0)
            }
        }
    }

    pub(super) fn resize(&mut self, integer: clif::Value, to: Type, is_signed: bool) -> clif::Value {
        match self.type_of(integer).bits().cmp(&to.bits()) {
            std::cmp::Ordering::Equal => integer,
            std::cmp::Ordering::Greater => self.cursor.ins().ireduce(to, integer),
            std::cmp::Ordering::Less if is_signed => self.cursor.ins().sextend(to, integer),
            std::cmp::Ordering::Less => self.cursor.ins().uextend(to, integer),
        }
    }

    fn resize_float(&mut self, float: clif::Value, to: Type) -> clif::Value {
        match (self.type_of(float), to) {
            (F32, F64) => self.cursor.ins().fpromote(to, float),
            (F64, F32) => self.cursor.ins().fdemote(to, float),
            _ => float,
        }
    }

    /// An integer is its own bits.
    pub(super) fn bits(&mut self, value: clif::Value) -> clif::Value {
        let kind = self.type_of(value);
        if kind.is_float() { self.cursor.ins().bitcast(kind.as_int(), MemFlagsData::new(), value) } else { value }
    }

    pub(super) fn float_from_bits(&mut self, bits: clif::Value) -> clif::Value {
        let kind = if self.type_of(bits) == I32 { F32 } else { F64 };
        self.cursor.ins().bitcast(kind, MemFlagsData::new(), bits)
    }
}

/// An operation that is one instruction, on scalars or on vectors.
pub(super) fn simple_binary(
    cursor: &mut FuncCursor,
    operator: Arithmetic,
    left: clif::Value,
    right: clif::Value,
) -> clif::Value {
    let is_float = cursor.func.dfg.value_type(left).lane_type().is_float();
    let build = cursor.ins();
    match operator {
        Arithmetic::Add if is_float => build.fadd(left, right),
        Arithmetic::Sub if is_float => build.fsub(left, right),
        Arithmetic::Mul if is_float => build.fmul(left, right),
        Arithmetic::Div if is_float => build.fdiv(left, right),
        Arithmetic::Add => build.iadd(left, right),
        Arithmetic::Sub => build.isub(left, right),
        Arithmetic::Mul => build.imul(left, right),
        Arithmetic::Div => build.sdiv(left, right),
        Arithmetic::Rem => build.srem(left, right),
        // Cranelift masks the distance as Java does.
        Arithmetic::Shl => build.ishl(left, right),
        Arithmetic::Shr => build.sshr(left, right),
        Arithmetic::Ushr => build.ushr(left, right),
        Arithmetic::And => build.band(left, right),
        Arithmetic::Or => build.bor(left, right),
        Arithmetic::Xor => build.bxor(left, right),
    }
}

pub(super) fn simple_unary(cursor: &mut FuncCursor, operator: Unary, operand: clif::Value) -> clif::Value {
    match operator {
        Unary::Negate if cursor.func.dfg.value_type(operand).lane_type().is_float() => cursor.ins().fneg(operand),
        Unary::Negate => cursor.ins().ineg(operand),
        Unary::Abs => cursor.ins().fabs(operand),
        Unary::Sqrt => cursor.ins().sqrt(operand),
        _ => unreachable!("{operator:?} is for scalars alone"),
    }
}

pub(super) fn integer_condition(condition: Condition) -> IntCC {
    match condition {
        Condition::Eq => IntCC::Equal,
        Condition::Ne => IntCC::NotEqual,
        Condition::Lt => IntCC::SignedLessThan,
        Condition::Ge => IntCC::SignedGreaterThanOrEqual,
        Condition::Gt => IntCC::SignedGreaterThan,
        Condition::Le => IntCC::SignedLessThanOrEqual,
    }
}
