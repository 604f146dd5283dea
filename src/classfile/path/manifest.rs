//! The main section of a jar's `META-INF/MANIFEST.MF`, as the JAR File Specification defines it.

use std::path::{Path, PathBuf};

use crate::name::Name;

#[derive(Default)]
pub struct Manifest(String);

impl Manifest {
    pub fn parse(bytes: &[u8]) -> Manifest {
        // A line may be folded in the middle of a character, so lines are joined before they are decoded.
        let mut joined = Vec::new();
        let mut rest = bytes;
        while rest.first().is_some_and(|first| !b"\r\n".contains(first)) {
            let (line, after) = rest.split_at(rest.iter().position(|it| b"\r\n".contains(it)).unwrap_or(rest.len()));
            match line.strip_prefix(b" ") {
                Some(continuation) => joined.extend(continuation),
                None => joined.extend(b"\n".iter().chain(line)),
            }
            rest = after.strip_prefix(b"\r\n").or(after.get(1..)).unwrap_or_default();
        }
        Manifest(String::from_utf8_lossy(&joined).into_owned())
    }

    fn get(&self, attribute: &str) -> Option<&str> {
        let mut attributes = self.0.lines().filter_map(|line| line.split_once(": "));
        attributes.rfind(|(name, _)| name.eq_ignore_ascii_case(attribute)).map(|(_, value)| value.trim())
    }

    pub fn is_multi_release(&self) -> bool {
        self.get("Multi-Release").is_some_and(|value| value.eq_ignore_ascii_case("true"))
    }

    /// Spring Boot's `Main-Class` is its launcher, which calls the `Start-Class`.
    pub fn main_class(&self) -> Option<Name> {
        self.get("Start-Class").or(self.get("Main-Class")).map(|class| Name::new(&class.replace('.', "/")))
    }

    /// The files that `Class-Path` names from `jar`, and whether each is named as a folder.
    pub fn class_path(&self, jar: &Path) -> Vec<(PathBuf, bool)> {
        let file = |url: &str| {
            let path = match url.split_once(':').filter(|(scheme, _)| !scheme.contains('/')) {
                Some((scheme, path)) => scheme.eq_ignore_ascii_case("file").then_some(path)?,
                None => url,
            };
            let is_folder = matches!(path.rsplit('/').next(), Some("" | "." | ".."));
            Some((jar.parent()?.join(unescaped(path)?), is_folder))
        };
        self.get("Class-Path").unwrap_or_default().split_ascii_whitespace().filter_map(file).collect()
    }
}

/// `a b` for `a%20b`.
fn unescaped(url: &str) -> Option<String> {
    let mut parts = url.split('%');
    let mut bytes = parts.next()?.as_bytes().to_vec();
    for part in parts {
        let (digits, rest) = part.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(digits, 16).ok()?);
        bytes.extend(rest.as_bytes());
    }
    String::from_utf8(bytes).ok()
}
