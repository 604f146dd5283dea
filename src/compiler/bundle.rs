//! The library's source files, which `build/library.rs` has put in the binary.

use std::sync::Arc;

use super::results;
use crate::source::SourceFile;

static NAMES: &str = include_str!(concat!(env!("OUT_DIR"), "/library_names.txt"));
static SOURCES: &str = include_str!(concat!(env!("OUT_DIR"), "/library_sources.txt"));
/// For each top-level class, in order of name: where its name starts and ends, and where its source does.
static INDEX: &[[u32; 4]] = &include!(concat!(env!("OUT_DIR"), "/library_index.rs"));

/// The library's top-level classes, in internal form.
pub fn library_class_names() -> impl Iterator<Item = &'static str> {
    INDEX.iter().map(name)
}

/// The file that declares a library class, or would if it is nested.
pub fn library_source(class: &str) -> Option<Arc<SourceFile>> {
    let top_level = top_level(class);
    let name = format!("{top_level}.java");
    match entry(top_level) {
        Some(&[.., start, end]) => Some(SourceFile::new(name, &SOURCES[start as usize..end as usize])),
        None => Some(SourceFile::new(name, results::source(top_level)?)),
    }
}

/// No top-level class of the library has a `$` in its name.
pub fn top_level(class: &str) -> &str {
    class.split('$').next().unwrap_or(class)
}

pub fn has_top_level(class: &str) -> bool {
    entry(class).is_some() || results::field_types(class).is_some()
}

pub fn has_package(package: &str) -> bool {
    let prefix = format!("{package}/");
    let first = INDEX.get(INDEX.partition_point(|entry| name(entry) < prefix.as_str()));
    first.is_some_and(|entry| name(entry).starts_with(&prefix)) || format!("{}/", results::PACKAGE).starts_with(&prefix)
}

fn entry(class: &str) -> Option<&'static [u32; 4]> {
    INDEX.binary_search_by(|entry| name(entry).cmp(class)).ok().map(|position| &INDEX[position])
}

fn name(&[start, end, ..]: &[u32; 4]) -> &'static str {
    &NAMES[start as usize..end as usize]
}
