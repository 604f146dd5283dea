//! Least upper bounds (JLS 4.10.4) and greatest lower bounds (JLS 5.1.10).

use crate::classfile::Flags;
use crate::semantics::symbols::ClassSymbol;
use crate::semantics::{ClassId, Symbols, Type, Types};

use super::Relation;

impl Symbols {
    /// Of one or more reference types.
    pub(in crate::semantics) fn least_upper_bound(&self, types: &[Type]) -> Type {
        self.join_types(types, &mut Vec::new())
    }

    /// `open` holds the pairs of types whose arguments are being joined, which ends an infinite type.
    fn join_types(&self, types: &[Type], open: &mut Vec<(Type, Type)>) -> Type {
        let types: Vec<Type> = types.iter().copied().filter(|&ty| ty != Type::Null).collect();
        let Some(&first) = types.first() else { return Type::Null };
        if types.contains(&Type::Error) {
            return Type::Error;
        }
        let bounds = std::iter::successors(Some(first), |&ty| {
            if let Type::Variable(variable) = ty { Some(self.upper_bound(variable)) } else { None }
        });
        if let Some(top) =
            bounds.chain(types.iter().copied()).find(|&top| types.iter().all(|&ty| self.is_subtype(ty, top)))
        {
            return top;
        }
        let components =
            types.iter().map(|&ty| self.skip_variables(ty).component().filter(|component| component.is_reference()));
        if let Some(components) = components.collect::<Option<Vec<Type>>>() {
            return Type::array_of(self.join_types(&components, open));
        }
        let mut parts = Vec::new();
        for class in self.nearest_common_classes(&types) {
            let seen = types.iter().filter_map(|&ty| self.as_super(ty, class));
            parts.extend(seen.reduce(|one, other| self.join_arguments(class, one, other, open)));
        }
        intersection(&parts)
    }

    /// The class first, if there is one.
    fn nearest_common_classes(&self, types: &[Type]) -> Vec<ClassId> {
        let roots = match self.skip_variables(types[0]) {
            Type::Array(_) => vec![ClassId::SERIALIZABLE, ClassId::CLONEABLE],
            other => self.site_classes(other).to_vec(),
        };
        let mut common = Vec::new();
        for &class in roots.iter().flat_map(|&root| self.ancestors(root)) {
            if !common.contains(&class) && types.iter().all(|&ty| self.as_super(ty, class).is_some()) {
                common.push(class);
            }
        }
        // The JDK lacks the bundled library's own helper classes, so a class file for `java` must not name one.
        let is_helper = |class: ClassId| {
            let ClassSymbol { package, flags, .. } = self.class(class);
            *package == "jfence/internal" || package.starts_with("java/") && !flags.has(Flags::PUBLIC)
        };
        // Nor may Java 17's code come to need an interface of Java 21 that it never names.
        let is_newer =
            |class: ClassId| self.is_trusted(class) && self.class_name(class).starts_with("java/util/Sequenced");
        if !types.iter().any(|ty| ty.class().is_some_and(is_newer)) {
            common.retain(|&class| !is_newer(class));
        }
        if !roots.iter().copied().any(is_helper) {
            common.retain(|&class| !is_helper(class));
        }
        let is_nearest =
            |&class: &ClassId| !common.iter().any(|&other| other != class && self.is_subclass(other, class));
        let mut nearest: Vec<ClassId> = common.iter().copied().filter(is_nearest).collect();
        nearest.sort_by_key(|&class| self.class(class).is_interface());
        nearest
    }

    fn join_arguments(&self, class: ClassId, one: Type, other: Type, open: &mut Vec<(Type, Type)>) -> Type {
        let is_repeat = open.contains(&(one, other)) || open.len() > 4;
        open.push((one, other));
        let mut arguments = Vec::new();
        for (&left, &right) in one.arguments().iter().zip(other.arguments()) {
            arguments.push(match () {
                () if Relation::new(self).contained(right, left) => left,
                () if Relation::new(self).contained(left, right) => right,
                () if is_repeat => Type::Unbounded,
                () => match self.join_types(&[left.wildcard_upper(), right.wildcard_upper()], open) {
                    Type::OBJECT => Type::Unbounded,
                    bound => Type::extends(bound),
                },
            });
        }
        open.pop();
        Type::generic(class, &arguments)
    }

    /// `None` if two of the types are classes, and neither extends the other.
    pub(in crate::semantics) fn greatest_lower_bound(&self, types: &[Type]) -> Option<Type> {
        let mut parts: Vec<Type> = Vec::new();
        for part in types.iter().flat_map(|ty| ty.conjuncts()).filter(|&part| part != Type::OBJECT) {
            let implies =
                |sub: Type, sup: Type| self.is_proper(sub) && self.is_proper(sup) && self.is_subtype(sub, sup);
            let extends = |sub: Type, sup: Type| sup.class().is_some_and(|class| self.as_super(sub, class).is_some());
            if parts.iter().any(|&kept| implies(kept, part) || (extends(kept, part) && !implies(part, kept))) {
                continue;
            }
            parts.retain(|&kept| !implies(part, kept) && !extends(part, kept));
            parts.push(part);
        }
        let is_interface = |part: &Type| part.class().is_some_and(|class| self.class(class).is_interface());
        if parts.len() > 1 {
            parts.sort_by_key(is_interface);
            let classes: Vec<Type> = parts
                .iter()
                .copied()
                .filter(|part| !is_interface(part) && !matches!(part, Type::Inference(_)))
                .collect();
            if classes.len() > 1 {
                return self.meet_through_lower_bounds(&parts);
            }
        }
        Some(intersection(&parts))
    }

    /// A capture of `? super T` has `T` as a subtype, which may also be a subtype of the rest.
    fn meet_through_lower_bounds(&self, parts: &[Type]) -> Option<Type> {
        let lower = |&part: &Type| {
            if let Type::Variable(variable) = part { self.variable(variable).lower.get().copied() } else { None }
        };
        let lowered: Vec<Type> = parts.iter().map(|part| lower(part).unwrap_or(*part)).collect();
        if lowered == parts { None } else { self.greatest_lower_bound(&lowered) }
    }
}

fn intersection(parts: &[Type]) -> Type {
    match parts {
        [] => Type::OBJECT,
        [only] => *only,
        _ => Type::Intersection(Types::new(parts)),
    }
}
