//! Barriers and access modes that prevent an execution.
//!
//! The witness is the one counterexample of the solver that `fix` uses. Here the choices are events, and not places in the source.

use super::cures::is_counted_by_several;
use super::{Remedy, RemedyKind, declarable, declare, declare_final, distinct};
use crate::check::{EventId, Kind, Model, Rule, Witness};
use crate::explain::order::{is_access, is_load, ordering, parts};
use crate::explain::words::{self, located, noun};
use crate::ir::{Mode, Ordering, Orderings};
use crate::remedy::{Choice, Cost, Counterexample, Flaw, Plan, Role, Setting, Solver};

/// The weakest settings under which the flaw is gone. `bears` says whether a choice bears on an event. `None` if there
/// are none, or if the weakest of all will do.
fn weakest(
    witness: &Witness,
    flaw: Flaw,
    choices: Vec<Vec<Setting>>,
    role: Role,
    bears: impl Fn(usize, EventId) -> bool,
) -> Option<Plan> {
    let roles = |id| (0..choices.len()).filter(|&choice| bears(choice, id)).map(|choice| (choice, role)).collect();
    let mut solver = Solver::default();
    solver.add(Counterexample::new(witness, witness.model, flaw, roles));
    choices.iter().for_each(|settings| solver.add_choice(Choice::new(settings.iter().copied())));
    let plan = solver.cheapest(&mut |plan| plan.iter().map(|setting| Cost::from(setting.strength())).sum()).ok()?;
    plan.iter().zip(&choices).any(|(setting, settings)| *setting != settings[0]).then_some(plan)
}

/// Changes to the source that make Java forbid a witness of its own.
pub fn in_java(witness: &Witness) -> Vec<Remedy> {
    let Some(cycle) = witness.cycle_forbidden_by(Model::Sc) else { return Vec::new() };
    let is_variable = |&id: &EventId| witness[id].variable.is_some() && witness[id].word().is_none();
    let mut accesses: Vec<EventId> = cycle.edges.iter().map(|edge| edge.from).filter(is_variable).collect();
    accesses.iter_mut().for_each(|id| *id = parts(witness, *id)[0]);
    accesses.sort();
    accesses.dedup();
    let volatile = fewest_volatile(witness, &accesses, Flaw::Happens);
    let modes = weakest_modes(witness, &accesses);
    let adds_nothing = volatile.is_some() && modes.iter().all(|&(_, mode)| mode == Mode::Volatile);
    let change = |&(id, mode): &(EventId, Mode)| {
        let is_update = parts(witness, id).iter().any(|&part| witness[part].kind == Kind::UpdateWrite);
        let way = if is_update { format!("{} mode", mode.name()) } else { mode.accessor(!is_load(&witness[id])) };
        format!("{way} for {}", located(witness, id))
    };
    // The library's accesses are not the user's to change.
    let is_open = !modes.is_empty() && modes.iter().all(|&(id, _)| !witness[id].is_internal);
    let modes = (is_open && !adds_nothing)
        .then(|| Remedy::of_changes(RemedyKind::Modes, "Use", "access mode", distinct(modes.iter().map(change))));
    let sees_default = |&&id: &&EventId| is_load(&witness[id]) && witness[id].source.is_none();
    let as_final = accesses.iter().filter(sees_default).find_map(|&load| declare_final(witness, load));
    as_final.into_iter().chain(volatile.map(|fields| declare(&fields, ""))).chain(modes).collect()
}

/// The fewest among the fields of these accesses that are enough once they are volatile.
pub fn fewest_volatile<'a>(witness: &'a Witness, accesses: &[EventId], flaw: Flaw) -> Option<Vec<&'a str>> {
    let mut fields = distinct(accesses.iter().filter_map(|&id| declarable(witness, id)));
    let firsts =
        witness.variables.iter().filter_map(|variable| Some((variable.field.as_deref()?, *variable.writes.first()?)));
    for (counter, _) in firsts.filter(|&(_, store)| is_counted_by_several(witness, store)) {
        fields.retain(|&field| field != counter);
    }
    let choices = vec![vec![Setting::Mode(Mode::Plain), Setting::Mode(Mode::Volatile)]; fields.len()];
    let plan =
        weakest(witness, flaw, choices, Role::Sets, |choice, id| declarable(witness, id) == Some(fields[choice]))?;
    let mut fields: Vec<&str> =
        fields.into_iter().zip(plan).filter(|it| it.1.mode() == Some(Mode::Volatile)).map(|it| it.0).collect();
    fields.sort_unstable();
    Some(fields)
}

fn weakest_modes(witness: &Witness, accesses: &[EventId]) -> Vec<(EventId, Mode)> {
    let old = |id: EventId| if witness[id].mode.is_plain() { Mode::Plain } else { witness[id].mode };
    let settings = |&id: &EventId| {
        let has = |loads: bool| parts(witness, id).iter().any(|&part| is_load(&witness[part]) == loads);
        let modes = [
            (old(id), true),
            (Mode::Opaque, true),
            (Mode::Acquire, has(true)),
            (Mode::Release, has(false)),
            (Mode::Volatile, true),
        ];
        let settings = modes.into_iter().filter(|it| it.1).map(|it| Setting::Mode(it.0));
        settings.filter(|setting| setting.covers(Setting::Mode(old(id)))).collect()
    };
    let bears = |choice: usize, id: EventId| parts(witness, id)[0] == accesses[choice];
    let plan =
        weakest(witness, Flaw::Happens, accesses.iter().map(settings).collect(), Role::Sets, bears).unwrap_or_default();
    accesses
        .iter()
        .zip(plan)
        .filter_map(|(&id, setting)| Some((id, setting.mode().filter(|&mode| mode != old(id))?)))
        .collect()
}

/// The cheapest barriers, or under `java` fences, that make the witness's own model forbid it.
pub fn barriers(witness: &Witness) -> Option<Remedy> {
    let model = witness.model;
    let edges = witness.cycle_forbidden_by(Model::Sc)?.edges.into_iter().filter(|edge| edge.rule == Rule::ProgramOrder);
    let pairs = edges.map(|edge| (edge.from, parts(witness, edge.to)[0]));
    let mut pairs: Vec<(EventId, EventId)> = pairs
        .filter(|&(first, second)| first < second && is_access(&witness[first]) && is_access(&witness[second]))
        .collect();
    pairs.sort();
    let choices: Vec<Orderings> = match model.target() {
        Some(target) => target.instructions.iter().map(|instruction| instruction.orders).collect(),
        None => vec![Orderings::ACQUIRE, Orderings::RELEASE, Orderings::ALL],
    };
    let settings: Vec<Setting> = [Orderings::NONE].into_iter().chain(choices).map(Setting::Fence).collect();
    let plan = weakest(witness, Flaw::Happens, vec![settings; pairs.len()], Role::Precedes, |choice, id| {
        pairs[choice].1 == id
    })?;
    let kinds: Vec<Orderings> = plan.into_iter().map(Setting::orderings).collect();
    let change = |(&(first, second), &kinds): (&(EventId, EventId), &Orderings)| {
        let kind: Ordering = ordering(&witness[first], &witness[second]);
        let name = words::barrier(model, kinds);
        let name =
            if model == Model::Java { format!("VarHandle.{name}()") } else { format!("{name} ({})", kind.name()) };
        format!("{name} between the {} and {}", noun(witness, first), located(witness, second))
    };
    let changes = distinct(pairs.iter().zip(&kinds).filter(|(_, kinds)| !kinds.is_empty()).map(change));
    let is_inside = |(&(first, second), kinds): (&(EventId, EventId), &Orderings)| {
        !kinds.is_empty() && witness.operation(first).is_some() && witness[first].call == witness[second].call
    };
    match model {
        Model::Java if pairs.iter().zip(&kinds).any(is_inside) => None,
        Model::Java => Some(Remedy::of_changes(RemedyKind::Barriers, "Add", "fence", changes)),
        _ => Some(Remedy::of_changes(RemedyKind::Barriers, &format!("On {}, add", model.name()), "barrier", changes)),
    }
}
