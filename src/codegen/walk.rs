//! Visits the parts of a typed tree, in source order.

use crate::semantics::tree::{
    Block, ClassBody, Construction, Expression, ExpressionKind, Initialiser, Statement, StatementKind, Switch,
};

#[derive(Clone, Copy)]
pub enum Node<'a> {
    Class(&'a ClassBody),
    Block(&'a Block),
    Statement(&'a Statement),
    Expression(&'a Expression),
    Construction(&'a Construction),
}

type Visit<'v, 'a> = &'v mut dyn FnMut(Node<'a>);

impl<'a> Node<'a> {
    pub fn of_initialiser(initialiser: &'a Initialiser) -> Node<'a> {
        match initialiser {
            Initialiser::Field(_, value) => Node::Expression(value),
            Initialiser::Block { block, .. } => Node::Block(block),
        }
    }

    /// Visits this node, and then everything in it.
    pub fn descend(self, visit: Visit<'_, 'a>) {
        visit(self);
        self.children(&mut |child| child.descend(visit));
    }

    pub fn children(self, visit: Visit<'_, 'a>) {
        match self {
            Node::Class(class) => {
                class.initialisers.iter().map(Node::of_initialiser).for_each(&mut *visit);
                class.methods.iter().for_each(|method| visit(Node::Block(&method.block)));
                class.members.iter().map(Node::Class).for_each(visit);
            }
            Node::Block(block) => statements(&block.statements, visit),
            Node::Statement(statement) => statement_children(statement, visit),
            Node::Expression(expression) => expression_children(expression, visit),
            Node::Construction(call) => expressions(call.outer.iter().chain(&call.arguments), visit),
        }
    }
}

fn statement_children<'a>(statement: &'a Statement, visit: Visit<'_, 'a>) {
    use StatementKind::*;
    match &statement.kind {
        Empty | Break(_) | Continue(_) => {}
        Block(block) => visit(Node::Block(block)),
        Local(_, value) | Return(value) => expressions(value, visit),
        Class(class) => visit(Node::Class(class)),
        Expression(value) | Yield(value) | Throw(value) => visit(Node::Expression(value)),
        If { condition, then, otherwise } => {
            visit(Node::Expression(condition));
            visit(Node::Statement(then));
            statements(otherwise.as_deref(), visit);
        }
        While { condition, body, .. } => {
            visit(Node::Expression(condition));
            visit(Node::Statement(body));
        }
        Do { body, condition, .. } => {
            visit(Node::Statement(body));
            visit(Node::Expression(condition));
        }
        For { initialisers, condition, updates, body, .. } => {
            statements(initialisers, visit);
            expressions(condition.as_deref(), visit);
            statements(updates, visit);
            visit(Node::Statement(body));
        }
        ForEach(each) => {
            visit(Node::Expression(&each.source));
            visit(Node::Statement(&each.body));
        }
        Labelled(_, body) => visit(Node::Statement(body)),
        Switch(switch) => switch_children(switch, visit),
        Synchronized(lock, block) => {
            visit(Node::Expression(lock));
            visit(Node::Block(block));
        }
        Try(attempt) => {
            expressions(attempt.resources.iter().map(|resource| &resource.value), visit);
            visit(Node::Block(&attempt.block));
            attempt.catches.iter().map(|catch| &catch.block).chain(&attempt.finally).map(Node::Block).for_each(visit);
        }
        Assert { condition, detail } => expressions([condition].into_iter().chain(detail.as_deref()), visit),
        ConstructorCall(call) => visit(Node::Construction(call)),
    }
}

fn expression_children<'a>(expression: &'a Expression, visit: Visit<'_, 'a>) {
    use ExpressionKind::*;
    match &expression.kind {
        Error | Constant(_) | ClassLiteral(_) | Local(_) | This(_) | Operand => {}
        Field(access) => expressions(&access.receiver, visit),
        Length(operand)
        | Unary(_, operand)
        | Convert(_, operand)
        | InstanceOf { operand, .. }
        | Matches { operand, .. } => {
            visit(Node::Expression(operand));
        }
        Element { array: first, index: second }
        | Arithmetic(_, first, second)
        | Compare(_, first, second)
        | And(first, second)
        | Or(first, second)
        | Assign { target: first, value: second }
        | Update { target: first, value: second, .. }
        | Sequence(first, second)
        | Bind { value: first, body: second, .. } => expressions([&**first, second], visit),
        Call(call) => expressions(call.receiver.iter().chain(&call.arguments), visit),
        New(new) => {
            visit(Node::Construction(&new.construction));
            new.body.iter().map(Node::Class).for_each(visit);
        }
        NewArray(operands) | ArrayOf(operands) | Concatenate(operands) => expressions(operands, visit),
        Conditional { condition, then, otherwise } => expressions([&**condition, then, otherwise], visit),
        Switch(switch) => switch_children(switch, visit),
        Lambda(lambda) => visit(Node::Block(&lambda.block)),
        MethodReference(reference) => expressions(&reference.receiver, visit),
    }
}

fn switch_children<'a>(switch: &'a Switch, visit: Visit<'_, 'a>) {
    visit(Node::Expression(&switch.selector));
    for case in &switch.cases {
        expressions(&case.guard, visit);
        statements(&case.body, visit);
    }
}

fn statements<'a>(statements: impl IntoIterator<Item = &'a Statement>, visit: Visit<'_, 'a>) {
    statements.into_iter().map(Node::Statement).for_each(visit);
}

fn expressions<'a>(expressions: impl IntoIterator<Item = &'a Expression>, visit: Visit<'_, 'a>) {
    expressions.into_iter().map(Node::Expression).for_each(visit);
}
