//! What the page asks, and what it is told. `playground/src/protocol.ts` is the other side.

use serde::{Deserialize, Serialize};

use crate::program::LoadError;
use crate::source::{Diagnostic, printable};

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Request {
    Choices,
    List(Task),
    Check(Task),
    Fix(Task),
    Relax(Task),
    /// Of the last check.
    Explain {
        topic: String,
    },
}

#[derive(Deserialize)]
pub struct Task {
    pub file: File,
    pub settings: Settings,
}

#[derive(Deserialize)]
pub struct File {
    pub name: String,
    pub text: String,
}

#[derive(Serialize, Deserialize)]
pub struct Settings {
    pub targets: Vec<String>,
    pub models: Vec<String>,
    pub strategy: String,
    #[serde(default, rename = "keepsGoing")]
    pub keeps_going: bool,
}

/// Any number of `Progress` come before the answer.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Message {
    Progress {
        text: String,
    },
    Choices {
        targets: Vec<&'static str>,
        models: Vec<&'static str>,
        strategies: Vec<&'static str>,
        defaults: Box<Settings>,
    },
    Markup {
        html: String,
    },
    Checked {
        summary: String,
        html: String,
        report: serde_json::Value,
    },
    /// With the new source, if it has changed.
    Advised {
        summary: String,
        html: String,
        text: Option<String>,
    },
    Problems {
        problems: Vec<Problem>,
    },
    Refusal {
        text: String,
    },
}

/// Offsets count UTF-16 units, as the editor does.
#[derive(Serialize)]
pub struct Problem {
    from: usize,
    to: usize,
    line: u32,
    message: String,
}

impl Problem {
    fn new(Diagnostic { file, span, message, notes, hint }: &Diagnostic) -> Problem {
        let units = |offset: u32| file.text[..file.text.floor_char_boundary(offset as usize)].encode_utf16().count();
        let lines: Vec<String> = [message].into_iter().chain(notes).chain(hint).map(|line| printable(line)).collect();
        Problem { from: units(span.start), to: units(span.end), line: file.line(*span), message: lines.join("\n") }
    }
}

impl From<LoadError> for Message {
    fn from(error: LoadError) -> Message {
        match error {
            LoadError::File(text) => text.into(),
            LoadError::Source(errors) => Message::Problems { problems: errors.iter().map(Problem::new).collect() },
        }
    }
}

impl From<String> for Message {
    fn from(text: String) -> Message {
        Message::Refusal { text }
    }
}

impl From<crate::Error> for Message {
    fn from(error: crate::Error) -> Message {
        error.to_string().into()
    }
}
