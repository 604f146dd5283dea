//! Constant expressions (JLS 15.29).

use super::Type;
use super::tree::{Conversion, Expression, ExpressionKind, Unary};
use crate::classfile::{Arithmetic, Basic, Condition, Constant, JavaString, Kind, arithmetic};

/// No class file holds a longer string, and stopping here keeps `b = a + a, c = b + b, ...` from filling memory.
const LONGEST_STRING: usize = u16::MAX as usize;

/// The node's value if its operands are constants, and otherwise the node. Its operands must have been folded.
pub fn fold(mut expression: Expression) -> Expression {
    if let ExpressionKind::Concatenate(operands) = &mut expression.kind {
        join_leading_constants(operands);
    }
    if let Some(constant) = value(&expression) {
        expression.kind = ExpressionKind::Constant(constant);
    }
    expression
}

/// Whether an `int` constant is also a value of the narrower type (JLS 5.2).
pub fn fits(constant: &Constant, ty: Basic) -> bool {
    let Some((Kind::Int, bits)) = to_bits(constant) else { return false };
    matches!(ty, Basic::Byte | Basic::Char | Basic::Short | Basic::Int)
        && arithmetic::convert(Kind::Int, ty, bits) == bits
}

fn value(expression: &Expression) -> Option<Constant> {
    let bits = |operand: &Expression| to_bits(operand.constant()?);
    let binary = |operator, left: &Expression, right: u64| {
        let (kind, left) = bits(left)?;
        from_bits(kind, arithmetic::binary(operator, kind, left, right)?)
    };
    match &expression.kind {
        ExpressionKind::Unary(Unary::Not, operand) => binary(Arithmetic::Xor, operand, 1),
        ExpressionKind::Unary(Unary::Complement, operand) => binary(Arithmetic::Xor, operand, u64::MAX),
        ExpressionKind::Unary(Unary::Negate, operand) => {
            let minus_one = arithmetic::convert(Kind::Long, operand.ty.primitive()?, u64::MAX);
            binary(Arithmetic::Mul, operand, minus_one)
        }
        ExpressionKind::Arithmetic(operator, left, right) => binary(*operator, left, bits(right)?.1),
        ExpressionKind::And(left, right) => binary(Arithmetic::And, left, bits(right)?.1),
        ExpressionKind::Or(left, right) => binary(Arithmetic::Or, left, bits(right)?.1),
        ExpressionKind::Compare(condition, left, right) => {
            let holds = match (operand(left)?, operand(right)?) {
                (Constant::String(left), Constant::String(right)) => (left == right) == (*condition == Condition::Eq),
                _ => arithmetic::compare(*condition, bits(left)?.0, bits(left)?.1, bits(right)?.1),
            };
            Some(Constant::Int(holds.into()))
        }
        ExpressionKind::Conditional { condition, then, otherwise } if is_constant_type(expression.ty) => {
            let (then, otherwise) = (operand(then)?, operand(otherwise)?);
            Some(if bits(condition)?.1 != 0 { then } else { otherwise }.clone())
        }
        ExpressionKind::Convert(Conversion::Primitive, operand) => {
            let ((from, bits), to) = (bits(operand)?, expression.ty.primitive()?);
            from_bits(to.kind(), arithmetic::convert(from, to, bits))
        }
        ExpressionKind::Convert(Conversion::Retype, inner) if inner.ty == expression.ty => operand(inner).cloned(),
        ExpressionKind::Concatenate(operands) if operands.len() == 1 => operands[0].constant().cloned(),
        _ => None,
    }
}

fn is_constant_type(ty: Type) -> bool {
    ty.is_primitive() || ty == Type::STRING
}

/// The value of a constant expression, which `null` is not.
fn operand(expression: &Expression) -> Option<&Constant> {
    expression.constant().filter(|&constant| *constant != Constant::Null && is_constant_type(expression.ty))
}

fn join_leading_constants(operands: &mut Vec<Expression>) {
    if operands.len() < 2 || operands[..2].iter().any(|part| operand(part).is_none()) {
        return;
    }
    let (mut text, mut joined) = (Vec::new(), 0);
    while let Some(constant) = operands.get(joined).and_then(operand).filter(|_| text.len() <= LONGEST_STRING) {
        append(&mut text, constant, operands[joined].ty);
        joined += 1;
    }
    let kind = ExpressionKind::Constant(Constant::String(JavaString(text.into())));
    let span = operands[0].span;
    operands.splice(..joined, [Expression { kind, ty: Type::STRING, span }]);
}

/// String conversion (JLS 5.1.11).
fn append(text: &mut Vec<u16>, constant: &Constant, ty: Type) {
    let shown = match *constant {
        Constant::String(ref string) => return text.extend_from_slice(&string.0),
        Constant::Int(value) if ty == Type::CHAR => return text.push(value as u16),
        Constant::Int(value) if ty == Type::BOOLEAN => (value != 0).to_string(),
        Constant::Int(value) => value.to_string(),
        Constant::Long(value) => value.to_string(),
        Constant::Float(bits) => show_real(f32::from_bits(bits)),
        Constant::Double(bits) => show_real(f64::from_bits(bits)),
        _ => unreachable!("only primitives and strings are constant expressions"),
    };
    text.extend(shown.encode_utf16());
}

/// As `Double.toString` specifies: the fewest digits that identify the value, but at least two.
fn show_real<Real: Copy + Into<f64> + std::fmt::Debug + std::fmt::UpperExp>(value: Real) -> String {
    match value.into().abs() {
        size if size.is_nan() => "NaN".into(),
        f64::INFINITY => format!("{value:?}").replace("inf", "Infinity"),
        0.0 | 1e-3..1e7 => format!("{value:?}"),
        _ => Some(format!("{value:E}")).filter(|shown| shown.contains('.')).unwrap_or_else(|| format!("{value:.1E}")),
    }
}

fn to_bits(constant: &Constant) -> Option<(Kind, u64)> {
    match *constant {
        Constant::Int(value) => Some((Kind::Int, (value as u32).into())),
        Constant::Long(value) => Some((Kind::Long, value as u64)),
        Constant::Float(bits) => Some((Kind::Float, bits.into())),
        Constant::Double(bits) => Some((Kind::Double, bits)),
        _ => None,
    }
}

fn from_bits(kind: Kind, bits: u64) -> Option<Constant> {
    // A class file has one NaN, whichever the compiling machine made.
    Some(match kind {
        Kind::Int => Constant::Int(bits as i32),
        Kind::Long => Constant::Long(bits as i64),
        Kind::Float if f32::from_bits(bits as u32).is_nan() => Constant::Float(0x7fc0_0000),
        Kind::Float => Constant::Float(bits as u32),
        Kind::Double if f64::from_bits(bits).is_nan() => Constant::Double(0x7ff8 << 48),
        Kind::Double => Constant::Double(bits),
        Kind::Reference => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reals_are_shown_as_java_shows_them() {
        let doubles = [1.0, -0.0, 0.001, 9.5e-4, 9999999.0, 1e7, 5e-324, f64::NEG_INFINITY, f64::NAN].map(show_real);
        assert_eq!(doubles, ["1.0", "-0.0", "0.001", "9.5E-4", "9999999.0", "1.0E7", "4.9E-324", "-Infinity", "NaN"]);
        assert_eq!([0.1f32, 0.001, 1e10, 1e-45].map(show_real), ["0.1", "0.001", "1.0E10", "1.4E-45"]);
    }

    #[test]
    fn an_int_fits_the_types_that_hold_its_value() {
        let fitting = |value| [Basic::Byte, Basic::Char, Basic::Short].map(|ty| fits(&Constant::Int(value), ty));
        assert_eq!(fitting(-1), [true, false, true]);
        assert_eq!(fitting(128), [false, true, true]);
        assert_eq!(fitting(65535), [false, true, false]);
        assert!(!fits(&Constant::Long(1), Basic::Byte));
    }
}
