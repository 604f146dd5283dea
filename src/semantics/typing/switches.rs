//! Switch statements and switch expressions (JLS 14.11, 15.28).

use rustc_hash::FxHashSet;

use super::{Frame, Poly, Typer, erroneous};
use crate::classfile::{Basic, Constant, Flags};
use crate::semantics::tree::{Case, CaseLabel, Expression, Label, Statement, StatementKind, Switch};
use crate::semantics::{ClassId, FieldId, Type};
use crate::source::Span;
use crate::syntax::{self, CaseBody, ClassKind, ExpressionKind};

impl<'s> Typer<'s> {
    pub(super) fn switch_statement(&mut self, written: &'static syntax::Switch) -> StatementKind {
        let (label, selector) = (self.new_label(), self.selector(&written.selector));
        StatementKind::Switch(self.in_frame(Frame::Switch(label), |this| this.cases(written, label, selector, false)).0)
    }

    pub(super) fn switch_expression(&mut self, written: &'static syntax::Switch, span: Span) -> Poly<'s> {
        let (label, selector) = (self.new_label(), self.selector(&written.selector));
        let (switch, frame) =
            self.in_frame(Frame::SwitchExpression(Vec::new()), |this| this.cases(written, label, selector, true));
        match frame {
            Frame::SwitchExpression(results) if !results.is_empty() => {
                self.check_exhaustive(written, &switch, span);
                Poly::Switch(switch, results, span)
            }
            _ => Poly::Typed(self.error(span, "this switch expression never gives a value")),
        }
    }

    pub(super) fn yield_statement(&mut self, value: &'static syntax::Expression, span: Span) -> StatementKind {
        match self.frames.iter().rfind(|frame| matches!(frame, Frame::Lambda(_) | Frame::SwitchExpression(_))) {
            Some(Frame::SwitchExpression(_)) => StatementKind::Yield(self.postpone(value)),
            _ => StatementKind::Expression(self.error(span, "`yield` is outside any switch expression")),
        }
    }

    fn selector(&mut self, written: &'static syntax::Expression) -> Expression {
        let value = self.value(written);
        let ty = self.symbols.erasure(value.ty);
        match self.symbols.unboxed(ty) {
            Some(Basic::Byte | Basic::Char | Basic::Short | Basic::Int) => value,
            _ if ty.is_error() || ty == Type::STRING || self.enumeration(ty).is_some() => value,
            _ => {
                let hint = "a selector is an `int`, `char`, `short`, `byte`, `String` or enum";
                self.error_with_hint(written.span, format!("cannot switch on `{}`", self.show(ty)), hint);
                erroneous(written.span)
            }
        }
    }

    fn enumeration(&self, ty: Type) -> Option<ClassId> {
        self.symbols.erasure(ty).class().filter(|&class| self.symbols.class(class).kind == ClassKind::Enum)
    }

    fn cases(
        &mut self,
        written: &'static syntax::Switch,
        label: Label,
        selector: Expression,
        is_expression: bool,
    ) -> Box<Switch> {
        let (outside, mut seen, mut cases) = (self.scope, FxHashSet::default(), Vec::new());
        for case in &written.cases {
            let labels = case
                .labels
                .iter()
                .filter_map(|label| Some((self.case_label(label, self.symbols.erasure(selector.ty))?, label.at)));
            let labels: Vec<_> =
                labels.chain(case.labels.is_empty().then_some((CaseLabel::Default, case.at))).collect();
            for (_, span) in labels.iter().filter(|(label, _)| !seen.insert(label.clone())) {
                self.error(*span, "this switch already has this label");
            }
            let body = match &case.body {
                CaseBody::Statements(statements) => self.statements(statements),
                CaseBody::Statement(statement) => vec![self.statement(statement)],
                CaseBody::Expression(value) => {
                    let kind =
                        if is_expression { StatementKind::Yield(self.postpone(value)) } else { self.effect(value) };
                    vec![Statement { kind, span: value.span }]
                }
            };
            let is_rule = !matches!(case.body, CaseBody::Statements(_));
            cases.push(Case { labels: labels.into_iter().map(|(label, _)| label).collect(), is_rule, body });
        }
        self.scope = outside;
        let selector = match self.symbols.unboxed(selector.ty) {
            Some(basic) => self.coerce(selector, Type::Primitive(basic)),
            None => selector,
        };
        Box::new(Switch { label, selector, cases, end: written.span.last() })
    }

    fn case_label(&mut self, written: &'static syntax::Expression, selector: Type) -> Option<CaseLabel> {
        if selector.is_error() {
            return None;
        }
        if let Some(class) = self.enumeration(selector) {
            let constant = match written.kind {
                ExpressionKind::Name(name) => {
                    self.enum_constants(class).find(|&field| self.symbols.field(field).name == name)
                }
                _ => None,
            };
            if constant.is_none() {
                self.error(
                    written.at,
                    format!("a label here must be the bare name of a constant of `{}`", self.show(selector)),
                );
            }
            return constant.map(CaseLabel::Enum);
        }
        let mut value = self.value(written);
        if !self.symbols.is_convertible(value.ty, selector) && !self.narrows(&value, selector) {
            value = self.report_incompatible(value.span, value.ty, selector);
        }
        let constant = value.constant().filter(|&constant| *constant != Constant::Null);
        if constant.is_none() && !value.ty.is_error() {
            self.error_with_hint(
                written.at,
                "a label must be a constant",
                "use a literal, or a `final` variable that has a constant value",
            );
        }
        constant.cloned().map(CaseLabel::Constant)
    }

    fn enum_constants(&self, class: ClassId) -> impl Iterator<Item = FieldId> {
        self.symbols.fields(class).iter().copied().filter(|&field| self.symbols.field(field).flags.has(Flags::ENUM))
    }

    fn check_exhaustive(&self, written: &syntax::Switch, switch: &Switch, span: Span) {
        let labels: FxHashSet<&CaseLabel> = switch.cases.iter().flat_map(|case| &case.labels).collect();
        let has_wrong_label = labels.len() < written.cases.iter().map(|case| case.labels.len()).sum();
        if labels.contains(&CaseLabel::Default) || has_wrong_label {
            return;
        }
        let hint = match self.enumeration(switch.selector.ty) {
            Some(class) => match self.enum_constants(class).find(|&field| !labels.contains(&CaseLabel::Enum(field))) {
                Some(missing) => format!("add `case {}`, or `default`", self.symbols.field(missing).name),
                None => return,
            },
            None => "add `default`".into(),
        };
        self.error_with_hint(span, "this switch expression does not cover every value", &hint);
    }
}
