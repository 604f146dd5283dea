//! Constraints on expressions (JLS 18.2.1), and the inference of an invocation's type (JLS 18.5.2).

use std::rc::Rc;

use smallvec::SmallVec;

use super::calls::Invocation;
use super::lambdas::Function;
use super::{Poly, Typer};
use crate::semantics::infer::{BoundSet, Conflict};
use crate::semantics::relate::{Relation, Side};
use crate::semantics::{Symbols, Type};
use crate::source::Span;

#[derive(Clone)]
pub(super) struct Inference<'s> {
    pub bounds: BoundSet<'s>,
    /// The arguments that are not pertinent to applicability, with their targets.
    pub deferred: Vec<(Rc<Function<'s>>, Type)>,
}

/// Which conversions are allowed (JLS 5.2, 5.3).
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Context {
    Strict,
    Loose,
    Assignment,
}

/// Why an expression does not fit its target. Most are never shown, so they are worded late.
pub(super) struct Mismatch {
    pub span: Span,
    pub fault: Fault,
}

pub(super) enum Fault {
    Types {
        from: Type,
        to: Type,
        conflict: Conflict,
    },
    NoSolution(Conflict),
    Text(String),
    /// The error has been reported where it was found.
    Reported,
}

impl<'s> Inference<'s> {
    pub fn new(symbols: &'s Symbols) -> Inference<'s> {
        Inference { bounds: BoundSet::new(symbols), deferred: Vec::new() }
    }

    /// Gives whether it needs an unchecked conversion.
    pub fn convert(&mut self, from: Type, to: Type, span: Span) -> Result<bool, Mismatch> {
        self.require(from, to, span, |relation| relation.convertible(from, to))
    }

    pub fn require(
        &mut self,
        from: Type,
        to: Type,
        span: Span,
        constraint: impl FnOnce(&mut Relation) -> bool,
    ) -> Result<bool, Mismatch> {
        self.bounds
            .require(constraint)
            .map_err(|conflict| Mismatch { span, fault: Fault::Types { from, to, conflict } })
    }

    fn resolve(&mut self, variables: &[u32], span: Span) -> Result<(), Mismatch> {
        self.bounds.resolve(variables).map_err(|conflict| Mismatch { span, fault: Fault::NoSolution(conflict) })
    }
}

impl<'s> Typer<'s> {
    /// Reduces ‹poly → target›. Gives whether it needs an unchecked conversion.
    pub(super) fn constrain(
        &mut self,
        poly: &Poly<'s>,
        target: Type,
        context: Context,
        inference: &mut Inference<'s>,
    ) -> Result<bool, Mismatch> {
        let check_strict = |from: Type, span| match context == Context::Strict
            && from.is_primitive() != target.is_primitive()
            && !from.is_error()
            && !target.is_error()
        {
            true => Err(Mismatch { span, fault: Fault::Types { from, to: target, conflict: Conflict::Types } }),
            false => Ok(()),
        };
        match poly {
            Poly::Typed(value) if context == Context::Assignment && self.narrows(value, target) => Ok(false),
            Poly::Typed(value) => {
                check_strict(value.ty, value.span)?;
                inference.convert(value.ty, target, value.span)
            }
            Poly::Invocation(invocation) => {
                let (own, result) = (&invocation.choice.inference, invocation.choice.signature.result);
                check_strict(result, invocation.span)?;
                if self.symbols.is_proper(target) {
                    // Nothing outside depends on it, so it will be solved by itself.
                    return self.constrain_result(result, target, invocation.span, &mut own.clone());
                }
                inference.bounds.absorb(&own.bounds);
                inference.deferred.extend(own.deferred.iter().cloned());
                self.constrain_result(result, target, invocation.span, inference)
            }
            Poly::Conditional(_, results, _) | Poly::Switch(_, results, _) => {
                results.iter().try_fold(false, |is_unchecked, result| {
                    Ok(self.constrain(result, target, context, inference)? || is_unchecked)
                })
            }
            Poly::Function(function) => {
                if matches!(target, Type::Inference(_)) {
                    inference.deferred.push((Rc::clone(function), target));
                } else if function.is_explicit() {
                    self.constrain_function(function, target, inference)?;
                } else {
                    self.function_type(function, target)?;
                    inference.deferred.push((Rc::clone(function), target));
                }
                Ok(false)
            }
        }
    }

    /// JLS 18.5.2.1.
    fn constrain_result(
        &self,
        result: Type,
        target: Type,
        span: Span,
        inference: &mut Inference<'s>,
    ) -> Result<bool, Mismatch> {
        let mut result = result;
        if let Type::Inference(variable) = result
            && self.needs_early_value(variable, target, &inference.bounds)
        {
            inference.resolve(&[variable], span)?;
            result = inference.bounds.instantiate(result);
        }
        inference.convert(self.symbols.capture(result), target, span)
    }

    /// Whether a result may need unboxing, capture or an unchecked conversion, none of which a bound can express.
    fn needs_early_value(&self, variable: u32, target: Type, bounds: &BoundSet) -> bool {
        let symbols = self.symbols;
        let proper = |sides: &'static [Side]| {
            sides
                .iter()
                .flat_map(|&side| bounds.bounds(variable, side))
                .copied()
                .filter(|&bound| symbols.is_proper(bound))
        };
        let mut below = proper(&[Side::Equal, Side::Lower]);
        match target {
            Type::Primitive(_) => {
                proper(&[Side::Equal, Side::Lower, Side::Upper]).any(|bound| symbols.unboxed(bound).is_some())
            }
            Type::Class(class, arguments) if !arguments.is_empty() => below.any(|bound| {
                (bound.has_wildcards() && !target.has_wildcards())
                    || symbols.as_super(bound, class) == Some(Type::of(class))
            }),
            _ => false,
        }
    }

    /// Finds the values of an invocation's inference variables, and of those of the invocations in its arguments.
    pub(super) fn solve(&mut self, invocation: &mut Invocation<'s>, target: Option<Type>) -> Result<(), Mismatch> {
        let (span, result, inference) =
            (invocation.span, invocation.choice.signature.result, &mut invocation.choice.inference);
        if let Some(target) = target {
            self.constrain_result(result, target, span, inference)?;
        }
        while !inference.deferred.is_empty() {
            let (index, inputs) = self.next_deferred(inference);
            let (function, target) = inference.deferred.remove(index);
            inference.resolve(&inputs, function.span)?;
            let target = inference.bounds.instantiate(target);
            let later = inference.deferred.split_off(index);
            self.constrain_function(&function, target, inference)?;
            inference.deferred.extend(later);
        }
        inference.bounds.resolve_all().map_err(|conflict| Mismatch { span, fault: Fault::NoSolution(conflict) })
    }

    /// The first deferred argument whose input variables no other can influence, with those (JLS 18.5.2.2).
    fn next_deferred(&self, inference: &Inference<'s>) -> (usize, SmallVec<[u32; 4]>) {
        let Inference { bounds, deferred } = inference;
        let inputs = |(function, target): &(Rc<Function>, Type)| match target {
            Type::Inference(_) => bounds.unresolved(&[*target]),
            _ => self
                .symbols
                .function_type(*target, None)
                .filter(|_| !function.is_explicit())
                .map_or_else(SmallVec::new, |function| bounds.unresolved(&function.signature.parameters)),
        };
        if let Some(ready) = deferred.iter().position(|one| inputs(one).is_empty()) {
            return (ready, SmallVec::new());
        }
        let inputs: Vec<_> = deferred.iter().map(inputs).collect();
        let outputs = |index: usize| {
            bounds
                .unresolved(&[deferred[index].1])
                .into_iter()
                .filter(|variable| !inputs[index].contains(variable))
                .collect::<Vec<_>>()
        };
        let is_independent = |&index: &usize| {
            let influences = bounds.closure(&inputs[index]);
            (0..deferred.len())
                .all(|other| other == index || !outputs(other).iter().any(|output| influences.contains(output)))
        };
        let index = (0..deferred.len()).find(is_independent).unwrap_or(0);
        (index, inputs[index].clone())
    }

    /// Constrains a `throws` clause that has inference variables by what a function can throw (JLS 18.2.5).
    pub(super) fn constrain_thrown(
        &self,
        thrown: impl FnOnce() -> Vec<Type>,
        clause: &[Type],
        span: Span,
        inference: &mut Inference<'s>,
    ) -> Result<(), Mismatch> {
        let symbols = self.symbols;
        let (proper, open): (Vec<Type>, Vec<Type>) = clause.iter().partition(|&&ty| symbols.is_proper(ty));
        if open.is_empty() {
            return Ok(());
        }
        open.iter().for_each(|&variable| inference.bounds.mark_thrown(variable));
        for ty in thrown() {
            if symbols.is_proper(ty)
                && symbols.is_checked_exception(ty)
                && !proper.iter().any(|&wider| symbols.is_subtype(ty, wider))
            {
                open.iter().try_for_each(|&variable| inference.convert(ty, variable, span).map(drop))?;
            }
        }
        Ok(())
    }
}
