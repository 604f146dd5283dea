//! Assembly for a terminal.

use super::Line;
use crate::display::{Palette, cell};
use crate::listing::Listing;
use crate::listing::text::{self, Margin};
use crate::source::printable;

const INSTRUCTION_WIDTH: usize = 40;

pub fn method(out: &mut String, listing: &Listing, lines: &[Line], palette: &Palette) {
    text::heading(out, listing, palette);
    let mut margin = Margin::new(listing, palette);
    let faint = palette.faint;
    for line in lines {
        margin.write(out, line.line.unwrap_or(0));
        let style = match (&line.barrier, &line.instruction) {
            (None, _) => anstyle::Style::new(),
            (Some(_), Some(_)) => palette.bad,
            (Some(_), None) => palette.good,
        };
        match &line.instruction {
            Some(_) => *out += &format!("{faint}{:4x}{faint:#}  ", line.offset),
            None => out.push_str("      "),
        }
        let comment = comment(line);
        let width = if comment.is_empty() { 0 } else { INSTRUCTION_WIDTH };
        cell(out, line.instruction.as_deref().unwrap_or("(elided)"), style, width);
        if !comment.is_empty() {
            cell(out, &format!(" ; {comment}"), if line.barrier.is_some() { style } else { faint }, 0);
        }
        out.push('\n');
    }
    text::notes(out, listing, palette);
    out.push('\n');
}

pub fn comment(line: &Line) -> String {
    let barrier = line.barrier.as_ref().map(|mark| format!("── {}: {}", mark.kinds.join(", "), mark.reason));
    let callee = line.callee.as_ref().map(|callee| format!("→ {callee}"));
    let parts: Vec<String> = [line.bytecode.clone(), callee, barrier].into_iter().flatten().collect();
    printable(&parts.join("  "))
}
