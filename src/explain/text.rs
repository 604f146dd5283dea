//! An explanation for a terminal.

use unicode_width::UnicodeWidthStr;

use super::{Action, Explanation, Frame, LineView, Reads, Step, Telling};
use crate::check::render;
use crate::display::{Cell, Palette, Table, Tone, cell, grouped};
use crate::source::printable;

/// Paragraphs are wrapped to this many terminal cells.
const WIDTH: usize = 100;
/// A source line is cut after this many characters, so that columns fit side by side.
const LONGEST_LINE: usize = 44;
/// With more threads than this, each step names its own.
const MOST_COLUMNS: usize = 4;
/// A longer row runs on under the next column.
const WIDEST_COLUMN: usize = 44;
const LONGEST_ENDING: usize = 200;

pub fn text(explanation: &Explanation, palette: &Palette) -> String {
    let Explanation { test, headline, verdict, steps, cycle, .. } = explanation;
    let (heading, style) = (palette.heading, [palette.strong, palette.good, palette.warning][*verdict as usize]);
    let mut out = format!("{heading}{}{heading:#}: {style}{}{style:#}\n\n", printable(test), printable(headline));
    explanation.warning.iter().for_each(|warning| paragraph(&mut out, &format!("Warning: {warning}.")));
    explanation.calls.iter().for_each(|history| history.table().text(&mut out, palette));
    if !cycle.is_empty() {
        out += "It would take this execution:\n\n";
        side_by_side(explanation).text(&mut out, palette);
        out += "Each of these steps must come before the next:\n\n";
        edges(explanation).text(&mut out, palette);
    } else if explanation.threads.len() > MOST_COLUMNS {
        listed(explanation).text(&mut out, palette);
    } else if !steps.is_empty() {
        timeline(&mut out, explanation, palette);
    }
    folding(explanation).iter().for_each(|note| paragraph(&mut out, note));
    match &explanation.machine {
        Some(Telling::Steps(frames)) => {
            paragraph(&mut out, "On a machine whose cache lines are Modified, Exclusive, Shared or Invalid:");
            frames.iter().enumerate().for_each(|(number, frame)| machine(&mut out, number, frame, palette))
        }
        Some(Telling::Refusal(refusal)) => paragraph(&mut out, refusal),
        None => {}
    }
    match &explanation.actions {
        Some(Telling::Steps(told)) => actions(explanation, told).text(&mut out, palette),
        Some(Telling::Refusal(refusal)) => paragraph(&mut out, refusal),
        None => {}
    }
    if !explanation.endings.is_empty() {
        let bad = palette.bad;
        explanation
            .endings
            .iter()
            .for_each(|ending| out += &format!("{bad}{}{bad:#}\n", shortened(ending, LONGEST_ENDING)));
        out.push('\n');
    }
    explanation.reasons.iter().for_each(|reason| paragraph(&mut out, reason));
    if let Some(title) = remedies_title(explanation) {
        out += &format!("{heading}{title}{heading:#}\n");
    }
    for remedy in &explanation.remedies {
        wrap(&mut out, "- ", &remedy.text);
        remedy.changes.iter().for_each(|change| wrap(&mut out, "    ", change));
    }
    let library = render::library(&explanation.library).map(|library| format!("\n\n{}", printable(&library)));
    format!("{}{}\n", out.trim_end(), library.unwrap_or_default())
}

pub fn remedies_title(explanation: &Explanation) -> Option<&'static str> {
    [None, Some("To rule this execution out:"), Some("Any one of these rules this execution out:")]
        [explanation.remedies.len().min(2)]
}

/// Tells of the steps that are left out, if any are.
pub fn folding(explanation: &Explanation) -> Option<String> {
    let folded = explanation.folded + explanation.steps.iter().map(|step| step.folded).sum::<usize>();
    let (shown, all) = (explanation.steps.len(), grouped((explanation.steps.len() + folded) as u64));
    (folded > 0).then(|| format!("These are {shown} of its {all} steps. --all-steps shows the rest."))
}

/// Stands for steps that are left out.
pub fn gap(folded: usize) -> String {
    format!("⋮ {} step{}", grouped(folded as u64), if folded == 1 { "" } else { "s" })
}

fn paragraph(out: &mut String, text: &str) {
    wrap(out, "", text);
    out.push('\n');
}

/// Later lines are indented as far as `lead` reaches.
fn wrap(out: &mut String, lead: &str, text: &str) {
    let mut line = lead.to_owned();
    for (place, word) in printable(text).split(' ').enumerate() {
        if place > 0 && line.width() + 1 + word.width() > WIDTH {
            *out += &(std::mem::replace(&mut line, " ".repeat(lead.len())) + "\n");
        } else if place > 0 {
            line.push(' ');
        }
        line += word;
    }
    *out += &(line + "\n");
}

pub fn shortened(text: &str, most: usize) -> String {
    let text = printable(text);
    text.char_indices().nth(most).map_or_else(|| text.clone(), |(end, _)| format!("{}…", &text[..end]))
}

/// A step's line, as its number and its text.
pub fn source(step: &Step, most: usize) -> String {
    let text = match (&step.source, step.line) {
        (Some(text), line) => format!("{line}│ {}", shortened(text, most)),
        (None, 0) => String::new(),
        (None, line) => format!("{}:{line}", step.file),
    };
    printable(
        &step
            .within
            .iter()
            .filter(|_| step.source.is_none())
            .fold(text, |text, within| format!("{text} (in {within})")),
    )
}

/// A step's action, and where what it reads comes from.
fn action(step: &Step) -> String {
    let action = shortened(&step.action, 2 * LONGEST_LINE);
    match step.reads {
        Some(Reads::Initial) => format!("{action} (initial)"),
        Some(Reads::Step(number)) => format!("{action} (from {number})"),
        Some(Reads::After(number)) => format!("{action} (after {number})"),
        None => action,
    }
}

/// Whether a step needs its source line, given the one that its thread showed last.
fn starts_line(step: &Step, last: Option<&Step>) -> bool {
    step.line != 0 && !step.is_barrier && last.is_none_or(|last| (last.line, &last.file) != (step.line, &step.file))
}

/// Each row belongs to one thread, so where columns are many a row may run on under the next.
fn timeline(out: &mut String, explanation: &Explanation, palette: &Palette) {
    let Palette { heading, faint, .. } = palette;
    let mut widths: Vec<usize> = explanation.threads.iter().map(|name| printable(name).width()).collect();
    let most = (WIDTH * 2 / 3 / widths.len().saturating_sub(1).max(1)).min(WIDEST_COLUMN);
    for step in &explanation.steps {
        let needed = source(step, LONGEST_LINE).width().max(4 + action(step).width());
        widths[step.thread] = widths[step.thread].max(needed.min(most));
    }
    let indent = |thread: usize| " ".repeat(widths[..thread].iter().map(|width| width + 3).sum());
    let mut titles = "step  ".to_owned();
    explanation
        .threads
        .iter()
        .zip(&widths)
        .for_each(|(name, width)| cell(&mut titles, &printable(name), *heading, width + 3));
    *out += &format!("{}\n", titles.trim_end());
    let mut last: Vec<Option<&Step>> = vec![None; widths.len()];
    for step in &explanation.steps {
        if step.folded > 0 {
            *out += &format!("   {faint}{}{faint:#}\n", gap(step.folded));
            last.fill(None);
        }
        if let Some(call) = &step.call {
            *out += &format!("      {}{heading}{}{heading:#}\n", indent(step.thread), shortened(call, LONGEST_LINE));
            last[step.thread] = None;
        }
        if starts_line(step, last[step.thread]) {
            *out += &format!("      {}{faint}{}{faint:#}\n", indent(step.thread), source(step, LONGEST_LINE));
            last[step.thread] = Some(step);
        }
        let style = if step.mark.is_some() { palette.bad } else { palette.strong };
        *out += &format!("{:4}  {}    {style}{}{style:#}\n", step.number, indent(step.thread), marked(step));
    }
    if explanation.folded > 0 {
        *out += &format!("   {faint}{}{faint:#}\n", gap(explanation.folded));
    }
    out.push('\n');
}

fn marked(step: &Step) -> String {
    step.mark.iter().fold(action(step), |action, mark| format!("{action}  ← {mark}"))
}

/// A row for each step, with its thread's name wherever that changes.
fn listed(explanation: &Explanation) -> Table {
    let mut table = Table { titles: ["step", "thread", ""].map(str::to_owned).into(), rows: Vec::new() };
    let gap = |folded: usize| (folded > 0).then(|| ["", "", &gap(folded)].map(Cell::plain).into());
    let mut last: Option<&Step> = None;
    for step in &explanation.steps {
        table.rows.extend(gap(step.folded));
        last = last.filter(|last| last.thread == step.thread && step.folded == 0);
        let mut name = last.is_none().then(|| shortened(&explanation.threads[step.thread], WIDEST_COLUMN));
        let mut thread = || Cell::plain(name.take().unwrap_or_default());
        table.rows.extend(step.call.iter().map(|call| vec![Cell::plain(""), thread(), Cell::plain(call)]));
        if starts_line(step, last) {
            table.rows.push(vec![Cell::plain(""), thread(), Cell::plain(source(step, 2 * LONGEST_LINE - 16))]);
        }
        let action =
            Cell::toned(&format!("    {}", marked(step)), if step.mark.is_some() { Tone::Bad } else { Tone::Strong });
        table.rows.push(vec![Cell::plain(format!("{:4}", step.number)), thread(), action]);
        last = Some(step).filter(|step| !step.is_barrier).or(last).or(Some(step));
    }
    table.rows.extend(gap(explanation.folded));
    table
}

fn side_by_side(explanation: &Explanation) -> Table {
    let mut columns: Vec<Vec<Cell>> = explanation.threads.iter().map(|_| Vec::new()).collect();
    let mut last: Option<&Step> = None;
    for step in &explanation.steps {
        columns[step.thread].extend(step.call.iter().map(|call| Cell::plain(shortened(call, LONGEST_LINE))));
        if starts_line(step, last.filter(|last| last.thread == step.thread)) {
            columns[step.thread].push(Cell::plain(source(step, LONGEST_LINE)));
            last = Some(step);
        }
        columns[step.thread].push(Cell::toned(&format!("    {}. {}", step.number, action(step)), Tone::Strong));
    }
    let height = columns.iter().map(Vec::len).max().unwrap_or(0);
    let mut columns: Vec<_> = columns.into_iter().map(Vec::into_iter).collect();
    let rows = (0..height)
        .map(|_| columns.iter_mut().map(|column| column.next().unwrap_or_else(|| Cell::plain(""))).collect());
    Table { titles: explanation.threads.iter().map(|name| printable(name)).collect(), rows: rows.collect() }
}

/// The cycle that forbids an execution.
fn edges(explanation: &Explanation) -> Table {
    let row = |edge: &super::Edge| {
        vec![
            Cell::plain(format!("{} → {}", edge.from, edge.to)),
            Cell::toned(edge.rule, Tone::Strong),
            Cell::plain(&edge.reason),
        ]
    };
    Table { titles: ["steps", "rule", ""].map(str::to_owned).into(), rows: explanation.cycle.iter().map(row).collect() }
}

pub fn actions(explanation: &Explanation, actions: &[Action]) -> Table {
    let threads = explanation.threads.iter().map(String::as_str);
    let titles: Vec<String> = ["step"].into_iter().chain(threads).chain(["main memory", ""]).map(printable).collect();
    let memory = titles.len() - 2;
    let row = |Action { thread, name, operand, step, remark }: &Action| {
        let (operand, whose) = (shortened(operand, 2 * LONGEST_LINE), &explanation.threads[*thread]);
        // Main memory reads and writes on a thread's behalf. The thread does the rest.
        let (column, cell) = match *name {
            "" => (thread + 1, Cell::plain(format!("({})", operand.trim_start_matches("── ")))),
            "read" => (memory, Cell::toned(&format!("read  {operand} for {whose}"), Tone::Strong)),
            "write" => (memory, Cell::toned(&format!("write {operand} from {whose}"), Tone::Strong)),
            _ => (thread + 1, Cell::toned(&format!("{name:6} {operand}"), Tone::Strong)),
        };
        let mut row: Vec<Cell> = titles.iter().map(|_| Cell::plain("")).collect();
        (row[0], row[column]) = (Cell::plain(format!("{step:4}")), cell);
        row[memory + 1] = Cell::plain(remark.map(|remark| format!("← {remark}")).unwrap_or_default());
        row
    };
    Table { rows: actions.iter().map(row).collect(), titles }
}

/// A cache line, as in "S 0 (stale)".
fn line(line: &LineView) -> String {
    let state = &format!("{:?}", line.state)[..1];
    let value = line.value.as_ref().map(|value| format!(" {}", shortened(value, LONGEST_LINE))).unwrap_or_default();
    format!("{state}{value}{}", if line.is_stale { " (stale)" } else { "" })
}

fn machine(out: &mut String, number: usize, frame: &Frame, palette: &Palette) {
    let step = frame.step.map(|step| format!(" [step {step}]")).unwrap_or_default();
    wrap(out, &format!("{number:2}. "), &format!("{}{step}", frame.text));
    frame.bus.iter().for_each(|message| wrap(out, "    bus  ", message));
    let titles =
        ["", "store buffer", "invalidate queue"].into_iter().chain(frame.memory.iter().map(|(name, _)| name.as_str()));
    let mut table = Table { titles: titles.map(printable).collect(), rows: Vec::new() };
    for core in &frame.cores {
        let name =
            Cell::toned(&format!("    {}", core.thread), if core.is_moving { Tone::Strong } else { Tone::Plain });
        let queues =
            [&core.store_buffer, &core.invalidate_queue].map(|entries| Cell::toned(&entries.join(", "), Tone::Bad));
        table.rows.push(
            [name].into_iter().chain(queues).chain(core.cache.iter().map(|held| Cell::plain(line(held)))).collect(),
        );
    }
    let values = frame.memory.iter().map(|(_, value)| format!("  {}", shortened(value, LONGEST_LINE)));
    table.rows.push(["    memory", "", ""].map(str::to_owned).into_iter().chain(values).map(Cell::plain).collect());
    table.text(out, palette);
}
