//! Reports as one self-contained HTML file. Every text is escaped by `maud`, and scripts only display.

#[cfg(any(feature = "playground", test))]
pub mod advice;
pub mod check;
#[cfg(feature = "native")]
pub mod compare;
pub mod explain;
mod graph;
pub mod junit;
pub mod listing;
#[cfg(feature = "native")]
pub mod stress;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::display::{Table, Tone};
use crate::source::printable;

/// `style` and `script` are jfence's own, and hold nothing of the user's.
pub fn page(title: &str, style: &'static str, body: Markup, script: &'static str) -> String {
    let policy = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(policy);
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) (PreEscaped(style)) }
            }
            body { h1 { (title) } (body) script { (PreEscaped(script)) } }
        }
    };
    page.into_string() + "\n"
}

/// What a page of `check`, `explain` or `stress` is about, and what a reader must be told first.
fn setting(input: &str, strategy: &str, library: &Option<String>, warning: &Option<String>) -> Markup {
    html! {
        p.faint.setting {
            "Input: " code { (printable(input)) } ". Barriers are placed by the " (strategy) " strategy. "
            "The class library is " (library.as_deref().map_or("jfence's own".to_owned(), |name| format!("that of {}", printable(name)))) "."
        }
        @if let Some(warning) = warning { p.warn { "Warning: " (warning) "." } }
    }
}

/// The class that gives a tone its colour.
fn tone_class(tone: Tone) -> Option<&'static str> {
    [None, Some("strong"), Some("bad"), Some("good")][tone as usize]
}

pub fn table(table: &Table) -> Markup {
    html! {
        div.scroll { table {
            tr { @for title in &table.titles { th { (title) } } }
            @for row in &table.rows { tr { @for cell in row { td class=[tone_class(cell.tone)] { (cell.text) } } } }
        } }
    }
}
