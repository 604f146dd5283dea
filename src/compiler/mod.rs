//! Drives the front end: from source files to class files, for users' code and the bundled library.

mod bundle;
mod contracts;
mod finder;
mod library;
mod lincheck;
mod merge;
mod platform;
mod results;

use std::sync::Arc;

pub use self::bundle::{Layer, library_class_names, library_source};
use self::finder::ForUsers;
pub use self::library::Library;
pub use self::lincheck::PACKAGES as LINCHECK_PACKAGES;
pub use self::platform::Platform;
pub use self::results::PACKAGE as RESULTS_PACKAGE;
use crate::classfile::{self, Class, ClassError, ClassPath};
use crate::codegen::{self, Generated};
use crate::host;
use crate::name::Name;
use crate::semantics::{Dialect, Symbols};
use crate::source::{Diagnostic, SourceFile, Span};
use crate::syntax::{self, Bodies};

pub struct Compiled {
    /// Read back from `bytes`, so that what is listed and run is the class file itself.
    pub class: Arc<Class>,
    pub bytes: Vec<u8>,
    pub source: Arc<SourceFile>,
    /// Where the source declares each field, from its type to its name.
    pub fields: Vec<(Name, Span)>,
}

/// Compiles `files` against the classes of `path`, and then those of our own library.
pub fn compile(files: &[Arc<SourceFile>], path: &Arc<ClassPath>) -> Result<Vec<Compiled>, Vec<Diagnostic>> {
    compile_for(files, path, &Platform::default(), Dialect { is_strict: true, ..Dialect::default() })
}

pub fn compile_for(
    files: &[Arc<SourceFile>],
    path: &Arc<ClassPath>,
    platform: &Platform,
    dialect: Dialect,
) -> Result<Vec<Compiled>, Vec<Diagnostic>> {
    let Some(first) = files.first() else { return Ok(Vec::new()) };
    let finder = ForUsers { path: path.clone(), platform: platform.clone() };
    host::with_stack(syntax::STACK_BYTES, || compile_here(files, finder, dialect)).unwrap_or_else(|cause| {
        Err(vec![Diagnostic::new(first, Span::default(), format!("cannot start the compiler: {cause}"))])
    })
}

fn compile_here(
    files: &[Arc<SourceFile>],
    finder: ForUsers,
    dialect: Dialect,
) -> Result<Vec<Compiled>, Vec<Diagnostic>> {
    let units = all(files.iter().map(|file| syntax::parse(file, Bodies::Now)))?;
    let symbols = Symbols::new(Box::new(finder)).with_dialect(dialect);
    let nests = symbols.check(units)?.into_iter().map(|body| {
        let classes = codegen::generate(&symbols, &body)?;
        all(classes.iter().map(|class| finish(class, dialect).map_err(|error| vec![error])))
    });
    Ok(all(nests)?.into_iter().flatten().collect())
}

fn finish(generated: &Generated, dialect: Dialect) -> Result<Compiled, Diagnostic> {
    let bytes = generated.write()?;
    // A class file has no room for marks.
    let class = match dialect.has_marks {
        true => generated.class.clone(),
        false => classfile::read(bytes.clone()).map_err(|cause| generated.error(None, cause.0))?,
    };
    Ok(Compiled {
        class: Arc::new(class),
        bytes,
        source: Arc::clone(&generated.file),
        fields: generated.fields.clone(),
    })
}

/// Every value, or else every error.
fn all<T>(results: impl Iterator<Item = Result<T, Vec<Diagnostic>>>) -> Result<Vec<T>, Vec<Diagnostic>> {
    let mut errors = Vec::new();
    let values = results.filter_map(|result| result.map_err(|more| errors.extend(more)).ok()).collect();
    if errors.is_empty() { Ok(values) } else { Err(errors) }
}

/// The library is tested to have no errors, but a fault in it must still say where it is.
fn explain(errors: Vec<Diagnostic>) -> ClassError {
    let errors: Vec<String> = errors.iter().map(Diagnostic::to_string).collect();
    ClassError(format!("jfence's library does not compile:\n{}", errors.join("\n")))
}
