//! Keeps users' code out of `jfence.internal`, whose methods trust their arguments.

use super::{Origin, Program};
use crate::classfile::{ClassError, Code, Constant, Dynamic, Instruction, MethodHandle, MethodRef};
use crate::name::Name;

pub fn is_internal(class: &str) -> bool {
    class.starts_with("jfence/internal/")
}

impl Program {
    /// Whether a class came from the user's inputs or class path.
    fn is_given(&self, class: Name) -> bool {
        matches!(self.origin(class), Some(Origin::Input | Origin::ClassPath))
    }

    /// As a module that does not export the package would.
    pub fn check_names_nothing_internal(&self, method: MethodRef, code: &Code) -> Result<(), ClassError> {
        match code.instructions.iter().find_map(in_instruction) {
            Some(class) if self.is_given(method.class) => Err(ClassError(refusal(&method.to_string(), class))),
            _ => Ok(()),
        }
    }
}

pub(super) fn refusal(user: &str, class: Name) -> String {
    format!("{user} uses {}, which is internal to jfence", class.dotted())
}

fn internal(class: Name) -> Option<Name> {
    is_internal(&class).then_some(class)
}

fn in_instruction(instruction: &Instruction) -> Option<Name> {
    use Instruction::*;
    match instruction {
        New(class) => internal(*class),
        GetStatic(field) | PutStatic(field) | GetField(field) | PutField(field) => internal(field.class),
        Invoke { method, .. } => internal(method.class),
        InvokeDynamic(site) => in_site(site),
        Const(constant) => in_constant(constant),
        _ => None,
    }
}

fn in_site(site: &Dynamic) -> Option<Name> {
    in_handle(&site.bootstrap).or_else(|| site.arguments.iter().find_map(in_constant))
}

fn in_constant(constant: &Constant) -> Option<Name> {
    match constant {
        Constant::Class(class) => internal(*class),
        Constant::MethodHandle(handle) => in_handle(handle),
        Constant::Dynamic(site) => in_site(site),
        _ => None,
    }
}

fn in_handle(handle: &MethodHandle) -> Option<Name> {
    use MethodHandle::*;
    match handle {
        GetField(field) | GetStatic(field) | PutField(field) | PutStatic(field) => internal(field.class),
        Invoke { method, .. } | New(method) => internal(method.class),
    }
}
