//! Builds the IR of a method from its bytecode.
//!
//! It infers every value's kind itself, since old class files have no stack maps, and it refuses
//! bytecode whose kinds disagree. So the IR is well formed even where the class is not verified.

mod builder;
mod calls;
mod exceptions;
mod graph;
mod handles;
mod instruction;
mod intrinsics;
mod join;
mod members;
mod revised;

use std::sync::Arc;

use self::builder::Builder;
use self::graph::Graph;
use self::handles::StaticFinals;
pub use self::handles::{fence_spellings, spellings};
use super::{Function, MethodRef, Revision};
use crate::classfile::ClassError;
use crate::program::Program;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// To be read: a missing class is no error, and nothing is linked.
    Listing,
    /// To be run or checked: what is missing throws when control reaches it.
    Execution,
}

/// Why a method has no IR.
#[derive(Clone, Debug)]
pub struct BuildError {
    pub kind: BuildErrorKind,
    pub cause: ClassError,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuildErrorKind {
    /// A JVM would refuse it too.
    Unverifiable,
    /// It is missing, unreadable, or more than jfence can translate.
    Unusable,
}

impl From<ClassError> for BuildError {
    fn from(cause: ClassError) -> BuildError {
        BuildError { kind: BuildErrorKind::Unusable, cause }
    }
}

impl From<BuildError> for ClassError {
    fn from(error: BuildError) -> ClassError {
        error.cause
    }
}

pub struct Translator {
    program: Arc<Program>,
    purpose: Purpose,
    static_finals: Arc<StaticFinals>,
    revision: Option<Arc<Revision>>,
}

/// Whether a call that is really an access becomes that access.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Accesses {
    Inline,
    /// For reading an initialiser, which must not in turn ask what initialisers do.
    LeftAsCalls,
}

impl Translator {
    pub fn new(program: Arc<Program>, purpose: Purpose) -> Translator {
        Translator { program, purpose, static_finals: Arc::default(), revision: None }
    }

    /// One that builds the program as it would be after some changes.
    pub fn revised(&self, revision: Arc<Revision>) -> Translator {
        let (program, static_finals) = (self.program.clone(), self.static_finals.clone());
        Translator { program, purpose: self.purpose, static_finals, revision: Some(revision) }
    }

    pub fn program(&self) -> &Arc<Program> {
        &self.program
    }

    /// `method` names the class that declares it. `None` if it is abstract or native.
    pub fn function(&self, method: MethodRef) -> Result<Option<Function>, BuildError> {
        self.build(method, self.purpose, Accesses::Inline)
    }

    fn build(&self, method: MethodRef, purpose: Purpose, accesses: Accesses) -> Result<Option<Function>, BuildError> {
        let program = &self.program;
        let missing = || ClassError(program.explain_missing_member(method.class, &method.to_string()));
        let class = program.read(method.class)?.ok_or_else(missing)?;
        let declared = class.method(method.name, method.descriptor).ok_or_else(missing)?;
        if purpose == Purpose::Execution && program.is_foreign(method.class) {
            crate::verify::method(program, &class, declared)
                .map_err(|cause| BuildError { kind: BuildErrorKind::Unverifiable, cause })?;
        }
        let placed =
            |cause: ClassError| BuildError::from(ClassError(format!("{method}{}: {cause}", method.descriptor)));
        let Some(code) = declared.code().map_err(placed)? else { return Ok(None) };
        if purpose == Purpose::Execution {
            program.check_names_nothing_internal(method, &code)?;
        }
        let code = code.without_subroutines().map_err(placed)?;
        let graph = Graph::new(&code).map_err(placed)?;
        let attempt = |join| Builder::new(self, purpose, accesses, method, declared.flags, &code, &graph).build(join);
        attempt(join::Params::WhereNeeded).or_else(|_| attempt(join::Params::Everywhere)).map(Some).map_err(placed)
    }
}
