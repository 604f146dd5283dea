//! A test in continuous mode: runs one round after another, and adds up what they saw.

use std::collections::hash_map::Entry as Slot;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use super::code::Code;
use super::glue::{Glue, TALLY};
use super::search::Search;
use super::variation::Build;
use super::{Bench, Forecast, Seen, Variation, round};
use crate::ir::MethodRef;
use crate::optimise::Options;
use crate::runtime::{Entry, Runner};

pub fn run(
    bench: &Bench,
    glue: &Glue,
    time: Duration,
    forecast: &Forecast,
    seen: &mut Seen,
    progress: &mut dyn FnMut(&Seen),
) -> Result<(), String> {
    let threads = glue.actors.len();
    let tallies = bench.on_thread("the harness", move |runner| Tallies::begin(runner, threads))?;
    let mut compiled = FxHashMap::<Build, Arc<Code>>::default();
    let mut search = Search::new();
    // A slow actor gets small batches, so that a round still ends on time.
    let mut most_samples = 1;
    let mut start = None;
    while start.is_none() || seen.elapsed < time {
        let plan = search.plan(seen.elapsed, time.saturating_sub(seen.elapsed), forecast.may_lack_outcome(seen));
        let Variation { build, size, stride, .. } = plan.variation;
        let code = match compiled.entry(build) {
            Slot::Occupied(known) => known.get().clone(),
            Slot::Vacant(slot) => {
                let glue = glue.clone();
                let compile = move |runner: &Runner| Code::compile(runner, &glue, build);
                slot.insert(Arc::new(bench.on_thread("a static initialiser", compile)?)).clone()
            }
        };

        let start = *start.get_or_insert_with(Instant::now);
        let size = size.min(most_samples).min(stride.next_power_of_two() * 512);
        let raced = round::run(bench, code, Variation { size, ..plan.variation }, plan.length);
        let before = (forecast.weak_samples(seen), seen.samples());
        // What was counted before an error is still reported.
        let outcomes = bench.on_thread("the harness", move |runner| tallies.read(runner))?;
        seen.outcomes.clear();
        for (text, count) in outcomes {
            *seen.outcomes.entry(text).or_default() += count;
        }
        (seen.elapsed, seen.rounds) = (start.elapsed(), seen.rounds + 1);

        let seconds = raced?.as_secs_f64();
        let (weak, samples) = (forecast.weak_samples(seen) - before.0, seen.samples() - before.1);
        search.learn(&plan, (weak as f64 / seconds, samples as f64 / seconds));
        most_samples = ((samples as f64 / seconds * 0.02) as usize).next_power_of_two();
        seen.best = Some(search.best());
        progress(seen);
    }
    Ok(())
}

/// The methods that read every thread's `jfence.internal.Tally`.
#[derive(Clone, Copy)]
struct Tallies {
    threads: usize,
    count_at: Entry,
    character_at: Entry,
}

impl Tallies {
    fn begin(runner: &Runner, threads: usize) -> Result<Tallies, String> {
        let compile = |name, descriptor| runner.compile(MethodRef::new(TALLY, name, descriptor), Options::RUN);
        runner.call(compile("begin", "(I)V")?, &[threads as i64])?;
        Ok(Tallies { threads, count_at: compile("countAt", "(II)J")?, character_at: compile("characterAt", "(III)I")? })
    }

    fn read(self, runner: &Runner) -> Result<Vec<(String, u64)>, String> {
        let all = |entry: Entry, first: &[i64]| -> Result<Vec<i64>, String> {
            let numbers = (0..).map(|index| runner.call(entry, &[first, &[index]].concat()));
            numbers.take_while(|number| *number != Ok(-1)).collect()
        };
        let mut outcomes = Vec::new();
        for thread in 0..self.threads as i64 {
            for (outcome, count) in (0..).zip(all(self.count_at, &[thread])?) {
                let units: Vec<u16> =
                    all(self.character_at, &[thread, outcome])?.iter().map(|&unit| unit as u16).collect();
                outcomes.push((String::from_utf16_lossy(&units), count as u64));
            }
        }
        Ok(outcomes)
    }
}
