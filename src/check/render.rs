//! A report as text, Markdown or JSON.

use std::collections::BTreeSet;
use std::fmt::Write;

use serde_json::{Map, Value, json};

use super::{Finding, FindingKind, Model, ModelReport, Outcome, Report, TestReport, Verdict};
use crate::listing::table::{Cell, Table, Tone, markdown};
use crate::listing::text::Palette;
use crate::listing::words::count;
use crate::source::printable;

/// Text and Markdown show no more than this of a test's findings of one kind, or of its notes.
const MOST_OF_A_KIND: usize = 10;

/// An outcome on one line.
pub fn shown(outcome: &str) -> String {
    if outcome.is_empty() { "(no output)".to_owned() } else { outcome.replace('\\', "\\\\").replace('\n', "\\n") }
}

/// Outcomes against models.
pub fn table(test: &TestReport) -> Table {
    let mut titles = vec!["outcome".to_owned()];
    titles.extend(test.models.iter().map(|report| report.model.name().to_owned()));
    titles.extend((!test.is_main).then(|| "grade".to_owned()));
    let row = |outcome: &Outcome| {
        let answer = |report: &ModelReport| {
            let shows = |finding: &Finding| {
                finding.kind != FindingKind::DataRace && finding.outcome.as_ref() == Some(&outcome.text)
            };
            match report.allows(&outcome.text) {
                Some(true) => {
                    Cell::toned("yes", if report.findings.iter().any(shows) { Tone::Bad } else { Tone::Plain })
                }
                Some(false) => Cell::plain("-"),
                None => Cell::plain("?"),
            }
        };
        let grade = outcome.expect.map(|expect| {
            let separator = if outcome.description.is_empty() { "" } else { ": " };
            let tone = if expect.is_forbidden() { Tone::Bad } else { Tone::Plain };
            Cell::toned(&format!("{}{separator}{}", expect.name(), outcome.description), tone)
        });
        [Cell::plain(shown(&outcome.text))].into_iter().chain(test.models.iter().map(answer)).chain(grade).collect()
    };
    Table { titles, rows: test.outcomes.iter().map(row).collect() }
}

/// One thing to say under a test's table.
pub struct Remark {
    pub label: String,
    pub text: String,
    pub details: Vec<String>,
    pub is_finding: bool,
    /// A model that has it, and its place in [`ModelReport::numbered`].
    pub finding: Option<(Model, usize)>,
}

/// The command that explains a finding.
fn command(test: &TestReport, remark: &Remark) -> Option<String> {
    let (model, place) = remark.finding.filter(|_| remark.is_finding && !test.explain.is_empty())?;
    Some(format!("{} --model {} --finding {}", test.explain, model.name(), place + 1))
}

/// A word as a shell needs it.
pub fn quoted(word: &str) -> String {
    let is_plain =
        !word.is_empty() && word.chars().all(|character| character.is_alphanumeric() || "_-./=:".contains(character));
    if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}

/// The findings, then the notes, then why the search is incomplete.
pub fn remarks(test: &TestReport) -> Vec<Remark> {
    let under = |models: &[Model]| models.iter().map(|model| model.name()).collect::<Vec<&str>>().join(", ");
    let mut remarks = Vec::new();
    for (is_finding, merged) in
        [(true, test.merged(|report| &report.findings)), (false, test.merged(|report| &report.notes))]
    {
        for alike in merged.chunk_by(|left, right| left.0.kind == right.0.kind) {
            let kind = alike[0].0.kind;
            let label = if is_finding { kind.name().to_owned() } else { format!("note: {}", kind.name()) };
            remarks.extend(alike.iter().take(MOST_OF_A_KIND).map(|(finding, models)| {
                let (text, details) = match kind {
                    FindingKind::DataRace if !is_finding => {
                        (format!("{} ({})", finding.summary, finding.details[..2].join("; ")), Vec::new())
                    }
                    FindingKind::DataRace => (finding.summary.clone(), finding.details.clone()),
                    _ => (format!("{}, under {}", shown(&finding.summary), under(models)), finding.details.clone()),
                };
                let finding = test.models.iter().find_map(|report| {
                    Some((report.model, report.numbered().position(|other| std::ptr::eq(other, *finding))?))
                });
                Remark { label: label.clone(), text, details, is_finding, finding }
            }));
            if alike.len() > MOST_OF_A_KIND {
                let text = format!("{} more, which --format json lists", alike.len() - MOST_OF_A_KIND);
                remarks.push(Remark { label, text, details: Vec::new(), is_finding, finding: None });
            }
        }
    }
    let caveats: BTreeSet<&String> = test.models.iter().flat_map(|report| &report.caveats).collect();
    remarks.extend(caveats.into_iter().take(MOST_OF_A_KIND).map(|caveat| Remark {
        label: "note".to_owned(),
        text: caveat.clone(),
        details: Vec::new(),
        is_finding: false,
        finding: None,
    }));
    remarks.extend(test.merged_limits().into_iter().take(MOST_OF_A_KIND).map(|(limit, models)| Remark {
        label: "incomplete".to_owned(),
        text: format!("{limit}, under {}", under(&models)),
        details: Vec::new(),
        is_finding: false,
        finding: None,
    }));
    remarks
}

/// As in "passed (12 executions)".
pub fn conclusion(test: &TestReport) -> String {
    let executions: u64 = test.models.iter().map(|report| report.executions).sum();
    format!("{} ({})", test.verdict().name(), count(executions as usize, "execution"))
}

pub fn text(test: &TestReport, palette: &Palette) -> String {
    let heading = palette.heading;
    let verdict = [palette.good, palette.warning, palette.bad][test.verdict() as usize];
    let mut out = format!("{heading}{}{heading:#}: {verdict}{}{verdict:#}\n", printable(&test.name), conclusion(test));
    if !test.outcomes.is_empty() {
        table(test).text(&mut out, palette);
    }
    let remarks = remarks(test);
    for remark @ Remark { label, text, details, is_finding, .. } in &remarks {
        let style = if *is_finding { palette.bad } else { palette.warning };
        let _ = writeln!(out, "{style}{label}{style:#}: {}", printable(text));
        details.iter().for_each(|detail| out += &format!("  {}\n", printable(detail)));
        command(test, remark).iter().for_each(|command| out += &format!("  to see how: {}\n", printable(command)));
    }
    out + if remarks.is_empty() { "" } else { "\n" }
}

pub fn as_markdown(test: &TestReport) -> String {
    let mut out = format!("## {}: {}\n\n", markdown(&test.name), conclusion(test));
    if !test.outcomes.is_empty() {
        table(test).markdown(&mut out);
    }
    let remarks = remarks(test);
    for remark @ Remark { label, text, details, .. } in &remarks {
        let _ = writeln!(out, "- **{label}**: {}", markdown(text));
        details.iter().for_each(|detail| out += &format!("  - {}\n", markdown(detail)));
        command(test, remark).iter().for_each(|command| out += &format!("  - to see how: {}\n", markdown(command)));
    }
    out + if remarks.is_empty() { "" } else { "\n" }
}

/// As in "3 tests: 2 passed, 1 failed."
pub fn summary(report: &Report) -> String {
    let counts = [Verdict::Passed, Verdict::Incomplete, Verdict::Failed].into_iter().filter_map(|verdict| {
        let number = report.tests.iter().filter(|test| test.verdict() == verdict).count();
        (number > 0).then(|| format!("{number} {}", verdict.name()))
    });
    format!("{}: {}.", count(report.tests.len(), "test"), counts.collect::<Vec<String>>().join(", "))
}

pub fn json(report: &Report) -> Value {
    let finding = |finding: &Finding| {
        let lines =
            finding.lines.iter().map(|line| json!({"file": line.file, "line": line.line, "method": line.method}));
        json!({
            "kind": finding.kind.name(),
            "summary": finding.summary,
            "details": finding.details,
            "lines": lines.collect::<Value>(),
            "outcome": finding.outcome,
        })
    };
    let model = |report: &ModelReport| {
        let fields = json!({
            "complete": report.is_complete(),
            "outcomes": report.outcomes.keys().collect::<Vec<&String>>(),
            "findings": report.findings.iter().map(finding).collect::<Value>(),
            "notes": report.notes.iter().map(finding).collect::<Value>(),
            "limits": report.limits.iter().map(ToString::to_string).collect::<Value>(),
            "caveats": report.caveats,
            "executions": report.executions,
            "seconds": report.time.as_secs_f64(),
        });
        (report.model.name().to_owned(), fields)
    };
    let test = |test: &TestReport| {
        let grade = |outcome: &Outcome| {
            Some((outcome.text.clone(), json!({"expect": outcome.expect?, "description": outcome.description})))
        };
        json!({
            "name": test.name,
            "explain": test.explain,
            "verdict": test.verdict().name(),
            "grades": test.outcomes.iter().filter_map(grade).collect::<Map<String, Value>>(),
            "models": test.models.iter().map(model).collect::<Map<String, Value>>(),
        })
    };
    json!({"strategy": report.strategy.name(), "warning": report.warning(), "tests": report.tests.iter().map(test).collect::<Value>()})
}
