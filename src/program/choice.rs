//! Chooses between jfence's own library and the JDK's.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Compiled, Program};
use crate::classfile::{ClassPath, Constant, Dynamic, Instruction, MethodHandle, MethodRef, descriptor, is_jdk_name};
use crate::compiler::{self, Platform};
use crate::name::{Name, name};
use crate::semantics::Dialect;
use crate::source::{Diagnostic, SourceFile};

/// Which library a command would rather use. It gets the other if the program compiles only against that.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Preference {
    /// Our own, while the program needs nothing more.
    #[default]
    Own,
    Jdk,
    /// The JDK's, with contracts for the synchronisers whose names match none of these globs.
    Contracts {
        inside: Vec<String>,
    },
}

/// Compiles the sources, and gives the platform that they are then to run on.
pub fn compile(
    files: &[Arc<SourceFile>],
    path: &Arc<ClassPath>,
    preference: &Preference,
    dialect: Dialect,
) -> Result<(Vec<Compiled>, Platform), Vec<Diagnostic>> {
    let attempt =
        |platform: Platform| compiler::compile_for(files, path, &platform, dialect).map(|all| (all, platform));
    let with_jdk = || Platform::with_jdk(path).map(attempt);
    // The JDK's errors are the ones to report, since none of them is about what our library lacks.
    let (compiled, platform) = match preference {
        Preference::Own => attempt(Platform::default()).or_else(|errors| with_jdk().unwrap_or(Err(errors))),
        _ => match with_jdk() {
            Some(Err(errors)) => attempt(Platform::default()).or(Err(errors)),
            Some(done) => done,
            None => attempt(Platform::default()),
        },
    }?;
    Ok(match preference {
        Preference::Contracts { inside } => (compiled, platform.with_contracts(inside)),
        _ => (compiled, platform),
    })
}

/// What our own patterns refuse. No compiler sees into a string.
const BEYOND_OWN_PATTERNS: [&str; 8] = ["(?i", "(?s", "(?m", "(?x", "(?u", "(?U", "(?>", "\\p{"];

impl Program {
    /// Whether the inputs, or the class path's classes that they lead to, name what our own library lacks.
    pub(super) fn needs_more_than_own(&self) -> bool {
        let mut search = Search { program: self, seen: self.inputs.iter().copied().collect(), pending: Vec::new() };
        // The compiler has found all that its own classes name, but they may lead to the class path.
        let is_known = |class: &Name| self.is_closed() && self.compiled.get(class).is_some_and(has_only_plain_texts);
        search.pending.extend(self.inputs.iter().filter(|class| !is_known(class)));
        while let Some(name) = search.pending.pop() {
            let Some(class) = self.class(name) else { continue };
            let codes = class.methods.iter().filter_map(|method| method.code().ok()?);
            if class.superclass.iter().chain(&class.interfaces).any(|&above| search.lacks_class(above))
                || codes.into_iter().any(|code| code.instructions.iter().any(|it| search.lacks_for(it)))
            {
                return true;
            }
        }
        false
    }
}

/// Far quicker than decoding its code, which most classes then never need.
fn has_only_plain_texts(compiled: &Compiled) -> bool {
    !is_beyond_own(&String::from_utf8_lossy(&compiled.bytes))
}

fn is_beyond_own(text: &str) -> bool {
    let starts_with_letter = |rest: &str| rest.starts_with(|first: char| first.is_ascii_alphabetic());
    let formats_time = |rest: &str| {
        let conversion = rest.trim_start_matches(|flag: char| flag.is_ascii_digit() || "-$<".contains(flag));
        conversion.strip_prefix(['t', 'T']).is_some_and(starts_with_letter)
    };
    BEYOND_OWN_PATTERNS.iter().any(|part| text.contains(part))
        || text.split("(?<").skip(1).any(starts_with_letter)
        || text.split('%').skip(1).any(formats_time)
}

struct Search<'a> {
    program: &'a Program,
    seen: FxHashSet<Name>,
    pending: Vec<Name>,
}

impl Search<'_> {
    fn lacks_class(&mut self, class: Name) -> bool {
        if class.starts_with('[') {
            return descriptor::class_of(class.trim_start_matches('[')).is_some_and(|class| self.lacks_class(class));
        }
        if !self.seen.insert(class) {
            return false;
        }
        self.pending.extend(self.program.is_foreign(class).then_some(class));
        is_jdk_name(&class) && self.program.class(class).is_none()
    }

    fn lacks_method(&mut self, method: MethodRef) -> bool {
        // The descriptor of a handle's access is the call site's own.
        let is_access = || {
            let class = self.program.class(method.class).filter(|it| it.name == name!("java/lang/invoke/VarHandle"));
            class.is_some_and(|class| class.methods.iter().any(|declared| declared.name == method.name))
        };
        let is_missing = self.program.method(method).is_none() && self.is_complete(method.class) && !is_access();
        self.lacks_class(method.class) || is_missing
    }

    /// Otherwise a member may be missing for want of a jar, and a JDK would not help.
    fn is_complete(&self, class: Name) -> bool {
        class.starts_with('[') || self.program.supertypes(class).iter().all(|&it| self.program.class(it).is_some())
    }

    fn lacks_for(&mut self, instruction: &Instruction) -> bool {
        use Instruction::*;
        match instruction {
            New(class) | CheckCast(class) | InstanceOf(class) | Const(Constant::Class(class)) => {
                self.lacks_class(*class)
            }
            GetStatic(field) | PutStatic(field) | GetField(field) | PutField(field) => {
                self.lacks_class(field.class) || (self.program.field(*field).is_none() && self.is_complete(field.class))
            }
            Invoke { method, .. } => self.lacks_method(*method),
            InvokeDynamic(site) => self.lacks_for_site(site),
            Const(Constant::String(text)) => is_beyond_own(&text.to_string()),
            Const(Constant::MethodType(_) | Constant::MethodHandle(_) | Constant::Dynamic(_)) => true,
            _ => false,
        }
    }

    fn lacks_for_site(&mut self, site: &Dynamic) -> bool {
        let made = descriptor::class_of(descriptor::result(&site.descriptor));
        !super::dynamic::is_built_in(site)
            || made.is_some_and(|class| self.lacks_class(class))
            || site.arguments.iter().any(|argument| match argument {
                Constant::MethodHandle(handle) => match **handle {
                    MethodHandle::Invoke { method, .. } | MethodHandle::New(method) => self.lacks_method(method),
                    _ => false,
                },
                _ => false,
            })
    }
}

#[cfg(test)]
mod tests {
    use super::is_beyond_own;

    #[test]
    fn only_times_and_rare_patterns_need_a_jdk() {
        assert!(["%tF", "at %1$TH:%<tM", "%-12tB", "(?i)a", "(?<year>\\d+)"].into_iter().all(is_beyond_own));
        assert!(!["<table>", "$total", "5% today", "%d%n", "(?<=a)b", "(?:a|b)"].into_iter().any(is_beyond_own));
    }
}
