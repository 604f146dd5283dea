//! Tells how an outcome or a finding of `check` comes about, or why it cannot.
//!
//! - `question` makes the searches.
//! - `schedule` orders a witness's events in time, within the limits that `order` sets.
//! - `selection` chooses those that a reader sees, `folding` cuts a long run of them down, and `steps` numbers them.
//! - `causes` says what is surprising, `advice` what would prevent it, and `cycle` what forbids an execution.
//! - `machine` and `actions` tell the same execution as hardware and as working memories.
//! - An [`Explanation`] is plain data, which `text` and the `html` stage write out.

mod actions;
mod advice;
mod causes;
mod cycle;
mod folding;
mod machine;
mod order;
mod question;
mod schedule;
mod selection;
mod steps;
pub mod text;
mod words;

use std::time::Duration;

use serde::Serialize;

pub use self::actions::Action;
use self::advice::Case;
pub use self::advice::Remedy;
use self::causes::Cause;
pub use self::cycle::Edge;
pub use self::machine::{Frame, LineView};
use self::order::Order;
pub use self::question::{Question, Refusal, Topic};
use self::schedule::Schedule;
use self::selection::Focus;
use self::steps::Steps;
pub use self::steps::{Reads, Step};
use crate::check::render::{many, shown};
use crate::check::{
    Checker, Coverage, EventId, Execution, Finding, FindingKind, History, Model, ModelReport, Report, Subject, Witness,
};
use crate::display::{count, list};

/// For a cycle, the machine and the actions, whose work grows with the square of an execution's length.
const MOST_EVENTS: usize = 2_000;
const MOST_ENDINGS: usize = 8;

#[derive(Default, Serialize)]
pub struct Explanation {
    pub test: String,
    pub model: &'static str,
    pub strategy: &'static str,
    /// The class library that the program ran on. `None` for jfence's own.
    pub library: Option<String>,
    /// What a reader must be told first.
    pub warning: Option<String>,
    pub outcome: Option<String>,
    pub verdict: Verdict,
    pub headline: String,
    /// Those of a scenario, with their results.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub calls: Option<History>,
    pub threads: Vec<String>,
    /// In the order in which they take effect or, if they cannot, thread by thread.
    pub steps: Vec<Step>,
    /// How many steps are left out after the last.
    pub folded: usize,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// Whether a long execution is cut down to the steps that matter.
    pub folds: bool,
    /// For finding an execution that the model forbids.
    pub time: Duration,
}

impl Explainer<'_> {
    pub fn outcome(&self, outcome: &str) -> Explanation {
        let (model, name) = (self.report.model.name(), format!("\"{}\"", shown(outcome)));
        let (verdict, says, body) = match (self.report.outcomes.get(outcome), self.report.allows(outcome).is_some()) {
            (Some(execution), _) => (
                Verdict::Possible,
                "can happen",
                self.execution(execution.as_ref().and_then(Execution::witness), Some(outcome), None),
            ),
            (None, true) => (Verdict::Impossible, "cannot happen", self.refutation(outcome)),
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
        let outcome = finding.outcomes.first().map(String::as_str);
        let what = match finding.kind {
            FindingKind::ForbiddenOutcome => format!("\"{}\" can happen", shown(&finding.summary)),
            FindingKind::LostUpdate => format!("lost update of {}", finding.summary),
            FindingKind::DataRace => format!("data race on {}", finding.summary),
            kind => kind.name().to_owned(),
        };
        let body = self.execution(finding.witness.as_ref(), outcome, Some(finding));
        let body = Explanation { calls: finding.history.clone(), ..body };
        self.titled(body, outcome, Verdict::Possible, format!("{what} under {}", self.report.model.name()))
    }

    fn titled(&self, body: Explanation, outcome: Option<&str>, verdict: Verdict, headline: String) -> Explanation {
        let (test, model) = (self.subject.name(), self.report.model.name());
        let (strategy, library) = (self.checker.options.strategy.name(), self.checker.program().library_name());
        let warning = Report::new(&self.checker.options).warning();
        Explanation {
            test,
            model,
            strategy,
            library,
            warning,
            outcome: outcome.map(str::to_owned),
            verdict,
            headline,
            ..body
        }
    }

    fn execution(&self, witness: Option<&Witness>, outcome: Option<&str>, finding: Option<&Finding>) -> Explanation {
        let Some(witness) = witness else {
            let reason = "The search kept no execution for it.".to_owned();
            return Explanation { reasons: vec![reason], ..Default::default() };
        };
        let order = Order::new(witness);
        let schedule = Schedule::of(&order);
        let causes = causes::find(witness, &schedule, finding);
        let events =
            |of_calls| causes.iter().filter(|it| it.is_of_calls() == of_calls).flat_map(|it| it.events()).collect();
        let is_enough = causes.iter().any(|cause| !matches!(cause, Cause::TimedOut(_) | Cause::Swallowed(_)));
        let focus = Focus { events: events(false), involved: events(true), is_enough, folds: self.folds };
        let mut steps = Steps::new(self.checker.program(), witness, &schedule.events, &focus);

        let is_interleaving = schedule.is_interleaving();
        let mut reasons: Vec<String> = causes.iter().map(|cause| cause.tell(witness, &mut steps)).collect();
        if steps.steps.is_empty() {
            reasons.push("The threads share no variable here, so no order of their steps matters.".to_owned());
        } else if is_interleaving && causes.iter().all(|cause| matches!(cause, Cause::LostUpdate { .. })) {
            reasons.push(
                "Nothing is reordered: the threads only take turns, so no barrier or access mode prevents this."
                    .to_owned(),
            );
        }
        reasons.extend(finding.and_then(|finding| finding.environment.as_ref()).map(|it| format!("Note: {it}.")));
        let departure = finding.and_then(|finding| finding.departure);
        reasons.extend(departure.map(|departure| format!("The JLS itself does not allow this: {departure}.")));
        let in_java = if is_interleaving { None } else { self.in_java(witness, outcome, &mut reasons) };
        let remedies = advice::remedies(&Case { witness, causes: &causes, is_interleaving, in_java });
        let reordered = causes.iter().filter_map(|cause| match cause {
            Cause::Reordered(pair) => Some((steps.of(pair.first), steps.of(pair.second))),
            _ => None,
        });
        let fits = |view: &str| match witness.len() <= MOST_EVENTS && !steps.is_folded() {
            true => Ok(()),
            false if witness.len() <= MOST_EVENTS => Err(format!("The {view} view needs every step: add --all-steps.")),
            false => {
                Err(format!("The {view} view tells at most {MOST_EVENTS} events, and there are {}.", witness.len()))
            }
        };
        let machine = || fits("machine").and_then(|()| machine::replay(&order, &schedule, &steps)).into();
        let actions = || fits("actions").and_then(|()| actions::tell(witness, &schedule, &steps)).into();
        Explanation {
            reordered: reordered.collect(),
            machine: self.views.contains(&View::Machine).then(machine),
            actions: self.views.contains(&View::Actions).then(actions),
            threads: steps.threads,
            steps: steps.steps,
            folded: steps.folded,
            endings: endings(witness),
            reasons,
            remedies,
            ..Default::default()
        }
    }

    /// An execution with the same outcome under `java`.
    fn in_java<'a>(
        &'a self,
        witness: &'a Witness,
        outcome: Option<&str>,
        reasons: &mut Vec<String>,
    ) -> Option<&'a Witness> {
        if witness.model == Model::Java {
            return Some(witness);
        }
        let (outcome, java) = (outcome?, (self.java)()?);
        if java.allows(outcome) == Some(false) {
            reasons.push(
                "Java forbids this outcome: the source is right, and a barrier that it needs is missing.".to_owned(),
            );
        }
        java.outcomes.get(outcome)?.as_ref()?.witness()
    }

    fn refutation(&self, outcome: &str) -> Explanation {
        let model = self.report.model;
        let searched = match &self.report.coverage {
            Coverage::States(states) => {
                format!("{} has {}, and none leads to this outcome.", model.name(), many(*states, "state"))
            }
            Coverage::Follows(_) => {
                format!("{} allows no more than java does, and java rules this outcome out.", model.name())
            }
            _ => format!(
                "{} allows {}, and none has this outcome.",
                model.name(),
                many(self.report.executions, "execution")
            ),
        };
        let candidate = self
            .checker
            .candidate(self.subject, model, outcome, self.time)
            .filter(|witness| witness.len() <= MOST_EVENTS);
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
        let focus = Focus {
            events: edges.iter().flat_map(|edge| [edge.from, edge.to]).collect(),
            is_enough: true,
            folds: self.folds,
            ..Focus::default()
        };
        let steps = Steps::new(self.checker.program(), &witness, &witness.ids().collect::<Vec<EventId>>(), &focus);
        Explanation {
            cycle: edges.iter().map(|&edge| cycle::edge(&witness, &steps, cycle.axiom, edge)).collect(),
            reasons: vec![
                cycle::conclusion(&witness, &steps, cycle.axiom, &edges),
                format!("Nor is there another way: {searched}"),
            ],
            threads: steps.threads,
            steps: steps.steps,
            folded: steps.folded,
            ..Default::default()
        }
    }
}

/// The usual cures for an execution that no ordering prevents.
pub fn cures(witness: &Witness, finding: Option<&Finding>) -> Vec<String> {
    let schedule = Schedule::of(&Order::new(witness));
    let (causes, is_interleaving) = (&causes::find(witness, &schedule, finding), schedule.is_interleaving());
    let remedies = advice::remedies(&Case { witness, causes, is_interleaving, in_java: None });
    remedies.into_iter().filter(Remedy::is_more_than_ordering).map(|remedy| remedy.text).collect()
}

/// Those that are to blame come first.
fn endings(witness: &Witness) -> Vec<String> {
    let mut traces: Vec<_> = witness.threads.iter().filter(|trace| trace.ending.is_some()).collect();
    traces.sort_by_key(|trace| trace.stall.as_ref().is_some_and(|stall| !stall.is_root));
    let more =
        (traces.len() > MOST_ENDINGS).then(|| format!("… and {}", count(traces.len() - MOST_ENDINGS, "more thread")));
    traces.iter().take(MOST_ENDINGS).filter_map(|trace| trace.ending.clone()).chain(more).collect()
}

/// The first few outcomes of a report, in a sentence.
pub fn outcomes(report: &ModelReport) -> String {
    const MOST: usize = 8;
    let named = report.outcomes.keys().take(MOST).map(|outcome| format!("\"{}\"", shown(outcome)));
    list(named.chain((report.outcomes.len() > MOST).then(|| format!("{} more", report.outcomes.len() - MOST))))
}
