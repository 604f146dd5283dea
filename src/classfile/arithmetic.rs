//! The JVM's arithmetic (JVMS 2.8, 2.11.3) on values held as bits, for the compiler's constants and the IR's.
//!
//! An int or a float is in the low half of a `u64`, and the high half is zero.

use super::{Arithmetic, Basic, Condition, Kind};

/// `None` for an integer division by zero.
pub fn binary(operator: Arithmetic, kind: Kind, left: u64, right: u64) -> Option<u64> {
    use Arithmetic::*;
    if kind.is_float() {
        // A double has enough digits that rounding its result to a float rounds the exact result.
        let (a, b) = (real(kind, left), real(kind, right));
        let result = match operator {
            Add => a + b,
            Sub => a - b,
            Mul => a * b,
            Div => a / b,
            Rem => a % b,
            Shl | Shr | Ushr | And | Or | Xor => return None,
        };
        return Some(from_real(kind, result));
    }
    let (a, b) = (integer(kind, left), integer(kind, right));
    let distance = right & if kind == Kind::Long { 63 } else { 31 };
    let result = match operator {
        Add => a.wrapping_add(b),
        Sub => a.wrapping_sub(b),
        Mul => a.wrapping_mul(b),
        Div | Rem if b == 0 => return None,
        Div => a.wrapping_div(b),
        Rem => a.wrapping_rem(b),
        Shl => a << distance,
        Shr => a >> distance,
        Ushr => (left >> distance) as i64,
        And => a & b,
        Or => a | b,
        Xor => a ^ b,
    };
    Some(from_integer(kind, result))
}

pub fn convert(from: Kind, to: Basic, bits: u64) -> u64 {
    // Rust's casts from floats saturate and send NaN to zero, as Java's do.
    let (int, long) = if from.is_float() {
        (real(from, bits) as i32, real(from, bits) as i64)
    } else {
        (bits as i32, integer(from, bits))
    };
    let from_int = |value: i32| u64::from(value as u32);
    match to {
        Basic::Boolean => from_int(int & 1),
        Basic::Byte => from_int((int as i8).into()),
        Basic::Char => from_int((int as u16).into()),
        Basic::Short => from_int((int as i16).into()),
        Basic::Int => from_int(int),
        Basic::Long => long as u64,
        Basic::Float | Basic::Double if from.is_float() => from_real(to.kind(), real(from, bits)),
        Basic::Float => (long as f32).to_bits().into(),
        Basic::Double => (long as f64).to_bits(),
        Basic::Reference => bits,
    }
}

pub fn compare(condition: Condition, kind: Kind, left: u64, right: u64) -> bool {
    if kind.is_float() {
        condition.holds(real(kind, left), real(kind, right))
    } else {
        condition.holds(integer(kind, left), integer(kind, right))
    }
}

pub fn integer(kind: Kind, bits: u64) -> i64 {
    if kind == Kind::Int { (bits as i32).into() } else { bits as i64 }
}

pub fn from_integer(kind: Kind, value: i64) -> u64 {
    if kind == Kind::Int { (value as u32).into() } else { value as u64 }
}

pub fn real(kind: Kind, bits: u64) -> f64 {
    if kind == Kind::Float { f32::from_bits(bits as u32).into() } else { f64::from_bits(bits) }
}

pub fn from_real(kind: Kind, value: f64) -> u64 {
    if kind == Kind::Float { (value as f32).to_bits().into() } else { value.to_bits() }
}
