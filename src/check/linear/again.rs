//! Searches a weaker version of a class with the very scenarios that the class itself was searched with.
//!
//! Time decides how far a sweep gets. So another sweep might miss the one scenario that races some access.

use rayon::prelude::*;

use super::Study;
use super::examiner::{Examiner, Fault};
use crate::check::trial::Scenarios;
use crate::check::{Model, ModelReport, PlacedLimit, TestReport};

const BATCH: usize = 64;

impl Study<'_, '_> {
    pub(super) fn again(&self, examiner: &Examiner, surveyed: &Scenarios) -> Result<TestReport, PlacedLimit> {
        let mut scenarios = surveyed.lock().clone();
        let fault = |(place, (scenario, has_ended)): (usize, &(_, bool))| match self.should_stop() {
            true => Some((place, Fault::Cut(self.out_of_time()))),
            false => examiner
                .examine(scenario)
                .err()
                .filter(|it| *has_ended || matches!(it, Fault::Fails(_)))
                .map(|it| (place, it)),
        };
        match scenarios
            .chunks(BATCH)
            .enumerate()
            .find_map(|(batch, some)| Some(batch).zip(some.par_iter().enumerate().find_map_first(fault)))
        {
            None => Ok(self.titled(vec![ModelReport::empty(Model::Java, Vec::new())], self.extent(None))),
            Some((_, (_, Fault::Cut(limit)))) => Err(limit),
            Some((batch, (place, Fault::Fails(failing)))) => {
                // It is the likeliest to fail the next version too.
                scenarios[..=batch * BATCH + place].rotate_right(1);
                *surveyed.lock() = scenarios;
                self.report_of(&failing, &[Model::Java], self.extent(None))
            }
        }
    }
}
