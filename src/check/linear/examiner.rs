//! Explores one scenario, with no report unless it has news.
//!
//! What has been learnt of the variables that threads share is kept from one scenario to the next. That is sound, since
//! taking a variable for shared only adds events.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use parking_lot::Mutex;
use rustc_hash::FxHashSet;

use super::Study;
use super::oracle::Order;
use super::precedence::{Relation, Suspects, overlaps};
use crate::check::environments::Reliance;
use crate::check::graph::Graph;
use crate::check::inquiry::Inquiry;
use crate::check::machine::World;
use crate::check::search::{Problem, Search, Tally};
use crate::check::{Environment, Finding, Limit, LimitKind, Model, PlacedLimit, Subject};
use crate::harness::structure::{CallId, Scenario, Turn};
use crate::host::Instant;

/// How many events the explorer may make for one scenario. One that needs more is sampled.
const MOST_EVENTS: i64 = 1 << 21;
const SAMPLES: u64 = 200;
const TIME_TO_SHRINK: Duration = Duration::from_secs(1);

pub struct Examiner<'a, 'w> {
    study: &'a Study<'a, 'w>,
    pub models: &'a [Model],
    /// Those that no worker is using. Each has a world for each environment that has been tried.
    idle: Mutex<Vec<Vec<World>>>,
    scenarios: AtomicU64,
    pub executions: AtomicU64,
    seen: Mutex<FxHashSet<Problem>>,
    pub notes: Mutex<Vec<Finding>>,
}

pub enum Fault {
    /// The scenario fails, with these waits between its calls.
    Fails(Scenario),
    Cut(PlacedLimit),
}

impl<'a, 'w> Examiner<'a, 'w> {
    pub fn new(study: &'a Study<'a, 'w>, models: &'a [Model]) -> Examiner<'a, 'w> {
        let (idle, scenarios, executions, seen, notes) = Default::default();
        Examiner { study, models, idle, scenarios, executions, seen, notes }
    }

    pub fn scenarios(&self) -> u64 {
        self.scenarios.load(Relaxed)
    }

    pub fn reliance(&self) -> Reliance {
        let mut reliance = Reliance::default();
        self.idle.lock().iter().flatten().for_each(|world| reliance.add(world));
        reliance
    }

    pub fn examine(&self, scenario: &Scenario) -> Result<(), Fault> {
        self.scenarios.fetch_add(1, Relaxed);
        self.study.checker.progress.scenarios.fetch_add(1, Relaxed);
        let (subject, orders) = self.study.test_of(scenario).map_err(Fault::Cut)?;
        let executions: Mutex<FxHashSet<(usize, Relation)>> = Mutex::default();
        let is_coherent = self.study.checker.options.without.is_empty();
        let cut = self.explore(scenario, &subject, &|graph, outcome| {
            let mut overlaps = overlaps(scenario, graph);
            if !is_coherent {
                overlaps.fill(0);
            }
            executions.lock().extend(orders.iter().position(|order| order.outcome == outcome).zip(Some(overlaps)));
        });
        if let Err(Fault::Fails(_)) = cut {
            return cut;
        }
        let (mut suspects, mut executions) = (Suspects::new(scenario), Vec::from_iter(executions.into_inner()));
        executions.sort();
        for (first, overlaps) in executions {
            let alike: Vec<&Order> = orders.iter().filter(|order| order.outcome == orders[first].outcome).collect();
            suspects.add(&alike, &overlaps);
        }
        for variant in suspects.found.iter().map(|precedes| suspects.variant(precedes)) {
            self.explore(&variant, &self.study.test_of(&variant).map_err(Fault::Cut)?.0, &|_, _| {})?;
        }
        cut
    }

    fn explore(
        &self,
        scenario: &Scenario,
        subject: &Subject,
        watch: &(dyn Fn(&Graph, &str) + Sync),
    ) -> Result<(), Fault> {
        let mut worlds = self.idle.lock().pop().unwrap_or_default();
        let (mut reliance, mut environment, mut verdict) = (Reliance::default(), Some(Environment::default()), Ok(()));
        while let Some(now) = environment.filter(|_| verdict.is_ok()) {
            let place = worlds.iter().position(|world| world.environment == now).unwrap_or(worlds.len());
            worlds.extend((place == worlds.len()).then(|| self.study.checker.world(subject, now)));
            verdict = self
                .models
                .iter()
                .try_for_each(|&model| self.explore_in(&worlds[place], model, scenario, subject, watch));
            reliance.add(&worlds[place]);
            environment = reliance.next(subject, u64::MAX);
        }
        self.idle.lock().push(worlds);
        verdict
    }

    fn explore_in(
        &self,
        world: &World,
        model: Model,
        scenario: &Scenario,
        subject: &Subject,
        watch: &(dyn Fn(&Graph, &str) + Sync),
    ) -> Result<(), Fault> {
        let Study { checker, deadline, .. } = *self.study;
        // The other cores have scenarios of their own.
        let provers = &AtomicUsize::new(usize::MAX);
        let inquiry = Inquiry::new(checker, world, subject, Duration::ZERO);
        let explored = inquiry.rounds(model, model.definition(), None, deadline, |search| {
            let stop = |tally: &Tally| {
                if tally.has_findings(subject) && !search.machine.is_outdated() {
                    search.machine.stop();
                }
            };
            let search =
                Search { provers, on_news: Some(&stop), on_outcome: Some(watch), wants_witnesses: false, ..*search };
            let (mut tally, has_ended) = search.explore(Some(MOST_EVENTS));
            if (!has_ended || tally.is_loop_bound()) && !tally.has_findings(subject) && !search.machine.is_outdated() {
                tally.absorb(Search { provers: &AtomicUsize::new(0), ..search }.sample(checker.options.seed, SAMPLES));
            }
            (tally, has_ended)
        });
        let (tally, has_ended): (Tally, bool) = explored.unwrap_or_default();
        self.executions.fetch_add(tally.executions, Relaxed);
        if inquiry.has_findings(&tally) {
            return Err(Fault::Fails(scenario.clone()));
        }
        let has_news = tally.problems.keys().fold(false, |news, cause| self.seen.lock().insert(cause.clone()) | news);
        if !has_news && tally.limits.is_empty() && has_ended {
            return Ok(());
        }
        let report = checker.describer(world, subject, model).report(tally, None, Duration::ZERO);
        let mut notes = self.notes.lock();
        for note in report.notes {
            if notes.iter().all(|known| !known.is_like(&note)) {
                notes.push(note);
            }
        }
        let too_large = || {
            let cause = format!("{} has too many executions", self.study.structure.write(scenario));
            if self.study.should_stop() { self.study.out_of_time() } else { Limit::new(LimitKind::Size, cause).into() }
        };
        let limit = (!has_ended).then(too_large).or_else(|| report.limits.into_iter().next());
        limit.map_or(Ok(()), |limit| Err(Fault::Cut(limit)))
    }

    /// Takes calls out of a failing scenario, or out of its race, for as long as it fails.
    pub fn smallest(&self, mut failing: Scenario, observers: &[CallId]) -> Scenario {
        let deadline = Instant::now() + TIME_TO_SHRINK;
        let fails = |smaller: Scenario| match self.study.structure.allows(&smaller).then(|| self.examine(&smaller)) {
            Some(Err(Fault::Fails(failing))) => Some(failing),
            _ => None,
        };
        while let Some(smaller) =
            reductions(&failing, observers).into_iter().take_while(|_| Instant::now() < deadline).find_map(fails)
        {
            failing = smaller;
        }
        failing
    }
}

/// The scenarios that are one step smaller. They have no waits, which are found again.
fn reductions(scenario: &Scenario, observers: &[CallId]) -> Vec<Scenario> {
    let mut plain = scenario.clone();
    plain.threads.iter_mut().flatten().for_each(|turn| turn.awaits.clear());
    let mut all = Vec::new();
    let mut offer = |change: &dyn Fn(&mut Scenario)| {
        let mut smaller = plain.clone();
        change(&mut smaller);
        smaller.threads.retain(|turns| !turns.is_empty());
        all.extend((smaller != plain && !smaller.threads.is_empty()).then_some(smaller));
    };
    offer(&|it| it.after.clear());
    offer(&|it| it.before.clear());
    (0..plain.after.len()).rev().for_each(|place| offer(&|it| _ = it.after.remove(place)));
    (0..plain.before.len()).for_each(|place| offer(&|it| _ = it.before.remove(place)));
    for (thread, turns) in plain.threads.iter().enumerate() {
        (0..turns.len()).for_each(|place| offer(&|it| _ = it.threads[thread].remove(place)));
    }
    for thread in 0..plain.threads.len() {
        offer(&|it| it.before.push(it.threads[thread].remove(0).call));
        offer(&|it| it.after.splice(..0, it.threads[thread].pop().map(|turn: Turn| turn.call)).for_each(drop));
    }
    // A call that only looks is easier to follow.
    for (thread, turns) in plain.threads.iter().enumerate() {
        for place in (0..turns.len()).filter(|&place| !observers.contains(&turns[place].call)) {
            observers.iter().for_each(|&call| offer(&|it| it.threads[thread][place].call = call));
        }
    }
    all
}
