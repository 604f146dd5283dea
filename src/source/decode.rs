//! Bytes on disk to source text.

use std::sync::Arc;

use super::{Diagnostic, SourceFile, Span};

/// The largest source file that jfence reads.
pub const MAX_SOURCE_BYTES: usize = 16 << 20;

/// The value of `--encoding`. A byte-order mark overrides it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Default for Encoding {
    fn default() -> Encoding {
        Encoding(encoding_rs::UTF_8)
    }
}

impl Encoding {
    pub fn name(self) -> &'static str {
        self.0.name()
    }
}

impl std::str::FromStr for Encoding {
    type Err = String;

    fn from_str(label: &str) -> Result<Encoding, String> {
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())
            .map(Encoding)
            .ok_or_else(|| "unknown encoding; try UTF-8, UTF-16LE, GBK, Big5, Shift_JIS, EUC-KR or windows-1252".into())
    }
}

impl SourceFile {
    /// Decodes a file's contents. The caller need read no more than one byte past [`MAX_SOURCE_BYTES`].
    pub fn decode(name: &str, bytes: &[u8], encoding: Encoding) -> Result<Arc<SourceFile>, Diagnostic> {
        if bytes.len() > MAX_SOURCE_BYTES {
            let message = format!("this file is larger than the limit of {} MiB", MAX_SOURCE_BYTES >> 20);
            return Err(Diagnostic::new(&SourceFile::new(name, ""), Span::default(), message));
        }
        let (text, used, malformed) = encoding.0.decode(bytes);
        let file = SourceFile::new(name, text.into_owned());
        if !malformed {
            return Ok(file);
        }
        let offset = file.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        Err(Diagnostic::new(&file, Span::point(offset as u32), format!("this file is not valid {}", used.name()))
            .with_hint("name its encoding with --encoding, as in `--encoding GBK` or `--encoding windows-1252`"))
    }
}

/// How a file holds its text, so that other text can be held in the same way.
#[derive(Clone, Copy)]
pub struct Stored {
    encoding: &'static encoding_rs::Encoding,
    has_mark: bool,
}

impl Stored {
    pub fn of(bytes: &[u8], given: Encoding) -> Stored {
        let marked = encoding_rs::Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
        Stored { encoding: marked.unwrap_or(given.0), has_mark: marked.is_some() }
    }

    /// A patch cannot be in UTF-16.
    pub fn for_patch(self) -> Stored {
        let encoding = self.encoding.output_encoding();
        Stored { encoding, has_mark: self.has_mark && encoding == self.encoding }
    }

    /// The text of a whole file, after its byte-order mark if it has one.
    pub fn marked(self, text: &str) -> String {
        if self.has_mark { format!("\u{feff}{text}") } else { text.to_owned() }
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        match self.encoding {
            it if it == encoding_rs::UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            it if it == encoding_rs::UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            it => it.encode(text).0.into_owned(),
        }
    }
}
