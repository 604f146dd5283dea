//! `jfence explain`.

use std::cell::OnceCell;
use std::process::ExitCode;
use std::time::Duration;

use super::exploration::{Exploration, refuse_bad_class, with_progress};
use super::{Failure, output};
use crate::check::render::{self, shown};
use crate::check::{Checker, Model, ModelReport, Options, Schedule, Subject, TestReport};
use crate::display::{Palette, count};
use crate::explain::{self, Explainer, Explanation, Verdict, View};
use crate::source::printable;

/// The verdict is known by then, and only the cycle is at stake.
const REFUTATION_TIME: Duration = Duration::from_secs(8);

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    exploration: Exploration,

    /// An outcome as `check` prints it, whether it can happen or not
    #[arg(long, allow_hyphen_values = true)]
    outcome: Option<String>,

    /// A finding of `check` under the model, by its number [default: 1, unless an outcome is given]
    #[arg(long, value_name = "N", conflicts_with = "outcome", value_parser = clap::value_parser!(u32).range(1..))]
    finding: Option<u32>,

    /// The execution that `check` found, as its report gives it, so that no search is needed
    #[arg(long, value_name = "SCHEDULE", conflicts_with_all = ["outcome", "finding"], value_parser = replay)]
    replay: Option<Replay>,

    /// The memory model
    #[arg(long, default_value = "java")]
    model: Model,

    /// How to tell the execution. It may be repeated [default: threads; for HTML, all]
    #[arg(long, value_delimiter = ',')]
    view: Vec<View>,

    /// Show every step of a long execution, and not only those that matter
    #[arg(long)]
    all_steps: bool,

    /// What to write
    #[arg(long, default_value = "text")]
    format: Format,
}

/// A schedule, and the tag of one of its findings.
#[derive(Clone)]
struct Replay(Schedule, u16);

fn replay(text: &str) -> Result<Replay, &'static str> {
    let (schedule, tag) = text.split_once('@').unwrap_or_default();
    Ok(Replay(schedule.parse()?, tag.parse().map_err(|_| "it must end with @ and a number")?))
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Html,
}

pub fn run(arguments: Arguments) -> Result<ExitCode, Failure> {
    let Arguments { exploration, outcome, finding, replay, model, view: mut views, all_steps, format } = arguments;
    if views.is_empty() {
        views.extend(if format == Format::Html { &View::ALL[..] } else { &[View::Threads] });
    }
    let (program, subject) = exploration.subject()?;
    let options = exploration.options();
    // Whether an outcome can happen is not settled by some other finding.
    let options = Options { witnesses: true, keeps_going: options.keeps_going || outcome.is_some(), ..options };
    let checker = Checker::new(program, options);
    let explanation = with_progress(&checker, |_| {
        // Of a structure, the scenario that was named is explained, or else the one that fails.
        let mut first = matches!(subject, Subject::Structure(_)).then(|| checker.check(&subject, &[model]));
        let subject = match &first {
            Some(report) => report.scenario().ok_or_else(|| no_scenario(report))?.clone(),
            None => subject,
        };
        let search = |model: Model| checker.check(&subject, &[model]).models.remove(0);
        let place_in = |report: &ModelReport| {
            report.numbered().position(|it| Some(it.tag()) == replay.as_ref().map(|replay| replay.1))
        };
        let replayed = replay.as_ref().map(|replay| checker.replay(&subject, model, &replay.0));
        let mut replayed = replayed.filter(|report| place_in(report).is_some());
        let is_replayed = replayed.is_some();
        replayed = replayed.or_else(|| first.as_mut()?.models.pop());
        let (report, java) = (replayed.unwrap_or_else(|| search(model)), OnceCell::new());
        refuse_bad_class(&report)?;
        let java = || (!is_replayed).then(|| java.get_or_init(|| search(Model::Java)));
        let explainer = Explainer {
            checker: &checker,
            subject: &subject,
            report: &report,
            java: &java,
            views: &views,
            folds: !all_steps,
            time: options.timeout.min(REFUTATION_TIME),
        };
        match outcome {
            Some(outcome) => Ok(explainer.outcome(&spelled(&outcome, &subject, &report)?)),
            None if replay.is_some() => match place_in(&report) {
                Some(place) => explain_finding(&explainer, place + 1),
                None => Err(Failure::Input("the program no longer has this finding; run `jfence check` again".into())),
            },
            None => explain_finding(&explainer, finding.unwrap_or(1) as usize),
        }
    })?;
    output::print(match format {
        Format::Text => explain::text::text(&explanation, &Palette::new(output::is_coloured())),
        Format::Json => format!("{:#}\n", serde_json::json!(explanation)),
        Format::Html => crate::html::explain::page(&explanation, &exploration.input()),
    })?;
    Ok(ExitCode::from(if explanation.verdict == Verdict::Unknown { 3 } else { 0 }))
}

fn no_scenario(report: &TestReport) -> Failure {
    let cause = report.models[0].limits.first().map_or("--scenario names one".to_owned(), ToString::to_string);
    Failure::Usage(format!("no scenario of {} fails under {}; {cause}", report.name, report.models[0].model.name()))
}

/// An outcome as the checker spells it.
fn spelled(outcome: &str, subject: &Subject, report: &ModelReport) -> Result<String, Failure> {
    // A table shows neither spaces at the end of an outcome, nor its tabs and controls as they are.
    let is_printed_so = |known: &&String| printable(&shown(known)).trim_end() == outcome.trim_end();
    let exact = report.outcomes.keys().find(|known| *known == outcome || shown(known) == outcome);
    let abridged = || render::unabridged(outcome, report.outcomes.keys());
    if let Some(known) = exact.or_else(|| report.outcomes.keys().find(is_printed_so)).or_else(abridged) {
        return Ok(known.clone());
    }
    let test = match subject {
        Subject::Test(test) if !test.termination && !test.has_own_text => test,
        _ if outcome == shown("") => return Ok(String::new()),
        _ => return Ok(outcome.replace("\\n", "\n")),
    };
    let fields: Vec<&str> = outcome.split(',').map(str::trim).collect();
    if fields.len() < test.result_fields.len()
        || (fields.len() > test.result_fields.len()
            && !report.outcomes.keys().any(|known| known.split(',').count() == fields.len()))
    {
        let (wanted, known) = (count(test.result_fields.len(), "value"), explain::outcomes(report));
        return Err(Failure::Usage(format!("an outcome of {} has {wanted}, as in {known}", test.name)));
    }
    Ok(fields.join(", "))
}

fn explain_finding(explainer: &Explainer, number: usize) -> Result<Explanation, Failure> {
    let report = explainer.report;
    let finding = report.numbered().nth(number - 1).ok_or_else(|| {
        let (name, model, found) =
            (explainer.subject.name(), report.model.name(), count(report.numbered().count(), "finding"));
        let so_far = if report.is_complete() { "" } else { " in an incomplete search" };
        let outcomes =
            if report.outcomes.is_empty() { String::new() } else { format!(": {}", explain::outcomes(report)) };
        Failure::Usage(format!("{name} has {found} under {model}{so_far}; --outcome explains an outcome{outcomes}"))
    })?;
    Ok(explainer.finding(finding))
}
