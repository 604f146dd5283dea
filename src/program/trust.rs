//! How far a class is trusted, which follows from where it came from.
//!
//! Inputs are held to account for every race. Other code is taken to mean its races where it
//! synchronises for itself, or fills a cache: on the class path such a race is a note, and in the
//! platform it is not mentioned. Its consequences are explored either way.

use super::{Origin, Program};
use crate::classfile::{Class, Code, Condition, FieldRef, Flags, Instruction, MethodRef, descriptor};
use crate::name::{Name, name};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trust {
    Input,
    ClassPath,
    /// The JDK, our kernel and our library.
    Platform,
}

/// What a class guards with its own volatile fields, locks and atomic accesses.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Guards {
    Nothing,
    /// As `SimpleDateFormat` does, whose instances are no safer for it.
    Statics,
    Instances,
}

impl Program {
    /// A generated class has that of the class for whose source it stands, if there is one.
    pub fn trust(&self, class: Name) -> Trust {
        match self.origin(class) {
            Some(Origin::Input) => Trust::Input,
            Some(Origin::ClassPath) => Trust::ClassPath,
            Some(Origin::Generated) => {
                let stands_for = || self.class(class).filter(|class| class.source_file.is_some())?.nest_host;
                let host = self.host_of(class).map(|host| host.class).or_else(stands_for);
                host.filter(|&host| host != class).map_or(Trust::Platform, |host| self.trust(host))
            }
            _ => Trust::Platform,
        }
    }

    /// What its superclasses and the class around it guard counts too. An input is never asked about.
    pub fn guards(&self, class: Name) -> Guards {
        let class = self.host_of(class).map_or(class, |host| host.class);
        let trust = self.trust(class);
        if trust == Trust::Input || class.starts_with('[') {
            return Guards::Nothing;
        }
        // Our own synchronisers keep their state in the machine, so their fields would not show it.
        if trust == Trust::Platform && class.starts_with("java/util/concurrent/") {
            return Guards::Instances;
        }
        let outermost = class.split_once('$').map(|(outermost, _)| Name::new(outermost));
        let kin = [class].into_iter().chain(outermost).flat_map(|class| self.superclasses(class));
        let declared = |class: &Class| declared_guards(class, self.trust(class.name) == Trust::ClassPath);
        kin.filter(|class| class.superclass.is_some()).map(|class| declared(&class)).max().unwrap_or(Guards::Nothing)
    }

    /// Whether a field belongs to the likes of `String` and `Class`, which any thread may use at any time.
    pub fn is_core_field(&self, field: FieldRef) -> bool {
        field.class.starts_with("java/lang/")
            && !field.class.ends_with("StringBuilder")
            && self.trust(field.class) == Trust::Platform
    }

    /// The fields that a method writes only when it has just found them null or zero, as a hash code's cache is.
    pub fn caches_of(&self, method: MethodRef) -> Vec<Name> {
        let code =
            self.class(method.class).and_then(|class| class.method(method.name, method.descriptor)?.code().ok()?);
        let Some(code) = code.filter(|_| descriptor::result_kind(&method.descriptor).is_some()) else {
            return Vec::new();
        };
        let written = |instruction: &Instruction| match *instruction {
            Instruction::PutField(field) | Instruction::PutStatic(field) => Some(field),
            _ => None,
        };
        let writes = || code.instructions.iter().enumerate().filter_map(|(index, it)| Some((index, written(it)?)));
        let is_cache = |field: FieldRef| {
            writes().filter(|&(_, other)| other == field).all(|(index, _)| is_under_test_of(&code, index, field))
        };
        writes().map(|(_, field)| field).filter(|&field| is_cache(field)).map(|field| field.name).collect()
    }
}

/// Only a class path's code is read. In the platform, a `synchronized` block guards some other object.
fn declared_guards(class: &Class, reads_code: bool) -> Guards {
    let by = |flags: Flags| if flags.has(Flags::STATIC) { Guards::Statics } else { Guards::Instances };
    let fields = class.fields.iter().filter(|field| {
        field.flags.has(Flags::VOLATILE) || descriptor::class_of(&field.descriptor).is_some_and(is_synchroniser)
    });
    let synchronises = |instruction: &Instruction| match instruction {
        Instruction::Invoke { method, .. } => is_synchroniser(method.class),
        other => *other == Instruction::MonitorEnter,
    };
    // `Calendar` synchronises only to be serialised.
    let methods = class.methods.iter().filter(|method| method.name != "writeObject").filter(|method| {
        let code = || method.code().ok().flatten();
        method.flags.has(Flags::SYNCHRONIZED)
            || reads_code && code().is_some_and(|code| code.instructions.iter().any(synchronises))
    });
    fields.map(|field| by(field.flags)).chain(methods.map(|method| by(method.flags))).max().unwrap_or(Guards::Nothing)
}

fn is_synchroniser(class: Name) -> bool {
    let Some(inner) = class.strip_prefix("java/util/concurrent/") else {
        return class == name!("java/lang/invoke/VarHandle") || class.ends_with("/misc/Unsafe");
    };
    !["TimeUnit", "Callable", "ThreadLocalRandom"].contains(&inner) && !inner.ends_with("Exception")
}

/// Whether an instruction is in the arm of an `if` that runs when the field was read as null or zero.
fn is_under_test_of(code: &Code, index: usize, field: FieldRef) -> bool {
    use Instruction::*;
    let instructions = &code.instructions;
    (0..index).any(|read| {
        let is_read = matches!(instructions[read], GetField(found) | GetStatic(found) if found == field);
        let is_move = |instruction: &&Instruction| matches!(instruction, Dup | Load(..) | Store(..));
        is_read
            && match instructions[read + 1..index].iter().find(|instruction| !is_move(instruction)) {
                Some(&If(Condition::Ne, _, past)) => index < past as usize,
                Some(&If(Condition::Eq, _, arm)) => {
                    (read + 1..=index).contains(&(arm as usize)) && !instructions[arm as usize - 1].falls_through()
                }
                _ => false,
            }
    })
}
