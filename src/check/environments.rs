//! Checks a test in a few environments, if its course depends on them.
//!
//! No search could try every processor count, hash and seed. So a verdict that rests on those names what was tried.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::machine::{Taint, World};
use super::{Assumption, AssumptionKind, Checker, Coverage, Model, ModelReport, Subject, TestReport, Verdict};
use crate::host::Instant;

const PROCESSORS: [u32; 5] = [2, 4, 1, 3, 8];
/// How many environments are tried if only a library's course depends on them, or if the user's does.
const FOR_LIBRARY: u8 = 2;
const FOR_USER: u8 = 4;
/// How many are tried while they have had fewer executions than [`FEW_EXECUTIONS`] between them.
const WHILE_CHEAP: u8 = 64;
const FEW_EXECUTIONS: u64 = 2_000;

/// When a limit on a wait runs out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TimeOuts {
    /// One of a second or more only when nothing else can go on, and a shorter one at any moment
    #[default]
    Last,
    /// Every one at any moment
    Any,
}

/// What a JVM fixes before a program starts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Environment {
    pub number: u8,
    pub processors: u32,
}

impl Default for Environment {
    fn default() -> Environment {
        Environment { number: 0, processors: PROCESSORS[0] }
    }
}

impl Environment {
    /// A number that looks random, and is another in each environment.
    pub fn scramble(self, key: u64) -> u64 {
        let mix = |bits: u64| (bits ^ bits >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let bits = mix(mix(key) ^ mix(u64::from(self.number) + 1));
        bits ^ bits >> 29
    }

    /// Each odd environment turns over most bits of the hashes before it, so two objects come in both orders. It spares
    /// those that a hash table folds into its index, which is then turned over too.
    pub fn identity_hash(self, identity: u64) -> u64 {
        let even = Environment { number: self.number & !1, ..self }.scramble(identity) & 0x7FFF_FFFF;
        if self.number.is_multiple_of(2) { even } else { even ^ 0x7FF0_FFFF }
    }

    /// It decides the order of `Set.of`. Negating it turns over all but the lowest bits of any multiple of it.
    pub fn salt(self) -> u64 {
        let even = Environment { number: self.number & !1, ..self }.scramble(0) | 1;
        if self.number.is_multiple_of(2) { even } else { even.wrapping_neg() }
    }

    /// What `nanoTime` and `currentTimeMillis` give at first.
    pub fn start_of_time(self) -> (i64, i64) {
        let later = if self.number == 0 { 0 } else { (self.scramble(1) >> 32) as i64 };
        (1_000_000_000_000_000 + later, 1_700_000_000_000 + later)
    }

    /// Whether much of a second passes between the first looks at the clock.
    pub fn is_slow(self) -> bool {
        self.number % 2 == 1
    }

    /// What sets it apart from the first, of the parts that matter.
    fn describe(self, steering: Taint) -> String {
        let processors = format!("{} processor{}", self.processors, if self.processors == 1 { "" } else { "s" });
        let parts = [
            (Taint::PROCESSORS, processors.as_str()),
            (Taint::HASH, "certain identity hashes"),
            (Taint::ORDER, "a certain order of Set.of and Map.of"),
            (Taint::RANDOM, "certain random numbers"),
            (if self.is_slow() { Taint::KEPT } else { Taint::NONE }, "a stall between two looks at the clock"),
        ];
        let named: Vec<&str> = parts.iter().filter(|part| steering.has_any(part.0)).map(|part| part.1).collect();
        format!(
            "this was with {}",
            if named.is_empty() { "another time on the clock".into() } else { named.join(" and ") }
        )
    }
}

/// What the searches so far have relied on.
#[derive(Default)]
pub(super) struct Reliance {
    steers_user: Taint,
    steers_any: Taint,
    has_long_limits: bool,
    omits_repeats: bool,
    prints_taint: bool,
    keeps_referents: bool,
    lends_threads: bool,
    tried: Vec<Environment>,
}

impl Reliance {
    pub fn add(&mut self, world: &World) {
        let (lessons, (user, any)) = (&world.lessons, world.lessons.steering());
        (self.steers_user, self.steers_any) = (self.steers_user | user, self.steers_any | any);
        self.has_long_limits |= lessons.shortest_limit.load(Relaxed) != 0;
        self.omits_repeats |= lessons.omits_repeats.load(Relaxed);
        self.prints_taint |= lessons.prints_taint.load(Relaxed);
        self.keeps_referents |= lessons.keeps_referents.load(Relaxed);
        self.lends_threads |= lessons.lends_threads.load(Relaxed);
        if !self.tried.contains(&world.environment) {
            self.tried.push(world.environment);
        }
    }

    pub fn next(&self, subject: &Subject, executions: u64) -> Option<Environment> {
        let chance = Taint::HASH | Taint::RANDOM | Taint::ORDER;
        let counts = match subject.calls() {
            Some(calls) if calls.needs_one_count => 1,
            _ if self.steers_user.has_any(Taint::PROCESSORS) => PROCESSORS.len() as u8,
            _ => FOR_LIBRARY,
        };
        let wanted = [
            (self.steers_any.has_any(Taint::PROCESSORS), counts),
            (self.steers_any.has_any(chance) || self.steers_user.has_any(Taint::KEPT), FOR_LIBRARY),
            (self.steers_user.has_any(chance), if executions < FEW_EXECUTIONS { WHILE_CHEAP } else { FOR_USER }),
        ];
        let number = self.tried.len() as u8;
        let is_wanted = wanted.iter().any(|&(matters, count)| matters && number < count);
        is_wanted.then(|| Environment { number, processors: PROCESSORS[usize::from(number % counts)] })
    }

    pub fn assumptions(&self) -> Vec<Assumption> {
        let mut counts: Vec<u32> = self.tried.iter().map(|environment| environment.processors).collect();
        counts.sort_unstable();
        counts.dedup();
        let counts = counts.iter().map(u32::to_string).collect::<Vec<String>>().join(", ");
        let (choices, matters) =
            (crate::display::count(self.tried.len(), "choice"), |part: Taint| self.steers_any.has_any(part));
        let environment = [
            (matters(Taint::PROCESSORS), format!("no processor count matters but {counts}")),
            (matters(Taint::HASH), format!("{choices} of identity hashes can stand for all")),
            (matters(Taint::ORDER), format!("{choices} of order for Set.of and Map.of can stand for all")),
            (matters(Taint::RANDOM), format!("{choices} of random seeds can stand for all")),
            (self.lends_threads, "a ForkJoinPool never runs short of threads".to_owned()),
            (self.keeps_referents, "the collector clears no weak or soft reference".to_owned()),
        ];
        let time = [
            (
                self.has_long_limits,
                "a limit of a second or more runs out only when nothing else can go on (--time-outs)",
            ),
            (matters(Taint::KEPT), "between waits and sleeps, less than a second passes on the clock"),
            (self.omits_repeats, "a spurious wake-up or failure that only repeats the one before it shows nothing new"),
        ];
        let environment = environment.into_iter().map(|(holds, text)| (holds, AssumptionKind::Environment, text));
        let time = time.into_iter().map(|(holds, text)| (holds, AssumptionKind::Time, text.to_owned()));
        environment.chain(time).filter_map(|(holds, kind, text)| holds.then_some(Assumption { kind, text })).collect()
    }
}

impl Checker {
    pub fn check_within(&self, subject: &Subject, models: &[Model], timeout: Duration) -> TestReport {
        let (start, mut reliance) = (Instant::now(), Reliance::default());
        let check = |environment: Environment, reliance: &mut Reliance| {
            let world = self.world(subject, environment);
            let report = self.check_in(&world, subject, models, timeout, timeout.saturating_sub(start.elapsed()));
            reliance.add(&world);
            report
        };
        let mut report = check(Environment::default(), &mut reliance);
        while report.verdict() == Verdict::Passed
            && let Some(environment) = reliance.next(subject, report.models.iter().map(ModelReport::size).sum())
        {
            let other = check(environment, &mut reliance);
            let detail = environment.describe(reliance.steers_any);
            report.models.iter_mut().zip(other.models).for_each(|(own, other)| own.absorb(other, &detail));
            report.outcomes.extend(other.outcomes);
            report.depends_on_process |= other.depends_on_process;
        }
        report.sort_outcomes();
        for model in &mut report.models {
            model.assumptions.extend(reliance.assumptions());
            model.omits_outcomes |= reliance.prints_taint;
        }
        report
    }
}

impl TestReport {
    fn sort_outcomes(&mut self) {
        self.outcomes.sort_by_cached_key(|outcome| {
            let numbers: Vec<Option<i64>> = outcome.text.split(", ").map(|field| field.parse().ok()).collect();
            (numbers, outcome.text.clone())
        });
        self.outcomes.dedup_by(|later, earlier| later.text == earlier.text);
    }
}

impl ModelReport {
    /// How many executions or states its searches have had.
    fn size(&self) -> u64 {
        if let Coverage::States(states) = self.coverage { states.max(self.executions) } else { self.executions }
    }

    /// Adds to a search that passed what one in another environment has found.
    fn absorb(&mut self, mut other: ModelReport, environment: &str) {
        for finding in &mut other.findings {
            finding.details.push(environment.to_owned());
            finding.environment = Some(environment.to_owned());
        }
        let is_known = |summary: &String| self.notes.iter().any(|note| note.summary == *summary);
        other.notes.retain(|note| !is_known(&note.summary));
        other.notes.splice(..0, self.notes.drain(..));
        other.outcomes.append(&mut self.outcomes);
        other.assumptions.append(&mut self.assumptions);
        other.omits_outcomes |= self.omits_outcomes;
        (other.executions, other.time) = (other.executions + self.executions, other.time + self.time);
        if let (Coverage::States(own), Coverage::States(all)) = (&self.coverage, &mut other.coverage) {
            *all += own;
        }
        *self = other;
    }
}
