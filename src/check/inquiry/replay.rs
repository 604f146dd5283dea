//! Plays what a search has found again: shorter, under another model, or for `explain`.

use std::time::Duration;

use super::{Answer, Inquiry};
use crate::check::search::{Example, Problem, Schedule, Search, Tally};
use crate::check::{Coverage, Model, Subject};
use crate::host::Instant;

/// For all of one model's examples.
const TIME_TO_SHRINK: Duration = Duration::from_millis(150);
/// Of a longer execution, only as much is kept as shows the problem.
const LONG_EXECUTION: usize = 512;
const MOST_POLISHED: usize = 64;
const MOST_BORROWED: usize = 8;
const TIME_TO_REPLAY: Duration = Duration::from_secs(5);

/// What an example is of.
enum Goal {
    Problem(Problem),
    Outcome(String),
}

impl Goal {
    fn example<'t>(&self, tally: &'t Tally) -> Option<&'t Example> {
        match self {
            Goal::Problem(cause) => tally.problems.get(cause).map(|found| &found.example),
            Goal::Outcome(outcome) => tally.outcomes.get(outcome),
        }
    }
}

impl Inquiry<'_> {
    /// The one execution that a schedule gives.
    pub fn replay(&self, model: Model, schedule: &Schedule) -> Tally {
        let played = self.rounds(model, model.definition(), None, Instant::now() + TIME_TO_REPLAY, |search| {
            search.judge_schedule(schedule, usize::MAX, true)
        });
        played.unwrap_or_default()
    }

    /// What the executions that other models have failed in show under this one.
    pub(super) fn borrow_findings(&self, model: Model, tally: &mut Tally) {
        // What the threads can do by taking turns, they can do on any CPU.
        let is_alike = |sc: &&Answer| model != Model::X86_64 || !sc.tally.has_weak_failures;
        let sc = self
            .answers
            .iter()
            .find(|answer| answer.model == Model::Sc)
            .filter(is_alike)
            .filter(|_| !self.checker.options.witnesses);
        if let Some(sc) = sc {
            let mut turns = Tally { executions: 0, limits: Default::default(), ..sc.tally.clone() };
            turns.problems.retain(|problem, _| !matches!(problem, Problem::Race { .. }));
            tally.absorb(turns);
        }
        let is_known = |goal: &Goal| sc.is_some_and(|sc| goal.example(&sc.tally).is_some());
        let is_sought = |goal: &Goal| {
            !is_known(goal) && (model.target().is_none() || !matches!(goal, Goal::Problem(Problem::Race { .. })))
        };
        let examples = self.answers.iter().flat_map(|answer| {
            self.goals(&answer.tally).into_iter().filter(is_sought).filter_map(|goal| goal.example(&answer.tally))
        });
        let mut schedules: Vec<&Schedule> = examples.filter_map(|example| example.schedule.as_deref()).collect();
        schedules.sort_by_cached_key(ToString::to_string);
        schedules.dedup();
        schedules.into_iter().take(MOST_BORROWED).for_each(|schedule| tally.absorb(self.replay(model, schedule)));
    }

    /// What a report will show an execution of.
    fn goals(&self, tally: &Tally) -> Vec<Goal> {
        let is_shown = |outcome: &&String| match self.subject {
            Subject::Test(test) if test.grade(outcome).expect.is_forbidden() => true,
            _ => self.checker.options.witnesses,
        };
        let outcomes = tally.outcomes.keys().filter(is_shown).cloned().map(Goal::Outcome);
        tally.problems.keys().cloned().map(Goal::Problem).chain(outcomes).collect()
    }

    /// Gives each example that will be shown a schedule, with as few decisions as there is time to find.
    pub(super) fn polish(&self, answer: &mut Answer) {
        let (model, tally) = (answer.model, &mut answer.tally);
        let mut goals = self.goals(tally);
        goals.retain(|goal| goal.example(tally).is_some_and(|example| example.schedule.is_none()));
        goals.sort_by_cached_key(|goal| if let Goal::Outcome(outcome) = goal { Some(outcome.clone()) } else { None });
        for goal in goals.drain(MOST_POLISHED.min(goals.len())..) {
            // Another model's execution is no witness for this one.
            if let (Goal::Outcome(outcome), Coverage::Follows(_)) = (goal, &tally.coverage) {
                tally.outcomes.entry(outcome).and_modify(|example| example.execution = None);
            }
        }
        if goals.is_empty() {
            return;
        }
        let (began, mut polished) = (Instant::now(), 0);
        self.rounds(model, model.definition(), None, began + TIME_TO_REPLAY, |search| {
            while let Some(goal) = goals.get(polished).filter(|_| !search.should_stop()) {
                let share = TIME_TO_SHRINK.saturating_sub(began.elapsed()) / (goals.len() - polished) as u32;
                let played =
                    goal.example(tally).and_then(|example| shortest(search, goal, example, Instant::now() + share));
                if search.machine.is_outdated() {
                    return;
                }
                match (played, goal) {
                    (Some(mut played), Goal::Problem(cause)) => {
                        tally.problems.extend(played.problems.remove_entry(cause))
                    }
                    (Some(mut played), Goal::Outcome(outcome)) => {
                        tally.outcomes.extend(played.outcomes.remove_entry(outcome))
                    }
                    (None, _) => {}
                }
                polished += 1;
            }
        });
    }
}

/// `None` if the example cannot be played again.
fn shortest(search: &Search, goal: &Goal, example: &Example, deadline: Instant) -> Option<Tally> {
    let (mut schedule, mut events) = (Schedule::of(example.graph()?, search)?, example.graph()?.events.len());
    let mut ends = example.outcome.is_some();
    let is_midway = matches!(goal, Goal::Problem(Problem::Race { .. } | Problem::LostUpdate { .. }));
    if events > LONG_EXECUTION && (is_midway || !ends) {
        let mut lengths =
            std::iter::successors(Some(LONG_EXECUTION / 8), |length| Some(length * 2)).take_while(|&it| it < events);
        let shown = lengths
            .find_map(|length| Some((length, goal.example(&search.judge_schedule(&schedule, length, false))?.clone())));
        if let Some((length, shorter)) = shown {
            (schedule, events, ends) = (Schedule::of(shorter.graph()?, search)?, length, false);
        }
    }
    // An execution that ends is not given up for one that does not.
    let shows = |tally: Tally| goal.example(&tally).is_some_and(|own| own.outcome.is_some() || !ends);
    let most = events * 2 + LONG_EXECUTION;
    schedule.shrink(|shorter| (Instant::now() < deadline).then(|| shows(search.judge_schedule(shorter, most, false))));
    let played = search.judge_schedule(&schedule, most, true);
    goal.example(&played).is_some().then_some(played)
}
