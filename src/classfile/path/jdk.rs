//! Finds the user's JDK, and the classes and resources in it.

use std::ffi::OsStr;
use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::{env, io};

use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::archive::{Archive, Role};
use super::image::Image;
use super::{MAX_FILE_BYTES, MB, at, files_ending, packages_around, read_class, read_file, real};
use crate::classfile::reader::read_module;
use crate::classfile::{Class, ClassError, descriptor};
use crate::name::Name;

pub const RELEASES: RangeInclusive<u16> = 17..=25;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum JdkChoice {
    #[default]
    None,
    /// That of `JAVA_HOME`, or else that of the `java` on the path.
    Installed,
    At(PathBuf),
}

/// Why there is no JDK to use. Its text also says how to name one.
#[derive(Debug)]
pub struct NoJdk(String);

type Found = Result<Option<Arc<Class>>, ClassError>;

pub struct Jdk {
    pub home: PathBuf,
    /// As in 17.
    pub release: u16,
    /// As in `17.0.15`.
    pub version: String,
    store: Store,
    classes: Mutex<FxHashMap<Name, Found>>,
    present: Mutex<FxHashMap<Name, bool>>,
    packages: Mutex<FxHashMap<String, Arc<Modules>>>,
}

/// Those that have a package or one below it, and whether each has classes in it.
type Modules = [(String, bool)];

enum Store {
    Image(Image),
    /// `java.base` is first, and each is opened only when those before it lack what is wanted.
    Jmods(Vec<Jmod>),
}

struct Jmod {
    module: String,
    path: PathBuf,
    opened: OnceLock<Result<Opened, ClassError>>,
}

struct Opened {
    archive: Arc<Archive>,
    packages: FxHashSet<&'static str>,
    outer_packages: FxHashSet<&'static str>,
}

impl JdkChoice {
    /// From `--jdk`, or else from the variable `JFENCE_JDK`.
    pub fn of(option: Option<&OsStr>) -> JdkChoice {
        match option.map(OsStr::to_owned).or_else(|| env::var_os("JFENCE_JDK").filter(|it| !it.is_empty())) {
            None => JdkChoice::Installed,
            Some(word) if word == "none" => JdkChoice::None,
            Some(path) => JdkChoice::At(path.into()),
        }
    }

    pub(super) fn open(&self) -> Result<Jdk, NoJdk> {
        let homes: Vec<PathBuf> = match self {
            JdkChoice::None => return Err(NoJdk("no JDK is in use".to_owned())),
            JdkChoice::At(home) => vec![home.clone()],
            JdkChoice::Installed => {
                let java_home = env::var_os("JAVA_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
                java_home.into_iter().chain(home_of_java()).collect()
            }
        };
        let mut first_failure = None;
        for home in homes {
            match Jdk::open(&home) {
                Ok(jdk) => return Ok(jdk),
                Err(cause) => first_failure.get_or_insert(format!("{} is not a usable JDK: {cause}", home.display())),
            };
        }
        Err(NoJdk(first_failure.unwrap_or_else(|| "no JDK was found".to_owned())))
    }
}

fn home_of_java() -> Option<PathBuf> {
    let launcher = format!("java{}", env::consts::EXE_SUFFIX);
    let java = env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(&launcher)).find(|it| it.is_file())?;
    Some(real(&java).parent()?.parent()?.to_owned())
}

impl Jdk {
    fn open(home: &Path) -> Result<Jdk, ClassError> {
        let facts = read_file(&home.join("release"), MB).map_err(|cause| at("its file `release`", cause))?;
        let facts = String::from_utf8_lossy(&facts);
        let version = facts.lines().find_map(|line| line.strip_prefix("JAVA_VERSION=")).unwrap_or("unknown");
        let version = version.trim().trim_matches('"').to_owned();
        let release = version.split(['.', '-', '+']).next().and_then(|it| it.parse().ok());
        let release = (release.filter(|release| RELEASES.contains(release)))
            .ok_or_else(|| ClassError(format!("its version is {version}")))?;
        let store = match Image::open(&home.join("lib/modules")) {
            Ok(image) => Store::Image(image),
            Err(_) if home.join("jmods/java.base.jmod").is_file() => Store::Jmods(Jmod::all(&home.join("jmods"))),
            Err(cause) => return Err(at("lib/modules", cause)),
        };
        let (classes, present, packages) = Default::default();
        let jdk = Jdk { home: home.to_owned(), release, version, store, classes, present, packages };
        match jdk.resource("java/lang/Object.class")? {
            Some(_) => Ok(jdk),
            None => Err(ClassError("it has no java.lang.Object".to_owned())),
        }
    }

    /// It reads no class, since the compiler asks about every type in a signature.
    pub fn contains(&self, name: Name) -> bool {
        let (Store::Image(image), true) = (&self.store, is_jdk_name(&name)) else {
            return !matches!(self.find(name), Ok(None));
        };
        let has_it = |module: &str| !matches!(image.locate(&format!("/{module}/{name}.class")), Ok(None));
        let look =
            || self.modules(descriptor::package(name)).is_ok_and(|all| all.iter().any(|(module, _)| has_it(module)));
        *self.present.lock().entry(name).or_insert_with(look)
    }

    /// An error names the JDK and the class.
    pub fn find(&self, name: Name) -> Result<Option<Arc<Class>>, ClassError> {
        if !is_jdk_name(&name) {
            return Ok(None);
        }
        if let Some(known) = self.classes.lock().get(&name) {
            return known.clone();
        }
        let file = format!("{name}.class");
        let class = self.resource(&file).and_then(|bytes| bytes.map(|bytes| read_class(bytes, name)).transpose());
        let class = class.map_err(|cause| at(format_args!("{}: {file}", self.home.display()), cause));
        self.classes.lock().entry(name).or_insert(class).clone()
    }

    /// Whether any class is in this package (`a/b`) or in one below it.
    pub fn has_package(&self, package: &str) -> bool {
        self.modules(package).is_ok_and(|modules| !modules.is_empty())
    }

    /// As in `java.base`, for `java/util`.
    pub fn module_of(&self, package: &str) -> Option<String> {
        self.modules(package).ok()?.iter().find(|(_, has_classes)| *has_classes).map(|(module, _)| module.clone())
    }

    /// A file in one of the JDK's packages, as in `java/lang/uniName.dat`.
    pub fn resource(&self, name: &str) -> Result<Option<Vec<u8>>, ClassError> {
        let Some((package, _)) = name.rsplit_once('/') else { return Ok(None) };
        let modules = self.modules(package)?;
        modules.iter().find_map(|(module, _)| self.file(module, name).transpose()).transpose()
    }

    /// The packages that code which reads `module` can use by that (JLS 7.5.5). `None` if there is no such module.
    pub fn exports(&self, module: &str) -> Option<Vec<Name>> {
        let (mut modules, mut packages, mut next) = (vec![Name::new(module)], Vec::new(), 0);
        while let Some(name) = modules.get(next) {
            let mut module = read_module(self.file(name, "module-info.class").ok()??).ok()?;
            packages.extend(module.exports);
            module.passes_on.retain(|other| !modules.contains(other));
            modules.extend(module.passes_on);
            next += 1;
        }
        Some(packages)
    }

    fn file(&self, module: &str, name: &str) -> Result<Option<Vec<u8>>, ClassError> {
        match &self.store {
            Store::Image(image) => (image.locate(&format!("/{module}/{name}")))
                .and_then(|location| location.map(|location| image.read(&location)).transpose())
                .map_err(in_image),
            Store::Jmods(jmods) => {
                jmods.iter().find(|jmod| jmod.module == module).map_or(Ok(None), |jmod| jmod.resource(name))
            }
        }
    }

    fn modules(&self, package: &str) -> Result<Arc<Modules>, ClassError> {
        if let Some(known) = self.packages.lock().get(package) {
            return Ok(known.clone());
        }
        let modules: Arc<Modules> = match &self.store {
            Store::Image(image) => image.modules(package).map_err(in_image)?.into(),
            Store::Jmods(jmods) => Jmod::modules(jmods, package)?.into(),
        };
        self.packages.lock().insert(package.to_owned(), modules.clone());
        Ok(modules)
    }
}

fn in_image(cause: io::Error) -> ClassError {
    at("lib/modules", cause)
}

impl Jmod {
    fn all(folder: &Path) -> Vec<Jmod> {
        let jmod = |path: PathBuf| {
            let module = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            Jmod { module, path, opened: OnceLock::new() }
        };
        let mut jmods: Vec<Jmod> = files_ending(folder, "jmod").into_iter().map(jmod).collect();
        jmods.sort_by_key(|jmod| jmod.module != "java.base");
        jmods
    }

    fn modules(jmods: &[Jmod], package: &str) -> Result<Vec<(String, bool)>, ClassError> {
        let mut modules = Vec::new();
        for jmod in jmods {
            let opened = jmod.opened()?;
            if opened.packages.contains(package) {
                // No other module may have classes in it.
                return Ok(vec![(jmod.module.clone(), true)]);
            }
            modules.extend(opened.outer_packages.contains(package).then(|| (jmod.module.clone(), false)));
        }
        Ok(modules)
    }

    fn opened(&self) -> Result<&Opened, ClassError> {
        let open = || {
            let archive = Archive::open(&self.path)?;
            let classes = archive.classes(Role::Own, || *RELEASES.start());
            let packages = classes.iter().filter_map(|(name, _)| packages_around(name).last()).collect();
            let outer_packages = classes.iter().flat_map(|(name, _)| packages_around(name)).collect();
            Ok(Opened { archive, packages, outer_packages })
        };
        self.opened.get_or_init(open).as_ref().map_err(ClassError::clone)
    }

    fn resource(&self, name: &str) -> Result<Option<Vec<u8>>, ClassError> {
        let archive = &self.opened()?.archive;
        archive.resource(name).map(|index| archive.unpack(index, MAX_FILE_BYTES)).transpose()
    }
}

/// Whether a JDK could have this class or package. Much of `javax` and `com.sun` is other people's.
pub fn is_jdk_name(name: &str) -> bool {
    const WHOLLY: &str = "java jdk sun org/ietf/jgss org/jcp/xml org/w3c/dom org/xml/sax netscape/javascript";
    const IN_JAVAX: &str = "accessibility annotation/processing crypto imageio lang/model management naming net print \
        rmi/ssl script security/auth security/cert security/sasl smartcardio sound sql swing tools transaction/xa \
        xml/XMLConstants xml/catalog xml/crypto xml/datatype xml/namespace xml/parsers xml/stream xml/transform \
        xml/validation xml/xpath";
    const IN_COM_SUN: &str = "accessibility beans crypto imageio jarsigner java java_cup jdi jmx jndi management \
        media/sound naming net nio org/apache org/slf4j rowset security source tools/attach tools/doclint \
        tools/example tools/javac tools/jconsole tools/jdeprscan tools/jdeps tools/jdi xml/internal";
    let is_in = |name: &str, packages: &str| {
        let mut rests = packages.split(' ').filter_map(|package| name.strip_prefix(package));
        rests.any(|rest| rest.is_empty() || rest.starts_with('/'))
    };
    is_in(name, WHOLLY)
        || name.strip_prefix("javax/").is_some_and(|rest| is_in(rest, IN_JAVAX))
        || name.strip_prefix("com/sun/").is_some_and(|rest| is_in(rest, IN_COM_SUN))
}

impl Display for Jdk {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "JDK {} at {}", self.version, self.home.display())
    }
}

impl Display for NoJdk {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (first, last) = RELEASES.into_inner();
        write!(formatter, "{}; name a JDK {first} to {last} with --jdk or JAVA_HOME", self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[ignore = "needs a JDK"]
    fn the_image_and_the_jmods_hold_the_same_classes() {
        let image = JdkChoice::Installed.open().unwrap();
        let jmods =
            Jdk { store: Store::Jmods(Jmod::all(&image.home.join("jmods"))), ..Jdk::open(&image.home).unwrap() };
        jmods.packages.lock().clear();
        for class in ["java/util/Map$Entry", "java/util/logging/Logger", "sun/misc/Unsafe", "javax/sql/RowSet"] {
            let file = format!("{class}.class");
            assert!(image.contains(class.into()) && image.resource(&file).unwrap() == jmods.resource(&file).unwrap());
        }
        for jdk in [image, jmods] {
            assert!(!jdk.contains("java/util/Nothing".into()) && !jdk.has_package("java/nothing"));
            assert!(jdk.has_package("java") && jdk.module_of("java").is_none());
            let exports = jdk.exports("java.sql").unwrap();
            assert!(exports.contains(&"java/util/logging".into()) && jdk.exports("java.nothing").is_none());
            assert_eq!(jdk.module_of("java/util/logging").unwrap(), "java.logging");
        }
    }
}
