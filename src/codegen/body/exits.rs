//! Jumps, and the statements that act when code leaves them: `try` and `synchronized`.
//!
//! A cleanup is copied to each exit. The copy lies outside the ranges that its own statement's
//! handlers cover, but inside those of the statements around it.

use super::BodyGenerator;
use crate::classfile::{Condition, Index, Instruction, Invoke, Kind};
use crate::codegen::assembler::{Guard, Label, Slot};
use crate::codegen::class::Variable;
use crate::name::{Name, name};
use crate::semantics::Type;
use crate::semantics::tree::{self, Block, Catch, Expression, ExpressionKind, Resource, Try};
use crate::source::Span;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Break(tree::Label),
    Continue(tree::Label),
    /// Out of a switch expression, with its value on the stack.
    Yield,
    /// Out of a switch expression that is a condition.
    Decide(bool),
}

pub enum Enclosing<'a> {
    Target(Exit, Label),
    Region(Region<'a>),
}

/// Code that has handlers.
pub struct Region<'a> {
    cleanup: Cleanup<'a>,
    ranges: Vec<(Index, Index)>,
    /// Of the range that is still growing.
    start: Index,
}

#[derive(Clone, Copy)]
enum Cleanup<'a> {
    Nothing,
    Finally(&'a Block),
    Unlock(Slot),
    Close(&'a Resource, Span),
}

/// What a statement's handlers cover.
struct Covered {
    guard: Guard,
    ranges: Vec<(Index, Index)>,
}

impl<'a> BodyGenerator<'_, 'a> {
    pub(super) fn within(&mut self, exit: Exit, label: Label, generate: impl FnOnce(&mut Self)) {
        self.enclosing.push(Enclosing::Target(exit, label));
        generate(self);
        self.enclosing.pop();
    }

    pub(super) fn jump(&mut self, exit: Exit, span: Span) {
        let (depth, label) = self.innermost(|candidate| candidate == exit);
        self.leave_regions(depth, exit == Exit::Yield, |this| {
            this.line(span);
            this.code.goto(label);
        });
    }

    pub(super) fn yield_statement(&mut self, value: &'a Expression, span: Span) {
        let (depth, _) = self.innermost(|exit| matches!(exit, Exit::Yield | Exit::Decide(_)));
        if let Enclosing::Target(Exit::Decide(_), _) = self.enclosing[depth] {
            let otherwise = self.code.label();
            self.branch(value, false, otherwise);
            self.jump(Exit::Decide(true), span);
            self.code.bind(otherwise);
            self.jump(Exit::Decide(false), span);
        } else {
            self.expression(value);
            self.code.retype(self.yielded);
            self.jump(Exit::Yield, span);
        }
    }

    pub(super) fn return_statement(&mut self, value: Option<&'a Expression>, span: Span) {
        value.into_iter().for_each(|value| self.expression(value));
        self.leave_regions(0, value.is_some(), |this| {
            this.line(span);
            this.code.return_result();
        });
    }

    pub(super) fn synchronized_statement(&mut self, lock: &'a Expression, block: &'a Block) {
        self.expression(lock);
        self.code.emit(Instruction::Dup);
        self.code.retype(self.verification_type(Type::OBJECT));
        let monitor = self.code.save();
        self.code.emit(Instruction::MonitorEnter);
        let end = self.code.label();
        let covered = self.region(Cleanup::Unlock(monitor), block.end, end, |this| this.block(block));
        let handler = self.handler(&covered, [None], name!("java/lang/Throwable"));
        let start = self.code.position();
        let thrown = self.code.save();
        self.cleanup(Cleanup::Unlock(monitor));
        // The handler covers its own unlocking: JIT compilers want no way out that keeps the monitor.
        let range = (start, self.code.position());
        self.code.cover(&covered.guard, range, None, handler, name!("java/lang/Throwable"));
        self.rethrow(thrown);
        self.code.bind(end);
    }

    pub(super) fn try_statement(&mut self, attempt: &'a Try, span: Span) {
        let body = |this: &mut Self| this.with_resources(&attempt.resources, &attempt.block, span);
        if attempt.catches.is_empty() && attempt.finally.is_none() {
            return body(self);
        }
        let (end, cleanup) = (self.code.label(), attempt.finally.as_ref().map_or(Cleanup::Nothing, Cleanup::Finally));
        let mut covered = self.region(cleanup, attempt.block.end, end, body);
        let last_brace = attempt.finally.as_ref().or(attempt.catches.last().map(|catch| &catch.block));
        let last_brace = last_brace.map_or(attempt.block.end, |block| block.end);
        let mut catching = Vec::new();
        for catch in &attempt.catches {
            catching.extend(self.catch_clause(catch, &covered, cleanup, (last_brace, end)).ranges);
        }
        if let Some(finally) = &attempt.finally {
            covered.ranges.extend(catching);
            self.handler(&covered, [None], name!("java/lang/Throwable"));
            self.scoped(|this| {
                this.line(finally.statements.first().map_or(finally.end, |first| first.span));
                let thrown = this.code.save();
                this.cleanup(cleanup);
                this.line(finally.end);
                this.rethrow(thrown);
            });
        }
        self.code.bind(end);
    }

    fn catch_clause(&mut self, catch: &'a Catch, body: &Covered, cleanup: Cleanup<'a>, end: (Span, Label)) -> Covered {
        let symbols = self.symbols;
        let classes = catch.types.iter().map(|&(ty, _)| Some(symbols.internal_name(ty)));
        self.handler(body, classes, symbols.internal_name(symbols.local(catch.parameter).ty));
        self.region(cleanup, end.0, end.1, |this| {
            this.line(catch.span);
            let parameter = this.declare(catch.parameter);
            this.code.store(parameter);
            this.block(&catch.block);
        })
    }

    /// JLS 14.20.3.1.
    fn with_resources(&mut self, resources: &'a [Resource], block: &'a Block, span: Span) {
        let Some((resource, rest)) = resources.split_first() else { return self.block(block) };
        let (scope, end, throwable) = (self.code.scope(), self.code.label(), name!("java/lang/Throwable"));
        let variable = self.declare(resource.variable);
        self.line(self.symbols.local(resource.variable).span);
        self.expression(&resource.value);
        self.code.store(variable);
        let cleanup = Cleanup::Close(resource, block.end);
        let covered = self.region(cleanup, block.end, end, |this| this.with_resources(rest, block, span));

        self.handler(&covered, [Some(throwable)], throwable);
        self.line(span);
        let (primary, closed) = (self.code.save(), self.code.label());
        let closing = self.region(Cleanup::Nothing, span, closed, |this| this.cleanup(Cleanup::Close(resource, span)));
        self.handler(&closing, [Some(throwable)], throwable);
        self.code.load(primary);
        self.code.emit(Instruction::Swap);
        self.code.call(Invoke::Virtual, &throwable, "addSuppressed", "(Ljava/lang/Throwable;)V");
        self.code.bind(closed);
        self.rethrow(primary);
        self.code.leave(scope);
        self.code.bind(end);
    }

    /// Generates code that handlers will cover, and its normal exit through the cleanup to `end`.
    fn region(&mut self, cleanup: Cleanup<'a>, brace: Span, end: Label, generate: impl FnOnce(&mut Self)) -> Covered {
        let (guard, start, depth) = (self.code.guard(), self.code.position(), self.enclosing.len());
        self.enclosing.push(Enclosing::Region(Region { cleanup, ranges: Vec::new(), start }));
        self.scoped(generate);
        self.line(brace);
        self.leave_regions(depth, false, |this| {
            if let Cleanup::Finally(block) = cleanup {
                this.line(block.end);
            }
            this.code.goto(end);
        });
        let Some(Enclosing::Region(region)) = self.enclosing.pop() else { unreachable!("statements nest") };
        Covered { guard, ranges: region.ranges }
    }

    /// Starts the handler for exceptions of `classes`, which are all of the class `caught`.
    fn handler(&mut self, covered: &Covered, classes: impl IntoIterator<Item = Option<Name>>, caught: Name) -> Label {
        let handler = self.code.label();
        for class in classes {
            covered.ranges.iter().for_each(|&range| self.code.cover(&covered.guard, range, class, handler, caught));
        }
        self.code.bind(handler);
        handler
    }

    fn rethrow(&mut self, thrown: Slot) {
        self.code.load(thrown);
        self.code.emit(Instruction::Throw);
    }

    fn innermost(&self, is_wanted: impl Fn(Exit) -> bool) -> (usize, Label) {
        let target = |(depth, enclosing): (usize, &Enclosing)| match *enclosing {
            Enclosing::Target(exit, label) if is_wanted(exit) => Some((depth, label)),
            _ => None,
        };
        self.enclosing.iter().enumerate().rev().find_map(target).expect("the type checker has resolved every jump")
    }

    /// Runs the cleanups of the statements from `depth` inwards, innermost first, and then `transfer`.
    fn leave_regions(&mut self, depth: usize, has_value: bool, transfer: impl FnOnce(&mut Self)) {
        let runs_code = |enclosing: &Enclosing| {
            matches!(enclosing, Enclosing::Region(Region { cleanup: Cleanup::Finally(_) | Cleanup::Close(..), .. }))
        };
        let value = (has_value && self.enclosing[depth..].iter().any(runs_code)).then(|| self.code.save());
        let mut left = Vec::new();
        while self.enclosing.len() > depth {
            left.extend(self.enclosing.pop());
            if let Some(Enclosing::Region(region)) = left.last_mut() {
                let mut end = self.code.position();
                self.cleanup(region.cleanup);
                if let Cleanup::Unlock(_) = region.cleanup {
                    end = self.code.position();
                }
                region.ranges.push((region.start, end));
            }
        }
        value.into_iter().for_each(|value| self.code.load(value));
        transfer(self);
        for mut enclosing in left.into_iter().rev() {
            if let Enclosing::Region(region) = &mut enclosing {
                region.start = self.code.position();
            }
            self.enclosing.push(enclosing);
        }
    }

    fn cleanup(&mut self, cleanup: Cleanup<'a>) {
        match cleanup {
            // Copies of nested `finally` blocks multiply, so none is made that is of no use.
            _ if !self.code.is_reachable() || self.code.is_too_large() => {}
            Cleanup::Nothing => {}
            Cleanup::Finally(block) => self.block(block),
            Cleanup::Unlock(monitor) => {
                self.code.load(monitor);
                self.code.emit(Instruction::MonitorExit);
            }
            Cleanup::Close(resource, span) => self.close(resource, span),
        }
    }

    fn close(&mut self, resource: &'a Resource, span: Span) {
        let absent = self.code.label();
        self.line(span);
        if !matches!(resource.value.kind, ExpressionKind::New(_)) {
            self.code.load(self.slots[&Variable::Local(resource.variable)]);
            self.code.branch(Condition::Eq, Kind::Reference, absent);
        }
        match &resource.close.kind {
            ExpressionKind::Call(call) => self.call(call, span),
            _ => self.effect(&resource.close),
        }
        self.code.bind(absent);
    }
}
