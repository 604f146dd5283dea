//! The program's use of the compiler.

use std::sync::Arc;

use super::{Compiled, LoadError};
use crate::classfile::{Class, ClassError, ClassPath};
use crate::compiler;
use crate::name::Name;
use crate::source::SourceFile;

pub fn compile(files: &[Arc<SourceFile>], path: &Arc<ClassPath>) -> Result<Vec<Compiled>, LoadError> {
    compiler::compile(files, path).map_err(|mut errors| {
        if let Some((last, note)) = errors.pop_if(|_| !path.absent().is_empty()).zip(absent_entries(path)) {
            errors.push(last.with_note(note));
        }
        LoadError::Source(errors)
    })
}

/// A misspelt entry of the class path is the likeliest reason why a class is missing.
pub fn absent_entries(path: &ClassPath) -> Option<String> {
    let entries: Vec<String> = path.absent().iter().take(3).map(|entry| entry.display().to_string()).collect();
    (!entries.is_empty()).then(|| format!("on the class path, nothing is at {}", entries.join(" or ")))
}

pub fn library_class(name: Name) -> Result<Option<Arc<Class>>, ClassError> {
    Ok(compiler::library_class(name))
}

pub fn library_source(class: Name) -> Option<Arc<SourceFile>> {
    compiler::library_source(&class)
}
