//! Expressions whose type may depend on their target (JLS 15.2).

use std::rc::Rc;

use super::calls::Invocation;
use super::lambdas::Function;
use super::statements::fill_results;
use super::{Typer, erroneous, node};
use crate::semantics::Type;
use crate::semantics::fold::fold;
use crate::semantics::infer::BoundSet;
use crate::semantics::tree::{Expression, ExpressionKind, Switch};
use crate::source::Span;

pub(super) enum Poly<'s> {
    /// A standalone expression.
    Typed(Expression),
    /// A generic method or a diamond, chosen but with type arguments still open.
    Invocation(Box<Invocation<'s>>),
    /// The condition and the two operands.
    Conditional(Box<Expression>, Vec<Poly<'s>>, Span),
    /// With the operands of its `yield` statements.
    Switch(Box<Switch>, Vec<Poly<'s>>, Span),
    /// A lambda or a method reference.
    Function(Rc<Function<'s>>),
}

impl<'s> Poly<'s> {
    pub fn is_error(&self) -> bool {
        match self {
            Poly::Typed(value) => value.ty.any(&mut Type::is_error),
            Poly::Conditional(_, results, _) | Poly::Switch(_, results, _) => results.iter().any(Poly::is_error),
            Poly::Invocation(_) | Poly::Function(_) => false,
        }
    }

    /// Whether `test` holds for it, or for every operand that may be its value.
    pub fn all_results(&self, test: &mut impl FnMut(&Poly<'s>) -> bool) -> bool {
        match self {
            Poly::Conditional(_, results, _) | Poly::Switch(_, results, _) => {
                results.iter().all(|result| result.all_results(test))
            }
            _ => test(self),
        }
    }

    /// Joins the completed operands of a conditional or switch expression, whose own have been taken.
    fn rebuild(self, values: Vec<Expression>, ty: Type) -> Expression {
        let mut values = values.into_iter();
        match self {
            Poly::Conditional(condition, _, span) => {
                let [then, otherwise] = std::array::from_fn(|_| Box::new(values.next().expect("it has two operands")));
                let ty = if then.ty == otherwise.ty && then.ty == Type::STRING { Type::STRING } else { ty };
                fold(node(ExpressionKind::Conditional { condition, then, otherwise }, ty, span))
            }
            Poly::Switch(mut switch, _, span) => {
                switch.cases.iter_mut().for_each(|case| fill_results(&mut case.body, &mut values));
                node(ExpressionKind::Switch(switch), ty, span)
            }
            _ => unreachable!("nothing else has operands that may be its value"),
        }
    }
}

impl<'s> Typer<'s> {
    /// Converts to `target`. With `solved`, the expression is known to fit: these are the bounds that say so.
    pub(super) fn complete(
        &mut self,
        mut poly: Poly<'s>,
        target: Type,
        mut solved: Option<&mut BoundSet<'s>>,
    ) -> Expression {
        match poly {
            Poly::Typed(value) if solved.is_some() => self.coerce(value, target),
            Poly::Typed(value) => self.assign(value, target),
            Poly::Invocation(invocation) => {
                let value = self.complete_invocation(*invocation, Some(target), solved);
                self.coerce(value, target)
            }
            Poly::Conditional(_, ref mut results, _) | Poly::Switch(_, ref mut results, _) => {
                let values =
                    results.drain(..).map(|result| self.complete(result, target, solved.as_deref_mut())).collect();
                poly.rebuild(values, target)
            }
            Poly::Function(function) if target.is_error() => erroneous(function.span),
            Poly::Function(function) => {
                self.in_scope(function.scope, |this| this.complete_function(&function, target, solved))
            }
        }
    }

    /// Completes an expression that has no target.
    pub(super) fn complete_alone(&mut self, mut poly: Poly<'s>) -> Expression {
        match poly {
            Poly::Typed(value) => value,
            Poly::Invocation(invocation) => self.complete_invocation(*invocation, None, None),
            Poly::Conditional(_, ref mut results, _) | Poly::Switch(_, ref mut results, _) => {
                let complete = |result| {
                    let value = self.complete_alone(result);
                    self.non_void(value)
                };
                let values: Vec<Expression> = results.drain(..).map(complete).collect();
                let ty = self.common_type(&values);
                poly.rebuild(values.into_iter().map(|value| self.coerce(value, ty)).collect(), ty)
            }
            Poly::Function(function) => self.error_with_hint(
                function.span,
                format!("a {} is not expected here", function.noun()),
                "assign it, pass it or cast it to a functional interface",
            ),
        }
    }
}
