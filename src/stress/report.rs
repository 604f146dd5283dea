//! What `stress` saw, set beside the test's grades and what each memory model allows.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::{Bench, Seen};
use crate::check::{ModelReport, TestReport};
use crate::display::{self, Cell, Palette, Table, Tone, grouped};
use crate::harness::{Expect, Skipped, Test};
use crate::source::printable;

#[derive(Default, Serialize)]
pub struct Report {
    pub name: String,
    pub passed: bool,
    pub samples: u64,
    pub seconds: f64,
    pub outcomes: BTreeMap<String, u64>,
    /// Those seen, and those that a model allows.
    pub details: Vec<Detail>,
    /// Why it did not pass.
    pub failures: Vec<String>,
    /// What kept it from running to the end. It is among the failures too.
    pub error: Option<String>,
    pub notes: Vec<String>,
    /// Which variation gave the most weak outcomes.
    pub best: Option<String>,
}

#[derive(Serialize)]
pub struct Detail {
    pub outcome: String,
    pub count: u64,
    pub grade: Expect,
    pub description: String,
    /// By model. `None` if its search did not find this outcome, and cannot rule it out.
    pub allowed: BTreeMap<&'static str, Option<bool>>,
}

impl Report {
    pub fn new(bench: &Bench, test: &Test, seen: Seen, checked: &TestReport) -> Report {
        let (is_sound, processors) = (bench.is_sound, bench.processors.len());
        let allowed = checked.outcomes.iter().map(|outcome| &outcome.text);
        let all: BTreeSet<&String> = seen.outcomes.keys().chain(allowed).collect();
        let allows = |report: &ModelReport, outcome: &str| {
            report.allows(outcome).filter(|&it| it || !checked.depends_on_process)
        };
        let detail = |outcome: &String| Detail {
            outcome: outcome.clone(),
            count: seen.outcomes.get(outcome).copied().unwrap_or(0),
            grade: test.grade(outcome).expect,
            description: test.grade(outcome).description.to_owned(),
            allowed: checked.models.iter().map(|report| (report.model.name(), allows(report, outcome))).collect(),
        };
        let details: Vec<Detail> = all.into_iter().map(detail).collect();

        let (mut failures, mut notes) = (Vec::new(), Vec::new());
        failures.extend(seen.error.iter().map(|cause| format!("error: {cause}")));
        for Detail { outcome, count, grade, allowed, .. } in &details {
            if *count > 0 && grade.is_forbidden() {
                failures.push(format!(
                    "the forbidden outcome `{outcome}` occurred {}",
                    display::count(*count as usize, "time")
                ));
            }
            if *count > 0 && is_sound && allowed.get("java") == Some(&Some(false)) {
                failures.push(format!("a fault in jfence: `{outcome}` occurred, and the Java model forbids it"));
            }
            let on_arm = ["aarch64", "aarch64-acqrel"].iter().any(|model| allowed.get(model) == Some(&Some(true)));
            if *count == 0 && on_arm && seen.error.is_none() {
                let grade = if grade.is_forbidden() { ", and the test forbids it" } else { "" };
                notes.push(format!("`{outcome}` never appeared here, but can on aarch64{grade}"));
            }
        }
        if let Some((limit, _)) = checked.merged_limits().first() {
            notes.push(format!("a model marked ? was not explored to the end: {limit}"));
        }
        if checked.depends_on_process {
            let cause = "the test changes static state, or uses identity hashes or the number of processors";
            notes.push(format!("a model marked ? may allow more than `check` lists: {cause}"));
        }
        if test.actors.len() > processors {
            let (actors, cpus) = (display::count(test.actors.len(), "actor"), display::count(processors, "CPU"));
            notes.push(format!(
                "{actors} take turns on {cpus}: samples come slower, and an outcome that needs all to race at once will be rare"
            ));
        }
        Report {
            name: test.name.clone(),
            passed: failures.is_empty(),
            samples: seen.samples(),
            seconds: seen.elapsed.as_secs_f64(),
            best: seen.best.map(|best| format!("the best of {} rounds: {best}", seen.rounds)),
            outcomes: seen.outcomes,
            details,
            failures,
            error: seen.error,
            notes,
        }
    }

    pub fn unloadable(test: &Skipped) -> Report {
        let (name, failures) = (test.name.clone(), vec![format!("error: {}", test.reason)]);
        Report { name, failures, error: Some(test.reason.clone()), ..Report::default() }
    }

    pub fn headline(&self) -> String {
        let millions = self.samples as f64 / self.seconds.max(1e-9) / 1e6;
        let verdict = if self.passed { "passed" } else { "FAILED" };
        format!("{verdict}: {} samples in {:.2} s, {millions:.2} million a second", grouped(self.samples), self.seconds)
    }

    pub fn table(&self) -> Table {
        let titles = ["outcome", "count", "share", "grade", "allowed by", "description"].map(str::to_owned).to_vec();
        let row = |detail: &Detail| {
            let models = detail.allowed.iter().filter_map(|(model, is_allowed)| match is_allowed {
                Some(true) => Some((*model).to_owned()),
                Some(false) => None,
                None => Some(format!("{model}?")),
            });
            let is_everywhere = detail.allowed.values().all(|&is_allowed| is_allowed == Some(true));
            let tone = match detail.grade {
                _ if detail.count == 0 => Tone::Plain,
                Expect::Acceptable => Tone::Good,
                Expect::Interesting => Tone::Strong,
                Expect::Forbidden | Expect::Unknown => Tone::Bad,
            };
            let width = grouped(self.samples).len();
            vec![
                Cell::plain(&detail.outcome),
                Cell::plain(format!("{:>width$}", grouped(detail.count))),
                Cell::plain(format!("{:>7}", share(detail.count, self.samples))),
                Cell::toned(detail.grade.name(), tone),
                Cell::plain(if is_everywhere { "all".to_owned() } else { models.collect::<Vec<String>>().join(", ") }),
                Cell::plain(&detail.description),
            ]
        };
        Table { titles, rows: self.details.iter().map(row).collect() }
    }

    pub fn text(&self, palette: &Palette) -> String {
        let (heading, verdict) = (palette.heading, if self.passed { palette.good } else { palette.bad });
        let mut out =
            format!("{heading}{}{heading:#}  {verdict}{}{verdict:#}\n", printable(&self.name), self.headline());
        if !self.details.is_empty() {
            self.table().text(&mut out, palette);
            out.pop();
        }
        for failure in &self.failures {
            out += &format!("{verdict}{}{verdict:#}\n", printable(failure));
        }
        for note in &self.notes {
            out += &format!("{0}note: {1}{0:#}\n", palette.warning, printable(note));
        }
        out + "\n"
    }
}

pub fn summary(reports: &[Report]) -> String {
    let passed = reports.iter().filter(|report| report.passed).count();
    format!("{}: {passed} passed, {} failed", display::count(reports.len(), "test"), reports.len() - passed)
}

fn share(count: u64, samples: u64) -> String {
    match 100.0 * count as f64 / samples.max(1) as f64 {
        percent if count > 0 && percent < 0.01 => "<0.01%".to_owned(),
        percent => format!("{percent:.2}%"),
    }
}
