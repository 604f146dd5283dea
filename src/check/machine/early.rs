//! Finds the classes that can be initialised before the threads start.
//!
//! Otherwise every thread races to initialise each class that it uses, which multiplies the
//! executions. Doing it early is sound where no thread could tell. A class is late, and is raced for, if:
//!
//! - its initialiser throws, prints, blocks, starts a thread or sets a thread-local variable;
//! - it is an input whose initialiser might touch more than its own fields and the objects that it makes;
//! - it is a library's whose initialiser runs an input's code, or conflicts with a racing thread over a
//!   setting of the platform, or over a variable of the user's or of the class path's that is not its own;
//! - it is on the class path, its initialiser is in a cycle with others, and threads come to that cycle by different
//!   classes, so that they could deadlock;
//! - it is an input, and a thread that has not used it touches an object that its initialiser made. A race
//!   must have handed that over, so the thread may miss what the initialiser wrote.
//!
//! The order in which the platform fills its own tables is taken not to matter.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::access::Variable;
use super::code::{Classes, Code};
use super::interpreter::{Break, Interpreted, Interpreter};
use super::script;
use super::thread::Stop;
use super::value::{Role, Value, Word};
use super::world::World;
use crate::classfile::Flags;
use crate::ir::{Dispatch, MethodRef, Mode, Op, Place};
use crate::name::{Name, name};
use crate::program::Trust;

#[derive(PartialEq)]
pub struct EarlyUse {
    class: Name,
    /// `None` stands for every slot.
    slot: Option<u32>,
    writes: bool,
}

/// Classes whose initialisers need each other.
pub struct Cycle {
    members: Vec<Name>,
    /// The early class whose initialisation led to it.
    root: Name,
    /// The member that some thread has used before any other.
    entry: OnceLock<Name>,
}

/// A system property, or the default locale or time zone.
#[derive(PartialEq)]
pub struct Setting {
    holder: Name,
    /// `None` stands for every key.
    key: Option<String>,
}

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
        let (machine, used) = (self.machine, &self.thread.early_classes);
        if let Some(root) = machine.early {
            self.note_cycle(class, root);
        }
        if used.contains(&class) {
            return;
        }
        let mut is_kept = machine.world.makes_early_objects(class);
        for cycle in machine.world.cycles.read().iter().filter(|it| it.members.contains(&class) && !machine.is_alone) {
            if !cycle.members.iter().any(|member| used.contains(member)) {
                is_kept = true;
                if *cycle.entry.get_or_init(|| class) != class && !self.is_scouting() {
                    cycle.members.iter().chain([&cycle.root]).for_each(|&member| self.make_late(member));
                }
            }
        }
        self.thread.early_classes.extend(is_kept.then_some(class));
    }

    /// An early initialiser uses a class, which may be one whose own initialiser has led to it.
    fn note_cycle(&self, class: Name, root: Name) {
        let world = self.machine.world;
        if world.classes.trust(class) != Trust::ClassPath {
            return;
        }
        let methods = self.thread.frames().map(|frame| frame.code.function.method());
        let mut members: Vec<Name> =
            methods.filter(|&it| it == script::initialiser(it.class)).map(|it| it.class).collect();
        members.truncate(members.iter().position(|&member| member == class).map_or(0, |place| place + 1));
        if members.len() > 1 && !world.cycles.read().iter().any(|known| known.members == members) {
            world.cycles.write().push(Cycle { members, root, entry: OnceLock::new() });
        }
    }

    pub fn note_touch(&self, variable: &Variable, writes: bool) {
        let (machine, usage) = (self.machine, &variable.holder.usage);
        if writes && !machine.is_alone {
            self.note_filling(variable);
        }
        let is_involved =
            machine.early.is_some() || usage.birth.early_class.is_some() || usage.early_uses.get().is_some();
        if !is_involved || variable.mode == Mode::Final || Word::of_slot(variable.slot).is_some() {
            return;
        }
        if let Some(class) = machine.early {
            return self.note_early_use(class, variable, writes);
        }
        if machine.is_alone || self.is_scouting() {
            return;
        }
        usage.birth.early_class.filter(|it| !self.thread.early_classes.contains(it)).inspect(|&it| self.make_late(it));
        for early in usage.early_uses.get().map(|uses| uses.lock()).iter().flat_map(|uses| uses.iter()) {
            if (writes || early.writes) && early.slot.is_none_or(|slot| slot == variable.slot) {
                self.make_late(early.class);
            }
        }
    }

    fn note_early_use(&self, class: Name, variable: &Variable, writes: bool) {
        let (holder, classes) = (&variable.holder, &self.machine.world.classes);
        let (is_users, owner) = match holder.role {
            Role::Statics => (classes.is_users(holder.shape.name), Some(holder.shape.name)),
            _ => (holder.usage.birth.is_users, holder.usage.birth.initialiser),
        };
        if is_users && owner != self.thread.initialising() {
            // An array counts as one variable. So does the likes of a map, whose inner objects are not watched.
            let slot = classes.is_users(holder.shape.name).then_some(variable.slot);
            let (mut uses, new) =
                (holder.usage.early_uses.get_or_init(Default::default).lock(), EarlyUse { class, slot, writes });
            if !uses.contains(&new) {
                uses.push(new);
            }
        }
    }

    /// The thread is about to enter a method.
    pub fn note_call(&self, code: &Code, arguments: &[Value]) -> Interpreted<()> {
        let (machine, method) = (self.machine, code.function.method());
        if let Some(class) = machine.early {
            let is_local = method.class == name!("java/lang/ThreadLocal") && method.name == "set";
            let is_call_back = code.trust == Trust::Input && machine.world.classes.trust(class) != Trust::Input;
            if is_call_back || (is_local && self.thread.top.code.is_users) {
                return too_soon();
            }
        }
        let accessors: &[&str] = match method.class {
            class if class == name!("java/lang/System") => &["Property", "Properties"],
            class if class == name!("java/util/Locale") || class == name!("java/util/TimeZone") => &["Default"],
            _ => return Ok(()),
        };
        let Some(verb) = accessors.iter().find_map(|noun| method.name.strip_suffix(noun)) else { return Ok(()) };
        let key = arguments.first().filter(|_| method.name.ends_with("Property"));
        let setting = Setting { holder: method.class, key: key.and_then(|key| key.datum.object.as_ref()?.literal()) };
        let mut read = machine.world.settings_read.lock();
        match (machine.early, verb) {
            (Some(class), "get") => read.push((setting, class)),
            (Some(_), "set" | "clear") if self.thread.top.code.is_users => return too_soon(),
            (None, "set" | "clear") if !machine.is_alone && self.thread.top.code.is_users => {
                let overlaps = |other: &Setting| {
                    other.holder == setting.holder
                        && other.key.as_ref().zip(setting.key.as_ref()).is_none_or(|(a, b)| a == b)
                };
                read.iter().filter(|(other, _)| overlaps(other)).for_each(|&(_, class)| self.make_late(class));
            }
            _ => {}
        }
        Ok(())
    }

    fn make_late(&self, class: Name) {
        if self.machine.world.initialise_late(class) {
            self.machine.outdate();
        }
    }

    /// Whether it runs an initialiser or a look-up only to find more of them, in a round that will be thrown
    /// away. What it touches then says nothing of what the threads share.
    pub fn is_scouting(&self) -> bool {
        let world = self.machine.world;
        let is_early = || self.thread.initialising().is_some_and(|class| world.is_to_be_early(class));
        self.machine.is_outdated() && (is_early() || self.look_ups().next().is_some())
    }

    /// A library's initialiser only sets things up, and an arbiter runs when the race is over.
    pub fn has_no_loop_bound(&self) -> bool {
        self.thread.initialising().is_some_and(|class| self.machine.world.classes.trust(class) != Trust::Input)
            || self.machine.registers.is_some_and(|(observer, _)| observer == self.thread.number)
    }
}

/// Gives up an early initialiser: it must wait until the threads race.
pub fn too_soon<T>() -> Interpreted<T> {
    Err(Break::Stop(Stop::Forks))
}

pub fn can_be_early(world: &World, class: Name) -> bool {
    let (classes, program) = (&*world.classes, world.classes.program());
    let Some(found) = program.class(class).filter(|_| classes.trust(class) == Trust::Input) else {
        return !world.is_late(class);
    };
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
    let is_harmless = |other: Name| other == class || classes.trust(other) != Trust::Input || may_use(other);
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
        .all(|earlier| !program.needs_initialising(earlier) || classes.trust(earlier) != Trust::Input)
}

fn is_self_contained(method: MethodRef) -> bool {
    let makes_empty =
        method.name == "<init>" && !method.descriptor.contains('L') && method.class.starts_with("java/util/");
    let calls_back = ["toString", "hashCode", "equals", "wait", "forName"].contains(&method.name.as_str());
    makes_empty
        || method.class == script::SUPPORT
        || (method.class.starts_with("java/util/concurrent/atomic/") && method.name == "newUpdater")
        || (SELF_CONTAINED.contains(&method.class.as_str()) && !calls_back && method.name != "random")
}
