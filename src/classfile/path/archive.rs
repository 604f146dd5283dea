//! Where jars, jmods, Spring Boot jars, wars and aars keep their classes.

use std::cmp::Reverse;
use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use zip::ZipArchive;

use super::jdk::RELEASES;
use super::manifest::Manifest;
use super::{MAX_FILE_BYTES, MB, at, read_all, read_file};
use crate::classfile::ClassError;
use crate::name::Name;

const MAX_ARCHIVE_BYTES: u64 = 512 * MB;
/// The sum of an archive's class files and jars, as its directory declares them.
const MAX_UNPACKED_BYTES: u64 = 512 * MB;

const APPLICATION_FOLDERS: [&str; 2] = ["BOOT-INF/classes/", "WEB-INF/classes/"];
const LIBRARY_FOLDERS: [&str; 3] = ["BOOT-INF/lib/", "WEB-INF/lib/", "WEB-INF/lib-provided/"];

pub struct Archive {
    pub place: String,
    pub manifest: Manifest,
    zip: ZipArchive<Cursor<SharedBytes>>,
    /// The folder that its own packages are in.
    root: &'static str,
    classes: Vec<Packed>,
    jars: Vec<(Role, String, usize)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Own,
    /// A library or a launcher that is shipped with an application.
    Bundled,
}

struct Packed {
    role: Role,
    /// The Java release that it is for, or 0 for any.
    release: u16,
    name: Name,
    index: usize,
}

#[derive(Clone)]
struct SharedBytes(Arc<Vec<u8>>);

impl AsRef<[u8]> for SharedBytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Archive {
    pub fn open(path: &Path) -> Result<Arc<Archive>, ClassError> {
        Archive::of(path.display().to_string(), read_file(path, MAX_ARCHIVE_BYTES))
    }

    fn of(place: String, bytes: Result<Vec<u8>, ClassError>) -> Result<Arc<Archive>, ClassError> {
        bytes.and_then(|bytes| Archive::index(place.clone(), bytes)).map(Arc::new).map_err(|cause| at(place, cause))
    }

    fn index(place: String, bytes: Vec<u8>) -> Result<Archive, ClassError> {
        let is_jmod = bytes.starts_with(b"JM");
        let mut zip = ZipArchive::new(Cursor::new(SharedBytes(Arc::new(bytes))))
            .map_err(|cause| ClassError(format!("this is not a readable jar or jmod: {cause}")))?;
        let mut files = Vec::with_capacity(zip.len());
        for index in 0..zip.len() {
            let entry = zip.by_index_raw(index).map_err(|cause| ClassError(cause.to_string()))?;
            files.push((String::from_utf8_lossy(entry.name_raw()).into_owned(), entry.size()));
        }
        let has = |folder: &&str| files.iter().any(|(file, _)| file.starts_with(folder));
        let root = if is_jmod { "classes/" } else { APPLICATION_FOLDERS.into_iter().find(has).unwrap_or("") };
        let is_aar = has(&"AndroidManifest.xml");
        let (classes, jars) = (Vec::new(), Vec::new());
        let mut archive = Archive { place, manifest: Manifest::default(), zip, root, classes, jars };
        if let Some(index) = files.iter().position(|(file, _)| file.eq_ignore_ascii_case("META-INF/MANIFEST.MF")) {
            archive.manifest = Manifest::parse(&archive.unpack(index, MAX_FILE_BYTES)?);
        }

        let (is_multi_release, mut unpacked) = (archive.manifest.is_multi_release(), 0u64);
        for (index, (file, size)) in files.into_iter().enumerate() {
            if let Some((role, release, name)) = class_at(&file, root, is_multi_release) {
                archive.classes.push(Packed { role, release, name, index });
            } else if let Some(role) = jar_at(&file, is_aar) {
                archive.jars.push((role, file, index));
            } else {
                continue;
            }
            unpacked = unpacked.saturating_add(size);
        }
        if unpacked > MAX_UNPACKED_BYTES {
            return Err(ClassError(format!(
                "its classes unpack to more than the limit of {} MB",
                MAX_UNPACKED_BYTES / MB
            )));
        }
        archive.classes.sort_by_key(|class| Reverse(class.release));
        Ok(archive)
    }

    /// Of each class, the newest version that a JVM of this release would take.
    pub fn classes(&self, role: Role, release: impl FnOnce() -> u16) -> Vec<(Name, usize)> {
        let oldest = *RELEASES.start();
        let release = if self.classes.first().is_some_and(|it| it.release > oldest) { release() } else { oldest };
        let mut seen = FxHashSet::default();
        (self.classes.iter().filter(|class| class.role == role && class.release <= release && seen.insert(class.name)))
            .map(|class| (class.name, class.index))
            .collect()
    }

    /// The jars inside it. Callers look no deeper, as no launcher does.
    pub fn jars(&self, wanted: Role) -> Result<Vec<Arc<Archive>>, ClassError> {
        let open = |(_, file, index): &(Role, String, usize)| {
            Archive::of(format!("{}: {file}", self.place), self.unpack(*index, MAX_ARCHIVE_BYTES))
        };
        self.jars.iter().filter(|(role, ..)| *role == wanted).map(open).collect()
    }

    pub fn resource(&self, name: &str) -> Option<usize> {
        self.zip.index_for_name(&format!("{}{name}", self.root)).or_else(|| self.zip.index_for_name(name))
    }

    pub fn unpack(&self, index: usize, limit: u64) -> Result<Vec<u8>, ClassError> {
        let mut zip = self.zip.clone();
        let entry = zip.by_index(index).map_err(|cause| ClassError(cause.to_string()))?;
        let size = entry.size();
        read_all(entry, size, limit)
    }
}

fn class_at(file: &str, root: &str, is_multi_release: bool) -> Option<(Role, u16, Name)> {
    let file = file.strip_suffix(".class")?;
    let (role, file) = file.strip_prefix(root).map_or((Role::Bundled, file), |file| (Role::Own, file));
    let (release, name) = match file.strip_prefix("META-INF/versions/").filter(|_| is_multi_release) {
        // `java` reads the folder for release 8 too, though the format begins with 9.
        Some(rest) => {
            rest.split_once('/').and_then(|(it, name)| Some((it.parse().ok().filter(|&it| it >= 8)?, name)))?
        }
        None => (0, file),
    };
    let is_class = name != "module-info" && !name.starts_with("META-INF/") && !name.starts_with("__MACOSX/");
    is_class.then(|| (role, release, Name::new(name)))
}

fn jar_at(file: &str, is_aar: bool) -> Option<Role> {
    let is_library =
        LIBRARY_FOLDERS.iter().any(|folder| file.starts_with(folder)) || is_aar && file.starts_with("libs/");
    match file {
        "classes.jar" if is_aar => Some(Role::Own),
        _ => (is_library && file.ends_with(".jar")).then_some(Role::Bundled),
    }
}
