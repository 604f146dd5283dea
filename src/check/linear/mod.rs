//! Checks a class for linearizability.
//!
//! - The `oracle` makes the calls one at a time, which gives the results that are allowed.
//! - `repertoire` tries each call on it, to learn which are worth making before and after a race.
//! - `levels` puts the scenarios in order of cost.
//! - The `examiner` explores one, and `precedence` finds the orders in time that could leave its results no explanation.
//! - `again` repeats a sweep for `relax`.
//! - `report` cuts a failing scenario down, and says what was searched.

mod again;
mod examiner;
mod levels;
mod oracle;
mod precedence;
mod repertoire;
mod report;

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use rayon::prelude::*;

use self::examiner::{Examiner, Fault};
use self::levels::Levels;
use self::oracle::Oracle;
use self::repertoire::Repertoire;
pub use self::report::{Extent, History};
use super::machine::World;
use super::{Checker, Environment, Model, PlacedLimit, Subject, Task, TestReport};
use crate::harness::structure::{Scenario, Side, Structure};
use crate::host::Instant;

/// How long is spent on the scenarios that need not be searched.
const PATIENCE: Duration = Duration::from_secs(4);
/// For those that must be, if no bound and no time was given.
const LONGEST_UNASKED: Duration = Duration::from_secs(9);

/// For a failure that needs no weak memory, once there is one that does.
const SECOND_LOOK: Duration = Duration::from_millis(400);

/// The check of one structure.
struct Study<'a, 'w> {
    checker: &'a Checker,
    structure: &'a Structure,
    /// Of the class itself.
    own: &'a Oracle<'w>,
    /// The same, unless there is a specification.
    oracle: &'a Oracle<'w>,
    began: Instant,
    deadline: Instant,
}

impl Checker {
    pub(super) fn check_structure(&self, structure: &Arc<Structure>, models: &[Model]) -> TestReport {
        let (began, bounds) = (Instant::now(), &structure.bounds);
        let is_asked = !self.options.gives_up
            || bounds.threads.or(bounds.calls).is_some()
            || bounds.only.is_some()
            || matches!(self.task, Some(Task::Match { .. }));
        let deadline =
            began + self.options.timeout.min(if is_asked { super::inquiry::FOR_EVER } else { LONGEST_UNASKED });
        let world = || self.world(&Subject::Structure(structure.clone()), Environment::default());
        // A constructor may refuse a capacity that is too small.
        let (worlds, spec_world): (Vec<World>, World) =
            ((0..structure.constructors()).map(|_| world()).collect(), world());
        let mut oracles: Vec<Oracle> = worlds
            .iter()
            .zip(0..)
            .map(|(world, number)| {
                Oracle::new(self, world, structure, Side { is_spec: false, constructor: number }, deadline)
            })
            .collect();
        let own = oracles.swap_remove(oracles.iter().position(Oracle::can_begin).unwrap_or(0));
        let spec = structure
            .has_spec()
            .then(|| Oracle::new(self, &spec_world, structure, Side { is_spec: true, ..own.side }, deadline));
        let study =
            Study { checker: self, structure, own: &own, oracle: spec.as_ref().unwrap_or(&own), began, deadline };
        study.run(models).unwrap_or_else(|limit| study.refusal(models, limit))
    }
}

impl Study<'_, '_> {
    fn run(&self, models: &[Model]) -> Result<TestReport, PlacedLimit> {
        // Java allows all that any other model does, so only it is searched if it is asked for.
        let is_enough = models.contains(&Model::Java) && self.checker.options.without.is_empty();
        let examiner = Examiner::new(self, if is_enough { &[Model::Java] } else { models });
        if let Some(scenario) = &self.structure.bounds.only {
            let shown = match examiner.examine(scenario) {
                Err(Fault::Fails(failing)) => failing,
                Err(Fault::Cut(limit)) => return Err(limit),
                Ok(()) => scenario.clone(),
            };
            return self.report_of(&shown, models, self.extent(None));
        }
        if let Some(Task::Match { baseline, .. }) = &self.checker.task {
            return self.again(&examiner, &baseline.scenarios(&self.structure.name));
        }
        let mut repertoire = Repertoire::new(self)?;
        let mut levels = Levels::new(self.structure, repertoire.calls.len());
        let failing = self.sweep(&examiner, &mut repertoire, &mut levels, self.began + PATIENCE, self.deadline)?;
        let extent =
            Extent { reaches: levels.reaches(), scenarios: examiner.scenarios(), ..self.extent(Some(&repertoire)) };
        let Some(failing) = failing else { return Ok(self.report_of_all(examiner, &levels, models, extent)) };
        let mut failing = examiner.smallest(failing, &repertoire.observers);
        // One that every CPU can show matters more.
        let in_turns = Examiner::new(self, &[Model::Sc]);
        if models.contains(&Model::Sc) && in_turns.examine(&failing).is_ok() {
            let (mut levels, end) = (Levels::new(self.structure, repertoire.calls.len()), Instant::now() + SECOND_LOOK);
            let other = self.sweep(&in_turns, &mut repertoire, &mut levels, end, end).unwrap_or_default();
            failing = other.map_or(failing, |other| in_turns.smallest(other, &repertoire.observers));
        }
        self.report_of(&failing, models, extent)
    }

    /// Gives the first scenario that fails. The levels that are required have until `deadline`.
    fn sweep(
        &self,
        examiner: &Examiner,
        repertoire: &mut Repertoire,
        levels: &mut Levels,
        patience: Instant,
        deadline: Instant,
    ) -> Result<Option<Scenario>, PlacedLimit> {
        let patience = patience.min(self.deadline);
        while !self.should_stop()
            && Instant::now() < deadline
            && let Some(place) = levels.next(repertoire, patience.saturating_duration_since(Instant::now()))
        {
            let began = Instant::now();
            repertoire.deepen(self, levels[place].before)?;
            let end = if levels[place].is_required { deadline } else { patience };
            let batch = levels[place].take_batch(self.structure, repertoire);
            let cut = parking_lot::Mutex::new(None);
            let failing = batch.par_iter().find_map_first(|scenario| {
                let is_late = Instant::now() >= end || self.should_stop();
                let verdict = if is_late { Err(Fault::Cut(self.out_of_time())) } else { examiner.examine(scenario) };
                if let Some(Task::Survey(baseline)) = self.checker.task.as_ref().filter(|_| !is_late) {
                    baseline.scenarios(&self.structure.name).lock().push((scenario.clone(), verdict.is_ok()));
                }
                match verdict {
                    Err(Fault::Fails(failing)) => return Some(failing),
                    Err(Fault::Cut(limit)) => drop(cut.lock().get_or_insert(limit)),
                    Ok(()) => {}
                }
                None
            });
            if failing.is_some() {
                return Ok(failing);
            }
            levels[place].end_batch(batch.len(), began.elapsed(), cut.into_inner());
        }
        Ok(None)
    }

    fn should_stop(&self) -> bool {
        Instant::now() >= self.deadline || self.checker.is_interrupted.load(Relaxed)
    }
}
