//! Checks versions of the program under `java`, which allows all that any CPU does.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::Obstacle;
use crate::check::render::shown;
use crate::check::{Checker, Finding, FindingKind, Model, ModelReport, Subject, Task, Witness};
use crate::host::Instant;
use crate::ir::Revision;
use crate::program::Program;
use crate::remedy::Flaw;

/// Of one search. More teach little that the first few do not.
const MOST_EVIDENCE: usize = 8;

pub struct Trials<'a> {
    pub checker: &'a Checker,
    /// The one that failed last comes first.
    pub subjects: Vec<Subject>,
    began: Instant,
    pub count: usize,
    /// Why a class does not verify, if a search has met one.
    pub bad_class: Option<String>,
}

pub enum Answer {
    Passes,
    Fails(Vec<Evidence>),
    Incomplete(String),
}

/// Something wrong that a test can do.
pub struct Evidence {
    pub obstacle: Obstacle,
    pub witness: Option<Witness>,
    pub flaw: Flaw,
    /// Without its witness.
    pub finding: Option<Finding>,
}

impl<'a> Trials<'a> {
    pub fn new(checker: &'a Checker, subjects: Vec<Subject>) -> Trials<'a> {
        Trials { checker, subjects, began: Instant::now(), count: 0, bad_class: None }
    }

    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    /// Each test adds its time-out to the time that there is for trying versions.
    pub fn is_late(&self) -> bool {
        self.elapsed() / self.subjects.len() as u32 > self.checker.options.timeout
            || self.checker.is_interrupted.load(Relaxed)
    }

    /// Each test gets at most `time`.
    pub fn run(&mut self, revision: Revision, task: Task, time: Duration) -> Answer {
        let mut checker = self.checker.revised(revision, task);
        checker.options.timeout = checker.options.timeout.min(time);
        let mut subjects = std::mem::take(&mut self.subjects);
        let answer = self.judge(&checker, &mut subjects);
        self.subjects = subjects;
        answer
    }

    /// Checks the program that the changed source gives.
    pub fn confirm(&mut self, program: Arc<Program>, mut subjects: Vec<Subject>, task: Task) -> Answer {
        self.judge(&self.checker.of_other(program, task), &mut subjects)
    }

    fn judge(&mut self, checker: &Checker, subjects: &mut [Subject]) -> Answer {
        self.count += 1;
        let mut answer = Answer::Passes;
        for place in 0..subjects.len() {
            let subject = &subjects[place];
            let report = checker.check(subject, &[Model::Java]).models.remove(0);
            self.bad_class = self.bad_class.take().or(report.bad_class());
            let omits = report.omits_outcomes && checker.task().is_some_and(Task::needs_outcomes);
            let limit = report.limits.first().map(ToString::to_string);
            let limit =
                limit.or(omits.then(|| "its outcomes cannot all be listed, so a new one would go unseen".to_owned()));
            let evidence = evidence(checker, subject, report);
            if !evidence.is_empty() {
                subjects[..=place].rotate_right(1);
                return Answer::Fails(evidence);
            }
            if let (Some(limit), Answer::Passes) = (limit, &answer) {
                answer = Answer::Incomplete(format!("{}: {limit}.", subject.name()));
            }
        }
        answer
    }
}

fn evidence(checker: &Checker, subject: &Subject, report: ModelReport) -> Vec<Evidence> {
    let test = subject.name();
    let obstacle = |outcome: Option<&String>, finding: Option<&Finding>| {
        let what = match (outcome, finding) {
            (Some(outcome), _) => format!("the outcome \"{}\"", shown(outcome)),
            (None, Some(race)) if race.kind == FindingKind::DataRace => format!("a data race on {}", race.summary),
            (None, Some(lost)) if lost.kind == FindingKind::LostUpdate => format!("a lost update of {}", lost.summary),
            (None, Some(it)) if it.kind == FindingKind::NotLinearizable => {
                format!("a result that is not linearizable ({})", it.summary)
            }
            (None, finding) => {
                finding.map(|it| format!("the finding \"{}: {}\"", it.kind.name(), it.summary)).unwrap_or_default()
            }
        };
        let (outcome, finding) = (outcome.cloned(), finding.map(|finding| finding.kind.name()));
        Obstacle { with: String::new(), text: format!("{what} in {test}"), test: Some(test.clone()), outcome, finding }
    };
    let is_new = |outcome: &String| checker.task().is_some_and(|task| task.is_new(subject, outcome));
    let is_told = |outcome: &String| {
        report.failing.contains(outcome)
            || report.findings.iter().any(|it| it.kind == FindingKind::ForbiddenOutcome && it.summary == *outcome)
    };
    let outcomes = report.outcomes.iter().filter(|(outcome, _)| is_new(outcome) && !is_told(outcome));
    let outcomes = outcomes.take(MOST_EVIDENCE / 2).map(|(outcome, execution)| Evidence {
        obstacle: obstacle(Some(outcome), None),
        witness: execution.as_ref().and_then(|execution| execution.witness().cloned()),
        flaw: Flaw::Happens,
        finding: None,
    });
    // The notes that the program had before have been taken out.
    let notes = report.notes.iter().filter(|_| matches!(checker.task(), Some(Task::Match { .. })));
    let findings = report.findings.iter().chain(notes).take(MOST_EVIDENCE).map(|finding| {
        let mut finding = finding.clone();
        let outcome = Some(&finding.summary).filter(|_| finding.kind == FindingKind::ForbiddenOutcome);
        let (obstacle, flaw) = (obstacle(outcome, Some(&finding)), Flaw::of(&finding));
        Evidence { obstacle, witness: finding.witness.take(), flaw, finding: Some(finding) }
    });
    findings.chain(outcomes).collect()
}
