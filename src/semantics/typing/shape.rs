//! What the form of a lambda's body says before it is typed.

use crate::source::Span;
use crate::syntax::{self, CaseBody, CaseLabel, LambdaBody, Literal, UnaryOperator};

/// Where a lambda's body shows that it cannot be `void`, and where that it cannot have a value (JLS 15.12.2.1).
#[derive(Default)]
pub(super) struct Shape {
    pub has_value: Option<Span>,
    pub lacks_value: Option<Span>,
}

impl Shape {
    pub fn of(body: &LambdaBody, lambda: Span) -> Shape {
        use syntax::ExpressionKind::{Assign, Call, New, Unary};
        let mut shape = Shape::default();
        match body {
            LambdaBody::Expression(value) => match value.kind {
                Call(_) | New(_) | Assign { .. } => {}
                Unary { operator, .. }
                    if !matches!(
                        operator,
                        UnaryOperator::Plus | UnaryOperator::Minus | UnaryOperator::Complement | UnaryOperator::Not
                    ) => {}
                _ => shape.has_value = Some(value.at),
            },
            LambdaBody::Block(block) => {
                if shape.scan_all(&block.statements) && shape.has_value.is_none() {
                    shape.lacks_value.get_or_insert(lambda);
                }
            }
        }
        shape
    }

    fn scan_all(&mut self, statements: &[syntax::Statement]) -> bool {
        statements.iter().fold(true, |_, statement| self.scan(statement))
    }

    /// Notes the `return` statements. Gives whether the statement surely can complete normally, judging by its form.
    fn scan(&mut self, statement: &syntax::Statement) -> bool {
        use syntax::StatementKind::*;
        let is_endless = |condition: &syntax::Expression| {
            matches!(unparenthesised(condition).kind, syntax::ExpressionKind::Literal(Literal::Boolean(true)))
        };
        match &statement.kind {
            Return(Some(value)) => _ = self.has_value.get_or_insert(value.at),
            Return(None) => _ = self.lacks_value.get_or_insert(statement.at),
            Throw(_) => {}
            Break(_) | Continue(_) => return true,
            Block(body) | Synchronized { body, .. } => return self.scan_all(&body.statements),
            If { then, otherwise, .. } => {
                return self.scan(then) | otherwise.as_ref().is_none_or(|otherwise| self.scan(otherwise));
            }
            While { condition, body } | Do { body, condition } => {
                self.scan(body);
                return !is_endless(condition) || has_break(body);
            }
            For { condition, body, .. } => {
                self.scan(body);
                return !condition.as_deref().is_none_or(is_endless) || has_break(body);
            }
            ForEach { body, .. } => return self.scan(body) | true,
            Labeled { body, .. } => return self.scan(body),
            Switch(switch) => {
                let is_total = |label: &CaseLabel| label.is_pattern_or_null() || matches!(label, CaseLabel::Default(_));
                let may_skip = !switch.cases.iter().flat_map(|case| &case.labels).any(is_total);
                return switch.cases.iter().fold(may_skip, |completes, case| match &case.body {
                    CaseBody::Statements(statements) => {
                        (self.scan_all(statements) && !statements.is_empty()) | completes
                    }
                    CaseBody::Statement(statement) => self.scan(statement) | completes,
                    CaseBody::Expression(_) => true,
                });
            }
            Try(statement) => {
                let blocks = std::iter::once(&statement.body).chain(statement.catches.iter().map(|catch| &catch.body));
                let completes = blocks.fold(false, |completes, block| self.scan_all(&block.statements) | completes);
                return statement.finally.as_ref().is_none_or(|block| self.scan_all(&block.statements)) && completes;
            }
            Empty | Local(_) | Class(_) | Expression(_) | Yield(_) | Assert { .. } => return true,
        }
        false
    }
}

fn unparenthesised(expression: &syntax::Expression) -> &syntax::Expression {
    if let syntax::ExpressionKind::Parenthesized(inner) = &expression.kind {
        unparenthesised(inner)
    } else {
        expression
    }
}

/// Whether the body of a loop has a `break` that leaves it.
fn has_break(statement: &syntax::Statement) -> bool {
    use syntax::StatementKind::*;
    let in_block = |block: &syntax::Block| block.statements.iter().any(has_break);
    match &statement.kind {
        Break(_) => true,
        Block(body) | Synchronized { body, .. } => in_block(body),
        If { then, otherwise, .. } => has_break(then) || otherwise.as_deref().is_some_and(has_break),
        Try(statement) => in_block(&statement.body) || statement.catches.iter().any(|catch| in_block(&catch.body)),
        _ => false,
    }
}
