//! Answers for each model with as little searching as will do.
//!
//! `java` is searched first. Often the other models then follow (`inference`). A model that must be searched gets a
//! short try by the explorer, which is all that a litmus test needs, and then all the searches at once (`contest`).

mod contest;
mod inference;
mod one_thread;
mod replay;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::machine::{Machine, World};
use super::model::Definition;
use super::search::{Search, Tally};
use super::{Checker, Coverage, Method, Model, ModelReport, Subject};
use crate::host::Instant;

/// How many events the explorer may make on its own, before the other searches join it.
const FIRST_TRY: i64 = 1 << 16;
/// With no finding and no hope of a proof, a test stops after this long unless it was given a time.
const PATIENCE: Duration = Duration::from_secs(9);
/// With a finding, the searches get this long from the start of the test to end.
const GRACE: Duration = Duration::from_millis(500);
/// What a further model gets once the verdict is settled.
const GLANCE: Duration = Duration::from_millis(25);

/// A longer time could not be added to an instant.
pub const FOR_EVER: Duration = Duration::from_secs(1 << 32);

/// The check of one subject in one environment.
pub struct Inquiry<'a> {
    checker: &'a Checker,
    world: &'a World,
    subject: &'a Subject,
    began: Instant,
    deadline: Instant,
    answers: Vec<Answer>,
}

struct Answer {
    model: Model,
    tally: Tally,
    /// Whether a search came to its end, be it with limits on the way.
    has_ended: bool,
    /// Whether every execution that Java allows is sequentially consistent.
    is_sequential: bool,
    time: Duration,
}

impl Answer {
    fn is_complete(&self) -> bool {
        self.has_ended && self.tally.limits.is_empty()
    }
}

/// When the searches under one model stop.
#[derive(Clone, Copy)]
struct Times {
    deadline: Instant,
    /// If no search has any hope of ending.
    without_hope: Instant,
    with_finding: Instant,
}

impl Times {
    /// Whether a finding is no reason to stop.
    fn lists_all(self) -> bool {
        self.with_finding >= self.deadline
    }
}

impl<'a> Inquiry<'a> {
    pub fn new(checker: &'a Checker, world: &'a World, subject: &'a Subject, time: Duration) -> Inquiry<'a> {
        let began = Instant::now();
        Inquiry { checker, world, subject, began, deadline: began + time.min(FOR_EVER), answers: Vec::new() }
    }

    /// In the order of `models`. `timeout` is the test's, to name if it runs out.
    pub fn reports(mut self, models: &[Model], timeout: Duration) -> Vec<ModelReport> {
        let mut order = models.to_vec();
        order.sort_by_key(|&model| model != Model::Java);
        let mut timed_out = Vec::new();
        for (done, &model) in order.iter().enumerate() {
            let (began, times) = (Instant::now(), self.times(done, order.len() - done));
            let answer = self.answer(model, times);
            timed_out.extend((!answer.has_ended && Instant::now() >= times.deadline).then_some(model));
            self.answers.push(Answer { time: began.elapsed(), ..answer });
        }
        let Checker { options, is_interrupted, .. } = self.checker;
        let has_enough = !options.keeps_going && self.answers.iter().any(|it| it.tally.has_findings(self.subject));
        self.answers.sort_by_key(|answer| models.iter().position(|&model| model == answer.model));
        let report = |Answer { model, mut tally, has_ended, time, .. }| {
            let mut has_timed_out = false;
            match tally.coverage {
                _ if has_ended => {}
                _ if is_interrupted.load(Relaxed) => tally.coverage = Coverage::Interrupted,
                _ if has_enough => tally.coverage = Coverage::FirstFinding,
                Coverage::Sampled(_) => has_timed_out = timed_out.contains(&model) && !options.gives_up,
                _ if timed_out.contains(&model) => has_timed_out = true,
                _ => tally.is_too_large = true,
            }
            self.checker.describer(self.world, self.subject, model).report(
                tally,
                has_timed_out.then_some(timeout),
                time,
            )
        };
        std::mem::take(&mut self.answers).into_iter().map(report).collect()
    }

    /// The first model gets most of the time. What one does not use goes to the rest.
    fn times(&self, done: usize, left: usize) -> Times {
        let (now, options) = (Instant::now(), &self.checker.options);
        let remaining = self.deadline.saturating_duration_since(now);
        let is_first_of_many = done == 0 && left > 1 && options.method != Method::Executions;
        let deadline = now + if is_first_of_many { remaining / 5 * 4 } else { remaining / left as u32 };
        let has_failed_to_end = self.answers.iter().any(|answer| !answer.has_ended);
        let patience = if has_failed_to_end { PATIENCE / 9 / left as u32 } else { PATIENCE };
        let has_finding = self.answers.iter().any(|answer| answer.tally.has_findings(self.subject));
        let with_finding = match self.world.trial {
            _ if options.keeps_going => deadline,
            Some(_) => now,
            None => (self.began + GRACE).max(now + GLANCE),
        };
        Times {
            deadline: if has_finding { deadline.min(with_finding) } else { deadline },
            without_hope: if options.gives_up { deadline.min(now + patience) } else { deadline },
            with_finding,
        }
    }

    fn answer(&self, model: Model, times: Times) -> Answer {
        let options = &self.checker.options;
        // A CPU's own witness is better than one that is played again.
        let inferred = (options.method == Method::Any).then(|| self.infer(model)).flatten();
        let mut inferred = inferred.map(|answer| (options.witnesses, answer));
        if let Some((_, answer)) = inferred.take_if(|(wants_own, _)| !*wants_own) {
            return answer;
        }
        let mut borrowed = Tally::default();
        if inferred.is_none() && options.method == Method::Any {
            self.borrow_findings(model, &mut borrowed);
        }
        let is_enough =
            Instant::now() > self.began + GRACE && !options.keeps_going && borrowed.has_findings(self.subject);
        if is_enough {
            return Answer { model, tally: borrowed, has_ended: false, is_sequential: false, time: Duration::ZERO };
        }
        let mut first = self.first_try(model, times);
        if !first.is_complete() {
            first.tally.absorb(borrowed);
        }
        let mut answer = match inferred {
            _ if first.is_complete() || (self.world.trial.is_some() && self.has_findings(&first.tally)) => {
                return first;
            }
            Some((_, inferred)) => inferred,
            None if self.is_worth_more(&first) => self.contest(first, times),
            None => first,
        };
        self.polish(&mut answer);
        answer
    }

    pub fn has_findings(&self, tally: &Tally) -> bool {
        tally.has_findings(self.subject) || self.world.trial.as_ref().is_some_and(|trial| trial.is_failed_by(tally))
    }

    fn first_try(&self, model: Model, times: Times) -> Answer {
        // What makes the first execution long, such as a set-up, is not held against a search.
        let (budget, deadline) = match self.checker.options.method {
            Method::Executions => (None, times.deadline),
            Method::Any => (Some(FIRST_TRY), times.deadline.min(times.without_hope)),
            Method::States | Method::Samples => (Some(0), times.deadline),
        };
        let explored = self.rounds(model, model.definition(), None, deadline, |search| search.explore(budget));
        let (tally, has_ended) = explored.unwrap_or_default();
        Answer { model, tally, has_ended, is_sequential: false, time: Duration::ZERO }
    }

    /// Whether another search could get past what stopped this one.
    fn is_worth_more(&self, answer: &Answer) -> bool {
        self.checker.options.method != Method::Executions && (answer.tally.is_loop_bound() || !answer.has_ended)
    }

    /// Does some work in rounds, until one learns nothing new of the program. `None` if time runs out first.
    pub fn rounds<T>(
        &self,
        model: Model,
        definition: &Definition,
        wanted: Option<&str>,
        deadline: Instant,
        mut work: impl FnMut(&Search) -> T,
    ) -> Option<T> {
        let Checker { codes, options, progress, is_interrupted, .. } = self.checker;
        let wants_witnesses = options.witnesses || wanted.is_some();
        loop {
            let (codes, is_java) = (&codes[model as usize], model == Model::Java);
            let mut machine = Machine::new(self.world, codes, is_java, options.loop_bound, deadline, is_interrupted);
            let launch = machine.launch(self.subject);
            let (machine, launch, subject) = (&machine, &launch, self.subject);
            let result = work(&Search {
                machine,
                launch,
                subject,
                definition,
                wants_witnesses,
                wanted,
                progress,
                provers: &AtomicUsize::new(1),
                on_news: None,
                on_outcome: None,
            });
            match (machine.is_outdated(), machine.has_timed_out()) {
                (true, false) => {}
                (true, true) => return None,
                (false, _) => return Some(result),
            }
        }
    }
}
