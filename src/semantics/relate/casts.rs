//! Which casts are allowed (JLS 5.5), and which of those the JVM can check completely (JLS 5.1.6.2).

use crate::classfile::{Basic, Flags};
use crate::semantics::{ClassId, Symbols, Type};

/// Type arguments nested deeper than this are not compared: their bounds may be recursive.
const DEPTH: u32 = 4;

impl Symbols {
    pub(in crate::semantics) fn is_castable(&self, from: Type, to: Type) -> bool {
        match (from, to) {
            (Type::Error, _) | (_, Type::Error) => true,
            (Type::Void, _) | (_, Type::Void) => false,
            (Type::Primitive(from), Type::Primitive(to)) => (from == Basic::Boolean) == (to == Basic::Boolean),
            (Type::Primitive(_), _) => self.is_convertible(from, to),
            (_, Type::Primitive(_)) => {
                self.is_convertible(from, to)
                    || (from != Type::Null && self.is_subtype(to.boxed(), self.castable_bound(from)))
            }
            _ => self.may_overlap(from, to, DEPTH),
        }
    }

    /// What is known of a value, with type variables anywhere in it loosened to wildcards.
    fn castable_bound(&self, ty: Type) -> Type {
        let bound = self.skip_variables(ty);
        if bound.any(&mut |part| matches!(part, Type::Variable(_))) { self.erasure(bound) } else { bound }
    }

    /// Whether one object could have both reference types.
    fn may_overlap(&self, one: Type, other: Type, depth: u32) -> bool {
        match (self.skip_variables(one), self.skip_variables(other)) {
            (Type::Null | Type::Error | Type::OBJECT, _) | (_, Type::Null | Type::Error | Type::OBJECT) => true,
            (Type::Intersection(parts), ty) | (ty, Type::Intersection(parts)) => {
                parts.iter().all(|&part| self.may_overlap(part, ty, depth))
            }
            (Type::Array(left), Type::Array(right)) if left.is_primitive() || right.is_primitive() => left == right,
            (Type::Array(left), Type::Array(right)) => self.may_overlap(*left, *right, depth),
            (array @ Type::Array(_), ty) | (ty, array @ Type::Array(_)) => self.is_subtype(array, ty),
            (one @ Type::Class(left, _), other @ Type::Class(right, _)) => {
                let clashes = |&common: &ClassId| {
                    self.is_generic(common)
                        && self.as_super(one, common).zip(self.as_super(other, common)).is_some_and(|(one, other)| {
                            one.arguments()
                                .iter()
                                .zip(other.arguments())
                                .any(|(&one, &other)| self.are_distinct(one, other, depth - 1))
                        })
                };
                !self.are_disjoint(left, right) && (depth == 0 || !self.ancestors(left).iter().any(clashes))
            }
            _ => false,
        }
    }

    /// Whether two classes can have no instance in common (JLS 5.1.6.1).
    fn are_disjoint(&self, one: ClassId, other: ClassId) -> bool {
        if self.is_subclass(one, other) || self.is_subclass(other, one) {
            return false;
        }
        let is_closed_to = |class: ClassId, rival: ClassId| {
            let symbol = self.class(class);
            let subclasses =
                || self.permitted_subclasses(class).iter().filter(|&&sub| sub != class && self.is_subclass(sub, class));
            symbol.flags.has(Flags::FINAL)
                || (symbol.is_sealed && subclasses().all(|&sub| self.are_disjoint(sub, rival)))
        };
        !(self.class(one).is_interface() || self.class(other).is_interface())
            || is_closed_to(one, other)
            || is_closed_to(other, one)
    }

    /// Whether two type arguments are provably distinct (JLS 4.5).
    fn are_distinct(&self, one: Type, other: Type, depth: u32) -> bool {
        let is_exact = |ty: Type| !ty.is_wildcard() && !ty.any(&mut |part| matches!(part, Type::Variable(_)));
        let excludes = |range: Type, ty: Type| match range {
            Type::Super(lower) if !matches!(*lower, Type::Variable(_)) => {
                !self.is_subtype(self.erasure(*lower), self.erasure(ty.wildcard_upper()))
            }
            Type::Extends(upper) if is_exact(ty) => !self.is_subtype_unchecked(ty, self.castable_bound(*upper)),
            Type::Variable(_) if is_exact(ty) => !self.is_subtype_unchecked(ty, self.castable_bound(range)),
            Type::Class(class, _) => ty.class().is_some_and(|other| other != class),
            _ => false,
        };
        if is_exact(one) && is_exact(other) {
            return !self.is_same_type(one, other);
        }
        excludes(one, other)
            || excludes(other, one)
            || !self.may_overlap(one.wildcard_upper(), other.wildcard_upper(), depth)
    }

    /// Whether every value of type `from` passes the test for the erasure of `to`.
    pub(in crate::semantics) fn is_instance(&self, from: Type, to: Type) -> bool {
        if from.is_primitive() || to.is_primitive() {
            return from == to;
        }
        let to = self.erasure(to);
        self.skip_variables(from).conjuncts().iter().any(|&part| self.is_subtype(self.erasure(part), to))
    }

    /// Whether testing the erasure of `to` proves that a value of type `from` is a `to`.
    pub(in crate::semantics) fn is_checked_cast(&self, from: Type, to: Type) -> bool {
        if self.is_reifiable(to) || self.is_subtype(from, to) {
            return true;
        }
        match (self.member_site(from), to) {
            (Type::Array(from), Type::Array(to)) => self.is_checked_cast(*from, *to),
            (from, Type::Class(class, _)) => self.is_subtype(self.implied_type(from, class), to),
            _ => false,
        }
    }

    /// What is known of the type arguments of a value of type `from` that is an instance of `class` (JLS 18.5.5).
    pub(in crate::semantics) fn implied_type(&self, from: Type, class: ClassId) -> Type {
        let this = self.this_type(class);
        let mut known = vec![Type::Unbounded; this.arguments().len()];
        for part in self.member_site(from).conjuncts() {
            let ancestors = part.class().map_or(&[][..], |class| self.ancestors(class));
            for (pattern, actual) in
                ancestors.iter().filter_map(|&common| self.as_super(this, common).zip(self.as_super(part, common)))
            {
                match_parameters(this.arguments(), pattern, actual, &mut known);
            }
        }
        Type::generic(class, &known)
    }
}

/// Where `pattern` has one of `parameters`, stores what `actual` has in that place.
pub(super) fn match_parameters(parameters: &[Type], pattern: Type, actual: Type, values: &mut [Type]) {
    if let Some(index) = parameters.iter().position(|&parameter| parameter == pattern) {
        values[index] = actual;
    } else if std::mem::discriminant(&pattern) == std::mem::discriminant(&actual) && pattern.class() == actual.class() {
        for (&pattern, &actual) in pattern.parts().iter().zip(actual.parts()) {
            match_parameters(parameters, pattern, actual, values);
        }
    }
}
