//! The heights of nodes, from those of their children. Bounding them lets every later stage recurse safely.

use crate::syntax::tree::*;

pub fn of_expression(kind: &ExpressionKind) -> u32 {
    use ExpressionKind as Kind;
    1 + match kind {
        Kind::Literal(_) | Kind::Name(_) | Kind::This(_) | Kind::Super(_) | Kind::ClassLiteral(_) => 0,
        Kind::Select { target: operand, .. }
        | Kind::Parenthesized(operand)
        | Kind::Unary { operand, .. }
        | Kind::Cast { operand, .. }
        | Kind::InstanceOf { operand, .. } => operand.height,
        Kind::InstanceOfPattern { operand, pattern } => operand.height.max(pattern.height),
        Kind::Index { array: left, index: right }
        | Kind::Binary { left, right, .. }
        | Kind::Assign { target: left, value: right, .. } => left.height.max(right.height),
        Kind::Conditional { condition, then, otherwise } => condition.height.max(then.height).max(otherwise.height),
        Kind::Call(call) => tallest(call.target.iter().chain(&call.arguments)),
        Kind::ConstructorCall(call) => tallest(call.outer.iter().chain(&call.arguments)),
        Kind::New(new) => {
            tallest(new.outer.iter().chain(&new.arguments)).max(new.body.as_ref().map_or(0, |body| body.height))
        }
        Kind::NewArray(new) => tallest(new.lengths.iter().chain(new.initializer.iter().flatten())),
        Kind::ArrayInitializer(elements) => tallest(elements),
        Kind::Lambda(lambda) => match &lambda.body {
            LambdaBody::Expression(value) => value.height,
            LambdaBody::Block(block) => of_statements(&block.statements),
        },
        Kind::MethodReference(reference) => match &reference.target {
            ReferenceTarget::Expression(target) => target.height,
            ReferenceTarget::Type(_) => 0,
        },
        Kind::Switch(switch) => of_switch(switch),
    }
}

pub fn of_statement(kind: &StatementKind) -> u32 {
    use StatementKind as Kind;
    1 + match kind {
        Kind::Empty | Kind::Break(_) | Kind::Continue(_) => 0,
        Kind::Block(block) => of_statements(&block.statements),
        Kind::Local(variable) => of_variable(variable),
        Kind::Class(class) => class.height,
        Kind::Expression(value) | Kind::Yield(value) | Kind::Throw(value) => value.height,
        Kind::Return(value) => tallest(value),
        Kind::If { condition, then, otherwise } => {
            condition.height.max(then.height).max(otherwise.as_ref().map_or(0, |otherwise| otherwise.height))
        }
        Kind::While { condition: head, body }
        | Kind::Do { body, condition: head }
        | Kind::ForEach { iterable: head, body, .. } => head.height.max(body.height),
        Kind::For { initializers, condition, updates, body } => {
            of_statements(initializers).max(tallest(condition.as_deref().into_iter().chain(updates))).max(body.height)
        }
        Kind::Labeled { body, .. } => body.height,
        Kind::Switch(switch) => of_switch(switch),
        Kind::Synchronized { lock, body } => lock.height.max(of_statements(&body.statements)),
        Kind::Try(statement) => of_try(statement),
        Kind::Assert { condition, detail } => condition.height.max(tallest(detail.as_deref())),
    }
}

pub fn of_class(class: &ClassDeclaration) -> u32 {
    let of_block = |block: &Block| of_statements(&block.statements);
    let members = class.members.iter().map(|member| match member {
        Member::Field(field) => of_variable(field),
        Member::Method(method) => method.body.as_ref().and_then(|body| body.parsed.get()).map_or(0, of_block),
        Member::Initializer { block, .. } => of_block(block),
        Member::Class(member) => member.height,
    });
    let constants = class.constants.iter();
    let constants = constants.map(|one| tallest(&one.arguments).max(one.body.as_ref().map_or(0, |body| body.height)));
    1 + members.chain(constants).max().unwrap_or(0)
}

fn of_variable(variable: &Variable) -> u32 {
    tallest(&variable.initializer)
}

fn of_try(statement: &Try) -> u32 {
    let resources = statement.resources.iter().map(|resource| match resource {
        Resource::Declared(variable) => of_variable(variable),
        Resource::Existing(value) => value.height,
    });
    let blocks = statement.catches.iter().map(|catch| &catch.body).chain([&statement.body]).chain(&statement.finally);
    // Each resource is a `try` of its own around the next.
    statement.resources.len() as u32
        + blocks.map(|block| of_statements(&block.statements)).chain(resources).max().unwrap_or(0)
}

fn of_switch(switch: &Switch) -> u32 {
    let cases = switch.cases.iter().map(|case| {
        let labels = case.labels.iter().map(|label| match label {
            CaseLabel::Constant(value) => value.height,
            CaseLabel::Pattern(pattern) => pattern.height,
            CaseLabel::Default(_) => 0,
        });
        labels.fold(tallest(case.guard.as_deref()), u32::max).max(match &case.body {
            CaseBody::Statements(statements) => of_statements(statements),
            CaseBody::Expression(value) => value.height,
            CaseBody::Statement(statement) => statement.height,
        })
    });
    cases.fold(switch.selector.height, u32::max)
}

fn of_statements(statements: &[Statement]) -> u32 {
    statements.iter().map(|statement| statement.height).max().unwrap_or(0)
}

fn tallest<'a>(expressions: impl IntoIterator<Item = &'a Expression>) -> u32 {
    expressions.into_iter().map(|expression| expression.height).max().unwrap_or(0)
}
