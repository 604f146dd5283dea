//! Turns the paths that a user gives into a program.

use std::fmt::{self, Display};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;
use walkdir::WalkDir;

use super::{Compiled, Preference, Program, sources};
use crate::classfile::{Clash, ClassError, ClassPath, JdkChoice};
use crate::compiler::{Library, Platform};
use crate::name::Name;
use crate::semantics::Dialect;
use crate::source::{Diagnostic, Encoding, MAX_SOURCE_BYTES, SourceFile, printable};

#[derive(Clone, Default)]
pub struct Inputs {
    /// Source files, class files, archives, and folders of them.
    pub paths: Vec<PathBuf>,
    /// Sources that are not in files. Each stands in for any file of its name.
    pub sources: Vec<Arc<SourceFile>>,
    /// As for `java -cp`: `lib/*` means the jars in `lib`, and an entry need not exist.
    pub class_path: Vec<PathBuf>,
    pub jdk: JdkChoice,
    pub preference: Preference,
    pub encoding: Encoding,
    pub dialect: Dialect,
}

#[derive(Debug)]
pub enum LoadError {
    /// It names the file.
    File(String),
    Source(Vec<Diagnostic>),
}

impl Display for LoadError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            LoadError::File(message) => write!(formatter, "error: {}", printable(message)),
            LoadError::Source(diagnostics) => {
                for diagnostic in diagnostics {
                    writeln!(formatter, "{}", diagnostic.to_string().trim_end())?;
                }
                write!(formatter, "{} error{}", diagnostics.len(), if diagnostics.len() == 1 { "" } else { "s" })
            }
        }
    }
}

impl std::error::Error for LoadError {}

impl From<ClassError> for LoadError {
    fn from(error: ClassError) -> LoadError {
        LoadError::File(error.0)
    }
}

fn at(path: &Path, cause: impl Display) -> LoadError {
    LoadError::File(format!("{}: {cause}", path.display()))
}

const ARCHIVES: [&str; 4] = ["jar", "jmod", "war", "aar"];

#[derive(Default)]
struct Gathered {
    source_files: Vec<PathBuf>,
    classes: Vec<Name>,
    path: ClassPath,
    unreadable: Vec<ClassError>,
}

impl Program {
    /// Compiles the sources, and finds out which classes the other files hold.
    pub fn load(inputs: &Inputs) -> Result<Program, LoadError> {
        let mut gathered = Gathered { path: ClassPath::new(inputs.jdk.clone()), ..Gathered::default() };
        if let JdkChoice::At(_) = inputs.jdk {
            gathered.path.jdk().map_err(|cause| LoadError::File(cause.to_string()))?;
        }
        for path in &inputs.paths {
            gathered.add(path)?;
        }
        gathered.path.add_entries(&inputs.class_path)?;
        let mut files = read_sources(&gathered.source_files, inputs.encoding)?;
        files.retain(|file| inputs.sources.iter().all(|source| source.name != file.name));
        files.extend(inputs.sources.iter().cloned());

        let path = Arc::new(gathered.path);
        let (compiled, platform) = sources::compile(&files, &path, inputs)?;
        let mut names = gathered.classes;
        names.extend(compiled.iter().map(|compiled| compiled.class.name));
        names.sort();
        names.dedup();
        let mut program = Program {
            library: Library::new(platform),
            inputs: names,
            clashes: clashes(&path, &compiled, &inputs.paths),
            compiled: compiled.into_iter().map(|compiled| (compiled.class.name, compiled)).collect(),
            path,
            unreadable: gathered.unreadable,
            generated: Default::default(),
            call_sites: Default::default(),
            asks_for_proxies: Default::default(),
            purposes: Default::default(),
            supertypes: Default::default(),
        };
        if inputs.preference == Preference::Own
            && inputs.jdk != JdkChoice::None
            && !program.uses_jdk()
            && program.needs_more_than_own()
            && let Some(platform) = Platform::with_jdk(&program.path)
        {
            (program.library, program.supertypes) = (Library::new(platform), Default::default());
        }
        Ok(program)
    }

    /// A program of one source file.
    pub fn of_source(name: &str, text: &str) -> Result<Program, LoadError> {
        Program::load(&Inputs { sources: vec![SourceFile::new(name, text.to_owned())], ..Inputs::default() })
    }
}

/// A folder often holds sources beside what javac made of them, and that is no clash.
fn clashes(path: &ClassPath, compiled: &[Compiled], inputs: &[PathBuf]) -> Vec<Clash> {
    let input_of = |file: &str| inputs.iter().position(|input| Path::new(file).starts_with(input));
    let with_sources = compiled.iter().filter_map(|Compiled { class, bytes, source, .. }| {
        let ignored = path.file_that_differs(class.name, bytes)?;
        let is_apart = input_of(&ignored).is_some_and(|input| Some(input) != input_of(&source.name));
        is_apart.then(|| Clash { class: class.name, used: source.name.to_string(), ignored })
    });
    with_sources.chain(path.clashes().iter().cloned()).collect()
}

impl Gathered {
    fn add(&mut self, path: &Path) -> Result<(), LoadError> {
        if path.metadata().map_err(|cause| at(path, cause))?.is_dir() {
            return self.add_folder(path);
        }
        match ending(path).as_str() {
            "java" => self.source_files.push(path.to_owned()),
            "class" => self.classes.push(self.path.add_input_class(path)?),
            ending if ending == "zip" || ARCHIVES.contains(&ending) => {
                self.classes.extend(self.path.add_input_archive(path)?);
            }
            _ => return Err(at(path, "an input must be a .java, .class, .jar, .jmod, .war or .aar file, or a folder")),
        }
        Ok(())
    }

    fn add_folder(&mut self, folder: &Path) -> Result<(), LoadError> {
        self.path.add_input_folder(folder);
        let mut is_empty = true;
        let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.path())) {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => match (error.path(), error.io_error()) {
                    (Some(path), Some(cause)) if !is_idle_link(path) => return Err(at(path, cause)),
                    // A link to a folder above it adds nothing.
                    _ => continue,
                },
            };
            let path = entry.path();
            match ending(path).as_str() {
                _ if !path.is_file() || path.file_stem().is_some_and(|stem| stem == "module-info") => {
                    continue;
                }
                "java" => self.source_files.push(path.to_owned()),
                "class" => match self.path.add_input_class(path) {
                    Ok(name) => self.classes.push(name),
                    Err(cause) => self.unreadable.push(cause),
                },
                ending if ARCHIVES.contains(&ending) => match self.path.add_input_archive(path) {
                    Ok(names) => self.classes.extend(names),
                    Err(cause) => self.unreadable.push(cause),
                },
                _ => continue,
            }
            is_empty = false;
        }
        if is_empty { Err(at(folder, "this folder holds no .java, .class, .jar or .jmod file")) } else { Ok(()) }
    }
}

/// macOS may leave `._X.java` beside `X.java`, and editors keep old copies in hidden folders.
fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Whether it is a link that leads nowhere, and is not named as an input would be.
fn is_idle_link(path: &Path) -> bool {
    let is_input = !is_hidden(path) && ["java", "class"].iter().chain(&ARCHIVES).any(|it| *it == ending(path));
    !is_input && path.is_symlink() && !path.exists()
}

fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn read_sources(paths: &[PathBuf], encoding: Encoding) -> Result<Vec<Arc<SourceFile>>, LoadError> {
    let mut seen = FxHashSet::default();
    let (mut files, mut diagnostics) = (Vec::new(), Vec::new());
    for path in paths.iter().filter(|path| seen.insert(path.canonicalize().unwrap_or_else(|_| path.to_path_buf()))) {
        // One byte past the limit is enough for the decoder to refuse it.
        let mut bytes = Vec::new();
        (std::fs::File::open(path).and_then(|file| file.take(MAX_SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes)))
            .map_err(|cause| at(path, cause))?;
        match SourceFile::decode(&path.to_string_lossy(), &bytes, encoding) {
            Ok(file) => files.push(file),
            Err(diagnostic) => diagnostics.push(diagnostic),
        }
    }
    if diagnostics.is_empty() { Ok(files) } else { Err(LoadError::Source(diagnostics)) }
}
