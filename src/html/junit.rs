//! Results as JUnit XML, which build servers read. Its text is escaped as a page's is.

use maud::{PreEscaped, html};

use crate::check::render::{self, Remark, RemarkKind};
use crate::check::{Report, Skipped, TestReport, Verdict};
use crate::display::Palette;
use crate::source::printable;

#[derive(Default)]
pub struct Case {
    pub name: String,
    pub seconds: f64,
    pub failures: Vec<String>,
    /// Why it neither passed nor failed.
    pub error: Option<String>,
    /// Why its author had it left out.
    pub skipped: Option<String>,
    pub output: String,
}

pub fn of_check(report: &Report) -> String {
    let library = render::library(&report.library).unwrap_or_default();
    let checked = |test: &TestReport| {
        let (findings, limits): (Vec<Remark>, Vec<Remark>) =
            render::leading_remarks(test).into_iter().partition(|remark| remark.kind == RemarkKind::Finding);
        let told = |remark: &Remark| {
            (remark.rows(&Palette::default()).into_iter().chain(remark.lines(test)))
                .fold(format!("{}: {}", remark.label, remark.text), |text, line| format!("{text}\n  {line}"))
        };
        Case {
            name: test.name.clone(),
            seconds: test.models.iter().map(|report| report.time.as_secs_f64()).sum(),
            failures: findings.iter().map(told).collect(),
            error: limits.first().filter(|_| test.verdict() == Verdict::Incomplete).map(told),
            skipped: None,
            output: render::text(test, &Palette::default()) + &library,
        }
    };
    let skipped = |Skipped { name, reason, is_deliberate }: &Skipped| Case {
        name: name.clone(),
        error: (!is_deliberate).then(|| format!("skipped: {reason}")),
        skipped: is_deliberate.then(|| reason.clone()),
        ..Case::default()
    };
    let cases: Vec<Case> = report.tests.iter().map(checked).chain(report.skipped.iter().map(skipped)).collect();
    document("jfence check", &cases)
}

pub fn document(suite: &str, cases: &[Case]) -> String {
    // XML has no way to write most control characters, nor these two.
    let text = |text: &str| {
        text.lines().map(printable).collect::<Vec<String>>().join("\n").replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
    };
    let failures = cases.iter().filter(|case| !case.failures.is_empty() && case.error.is_none()).count();
    let errors = cases.iter().filter(|case| case.error.is_some()).count();
    let seconds = |seconds: f64| format!("{seconds:.3}");
    let document = html! {
        (PreEscaped("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"))
        testsuites {
            testsuite name=(suite) tests=(cases.len()) failures=(failures) errors=(errors)
                skipped=(cases.iter().filter(|case| case.skipped.is_some()).count())
                time=(seconds(cases.iter().map(|case| case.seconds).sum())) {
                @for case in cases {
                    "\n"
                    testcase classname=(suite) name=(text(&case.name)) time=(seconds(case.seconds)) {
                        @match (&case.error, case.failures.first()) {
                            (Some(cause), _) => error message=(text(cause)) { (text(&case.failures.join("\n"))) },
                            (None, Some(first)) => failure message=(text(first.lines().next().unwrap_or_default())) { (text(&case.failures.join("\n"))) },
                            (None, None) => {},
                        }
                        @if let Some(reason) = &case.skipped { skipped message=(text(reason)) {} }
                        system-out { (text(&case.output)) }
                    }
                }
                "\n"
            }
        }
    };
    document.into_string() + "\n"
}
