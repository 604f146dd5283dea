//! Advice as text. Its JSON is that of the [`Advice`] itself.

pub use super::edits::{heading, hunks};
use super::{Advice, Change, Kept, Obstacle, Placed, Verdict};
use crate::display::{Cell, Palette, Table};
use crate::source::printable;

/// Of the accesses that no test races. A library may have thousands, and the JSON has them all.
const MOST_UNRACED: usize = 20;

fn place(at: &Placed) -> String {
    match at.line {
        0 => at.member.clone(),
        line => format!("{}:{line}, {}", at.file, at.member),
    }
}

fn change(change: &Change) -> String {
    format!("{}: {}", place(&change.at), change.text)
}

pub(super) fn unproved(unproved: &Change) -> String {
    format!("Not proved: {}", change(unproved))
}

fn kept(kept: &Kept) -> String {
    let obstacle = |Obstacle { with, test, text, .. }: &Obstacle| match (with.as_str(), test) {
        ("", None) => text.clone(),
        (with, None) => format!("with {with}, {text}"),
        ("" | "plain", Some(_)) => format!("without it there is {text}"),
        (with, Some(_)) => format!("{with} gives {text}"),
    };
    format!(
        "{}: {}: {}",
        place(&kept.at),
        kept.stays,
        kept.weaker.iter().map(obstacle).collect::<Vec<String>>().join("; ")
    )
}

/// Each list that has any lines, with its title.
pub fn lists(advice: &Advice) -> Vec<(&'static str, Vec<String>)> {
    let unraced = advice.unraced.iter().take(MOST_UNRACED).map(|at| format!("{}: {}", place(at), at.written));
    let more = advice.unraced.len().checked_sub(MOST_UNRACED + 1).map(|more| format!("… and {} more", more + 1));
    let mut lists: Vec<(&str, Vec<String>)> = vec![
        ("Changes:", advice.changes.iter().map(change).collect()),
        ("These must stay:", advice.kept.iter().map(kept).collect()),
        (
            "These are left alone, since the tests do not race them, or not at every access:",
            unraced.chain(more).collect(),
        ),
        (
            "Through a VarHandle, these accesses to volatile fields could be weaker:",
            advice.handles.iter().map(change).collect(),
        ),
    ];
    lists.retain(|(_, lines)| !lines.is_empty());
    lists
}

/// The barriers before and after, unless the search gave no answer.
pub fn table(advice: &Advice) -> Option<Table> {
    let with_handles = (!advice.handles.is_empty()).then_some("with handles");
    let mut table = Table::new(["barrier instructions (cost)", "before", "after"].into_iter().chain(with_handles));
    for it in &advice.targets {
        let prices = [it.before, it.after].into_iter().chain(it.with_handles);
        let prices = prices.map(|price| Cell::plain(format!("{} ({})", price.instructions, price.cost)));
        table.rows.push([Cell::plain(it.target)].into_iter().chain(prices).collect());
    }
    (!table.rows.is_empty()).then_some(table)
}

/// What follows the diff. No line of it could be taken for part of one.
pub fn text(advice: &Advice, palette: &Palette) -> String {
    let mut out = String::new();
    for (title, lines) in lists(advice) {
        out += &format!("{0}{title}{0:#}\n", palette.heading);
        lines.iter().for_each(|line| out += &format!("  {}\n", printable(line)));
        out.push('\n');
    }
    let style = match advice.verdict {
        Verdict::Changed | Verdict::Unchanged => palette.good,
        Verdict::Failed => palette.bad,
        Verdict::Incomplete => palette.warning,
    };
    out += &format!("{style}{}{style:#}\n", printable(&advice.summary));
    let library = crate::check::render::library(&advice.library);
    let indent = if advice.targets.is_empty() { "  " } else { "" };
    advice.reasons.iter().chain(&library).for_each(|reason| out += &format!("{indent}{}\n", printable(reason)));
    if let Some(table) = table(advice) {
        out.push('\n');
        table.text_with_margin(&mut out, palette, |_, _| {});
    }
    out
}
