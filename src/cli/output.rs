//! Standard output, and how a command fails.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::process::ExitCode;

use crate::classfile::ClassError;
use crate::program::LoadError;
use crate::source::printable;

/// Writes to standard output. Colours reach a terminal and are left out of a pipe.
pub fn print(text: impl AsRef<str>) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    let text = text.as_ref();
    if is_coloured() || !text.contains('\x1b') {
        stdout.write_all(text.as_bytes())?;
    } else {
        stdout.write_all(anstream::adapter::strip_str(text).to_string().as_bytes())?;
    }
    stdout.flush()
}

/// Prints items as they come. After an opening, they are the elements of a JSON array.
pub struct Stream {
    pending: String,
    is_array: bool,
    count: usize,
}

impl Stream {
    pub fn new(opening: Option<String>) -> Stream {
        Stream { is_array: opening.is_some(), pending: opening.unwrap_or_default(), count: 0 }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn print(&mut self, items: impl IntoIterator<Item = String>) -> io::Result<()> {
        for item in items {
            if self.is_array {
                self.pending += if self.count == 0 { "\n" } else { ",\n" };
            }
            self.pending += &item;
            self.count += 1;
        }
        print(&self.pending)?;
        self.pending.clear();
        Ok(())
    }

    pub fn finish(self, ending: &str) -> io::Result<()> {
        print(self.pending + ending)
    }
}

pub fn is_coloured() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

/// Writes a line to standard error. If that is closed too, there is nobody left to tell.
pub fn warn(line: impl Display) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

#[derive(Debug)]
pub enum Failure {
    /// Bad input: exit status 1.
    Input(String),
    /// Bad usage: exit status 2.
    Usage(String),
    Load(LoadError),
    Output(io::Error),
}

impl Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Failure::Input(message) | Failure::Usage(message) => {
                write!(formatter, "error: {}", message.lines().map(printable).collect::<Vec<String>>().join("\n"))
            }
            Failure::Load(error) => error.fmt(formatter),
            Failure::Output(error) => write!(formatter, "error: cannot write the output: {error}"),
        }
    }
}

impl Failure {
    pub fn report(self) -> ExitCode {
        // As a shell reports a program that SIGPIPE ended. A cut-off `check` must not look like a pass.
        if matches!(&self, Failure::Output(error) if error.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::from(141);
        }
        warn(&self);
        ExitCode::from(if matches!(self, Failure::Usage(_)) { 2 } else { 1 })
    }
}

impl From<String> for Failure {
    fn from(message: String) -> Failure {
        Failure::Input(message)
    }
}

impl From<ClassError> for Failure {
    fn from(error: ClassError) -> Failure {
        Failure::Input(error.0)
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Failure {
        Failure::Load(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Output(error)
    }
}
