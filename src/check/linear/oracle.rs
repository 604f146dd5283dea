//! What a class does when its calls are made one at a time.
//!
//! Calls that leave the same heap have the same future, so each call is interpreted once in each state.

use std::sync::Arc;

use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::check::machine::{Halt, Machine, Moment, Sequencer, Stop, Taint, World};
use crate::check::naming::source_line;
use crate::check::{Checker, Limit, LimitKind, Model, PlacedLimit, Subject};
use crate::harness::structure::{self, CallId, Caller, Scenario, Side, Structure, UNFINISHED, VOID};
use crate::host::Instant;

/// When there are more, all are forgotten.
const MOST_STATES: usize = 50_000;

pub struct Oracle<'a> {
    checker: &'a Checker,
    world: &'a World,
    structure: &'a Structure,
    pub side: Side,
    deadline: Instant,
    states: Mutex<Option<States<'a>>>,
}

/// The digest of a heap.
pub type State = u64;

pub struct States<'a> {
    structure: &'a Structure,
    side: Side,
    sequencer: Sequencer<'a>,
    first: State,
    moments: FxHashMap<State, Moment>,
    effects: FxHashMap<(State, Caller, CallId), Option<Effect>>,
}

#[derive(Clone)]
pub struct Effect {
    pub result: Arc<str>,
    /// Whether that depends on the clock or on chance.
    pub is_tainted: bool,
    pub next: State,
}

/// Why a call has neither ended nor waited.
pub type Stumble = Arc<Halt>;

/// One way in which a scenario can go.
pub struct Order {
    /// The racing calls that end, by their places in [`Scenario::racing_calls`].
    pub calls: SmallVec<[u8; 12]>,
    pub outcome: String,
}

impl<'a> Oracle<'a> {
    pub fn new(
        checker: &'a Checker,
        world: &'a World,
        structure: &'a Structure,
        side: Side,
        deadline: Instant,
    ) -> Oracle<'a> {
        Oracle { checker, world, structure, side, deadline, states: Mutex::default() }
    }

    /// Whether the object can be made.
    pub fn can_begin(&self) -> bool {
        self.ask(|_| Ok(())).is_ok()
    }

    /// Whether the course of some call has depended on the processor count.
    pub fn counts_processors(&self) -> bool {
        self.world.lessons.steering().1.has_any(Taint::PROCESSORS)
    }

    /// `question` is asked again whenever something has been learnt of the program.
    pub fn ask<T>(&self, mut question: impl FnMut(&mut States) -> Result<T, Stumble>) -> Result<T, PlacedLimit> {
        let mut kept = self.states.lock();
        loop {
            let mut states = match kept
                .take()
                .filter(|states| states.moments.len() < MOST_STATES)
                .map_or_else(|| self.begin(), Ok)
            {
                Ok(states) => states,
                Err(halt) if matches!(halt.stop, Stop::Outdated) && !self.is_over() => continue,
                Err(halt) => return Err(self.limit(&halt)),
            };
            let answer = question(&mut states);
            if !states.sequencer.machine.is_outdated() || self.is_over() {
                *kept = Some(states);
                return answer.map_err(|halt| self.limit(&halt));
            }
        }
    }

    fn is_over(&self) -> bool {
        Instant::now() >= self.deadline || self.checker.is_interrupted.load(std::sync::atomic::Ordering::Relaxed)
    }

    fn begin(&self) -> Result<States<'a>, Stumble> {
        let Checker { codes, options, is_interrupted, .. } = self.checker;
        let codes = &codes[Model::Sc as usize];
        let machine = Machine::new(self.world, codes, false, options.loop_bound, self.deadline, is_interrupted);
        let test = self.structure.test(self.checker.program(), self.side, &Scenario::default(), Vec::new());
        let (sequencer, moment) = Sequencer::new(machine, &Subject::Test(Box::new(test)))?;
        let (first, (structure, side)) = (sequencer.digest(&moment), (self.structure, self.side));
        let (moments, effects) = (FxHashMap::from_iter([(first, moment)]), FxHashMap::default());
        Ok(States { structure, side, sequencer, first, moments, effects })
    }

    fn limit(&self, Halt { stop, thread }: &Halt) -> PlacedLimit {
        let unsupported = |cause: &str| Limit::new(LimitKind::Unsupported, cause);
        let (limit, origin) = match (stop, &thread.record.failure) {
            (_, Some(failure)) => (unsupported(&format!("the constructor throws {}", failure.text)), failure.origin),
            (Stop::Cut { limit, origin }, _) => (limit.clone(), *origin),
            (Stop::Forks, _) => (unsupported("the call starts a thread, or has a time limit"), thread.origin()),
            (Stop::Outdated, _) => {
                (Limit::new(LimitKind::Timeout, "time ran out in a call that was made alone"), thread.origin())
            }
            _ => (unsupported("the call does not return, even when it is made alone"), thread.origin()),
        };
        PlacedLimit { limit, line: Some(source_line(self.checker.program(), origin)) }
    }

    /// Every order that keeps each thread's calls, and the waits between threads.
    pub fn orders(&self, scenario: &Scenario) -> Result<Vec<Order>, PlacedLimit> {
        self.ask(|states| {
            let Some(state) = states.after(&scenario.before)? else { return Ok(Vec::new()) };
            let (ended, results) = (vec![0; scenario.threads.len()], vec![None; scenario.racing_calls().count()]);
            let mut walk = Walk { states, scenario, ended, results, calls: SmallVec::new(), orders: Vec::new() };
            walk.visit(state)?;
            Ok(walk.orders)
        })
    }
}

impl States<'_> {
    pub fn first(&self) -> State {
        self.first
    }

    /// `None` if the call waits.
    pub fn effect(&mut self, state: State, caller: Caller, call: CallId) -> Result<Option<Effect>, Stumble> {
        if let Some(known) = self.effects.get(&(state, caller, call)) {
            return Ok(known.clone());
        }
        let method = self.structure.method(self.sequencer.machine.world.classes.program(), self.side, caller, call);
        let effect = match self.sequencer.call(&self.moments[&state], caller, method) {
            Ok((result, is_tainted, moment)) => {
                let next = self.sequencer.digest(&moment);
                self.moments.entry(next).or_insert(moment);
                Some(Effect { result: result.into(), is_tainted, next })
            }
            Err(halt) if matches!(halt.stop, Stop::Waiting { .. }) => None,
            Err(halt) => return Err(halt),
        };
        self.effects.insert((state, caller, call), effect.clone());
        Ok(effect)
    }

    /// The state that the first thread's calls leave, unless one waits.
    pub fn after(&mut self, calls: &[CallId]) -> Result<Option<State>, Stumble> {
        calls.iter().try_fold(Some(self.first), |state, &call| match state {
            Some(state) => Ok(self.effect(state, Caller::First, call)?.map(|effect| effect.next)),
            None => Ok(None),
        })
    }
}

struct Walk<'a, 'b> {
    states: &'a mut States<'b>,
    scenario: &'a Scenario,
    /// How many calls each thread has ended.
    ended: Vec<usize>,
    results: Vec<Option<Arc<str>>>,
    calls: SmallVec<[u8; 12]>,
    orders: Vec<Order>,
}

impl Walk<'_, '_> {
    fn visit(&mut self, state: State) -> Result<(), Stumble> {
        let (mut is_last, mut first) = (true, 0);
        for (thread, turns) in self.scenario.threads.iter().enumerate() {
            let place = first + self.ended[thread];
            first += turns.len();
            let Some(turn) = turns.get(self.ended[thread]).filter(|turn| Scenario::is_ready(turn, &self.ended)) else {
                continue;
            };
            let Some(effect) = self.states.effect(state, Caller::Thread(thread), turn.call)? else { continue };
            is_last = false;
            (self.ended[thread], self.results[place]) = (self.ended[thread] + 1, Some(effect.result));
            self.calls.push(place as u8);
            self.visit(effect.next)?;
            self.calls.pop();
            (self.ended[thread], self.results[place]) = (self.ended[thread] - 1, None);
        }
        if is_last { self.finish(state) } else { Ok(()) }
    }

    fn finish(&mut self, state: State) -> Result<(), Stumble> {
        let (mut state, mut after) = (self.results.iter().all(Option::is_some).then_some(state), Vec::new());
        for &call in &self.scenario.after {
            let caller = Caller::Thread(self.scenario.threads.len());
            let effect = state.map(|state| self.states.effect(state, caller, call)).transpose()?.flatten();
            if self.states.structure.operation(call).role.validates
                && effect.as_ref().is_some_and(|it| *it.result != *VOID)
            {
                return Ok(());
            }
            state = effect.as_ref().map(|effect| effect.next);
            after.push(effect.map(|effect| effect.result));
        }
        let results = self.results.iter().chain(&after).map(|result| result.as_deref().unwrap_or(UNFINISHED));
        self.orders.push(Order { calls: self.calls.clone(), outcome: structure::outcome(results) });
        Ok(())
    }
}
