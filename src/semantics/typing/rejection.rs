//! Words the failure of a call.

use super::calls::Invocation;
use super::inference::{Fault, Mismatch};
use super::overloads::{Rejection, Search};
use super::{Poly, Typer, erroneous};
use crate::name::name;
use crate::semantics::Type;
use crate::semantics::declare::perhaps_lacking;
use crate::semantics::infer::{BoundSet, Conflict};
use crate::semantics::tree::Expression;

/// How many overloads an error lists.
const LISTED: usize = 6;

impl<'s> Typer<'s> {
    pub(super) fn report_mismatch(&self, mismatch: Mismatch) -> Expression {
        match mismatch.fault {
            Fault::Reported => erroneous(mismatch.span),
            Fault::Types { from, to, conflict: Conflict::Types } => self.report_incompatible(mismatch.span, from, to),
            fault => self.error(mismatch.span, format!("incompatible types: {}", self.explain(&fault))),
        }
    }

    /// Like javac, blames the whole call, since any of its arguments may have led inference astray.
    pub(super) fn report_unsolved(&self, invocation: &Invocation<'s>, mismatch: Mismatch) -> Expression {
        if !matches!(mismatch.fault, Fault::Reported) && !invocation.arguments.iter().any(Poly::is_error) {
            let mut diagnostic = self.symbols.diagnostic(
                self.scope,
                invocation.span,
                format!("incompatible types: {}", self.explain(&mismatch.fault)),
            );
            let (line, column) = (diagnostic.file.line(mismatch.span), diagnostic.file.column(mismatch.span));
            diagnostic.notes.extend(
                (mismatch.span != invocation.span)
                    .then(|| format!("the conflict shows at line {line}, column {column}")),
            );
            self.symbols.report(diagnostic);
        }
        erroneous(invocation.span)
    }

    fn explain(&self, fault: &Fault) -> String {
        match *fault {
            Fault::Types { conflict: Conflict::Bounds(one, other), .. }
            | Fault::NoSolution(Conflict::Bounds(one, other)) => BoundSet::explain(self.symbols, one, other),
            Fault::Types { from, to, .. } => {
                format!("`{}` cannot be converted to `{}`", self.show(from), self.show(to))
            }
            Fault::Text(ref text) => text.clone(),
            Fault::NoSolution(_) | Fault::Reported => "the type arguments cannot be inferred".into(),
        }
    }

    pub(super) fn report_rejection(&self, search: &Search, arguments: &[Poly<'s>], rejection: Rejection) -> Expression {
        let (symbols, span) = (self.symbols, search.span);
        let has_error = |&(method, _): &_| symbols.signature(method).parameters.iter().any(|ty| ty.is_error());
        if arguments.iter().any(Poly::is_error) && !search.candidates.is_empty()
            || search.candidates.iter().any(has_error)
        {
            return erroneous(span);
        }
        let is_constructor = search.name == name!("<init>");
        let kind = if is_constructor { "constructor" } else { "method" };
        let name = if is_constructor { self.show(symbols.erasure(search.site)) } else { search.name.to_string() };
        let call = format!("{name}({})", self.show_arguments(arguments));
        match rejection {
            Rejection::Inaccessible(method) => {
                let (symbol, what) = (symbols.method(method), format!("{kind} `{}`", symbols.show_method(method)));
                symbols.report_inaccessible(self.scope, span, &what, symbol.owner, symbol.flags);
            }
            Rejection::Ambiguous(one, other) => {
                let message = format!(
                    "`{call}` is ambiguous: both `{}` and `{}` match",
                    symbols.show_method(one),
                    symbols.show_method(other)
                );
                self.error_with_hint(span, message, "cast an argument to the type that you mean");
            }
            Rejection::Inapplicable(_) if search.candidates.is_empty() => {
                symbols.report_missing_member(self.scope, span, search.site, kind, search.name, &call)
            }
            // Like javac, point at the argument when only one candidate is in question.
            Rejection::Inapplicable(mut mismatches) if matches!(&mismatches[..], [(_, Mismatch { fault, .. })] if is_of_one_argument(fault)) =>
            {
                return self.report_mismatch(mismatches.remove(0).1);
            }
            Rejection::Inapplicable(mismatches) => {
                let mut diagnostic = symbols.diagnostic(self.scope, span, format!("no {kind} matches `{call}`"));
                let others = search
                    .candidates
                    .iter()
                    .filter(|_| mismatches.is_empty())
                    .map(|&(method, _)| (method, "the number of arguments differs".into()));
                for (method, reason) in mismatches
                    .iter()
                    .map(|(method, mismatch)| (*method, self.explain(&mismatch.fault)))
                    .chain(others)
                    .take(LISTED)
                {
                    diagnostic = diagnostic.with_note(format!("`{}`: {reason}", symbols.show_method(method)));
                }
                let is_of = |ty: Type, name: &str| ty.class().is_some_and(|class| symbols.class_name(class) == name);
                if is_of(search.site, "java/lang/Thread")
                    && matches!(arguments, [Poly::Typed(only)] if is_of(only.ty, "java/time/Duration"))
                {
                    symbols.report_if_too_old(self.scope, span, &format!("`Thread.{call}`"), 19);
                }
                if search.candidates.iter().any(|&(method, _)| symbols.is_trusted(symbols.method(method).owner)) {
                    diagnostic = diagnostic.with_note(perhaps_lacking());
                }
                symbols.report(diagnostic);
            }
        }
        erroneous(span)
    }

    pub(super) fn show_arguments(&self, arguments: &[Poly<'s>]) -> String {
        let show = |argument: &Poly| match argument {
            Poly::Typed(value) => self.show(value.ty),
            Poly::Invocation(invocation) => self.show(invocation.choice.signature.result),
            Poly::Conditional(..) | Poly::Switch(..) => "...".into(),
            Poly::Function(function) => function.noun().into(),
        };
        arguments.iter().map(show).collect::<Vec<_>>().join(",")
    }
}

fn is_of_one_argument(fault: &Fault) -> bool {
    matches!(fault, Fault::Types { conflict: Conflict::Types, .. } | Fault::Text(_) | Fault::Reported)
}
