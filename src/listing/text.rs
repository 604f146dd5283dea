//! The listing of one column, for a terminal.

use std::fmt::Write;

use anstyle::Style;

use super::{Column, Content, Listing, Totals, words};
use crate::display::{Palette, cell, count};
use crate::ir::Op;
use crate::source::printable;

/// A source line is cut after this many characters.
const LONGEST_LINE: usize = 100;

pub fn heading(out: &mut String, listing: &Listing, palette: &Palette) {
    let Palette { heading, faint, .. } = palette;
    let _ = write!(out, "{heading}{}{heading:#}", printable(&words::signature(listing.method())));
    if let Some(file) = listing.file {
        let _ = write!(out, "  {faint}{}{faint:#}", printable(&file));
    }
    out.push('\n');
}

pub fn notes(out: &mut String, listing: &Listing, palette: &Palette) {
    let style = palette.warning;
    for &class in &listing.missing {
        let _ = writeln!(out, "  {style}note: {}{style:#}", printable(&words::missing(class)));
    }
}

pub fn source_line(listing: &Listing, line: u32) -> Option<String> {
    let text = listing.source_line(line)?;
    Some(match text.char_indices().nth(LONGEST_LINE) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    })
}

/// The left margin: a line number where the line changes, with the line itself if we have the source.
pub struct Margin<'a> {
    listing: &'a Listing,
    style: Style,
    line: u32,
}

impl<'a> Margin<'a> {
    pub const WIDTH: usize = 10;

    pub fn new(listing: &'a Listing, palette: &Palette) -> Margin<'a> {
        Margin { listing, style: palette.faint, line: 0 }
    }

    /// Starts a row that belongs to this line.
    pub fn write(&mut self, out: &mut String, line: u32) {
        let style = self.style;
        if line != 0 && std::mem::replace(&mut self.line, line) != line {
            let _ = write!(out, "{style}{line:5} │{style:#}");
            match source_line(self.listing, line) {
                Some(text) => *out += &format!(" {text}\n"),
                None => return out.push_str("   "),
            }
        }
        let _ = write!(out, "      {style}│{style:#}   ");
    }
}

/// `listing` has only this column.
pub fn method(out: &mut String, listing: &Listing, column: Column, palette: &Palette) {
    let (function, target) = (&listing.function, column.target);
    let barriers = listing.rows.iter().filter_map(|row| match &row.content {
        Content::Barriers(cells) => cells[0].as_ref(),
        Content::Step(_) => None,
    });
    let spelling = |barrier| target.instruction(barrier).map_or("elided", |instruction| instruction.text);
    let widths = barriers.map(|barrier| (barrier.kinds.to_string().len(), spelling(barrier).len()));
    let (kinds_width, instruction_width) = widths.fold((0, 0), |most, next| (next.0.max(most.0), next.1.max(most.1)));

    heading(out, listing, palette);
    let mut margin = Margin::new(listing, palette);
    let faint = palette.faint;
    for row in &listing.rows {
        margin.write(out, row.site.line);
        match &row.content {
            Content::Step(value) => {
                let op = &function[*value].op;
                let style = if listing.orders(*value) { palette.strong } else { Style::new() };
                cell(out, &printable(&listing.step(*value)), style, 0);
                if let Some(mnemonic) = target.mnemonic(op) {
                    let _ = write!(out, "  {}[{mnemonic}]{0:#}", palette.bad);
                }
                if row.is_exceptional && matches!(op, Op::Unlock(_)) {
                    let _ = write!(out, "  {faint}(after an exception){faint:#}");
                }
            }
            Content::Barriers(cells) => {
                for barrier in cells.iter().flatten() {
                    let style = if target.instruction(barrier).is_some() { palette.bad } else { palette.good };
                    cell(out, &format!("── {}", barrier.kinds), style, kinds_width + 5);
                    cell(out, spelling(barrier), style, instruction_width + 2);
                    cell(out, &printable(&words::reason(function, barrier, target)), faint, 0);
                }
            }
        }
        out.push('\n');
    }
    notes(out, listing, palette);
    out.push('\n');
}

/// The last line of a listing.
pub fn totals(methods: usize, totals: Totals, column: Column) -> String {
    let Totals { barriers, elided, instructions, ordered_accesses, .. } = totals;
    let mut text = format!(
        "{} in {} by the {} strategy. On {}: {}, {} elided",
        count(barriers, "barrier"),
        count(methods, "method"),
        column.strategy.name(),
        column.target.name,
        count(instructions, "instruction"),
        elided,
    );
    if ordered_accesses > 0 {
        let _ = write!(text, ", and {}", count(ordered_accesses, "ordering access"));
    }
    text + ".\n"
}
