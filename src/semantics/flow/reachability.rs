//! Every statement must be reachable, and code that owes a value must not fall off its end (JLS 14.22).

use rustc_hash::{FxHashMap, FxHashSet};

use super::walk::{self, Visitor};
use super::{Context, Target, exhaustiveness, truth};
use crate::semantics::tree::*;
use crate::semantics::{Symbols, Type};
use crate::source::Span;

/// Gives the ends of the `finally` blocks that cannot complete normally.
pub fn check(context: Context, body: &ClassBody) -> FxHashSet<Span> {
    let mut pass = Pass { context, life: Life::Alive, jumps: Vec::new(), abrupt_finally_blocks: FxHashSet::default() };
    pass.class(body);
    pass.abrupt_finally_blocks
}

pub fn completes_normally(symbols: &Symbols, statement: &Statement) -> bool {
    let context = Context { symbols, reports_in: None };
    let mut pass = Pass { context, life: Life::Alive, jumps: Vec::new(), abrupt_finally_blocks: FxHashSet::default() };
    pass.statement(statement);
    pass.life != Life::Dead
}

/// Ordered so that where paths meet, the greatest wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Life {
    Dead,
    /// Unreachable and reported: neither what follows nor a missing `return` is a further error.
    Reported,
    Alive,
}

impl Life {
    fn when(reachable: bool) -> Life {
        if reachable { Life::Alive } else { Life::Dead }
    }
}

struct Pass<'a> {
    context: Context<'a>,
    life: Life,
    /// The reachable jumps whose targets are still open.
    jumps: Vec<Target>,
    abrupt_finally_blocks: FxHashSet<Span>,
}

impl Visitor for Pass<'_> {
    fn class(&mut self, body: &ClassBody) {
        for initialiser in &body.initialisers {
            match initialiser {
                Initialiser::Field(_, value) => self.expression(value),
                Initialiser::Block { block, .. } => {
                    if self.body(block) == Life::Dead {
                        let message = "an initializer must be able to complete normally";
                        self.context.error(self.opening_of(body, block), message, None);
                    }
                }
            }
        }
        body.members.iter().for_each(|member| self.class(member));
        for method in &body.methods {
            let result = self.context.symbols.signature(method.method).result;
            self.function(&method.block, result, method.block.end);
        }
        self.check_constructor_cycles(body);
    }

    fn expression(&mut self, expression: &Expression) {
        match &expression.kind {
            ExpressionKind::Lambda(lambda) => self.function(&lambda.block, lambda.functional.result, expression.span),
            ExpressionKind::Switch(switch) => self.switch_expression(switch, expression.span),
            _ => walk::expression_parts(self, expression),
        }
    }

    fn statement(&mut self, statement: &Statement) {
        if self.life == Life::Dead {
            self.context.error(statement.span, "unreachable statement", None);
            self.life = Life::Reported;
        }
        let mark = self.jumps.len();
        match &statement.kind {
            StatementKind::If { condition, then, otherwise } => {
                self.expression(condition);
                let before = self.life;
                self.statement(then);
                let after_then = std::mem::replace(&mut self.life, before);
                otherwise.iter().for_each(|otherwise| self.statement(otherwise));
                self.life = self.life.max(after_then);
            }
            StatementKind::While { label, condition, body } => self.repeat(*label, Some(condition), body, &[]),
            StatementKind::For { label, initialisers, condition, updates, body } => {
                self.statements(initialisers);
                self.repeat(*label, condition.as_deref(), body, updates);
            }
            StatementKind::Do { label, body, condition } => {
                self.statement(body);
                self.arrive(mark, Target::Continue(*label));
                self.expression(condition);
                self.life = self.life.min(Life::when(truth(condition) != Some(true)));
                self.arrive(mark, Target::Break(*label));
            }
            StatementKind::ForEach(each) => {
                walk::statement_parts(self, statement);
                self.arrive(mark, Target::Continue(each.label));
                self.arrive(mark, Target::Break(each.label));
                self.life = Life::Alive;
            }
            StatementKind::Labelled(label, body) => {
                self.statement(body);
                self.arrive(mark, Target::Break(*label));
            }
            StatementKind::Switch(switch) => self.switch_statement(switch, statement.span),
            StatementKind::Try(statement) => self.try_statement(statement),
            StatementKind::Break(label) => self.jump(Target::Break(*label)),
            StatementKind::Continue(label) => self.jump(Target::Continue(*label)),
            StatementKind::Yield(_) | StatementKind::Return(_) | StatementKind::Throw(_) => {
                walk::statement_parts(self, statement);
                self.life = Life::Dead;
            }
            _ => walk::statement_parts(self, statement),
        }
    }
}

impl Pass<'_> {
    /// Follows code that is entered from elsewhere, and says how it ends.
    fn body(&mut self, block: &Block) -> Life {
        let (outside, mark) = (std::mem::replace(&mut self.life, Life::Alive), self.jumps.len());
        self.statements(&block.statements);
        self.jumps.truncate(mark);
        std::mem::replace(&mut self.life, outside)
    }

    /// A missing `return` is reported at `span`.
    fn function(&mut self, block: &Block, result: Type, span: Span) {
        if self.body(block) == Life::Alive && result != Type::Void {
            let hint =
                format!("every path must return a value of type `{}`, or throw", self.context.symbols.show(result));
            self.context.error(span, "missing return statement", Some(&hint));
        }
    }

    fn repeat(&mut self, label: Label, condition: Option<&Expression>, body: &Statement, updates: &[Statement]) {
        let mark = self.jumps.len();
        let value = condition.map_or(Some(true), truth);
        self.expressions(condition);
        self.life = Life::when(value != Some(false));
        self.statement(body);
        self.arrive(mark, Target::Continue(label));
        // An update that is never reached is no error.
        self.life = Life::Alive;
        self.statements(updates);
        self.life = Life::when(value != Some(true));
        self.arrive(mark, Target::Break(label));
    }

    fn switch_statement(&mut self, switch: &Switch, span: Span) {
        let mark = self.jumps.len();
        self.expression(&switch.selector);
        let mut after = Life::when(switch.may_skip());
        for case in &switch.cases {
            self.life = Life::Alive;
            self.expressions(&case.guard);
            self.statements(&case.body);
            if case.is_rule {
                after = after.max(self.life);
            }
        }
        if switch.is_enhanced {
            exhaustiveness::check(self.context, switch, "statement", span);
        }
        self.life = self.life.max(after);
        self.arrive(mark, Target::Break(switch.label));
    }

    fn switch_expression(&mut self, switch: &Switch, span: Span) {
        self.expression(&switch.selector);
        let before = self.life;
        for (index, case) in switch.cases.iter().enumerate() {
            self.life = Life::Alive;
            self.expressions(&case.guard);
            self.statements(&case.body);
            if self.life == Life::Alive && (case.is_rule || index + 1 == switch.cases.len()) {
                let end = match &case.body[..] {
                    [Statement { kind: StatementKind::Block(block), .. }] if case.is_rule => block.end,
                    _ => switch.end,
                };
                let hint = "end it with `yield` and a value, or with `throw`";
                self.context.error(end, "this case of a switch expression completes without a value", Some(hint));
            }
        }
        exhaustiveness::check(self.context, switch, "expression", span);
        self.life = before;
    }

    fn try_statement(&mut self, statement: &Try) {
        let mark = self.jumps.len();
        self.expressions(statement.resources.iter().map(|resource| &resource.value));
        self.statements(&statement.block.statements);
        let mut after = self.life;
        for catch in &statement.catches {
            self.life = Life::Alive;
            self.statements(&catch.block.statements);
            after = after.max(self.life);
        }
        if let Some(finally) = &statement.finally {
            let interrupted = mark..self.jumps.len();
            self.life = Life::Alive;
            self.statements(&finally.statements);
            if self.life == Life::Dead {
                self.jumps.drain(interrupted);
                self.abrupt_finally_blocks.insert(finally.end);
                return;
            }
        }
        self.life = after;
    }

    fn jump(&mut self, target: Target) {
        self.jumps.push(target);
        self.life = Life::Dead;
    }

    /// Lets in the jumps to `target` that were made since `mark`.
    fn arrive(&mut self, mark: usize, target: Target) {
        if self.jumps.extract_if(mark.., |jump| *jump == target).count() > 0 {
            self.life = Life::Alive;
        }
    }

    /// The opening brace of an initializer.
    fn opening_of(&self, body: &ClassBody, initialiser: &Block) -> Span {
        let members =
            self.context.symbols.class(body.class).source().map_or(&[][..], |source| &source.declaration.members);
        let opening = members.iter().find_map(|member| match member {
            crate::syntax::Member::Initializer { block, .. } if block.span.end == initialiser.end.end => {
                Some(block.span)
            }
            _ => None,
        });
        opening.unwrap_or(initialiser.end)
    }

    /// A constructor must not reach itself through `this(...)` (JLS 8.8.7).
    fn check_constructor_cycles(&self, body: &ClassBody) {
        let delegate = |method: &MethodBody| Some((method.method, self.context.delegation(method)?.constructor));
        let mut calls: FxHashMap<_, _> = body.methods.iter().filter_map(delegate).collect();
        for method in &body.methods {
            let (mut chain, mut current) = (Vec::new(), method.method);
            while let Some(next) = calls.remove(&current) {
                chain.push(std::mem::replace(&mut current, next));
            }
            if chain.contains(&current) {
                let span = self.context.symbols.method(current).span;
                self.context.error(span, "this constructor calls itself through `this(...)`", None);
            }
        }
    }
}
