//! Patterns (JLS 14.30).

use super::Typer;
use crate::semantics::annotations::ON_LOCAL;
use crate::semantics::dialect::Feature;
use crate::semantics::show::count;
use crate::semantics::tree::{Component, Pattern};
use crate::semantics::{ClassId, LocalKind, Type};
use crate::source::Span;
use crate::syntax::{self, PatternKind, TypeKind};

impl<'s> Typer<'s> {
    /// A pattern for values of type `target`. Its variables are not yet in scope. A misfit is reported at `at`.
    pub(super) fn pattern(&mut self, written: &'s syntax::Pattern, target: Type, at: Span) -> Pattern {
        let mut pattern = self.scoped(|this| this.unchecked_pattern(written, target));
        if !self.check_testable(target, pattern.ty, at) {
            pattern.ty = Type::Error;
        }
        pattern
    }

    fn unchecked_pattern(&mut self, written: &'s syntax::Pattern, target: Type) -> Pattern {
        let (symbols, span) = (self.symbols, written.span);
        let (ty, binding) = match &written.kind {
            PatternKind::Record(ty, components) => return self.record_pattern(ty, components, target, span),
            PatternKind::MatchAll => {
                self.require(Feature::Unnamed, span);
                (target, None)
            }
            PatternKind::Type(variable) => {
                self.check_annotations(&variable.modifiers, ON_LOCAL);
                let ty = match variable.ty.kind {
                    TypeKind::Var => target,
                    _ => symbols.resolve_variable_type(self.scope, &variable.ty),
                };
                let local = self.declare(variable.name, ty, LocalKind::Binding, &variable.modifiers);
                (ty, (!variable.name.is_unnamed()).then_some(local))
            }
        };
        Pattern { ty, is_unconditional: symbols.is_instance(target, ty), binding, components: None, span }
    }

    fn record_pattern(
        &mut self,
        name: &syntax::Type,
        written: &'s [syntax::Pattern],
        target: Type,
        span: Span,
    ) -> Pattern {
        let symbols = self.symbols;
        self.require(Feature::RecordPattern, span);
        let mut ty = symbols.resolve_variable_type(self.scope, name);
        let inferred = ty.class().filter(|_| symbols.is_raw(ty)).map(|class| symbols.implied_type(target, class));
        let declared = match symbols.components(inferred.unwrap_or(ty)) {
            Some(declared) if declared.len() == written.len() => declared,
            other => {
                let fault = other.map_or("is not a record".into(), |declared| {
                    format!("has {}, and this pattern has {}", count(declared.len(), "component"), written.len())
                });
                if !ty.is_error() {
                    ty = self.error(span, format!("`{}` {fault}", self.show(symbols.erasure(ty)))).ty;
                }
                // The variables are still declared, so that their uses are no further errors.
                let any = symbols.methods(ClassId::OBJECT)[0];
                vec![(any, Type::Error); written.len()]
            }
        };
        let components = declared.into_iter().zip(written).map(|((accessor, target), written)| {
            let pattern = self.unchecked_pattern(written, target);
            if !(pattern.ty == target || self.check_testable(target, pattern.ty, written.span)) {
                ty = Type::Error;
            }
            Component { accessor, pattern }
        });
        let components = Some(components.collect());
        Pattern { ty, is_unconditional: false, binding: None, components, span }
    }

    /// javac lets `Inner<?>` narrow a generic type, whatever the type arguments of the class around `Inner` are.
    fn has_only_outer_arguments(&self, from: Type, tested: Type) -> bool {
        let Some(class) = tested.class().filter(|_| !from.arguments().is_empty()) else { return false };
        let own = self.symbols.split_arguments(class, tested.arguments()).1;
        !own.is_empty() && own.iter().all(|&argument| argument == Type::Unbounded)
    }

    /// Whether a value of type `from` can be tested for being a `tested`. Reports why not.
    pub(super) fn check_testable(&self, from: Type, tested: Type, at: Span) -> bool {
        let symbols = self.symbols;
        if from.is_error() || tested.is_error() {
            return false;
        }
        let shown = || (self.show(from), self.show(tested));
        if !symbols.is_castable(from, tested) {
            let (from, tested) = shown();
            self.error(at, format!("incompatible types: a value of type `{from}` can never match `{tested}`"));
        } else if from.is_primitive() || tested.is_primitive() {
            let hint = match from.is_primitive() {
                true => "compare the value, or box it first".to_owned(),
                false => format!("write `{}`", self.show(tested.boxed())),
            };
            let (from, tested) = shown();
            symbols.refuse_primitive_pattern(self.scope, at, &format!("matching `{from}` with `{tested}`"), &hint);
        } else if !symbols.is_checked_cast(from, tested) && !self.has_only_outer_arguments(from, tested) {
            self.error(at, format!("`{}` cannot be tested at run time, when type arguments are erased", shown().1));
        } else {
            return true;
        }
        false
    }
}
