//! Makes the searches that a question needs, and explains its answer.

use std::cell::OnceCell;
use std::time::Duration;

use super::{Explainer, Explanation, View};
use crate::check::render::{self, shown};
use crate::check::{Checker, Model, ModelReport, Options, Schedule, Subject, TestReport};
use crate::display::count;
use crate::source::printable;

/// The verdict is known by then, and only the cycle is at stake.
const REFUTATION_TIME: Duration = Duration::from_secs(8);

pub struct Question<'a> {
    pub topic: Topic,
    pub model: Model,
    pub views: &'a [View],
    pub folds: bool,
}

pub enum Topic {
    /// As `check` prints it.
    Outcome(String),
    /// By its number, from 1.
    Finding(usize),
    /// A schedule, and the tag of one of its findings.
    Replay(Schedule, u16),
}

pub enum Refusal {
    Program(String),
    /// It names something that the program does not have.
    Question(String),
}

impl Question<'_> {
    /// The options that the checker needs. Whether an outcome can happen is not settled by some other finding.
    pub fn options(&self, options: Options) -> Options {
        let keeps_going = options.keeps_going || matches!(self.topic, Topic::Outcome(_));
        Options { witnesses: true, keeps_going, ..options }
    }

    pub fn answer(&self, checker: &Checker, subject: Subject) -> Result<Explanation, Refusal> {
        let Question { topic, model, views, folds } = self;
        // Of a structure, the scenario that was named is explained, or else the one that fails.
        let mut first = matches!(subject, Subject::Structure(_)).then(|| checker.check(&subject, &[*model]));
        let subject = match &first {
            Some(report) => report.scenario().ok_or_else(|| no_scenario(report))?.clone(),
            None => subject,
        };
        let search = |model: Model| checker.check(&subject, &[model]).models.remove(0);
        let replayed = match topic {
            Topic::Replay(schedule, tag) => {
                Some(checker.replay(&subject, *model, schedule)).filter(|report| place_in(report, *tag).is_some())
            }
            _ => None,
        };
        let is_replayed = replayed.is_some();
        let report = replayed.or_else(|| first.as_mut()?.models.pop()).unwrap_or_else(|| search(*model));
        report.bad_class().map_or(Ok(()), |cause| Err(Refusal::Program(cause)))?;
        let java = OnceCell::new();
        let java = || (!is_replayed).then(|| java.get_or_init(|| search(Model::Java)));
        let time = checker.options.timeout.min(REFUTATION_TIME);
        let explainer =
            Explainer { checker, subject: &subject, report: &report, java: &java, views, folds: *folds, time };
        match topic {
            Topic::Outcome(outcome) => Ok(explainer.outcome(&spelled(outcome, &subject, &report)?)),
            Topic::Finding(number) => numbered(&explainer, *number),
            Topic::Replay(_, tag) => match place_in(&report, *tag) {
                Some(place) => numbered(&explainer, place + 1),
                None => {
                    Err(Refusal::Program("the program no longer has this finding; run `jfence check` again".into()))
                }
            },
        }
    }
}

fn place_in(report: &ModelReport, tag: u16) -> Option<usize> {
    report.numbered().position(|finding| finding.tag() == tag)
}

fn no_scenario(report: &TestReport) -> Refusal {
    let cause = report.models[0].limits.first().map_or("--scenario names one".to_owned(), ToString::to_string);
    Refusal::Question(format!("no scenario of {} fails under {}; {cause}", report.name, report.models[0].model.name()))
}

/// An outcome as the checker spells it.
fn spelled(outcome: &str, subject: &Subject, report: &ModelReport) -> Result<String, Refusal> {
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
        let (wanted, known) = (count(test.result_fields.len(), "value"), super::outcomes(report));
        return Err(Refusal::Question(format!("an outcome of {} has {wanted}, as in {known}", test.name)));
    }
    Ok(fields.join(", "))
}

fn numbered(explainer: &Explainer, number: usize) -> Result<Explanation, Refusal> {
    let report = explainer.report;
    let finding = report.numbered().nth(number - 1).ok_or_else(|| {
        let (name, model, found) =
            (explainer.subject.name(), report.model.name(), count(report.numbered().count(), "finding"));
        let so_far = if report.is_complete() { "" } else { " in an incomplete search" };
        let outcomes =
            if report.outcomes.is_empty() { String::new() } else { format!(": {}", super::outcomes(report)) };
        Refusal::Question(format!("{name} has {found} under {model}{so_far}; --outcome explains an outcome{outcomes}"))
    })?;
    Ok(explainer.finding(finding))
}
