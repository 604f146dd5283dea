//! Supertypes, and the order in which classes are initialised.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Program, internal};
use crate::classfile::{Class, Flags, descriptor};
use crate::name::{Name, name};

/// Deeper than any real hierarchy. It also ends the walk of one that is circular.
const MAX_DEPTH: usize = 1024;

impl Program {
    /// The class, then its superclasses, as far as they can be read. An array's are `Object`'s.
    pub fn superclasses(&self, class: Name) -> impl Iterator<Item = Arc<Class>> {
        let mut next = Some(if class.starts_with('[') { name!("java/lang/Object") } else { class });
        // Lazily, so that a search that ends early compiles no more of the library than it needs.
        std::iter::from_fn(move || self.class(next?).inspect(|class| next = class.superclass)).take(MAX_DEPTH)
    }

    /// The class, its superclasses, then all its interfaces. It names those that are missing too.
    pub fn supertypes(&self, class: Name) -> Arc<[Name]> {
        if let Some(known) = self.supertypes.read().get(&class) {
            return known.clone();
        }
        let mut all = vec![class];
        if class.starts_with('[') {
            all.extend([name!("java/lang/Object"), name!("java/lang/Cloneable"), name!("java/io/Serializable")]);
        } else {
            let mut seen: FxHashSet<Name> = all.iter().copied().collect();
            all.extend(self.superclasses(class).filter_map(|class| class.superclass).filter(|&name| seen.insert(name)));
            let mut next = 0;
            while let Some(&name) = all.get(next) {
                if let Some(class) = self.class(name) {
                    all.extend(class.interfaces.iter().filter(|&&interface| seen.insert(interface)));
                }
                next += 1;
            }
        }
        self.supertypes.write().entry(class).or_insert(all.into()).clone()
    }

    pub fn is_subtype(&self, class: Name, of: Name) -> bool {
        if class == of || of == name!("java/lang/Object") {
            return true;
        }
        match (class.strip_prefix('['), of.strip_prefix('[')) {
            (Some(component), Some(wanted)) => (descriptor::class_of(component).zip(descriptor::class_of(wanted)))
                .is_some_and(|(component, wanted)| self.is_subtype(component, wanted)),
            (None, Some(_)) => false,
            (_, None) => self.supertypes(class).contains(&of),
        }
    }

    /// Says why the JVM could not load a class or array class (JVMS 5.3.5), if it could not.
    pub fn check_loadable(&self, class: Name) -> Result<(), String> {
        if class.starts_with('[') {
            return descriptor::class_of(class.trim_start_matches('['))
                .map_or(Ok(()), |class| self.check_loadable(class));
        }
        if !self.is_foreign(class) {
            return self.class(class).map(drop).ok_or_else(|| self.explain_missing(class));
        }
        for &name in self.supertypes(class).iter() {
            let found = self.class(name).ok_or_else(|| self.explain_missing(name))?;
            let parents = found.superclass.iter().map(|&parent| (parent, false));
            for (parent, as_interface) in parents.chain(found.interfaces.iter().map(|&parent| (parent, true))) {
                let flags = self.class(parent).ok_or_else(|| self.explain_missing(parent))?.flags;
                if flags.has(Flags::INTERFACE) != as_interface || flags.has(Flags::FINAL) {
                    return Err(format!("{} cannot inherit from {}", name.dotted(), parent.dotted()));
                }
                if internal::is_internal(&parent) && self.is_foreign(name) {
                    return Err(internal::refusal(&name.dotted(), parent));
                }
                if self.supertypes(parent).contains(&name) || self.superclasses(parent).count() == MAX_DEPTH {
                    return Err(format!("{} inherits from itself, or from over {MAX_DEPTH} classes", name.dotted()));
                }
            }
        }
        Ok(())
    }

    /// The classes whose initialisation comes before this one's own, in order (JVMS 5.5, step 7).
    pub fn initialised_before(&self, class: Name) -> Vec<Name> {
        let Some(class) = self.class(class).filter(|class| !class.is_interface()) else { return Vec::new() };
        let mut order: Vec<Name> = class.superclass.into_iter().collect();
        self.interfaces_with_defaults(&class, &mut FxHashSet::default(), &mut order);
        order
    }

    fn interfaces_with_defaults(&self, class: &Class, seen: &mut FxHashSet<Name>, order: &mut Vec<Name>) {
        for &name in &class.interfaces {
            if seen.len() < MAX_DEPTH
                && seen.insert(name)
                && let Some(interface) = self.class(name)
            {
                self.interfaces_with_defaults(&interface, seen, order);
                if has_instance_code(&interface) {
                    order.push(name);
                }
            }
        }
    }

    /// Whether initialising the class may run any code. That of a missing class may.
    pub fn needs_initialising(&self, name: Name) -> bool {
        match self.class(name) {
            None => true,
            Some(class) if class.initialiser().is_some() => true,
            Some(class) if class.is_interface() => false,
            Some(_) => self.supertypes(name)[1..].iter().any(|&parent| match self.class(parent) {
                None => true,
                Some(parent) => {
                    parent.initialiser().is_some() && (!parent.is_interface() || has_instance_code(&parent))
                }
            }),
        }
    }
}

fn has_instance_code(interface: &Class) -> bool {
    interface.methods.iter().any(|method| !method.flags.has(Flags::ABSTRACT | Flags::STATIC))
}
