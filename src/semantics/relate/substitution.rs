//! Types made from other types: erasure, substitution, supertypes, capture and projection.

use std::borrow::Cow;

use smallvec::{SmallVec, smallvec};

use crate::classfile::{Basic, Flags};
use crate::name::name;
use crate::semantics::symbols::BoundSource;
use crate::semantics::{ClassId, FieldId, MethodId, Signature, Symbols, Type, TypeVariable, Types, VariableId};

impl Symbols {
    pub fn erasure(&self, ty: Type) -> Type {
        match ty {
            Type::Class(class, _) => Type::of(class),
            Type::Array(component) => Type::array_of(self.erasure(*component)),
            Type::Variable(variable) => self.erasure(self.upper_bound(variable)),
            Type::Intersection(parts) => self.erasure(parts[0]),
            Type::Extends(bound) => self.erasure(*bound),
            Type::Unbounded | Type::Super(_) | Type::Inference(_) => Type::OBJECT,
            Type::Error | Type::Void | Type::Null | Type::Primitive(_) => ty,
        }
    }

    pub fn substitute(&self, ty: Type, from: &[VariableId], to: &[Type]) -> Type {
        ty.replace(&mut |part| match part {
            Type::Variable(variable) => to.get(from.iter().position(|&other| other == variable)?).copied(),
            _ => None,
        })
    }

    /// Replaces the type parameters of `applied`'s class by `applied`'s arguments.
    pub(in crate::semantics) fn substitute_arguments(&self, ty: Type, applied: Type) -> Type {
        let Type::Class(class, arguments) = applied else { return ty };
        let parameters = self.this_type(class).arguments();
        ty.replace(&mut |part| match part {
            Type::Variable(_) => arguments.get(parameters.iter().position(|&parameter| parameter == part)?).copied(),
            _ => None,
        })
    }

    /// Whether the class has type parameters, or is an inner member of one that has.
    pub(in crate::semantics) fn is_generic(&self, class: ClassId) -> bool {
        !self.this_type(class).arguments().is_empty()
    }

    pub(in crate::semantics) fn is_raw(&self, ty: Type) -> bool {
        matches!(ty, Type::Class(class, arguments) if arguments.is_empty() && self.is_generic(class))
    }

    /// JLS 4.7.
    pub(in crate::semantics) fn is_reifiable(&self, ty: Type) -> bool {
        match ty {
            Type::Class(_, arguments) => {
                arguments.iter().all(|&argument| argument == Type::Unbounded || argument == Type::extends(Type::OBJECT))
            }
            Type::Array(component) => self.is_reifiable(*component),
            Type::Variable(_) | Type::Intersection(_) => false,
            _ => true,
        }
    }

    /// The supertype of `ty` whose class is `class`.
    pub fn as_super(&self, ty: Type, class: ClassId) -> Option<Type> {
        match ty {
            Type::Class(own, _) if own == class => Some(ty),
            Type::Class(..) | Type::Array(_) if class == ClassId::OBJECT => Some(Type::OBJECT),
            Type::Class(own, _) => {
                let route = *self.ancestry(own).routes.get(&class)?;
                match self.supertypes(own).get(route) {
                    Some(&parent) if !self.is_raw(ty) => self.as_super(self.substitute_arguments(parent, ty), class),
                    _ => Some(Type::of(class)),
                }
            }
            Type::Array(_) => matches!(class, ClassId::CLONEABLE | ClassId::SERIALIZABLE).then(|| Type::of(class)),
            Type::Variable(variable) => self.as_super(self.upper_bound(variable), class),
            Type::Intersection(parts) => parts.iter().find_map(|&part| self.as_super(part, class)),
            Type::Extends(_) | Type::Super(_) | Type::Unbounded => self.as_super(ty.wildcard_upper(), class),
            Type::Error | Type::Void | Type::Null | Type::Primitive(_) | Type::Inference(_) => None,
        }
    }

    /// The first of a type and its upper bounds that is not a type variable.
    pub(in crate::semantics) fn skip_variables(&self, ty: Type) -> Type {
        if let Type::Variable(variable) = ty { self.skip_variables(self.upper_bound(variable)) } else { ty }
    }

    /// The type whose members a value of type `ty` has, captured.
    pub(in crate::semantics) fn member_site(&self, ty: Type) -> Type {
        match self.skip_variables(ty) {
            Type::Intersection(parts) => {
                let parts: SmallVec<[Type; 4]> =
                    parts.iter().flat_map(|&part| self.member_site(part).conjuncts()).collect();
                Type::Intersection(Types::new(&parts))
            }
            other => self.capture(other),
        }
    }

    /// The classes whose members a value of type `ty` has.
    pub(in crate::semantics) fn site_classes(&self, ty: Type) -> SmallVec<[ClassId; 2]> {
        match self.skip_variables(ty) {
            Type::Class(class, _) => smallvec![class],
            Type::Array(_) => smallvec![ClassId::OBJECT],
            Type::Intersection(parts) => parts.iter().flat_map(|&part| self.site_classes(part)).collect(),
            _ => SmallVec::new(),
        }
    }

    /// The primitive type that a value is, or can be unboxed to.
    pub fn unboxed(&self, ty: Type) -> Option<Basic> {
        match ty {
            Type::Primitive(basic) => Some(basic),
            Type::Class(class, _) => Basic::PRIMITIVES.get(class.0 as usize).copied(),
            Type::Variable(variable) => self.unboxed(self.upper_bound(variable)),
            Type::Intersection(parts) => parts.iter().find_map(|&part| self.unboxed(part)),
            _ => None,
        }
    }

    pub(in crate::semantics) fn member_field_type(&self, site: Type, field: FieldId) -> Type {
        let (symbol, declared) = (self.field(field), self.field_type(field));
        match self.generic_owner(site, symbol.owner, symbol.flags) {
            Some(owner) if owner.arguments().is_empty() => self.erasure(declared),
            Some(owner) => self.substitute_arguments(declared, owner).wildcard_upper(),
            None => declared,
        }
    }

    /// The method's signature as a member of `site`.
    pub fn member_signature(&self, site: Type, method: MethodId) -> Signature {
        self.signature_in(site, method).into_owned()
    }

    pub(in crate::semantics) fn signature_in(&self, site: Type, method: MethodId) -> Cow<'_, Signature> {
        let (symbol, declared) = (self.method(method), self.signature(method));
        let Some(owner) = self.generic_owner(site, symbol.owner, symbol.flags) else { return Cow::Borrowed(declared) };
        if owner.arguments().is_empty() {
            return Cow::Owned(declared.map(Vec::new(), |ty| self.erasure(ty)));
        }
        Cow::Owned(self.signature_as_member(declared, owner))
    }

    /// A constructor's signature for `new C<>(...)`, in which the class's type parameters are its own (JLS 15.9.3).
    pub(in crate::semantics) fn diamond_signature(&self, site: Type, constructor: MethodId) -> Signature {
        let class = site.class().expect("only a class has constructors");
        let mut signature = Signature { result: self.this_type(class), ..self.signature(constructor).clone() };
        signature.type_parameters.extend(self.type_parameters(class));
        match self.split_arguments(class, site.arguments()).0 {
            Some(enclosing) => self.signature_as_member(&signature, enclosing),
            None => signature,
        }
    }

    /// Puts in the owner's type arguments. Renames the signature's own type parameters if their bounds change,
    /// or if those arguments mention them, as they can inside the method itself.
    fn signature_as_member(&self, signature: &Signature, owner: Type) -> Signature {
        let (old, change) = (&signature.type_parameters, |ty| self.substitute_arguments(ty, owner));
        let stays = |&variable: &VariableId| {
            let bound = self.upper_bound(variable);
            change(bound) == bound && !owner.any(&mut |part| part == Type::Variable(variable))
        };
        if old.iter().all(stays) {
            return signature.map(old.clone(), change);
        }
        let new = self.copy_variables(old);
        let renamed: Vec<Type> = new.iter().map(|&variable| Type::Variable(variable)).collect();
        let change = |ty| change(self.substitute(ty, old, &renamed));
        for (&new, &old) in new.iter().zip(old) {
            self.variable(new).upper.get_or_init(|| change(self.upper_bound(old)).wildcard_upper());
        }
        signature.map(new, change)
    }

    /// Type variables of the same names, whose bounds the caller sets.
    pub(in crate::semantics) fn copy_variables(&self, variables: &[VariableId]) -> Vec<VariableId> {
        variables
            .iter()
            .map(|&old| self.new_variable(TypeVariable::new(self.variable(old).name, BoundSource::Given)))
            .collect()
    }

    /// `site` seen as `owner`, if that changes the type of a member with these flags.
    fn generic_owner(&self, site: Type, owner: ClassId, flags: Flags) -> Option<Type> {
        if flags.has(Flags::STATIC) || !self.is_generic(owner) {
            return None;
        }
        self.as_super(site, owner).filter(|&seen| seen != self.this_type(owner))
    }

    /// Capture conversion (JLS 5.1.10).
    pub(in crate::semantics) fn capture(&self, ty: Type) -> Type {
        let Type::Class(class, arguments) = ty else { return ty };
        if !ty.has_wildcards() {
            return ty;
        }
        let fresh = |&argument: &Type| {
            if argument.is_wildcard() { Type::Variable(self.new_capture(argument)) } else { argument }
        };
        let captured = Type::generic(class, &arguments.iter().map(fresh).collect::<SmallVec<[Type; 4]>>());
        let parameters = self.this_type(class).arguments();
        for ((&wildcard, &fresh), &parameter) in arguments.iter().zip(captured.arguments()).zip(parameters) {
            let (true, Type::Variable(fresh), Type::Variable(parameter)) = (wildcard.is_wildcard(), fresh, parameter)
            else {
                continue;
            };
            let declared = self.substitute_arguments(self.upper_bound(parameter), captured);
            let stated = wildcard.wildcard_upper();
            let upper = self.greatest_lower_bound(&[stated, declared]).unwrap_or(stated);
            self.set_capture_bounds(fresh, upper, if let Type::Super(lower) = wildcard { Some(*lower) } else { None });
        }
        captured
    }

    pub(in crate::semantics) fn new_capture(&self, wildcard: Type) -> VariableId {
        self.new_variable(TypeVariable {
            captured: Some(wildcard),
            ..TypeVariable::new(name!("capture"), BoundSource::Given)
        })
    }

    pub(in crate::semantics) fn set_capture_bounds(&self, capture: VariableId, upper: Type, lower: Option<Type>) {
        let variable = self.variable(capture);
        let mut mentions = Vec::new();
        for bound in std::iter::once(upper).chain(lower) {
            self.each_inference_variable(bound, &mut |mentioned| mentions.push(mentioned));
        }
        variable.mentions.get_or_init(|| mentions);
        variable.upper.get_or_init(|| upper);
        if let Some(lower) = lower {
            variable.lower.get_or_init(|| lower);
        }
    }

    pub(in crate::semantics) fn each_inference_variable(&self, ty: Type, visit: &mut impl FnMut(u32)) {
        match ty {
            Type::Inference(variable) => visit(variable),
            Type::Variable(variable) => {
                self.variable(variable).mentions.get().into_iter().flatten().for_each(|&mentioned| visit(mentioned))
            }
            _ => ty.parts().iter().for_each(|&part| self.each_inference_variable(part, visit)),
        }
    }

    /// Whether a type mentions no inference variable (JLS 18.1.1).
    pub(in crate::semantics) fn is_proper(&self, ty: Type) -> bool {
        let mut is_proper = true;
        self.each_inference_variable(ty, &mut |_| is_proper = false);
        is_proper
    }

    /// The nearest supertype that mentions no capture (JLS 4.10.5): the type of a `var`.
    pub(in crate::semantics) fn upward_projection(&self, ty: Type) -> Type {
        self.project(ty, &mut Vec::new())
    }

    fn project(&self, ty: Type, open: &mut Vec<VariableId>) -> Type {
        match ty {
            _ if !self.mentions_capture(ty) => ty,
            Type::Variable(variable) if open.contains(&variable) => Type::OBJECT,
            Type::Variable(variable) => {
                open.push(variable);
                let projected = self.project(self.upper_bound(variable), open);
                open.pop();
                projected
            }
            Type::Class(class, arguments) => Type::generic(
                class,
                &arguments.iter().map(|&argument| self.project_argument(argument, open)).collect::<Vec<_>>(),
            ),
            Type::Array(component) => Type::array_of(self.project(*component, open)),
            _ => Type::Intersection(Types::new(
                &ty.parts().iter().map(|&part| self.project(part, open)).collect::<Vec<_>>(),
            )),
        }
    }

    fn project_argument(&self, argument: Type, open: &mut Vec<VariableId>) -> Type {
        if !self.mentions_capture(argument) {
            return argument;
        }
        let lower = match argument {
            Type::Super(bound) => self.project_downward(*bound),
            _ => self.project_downward(argument),
        };
        match (self.project(argument.wildcard_upper(), open), lower) {
            (_, Some(lower)) => Type::super_of(lower),
            (Type::OBJECT, None) => Type::Unbounded,
            (upper, None) => Type::extends(upper),
        }
    }

    fn project_downward(&self, ty: Type) -> Option<Type> {
        match ty {
            _ if !self.mentions_capture(ty) => Some(ty),
            Type::Variable(variable) => self.project_downward(*self.variable(variable).lower.get()?),
            _ => None,
        }
    }

    fn mentions_capture(&self, ty: Type) -> bool {
        ty.any(&mut |part| matches!(part, Type::Variable(variable) if self.variable(variable).captured.is_some()))
    }
}
