//! `jfence diff`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::input::{Input, Lookup};
use super::{Failure, output};
use crate::barriers::{Strategy, Target};
use crate::diff::Diff;
use crate::diff::report::{self, Extent};
use crate::display::Palette;
use crate::listing::{Column, Lister, Selection, words};
use crate::source::printable;

/// Unless it is full, a report shows so many methods. That many fit in a comment on a pull request.
const MOST_METHODS: usize = 40;

#[derive(clap::Args)]
pub struct Arguments {
    /// The earlier build: a .java, .class, .jar, .jmod, .war or .aar file, or a folder of them
    old: PathBuf,

    /// The later build
    new: PathBuf,

    #[command(flatten)]
    lookup: Lookup,

    /// Only the methods that match, as in 'Queue.offer' or 'java.util.*'. It may be repeated
    #[arg(long, value_name = "CLASS.NAME")]
    method: Vec<String>,

    /// A CPU whose barriers are counted. It may be repeated
    #[arg(long, value_delimiter = ',', default_value = "x86-64,aarch64")]
    target: Vec<&'static Target>,

    /// How barriers are placed
    #[arg(long, default_value = "cookbook")]
    strategy: Strategy,

    /// What to write
    #[arg(long, default_value = "text")]
    format: Format,

    /// Show every change, and not only those of the worst 40 methods
    #[arg(long)]
    full: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Markdown,
}

/// As with the `diff` of Unix, status 1 is an answer and 2 is trouble.
pub fn run(arguments: Arguments) -> ExitCode {
    compare(arguments).unwrap_or_else(|failure| match failure.report() {
        status if status == ExitCode::FAILURE => ExitCode::from(2),
        status => status,
    })
}

fn compare(arguments: Arguments) -> Result<ExitCode, Failure> {
    let Arguments { old, new, lookup, method, target, strategy, format, full } = arguments;
    let columns: Vec<Column> = target.into_iter().map(|target| Column { target, strategy }).collect();
    let lister = |path: PathBuf| -> Result<Lister, Failure> {
        let program = Input::of(path.clone(), lookup.clone()).load()?;
        if program.inputs().is_empty() {
            return Err(Failure::Input(format!("{} holds no class", path.display())));
        }
        Ok(Lister::new(program, Selection::new(&method), columns.clone()))
    };
    let (old, new) = rayon::join(|| lister(old), || lister(new));
    let diff = Diff::between([&old?, &new?])?;
    if diff.selected == 0 && !method.is_empty() {
        return Err(Failure::Input(format!("no method with code matches --method {}", method.join(" or "))));
    }
    if !diff.missing.is_empty() {
        let classes = printable(&words::first_few(diff.missing.iter().map(|class| class.dotted())));
        output::warn(format_args!(
            "warning: the volatility of some fields is unknown: supply {classes} with --class-path"
        ));
    }
    let extent = if full { Extent::Full } else { Extent::Worst(MOST_METHODS) };
    output::print(match format {
        Format::Text => report::text(&diff, extent, &Palette::new(output::is_coloured())),
        Format::Markdown => report::markdown_report(&diff, extent),
        Format::Json => format!("{}\n", report::json(&diff)),
    })?;
    Ok(ExitCode::from(u8::from(diff.has_loss())))
}
