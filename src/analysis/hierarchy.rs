//! Which methods a virtual call can reach, from the program's classes.
//!
//! Nothing is ever undone, so an answer must stay true as more classes are loaded. Only the inputs
//! are all known. The library cannot name one, so with no class path the subtypes of an input are
//! inputs too, or else lambdas or proxies. A class that is loaded by name is one of those as well.

use std::sync::Arc;

use crate::classfile::{Class, Flags, MethodRef, descriptor};
use crate::name::Name;
use crate::program::{Origin, Program};

/// Each question reads every input, so a larger program gets no answers.
const MOST_INPUTS: usize = 2000;

/// Every method that a call of this one can select, if no class could add another.
pub fn targets(program: &Program, method: MethodRef) -> Option<Vec<MethodRef>> {
    let class = program.class(method.class)?;
    let flags = class.method(method.name, method.descriptor)?.flags;
    if flags.has(Flags::FINAL | Flags::PRIVATE) || class.flags.has(Flags::FINAL) {
        return Some(vec![method]);
    }
    let subtypes = input_subtypes(program, method.class)?;
    if !sees_all_subtypes(program, method.class) || may_be_lambda(&class, &subtypes) || may_be_proxy(program, &class) {
        return None;
    }
    let mut targets = Vec::new();
    for subtype in subtypes.iter().filter(|subtype| is_concrete(subtype)) {
        let selected = program.select(subtype.name, method).filter(|found| !found.flags.has(Flags::ABSTRACT))?;
        if !targets.contains(&selected.member) {
            targets.push(selected.member);
        }
    }
    Some(targets)
}

/// Whether a class or array class can have no subtype but itself.
pub fn is_leaf(program: &Program, name: Name) -> bool {
    if let Some(component) = name.strip_prefix('[') {
        return descriptor::class_of(component).is_none_or(|component| is_leaf(program, component));
    }
    program.class(name).is_some_and(|class| {
        class.flags.has(Flags::FINAL)
            || is_concrete(&class)
                && input_subtypes(program, name).is_some_and(|subtypes| subtypes.len() == 1)
                && sees_all_subtypes(program, name)
    })
}

/// The inputs whose instances are of this type, if it is an input. There may be other such classes.
pub fn concrete_subtypes(program: &Program, class: Name) -> Vec<Name> {
    let subtypes = input_subtypes(program, class).unwrap_or_default();
    subtypes.iter().filter(|subtype| is_concrete(subtype)).map(|subtype| subtype.name).collect()
}

fn input_subtypes(program: &Program, class: Name) -> Option<Vec<Arc<Class>>> {
    if program.inputs().len() > MOST_INPUTS || program.origin(class) != Some(Origin::Input) {
        return None;
    }
    program
        .inputs()
        .iter()
        .filter(|&&input| program.is_subtype(input, class))
        .map(|&input| program.class(input))
        .collect()
}

fn sees_all_subtypes(program: &Program, input: Name) -> bool {
    program.is_closed() && !program.library_has(input)
}

fn may_be_proxy(program: &Program, class: &Class) -> bool {
    class.is_interface() && program.may_make_proxy(class)
}

fn is_concrete(class: &Class) -> bool {
    !class.flags.has(Flags::ABSTRACT | Flags::INTERFACE)
}

fn may_be_lambda(class: &Class, subtypes: &[Arc<Class>]) -> bool {
    let mut abstract_names = (class.methods.iter())
        .filter(|method| method.flags.has(Flags::ABSTRACT))
        .map(|method| method.name)
        .filter(|name| !["equals", "hashCode", "toString"].contains(&name.as_str()));
    let needs_two_methods = abstract_names.next().is_some_and(|first| abstract_names.any(|name| name != first));
    let excludes_lambdas = needs_two_methods || !class.permitted_subclasses.is_empty();
    // An interface below this one may be functional though this one is not.
    class.is_interface() && (!excludes_lambdas || subtypes.iter().filter(|subtype| subtype.is_interface()).count() > 1)
}
