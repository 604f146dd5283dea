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
mod verdicts;

use std::collections::BTreeMap;
use std::time::Duration;

pub use self::variation::Variation;
pub use self::verdicts::Verdicts;
use crate::harness::Test;
use crate::program::Program;
use crate::runtime::{Runner, Vm};

/// An actor that has not ended after this long never will.
const PATIENCE: Duration = Duration::from_secs(10);

pub struct Bench<'a> {
    pub vm: &'static Vm,
    pub program: &'a Program,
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
    /// `is_weak` tells the outcomes that no interleaving gives. `progress` is called after each round.
    pub fn run(
        &self,
        test: &Test,
        time: Duration,
        is_weak: &dyn Fn(&str) -> bool,
        progress: &mut dyn FnMut(&Seen),
    ) -> Seen {
        let mut seen = Seen::default();
        let ran = glue::define(self.program, test).and_then(|glue| match test.termination {
            true => termination::run(self, &glue, time, &mut seen, progress),
            false => race::run(self, &glue, time, is_weak, &mut seen, progress),
        });
        Seen { error: ran.err(), ..seen }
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
