//! Plays what a search has found again: shorter, under another model, or for `explain`.

use std::time::{Duration, Instant};

use super::{Answer, Inquiry};
use crate::check::search::{Example, Problem, Schedule, Search, Tally};
use crate::check::{Model, Subject};

/// For all of one model's examples.
const TIME_TO_SHRINK: Duration = Duration::from_millis(150);
const MOST_BORROWED: usize = 8;
const TIME_TO_REPLAY: Duration = Duration::from_secs(5);

/// What an example is of.
enum Goal {
    Problem(Problem),
    Outcome(String),
}

impl Goal {
    fn example<'t>(&self, tally: &'t mut Tally) -> Option<&'t mut Example> {
        match self {
            Goal::Problem(cause) => tally.problems.get_mut(cause).map(|found| &mut found.example),
            Goal::Outcome(outcome) => tally.outcomes.get_mut(outcome),
        }
    }
}

impl Inquiry<'_> {
    /// The one execution that a schedule gives.
    pub fn replay(&self, model: Model, schedule: &Schedule) -> Tally {
        let played = self.rounds(model, model.definition(), None, Instant::now() + TIME_TO_REPLAY, |search| {
            search.judge_schedule(schedule, true)
        });
        played.unwrap_or_default()
    }

    /// What the executions that other models have failed in show under this one.
    pub(super) fn borrow_findings(&self, model: Model, tally: &mut Tally) {
        let examples = self.answers.iter().flat_map(|answer| answer.tally.examples());
        let mut schedules: Vec<&Schedule> = examples.filter_map(|example| example.schedule.as_deref()).collect();
        schedules.sort_by_cached_key(ToString::to_string);
        schedules.dedup();
        schedules.into_iter().take(MOST_BORROWED).for_each(|schedule| tally.absorb(self.replay(model, schedule)));
    }

    /// Gives each example that will be shown a schedule, with as few decisions as there is time to find.
    pub(super) fn polish(&self, answer: &mut Answer) {
        let (model, tally) = (answer.model, &mut answer.tally);
        let is_shown = |outcome: &&String| match self.subject {
            Subject::Test(test) if test.grade(outcome).expect.is_forbidden() => true,
            _ => self.checker.options.witnesses,
        };
        let mut goals: Vec<Goal> = tally.problems.keys().cloned().map(Goal::Problem).collect();
        goals.extend(tally.outcomes.keys().filter(is_shown).cloned().map(Goal::Outcome));
        goals.retain(|goal| goal.example(tally).is_some_and(|example| example.schedule.is_none()));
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
    let mut schedule = Schedule::of(example.graph()?, search)?;
    // An execution that ends is not given up for one that does not.
    let shows = |mut tally: Tally| {
        goal.example(&mut tally).is_some_and(|own| own.outcome.is_some() || example.outcome.is_none())
    };
    schedule.shrink(|shorter| (Instant::now() < deadline).then(|| shows(search.judge_schedule(shorter, false))));
    let mut played = search.judge_schedule(&schedule, true);
    goal.example(&mut played).is_some().then_some(played)
}
