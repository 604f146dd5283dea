//! `jfence compile`: writes every class file, or none.

use std::path::{Component, Path, PathBuf};
use std::process::ExitCode;

use super::Failure;
use super::staging::{Staging, cannot_write};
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
