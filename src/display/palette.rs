//! Colours for a terminal.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

/// The styles of a report. Those of a pipe are all plain.
#[derive(Clone, Copy, Default)]
pub struct Palette {
    pub heading: Style,
    pub faint: Style,
    pub strong: Style,
    pub bad: Style,
    pub good: Style,
    pub warning: Style,
}

impl Palette {
    pub fn new(is_coloured: bool) -> Palette {
        let coloured = Palette {
            heading: Style::new().bold(),
            faint: Style::new().dimmed(),
            strong: AnsiColor::Cyan.on_default(),
            bad: AnsiColor::Red.on_default().bold(),
            good: AnsiColor::Green.on_default(),
            warning: AnsiColor::Yellow.on_default(),
        };
        if is_coloured { coloured } else { Palette::default() }
    }
}

/// Writes text in a style, then spaces up to a width in terminal cells.
pub fn cell(out: &mut String, text: &str, style: Style, width: usize) {
    let _ = write!(out, "{style}{text}{style:#}");
    out.extend(std::iter::repeat_n(' ', width.saturating_sub(text.width())));
}
