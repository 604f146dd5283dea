//! Chooses the most specific of several applicable methods (JLS 15.12.2.5, 18.5.4).

use super::overloads::{Choice, Rejection, Search, parameter_type};
use super::{Poly, Typer};
use crate::classfile::Flags;
use crate::semantics::Type;
use crate::semantics::infer::BoundSet;

impl<'s> Typer<'s> {
    pub(super) fn most_specific(
        &self,
        search: &Search,
        mut applicable: Vec<Choice<'s>>,
        arguments: &[Poly<'s>],
    ) -> Result<Choice<'s>, Rejection> {
        if applicable.len() == 1 {
            return Ok(applicable.swap_remove(0));
        }
        let symbols = self.symbols;
        let beats = |one: usize, other: usize| {
            one == other || self.is_more_specific(search, &applicable[one], &applicable[other], arguments)
        };
        let all = || 0..applicable.len();
        let best: Vec<usize> = all().filter(|&one| all().all(|other| beats(one, other))).collect();
        let signature = |index: usize| self.candidate_signature(search, applicable[index].method);
        let is_concrete = |&index: &usize| {
            let symbol = symbols.method(applicable[index].method);
            !symbol.flags.has(Flags::ABSTRACT) && !symbols.class(symbol.owner).is_interface()
        };
        let covers_rest = |&one: &usize| {
            let covers = |other| {
                symbols.is_subsignature(&signature(one), &signature(other))
                    && symbols.is_return_substitutable(&signature(one), &signature(other))
            };
            best.iter().all(|&other| covers(other))
        };
        let concrete: Vec<usize> = best.iter().copied().filter(is_concrete).collect();
        let chosen = match (&best[..], &concrete[..]) {
            ([only], _) | (_, [only]) => return Ok(applicable.swap_remove(*only)),
            (_, []) => best.iter().copied().find(covers_rest),
            _ => None,
        };
        let Some(chosen) = chosen else {
            let mut rivals =
                all().filter(|&one| all().all(|other| beats(one, other) || !beats(other, one))).chain(all());
            let one = rivals.next().unwrap_or(0);
            return Err(Rejection::Ambiguous(
                applicable[one].method,
                applicable[rivals.find(|&other| other != one).unwrap_or(0)].method,
            ));
        };
        // Of several abstract methods with one signature, the call throws only what each of them may.
        let clauses: Vec<Vec<Type>> = best.iter().map(|&index| applicable[index].signature.throws.clone()).collect();
        let mut choice = applicable.swap_remove(chosen);
        if choice.variables.is_empty() {
            let is_allowed = |&thrown: &Type| {
                clauses.iter().all(|clause| clause.iter().any(|&wider| symbols.is_subtype(thrown, wider)))
            };
            choice.signature.throws =
                clauses.iter().flatten().copied().filter(|&ty| symbols.is_proper(ty)).filter(is_allowed).collect();
        }
        Ok(choice)
    }

    fn is_more_specific(&self, search: &Search, one: &Choice, other: &Choice, arguments: &[Poly<'s>]) -> bool {
        let symbols = self.symbols;
        let (own, theirs) =
            (self.candidate_signature(search, one.method), self.candidate_signature(search, other.method));
        let (mut bounds, variables) = (BoundSet::new(symbols), symbols.fresh_variables(&theirs.type_parameters));
        let count = if one.is_variadic {
            arguments.len().max(own.parameters.len()).max(theirs.parameters.len())
        } else {
            arguments.len()
        };
        bounds.declare(&theirs.type_parameters, &variables).is_ok()
            && (0..count).all(|index| {
                let wider = symbols.substitute(
                    parameter_type(&theirs, other.is_variadic, index),
                    &theirs.type_parameters,
                    &variables,
                );
                self.is_better_target(
                    arguments.get(index),
                    parameter_type(&own, one.is_variadic, index),
                    wider,
                    &mut bounds,
                )
            })
    }

    /// Whether `one` is more specific than `other` for an argument.
    fn is_better_target(&self, argument: Option<&Poly<'s>>, one: Type, other: Type, bounds: &mut BoundSet) -> bool {
        let symbols = self.symbols;
        let is_explicit = argument.is_some_and(|argument| {
            argument.all_results(&mut |result| matches!(result, Poly::Function(function) if function.is_explicit()))
        });
        let are_unrelated = || {
            one.class()
                .zip(other.class())
                .is_some_and(|(one, other)| !symbols.is_subclass(one, other) && !symbols.is_subclass(other, one))
        };
        let functions = (is_explicit && are_unrelated())
            .then(|| symbols.function_type(one, None).zip(symbols.function_type(other, None)))
            .flatten();
        let Some(((own, theirs), argument)) =
            functions.map(|(own, theirs)| (own.signature, theirs.signature)).zip(argument)
        else {
            return bounds
                .require(|relation| relation.subtype_unchecked(one, other))
                .is_ok_and(|is_unchecked| !is_unchecked);
        };
        let mut parameters = own.parameters.iter().zip(&theirs.parameters);
        parameters.all(|(&own, &theirs)| bounds.require(|relation| relation.same(own, theirs)).is_ok())
            && argument.all_results(&mut |result| {
                let Poly::Function(function) = result else { return false };
                let body = function.body.borrow();
                let results = body.as_ref().map_or(&[][..], |body| &body.results);
                match (own.result, theirs.result) {
                    (_, Type::Void) => true,
                    (Type::Void, _) => false,
                    (own, theirs) if own.is_primitive() != theirs.is_primitive() => match function.exact_result() {
                        Some(result) => result.is_primitive() == own.is_primitive(),
                        None => {
                            let mut agrees = |result: &Poly| {
                                matches!(result, Poly::Typed(value) if value.ty.is_primitive()) == own.is_primitive()
                            };
                            !results.is_empty() && results.iter().all(|result| result.all_results(&mut agrees))
                        }
                    },
                    (own, theirs) => self.is_better_target(results.first(), own, theirs, bounds),
                }
            })
    }
}
