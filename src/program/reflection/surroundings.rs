//! What a program may read of its class path and its JDK. A file's bytes are the characters of a string.

use std::path::{Component, Path};

use super::Answer;
use crate::classfile::descriptor;
use crate::name::Name;
use crate::program::{Origin, Program, is_internal};

impl Program {
    /// A type that the program may ask for by its descriptor.
    pub(super) fn find_type(&self, described: &str) -> Answer {
        let is_visible = |class: Name| {
            // Our own library has helpers in the JDK's packages.
            let is_stand_in = self.origin(class) == Some(Origin::Library) && class.starts_with("java/");
            !is_internal(&class)
                && self.check_loadable(class).is_ok()
                && (!is_stand_in || self.library.platform().jdk().is_none_or(|jdk| jdk.contains(class)))
        };
        let is_valid = described == "V" || descriptor::is_field_descriptor(described);
        let element = || descriptor::class_of(described.trim_start_matches('['));
        if is_valid && element().is_none_or(|class| descriptor::is_class_name(&class) && is_visible(class)) {
            Answer::Type(described.into())
        } else {
            Answer::Null
        }
    }

    /// The JDK's file of this name comes first, and then the class path's.
    pub(super) fn resource(&self, name: &str, index: usize) -> Answer {
        let in_jdk = self.library.platform().jdk().and_then(|jdk| jdk.resource(name).ok()?);
        let compiled = name.strip_suffix(".class").and_then(|class| self.compiled.get(&class.into()));
        let mut all = (in_jdk.into_iter().chain(compiled.map(|compiled| compiled.bytes.clone())))
            .chain(self.resources(name).filter_map(Result::ok));
        bytes(all.nth(index))
    }

    /// One of the JDK's own data files, such as its time zones.
    pub(super) fn jdk_file(&self, path: &str) -> Answer {
        let home = self.library.platform().jdk().map(|jdk| &jdk.home);
        let inner = home.and_then(|home| Path::new(path).strip_prefix(home).ok());
        let is_inside = inner.is_some_and(|inner| inner.components().all(|part| matches!(part, Component::Normal(_))));
        let file = is_inside.then(|| std::fs::read(path).ok()).flatten();
        // Its settings are nearly all comments, which the checker would read a character at a time.
        let without_comments = |file: Vec<u8>| {
            let lines = file.split_inclusive(|&byte| byte == b'\n');
            lines.filter(|line| !line.starts_with(b"#")).flatten().copied().collect()
        };
        bytes(if inner.is_some_and(|inner| inner.starts_with("conf")) { file.map(without_comments) } else { file })
    }

    pub(super) fn property(&self, key: &str) -> Answer {
        let jdk = self.library.platform().jdk();
        let value = match key {
            "java.home" => jdk.map(|jdk| jdk.home.display().to_string()),
            "java.version" => jdk.map(|jdk| jdk.version.clone()),
            "java.specification.version" => jdk.map(|jdk| jdk.release.to_string()),
            "os.arch" => Some(std::env::consts::ARCH.replace("x86_64", "amd64")),
            "user.dir" => std::env::current_dir().ok().map(|folder| folder.display().to_string()),
            "user.timezone" => std::env::var("TZ").ok().or_else(|| {
                let file = std::fs::read_link("/etc/localtime").ok()?;
                Some(file.to_str()?.split_once("zoneinfo/")?.1.to_owned())
            }),
            _ => None,
        };
        value.map_or(Answer::Null, Answer::Text)
    }
}

fn bytes(file: Option<Vec<u8>>) -> Answer {
    file.map_or(Answer::Null, |bytes| Answer::Text(bytes.into_iter().map(char::from).collect()))
}
