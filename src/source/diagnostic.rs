//! Errors in source files, and how they are shown.

use std::fmt;
use std::sync::Arc;

use unicode_general_category::{GeneralCategory, get_general_category};
use unicode_width::UnicodeWidthStr;

use super::{SourceFile, Span};

/// An error at a place in a source file. `Display` renders it, with no final newline.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub file: Arc<SourceFile>,
    pub span: Span,
    pub message: String,
    pub notes: Vec<String>,
    /// How to fix it.
    pub hint: Option<String>,
}

impl Diagnostic {
    pub fn new(file: &Arc<SourceFile>, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic { file: Arc::clone(file), span, message: message.into(), notes: Vec::new(), hint: None }
    }

    pub fn with_note(mut self, note: impl Into<String>) -> Diagnostic {
        self.notes.push(note.into());
        self
    }

    pub fn with_hint(mut self, hint: impl Into<String>) -> Diagnostic {
        self.hint = Some(hint.into());
        self
    }
}

/// How many characters of a long line are shown on each side of the caret.
const CONTEXT: usize = 120;

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (line, column) = (self.file.line(self.span), self.file.column(self.span));
        write!(formatter, "{}:{line}:{column}: error: {}", printable(&self.file.name), printable(&self.message))?;
        let margin = " ".repeat(line.to_string().len().max(4));
        if let Some(text) = self.file.line_text(line).filter(|text| !text.is_empty()) {
            let (before, marked, after) = excerpt(text, column as usize - 1, self.span.range().len());
            write!(formatter, "\n{line:>4} | {before}{marked}{after}")?;
            write!(formatter, "\n{margin} | {}{}", " ".repeat(before.width()), "^".repeat(marked.width().max(1)))?;
        }
        for note in &self.notes {
            write!(formatter, "\n{margin} = note: {}", printable(note))?;
        }
        if let Some(hint) = &self.hint {
            write!(formatter, "\n{margin} = hint: {}", printable(hint))?;
        }
        Ok(())
    }
}

impl std::error::Error for Diagnostic {}

/// Splits a line around the `length` bytes that follow its first `skipped` characters, ready to print.
fn excerpt(line: &str, skipped: usize, length: usize) -> (String, String, String) {
    let offset = |characters: usize| line.char_indices().nth(characters).map_or(line.len(), |(offset, _)| offset);
    let (first, start, last) = (offset(skipped.saturating_sub(CONTEXT)), offset(skipped), offset(skipped + CONTEXT));
    let end = line.ceil_char_boundary((start + length).min(last));
    let ellipsis = |cut: bool| if cut { "..." } else { "" };
    (
        format!("{}{}", ellipsis(first > 0), printable(&line[first..start])),
        printable(&line[start..end]),
        format!("{}{}", printable(&line[end..last]), ellipsis(last < line.len())),
    )
}

/// Users' text made safe for a terminal: a tab becomes spaces, and controls and invisible formatting become escapes.
pub fn printable(text: &str) -> String {
    use GeneralCategory::{Control, Format, LineSeparator, ParagraphSeparator};
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.to_owned();
    }
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match get_general_category(character) {
            _ if character == '\t' => shown.push_str("    "),
            Control | Format | LineSeparator | ParagraphSeparator => {
                shown.push_str(&format!("\\u{:04x}", u32::from(character)));
            }
            _ => shown.push(character),
        }
    }
    shown
}
