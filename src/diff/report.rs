//! A diff as text, Markdown or JSON. `docs/diff.md` describes each.

use std::cmp::Reverse;
use std::fmt::Write;

use serde_json::{Map, Value, json};

use super::expansion::Reached;
use super::{Both, Change, Changed, Diff, Kind};
use crate::display::{Cell, Palette, Table, Tone, cell, count, grouped, markdown};
use crate::ir::MethodRef;
use crate::listing::{Column, Totals, table, words};
use crate::source::printable;

/// A long report ranks so many classes.
const MOST_CLASSES: usize = 15;
/// Unless it is full, a report gives so many rows for one method.
const MOST_ROWS: usize = 8;

/// How much of a diff to show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// The worst methods, and a ranking of classes if that leaves any out.
    Worst(usize),
    Full,
}

/// Changes that read the same, or that come of one call.
struct Row {
    kind: Kind,
    /// In the new build, unless the ordering was removed.
    lines: String,
    text: String,
}

pub fn text(diff: &Diff, extent: Extent, palette: &Palette) -> String {
    let Palette { heading, faint, .. } = palette;
    let mut out = String::new();
    for changed in shown(diff, extent) {
        let _ = writeln!(out, "{heading}{}{heading:#}", printable(&title(changed)));
        let (rows, rest) = rows(changed, extent);
        let width = rows.iter().map(|row| row.lines.len()).max().unwrap_or(0);
        for row in rows {
            out += "  ";
            cell(&mut out, row.kind.name(), if row.kind.is_loss() { palette.bad } else { palette.good }, 14);
            cell(&mut out, &row.lines, *faint, width + 2);
            let _ = writeln!(out, "{}", printable(&row.text));
        }
        for line in rest.into_iter().chain([costs(&diff.columns, &changed.totals)]) {
            let _ = writeln!(out, "  {faint}{line}{faint:#}");
        }
        out.push('\n');
    }
    tables(diff, extent).iter().for_each(|table| table.text(&mut out, palette));
    let style = if diff.has_loss() { palette.bad } else { palette.good };
    let _ = writeln!(out, "{style}{}{style:#}", conclusion(diff));
    out + &omission(diff, extent)
}

pub fn markdown_report(diff: &Diff, extent: Extent) -> String {
    let mut out = format!("## Memory ordering\n\n**{}**\n\n", conclusion(diff));
    for changed in shown(diff, extent) {
        let _ = writeln!(out, "### {}\n", markdown(&title(changed)));
        let (rows, rest) = rows(changed, extent);
        let mut table = Table::new(["change", "where", "ordering"]);
        for row in rows {
            let kind = Cell::toned(row.kind.name(), if row.kind.is_loss() { Tone::Bad } else { Tone::Good });
            table.rows.push(vec![kind, Cell::plain(row.lines), Cell::plain(row.text)]);
        }
        table.markdown(&mut out);
        for line in rest.into_iter().chain([costs(&diff.columns, &changed.totals)]) {
            let _ = writeln!(out, "{}\n", markdown(&line));
        }
    }
    tables(diff, extent).iter().for_each(|table| table.markdown(&mut out));
    out + &omission(diff, extent)
}

pub fn json(diff: &Diff) -> Value {
    let by_target = |totals: &Both<Vec<Totals>>| -> Map<String, Value> {
        let entry = |(index, column): (usize, &Column)| {
            (column.target.name.to_owned(), json!({"old": totals[0][index], "new": totals[1][index]}))
        };
        diff.columns.iter().enumerate().map(entry).collect()
    };
    let name = |method: MethodRef| json!({"class": method.class.dotted(), "name": method.name.as_str(), "descriptor": method.descriptor.as_str()});
    let action = |action: Reached| {
        let (line, through) = (Some(action.line).filter(|&line| line != 0), action.through.map(name));
        json!({"action": action.effect.to_string(), "line": line, "through": through})
    };
    let change = |change: &Change| {
        let [old, new] = change.actions.map(|side| side.map(action));
        json!({"kind": change.kind.name(), "old": old, "new": new})
    };
    let method = |changed: &Changed| {
        let ([old, new], changes) = (changed.names.map(|side| side.map(name)), changed.changes.iter().map(change));
        json!({"old": old, "new": new, "changes": changes.collect::<Value>(), "targets": by_target(&changed.totals)})
    };
    json!({
        "weakened": diff.has_loss(),
        "strategy": diff.columns[0].strategy.name(),
        "methods": diff.methods.iter().map(method).collect::<Value>(),
        "targets": by_target(&diff.totals),
    })
}

fn shown(diff: &Diff, extent: Extent) -> &[Changed] {
    match extent {
        Extent::Worst(most) => &diff.methods[..most.min(diff.methods.len())],
        Extent::Full => &diff.methods,
    }
}

fn omission(diff: &Diff, extent: Extent) -> String {
    match diff.methods.len() - shown(diff, extent).len() {
        0 => String::new(),
        rest => format!("Not shown: {}. Add --method CLASS.NAME or --full.\n", methods(rest)),
    }
}

fn methods(number: usize) -> String {
    format!("{} method{}", grouped(number as u64), if number == 1 { "" } else { "s" })
}

fn conclusion(diff: &Diff) -> String {
    let losers = || diff.methods.iter().filter(|changed| changed.worst().is_loss());
    let (lost, deleted) = (losers().count(), losers().filter(|changed| changed.names[1].is_none()).count());
    let gained = diff.methods.len() - lost;
    let deleted = if deleted == 0 { String::new() } else { format!(" ({} by being deleted)", grouped(deleted as u64)) };
    match (lost, gained) {
        (0, 0) => format!("No ordering changed in {}.", methods(diff.selected)),
        (0, _) => format!("No ordering was weakened or removed, and {} gained one.", methods(gained)),
        (_, 0) => format!("{} lost an ordering{deleted}.", methods(lost)),
        _ => format!("{} lost an ordering{deleted}, and {} more gained one.", methods(lost), grouped(gained as u64)),
    }
}

fn title(changed: &Changed) -> String {
    let note = match changed.names {
        [Some(old), Some(new)] if old.class != new.class => format!(", which was {}", words::signature(old)),
        [Some(old), Some(new)] if old != new => format!(", which was {}", words::unqualified_signature(old)),
        [Some(_), None] => ", deleted".to_owned(),
        [None, _] => ", new".to_owned(),
        _ => String::new(),
    };
    words::signature(changed.method()) + &note
}

/// The rows of a method, and a line for those that there is no room for.
fn rows(changed: &Changed, extent: Extent) -> (Vec<Row>, Option<String>) {
    let place = |change: &Change| change.actions[1].or(change.actions[0]).expect("a change has at least one action");
    let told = |action: Reached| match action.through {
        Some(callee) => format!("{} in {}", action.effect, words::short_name(callee)),
        None => action.effect.to_string(),
    };
    let mut groups: Vec<(Kind, String, Vec<Reached>)> = Vec::new();
    for change in &changed.changes {
        let subject = match (change.actions, place(change).through) {
            ([Some(old), Some(new)], _) => format!("{} → {}", told(old), told(new)),
            (_, Some(callee)) => format!("call {}: ", words::short_name(callee)),
            (_, None) => told(place(change)),
        };
        match groups.iter_mut().find(|group| (group.0, &group.1) == (change.kind, &subject)) {
            Some(group) => group.2.push(place(change)),
            None => groups.push((change.kind, subject, vec![place(change)])),
        }
    }
    let most = if extent == Extent::Full { usize::MAX } else { MOST_ROWS };
    let rest = groups.split_off(groups.len().min(most)).len();
    let row = |(kind, mut text, actions): (Kind, String, Vec<Reached>)| {
        if matches!(kind, Kind::Removed | Kind::Added) && actions[0].through.is_some() {
            text += &words::first_few(actions.iter().map(|action| action.effect.to_string()));
        } else if actions.len() > 1 {
            let _ = write!(text, " ({} times)", actions.len());
        }
        let lines = match actions[0].line {
            0 => String::new(),
            line => format!("{}line {line}", if kind == Kind::Removed { "old " } else { "" }),
        };
        Row { kind, lines, text }
    };
    (groups.into_iter().map(row).collect(), (rest > 0).then(|| format!("and {}", count(rest, "more change"))))
}

fn costs(columns: &[Column], totals: &Both<Vec<Totals>>) -> String {
    let cost = |(index, column): (usize, &Column)| {
        let [old, new] = totals.each_ref().map(|totals| totals[index]);
        let accesses = match (old.ordered_accesses, new.ordered_accesses) {
            (old, new) if old == new => String::new(),
            (old, new) => format!(" (ordering accesses {old} → {new})"),
        };
        format!("{} {} → {}{accesses}", column.target.name, old.instructions, new.instructions)
    };
    format!("barrier instructions: {}", columns.iter().enumerate().map(cost).collect::<Vec<String>>().join(", "))
}

fn tables(diff: &Diff, extent: Extent) -> Vec<Table> {
    if diff.methods.is_empty() {
        return Vec::new();
    }
    let mut totals = table::titled("in the changed methods", &diff.columns);
    let mut push = |name: &str, measure: fn(&Totals) -> usize| {
        let cells =
            diff.totals[0].iter().zip(&diff.totals[1]).map(|(old, new)| format!("{} → {}", measure(old), measure(new)));
        totals.rows.push([name.to_owned()].into_iter().chain(cells).map(Cell::plain).collect());
    };
    push("barrier instructions", |totals| totals.instructions);
    push("ordering accesses", |totals| totals.ordered_accesses);
    let is_cut = shown(diff, extent).len() < diff.methods.len();
    is_cut.then(|| ranking(diff)).into_iter().chain([totals]).collect()
}

/// The classes with the most methods that lost an ordering.
fn ranking(diff: &Diff) -> Table {
    let mut classes = std::collections::BTreeMap::<_, [usize; 4]>::new();
    for changed in &diff.methods {
        classes.entry(changed.method().class).or_default()[changed.worst() as usize] += 1;
    }
    let mut classes: Vec<_> = classes.into_iter().collect();
    classes.sort_by_key(|&(_, [weakened, removed, strengthened, added])| {
        Reverse((weakened + removed, strengthened + added))
    });
    let mut table = Table::new(["methods, by their worst change"].into_iter().chain(Kind::ALL.map(Kind::name)));
    let rest = classes.split_off(classes.len().min(MOST_CLASSES));
    classes.into_iter().for_each(|(class, counts)| table.push(&class.dotted(), counts.into_iter()));
    if !rest.is_empty() {
        let sums = (0..Kind::ALL.len()).map(|kind| rest.iter().map(|(_, counts)| counts[kind]).sum());
        table.push(&count(rest.len(), "other class"), sums);
    }
    table
}
