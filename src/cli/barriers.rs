//! `jfence barriers`.

use std::process::ExitCode;

use super::methods::Methods;
use super::{Failure, output};
use crate::barriers::{Strategy, Target};
use crate::display::Palette;
use crate::listing::{Column, Listing, Totals, json, text};

// `asm` takes the same.
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    pub methods: Methods,

    #[command(flatten)]
    pub placement: Placement,

    /// What to write
    #[arg(long, default_value = "text")]
    pub format: Format,
}

#[derive(clap::Args)]
pub struct Placement {
    /// The CPU [default: this machine's]
    #[arg(long)]
    target: Option<&'static Target>,

    /// How barriers are placed
    #[arg(long, default_value = "cookbook")]
    strategy: Strategy,
}

impl Placement {
    pub fn column(&self) -> Column {
        Column { target: self.target.unwrap_or_else(Target::host), strategy: self.strategy }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
}

pub fn run(arguments: Arguments) -> Result<ExitCode, Failure> {
    let column = arguments.placement.column();
    let walk = arguments.methods.walk(vec![column])?;
    let palette = Palette::new(output::is_coloured());
    let is_json = arguments.format == Format::Json;
    let render = |listing: Listing| {
        let mut out = String::new();
        if is_json {
            out = json::method(&listing, 0, column);
        } else if walk.shows(&listing) {
            text::method(&mut out, &listing, column, &palette);
        }
        (!out.is_empty()).then(|| (out, listing.totals[0]))
    };

    let mut totals = Totals::default();
    let mut stream = output::Stream::new(is_json.then(|| json::opening(column)));
    let status = walk.run(render, |batch| {
        batch.iter().for_each(|&(_, more)| totals += more);
        Ok(stream.print(batch.into_iter().map(|(text, _)| text))?)
    })?;
    let ending = if is_json { json::closing(totals) + "\n" } else { text::totals(stream.count(), totals, column) };
    stream.finish(&ending)?;
    Ok(status)
}
