//! Chooses values for inference variables (JLS 18.4), those that depend on no others first.

use rustc_hash::FxHashMap;

use super::{BoundSet, Conflict};
use crate::semantics::relate::{Bound, Side};
use crate::semantics::{ClassId, Type};

/// The kinds of evidence for a value, from the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    Equal,
    Lower,
    Upper,
}

/// Tarjan's search for groups of variables that depend on each other.
#[derive(Default)]
struct Groups {
    /// A variable's place on `stack`, until its group is finished.
    places: FxHashMap<u32, usize>,
    stack: Vec<u32>,
    finished: Vec<Vec<u32>>,
}

impl Groups {
    /// Gives the lowest place on the stack that `variable` depends on.
    fn visit(&mut self, bounds: &BoundSet, variable: u32) -> usize {
        if let Some(&place) = self.places.get(&variable) {
            return place;
        }
        let place = self.stack.len();
        self.places.insert(variable, place);
        self.stack.push(variable);
        let lowest = bounds.dependencies(variable).fold(place, |lowest, next| lowest.min(self.visit(bounds, next)));
        if lowest < place {
            return lowest;
        }
        let mut group = self.stack.split_off(place);
        self.places.extend(group.iter().map(|&member| (member, usize::MAX)));
        group.sort_unstable();
        self.finished.push(group);
        usize::MAX
    }
}

impl BoundSet<'_> {
    pub fn resolve_all(&mut self) -> Result<(), Conflict> {
        let mut variables: Vec<u32> =
            self.variables.keys().copied().filter(|&variable| !self.is_resolved(variable)).collect();
        variables.sort_unstable();
        self.resolve(&variables)
    }

    /// Resolves these variables and those that they depend on.
    pub fn resolve(&mut self, variables: &[u32]) -> Result<(), Conflict> {
        let mut groups = Groups::default();
        for &variable in variables {
            groups.visit(self, variable);
        }
        for mut group in groups.finished {
            group.retain(|&variable| !self.is_resolved(variable));
            let mark = self.trail.len();
            if let Err(conflict) = self.resolve_group(&group) {
                self.undo(mark, &group);
                self.resolve_as_fresh_variables(&group).map_err(|_| conflict)?;
            }
        }
        Ok(())
    }

    fn resolve_group(&mut self, group: &[u32]) -> Result<(), Conflict> {
        let mut group = group.to_vec();
        while !group.is_empty() {
            let mut proposals = Vec::new();
            for &variable in &group {
                proposals.extend(
                    self.propose(variable)?.map(|(evidence, ty)| (evidence, Bound { variable, side: Side::Equal, ty })),
                );
            }
            let strongest = proposals.iter().map(|&(evidence, _)| evidence).min().ok_or(Conflict::Types)?;
            self.assign(
                proposals.into_iter().filter(|&(evidence, _)| evidence == strongest).map(|(_, bound)| bound).collect(),
            )?;
            group.retain(|&variable| !self.is_resolved(variable));
        }
        Ok(())
    }

    fn assign(&mut self, values: Vec<Bound>) -> Result<(), Conflict> {
        for bound in &values {
            self.variables.entry(bound.variable).or_default().value = Some(bound.ty);
        }
        // A value that is an equal bound with other values put in has been incorporated as that bound.
        let is_new =
            |bound: &Bound| self.bounds(bound.variable, Side::Equal).iter().all(|ty| matches!(ty, Type::Inference(_)));
        self.incorporate(values.into_iter().filter(is_new).collect())
    }

    fn propose(&mut self, variable: u32) -> Result<Option<(Evidence, Type)>, Conflict> {
        if let Some(&equal) = self.proper_bounds(variable, Side::Equal).first() {
            return Ok(Some((Evidence::Equal, equal)));
        }
        let lower = self.proper_bounds(variable, Side::Lower);
        if !lower.is_empty() {
            return Ok(Some((Evidence::Lower, self.symbols.least_upper_bound(&lower))));
        }
        let upper = self.proper_bounds(variable, Side::Upper);
        let unchecked = Type::of(ClassId::RUNTIME_EXCEPTION);
        if self.variables[&variable].is_thrown && upper.iter().all(|&bound| self.symbols.is_subtype(unchecked, bound)) {
            return Ok(Some((Evidence::Upper, unchecked)));
        }
        // A variable bounded by a type such as `Comparable<itself>` alone gets a fresh type variable.
        let is_waiting = |side| self.bounds(variable, side).iter().any(|ty| !matches!(ty, Type::Inference(_)));
        if upper.is_empty() && is_waiting(Side::Upper) || is_waiting(Side::Equal) {
            return Ok(None);
        }
        let bound = |index: usize| Bound { variable, side: Side::Upper, ty: upper[index] };
        let value = self
            .symbols
            .greatest_lower_bound(&upper)
            .ok_or_else(|| Conflict::Bounds(bound(0), bound(upper.len() - 1)))?;
        Ok(Some((Evidence::Upper, value)))
    }

    fn proper_bounds(&mut self, variable: u32, side: Side) -> Vec<Type> {
        let mut bounds = self.bounds(variable, side).to_vec();
        bounds.retain_mut(|bound| {
            *bound = self.instantiate(*bound);
            self.symbols.is_proper(*bound)
        });
        bounds.dedup();
        bounds
    }

    fn undo(&mut self, mark: usize, group: &[u32]) {
        for bound in self.trail.split_off(mark).into_iter().rev() {
            self.known.remove(&bound);
            let variable = self.variables.entry(bound.variable).or_default();
            variable.bounds[bound.side as usize].pop();
            variable.value.take_if(|value| bound.side == Side::Equal && *value == bound.ty);
        }
        for variable in group {
            self.variables.entry(*variable).or_default().value = None;
        }
    }

    /// The second attempt: each variable becomes a new type variable with its upper bounds.
    fn resolve_as_fresh_variables(&mut self, group: &[u32]) -> Result<(), Conflict> {
        let symbols = self.symbols;
        let is_recursive = |&variable: &u32| {
            let is_pinned = self
                .bounds(variable, Side::Equal)
                .iter()
                .any(|&ty| !matches!(ty, Type::Inference(other) if other > variable));
            !is_pinned
                && self
                    .bounds(variable, Side::Upper)
                    .iter()
                    .any(|&ty| !matches!(ty, Type::Inference(_)) && !self.unresolved(&[ty]).is_empty())
        };
        let Some(variable) = group.iter().copied().rfind(is_recursive) else { return Err(Conflict::Types) };
        let fresh = symbols.copy_variables(&[*symbols.inference_variables.get(variable)])[0];
        self.variables.entry(variable).or_default().value = Some(Type::Variable(fresh));
        let mut upper = self.bounds(variable, Side::Upper).to_vec();
        upper.retain(|ty| !matches!(ty, Type::Inference(_)));
        for bound in &mut upper {
            // Any other variable that is still open here is one of this group, and will be made to agree.
            *bound = self
                .instantiate(*bound)
                .replace(&mut |part| matches!(part, Type::Inference(_)).then_some(Type::Variable(fresh)));
        }
        let upper = symbols.greatest_lower_bound(&upper).ok_or(Conflict::Types)?;
        symbols.variable(fresh).upper.get_or_init(|| upper);
        self.assign(vec![Bound { variable, side: Side::Equal, ty: Type::Variable(fresh) }])?;
        self.resolve(&self.unresolved(&group.iter().map(|&variable| Type::Inference(variable)).collect::<Vec<_>>()))
    }
}
