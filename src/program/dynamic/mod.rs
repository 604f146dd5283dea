//! Links `invokedynamic` call sites without running their bootstrap methods.
//!
//! Java compilers use a handful of bootstrap methods, whose effects are specified. For each site we
//! generate an ordinary class with that effect, so later stages see only plain calls.

pub(super) mod bootstrap;
mod concatenation;
mod lambda;
mod record;
pub(super) mod reflective;
mod switch;

use crate::classfile::{Class, ClassError, Dynamic, Flags, MethodHandle};
use crate::codegen::assembler::Assembler;
use crate::name::{Name, name};

/// Whether [`link`] knows what the site's bootstrap method does.
pub fn is_built_in(site: &Dynamic) -> bool {
    const CLASSES: [&str; 4] = [
        "java/lang/invoke/StringConcatFactory",
        "java/lang/invoke/LambdaMetafactory",
        "java/lang/runtime/ObjectMethods",
        "java/lang/runtime/SwitchBootstraps",
    ];
    matches!(site.bootstrap, MethodHandle::Invoke { method, .. } if CLASSES.contains(&method.class.as_str()))
}

/// A class called `name` whose static method `call`, with the site's descriptor, does what the site
/// does. It may use private members of `caller`.
pub fn link(site: &Dynamic, caller: &Class, name: Name) -> Result<Class, ClassError> {
    let MethodHandle::Invoke { method: bootstrap, .. } = site.bootstrap else {
        return Err(ClassError("the bootstrap method of an invokedynamic is not a static method".to_owned()));
    };
    let mut class = Class::new(name, Flags::FINAL | Flags::SUPER | Flags::SYNTHETIC);
    class.nest_host = caller.nest_host.or(Some(caller.name));
    let mut call = Assembler::new(name, name!("call"), site.descriptor, Flags::PUBLIC | Flags::STATIC);
    let linked = match (bootstrap.class.as_str(), bootstrap.name.as_str()) {
        ("java/lang/invoke/StringConcatFactory", "makeConcatWithConstants") => {
            concatenation::by_recipe(site, &mut call)
        }
        ("java/lang/invoke/StringConcatFactory", "makeConcat") => concatenation::of_arguments(site, &mut call),
        ("java/lang/invoke/LambdaMetafactory", "metafactory" | "altMetafactory") => {
            lambda::link(site, &mut class, &mut call)
        }
        ("java/lang/runtime/ObjectMethods", "bootstrap") => record::link(site, caller, &mut call),
        ("java/lang/runtime/SwitchBootstraps", "typeSwitch") => switch::link(site, false, &mut call),
        ("java/lang/runtime/SwitchBootstraps", "enumSwitch") => switch::link(site, true, &mut call),
        _ => return Err(ClassError(format!("invokedynamic with the bootstrap method {bootstrap} is not supported"))),
    };
    linked.ok_or_else(|| ClassError(format!("an invokedynamic has arguments that do not suit {bootstrap}")))?;
    class.methods.push(call.finish()?);
    Ok(class)
}
