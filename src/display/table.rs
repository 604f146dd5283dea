//! Tables, as text or Markdown.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::{Palette, cell};
use crate::source::printable;

/// A table whose first column names each row.
pub struct Table {
    pub titles: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

pub struct Cell {
    pub text: String,
    pub tone: Tone,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Strong,
    /// It costs an instruction, or fails a test.
    Bad,
    Good,
}

impl Cell {
    pub fn plain(text: impl ToString) -> Cell {
        Cell { text: printable(&text.to_string()), tone: Tone::Plain }
    }

    pub fn toned(text: &str, tone: Tone) -> Cell {
        Cell { tone, ..Cell::plain(text) }
    }

    fn style(&self, palette: &Palette) -> Style {
        [Style::new(), palette.strong, palette.bad, palette.good][self.tone as usize]
    }
}

impl Table {
    pub fn new(titles: impl IntoIterator<Item = impl ToString>) -> Table {
        Table { titles: titles.into_iter().map(|title| title.to_string()).collect(), rows: Vec::new() }
    }

    pub fn push(&mut self, name: &str, numbers: impl Iterator<Item = usize>) {
        self.rows.push([Cell::plain(name)].into_iter().chain(numbers.map(Cell::plain)).collect());
    }

    pub fn text(&self, out: &mut String, palette: &Palette) {
        self.text_with_margin(out, palette, |_, _| {});
        out.push('\n');
    }

    /// `margin` starts each row, and the titles, for which it is given `None`.
    pub fn text_with_margin(
        &self,
        out: &mut String,
        palette: &Palette,
        mut margin: impl FnMut(&mut String, Option<usize>),
    ) {
        let width = |(index, title): (usize, &String)| {
            self.rows.iter().map(|row| row[index].text.width()).fold(title.width(), usize::max) + 2
        };
        let widths: Vec<usize> = self.titles.iter().enumerate().map(width).collect();
        let line = |out: &mut String, cells: &mut dyn Iterator<Item = (&String, Style)>| {
            for ((text, style), &width) in cells.zip(&widths) {
                cell(out, text, if text.is_empty() { Style::new() } else { style }, width);
            }
            out.truncate(out.trim_end_matches(' ').len());
            out.push('\n');
        };
        margin(out, None);
        line(out, &mut self.titles.iter().map(|title| (title, palette.heading)));
        for (index, row) in self.rows.iter().enumerate() {
            margin(out, Some(index));
            line(out, &mut row.iter().map(|cell| (&cell.text, cell.style(palette))));
        }
    }

    pub fn markdown(&self, out: &mut String) {
        let mut line = |cells: Vec<String>| *out += &format!("| {} |\n", cells.join(" | "));
        line(self.titles.iter().map(|title| markdown(title)).collect());
        line(vec!["---".to_owned(); self.titles.len()]);
        for row in &self.rows {
            let emphasis = |cell: &Cell| if cell.tone == Tone::Bad { "**" } else { "" };
            line(row.iter().map(|cell| format!("{0}{1}{0}", emphasis(cell), markdown(&cell.text))).collect());
        }
        out.push('\n');
    }
}

/// Text that Markdown shows as it is, in a table too.
pub fn markdown(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in printable(text).chars() {
        match character {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' => escaped.extend(['\\', character]),
            _ => escaped.push(character),
        }
    }
    escaped
}
