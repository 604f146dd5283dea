//! Collects the errors of a compilation.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::scope::Scope;
use super::{ClassId, Symbols};
use crate::source::{Diagnostic, Span};

/// As many as javac shows. Wording an error can be slow, so typing stops soon after.
const MAX_ERRORS: usize = 100;

impl Symbols {
    pub(super) fn diagnostic(&self, scope: Scope, span: Span, message: String) -> Diagnostic {
        Diagnostic::new(&self.unit(scope).tree.file, span, message)
    }

    pub(super) fn report(&self, diagnostic: Diagnostic) {
        self.errors.borrow_mut().push(diagnostic);
    }

    pub(super) fn error(&self, scope: Scope, span: Span, message: String) {
        self.report(self.diagnostic(scope, span, message));
    }

    pub(super) fn error_with_hint(&self, scope: Scope, span: Span, message: String, hint: &str) {
        self.report(self.diagnostic(scope, span, message).with_hint(hint));
    }

    /// Reports an error in the source file of `class`.
    pub(super) fn error_in(&self, class: ClassId, span: Span, message: String, hint: Option<&str>) {
        let diagnostic = self.diagnostic(self.body_scope(class), span, message);
        self.report(Diagnostic { hint: hint.map(String::from), ..diagnostic });
    }

    pub(super) fn has_enough_errors(&self) -> bool {
        self.errors.borrow().len() > 2 * MAX_ERRORS
    }

    /// Sorts the errors that `work` reports by their places.
    pub(super) fn in_source_order<T>(&self, work: impl FnOnce() -> T) -> T {
        let first = self.errors.borrow().len();
        let result = work();
        self.errors.borrow_mut()[first..].sort_by_key(|error| error.span.start);
        result
    }

    /// These come first, since they explain whatever was then not found.
    pub(super) fn report_unreadable(&self, scope: Scope) {
        for (name, cause) in self.unreadable.take() {
            let message = format!("cannot use class `{}`: {cause}", name.dotted());
            self.errors.borrow_mut().insert(0, self.diagnostic(scope, Span::default(), message));
        }
    }

    /// Takes the errors so far, with no more than one for a place.
    pub(super) fn unless_errors<T>(&self, value: T) -> Result<T, Vec<Diagnostic>> {
        let (mut errors, mut places) = (self.errors.take(), FxHashSet::default());
        errors.retain(|error| places.insert((Arc::as_ptr(&error.file), error.span.start)));
        errors.truncate(MAX_ERRORS);
        if errors.is_empty() { Ok(value) } else { Err(errors) }
    }
}
