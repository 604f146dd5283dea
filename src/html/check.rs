//! `check` as a page: each test's outcomes against the models, where a cell or a finding opens its explanation.

use std::time::Duration;

use maud::{Markup, html};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{explain, tone_class};
use crate::check::render::{self, Outcomes, Remark, RemarkKind, Room, quoted, shown};
use crate::check::{Checker, Model, Report, Subject, TestReport, Verdict};
use crate::explain::{Explainer, View};
use crate::source::printable;

/// Explanations are most of a page's bytes and time. Past either budget, a cell gives the command instead.
const MOST_EXPLANATIONS: usize = 400;
const MOST_BYTES: usize = 8 << 20;
/// For finding the execution that a model forbids.
const REFUTATION_TIME: Duration = Duration::from_millis(400);

/// Something to explain, by its places in the report.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Topic {
    pub test: usize,
    model: usize,
    about: About,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum About {
    Finding(usize),
    Outcome(usize),
}

impl Topic {
    pub fn id(self) -> String {
        match self.about {
            About::Finding(place) => format!("finding-{}-{}-{place}", self.test, self.model),
            About::Outcome(place) => format!("outcome-{}-{}-{place}", self.test, self.model),
        }
    }

    fn command(self, report: &Report) -> String {
        let test = &report.tests[self.test];
        let wanted = match self.about {
            About::Finding(place) => format!("--finding {}", place + 1),
            About::Outcome(place) => format!("--outcome {}", quoted(&shown(&test.outcomes[place].text))),
        };
        format!("{} --model {} {wanted}", test.explain, test.models[self.model].model.name())
    }

    /// Findings matter most, and then the outcomes on which the models disagree.
    fn rank(self, test: &TestReport) -> u8 {
        let About::Outcome(place) = self.about else { return 0 };
        let allows = |model: usize| test.models[model].outcomes.contains_key(&test.outcomes[place].text);
        if (0..test.models.len()).all(allows) { 3 } else { 2 - u8::from(allows(self.model)) }
    }
}

/// `subjects` are in the order of the report's tests.
pub fn page(checker: &Checker, subjects: &[&Subject], report: &Report, input: &str) -> String {
    let mut topics: Vec<Topic> = all_topics(report).collect();
    topics.sort_by_key(|topic| topic.rank(&report.tests[topic.test]));
    topics.truncate(MOST_EXPLANATIONS);
    let (mut panels, mut bytes) = (FxHashMap::default(), 0);
    for batch in topics.chunks(16) {
        if bytes < MOST_BYTES {
            let explain =
                |&topic: &Topic| (topic, panel(checker, subjects[topic.test], &report.tests[topic.test], topic));
            let made: Vec<(Topic, Markup)> = batch.par_iter().map(explain).collect();
            bytes += made.iter().map(|(_, panel)| panel.0.len()).sum::<usize>();
            panels.extend(made);
        }
    }
    let body = html! {
        (super::setting(input, report.strategy.name(), &report.library, &report.warning()))
        (articles(report, |topic| html! {
            section.explanation id=(topic.id()) tabindex="-1" hidden {
                button.close { "Close" }
                @match panels.get(&topic) {
                    Some(panel) => (panel),
                    None => p { "This page has no room for it. Run " code { (printable(&topic.command(report))) } },
                }
            }
        }))
    };
    super::page(
        &render::summary(report),
        explain::STYLE,
        body,
        concat!(include_str!("explain.js"), include_str!("check.js")),
    )
}

/// The tests, with buttons that name their explanations. `explanation` gives what follows a test for each of those.
pub fn articles(report: &Report, explanation: impl Fn(Topic) -> Markup) -> Markup {
    html! {
        p.faint { "Choose an answer in a table to see how the outcome comes about, or what forbids it." }
        @for place in render::worst_first(report) {
            @let test = &report.tests[place];
            article { (section(place, test)) @for topic in topics(place, test) { (explanation(topic)) } }
        }
        @for test in &report.skipped {
            article { h2 { (printable(&test.name)) ": " span.warn { "skipped" } } p { (printable(&test.reason)) } }
        }
    }
}

/// Every topic that a button of [`articles`] names.
pub fn all_topics(report: &Report) -> impl Iterator<Item = Topic> {
    report.tests.iter().enumerate().flat_map(|(place, test)| topics(place, test))
}

fn finding_topic(place: usize, test: &TestReport, (model, finding): (Model, usize)) -> Topic {
    let model = test.models.iter().take_while(|report| report.model != model).count();
    Topic { test: place, model, about: About::Finding(finding) }
}

fn topics(place: usize, test: &TestReport) -> Vec<Topic> {
    let findings = render::leading_remarks(test)
        .into_iter()
        .chain(render::footnotes(test))
        .filter_map(|remark| Some(finding_topic(place, test, remark.finding?)));
    let cells = Outcomes::new(test, Room::PAGE).places.into_iter().flat_map(|outcome| {
        (0..test.models.len()).map(move |model| Topic { test: place, model, about: About::Outcome(outcome) })
    });
    findings.chain(cells).collect()
}

pub fn panel(checker: &Checker, subject: &Subject, test: &TestReport, topic: Topic) -> Markup {
    let (report, java) = (&test.models[topic.model], || test.models.iter().find(|report| report.model == Model::Java));
    let subject = test.scenario().unwrap_or(subject);
    let explainer =
        Explainer { checker, subject, report, java: &java, views: &View::ALL, folds: true, time: REFUTATION_TIME };
    let explanation = match topic.about {
        About::Finding(place) => explainer.finding(report.numbered().nth(place).expect("a remark named it")),
        About::Outcome(place) => explainer.outcome(&test.outcomes[place].text),
    };
    html! { h3.headline { (printable(&explanation.headline)) } (explain::panel(&explanation)) }
}

fn section(place: usize, test: &TestReport) -> Markup {
    let Outcomes { table, places, rest } = Outcomes::new(test, Room::PAGE);
    let verdict = match test.verdict() {
        Verdict::Passed => "good",
        Verdict::Incomplete => "warn",
        Verdict::Failed => "bad",
    };
    let remarks = |remarks: Vec<Remark>| {
        html! {
            ul.remarks { @for remark in remarks {
                @let tone = match remark.kind { RemarkKind::Finding => "bad", RemarkKind::Warning => "warn", RemarkKind::Fact => "faint" };
                li {
                    b class=(tone) { (remark.label) } ": " (printable(&remark.text)) " "
                    @if let Some(finding) = remark.finding {
                        button aria-controls=(finding_topic(place, test, finding).id()) aria-pressed="false" { "Explain" }
                    }
                    @if let Some(table) = &remark.table { (super::table(table)) }
                    @for detail in &remark.details { div.faint { (printable(detail)) } }
                }
            } }
        }
    };
    html! {
        h2 { (printable(&test.name)) ": " span class=(verdict) { (render::conclusion(test)) } }
        (remarks(render::leading_remarks(test)))
        @if !table.rows.is_empty() { div.scroll { table.outcomes {
            tr { @for (column, title) in table.titles.iter().enumerate() { th.prose[column > test.models.len()] { (title) } } }
            @for (&outcome, row) in places.iter().zip(&table.rows) {
                tr { @for (column, cell) in row.iter().enumerate() {
                    @if (1..=test.models.len()).contains(&column) {
                        @let topic = Topic { test: place, model: column - 1, about: About::Outcome(outcome) };
                        td { button class=[tone_class(cell.tone)] aria-controls=(topic.id()) aria-pressed="false"
                            aria-label=(format!("{} under {}: {}", row[0].text, table.titles[column], cell.text)) { (cell.text) } }
                    } @else {
                        td.prose[column > 0] { span class=[tone_class(cell.tone)] { (cell.text) } }
                    }
                } }
            }
        } } }
        @if let Some(rest) = rest { p.faint { (rest) } }
        (remarks(render::footnotes(test)))
    }
}
