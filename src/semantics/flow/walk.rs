//! Visits the parts of a node in the order in which they are evaluated.

use crate::semantics::tree::*;

/// A pass handles the nodes that matter to it, and leaves the rest to [`expression_parts`] and [`statement_parts`].
pub trait Visitor {
    fn expression(&mut self, expression: &Expression);
    fn statement(&mut self, statement: &Statement);
    fn class(&mut self, body: &ClassBody);

    fn statements(&mut self, statements: &[Statement]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    fn expressions<'e>(&mut self, expressions: impl IntoIterator<Item = &'e Expression>) {
        expressions.into_iter().for_each(|expression| self.expression(expression));
    }
}

pub fn expression_parts(visitor: &mut impl Visitor, expression: &Expression) {
    use ExpressionKind as Kind;
    match &expression.kind {
        Kind::Error | Kind::Constant(_) | Kind::ClassLiteral(_) | Kind::Local(_) | Kind::This(_) | Kind::Operand => {}
        Kind::Length(operand)
        | Kind::Unary(_, operand)
        | Kind::Convert(_, operand)
        | Kind::InstanceOf { operand, .. }
        | Kind::Matches { operand, .. } => visitor.expression(operand),
        Kind::Element { array: first, index: second }
        | Kind::Arithmetic(_, first, second)
        | Kind::Compare(_, first, second)
        | Kind::And(first, second)
        | Kind::Or(first, second)
        | Kind::Assign { target: first, value: second }
        | Kind::Update { target: first, value: second, .. }
        | Kind::Sequence(first, second)
        | Kind::Bind { value: first, body: second, .. } => {
            visitor.expression(first);
            visitor.expression(second);
        }
        Kind::NewArray(operands) | Kind::ArrayOf(operands) | Kind::Concatenate(operands) => {
            visitor.expressions(operands)
        }
        Kind::Conditional { condition, then, otherwise } => visitor.expressions([&**condition, then, otherwise]),
        Kind::Field(access) => visitor.expressions(&access.receiver),
        Kind::MethodReference(reference) => visitor.expressions(&reference.receiver),
        Kind::Call(call) => visitor.expressions(call.receiver.iter().chain(&call.arguments)),
        Kind::New(new) => {
            visitor.expressions(new.construction.outer.iter().chain(&new.construction.arguments));
            new.body.iter().for_each(|body| visitor.class(body));
        }
        Kind::Switch(switch) => switch_parts(visitor, switch),
        Kind::Lambda(lambda) => visitor.statements(&lambda.block.statements),
    }
}

pub fn statement_parts(visitor: &mut impl Visitor, statement: &Statement) {
    use StatementKind as Kind;
    match &statement.kind {
        Kind::Empty | Kind::Break(_) | Kind::Continue(_) => {}
        Kind::Block(block) => visitor.statements(&block.statements),
        Kind::Local(_, value) | Kind::Return(value) => visitor.expressions(value),
        Kind::Class(body) => visitor.class(body),
        Kind::Expression(value) | Kind::Yield(value) | Kind::Throw(value) => visitor.expression(value),
        Kind::If { condition, then, otherwise } => {
            visitor.expression(condition);
            visitor.statement(then);
            otherwise.iter().for_each(|otherwise| visitor.statement(otherwise));
        }
        Kind::While { condition, body, .. } => {
            visitor.expression(condition);
            visitor.statement(body);
        }
        Kind::Do { body, condition, .. } => {
            visitor.statement(body);
            visitor.expression(condition);
        }
        Kind::For { initialisers, condition, updates, body, .. } => {
            visitor.statements(initialisers);
            visitor.expressions(condition.as_deref());
            visitor.statement(body);
            visitor.statements(updates);
        }
        Kind::ForEach(each) => {
            visitor.expression(&each.source);
            visitor.statement(&each.body);
        }
        Kind::Labelled(_, body) => visitor.statement(body),
        Kind::Switch(switch) => switch_parts(visitor, switch),
        Kind::Synchronized(lock, block) => {
            visitor.expression(lock);
            visitor.statements(&block.statements);
        }
        Kind::Try(_) => unreachable!("every pass has its own rule for `try`"),
        Kind::Assert { condition, detail } => visitor.expressions([condition].into_iter().chain(detail.as_deref())),
        Kind::ConstructorCall(call) => visitor.expressions(call.outer.iter().chain(&call.arguments)),
    }
}

fn switch_parts(visitor: &mut impl Visitor, switch: &Switch) {
    visitor.expression(&switch.selector);
    for case in &switch.cases {
        visitor.expressions(&case.guard);
        visitor.statements(&case.body);
    }
}
