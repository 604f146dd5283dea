//! Source text to tokens (JLS 3).

mod escapes;
pub mod literal;
mod skip;
mod token;

use std::borrow::Cow;

use logos::Logos;
pub use token::{Fault, Kind, LiteralKind, Token};
use unicode_general_category::{GeneralCategory, get_general_category};

use self::escapes::Translated;
use super::{Bodies, MAX_TOKENS};
use crate::source::{SourceFile, Span};

/// The tokens in `range`. An invalid token is the last.
pub fn tokenize(file: &SourceFile, range: Span, bodies: Bodies) -> Vec<Token> {
    let translated = Translated::new(file.slice(range));
    let mut tokens = scan(&translated.text, bodies);
    if let Some(offset) = translated.illegal_escape {
        tokens.pop_if(|last| matches!(last.kind, Kind::Invalid(fault) if fault != Fault::IllegalCharacter));
        tokens.push(Token { kind: Kind::Invalid(Fault::IllegalUnicodeEscape), span: Span::new(offset, offset) });
    }
    for Token { span, .. } in &mut tokens {
        span.start = range.start + translated.original_offset(span.start);
        span.end = range.start + translated.original_offset(span.end);
    }
    tokens
}

/// A token's text, with its Unicode escapes translated.
pub fn text(file: &SourceFile, span: Span) -> Cow<'_, str> {
    Translated::new(file.slice(span)).text
}

/// An identifier's text, without the invisible characters that Java ignores in it.
pub fn identifier(file: &SourceFile, span: Span) -> Cow<'_, str> {
    let written = file.slice(span);
    if written.bytes().all(|byte| byte.is_ascii() && byte != b'\\') {
        return Cow::Borrowed(written);
    }
    text(file, span).chars().filter(|&character| get_general_category(character) != GeneralCategory::Format).collect()
}

fn scan(text: &str, mut bodies: Bodies) -> Vec<Token> {
    let bytes = text.as_bytes();
    let mut tokens = Vec::with_capacity(text.len() / if bodies == Bodies::Now { 6 } else { 24 });
    let mut outline = skip::Outline::default();
    let mut lexer = Kind::lexer(text);
    while let Some(result) = lexer.next() {
        let std::ops::Range { start, mut end } = lexer.span();
        let mut kind = result.unwrap_or_else(Kind::Invalid);
        match kind {
            Kind::Comment => match skip::end_of_comment(text, start) {
                Some(after) => {
                    lexer.bump(after - end);
                    continue;
                }
                None => kind = Kind::Invalid(Fault::UnclosedComment),
            },
            Kind::Greater if bytes.get(end) == Some(&b'>') => kind = Kind::GreaterJoined,
            // Old editors end a file with Ctrl-Z.
            Kind::Invalid(_) if &text[start..] == "\x1a" => break,
            _ if kind == Kind::Invalid(Fault::IllegalCharacter) || bytes.get(end).is_some_and(|b| !b.is_ascii()) => {
                let after = start + identifier_length(&text[start..]);
                if after > end || (after == end && result.is_err()) {
                    (kind, end) = (Kind::Identifier, after);
                }
            }
            _ => {}
        }
        if bodies == Bodies::OnDemand
            && outline.opens_body(if &bytes[start..end] == b"record" { Kind::Record } else { kind })
        {
            match skip::end_of_body(text, start) {
                Some(after) => {
                    outline.opens_body(Kind::CloseBrace);
                    (kind, end) = (Kind::SkippedBody, after);
                }
                // The parser will say what is wrong with it.
                None => bodies = Bodies::Now,
            }
        }
        if tokens.len() == MAX_TOKENS {
            kind = Kind::Invalid(Fault::TooManyTokens);
        }
        tokens.push(Token { kind, span: Span::new(start, end) });
        if let Kind::Invalid(_) = kind {
            break;
        }
        lexer.bump(end - lexer.span().end);
    }
    tokens
}

/// The length of the identifier that starts `text`, by the whole of Unicode (JLS 3.8). The patterns know only ASCII.
fn identifier_length(text: &str) -> usize {
    use GeneralCategory::*;
    let belongs = |offset: usize, character: char| match get_general_category(character) {
        UppercaseLetter | LowercaseLetter | TitlecaseLetter | ModifierLetter | OtherLetter | LetterNumber => true,
        CurrencySymbol | ConnectorPunctuation => true,
        DecimalNumber | NonspacingMark | SpacingMark | Format => offset > 0,
        _ => false,
    };
    text.char_indices().find(|&(offset, character)| !belongs(offset, character)).map_or(text.len(), |(end, _)| end)
}
