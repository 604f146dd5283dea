//! Assignability and merging of verification types.
//!
//! A jar often names classes that are absent. We let no object be assigned to a class that cannot be
//! loaded, so a value of such a type is always null, and may itself be assigned to anything.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::Result;
use crate::classfile::VerificationType::{self as Type, Null, Object, Top};
use crate::classfile::descriptor;
use crate::name::{Name, name};
use crate::program::Program;

pub struct Hierarchy<'a> {
    program: &'a Program,
    loadable: RefCell<FxHashMap<Name, bool>>,
    merged: RefCell<FxHashMap<(Name, Name), Name>>,
}

impl<'a> Hierarchy<'a> {
    pub fn new(program: &'a Program) -> Hierarchy<'a> {
        Hierarchy { program, loadable: RefCell::default(), merged: RefCell::default() }
    }

    pub fn is_loadable(&self, class: Name) -> bool {
        *self.loadable.borrow_mut().entry(class).or_insert_with(|| self.program.check_loadable(class).is_ok())
    }

    pub fn is_interface(&self, class: Name) -> bool {
        self.program.class(class).is_some_and(|class| class.is_interface())
    }

    pub fn assign(&self, found: Type, wanted: Type) -> Result {
        match (found, wanted) {
            _ if found == wanted => return Ok(()),
            (Null, Object(_)) => return Ok(()),
            (Object(from), Object(to)) if self.is_assignable(from, to) => return Ok(()),
            (Object(_), Object(to)) => self.program.check_loadable(to)?,
            _ => {}
        }
        Err(mismatch(&describe(wanted), found))
    }

    fn is_assignable(&self, from: Name, to: Name) -> bool {
        if self.program.is_subtype(from, to) || !self.is_loadable(from) {
            return true;
        }
        match (component(from), component(to)) {
            (Some(from), Some(to)) => self.is_assignable(from, to),
            _ => !from.starts_with('[') && self.is_interface(to) && self.is_loadable(to),
        }
    }

    /// The most specific type that holds the values of both. `Top` holds any, and cannot be used.
    pub fn merge(&self, ours: Type, theirs: Type) -> Type {
        match (ours, theirs) {
            _ if ours == theirs => ours,
            (Object(class), Null) | (Null, Object(class)) => Object(class),
            (Object(ours), Object(theirs)) => {
                let mut merged = self.merged.borrow_mut();
                Object(*merged.entry((ours, theirs)).or_insert_with(|| self.common_superclass(ours, theirs)))
            }
            _ => Top,
        }
    }

    fn common_superclass(&self, ours: Name, theirs: Name) -> Name {
        let object = name!("java/lang/Object");
        if ours == object || !self.is_loadable(theirs) {
            return ours;
        }
        if !self.is_loadable(ours) {
            return theirs;
        }
        if let (Some(ours), Some(theirs)) = (component(ours), component(theirs)) {
            return descriptor::array_of(&self.common_superclass(ours, theirs));
        }
        let mut candidates = self.program.superclasses(ours).map(|class| class.name);
        candidates.find(|&candidate| self.program.is_subtype(theirs, candidate)).unwrap_or(object)
    }
}

/// The class of the components of an array of references.
fn component(array: Name) -> Option<Name> {
    descriptor::class_of(array.strip_prefix('[')?)
}

pub fn mismatch(wanted: &str, found: Type) -> String {
    format!("expected {wanted}, but found {}", describe(found))
}

pub fn describe(value: Type) -> String {
    let words = match value {
        Object(class) => return descriptor::source_form(&descriptor::of_class(&class)),
        Top => "no value, or values of different kinds",
        Type::Int => "int",
        Type::Float => "float",
        Type::Long => "long",
        Type::Double => "double",
        Null => "null",
        Type::UninitialisedThis => "`this` before its superclass's constructor",
        Type::Uninitialised(_) => "an object before its constructor",
        Type::ReturnAddress(_) => "a return address",
    };
    words.to_owned()
}
