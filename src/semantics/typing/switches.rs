//! Switch statements and switch expressions (JLS 14.11, 15.28).

use super::labels::Seen;
use super::{Frame, Poly, Typer, erroneous};
use crate::classfile::{Basic, Constant};
use crate::semantics::dialect::Feature;
use crate::semantics::tree::{Case, CaseLabel, Expression, Label, Statement, StatementKind, Switch};
use crate::semantics::{ClassId, LocalId, Type, flow};
use crate::source::Span;
use crate::syntax::{self, CaseBody, ClassKind};

impl<'s> Typer<'s> {
    pub(super) fn switch_statement(&mut self, written: &'s syntax::Switch) -> StatementKind {
        let (label, selector) = (self.new_label(), self.selector(&written.selector));
        StatementKind::Switch(self.in_frame(Frame::Switch(label), |this| this.cases(written, label, selector, false)).0)
    }

    pub(super) fn switch_expression(&mut self, written: &'s syntax::Switch, span: Span) -> Poly<'s> {
        let (label, selector) = (self.new_label(), self.selector(&written.selector));
        let (switch, frame) =
            self.in_frame(Frame::SwitchExpression(Vec::new()), |this| this.cases(written, label, selector, true));
        match frame {
            Frame::SwitchExpression(results) if !results.is_empty() => Poly::Switch(switch, results, span),
            _ => Poly::Typed(self.error(span, "this switch expression never gives a value")),
        }
    }

    pub(super) fn yield_statement(&mut self, value: &'s syntax::Expression, span: Span) -> StatementKind {
        match self.frames.iter().rfind(|frame| matches!(frame, Frame::Lambda(_) | Frame::SwitchExpression(_))) {
            Some(Frame::SwitchExpression(_)) => StatementKind::Yield(self.postpone(value)),
            _ => StatementKind::Expression(self.error(span, "`yield` is outside any switch expression")),
        }
    }

    fn selector(&mut self, written: &'s syntax::Expression) -> Expression {
        let value = self.value(written);
        if value.ty == Type::Null {
            return self.error(written.span, "cannot switch on `null`");
        }
        if value.ty.is_primitive() && !self.takes_constants(value.ty) {
            let what = format!("a switch on `{}`", self.show(value.ty));
            self.symbols.refuse_primitive_pattern(self.scope, written.span, &what, "use `if`");
            return erroneous(written.span);
        }
        value
    }

    /// Whether the labels for such a selector can be constant expressions.
    pub(super) fn takes_constants(&self, selector: Type) -> bool {
        let ty = self.symbols.erasure(selector);
        ty == Type::STRING
            || matches!(self.symbols.unboxed(ty), Some(Basic::Byte | Basic::Char | Basic::Short | Basic::Int))
    }

    pub(super) fn enumeration(&self, ty: Type) -> Option<ClassId> {
        self.symbols.erasure(ty).class().filter(|&class| self.symbols.class(class).kind == ClassKind::Enum)
    }

    fn cases(
        &mut self,
        written: &'s syntax::Switch,
        label: Label,
        selector: Expression,
        is_expression: bool,
    ) -> Box<Switch> {
        let is_plain =
            selector.ty.is_error() || self.takes_constants(selector.ty) || self.enumeration(selector.ty).is_some();
        let newer = written.cases.iter().flat_map(|case| &case.labels).find(|label| label.is_pattern_or_null());
        let enhancement = newer.map(syntax::CaseLabel::at).or((!is_plain).then_some(written.selector.span));
        enhancement.into_iter().for_each(|span| self.require(Feature::PatternSwitch, span));
        let (outside, mut seen, mut cases) = (self.scope, Seen::default(), Vec::<Case>::new());
        let last_with_code =
            written.cases.iter().rposition(|case| !matches!(&case.body, CaseBody::Statements(none) if none.is_empty()));
        for (index, written) in written.cases.iter().enumerate() {
            let (case, bindings) = self.scoped(|this| this.case(written, selector.ty, is_expression, &mut seen));
            if !case.is_rule && !bindings.is_empty() && Some(index) <= last_with_code {
                self.check_fall_through(cases.last(), &case, written.labels[0].at());
            }
            // Later cases see this one's local variables, but not those of its patterns.
            for statement in &case.body {
                if let StatementKind::Local(local, _) = statement.kind {
                    self.introduce(&[local]);
                }
            }
            cases.push(case);
        }
        self.scope = outside;
        let selector = match self.symbols.unboxed(selector.ty) {
            Some(basic) if enhancement.is_none() => self.coerce(selector, Type::Primitive(basic)),
            _ => selector,
        };
        Box::new(Switch { label, selector, is_enhanced: enhancement.is_some(), cases, end: written.span.last() })
    }

    /// Also gives the pattern variables that its body sees.
    fn case(
        &mut self,
        written: &'s syntax::Case,
        selector: Type,
        is_expression: bool,
        seen: &mut Seen,
    ) -> (Case, Vec<LocalId>) {
        let labels: Vec<(CaseLabel, Span)> =
            written.labels.iter().filter_map(|label| Some((self.case_label(label, selector)?, label.at()))).collect();
        let mut bindings = Vec::new();
        for (label, _) in &labels {
            if let CaseLabel::Pattern(pattern) = label {
                bindings.extend(pattern.bindings());
            }
        }
        self.check_combination(&written.labels, !bindings.is_empty());
        self.introduce(&bindings);
        let guard = written.guard.as_ref().and_then(|guard| {
            let condition = self.condition(guard);
            self.introduce(&condition.when_true);
            bindings.extend(condition.when_true);
            match condition.value.constant() {
                Some(Constant::Int(0)) => Some(self.error(guard.at, "this guard is always false")),
                Some(_) => None,
                None => Some(condition.value),
            }
        });
        self.check_labels(&labels, selector, guard.is_some(), seen);
        let body = match &written.body {
            CaseBody::Statements(statements) => self.statements(statements),
            CaseBody::Statement(statement) => vec![self.statement(statement)],
            CaseBody::Expression(value) => {
                let kind = if is_expression { StatementKind::Yield(self.postpone(value)) } else { self.effect(value) };
                vec![Statement { kind, span: value.span }]
            }
        };
        let is_rule = !matches!(written.body, CaseBody::Statements(_));
        (Case { labels: labels.into_iter().map(|(label, _)| label).collect(), guard, is_rule, body }, bindings)
    }

    /// Code must not be shared with a case that gives no values to the pattern variables of `case`.
    fn check_fall_through(&self, previous: Option<&Case>, case: &Case, at: Span) {
        let completes = |case: &Case| case.body.last().is_none_or(|last| flow::completes_normally(self.symbols, last));
        if case.body.is_empty() {
            self.error_with_hint(
                at,
                "a pattern with variables cannot share its code with the next case",
                "write `_` for its variables",
            );
        } else if previous.is_some_and(completes) {
            self.error_with_hint(
                at,
                "the case before falls through to a pattern with variables",
                "end that case with `break`",
            );
        }
    }
}
