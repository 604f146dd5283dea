//! Runs `jfence`, and the JDK's tools, in a scratch folder.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// A path in the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The `.java` files in a folder of the repository, in order of name.
pub fn java_files(folder: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(repository(folder)).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = entries.filter(|path| path.extension().is_some_and(|ending| ending == "java")).collect();
    assert!(!files.is_empty(), "no programs in {folder}");
    files.sort();
    files
}

/// The folder of the `java` on the path, for `--jdk`. Without that option, tests use no JDK.
pub fn jdk() -> String {
    let settings = Scratch::new().run("java", ["-XshowSettings:properties", "-version"]).stderr;
    settings.lines().find_map(|line| line.trim().strip_prefix("java.home = ")).unwrap().to_owned()
}

/// Runs `jfence` at the root of the repository.
pub fn jfence(arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Finished {
    run_in(&repository(""), env!("CARGO_BIN_EXE_jfence"), arguments)
}

fn run_in(folder: &Path, program: &str, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Finished {
    let mut command = Command::new(program);
    let output = command.args(arguments).env("JFENCE_JDK", "none").current_dir(folder).stdin(Stdio::null()).output();
    let output = output.unwrap_or_else(|error| panic!("cannot start {program}: {error}"));
    Finished {
        status: output.status.code(),
        stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
        stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
    }
}

#[derive(Debug)]
pub struct Finished {
    /// `None` if a signal ended it.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Finished {
    /// Asserts the exit status.
    #[track_caller]
    pub fn exits(self, status: i32) -> Finished {
        assert_eq!(self.status, Some(status), "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts success, and gives standard output.
    #[track_caller]
    pub fn output(self) -> String {
        self.exits(0).stdout
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error} in {self:?}"))
    }
}

/// A folder that is deleted with its owner.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Scratch {
        Scratch(tempfile::tempdir().unwrap())
    }

    /// A new folder that holds one file.
    pub fn with(name: &str, contents: impl AsRef<[u8]>) -> Scratch {
        let scratch = Scratch::new();
        scratch.write(name, contents);
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn jfence(&self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Finished {
        self.run(env!("CARGO_BIN_EXE_jfence"), arguments)
    }

    /// Runs another program, such as `javac`, in the folder.
    pub fn run(&self, program: &str, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Finished {
        run_in(self.0.path(), program, arguments)
    }
}
