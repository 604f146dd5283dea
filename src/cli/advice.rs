//! `jfence fix` and `jfence relax`.

use std::fs;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use super::exploration::{Exploration, with_progress};
use super::staging::{Staging, cannot_write};
use super::{Failure, output};
use crate::advice::{self, Advice, Goal, Rewritten, Verdict, report};
use crate::barriers::Target;
use crate::check::{Checker, Options};
use crate::display::Palette;
use crate::runtime::Postponed;
use crate::source::{Encoding, Stored, printable};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    exploration: Exploration,

    /// A CPU whose barriers are the cost. It may be repeated
    #[arg(long, value_delimiter = ',', default_value = "x86-64,aarch64")]
    target: Vec<&'static Target>,

    /// Make the changes in the source files: all of them, or none
    #[arg(long)]
    write: bool,

    /// What to write
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn run(goal: Goal, arguments: Arguments) -> Result<ExitCode, Failure> {
    let Arguments { mut exploration, mut target, write, format } = arguments;
    let options = Options { keeps_going: false, ..exploration.options() };
    if !options.without.is_empty() {
        return Err(Failure::Usage(
            "--without leaves barriers out on a CPU, and here the verdict is java's".to_owned(),
        ));
    }
    target.dedup();
    exploration.input.dialect.has_marks = true;
    let (program, suite) = exploration.suite()?;
    let (checker, encoding) = (Checker::new(program, options), exploration.input.encoding());
    let reload = &mut |sources| {
        exploration.input.sources = sources;
        exploration.suite().map_err(|failure| failure.to_string())
    };
    let advice = with_progress(&checker, |_| advice::advise(goal, &checker, suite, &target, reload))?;
    if write {
        write_files(&advice, encoding)?;
    }
    match format {
        Format::Json => output::print(format!("{:#}\n", serde_json::json!(advice)))?,
        Format::Text => {
            let palette = Palette::new(output::is_coloured());
            advice.files.iter().try_for_each(|file| print_diff(file, encoding, &palette))?;
            output::print(
                if advice.files.is_empty() { "" } else { "\n" }.to_owned() + &report::text(&advice, &palette),
            )?;
        }
    }
    Ok(ExitCode::from(match advice.verdict {
        Verdict::Changed | Verdict::Unchanged => 0,
        Verdict::Failed => 1,
        Verdict::Incomplete => 3,
    }))
}

/// A pipe gets the file's own bytes, which `git apply` needs. A terminal gets text that is safe to show.
fn print_diff(file: &Rewritten, encoding: Encoding, palette: &Palette) -> io::Result<()> {
    let here = std::env::current_dir().unwrap_or_default();
    let heading =
        report::heading(&Path::new(&file.name).strip_prefix(here).unwrap_or(Path::new(&file.name)).to_string_lossy());
    if io::stdout().is_terminal() {
        let diff = heading + &report::hunks(&file.original.text, &file.text);
        return diff.lines().try_for_each(|line| {
            let style = [('+', palette.good), ('-', palette.bad), ('@', palette.strong)]
                .into_iter()
                .find(|it| line.starts_with(it.0));
            output::print(format!("{0}{1}{0:#}\n", style.unwrap_or_default().1, printable(line)))
        });
    }
    let stored = Stored::of(&fs::read(&file.name).unwrap_or_default(), encoding).for_patch();
    let hunks = report::hunks(&stored.marked(&file.original.text), &stored.marked(&file.text));
    io::stdout().write_all(&[heading.into_bytes(), stored.encode(&hunks)].concat())
}

fn write_files(advice: &Advice, encoding: Encoding) -> Result<(), Failure> {
    if let Some(change) = advice.changes.iter().find(|change| !change.at.has_source) {
        let member = &change.at.member;
        return Err(format!(
            "nothing is written, since {member} must change and has no source; leave out --write to list the changes"
        )
        .into());
    }
    // Declared first, so that a Ctrl-C takes effect only when every file is written, or none.
    let _termination = Postponed::begin();
    let mut staging = Staging::default();
    for file in &advice.files {
        let mut stage = || {
            // A link stays a link.
            let path = fs::canonicalize(&file.name)?;
            let (old, permissions) = (fs::read(&path)?, fs::metadata(&path)?.permissions());
            let stored = Stored::of(&old, encoding);
            if permissions.readonly() {
                return Err(io::Error::other("it is read-only"));
            }
            if stored.encode(&stored.marked(&file.original.text)) != old {
                return Err(io::Error::other(
                    "it has changed since it was read, or its encoding would not keep its other bytes",
                ));
            }
            staging.add(&path, &stored.encode(&stored.marked(&file.text)))?.set_permissions(permissions)
        };
        stage().map_err(|cause| cannot_write(Path::new(&file.name), &cause))?;
    }
    staging.commit()
}
