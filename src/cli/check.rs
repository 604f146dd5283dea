//! `jfence check`.

use std::process::ExitCode;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use super::exploration::{Exploration, refuse_bad_class, with_progress};
use super::{Failure, output};
use crate::check::{Checker, Model, Options, Report, Skipped, TestReport, Verdict, render};
use crate::display::Palette;
use crate::harness::Suite;
use crate::html::{self, junit};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    exploration: Exploration,

    /// A memory model. It may be repeated [default: sc, java, x86-64, aarch64, aarch64-acqrel]
    #[arg(long, value_delimiter = ',')]
    model: Vec<Model>,

    /// What to write
    #[arg(long, default_value = "text")]
    format: Format,

    /// Print the scenario that is not linearizable as a jcstress test, and the report on standard error
    #[arg(long, conflicts_with = "format")]
    emit_test: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Markdown,
    Html,
    Junit,
}

pub fn run(arguments: Arguments) -> Result<ExitCode, Failure> {
    let Arguments { exploration, model: mut models, format, emit_test } = arguments;
    if models.is_empty() {
        models.extend(Model::DEFAULT);
    }
    models.sort();
    models.dedup();
    let (program, Suite { subjects, skipped }) = exploration.suite()?;
    let options = Options { witnesses: format == Format::Html, ..exploration.options() };
    let mut report = Report { skipped, library: program.library_name(), ..Report::new(&options) };
    report.warning().iter().for_each(|warning| output::warn(format_args!("warning: {warning}")));

    let checker = Checker::new(program, options);
    let palette = Palette::new(output::is_coloured());
    with_progress(&checker, |bar| {
        // Small tests share the cores. Each of the rest then has them all, and all of its time.
        let if_small = |subject| (subjects.len() > 1).then(|| checker.check_if_small(subject, &models)).flatten();
        let quick: Vec<Option<TestReport>> = subjects.par_iter().map(if_small).collect();
        let mut checked = Vec::new();
        for (subject, quick) in subjects.iter().zip(quick) {
            if quick.is_none() && checker.is_interrupted.load(Relaxed) {
                report.skipped.push(Skipped::interrupted(subject));
                continue;
            }
            let test = report.tests.push_mut(quick.unwrap_or_else(|| checker.check(subject, &models)));
            test.explain = exploration.explain_command(test, subjects.len() == 1);
            checked.push(subject);
            if emit_test {
                bar.suspend(|| emit(test))?;
            } else if format == Format::Text {
                bar.suspend(|| output::print(render::text(test, &palette)))?;
            }
        }
        let rest = match format {
            Format::Text if emit_test => String::new(),
            Format::Text => render::ending(&report),
            Format::Json => format!("{:#}\n", render::json(&report)),
            Format::Markdown => render::as_markdown(&report),
            Format::Html => html::check::page(&checker, &checked, &report, &exploration.input()),
            Format::Junit => junit::of_check(&report),
        };
        bar.finish_and_clear();
        Ok::<(), Failure>(output::print(rest)?)
    })?;
    report.tests.iter().flat_map(|test| &test.models).try_for_each(refuse_bad_class)?;
    Ok(ExitCode::from(match report.verdict() {
        Verdict::Passed => 0,
        Verdict::Failed => 1,
        Verdict::Incomplete => 3,
    }))
}

fn emit(test: &TestReport) -> Result<(), Failure> {
    output::warn(format_args!("{}", render::text(test, &Palette::default()).trim_end()));
    let extent = test
        .extent
        .as_ref()
        .ok_or_else(|| Failure::Usage("--emit-test needs --linearizable, or a test for Lincheck".into()))?;
    extent.shown.iter().try_for_each(|shown| Ok(output::print(shown.source.clone()?)?))
}
