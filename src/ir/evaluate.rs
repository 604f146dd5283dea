//! Java's arithmetic on values held as bits, for whoever folds or interprets the IR.
//!
//! An int or a float is in the low half of a `u64`, and the high half is zero.

use super::{Function, Kind, Op, Unary, Value};
pub use crate::classfile::arithmetic::{binary, compare, convert};
use crate::classfile::arithmetic::{from_integer, from_real, integer, real};

/// The value of an instruction that computes on primitives, given those of its operands.
///
/// `None` for any other instruction, for a division by zero, and where `operand` gives `None`.
pub fn evaluate(function: &Function, op: &Op, operand: impl Fn(Value) -> Option<u64>) -> Option<u64> {
    let kind = |value: Value| function[value].kind;
    Some(match *op {
        Op::Const(ref constant) => constant.bits()?,
        Op::Unary(operator, value) => unary(operator, kind(value)?, operand(value)?),
        Op::Binary(operator, left, right) => binary(operator, kind(left)?, operand(left)?, operand(right)?)?,
        Op::Convert(to, value) => convert(kind(value)?, to, operand(value)?),
        Op::Compare(condition, left, right) => compare(condition, kind(left)?, operand(left)?, operand(right)?).into(),
        Op::Select { condition, then, otherwise } => operand(if operand(condition)? != 0 { then } else { otherwise })?,
        Op::Pure(function, ref arguments) => {
            let mut bits = [0; 4];
            for (slot, &argument) in bits.iter_mut().zip(arguments) {
                *slot = operand(argument)?;
            }
            function.code()(bits[0], bits[1], bits[2], bits[3])
        }
        _ => return None,
    })
}

pub fn unary(operator: Unary, kind: Kind, bits: u64) -> u64 {
    let width: u32 = if kind.slots() == 2 { 64 } else { 32 };
    let sign = 1 << (width - 1);
    match operator {
        Unary::Negate if kind.is_float() => bits ^ sign,
        Unary::Negate => from_integer(kind, integer(kind, bits).wrapping_neg()),
        Unary::Abs => bits & !sign,
        Unary::Sqrt => from_real(kind, real(kind, bits).sqrt()),
        Unary::Floor => from_real(kind, real(kind, bits).floor()),
        Unary::Ceil => from_real(kind, real(kind, bits).ceil()),
        Unary::Rint => from_real(kind, real(kind, bits).round_ties_even()),
        Unary::Reinterpret | Unary::ZeroExtend => bits,
        Unary::BitCount => bits.count_ones().into(),
        Unary::LeadingZeros => (bits.leading_zeros() - (64 - width)).into(),
        Unary::TrailingZeros => bits.trailing_zeros().min(width).into(),
    }
}
