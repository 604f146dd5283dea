//! Actions that make statements.

use super::{Builder, Declarator, height, push, unboxed};
use crate::source::Span;
use crate::syntax::lexer::Token;
use crate::syntax::tree::*;

/// A label or a loop, up to its body.
pub enum Header {
    Label(Identifier),
    While(Token, Box<Expression>),
    For(Token, Vec<Statement>, Option<Box<Expression>>, Vec<Expression>),
    ForEach(Token, Box<Variable>, Box<Expression>),
}

/// A case, up to its colon or arrow.
pub struct Labels(Span, Vec<CaseLabel>, Option<Box<Expression>>);

pub fn default_label(keyword: Token) -> Box<Labels> {
    Box::new(Labels(keyword.span, vec![CaseLabel::Default(keyword.span)], None))
}

impl Builder<'_> {
    pub fn statement(&mut self, at: Span, kind: StatementKind) -> Box<Statement> {
        let height = height::of_statement(&kind);
        Box::new(match self.is_too_deep(height, at) {
            false => Statement { kind, at, height },
            true => Statement { kind: StatementKind::Empty, at, height: 1 },
        })
    }

    pub fn block(&mut self, block: Block) -> Box<Statement> {
        self.statement(Span { start: block.span.start, end: block.span.start + 1 }, StatementKind::Block(block))
    }

    pub fn expression_statement(&mut self, expression: Expression) -> Box<Statement> {
        self.statement(Span::point(expression.span.start), StatementKind::Expression(expression))
    }

    pub fn expression_statements(&mut self, expressions: Vec<Expression>) -> Vec<Statement> {
        expressions.into_iter().map(|expression| *self.expression_statement(expression)).collect()
    }

    pub fn statement_expression(&mut self, expression: Box<Expression>) -> Box<Expression> {
        self.check_has_effect(&expression);
        expression
    }

    fn check_has_effect(&mut self, expression: &Expression) {
        use UnaryOperator::{PostDecrement, PostIncrement, PreDecrement, PreIncrement};
        match expression.kind {
            ExpressionKind::Assign { .. } | ExpressionKind::New(_) => {}
            ExpressionKind::Call(_) | ExpressionKind::ConstructorCall(_) => {}
            ExpressionKind::Unary { operator: PreIncrement | PreDecrement | PostIncrement | PostDecrement, .. } => {}
            _ => self.error(expression.at, "not a statement"),
        }
    }

    pub fn locals(
        &mut self,
        mut statements: Vec<Statement>,
        head: Box<(Modifiers, Type)>,
        declarators: Vec<Declarator>,
    ) -> Vec<Statement> {
        if let [_, second, ..] = &declarators[..]
            && super::types::is_var(&head.1)
        {
            self.error(second.name.span, "'var' is not allowed in a compound declaration");
        }
        for (head, declarator) in std::iter::repeat_n(*head, declarators.len()).zip(declarators) {
            let variable = self.local(head, declarator);
            statements.push(*self.statement(variable.name.span, StatementKind::Local(variable)));
        }
        statements
    }

    pub(super) fn local(&mut self, (modifiers, ty): (Modifiers, Type), declarator: Declarator) -> Box<Variable> {
        let Declarator { name, dimensions, initializer } = declarator;
        if dimensions == 0 && initializer.is_some() {
            self.allow_unnamed(name);
        }
        let ty = self.local_type(ty, name, dimensions);
        Box::new(Variable { modifiers, ty, name, initializer: initializer.map(|value| *value) })
    }

    pub fn local_class(&mut self, statements: Vec<Statement>, class: Box<ClassDeclaration>) -> Vec<Statement> {
        push(statements, *self.statement(class.at, StatementKind::Class(class.into())))
    }

    pub fn if_then(&mut self, keyword: Token, condition: Box<Expression>, then: Box<Statement>) -> Box<Statement> {
        self.statement(keyword.span, StatementKind::If { condition: *condition, then, otherwise: None })
    }

    pub fn if_then_else(
        &mut self,
        keyword: Token,
        condition: Box<Expression>,
        then: Box<Statement>,
        otherwise: Box<Statement>,
    ) -> Box<Statement> {
        self.statement(keyword.span, StatementKind::If { condition: *condition, then, otherwise: Some(otherwise) })
    }

    pub fn for_each(
        &mut self,
        keyword: Token,
        head: Box<(Modifiers, Type)>,
        name: Identifier,
        dimensions: usize,
        iterable: Box<Expression>,
    ) -> Box<Header> {
        self.allow_unnamed(name);
        Box::new(Header::ForEach(keyword, self.local(*head, Declarator::new(name, dimensions, None)), iterable))
    }

    pub fn headed(&mut self, header: Box<Header>, body: Box<Statement>) -> Box<Statement> {
        let (at, kind) = match *header {
            Header::Label(label) => (label.span, StatementKind::Labeled { label, body }),
            Header::While(keyword, condition) => (keyword.span, StatementKind::While { condition: *condition, body }),
            Header::For(keyword, initializers, condition, updates) => {
                (keyword.span, StatementKind::For { initializers, condition, updates, body })
            }
            Header::ForEach(keyword, variable, iterable) => {
                (keyword.span, StatementKind::ForEach { variable, iterable: *iterable, body })
            }
        };
        self.statement(at, kind)
    }

    pub fn switch(&mut self, keyword: Token, selector: Box<Expression>, cases: Vec<Case>, close: Token) -> Box<Switch> {
        Box::new(Switch { selector: *selector, cases, span: keyword.span.to(close.span) })
    }

    pub fn labels(
        &mut self,
        keyword: Token,
        labels: Vec<Box<CaseLabel>>,
        guard: Option<Box<Expression>>,
    ) -> Box<Labels> {
        let labels = unboxed(labels);
        for (index, label) in labels.iter().enumerate() {
            if matches!(label, CaseLabel::Default(_)) && !(index == 1 && labels[0].is_null()) {
                self.report(
                    label.at(),
                    "`default` is not allowed here",
                    Some("it stands alone, or in `case null, default`"),
                );
            }
        }
        if let Some(guard) = guard.as_ref().filter(|_| !matches!(labels.last(), Some(CaseLabel::Pattern(_)))) {
            self.error(guard.span, "only a pattern can have a guard");
        }
        Box::new(Labels(keyword.span, labels, guard))
    }

    pub fn case(&mut self, cases: Vec<Case>, labels: Box<Labels>, body: CaseBody) -> Vec<Case> {
        let Labels(at, labels, guard) = *labels;
        let has_colon = |body: &CaseBody| matches!(body, CaseBody::Statements(_));
        if cases.first().is_some_and(|first| has_colon(&first.body) != has_colon(&body)) {
            self.report(at, "different case kinds used in the switch", Some("use `->` in every case, or `:`"));
        }
        push(cases, Case { labels, guard, body, at })
    }

    pub fn switch_statement(&mut self, switch: Box<Switch>) -> Box<Statement> {
        for case in &switch.cases {
            if let CaseBody::Expression(expression) = &case.body {
                self.check_has_effect(expression);
            }
        }
        self.statement(Span::point(switch.span.start), StatementKind::Switch(switch))
    }

    pub fn try_statement(
        &mut self,
        keyword: Token,
        resources: Vec<Resource>,
        body: Block,
        catches: Vec<Catch>,
        finally: Option<Block>,
    ) -> Box<Statement> {
        catches.iter().for_each(|catch| self.allow_unnamed(catch.name));
        if resources.is_empty() && catches.is_empty() && finally.is_none() {
            self.error(keyword.span, "'try' without 'catch', 'finally' or resource declarations");
        }
        self.statement(keyword.span, StatementKind::Try(Box::new(Try { resources, body, catches, finally })))
    }

    pub fn declared_resource(
        &mut self,
        head: Box<(Modifiers, Type)>,
        name: Identifier,
        value: Box<Expression>,
    ) -> Box<Resource> {
        Box::new(Resource::Declared(self.local(*head, Declarator::new(name, 0, Some(value)))))
    }

    pub fn existing_resource(&mut self, value: Box<Expression>) -> Box<Resource> {
        if !matches!(value.kind, ExpressionKind::Name(_) | ExpressionKind::Select { .. } | ExpressionKind::This(_)) {
            self.error(value.at, "a resource must be a declaration, or the name of a variable");
        }
        Box::new(Resource::Existing(*value))
    }
}
