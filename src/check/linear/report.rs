//! What the check of a structure has found, as data.

use std::sync::atomic::Ordering::Relaxed;

use serde::Serialize;

use super::Study;
use super::examiner::Examiner;
use super::levels::Levels;
use super::oracle::Order;
use super::repertoire::Repertoire;
use crate::check::render::{abridged, many};
use crate::check::{
    Coverage, FindingKind, Limit, LimitKind, Model, ModelReport, PlacedLimit, Subject, TestReport, Verdict,
};
use crate::display::{Cell, Table, Tone, list};
use crate::harness::structure::{Caller, Reach, Scenario, results};

#[derive(Default)]
pub struct Extent {
    /// As in `new Ring(2)`. `None` if every operation is static.
    pub construction: Option<String>,
    pub operations: Vec<String>,
    /// Each method that is no operation, and why.
    pub skipped: Vec<(String, String)>,
    /// What was searched to the end, with the number of scenarios.
    pub reaches: Vec<(Reach, u64)>,
    /// How many were tried in all.
    pub scenarios: u64,
    /// Why one beyond the reaches was not searched to the end.
    pub cut_short: Option<String>,
    /// The one that fails, or that was asked for.
    pub shown: Option<Shown>,
}

pub struct Shown {
    /// As `--scenario` takes it.
    pub text: String,
    pub subject: Subject,
    /// A jcstress test, or why there can be none.
    pub source: Result<String, String>,
}

/// Each call of a scenario, and what it gave in one execution.
#[derive(Clone, Serialize)]
pub struct History(pub Vec<Entry>);

#[derive(Clone, Serialize)]
pub struct Entry {
    /// "before", a number from 1, or "after".
    pub thread: String,
    pub call: String,
    pub result: String,
    /// The calls of other threads that end before it begins.
    pub follows: Vec<String>,
}

impl Study<'_, '_> {
    pub fn test_of(&self, scenario: &Scenario) -> Result<(Subject, Vec<Order>), PlacedLimit> {
        if self.own.ask(|states| states.after(&scenario.before))?.is_none() {
            return Err(Limit::new(LimitKind::Unsupported, "a call before the race waits for ever").into());
        }
        let orders = self.oracle.orders(scenario)?;
        let mut acceptable: Vec<String> = orders.iter().map(|order| order.outcome.clone()).collect();
        acceptable.sort_unstable();
        acceptable.dedup();
        let mut test = self.structure.test(self.checker.program(), self.own.side, scenario, acceptable);
        if let Some(calls) = &mut test.calls {
            calls.needs_one_count = self.own.counts_processors() || self.oracle.counts_processors();
        }
        Ok((Subject::Test(Box::new(test)), orders))
    }

    pub fn out_of_time(&self) -> PlacedLimit {
        Limit::timeout(self.deadline.saturating_duration_since(self.began)).into()
    }

    pub fn extent(&self, repertoire: Option<&Repertoire>) -> Extent {
        let (operations, dropped) = (&self.structure.operations, repertoire.map_or(&[][..], |it| &it.skipped));
        let kept = operations.iter().enumerate().filter(|(place, _)| dropped.iter().all(|it| it.0 != *place));
        let dropped = dropped.iter().map(|(place, reason)| (operations[*place].title.clone(), reason.clone()));
        Extent {
            construction: self.structure.construction(self.own.side),
            operations: kept.map(|(_, operation)| operation.title.clone()).collect(),
            skipped: self.structure.skipped.iter().cloned().chain(dropped).collect(),
            ..Extent::default()
        }
    }

    /// One scenario, under every model.
    pub fn report_of(&self, scenario: &Scenario, models: &[Model], extent: Extent) -> Result<TestReport, PlacedLimit> {
        let ((subject, _), checker) = (self.test_of(scenario)?, self.checker);
        let mut report = checker.check(&subject, models);
        if checker.task.is_some() && report.models.iter().all(|model| model.numbered().next().is_some()) {
            let scenario = self.structure.write(scenario);
            let findings = report.models.iter_mut().flat_map(|model| &mut model.findings);
            findings
                .filter(|it| it.kind == FindingKind::NotLinearizable)
                .for_each(|it| it.summary = format!("{scenario} gives {}", it.summary));
            return Ok(report);
        }
        let in_turns = match report.models.iter().find(|it| it.model == Model::Sc) {
            Some(known) => known.verdict(),
            None => checker.check(&subject, &[Model::Sc]).verdict(),
        };
        for finding in report.models.iter_mut().flat_map(|model| &mut model.findings) {
            finding.history = finding.outcomes.first().map(|outcome| self.history(scenario, outcome)).transpose()?;
            if finding.kind == FindingKind::NotLinearizable {
                finding.summary = self.structure.write(scenario);
            }
            let is_weak = in_turns == Verdict::Passed;
            finding
                .details
                .extend(is_weak.then(|| "only weak memory shows it: no interleaving of the threads does".to_owned()));
        }
        // Only time, or an environment that was not tried again, can have kept a failure from showing here.
        if report.verdict() == Verdict::Passed && self.structure.bounds.only.is_none() {
            let cause = format!("{} failed once, and not again", self.structure.write(scenario));
            return Err(Limit::new(LimitKind::Unexplored, cause).into());
        }
        let Subject::Test(test) = &subject else { unreachable!("a scenario is a test") };
        let source = self.structure.source(checker.program(), self.own.side, scenario, test);
        let shown = Shown { text: self.structure.write(scenario), subject, source };
        Ok(TestReport { extent: Some(Extent { shown: Some(shown), ..extent }), ..report })
    }

    fn history(&self, scenario: &Scenario, outcome: &str) -> Result<History, PlacedLimit> {
        let text = |call: usize| self.structure.calls[call].text.to_string();
        let mut entries = Vec::new();
        for (place, &call) in scenario.before.iter().enumerate() {
            let effect = self.own.ask(|states| match states.after(&scenario.before[..place])? {
                Some(state) => states.effect(state, Caller::First, call),
                None => Ok(None),
            })?;
            let result = effect.map(|effect| effect.result.to_string()).unwrap_or_default();
            entries.push(Entry { thread: "before".to_owned(), call: text(call), result, follows: Vec::new() });
        }
        let awaited = |&(thread, calls): &(usize, usize)| {
            format!("{} of thread {}", text(scenario.threads[thread][calls - 1].call), thread + 1)
        };
        let racing = scenario.threads.iter().zip(1..).flat_map(|(turns, number): (_, usize)| {
            turns.iter().map(move |turn| (number.to_string(), turn.call, turn.awaits.iter().map(awaited).collect()))
        });
        let calls = racing.chain(scenario.after.iter().map(|&call| ("after".to_owned(), call, Vec::new())));
        let entry = |((thread, call, follows), result): (_, &str)| Entry {
            thread,
            call: text(call),
            result: result.to_owned(),
            follows,
        };
        entries.extend(calls.zip(results(outcome)).map(entry));
        Ok(History(entries))
    }

    /// No scenario has failed.
    pub fn report_of_all(&self, examiner: Examiner, levels: &Levels, models: &[Model], extent: Extent) -> TestReport {
        let mut limits: Vec<PlacedLimit> = levels.limits(true).cloned().collect();
        limits.dedup_by_key(|limit| limit.to_string());
        let stopped = match self.checker.is_interrupted.load(Relaxed) {
            true => Coverage::Interrupted.limit(false),
            false => levels.falls_short().then(|| {
                let tried = many(extent.scenarios, "scenario");
                Limit::new(LimitKind::Timeout, format!("no failure in {tried}, but time ran out before the bounds were reached (--timeout, --operations)"))
            }),
        };
        limits.extend(stopped.map(PlacedLimit::from));
        let assumptions = examiner.reliance().assumptions();
        let report = |&model: &Model| {
            let is_searched = examiner.models.contains(&model);
            ModelReport {
                notes: if model == examiner.models[0] { examiner.notes.lock().clone() } else { Vec::new() },
                coverage: if is_searched { Coverage::Executions } else { Coverage::Follows(vec![Model::Java]) },
                assumptions: assumptions.iter().cloned().collect(),
                executions: if is_searched {
                    examiner.executions.load(Relaxed) / examiner.models.len() as u64
                } else {
                    0
                },
                time: if model == examiner.models[0] { self.began.elapsed() } else { Default::default() },
                ..ModelReport::empty(model, limits.clone())
            }
        };
        let cut_short = levels.limits(false).next().map(ToString::to_string);
        self.titled(models.iter().map(report).collect(), Extent { cut_short, ..extent })
    }

    pub fn refusal(&self, models: &[Model], limit: PlacedLimit) -> TestReport {
        self.titled(
            models.iter().map(|&model| ModelReport::empty(model, vec![limit.clone()])).collect(),
            self.extent(None),
        )
    }

    pub fn titled(&self, models: Vec<ModelReport>, extent: Extent) -> TestReport {
        let (name, outcomes, explain) = (self.structure.name.clone(), Vec::new(), String::new());
        TestReport { name, outcomes, models, depends_on_process: false, explain, extent: Some(extent) }
    }
}

impl History {
    pub fn table(&self) -> Table {
        let has_waits = self.0.iter().any(|entry| !entry.follows.is_empty());
        let mut table = Table::new(["thread", "call", "result"].into_iter().chain(has_waits.then_some("begins after")));
        for entries in self.0.chunk_by(|one, other| one.thread == other.thread) {
            table.rows.extend(entries.iter().enumerate().map(|(place, Entry { thread, call, result, follows })| {
                let cells = [
                    Cell::plain(if place == 0 { thread } else { "" }),
                    Cell::plain(call),
                    Cell::toned(&abridged(result, 60), Tone::Strong),
                ];
                cells.into_iter().chain(has_waits.then(|| Cell::plain(list(follows.clone())))).collect()
            }));
        }
        table
    }
}
