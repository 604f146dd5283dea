//! What would have prevented an execution.
//!
//! Barriers and access modes are tried on the witness itself: as strong as can be at first, then each as weak as
//! it can be while the model still refuses the execution.

use std::cmp::Reverse;

use serde::Serialize;

use super::causes::Cause;
use super::order::{is_access, is_load, ordering, parts};
use super::words::{self, list, located, noun};
use crate::check::{EventId, Kind, Model, Purpose, Rule, Witness};
use crate::ir::{Mode, Ordering, Orderings};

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
    Volatile,
    Modes,
    Barriers,
    /// Keeping other threads out.
    Exclusion,
    Retry,
}

impl Remedy {
    fn new(kind: RemedyKind, text: String) -> Remedy {
        Remedy { kind, text, changes: Vec::new() }
    }
}

/// Changes to the source that make Java forbid a witness of its own.
pub fn in_java(witness: &Witness) -> Vec<Remedy> {
    let Some(cycle) = witness.cycle_forbidden_by(Model::Sc) else { return Vec::new() };
    let is_variable = |&id: &EventId| witness[id].variable.is_some() && witness[id].word().is_none();
    let mut accesses: Vec<EventId> = cycle.edges.iter().map(|edge| edge.from).filter(is_variable).collect();
    accesses.iter_mut().for_each(|id| *id = parts(witness, *id)[0]);
    accesses.sort();
    accesses.dedup();
    let volatile = fewest_volatile(witness, &accesses, |changed| !changed.is_allowed_by(Model::Java));
    let modes = weakest_modes(witness, &accesses);
    let adds_nothing = volatile.is_some() && modes.iter().all(|&(_, mode)| mode == Mode::Volatile);
    let change = |&(id, mode): &(EventId, Mode)| {
        let method = match (
            parts(witness, id).iter().any(|&part| witness[part].kind == Kind::UpdateWrite),
            is_load(&witness[id]),
        ) {
            (true, _) => return format!("{} mode for {}", mode.name(), located(witness, id)),
            (false, true) => "get",
            (false, false) => "set",
        };
        let (initial, rest) = mode.name().split_at(1);
        format!("{method}{}{rest} for {}", initial.to_uppercase(), located(witness, id))
    };
    let modes = (!modes.is_empty() && !adds_nothing).then(|| Remedy {
        changes: distinct(modes.iter().map(change)),
        ..Remedy::new(RemedyKind::Modes, "Use stronger access modes:".to_owned())
    });
    volatile.map(|fields| declare(&fields, "")).into_iter().chain(modes).collect()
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
    Remedy::new(
        RemedyKind::Volatile,
        format!("Declare {} volatile{because}.", list(fields.iter().map(|&field| field.to_owned()))),
    )
}

/// The field that an access is to, if `volatile` on its declaration would change the access.
fn declarable(witness: &Witness, id: EventId) -> Option<&str> {
    let event = &witness[id];
    witness.variables[event.variable?]
        .field
        .as_deref()
        .filter(|_| event.mode == Mode::Plain && event.line.within.is_none())
}

/// A least set, among the fields of these accesses, that is enough once they are volatile.
fn fewest_volatile<'a>(
    witness: &'a Witness,
    accesses: &[EventId],
    is_enough: impl Fn(&Witness) -> bool,
) -> Option<Vec<&'a str>> {
    let suffices = |fields: &[&str]| {
        let mut changed = witness.clone();
        let declared = witness.ids().filter(|&id| declarable(witness, id).is_some_and(|field| fields.contains(&field)));
        declared.for_each(|id| changed[id].mode = Mode::Volatile);
        !fields.is_empty() && is_enough(&changed)
    };
    let mut fields = distinct(accesses.iter().filter_map(|&id| declarable(witness, id)));
    if !suffices(&fields) {
        return None;
    }
    for field in fields.clone() {
        let rest: Vec<&str> = fields.iter().copied().filter(|&other| other != field).collect();
        if suffices(&rest) {
            fields = rest;
        }
    }
    fields.sort_unstable();
    Some(fields)
}

fn weakest_modes(witness: &Witness, accesses: &[EventId]) -> Vec<(EventId, Mode)> {
    let mut changed = witness.clone();
    let mut forbids_with = |ids: &[EventId], mode: Mode| {
        ids.iter().flat_map(|&id| parts(witness, id)).for_each(|part| changed[part].mode = mode);
        !changed.is_allowed_by(Model::Java)
    };
    if !forbids_with(accesses, Mode::Volatile) {
        return Vec::new();
    }
    let weakest = |&id: &EventId| {
        let old = witness[id].mode;
        let fits = |mode: Mode| {
            let has = |loads: bool| parts(witness, id).iter().any(|&part| is_load(&witness[part]) == loads);
            match mode {
                Mode::Opaque => old.is_plain(),
                Mode::Acquire => old < Mode::Acquire && has(true),
                Mode::Release => old < Mode::Acquire && has(false),
                _ => true,
            }
        };
        let stronger =
            [Mode::Opaque, Mode::Acquire, Mode::Release, Mode::Volatile].into_iter().filter(|&mode| fits(mode));
        let mode = [old].into_iter().chain(stronger).find(|&mode| forbids_with(&[id], mode))?;
        (mode != old).then_some((id, mode))
    };
    accesses.iter().filter_map(weakest).collect()
}

/// The cheapest barriers, or under `java` fences, that make the witness's own model forbid it.
pub fn barriers(witness: &Witness) -> Option<Remedy> {
    let model = witness.model;
    let edges = witness.cycle_forbidden_by(Model::Sc)?.edges.into_iter().filter(|edge| edge.rule == Rule::ProgramOrder);
    let pairs = edges.map(|edge| (edge.from, parts(witness, edge.to)[0]));
    let mut pairs: Vec<(EventId, EventId)> = pairs
        .filter(|&(first, second)| first < second && is_access(&witness[first]) && is_access(&witness[second]))
        .collect();
    // Later ones first, so that inserting one does not move the rest.
    pairs.sort_by_key(|&pair| Reverse(pair));
    let forbids = |kinds: &[Orderings]| {
        let mut changed = witness.clone();
        let wanted = pairs.iter().zip(kinds).filter(|(_, kinds)| !kinds.is_empty());
        wanted.for_each(|(&(_, second), &kinds)| changed.insert_barrier(second, kinds));
        !changed.is_allowed_by(model)
    };
    let mut kinds = vec![Orderings::ALL; pairs.len()];
    if !forbids(&kinds) {
        return None;
    }
    let choices: Vec<Orderings> = match model.target() {
        Some(target) => target.instructions.iter().map(|instruction| instruction.orders).collect(),
        None => vec![Orderings::ACQUIRE, Orderings::RELEASE, Orderings::ALL],
    };
    for place in 0..pairs.len() {
        for &choice in [Orderings::NONE].iter().chain(&choices) {
            kinds[place] = choice;
            if forbids(&kinds) {
                break;
            }
        }
    }
    let change = |(&(first, second), &kinds): (&(EventId, EventId), &Orderings)| {
        let kind: Ordering = ordering(&witness[first], &witness[second]);
        let name = words::barrier(model, kinds);
        let name =
            if model == Model::Java { format!("VarHandle.{name}()") } else { format!("{name} ({})", kind.name()) };
        format!("{name} between the {} and {}", noun(witness, first), located(witness, second))
    };
    let changes = distinct(pairs.iter().zip(&kinds).rev().filter(|(_, kinds)| !kinds.is_empty()).map(change));
    let text =
        if model == Model::Java { "Add fences:".to_owned() } else { format!("On {}, these barriers:", model.name()) };
    Some(Remedy { changes, ..Remedy::new(RemedyKind::Barriers, text) })
}

/// For what no order of accesses explains. A lost update needs more than the cure of its race, and a race
/// is cured by itself.
pub fn for_causes(witness: &Witness, causes: &[Cause], is_interleaving: bool) -> Vec<Remedy> {
    let is_lost_update = |cause: &&Cause| matches!(cause, Cause::LostUpdate { .. });
    let lost_update = causes.iter().find(is_lost_update).filter(|_| is_interleaving);
    let race = causes.iter().find(|cause| matches!(cause, Cause::Race { .. }));
    let chosen: Vec<&Cause> = match lost_update.or(race) {
        Some(cause) => vec![cause],
        None => causes.iter().filter(|cause| !is_lost_update(cause)).collect(),
    };
    let deadlock = for_deadlock(witness).filter(|_| race.is_none());
    distinct(chosen.into_iter().filter_map(|&cause| for_cause(witness, cause)).chain(deadlock))
}

fn for_cause(witness: &Witness, cause: Cause) -> Option<Remedy> {
    let not_plain = |load: EventId, because: &str| match declarable(witness, load) {
        Some(field) => declare(&[field], &format!(", or access it in opaque mode: {because}")),
        None => Remedy::new(
            RemedyKind::Modes,
            format!("Use opaque mode or stronger for {}: {because}.", located(witness, load)),
        ),
    };
    Some(match cause {
        Cause::Reordered(_) | Cause::Unseen { .. } => return None,
        Cause::Spurious(id) => Remedy::new(
            RemedyKind::Retry,
            format!("Repeat the call at {} in a loop, until its purpose is met.", witness[id].line),
        ),
        Cause::Torn { high } => not_plain(high, "such accesses are never split"),
        Cause::Hoisted { load, .. } => not_plain(load, "such a load is made each time round"),
        Cause::LostUpdate { load, .. } if witness[load].line.within.is_some() => Remedy::new(
            RemedyKind::Exclusion,
            format!("Hold one lock around {}, or use a method that is atomic.", witness[load].line),
        ),
        Cause::LostUpdate { load, .. } => {
            let text = format!(
                "Make {} and the store that follows one step, with a lock or an atomic update such as getAndAdd. \
                 Volatile is not enough.",
                located(witness, load)
            );
            Remedy::new(RemedyKind::Exclusion, text)
        }
        Cause::Race { first, second } => {
            let others: Vec<EventId> =
                witness.ids().filter(|&id| witness[id].variable != witness[first].variable).collect();
            match (
                fewest_volatile(witness, &others, |changed| changed.are_ordered(first, second)),
                declarable(witness, first),
            ) {
                (Some(fields), _) => declare(&fields, ": happens-before then orders the two accesses"),
                (None, Some(field)) => declare(&[field], ", or hold one lock around both accesses"),
                (None, None) => Remedy::new(RemedyKind::Exclusion, "Hold one lock around both accesses.".to_owned()),
            }
        }
    })
}

/// If threads wait in a circle, each for a monitor that the next one holds.
fn for_deadlock(witness: &Witness) -> Option<Remedy> {
    let holder = |thread: &usize| {
        let last = witness.threads[*thread].events.iter().rfind(|event| is_access(event))?;
        last.source.filter(|_| last.purpose == Purpose::Lock && is_load(last)).map(|lock| lock.thread)
    };
    let count = witness.threads.len();
    let is_circle = (0..count).any(|thread| std::iter::successors(Some(thread), holder).nth(count).is_some());
    is_circle
        .then(|| Remedy::new(RemedyKind::Exclusion, "Take the monitors in the same order in every thread.".to_owned()))
}
