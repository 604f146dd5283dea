//! Steers the machine to a witness, and checks that it gets there.

use super::frame::{Frame, Narrator};
use super::{Machine, Move};
use crate::check::{Event, EventId, Kind, Model, Witness};
use crate::explain::order::{Order, holds_loads, is_load, is_store};
use crate::explain::schedule::Schedule;
use crate::explain::steps::Steps;

/// The machine after each move that a reader would notice, or why it cannot make the execution.
pub fn replay(order: &Order, schedule: &Schedule, steps: &Steps) -> Result<Vec<Frame>, String> {
    let witness = order.witness;
    let by_compiler = schedule.reorderings.iter().filter(|pair| pair.needs_compiler && witness.model == Model::Java);
    let machine = Machine::new(order, by_compiler.map(|pair| pair.second).collect(), |core, variable| {
        is_warm(order, core, variable)
    });
    let routes = [with_late_loads(witness, schedule), schedule.events.clone()];
    let moves = routes.iter().find_map(|events| steer(machine.clone(), events)).ok_or_else(|| {
        let cause = if schedule.unseen.is_empty() {
            "runs the loads of one variable in order"
        } else {
            "shows each store to all other cores at once, but for invalidations that a barrier or an acquire would apply"
        };
        format!(
            "The simulated machine cannot produce this execution: it {cause}. Under {} that need not be so.",
            witness.model.name()
        )
    })?;
    Ok(Narrator::new(witness, schedule, steps).frames(machine, &moves))
}

/// A core starts with the lines whose initial value it reads or overwrites, and with those that a barrier or an
/// acquire will have to refresh.
fn is_warm(order: &Order, core: usize, variable: usize) -> bool {
    let events = &order.witness.threads[core].events;
    let refreshes =
        |event: &Event| order.acquires(event) || matches!(event.kind, Kind::Barrier(kinds) if holds_loads(kinds));
    let refreshed = events.iter().skip_while(|event| !is_load(event)).any(refreshes);
    let mut loads = events.iter().filter(|event| is_load(event)).enumerate();
    order.witness.variables[variable].writes.first().is_some_and(|store| store.thread == core)
        || loads
            .any(|(place, load)| load.variable == Some(variable) && (load.source.is_none() || (place > 0 && refreshed)))
}

/// The schedule with each load that passes a load put back in its place, to be served by a stale line.
fn with_late_loads(witness: &Witness, schedule: &Schedule) -> Vec<EventId> {
    let mut events = schedule.events.clone();
    for pair in schedule.reorderings.iter().rev() {
        if is_load(&witness[pair.first]) && is_load(&witness[pair.second]) && !pair.needs_compiler {
            events.retain(|&id| id != pair.second);
            let last = events.iter().rposition(|id| id.thread == pair.second.thread && id.index < pair.second.index);
            events.insert(last.map_or(0, |last| last + 1), pair.second);
        }
    }
    events
}

/// The moves that make events take effect in this order, if they are allowed and give the witness's values.
fn steer(machine: Machine, events: &[EventId]) -> Option<Vec<Move>> {
    let witness = machine.order.witness;
    let mut run = Run { machine, moves: Vec::new() };
    for &id in events {
        run.catch_up(id);
        let event = &witness[id];
        if let Some(variable) = event.variable.filter(|_| is_load(event) && !run.machine.empties_queue(id)) {
            let is_outdated = |machine: &Machine| {
                machine.caches.is_stale(id.thread, variable)
                    && machine.caches.cores[id.thread].lines[variable].value != event.source
            };
            while is_outdated(&run.machine) {
                run.try_move(Move::Apply(id.thread));
            }
        }
        run.try_move(Move::Execute(id));
        run.try_move(Move::Drain(id));
        if !run.machine.has_taken_effect(id) {
            return None;
        }
    }
    let Run { machine, moves } = run;
    let has_values = machine.loaded.iter().all(|(&id, &(value, _))| value == witness[id].source);
    (has_values && machine.stored.iter().eq(witness.variables.iter().map(|variable| &variable.writes))).then_some(moves)
}

struct Run<'a> {
    machine: Machine<'a>,
    moves: Vec<Move>,
}

impl Run<'_> {
    fn try_move(&mut self, step: Move) -> bool {
        let is_allowed = self.machine.allows(step);
        if is_allowed {
            self.machine.make(step);
            self.moves.push(step);
        }
        is_allowed
    }

    /// Runs the stores that an instruction passes into the buffer, so that it is out of order only if it must be.
    fn catch_up(&mut self, id: EventId) {
        let witness = self.machine.order.witness;
        let waiting: Vec<EventId> =
            self.machine.pending(id).filter(|other| !self.machine.executed.contains(other)).collect();
        let mut is_next = true;
        for other in waiting {
            let event = &witness[other];
            let is_forwarded = is_store(event) && event.variable == witness[id].variable;
            let has_no_effect = !is_load(event) && event.kind != Kind::UpdateWrite;
            is_next &= has_no_effect && (is_next || is_forwarded) && self.try_move(Move::Execute(other));
        }
    }
}
