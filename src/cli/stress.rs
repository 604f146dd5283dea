//! `jfence stress`.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use regex_lite::Regex;
use serde_json::json;

use super::input::Input;
use super::racing::{Choice, duration};
use super::{Failure, output};
use crate::barriers::{Strategy, Target};
use crate::check::{self, Checker};
use crate::display::{Palette, grouped};
use crate::harness::{Suite, Test};
use crate::html::{self, junit};
use crate::program::Preference;
use crate::runtime::{self, Options, Vm};
use crate::source::printable;
use crate::stress::report::{self, Report};
use crate::stress::{Bench, Seen};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,

    /// Only the tests whose names hold a match of this pattern
    #[arg(short = 't', value_name = "REGEX")]
    pattern: Option<Regex>,

    #[command(flatten)]
    choice: Choice,

    /// List the tests, and run none
    #[arg(short, long)]
    list: bool,

    /// Also say which layout and timing gave the most weak outcomes
    #[arg(short, long)]
    verbose: bool,

    /// How long to run each test
    #[arg(long, value_name = "N", value_parser = duration, conflicts_with = "time_budget")]
    seconds: Option<Duration>,

    /// How long to run all the tests together, such as 30s or 5m. `-tb` means the same
    #[arg(long, value_name = "TIME", value_parser = duration)]
    time_budget: Option<Duration>,

    /// The time for one iteration of a test, in milliseconds. `-time` means the same
    #[arg(long, value_name = "MS", conflicts_with_all = ["seconds", "time_budget"])]
    time: Option<u64>,

    /// Run each test so many times as long. `-iters` means the same
    #[arg(long, value_name = "N", default_value = "1", conflicts_with = "time_budget", value_parser = clap::value_parser!(u32).range(1..))]
    iters: u32,

    /// The same again: all rounds run in one process. A time budget overrides it
    #[arg(short, long, value_name = "N", default_value = "1")]
    forks: u32,

    /// Also write the report as index.html in this folder
    #[arg(short, long, value_name = "DIR")]
    report: Option<PathBuf>,

    #[arg(long, hide = true, allow_hyphen_values = true)]
    for_jvm: Vec<String>,

    /// A time for each test, by name
    #[arg(short, long, default_value = "default")]
    mode: Mode,

    /// How many CPUs to use [default: all]
    #[arg(short, long, value_parser = clap::value_parser!(u32).range(1..))]
    cpus: Option<u32>,

    /// How barriers are placed
    #[arg(long, default_value = "optimal")]
    strategy: Strategy,

    /// What to write
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Mode {
    /// 10 ms
    Sanity,
    /// 0.2 s
    Quick,
    /// 1 s
    Default,
    /// 10 s
    Tough,
    /// 100 s
    Stress,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Html,
    Junit,
}

pub fn run(arguments: Arguments) -> Result<ExitCode, Failure> {
    runtime::prepare()?;
    let program = arguments.input.load_preferring(Preference::Jdk)?;
    let suite = arguments.select(Suite::of_jcstress(&program))?;
    let tests: Vec<&Test> = suite.tests().collect();
    if arguments.list {
        output::print(tests.iter().map(|test| printable(&test.name) + "\n").collect::<String>())?;
        for test in &suite.skipped {
            output::warn(format_args!("error: {}", printable(&format!("test {}: {}", test.name, test.reason))));
        }
        return Ok(ExitCode::from(u8::from(!suite.skipped.is_empty())));
    }
    if !arguments.for_jvm.is_empty() {
        output::warn(
            "warning: -jvmArgs and jcstress's other options for tuning a JVM have no effect: jfence starts none",
        );
    }
    let cannot_write = |folder: &Path, cause: io::Error| format!("cannot write in {}: {cause}", folder.display());
    let page = arguments.report.as_deref().map(|folder| {
        let made = std::fs::create_dir_all(folder)
            .and_then(|()| tempfile::Builder::new().make_in(folder, |it| File::create_new(it)));
        made.map(|file| (file, folder)).map_err(|cause| cannot_write(folder, cause))
    });
    let page = page.transpose()?;
    let without = arguments.choice.without();
    let warning =
        (!without.is_empty()).then(|| format!("{without} barriers are left out: this is not Java's memory model"));
    warning.iter().for_each(|warning| output::warn(format_args!("warning: {warning}")));

    let mut processors = runtime::processors();
    processors.truncate(arguments.cpus.map_or(usize::MAX, |cpus| cpus as usize));
    let target = Target::host().without(without);
    let options = Options { strategy: arguments.strategy, target, diverts_output: true, ..Options::default() };
    let checker = &Checker::new(
        program.clone(),
        check::Options { strategy: arguments.strategy, without, keeps_going: true, ..Default::default() },
    );
    let vm = Vm::start(program.clone(), options)?;
    let bench = Bench { vm, program: &program, checker, is_sound: without.is_empty(), processors: &processors };
    let time = arguments.time_for_each(tests.len());
    let palette = Palette::new(output::is_coloured());
    let mut progress = Progress::new(tests.len());
    let mut reports = Vec::new();
    for test in &suite.skipped {
        let report = reports.push_mut(Report::unloadable(test));
        if arguments.format == Format::Text {
            output::print(report.text(&palette))?;
        }
    }
    for test in tests {
        let report = reports.push_mut(bench.run(test, time, &mut |seen| progress.show(test, seen, time)));
        report.notes.extend(report.best.clone().filter(|_| arguments.verbose));
        progress.bar.inc(1);
        if arguments.format == Format::Text {
            progress.bar.suspend(|| output::print(report.text(&palette)))?;
        }
    }
    progress.bar.finish_and_clear();
    let (input, strategy) = (arguments.input.words().join(" "), arguments.strategy.name());
    let as_html = || html::stress::page(&reports, &input, strategy, &program.library_name(), warning.as_deref());
    if let Some((mut file, folder)) = page {
        let written = file.write_all(as_html().as_bytes());
        (written.and_then(|()| Ok(file.persist(folder.join("index.html"))?))).map_err(|it| cannot_write(folder, it))?;
    }
    output::print(match arguments.format {
        Format::Text => {
            let library = program.library_name().map(|name| format!("Run with the class library of {name}.\n"));
            library.unwrap_or_default() + &report::summary(&reports) + "\n"
        }
        Format::Json => {
            format!(
                "{:#}\n",
                json!({"strategy": arguments.strategy.name(), "library": program.library_name().as_deref().unwrap_or("jfence"), "warning": warning, "tests": reports})
            )
        }
        Format::Html => as_html(),
        Format::Junit => junit::document("jfence stress", &reports.iter().map(case).collect::<Vec<junit::Case>>()),
    })?;
    Ok(ExitCode::from(u8::from(reports.iter().any(|report| !report.passed))))
}

impl Arguments {
    fn select(&self, mut suite: Suite) -> Result<Suite, String> {
        if suite.is_empty() {
            return Err(
                "the input has no @JCStressTest class; `jfence run` runs a program with a main method".to_owned()
            );
        }
        self.choice.narrow(&mut suite);
        suite.retain(|name| self.pattern.iter().all(|pattern| pattern.is_match(name)));
        if suite.is_empty() { Err("no test matches; -l lists them all".to_owned()) } else { suite.unless_all_skipped() }
    }

    fn time_for_each(&self, tests: usize) -> Duration {
        let by_mode = Duration::from_millis([10, 200, 1_000, 10_000, 100_000][self.mode as usize]);
        let once = self.seconds.or(self.time.map(Duration::from_millis)).unwrap_or(by_mode);
        let repeated = once.saturating_mul(self.iters).saturating_mul(self.forks.max(1));
        self.time_budget.map_or(repeated, |budget| budget / tests as u32)
    }
}

fn case(report: &Report) -> junit::Case {
    junit::Case {
        name: report.name.clone(),
        seconds: report.seconds,
        error: report.error.clone(),
        failures: report.failures.clone(),
        skipped: None,
        output: report.text(&Palette::default()),
    }
}

/// A line that is redrawn on a terminal. A log gets the first counts, and then a line now and then.
struct Progress {
    bar: ProgressBar,
    last_logged: Option<Instant>,
}

impl Progress {
    const LOG_INTERVAL: Duration = Duration::from_secs(10);

    fn new(tests: usize) -> Progress {
        let style = ProgressStyle::with_template("[{pos}/{len}] {wide_msg}").expect("the template is well formed");
        Progress { bar: ProgressBar::new(tests as u64).with_style(style), last_logged: None }
    }

    fn show(&mut self, test: &Test, seen: &Seen, time: Duration) {
        if self.bar.is_hidden() && self.last_logged.is_some_and(|last| last.elapsed() < Self::LOG_INTERVAL) {
            return;
        }
        let counts = seen.outcomes.iter().take(8).map(|(outcome, &count)| format!("[{outcome}] {}", grouped(count)));
        let (elapsed, counts) = (seen.elapsed.as_secs_f64(), counts.collect::<Vec<String>>().join("  "));
        let line = printable(&format!("{} at {elapsed:.1} of {:.1} s: {counts}", test.name, time.as_secs_f64()));
        self.last_logged = Some(Instant::now());
        if self.bar.is_hidden() { output::warn(line) } else { self.bar.set_message(line) }
    }
}
