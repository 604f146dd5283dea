//! Words a parser's failure, and places it where javac does: something missing is reported at the end of the token
//! before, and something that can start nothing is reported at itself.

use std::sync::Arc;

use super::lexer::{self, Fault, Kind, LiteralKind, Token};
use super::{MAX_DEPTH, MAX_NESTING, MAX_TOKENS};
use crate::source::{Diagnostic, SourceFile, Span};

pub struct Failure<'a> {
    pub file: &'a Arc<SourceFile>,
    pub tokens: &'a [Token],
    /// The token that the parser refused; one past the last at the end of the input. Never the first.
    pub index: usize,
    /// The terminals that it would have taken, each in quotes.
    pub expected: &'a [String],
}

impl Failure<'_> {
    pub fn diagnostic(&self) -> Diagnostic {
        let Some(&token) = self.tokens.get(self.index) else {
            let error = Diagnostic::new(self.file, self.previous().span, "reached end of file while parsing");
            return self.with_hint_about_braces(error);
        };
        if let Kind::Invalid(fault) = token.kind {
            return self.lexical(fault, token.span);
        }
        self.misplaced(token).or_else(|| self.starts_nothing(token)).unwrap_or_else(|| self.missing(token))
    }

    pub fn lacks_semicolon_at_end_of_line(&self) -> bool {
        self.expects(";")
            && !self.expects("if")
            && !self.expects("class")
            && self.previous().kind != Kind::Semicolon
            && self.tokens.get(self.index).is_some_and(|token| {
                !matches!(token.kind, Kind::Invalid(_)) && self.file.line(token.span) > self.line_of_previous()
            })
    }

    fn lexical(&self, fault: Fault, span: Span) -> Diagnostic {
        let error = |message: &str| Diagnostic::new(self.file, span, message);
        match fault {
            Fault::IllegalCharacter => {
                let character = lexer::text(self.file, span).chars().next().unwrap_or_default();
                let error = error(&format!("illegal character '{character}' (U+{:04X})", u32::from(character)));
                match ascii_lookalike(character) {
                    Some(' ') => error.with_hint("replace it with an ordinary space"),
                    Some(ascii) => error.with_hint(format!("replace it with the ASCII `{ascii}`")),
                    None => error,
                }
            }
            Fault::IllegalUnicodeEscape => error("illegal unicode escape")
                .with_hint("`\\u` starts an escape even in a comment; write the backslash as `\\\\`"),
            Fault::UnclosedCharacter => error("unclosed character literal"),
            Fault::UnclosedString => error("unclosed string literal"),
            Fault::UnclosedTextBlock => error("unclosed text block"),
            Fault::UnclosedComment => error("unclosed comment"),
            Fault::TooManyTokens => error(&format!("this file has more than the limit of {MAX_TOKENS} tokens")),
            Fault::TooDeep => error("this code is nested too deeply").with_note(format!(
                "the limits are {MAX_NESTING} levels of braces or type arguments, and {MAX_DEPTH} of parentheses"
            )),
        }
    }

    /// A token with a known use, out of its place.
    fn misplaced(&self, token: Token) -> Option<Diagnostic> {
        let error = |message: &str| Diagnostic::new(self.file, token.span, message);
        let text = self.file.slice(token.span);
        Some(match token.kind {
            Kind::Reserved => error(&format!("`{text}` is a reserved word")),
            Kind::Else if self.expects("if") => error("'else' without 'if'"),
            Kind::Catch | Kind::Finally if self.expects("if") => error(&format!("'{text}' without 'try'")),
            Kind::Case | Kind::DefaultLabel if self.expects("if") => error(&format!("'{text}' outside a switch")),
            Kind::Void if !self.expects("if") && self.expects("primitive") => error("'void' type not allowed here"),
            Kind::Literal(LiteralKind::String | LiteralKind::TextBlock) if self.previous().kind == Kind::Dot => {
                error("string templates were a preview feature of Java 21 and 22, and have been withdrawn")
                    .with_hint("use `+` or `formatted`")
            }
            _ if self.expects("case") && !self.expects("if") => error("'case', 'default' or '}' expected"),
            _ => return None,
        })
    }

    /// A token where a whole declaration, statement, expression or type should start.
    fn starts_nothing(&self, token: Token) -> Option<Diagnostic> {
        let error = |message: &str| Diagnostic::new(self.file, token.span, message);
        let starts_member = matches!(token.kind, Kind::Modifier(_) | Kind::Static | Kind::Void);
        Some(if self.expects("if") && (starts_member || token.kind == Kind::CloseBrace) {
            self.with_hint_about_braces(error("illegal start of statement"))
        } else if self.expects("if")
            && !self.expects("class")
            && matches!(token.kind, Kind::Primitive(_) | Kind::LocalModifier(_))
        {
            error("variable declaration not allowed here").with_hint("put braces around it")
        } else if self.expects("if") {
            error("illegal start of statement")
        } else if self.expects("literal") {
            error("illegal start of expression")
        } else if self.expects("package") || self.expected.is_empty() {
            self.with_hint_about_braces(error("a class, a method or a field is expected"))
        } else if self.expects("primitive") && self.expects("class") && self.expects("}") {
            self.with_hint_about_braces(error("illegal start of a member"))
        } else if self.expects("primitive") {
            error("illegal start of type")
        } else {
            return None;
        })
    }

    fn missing(&self, token: Token) -> Diagnostic {
        const LIKELIEST_FIRST: [&str; 14] =
            [")", "]", ";", ">", "}", "{", ":", "->", "=", "identifier", "(", "while", ",", ".class"];
        // After a lone name in a block, javac too takes the name for the statement.
        let in_declaration = self.expects("identifier") && !self.expects(";") && !self.expects("instanceof");
        let wanted = LIKELIEST_FIRST.into_iter().find(|terminal| self.expects(terminal));
        let message = match wanted {
            _ if in_declaration => "identifier expected".to_string(),
            Some(":") if self.expects("case->") => "':' or '->' expected".to_string(),
            Some("{") if self.expects("(") => "'(' expected".to_string(),
            Some(terminal) => format!("'{terminal}' expected"),
            None => format!("unexpected `{}`", self.file.slice(token.span)),
        };
        let error = Diagnostic::new(self.file, Span::point(self.previous().span.end), message);
        let text = self.file.slice(token.span);
        match token.kind {
            Kind::OpenParen if self.expects(";") && self.expects("=") => self.with_hint_about_braces(error),
            _ if self.expects("identifier") && text.bytes().all(|byte| byte.is_ascii_lowercase()) => {
                error.with_note(format!("`{text}` is a keyword"))
            }
            _ => error,
        }
    }

    fn with_hint_about_braces(&self, error: Diagnostic) -> Diagnostic {
        let count = |kind| self.tokens.iter().filter(|token| token.kind == kind).count();
        let is_cut_short = matches!(self.tokens[self.tokens.len() - 1].kind, Kind::Invalid(_));
        match count(Kind::OpenBrace).cmp(&count(Kind::CloseBrace)) {
            _ if is_cut_short => error,
            std::cmp::Ordering::Greater => error.with_hint("a `}` is missing: the file has more `{` than `}`"),
            std::cmp::Ordering::Less => error.with_hint("a `{` is missing, or a `}` is extra"),
            std::cmp::Ordering::Equal => error,
        }
    }

    fn expects(&self, terminal: &str) -> bool {
        self.expected.iter().any(|quoted| quoted.trim_matches('"') == terminal)
    }

    fn previous(&self) -> Token {
        self.tokens[self.index - 1]
    }

    fn line_of_previous(&self) -> u32 {
        self.file.line(self.previous().span.last())
    }
}

/// What an input method or a word processor turned into `character`.
fn ascii_lookalike(character: char) -> Option<char> {
    match character {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(character) - 0xfee0),
        '\u{a0}' | '\u{3000}' | '\u{2000}'..='\u{200a}' => Some(' '),
        '“' | '”' => Some('"'),
        '‘' | '’' => Some('\''),
        '–' | '—' | '−' => Some('-'),
        '。' => Some('.'),
        '【' => Some('['),
        '】' => Some(']'),
        _ => None,
    }
}
