//! Which accesses an execution races, whatever their modes.
//!
//! A test has phases: what `main` does before it starts a thread, or after it has joined it or waited for a latch or a
//! future, does not overlap with that thread. An access is raced if it overlaps with another thread's access to the same
//! variable, and some write of that variable does too. Locks and atomics make no phases, since they are what is tested.

use smallvec::{SmallVec, smallvec};

use crate::check::action::{Action, Index, Kind, Purpose, Tags};
use crate::check::graph::{Graph, Id};
use crate::check::machine::World;
use crate::ir::Point;

/// For each thread, how many of its events belong to an earlier phase.
type Clock = SmallVec<[Index; 8]>;

/// Those that are not `known` yet, and the fences next to raced accesses.
pub fn raced(world: &World, graph: &Graph, known: impl Fn(Point) -> bool) -> Vec<Point> {
    let is_access = |id: Id| graph[id].is(Tags::ACCESS) && is_variable(graph[id].action());
    let is_fence = |id: Id| matches!(graph[id].action().kind, Kind::Barrier(_));
    let fences = |id: Id| {
        let action = graph[id].action();
        action
            .point()
            .filter(|_| is_fence(id))
            .into_iter()
            .chain(action.passed.iter().flat_map(|it| it.iter().copied()))
    };
    let access = |id: Id| graph[id].action().point().filter(|_| is_access(id));
    if graph.ids().all(|id| access(id).into_iter().chain(fences(id)).all(&known)) {
        return Vec::new();
    }
    let (clocks, mut is_raced) = (clocks(graph), vec![false; graph.events.len()]);
    for cell in graph.cells.iter().filter(|cell| cell.writes.first().is_some_and(|&write| is_access(write))) {
        let mut by_thread: Vec<Vec<Id>> = vec![Vec::new(); graph.threads.len()];
        cell.writes.iter().chain(&cell.reads).for_each(|&id| by_thread[usize::from(graph[id].thread)].push(id));
        by_thread.iter_mut().for_each(|ids| ids.sort_unstable_by_key(|&id| graph[id].index));
        let overlaps = |&id: &Id| {
            let own = usize::from(graph[id].thread);
            by_thread.iter().enumerate().filter(|&(thread, _)| thread != own).any(|(thread, ids)| {
                let first = ids.get(ids.partition_point(|&other| graph[other].index < clocks[id as usize][thread]));
                first.is_some_and(|&other| clocks[other as usize][own] <= graph[id].index)
            })
        };
        // A new race on such a variable would go unseen.
        if cell.writes.iter().any(overlaps) && !world.allows_race(graph[cell.writes[0]].action()) {
            cell.writes.iter().chain(&cell.reads).for_each(|id| is_raced[*id as usize] = overlaps(id));
        }
    }
    let mut points: Vec<Point> = Vec::new();
    for strand in &graph.threads {
        let (mut follows_race, mut pending) = (false, Vec::new());
        for &id in &strand.ids {
            pending.extend(fences(id));
            if is_access(id) {
                let is_raced = is_raced[id as usize];
                points.extend(pending.drain(..).filter(|_| follows_race || is_raced));
                points.extend(access(id).filter(|_| is_raced));
                follows_race = is_raced;
            }
        }
        points.extend(pending.into_iter().filter(|_| follows_race));
    }
    points
}

fn is_variable(action: &Action) -> bool {
    matches!(action.purpose, Purpose::Variable | Purpose::HighHalf | Purpose::LowHalf) && action.location.is_some()
}

fn clocks(graph: &Graph) -> Vec<Clock> {
    let mut clocks: Vec<Clock> = vec![smallvec![0; graph.threads.len()]; graph.events.len()];
    let mut has_changed = true;
    // A read may have been added before the write that it sees.
    while std::mem::take(&mut has_changed) {
        for id in graph.ids() {
            let event = &graph[id];
            let mut clock = clocks.get(event.previous as usize).unwrap_or(&clocks[id as usize]).clone();
            if let Some(source) = event.source().filter(|_| event.is(Tags::THREAD) || is_signal(event.action())) {
                clock.iter_mut().zip(&clocks[source as usize]).for_each(|(own, &other)| *own = other.max(*own));
            }
            clock[usize::from(event.thread)] = event.index + 1;
            has_changed |= clocks[id as usize] != clock;
            clocks[id as usize] = clock;
        }
    }
    clocks
}

/// Whether a read is the library's way to wait for another thread, other than for a lock.
fn is_signal(action: &Action) -> bool {
    let class = action.origin.within.unwrap_or(action.origin.method).class;
    let concurrent = class.strip_prefix("java/util/concurrent/");
    class == "java/lang/Thread"
        || concurrent.is_some_and(|rest| !rest.starts_with("locks/") && !rest.starts_with("atomic/"))
}
