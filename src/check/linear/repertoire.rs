//! Learns from the oracle which calls can race, which to make before a race, and which after it.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Study;
use super::oracle::{State, States, Stumble};
use crate::check::{Limit, LimitKind, PlacedLimit};
use crate::harness::structure::{CallId, Caller, Scenario, VOID};

/// The calls after a race are chosen to tell apart so many states.
const SAMPLES: usize = 48;
/// Of those calls, so many at most leave the state as it is, and so many change it.
const MOST_OBSERVERS: usize = 4;
const MOST_CHANGES: usize = 3;

pub struct Repertoire {
    /// Those that race.
    pub calls: Vec<CallId>,
    /// Each operation that is left out, by its place, and why.
    pub skipped: Vec<(usize, String)>,
    /// By length: one run of calls for each state that no shorter run reaches.
    pub beginnings: Vec<Vec<Vec<CallId>>>,
    reached: FxHashSet<State>,
    /// They follow every race, to show what it has left.
    pub after: Vec<CallId>,
    /// The calls that were not seen to change anything.
    pub observers: Vec<CallId>,
}

impl Repertoire {
    pub fn new(study: &Study) -> Result<Repertoire, PlacedLimit> {
        let (structure, first) = (study.structure, study.own.ask(|states| Ok(states.first()))?);
        study.oracle.ask(|_| Ok(()))?;
        let (mut calls, mut skipped) = (Vec::new(), Vec::new());
        for (place, operation) in structure.operations.iter().enumerate().filter(|(_, it)| !it.role.validates) {
            match usable_calls(study, place) {
                Ok(own) => calls.extend(own),
                Err(placed) if operation.is_named || placed.limit.kind == LimitKind::BadCode || study.should_stop() => {
                    let cause = format!("{} cannot be an operation: {}", operation.title, placed.limit.cause);
                    return Err(PlacedLimit { limit: Limit { cause, ..placed.limit }, ..placed });
                }
                Err(placed) => skipped.push((place, placed.limit.cause)),
            }
        }
        let (beginnings, reached) = (vec![vec![Vec::new()]], FxHashSet::from_iter([first]));
        let mut repertoire =
            Repertoire { calls, skipped, beginnings, reached, after: Vec::new(), observers: Vec::new() };
        while repertoire.beginnings.len() <= MOST_CHANGES && repertoire.reached.len() < SAMPLES / 2 {
            repertoire.deepen(study, repertoire.beginnings.len())?;
        }
        let validators = (0..structure.calls.len()).filter(|&call| structure.operation(call).role.validates);
        let probe = study.own.ask(|states| repertoire.probe(study, states))?;
        repertoire.after = validators.chain(probe).collect();
        Ok(repertoire)
    }

    /// Finds the states that need up to so many calls.
    pub fn deepen(&mut self, study: &Study, length: usize) -> Result<(), PlacedLimit> {
        while self.beginnings.len() <= length {
            let mut longer = Vec::new();
            for shorter in &self.beginnings[self.beginnings.len() - 1] {
                for &call in &self.calls {
                    let scenario = Scenario { before: [shorter, &[call][..]].concat(), ..Scenario::default() };
                    let state = study.own.ask(|states| states.after(&scenario.before))?;
                    if study.structure.allows(&scenario) && state.is_some_and(|state| self.reached.insert(state)) {
                        longer.push(scenario.before);
                    }
                }
            }
            self.beginnings.push(longer);
        }
        Ok(())
    }

    /// Each operation that only looks, and then the changes that best tell the states apart, such as pops.
    fn probe(&mut self, study: &Study, states: &mut States) -> Result<Vec<CallId>, Stumble> {
        // Each sample is in a class with those that no call so far has told it from. `None` has waited.
        let mut samples: Vec<(usize, Option<State>)> = Vec::new();
        for beginning in self.beginnings.iter().flatten().take(SAMPLES) {
            samples.push((0, states.after(beginning)?));
        }
        let classes = |samples: &[(usize, Option<State>)]| samples.iter().map(|it| it.0 + 1).max().unwrap_or(0);
        let mut then = |samples: &[(usize, Option<State>)], call: CallId| {
            let mut numbers: FxHashMap<(usize, Option<Arc<str>>), usize> = FxHashMap::default();
            let step = |&(class, state): &(usize, Option<State>)| {
                let effect = state.map(|state| states.effect(state, Caller::First, call)).transpose()?.flatten();
                let (count, next) = (numbers.len(), effect.as_ref().map(|effect| effect.next));
                Ok((*numbers.entry((class, effect.map(|effect| effect.result))).or_insert(count), next))
            };
            samples.iter().map(step).collect::<Result<Vec<_>, Stumble>>()
        };
        let calls = || self.calls.iter().copied().filter(|&call| !study.structure.operation(call).role.runs_once);
        let mut observers = Vec::new();
        for call in calls() {
            let later = then(&samples, call)?;
            let only_looks = later.iter().zip(&samples).all(|(later, earlier)| later.1 == earlier.1);
            observers.extend((only_looks && classes(&later) > 1).then_some((classes(&later), call)));
        }
        observers.sort_by_key(|&(classes, _)| std::cmp::Reverse(classes));
        self.observers = observers.into_iter().map(|(_, call)| call).collect();
        let mut probe: Vec<CallId> = self.observers.iter().copied().take(MOST_OBSERVERS).collect();
        for &call in &probe {
            samples = then(&samples, call)?;
        }
        for _ in 0..MOST_CHANGES {
            let tried = calls().map(|call| Ok((then(&samples, call)?, call))).collect::<Result<Vec<_>, Stumble>>()?;
            let best = tried.into_iter().rev().max_by_key(|(later, _)| classes(later));
            let Some((later, call)) = best.filter(|(later, _)| classes(later) > classes(&samples)) else { break };
            samples = later;
            probe.push(call);
        }
        Ok(probe)
    }
}

/// An error says why the oracle cannot judge the operation.
fn usable_calls(study: &Study, operation: usize) -> Result<Vec<CallId>, PlacedLimit> {
    let all = &study.structure.calls;
    let (mut calls, mut is_indexed): (Vec<CallId>, bool) =
        ((0..all.len()).filter(|&it| all[it].operation == operation).collect(), false);
    for (&call, oracle) in calls.iter().flat_map(|call| [(call, study.own), (call, study.oracle)]) {
        let effect = oracle.ask(|states| states.effect(states.first(), Caller::First, call))?;
        if effect.as_ref().is_some_and(|effect| effect.is_tainted && *effect.result != *VOID) {
            return Err(Limit::new(LimitKind::Unsupported, "its result depends on the clock or on chance").into());
        }
        is_indexed |= effect.is_some_and(|effect| effect.result.ends_with("IndexOutOfBoundsException"));
    }
    calls.retain(|&call| all[call].if_indexed.is_none_or(|wanted| wanted == is_indexed));
    Ok(calls)
}
