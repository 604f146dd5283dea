//! Functional interfaces and their function types (JLS 9.8, 9.9).

use crate::classfile::Flags;
use crate::semantics::tree::Functional;
use crate::semantics::{ClassId, MethodId, Signature, Symbols, Type};

use super::casts::match_parameters;

pub struct FunctionType {
    /// A parameterisation without wildcards.
    pub interface: Type,
    pub method: MethodId,
    pub signature: Signature,
}

impl Symbols {
    pub fn is_functional_interface(&self, class: ClassId) -> bool {
        !self.abstract_methods(class).is_empty()
    }

    /// A functional interface's abstract methods, first the one that overrides the rest. Otherwise empty.
    fn abstract_methods(&self, class: ClassId) -> &[MethodId] {
        let symbol = self.class(class);
        symbol.completion.abstract_methods.get_or_init(|| {
            if !symbol.is_interface() || symbol.flags.has(Flags::ANNOTATION) || symbol.is_sealed {
                return Vec::new();
            }
            let mut methods: Vec<MethodId> =
                self.ancestors(class).iter().flat_map(|&owner| self.methods(owner)).copied().collect();
            methods.retain(|&method| self.is_left_abstract(method, class));
            let site = self.this_type(class);
            let covers = |method: MethodId, other: MethodId| {
                self.overrides(method, other, class)
                    && self.is_return_substitutable(&self.signature_in(site, method), &self.signature_in(site, other))
            };
            match methods
                .iter()
                .position(|&method| methods.iter().all(|&other| other == method || covers(method, other)))
            {
                Some(index) => methods.swap(0, index),
                None => methods.clear(),
            }
            methods
        })
    }

    fn is_left_abstract(&self, method: MethodId, interface: ClassId) -> bool {
        let symbol = self.method(method);
        let is_of_object =
            |&other: &MethodId| self.method(other).flags.has(Flags::PUBLIC) && self.overrides(method, other, interface);
        symbol.flags.has(Flags::ABSTRACT)
            && !self.methods_named(ClassId::OBJECT, symbol.name).iter().any(is_of_object)
            && self.visible_methods(interface, symbol.name).contains(&method)
    }

    /// What a lambda or a method reference must be to have type `target`. `declared` are the types
    /// of an explicitly typed lambda's parameters, which settle wildcards (JLS 18.5.3).
    pub(in crate::semantics) fn function_type(&self, target: Type, declared: Option<&[Type]>) -> Option<FunctionType> {
        let interface = self.functional_part(target)?;
        let class = interface.class()?;
        let (&method, others) = self.abstract_methods(class).split_first()?;
        let interface = if interface.has_wildcards() {
            self.without_wildcards(class, interface, method, declared)
        } else {
            interface
        };
        let mut signature = self.member_signature(interface, method);
        for &other in others {
            let allowed = &self.signature_in(interface, other).throws;
            let is_within = |thrown: Type, clause: &[Type]| clause.iter().any(|&wider| self.is_subtype(thrown, wider));
            let narrower: Vec<Type> =
                allowed.iter().copied().filter(|&thrown| is_within(thrown, &signature.throws)).collect();
            signature.throws.retain(|&thrown| is_within(thrown, allowed));
            signature.throws.extend(narrower);
        }
        Some(FunctionType { interface, method, signature })
    }

    /// The part of an intersection that has the abstract method, if the others are only markers.
    fn functional_part(&self, target: Type) -> Option<Type> {
        let Type::Intersection(parts) = target else { return Some(target) };
        let part =
            parts.iter().copied().find(|part| part.class().is_some_and(|class| self.is_functional_interface(class)))?;
        let method = self.abstract_methods(part.class()?)[0];
        let adds_nothing = |class: ClassId| {
            let mut methods = self.ancestors(class).iter().flat_map(|&owner| self.methods(owner));
            (class == ClassId::OBJECT || self.class(class).is_interface())
                && methods.all(|&other| {
                    !self.is_left_abstract(other, class) || self.method(other).name == self.method(method).name
                })
        };
        parts.iter().all(|part| part.class().is_some_and(adds_nothing)).then_some(part)
    }

    fn without_wildcards(&self, class: ClassId, interface: Type, method: MethodId, declared: Option<&[Type]>) -> Type {
        let this = self.this_type(class);
        let mut settled = interface.arguments().to_vec();
        settled.resize(this.arguments().len(), Type::Unbounded);
        if let Some(declared) = declared {
            for (&pattern, &actual) in self.signature_in(this, method).parameters.iter().zip(declared) {
                match_parameters(this.arguments(), pattern, actual, &mut settled);
            }
        }
        let mut arguments = Vec::new();
        for ((&argument, settled), &parameter) in interface.arguments().iter().zip(settled).zip(this.arguments()) {
            let bound =
                if let Type::Variable(variable) = parameter { self.upper_bound(variable) } else { Type::OBJECT };
            let bound = if bound.any(&mut |part| this.arguments().contains(&part)) { None } else { Some(bound) };
            arguments.push(match if argument.is_wildcard() { settled } else { argument } {
                Type::Unbounded => bound.unwrap_or_else(|| self.erasure(parameter)),
                Type::Extends(upper) if self.is_proper(*upper) => {
                    bound.and_then(|bound| self.greatest_lower_bound(&[*upper, bound])).unwrap_or(*upper)
                }
                Type::Extends(stated) | Type::Super(stated) => *stated,
                exact => exact,
            });
        }
        Type::generic(class, &arguments)
    }

    /// What the code generator needs of a function type that was found for `target`.
    pub(in crate::semantics) fn functional(&self, target: Type, function: FunctionType) -> Functional {
        let FunctionType { interface, method, signature } = function;
        let interface = interface.class().expect("a functional interface is a class");
        let markers = target.conjuncts().into_iter().filter_map(Type::class);
        let mut bridges = Vec::new();
        for &other in
            self.ancestors(interface).iter().flat_map(|&owner| self.methods_named(owner, self.method(method).name))
        {
            let descriptor = self.method_descriptor(other);
            if descriptor != self.method_descriptor(method)
                && !bridges.contains(&descriptor)
                && self.method(other).owner != ClassId::OBJECT
                && self.overrides(method, other, interface)
            {
                bridges.push(descriptor);
            }
        }
        Functional {
            interface,
            markers: markers.filter(|&marker| marker != interface && marker != ClassId::OBJECT).collect(),
            method,
            bridges,
            parameters: signature.parameters,
            result: signature.result,
            throws: signature.throws,
        }
    }
}
