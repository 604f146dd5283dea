//! Makes changes in the text of source files, and leaves the rest of each as it is.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::declarations;
use super::sites::{Kind, NO_FENCE, Settings, Sites};
use crate::ir::FieldRef;
use crate::name::Name;
use crate::program::Program;
use crate::source::{SourceFile, Span};
use crate::syntax::{self, Bodies};

const VAR_HANDLE: &str = "java.lang.invoke.VarHandle";

/// A source file after its changes.
#[derive(Serialize)]
pub struct Rewritten {
    pub name: String,
    #[serde(skip)]
    pub original: Arc<SourceFile>,
    pub text: String,
    /// Unified, of the decoded text.
    pub diff: String,
}

/// The text that takes the place of a span.
pub type Edit = (Span, String);

pub struct Tokens {
    pub file: Arc<SourceFile>,
    pub spans: Vec<Span>,
    /// Each field's class and name, and its declaration from the type to the name.
    pub fields: Vec<(Name, Name, Span)>,
}

impl Rewritten {
    pub fn source(&self) -> Arc<SourceFile> {
        SourceFile::new(&self.name, self.text.clone())
    }
}

/// The hunks of a unified diff. As for git, a line ends only at `\n`.
pub fn hunks(old: &str, new: &str) -> String {
    let [old, new]: [Vec<&str>; 2] = [old, new].map(|text| text.split_inclusive('\n').collect());
    similar::TextDiff::configure().newline_terminated(true).diff_slices(&old, &new).unified_diff().to_string()
}

/// What comes before a file's hunks.
pub fn heading(path: &str) -> String {
    let path = path.replace(std::path::MAIN_SEPARATOR, "/");
    let path = path.trim_start_matches("./").trim_start_matches('/');
    let end = if path.contains(' ') { "\t" } else { "" };
    format!("--- a/{path}{end}\n+++ b/{path}{end}\n")
}

/// The files that the settings change, in order of name.
pub fn rewrite(sites: &Sites, settings: &Settings) -> Vec<Rewritten> {
    let mut by_file: BTreeMap<&str, (&Tokens, Vec<_>)> = BTreeMap::new();
    for (site, setting) in settings.iter().map(|&(number, setting)| (&sites[number], setting)) {
        if let Some((tokens, offset)) = sites.tokens.get(&site.class).zip(site.offset) {
            by_file.entry(&tokens.file.name).or_insert((tokens, Vec::new())).1.push((site, tokens.at(offset), setting));
        }
    }
    let rewritten = by_file.into_values().map(|(tokens, changes)| {
        let (mut edits, mut fields, mut names_class) = (Vec::new(), Vec::new(), false);
        for &(site, token, setting) in &changes {
            let spelled = site.spelled(setting);
            match site.kind {
                Kind::Field(_) => fields.extend(setting.mode().map(|mode| (token, mode))),
                Kind::Gap => edits.extend(tokens.insertion(token, &format!("VarHandle.{spelled}();"))),
                _ if setting == NO_FENCE => edits.extend(tokens.removal(token)),
                // A static import brings in one name only.
                _ if site.is_fence() && tokens.text(token - 1) != "." => {
                    names_class = true;
                    edits.push((tokens.spans[token], format!("VarHandle.{spelled}")));
                }
                _ => edits.push((tokens.spans[token], spelled)),
            }
            names_class |= matches!(site.kind, Kind::Gap);
        }
        edits.extend(declarations::edits(tokens, &fields));
        edits.extend(tokens.import(names_class, &edits));
        let (original, text) = (tokens.file.clone(), apply(&tokens.file.text, edits));
        Rewritten {
            name: original.name.clone(),
            diff: heading(&original.name) + &hunks(&original.text, &text),
            original,
            text,
        }
    });
    rewritten.collect()
}

fn apply(old: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|edit| edit.0);
    let (mut new, mut done) = (String::new(), 0);
    for (span, text) in edits {
        new += &old[done..done.max(span.start as usize)];
        new += &text;
        done = done.max(span.end as usize);
    }
    new + &old[done..]
}

impl Tokens {
    pub fn of(program: &Program, file: &Arc<SourceFile>) -> Tokens {
        let classes = program.compiled().filter(|compiled| Arc::ptr_eq(&compiled.source, file));
        let fields = classes.flat_map(|it| it.fields.iter().map(|&(name, span)| (it.class.name, name, span)));
        Tokens { file: file.clone(), spans: syntax::token_spans(file), fields: fields.collect() }
    }

    /// The token that starts at an offset, or else the next.
    pub fn at(&self, offset: u32) -> usize {
        self.spans.partition_point(|span| span.start < offset)
    }

    /// Empty if there is no such token.
    pub fn text(&self, token: usize) -> &str {
        self.spans.get(token).map_or("", |&span| self.file.slice(span))
    }

    fn before(&self, token: usize) -> &str {
        self.text(token.wrapping_sub(1))
    }

    pub fn name_of(&self, field: FieldRef) -> Option<Span> {
        let (.., span) = self.fields.iter().find(|it| (it.0, it.1) == (field.class, field.name))?;
        Some(self.spans[self.at(span.end) - 1])
    }

    /// Where the name before a bracket starts, if it is this one.
    pub fn name_of_call(&self, bracket: u32, name: Name) -> Option<u32> {
        let token = self.at(bracket);
        (self.before(token) == name.as_str()).then(|| self.spans[token - 1].start)
    }

    pub fn is_gap(&self, offset: u32) -> bool {
        let token = self.at(offset);
        self.is_in_block(token)
            || (self.is_arm(token) && self.text(token) != "{" && self.end_of_statement(token).is_some())
    }

    /// Whether a statement that starts here is one of a row.
    fn is_in_block(&self, token: usize) -> bool {
        ["{", "}", ";", ":"].contains(&self.before(token)) && !self.is_in_brackets(token)
    }

    /// As in the head of a `for`.
    fn is_in_brackets(&self, token: usize) -> bool {
        self.outside((0..token).rev(), [")", "}"], ["(", "{"])
            .find(|&it| ["(", "{"].contains(&self.text(it)))
            .is_some_and(|it| self.text(it) == "(")
    }

    fn is_arm(&self, token: usize) -> bool {
        [")", "else", "do"].contains(&self.before(token))
    }

    /// Those of some tokens that are in no pair of brackets that opens and closes among them.
    pub fn outside<const N: usize>(
        &self,
        tokens: impl Iterator<Item = usize>,
        opening: [&str; N],
        closing: [&str; N],
    ) -> impl Iterator<Item = usize> {
        let mut depth = 0_usize;
        tokens.filter(move |&token| {
            depth += usize::from(opening.contains(&self.text(token)));
            let is_outside = depth == 0;
            depth = depth.saturating_sub(closing.contains(&self.text(token)).into());
            is_outside
        })
    }

    fn end_of_statement(&self, first: usize) -> Option<usize> {
        self.outside(first..self.spans.len(), ["(", "{"], [")", "}"]).find(|&token| self.text(token) == ";")
    }

    /// The first and last tokens of a statement such as `a.b.name();`.
    pub fn statement_of_call(&self, offset: u32) -> Option<(usize, usize)> {
        let (name, mut first) = (self.at(offset), self.at(offset));
        while self.before(first) == "."
            && self.text(first - 2).starts_with(|it: char| it.is_alphabetic() || "_$".contains(it))
        {
            first -= 2;
        }
        (self.text(name + 3) == ";" && (self.is_in_block(first) || self.is_arm(first))).then_some((first, name + 3))
    }

    /// The white space that starts a token's line.
    pub fn indent(&self, token: usize) -> &str {
        let line = self.file.line_text(self.file.line(self.spans[token])).unwrap_or_default();
        &line[..line.len() - line.trim_start().len()]
    }

    pub fn starts_line(&self, token: usize) -> bool {
        self.file.column(self.spans[token]) as usize == self.indent(token).chars().count() + 1
    }

    /// That of a token's line or, if it has none, of the file's first.
    pub fn line_end(&self, token: usize) -> &str {
        let text = &self.file.text;
        let rest =
            text[self.spans[token].start as usize..].find(['\r', '\n']).map(|at| at + self.spans[token].start as usize);
        let rest = rest.or_else(|| text.find(['\r', '\n'])).map_or("\n", |at| &text[at..]);
        &rest[..if rest.starts_with("\r\n") { 2 } else { 1 }]
    }

    /// Puts a statement before a token.
    fn insertion(&self, token: usize, statement: &str) -> Vec<Edit> {
        let (start, end) = (Span::point(self.spans[token].start), self.line_end(token));
        let (own, outer) = (self.indent(token), self.indent(token - 1));
        if let Some(last) = self.end_of_statement(token).filter(|_| self.is_arm(token)) {
            let [opening, closing] = [token - 1, last].map(|token| Span::point(self.spans[token].end));
            return match self.starts_line(token) {
                true => vec![
                    (opening, " {".to_owned()),
                    (start, format!("{statement}{end}{own}")),
                    (closing, format!("{end}{outer}}}")),
                ],
                false => vec![(start, format!("{{ {statement} ")), (closing, " }".to_owned())],
            };
        }
        let text = match self.text(token) {
            _ if !self.starts_line(token) => format!("{statement} "),
            "}" => {
                let opening = self.outside((0..token).rev(), ["}"], ["{"]).find(|&it| self.text(it) == "{");
                let first = opening.map(|it| it + 1).filter(|&it| it < token && self.starts_line(it));
                format!(
                    "{}{statement}{end}{own}",
                    first.and_then(|it| self.indent(it).strip_prefix(own)).unwrap_or("    ")
                )
            }
            _ => format!("{statement}{end}{own}"),
        };
        vec![(start, text)]
    }

    fn removal(&self, name: usize) -> Option<Edit> {
        let (first, last) = self.statement_of_call(self.spans[name].start)?;
        Some(if self.is_arm(first) {
            (self.spans[first].to(self.spans[last]), "{}".to_owned())
        } else {
            self.deletion(first, last)
        })
    }

    /// Takes out some tokens with the spaces after them, and their line if nothing else is on it.
    pub fn deletion(&self, first: usize, last: usize) -> Edit {
        let (text, start) = (&self.file.text, self.spans[first].start as usize);
        let rest = text[self.spans[last].end as usize..].trim_start_matches([' ', '\t']);
        let span = match rest.strip_prefix(self.line_end(last)) {
            Some(next) if self.starts_line(first) => {
                Span::new(start - self.indent(first).len(), text.len() - next.len())
            }
            Some(_) => Span::new(text[..start].trim_end_matches([' ', '\t']).len(), text.len() - rest.len()),
            None => Span::new(start, text.len() - rest.len()),
        };
        (span, String::new())
    }

    /// Imports `VarHandle` if the edits need it, and drops its import if they take out its last use.
    fn import(&self, is_needed: bool, edits: &[Edit]) -> Option<Edit> {
        let unit = syntax::parse(&self.file, Bodies::OnDemand).ok()?;
        let path = |import: &syntax::Import| {
            import.path.iter().map(|part| part.name.as_str()).collect::<Vec<&str>>().join(".")
        };
        let imports = || unit.imports.iter().filter(|import| !import.is_static);
        let ends = |import: &syntax::Import| {
            let name = self.at(import.path[0].span.start);
            Some((name - 1 - usize::from(import.is_static), self.end_of_statement(name)?))
        };
        let own = imports().find(|import| path(import) == VAR_HANDLE && !import.on_demand);
        if !is_needed {
            let (first, last) = ends(own?)?;
            let is_gone = |span: &Span| edits.iter().any(|edit| edit.0.range().contains(&(span.start as usize)));
            let mut uses = self.spans[last..].iter().filter(|&&span| self.file.slice(span) == "VarHandle").peekable();
            return (uses.peek().is_some() && uses.all(is_gone)).then(|| self.deletion(first, last));
        }
        if own.is_some() || imports().any(|import| import.on_demand && path(import) == "java.lang.invoke") {
            return None;
        }
        let (line, end) = (format!("import {VAR_HANDLE};"), self.line_end(0));
        let later = imports().find(|import| path(import).as_str() > VAR_HANDLE).and_then(ends);
        let last = unit.imports.last().and_then(ends);
        let package = unit.package.last().and_then(|name| self.end_of_statement(self.at(name.span.start)));
        Some(match (later, last, package) {
            (Some((first, _)), ..) => (Span::point(self.spans[first].start), format!("{line}{end}")),
            (None, Some((_, last)), _) => (Span::point(self.spans[last].end), format!("{end}{line}")),
            (None, None, Some(last)) => (Span::point(self.spans[last].end), format!("{end}{end}{line}")),
            (None, None, None) => (Span::point(0), format!("{line}{end}{end}")),
        })
    }
}
