//! `compare` as a page: each method's source and barriers, beside its assembly, linked line by line.

use std::cmp::Reverse;

use maud::{Markup, html};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::assembly::{self, Line};
use crate::display::{count, list};
use crate::ir::MethodRef;
use crate::listing::summary::{self, Ranking, Tallies};
use crate::listing::{Column, Lister, Listing, Totals, table};
use crate::source::printable;

const STYLE: &str = concat!(include_str!("listing.css"), include_str!("compare.css"));
const SCRIPT: &str = concat!(include_str!("listing.js"), include_str!("compare.js"));

/// Assembly is most of a page's bytes and time, so it goes only to the methods with the most barrier
/// instructions, up to this many IR instructions in all.
const ASSEMBLY_BUDGET: usize = 12_000;

/// With more methods than this, the page ranks them and starts with each folded.
const MOST_UNFOLDED: usize = 12;

/// So many methods are rendered at a time.
const BATCH: usize = 512;

/// The methods of a summary: those that its rankings link to.
pub fn ranked(tallies: &Tallies, columns: &[Column]) -> FxHashSet<MethodRef> {
    summary::rankings(tallies, columns).iter().flat_map(|ranking| destinations(ranking, tallies)).collect()
}

/// What is there on purpose counts before what only publishes new objects.
fn weight(totals: &[Totals]) -> (usize, usize) {
    let sum = |measure: fn(&Totals) -> usize| totals.iter().map(measure).sum();
    (sum(|it| it.synchronisation_instructions() + it.ordered_accesses), sum(|it| it.instructions))
}

/// Where each row leads. That of a class leads to its heaviest method.
fn destinations(ranking: &Ranking, tallies: &Tallies) -> Vec<MethodRef> {
    let heaviest = |first: MethodRef| {
        let of_class = tallies.iter().filter(|(method, _)| method.class == first.class);
        of_class.min_by_key(|(_, totals)| Reverse(weight(totals))).map_or(first, |&(method, _)| method)
    };
    ranking.methods.iter().map(|&method| if ranking.is_of_classes { heaviest(method) } else { method }).collect()
}

/// Gives the page to `write`, part by part. `tallies` has every method, and `listings` those that are shown.
pub fn page<E: From<String>>(
    lister: &Lister,
    input: &str,
    tallies: &Tallies,
    listings: &[Listing],
    mut write: impl FnMut(&str) -> Result<(), E>,
) -> Result<(), E> {
    let columns = lister.columns();
    let titles = Column::titles(columns);
    let with_code: Vec<usize> = (0..columns.len()).filter(|&index| assembly::has_code(columns[index].target)).collect();
    let is_big = tallies.len() > MOST_UNFOLDED || listings.len() < tallies.len();
    let places: FxHashMap<MethodRef, usize> = listings.iter().map(Listing::method).zip(1..).collect();
    let id = |method: MethodRef| format!("method-{}", places[&method]);
    let render = |(listing, &has_assembly): (&Listing, &bool)| {
        let beside = html! {
            @if has_assembly {
                @for &index in &with_code { (code(&assembly::of(lister, listing, columns[index])?, index, with_code[0])) }
            } @else if !with_code.is_empty() {
                p.faint { "For this method's assembly, name it with --method." }
            }
        };
        Ok(super::listing::method(listing, columns, Some(id(listing.method())), !is_big, beside).into_string())
    };
    let names = |name: fn(&Column) -> &'static str| {
        let mut seen = FxHashSet::default();
        list(columns.iter().map(name).filter(|&name| seen.insert(name)).map(str::to_owned))
    };
    let body = html! {
        p.faint.setting {
            "Input: " code { (printable(input)) } ". Strategy: " (names(|column| column.strategy.name()))
            ". Targets: " (names(|column| column.target.name)) "."
        }
        @if listings.len() < tallies.len() {
            p.warn {
                "This summary holds only the " (count(listings.len(), "ranked method")) ". "
                "For others, add --method CLASS.NAME or --full."
            }
        }
        nav {
            input type="search" placeholder="Find a method" aria-label="Find a method";
            output {}
            @if !with_code.is_empty() { span.faint { "Assembly for" } }
            @for &index in &with_code { button value=(index) aria-pressed=(index == with_code[0]) { (titles[index]) } }
        }
        div.overview {
            (super::table(&table::of_totals(&summary::total(tallies, columns), columns)))
            @if is_big { @for ranking in &summary::rankings(tallies, columns) {
                div.scroll { table {
                    tr { @for title in &ranking.table.titles { th { (title) } } }
                    @for (row, method) in ranking.table.rows.iter().zip(destinations(ranking, tallies)) {
                        tr { td { a href={ "#" (id(method)) } { (row[0].text) } } @for cell in &row[1..] { td { (cell.text) } } }
                    }
                } }
            } }
        }
    };
    let page = super::page(&format!("Barriers in {}", count(tallies.len(), "method")), STYLE, body, SCRIPT);
    let (start, end) = page.split_at(page.find("<script>").expect("a page ends with its script"));
    write(start)?;
    for (batch, have_assembly) in listings.chunks(BATCH).zip(within_budget(listings).chunks(BATCH)) {
        write(&batch.par_iter().zip(have_assembly).map(render).collect::<Result<String, String>>()?)?;
    }
    write(end)
}

fn within_budget(listings: &[Listing]) -> Vec<bool> {
    let mut order: Vec<usize> = (0..listings.len()).collect();
    order.sort_by_cached_key(|&index| Reverse(weight(&listings[index].totals)));
    let (mut chosen, mut spent) = (vec![false; listings.len()], 0);
    for index in order {
        let size = listings[index].function.instructions().count();
        if spent + size <= ASSEMBLY_BUDGET || listings.len() == 1 {
            (chosen[index], spent) = (true, spent + size);
        }
    }
    chosen
}

fn code(lines: &[Line], column: usize, first_column: usize) -> Markup {
    html! {
        div.code data-column=(column) hidden[column != first_column] {
            @for group in lines.chunk_by(|left, right| left.line == right.line) {
                div data-line=[group[0].line] { @for line in group { p {
                    @let instruction = line.instruction.as_deref().unwrap_or("(elided)");
                    @match (&line.barrier, &line.instruction) {
                        (None, _) => (instruction),
                        (Some(_), Some(_)) => span.bad { (instruction) },
                        (Some(_), None) => span.good { (instruction) },
                    }
                    @let comment = assembly::text::comment(line);
                    @if !comment.is_empty() { i { "; " (comment) } }
                } } }
            }
        }
    }
}
