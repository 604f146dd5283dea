//! What `fix` or `relax` found, for the playground.

use maud::{Markup, html};

use crate::advice::{Advice, Verdict, report};
use crate::source::printable;

pub fn section(advice: &Advice) -> Markup {
    let tone = match advice.verdict {
        Verdict::Changed | Verdict::Unchanged => "good",
        Verdict::Failed => "bad",
        Verdict::Incomplete => "warn",
    };
    html! {
        p class=(tone) { (printable(&advice.summary)) }
        @for reason in &advice.reasons { p { (printable(reason)) } }
        @if let Some(table) = report::table(advice) { (super::table(&table)) }
        @for (title, lines) in report::lists(advice) {
            h2 { (title) }
            ul { @for line in &lines { li { (printable(line)) } } }
        }
    }
}
