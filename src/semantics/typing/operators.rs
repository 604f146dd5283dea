//! Unary, binary and assignment operators (JLS 15.14 to 15.26).

use super::{Typer, erroneous, node};
use crate::classfile::{Arithmetic, Basic, Condition, Constant};
use crate::semantics::Type;
use crate::semantics::fold::fold;
use crate::semantics::tree::{Expression, ExpressionKind, Unary};
use crate::source::Span;
use crate::syntax::{self, BinaryOperator, UnaryOperator};

/// What a binary operator does.
#[derive(Clone, Copy)]
enum Operation {
    Numeric(Arithmetic),
    Shift(Arithmetic),
    Bitwise(Arithmetic),
    Order(Condition),
    Equality(Condition),
}

fn operation(operator: BinaryOperator) -> Operation {
    match operator {
        BinaryOperator::Multiply => Operation::Numeric(Arithmetic::Mul),
        BinaryOperator::Divide => Operation::Numeric(Arithmetic::Div),
        BinaryOperator::Remainder => Operation::Numeric(Arithmetic::Rem),
        BinaryOperator::Add => Operation::Numeric(Arithmetic::Add),
        BinaryOperator::Subtract => Operation::Numeric(Arithmetic::Sub),
        BinaryOperator::ShiftLeft => Operation::Shift(Arithmetic::Shl),
        BinaryOperator::ShiftRight => Operation::Shift(Arithmetic::Shr),
        BinaryOperator::UnsignedShiftRight => Operation::Shift(Arithmetic::Ushr),
        BinaryOperator::Less => Operation::Order(Condition::Lt),
        BinaryOperator::Greater => Operation::Order(Condition::Gt),
        BinaryOperator::LessOrEqual => Operation::Order(Condition::Le),
        BinaryOperator::GreaterOrEqual => Operation::Order(Condition::Ge),
        BinaryOperator::Equal => Operation::Equality(Condition::Eq),
        BinaryOperator::NotEqual => Operation::Equality(Condition::Ne),
        BinaryOperator::And => Operation::Bitwise(Arithmetic::And),
        BinaryOperator::Xor => Operation::Bitwise(Arithmetic::Xor),
        BinaryOperator::Or => Operation::Bitwise(Arithmetic::Or),
        BinaryOperator::ConditionalAnd | BinaryOperator::ConditionalOr => unreachable!("these are conditions"),
    }
}

impl<'s> Typer<'s> {
    /// Any but `!`, which is a condition.
    pub(super) fn unary(&mut self, operator: UnaryOperator, written: &'s syntax::Expression, span: Span) -> Expression {
        use UnaryOperator::*;
        let operand = if matches!(operator, Plus | Minus | Complement) {
            self.value(written)
        } else {
            self.variable(written, true)
        };
        let Some(basic) = self.numeric(operand.ty).filter(|basic| operator != Complement || *basic < Basic::Float)
        else {
            return match operand.ty {
                Type::Error => operand,
                ty => self
                    .error(span, format!("operator `{}` cannot be applied to `{}`", operator.symbol(), self.show(ty))),
            };
        };
        let ty = Type::Primitive(basic.max(Basic::Int));
        let apply = |operator, operand| {
            fold(node(ExpressionKind::Unary(operator, Box::new(self.coerce(operand, ty))), ty, span))
        };
        let step = match operator {
            Plus => return self.coerce(operand, ty),
            Minus => return apply(Unary::Negate, operand),
            Complement => return apply(Unary::Complement, operand),
            PreIncrement | PostIncrement => BinaryOperator::Add,
            _ => BinaryOperator::Subtract,
        };
        let one = node(ExpressionKind::Constant(Constant::Int(1)), Type::INT, span);
        let value = self.coerce(self.binary(step, self.old_value(&operand), one, span), operand.ty);
        self.generic_result(update(operand, value, matches!(operator, PostIncrement | PostDecrement), span))
    }

    pub(super) fn assignment(
        &mut self,
        operator: Option<BinaryOperator>,
        target: &'s syntax::Expression,
        value: &'s syntax::Expression,
        span: Span,
    ) -> Expression {
        let target = self.variable(target, operator.is_some());
        let Some(operator) = operator else {
            let (ty, value) = (self.symbols.capture(target.ty), Box::new(self.assigned(value, target.ty)));
            return node(ExpressionKind::Assign { target: Box::new(target), value }, ty, span);
        };
        let operand = self.value(value);
        let value = self.cast(self.binary(operator, self.old_value(&target), operand, span), target.ty);
        update(target, value, false, span)
    }

    fn old_value(&self, target: &Expression) -> Expression {
        let value = node(ExpressionKind::Operand, target.ty, target.span);
        if self.symbols.erasure(self.declared_type(target)) == self.symbols.erasure(target.ty) {
            value
        } else {
            self.generic_result(value)
        }
    }

    /// Any but `&&` and `||`, which are conditions.
    pub(super) fn binary(
        &self,
        operator: BinaryOperator,
        left: Expression,
        right: Expression,
        span: Span,
    ) -> Expression {
        let types = [left.ty, right.ty];
        if types.contains(&Type::Error) {
            return erroneous(span);
        }
        if operator == BinaryOperator::Add && types.iter().any(|&ty| self.symbols.skip_variables(ty) == Type::STRING) {
            let mut operands = match left.kind {
                ExpressionKind::Concatenate(operands) => operands,
                _ => vec![self.concatenated(left)],
            };
            operands.push(self.concatenated(right));
            return fold(node(ExpressionKind::Concatenate(operands), Type::STRING, span));
        }
        let operation = operation(operator);
        let Some([first, second]) = self.operand_types(operation, left.ty, right.ty) else {
            let (symbol, left, right) = (operator.symbol(), self.show(left.ty), self.show(right.ty));
            return self.error(span, format!("operator `{symbol}` cannot be applied to `{left}` and `{right}`"));
        };
        let (left, right) = (Box::new(self.coerce(left, first)), Box::new(self.coerce(right, second)));
        fold(match operation {
            Operation::Numeric(operator) | Operation::Shift(operator) | Operation::Bitwise(operator) => {
                node(ExpressionKind::Arithmetic(operator, left, right), first, span)
            }
            Operation::Order(condition) | Operation::Equality(condition) => {
                node(ExpressionKind::Compare(condition, left, right), Type::BOOLEAN, span)
            }
        })
    }

    /// Only a string keeps its class: any other might not be accessible from here.
    fn concatenated(&self, operand: Expression) -> Expression {
        if operand.ty.is_primitive() || operand.ty == Type::STRING { operand } else { self.cast(operand, Type::OBJECT) }
    }

    /// What the operands are converted to, if the operation applies to them.
    fn operand_types(&self, operation: Operation, left: Type, right: Type) -> Option<[Type; 2]> {
        let symbols = self.symbols;
        if matches!(operation, Operation::Equality(_)) && left.is_reference() && right.is_reference() {
            return (symbols.is_castable(left, right) || symbols.is_castable(right, left)).then_some([Type::OBJECT; 2]);
        }
        let (left, right) = (symbols.unboxed(left)?, symbols.unboxed(right)?);
        let promoted = left.max(right).max(Basic::Int);
        match operation {
            Operation::Bitwise(_) | Operation::Equality(_) if [left, right] == [Basic::Boolean; 2] => {
                Some([Type::BOOLEAN; 2])
            }
            _ if left == Basic::Boolean || right == Basic::Boolean => None,
            Operation::Shift(_) | Operation::Bitwise(_) if promoted >= Basic::Float => None,
            Operation::Shift(_) => Some([Type::Primitive(left.max(Basic::Int)), Type::INT]),
            _ => Some([Type::Primitive(promoted); 2]),
        }
    }
}

fn update(target: Expression, value: Expression, postfix: bool, span: Span) -> Expression {
    let ty = target.ty;
    node(ExpressionKind::Update { target: Box::new(target), value: Box::new(value), postfix }, ty, span)
}
