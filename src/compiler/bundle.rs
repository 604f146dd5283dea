//! The library's source files, which `build/library.rs` has put in the binary.

use std::sync::Arc;

use super::{lincheck, results};
use crate::source::SourceFile;

static NAMES: &str = include_str!(concat!(env!("OUT_DIR"), "/library_names.txt"));
static SOURCES: &str = include_str!(concat!(env!("OUT_DIR"), "/library_sources.txt"));
/// For each file, in order of path: where its path starts and ends, and where its source does.
static INDEX: &[[u32; 4]] = &include!(concat!(env!("OUT_DIR"), "/library_index.rs"));

/// A folder of packages in `library/`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// The kernel, and the classes that stand in for a JDK's.
    Own,
    /// What the kernel needs only beside a JDK, and its patches of the JDK's classes.
    WithJdk,
    /// What the model checker explores in place of a synchroniser.
    Contracts,
}

impl Layer {
    /// No package has these names.
    fn folder(self) -> &'static str {
        match self {
            Layer::Own => "",
            Layer::WithJdk => "with-jdk/",
            Layer::Contracts => "contracts/",
        }
    }

    /// Its top-level classes, in internal form.
    pub fn class_names(self) -> impl Iterator<Item = &'static str> {
        let is_elsewhere =
            |path: &str| [Layer::WithJdk, Layer::Contracts].iter().any(|it| path.starts_with(it.folder()));
        INDEX
            .iter()
            .filter_map(move |entry| path(entry).strip_prefix(self.folder()))
            .filter(move |it| !is_elsewhere(it))
    }

    /// The file that declares a class, or would if it is nested.
    pub fn source(self, class: &str) -> Option<Arc<SourceFile>> {
        let top_level = top_level(class);
        let name = format!("{top_level}.java");
        match self.entry(top_level) {
            Some(&[.., start, end]) => Some(SourceFile::new(name, &SOURCES[start as usize..end as usize])),
            None => Some(SourceFile::new(name, results::source(top_level).or_else(|| lincheck::source(top_level))?)),
        }
    }

    pub fn has_top_level(self, class: &str) -> bool {
        self.entry(class).is_some()
            || (self == Layer::Own && (results::field_types(class).is_some() || lincheck::has_class(class)))
    }

    pub fn has_package(self, package: &str) -> bool {
        let prefix = format!("{}{package}/", self.folder());
        let first = INDEX.get(INDEX.partition_point(|entry| path(entry) < prefix.as_str()));
        first.is_some_and(|entry| path(entry).starts_with(&prefix))
            || format!("{}/", results::PACKAGE).starts_with(&prefix)
            || lincheck::has_package(&prefix)
    }

    fn entry(self, class: &str) -> Option<&'static [u32; 4]> {
        let wanted = [self.folder(), class].concat();
        INDEX.binary_search_by(|entry| path(entry).cmp(&wanted)).ok().map(|position| &INDEX[position])
    }
}

/// The top-level classes of jfence's own library, in internal form.
pub fn library_class_names() -> impl Iterator<Item = &'static str> {
    Layer::Own.class_names()
}

pub fn library_source(class: &str) -> Option<Arc<SourceFile>> {
    Layer::Own.source(class)
}

/// No top-level class of the library has a `$` in its name.
pub fn top_level(class: &str) -> &str {
    class.split('$').next().unwrap_or(class)
}

fn path(&[start, end, ..]: &[u32; 4]) -> &'static str {
    &NAMES[start as usize..end as usize]
}
