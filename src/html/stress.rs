//! `stress` as a page.

use maud::html;

use crate::barriers::Target;
use crate::source::printable;
use crate::stress::report::{self, Report};

pub fn page(
    reports: &[Report],
    input: &str,
    strategy: &str,
    library: &Option<String>,
    warning: Option<&str>,
) -> String {
    let failed_first =
        [false, true].into_iter().flat_map(|passed| reports.iter().filter(move |report| report.passed == passed));
    let body = html! {
        (super::setting(input, strategy, library, &None))
        p.faint { "The tests ran on " (Target::host().name) "." }
        @if let Some(warning) = warning { p.warn { (warning) } }
        @for report in failed_first {
            h2 { (printable(&report.name)) }
            p class=(if report.passed { "good" } else { "bad" }) { (report.headline()) }
            (super::table(&report.table()))
            @for failure in &report.failures { p.bad { (printable(failure)) } }
            @for note in &report.notes { p.warn { "Note: " (printable(note)) } }
        }
    };
    super::page(&report::summary(reports), "", body, "")
}
