//! Several columns side by side, as text or Markdown.

use std::fmt::Write;

use super::text::{self, Margin};
use super::{Column, Content, Listing, Row, Totals, words};
use crate::display::{Cell, Palette, Table, Tone, markdown};
use crate::ir::{Barrier, Orderings};

/// An empty table with a column for each of these, after the one that names its rows.
pub fn titled(first: &str, columns: &[Column]) -> Table {
    Table::new([first.to_owned()].into_iter().chain(Column::titles(columns)))
}

/// A row for each of the listing's.
pub fn of_method(listing: &Listing, columns: &[Column]) -> Table {
    let rows = listing.rows.iter().map(|row| cells(listing, row, columns)).collect();
    Table { rows, ..titled("", columns) }
}

pub fn of_totals(totals: &[Totals], columns: &[Column]) -> Table {
    let mut table = titled("total", columns);
    table.push("barriers", totals.iter().map(|totals| totals.barriers));
    table.push("barrier instructions", totals.iter().map(|totals| totals.instructions));
    if totals.iter().any(|totals| totals.allocation_instructions > 0) {
        table.push("those for allocation", totals.iter().map(|totals| totals.allocation_instructions));
    }
    if totals.iter().any(|totals| totals.ordered_accesses > 0) {
        table.push("ordering accesses", totals.iter().map(|totals| totals.ordered_accesses));
    }
    table
}

fn cells(listing: &Listing, row: &Row, columns: &[Column]) -> Vec<Cell> {
    match &row.content {
        Content::Step(value) => {
            let op = &listing.function[*value].op;
            let name = listing.step(*value);
            let forms = columns.iter().map(|column| match column.target.mnemonic(op) {
                Some(mnemonic) => Cell::toned(mnemonic, Tone::Strong),
                None => Cell::plain(""),
            });
            let tone = if listing.orders(*value) { Tone::Strong } else { Tone::Plain };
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
    of_method(listing, columns).text_with_margin(out, palette, |out, row| match row {
        Some(row) => margin.write(out, listing.rows[row].site.line),
        None => out.push_str(&" ".repeat(Margin::WIDTH)),
    });
    text::notes(out, listing, palette);
    out.push('\n');
}

pub fn method_markdown(out: &mut String, listing: &Listing, columns: &[Column]) {
    let _ = writeln!(out, "### {}\n", markdown(&words::signature(listing.method())));
    let mut table = of_method(listing, columns);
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
