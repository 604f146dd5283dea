//! A report as text, Markdown or JSON. Each test has its verdict, then its findings, then its table.

mod extent;
mod json;
mod remarks;
mod table;

use std::fmt::Write;
use std::sync::atomic::Ordering::Relaxed;

pub use self::json::json;
pub use self::remarks::{Remark, RemarkKind, footnotes, leading_remarks};
pub use self::table::{Outcomes, Room, abridged, shown, unabridged};
use super::{Coverage, Progress, Report, TestReport, Verdict, roughly};
use crate::display::{Palette, count, markdown};
use crate::source::printable;

/// A word as a shell needs it.
pub fn quoted(word: &str) -> String {
    let is_plain =
        !word.is_empty() && word.chars().all(|character| character.is_alphanumeric() || "_-./=:,".contains(character));
    match is_plain {
        true => word.to_owned(),
        false if cfg!(windows) => format!("\"{}\"", word.replace('"', "\"\"")),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

/// As in "passed (12 executions)".
pub fn conclusion(test: &TestReport) -> String {
    let (mut executions, mut states, mut samples) = (0, 0, 0);
    for report in &test.models {
        match report.coverage {
            Coverage::States(number) => states += number,
            Coverage::Sampled(number) => samples += number,
            Coverage::Follows(_) => {}
            Coverage::Executions | Coverage::FirstFinding | Coverage::Interrupted => executions += report.executions,
        }
    }
    let scenarios = test.extent.as_ref().map_or(0, |extent| extent.scenarios);
    let counts = [(scenarios, "scenario"), (executions, "execution"), (states, "state"), (samples, "sample")];
    let counts: Vec<String> =
        counts.into_iter().filter(|it| it.0 > 0).map(|(number, noun)| many(number, noun)).collect();
    let verdict = test.verdict().name();
    if counts.is_empty() { verdict.to_owned() } else { format!("{verdict} ({})", counts.join(", ")) }
}

/// As in "1,024 states".
pub fn many(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", roughly(number), if number == 1 { "" } else { "s" })
}

pub fn text(test: &TestReport, palette: &Palette) -> String {
    let heading = palette.heading;
    let verdict = [palette.good, palette.warning, palette.bad][test.verdict() as usize];
    let mut out = format!("{heading}{}{heading:#}: {verdict}{}{verdict:#}\n", printable(&test.name), conclusion(test));
    let write = |out: &mut String, remark: &Remark| {
        let style = match remark.kind {
            RemarkKind::Finding => palette.bad,
            RemarkKind::Warning => palette.warning,
            RemarkKind::Fact => palette.faint,
        };
        let _ = writeln!(out, "{style}{}{style:#}: {}", remark.label, printable(&remark.text));
        remark.rows(palette).iter().for_each(|row| *out += &format!("    {row}\n"));
        remark.lines(test).for_each(|line| *out += &format!("  {}\n", printable(&line)));
    };
    let leading = leading_remarks(test);
    for (place, remark) in leading.iter().enumerate() {
        if place == 0 || leading[place - 1].kind == RemarkKind::Finding {
            out.push('\n');
        }
        write(&mut out, remark);
    }
    out += if leading.is_empty() { "" } else { "\n" };
    let outcomes = Outcomes::new(test, Room::SCREEN);
    if !outcomes.places.is_empty() {
        outcomes.table.text(&mut out, palette);
    }
    if let Some(rest) = &outcomes.rest {
        out = format!("{}\n{faint}{rest}{faint:#}\n\n", out.trim_end(), faint = palette.faint);
    }
    let footnotes = footnotes(test);
    footnotes.iter().for_each(|remark| write(&mut out, remark));
    out + if footnotes.is_empty() { "" } else { "\n" }
}

/// What follows the tests in a terminal.
pub fn ending(report: &Report) -> String {
    let skipped = report.skipped.iter().map(|test| printable(&format!("{}: skipped: {}", test.name, test.reason)));
    let lines = skipped.chain((!report.skipped.is_empty()).then(String::new)).chain([summary(report)]);
    lines.chain(library(&report.library).map(|library| printable(&library))).map(|line| line + "\n").collect()
}

pub fn as_markdown(report: &Report) -> String {
    let mut out = format!("**{}**\n\n", summary(report));
    report.warning().iter().for_each(|warning| out += &format!("**Warning**: {}.\n\n", markdown(warning)));
    for test in worst_first(report).into_iter().map(|place| &report.tests[place]) {
        let list = |out: &mut String, remarks: Vec<Remark>| {
            for remark in &remarks {
                let _ = writeln!(out, "- **{}**: {}", remark.label, markdown(&remark.text));
                if let Some(table) = &remark.table {
                    let mut rows = "\n".to_owned();
                    table.markdown(&mut rows);
                    rows.lines().for_each(|row| *out += &format!("{}\n", format!("  {row}").trim_end()));
                }
                remark.lines(test).for_each(|line| *out += &format!("  - {}\n", markdown(&line)));
            }
            *out += if remarks.is_empty() { "" } else { "\n" };
        };
        let _ = writeln!(out, "## {}: {}\n", markdown(&test.name), conclusion(test));
        list(&mut out, leading_remarks(test));
        let outcomes = Outcomes::new(test, Room::SCREEN);
        if !outcomes.places.is_empty() {
            outcomes.table.markdown(&mut out);
        }
        outcomes.rest.iter().for_each(|rest| out += &format!("{}\n\n", markdown(rest)));
        list(&mut out, footnotes(test));
    }
    for test in &report.skipped {
        let _ = writeln!(out, "## {}: skipped\n\n{}\n", markdown(&test.name), markdown(&test.reason));
    }
    out += &library(&report.library).map(|library| markdown(&library)).unwrap_or_default();
    out.trim_end().to_owned() + "\n"
}

/// The places of the report's tests.
pub fn worst_first(report: &Report) -> Vec<usize> {
    let mut places: Vec<usize> = (0..report.tests.len()).collect();
    places.sort_by_key(|&place| std::cmp::Reverse(report.tests[place].verdict()));
    places
}

/// As in "3 tests: 2 passed, 1 failed."
pub fn summary(report: &Report) -> String {
    let counts = [Verdict::Passed, Verdict::Incomplete, Verdict::Failed]
        .map(|verdict| (report.tests.iter().filter(|test| test.verdict() == verdict).count(), verdict.name()));
    let counts = counts.into_iter().chain([(report.skipped.len(), "skipped")]).filter(|&(number, _)| number > 0);
    let counts: Vec<String> = counts.map(|(number, name)| format!("{number} {name}")).collect();
    format!("{}: {}.", count(report.tests.len() + report.skipped.len(), "test"), counts.join(", "))
}

/// A sentence, unless the library is jfence's own.
pub fn library(name: &Option<String>) -> Option<String> {
    name.as_ref().map(|library| format!("Checked with the class library of {library}."))
}

/// How far the searches have got.
pub fn progress(progress: &Progress) -> String {
    let in_all = match f64::from_bits(progress.estimate.load(Relaxed)) {
        ..1.0 => String::new(),
        estimate @ ..1e12 => format!(" of about {}", roughly(estimate as u64)),
        estimate => format!(" of over 10^{}", estimate.log10() as u32),
    };
    let parts = [
        (&progress.scenarios, "scenarios".into()),
        (&progress.executions, format!("executions{in_all}")),
        (&progress.states, "states".into()),
        (&progress.samples, "samples".into()),
    ];
    let counted = parts.iter().map(|(count, what)| (count.load(Relaxed), what)).filter(|&(count, _)| count > 0);
    counted.map(|(count, what)| format!("{} {what}", roughly(count))).collect::<Vec<String>>().join(", ")
}
