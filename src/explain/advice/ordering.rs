//! Barriers and access modes that prevent an execution.
//!
//! They are tried on the witness itself: as strong as can be at first, then each as weak as it can be while the
//! model still refuses the execution.

use std::cmp::Reverse;

use super::cures::is_counted_by_several;
use super::{Remedy, RemedyKind, declarable, declare, declare_final, distinct};
use crate::check::{EventId, Kind, Model, Rule, Witness};
use crate::explain::order::{is_access, is_load, ordering, parts};
use crate::explain::words::{self, located, noun};
use crate::ir::{Mode, Ordering, Orderings};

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
    // The library's accesses are not the user's to change.
    let is_open = !modes.is_empty() && modes.iter().all(|&(id, _)| !witness[id].is_internal);
    let modes = (is_open && !adds_nothing)
        .then(|| Remedy::of_changes(RemedyKind::Modes, "Use", "access mode", distinct(modes.iter().map(change))));
    let sees_default = |&&id: &&EventId| is_load(&witness[id]) && witness[id].source.is_none();
    let as_final = accesses.iter().filter(sees_default).find_map(|&load| declare_final(witness, load));
    as_final.into_iter().chain(volatile.map(|fields| declare(&fields, ""))).chain(modes).collect()
}

/// A least set, among the fields of these accesses, that is enough once they are volatile.
pub fn fewest_volatile<'a>(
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
    let firsts =
        witness.variables.iter().filter_map(|variable| Some((variable.field.as_deref()?, *variable.writes.first()?)));
    for (counter, _) in firsts.filter(|&(_, store)| is_counted_by_several(witness, store)) {
        fields.retain(|&field| field != counter);
    }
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
    let is_inside = |(&(first, second), kinds): (&(EventId, EventId), &Orderings)| {
        !kinds.is_empty() && witness.operation(first).is_some() && witness[first].call == witness[second].call
    };
    match model {
        Model::Java if pairs.iter().zip(&kinds).any(is_inside) => None,
        Model::Java => Some(Remedy::of_changes(RemedyKind::Barriers, "Add", "fence", changes)),
        _ => Some(Remedy::of_changes(RemedyKind::Barriers, &format!("On {}, add", model.name()), "barrier", changes)),
    }
}
