//! Finds the ends of comments, quoted text and methods' bodies without making tokens of them.

use super::Kind;

/// Follows the tokens of a file just closely enough to know which braces open the bodies of members.
#[derive(Default)]
pub struct Outline {
    /// The brackets within which we are, other than classes' bodies. No body is skipped inside one.
    other_brackets: u32,
    /// The keyword of a class whose body is still to open.
    class: Option<Kind>,
    /// In a field's initializer, or among enum constants.
    in_value: bool,
    previous: Option<Kind>,
}

impl Outline {
    /// Takes the next token, with `record` given as its own kind wherever it occurs.
    pub fn opens_body(&mut self, kind: Kind) -> bool {
        let previous = self.previous.replace(kind);
        match kind {
            Kind::CloseBrace if self.other_brackets == 0 => self.in_value = false,
            Kind::CloseBrace | Kind::CloseParen => self.other_brackets = self.other_brackets.saturating_sub(1),
            Kind::OpenParen => self.other_brackets += 1,
            Kind::OpenBrace if self.other_brackets > 0 || self.in_value => self.other_brackets += 1,
            _ if self.other_brackets > 0 => {}
            Kind::OpenBrace => match self.class.take() {
                Some(keyword) => self.in_value = keyword == Kind::Enum,
                None => {
                    self.other_brackets += 1;
                    return matches!(previous, Some(Kind::CloseParen | Kind::Identifier));
                }
            },
            Kind::Semicolon => self.in_value = false,
            Kind::Assign => self.in_value = true,
            _ if self.in_value => {}
            Kind::Class | Kind::Interface | Kind::Enum => self.class = Some(kind),
            Kind::Identifier if previous == Some(Kind::Record) => self.class = previous,
            _ => {}
        }
        false
    }
}

/// The offset after the brace that closes the one at `start`.
pub fn end_of_body(text: &str, start: usize) -> Option<usize> {
    const NOTABLE: [bool; 256] = {
        let mut table = [false; 256];
        (table[b'{' as usize], table[b'}' as usize], table[b'/' as usize]) = (true, true, true);
        (table[b'"' as usize], table[b'\'' as usize]) = (true, true);
        table
    };
    let bytes = text.as_bytes();
    let (mut offset, mut depth) = (start + 1, 1);
    while depth > 0 {
        while !NOTABLE[*bytes.get(offset)? as usize] {
            offset += 1;
        }
        match bytes[offset] {
            b'{' => (offset, depth) = (offset + 1, depth + 1),
            b'}' => (offset, depth) = (offset + 1, depth - 1),
            b'/' if matches!(bytes.get(offset + 1), Some(b'/' | b'*')) => offset = end_of_comment(text, offset)?,
            b'/' => offset += 1,
            _ => offset = end_of_quoted(bytes, offset)?,
        }
    }
    Some(offset)
}

/// The offset after the comment that opens at `start`.
pub fn end_of_comment(text: &str, start: usize) -> Option<usize> {
    let bytes = text.as_bytes();
    if bytes[start + 1] == b'/' {
        let length = bytes[start..].iter().position(|byte| matches!(byte, b'\n' | b'\r'));
        return Some(length.map_or(bytes.len(), |length| start + length));
    }
    let inside = &text[start + 2..];
    let (slash, _) = inside.match_indices('/').find(|&(slash, _)| inside[..slash].ends_with('*'))?;
    Some(start + 2 + slash + 1)
}

/// The offset after the character, string or text block that opens at `start`.
pub fn end_of_quoted(bytes: &[u8], start: usize) -> Option<usize> {
    let is_block = bytes[start..].starts_with(b"\"\"\"");
    let quote = &bytes[start..start + if is_block { 3 } else { 1 }];
    let mut offset = start + quote.len();
    loop {
        match *bytes.get(offset)? {
            b'\n' | b'\r' if !is_block => return None,
            b'\\' if matches!(bytes.get(offset + 1), Some(b'\\' | b'"' | b'\'')) => offset += 2,
            byte if byte == quote[0] && bytes[offset..].starts_with(quote) => return Some(offset + quote.len()),
            _ => offset += 1,
        }
    }
}
