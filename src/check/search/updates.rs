//! Lost updates: a thread reads a variable and stores what it computes from that, over another thread's write.
//!
//! One writer, or writers that hold a lock from the read to the store, never show it.

use rustc_hash::FxHashMap;

use super::tally::Problem;
use crate::check::action::{Action, Kind, Purpose, Tags, ThreadId};
use crate::check::graph::{Graph, Id};
use crate::check::machine::World;
use crate::check::naming::variable_name;
use crate::ir::MethodRef;
use crate::program::Trust;

/// The load, the store that is lost, and the store that replaces it.
pub fn lost_updates(graph: &Graph) -> impl Iterator<Item = [Id; 3]> {
    let has_rivals = |writes: &[Id]| {
        writes.windows(2).any(|pair| graph[pair[0]].thread != graph[pair[1]].thread && !graph[pair[1]].is(Tags::UPDATE))
    };
    let is_variable = |id: Id| graph[id].action().purpose == Purpose::Variable;
    graph.cells.iter().filter(move |cell| has_rivals(&cell.writes) && is_variable(cell.writes[0])).flat_map(
        move |cell| {
            // A thread's events have ascending ids.
            let mut accesses: Vec<Id> = cell.writes.iter().chain(&cell.reads).copied().collect();
            accesses.sort_unstable();
            let mut reads: FxHashMap<ThreadId, Vec<Id>> = FxHashMap::default();
            accesses.into_iter().filter_map(move |id| {
                let since_write = reads.entry(graph[id].thread).or_default();
                if graph[id].is(Tags::READ) {
                    since_write.push(id);
                    return None;
                }
                let (store, loads) = (graph[id].action(), std::mem::take(since_write));
                // A library's setter may look at the old value too, but the store is not computed from that.
                let is_setters = |load: Id| {
                    store.origin.within.is_some() && graph[load].action().origin.within == store.origin.within
                };
                let load = *loads.iter().rfind(|&&load| !is_setters(load)).filter(|_| store.kind == Kind::Write)?;
                let lost = graph.write_at(id, graph[id].rank - 1);
                let is_lost = graph.rank_seen(load)? + 1 < graph[id].rank
                    && graph[lost].thread != graph[id].thread
                    && graph.value(lost).bits != graph.value(load).bits;
                let is_computed =
                    || store.is_rewrite || loads.iter().any(|&it| store.dependencies.data.contains(graph[it].index));
                (is_lost && is_computed()).then_some([load, lost, id])
            })
        },
    )
}

/// Whether a method of the library only stores what it is given.
fn is_setter(method: MethodRef) -> bool {
    method.class.starts_with("java/util/") && (method.name.starts_with("set") || method.name == "lazySet")
}

/// Whether an update that this store loses is a finding.
pub fn is_inputs(world: &World, store: &Action) -> bool {
    world.classes.trust(store.origin.method.class) == Trust::Input
        && (!store.origin.trusted || store.origin.within.is_some_and(is_setter))
}

pub fn problems(graph: &Graph, world: &World) -> Vec<Problem> {
    let matters = |&[load, lost, store]: &[Id; 3]| {
        let action = graph[store].action();
        // Where the accesses race, that is the finding.
        let races = |first: Id, second: Id| {
            let are_atomic = graph[first].is(Tags::COHERENT) && graph[second].is(Tags::COHERENT);
            !are_atomic && !graph.happens_before(first, second)
        };
        is_inputs(world, action) && !races(load, lost) && !races(lost, store) && !world.allows_race(action)
    };
    let mut problems: Vec<Problem> = Vec::new();
    for [load, _, store] in lost_updates(graph).filter(matters) {
        let [load, store] = [load, store].map(|id| graph[id].action());
        let is_this = |known: &Problem| matches!(known, Problem::LostUpdate { lines, .. } if *lines == (load.origin, store.origin));
        if !problems.iter().any(is_this) {
            problems
                .push(Problem::LostUpdate { variable: Some(variable_name(store)), lines: (load.origin, store.origin) });
        }
    }
    problems
}
