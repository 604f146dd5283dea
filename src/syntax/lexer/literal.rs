//! The values of literals (JLS 3.10).

use super::{LiteralKind, escapes};
use crate::classfile::JavaString;
use crate::syntax::Literal;

/// Why a literal has no value.
pub struct Malformed {
    pub message: &'static str,
    pub hint: Option<&'static str>,
    /// Bytes from the start of the literal.
    pub offset: usize,
}

fn malformed(message: &'static str, hint: Option<&'static str>) -> Malformed {
    Malformed { message, hint, offset: 0 }
}

pub fn value(kind: LiteralKind, text: &str) -> Result<Literal, Malformed> {
    match kind {
        LiteralKind::True => Ok(Literal::Boolean(true)),
        LiteralKind::False => Ok(Literal::Boolean(false)),
        LiteralKind::Null => Ok(Literal::Null),
        LiteralKind::Integer => integer(text, false),
        LiteralKind::NegativeInteger => {
            integer(text.rsplit(|c: char| !c.is_ascii_alphanumeric() && c != '_').next().unwrap_or(text), true)
        }
        LiteralKind::Floating => floating(text),
        LiteralKind::Character => match *unescape(&text[1..text.len() - 1], 1)? {
            [unit] => Ok(Literal::Char(unit)),
            [] => Err(malformed("empty character literal", None)),
            _ => Err(malformed("unclosed character literal", Some("a string takes double quotes"))),
        },
        LiteralKind::String => Ok(Literal::String(JavaString(unescape(&text[1..text.len() - 1], 1)?.into()))),
        LiteralKind::TextBlock => text_block(&text[3..text.len() - 3]),
    }
}

fn integer(text: &str, negative: bool) -> Result<Literal, Malformed> {
    let is_long = text.ends_with(['l', 'L']);
    let text = text.trim_end_matches(['l', 'L']);
    let (radix, digits) = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &text[2..]),
        [b'0', b'b' | b'B', ..] => (2, &text[2..]),
        [b'0', _, ..] => (8, text),
        _ => (10, text),
    };
    check_underscores(digits, radix.max(10))?;
    let too_large = |hint| malformed("integer number too large", hint);
    let mut magnitude: u64 = 0;
    for digit in digits.chars().filter(|&digit| digit != '_') {
        let digit = digit.to_digit(radix).ok_or_else(|| match radix {
            8 => malformed("illegal digit in an octal number", Some("a leading 0 makes a number octal")),
            _ => malformed("illegal digit in a binary number", None),
        })?;
        let shifted = magnitude.checked_mul(radix.into());
        magnitude = shifted.and_then(|shifted| shifted.checked_add(digit.into())).ok_or_else(|| too_large(None))?;
    }
    if digits.is_empty() {
        return Err(malformed("this number has no digits", None));
    }
    let unsigned_limit = if is_long { u64::MAX } else { u32::MAX.into() };
    if magnitude > if radix == 10 { unsigned_limit / 2 + u64::from(negative) } else { unsigned_limit } {
        return Err(too_large((!is_long).then_some("add `L` to make it a long")));
    }
    let value = (if negative { magnitude.wrapping_neg() } else { magnitude }) as i64;
    Ok(if is_long { Literal::Long(value) } else { Literal::Int(value as i32) })
}

/// Underscores stand only between digits.
fn check_underscores(text: &str, radix: u32) -> Result<(), Malformed> {
    let mut runs = text.split(|character: char| character != '_' && !character.is_digit(radix));
    match text.contains('_') && runs.any(|run| run.starts_with('_') || run.ends_with('_')) {
        true => Err(malformed("illegal underscore", Some("an underscore may stand only between digits"))),
        false => Ok(()),
    }
}

fn floating(text: &str) -> Result<Literal, Malformed> {
    let is_float = text.ends_with(['f', 'F']);
    let text = text.strip_suffix(['f', 'F', 'd', 'D']).unwrap_or(text).to_ascii_lowercase();
    let is_hexadecimal = text.starts_with("0x");
    check_underscores(&text, if is_hexadecimal { 16 } else { 10 })?;
    let text = text.replace('_', "");
    let (digits, value) = match text.strip_prefix("0x").and_then(|text| text.split_once('p')) {
        Some((digits, exponent)) => (digits, hexadecimal(digits, exponent, is_float)),
        None => {
            let value = if is_float { text.parse::<f32>().map(f64::from).ok() } else { text.parse().ok() };
            (text.split('e').next().unwrap_or_default(), value)
        }
    };
    let value = value.ok_or(malformed("malformed floating-point literal", None))?;
    if value.is_infinite() || (is_float && (value as f32).is_infinite()) {
        return Err(malformed("floating-point number too large", None));
    }
    if value == 0.0 && digits.contains(|digit| !matches!(digit, '0' | '.')) {
        return Err(malformed("floating-point number too small", None));
    }
    Ok(if is_float { Literal::Float(value as f32) } else { Literal::Double(value) })
}

/// Rounds once, to nearest and ties to even, at the precision of the literal's own type.
fn hexadecimal(digits: &str, exponent: &str, is_float: bool) -> Option<f64> {
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    whole.chars().chain(fraction.chars()).next()?;
    let mut exponent = exponent.parse::<f64>().ok()?.clamp(-1e9, 1e9) as i64 - 4 * fraction.len() as i64;
    let mut significand: u128 = 0;
    for digit in whole.chars().chain(fraction.chars()) {
        let digit = u128::from(digit.to_digit(16)?);
        if significand >> 100 == 0 {
            significand = significand << 4 | digit;
        } else {
            // Digits this far down only break ties.
            significand |= u128::from(digit != 0);
            exponent += 4;
        }
    }
    let (precision, lowest_exponent) = if is_float { (24, -149) } else { (53, -1074) };
    let length = i64::from(128 - significand.leading_zeros());
    let dropped = (length - precision).max(lowest_exponent - exponent).max(0);
    if significand == 0 || dropped > length {
        return Some(0.0);
    }
    let kept = significand >> dropped;
    let twice_remainder = (significand - (kept << dropped)) * 2;
    let rounded = kept + u128::from(twice_remainder + (kept & 1) > 1 << dropped);
    // In two steps, because the whole power of two may not be a double.
    let scale = (exponent + dropped).min(2000) as i32;
    Some(rounded as f64 * 2f64.powi(scale / 2) * 2f64.powi(scale - scale / 2))
}

/// Strips the indentation that all lines share, and trailing space, before it reads escapes (JLS 3.10.6).
fn text_block(inside: &str) -> Result<Literal, Malformed> {
    let normalized = inside.replace("\r\n", "\n").replace('\r', "\n");
    let Some(content) = normalized.trim_start_matches([' ', '\t', '\x0C']).strip_prefix('\n') else {
        return Err(malformed("illegal text block opening", Some("start the text on the line after `\"\"\"`")));
    };
    // For its errors alone, whose offsets are in the text as written.
    unescape(inside, 3)?;
    let lines: Vec<&str> = content.split('\n').collect();
    let significant = |&(index, line): &(usize, &&str)| index + 1 == lines.len() || !line.chars().all(is_white_space);
    let indentation = |line: &str| line.chars().take_while(|&character| is_white_space(character)).count();
    let shared = lines.iter().enumerate().filter(significant).map(|(_, line)| indentation(line)).min().unwrap_or(0);
    let stripped: Vec<String> =
        lines.iter().map(|line| line.trim_end_matches(is_white_space).chars().skip(shared).collect()).collect();
    Ok(Literal::String(JavaString(unescape(&stripped.join("\n"), 3)?.into())))
}

/// Java's `Character.isWhitespace`.
fn is_white_space(character: char) -> bool {
    match character {
        '\u{85}' | '\u{a0}' | '\u{2007}' | '\u{202f}' => false,
        _ => character.is_whitespace() || ('\x1c'..='\x1f').contains(&character),
    }
}

/// Reads escape sequences (JLS 3.10.7) in `text`, which starts `skipped` bytes into its literal.
fn unescape(text: &str, skipped: usize) -> Result<Vec<u16>, Malformed> {
    let mut units = Vec::with_capacity(text.len());
    let mut rest = text;
    while let Some(backslash) = rest.find('\\') {
        units.extend(rest[..backslash].encode_utf16());
        let (unit, after) = escape_sequence(&rest[backslash..]).ok_or(Malformed {
            offset: skipped + text.len() - rest.len() + backslash,
            ..malformed("illegal escape character", Some("write a backslash as `\\\\`"))
        })?;
        units.extend(unit);
        rest = after;
    }
    units.extend(rest.encode_utf16());
    Ok(units)
}

/// What the sequence that starts `text` stands for, and the text after it.
fn escape_sequence(text: &str) -> Option<(Option<u16>, &str)> {
    let first = *text.as_bytes().get(1)?;
    let unit = match first {
        b'b' => 8,
        b't' => b'\t',
        b'n' => b'\n',
        b'f' => 12,
        b'r' => b'\r',
        b's' => b' ',
        b'"' | b'\'' | b'\\' => first,
        b'\n' | b'\r' => return Some((None, &text[2..])),
        b'u' => return escapes::escape(text).map(|(surrogate, after)| (Some(surrogate), after)),
        b'0'..=b'7' => {
            let most = if first <= b'3' { 3 } else { 2 };
            let end = 1 + text[1..].bytes().take(most).take_while(|digit| matches!(digit, b'0'..=b'7')).count();
            return Some((u16::from_str_radix(&text[1..end], 8).ok(), &text[end..]));
        }
        _ => return None,
    };
    Some((Some(unit.into()), &text[2..]))
}
