//! Finds classes in class files, folders and archives as `java` does, and reads each at most once.

mod archive;
mod image;
mod jdk;
mod manifest;

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHashSet};

use self::archive::{Archive, Role};
pub use self::jdk::{Jdk, JdkChoice, NoJdk, RELEASES, is_jdk_name};
use super::{Class, ClassError, descriptor, reader};
use crate::name::Name;

const MB: u64 = 1 << 20;
/// For one class file or resource.
const MAX_FILE_BYTES: u64 = 32 * MB;

type Found = Result<Arc<Class>, ClassError>;

/// Where a class is in several places, the one that was added first wins. Inputs are added first.
#[derive(Default)]
pub struct ClassPath {
    entries: FxHashMap<Name, Entry>,
    /// Searched by name, and never listed: a class path's folder may be a whole disk.
    roots: Vec<PathBuf>,
    found_in_roots: Mutex<FxHashMap<Name, Found>>,
    packages: OnceLock<FxHashSet<&'static str>>,
    /// Every folder and archive, for their resources.
    containers: Vec<Container>,
    /// Manifests may name each other.
    opened: FxHashSet<PathBuf>,
    /// The input archives, whose libraries come after every input.
    inputs: Vec<(PathBuf, Arc<Archive>)>,
    has_more_than_inputs: bool,
    absent: Vec<PathBuf>,
    clashes: Vec<Clash>,
    jdk_choice: JdkChoice,
    jdk: OnceLock<Result<Jdk, NoJdk>>,
}

/// Two inputs hold different classes of one name.
#[derive(Clone, Debug)]
pub struct Clash {
    pub class: Name,
    pub used: String,
    pub ignored: String,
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

enum Container {
    Folder(PathBuf),
    Archive(Arc<Archive>),
}

impl ClassPath {
    pub fn new(jdk_choice: JdkChoice) -> ClassPath {
        ClassPath { jdk_choice, ..ClassPath::default() }
    }

    /// The user's JDK, which is looked for on the first call. [`ClassPath::find`] does not search it.
    pub fn jdk(&self) -> Result<&Jdk, &NoJdk> {
        self.jdk.get_or_init(|| self.jdk_choice.open()).as_ref()
    }

    /// Gives the name of the class, which the file's own name need not match.
    pub fn add_input_class(&mut self, path: &Path) -> Result<Name, ClassError> {
        let name = name_in(path)?;
        self.insert_input(name, Location::File(path.to_owned()));
        Ok(name)
    }

    /// Gives the names of an archive's own classes. The libraries that it bundles or names are only looked up.
    pub fn add_input_archive(&mut self, path: &Path) -> Result<Vec<Name>, ClassError> {
        let archive = Archive::open(path)?;
        let classes = self.contents(&archive, Role::Own)?;
        let names = classes.iter().map(|&(name, _)| name).collect();
        classes.into_iter().for_each(|(name, location)| self.insert_input(name, location));
        self.opened.insert(real(path));
        self.inputs.push((real(path), archive));
        Ok(names)
    }

    /// Only for its resources, since its class files are added one by one.
    pub fn add_input_folder(&mut self, folder: &Path) {
        self.containers.push(Container::Folder(folder.to_owned()));
    }

    /// Follows the inputs with what they depend on, and then with the entries of `java -cp`.
    pub fn add_entries(&mut self, entries: &[PathBuf]) -> Result<(), ClassError> {
        for (path, archive) in self.inputs.clone() {
            self.add_bundled(&archive)?;
            self.add_named(&path, &archive);
        }
        for entry in entries {
            let entry = if entry.as_os_str().is_empty() { Path::new(".") } else { entry };
            if entry.file_name().is_some_and(|name| name == "*") && !entry.exists() {
                let jars = files_ending(&Path::new(".").join(entry).with_file_name(""), "jar");
                self.absent.extend(jars.is_empty().then(|| entry.to_owned()));
                jars.iter().try_for_each(|jar| self.add_entry(jar))?;
            } else {
                self.add_entry(entry)?;
            }
        }
        Ok(())
    }

    fn add_entry(&mut self, path: &Path) -> Result<(), ClassError> {
        if !path.exists() {
            self.absent.push(path.to_owned());
        } else if path.is_dir() {
            self.add_root(path);
        } else if path.extension().is_some_and(|ending| ending == "class") {
            self.insert(vec![(name_in(path)?, Location::File(path.to_owned()))]);
        } else if let Some(archive) = self.add_archive(path)? {
            self.add_named(&real(path), &archive);
        }
        Ok(())
    }

    fn add_root(&mut self, folder: &Path) {
        if self.opened.insert(real(folder)) {
            self.has_more_than_inputs = true;
            self.roots.push(folder.to_owned());
            self.containers.push(Container::Folder(folder.to_owned()));
        }
    }

    /// `None` if it was added before.
    fn add_archive(&mut self, path: &Path) -> Result<Option<Arc<Archive>>, ClassError> {
        if !self.opened.insert(real(path)) {
            return Ok(None);
        }
        let archive = Archive::open(path)?;
        let classes = self.contents(&archive, Role::Own)?;
        self.insert(classes);
        self.add_bundled(&archive)?;
        Ok(Some(archive))
    }

    fn add_bundled(&mut self, archive: &Arc<Archive>) -> Result<(), ClassError> {
        self.contents(archive, Role::Bundled).map(|classes| self.insert(classes))
    }

    /// What a manifest's `Class-Path` names comes straight after its jar. `java` passes over what it cannot open.
    fn add_named(&mut self, path: &Path, archive: &Archive) {
        let named_by = |path: &Path, archive: &Archive| archive.manifest.class_path(path).into_iter().rev();
        let mut pending: Vec<(PathBuf, bool)> = named_by(path, archive).collect();
        while let Some((path, is_folder)) = pending.pop() {
            if is_folder && path.is_dir() {
                self.add_root(&path);
            } else if path.is_file()
                && let Ok(Some(archive)) = self.add_archive(&path)
            {
                pending.extend(named_by(&path, &archive));
            }
        }
    }

    /// The classes that have this role in an archive, or in the jars inside it.
    fn contents(&mut self, outer: &Arc<Archive>, role: Role) -> Result<Vec<(Name, Location)>, ClassError> {
        let jars = outer.jars(role)?;
        let mut classes = Vec::new();
        for (archive, role) in [(outer, role)].into_iter().chain(jars.iter().map(|jar| (jar, Role::Own))) {
            let found = archive.classes(role, || self.jdk().map_or(*jdk::RELEASES.end(), |jdk| jdk.release));
            classes.extend(found.into_iter().map(|(name, index)| (name, Location::Packed(archive.clone(), index))));
            self.containers.extend((role == Role::Own).then(|| Container::Archive(archive.clone())));
        }
        Ok(classes)
    }

    fn insert_input(&mut self, class: Name, location: Location) {
        match self.entries.get(&class).map(|entry| &entry.location) {
            None => drop(self.entries.insert(class, Entry { location, roots_before: 0, class: OnceLock::new() })),
            Some(first) if first.bytes().ok() == location.bytes().ok() => {}
            Some(first) => self.clashes.push(Clash { class, used: first.file(), ignored: location.file() }),
        }
    }

    fn insert(&mut self, classes: Vec<(Name, Location)>) {
        self.has_more_than_inputs |= !classes.is_empty();
        let roots_before = self.roots.len();
        for (name, location) in classes {
            self.entries.entry(name).or_insert(Entry { location, roots_before, class: OnceLock::new() });
        }
    }

    pub fn has_more_than_inputs(&self) -> bool {
        self.has_more_than_inputs
    }

    /// The entries that name nothing. As for `java`, that is no error, but it may explain one.
    pub fn absent(&self) -> &[PathBuf] {
        &self.absent
    }

    pub fn clashes(&self) -> &[Clash] {
        &self.clashes
    }

    /// The input that holds a class, if its bytes are not these.
    pub fn file_that_differs(&self, class: Name, bytes: &[u8]) -> Option<String> {
        let location = &self.entries.get(&class)?.location;
        (location.bytes().ok()? != bytes).then(|| location.file())
    }

    /// The classes that the input jars' manifests say to start.
    pub fn main_classes(&self) -> impl Iterator<Item = Name> {
        self.inputs.iter().filter_map(|(_, archive)| archive.manifest.main_class())
    }

    pub fn contains(&self, name: Name) -> bool {
        self.entries.contains_key(&name) || file_under(&self.roots, name).is_some()
    }

    /// Whether any class is in this package (`a/b`) or in one below it.
    pub fn has_package(&self, package: &str) -> bool {
        self.packages.get_or_init(|| self.entries.keys().flat_map(packages_around).collect()).contains(package)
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

    /// Every file of this name (`a/b/c.txt`), in the order in which a class loader finds them.
    pub fn resources(&self, name: &str) -> impl Iterator<Item = Result<Vec<u8>, ClassError>> {
        let stays_inside = Path::new(name).components().all(|part| matches!(part, std::path::Component::Normal(_)));
        self.containers.iter().filter(move |_| stays_inside).filter_map(move |container| {
            let location = match container {
                Container::Folder(folder) => Location::File(Some(folder.join(name)).filter(|file| file.is_file())?),
                Container::Archive(archive) => Location::Packed(archive.clone(), archive.resource(name)?),
            };
            Some(location.bytes().map_err(|cause| at(location.file(), cause)))
        })
    }
}

impl Location {
    fn file(&self) -> String {
        match self {
            Location::File(path) => path.display().to_string(),
            Location::Packed(archive, _) => archive.place.clone(),
        }
    }

    fn bytes(&self) -> Result<Vec<u8>, ClassError> {
        match self {
            Location::File(path) => read_file(path, MAX_FILE_BYTES),
            Location::Packed(archive, index) => archive.unpack(*index, MAX_FILE_BYTES),
        }
    }

    fn read(&self, name: Name) -> Found {
        self.bytes().and_then(|bytes| read_class(bytes, name)).map_err(|cause| match self {
            Location::File(_) => at(self.file(), cause),
            Location::Packed(..) => at(format_args!("{}: {name}.class", self.file()), cause),
        })
    }
}

fn read_class(bytes: Vec<u8>, name: Name) -> Found {
    match reader::read(bytes)? {
        class if class.name == name => Ok(Arc::new(class)),
        class => Err(ClassError(format!("it holds {}, not {}", class.name.dotted(), name.dotted()))),
    }
}

fn name_in(path: &Path) -> Result<Name, ClassError> {
    read_file(path, MAX_FILE_BYTES).and_then(reader::read_name).map_err(|cause| at(path.display(), cause))
}

/// `a` and `a/b`, for `a/b/X`.
fn packages_around(name: &Name) -> impl Iterator<Item = &'static str> + use<> {
    let name = name.as_str();
    name.match_indices('/').map(|(end, _)| &name[..end])
}

fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// In order of name. macOS may leave `._a.jar` beside `a.jar`.
fn files_ending(folder: &Path, ending: &str) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut files: Vec<PathBuf> = (entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"._")))
        .map(|entry| entry.path())
        .filter(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending)) && path.is_file())
        .collect();
    files.sort();
    files
}

fn file_under(roots: &[PathBuf], name: Name) -> Option<PathBuf> {
    let mut files = roots.iter().map(|root| root.join(format!("{name}.class")));
    files.find(|file| descriptor::is_class_name(&name) && file.is_file())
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
