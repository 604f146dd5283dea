//! A test in continuous mode: chooses each round's variation, and adds up what the rounds saw.

use std::collections::hash_map::Entry as Slot;
use std::sync::Arc;
use std::time::{Duration, Instant};

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::code::Code;
use super::glue::{Glue, TALLY};
use super::variation::Layout;
use super::{Bench, Seen, Variation, round};
use crate::ir::MethodRef;
use crate::optimise::Options;
use crate::runtime::{Entry, Runner};

const TRIAL: Duration = Duration::from_millis(1);

/// The shortest and longest repeat. Between them it is a share of the time so far, as the search settles.
const REPEAT: (Duration, Duration) = (Duration::from_millis(20), Duration::from_millis(150));

/// So many new variations are tried before each repeat of the best.
const TRIALS: usize = 3;

pub fn run(
    bench: &Bench,
    glue: &Glue,
    time: Duration,
    is_weak: &dyn Fn(&str) -> bool,
    seen: &mut Seen,
    progress: &mut dyn FnMut(&Seen),
) -> Result<(), String> {
    let threads = glue.actors.len();
    let tallies = bench.on_thread("the harness", move |runner| Tallies::begin(runner, threads))?;
    let mut compiled = FxHashMap::<(u64, Layout), Arc<Code>>::default();
    let mut random = Rng::new();
    // Timing that suits one layout spoils another, so each has a champion of its own. A score is weak
    // outcomes a second and then samples a second, compared in that order.
    let mut champions: [(Variation, Option<(f64, f64)>); 3] = Variation::FIRST.map(|variation| (variation, None));
    let mut best = 0;
    // A slow actor gets small batches, so that a round still ends on time.
    let mut most_samples = 1;
    let mut start = None;
    while start.is_none() || seen.elapsed < time {
        let is_trial = !seen.rounds.is_multiple_of(TRIALS + 1);
        let family = if is_trial { (seen.rounds % (TRIALS + 1) - 1) % champions.len() } else { best };
        let variation = match champions[family] {
            // A champion chosen while the machine was busy may be far from any good variation.
            (_, Some(_)) if is_trial && random.u8(..3) == 0 => Variation::FIRST[family].mutated(&mut random),
            (champion, Some(_)) if is_trial => champion.mutated(&mut random),
            (champion, _) => Variation { seating: random.u64(..), ..champion },
        };
        let code = match compiled.entry((variation.compiler, variation.layout)) {
            Slot::Occupied(known) => known.get().clone(),
            Slot::Vacant(slot) => {
                let (glue, options) = (glue.clone(), Options::varied(variation.compiler));
                let compile = move |runner: &Runner| Code::compile(runner, &glue, options, variation.layout);
                slot.insert(Arc::new(bench.on_thread("a static initialiser", compile)?)).clone()
            }
        };

        let start = *start.get_or_insert_with(Instant::now);
        let repeat = (seen.elapsed / 8).clamp(REPEAT.0, REPEAT.1).min(time.saturating_sub(seen.elapsed));
        let length = if is_trial || seen.rounds == 0 { TRIAL } else { repeat };
        let limited = Variation {
            size: variation.size.min(most_samples).min(variation.stride.next_power_of_two() * 512),
            ..variation
        };
        let raced = round::run(bench, code, limited, length);
        let weak =
            |seen: &Seen| -> u64 { seen.outcomes.iter().filter(|(text, _)| is_weak(text)).map(|(_, n)| n).sum() };
        let before = (weak(seen), seen.samples());
        // What was counted before an error is still reported.
        let outcomes = bench.on_thread("the harness", move |runner| tallies.read(runner))?;
        seen.outcomes.clear();
        for (text, count) in outcomes {
            *seen.outcomes.entry(text).or_default() += count;
        }
        (seen.elapsed, seen.rounds) = (start.elapsed(), seen.rounds + 1);

        let seconds = raced?.as_secs_f64();
        let score = ((weak(seen) - before.0) as f64 / seconds, (seen.samples() - before.1) as f64 / seconds);
        most_samples = ((score.1 * 0.02) as usize).next_power_of_two();
        // The first round only finds out how fast the actors are.
        if seen.rounds > 1 && (Some(score) > champions[family].1 || !is_trial) {
            champions[family] = (variation, Some(score));
        }
        best =
            (0..champions.len()).fold(0, |best, next| if champions[next].1 > champions[best].1 { next } else { best });
        seen.best = Some(champions[best].0);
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
