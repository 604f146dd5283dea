//! What is said of a test besides its table, for every format but JSON.

use std::collections::{BTreeMap, BTreeSet};

use super::{abridged, extent, many, shown};
use crate::check::{
    Assumption, Coverage, Finding, FindingKind, History, Limit, LimitKind, Model, ModelReport, PlacedLimit, TestReport,
};
use crate::display::{Palette, Table, count, list};

/// No more than this are shown of a test's findings of one kind, of its notes, or of a finding's details.
const MOST_OF_A_KIND: usize = 8;
/// In columns. An exception's message can be of any length.
const LONGEST_TEXT: usize = 160;

pub struct Remark {
    pub kind: RemarkKind,
    pub label: String,
    pub text: String,
    /// It comes before the details.
    pub table: Option<Table>,
    pub details: Vec<String>,
    /// A model that has it, and its place in [`crate::check::ModelReport::numbered`].
    pub finding: Option<(Model, usize)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RemarkKind {
    Finding,
    Warning,
    Fact,
}

/// A schedule that could not be made shorter than this is not printed.
const LONGEST_REPLAY: usize = 4000;

impl Remark {
    pub(super) fn new(kind: RemarkKind, label: &str, text: String) -> Remark {
        Remark { kind, label: label.to_owned(), text, table: None, details: Vec::new(), finding: None }
    }

    /// Its table, as text.
    pub fn rows(&self, palette: &Palette) -> Vec<String> {
        let mut text = String::new();
        self.table.iter().for_each(|table| table.text(&mut text, palette));
        text.trim_end().lines().map(str::to_owned).collect()
    }

    /// Its details, and for a finding the command that explains it.
    pub fn lines(&self, test: &TestReport) -> impl Iterator<Item = String> {
        let finding = self.finding.filter(|_| self.kind == RemarkKind::Finding && !test.explain.is_empty());
        let command = finding.map(|(model, place)| {
            let found = test.models.iter().find(|report| report.model == model).and_then(|it| it.findings.get(place));
            let replay = found.and_then(|found| Some(format!("--replay {}@{}", found.schedule.as_ref()?, found.tag())));
            let which =
                replay.filter(|it| it.len() < LONGEST_REPLAY).unwrap_or_else(|| format!("--finding {}", place + 1));
            format!("to see how: {} --model {} {which}", test.explain, model.name())
        });
        self.details.iter().cloned().chain(command)
    }
}

/// What comes before the table: the findings, and then why the search is incomplete.
pub fn leading_remarks(test: &TestReport) -> Vec<Remark> {
    let mut remarks = of_findings(test, test.merged(|report| &report.findings), RemarkKind::Finding);
    let mut limits: BTreeMap<&Limit, (Vec<&PlacedLimit>, BTreeSet<Model>)> = BTreeMap::new();
    let samples = sampling(test);
    let others = test
        .merged_limits()
        .into_iter()
        .filter(|(placed, _)| placed.limit.kind != LimitKind::Sampled || placed.line.is_some());
    for (placed, models) in others.chain(samples.iter().map(|(placed, models)| (placed, models.clone()))) {
        let (places, all) = limits.entry(&placed.limit).or_default();
        places.push(placed);
        all.extend(models);
    }
    remarks.extend(limits.into_values().take(MOST_OF_A_KIND).map(|(places, models)| {
        let others = places.len() - 1;
        let more = if others > 0 { format!(" (also at {})", count(others, "other line")) } else { String::new() };
        let models: Vec<Model> = models.into_iter().collect();
        // Which models had time to end before the search stopped is chance.
        let is_of_some = models.len() < test.models.len() && places[0].limit.kind != LimitKind::FirstFinding;
        let under = if is_of_some { under(test, &models) } else { String::new() };
        Remark::new(RemarkKind::Warning, "incomplete", format!("{}{more}{under}", places[0]))
    }));
    remarks.extend(test.extent.as_ref().and_then(extent::bounds));
    remarks
}

/// The samples of all the models that have findings, and of all that have none.
fn sampling(test: &TestReport) -> Vec<(PlacedLimit, Vec<Model>)> {
    let total = |has_findings: bool| {
        let alike = test.models.iter().filter(|report| report.findings.is_empty() != has_findings);
        let sampled = alike
            .filter_map(|it| if let Coverage::Sampled(count) = it.coverage { Some((count, it.model)) } else { None });
        let (counts, models): (Vec<u64>, Vec<Model>) = sampled.unzip();
        let limit = Coverage::Sampled(counts.iter().sum()).limit(has_findings).filter(|_| !models.is_empty())?;
        Some((limit.into(), models))
    };
    [true, false].into_iter().filter_map(total).collect()
}

/// What comes after the table: notes, assumptions, and how the models were answered.
pub fn footnotes(test: &TestReport) -> Vec<Remark> {
    let mut remarks = of_findings(test, test.merged(|report| &report.notes), RemarkKind::Warning);
    let assumptions: BTreeSet<&Assumption> = test.models.iter().flat_map(|report| &report.assumptions).collect();
    remarks.extend(assumptions.into_iter().map(|it| Remark::new(RemarkKind::Warning, "assumed", it.text.clone())));
    remarks.extend(test.extent.iter().flat_map(extent::operations));
    remarks.extend(coverage(test).map(|text| Remark::new(RemarkKind::Fact, "searched", text)));
    remarks
}

fn under(test: &TestReport, models: &[Model]) -> String {
    match models.len() {
        several if several > 1 && several == test.models.len() => ", under every model".to_owned(),
        _ => format!(", under {}", models.iter().map(|model| model.name()).collect::<Vec<&str>>().join(", ")),
    }
}

fn of_findings(test: &TestReport, merged: Vec<(&Finding, Vec<Model>)>, kind: RemarkKind) -> Vec<Remark> {
    let mut remarks = Vec::new();
    for alike in merged.chunk_by(|left, right| left.0.kind == right.0.kind) {
        let name = alike[0].0.kind.name();
        let label = if kind == RemarkKind::Finding { name.to_owned() } else { format!("note: {name}") };
        for (finding, models) in alike.iter().take(MOST_OF_A_KIND) {
            let place = test.models.iter().find_map(|report| {
                Some((report.model, report.numbered().position(|other| std::ptr::eq(other, *finding))?))
            });
            let (text, mut details) = match kind {
                RemarkKind::Finding => (headline(test, finding, models), details(finding)),
                _ => {
                    let lines = list(finding.lines.iter().take(3).map(ToString::to_string));
                    (format!("{}, at {lines}", abridged(&finding.summary, LONGEST_TEXT)), Vec::new())
                }
            };
            details
                .extend(finding.departure.map(|departure| format!("the JLS itself does not allow this: {departure}")));
            let table = finding.history.as_ref().map(History::table);
            remarks.push(Remark { table, details, finding: place, ..Remark::new(kind, &label, text) });
        }
        if alike.len() > MOST_OF_A_KIND {
            let text = format!("{} more, which --format json lists", alike.len() - MOST_OF_A_KIND);
            remarks.push(Remark::new(kind, &label, text));
        }
    }
    remarks
}

fn headline(test: &TestReport, finding: &Finding, models: &[Model]) -> String {
    const MOST_OUTCOMES: usize = 3;
    let text =
        match finding.kind {
            // A race is a fact of the language, and the CPUs are not asked.
            FindingKind::DataRace => return abridged(&finding.summary, LONGEST_TEXT),
            FindingKind::ForbiddenOutcome => {
                let alike = test.models.iter().flat_map(|report| &report.findings).filter(|it| it.is_like(finding));
                let outcomes: BTreeSet<&String> = alike.flat_map(|it| &it.outcomes).collect();
                let named = outcomes.iter().take(MOST_OUTCOMES).map(|outcome| format!("\"{}\"", shown(outcome)));
                list(named.chain(
                    (outcomes.len() > MOST_OUTCOMES).then(|| format!("{} more", outcomes.len() - MOST_OUTCOMES)),
                ))
            }
            _ => shown(&finding.summary),
        };
    abridged(&text, LONGEST_TEXT) + &under(test, models)
}

fn details(finding: &Finding) -> Vec<String> {
    let shown = finding.details.iter().take(MOST_OF_A_KIND).map(|detail| abridged(detail, LONGEST_TEXT));
    let more = finding.details.len().saturating_sub(MOST_OF_A_KIND);
    shown.chain((more > 0).then(|| format!("… and {more} more"))).collect()
}

/// `None` if every model was searched execution by execution, of which the conclusion tells.
fn coverage(test: &TestReport) -> Option<String> {
    let names = |models: &[Model]| list(models.iter().map(|model| model.name().to_owned()));
    let mut ways: Vec<(String, Vec<Model>)> = Vec::new();
    let mut reports: Vec<&ModelReport> = test.models.iter().collect();
    reports.sort_by_key(|report| matches!(report.coverage, Coverage::Follows(_)));
    for report in reports {
        let extent = if report.is_complete() { "to the end" } else { "in part" };
        let way = match &report.coverage {
            Coverage::Executions => extent.to_owned(),
            Coverage::States(states) => format!("{extent}, in {}", many(*states, "state")),
            Coverage::Follows(models) => format!("by inference from {}", names(models)),
            Coverage::Sampled(_) => "by sampling".to_owned(),
            Coverage::FirstFinding | Coverage::Interrupted => "in part".to_owned(),
        };
        match ways.iter_mut().find(|(known, _)| *known == way) {
            Some((_, models)) => models.push(report.model),
            None => ways.push((way, vec![report.model])),
        }
    }
    let is_reduced =
        test.models.iter().any(|report| matches!(report.coverage, Coverage::States(_) | Coverage::Follows(_)));
    let ways = ways.iter().map(|(way, models)| format!("{} {way}", names(models)));
    is_reduced.then(|| ways.collect::<Vec<String>>().join("; "))
}
