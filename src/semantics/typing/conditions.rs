//! Boolean expressions, and the pattern variables that they introduce (JLS 6.3.1).

use super::{Typer, erroneous, node};
use crate::semantics::dialect::Feature;
use crate::semantics::fold::fold;
use crate::semantics::tree::{Expression, ExpressionKind, Unary};
use crate::semantics::{LocalId, Type};
use crate::source::Span;
use crate::syntax::{self, BinaryOperator, ExpressionKind as Written, UnaryOperator};

pub(super) struct Condition {
    pub value: Expression,
    pub when_true: Vec<LocalId>,
    pub when_false: Vec<LocalId>,
}

impl Condition {
    fn plain(value: Expression) -> Condition {
        Condition { value, when_true: Vec::new(), when_false: Vec::new() }
    }
}

impl<'s> Typer<'s> {
    pub(super) fn condition(&mut self, written: &'s syntax::Expression) -> Condition {
        let boolean = |kind| fold(node(kind, Type::BOOLEAN, written.at));
        match &written.kind {
            Written::Parenthesized(inner) => self.condition(inner),
            Written::Unary { operator: UnaryOperator::Not, operand } => {
                let Condition { value, when_true, when_false } = self.condition(operand);
                Condition {
                    value: boolean(ExpressionKind::Unary(Unary::Not, Box::new(value))),
                    when_true: when_false,
                    when_false: when_true,
                }
            }
            Written::Binary { operator: BinaryOperator::ConditionalAnd, left, right } => {
                let Condition { value, mut when_true, when_false } = self.condition(left);
                let right = self.with_bindings(&when_true, |this| this.condition(right));
                self.check_distinct(&when_false, &right.when_false, written.at);
                when_true.extend(right.when_true);
                Condition {
                    when_true,
                    ..Condition::plain(boolean(ExpressionKind::And(Box::new(value), Box::new(right.value))))
                }
            }
            Written::Binary { operator: BinaryOperator::ConditionalOr, left, right } => {
                let Condition { value, mut when_false, when_true } = self.condition(left);
                let right = self.with_bindings(&when_false, |this| this.condition(right));
                self.check_distinct(&when_true, &right.when_true, written.at);
                when_false.extend(right.when_false);
                Condition {
                    when_false,
                    ..Condition::plain(boolean(ExpressionKind::Or(Box::new(value), Box::new(right.value))))
                }
            }
            Written::InstanceOf { operand, ty } => Condition::plain(self.instance_test(operand, ty, written.at)),
            Written::InstanceOfPattern { operand, pattern } => self.pattern_test(operand, pattern, written.at),
            _ => Condition::plain(self.assigned(written, Type::BOOLEAN)),
        }
    }

    /// Neither operand may introduce a name under the same outcome as the other.
    fn check_distinct(&self, left: &[LocalId], right: &[LocalId], span: Span) {
        let name = |&local: &LocalId| self.symbols.local(local).name;
        if let Some(repeat) = right.iter().map(name).find(|&repeat| left.iter().any(|other| name(other) == repeat)) {
            self.error(span, format!("both operands declare the pattern variable `{repeat}`"));
        }
    }

    pub(super) fn with_bindings<T>(&mut self, bindings: &[LocalId], work: impl FnOnce(&mut Self) -> T) -> T {
        self.scoped(|this| {
            this.introduce(bindings);
            work(this)
        })
    }

    fn instance_test(&mut self, operand: &'s syntax::Expression, written: &syntax::Type, span: Span) -> Expression {
        let (operand, tested) = (self.value(operand), self.symbols.resolve_variable_type(self.scope, written));
        if !self.check_testable(operand.ty, tested, operand.span) {
            return erroneous(span);
        }
        node(
            ExpressionKind::InstanceOf { operand: Box::new(self.coerce(operand, Type::OBJECT)), tested },
            Type::BOOLEAN,
            span,
        )
    }

    fn pattern_test(&mut self, operand: &'s syntax::Expression, written: &'s syntax::Pattern, span: Span) -> Condition {
        let operand = self.value(operand);
        let pattern = Box::new(self.pattern(written, operand.ty, operand.span));
        if pattern.binding.is_some() && !pattern.ty.is_error() && self.symbols.is_subtype(operand.ty, pattern.ty) {
            self.require(Feature::UnconditionalTest, span);
        }
        let (when_true, operand) = (pattern.bindings(), Box::new(self.coerce(operand, Type::OBJECT)));
        Condition {
            when_true,
            ..Condition::plain(node(ExpressionKind::Matches { operand, pattern }, Type::BOOLEAN, span))
        }
    }
}
