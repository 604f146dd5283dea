//! What is said of a structure: its operations, and how far its scenarios were searched.

use serde_json::{Value, json};

use super::{Remark, RemarkKind, abridged};
use crate::check::Extent;
use crate::display::{Cell, Table, grouped, list};
use crate::harness::structure::Reach;

const LONGEST_LIST: usize = 400;

/// The bounds of a pass.
pub fn bounds(extent: &Extent) -> Option<Remark> {
    let row = |(Reach { lengths, before }, scenarios): &(Reach, u64)| {
        let calls = lengths.iter().map(usize::to_string).collect::<Vec<String>>().join(" + ");
        let before = if *before == 0 { "none".to_owned() } else { format!("up to {before}") };
        [lengths.len().to_string(), calls, before, grouped(*scenarios)].map(Cell::plain).into()
    };
    let mut table = Table::new(["threads", "racing calls", "calls before", "scenarios"]);
    table.rows = extent.reaches.iter().map(row).collect();
    let beyond = extent.scenarios.saturating_sub(extent.reaches.iter().map(|reach| reach.1).sum());
    let more = (beyond > 0)
        .then(|| format!("{} larger ones were tried too; --threads and --calls widen the bounds", grouped(beyond)));
    let details =
        more.into_iter().chain(extent.cut_short.iter().map(|cause| format!("a larger one was cut short: {cause}")));
    let remark = Remark::new(RemarkKind::Fact, "bounds", "these scenarios were searched to the end".to_owned());
    (extent.shown.is_none() && !table.rows.is_empty()).then(|| Remark {
        table: Some(table),
        details: details.collect(),
        ..remark
    })
}

/// The methods that were called, and those that were not, by reason.
pub fn operations(extent: &Extent) -> Vec<Remark> {
    let on = extent.construction.as_ref().map(|made| format!(", on {made}")).unwrap_or_default();
    let called = abridged(&list(extent.operations.clone()), LONGEST_LIST) + &on;
    let mut skipped: Vec<&(String, String)> = extent.skipped.iter().collect();
    skipped.sort_by_key(|(_, reason)| reason);
    let skipped = skipped.chunk_by(|one, other| one.1 == other.1).map(|alike| {
        Remark::new(
            RemarkKind::Fact,
            "skipped",
            format!("{}: {}", list(alike.iter().map(|it| it.0.clone())), alike[0].1),
        )
    });
    [Remark::new(RemarkKind::Fact, "operations", called)].into_iter().chain(skipped).collect()
}

pub fn json(extent: &Extent) -> Value {
    let reach = |(reach, scenarios): &(Reach, u64)| json!({"calls": reach.lengths, "before": reach.before, "scenarios": scenarios});
    json!({
        "construction": extent.construction,
        "operations": extent.operations,
        "skipped": extent.skipped.iter().map(|(method, reason)| json!({"method": method, "reason": reason})).collect::<Value>(),
        "bounds": extent.reaches.iter().map(reach).collect::<Value>(),
        "scenarios": extent.scenarios,
        "cut_short": extent.cut_short,
        "scenario": extent.shown.as_ref().map(|shown| &shown.text),
        "test": extent.shown.as_ref().and_then(|shown| shown.source.as_ref().ok()),
    })
}
