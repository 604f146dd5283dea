//! Bound sets: incorporation (JLS 18.3) and resolution (JLS 18.4).
//!
//! Inference variables are numbered across the whole compilation, so the bound set of a nested call
//! joins that of the call around it without renaming. Constraints on expressions are in `typing`.

mod resolution;

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::relate::{Bound, Relation, Side};
use super::{Symbols, Type, VariableId};

/// Captures can imply fresh bounds without end. Those past this many, from one constraint, are dropped.
const MAX_IMPLIED: usize = 20_000;

#[derive(Clone)]
pub struct BoundSet<'s> {
    symbols: &'s Symbols,
    variables: FxHashMap<u32, Variable>,
    /// Every bound, to tell quickly whether one is new.
    known: FxHashSet<Bound>,
    /// The bounds in the order they came, so that a failed attempt can be undone.
    trail: Vec<Bound>,
    /// The captures whose bounds had inference variables, and what each became once those were resolved.
    settled_captures: FxHashMap<VariableId, VariableId>,
}

#[derive(Clone, Default)]
struct Variable {
    /// Indexed by [`Side`].
    bounds: [SmallVec<[Type; 2]>; 3],
    value: Option<Type>,
    is_thrown: bool,
}

/// Why a constraint cannot hold.
#[derive(Clone, Copy, Debug)]
pub enum Conflict {
    /// Whatever the inference variables are.
    Types,
    /// Two bounds of one variable contradict each other.
    Bounds(Bound, Bound),
}

impl<'s> BoundSet<'s> {
    pub fn new(symbols: &'s Symbols) -> BoundSet<'s> {
        let (variables, known, trail, settled_captures) = Default::default();
        BoundSet { symbols, variables, known, trail, settled_captures }
    }

    /// Adds `variables`, which stand for `parameters`, with their declared bounds (JLS 18.1.3).
    pub fn declare(&mut self, parameters: &[VariableId], variables: &[Type]) -> Result<(), Conflict> {
        for variable in variables {
            if let Type::Inference(variable) = variable {
                self.variables.insert(*variable, Variable::default());
            }
        }
        for (&parameter, &variable) in parameters.iter().zip(variables) {
            let bound = self.symbols.substitute(self.symbols.upper_bound(parameter), parameters, variables);
            for part in bound.conjuncts() {
                self.require(|relation| relation.subtype(variable, part))?;
            }
        }
        Ok(())
    }

    pub fn has(&self, variable: Type) -> bool {
        matches!(variable, Type::Inference(variable) if self.variables.contains_key(&variable))
    }

    /// Takes in a set that has no variable in common with this one.
    pub fn absorb(&mut self, other: &BoundSet) {
        self.variables.extend(other.variables.iter().map(|(&number, variable)| (number, variable.clone())));
        self.known.extend(&other.known);
        self.settled_captures.extend(&other.settled_captures);
    }

    /// Adds the bound `throws variable`, if `thrown` is an inference variable.
    pub fn mark_thrown(&mut self, thrown: Type) {
        if let Type::Inference(variable) = thrown {
            self.variables.entry(variable).or_default().is_thrown = true;
        }
    }

    pub fn bounds(&self, variable: u32, side: Side) -> &[Type] {
        self.variables.get(&variable).map_or(&[], |variable| &variable.bounds[side as usize])
    }

    /// Reduces a constraint and incorporates its bounds. Gives whether it needed an unchecked conversion.
    pub fn require(&mut self, constraint: impl FnOnce(&mut Relation) -> bool) -> Result<bool, Conflict> {
        let mut relation = Relation::new(self.symbols);
        if !constraint(&mut relation) {
            return Err(Conflict::Types);
        }
        if !relation.bounds.is_empty() {
            self.incorporate(relation.bounds.into_iter().collect())?;
        }
        Ok(relation.is_unchecked)
    }

    fn incorporate(&mut self, mut waiting: VecDeque<Bound>) -> Result<(), Conflict> {
        let limit = self.known.len() + MAX_IMPLIED;
        while let Some(bound) = waiting.pop_front().filter(|_| self.known.len() < limit) {
            if bound.ty == Type::Inference(bound.variable) || !self.known.insert(bound) {
                continue;
            }
            if let Type::Inference(other) = bound.ty {
                let side = [Side::Equal, Side::Upper, Side::Lower][bound.side as usize];
                waiting.push_back(Bound { variable: other, side, ty: Type::Inference(bound.variable) });
            }
            let mut relation = Relation::new(self.symbols);
            for side in [Side::Equal, Side::Lower, Side::Upper] {
                for &ty in self.bounds(bound.variable, side) {
                    let earlier = Bound { variable: bound.variable, side, ty };
                    if !self.agree(&mut relation, earlier, bound) {
                        return Err(Conflict::Bounds(earlier, bound));
                    }
                }
            }
            waiting.extend(relation.bounds);
            self.trail.push(bound);
            let variable = self.variables.entry(bound.variable).or_default();
            variable.bounds[bound.side as usize].push(bound.ty);
            if bound.side == Side::Equal && variable.value.is_none() && self.symbols.is_proper(bound.ty) {
                variable.value = Some(bound.ty);
            }
        }
        Ok(())
    }

    /// Reduces what two bounds of one variable imply (JLS 18.3.1).
    fn agree(&self, relation: &mut Relation, one: Bound, other: Bound) -> bool {
        match (one.side, other.side, one.ty, other.ty) {
            // Other bounds travel along a chain of variables link by link, so it needs no shortcuts.
            (_, _, Type::Inference(_), Type::Inference(_)) => true,
            (Side::Equal, Side::Equal, ..) => relation.same(one.ty, other.ty),
            (Side::Lower, Side::Lower, ..) => true,
            (Side::Upper, Side::Upper, ..) => self.same_parameterisations(relation, one.ty, other.ty),
            (Side::Lower, ..) | (_, Side::Upper, ..) => relation.subtype_unchecked(one.ty, other.ty),
            _ => relation.subtype_unchecked(other.ty, one.ty),
        }
    }

    /// No class has two parameterisations of one generic supertype.
    fn same_parameterisations(&self, relation: &mut Relation, one: Type, other: Type) -> bool {
        let symbols = self.symbols;
        let Some(class) = one.class() else { return true };
        let generic = symbols.ancestors(class).iter().filter(|&&ancestor| symbols.is_generic(ancestor));
        let mut common =
            generic.filter_map(|&ancestor| symbols.as_super(other, ancestor).zip(symbols.as_super(one, ancestor)));
        common.all(|(one, other)| {
            let mut pairs = one.arguments().iter().zip(other.arguments());
            pairs.all(|(&left, &right)| left.is_wildcard() || right.is_wildcard() || relation.same(left, right))
        })
    }

    /// Puts in the values of the variables that have one.
    pub fn instantiate(&mut self, ty: Type) -> Type {
        if self.variables.is_empty() {
            return ty;
        }
        ty.replace(&mut |part| match part {
            Type::Inference(variable) => self.variables.get(&variable)?.value,
            Type::Variable(capture) => self.settle_capture(capture).map(Type::Variable),
            _ => None,
        })
    }

    fn settle_capture(&mut self, capture: VariableId) -> Option<VariableId> {
        let old = self.symbols.variable(capture);
        let mentions = old.mentions.get().filter(|mentions| !mentions.is_empty())?;
        if let Some(&settled) = self.settled_captures.get(&capture) {
            return Some(settled);
        }
        mentions.iter().all(|&variable| self.is_resolved(variable)).then_some(())?;
        let settled = self.symbols.new_capture(self.instantiate(old.captured?));
        self.settled_captures.insert(capture, settled);
        let upper = self.instantiate(self.symbols.upper_bound(capture));
        let lower = old.lower.get().map(|&lower| self.instantiate(lower));
        self.symbols.set_capture_bounds(settled, self.symbols.greatest_lower_bound(&[upper]).unwrap_or(upper), lower);
        Some(settled)
    }

    fn is_resolved(&self, variable: u32) -> bool {
        self.variables.get(&variable).is_none_or(|variable| variable.value.is_some())
    }

    /// The variables without a value that the types mention.
    pub fn unresolved(&self, types: &[Type]) -> SmallVec<[u32; 4]> {
        let mut found = SmallVec::new();
        for &ty in types {
            self.symbols.each_inference_variable(ty, &mut |variable| {
                if !self.is_resolved(variable) {
                    found.push(variable);
                }
            });
        }
        found
    }

    fn dependencies(&self, variable: u32) -> impl Iterator<Item = u32> + use<> {
        self.variables[&variable].bounds.each_ref().map(|bounds| self.unresolved(bounds)).into_iter().flatten()
    }

    /// These variables, and all those whose resolution theirs depends on.
    pub fn closure(&self, variables: &[u32]) -> FxHashSet<u32> {
        let (mut reached, mut waiting) = (FxHashSet::default(), variables.to_vec());
        while let Some(variable) = waiting.pop() {
            if reached.insert(variable) {
                waiting.extend(self.dependencies(variable));
            }
        }
        reached
    }

    /// What a conflict of bounds says, in words.
    pub fn explain(symbols: &Symbols, one: Bound, other: Bound) -> String {
        let phrase = |bound: Bound| {
            format!("{}`{}`", ["", "a supertype of ", "a subtype of "][bound.side as usize], symbols.show(bound.ty))
        };
        format!(
            "`{}` would have to be both {} and {}",
            symbols.show(Type::Inference(one.variable)),
            phrase(one),
            phrase(other)
        )
    }
}

impl Symbols {
    /// A new inference variable for each type parameter.
    pub(super) fn fresh_variables(&self, parameters: &[VariableId]) -> Vec<Type> {
        parameters.iter().map(|&parameter| Type::Inference(self.inference_variables.push(parameter))).collect()
    }
}
