//! Bounds integers, by constants and by one another.

use super::Walk;
use super::induction::Trend;
use crate::ir::{Arithmetic, Basic, Check, Condition, Kind, Op, Place, Unary, Value};
use crate::optimise::analysis::{Known, Range};

/// How far a proof that one value is below another may search.
const PROOF_DEPTH: u32 = 3;
const PROOF_WIDTH: usize = 4;

impl Walk<'_, '_> {
    /// What is known of an instruction's value from its operands.
    pub(super) fn describe(&mut self, value: Value, op: &Op, kind: Kind) -> Known {
        let range = match *op {
            _ if kind.is_float() => None,
            Op::Binary(operator, left, right) => {
                let range = binary(operator, kind, self.range(left), self.range(right));
                range.inspect(|_| self.relate(value, operator, left, right))
            }
            Op::Unary(Unary::BitCount | Unary::LeadingZeros | Unary::TrailingZeros, operand) => {
                Some(Range::new(0, width(self.kind(operand)).into()))
            }
            Op::Unary(Unary::ZeroExtend, operand) => Some(Range::LENGTH.intersection(self.range(operand))),
            Op::Unary(Unary::Negate, operand) => binary(Arithmetic::Sub, kind, Range::only(0), self.range(operand)),
            Op::Convert(to, operand) => {
                let fits = !self.kind(operand).is_float() && self.range(operand).is_within(Range::held(to));
                Some(if fits { self.range(operand) } else { Range::held(to) })
            }
            Op::Select { then, otherwise, .. } => return self.known(then).union(self.known(otherwise)),
            Op::Load(Place::Element { array, basic: Basic::Reference, .. }, _) => {
                let component = self.known(array).class.and_then(|class| class.as_str().strip_prefix('['));
                return component.map_or(Known::nothing(kind), |component| self.context.types.held(component));
            }
            _ => return self.context.types.result(op).unwrap_or(Known::nothing(kind)),
        };
        range.map_or(Known::nothing(kind), Known::within)
    }

    /// Compares the result of an operation that does not overflow with its operands.
    fn relate(&mut self, value: Value, operator: Arithmetic, left: Value, right: Value) {
        let (first, second) = (self.range(left), self.range(right));
        match operator {
            Arithmetic::Add => {
                self.relate_sum(value, left, second);
                if second.single().is_none() {
                    self.relate_sum(value, right, first);
                }
            }
            Arithmetic::Sub if second.low > i64::MIN => {
                self.relate_sum(value, left, Range::new(-second.high, -second.low))
            }
            Arithmetic::And => {
                for mask in [left, right] {
                    if self.range(mask).low >= 0 && self.range(mask).single().is_none() {
                        self.facts.add_ceiling(value, mask, false);
                    }
                }
            }
            // The divisor has been checked not to be zero.
            Arithmetic::Rem if second.low >= 0 => self.facts.add_ceiling(value, right, true),
            Arithmetic::Div if first.low >= 0 && second.low >= 0 => self.facts.add_ceiling(value, left, false),
            Arithmetic::Shr | Arithmetic::Ushr if first.low >= 0 => self.facts.add_ceiling(value, left, false),
            _ => {}
        }
    }

    fn relate_sum(&mut self, sum: Value, base: Value, added: Range) {
        if added.high <= 0 {
            self.inputs.step(sum, base, Trend::Falling);
            self.facts.add_ceiling(sum, base, added.high < 0);
        } else if added.low >= 0 {
            self.inputs.step(sum, base, Trend::Rising);
            let strict = self.facts.ceilings(base).find(|ceiling| ceiling.strict);
            if let Some(ceiling) = strict.filter(|_| added.high == 1) {
                self.facts.add_ceiling(sum, ceiling.value, false);
            }
            self.facts.add_ceiling(base, sum, added.low > 0);
        }
    }

    /// Whether `left < right`, or `left <= right` if not `strict`, is sure.
    pub(super) fn is_below(&self, left: Value, right: Value, strict: bool) -> bool {
        self.prove_below(left, right, strict, PROOF_DEPTH)
    }

    fn prove_below(&self, left: Value, right: Value, strict: bool, depth: u32) -> bool {
        let (high, low) = (self.range(left).high, self.range(right).low);
        high < low
            || !strict && (high == low || left == right)
            || depth > 0
                && (self.facts.ceilings(left).take(PROOF_WIDTH))
                    .any(|ceiling| self.prove_below(ceiling.value, right, strict && !ceiling.strict, depth - 1))
    }

    /// The result of comparing two integers, if it is sure.
    pub(super) fn decide(&self, condition: Condition, left: Value, right: Value) -> Option<bool> {
        let holds = |condition: Condition| match condition {
            Condition::Lt | Condition::Le => self.is_below(left, right, condition == Condition::Lt),
            Condition::Gt | Condition::Ge => self.is_below(right, left, condition == Condition::Gt),
            Condition::Ne => self.is_below(left, right, true) || self.is_below(right, left, true),
            Condition::Eq => self.is_below(left, right, false) && self.is_below(right, left, false),
        };
        [true, false].into_iter().find(|&truth| holds(if truth { condition } else { condition.negated() }))
    }

    /// Learns that an int is zero, or that it is not.
    pub(super) fn assume(&mut self, condition: Value, truth: bool) {
        if truth {
            self.exclude(condition, 0);
        } else {
            self.refine(condition, Known::within(Range::only(0)));
        }
        match self.function[condition].op {
            Op::Compare(test, left, right) if !self.kind(left).is_float() => {
                self.assume_comparison(if truth { test } else { test.negated() }, left, right);
            }
            Op::InstanceOf(object, class) if truth => {
                self.refine(object, Known::instance(class));
                self.facts.offer(Op::Check(Check::Cast(object, class)), condition);
            }
            Op::IsExactly(object, class) if truth => self.refine(object, Known::exactly(class)),
            _ => {}
        }
    }

    fn assume_comparison(&mut self, test: Condition, left: Value, right: Value) {
        let is_reference = self.kind(left) == Kind::Reference;
        match test {
            Condition::Lt | Condition::Le => self.assume_below(left, right, test == Condition::Lt),
            Condition::Gt | Condition::Ge => self.assume_below(right, left, test == Condition::Gt),
            Condition::Eq if is_reference => {
                self.refine(left, self.known(right));
                self.refine(right, self.known(left));
            }
            Condition::Eq => {
                self.assume_below(left, right, false);
                self.assume_below(right, left, false);
            }
            Condition::Ne => match self.range(right).single() {
                Some(1) | None if is_reference => {}
                Some(excluded) => {
                    self.exclude(left, excluded);
                    if excluded == 0 && !is_reference {
                        self.facts.offer(Op::Check(Check::NonZero(left)), left);
                    }
                }
                None if self.is_below(left, right, false) => self.assume_below(left, right, true),
                None => {}
            },
        }
    }

    pub(super) fn assume_below(&mut self, left: Value, right: Value, strict: bool) {
        let (first, second, gap) = (self.range(left), self.range(right), i64::from(strict));
        self.refine(left, Known::within(Range::new(i64::MIN, second.high.saturating_sub(gap))));
        self.refine(right, Known::within(Range::new(first.low.saturating_add(gap), i64::MAX)));
        if first.single().is_none() && second.single().is_none() {
            self.facts.add_ceiling(left, right, strict);
        }
    }

    pub(super) fn exclude(&mut self, value: Value, excluded: i64) {
        let Range { low, high } = self.range(value);
        if low < high {
            let range = Range::new(low + i64::from(low == excluded), high - i64::from(high == excluded));
            self.refine(value, Known::within(range));
        }
    }
}

pub(super) fn width(kind: Kind) -> u32 {
    if kind == Kind::Long { 64 } else { 32 }
}

/// `None` if the operation may overflow, or if nothing is known.
fn binary(operator: Arithmetic, kind: Kind, left: Range, right: Range) -> Option<Range> {
    let [a, b, c, d] = [left.low, left.high, right.low, right.high].map(i128::from);
    let all = Range::all(kind);
    let distance = right.single().map(|distance| distance as u32 & (width(kind) - 1));
    let corners = |values: [i128; 4]| {
        (values.into_iter().fold(i128::MAX, i128::min), values.into_iter().fold(i128::MIN, i128::max))
    };
    let (low, high) = match (operator, distance) {
        (Arithmetic::Add, _) => (a + c, b + d),
        (Arithmetic::Sub, _) => (a - d, b - c),
        (Arithmetic::Mul, _) => corners([a * c, a * d, b * c, b * d]),
        (Arithmetic::Div, _) if c >= 0 && d > 0 => corners([a / c.max(1), a / d, b / c.max(1), b / d]),
        (Arithmetic::Rem, _) => {
            let most = (c.abs().max(d.abs()) - 1).max(0);
            (a.clamp(-most, 0), b.clamp(0, most))
        }
        (Arithmetic::Shl, Some(distance)) => (a << distance, b << distance),
        (Arithmetic::Ushr, Some(distance @ 1..)) if a < 0 => (0, (1 << (width(kind) - distance)) - 1),
        (Arithmetic::Ushr, _) if a < 0 => return None,
        (Arithmetic::Shr | Arithmetic::Ushr, Some(distance)) => (a >> distance, b >> distance),
        (Arithmetic::Shr | Arithmetic::Ushr, None) => (a.min(0), b.max(0)),
        (Arithmetic::And, _) if a >= 0 && c >= 0 => (0, b.min(d)),
        (Arithmetic::And, _) if a >= 0 || c >= 0 => (0, if a >= 0 { b } else { d }),
        (Arithmetic::Or | Arithmetic::Xor, _) if a >= 0 && c >= 0 => {
            (0, (b.max(d) as u128 + 1).next_power_of_two() as i128 - 1)
        }
        _ => return None,
    };
    (low >= all.low.into() && high <= all.high.into()).then(|| Range::new(low as i64, high as i64))
}
