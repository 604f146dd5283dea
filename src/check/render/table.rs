//! A test's outcomes against its models, cut to fit, with the rows that matter first.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::check::{ModelReport, Outcome, TestReport};
use crate::display::{Cell, Table, Tone, grouped};
use crate::source::printable;

/// However many models there are, an outcome and a grade each get this many columns.
const NARROWEST: usize = 24;

#[derive(Clone, Copy)]
pub struct Room {
    rows: usize,
    columns: usize,
}

impl Room {
    pub const SCREEN: Room = Room { rows: 16, columns: 100 };
    pub const PAGE: Room = Room { rows: 64, columns: 160 };
}

pub struct Outcomes {
    pub table: Table,
    /// Of each row, in [`TestReport::outcomes`].
    pub places: Vec<usize>,
    /// Tells of the outcomes that have no row.
    pub rest: Option<String>,
}

/// From the most to the least worth seeing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Interest {
    Fails,
    /// One model allows it and another is known not to.
    Divides,
    Ordinary,
}

impl Outcomes {
    pub fn new(test: &TestReport, room: Room) -> Outcomes {
        let interests: Vec<Interest> = test.outcomes.iter().map(|outcome| interest(test, outcome)).collect();
        let mut places: Vec<usize> = (0..test.outcomes.len()).collect();
        places.sort_by_key(|&place| interests[place]);
        let left_out: Vec<Interest> =
            places.drain(room.rows.min(places.len())..).map(|place| interests[place]).collect();

        let mut titles = vec!["outcome".to_owned()];
        titles.extend(test.models.iter().map(|report| report.model.name().to_owned()));
        let is_graded = test.outcomes.iter().any(|outcome| outcome.expect.is_some());
        let free = room.columns.saturating_sub(titles[1..].iter().map(|title| title.len().max(3) + 2).sum());
        let most = if is_graded { free / 2 } else { free }.max(NARROWEST);
        let texts = fitted(places.iter().map(|&place| test.outcomes[place].text.as_str()).collect(), most);
        let used = texts.iter().map(|text| text.width()).fold(titles[0].len(), usize::max);
        titles.extend(is_graded.then(|| "grade".to_owned()));

        let row = |(&place, text): (&usize, &String)| {
            let outcome = &test.outcomes[place];
            let answer = |report: &ModelReport| match report.allows(&outcome.text) {
                Some(true) => Cell::toned("yes", if fails(report, outcome) { Tone::Bad } else { Tone::Plain }),
                Some(false) => Cell::plain("-"),
                None => Cell::plain("?"),
            };
            let grade = outcome.expect.map(|expect| {
                let separator = if outcome.description.is_empty() { "" } else { ": " };
                let text = format!("{}{separator}{}", expect.name(), outcome.description);
                let tone = if expect.is_forbidden() { Tone::Bad } else { Tone::Plain };
                Cell::toned(&abridged(&text, free.saturating_sub(used + 2).max(NARROWEST)), tone)
            });
            [Cell::plain(text)].into_iter().chain(test.models.iter().map(answer)).chain(grade).collect()
        };
        let table = Table { titles, rows: places.iter().zip(&texts).map(row).collect() };
        Outcomes { table, places, rest: rest(test, &left_out) }
    }
}

fn fails(report: &ModelReport, outcome: &Outcome) -> bool {
    outcome.expect.is_some_and(|expect| expect.is_forbidden()) || report.failing.contains(&outcome.text)
}

fn interest(test: &TestReport, outcome: &Outcome) -> Interest {
    if test.models.iter().any(|report| fails(report, outcome)) {
        Interest::Fails
    } else if test.models.iter().any(|report| report.allows(&outcome.text) == Some(false)) {
        Interest::Divides
    } else {
        Interest::Ordinary
    }
}

fn rest(test: &TestReport, left_out: &[Interest]) -> Option<String> {
    let is_partial = test.models.iter().any(|report| report.omits_outcomes);
    if left_out.is_empty() {
        return is_partial.then(|| "… and more outcomes, too many to list".to_owned());
    }
    let failing = left_out.iter().filter(|&&interest| interest == Interest::Fails).count();
    let failing = if failing == 0 { String::new() } else { format!(" ({} failing)", grouped(failing as u64)) };
    let beyond = if is_partial { ", and others that are too many to list" } else { "" };
    Some(format!("… and {} more{failing}, which --format json lists{beyond}", grouped(left_out.len() as u64)))
}

/// An outcome on one line.
pub fn shown(outcome: &str) -> String {
    if outcome.is_empty() { "(no output)".to_owned() } else { outcome.replace('\\', "\\\\").replace('\n', "\\n") }
}

/// Outcomes in `most` columns each. What they have in common goes first, so that they can still be told apart.
fn fitted(outcomes: Vec<&str>, most: usize) -> Vec<String> {
    let mut texts: Vec<String> = outcomes.iter().map(|outcome| printable(&shown(outcome))).collect();
    let overflows = |texts: &[String]| texts.iter().any(|text| text.width() > most);
    if overflows(&texts) {
        let mut lines: Vec<Vec<String>> = outcomes.iter().map(|outcome| counted_lines(outcome)).collect();
        let joined = |lines: &[Vec<String>]| lines.iter().map(|lines| lines.join("\\n")).collect::<Vec<String>>();
        for is_front in [true, false] {
            let end = |lines: &[String], place: usize| if is_front { place } else { lines.len() - 1 - place };
            let is_common = |&place: &usize| {
                let first = &lines[0];
                lines.iter().all(|own| place + 1 < own.len() && own[end(own, place)] == first[end(first, place)])
            };
            let common = (0..).take_while(is_common).count();
            if common > 0 && lines.len() > 1 && overflows(&joined(&lines)) {
                for own in &mut lines {
                    own.splice(if is_front { 0..common } else { own.len() - common..own.len() }, ["…".to_owned()]);
                }
            }
        }
        texts = joined(&lines);
    }
    // How a program ends is at the end, so the middle goes.
    let cut = |text: String| match text.width() > most {
        true => {
            let tail: String = within(text.chars().rev(), most * 4 / 5).into_iter().rev().collect();
            abridged(&text, most - tail.width()) + &tail
        }
        false => text,
    };
    texts.into_iter().map(cut).collect()
}

/// The first of the outcomes that a table may have shown so.
pub fn unabridged<'a>(cell: &str, mut outcomes: impl Iterator<Item = &'a String>) -> Option<&'a String> {
    let pattern = cell.split('…').map(regex_lite::escape).collect::<Vec<String>>().join(".*");
    let pattern = regex_lite::Regex::new(&format!("^{pattern} *$")).ok()?;
    outcomes.find(|outcome| pattern.is_match(&counted_lines(outcome).join("\\n")))
}

/// Its lines, with a run of one line as "tick ×30".
fn counted_lines(outcome: &str) -> Vec<String> {
    let lines: Vec<&str> = outcome.split('\n').collect();
    let line = |text: &str| printable(&if text.is_empty() && lines.len() > 1 { String::new() } else { shown(text) });
    let run = |run: &[&str]| if run.len() > 1 { format!("{} ×{}", line(run[0]), run.len()) } else { line(run[0]) };
    lines.chunk_by(PartialEq::eq).map(run).collect()
}

/// Printable text in at most so many columns, with "…" for the rest.
pub fn abridged(text: &str, most: usize) -> String {
    let text = printable(text);
    if text.width() <= most { text } else { within(text.chars(), most - 1).into_iter().chain(['…']).collect() }
}

fn within(characters: impl Iterator<Item = char>, columns: usize) -> Vec<char> {
    let mut used = 0;
    let fits = |character: &char| {
        used += character.width().unwrap_or(0);
        used <= columns
    };
    characters.take_while(fits).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_outcomes_keep_what_tells_them_apart() {
        let (one, other) = ("a long first line\nx\nx\nx\n1\nthe end", "a long first line\nx\nx\nx\n2\nthe end");
        assert_eq!(fitted(vec![one, other], 50)[0], r"a long first line\nx\nx\nx\n1\nthe end");
        assert_eq!(fitted(vec![one, other], 35)[0], r"a long first line\nx ×3\n1\nthe end");
        assert_eq!(fitted(vec![one, other], 20), [r"…\n1\nthe end", r"…\n2\nthe end"]);
        assert_eq!(unabridged(r"…\n2\nthe end", [one, other].map(str::to_owned).iter()).unwrap(), other);
        assert_eq!(fitted(vec!["汉字汉字汉字汉字 [deadlock]"], 18), ["汉字…字 [deadlock]"]);
    }
}
