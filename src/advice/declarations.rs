//! Changes the modifiers of fields. A declaration of several is split where they come to differ.

use super::edits::{Edit, Tokens};
use crate::ir::Mode;
use crate::source::Span;

/// `changed` has the token of each field's name, and its new mode.
pub fn edits(tokens: &Tokens, changed: &[(usize, Mode)]) -> Vec<Edit> {
    let mut fields: Vec<(usize, usize)> =
        tokens.fields.iter().map(|it| (tokens.at(it.2.start), tokens.at(it.2.end) - 1)).collect();
    fields.sort_unstable();
    let is_changed = |names: &&[(usize, usize)]| names.iter().any(|name| changed.iter().any(|it| it.0 == name.1));
    let declarations = fields.chunk_by(|left, right| left.0 == right.0).filter(is_changed);
    declarations.flat_map(|names| declaration(tokens, names, changed)).collect()
}

/// Each of `names` is the first token of the type, and that of a name.
fn declaration(tokens: &Tokens, names: &[(usize, usize)], changed: &[(usize, Mode)]) -> Vec<Edit> {
    let (kind, first_name) = names[0];
    let mut before = tokens.outside((0..kind).rev(), [")"], ["("]);
    let first = before.find(|&token| [";", "{", "}"].contains(&tokens.text(token))).map_or(0, |token| token + 1);
    let keyword = (first..kind).find(|&token| tokens.text(token) == "volatile");
    let written = if keyword.is_some() { Mode::Volatile } else { Mode::Plain };
    let mode_of = |name: usize| changed.iter().find(|it| it.0 == name).map_or(written, |it| it.1);
    let modifier = |mode: Mode| match keyword {
        _ if mode == written => (Span::point(tokens.spans[kind].start), String::new()),
        Some(keyword) => tokens.deletion(keyword, keyword),
        None => (Span::point(tokens.spans[kind].start), format!("{} ", mode.name())),
    };
    let mut edits = vec![modifier(mode_of(first_name))];
    for pair in names.windows(2).filter(|pair| mode_of(pair[0].1) != mode_of(pair[1].1)) {
        let (comma, name) = (tokens.spans[pair[1].1 - 1], tokens.spans[pair[1].1]);
        let (span, text) = modifier(mode_of(pair[1].1));
        let start = Span { start: tokens.spans[first].start.min(span.start), end: span.start };
        let rest = Span { start: span.end, end: tokens.spans[first_name - 1].end };
        let prefix = format!("{}{text}{} ", tokens.file.slice(start), tokens.file.slice(rest));
        let between = Span { start: comma.end, end: name.start };
        edits.push((comma, ";".to_owned()));
        edits.push(match tokens.file.slice(between).trim().is_empty() && tokens.starts_line(first) {
            true => (between, format!("{}{}{prefix}", tokens.line_end(first), tokens.indent(first))),
            false => (Span::point(name.start), prefix),
        });
    }
    edits
}
