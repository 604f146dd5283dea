//! `jfence compare`.

use std::io::{self, Seek, Write};
use std::process::ExitCode;

use rayon::prelude::*;
use tempfile::SpooledTempFile;

use super::methods::{Methods, Walk};
use super::{Failure, output};
use crate::barriers::{Strategy, TARGETS, Target};
use crate::display::{Palette, count};
use crate::html;
use crate::listing::{Column, Listing, Totals, json, summary, table};

/// An input with more methods than this to show is summarised.
const MOST_IN_FULL: usize = 50;

/// The same for a page, which folds them.
const MOST_ON_A_PAGE: usize = 1000;

/// Past so many bytes, a column of JSON waits in a temporary file.
const MOST_HELD: usize = 8 << 20;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    methods: Methods,

    /// A CPU to show. It may be repeated [default: all, or this machine's with several strategies]
    #[arg(long, value_delimiter = ',')]
    target: Vec<&'static Target>,

    /// How barriers are placed. Repeat it to set strategies side by side
    #[arg(long, value_delimiter = ',', default_value = "cookbook")]
    strategy: Vec<Strategy>,

    /// What to write
    #[arg(long, default_value = "text")]
    format: Format,

    /// Only rank the classes and methods. This is the default above 50 methods, or 1,000 for HTML
    #[arg(long, conflicts_with = "full")]
    summary: bool,

    /// Show every method, however many there are
    #[arg(long)]
    full: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Markdown,
    Html,
}

pub fn run(arguments: Arguments) -> Result<ExitCode, Failure> {
    let Arguments { methods, target, strategy, format, summary, full } = arguments;
    let targets = match (&target[..], &strategy[..]) {
        ([], [_]) => TARGETS.iter().collect(),
        ([], _) => vec![Target::host()],
        _ => target,
    };
    let columns = targets.iter().flat_map(|&target| strategy.iter().map(move |&strategy| Column { target, strategy }));
    let walk = methods.walk(columns.collect())?;
    let most = if full {
        usize::MAX
    } else if summary {
        0
    } else if format == Format::Html {
        MOST_ON_A_PAGE
    } else {
        MOST_IN_FULL
    };
    match format {
        Format::Json => as_json(&walk),
        Format::Html => as_html(&walk, most),
        Format::Text | Format::Markdown => as_tables(&walk, format == Format::Markdown, most),
    }
}

fn as_tables(walk: &Walk, is_markdown: bool, most: usize) -> Result<ExitCode, Failure> {
    let columns = walk.lister.columns();
    let palette = Palette::new(output::is_coloured());
    let (mut tallies, mut kept) = (Vec::new(), Vec::new());
    let print_methods = |listings: &mut Vec<Listing>| {
        let mut out = String::new();
        for listing in listings.drain(..) {
            match is_markdown {
                true => table::method_markdown(&mut out, &listing, columns),
                false => table::method_text(&mut out, &listing, columns, &palette),
            }
        }
        output::print(out)
    };
    let status = walk.run(
        |listing| walk.shows(&listing).then_some(listing),
        |batch| {
            tallies.extend(batch.iter().map(|listing| (listing.method(), listing.totals.clone())));
            if tallies.len() <= most {
                kept.extend(batch);
            }
            if most == usize::MAX { Ok(print_methods(&mut kept)?) } else { Ok(()) }
        },
    )?;

    let mut tables = Vec::new();
    if tallies.len() <= most {
        print_methods(&mut kept)?;
    } else {
        tables.extend(summary::rankings(&tallies, columns).into_iter().map(|ranking| ranking.table));
    }
    tables.push(table::of_totals(&summary::total(&tallies, columns), columns));
    let mut out = String::new();
    for table in tables {
        if is_markdown { table.markdown(&mut out) } else { table.text(&mut out, &palette) }
    }
    out += &count(tallies.len(), "method");
    out += if tallies.len() <= most { ".\n" } else { ". To see them, add --method CLASS.NAME or --full.\n" };
    output::print(out)?;
    Ok(status)
}

/// `{"targets": [...]}`, with what `barriers` writes for each column.
fn as_json(walk: &Walk) -> Result<ExitCode, Failure> {
    let columns = walk.lister.columns();
    // The columns are worked out together, but written one after another.
    let mut documents: Vec<SpooledTempFile> = columns.iter().map(|_| SpooledTempFile::new(MOST_HELD)).collect();
    let mut separator = "";
    let mut totals = vec![Totals::default(); columns.len()];
    let render = |listing: Listing| {
        let methods = columns.iter().enumerate().map(|(index, &column)| json::method(&listing, index, column));
        Some((methods.collect::<Vec<String>>(), listing.totals))
    };
    let status = walk.run(render, |batch| {
        let mut texts = vec![String::new(); columns.len()];
        for (methods, more) in batch {
            texts.iter_mut().zip(&methods).for_each(|(text, method)| text.extend([separator, method]));
            Totals::add_all(&mut totals, &more);
            separator = ",\n";
        }
        let mut pairs = documents.iter_mut().zip(texts);
        let written = pairs.try_for_each(|(document, text)| document.write_all(text.as_bytes()));
        Ok(written.map_err(|cause| format!("cannot write in {}: {cause}", std::env::temp_dir().display()))?)
    })?;
    let mut separator = "{\"targets\":[";
    for ((&column, mut document), totals) in columns.iter().zip(documents).zip(totals) {
        output::print(format!("{separator}{}\n", json::opening(column)))?;
        document.rewind()?;
        io::copy(&mut document, &mut io::stdout().lock())?;
        output::print(json::closing(totals))?;
        separator = ",\n";
    }
    output::print("]}\n")?;
    Ok(status)
}

fn as_html(walk: &Walk, most: usize) -> Result<ExitCode, Failure> {
    let (lister, mut tallies, mut kept) = (&walk.lister, Vec::new(), Vec::new());
    let keep = |batch: Vec<Listing>| {
        tallies.extend(batch.iter().map(|listing| (listing.method(), listing.totals.clone())));
        kept.extend(batch.into_iter().filter(|_| tallies.len() <= most));
        Ok(())
    };
    let status = walk.run(|listing| walk.shows(&listing).then_some(listing), keep)?;
    if tallies.len() > most {
        // To list a few classes again costs far less than to hold them all.
        let chosen = html::compare::ranked(&tallies, lister.columns());
        let mut classes: Vec<_> = tallies.iter().filter(|it| chosen.contains(&it.0)).map(|it| it.0.class).collect();
        classes.dedup();
        let listings = classes.into_par_iter().flat_map_iter(|class| lister.class(class).listings);
        kept = listings.filter(|listing| chosen.contains(&listing.method())).collect();
    }
    html::compare::page(lister, &walk.input, &tallies, &kept, |part| Ok::<(), Failure>(output::print(part)?))?;
    Ok(status)
}
