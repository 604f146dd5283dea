//! Source files, positions in them, and diagnostics.

mod decode;
mod diagnostic;

use std::sync::{Arc, OnceLock};

pub use decode::{Encoding, MAX_SOURCE_BYTES, Stored};
pub use diagnostic::{Diagnostic, printable};

/// A range of bytes in the text of one [`SourceFile`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// Offsets fit in 32 bits because of [`MAX_SOURCE_BYTES`].
    pub fn new(start: usize, end: usize) -> Span {
        Span { start: start as u32, end: end as u32 }
    }

    /// The empty span at `offset`.
    pub fn point(offset: u32) -> Span {
        Span { start: offset, end: offset }
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    /// The last byte: the closing brace of a block.
    pub fn last(self) -> Span {
        Span { start: self.end.saturating_sub(1), end: self.end }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// The decoded text of a Java file.
pub struct SourceFile {
    /// The path as the user gave it.
    pub name: String,
    pub text: std::borrow::Cow<'static, str>,
    line_starts: OnceLock<Vec<u32>>,
}

impl SourceFile {
    pub fn new(name: impl Into<String>, text: impl Into<std::borrow::Cow<'static, str>>) -> Arc<SourceFile> {
        Arc::new(SourceFile { name: name.into(), text: text.into(), line_starts: OnceLock::new() })
    }

    pub fn slice(&self, span: Span) -> &str {
        &self.text[span.range()]
    }

    /// The line, counted from 1, on which `span` starts.
    pub fn line(&self, span: Span) -> u32 {
        self.line_starts().partition_point(|&start| start <= span.start) as u32
    }

    /// The column, counted from 1 in characters, at which `span` starts.
    pub fn column(&self, span: Span) -> u32 {
        let start = self.line_starts()[self.line(span) as usize - 1] as usize;
        let width = span.start as usize - start;
        self.text[start..].char_indices().take_while(|&(offset, _)| offset < width).count() as u32 + 1
    }

    /// The text of a line, counted from 1, without its terminator.
    pub fn line_text(&self, line: u32) -> Option<&str> {
        let start = *self.line_starts().get((line as usize).checked_sub(1)?)?;
        self.text[start as usize..].split(['\n', '\r']).next()
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let mut starts = vec![0];
            for (offset, &byte) in bytes.iter().enumerate() {
                if byte == b'\n' || (byte == b'\r' && bytes.get(offset + 1) != Some(&b'\n')) {
                    starts.push(offset as u32 + 1);
                }
            }
            starts
        })
    }
}

impl std::fmt::Debug for SourceFile {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.name)
    }
}
