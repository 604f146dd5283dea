//! `jfence explain`.

use std::process::ExitCode;

use super::exploration::{Exploration, with_progress};
use super::{Failure, output};
use crate::check::{Checker, Model, Schedule};
use crate::display::Palette;
use crate::explain::{self, Question, Refusal, Topic, Verdict, View};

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
    let topic = match (outcome, replay) {
        (Some(outcome), _) => Topic::Outcome(outcome),
        (None, Some(Replay(schedule, tag))) => Topic::Replay(schedule, tag),
        (None, None) => Topic::Finding(finding.unwrap_or(1) as usize),
    };
    let question = Question { topic, model, views: &views, folds: !all_steps };
    let checker = Checker::new(program, question.options(exploration.options()));
    let explanation =
        with_progress(&checker, |_| question.answer(&checker, subject)).map_err(|refusal| match refusal {
            Refusal::Program(cause) => Failure::Input(cause),
            Refusal::Question(cause) => Failure::Usage(cause),
        })?;
    output::print(match format {
        Format::Text => explain::text::text(&explanation, &Palette::new(output::is_coloured())),
        Format::Json => format!("{:#}\n", serde_json::json!(explanation)),
        Format::Html => crate::html::explain::page(&explanation, &exploration.input()),
    })?;
    Ok(ExitCode::from(if explanation.verdict == Verdict::Unknown { 3 } else { 0 }))
}
