//! Boolean expressions as branches.
//!
//! Constants and the operators of JLS 16.1 become control flow here exactly as definite assignment
//! sees them, so the verifier finds a value in every variable that the language says has one.

use super::BodyGenerator;
use crate::classfile::{Condition, Constant, Instruction, Kind};
use crate::codegen::assembler::Label;
use crate::semantics::tree::{Conversion, Expression, ExpressionKind, Unary};

impl<'a> BodyGenerator<'_, 'a> {
    /// Jumps to `target` if the condition has the value `when`.
    pub(super) fn branch(&mut self, condition: &'a Expression, when: bool, target: Label) {
        use ExpressionKind::*;
        match &condition.kind {
            Constant(self::Constant::Int(value)) if (*value != 0) == when => self.code.goto(target),
            Constant(_) => {}
            Unary(self::Unary::Not, operand) => {
                self.line(condition.span);
                self.branch(operand, !when, target);
            }
            Convert(Conversion::Primitive | Conversion::Retype, operand) => self.branch(operand, when, target),
            And(left, right) => self.short_circuit(left, false, right, when, target),
            Or(left, right) => self.short_circuit(left, true, right, when, target),
            Compare(test, left, right) => self.compare(*test, left, right, when, target),
            Conditional { condition, then, otherwise } => {
                self.choose(condition, [then, otherwise], |this, arm| this.branch(arm, when, target));
            }
            Switch(switch) => self.switch_branch(switch, when, target),
            Matches { operand, pattern } => self.pattern_test(operand, pattern, when, target),
            _ => {
                self.expression(condition);
                self.code.branch(if when { Condition::Ne } else { Condition::Eq }, Kind::Int, target);
            }
        }
    }

    /// The value of an expression that [`BodyGenerator::branch`] takes apart.
    pub(super) fn truth_value(&mut self, condition: &'a Expression) {
        let (untrue, end) = (self.code.label(), self.code.label());
        self.branch(condition, false, untrue);
        self.code.int(1);
        self.code.goto(end);
        self.code.bind(untrue);
        self.code.int(0);
        self.code.bind(end);
    }

    /// The conditional operator.
    pub(super) fn choose(
        &mut self,
        condition: &'a Expression,
        [then, otherwise]: [&'a Expression; 2],
        generate: impl Fn(&mut Self, &'a Expression),
    ) {
        let (second, end) = (self.code.label(), self.code.label());
        self.line(condition.span);
        self.branch(condition, false, second);
        self.line(then.span);
        generate(self, then);
        self.code.goto(end);
        self.code.bind(second);
        self.line(otherwise.span);
        generate(self, otherwise);
        self.code.bind(end);
    }

    /// `decisive` is the value of `left` that makes `right` needless.
    fn short_circuit(
        &mut self,
        left: &'a Expression,
        decisive: bool,
        right: &'a Expression,
        when: bool,
        target: Label,
    ) {
        let end = self.code.label();
        self.branch(left, decisive, if decisive == when { target } else { end });
        self.branch(right, when, target);
        self.code.bind(end);
    }

    fn compare(&mut self, test: Condition, left: &'a Expression, right: &'a Expression, when: bool, target: Label) {
        let kind = left.ty.primitive().map_or(Kind::Reference, |basic| basic.kind());
        let jump = if when { test } else { test.negated() };
        self.expression(left);
        if matches!(right.constant(), Some(Constant::Int(0) | Constant::Null)) {
            return self.code.branch(jump, kind, target);
        }
        self.expression(right);
        if matches!(kind, Kind::Int | Kind::Reference) {
            return self.code.branch_comparing(jump, kind, target);
        }
        // NaN must give the result that fails the test.
        let nan = if kind.is_float() && matches!(test, Condition::Lt | Condition::Le) { 1 } else { -1 };
        self.code.emit(Instruction::Compare { kind, nan });
        self.code.branch(jump, Kind::Int, target);
    }
}
