//! Several columns side by side, as text or Markdown.

use std::fmt::Write;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::text::{self, Margin, Palette};
use super::{Column, Content, Listing, Row, Totals, words};
use crate::ir::{Barrier, Orderings};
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
    pub fn new(first: &str, columns: &[Column]) -> Table {
        Table { titles: [first.to_owned()].into_iter().chain(Column::titles(columns)).collect(), rows: Vec::new() }
    }

    /// A row for each of the listing's.
    pub fn of_method(listing: &Listing, columns: &[Column]) -> Table {
        let rows = listing.rows.iter().map(|row| cells(listing, row, columns)).collect();
        Table { rows, ..Table::new("", columns) }
    }

    pub fn of_totals(totals: &[Totals], columns: &[Column]) -> Table {
        let mut table = Table::new("total", columns);
        table.push("barriers", totals.iter().map(|totals| totals.barriers));
        table.push("barrier instructions", totals.iter().map(|totals| totals.instructions));
        if totals.iter().any(|totals| totals.ordered_accesses > 0) {
            table.push("ordering accesses", totals.iter().map(|totals| totals.ordered_accesses));
        }
        table
    }

    pub fn push(&mut self, name: &str, numbers: impl Iterator<Item = usize>) {
        self.rows.push([Cell::plain(name)].into_iter().chain(numbers.map(Cell::plain)).collect());
    }

    pub fn text(&self, out: &mut String, palette: &Palette) {
        self.text_with_margin(out, palette, |_, _| {});
        out.push('\n');
    }

    /// `margin` starts each row, and the titles, for which it is given `None`.
    fn text_with_margin(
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
                text::cell(out, text, if text.is_empty() { Style::new() } else { style }, width);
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

fn cells(listing: &Listing, row: &Row, columns: &[Column]) -> Vec<Cell> {
    match &row.content {
        Content::Step(value) => {
            let op = &listing.function[*value].op;
            let name = words::step(&listing.function, *value);
            let forms = columns.iter().map(|column| match column.target.mnemonic(op) {
                Some(mnemonic) => Cell::toned(mnemonic, Tone::Strong),
                None => Cell::plain(""),
            });
            let tone = if words::synchronises(op) { Tone::Strong } else { Tone::Plain };
            [Cell::toned(&name, tone)].into_iter().chain(forms).collect()
        }
        Content::Barriers(barriers) => {
            let kinds = barriers.iter().flatten().next().map_or(Orderings::NONE, |barrier| barrier.kinds);
            let cell = |(barrier, column): (&Option<Barrier>, &Column)| {
                match barrier.as_ref().map(|barrier| column.target.instruction(barrier)) {
                    // x86-64's operands say nothing, and would double the width of its column.
                    Some(Some(found)) => Cell::toned(found.text.split(" dword").next().unwrap_or(""), Tone::Bad),
                    Some(None) => Cell::toned("elided", Tone::Good),
                    None => Cell::plain(""),
                }
            };
            [Cell::plain(format!("── {kinds}"))].into_iter().chain(barriers.iter().zip(columns).map(cell)).collect()
        }
    }
}

pub fn method_text(out: &mut String, listing: &Listing, columns: &[Column], palette: &Palette) {
    text::heading(out, listing, palette);
    let mut margin = Margin::new(listing, palette);
    Table::of_method(listing, columns).text_with_margin(out, palette, |out, row| match row {
        Some(row) => margin.write(out, listing.rows[row].site.line),
        None => out.push_str(&" ".repeat(Margin::WIDTH)),
    });
    text::notes(out, listing, palette);
    out.push('\n');
}

pub fn method_markdown(out: &mut String, listing: &Listing, columns: &[Column]) {
    let _ = writeln!(out, "### {}\n", markdown(&words::signature(listing.method())));
    let mut table = Table::of_method(listing, columns);
    table.titles.splice(..1, ["line", "step"].map(str::to_owned));
    let mut last = 0;
    for (cells, row) in table.rows.iter_mut().zip(&listing.rows) {
        let line = row.site.line;
        let text = match text::source_line(listing, line) {
            _ if line == 0 || std::mem::replace(&mut last, line) == line => String::new(),
            Some(text) => format!("{line}: {text}"),
            None => line.to_string(),
        };
        cells.insert(0, Cell::plain(text));
    }
    table.markdown(out);
    for &class in &listing.missing {
        let _ = writeln!(out, "Note: {}.\n", markdown(&words::missing(class)));
    }
}
