//! What `check` found, as data.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::time::Duration;

use super::{Assumption, Coverage, EventId, Execution, Extent, History, Limit, Model, Options, Subject, Witness};
use crate::barriers::Strategy;
use crate::harness::Expect;
pub use crate::harness::Skipped;
use crate::ir::Orderings;
use crate::name::Name;

pub struct Report {
    pub strategy: Strategy,
    /// The kinds of barrier that were left out on purpose.
    pub without: Orderings,
    /// The class library that the program ran on, as in "JDK 17.0.2". `None` for jfence's own.
    pub library: Option<String>,
    pub tests: Vec<TestReport>,
    pub skipped: Vec<Skipped>,
}

/// Of an annotated test, or of a program with `main`.
pub struct TestReport {
    pub name: String,
    /// Every outcome that some model allows, in order.
    pub outcomes: Vec<Outcome>,
    pub models: Vec<ModelReport>,
    /// Whether it uses identity hashes or the number of processors, or changes static state. Its
    /// outcomes may then be others on a real machine, or when it is run again in one process.
    pub depends_on_process: bool,
    /// The start of the command that explains this test. Empty if there is none to give.
    pub explain: String,
    /// For a structure, what was searched. The outcomes and models are then those of the scenario that fails, if one does.
    pub extent: Option<Extent>,
}

pub struct Outcome {
    /// A test's result, or what a program printed and, in brackets, any unusual way in which it ended.
    pub text: String,
    /// The test's own grade. A program with `main` has none.
    pub expect: Option<Expect>,
    pub description: String,
}

#[derive(Clone)]
pub struct ModelReport {
    pub model: Model,
    /// Each with an execution, if the options asked for witnesses.
    pub outcomes: BTreeMap<String, Option<Execution>>,
    /// Those of the executions that throw or get stuck.
    pub failing: BTreeSet<String>,
    /// Whether there are more outcomes than are listed, although the verdict may be complete.
    pub omits_outcomes: bool,
    pub findings: Vec<Finding>,
    /// The data races of an annotated test, which may well be deliberate.
    pub notes: Vec<Finding>,
    /// Why some executions were not explored. Empty if all were.
    pub limits: Vec<PlacedLimit>,
    pub coverage: Coverage,
    pub assumptions: BTreeSet<Assumption>,
    pub executions: u64,
    pub time: Duration,
}

#[derive(Clone)]
pub struct Finding {
    pub kind: FindingKind,
    /// Findings of one kind that have the same cause are one, whatever their values, threads and models.
    pub cause: String,
    /// One line.
    pub summary: String,
    /// Further lines, such as what each thread of a deadlock waits for.
    pub details: Vec<String>,
    pub lines: Vec<SourceLine>,
    /// Of some executions that show it. The first is the witness's, if that has one.
    pub outcomes: Vec<String>,
    /// A clause about the environment that it was found in, unless that was the usual one. It is a detail too.
    pub environment: Option<String>,
    /// In a scenario, what each call gave.
    pub history: Option<History>,
    /// If the JLS itself would not give this finding, a clause that says what the model allows beyond it.
    pub departure: Option<&'static str>,
    pub witness: Option<Witness>,
    /// The events of the witness that it is about, such as the two accesses of a race.
    pub culprits: Vec<EventId>,
    /// What gives an execution that shows it, unless a search is as quick.
    pub schedule: Option<std::sync::Arc<super::Schedule>>,
}

impl Finding {
    /// Tells it from the other findings of one execution.
    pub fn tag(&self) -> u16 {
        super::machine::mix((self.kind as u8, &self.cause)) as u16
    }

    pub fn is_like(&self, other: &Finding) -> bool {
        (self.kind, &self.cause) == (other.kind, &other.cause)
    }
}

/// A limit, and where the program met it.
#[derive(Clone)]
pub struct PlacedLimit {
    pub limit: Limit,
    pub line: Option<SourceLine>,
}

impl From<Limit> for PlacedLimit {
    fn from(limit: Limit) -> PlacedLimit {
        PlacedLimit { limit, line: None }
    }
}

impl fmt::Display for PlacedLimit {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.line.iter().try_for_each(|line| write!(formatter, "{line}: "))?;
        formatter.write_str(&self.limit.cause)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FindingKind {
    ForbiddenOutcome,
    NotLinearizable,
    FailedAssertion,
    UncaughtException,
    ExitStatus,
    Deadlock,
    EndlessSpin,
    LostUpdate,
    DataRace,
}

impl FindingKind {
    pub fn name(self) -> &'static str {
        [
            "forbidden outcome",
            "not linearizable",
            "failed assertion",
            "uncaught exception",
            "exit status",
            "deadlock",
            "endless spin",
            "lost update",
            "data race",
        ][self as usize]
    }
}

/// A line of the user's code, or of the library's if no code of the user's is running.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceLine {
    pub file: String,
    /// 0 if unknown.
    pub line: u32,
    /// For `Program::source`.
    pub class: Name,
    pub method: String,
    /// The library method that the line has called, if the event is inside one.
    pub within: Option<String>,
    /// Whether that is one of the library's own concurrent classes, whose races are deliberate.
    pub is_trusted: bool,
}

impl fmt::Display for SourceLine {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if self.line == 0 {
            write!(formatter, "{}", self.method)
        } else {
            write!(formatter, "{}:{}", self.file, self.line)
        }?;
        self.within.iter().try_for_each(|within| write!(formatter, " (in {within})"))
    }
}

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Passed,
    /// Nothing was found, but not everything was explored.
    Incomplete,
    Failed,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        ["passed", "incomplete", "failed"][self as usize]
    }
}

impl ModelReport {
    /// Why a class does not verify, if the search has met one.
    pub fn bad_class(&self) -> Option<String> {
        self.limits.iter().find(|placed| placed.limit.kind == super::LimitKind::BadCode).map(ToString::to_string)
    }

    /// With no outcome and no finding.
    pub(super) fn empty(model: Model, limits: Vec<PlacedLimit>) -> ModelReport {
        let (outcomes, failing, omits_outcomes, findings, notes, coverage, assumptions, executions, time) =
            Default::default();
        ModelReport {
            model,
            outcomes,
            failing,
            omits_outcomes,
            findings,
            notes,
            limits,
            coverage,
            assumptions,
            executions,
            time,
        }
    }

    /// The findings and then the notes, in the order in which `explain` numbers them.
    pub fn numbered(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().chain(&self.notes)
    }

    pub fn is_complete(&self) -> bool {
        self.limits.is_empty()
    }

    /// `None` if the search did not find it, but stopped too early to rule it out.
    pub fn allows(&self, outcome: &str) -> Option<bool> {
        let is_found = self.outcomes.contains_key(outcome);
        (is_found || (self.is_complete() && !self.omits_outcomes)).then_some(is_found)
    }

    pub fn verdict(&self) -> Verdict {
        match (self.findings.is_empty(), self.is_complete()) {
            (false, _) => Verdict::Failed,
            (true, false) => Verdict::Incomplete,
            (true, true) => Verdict::Passed,
        }
    }
}

impl TestReport {
    /// The test that its outcomes are of, if it is a structure's.
    pub fn scenario(&self) -> Option<&Subject> {
        Some(&self.extent.as_ref()?.shown.as_ref()?.subject)
    }

    pub fn verdict(&self) -> Verdict {
        self.models.iter().map(ModelReport::verdict).max().unwrap_or(Verdict::Incomplete)
    }

    /// Each different finding once, with the models that have it. `pick` chooses findings or notes.
    pub fn merged<'a>(&'a self, pick: impl Fn(&'a ModelReport) -> &'a [Finding]) -> Vec<(&'a Finding, Vec<Model>)> {
        group(&self.models, pick, |finding| (finding.kind, &finding.cause))
    }

    /// Each different reason for being incomplete once, with the models that have it.
    pub fn merged_limits(&self) -> Vec<(&PlacedLimit, Vec<Model>)> {
        group(&self.models, |model| &model.limits, PlacedLimit::to_string)
    }
}

fn group<'a, T, K: Ord>(
    models: &'a [ModelReport],
    pick: impl Fn(&'a ModelReport) -> &'a [T],
    key: impl Fn(&'a T) -> K,
) -> Vec<(&'a T, Vec<Model>)> {
    let mut groups: BTreeMap<K, (&T, Vec<Model>)> = BTreeMap::new();
    for report in models {
        pick(report).iter().for_each(|item| groups.entry(key(item)).or_insert((item, Vec::new())).1.push(report.model));
    }
    groups.into_values().collect()
}

impl Report {
    /// With no tests yet.
    pub fn new(options: &Options) -> Report {
        let (tests, skipped) = Default::default();
        Report { strategy: options.strategy, without: options.without, library: None, tests, skipped }
    }

    pub fn verdict(&self) -> Verdict {
        let unchecked = self.skipped.iter().filter(|test| !test.is_deliberate).map(|_| Verdict::Incomplete);
        self.tests.iter().map(TestReport::verdict).chain(unchecked).max().unwrap_or(Verdict::Incomplete)
    }

    /// What a reader must be told first, if barriers were left out.
    pub fn warning(&self) -> Option<String> {
        (!self.without.is_empty()).then(|| {
            format!("{} barriers are left out on purpose, so the CPUs may show what Java forbids", self.without)
        })
    }
}
