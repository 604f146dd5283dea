//! A report as JSON, with nothing left out.

use serde_json::{Map, Value, json};

use crate::check::{Coverage, Finding, ModelReport, Outcome, Report, TestReport};

pub fn json(report: &Report) -> Value {
    let skipped = report.skipped.iter();
    let skipped =
        skipped.map(|test| json!({"name": test.name, "reason": test.reason, "deliberate": test.is_deliberate}));
    json!({
        "verdict": report.verdict().name(),
        "strategy": report.strategy.name(),
        "library": report.library.as_deref().unwrap_or("jfence"),
        "warning": report.warning(),
        "tests": report.tests.iter().map(test).collect::<Value>(),
        "skipped": skipped.collect::<Value>(),
    })
}

fn test(test: &TestReport) -> Value {
    let grade = |outcome: &Outcome| {
        Some((outcome.text.clone(), json!({"expect": outcome.expect?, "description": outcome.description})))
    };
    let models = test.models.iter().map(|report| (report.model.name().to_owned(), model(report)));
    json!({
        "name": test.name,
        "explain": test.explain,
        "verdict": test.verdict().name(),
        "grades": test.outcomes.iter().filter_map(grade).collect::<Map<String, Value>>(),
        "linearizability": test.extent.as_ref().map(super::extent::json),
        "models": models.collect::<Map<String, Value>>(),
    })
}

fn model(report: &ModelReport) -> Value {
    let mut search = json!({"kind": report.coverage.name()});
    match &report.coverage {
        Coverage::States(states) => search["states"] = json!(states),
        Coverage::Follows(models) => search["from"] = models.iter().map(|model| model.name()).collect(),
        Coverage::Sampled(samples) => search["samples"] = json!(samples),
        Coverage::Executions | Coverage::FirstFinding | Coverage::Interrupted => {}
    }
    json!({
        "complete": report.is_complete(),
        "search": search,
        "outcomes": report.outcomes.keys().collect::<Vec<&String>>(),
        "failing_outcomes": report.failing,
        "omits_outcomes": report.omits_outcomes,
        "findings": report.findings.iter().map(finding).collect::<Value>(),
        "notes": report.notes.iter().map(finding).collect::<Value>(),
        "limits": report.limits.iter().map(ToString::to_string).collect::<Value>(),
        "limit_kinds": report.limits.iter().map(|placed| json!(placed.limit.kind)).collect::<Value>(),
        "assumptions": report.assumptions,
        "caveats": [],
        "executions": report.executions,
        "seconds": report.time.as_secs_f64(),
    })
}

fn finding(finding: &Finding) -> Value {
    let lines = finding.lines.iter().map(|line| json!({"file": line.file, "line": line.line, "method": line.method}));
    json!({
        "kind": finding.kind.name(),
        "summary": finding.summary,
        "details": finding.details,
        "lines": lines.collect::<Value>(),
        "outcome": finding.outcomes.first(),
        "outcomes": finding.outcomes,
        "departure": finding.departure,
        "calls": finding.history,
    })
}
