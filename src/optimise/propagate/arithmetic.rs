//! Folds instructions on primitive values.

use super::ranges::width;
use super::{Folded, Walk};
use crate::ir::evaluate::evaluate;
use crate::ir::{Arithmetic, Basic, Check, Condition, Constant, Kind, Op, Unary, Value};
use crate::optimise::analysis::Range;

impl Walk<'_, '_> {
    pub(super) fn fold_arithmetic(&mut self, op: &Op, kind: Option<Kind>) -> Option<Folded> {
        let Some(kind) = kind else { return self.passes(op).then_some(Folded::Nothing) };
        if let Some(bits) = evaluate(self.function, op, |operand| self.bits(operand)) {
            return Some(Folded::Value(self.constant(Constant::from_bits(kind, bits))));
        }
        match *op {
            Op::Binary(operator, left, right) if kind.is_float() => self.fold_real(operator, left, right),
            Op::Binary(operator, left, right) => self.fold_integer(operator, kind, left, right),
            Op::Compare(condition, left, right) => self.fold_comparison(condition, left, right),
            Op::Convert(to, value) => self.fold_conversion(to, value),
            Op::Select { condition, then, otherwise } => self.fold_selection(condition, then, otherwise),
            _ => None,
        }
    }

    fn bits(&self, value: Value) -> Option<u64> {
        match self.kind(value) {
            Kind::Int => self.range(value).single().map(|only| (only as u32).into()),
            Kind::Long => self.range(value).single().map(|only| only as u64),
            Kind::Float | Kind::Double => self.function.constant(value)?.bits(),
            Kind::Reference => (self.range(value) == Range::NULL).then_some(0),
        }
    }

    fn passes(&self, op: &Op) -> bool {
        match *op {
            Op::Check(Check::Bounds { index, length }) => {
                self.range(index).low >= 0 && self.is_below(index, length, true)
            }
            Op::Check(Check::NonZero(value)) => !self.range(value).contains(0),
            Op::Check(Check::NotNegative(value)) => self.range(value).low >= 0,
            _ => false,
        }
    }

    /// Dividing by a power of two is multiplying by its reciprocal, exactly.
    fn fold_real(&mut self, operator: Arithmetic, left: Value, right: Value) -> Option<Folded> {
        const FRACTION: u64 = (1 << 52) - 1;
        let (Arithmetic::Div, &Constant::Double(bits)) = (operator, self.function.constant(right)?) else {
            return None;
        };
        let reciprocal = f64::from_bits(bits).recip();
        (bits & FRACTION == 0 && reciprocal.is_normal()).then(|| {
            Folded::Op(Op::Binary(Arithmetic::Mul, left, self.constant(Constant::Double(reciprocal.to_bits()))))
        })
    }

    fn fold_integer(&mut self, operator: Arithmetic, kind: Kind, left: Value, right: Value) -> Option<Folded> {
        use Arithmetic::*;
        let is_commutative = matches!(operator, Add | Mul | And | Or | Xor);
        if is_commutative && self.range(left).single().is_some() {
            return Some(Folded::Op(Op::Binary(operator, right, left)));
        }
        if let Some(constant) = self.range(right).single() {
            return match self.function.constant(right) {
                Some(_) => self.fold_with_constant(operator, kind, left, constant),
                None => Some(Folded::Op(Op::Binary(operator, left, self.integer(self.kind(right), constant)))),
            };
        }
        Some(Folded::Value(match (operator, &self.function[left].op) {
            (And | Or, _) if left == right => left,
            (Sub | Xor, _) if left == right => self.integer(kind, 0),
            (Sub, &Op::Binary(Add, first, second)) if right == first => second,
            (Sub, &Op::Binary(Add, first, second)) if right == second => first,
            _ if is_commutative => self.facts.available(&Op::Binary(operator, right, left))?,
            _ => return None,
        }))
    }

    fn fold_with_constant(&mut self, operator: Arithmetic, kind: Kind, value: Value, constant: i64) -> Option<Folded> {
        use Arithmetic::*;
        let range = self.range(value);
        let is_power = |number: i64| number > 0 && number.count_ones() == 1;
        let is_mask = is_power(constant.wrapping_add(1));
        let (operator, value, operand) = match (operator, constant) {
            (Add | Sub | Or | Xor, 0) | (Mul | Div, 1) | (And, -1) => return Some(Folded::Value(value)),
            (Shl | Shr | Ushr, _) if constant as u32 & (width(kind) - 1) == 0 => return Some(Folded::Value(value)),
            (And, _) if is_mask && range.is_within(Range::new(0, constant)) => return Some(Folded::Value(value)),
            (Rem, 1..) if range.is_within(Range::new(0, constant - 1)) => return Some(Folded::Value(value)),
            (Sub, _) => (Add, value, self.integer(kind, constant.wrapping_neg())),
            (Div, _) if is_power(constant) && range.low >= 0 => {
                (Shr, value, self.integer(Kind::Int, constant.trailing_zeros().into()))
            }
            (Rem, _) if is_power(constant) && range.low >= 0 => (And, value, self.integer(kind, constant - 1)),
            (Add, _) if let Op::Binary(Add, base, added) = self.function[value].op => {
                (Add, base, self.integer(kind, self.range(added).single()?.wrapping_add(constant)))
            }
            (Xor, 1) if kind == Kind::Int && range == Range::BOOLEAN => {
                return Some(Folded::Op(Op::Compare(Condition::Eq, value, self.integer(kind, 0))));
            }
            _ => return None,
        };
        Some(Folded::Op(Op::Binary(operator, value, operand)))
    }

    fn fold_comparison(&mut self, condition: Condition, left: Value, right: Value) -> Option<Folded> {
        let kind = self.kind(left);
        if self.function.constant(left).is_some() && self.function.constant(right).is_none() {
            return Some(Folded::Op(Op::Compare(condition.swapped(), right, left)));
        }
        if !matches!(kind, Kind::Int | Kind::Long) {
            return None;
        }
        if let Some(truth) = self.decide(condition, left, right) {
            return Some(Folded::Value(self.integer(Kind::Int, truth.into())));
        }
        let constant = self.range(right).single()?;
        let is_truth = kind == Kind::Int && self.range(left) == Range::BOOLEAN;
        match (condition, constant, self.function[left].op.clone()) {
            (Condition::Ne, 0, _) | (Condition::Eq, 1, _) if is_truth => Some(Folded::Value(left)),
            (Condition::Eq, 0, Op::Compare(inner, first, second)) if !self.kind(first).is_float() => {
                Some(Folded::Op(Op::Compare(inner.negated(), first, second)))
            }
            // Whether a number is a multiple of a power of two does not depend on its sign.
            (Condition::Eq | Condition::Ne, 0, Op::Binary(Arithmetic::Rem, value, divisor)) => {
                let divisor =
                    self.range(divisor).single().filter(|&divisor| divisor > 0 && divisor.count_ones() == 1)?;
                let mask = self.integer(kind, divisor - 1);
                let low_bits = self.emit(Op::Binary(Arithmetic::And, value, mask), kind);
                Some(Folded::Op(Op::Compare(condition, low_bits, right)))
            }
            _ => None,
        }
    }

    fn fold_conversion(&mut self, to: Basic, value: Value) -> Option<Folded> {
        let from = self.kind(value);
        match self.function[value].op {
            _ if from == to.kind() && self.range(value).is_within(Range::held(to)) => Some(Folded::Value(value)),
            Op::Convert(Basic::Long, narrow) if to.kind() == Kind::Int && self.kind(narrow) == Kind::Int => {
                Some(Folded::Op(Op::Convert(to, narrow)))
            }
            _ if self.context.is_finishing && (from, to) == (Kind::Int, Basic::Long) && self.range(value).low >= 0 => {
                Some(Folded::Op(Op::Unary(Unary::ZeroExtend, value)))
            }
            _ => None,
        }
    }

    fn fold_selection(&mut self, condition: Value, then: Value, otherwise: Value) -> Option<Folded> {
        let test = self.range(condition);
        let arms = (self.function.constant(then), self.function.constant(otherwise));
        Some(match arms {
            _ if then == otherwise || !test.contains(0) => Folded::Value(then),
            _ if test.single().is_some() => Folded::Value(otherwise),
            (Some(Constant::Int(1)), Some(Constant::Int(0))) => {
                Folded::Op(Op::Compare(Condition::Ne, condition, otherwise))
            }
            (Some(Constant::Int(0)), Some(Constant::Int(1))) => Folded::Op(Op::Compare(Condition::Eq, condition, then)),
            _ => return None,
        })
    }
}
