//! Boolean expressions, and the pattern variables that they introduce (JLS 6.3.1).

use super::{Typer, erroneous, node};
use crate::semantics::fold::fold;
use crate::semantics::tree::{Expression, ExpressionKind, Unary};
use crate::semantics::{LocalId, LocalKind, Type};
use crate::source::Span;
use crate::syntax::{self, BinaryOperator, ExpressionKind as Written, Modifier, UnaryOperator};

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

impl Typer<'_> {
    pub(super) fn condition(&mut self, written: &'static syntax::Expression) -> Condition {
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
            Written::InstanceOf { operand, ty } => self.instance_test(operand, ty, None, written.at),
            Written::InstanceOfPattern { operand, binding } => {
                self.instance_test(operand, &binding.ty, Some(binding), written.at)
            }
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

    fn instance_test(
        &mut self,
        operand: &'static syntax::Expression,
        written: &syntax::Type,
        pattern: Option<&syntax::Variable>,
        span: Span,
    ) -> Condition {
        let (symbols, operand) = (self.symbols, self.value(operand));
        let (from, tested) = (operand.ty, symbols.resolve_variable_type(self.scope, written));
        let binding = pattern.map(|pattern| {
            self.new_local(pattern.name, tested, LocalKind::Binding, pattern.modifiers.has(Modifier::Final))
        });
        let shown = || (self.show(from), self.show(tested));
        let value = if from.is_error() || tested.is_error() {
            erroneous(span)
        } else if from.is_primitive() || tested.is_primitive() {
            self.error(operand.span, "`instanceof` works only on references, not on primitive types")
        } else if !symbols.is_castable(from, tested) {
            let (from, tested) = shown();
            self.error(operand.span, format!("incompatible types: a `{from}` can never be a `{tested}`"))
        } else if !symbols.is_checked_cast(from, tested) {
            let message = format!("`{}` cannot be tested at run time, when type arguments are erased", shown().1);
            self.error(operand.span, message)
        } else if binding.is_some() && symbols.is_subtype(from, tested) {
            let (from, tested) = shown();
            self.error(
                span,
                format!("a `{from}` is always a `{tested}`, and Java 17 refuses a pattern that always matches"),
            )
        } else {
            let operand = Box::new(self.coerce(operand, Type::OBJECT));
            node(ExpressionKind::InstanceOf { operand, tested, binding }, Type::BOOLEAN, span)
        };
        Condition { when_true: Vec::from_iter(binding), ..Condition::plain(value) }
    }
}
