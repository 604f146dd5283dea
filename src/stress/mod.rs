//! Runs annotated tests on this CPU, and counts their outcomes.
//!
//! A run is a series of short rounds. Each tries one [`Variation`] of layout, timing and compiled
//! code. Most rounds repeat the variation that has given the most weak outcomes a second so far, and
//! the rest try new ones.

mod code;
mod glue;
mod race;
pub mod report;
mod round;
mod termination;
mod variation;

use std::collections::BTreeMap;
use std::time::Duration;

use self::report::Report;
pub use self::variation::Variation;
use crate::check::{Checker, Model, Subject};
use crate::harness::{Expect, Test};
use crate::program::Program;
use crate::runtime::{Runner, Vm};

/// An actor that has not ended after this long never will.
const PATIENCE: Duration = Duration::from_secs(10);

/// How long the model checker has before the run, to say which outcomes are weak.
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

impl Bench<'_> {
    /// `progress` is called after each round.
    pub fn run(&self, test: &Test, time: Duration, progress: &mut dyn FnMut(&Seen)) -> Report {
        let subject = Subject::Test(Box::new(test.clone()));
        let interleavings = self.checker.check_within(&subject, &[Model::Sc], GLANCE);
        let is_weak = |outcome: &str| {
            interleavings.models[0].allows(outcome) == Some(false) || test.grade(outcome).expect != Expect::Acceptable
        };
        let mut seen = Seen::default();
        let ran = glue::define(self.program, test).and_then(|glue| match test.termination {
            true => termination::run(self, &glue, time, &mut seen, progress),
            false => race::run(self, &glue, time, &is_weak, &mut seen, progress),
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
