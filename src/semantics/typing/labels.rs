//! The labels of a switch: each must suit the selector, and be able to match something (JLS 14.11.1).

use rustc_hash::FxHashSet;

use super::Typer;
use crate::classfile::{Constant, Flags};
use crate::semantics::dialect::Feature;
use crate::semantics::tree::{CaseLabel, ExpressionKind, Pattern};
use crate::semantics::{FieldId, Symbols, Type};
use crate::source::Span;
use crate::syntax::{self, ExpressionKind as Written};

/// The labels of the cases so far.
#[derive(Default)]
pub(super) struct Seen {
    constants: FxHashSet<Constant>,
    enum_constants: FxHashSet<FieldId>,
    /// Only those without a guard.
    patterns: Vec<Pattern>,
    has_default: bool,
    has_null_and_default: bool,
    has_unconditional: bool,
}

impl<'s> Typer<'s> {
    /// `None` after an error.
    pub(super) fn case_label(&mut self, written: &'s syntax::CaseLabel, selector: Type) -> Option<CaseLabel> {
        match written {
            syntax::CaseLabel::Default(_) => Some(CaseLabel::Default),
            syntax::CaseLabel::Pattern(pattern) => {
                Some(CaseLabel::Pattern(self.pattern(pattern, selector, pattern.span)))
            }
            syntax::CaseLabel::Constant(_) if selector.is_error() => None,
            syntax::CaseLabel::Constant(_) if written.is_null() && selector.is_reference() => {
                Some(CaseLabel::Constant(Constant::Null))
            }
            syntax::CaseLabel::Constant(value) if self.takes_constants(selector) => {
                self.constant_label(value, self.symbols.erasure(selector))
            }
            syntax::CaseLabel::Constant(value) => self.enum_label(value, selector).map(CaseLabel::Enum),
        }
    }

    fn constant_label(&mut self, written: &'s syntax::Expression, selector: Type) -> Option<CaseLabel> {
        let mut value = self.value(written);
        if !self.symbols.is_convertible(value.ty, selector) && !self.narrows(&value, selector) {
            value = self.report_incompatible(value.span, value.ty, selector);
        }
        let constant = value.constant().filter(|&constant| *constant != Constant::Null);
        if constant.is_none() && !value.ty.is_error() {
            let hint = "use a literal, or a `final` variable that has a constant value";
            self.error_with_hint(written.at, "a label must be a constant", hint);
        }
        constant.cloned().map(CaseLabel::Constant)
    }

    fn enum_label(&mut self, written: &'s syntax::Expression, selector: Type) -> Option<FieldId> {
        let (symbols, enumeration) = (self.symbols, self.enumeration(selector));
        if let (Some(class), &Written::Name(name)) = (enumeration, &written.kind) {
            let constant =
                symbols.field_named(class, name).filter(|&field| symbols.field(field).flags.has(Flags::ENUM));
            if constant.is_none() {
                self.error(written.at, format!("`{}` has no constant `{name}`", self.show(selector)));
            }
            return constant;
        }
        let value = self.value(written);
        match &value.kind {
            ExpressionKind::Field(access) if symbols.field(access.field).flags.has(Flags::ENUM) => {
                self.require(Feature::QualifiedEnumLabel, written.at);
                let field = access.field;
                return (!self.assign(value, symbols.erasure(selector)).ty.is_error()).then_some(field);
            }
            _ if value.ty.is_error() => {}
            _ if enumeration.is_some() => {
                self.error(written.at, format!("a label here must be a constant of `{}`", self.show(selector)));
            }
            _ if value.constant().is_some()
                && symbols.unboxed(selector) == value.ty.primitive()
                && value.ty.is_primitive() =>
            {
                let what = format!("a label of type `{}`", self.show(value.ty));
                symbols.refuse_primitive_pattern(self.scope, written.at, &what, "use a pattern and a guard");
            }
            _ => {
                let message = format!("a label for `{}` must be a pattern or an enum constant", self.show(selector));
                self.error_with_hint(written.at, message, "compare the value in a guard: `case T x when ...`");
            }
        }
        None
    }

    /// One case has only constants, only patterns without variables, or `null` and `default`.
    pub(super) fn check_combination(&self, labels: &[syntax::CaseLabel], has_bindings: bool) {
        use syntax::CaseLabel::{Constant, Default, Pattern};
        let [first, rest @ ..] = labels else { return };
        let fits = |label: &syntax::CaseLabel| match (first, label) {
            (_, Default(_)) | (Pattern(_), Pattern(_)) => true,
            (Constant(_), Constant(_)) => !first.is_null() && !label.is_null(),
            _ => false,
        };
        if let Some(misfit) = rest.iter().find(|label| !fits(label)) {
            self.error_with_hint(misfit.at(), "these labels cannot share a case", "give each a case of its own");
        } else if let Some(second) = rest.first().filter(|_| has_bindings) {
            self.error_with_hint(second.at(), "patterns that share a case cannot have variables", "write `_` for them");
        }
    }

    pub(super) fn check_labels(&self, labels: &[(CaseLabel, Span)], selector: Type, is_guarded: bool, seen: &mut Seen) {
        for (label, span) in labels {
            let is_new = match label {
                CaseLabel::Constant(constant) => seen.constants.insert(constant.clone()),
                CaseLabel::Enum(constant) => seen.enum_constants.insert(*constant),
                CaseLabel::Default => !seen.has_default,
                CaseLabel::Pattern(_) => true,
            };
            let takes_all = |pattern: &Pattern| pattern.is_unconditional && !is_guarded && !pattern.ty.is_error();
            let is_unconditional = matches!(label, CaseLabel::Pattern(pattern) if takes_all(pattern));
            let is_default = matches!(label, CaseLabel::Default);
            if !is_new {
                self.error(*span, "this switch already has this label");
            } else if (is_unconditional || is_default) && (seen.has_unconditional || seen.has_default) {
                let message = "this switch already has a label that matches everything";
                self.error_with_hint(*span, message, "remove one of the two");
            } else if self.is_dominated(label, selector, seen) {
                let message = "this label is dominated by an earlier one, so it can never match";
                self.error_with_hint(*span, message, "put the more specific case first");
            }
            seen.has_unconditional |= is_unconditional;
            seen.has_default |= is_default;
            seen.has_null_and_default |= is_default && labels.len() > 1;
            if let CaseLabel::Pattern(pattern) = label
                && !is_guarded
                && !pattern.ty.is_error()
            {
                seen.patterns.push(pattern.clone());
            }
        }
    }

    fn is_dominated(&self, label: &CaseLabel, selector: Type, seen: &Seen) -> bool {
        let symbols = self.symbols;
        let ty = match label {
            CaseLabel::Default => return false,
            CaseLabel::Constant(Constant::Null) => return seen.has_default,
            CaseLabel::Pattern(pattern) => {
                return !pattern.ty.is_error()
                    && (seen.has_default || seen.patterns.iter().any(|earlier| dominates(symbols, earlier, pattern)));
            }
            CaseLabel::Constant(_) => selector,
            CaseLabel::Enum(constant) => Type::of(symbols.field(*constant).owner),
        };
        seen.has_null_and_default
            || seen.patterns.iter().any(|earlier| earlier.components.is_none() && symbols.is_instance(ty, earlier.ty))
    }
}

/// JLS 14.30.3.
fn dominates(symbols: &Symbols, earlier: &Pattern, later: &Pattern) -> bool {
    symbols.is_instance(later.ty, earlier.ty)
        && match (&earlier.components, &later.components) {
            (None, _) => true,
            (Some(_), None) => false,
            (Some(ours), Some(theirs)) => {
                ours.iter().zip(theirs).all(|(our, their)| dominates(symbols, &our.pattern, &their.pattern))
            }
        }
}
