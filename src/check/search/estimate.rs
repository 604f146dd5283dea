//! Guesses how large a search is, by Knuth's method: "Estimating the efficiency of backtrack programs".
//!
//! A probe takes one alternative at random wherever there are several, and counts it for all of them. Most probes
//! guess too low, so a search that looks too large is.

use fastrand::Rng;

use super::{Branch, Search, Shared, Worker};

const PROBES: u32 = 16;
/// The probes make no more events than this between them.
const MOST_EVENTS: u64 = 1 << 17;
/// Past this many, it is not worth knowing how many more.
const COUNTLESS: f64 = 1e30;

/// The size of a search.
#[derive(Clone, Copy, Default)]
pub struct Estimate {
    pub executions: f64,
    pub events: f64,
}

impl Search<'_> {
    pub fn estimate(&self) -> Estimate {
        let shared = Shared { budget: Some((2 * MOST_EVENTS as i64).into()), ..Shared::default() };
        let mut random = Rng::with_seed(0);
        let mut worker = Worker { only_counts: true, ..Worker::judging(self, &shared) };
        let (mut sum, mut probes) = (Estimate::default(), 0);
        while probes < PROBES && worker.events < MOST_EVENTS && !self.should_stop() {
            let (Branch { mut graph, mut alternatives }, mut weight) = (self.first_branch(), 1.0);
            while !alternatives.is_empty() && weight < COUNTLESS && worker.events < MOST_EVENTS {
                weight *= alternatives.len() as f64;
                let (events, executions) = (worker.events, worker.played);
                worker.take(&mut graph, alternatives[random.usize(..alternatives.len())]);
                sum.events += weight * (worker.events - events) as f64;
                sum.executions += weight * (worker.played - executions) as f64;
                alternatives = std::mem::take(&mut worker.alternatives);
                if let Some(revised) = worker.revised.take() {
                    (graph, alternatives) = (revised.graph, revised.alternatives);
                }
            }
            probes += 1;
        }
        let is_too_large = shared.is_spent() || (probes == 1 && worker.events >= MOST_EVENTS);
        let mean = |sum: f64| if is_too_large { COUNTLESS } else { sum / f64::from(probes.max(1)) };
        Estimate { executions: mean(sum.executions), events: mean(sum.events) }
    }
}
