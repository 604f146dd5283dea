//! Finds the classes that source code names: on the class path, or else in the library.

use std::sync::Arc;

use super::{bundle, explain};
use crate::classfile::ClassPath;
use crate::name::Name;
use crate::semantics::{ClassFinder, Found};
use crate::syntax::{self, Bodies};

#[derive(Default)]
pub struct Finder {
    path: Arc<ClassPath>,
}

impl Finder {
    pub fn new(path: &Arc<ClassPath>) -> Finder {
        Finder { path: Arc::clone(path) }
    }
}

impl ClassFinder for Finder {
    fn has_class(&self, name: &str) -> bool {
        bundle::has_top_level(name) || self.path.contains(Name::new(name))
    }

    fn has_package(&self, name: &str) -> bool {
        bundle::has_package(name) || self.path.has_package(name)
    }

    fn find(&self, name: Name) -> Result<Option<Found>, String> {
        if let Some(class) = self.path.find(name).map_err(|cause| cause.0)? {
            return Ok(Some(Found::Binary(class)));
        }
        let file = bundle::library_source(&name).filter(|_| bundle::has_top_level(&name));
        let unit = file.map(|file| syntax::parse(&file, Bodies::OnDemand)).transpose();
        Ok(unit.map_err(|errors| explain(errors).0)?.map(Found::Source))
    }
}
