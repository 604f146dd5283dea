//! Resolves fields and methods (JVMS 5.4.3), and selects the target of a virtual call (5.4.6).

use rustc_hash::FxHashSet;

use super::Program;
use crate::classfile::descriptor::package;
use crate::classfile::{Class, FieldRef, Flags, MethodRef};
use crate::name::Name;

#[derive(Clone, Copy, Debug)]
pub struct Resolved<Member> {
    /// It names the class that declares it.
    pub member: Member,
    pub flags: Flags,
}

impl Program {
    /// `None` if there is no such field, or if a class that might declare it is missing.
    pub fn field(&self, wanted: FieldRef) -> Option<Resolved<FieldRef>> {
        let declared = |class: &Class| {
            let field = class.field(wanted.name, wanted.descriptor)?;
            Some(Resolved { member: field.reference(class.name), flags: field.flags })
        };
        let mut seen = FxHashSet::default();
        self.superclasses(wanted.class).find_map(|class| {
            // An interface's fields are all constants, so a missing one hides no volatile field.
            let mut pending = vec![class.name];
            while let Some(name) = pending.pop() {
                let Some(class) = self.class(name) else { continue };
                if let Some(found) = declared(&class) {
                    return Some(found);
                }
                pending.extend(class.interfaces.iter().rev().filter(|&&interface| seen.insert(interface)));
            }
            None
        })
    }

    pub fn method(&self, wanted: MethodRef) -> Option<Resolved<MethodRef>> {
        if wanted.name.starts_with('<') {
            return declared(&*self.class(wanted.class)?, wanted);
        }
        let is_interface = self.class(wanted.class).is_some_and(|class| class.is_interface());
        // An interface inherits only the public methods of `Object`.
        let is_visible = |found: &Resolved<MethodRef>| {
            !is_interface || found.member.class == wanted.class || found.flags.has(Flags::PUBLIC)
        };
        (self.superclasses(wanted.class).find_map(|class| declared(&class, wanted).filter(is_visible))).or_else(|| {
            let candidates = self.maximally_specific(wanted.class, wanted);
            only_concrete(&candidates).or(candidates.first().copied())
        })
    }

    /// What a call of `resolved` runs on an object of class `receiver`.
    ///
    /// It may be abstract. `None` if the class has no such method, or several defaults for it.
    pub fn select(&self, receiver: Name, resolved: MethodRef) -> Option<Resolved<MethodRef>> {
        let holder = self.class(resolved.class)?;
        let mut selected = declared(&holder, resolved)?;
        if selected.flags.has(Flags::PRIVATE) {
            return Some(selected);
        }
        let below: Vec<Resolved<MethodRef>> = (self.superclasses(receiver))
            .take_while(|class| class.name != resolved.class)
            .filter_map(|class| declared(&class, resolved).filter(can_override))
            .collect();
        if holder.is_interface() {
            return below.first().copied().or_else(|| only_concrete(&self.maximally_specific(receiver, resolved)));
        }
        // A package-private method is overridden from its package, or through a wider override.
        let mut is_open = false;
        for candidate in below.into_iter().rev() {
            is_open |= selected.flags.has(Flags::PUBLIC | Flags::PROTECTED);
            if is_open || package(candidate.member.class) == package(resolved.class) {
                selected = candidate;
            }
        }
        Some(selected)
    }

    /// The declarations in `class`'s interfaces that none of the others overrides.
    fn maximally_specific(&self, class: Name, wanted: MethodRef) -> Vec<Resolved<MethodRef>> {
        let all: Vec<Resolved<MethodRef>> = (self.supertypes(class).iter())
            .filter_map(|&name| self.class(name).filter(|class| class.is_interface()))
            .filter_map(|interface| declared(&interface, wanted).filter(can_override))
            .collect();
        let is_overridden = |class: Name| {
            all.iter().any(|other| other.member.class != class && self.is_subtype(other.member.class, class))
        };
        all.iter().filter(|candidate| !is_overridden(candidate.member.class)).copied().collect()
    }
}

fn declared(class: &Class, wanted: MethodRef) -> Option<Resolved<MethodRef>> {
    let method = class.method(wanted.name, wanted.descriptor)?;
    Some(Resolved { member: method.reference(class.name), flags: method.flags })
}

fn can_override(method: &Resolved<MethodRef>) -> bool {
    !method.flags.has(Flags::PRIVATE | Flags::STATIC)
}

fn only_concrete(candidates: &[Resolved<MethodRef>]) -> Option<Resolved<MethodRef>> {
    let mut concrete = candidates.iter().filter(|candidate| !candidate.flags.has(Flags::ABSTRACT));
    concrete.next().copied().filter(|_| concrete.next().is_none())
}
