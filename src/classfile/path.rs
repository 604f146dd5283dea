//! Finds classes in class files, folders, jars and jmods, and reads each at most once.

use std::fmt::Display;
use std::fs::File;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHashSet};
use zip::ZipArchive;

use super::{Class, ClassError, descriptor, reader};
use crate::name::Name;

const MB: u64 = 1 << 20;
const MAX_CLASS_BYTES: u64 = 32 * MB;
const MAX_ARCHIVE_BYTES: u64 = 512 * MB;
/// The sum of an archive's class files, as its directory declares them.
const MAX_UNPACKED_BYTES: u64 = 512 * MB;

type Found = Result<Arc<Class>, ClassError>;

/// Where a class is in several places, the one that was added first wins.
#[derive(Default)]
pub struct ClassPath {
    entries: FxHashMap<Name, Entry>,
    /// Searched by name, and never listed: a class path's folder may be a whole disk.
    roots: Vec<PathBuf>,
    found_in_roots: Mutex<FxHashMap<Name, Found>>,
    packages: OnceLock<FxHashSet<&'static str>>,
}

struct Entry {
    location: Location,
    /// How many of the roots come before it.
    roots_before: usize,
    class: OnceLock<Found>,
}

enum Location {
    File(PathBuf),
    Packed(Arc<Archive>, usize),
}

struct Archive {
    path: PathBuf,
    zip: ZipArchive<Cursor<SharedBytes>>,
}

#[derive(Clone)]
struct SharedBytes(Arc<Vec<u8>>);

impl AsRef<[u8]> for SharedBytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl ClassPath {
    /// Adds a folder of packages, an archive or a class file, for look-up only.
    pub fn add(&mut self, path: &Path) -> Result<(), ClassError> {
        if path.is_dir() {
            self.roots.push(path.to_owned());
            Ok(())
        } else if path.extension().is_some_and(|ending| ending == "class") {
            self.add_class_file(path).map(drop)
        } else {
            self.add_archive(path).map(drop)
        }
    }

    /// Gives the name of the class, which the file's own name need not match.
    pub fn add_class_file(&mut self, path: &Path) -> Result<Name, ClassError> {
        let name =
            read_file(path, MAX_CLASS_BYTES).and_then(reader::read_name).map_err(|cause| at(path.display(), cause))?;
        self.insert(name, Location::File(path.to_owned()));
        Ok(name)
    }

    /// Gives the names of the classes in a jar or a jmod.
    pub fn add_archive(&mut self, path: &Path) -> Result<Vec<Name>, ClassError> {
        let fail = |cause: &dyn Display| at(path.display(), cause);
        let bytes = read_file(path, MAX_ARCHIVE_BYTES).map_err(|cause| fail(&cause))?;
        let is_jmod = bytes.starts_with(b"JM");
        let mut zip = ZipArchive::new(Cursor::new(SharedBytes(Arc::new(bytes))))
            .map_err(|cause| fail(&format_args!("this is not a readable jar or jmod: {cause}")))?;

        let mut classes = Vec::new();
        let mut unpacked: u64 = 0;
        for index in 0..zip.len() {
            let entry = zip.by_index_raw(index).map_err(|cause| fail(&cause))?;
            if let Some((version, name)) = class_in_archive(&String::from_utf8_lossy(entry.name_raw()), is_jmod) {
                classes.push((version, name, index));
                unpacked = unpacked.saturating_add(entry.size());
            }
        }
        if unpacked > MAX_UNPACKED_BYTES {
            return Err(fail(&format_args!(
                "its classes unpack to more than the limit of {} MB",
                MAX_UNPACKED_BYTES / MB
            )));
        }
        // Of a multi-release jar's versions of a class, a current JVM takes the newest.
        classes.sort_by_key(|&(version, ..)| std::cmp::Reverse(version));
        let archive = Arc::new(Archive { path: path.to_owned(), zip });
        for &(_, name, index) in &classes {
            self.insert(name, Location::Packed(archive.clone(), index));
        }
        Ok(classes.into_iter().map(|(_, name, _)| name).collect())
    }

    fn insert(&mut self, name: Name, location: Location) {
        let roots_before = self.roots.len();
        self.entries.entry(name).or_insert(Entry { location, roots_before, class: OnceLock::new() });
    }

    pub fn contains(&self, name: Name) -> bool {
        self.entries.contains_key(&name) || file_under(&self.roots, name).is_some()
    }

    /// Whether any class is in this package (`a/b`) or in one below it.
    pub fn has_package(&self, package: &str) -> bool {
        let prefixes = |name: &Name| {
            let name = name.as_str();
            name.match_indices('/').map(|(end, _)| &name[..end])
        };
        self.packages.get_or_init(|| self.entries.keys().flat_map(prefixes).collect()).contains(package)
            || self.roots.iter().any(|root| root.join(package).is_dir())
    }

    /// An error names the file.
    pub fn find(&self, name: Name) -> Result<Option<Arc<Class>>, ClassError> {
        let entry = self.entries.get(&name);
        let roots = &self.roots[..entry.map_or(self.roots.len(), |entry| entry.roots_before)];
        if let Some(path) = file_under(roots, name) {
            let mut found = self.found_in_roots.lock();
            return found.entry(name).or_insert_with(|| Location::File(path).read(name)).clone().map(Some);
        }
        entry.map(|entry| entry.class.get_or_init(|| entry.location.read(name)).clone()).transpose()
    }
}

impl Location {
    fn read(&self, name: Name) -> Found {
        let (bytes, place) = match self {
            Location::File(path) => (read_file(path, MAX_CLASS_BYTES), path.display().to_string()),
            Location::Packed(archive, index) => {
                (archive.unpack(*index), format!("{}: {name}.class", archive.path.display()))
            }
        };
        match bytes.and_then(reader::read) {
            Ok(class) if class.name == name => Ok(Arc::new(class)),
            Ok(class) => Err(at(place, format!("it holds {}, not {}", class.name.dotted(), name.dotted()))),
            Err(cause) => Err(at(place, cause)),
        }
    }
}

impl Archive {
    fn unpack(&self, index: usize) -> Result<Vec<u8>, ClassError> {
        let mut zip = self.zip.clone();
        let entry = zip.by_index(index).map_err(|cause| ClassError(cause.to_string()))?;
        let size = entry.size();
        read_all(entry, size, MAX_CLASS_BYTES)
    }
}

fn file_under(roots: &[PathBuf], name: Name) -> Option<PathBuf> {
    let mut files = roots.iter().map(|root| root.join(format!("{name}.class")));
    files.find(|file| descriptor::is_class_name(&name) && file.is_file())
}

/// The Java release that an entry is for, or 0 for any, and its class.
fn class_in_archive(path: &str, is_jmod: bool) -> Option<(u32, Name)> {
    let path = path.strip_suffix(".class")?;
    let (version, path) = match path.strip_prefix("META-INF/versions/").and_then(|rest| rest.split_once('/')) {
        Some((version, path)) => (version.parse().ok()?, path),
        None if is_jmod => (0, path.strip_prefix("classes/")?),
        None => (0, path.trim_start_matches("BOOT-INF/classes/").trim_start_matches("WEB-INF/classes/")),
    };
    (path != "module-info").then(|| (version, Name::new(path)))
}

fn read_file(path: &Path, limit: u64) -> Result<Vec<u8>, ClassError> {
    let opened = File::open(path).and_then(|file| Ok((file.metadata()?.len(), file)));
    let (size, file) = opened.map_err(|cause| ClassError(cause.to_string()))?;
    read_all(file, size, limit)
}

fn read_all(source: impl Read, size: u64, limit: u64) -> Result<Vec<u8>, ClassError> {
    if size > limit {
        return Err(ClassError(format!("it is larger than the limit of {} MB", limit / MB)));
    }
    // One byte more lets an archive's reader see the end, where it compares checksums.
    let mut bytes = Vec::with_capacity(size as usize + 1);
    source.take(size + 1).read_to_end(&mut bytes).map_err(|cause| ClassError(cause.to_string()))?;
    Ok(bytes)
}

fn at(place: impl Display, cause: impl Display) -> ClassError {
    ClassError(format!("{place}: {cause}"))
}
