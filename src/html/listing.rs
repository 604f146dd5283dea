//! One method's source and barriers as a table, for `compare` and the playground.

use maud::{Markup, html};

use super::tone_class;
use crate::listing::{Column, Content, Listing, table, text, words};
use crate::source::printable;

/// `beside` follows the table. Whatever in it has a `data-line` is linked to that line.
pub fn method(listing: &Listing, columns: &[Column], id: Option<String>, is_open: bool, beside: Markup) -> Markup {
    let table = table::of_method(listing, columns);
    let rows: Vec<_> = listing.rows.iter().zip(&table.rows).collect();
    let reason = |content: &Content| match content {
        Content::Barriers(cells) => cells.iter().flatten().next().map(|it| words::pairs(&listing.function, it)),
        Content::Step(_) => None,
    };
    html! {
        details.method id=[id] open[is_open] {
            summary { (printable(&words::signature(listing.method()))) }
            @for &class in &listing.missing { p.warn { "Note: " (printable(&words::missing(class))) "." } }
            div.panes {
                div.steps tabindex="0" role="group" aria-label="Steps. The up and down keys choose a line" { table {
                    thead { tr { @for title in &table.titles { th { (title) } } } }
                    @for group in rows.chunk_by(|left, right| left.0.site.line == right.0.site.line) {
                        @let line = group[0].0.site.line;
                        tbody data-line=(line) {
                            @if line != 0 {
                                tr.source { td colspan=(table.titles.len()) { div {
                                    span.faint { (line) } (text::source_line(listing, line).unwrap_or_default())
                                } } }
                            }
                            @for (row, cells) in group {
                                @let used = cells.iter().rposition(|cell| !cell.text.is_empty()).map_or(1, |last| last + 1);
                                tr { @for (place, cell) in cells[..used].iter().enumerate() {
                                    td class=[tone_class(cell.tone)] {
                                        (cell.text)
                                        @if let (0, Some(reason)) = (place, reason(&row.content)) { small { (printable(&reason)) } }
                                    }
                                } @if used < cells.len() { td colspan=(cells.len() - used) {} } }
                            }
                        }
                    }
                } }
                (beside)
            }
        }
    }
}
