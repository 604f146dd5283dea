//! The program's use of the compiler.

use std::sync::Arc;

use super::{Compiled, Inputs, LoadError, choice};
use crate::classfile::ClassPath;
use crate::compiler::Platform;
use crate::source::SourceFile;

/// Compiles the sources, and gives the platform that they are then to run on.
pub fn compile(
    files: &[Arc<SourceFile>],
    path: &Arc<ClassPath>,
    inputs: &Inputs,
) -> Result<(Vec<Compiled>, Platform), LoadError> {
    choice::compile(files, path, &inputs.preference, inputs.dialect).map_err(|mut errors| {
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
