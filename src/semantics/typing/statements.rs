//! Statements (JLS 14), other than `switch` and `try`.

use std::sync::Arc;

use super::classes::constant_value;
use super::conditions::Condition;
use super::{Frame, Poly, Typer, erroneous, node};
use crate::semantics::annotations::ON_LOCAL;
use crate::semantics::scope::Entry;
use crate::semantics::tree::{Block, Expression, ExpressionKind, ForEach, Label, Statement, StatementKind};
use crate::semantics::{ClassId, LocalId, LocalKind, Type, flow};
use crate::source::Span;
use crate::syntax::{self, Identifier, StatementKind as Written, TypeKind};

impl<'s> Typer<'s> {
    pub(super) fn block(&mut self, written: &'s syntax::Block) -> Block {
        Block { statements: self.scoped(|this| this.statements(&written.statements)), end: written.span.last() }
    }

    pub(super) fn statements(&mut self, written: &'s [syntax::Statement]) -> Vec<Statement> {
        let symbols = self.symbols;
        // The first of a run of empty statements is enough to be found unreachable.
        let runs =
            written.chunk_by(|left, right| matches!((&left.kind, &right.kind), (Written::Empty, Written::Empty)));
        let mut statements = Vec::with_capacity(runs.clone().count());
        statements.extend(runs.take_while(|_| !symbols.has_enough_errors()).map(|run| self.statement(&run[0])));
        statements
    }

    /// What it declares stays in scope.
    pub(super) fn statement(&mut self, written: &'s syntax::Statement) -> Statement {
        self.labelled_statement(written, None)
    }

    /// `label` is the one that a loop here must have.
    fn labelled_statement(&mut self, written: &'s syntax::Statement, label: Option<Label>) -> Statement {
        let span = written.at;
        let kind = match &written.kind {
            Written::Empty => StatementKind::Empty,
            Written::Block(block) => StatementKind::Block(self.block(block)),
            Written::Local(variable) => {
                let (local, value) = self.local_variable(variable, LocalKind::Variable);
                StatementKind::Local(local, value)
            }
            Written::Class(declaration) => self.local_class(declaration),
            Written::Expression(expression) => self.effect(expression),
            Written::If { condition, then, otherwise } => self.if_statement(condition, then, otherwise.as_deref()),
            Written::While { .. } | Written::Do { .. } | Written::For { .. } | Written::ForEach { .. } => {
                self.repetition(written, label.unwrap_or_else(|| self.new_label()))
            }
            Written::Labeled { label: name, body } => self.labelled(*name, body, label),
            Written::Switch(switch) => self.switch_statement(switch),
            Written::Break(name) => self.jump(*name, true, span).map_or(StatementKind::Empty, StatementKind::Break),
            Written::Continue(name) => {
                self.jump(*name, false, span).map_or(StatementKind::Empty, StatementKind::Continue)
            }
            Written::Return(value) => self.return_statement(value.as_ref(), span),
            Written::Yield(value) => self.yield_statement(value, span),
            Written::Throw(value) => {
                let value = self.value(value);
                let throwable = Type::of(ClassId::THROWABLE);
                StatementKind::Throw(match self.symbols.is_subtype(value.ty, throwable) {
                    true => Expression { ty: value.ty, ..self.conform(value, throwable) },
                    false => self.report_incompatible(span, value.ty, throwable),
                })
            }
            Written::Synchronized { lock, body } => {
                let lock = self.value(lock);
                if lock.ty.is_primitive() || lock.ty == Type::Null {
                    let message = format!("only an object has a monitor, and this is `{}`", self.show(lock.ty));
                    self.error_with_hint(span, message, "synchronize on an object, such as `this`");
                }
                StatementKind::Synchronized(lock, self.block(body))
            }
            Written::Try(statement) => self.try_statement(statement),
            Written::Assert { condition, detail } => StatementKind::Assert {
                condition: self.condition(condition).value,
                detail: detail.as_ref().map(|detail| Box::new(self.value(detail))),
            },
        };
        Statement { kind, span }
    }

    pub(super) fn effect(&mut self, written: &'s syntax::Expression) -> StatementKind {
        let value = self.expression(written);
        StatementKind::Expression(self.discard(value))
    }

    pub(super) fn local_variable(
        &mut self,
        written: &'s syntax::Variable,
        kind: LocalKind,
    ) -> (LocalId, Option<Expression>) {
        self.check_annotations(&written.modifiers, ON_LOCAL);
        let (local, value) = if matches!(written.ty.kind, TypeKind::Var) {
            let value = self.inferred_initialiser(written);
            (
                self.declare(written.name, self.symbols.upward_projection(value.ty), kind, &written.modifiers),
                Some(value),
            )
        } else {
            let ty = self.symbols.resolve_variable_type(self.scope, &written.ty);
            let local = self.declare(written.name, ty, kind, &written.modifiers);
            (local, written.initializer.as_ref().map(|value| self.assigned(value, ty)))
        };
        let symbol = self.symbols.local(local);
        if let Some(constant) =
            value.as_ref().filter(|_| symbol.is_final).and_then(|value| constant_value(value, symbol.ty))
        {
            symbol.constant.get_or_init(|| constant);
        }
        (local, value)
    }

    fn inferred_initialiser(&mut self, written: &'s syntax::Variable) -> Expression {
        use syntax::ExpressionKind::{ArrayInitializer, Lambda, MethodReference};
        let fault = match &written.initializer {
            None => "has no initializer",
            Some(syntax::Expression { kind: ArrayInitializer(_) | Lambda(_) | MethodReference(_), .. }) => {
                "has an initializer with no type of its own"
            }
            Some(value) => match self.expression(value) {
                Expression { ty: Type::Null, .. } => "starts as `null`",
                Expression { ty: Type::Void, .. } => "has a `void` initializer",
                value => return value,
            },
        };
        let message = format!("cannot infer the type of `{}`, which {fault}", written.name.name);
        self.error_with_hint(written.name.span, message, "write its type in place of `var`")
    }

    fn local_class(&mut self, declaration: &Arc<syntax::ClassDeclaration>) -> StatementKind {
        let name = declaration.name.name;
        let mut entries =
            self.symbols.entries(self.scope, None).take_while(|(entry, _)| !matches!(entry, Entry::Members(_)));
        if entries.any(|(entry, _)| matches!(entry, Entry::LocalClass(other, _) if other == name)) {
            self.error(declaration.at, format!("class `{name}` is declared twice"));
        }
        let (class, scope) = self.symbols.enter_local_class(declaration, self.scope, self.method(), None);
        self.scope = scope;
        StatementKind::Class(Box::new(self.local_class_body(class)))
    }

    /// A statement inside another, with the pattern variables that it sees.
    fn nested(&mut self, written: &'s syntax::Statement, bindings: &[LocalId]) -> Box<Statement> {
        Box::new(self.with_bindings(bindings, |this| this.statement(written)))
    }

    fn if_statement(
        &mut self,
        condition: &'s syntax::Expression,
        then: &'s syntax::Statement,
        otherwise: Option<&'s syntax::Statement>,
    ) -> StatementKind {
        let Condition { value, when_true, when_false } = self.condition(condition);
        let then = self.nested(then, &when_true);
        let otherwise = otherwise.map(|otherwise| self.nested(otherwise, &when_false));
        if !when_true.is_empty() || !when_false.is_empty() {
            let completes = |statement: &Statement| flow::completes_normally(self.symbols, statement);
            match (completes(&then), otherwise.as_deref().is_none_or(completes)) {
                (true, false) => self.introduce(&when_true),
                (false, true) => self.introduce(&when_false),
                _ => {}
            }
        }
        StatementKind::If { condition: value, then, otherwise }
    }

    fn repetition(&mut self, written: &'s syntax::Statement, label: Label) -> StatementKind {
        let frame = Frame::Loop { label, is_left: false };
        let ((kind, when_false), frame) =
            self.in_frame(frame, |this| this.scoped(|this| this.loop_parts(written, label)));
        if matches!(frame, Frame::Loop { is_left: false, .. }) {
            self.introduce(&when_false);
        }
        kind
    }

    /// Also gives the pattern variables that have values once the condition is false.
    fn loop_parts(&mut self, written: &'s syntax::Statement, label: Label) -> (StatementKind, Vec<LocalId>) {
        match &written.kind {
            Written::While { condition, body } => {
                let Condition { value, when_true, when_false } = self.condition(condition);
                (StatementKind::While { label, condition: value, body: self.nested(body, &when_true) }, when_false)
            }
            Written::Do { body, condition } => {
                let body = self.nested(body, &[]);
                let Condition { value, when_false, .. } = self.condition(condition);
                (StatementKind::Do { label, body, condition: value }, when_false)
            }
            Written::For { initializers, condition, updates, body } => {
                let initialisers = self.statements(initializers);
                let (condition, when_false) = condition
                    .as_ref()
                    .map(|condition| {
                        let Condition { value, when_true, when_false } = self.condition(condition);
                        self.introduce(&when_true);
                        (Box::new(value), when_false)
                    })
                    .unzip();
                let updates =
                    updates.iter().map(|update| Statement { kind: self.effect(update), span: update.span }).collect();
                let body = self.nested(body, &[]);
                (StatementKind::For { label, initialisers, condition, updates, body }, when_false.unwrap_or_default())
            }
            Written::ForEach { variable, iterable, body } => {
                (self.for_each(label, variable, iterable, body), Vec::new())
            }
            _ => unreachable!("only a loop repeats"),
        }
    }

    fn for_each(
        &mut self,
        label: Label,
        written: &'s syntax::Variable,
        iterable: &'s syntax::Expression,
        body: &'s syntax::Statement,
    ) -> StatementKind {
        let (symbols, mut source) = (self.symbols, self.value(iterable));
        let (site, span) = (symbols.member_site(source.ty), source.span);
        let element = match (site.component(), symbols.as_super(site, ClassId::ITERABLE)) {
            (Some(component), _) => node(ExpressionKind::Operand, symbols.capture(component), span),
            (None, Some(iterable)) => {
                source = self.conform(source, iterable);
                let ty = iterable.arguments().first().map_or(Type::OBJECT, |argument| argument.wildcard_upper());
                self.generic_result(node(ExpressionKind::Operand, ty, span))
            }
            _ if site.is_error() => erroneous(span),
            _ => self
                .error(span, format!("`for` needs an array or an `Iterable`, and this is `{}`", self.show(source.ty))),
        };
        let ty = match written.ty.kind {
            TypeKind::Var => symbols.upward_projection(element.ty),
            _ => symbols.resolve_variable_type(self.scope, &written.ty),
        };
        self.check_annotations(&written.modifiers, ON_LOCAL);
        let (variable, element) =
            (self.declare(written.name, ty, LocalKind::Variable, &written.modifiers), self.assign(element, ty));
        StatementKind::ForEach(Box::new(ForEach { label, variable, source, element, body: self.statement(body) }))
    }

    fn labelled(&mut self, name: Identifier, body: &'s syntax::Statement, repeats: Option<Label>) -> StatementKind {
        let mut frames = self.frames.iter().rev().take_while(|frame| !matches!(frame, Frame::Lambda(_)));
        if frames.any(|frame| matches!(frame, Frame::Labelled { name: other, .. } if *other == name.name)) {
            self.error(name.span, format!("label `{}` is already in use", name.name));
        }
        let (label, repeats) = (self.new_label(), repeats.or_else(|| is_loop(body).then(|| self.new_label())));
        let frame = Frame::Labelled { name: name.name, label, repeats };
        StatementKind::Labelled(label, Box::new(self.in_frame(frame, |this| this.labelled_statement(body, repeats)).0))
    }

    /// The target of a `break` or a `continue`.
    fn jump(&mut self, name: Option<Identifier>, is_break: bool, span: Span) -> Option<Label> {
        let (wanted, word) = (name.map(|name| name.name), if is_break { "break" } else { "continue" });
        let mut fault = match wanted {
            Some(name) => format!("cannot find label `{name}`"),
            None => format!("`{word}` is outside any loop{}", if is_break { " or switch" } else { "" }),
        };
        for frame in self.frames.iter_mut().rev() {
            match frame {
                Frame::Loop { label, is_left } if wanted.is_none() => {
                    *is_left |= is_break;
                    return Some(*label);
                }
                Frame::Switch(label) if wanted.is_none() && is_break => return Some(*label),
                Frame::Labelled { name, label, repeats } if wanted == Some(*name) => match repeats {
                    _ if is_break => return Some(*label),
                    Some(_) => return *repeats,
                    None => fault = format!("`{name}` does not label a loop"),
                },
                Frame::SwitchExpression(_) => {
                    fault = format!("`{word}` cannot leave a switch expression");
                    break;
                }
                Frame::Lambda(_) => break,
                _ => {}
            }
        }
        self.error(span, fault);
        None
    }

    fn return_statement(&mut self, value: Option<&'s syntax::Expression>, span: Span) -> StatementKind {
        let boundary =
            self.frames.iter().rposition(|frame| matches!(frame, Frame::Lambda(_) | Frame::SwitchExpression(_)));
        let result = self.method().map(|method| self.symbols.signature(method).result);
        StatementKind::Return(match (boundary.map(|index| &self.frames[index]), result, value) {
            (Some(Frame::Lambda(_)), _, _) => value.map(|value| self.postpone(value)),
            (Some(_), ..) => {
                Some(self.error_with_hint(span, "`return` cannot leave a switch expression", "write `yield`"))
            }
            (None, None, _) => Some(self.error(span, "`return` is outside any method")),
            (None, ..) if self.is_in_prologue() => {
                Some(self.error(span, "`return` cannot come before `this(...)` or `super(...)`"))
            }
            (None, Some(Type::Void | Type::Error), None) => None,
            (None, Some(Type::Void), Some(value)) => {
                Some(self.error(value.at, "a `void` method or a constructor cannot return a value"))
            }
            (None, Some(result), None) => {
                Some(self.error(span, format!("`return` needs a value of type `{}`", self.show(result))))
            }
            (None, Some(result), Some(value)) => Some(self.assigned(value, result)),
        })
    }

    /// Hands a result to the innermost lambda or switch expression. Gives a stand-in for [`fill_results`] to replace.
    pub(super) fn postpone(&mut self, value: &'s syntax::Expression) -> Expression {
        let result: Poly<'s> = self.poly(value);
        let results = self.frames.iter_mut().rev().find_map(|frame| match frame {
            Frame::Lambda(results) | Frame::SwitchExpression(results) => Some(results),
            _ => None,
        });
        results.expect("the caller has found the frame").push(result);
        erroneous(value.at)
    }
}

fn is_loop(written: &syntax::Statement) -> bool {
    match &written.kind {
        Written::Labeled { body, .. } => is_loop(body),
        kind => {
            matches!(kind, Written::While { .. } | Written::Do { .. } | Written::For { .. } | Written::ForEach { .. })
        }
    }
}

/// Puts values, in order, into the `return` or `yield` statements of one lambda or switch expression.
pub(super) fn fill_results(statements: &mut [Statement], values: &mut impl Iterator<Item = Expression>) {
    use std::slice::from_mut;
    for statement in statements {
        let mut fill = |statements: &mut [Statement]| fill_results(statements, values);
        match &mut statement.kind {
            StatementKind::Return(Some(value)) | StatementKind::Yield(value) => {
                *value = values.next().unwrap_or(erroneous(value.span))
            }
            StatementKind::Block(block) | StatementKind::Synchronized(_, block) => fill(&mut block.statements),
            StatementKind::If { then, otherwise, .. } => {
                std::iter::once(then).chain(otherwise).for_each(|branch| fill(from_mut(branch)))
            }
            StatementKind::While { body, .. }
            | StatementKind::Do { body, .. }
            | StatementKind::For { body, .. }
            | StatementKind::Labelled(_, body) => fill(from_mut(body)),
            StatementKind::ForEach(each) => fill(from_mut(&mut each.body)),
            StatementKind::Switch(switch) => switch.cases.iter_mut().for_each(|case| fill(&mut case.body)),
            StatementKind::Try(statement) => {
                let catches = statement.catches.iter_mut().map(|catch| &mut catch.block);
                let blocks = std::iter::once(&mut statement.block).chain(catches).chain(&mut statement.finally);
                blocks.for_each(|block| fill(&mut block.statements));
            }
            _ => {}
        }
    }
}
