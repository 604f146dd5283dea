//! The program's use of the compiler.

use std::sync::Arc;

use super::{Compiled, LoadError};
use crate::classfile::{Class, ClassError, ClassPath};
use crate::name::Name;
use crate::source::SourceFile;

pub fn compile(files: &[Arc<SourceFile>], _path: &Arc<ClassPath>) -> Result<Vec<Compiled>, LoadError> {
    Err(LoadError::File(format!("{}: compiling sources is not supported", files[0].name)))
}

pub fn library_class(_name: Name) -> Result<Option<Arc<Class>>, ClassError> {
    Ok(None)
}

pub fn library_source(_class: Name) -> Option<Arc<SourceFile>> {
    None
}
