//! Finds the classes that can be initialised before the threads start.
//!
//! Otherwise every thread races to initialise each class that it uses, which multiplies the
//! executions. Doing it early is sound where no thread could tell: the initialiser touches nothing but
//! its own class's fields and the objects that it makes, and so can neither block nor be seen to run.
//! The library's initialisers are written so. If an early one throws, that is reported.
//!
//! A thread that has not used the class could tell, if a race hands it one of those objects: it may miss
//! what the initialiser wrote. So once such a thread touches one, the class is no longer early.

use rustc_hash::FxHashSet;

use super::access::Variable;
use super::code::Classes;
use super::interpreter::Interpreter;
use super::value::Word;
use super::world::World;
use crate::classfile::Flags;
use crate::ir::{Dispatch, MethodRef, Mode, Op, Place};
use crate::name::Name;

/// Library classes whose methods touch only their arguments and what they make.
const SELF_CONTAINED: [&str; 12] = [
    "java/lang/Object",
    "java/lang/Class",
    "java/lang/Enum",
    "java/lang/Record",
    "java/lang/Integer",
    "java/lang/Long",
    "java/lang/Boolean",
    "java/lang/Math",
    "java/lang/invoke/MethodHandles",
    "java/lang/invoke/MethodHandles$Lookup",
    "java/lang/ExceptionInInitializerError",
    "java/lang/IllegalStateException",
];

impl Interpreter<'_> {
    /// The thread has used a class that was initialised before the threads started.
    pub fn note_use(&mut self, class: Name) {
        if self.machine.world.makes_early_objects(class) && !self.thread.early_classes.contains(&class) {
            self.thread.early_classes.push(class);
        }
    }

    pub fn note_touch(&self, variable: &Variable) {
        if let Some(class) = variable.holder.usage.birth.early_class
            && !self.machine.is_alone
            && variable.mode != Mode::Final
            && Word::of_slot(variable.slot).is_none()
            && !self.thread.early_classes.contains(&class)
        {
            self.machine.world.initialise_late(class);
            self.machine.outdate();
        }
    }
}

pub fn can_be_early(world: &World, class: Name) -> bool {
    let (classes, program) = (&*world.classes, world.classes.program());
    let Some(found) = program.class(class).filter(|_| classes.is_users(class)) else { return true };
    // The tables for a `switch` on an enum start that enum's initialisation, and nothing else.
    let used = |other: Name| {
        other != class
            && found.flags.has(Flags::SYNTHETIC)
            && !world.is_late(other)
            && can_be_early_alone(classes, other, &|_| false)
    };
    !world.is_late(class) && can_be_early_alone(classes, class, &used)
}

fn can_be_early_alone(classes: &Classes, class: Name, may_use: &dyn Fn(Name) -> bool) -> bool {
    let program = classes.program();
    let is_harmless = |other: Name| other == class || !classes.is_users(other) || may_use(other);
    let mut pending: Vec<MethodRef> =
        program.class(class).and_then(|found| Some(found.initialiser()?.reference(class))).into_iter().collect();
    let mut seen = FxHashSet::default();
    while let Some(method) = pending.pop() {
        let Ok(Some(function)) = classes.function(method) else { return false };
        let allowed = |op: &Op| match *op {
            Op::InitClass(other) | Op::AwaitClass(other) => is_harmless(other),
            Op::Load(Place::Static(field), mode) => {
                field.class == class || (mode == Mode::Final && may_use(field.class))
            }
            Op::Store(Place::Static(field), ..) | Op::Update(Place::Static(field), ..) => field.class == class,
            Op::Call(dispatch, callee, _) if classes.is_users(callee.class) => {
                pending.extend(seen.insert(callee).then_some(callee));
                matches!(dispatch, Dispatch::Static | Dispatch::Direct)
            }
            Op::Call(_, callee, _) => is_self_contained(callee),
            Op::Lock(_) => false,
            _ => true,
        };
        if !function.instructions().map(|value| &function[value].op).all(allowed) {
            return false;
        }
    }
    program
        .initialised_before(class)
        .into_iter()
        .all(|earlier| !program.needs_initialising(earlier) || !classes.is_users(earlier))
}

fn is_self_contained(method: MethodRef) -> bool {
    let makes_empty =
        method.name == "<init>" && !method.descriptor.contains('L') && method.class.starts_with("java/util/");
    let calls_back = ["toString", "hashCode", "equals", "wait", "forName"].contains(&method.name.as_str());
    makes_empty
        || method.class == super::script::SUPPORT
        || (method.class.starts_with("java/util/concurrent/atomic/") && method.name == "newUpdater")
        || (SELF_CONTAINED.contains(&method.class.as_str()) && !calls_back && method.name != "random")
}
