//! The checks of linking (JVMS 5.4.3 and 5.4.4) that compiled code relies on.
//!
//! The JVM makes them when an instruction first runs. We make them with the rest, except for a
//! member that is missing: the instruction that uses it throws, and the others can still run.

use std::fmt::Display;

use super::{Result, Verifier, require};
use crate::classfile::{Class, FieldRef, Flags, Invoke, MethodRef, descriptor};
use crate::name::{Name, name};

/// From Java 9, only an initialiser may write a final field. Before, any method of its class could.
const STRICT_FINAL_VERSION: u16 = 53;

impl Verifier<'_> {
    pub(super) fn check_new(&self, class: Name) -> Result {
        let is_abstract = |class: &Class| class.flags.has(Flags::ABSTRACT | Flags::INTERFACE);
        require(!class.starts_with('[') && !self.program.class(class).as_deref().is_some_and(is_abstract), || {
            format!("`new` cannot create {}", class.dotted())
        })
    }

    pub(super) fn check_field(&self, field: FieldRef, is_static: bool, writes: bool) -> Result {
        require(is_static || !field.class.starts_with('[') && !self.hierarchy.is_interface(field.class), || {
            format!("{field} is not an instance field of a class")
        })?;
        let Some(found) = self.program.field(field) else { return Ok(()) };
        self.check_member(&field, found.member.class, found.flags, is_static)?;
        let initialiser = if is_static { name!("<clinit>") } else { name!("<init>") };
        let may_write_final = found.member.class == self.class.name
            && (self.method.name == initialiser || self.class.version < STRICT_FINAL_VERSION);
        require(!writes || !found.flags.has(Flags::FINAL) || may_write_final, || {
            format!("it writes the final field {field}")
        })
    }

    pub(super) fn check_call(&self, invoke: Invoke, method: MethodRef) -> Result {
        let Some(found) = self.program.method(method) else { return Ok(()) };
        match (invoke, self.hierarchy.is_interface(method.class)) {
            (Invoke::Virtual, true) => Err(format!("invokevirtual names the interface {}", method.class.dotted())),
            (Invoke::Interface, false) => Err(format!("invokeinterface names the class {}", method.class.dotted())),
            _ => self.check_member(&method, found.member.class, found.flags, invoke == Invoke::Static),
        }
    }

    /// The class of the receiver of an `invokespecial` that is not of a constructor.
    pub(super) fn special_receiver(&self, method: MethodRef) -> Result<Name> {
        if self.program.is_subtype(self.class.name, method.class) || !self.hierarchy.is_loadable(self.class.name) {
            return Ok(self.class.name);
        }
        // The class that is made for a lambda of Java 8 calls the lambda's body so.
        require(self.is_nestmate(method.class), || format!("invokespecial names {method}, which is not inherited"))?;
        Ok(method.class)
    }

    fn check_member(&self, member: &dyn Display, holder: Name, flags: Flags, is_static: bool) -> Result {
        require(flags.has(Flags::STATIC) == is_static, || {
            format!("{member} is {}static", if is_static { "not " } else { "" })
        })?;
        require(self.can_access(holder, flags), || format!("{member} is not accessible here"))
    }

    fn can_access(&self, holder: Name, flags: Flags) -> bool {
        let class = self.class.name;
        if flags.has(Flags::PUBLIC) || holder == class {
            return true;
        }
        if flags.has(Flags::PRIVATE) {
            return self.is_nestmate(holder);
        }
        descriptor::package(holder) == descriptor::package(class)
            || flags.has(Flags::PROTECTED)
                && (self.program.is_subtype(class, holder) || !self.hierarchy.is_loadable(class))
    }

    fn is_nestmate(&self, other: Name) -> bool {
        let host = |class: &Class| class.nest_host.unwrap_or(class.name);
        self.program.class(other).is_some_and(|other| host(&other) == host(self.class))
    }
}
