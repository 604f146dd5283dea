//! `jfence compile`: writes every class file, or none.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Component, Path, PathBuf};
use std::process::ExitCode;

use tempfile::TempPath;

use super::Failure;
use crate::classfile::RELEASES;
use crate::compiler::Compiled;
use crate::runtime::Postponed;
use crate::semantics::Dialect;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: super::input::Input,

    /// The folder to write into, with a folder inside it for each package. It is made if it is missing
    #[arg(short = 'd', long, value_name = "DIR")]
    destination: PathBuf,

    /// Refuse newer features than this Java's, and write its class files [default: 17, unless the code needs more]
    #[arg(long, value_name = "17..25", value_parser = release)]
    release: Option<u16>,
}

fn release(text: &str) -> Result<u16, String> {
    let (first, last) = RELEASES.into_inner();
    text.parse()
        .ok()
        .filter(|release| RELEASES.contains(release))
        .ok_or(format!("jfence compiles Java {first} to {last}"))
}

pub fn run(mut arguments: Arguments) -> Result<ExitCode, Failure> {
    arguments.input.dialect = Dialect { release: arguments.release, is_strict: true, has_marks: false };
    let program = arguments.input.load()?;
    if program.compiled().next().is_none() {
        return Err(Failure::Input(
            "there is nothing to compile: no class is declared in a .java file of the input".into(),
        ));
    }
    // Declared first, so that a Ctrl-C takes effect only when the staged files are gone.
    let termination = Postponed::begin();
    let mut staging = Staging::default();
    for compiled in program.compiled() {
        let path = class_file(&arguments.destination, compiled)?;
        staging.add(&path, &compiled.bytes).map_err(|cause| cannot_write(&path, &cause))?;
        if termination.is_requested() {
            return Ok(ExitCode::FAILURE);
        }
    }
    staging.commit()?;
    Ok(ExitCode::SUCCESS)
}

fn class_file(folder: &Path, compiled: &Compiled) -> Result<PathBuf, Failure> {
    let relative = PathBuf::from(format!("{}.class", compiled.class.name));
    if relative.components().all(|part| matches!(part, Component::Normal(_))) {
        Ok(folder.join(relative))
    } else {
        Err(Failure::Input(format!("{} is not a name for a file in {}", relative.display(), folder.display())))
    }
}

fn cannot_write(path: &Path, cause: &io::Error) -> Failure {
    Failure::Input(format!("cannot write {}: {cause}", path.display()))
}

/// Files that are complete, under temporary names beside their places. Dropping it removes them.
#[derive(Default)]
struct Staging {
    files: Vec<(TempPath, PathBuf)>,
    new_folders: Vec<PathBuf>,
}

impl Staging {
    fn add(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let folder = path.parent().unwrap_or(path);
        self.make_folder(folder)?;
        // Whatever would stop the renaming is found now, while nothing has been replaced.
        match path.symlink_metadata() {
            Ok(existing) if existing.is_dir() => return Err(ErrorKind::IsADirectory.into()),
            Err(cause) if cause.kind() != ErrorKind::NotFound => return Err(cause),
            _ => {}
        }
        let (mut file, temporary) =
            tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?.into_parts();
        file.write_all(bytes)?;
        self.files.push((temporary, path.to_owned()));
        Ok(())
    }

    fn make_folder(&mut self, folder: &Path) -> io::Result<()> {
        let missing = folder.ancestors().take_while(|folder| !folder.as_os_str().is_empty() && !folder.exists());
        let missing: Vec<PathBuf> = missing.map(Path::to_owned).collect();
        if missing.is_empty() {
            return Ok(());
        }
        self.new_folders.extend(missing.into_iter().rev());
        fs::create_dir_all(folder)
    }

    fn commit(mut self) -> Result<(), Failure> {
        for (temporary, path) in self.files.drain(..) {
            temporary.persist(&path).map_err(|failed| cannot_write(&path, &failed.error))?;
        }
        self.new_folders.clear();
        Ok(())
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        self.files.clear();
        for folder in self.new_folders.iter().rev() {
            // One that another process has put something in is no longer ours to remove.
            let _ = fs::remove_dir(folder);
        }
    }
}
