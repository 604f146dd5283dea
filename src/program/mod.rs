//! A program: its inputs, its class path and the bundled library, seen as one set of classes.
//!
//! This stage resolves names as the JVM does (JVMS 5.4). It reads a class only when asked for it.

mod choice;
pub mod dynamic;
mod hierarchy;
mod internal;
mod launch;
mod link;
mod load;
mod members;
pub mod native;
mod nulls;
mod reflection;
mod sources;
mod trust;

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use parking_lot::RwLock;
use rustc_hash::FxHashMap;

pub use self::choice::Preference;
pub use self::internal::is_internal;
pub use self::launch::LAUNCHER;
pub use self::load::{Inputs, LoadError};
pub use self::members::Resolved;
pub use self::reflection::{Answer, Asker};
pub use self::trust::{Guards, Trust};
use crate::classfile::{Clash, Class, ClassError, ClassPath, Jdk, MethodRef, NoJdk, is_jdk_name};
pub use crate::compiler::Compiled;
use crate::compiler::{Layer, Library};
use crate::name::{Name, name};
use crate::source::SourceFile;

pub struct Program {
    inputs: Vec<Name>,
    /// The classes of the source files among the inputs.
    compiled: FxHashMap<Name, Compiled>,
    /// The class files among the inputs, then the class path.
    path: Arc<ClassPath>,
    library: Arc<Library>,
    clashes: Vec<Clash>,
    unreadable: Vec<ClassError>,
    generated: RwLock<FxHashMap<Name, Arc<Class>>>,
    call_sites: RwLock<FxHashMap<(MethodRef, u32), Name>>,
    purposes: RwLock<FxHashMap<link::Purpose, Name>>,
    asks_for_proxies: OnceLock<bool>,
    supertypes: RwLock<FxHashMap<Name, Arc<[Name]>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Input,
    ClassPath,
    /// jfence's own, though it may borrow methods from the JDK's class of its name.
    Library,
    Jdk,
    /// Made for an `invokedynamic` call site, or for a test harness.
    Generated,
}

impl Program {
    /// The classes given as input, in order of name.
    pub fn inputs(&self) -> &[Name] {
        &self.inputs
    }

    /// The classes that were compiled from the source files among the inputs.
    pub fn compiled(&self) -> impl Iterator<Item = &Compiled> {
        self.inputs.iter().filter_map(|name| self.compiled.get(name))
    }

    /// Files in input folders that are too damaged to say which class they hold.
    pub fn unreadable(&self) -> &[ClassError] {
        &self.unreadable
    }

    /// The classes that several inputs hold, in different forms.
    pub fn clashes(&self) -> &[Clash] {
        &self.clashes
    }

    /// The user's JDK, which is looked for on the first call.
    pub fn jdk(&self) -> Result<&Jdk, &NoJdk> {
        self.path.jdk()
    }

    /// Whether the classes outside the kernel are the JDK's.
    pub fn uses_jdk(&self) -> bool {
        self.library.platform().jdk().is_some()
    }

    /// The library in use, as a report names it. `None` for jfence's own.
    pub fn library_name(&self) -> Option<String> {
        self.library.platform().jdk().map(|jdk| format!("JDK {}", jdk.version))
    }

    /// Our own top-level classes and, since a JDK's are too many to read, those of its that have these names.
    pub fn library_classes(&self, names: impl Iterator<Item = String>) -> BTreeSet<Name> {
        const PACKAGES: [&str; 6] = [
            "",
            "java/lang/",
            "java/util/",
            "java/util/concurrent/",
            "java/util/concurrent/atomic/",
            "java/util/concurrent/locks/",
        ];
        let platform = self.library.platform();
        let mut all: BTreeSet<Name> = Layer::Own.class_names().map(Name::new).collect();
        if platform.jdk().is_some() {
            all.extend(Layer::WithJdk.class_names().map(Name::new));
            for name in names {
                // It may go on to name a nested class.
                let tops = name.match_indices('.').map(|(end, _)| &name[..end]).chain([name.as_str()]);
                all.extend(
                    tops.flat_map(|top| {
                        PACKAGES.map(|package| Name::new(&(package.to_owned() + &top.replace('.', "/"))))
                    }),
                );
            }
        }
        all
    }

    /// Whether the class is machinery that a JVM would not show in a stack trace.
    pub fn is_hidden(&self, class: Name) -> bool {
        is_internal(&class) || class.contains("$$Lambda$") || class.ends_with(LAUNCHER) || self.library.is_patch(&class)
    }

    /// Every file of this name (`a/b/c.txt`) in the inputs and on the class path.
    pub fn resources(&self, name: &str) -> impl Iterator<Item = Result<Vec<u8>, ClassError>> {
        self.path.resources(name)
    }

    /// Whether every class is an input, in the library, or generated.
    pub fn is_closed(&self) -> bool {
        !self.path.has_more_than_inputs()
    }

    /// `None` for an array class, and for a class that is missing or unreadable.
    pub fn class(&self, name: Name) -> Option<Arc<Class>> {
        self.read(name).ok().flatten()
    }

    /// As [`Program::class`], but says why a class is unreadable.
    pub fn read(&self, name: Name) -> Result<Option<Arc<Class>>, ClassError> {
        if let Some(compiled) = self.compiled.get(&name) {
            return Ok(Some(compiled.class.clone()));
        }
        if let Some(class) = self.generated.read().get(&name) {
            return Ok(Some(class.clone()));
        }
        match self.path.find(name)? {
            Some(class) => Ok(Some(class)),
            None => self.library.class(name),
        }
    }

    pub fn origin(&self, name: Name) -> Option<Origin> {
        if self.inputs.binary_search(&name).is_ok() {
            Some(Origin::Input)
        } else if self.generated.read().contains_key(&name) {
            Some(Origin::Generated)
        } else if self.path.contains(name) {
            Some(Origin::ClassPath)
        } else {
            let is_ours = self.library.platform().layer(&name).is_some();
            self.library_has(name).then_some(if is_ours { Origin::Library } else { Origin::Jdk })
        }
    }

    pub fn library_has(&self, name: Name) -> bool {
        matches!(self.library.class(name), Ok(Some(_)))
    }

    /// The runtime and the model checker know the fields and natives of the library's own core classes.
    pub fn check_keeps_library(&self) -> Result<(), String> {
        const ADVICE: &str = "only `compile` and the listings can use a JDK's classes";
        if self.path.has_package("jfence/internal") || self.inputs.iter().any(|class| is_internal(class)) {
            return Err("the input or the class path has the package jfence.internal, which is jfence's own".into());
        }
        let is_core = |class: &Name| matches!(class.rsplit_once('/'), Some(("java/lang", _)));
        let replaced = self.inputs.iter().copied().filter(is_core).find(|&class| self.library_has(class));
        let on_path = [name!("java/lang/Object"), name!("java/lang/String"), name!("java/lang/Thread")];
        match replaced.or_else(|| on_path.into_iter().find(|&class| self.path.contains(class))) {
            Some(class) => {
                Err(format!("the input or the class path replaces jfence's own {}; {ADVICE}", class.dotted()))
            }
            None => Ok(()),
        }
    }

    /// Whether the class came as a class file, so that nothing is known of its bytecode.
    pub fn is_foreign(&self, name: Name) -> bool {
        !self.compiled.contains_key(&name) && self.path.contains(name)
    }

    /// The file that a class was compiled from, if jfence compiled it.
    pub fn source(&self, class: Name) -> Option<Arc<SourceFile>> {
        match self.compiled.get(&class) {
            Some(compiled) => Some(compiled.source.clone()),
            None if self.path.contains(class) => None,
            None => self.library.source(&class),
        }
    }

    /// Adds a class that jfence made. A class that is already defined stays.
    pub fn define(&self, class: Class) {
        self.generated.write().entry(class.name).or_insert_with(|| Arc::new(class));
    }

    /// Makes the class only if it is not there yet.
    pub fn define_with(&self, name: Name, make: impl FnOnce() -> Class) {
        if !self.generated.read().contains_key(&name) {
            self.define(make());
        }
    }

    /// Why a class, or a member of one that we have, is not there.
    pub fn explain_missing(&self, class: Name) -> String {
        match self.read(class) {
            Err(cause) => cause.0,
            Ok(_) => self.explain_missing_member(class, &class.dotted()),
        }
    }

    /// Why a native method cannot be called.
    pub fn explain_native(&self, method: MethodRef) -> String {
        let is_outside =
            ["java/io/", "java/net/", "sun/nio/", "sun/net/"].iter().any(|it| method.class.starts_with(it));
        let reason = if is_outside { "gives a program no files or sockets" } else { "loads no native code" };
        format!("{method} is native, and jfence {reason}")
    }

    pub fn explain_missing_member(&self, class: Name, member: &str) -> String {
        if is_jdk_name(&class) {
            match (self.library_name(), self.jdk()) {
                (Some(_), _) if self.origin(class) == Some(Origin::Library) => {
                    format!("jfence's kernel lacks {member}")
                }
                (Some(jdk), _) => format!("{jdk} lacks {member}"),
                (None, Ok(_)) => format!("jfence's library lacks {member}; use the JDK's with --jdk"),
                (None, Err(cause)) => format!("jfence's library lacks {member}: {cause}"),
            }
        } else {
            let absent = sources::absent_entries(&self.path).map(|note| format!(" ({note})")).unwrap_or_default();
            format!("{member} is not in the input; add its jar or folder with --class-path{absent}")
        }
    }
}
