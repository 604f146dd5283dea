//! Overriding (JLS 8.4.8), the methods that a class inherits, and the bridges that erasure calls for.

use smallvec::SmallVec;

use crate::classfile::Flags;
use crate::name::Name;
use crate::semantics::{ClassId, MethodId, Signature, Symbols, Type};

impl Symbols {
    /// JLS 8.4.2.
    pub fn is_subsignature(&self, one: &Signature, other: &Signature) -> bool {
        if one.parameters.len() != other.parameters.len() {
            return false;
        }
        let pairs = || one.parameters.iter().zip(&other.parameters);
        let same = |own: Type, theirs: Type| self.is_same_type(own, self.adapt(theirs, other, one));
        let mut variables = one.type_parameters.iter().zip(&other.type_parameters);
        let is_same = one.type_parameters.len() == other.type_parameters.len()
            && pairs().all(|(&own, &theirs)| same(own, theirs))
            && variables.all(|(&own, &theirs)| same(self.upper_bound(own), self.upper_bound(theirs)));
        is_same
            || (one.type_parameters.is_empty()
                && pairs().all(|(&own, &theirs)| self.is_same_type(own, self.erasure(theirs))))
    }

    /// Renames the type parameters of `from` to those of `to` (JLS 8.4.4).
    pub(in crate::semantics) fn adapt(&self, ty: Type, from: &Signature, to: &Signature) -> Type {
        if from.type_parameters.is_empty() {
            return ty;
        }
        let renamed: SmallVec<[Type; 4]> =
            to.type_parameters.iter().map(|&variable| Type::Variable(variable)).collect();
        self.substitute(ty, &from.type_parameters, &renamed)
    }

    /// Whether `one` may return what it does, given that it overrides `other` (JLS 8.4.5).
    pub fn is_return_substitutable(&self, one: &Signature, other: &Signature) -> bool {
        let wanted = self.adapt(other.result, other, one);
        if !one.result.is_reference() || !wanted.is_reference() {
            return self.is_same_type(one.result, wanted);
        }
        self.is_subtype_unchecked(one.result, wanted)
            || (!self.is_subsignature(other, one) && self.is_subtype(one.result, self.erasure(other.result)))
    }

    /// Whether `method` overrides or hides `other`, both seen as members of `class`. Results are not compared.
    pub fn overrides(&self, method: MethodId, other: MethodId, class: ClassId) -> bool {
        let (own, theirs) = (self.method(method), self.method(other));
        let is_visible = theirs.flags.has(Flags::PUBLIC | Flags::PROTECTED)
            || (!theirs.flags.has(Flags::PRIVATE) && self.class(own.owner).package == self.class(theirs.owner).package);
        if own.name != theirs.name || own.is_constructor() || !is_visible {
            return false;
        }
        if self.signature(method).parameters.len() != self.signature(other).parameters.len() {
            return false;
        }
        let holds_in = |class: ClassId| {
            let site = self.this_type(class);
            self.is_subsignature(&self.signature_in(site, method), &self.signature_in(site, other))
        };
        // A raw supertype between `class` and the owners erases their signatures, but undoes no overriding.
        holds_in(class) || (own.owner != class && self.is_subclass(own.owner, theirs.owner) && holds_in(own.owner))
    }

    /// The concrete or default method that `class` has for `method`, or else an abstract one.
    pub fn implementation(&self, method: MethodId, class: ClassId) -> MethodId {
        let visible = self.visible_methods(class, self.method(method).name);
        let overriders = visible.into_iter().filter(|&other| {
            other == method || (!self.method(other).flags.has(Flags::PRIVATE) && self.overrides(other, method, class))
        });
        let rank = |&other: &MethodId| {
            let symbol = self.method(other);
            (self.class(symbol.owner).is_interface(), symbol.flags.has(Flags::ABSTRACT))
        };
        overriders.min_by_key(rank).unwrap_or(method)
    }

    /// The methods called `name` of a class and its ancestors, without those that are overridden or hidden.
    /// Private ones of its superclasses stay, so that a call of one can be told why it is wrong.
    pub(in crate::semantics) fn visible_methods(&self, class: ClassId, name: Name) -> SmallVec<[MethodId; 4]> {
        let symbol = self.class(class);
        if let Some(known) = symbol.completion.visible_methods.borrow().get(&name) {
            return known.clone();
        }
        let mut all: SmallVec<[MethodId; 4]> = SmallVec::new();
        for &owner in self.ancestors(class) {
            let is_member = |&method: &MethodId| match owner {
                _ if owner == class => true,
                ClassId::OBJECT => !symbol.is_interface() || self.method(method).flags.has(Flags::PUBLIC),
                _ => {
                    !(self.class(owner).is_interface() && self.method(method).flags.has(Flags::STATIC | Flags::PRIVATE))
                }
            };
            all.extend(self.methods_named(owner, name).iter().copied().filter(is_member));
        }
        let is_hidden = |method: MethodId| all.iter().any(|&other| self.displaces(other, method, class));
        let visible: SmallVec<[MethodId; 4]> = all.iter().copied().filter(|&method| !is_hidden(method)).collect();
        symbol.completion.visible_methods.borrow_mut().insert(name, visible.clone());
        visible
    }

    /// Whether `class` does not inherit `other` because it has `method`.
    fn displaces(&self, method: MethodId, other: MethodId, class: ClassId) -> bool {
        let (own, theirs) = (self.method(method), self.method(other));
        if own.owner == theirs.owner {
            return false;
        }
        let is_nearer = match (self.class(own.owner).is_interface(), self.class(theirs.owner).is_interface()) {
            (true, false) => self.class(class).is_interface(),
            (false, true) if self.class(class).is_interface() => false,
            (false, true) if !own.flags.has(Flags::ABSTRACT | Flags::PRIVATE) => true,
            _ => self.is_subclass(own.owner, theirs.owner),
        };
        is_nearer && self.overrides(method, other, class)
    }

    /// The bridge methods that a class needs: (the method whose descriptor it has, the one that it calls).
    pub fn bridges(&self, class: ClassId) -> Vec<(MethodId, MethodId)> {
        let is_virtual = |&method: &MethodId| {
            let symbol = self.method(method);
            !symbol.flags.has(Flags::STATIC | Flags::PRIVATE) && !symbol.is_constructor()
        };
        let is_interface = self.class(class).is_interface();
        let ancestors = || {
            self.ancestors(class)[1..]
                .iter()
                .copied()
                .filter(move |&ancestor| !is_interface || ancestor != ClassId::OBJECT)
        };
        let differ = |one, other| self.method_descriptor(one) != self.method_descriptor(other);
        let mut bridges = Vec::new();
        for method in self.methods(class).iter().copied().filter(is_virtual) {
            let inherited =
                ancestors().flat_map(|ancestor| self.methods_named(ancestor, self.method(method).name)).copied();
            let overridden = inherited
                .filter(is_virtual)
                .filter(|&other| differ(method, other) && self.overrides(method, other, class));
            bridges.extend(overridden.map(|other| (other, method)));
        }
        // A superclass's method may implement an interface that only this class has.
        if let Some(superclass) =
            self.superclass(class).and_then(Type::class).filter(|&parent| parent != ClassId::OBJECT)
        {
            let added = ancestors().filter(|&ancestor| !self.is_subclass(superclass, ancestor));
            for wanted in added.flat_map(|interface| self.methods(interface)).copied().filter(is_virtual) {
                let method = self.implementation(wanted, class);
                if !self.class(self.method(method).owner).is_interface() && differ(method, wanted) {
                    bridges.push((wanted, method));
                }
            }
        }
        let mut written = rustc_hash::FxHashSet::default();
        bridges.retain(|&(bridge, _)| {
            let name = self.method(bridge).name;
            self.methods_named(class, name).iter().all(|&own| differ(own, bridge))
                && written.insert((name, self.method_descriptor(bridge)))
        });
        bridges
    }
}
