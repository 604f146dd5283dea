//! The program's use of the compiler.

use std::sync::Arc;

use super::{Compiled, LoadError};
use crate::classfile::{Class, ClassError, ClassPath};
use crate::compiler;
use crate::name::Name;
use crate::source::SourceFile;

pub fn compile(files: &[Arc<SourceFile>], path: &Arc<ClassPath>) -> Result<Vec<Compiled>, LoadError> {
    compiler::compile(files, path).map_err(LoadError::Source)
}

pub fn library_class(name: Name) -> Result<Option<Arc<Class>>, ClassError> {
    Ok(compiler::library_class(name))
}

pub fn library_source(class: Name) -> Option<Arc<SourceFile>> {
    compiler::library_source(&class)
}
