//! Puts the scenarios in order. A level is those whose threads make so many calls each, after so many others.
//!
//! The cheapest level goes first. When the time that is left would end none, it is shared among the next few. A
//! level's scenarios come in a scattered order, so those that there is time for are a fair sample.

use std::ops::{Index, IndexMut};
use std::time::Duration;

use super::repertoire::Repertoire;
use crate::check::{LimitKind, PlacedLimit};
use crate::harness::structure::{Bounds, MOST_CALLS, Reach, Scenario, Structure, Turn};

/// If no bound is given, time decides among the scenarios up to these.
const THREADS: usize = 3;
const CALLS: usize = 3;
const CALLS_IN_ALL: usize = 5;
const MOST_BEFORE: usize = 6;
/// About how many times as many executions a scenario has with one more call, and with one more thread.
const PER_CALL: f64 = 3.0;
const PER_THREAD: f64 = 3.0;
const SAMPLED_LEVELS: usize = 6;
const BATCH: usize = 32;

pub struct Level {
    lengths: Vec<usize>,
    pub before: usize,
    /// Whether the verdict is "incomplete" without it.
    pub is_required: bool,
    /// How many numbers stand for its scenarios, once that is known, and how many have been taken.
    size: Option<u64>,
    taken: u64,
    scenarios: u64,
    spent: Duration,
    /// Why one of its scenarios was not searched to the end.
    limit: Option<PlacedLimit>,
}

pub struct Levels {
    all: Vec<Level>,
    calls: usize,
}

impl Index<usize> for Levels {
    type Output = Level;

    fn index(&self, place: usize) -> &Level {
        &self.all[place]
    }
}

impl IndexMut<usize> for Levels {
    fn index_mut(&mut self, place: usize) -> &mut Level {
        &mut self.all[place]
    }
}

/// Each way for two or more threads to make at most so many calls, the busiest first.
fn shapes(threads: usize, calls: usize) -> Vec<Vec<usize>> {
    let (mut shapes, mut shorter): (Vec<Vec<usize>>, _) = (Vec::new(), Vec::from_iter((1..=calls).map(|it| vec![it])));
    for _ in 1..threads {
        let longer =
            |shape: &Vec<usize>| Vec::from_iter((1..=shape[shape.len() - 1]).map(|it| [shape, &[it][..]].concat()));
        shorter = shorter.iter().flat_map(longer).collect();
        shapes.extend(shorter.iter().cloned());
    }
    shapes
}

impl Levels {
    /// `calls` is how many different ones can race.
    pub fn new(structure: &Structure, calls: usize) -> Levels {
        let level = |lengths: &[usize], before: usize, is_required: bool| {
            let (size, taken, scenarios, spent, limit) = Default::default();
            Level { lengths: lengths.to_vec(), before, is_required, size, taken, scenarios, spent, limit }
        };
        let mut all = Vec::new();
        let Bounds { threads, calls: each, .. } = structure.bounds;
        let (required, deepest) =
            (shapes(threads.unwrap_or(2), each.unwrap_or(1)), 1 + usize::from(threads.or(each).is_some()));
        for shape in shapes(threads.unwrap_or(THREADS), each.unwrap_or(CALLS)) {
            let is_required = required.contains(&shape);
            if shape.iter().sum::<usize>() <= if is_required { MOST_CALLS } else { CALLS_IN_ALL } {
                all.extend((0..=MOST_BEFORE).map(|before| level(&shape, before, is_required && before <= deepest)));
            }
        }
        Levels { all, calls }
    }

    /// The level to take scenarios from. `left` is the time for those that are not required.
    pub fn next(&self, repertoire: &Repertoire, left: Duration) -> Option<usize> {
        let cost = |level: &Level| level.weight() * level.numbers(self.calls, repertoire);
        let mut open: Vec<usize> = (0..self.all.len()).collect();
        open.retain(|&place| !self[place].is_done() && (self[place].is_required || !left.is_zero()));
        // The beginnings of one length are found from the shorter ones.
        open.retain(|&place| self[place].before <= repertoire.beginnings.len());
        open.sort_by(|&one, &other| cost(&self[one]).total_cmp(&cost(&self[other])));
        let has_chance = |&place: &usize| {
            let level = &self[place];
            let rest = level.size.map_or(0.0, |size| (size - level.taken) as f64 / level.taken as f64);
            level.is_required
                || level.scenarios < 4 * BATCH as u64
                || level.spent.as_secs_f64() * rest < left.as_secs_f64()
        };
        open.iter().copied().next().filter(has_chance).or_else(|| {
            let required = open.iter().copied().find(|&place| self[place].is_required);
            required.or_else(|| open.into_iter().take(SAMPLED_LEVELS).min_by_key(|&place| self[place].spent))
        })
    }

    /// What was searched to the end, with the number of scenarios.
    pub fn reaches(&self) -> Vec<(Reach, u64)> {
        let reach = |alike: &[Level]| {
            let whole = alike.iter().take_while(|level| level.is_done() && level.limit.is_none());
            let reach = Reach { lengths: alike[0].lengths.clone(), before: whole.clone().last()?.before };
            Some((reach, whole.map(|level| level.scenarios).sum()))
        };
        self.all.chunk_by(|one, other| one.lengths == other.lengths).filter_map(reach).collect()
    }

    /// Whether a required level was left for lack of time.
    pub fn falls_short(&self) -> bool {
        let is_late = |level: &Level| level.limit.as_ref().is_some_and(|it| it.limit.kind == LimitKind::Timeout);
        self.all.iter().any(|level| level.is_required && (!level.is_done() || is_late(level)))
    }

    /// Why scenarios of the required levels, or of the others, were cut short. Lack of time is left out.
    pub fn limits(&self, of_required: bool) -> impl Iterator<Item = &PlacedLimit> {
        let limits = self.all.iter().filter(move |it| it.is_required == of_required).filter_map(|it| it.limit.as_ref());
        limits.filter(|placed| placed.limit.kind != LimitKind::Timeout)
    }
}

impl Level {
    fn is_done(&self) -> bool {
        self.size == Some(self.taken)
    }

    fn racing(&self) -> usize {
        self.lengths.iter().sum()
    }

    fn weight(&self) -> f64 {
        PER_CALL.powi(self.racing() as i32) * PER_THREAD.powi(self.lengths.len() as i32) * (1 + self.before) as f64
    }

    /// A guess, if its beginnings have yet to be found.
    fn numbers(&self, calls: usize, Repertoire { beginnings, .. }: &Repertoire) -> f64 {
        let states = beginnings.get(self.before).map_or_else(|| 2 * beginnings[beginnings.len() - 1].len(), Vec::len);
        states as f64 * (calls as f64).powi(self.racing() as i32)
    }

    /// Of two scenarios that differ only in which thread is which, one is left out.
    pub fn take_batch(&mut self, structure: &Structure, repertoire: &Repertoire) -> Vec<Scenario> {
        let (calls, beginnings) = (&repertoire.calls, &repertoire.beginnings[self.before]);
        let size = (calls.len() as u64).saturating_pow(self.racing() as u32).saturating_mul(beginnings.len() as u64);
        let stride = (size / 1000 * 618 + 1..).find(|&stride| greatest_divisor(stride, size) == 1).unwrap_or(1);
        let (mut batch, end) = (Vec::new(), size.min(self.taken + 1024 * BATCH as u64));
        while batch.len() < BATCH && self.taken < end {
            let mut number = (u128::from(self.taken) * u128::from(stride) % u128::from(size)) as u64;
            let mut digit = |base: usize| {
                let digit = number % base as u64;
                number /= base as u64;
                digit as usize
            };
            let before = beginnings[digit(beginnings.len())].clone();
            let thread = |&length: &usize| (0..length).map(|_| Turn::from(calls[digit(calls.len())])).collect();
            let scenario = Scenario {
                before,
                threads: self.lengths.iter().map(thread).collect(),
                after: repertoire.after.clone(),
            };
            let is_first = scenario.threads.is_sorted_by(|one, other| one.len() > other.len() || one <= other);
            batch.extend(((is_first || structure.names_callers()) && structure.allows(&scenario)).then_some(scenario));
            self.taken += 1;
        }
        self.size = Some(size);
        batch
    }

    pub fn end_batch(&mut self, scenarios: usize, time: Duration, limit: Option<PlacedLimit>) {
        (self.scenarios, self.spent) = (self.scenarios + scenarios as u64, self.spent + time);
        self.limit = self.limit.take().or(limit);
    }
}

fn greatest_divisor(one: u64, other: u64) -> u64 {
    if other == 0 { one } else { greatest_divisor(other, one % other) }
}
