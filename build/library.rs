//! Embeds `library/` in the binary.
//!
//! The class names become one text and the files another, with a sorted table of offsets into both.
//! A table of numbers needs no relocation, so a class that is not used costs nothing at start-up.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

pub fn embed() -> Result<(), Box<dyn Error>> {
    println!("cargo:rerun-if-changed=library");
    let mut classes = Vec::new();
    collect(Path::new("library"), "", &mut classes)?;
    classes.sort();

    let (mut names, mut sources, mut index) = (String::new(), String::new(), Vec::new());
    for (name, path) in classes {
        let (name_start, source_start) = (names.len(), sources.len());
        names += &name;
        sources += &fs::read_to_string(path)?;
        index.push([name_start, names.len(), source_start, sources.len()]);
    }
    let folder = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(folder.join("library_names.txt"), names)?;
    fs::write(folder.join("library_sources.txt"), sources)?;
    fs::write(folder.join("library_index.rs"), format!("{index:?}"))?;
    Ok(())
}

fn collect(folder: &Path, package: &str, classes: &mut Vec<(String, PathBuf)>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = format!("{package}{}", entry.file_name().to_string_lossy());
        if entry.file_type()?.is_dir() {
            collect(&entry.path(), &format!("{name}/"), classes)?;
        } else if let Some(class) = name.strip_suffix(".java") {
            classes.push((class.to_owned(), entry.path()));
        }
    }
    Ok(())
}
