//! What would have prevented an execution. All advice comes from [`remedies`].
//!
//! - `ordering` tries barriers and access modes on the witness itself.
//! - `cures` knows the usual cure for what no ordering mends.

mod cures;
mod ordering;

use serde::Serialize;

#[cfg(test)]
pub use self::ordering::barriers;
use super::causes::Cause;
use super::order::is_store;
use crate::check::{EventId, Kind, Witness};
use crate::display::list;
use crate::ir::Mode;
use crate::remedy::Counterexample;

#[derive(PartialEq, Serialize)]
pub struct Remedy {
    pub kind: RemedyKind,
    pub text: String,
    /// The parts of the remedy. All are needed.
    pub changes: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum RemedyKind {
    Final,
    Volatile,
    Modes,
    Barriers,
    /// Keeping other threads out.
    Exclusion,
    /// Looking again, in a loop.
    Retry,
    /// Waking or releasing a thread that would wait for ever.
    Release,
}

impl Remedy {
    pub fn is_more_than_ordering(&self) -> bool {
        matches!(self.kind, RemedyKind::Exclusion | RemedyKind::Retry | RemedyKind::Release)
    }

    fn new(kind: RemedyKind, text: impl Into<String>) -> Remedy {
        Remedy { kind, text: text.into(), changes: Vec::new() }
    }

    /// `what` is a noun in the singular.
    fn of_changes(kind: RemedyKind, verb: &str, what: &str, changes: Vec<String>) -> Remedy {
        let text = match changes.len() {
            1 => format!("{verb} this {what}:"),
            2 => format!("{verb} both of these {what}s:"),
            _ => format!("{verb} all of these {what}s:"),
        };
        Remedy { kind, text, changes }
    }
}

/// An execution that someone wants rid of.
pub struct Case<'a> {
    pub witness: &'a Witness,
    pub causes: &'a [Cause],
    /// Whether the threads only take turns.
    pub is_interleaving: bool,
    /// One with the same outcome under `java`. A change to the source that satisfied one CPU might fail on the next.
    pub in_java: Option<&'a Witness>,
}

/// Each is enough by itself.
pub fn remedies(case: &Case) -> Vec<Remedy> {
    let mut remedies = cures::for_case(case);
    if !case.is_interleaving {
        remedies.extend(
            case.in_java.filter(|witness| Counterexample::can_be(witness)).into_iter().flat_map(ordering::in_java),
        );
        remedies.extend(Counterexample::can_be(case.witness).then(|| ordering::barriers(case.witness)).flatten());
    }
    remedies.sort_by_key(|remedy| remedy.kind != RemedyKind::Final);
    remedies.dedup_by(|later, earlier| later.kind == earlier.kind && later.kind == RemedyKind::Final);
    distinct(remedies.into_iter())
}

fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.fold(Vec::new(), |mut kept, item| {
        if !kept.contains(&item) {
            kept.push(item);
        }
        kept
    })
}

fn declare(fields: &[&str], because: &str) -> Remedy {
    let fields = list(fields.iter().map(|&field| field.to_owned()));
    Remedy::new(RemedyKind::Volatile, format!("Declare {fields} volatile{because}."))
}

/// For an access to a field that only a constructor sets.
fn declare_final(witness: &Witness, id: EventId) -> Option<Remedy> {
    let field =
        witness.variables.get(witness[id].variable?).filter(|variable| variable.could_be_final)?.field.as_ref()?;
    let text = format!("Declare {field} final: whoever sees the object then sees what its constructor stored there.");
    Some(Remedy::new(RemedyKind::Final, text))
}

/// The field that an access is to, if `volatile` on its declaration would change the access.
fn declarable(witness: &Witness, id: EventId) -> Option<&str> {
    let (event, variable) = (&witness[id], &witness.variables[witness[id].variable?]);
    let would_change = event.mode == Mode::Plain && event.is_direct && !event.is_internal && !variable.is_volatile;
    variable.field.as_deref().filter(|_| would_change)
}

/// The stores that are computed from their own variable in two steps, as by `count++`. Volatile leaves those broken.
fn increments(witness: &Witness, variable: usize) -> impl Iterator<Item = EventId> {
    witness.variables[variable].writes.iter().copied().filter(move |&store| {
        let mut operands = witness[store].data.iter().map(|&index| &witness[EventId { index, ..store }]);
        witness[store].kind == Kind::Write && operands.any(|load| load.variable == Some(variable) && !is_store(load))
    })
}
