//! The arguments that say which program a command works on.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use super::{Failure, output};
use crate::classfile::{Clash, JdkChoice};
use crate::program::{Inputs, Preference, Program};
use crate::semantics::Dialect;
use crate::source::{Encoding, SourceFile, printable};

#[derive(clap::Args)]
pub struct Input {
    /// .java, .class, .jar, .jmod, .war or .aar files, or folders of them
    #[arg(required = true, value_name = "INPUT")]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    lookup: Lookup,

    #[arg(skip)]
    pub dialect: Dialect,

    /// Each stands in for the file of its name.
    #[arg(skip)]
    pub sources: Vec<Arc<SourceFile>>,
}

/// How the inputs are read, and where other classes are found.
#[derive(Clone, clap::Args)]
pub struct Lookup {
    /// Jars and folders of classes that are only looked up, as for java: 'classes:lib/*'. `-cp` means the same
    #[arg(long, visible_alias = "cp", alias = "classpath", value_name = "PATHS")]
    class_path: Vec<OsString>,

    /// The folder of a JDK 17 to 25, or `none` [default: JFENCE_JDK, JAVA_HOME, or that of the java on the path]
    #[arg(long, value_name = "PATH|none")]
    jdk: Option<OsString>,

    /// The encoding of source files that have no byte-order mark [default: UTF-8]
    #[arg(long)]
    encoding: Option<Encoding>,
}

impl Input {
    pub fn of(path: PathBuf, lookup: Lookup) -> Input {
        Input { paths: vec![path], lookup, dialect: Dialect::default(), sources: Vec::new() }
    }

    pub fn encoding(&self) -> Encoding {
        self.lookup.encoding.unwrap_or_default()
    }

    /// The arguments that name the same program.
    pub fn words(&self) -> Vec<String> {
        let mut words: Vec<String> = self.paths.iter().map(|path| path.display().to_string()).collect();
        words.extend(self.lookup.class_path.iter().map(|entry| format!("--class-path={}", entry.display())));
        words.extend(self.lookup.jdk.iter().map(|jdk| format!("--jdk={}", jdk.display())));
        words.extend(self.lookup.encoding.map(|encoding| format!("--encoding={}", encoding.name())));
        words
    }

    /// An input after the first that is neither a file nor named like one.
    pub fn stray_word(&self) -> Option<String> {
        let stray = self.paths[1..].iter().find(|path| path.extension().is_none() && !path.exists());
        stray.map(|path| path.display().to_string())
    }

    /// The program, unless any of its files is unreadable.
    pub fn load(&self) -> Result<Arc<Program>, Failure> {
        self.load_preferring(self.usual_preference())
    }

    /// Whoever names a JDK on the command line means it to be used.
    fn usual_preference(&self) -> Preference {
        if self.lookup.jdk.is_some() { Preference::Jdk } else { Preference::Own }
    }

    pub fn load_preferring(&self, preference: Preference) -> Result<Arc<Program>, Failure> {
        let program = self.read(preference)?;
        match program.unreadable().first() {
            Some(cause) => Err(cause.clone().into()),
            None => Ok(program),
        }
    }

    /// The caller reports [`Program::unreadable`].
    pub fn load_what_is_readable(&self) -> Result<Arc<Program>, Failure> {
        self.read(self.usual_preference())
    }

    fn read(&self, preference: Preference) -> Result<Arc<Program>, Failure> {
        let entries = self.lookup.class_path.iter().flat_map(std::env::split_paths);
        let inputs = Inputs {
            paths: self.paths.clone(),
            sources: self.sources.clone(),
            class_path: entries.collect(),
            jdk: JdkChoice::of(self.lookup.jdk.as_deref()),
            preference,
            encoding: self.encoding(),
            dialect: self.dialect,
        };
        let program = Program::load(&inputs)?;
        warn_of(if self.sources.is_empty() { program.clashes() } else { &[] });
        Ok(Arc::new(program))
    }
}

fn warn_of(clashes: &[Clash]) {
    const MOST_NAMED: usize = 5;
    for Clash { class, used, ignored } in clashes.iter().take(MOST_NAMED) {
        let text = format!("{used} and {ignored} hold different classes {}; only the first is used", class.dotted());
        output::warn(format_args!("warning: {}", printable(&text)));
    }
    if clashes.len() > MOST_NAMED {
        output::warn(format_args!("warning: {} more differ in the same way", clashes.len() - MOST_NAMED));
    }
}
