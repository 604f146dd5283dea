//! Gives a kind of its own to each token whose role takes more look-ahead than an LR(1) parser has.
//!
//! One pass, in linear time: a look back or ahead stops at the first token that cannot belong to a type, and each such
//! run of tokens is looked at a bounded number of times. Annotations inside types are dropped here.

use super::lexer::{Fault, Kind, LiteralKind, Token};
use super::{BinaryOperator, MAX_DEPTH, MAX_NESTING, Modifier};
use crate::source::{SourceFile, Span};

/// The parser's input: `goal`, and then `tokens` retagged.
pub fn retag(file: &SourceFile, goal: Kind, tokens: &[Token]) -> Vec<Token> {
    let mut output = Vec::with_capacity(tokens.len() + 8);
    output.push(Token { kind: goal, span: Span::default() });
    let mut pass = Pass {
        file,
        rest: tokens,
        output,
        brackets: Vec::new(),
        current: Bracket::default(),
        last_parenthesis: 0,
        braces: 0,
        angles: 0,
        in_type_list: false,
    };
    while let [token, rest @ ..] = pass.rest {
        pass.rest = rest;
        pass.take(*token);
    }
    pass.output
}

struct Pass<'a> {
    file: &'a SourceFile,
    /// The input after the token in hand.
    rest: &'a [Token],
    output: Vec<Token>,
    /// The brackets around `current`.
    brackets: Vec<Bracket>,
    current: Bracket,
    /// Where in `output` the last closed parenthesis opened.
    last_parenthesis: usize,
    braces: usize,
    /// The unclosed `<` in the run of tokens so far that could be a type.
    angles: usize,
    /// After `extends`, `implements`, `permits` or `throws`.
    in_type_list: bool,
}

/// An open parenthesis or brace.
#[derive(Clone, Copy, Default)]
struct Bracket {
    /// Its index in the output.
    start: usize,
    /// It may hold statements: it is a brace, and not an array's.
    is_block: bool,
    /// Between `case` or `default` and the arrow or colon.
    in_case_label: bool,
    /// And after `when`.
    in_guard: bool,
    /// The `?` that await their `:`.
    conditionals: u32,
    /// The last colon belonged to a `?`.
    after_conditional: bool,
}

impl Pass<'_> {
    fn take(&mut self, mut token: Token) {
        token.kind = match (token.kind, self.peek(0)) {
            (Kind::Identifier, _) => self.word(&mut token),
            (Kind::OpenBracket, Some(Kind::CloseBracket)) => self.merge(&mut token, 1, Kind::Brackets),
            (Kind::Less, Some(Kind::Greater)) => self.merge(&mut token, 1, Kind::Diamond),
            (Kind::At, Some(Kind::Interface)) => self.merge(&mut token, 1, Kind::AtInterface),
            (Kind::At, Some(Kind::Identifier)) if self.drop_type_annotations() => return,
            (Kind::Dot, Some(Kind::Class)) => {
                self.mark_type();
                self.merge(&mut token, 1, Kind::DotClass)
            }
            (Kind::DoubleColon, _) => self.double_colon(),
            (Kind::Sign(BinaryOperator::Subtract), Some(Kind::Literal(LiteralKind::Integer))) if self.negates() => {
                self.merge(&mut token, 1, Kind::Literal(LiteralKind::NegativeInteger))
            }
            (Kind::Synchronized, next) if next != Some(Kind::OpenParen) && !self.ends_in_lock() => {
                Kind::Modifier(Modifier::Synchronized)
            }
            (Kind::Default, Some(Kind::Colon | Kind::Arrow)) => Kind::DefaultLabel,
            (Kind::Arrow, _) => self.arrow(),
            (kind, _) => kind,
        };
        self.track(token.kind);
        if self.braces > MAX_NESTING || self.angles > MAX_NESTING || self.brackets.len() > MAX_DEPTH as usize {
            (token.kind, self.rest) = (Kind::Invalid(Fault::TooDeep), &[]);
        }
        self.output.push(token);
        let Bracket { is_block, in_case_label, in_guard, .. } = self.current;
        if matches!(token.kind, Kind::Case | Kind::Comma)
            && is_block
            && in_case_label
            && !in_guard
            && self.angles == 0
            && starts_pattern(self.rest)
        {
            self.output.push(Token { kind: Kind::StartOfPattern, span: token.span });
        }
    }

    /// Keeps count of brackets, labels and conditionals.
    fn track(&mut self, kind: Kind) {
        match kind {
            Kind::OpenParen | Kind::OpenBrace => self.open(kind),
            Kind::CloseParen | Kind::CloseBrace => self.close(kind),
            Kind::Case | Kind::DefaultLabel => (self.current.in_case_label, self.current.in_guard) = (true, false),
            Kind::When => self.current.in_guard = true,
            Kind::Question if !matches!(self.previous(), Kind::Less | Kind::Comma) => self.current.conditionals += 1,
            Kind::Colon => {
                self.current.after_conditional = self.current.conditionals > 0;
                self.current.in_case_label &= self.current.after_conditional;
                self.current.conditionals = self.current.conditionals.saturating_sub(1);
            }
            Kind::Extends | Kind::Implements | Kind::Permits | Kind::Throws if self.angles == 0 => {
                self.in_type_list = true;
            }
            Kind::Less => self.angles += 1,
            Kind::Greater | Kind::GreaterJoined => self.angles = self.angles.saturating_sub(1),
            // `a < b, c < d, ...` in a long list of conditions nests nothing.
            Kind::Comma if self.angles > MAX_NESTING / 2 && !self.current.is_block => self.angles = 0,
            _ if may_be_in_type(kind) => {}
            _ => (self.angles, self.in_type_list) = (0, false),
        }
    }

    fn open(&mut self, kind: Kind) {
        let starts_array = match self.previous() {
            Kind::Assign | Kind::Brackets | Kind::OpenParen | Kind::Comma => true,
            Kind::OpenBrace => !self.current.is_block,
            _ => false,
        };
        let is_block = kind == Kind::OpenBrace && !starts_array;
        self.brackets.push(self.current);
        self.current = Bracket { start: self.output.len(), is_block, ..Bracket::default() };
        self.braces += usize::from(kind == Kind::OpenBrace);
        (self.angles, self.in_type_list) = (0, false);
    }

    fn close(&mut self, kind: Kind) {
        let start = self.current.start;
        self.current = self.brackets.pop().unwrap_or_default();
        (self.angles, self.in_type_list) = (0, false);
        if kind == Kind::CloseBrace {
            self.braces = self.braces.saturating_sub(1);
        } else if self.output[start].kind == Kind::OpenParen {
            self.last_parenthesis = start;
            if self.is_cast(start) {
                self.output[start].kind = Kind::OpenCast;
            }
        }
    }

    /// Whether the parenthesis at `start`, which closes now, holds a type and precedes an operand (JLS 15.16).
    fn is_cast(&self, start: usize) -> bool {
        let inside = &self.output[start + 1..];
        let operand_follows = match self.peek(0) {
            Some(Kind::Sign(_) | Kind::Step(_)) => matches!(inside, [Token { kind: Kind::Primitive(_), .. }]),
            Some(Kind::Identifier | Kind::Literal(_) | Kind::OpenParen | Kind::Prefix(_) | Kind::Primitive(_)) => true,
            Some(Kind::New | Kind::This | Kind::Super | Kind::Switch | Kind::Void) => true,
            _ => false,
        };
        operand_follows && !inside.is_empty() && is_type_list(inside) && !self.follows_a_head(start)
    }

    /// Whether the parenthesis at `start` belongs to a call, a declaration or a statement.
    fn follows_a_head(&self, start: usize) -> bool {
        match self.output[start - 1].kind {
            Kind::Identifier | Kind::This | Kind::Super | Kind::Diamond => true,
            Kind::If | Kind::While | Kind::For | Kind::Switch | Kind::Synchronized | Kind::Catch | Kind::Try => true,
            Kind::Greater => self.start_of_type(start).is_some_and(|ty| {
                matches!(self.output[ty - 1].kind, Kind::New | Kind::Record | Kind::StartOfPattern | Kind::Instanceof)
            }),
            _ => false,
        }
    }

    fn arrow(&mut self) -> Kind {
        if std::mem::take(&mut self.current.in_case_label) {
            return Kind::CaseArrow;
        }
        let start = self.last_parenthesis;
        if self.previous() == Kind::CloseParen && self.output[start].kind == Kind::OpenParen {
            let only_names = matches!(
                self.output[start + 1..],
                [Token { kind: Kind::Identifier, .. }, Token { kind: Kind::Comma | Kind::CloseParen, .. }, ..]
            );
            self.output[start].kind = if only_names { Kind::OpenLambdaNames } else { Kind::OpenLambda };
        }
        Kind::Arrow
    }

    /// An identifier, or the contextual keyword that it is here (JLS 3.9).
    fn word(&mut self, token: &mut Token) -> Kind {
        let name_follows = self.peek(0) == Some(Kind::Identifier);
        match self.file.text.as_bytes()[token.span.range()] {
            [b'r' | b'p' | b's' | b'n' | b'y' | b'm' | b'o' | b'w', _, _, ..] => {}
            _ => return Kind::Identifier,
        }
        match self.file.slice(token.span) {
            _ if matches!(self.previous(), Kind::Dot | Kind::At) => Kind::Identifier,
            "record" if name_follows && self.starts_declaration() => Kind::Record,
            "permits"
                if (name_follows || self.peek(0) == Some(Kind::At))
                    && matches!(self.previous(), Kind::Identifier | Kind::Greater) =>
            {
                Kind::Permits
            }
            "sealed" if self.class_follows(0) => Kind::LocalModifier(Modifier::Sealed),
            "non" if self.file.text[token.span.end as usize..].starts_with("-sealed") && self.class_follows(2) => {
                self.merge(token, 2, Kind::LocalModifier(Modifier::NonSealed))
            }
            "yield" if self.starts_statement() && self.value_follows() => Kind::Yield,
            "when" if self.current.in_case_label && !self.current.in_guard && self.ends_label() => Kind::When,
            "module" if name_follows && self.previous() == Kind::Import => Kind::ImportedModule,
            "module" | "open" if name_follows && self.brackets.is_empty() && self.starts_declaration() => {
                self.rest = &[];
                Kind::Module
            }
            _ => Kind::Identifier,
        }
    }

    /// Whether the output ends with a pattern or a literal, and not with a type that a name must follow.
    fn ends_label(&self) -> bool {
        match self.output[..] {
            [.., before, Token { kind: Kind::Identifier, .. }] => {
                matches!(before.kind, Kind::Identifier | Kind::Primitive(_) | Kind::Greater | Kind::Brackets)
            }
            _ => matches!(self.previous(), Kind::CloseParen | Kind::Literal(_)),
        }
    }

    fn starts_declaration(&self) -> bool {
        !matches!(self.previous(), Kind::Class | Kind::Interface | Kind::Enum | Kind::Extends | Kind::Implements)
            && !matches!(self.previous(), Kind::Greater | Kind::Comma | Kind::OpenParen)
    }

    fn class_follows(&self, ahead: usize) -> bool {
        use Kind::{At, Class, Enum, Interface, LocalModifier, Modifier, Static};
        matches!(self.peek(ahead), Some(Class | Interface | Enum | Static | Modifier(_) | LocalModifier(_) | At))
    }

    fn starts_statement(&self) -> bool {
        self.current.is_block
            && match self.previous() {
                Kind::Semicolon | Kind::OpenBrace | Kind::CloseBrace | Kind::Else | Kind::Do => true,
                Kind::Colon => !self.current.after_conditional,
                Kind::CloseParen => self.output[self.last_parenthesis].kind != Kind::OpenCast,
                _ => false,
            }
    }

    fn value_follows(&self) -> bool {
        match self.peek(0) {
            Some(Kind::Step(_)) => self.peek(1) != Some(Kind::Semicolon),
            Some(Kind::Identifier | Kind::Literal(_) | Kind::OpenParen | Kind::Sign(_) | Kind::Prefix(_)) => true,
            Some(Kind::New | Kind::This | Kind::Super | Kind::Switch | Kind::Primitive(_) | Kind::Void) => true,
            _ => false,
        }
    }

    /// Whether `synchronized` is followed by a block, so that it is a statement that lacks its lock.
    fn ends_in_lock(&self) -> bool {
        self.peek(0) == Some(Kind::OpenBrace)
    }

    /// Whether the `-` in hand is a prefix, and the integer after it decimal.
    fn negates(&self) -> bool {
        let follows_operand = match self.previous() {
            Kind::CloseParen => self.output[self.last_parenthesis].kind != Kind::OpenCast,
            Kind::Identifier | Kind::Literal(_) | Kind::CloseBracket | Kind::CloseBrace | Kind::Step(_) => true,
            Kind::This | Kind::DotClass | Kind::Brackets | Kind::New => true,
            _ => false,
        };
        !follows_operand && !self.file.slice(self.rest[0].span).starts_with(['0', '\\'])
    }

    fn double_colon(&mut self) -> Kind {
        let is_name = |token: &Token| matches!(token.kind, Kind::Identifier | Kind::Dot);
        if self.start_of_type(self.output.len()).is_some_and(|start| !self.output[start..].iter().all(is_name)) {
            self.mark_type();
        }
        Kind::DoubleColon
    }

    /// Puts [`Kind::StartOfType`] before the type that the output ends with.
    fn mark_type(&mut self) {
        if let Some(start) = self.start_of_type(self.output.len()) {
            let span = Span::point(self.output[start].span.start);
            self.output.insert(start, Token { kind: Kind::StartOfType, span });
        }
    }

    /// Where the type starts that ends before `output[end]`.
    fn start_of_type(&self, end: usize) -> Option<usize> {
        let kind = |index: usize| self.output[index].kind;
        let mut index = end - 1;
        while kind(index) == Kind::Brackets {
            index -= 1;
        }
        if matches!(kind(index), Kind::Primitive(_) | Kind::Void) {
            return Some(index);
        }
        let mut depth = 0;
        loop {
            match kind(index) {
                Kind::Greater | Kind::GreaterJoined => depth += 1,
                Kind::Less if depth > 0 => depth -= 1,
                inner if depth > 0 && may_be_in_type(inner) => {}
                Kind::Identifier if kind(index - 1) == Kind::Dot => index -= 1,
                Kind::Identifier => return Some(index),
                _ => return None,
            }
            index -= 1;
        }
    }

    /// Drops the annotation whose `@` is in hand, if it stands inside a type.
    fn drop_type_annotations(&mut self) -> bool {
        let before_brackets = || {
            let mut after = after_annotation(self.rest);
            // More than a few in a row would make this quadratic, and annotate a declaration in practice.
            for _ in 0..16 {
                if let [Token { kind: Kind::At, .. }, rest @ ..] = after {
                    after = after_annotation(rest);
                }
            }
            matches!(after, [Token { kind: Kind::OpenBracket | Kind::Ellipsis, .. }, ..])
        };
        let in_type = match self.previous() {
            Kind::Dot | Kind::New | Kind::Greater | Kind::Bar | Kind::Ampersand => true,
            Kind::OpenParen => !self.follows_a_head(self.output.len() - 1),
            Kind::Assign | Kind::OpenBrace => false,
            _ => self.angles > 0 || self.in_type_list || before_brackets(),
        };
        if in_type {
            self.rest = after_annotation(self.rest);
        }
        in_type
    }

    /// Extends `token` over the next `count`.
    fn merge(&mut self, token: &mut Token, count: usize, kind: Kind) -> Kind {
        token.span.end = self.rest[count - 1].span.end;
        self.rest = &self.rest[count..];
        kind
    }

    fn peek(&self, ahead: usize) -> Option<Kind> {
        self.rest.get(ahead).map(|token| token.kind)
    }

    fn previous(&self) -> Kind {
        self.output[self.output.len() - 1].kind
    }
}

fn may_be_in_type(kind: Kind) -> bool {
    use Kind::*;
    matches!(kind, Identifier | Primitive(_) | Dot | Brackets | Comma | Question | Extends | Super | Ampersand)
        || matches!(kind, Less | Greater | GreaterJoined)
}

/// Whether `tokens` start with a modifier, or with a type and then a name or a parenthesis.
fn starts_pattern(mut tokens: &[Token]) -> bool {
    let (mut depth, mut has_type) = (0, false);
    while let [token, rest @ ..] = tokens {
        tokens = rest;
        match token.kind {
            Kind::At if depth > 0 => tokens = after_annotation(rest),
            Kind::At | Kind::LocalModifier(_) => return true,
            Kind::Less => depth += 1,
            Kind::Greater | Kind::GreaterJoined if depth > 0 => depth -= 1,
            Kind::OpenBracket | Kind::CloseBracket => {}
            kind if depth > 0 && may_be_in_type(kind) => {}
            Kind::Identifier | Kind::OpenParen if has_type => return depth == 0,
            Kind::Identifier | Kind::Primitive(_) => has_type = true,
            Kind::Dot => has_type = false,
            _ => break,
        }
    }
    false
}

/// Whether `tokens` look like `A<B, C>[] & D`.
fn is_type_list(tokens: &[Token]) -> bool {
    let mut depth = 0;
    let fits = |token: &Token| {
        match token.kind {
            Kind::Less => depth += 1,
            Kind::Greater | Kind::GreaterJoined if depth > 0 => depth -= 1,
            Kind::Identifier | Kind::Primitive(_) | Kind::Dot | Kind::Brackets | Kind::Ampersand => {}
            kind => return depth > 0 && may_be_in_type(kind),
        }
        true
    };
    tokens.iter().all(fits) && depth == 0
}

/// The tokens after the annotation whose name starts `tokens`.
fn after_annotation(tokens: &[Token]) -> &[Token] {
    let kind = |index: usize| tokens.get(index).map(|token| token.kind);
    let mut end = 1;
    while kind(end) == Some(Kind::Dot) && kind(end + 1) == Some(Kind::Identifier) {
        end += 2;
    }
    let mut depth = 0;
    while depth > 0 || kind(end) == Some(Kind::OpenParen) {
        match kind(end) {
            Some(Kind::OpenParen) if depth == MAX_NESTING => break,
            Some(Kind::OpenParen) => depth += 1,
            Some(Kind::CloseParen) if depth == 1 => return &tokens[end + 1..],
            Some(Kind::CloseParen) => depth -= 1,
            // Left for the parser to refuse.
            Some(Kind::Semicolon | Kind::Invalid(_)) | None => break,
            Some(_) => {}
        }
        end += 1;
    }
    tokens.get(end..).unwrap_or_default()
}
