//! Tells how an outcome or a finding of `check` comes about, or why it cannot.
//!
//! - `schedule` orders a witness's events in time, within the limits that `order` sets, and `steps` numbers them.
//! - `causes` says what is surprising, `advice` what would prevent it, and `cycle` what forbids an execution.
//! - `machine` and `actions` tell the same execution as hardware and as working memories.
//! - An [`Explanation`] is plain data, which `text` and the `html` stage write out.

mod actions;
mod advice;
mod causes;
mod cycle;
mod machine;
mod order;
mod schedule;
mod steps;
pub mod text;
mod words;

use std::time::Duration;

use serde::Serialize;

pub use self::actions::Action;
pub use self::advice::Remedy;
use self::causes::Cause;
pub use self::cycle::Edge;
pub use self::machine::{Frame, LineView};
use self::order::Order;
use self::schedule::Schedule;
use self::steps::Steps;
pub use self::steps::{Reads, Step};
use crate::check::render::shown;
use crate::check::{Checker, EventId, Finding, FindingKind, Model, ModelReport, Subject, Witness};
use crate::listing::words::count;

/// No reader follows a longer execution, and the work grows with the square of its length.
const MOST_EVENTS: usize = 2_000;

#[derive(Default, Serialize)]
pub struct Explanation {
    pub test: String,
    pub model: &'static str,
    pub outcome: Option<String>,
    pub verdict: Verdict,
    pub headline: String,
    pub threads: Vec<String>,
    /// In the order in which they take effect or, if they cannot, thread by thread.
    pub steps: Vec<Step>,
    /// Of the threads that throw, or never end.
    pub endings: Vec<String>,
    /// Each is the steps of two accesses of one thread, in program order.
    pub reordered: Vec<(usize, usize)>,
    /// What forbids the execution.
    pub cycle: Vec<Edge>,
    /// Paragraphs.
    pub reasons: Vec<String>,
    /// Each is enough by itself.
    pub remedies: Vec<Remedy>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub machine: Option<Telling<Frame>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub actions: Option<Telling<Action>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Possible,
    Impossible,
    /// The search did not find it, and did not finish.
    #[default]
    Unknown,
}

/// Another way to tell an execution.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Telling<T> {
    Steps(Vec<T>),
    /// Why it cannot be told in this way.
    Refusal(String),
}

impl<T> From<Result<Vec<T>, String>> for Telling<T> {
    fn from(told: Result<Vec<T>, String>) -> Telling<T> {
        told.map_or_else(Telling::Refusal, Telling::Steps)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum View {
    /// Only a column for each thread, with which every view begins
    Threads,
    /// Store buffers, invalidate queues and caches
    Machine,
    /// The eight actions between main memory and working memories
    Actions,
}

impl View {
    pub const ALL: [View; 3] = [View::Threads, View::Machine, View::Actions];
}

/// Explains what one model's report holds. The checker must have kept witnesses.
pub struct Explainer<'a> {
    pub checker: &'a Checker,
    pub subject: &'a Subject,
    pub report: &'a ModelReport,
    /// Gives the report of `java`, which advice on the source must satisfy whatever the CPU.
    pub java: &'a dyn Fn() -> Option<&'a ModelReport>,
    pub views: &'a [View],
    /// For finding an execution that the model forbids.
    pub time: Duration,
}

impl Explainer<'_> {
    pub fn outcome(&self, outcome: &str) -> Explanation {
        let (model, name) = (self.report.model.name(), format!("\"{}\"", shown(outcome)));
        let (verdict, says, body) = match (self.report.outcomes.get(outcome), self.report.allows(outcome).is_some()) {
            (Some(witness), _) => {
                (Verdict::Possible, "can happen", self.execution(witness.as_ref(), Some(outcome), None))
            }
            (None, true) => {
                let mut body = self.refutation(outcome);
                body.reasons.extend(self.report.caveats.iter().map(|caveat| format!("Note: {caveat}.")));
                (Verdict::Impossible, "cannot happen", body)
            }
            (None, false) => {
                let limits = self.report.limits.iter().map(|limit| format!("The search is incomplete: {limit}."));
                (
                    Verdict::Unknown,
                    "was neither found nor ruled out",
                    Explanation { reasons: limits.collect(), ..Default::default() },
                )
            }
        };
        self.titled(body, Some(outcome), verdict, format!("{name} {says} under {model}"))
    }

    pub fn finding(&self, finding: &Finding) -> Explanation {
        let outcome = finding.outcome.as_deref();
        let what = match finding.kind {
            FindingKind::ForbiddenOutcome => return self.outcome(&finding.summary),
            FindingKind::DataRace => format!("data race on {}", finding.summary),
            kind => kind.name().to_owned(),
        };
        let body = self.execution(finding.witness.as_ref(), outcome, Some(finding));
        self.titled(body, outcome, Verdict::Possible, format!("{what} under {}", self.report.model.name()))
    }

    fn titled(&self, body: Explanation, outcome: Option<&str>, verdict: Verdict, headline: String) -> Explanation {
        let (test, model) = (self.subject.name(), self.report.model.name());
        Explanation { test, model, outcome: outcome.map(str::to_owned), verdict, headline, ..body }
    }

    fn execution(&self, witness: Option<&Witness>, outcome: Option<&str>, finding: Option<&Finding>) -> Explanation {
        let witness = witness.expect("the checker keeps witnesses");
        let endings = witness.threads.iter().filter_map(|trace| trace.ending.clone()).collect();
        if let Some(refusal) = too_long(witness) {
            return Explanation { endings, reasons: vec![refusal], ..Default::default() };
        }
        let order = Order::new(witness);
        let schedule = Schedule::of(&order);
        let causes = causes::find(witness, &schedule, finding);
        let needed: Vec<EventId> = causes.iter().flat_map(|cause| cause.events()).collect();
        let mut steps = Steps::new(self.checker.program(), witness, &schedule.events, &needed);
        let mut reasons: Vec<String> = causes.iter().map(|cause| cause.tell(witness, &mut steps)).collect();
        let mut remedies = advice::for_causes(witness, &causes, schedule.is_interleaving());
        if steps.steps.is_empty() {
            reasons.push("The threads share no variable here, so no order of their steps matters.".to_owned());
        } else if !schedule.is_interleaving() {
            remedies.extend(self.in_source(witness, outcome, &mut reasons));
            remedies.extend(advice::barriers(witness));
        } else if causes.iter().all(|cause| matches!(cause, Cause::LostUpdate { .. })) {
            reasons.push(
                "Nothing is reordered: the threads only take turns, so no barrier or access mode prevents this."
                    .to_owned(),
            );
        }
        let reordered = causes.iter().filter_map(|cause| match cause {
            Cause::Reordered(pair) => Some((steps.of(pair.first), steps.of(pair.second))),
            _ => None,
        });
        Explanation {
            reordered: reordered.collect(),
            machine: self.views.contains(&View::Machine).then(|| machine::replay(&order, &schedule, &steps).into()),
            actions: self.views.contains(&View::Actions).then(|| actions::tell(witness, &schedule, &steps).into()),
            threads: steps.threads,
            steps: steps.steps,
            endings,
            reasons,
            remedies,
            ..Default::default()
        }
    }

    /// A change that satisfied one CPU might fail on the next, so changes to the source are judged by Java.
    fn in_source(&self, witness: &Witness, outcome: Option<&str>, reasons: &mut Vec<String>) -> Vec<Remedy> {
        if witness.model == Model::Java {
            return advice::in_java(witness);
        }
        let (Some(outcome), Some(java)) = (outcome, (self.java)()) else { return Vec::new() };
        if java.allows(outcome) == Some(false) {
            reasons.push(
                "Java forbids this outcome: the source is right, and a barrier that it needs is missing.".to_owned(),
            );
        }
        let witness = java.outcomes.get(outcome).and_then(Option::as_ref);
        witness.filter(|witness| too_long(witness).is_none()).map(advice::in_java).unwrap_or_default()
    }

    fn refutation(&self, outcome: &str) -> Explanation {
        let model = self.report.model;
        let searched = format!(
            "{} allows {}, and none has this outcome.",
            model.name(),
            count(self.report.executions as usize, "execution")
        );
        let candidate = self
            .checker
            .candidate(self.subject, model, outcome, self.time)
            .filter(|witness| too_long(witness).is_none());
        let Some((cycle, witness)) = candidate.and_then(|witness| Some((witness.cycle_forbidden_by(model)?, witness)))
        else {
            let mut reasons = vec![
                format!(
                    "{searched} No reordering of the accesses was found to give it either, so there is no cycle to show."
                ),
                match self.report.outcomes.is_empty() {
                    true => "No execution gives an outcome. See --finding 1.".to_owned(),
                    false => format!("The outcomes are {}.", outcomes(self.report)),
                },
            ];
            if model != Model::Java && (self.java)().is_some_and(|java| java.outcomes.contains_key(outcome)) {
                reasons
                    .push("Java allows it all the same, so a JVM may show it on any CPU. See --model java.".to_owned());
            }
            return Explanation { reasons, ..Default::default() };
        };
        let edges = cycle::tidy(&witness, &cycle);
        let needed: Vec<EventId> = edges.iter().flat_map(|edge| [edge.from, edge.to]).collect();
        let steps = Steps::new(self.checker.program(), &witness, &witness.ids().collect::<Vec<EventId>>(), &needed);
        Explanation {
            cycle: edges.iter().map(|&edge| cycle::edge(&witness, &steps, cycle.axiom, edge)).collect(),
            reasons: vec![
                cycle::conclusion(&witness, &steps, cycle.axiom, &edges),
                format!("Nor is there another way: {searched}"),
            ],
            threads: steps.threads,
            steps: steps.steps,
            ..Default::default()
        }
    }
}

fn too_long(witness: &Witness) -> Option<String> {
    let events = witness.ids().count();
    (events > MOST_EVENTS)
        .then(|| format!("Its simplest execution has {events} events. At most {MOST_EVENTS} can be explained."))
}

/// The first few outcomes of a report, in a sentence.
pub fn outcomes(report: &ModelReport) -> String {
    const MOST: usize = 8;
    let named = report.outcomes.keys().take(MOST).map(|outcome| format!("\"{}\"", shown(outcome)));
    words::list(named.chain((report.outcomes.len() > MOST).then(|| format!("{} more", report.outcomes.len() - MOST))))
}
