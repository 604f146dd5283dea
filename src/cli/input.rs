//! The arguments that say which program a command works on.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use super::Failure;
use crate::program::{Inputs, Program};
use crate::source::Encoding;

#[derive(clap::Args)]
pub struct Input {
    /// .java, .class, .jar or .jmod files, or folders of them
    #[arg(required = true, value_name = "INPUT")]
    paths: Vec<PathBuf>,

    /// Jars, jmods and folders of classes that are only looked up, separated as in PATH. `-cp` means the same
    #[arg(long, visible_alias = "cp", alias = "classpath", value_name = "PATHS")]
    class_path: Vec<OsString>,

    /// The encoding of source files that have no byte-order mark [default: UTF-8]
    #[arg(long)]
    encoding: Option<Encoding>,
}

impl Input {
    /// The arguments that name the same program.
    pub fn words(&self) -> Vec<String> {
        let mut words: Vec<String> = self.paths.iter().map(|path| path.display().to_string()).collect();
        words.extend(self.class_path.iter().map(|entry| format!("--class-path={}", entry.display())));
        words.extend(self.encoding.map(|encoding| format!("--encoding={}", encoding.name())));
        words
    }

    /// An input after the first that is neither a file nor named like one.
    pub fn stray_word(&self) -> Option<String> {
        let stray = self.paths[1..].iter().find(|path| path.extension().is_none() && !path.exists());
        stray.map(|path| path.display().to_string())
    }

    /// The program, unless any of its files is unreadable.
    pub fn load(&self) -> Result<Arc<Program>, Failure> {
        let program = self.load_what_is_readable()?;
        match program.unreadable().first() {
            Some(cause) => Err(cause.clone().into()),
            None => Ok(program),
        }
    }

    /// The caller reports [`Program::unreadable`].
    pub fn load_what_is_readable(&self) -> Result<Arc<Program>, Failure> {
        let entries = self.class_path.iter().flat_map(std::env::split_paths);
        let inputs = Inputs {
            paths: self.paths.clone(),
            sources: Vec::new(),
            class_path: entries.filter(|entry| !entry.as_os_str().is_empty()).collect(),
            encoding: self.encoding.unwrap_or_default(),
        };
        Ok(Arc::new(Program::load(&inputs)?))
    }
}
