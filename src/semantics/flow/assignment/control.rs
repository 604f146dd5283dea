//! Carries the state of definite assignment through expressions (JLS 16.1) and statements (JLS 16.2).

use std::mem;

use super::{Pass, User, Variable};
use crate::classfile::Flags;
use crate::semantics::flow::state::State;
use crate::semantics::flow::walk::{self, Visitor};
use crate::semantics::flow::{Target, truth};
use crate::semantics::tree::*;
use crate::semantics::{LocalKind, Type};

impl Visitor for Pass<'_> {
    fn class(&mut self, body: &ClassBody) {
        self.class_body(body);
    }

    fn expression(&mut self, expression: &Expression) {
        match &expression.kind {
            &ExpressionKind::Local(local) => {
                self.mention(local, expression.span);
                self.read(Variable::Local(local), self.slots.get(&Variable::Local(local)).copied(), expression.span);
            }
            ExpressionKind::Field(access) => {
                self.expressions(&access.receiver);
                self.read(Variable::Field(access.field), self.open_slot(access), expression.span);
            }
            ExpressionKind::Assign { target, value } => {
                walk::expression_parts(self, target);
                self.expression(value);
                self.write(target);
            }
            ExpressionKind::Update { target, value, .. } => {
                // `write` notes the capture.
                let captures = self.captures.len();
                self.expression(target);
                if let ExpressionKind::Local(_) = target.kind {
                    self.captures.truncate(captures);
                }
                self.expression(value);
                self.write(target);
            }
            ExpressionKind::And(..)
            | ExpressionKind::Or(..)
            | ExpressionKind::Conditional { .. }
            | ExpressionKind::Switch(_) => {
                let when_false = self.condition(expression);
                self.state.join(&when_false);
            }
            ExpressionKind::Matches { operand, pattern } => {
                self.expression(operand);
                self.bind_pattern(pattern);
            }
            ExpressionKind::Lambda(lambda) => self.lambda(lambda),
            _ => walk::expression_parts(self, expression),
        }
    }

    fn statement(&mut self, statement: &Statement) {
        match &statement.kind {
            StatementKind::Block(block) => self.block(block),
            StatementKind::Local(local, value) => {
                self.bind(*local);
                let slot = self.declare(Variable::Local(*local));
                if let Some(value) = value {
                    self.expression(value);
                    self.state.assign(slot);
                }
            }
            StatementKind::If { condition, then, otherwise } => {
                let when_false = self.condition(condition);
                self.statement(then);
                let after_then = mem::replace(&mut self.state, when_false);
                otherwise.iter().for_each(|otherwise| self.statement(otherwise));
                self.state.join(&after_then);
            }
            StatementKind::While { .. }
            | StatementKind::Do { .. }
            | StatementKind::For { .. }
            | StatementKind::ForEach(_) => {
                self.repeat(&statement.kind);
            }
            StatementKind::Labelled(label, body) => {
                let mark = self.jumps.len();
                self.statement(body);
                self.arrive(mark, Target::Break(*label));
            }
            StatementKind::Switch(switch) => {
                let mark = self.jumps.len();
                let unmatched = self.switch(switch);
                if switch.may_skip() {
                    self.state.join(&unmatched);
                }
                self.arrive(mark, Target::Break(switch.label));
            }
            StatementKind::Break(label) => self.jump(Target::Break(*label)),
            StatementKind::Continue(label) => self.jump(Target::Continue(*label)),
            StatementKind::Yield(value) => {
                let when_false = self.condition(value);
                self.jumps.push((Target::Yield(false), when_false));
                self.jump(Target::Yield(true));
            }
            StatementKind::Return(value) => {
                self.expressions(value);
                self.jump(Target::Return(statement.span));
            }
            StatementKind::Throw(value) => {
                self.expression(value);
                self.state = State::default();
            }
            StatementKind::Try(statement) => self.try_statement(statement),
            StatementKind::Assert { condition, detail } => {
                // Assertions may be disabled, so nothing is assigned for certain.
                let mut after = self.state.clone();
                let when_false = self.condition(condition);
                after.may_be_assigned.add_all(&mem::replace(&mut self.state, when_false).may_be_assigned);
                self.expressions(detail.as_deref());
                self.state = after;
            }
            _ => walk::statement_parts(self, statement),
        }
    }
}

impl Pass<'_> {
    pub(super) fn block(&mut self, block: &Block) {
        let scope = self.next_slot;
        self.statements(&block.statements);
        self.next_slot = scope;
    }

    /// Leaves the state for when `expression` is true, and gives that for when it is false.
    /// A value of another type counts as true.
    fn condition(&mut self, expression: &Expression) -> State {
        match &expression.kind {
            ExpressionKind::Constant(_) if truth(expression) == Some(false) => mem::take(&mut self.state),
            ExpressionKind::Constant(_) => State::default(),
            ExpressionKind::Unary(Unary::Not, operand) => self.negated_condition(operand),
            ExpressionKind::And(left, right) => {
                let mut when_false = self.condition(left);
                when_false.join(&self.condition(right));
                when_false
            }
            ExpressionKind::Or(left, right) => {
                let left_is_true = self.negated_condition(left);
                let when_false = self.condition(right);
                self.state.join(&left_is_true);
                when_false
            }
            ExpressionKind::Conditional { condition, then, otherwise } => {
                let skipped = self.condition(condition);
                let mut when_false = self.condition(then);
                let then_is_true = mem::replace(&mut self.state, skipped);
                when_false.join(&self.condition(otherwise));
                self.state.join(&then_is_true);
                when_false
            }
            ExpressionKind::Switch(switch) => {
                let mark = self.jumps.len();
                self.switch(switch);
                self.state = State::default();
                self.arrive(mark, Target::Yield(false));
                let when_false = mem::take(&mut self.state);
                self.arrive(mark, Target::Yield(true));
                when_false
            }
            _ => {
                self.expression(expression);
                if expression.ty == Type::BOOLEAN { self.state.clone() } else { State::default() }
            }
        }
    }

    fn negated_condition(&mut self, expression: &Expression) -> State {
        let when_false = self.condition(expression);
        mem::replace(&mut self.state, when_false)
    }

    fn repeat(&mut self, statement: &StatementKind) {
        let scope = self.next_slot;
        match statement {
            StatementKind::For { initialisers, .. } => self.statements(initialisers),
            StatementKind::ForEach(each) => self.expression(&each.source),
            _ => {}
        }
        let (mark, outer_slots, assignments) = (self.jumps.len(), self.next_slot, self.first_assignments.len());
        let (label, exit) = self.one_iteration(statement);
        let repeated =
            |&mut (slot, ..): &mut (usize, _, _)| slot < outer_slots && self.state.may_be_assigned.contains(slot);
        for (_, variable, span) in self.first_assignments.extract_if(assignments.., repeated).collect::<Vec<_>>() {
            self.assigned_again(variable, span, Some("might be assigned more than once in this loop"));
        }
        self.state = exit;
        self.arrive(mark, Target::Break(label));
        self.next_slot = scope;
    }

    /// Leaves the state at the loop's back edge. Gives its label, and the state when its test fails.
    fn one_iteration(&mut self, statement: &StatementKind) -> (Label, State) {
        let mark = self.jumps.len();
        let body_of = |pass: &mut Self, label: Label, body: &Statement| {
            pass.statement(body);
            pass.arrive(mark, Target::Continue(label));
        };
        match statement {
            StatementKind::While { label, condition, body } => {
                let exit = self.condition(condition);
                body_of(self, *label, body);
                (*label, exit)
            }
            StatementKind::Do { label, body, condition } => {
                body_of(self, *label, body);
                (*label, self.condition(condition))
            }
            StatementKind::For { label, condition, updates, body, .. } => {
                let exit = condition.as_ref().map(|condition| self.condition(condition));
                body_of(self, *label, body);
                self.statements(updates);
                (*label, exit.unwrap_or_default())
            }
            StatementKind::ForEach(each) => {
                let exit = self.state.clone();
                self.bind(each.variable);
                body_of(self, each.label, &each.body);
                (each.label, exit)
            }
            _ => unreachable!("only loops repeat"),
        }
    }

    /// Leaves the state after the last case, and gives that after the selector.
    fn switch(&mut self, switch: &Switch) -> State {
        self.expression(&switch.selector);
        let scope = self.next_slot;
        let mut selected = mem::take(&mut self.state);
        for case in &switch.cases {
            let declared_before = self.next_slot;
            for label in &case.labels {
                if let CaseLabel::Pattern(pattern) = label {
                    self.bind_pattern(pattern);
                }
            }
            case.guard.iter().for_each(|guard| self.guard(guard, &selected));
            self.state.join(&selected);
            self.statements(&case.body);
            // A jump to a later case passes over this one's declarations.
            (declared_before..self.next_slot).for_each(|slot| selected.declare(slot));
            if case.is_rule {
                self.jump(Target::Break(switch.label));
            }
        }
        self.next_slot = scope;
        selected
    }

    fn bind_pattern(&mut self, pattern: &Pattern) {
        pattern.bindings().into_iter().for_each(|binding| self.bind(binding));
    }

    /// Like a lambda, a guard can assign no variable from outside it.
    fn guard(&mut self, guard: &Expression, selected: &State) {
        let outside = (mem::replace(&mut self.state, selected.clone()), mem::take(&mut self.open_fields.assignable));
        self.functions.push(User::Guard);
        self.expression(guard);
        self.functions.pop();
        (self.state, self.open_fields.assignable) = outside;
        // The body sees these variables of the guard's as its own.
        let mut tests = vec![guard];
        while let Some(test) = tests.pop() {
            match &test.kind {
                ExpressionKind::Matches { pattern, .. } => self.bind_pattern(pattern),
                ExpressionKind::And(left, right) | ExpressionKind::Or(left, right) => tests.extend([&**left, right]),
                ExpressionKind::Unary(_, operand) => tests.push(operand),
                _ => {}
            }
        }
    }

    fn try_statement(&mut self, statement: &Try) {
        let (mark, assignments, before) = (self.jumps.len(), self.first_assignments.len(), self.state.clone());
        // An exception may come before or after any assignment so far.
        let interrupted = |pass: &Self| {
            let mut state = before.clone();
            pass.first_assignments[assignments..].iter().for_each(|&(slot, ..)| state.may_be_assigned.insert(slot));
            state
        };
        statement.resources.iter().for_each(|resource| self.resource(resource));
        self.block(&statement.block);
        let (mut after, thrown) = (mem::take(&mut self.state), interrupted(self));
        for catch in &statement.catches {
            self.state = thrown.clone();
            self.bind(catch.parameter);
            self.block(&catch.block);
            after.join(&self.state);
        }
        if let Some(finally) = &statement.finally {
            let leaving = mark..self.jumps.len();
            self.state = interrupted(self);
            self.block(finally);
            self.jumps[leaving].iter_mut().for_each(|(_, state)| state.pass_through(&self.state));
            after.pass_through(&self.state);
        }
        self.state = after;
    }

    fn resource(&mut self, resource: &Resource) {
        self.expression(&resource.value);
        self.bind(resource.variable);
        let symbols = self.context.symbols;
        if symbols.local(resource.variable).kind != LocalKind::Synthetic {
            return;
        }
        let mut value = &resource.value;
        while let ExpressionKind::Convert(_, operand) = &value.kind {
            value = operand;
        }
        match &value.kind {
            &ExpressionKind::Local(local) => self.captures.push((local, value.span, User::Resource)),
            ExpressionKind::Field(access) if !symbols.field(access.field).flags.has(Flags::FINAL) => {
                self.context.error(value.span, "a field that is used as a resource must be final", None);
            }
            _ => {}
        }
    }

    fn jump(&mut self, target: Target) {
        self.jumps.push((target, mem::take(&mut self.state)));
    }

    /// Lets in the jumps to `target` that were made since `mark`.
    fn arrive(&mut self, mark: usize, target: Target) {
        for (_, state) in self.jumps.extract_if(mark.., |(other, _)| *other == target) {
            self.state.join(&state);
        }
    }
}
