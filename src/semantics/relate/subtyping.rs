//! Subtyping (JLS 4.10), containment (JLS 4.5.1) and the conversions of an invocation (JLS 5.3).
//!
//! The same code reduces the constraints of inference (JLS 18.2): where it meets an inference
//! variable it records a bound, and carries on as if the relation held.

use smallvec::SmallVec;

use crate::semantics::{ClassId, Symbols, Type};

/// Expansive inheritance makes subtyping undecidable, so a proof this deep is given up.
const MAX_DEPTH: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Equal,
    Lower,
    Upper,
}

/// Says that `ty` is equal to an inference variable, or is a lower or an upper bound of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bound {
    pub variable: u32,
    pub side: Side,
    pub ty: Type,
}

pub struct Relation<'s> {
    symbols: &'s Symbols,
    pub bounds: SmallVec<[Bound; 4]>,
    /// Whether an unchecked conversion (JLS 5.1.9) was needed.
    pub is_unchecked: bool,
    /// The questions being answered. One that comes up again is taken to hold.
    open: SmallVec<[(Type, Type); 4]>,
}

impl Symbols {
    pub fn is_subtype(&self, sub: Type, sup: Type) -> bool {
        sub == sup || Relation::new(self).subtype(sub, sup)
    }

    /// Subtyping, or an unchecked conversion from a raw type.
    pub fn is_subtype_unchecked(&self, sub: Type, sup: Type) -> bool {
        sub == sup || Relation::new(self).subtype_unchecked(sub, sup)
    }

    pub(in crate::semantics) fn is_checked_exception(&self, ty: Type) -> bool {
        ![ClassId::RUNTIME_EXCEPTION, ClassId::ERROR].iter().any(|&class| self.is_subtype(ty, Type::of(class)))
    }

    pub fn is_same_type(&self, one: Type, other: Type) -> bool {
        one == other || Relation::new(self).same(one, other)
    }

    /// Whether a loose invocation context allows it, with boxing and unboxing.
    pub(in crate::semantics) fn is_convertible(&self, from: Type, to: Type) -> bool {
        from == to || Relation::new(self).convertible(from, to)
    }
}

impl<'s> Relation<'s> {
    pub fn new(symbols: &'s Symbols) -> Relation<'s> {
        Relation { symbols, bounds: SmallVec::new(), is_unchecked: false, open: SmallVec::new() }
    }

    pub fn convertible(&mut self, from: Type, to: Type) -> bool {
        match (from, to) {
            (Type::Primitive(_), _) if to.is_reference() => self.subtype(from.boxed(), to),
            (Type::Inference(_), Type::Primitive(_)) => self.subtype(from, to.boxed()),
            (_, Type::Primitive(to)) if from.is_reference() => {
                self.symbols.unboxed(from).is_some_and(|from| from.widens_to(to))
            }
            _ => self.subtype_unchecked(from, to),
        }
    }

    pub fn subtype_unchecked(&mut self, sub: Type, sup: Type) -> bool {
        match (self.symbols.skip_variables(sub), sup) {
            (Type::Array(sub), Type::Array(sup)) if sub.is_reference() => self.subtype_unchecked(*sub, *sup),
            (_, Type::Class(class, arguments))
                if !arguments.is_empty() && self.symbols.as_super(sub, class) == Some(Type::of(class)) =>
            {
                self.is_unchecked |= !self.symbols.is_reifiable(sup);
                true
            }
            _ => self.subtype(sub, sup),
        }
    }

    pub fn subtype(&mut self, sub: Type, sup: Type) -> bool {
        let sub = if sup.arguments().is_empty() { sub } else { self.symbols.skip_variables(sub) };
        if sub.has_wildcards() && !sup.arguments().is_empty() && sub != sup {
            let is_inferring = !self.symbols.is_proper(sup);
            if is_inferring || sub.class() != sup.class() {
                return self.uncaptured(self.symbols.capture(sub), sup);
            }
        }
        self.nested(sub, sup)
    }

    /// Subtyping inside a type argument. A capture made here must not become the value of an inference variable.
    fn nested(&mut self, sub: Type, sup: Type) -> bool {
        self.attempt(|relation| relation.uncaptured(sub, sup))
            || (sub.has_wildcards()
                && self.open.len() < 8
                && self.symbols.is_proper(sup)
                && self.uncaptured(self.symbols.capture(sub), sup))
    }

    fn uncaptured(&mut self, sub: Type, sup: Type) -> bool {
        match (sub, sup) {
            _ if sub == sup => true,
            (Type::Error, _) | (_, Type::Error) => true,
            (Type::Primitive(sub), Type::Primitive(sup)) => sub.widens_to(sup),
            _ if !sub.is_reference() || !sup.is_reference() => false,
            (Type::Null, _) | (_, Type::OBJECT) => true,
            (Type::Extends(_) | Type::Super(_) | Type::Unbounded, _) => self.nested(sub.wildcard_upper(), sup),
            (_, Type::Super(lower)) => self.nested(sub, *lower),
            (_, Type::Extends(_) | Type::Unbounded | Type::Null) => false,
            (Type::Inference(variable), _) => self.record(variable, Side::Upper, sup),
            (_, Type::Inference(variable)) => self.record(variable, Side::Lower, sub),
            (_, Type::Intersection(parts)) => parts.iter().all(|&part| self.nested(sub, part)),
            (_, Type::Variable(variable))
                if self
                    .symbols
                    .variable(variable)
                    .lower
                    .get()
                    .is_some_and(|&lower| self.attempt(|relation| relation.nested(sub, lower))) =>
            {
                true
            }
            (Type::Variable(variable), _) => self.nested(self.symbols.upper_bound(variable), sup),
            (Type::Intersection(parts), _) => {
                // An inference variable would accept anything, so it is asked last.
                let (unknown, known): (Vec<Type>, Vec<Type>) =
                    parts.iter().partition(|part| matches!(part, Type::Inference(_)));
                known.into_iter().chain(unknown).any(|part| self.nested(part, sup))
            }
            (Type::Array(sub), Type::Array(sup)) => sub.is_reference() && sup.is_reference() && self.nested(*sub, *sup),
            (Type::Array(_), Type::Class(class, _)) => matches!(class, ClassId::CLONEABLE | ClassId::SERIALIZABLE),
            (Type::Class(own, _), Type::Class(class, arguments)) if arguments.is_empty() => {
                self.symbols.is_subclass(own, class)
            }
            (Type::Class(..), Type::Class(class, _)) => {
                self.symbols.as_super(sub, class).is_some_and(|seen| self.arguments_contained(seen, sup))
            }
            _ => false,
        }
    }

    fn arguments_contained(&mut self, sub: Type, sup: Type) -> bool {
        if self.open.contains(&(sub, sup)) {
            return true;
        }
        if sub.arguments().len() != sup.arguments().len() || self.open.len() > MAX_DEPTH {
            return false;
        }
        self.open.push((sub, sup));
        let holds = sub.arguments().iter().zip(sup.arguments()).all(|(&inner, &outer)| self.contained(inner, outer));
        self.open.pop();
        holds
    }

    /// Whether the type argument `inner` is contained by `outer`.
    pub fn contained(&mut self, inner: Type, outer: Type) -> bool {
        match (inner, outer) {
            (_, Type::Unbounded) => true,
            (_, Type::Extends(upper)) => self.nested(inner.wildcard_upper(), *upper),
            (Type::Super(inner), Type::Super(lower)) => self.nested(*lower, *inner),
            (_, Type::Super(lower)) => !inner.is_wildcard() && self.nested(*lower, inner),
            _ => self.same(inner, outer),
        }
    }

    pub fn same(&mut self, one: Type, other: Type) -> bool {
        match (one, other) {
            _ if one == other => true,
            (Type::Error, _) | (_, Type::Error) => true,
            (Type::Inference(variable), ty) | (ty, Type::Inference(variable)) => {
                ty.is_reference() && !ty.is_wildcard() && self.record(variable, Side::Equal, ty)
            }
            (Type::Class(left, _), Type::Class(right, _)) if left != right => false,
            (Type::Unbounded, Type::Extends(bound)) | (Type::Extends(bound), Type::Unbounded) => {
                self.same(*bound, Type::OBJECT)
            }
            (Type::Intersection(left), Type::Intersection(right)) => {
                left.len() == right.len()
                    && left
                        .iter()
                        .all(|&part| right.iter().any(|&other| self.attempt(|relation| relation.same(part, other))))
            }
            (Type::Class(class, left), Type::Class(_, right)) => {
                let mut pairs = left.iter().zip(right.iter()).enumerate();
                left.len() == right.len()
                    && pairs.all(|(index, (&left, &right))| {
                        self.restates_bound(class, index, left, right) || self.same(left, right)
                    })
            }
            (Type::Array(_), Type::Array(_))
            | (Type::Extends(_), Type::Extends(_))
            | (Type::Super(_), Type::Super(_)) => {
                one.parts().len() == other.parts().len()
                    && one.parts().iter().zip(other.parts()).all(|(&left, &right)| self.same(left, right))
            }
            _ => false,
        }
    }

    /// Whether one argument is `?`, and the other a wildcard that only repeats its parameter's bound.
    fn restates_bound(&self, class: ClassId, index: usize, one: Type, other: Type) -> bool {
        let ((Type::Unbounded, Type::Extends(bound)) | (Type::Extends(bound), Type::Unbounded)) = (one, other) else {
            return false;
        };
        let parameters = self.symbols.this_type(class).arguments();
        parameters.get(index).is_some_and(|&parameter| {
            let declared = self.symbols.skip_variables(parameter);
            // As in `Enum<? extends Enum<?>>`.
            declared == *bound
                || declared.replace(&mut |part| parameters.contains(&part).then_some(Type::Unbounded)) == *bound
        })
    }

    fn record(&mut self, variable: u32, side: Side, ty: Type) -> bool {
        self.bounds.push(Bound { variable, side, ty });
        true
    }

    /// Keeps the bounds that `test` records only if it holds.
    fn attempt(&mut self, test: impl FnOnce(&mut Self) -> bool) -> bool {
        let before = self.bounds.len();
        let holds = test(self);
        if !holds {
            self.bounds.truncate(before);
        }
        holds
    }
}
