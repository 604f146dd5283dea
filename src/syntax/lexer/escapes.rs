//! Unicode escapes, which Java translates before it looks for tokens (JLS 3.3).

use std::borrow::Cow;

/// Text with its `\uXXXX` replaced. The escape of a lone surrogate stays, since a `str` cannot hold one.
pub struct Translated<'a> {
    pub text: Cow<'a, str>,
    /// Where `text` was cut short by a `\u` without four hexadecimal digits.
    pub illegal_escape: Option<usize>,
    /// After each escape: the offset in `text`, and how many bytes it has lost so far.
    shifts: Vec<(u32, u32)>,
}

impl<'a> Translated<'a> {
    pub fn new(original: &'a str) -> Translated<'a> {
        if !original.contains("\\u") {
            return Translated { text: Cow::Borrowed(original), illegal_escape: None, shifts: Vec::new() };
        }
        let (mut text, mut shifts, mut illegal_escape) = (String::with_capacity(original.len()), Vec::new(), None);
        let mut rest = original;
        while let Some(backslash) = rest.find('\\') {
            text.push_str(&rest[..backslash]);
            rest = &rest[backslash..];
            if !rest.starts_with("\\u") {
                // The second of two backslashes starts no escape.
                let (kept, after) = rest.split_at(if rest.starts_with("\\\\") { 2 } else { 1 });
                text.push_str(kept);
                rest = after;
                continue;
            }
            let Some((unit, after)) = escape(rest) else {
                (illegal_escape, rest) = (Some(text.len()), "");
                break;
            };
            let next = escape(after);
            match char::decode_utf16([unit, next.map_or(0, |(unit, _)| unit)]).next() {
                Some(Ok(character)) => {
                    text.push(character);
                    rest = next.filter(|_| character.len_utf16() == 2).map_or(after, |(_, after)| after);
                    shifts.push((text.len() as u32, (original.len() - rest.len() - text.len()) as u32));
                }
                _ => {
                    text.push_str(&rest[..rest.len() - after.len()]);
                    rest = after;
                }
            }
        }
        text.push_str(rest);
        Translated { text: Cow::Owned(text), illegal_escape, shifts }
    }

    pub fn original_offset(&self, offset: u32) -> u32 {
        let escapes_before = self.shifts.partition_point(|&(after, _)| after <= offset);
        offset + self.shifts[..escapes_before].last().map_or(0, |&(_, lost)| lost)
    }
}

/// The code unit of the escape that starts `text`, and the text after it.
pub fn escape(text: &str) -> Option<(u16, &str)> {
    let (digits, rest) = text.strip_prefix("\\u")?.trim_start_matches('u').split_at_checked(4)?;
    Some((u16::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))?, rest))
}
