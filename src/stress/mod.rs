//! Runs annotated tests on this CPU, and counts their outcomes.
//!
//! A run is a series of short rounds. Each tries one [`Variation`] of layout, timing and compiled
//! code.

mod code;
mod glue;
mod hinder;
mod race;
pub mod report;
mod round;
mod search;
mod termination;
mod variation;

use std::collections::BTreeMap;
use std::time::Duration;

use self::report::Report;
pub use self::variation::Variation;
use crate::barriers::Target;
use crate::check::{Checker, Model, ModelReport, Subject};
use crate::harness::{Expect, Test};
use crate::program::Program;
use crate::runtime::{Runner, Vm};

/// An actor that has not ended after this long never will.
const PATIENCE: Duration = Duration::from_secs(10);

/// How long the model checker has before the run, for its [`Forecast`].
const GLANCE: Duration = Duration::from_millis(25);

/// How long it has afterwards, for all the models. Most tests need a few milliseconds.
const CHECKING: Duration = Duration::from_secs(2);

pub struct Bench<'a> {
    pub vm: &'static Vm,
    pub program: &'a Program,
    pub checker: &'a Checker,
    /// Whether no kind of barrier is left out.
    pub is_sound: bool,
    /// The CPUs to run on.
    pub processors: &'a [usize],
}

/// What a test has done so far.
#[derive(Default)]
pub struct Seen {
    pub outcomes: BTreeMap<String, u64>,
    pub elapsed: Duration,
    /// It ended the run early.
    pub error: Option<String>,
    pub rounds: usize,
    pub best: Option<Variation>,
}

impl Seen {
    pub fn samples(&self) -> u64 {
        self.outcomes.values().sum()
    }
}

/// What the model checker says of a test before it runs.
struct Forecast<'a> {
    test: &'a Test,
    interleavings: &'a ModelReport,
    host: &'a ModelReport,
}

impl Forecast<'_> {
    fn weak_samples(&self, seen: &Seen) -> u64 {
        let is_weak = |outcome: &str| {
            self.interleavings.allows(outcome) == Some(false) || self.test.grade(outcome).expect != Expect::Acceptable
        };
        seen.outcomes.iter().filter(|(outcome, _)| is_weak(outcome)).map(|(_, count)| count).sum()
    }

    fn may_lack_outcome(&self, seen: &Seen) -> bool {
        !self.host.is_complete() || self.host.outcomes.keys().any(|outcome| !seen.outcomes.contains_key(outcome))
    }
}

impl Bench<'_> {
    /// `progress` is called after each round.
    pub fn run(&self, test: &Test, time: Duration, progress: &mut dyn FnMut(&Seen)) -> Report {
        let subject = Subject::Test(Box::new(test.clone()));
        let host = Model::ALL.into_iter().find(|model| model.name() == Target::host().name).unwrap_or(Model::Java);
        let glance = self.checker.check_within(&subject, &[Model::Sc, host], GLANCE);
        let forecast = Forecast { test, interleavings: &glance.models[0], host: &glance.models[1] };
        let mut seen = Seen::default();
        let ran = glue::define(self.program, test).and_then(|glue| match test.termination {
            true => termination::run(self, &glue, time, &mut seen, progress),
            false => race::run(self, &glue, time, &forecast, &mut seen, progress),
        });
        let checked = self.checker.check_within(&subject, &Model::DEFAULT, CHECKING);
        Report::new(self, test, Seen { error: ran.err(), ..seen }, &checked)
    }

    /// Does some work on a thread that may run Java code.
    fn on_thread<T: Send + 'static>(
        &self,
        what: &str,
        work: impl FnOnce(&Runner) -> Result<T, String> + Send + 'static,
    ) -> Result<T, String> {
        let worker = self.vm.spawn(None, work)?;
        worker.join(PATIENCE).unwrap_or_else(|| {
            worker.stop();
            Err(format!("{what} did not end within {} s", PATIENCE.as_secs()))
        })
    }
}
