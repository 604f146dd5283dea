//! Puts what a search found into words.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use super::action::Origin;
use super::machine::{Label, simple_name};
use super::naming::{source_line, thread_name};
use super::report::{Finding, FindingKind, ModelReport, SourceLine};
use super::search::{Example, Found, Problem, RacingAccess, Tally, Waiter, Waits};
use super::{Limit, LimitKind, Model, PlacedLimit, Subject, Witness};
use crate::check::ThreadId;
use crate::program::Program;

pub struct Describer<'a> {
    pub program: &'a Program,
    pub subject: &'a Subject,
    pub model: Model,
    pub wants_witnesses: bool,
    pub labels: Vec<Label>,
    pub locking_objects: Vec<Origin>,
}

impl Describer<'_> {
    pub fn report(&self, tally: Tally, timeout: Option<Duration>, time: Duration) -> ModelReport {
        let outcomes: BTreeMap<String, Option<Witness>> =
            tally.outcomes.iter().map(|(outcome, example)| (outcome.clone(), self.witness(example))).collect();
        let mut findings: Vec<Finding> =
            tally.problems.values().map(|Found { problem, example }| self.finding(problem, example)).collect();
        findings.extend(outcomes.iter().filter_map(|(outcome, witness)| self.forbidden(outcome, witness)));
        findings.sort_by(|left, right| {
            (left.kind, &left.summary, &left.details, &left.outcome).cmp(&(
                right.kind,
                &right.summary,
                &right.details,
                &right.outcome,
            ))
        });
        findings.dedup_by(|later, earlier| (&later.summary, &later.details) == (&earlier.summary, &earlier.details));
        let is_note = |finding: &Finding| {
            finding.kind == FindingKind::DataRace
                && (matches!(self.subject, Subject::Test(_)) || finding.lines.iter().all(|line| line.is_trusted))
        };
        let (notes, findings) = findings.into_iter().partition(is_note);

        let placed = |(limit, origin): &(Limit, Origin)| PlacedLimit {
            limit: limit.clone(),
            line: Some(source_line(self.program, *origin)),
        };
        let mut limits: Vec<PlacedLimit> = tally.limits.iter().map(placed).collect();
        limits.sort_by_cached_key(PlacedLimit::to_string);
        limits.dedup_by_key(|limit| limit.to_string());
        let too_large =
            || Limit::new(LimitKind::Size, "the executions are too long and too many; make the loops shorter");
        let stopped = tally.coverage.limit(!Vec::is_empty(&findings)).or(timeout.map(Limit::timeout));
        limits.extend(tally.is_too_large.then(too_large).into_iter().chain(stopped).map(PlacedLimit::from));
        if outcomes.is_empty() && Vec::is_empty(&findings) && limits.is_empty() {
            limits.push(Limit::new(LimitKind::NoOutcome, "no execution gives an outcome").into());
        }
        ModelReport {
            model: self.model,
            outcomes,
            failing: tally.failing.into_iter().collect(),
            omits_outcomes: tally.omits_outcomes,
            findings,
            notes,
            limits,
            coverage: tally.coverage,
            assumptions: tally.assumptions.into_iter().collect(),
            caveats: self.caveats(),
            executions: tally.executions,
            time,
        }
    }

    fn caveats(&self) -> Vec<String> {
        let caveats = self.locking_objects.iter().filter_map(|&origin| {
            let line = SourceLine { within: None, ..source_line(self.program, origin) };
            let class = simple_name(&origin.within?.class.dotted());
            Some(format!("{line}: jfence's {class} takes a lock and the JDK's does not, so a JVM may show more"))
        });
        caveats.collect::<BTreeSet<String>>().into_iter().collect()
    }

    pub fn witness(&self, example: &Example) -> Option<Witness> {
        example.graph().filter(|_| self.wants_witnesses).map(|graph| Witness::new(graph, self))
    }

    fn forbidden(&self, outcome: &str, witness: &Option<Witness>) -> Option<Finding> {
        let Subject::Test(test) = self.subject else { return None };
        let grade = Some(test.grade(outcome)).filter(|grade| grade.expect.is_forbidden())?;
        Some(Finding {
            kind: FindingKind::ForbiddenOutcome,
            summary: outcome.to_owned(),
            details: Some(grade.description.to_owned()).filter(|text| !text.is_empty()).into_iter().collect(),
            lines: Vec::new(),
            outcome: Some(outcome.to_owned()),
            departure: None,
            witness: witness.clone(),
        })
    }

    fn finding(&self, problem: &Problem, example: &Example) -> Finding {
        let line = |origin| source_line(self.program, origin);
        let (kind, summary, details, lines) = match problem {
            Problem::Failure { class, text, origin } => {
                let is_assertion = self.program.is_subtype(*class, "java/lang/AssertionError".into());
                let kind = if is_assertion { FindingKind::FailedAssertion } else { FindingKind::UncaughtException };
                (kind, format!("{}: {text}", line(*origin)), Vec::new(), vec![line(*origin)])
            }
            Problem::Stuck(waiters) => {
                let details =
                    waiters.iter().map(|waiter| format!("{}: {}", line(waiter.origin), self.waiter(waiter))).collect();
                let lines = waiters.iter().map(|waiter| line(waiter.origin)).collect();
                let (kind, summary) = if problem.is_spin() {
                    (FindingKind::EndlessSpin, "a thread can loop for ever")
                } else {
                    (FindingKind::Deadlock, "no thread can go on")
                };
                (kind, summary.to_owned(), details, lines)
            }
            Problem::Race { variable, accesses: (first, second) } => {
                let access = |access: &RacingAccess| {
                    format!(
                        "{}: {} {}",
                        line(access.origin),
                        access.mode.name(),
                        if access.writes { "write" } else { "read" }
                    )
                };
                let missing = format!(
                    "no happens-before edge leads from the write to the {}: nothing that is released after the one (a volatile \
                     write, an unlock, a thread's start or end) is acquired before the other",
                    if second.writes { "other write" } else { "read" }
                );
                let details = vec![access(first), access(second), missing];
                (FindingKind::DataRace, variable.clone(), details, vec![line(first.origin), line(second.origin)])
            }
        };
        Finding {
            kind,
            summary,
            details,
            lines,
            outcome: example.outcome.clone(),
            departure: None,
            witness: self.witness(example),
        }
    }

    pub fn waiter(&self, waiter: &Waiter) -> String {
        let name = |thread: ThreadId| thread_name(self.subject, thread);
        let waits = match &waiter.waits {
            Waits::Spins => "loops, and need never see anything new".to_owned(),
            Waits::Monitor(object, Some(holder)) => {
                format!("waits for the monitor of {object}, which {} holds", name(*holder))
            }
            Waits::Monitor(object, None) => format!("waits for the monitor of {object}"),
            Waits::Notification(object) => format!("waits on {object}, and is never notified"),
            Waits::Contract(words, object, Some(holder)) => {
                format!("waits {words} {object}, which {} holds", name(*holder))
            }
            Waits::Contract(words, object, None) => format!("waits {words} {object}"),
            Waits::Permit => "is parked, and is never unparked".to_owned(),
            Waits::Join(other) => format!("waits for {} to end", name(*other)),
            Waits::Initialisation(class) => format!("waits for another thread to initialise {}", class.dotted()),
        };
        format!("{} {waits}", name(waiter.thread))
    }
}
