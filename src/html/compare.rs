//! `compare` as a page: each method's source and barriers, beside its assembly, linked line by line.

use std::cmp::Reverse;

use maud::{Markup, html};
use rayon::prelude::*;

use super::tone_class;
use crate::assembly::{self, Line};
use crate::display::count;
use crate::listing::{Column, Content, Lister, Listing, summary, table, text, words};
use crate::source::printable;

/// Assembly is most of a page's bytes and time, so it goes only to the methods with the most barrier
/// instructions, up to this many IR instructions in all.
const ASSEMBLY_BUDGET: usize = 12_000;

/// With more methods than this, the page ranks them and starts with each folded.
const MOST_UNFOLDED: usize = 12;

/// So many methods are rendered at a time.
const BATCH: usize = 512;

/// Gives the page to `write`, part by part.
pub fn page<E: From<String>>(
    lister: &Lister,
    listings: &[Listing],
    mut write: impl FnMut(&str) -> Result<(), E>,
) -> Result<(), E> {
    let columns = lister.columns();
    let titles = Column::titles(columns);
    let with_code: Vec<usize> = (0..columns.len()).filter(|&index| assembly::has_code(columns[index].target)).collect();
    let is_big = listings.len() > MOST_UNFOLDED;
    let render = |(listing, &has_assembly): (&Listing, &bool)| {
        let shown = if has_assembly { &with_code[..] } else { &[] };
        let code =
            shown.iter().map(|&index| Ok(code(&assembly::of(lister, listing, columns[index])?, index, with_code[0])));
        Ok(method(listing, columns, code.collect::<Result<_, String>>()?, is_big).into_string())
    };
    let tallies: Vec<_> = listings.iter().map(|listing| (listing.method(), listing.totals.clone())).collect();
    let body = html! {
        (super::table(&table::of_totals(&summary::total(&tallies, columns), columns)))
        @if is_big { @for ranking in &summary::rankings(&tallies, columns) { (super::table(&ranking.table)) } }
        nav {
            input type="search" placeholder="Find a method" aria-label="Find a method";
            @if !with_code.is_empty() { span.faint { "Assembly for" } }
            @for &index in &with_code { button value=(index) aria-pressed=(index == with_code[0]) { (titles[index]) } }
        }
    };
    let title = format!("Barriers in {}", count(listings.len(), "method"));
    let page = super::page(&title, include_str!("compare.css"), body, include_str!("compare.js"));
    let (start, end) = page.split_at(page.find("<script>").expect("a page ends with its script"));
    write(start)?;
    for (batch, have_assembly) in listings.chunks(BATCH).zip(within_budget(listings).chunks(BATCH)) {
        write(&batch.par_iter().zip(have_assembly).map(render).collect::<Result<String, String>>()?)?;
    }
    write(end)
}

fn within_budget(listings: &[Listing]) -> Vec<bool> {
    let mut order: Vec<usize> = (0..listings.len()).collect();
    let instructions = |listing: &Listing| listing.totals.iter().map(|totals| totals.instructions).sum::<usize>();
    order.sort_by_key(|&index| Reverse((listings[index].synchronises(), instructions(&listings[index]))));
    let (mut chosen, mut spent) = (vec![false; listings.len()], 0);
    for index in order {
        chosen[index] = spent < ASSEMBLY_BUDGET;
        spent += listings[index].function.instructions().count();
    }
    chosen
}

fn method(listing: &Listing, columns: &[Column], code: Vec<Markup>, is_folded: bool) -> Markup {
    let table = table::of_method(listing, columns);
    let rows: Vec<_> = listing.rows.iter().zip(&table.rows).collect();
    let reason = |content: &Content| match content {
        Content::Barriers(cells) => {
            cells.iter().flatten().next().map(|barrier| printable(&words::pairs(&listing.function, barrier)))
        }
        Content::Step(_) => None,
    };
    let lacks_assembly = code.is_empty() && columns.iter().any(|column| assembly::has_code(column.target));
    html! {
        details open[!is_folded] {
            summary { (printable(&words::signature(listing.method()))) }
            @for &class in &listing.missing { p.warn { "Note: " (printable(&words::missing(class))) "." } }
            div.panes {
                div.scroll { table {
                    tr { @for title in &table.titles { th { (title) } } }
                    @for group in rows.chunk_by(|left, right| left.0.site.line == right.0.site.line) {
                        @let line = group[0].0.site.line;
                        tbody data-line=(line) {
                            @if line != 0 {
                                tr.source { td colspan=(table.titles.len()) {
                                    span.faint { (line) } (text::source_line(listing, line).unwrap_or_default())
                                } }
                            }
                            @for (row, cells) in group {
                                @let used = cells.iter().rposition(|cell| !cell.text.is_empty()).map_or(0, |last| last + 1);
                                tr title=[reason(&row.content)] {
                                    @for cell in &cells[..used] { td class=[tone_class(cell.tone)] { (cell.text) } }
                                }
                            }
                        }
                    }
                } }
                @for code in code { (code) }
            }
            @if lacks_assembly { p.faint { "For this method's assembly, name it with --method." } }
        }
    }
}

fn code(lines: &[Line], column: usize, first_column: usize) -> Markup {
    html! {
        pre.code data-column=(column) hidden[column != first_column] {
            @for group in lines.chunk_by(|left, right| left.line == right.line) {
                div data-line=[group[0].line] { @for line in group {
                    @let instruction = line.instruction.as_deref().unwrap_or("(elided)");
                    @match (&line.barrier, &line.instruction) {
                        (None, _) => (instruction),
                        (Some(_), Some(_)) => span.bad { (instruction) },
                        (Some(_), None) => span.good { (instruction) },
                    }
                    @let comment = assembly::text::comment(line);
                    @if !comment.is_empty() { i { (" ".repeat(28_usize.saturating_sub(instruction.len()))) " ; " (comment) } }
                    "\n"
                } }
            }
        }
    }
}
