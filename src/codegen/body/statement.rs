//! Blocks, declarations, loops and the other plain statements (JLS 14).

use super::BodyGenerator;
use super::exits::Exit;
use crate::classfile::{Basic, Condition, Instruction, Invoke, Kind, VerificationType};
use crate::codegen::assembler::Label;
use crate::name::{Name, name};
use crate::semantics::tree::{self, Block, Expression, ForEach, Statement, StatementKind};
use crate::semantics::{ClassId, LocalId, Type};
use crate::source::Span;

impl<'a> BodyGenerator<'_, 'a> {
    pub(super) fn block(&mut self, block: &'a Block) {
        self.scoped(|this| this.spaced(&block.statements));
        self.gap(block.end);
    }

    /// Statements between which the source could have others.
    pub(super) fn spaced(&mut self, statements: &'a [Statement]) {
        for statement in statements {
            self.gap(statement.span);
            self.statement(statement);
        }
    }

    /// Marks that a statement could be added before the statement or the closing brace at `span`.
    pub(super) fn gap(&mut self, span: Span) {
        if self.symbols.has_marks() {
            self.line(span);
            self.code.mark(span.start);
            self.code.emit(Instruction::Nop);
        }
    }

    /// A simple one has room for another, once it is put in braces.
    fn arm(&mut self, statement: &'a Statement) {
        if matches!(statement.kind, StatementKind::Expression(_) | StatementKind::Return(_)) {
            self.gap(statement.span);
        }
        self.statement(statement);
    }

    pub(super) fn statements(&mut self, statements: &'a [Statement]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    /// Frees the locals that `generate` declares.
    pub(super) fn scoped(&mut self, generate: impl FnOnce(&mut Self)) {
        let scope = self.code.scope();
        generate(self);
        self.code.leave(scope);
    }

    /// The statements that are not scoped here may declare pattern variables for those that follow.
    pub(super) fn statement(&mut self, statement: &'a Statement) {
        use StatementKind::*;
        self.line(statement.span);
        match &statement.kind {
            Empty => {}
            Block(block) => self.block(block),
            Local(local, value) => self.local_declaration(*local, value.as_ref()),
            Class(body) => self.local_class(body),
            Expression(expression) => self.scoped(|this| this.effect(expression)),
            If { condition, then, otherwise } => self.if_statement(condition, then, otherwise.as_deref()),
            While { label, condition, body } => self.test_first_loop(*label, Some(condition), body, &[]),
            Do { label, body, condition } => self.do_loop(*label, body, condition),
            For { label, initialisers, condition, updates, body } => {
                let (scope, bindings) = (self.code.scope(), self.bindings);
                self.statements(initialisers);
                self.test_first_loop(*label, condition.as_deref(), body, updates);
                if self.bindings == bindings {
                    self.code.leave(scope);
                }
            }
            ForEach(each) => self.scoped(|this| this.for_each(each, statement.span)),
            Labelled(label, body) => {
                let end = self.code.label();
                self.within(Exit::Break(*label), end, |this| this.statement(body));
                self.code.bind(end);
            }
            Switch(switch) => self.switch_statement(switch),
            Break(label) => self.jump(Exit::Break(*label), statement.span),
            Continue(label) => self.jump(Exit::Continue(*label), statement.span),
            Yield(value) => self.scoped(|this| this.yield_statement(value, statement.span)),
            Return(value) => self.scoped(|this| this.return_statement(value.as_ref(), statement.span)),
            Throw(thrown) => self.scoped(|this| {
                this.expression(thrown);
                this.line(statement.span);
                this.code.emit(Instruction::Throw);
            }),
            Synchronized(lock, block) => self.scoped(|this| this.synchronized_statement(lock, block)),
            Try(attempt) => self.try_statement(attempt, statement.span),
            Assert { condition, detail } => self.scoped(|this| this.assertion(condition, detail.as_deref())),
            ConstructorCall(call) => self.scoped(|this| this.constructor_call(call, statement.span)),
        }
    }

    fn local_declaration(&mut self, local: LocalId, value: Option<&'a Expression>) {
        let (symbol, slot) = (self.symbols.local(local), self.declare(local));
        if let (Some(value), None) = (value, symbol.constant.get()) {
            self.line(symbol.span);
            self.scoped(|this| this.expression(value));
            self.code.store(slot);
        }
    }

    fn if_statement(&mut self, condition: &'a Expression, then: &'a Statement, otherwise: Option<&'a Statement>) {
        let (skip, end) = (self.code.label(), self.code.label());
        self.branch(condition, false, skip);
        self.arm(then);
        if otherwise.is_some() {
            self.code.goto(end);
        }
        self.code.bind(skip);
        otherwise.into_iter().for_each(|otherwise| self.arm(otherwise));
        self.code.bind(end);
    }

    fn test_first_loop(
        &mut self,
        label: tree::Label,
        condition: Option<&'a Expression>,
        body: &'a Statement,
        updates: &'a [Statement],
    ) {
        let (head, end) = (self.code.loop_head(), self.code.label());
        if let Some(condition) = condition {
            self.line(condition.span);
            self.branch(condition, false, end);
        }
        self.loop_body(label, body, end);
        self.statements(updates);
        self.code.goto(head);
        self.code.bind(end);
    }

    fn do_loop(&mut self, label: tree::Label, body: &'a Statement, condition: &'a Expression) {
        let (head, end) = (self.code.loop_head(), self.code.label());
        self.loop_body(label, body, end);
        self.line(condition.span);
        self.branch(condition, true, head);
        self.code.bind(end);
    }

    fn loop_body(&mut self, label: tree::Label, body: &'a Statement, end: Label) {
        let (next, bindings) = (self.code.label(), self.bindings);
        self.within(Exit::Break(label), end, |this| {
            this.within(Exit::Continue(label), next, |this| this.scoped(|this| this.statement(body)));
        });
        self.bindings = bindings;
        self.code.bind(next);
    }

    fn for_each(&mut self, each: &'a ForEach, span: Span) {
        let source = self.symbols.erasure(each.source.ty);
        self.expression(&each.source);
        match source.component() {
            Some(component) => self.array_loop(each, source, component, span),
            None => self.iterator_loop(each, source),
        }
    }

    fn array_loop(&mut self, each: &'a ForEach, source: Type, component: Type, span: Span) {
        self.code.retype(self.verification_type(source));
        let array = self.code.save();
        self.code.load(array);
        self.code.emit(Instruction::ArrayLength);
        let length = self.code.save();
        self.code.int(0);
        let index = self.code.save();
        let (head, end) = (self.code.loop_head(), self.code.label());
        self.code.load(index);
        self.code.load(length);
        self.code.branch_comparing(Condition::Ge, Kind::Int, end);
        self.code.load(array);
        self.code.load(index);
        self.code.emit(Instruction::ArrayLoad(component.primitive().unwrap_or(Basic::Reference)));
        self.iteration(each, end);
        self.line(span);
        self.code.increment(index, 1);
        self.code.goto(head);
        self.code.bind(end);
    }

    fn iterator_loop(&mut self, each: &'a ForEach, source: Type) {
        let iterable = source.class().filter(|&class| self.symbols.is_subclass(class, ClassId::ITERABLE));
        let iterable = self.symbols.class(iterable.unwrap_or(ClassId::ITERABLE));
        let invoke = if iterable.is_interface() { Invoke::Interface } else { Invoke::Virtual };
        self.code.call(invoke, &iterable.name, "iterator", "()Ljava/util/Iterator;");
        let iterator = self.code.declare(VerificationType::Object(name!("java/util/Iterator")));
        self.code.store(iterator);
        let (head, end) = (self.code.loop_head(), self.code.label());
        self.code.load(iterator);
        self.code.call(Invoke::Interface, "java/util/Iterator", "hasNext", "()Z");
        self.code.branch(Condition::Eq, Kind::Int, end);
        self.code.load(iterator);
        self.code.call(Invoke::Interface, "java/util/Iterator", "next", "()Ljava/lang/Object;");
        self.iteration(each, end);
        if let StatementKind::Block(block) = &each.body.kind {
            self.line(block.end);
        }
        self.code.goto(head);
        self.code.bind(end);
    }

    /// Runs the body for the element on the stack.
    fn iteration(&mut self, each: &'a ForEach, end: Label) {
        self.scoped(|this| {
            this.expression(&each.element);
            let variable = this.declare(each.variable);
            this.code.store(variable);
            this.loop_body(each.label, &each.body, end);
        });
    }

    fn assertion(&mut self, condition: &'a Expression, detail: Option<&'a Expression>) {
        if self.generator.is_library() {
            return;
        }
        let (end, error) = (self.code.label(), name!("java/lang/AssertionError"));
        self.code.emit(Instruction::GetStatic(self.generator.assertion_flag()));
        self.code.branch(Condition::Ne, Kind::Int, end);
        self.branch(condition, true, end);
        self.code.allocate(error);
        let parameter = detail.map_or("", |detail| {
            self.expression(detail);
            match detail.ty.primitive().unwrap_or(Basic::Reference) {
                Basic::Byte | Basic::Short => "I",
                other => other.descriptor(),
            }
        });
        self.code.construct(error, Name::new(&format!("({parameter})V")));
        self.code.emit(Instruction::Throw);
        self.code.bind(end);
    }
}
