//! Data races (JLS 17.4.5): conflicting accesses, one of them plain, that happens-before does not order.

use std::cell::LazyCell;

use rustc_hash::FxHashMap;

use super::Worker;
use super::tally::{Problem, RacingAccess};
use crate::check::action::{Purpose, Tags, ThreadId};
use crate::check::graph::{Cell, Graph, Id};
use crate::check::model::BEFORE_FINAL_READ;
use crate::check::naming::variable_name;
use crate::check::{Limit, LimitKind};
use crate::ir::Basic;

/// Of a variable with more accesses than this, one execution gives only the first few races.
const MANY_ACCESSES: usize = 1024;

const STAMPED_LOCK: &str = "java/util/concurrent/locks/StampedLock";

fn is_suspect(graph: &Graph, id: Id) -> bool {
    let action = graph[id].action();
    action.mode.is_plain() && (!action.origin.trusted || action.origin.is_noted) && action.purpose != Purpose::LowHalf
}

/// Whether happens-before orders the writes, and each read between two of them.
fn is_ordered(graph: &Graph, cell: &Cell) -> bool {
    let is_between = |&read: &Id| {
        graph[read].source().is_none_or(|write| graph.happens_before(write, read))
            && graph.later_writes(read).first().is_none_or(|&write| graph.happens_before(read, write))
    };
    cell.writes.windows(2).all(|pair| graph.happens_before(pair[0], pair[1])) && cell.reads.iter().all(is_between)
}

/// Each write, and an access that is unordered with it, of which one is suspect.
fn unordered_pairs<'a>(graph: &'a Graph, cell: &'a Cell) -> impl Iterator<Item = (Id, Id)> {
    let mut writes: FxHashMap<(ThreadId, bool), Vec<Id>> = FxHashMap::default();
    cell.writes.iter().for_each(|&id| writes.entry((graph[id].thread, is_suspect(graph, id))).or_default().push(id));
    let writes = std::rc::Rc::new(writes);
    cell.writes.iter().chain(&cell.reads).flat_map(move |&other| {
        let is_plain = is_suspect(graph, other);
        let rivals = writes.iter().filter(|(key, _)| key.0 != graph[other].thread && (key.1 || is_plain));
        // Of one thread's writes, some happen before the access, and some after it.
        let unordered = rivals.flat_map(|(_, own)| {
            let rest = &own[own.partition_point(|&write| graph.happens_before(write, other))..];
            rest.iter().take_while(|&&write| !graph.happens_before(other, write)).take(MANY_ACCESSES)
        });
        unordered.map(|&write| (write, other)).collect::<Vec<(Id, Id)>>()
    })
}

/// For each event, the `StampedLock` that goes on to validate it if it is a read, or whose write lock it is under.
fn under_stamped_lock(graph: &Graph) -> Vec<Option<u64>> {
    let call = |id: Id| {
        let called = graph[id].action().origin.within;
        called.filter(|called| called.class.starts_with(STAMPED_LOCK))
    };
    let mut marked = vec![None; graph.events.len()];
    for strand in &graph.threads {
        let (mut is_writing, mut unvalidated, mut lock) = (false, Vec::new(), None);
        for &id in &strand.ids {
            let holder = graph[id]
                .action()
                .holder
                .as_ref()
                .filter(|it| it.shape.fields.iter().any(|field| field.class == STAMPED_LOCK));
            lock = holder.map(|holder| holder.id).or(lock);
            match call(id).map(|called| (called.class, called.name.as_str())) {
                Some(_) if holder.is_none() => {}
                Some((_, name)) if name == "validate" || name.starts_with("tryConvert") => {
                    unvalidated.drain(..).for_each(|read: Id| marked[read as usize] = lock);
                    is_writing = if name == "validate" { is_writing } else { name.ends_with("WriteLock") };
                }
                Some((class, name)) => {
                    unvalidated.clear();
                    let is_view = class.ends_with("View") && !class.contains("Read") && name != "unlock";
                    is_writing = is_view || name.starts_with("writeLock") || name == "tryWriteLock";
                }
                None if graph[id].is(Tags::READ) => unvalidated.push(id),
                None => marked[id as usize] = lock.filter(|_| is_writing),
            }
        }
    }
    marked
}

/// Whether an opaque or stronger read could see half of this plain write, which the model leaves out.
fn could_tear(graph: &Graph, cell: &Cell, write: Id) -> bool {
    let action = graph[write].action();
    let basic = action.holder.as_ref().and_then(|holder| holder.shape.basic(action.slot));
    let differs = |other: u64| {
        let changed = other ^ action.value.bits;
        changed >> 32 != 0 && changed << 32 != 0
    };
    matches!(basic, Some(Basic::Long | Basic::Double))
        && action.mode.is_plain()
        && cell.reads.iter().any(|&read| graph[read].is(Tags::COHERENT))
        && (differs(action.initial.bits) || cell.writes.iter().any(|&other| differs(graph.value(other).bits)))
}

impl Worker<'_> {
    pub fn races(&mut self, graph: &Graph) -> Vec<Problem> {
        let mut races = Vec::new();
        if graph.clocks.is_none() {
            return races;
        }
        // Each execution is a possible witness.
        if self.search.wants_witnesses {
            self.seen_races.clear();
        }
        let stamped = LazyCell::new(|| under_stamped_lock(graph));
        let has_freezes = LazyCell::new(|| graph.events.iter().any(|event| event.is(Tags::FREEZE)));
        let is_raced = |cell: &&Cell| {
            cell.writes.iter().chain(&cell.reads).any(|&id| is_suspect(graph, id)) && !is_ordered(graph, cell)
        };
        for cell in graph.cells.iter().filter(is_raced) {
            let most = if cell.writes.len() + cell.reads.len() > MANY_ACCESSES { MANY_ACCESSES } else { usize::MAX };
            let (mut frozen, mut counted): (FxHashMap<Id, Vec<bool>>, usize) = Default::default();
            for (write, other) in unordered_pairs(graph, cell) {
                let access = |id: Id| {
                    let action = graph[id].action();
                    RacingAccess { origin: action.origin, mode: action.mode, writes: graph[id].is(Tags::WRITE) }
                };
                let pair = (access(write), access(other));
                let mut is_frozen = || {
                    let after = || BEFORE_FINAL_READ.after(graph, &mut self.marks, write, &cell.reads);
                    *has_freezes && frozen.entry(write).or_insert_with(after)[other as usize]
                };
                if !self.seen_races.contains(&pair) {
                    let is_validated =
                        || stamped[write as usize].is_some_and(|lock| stamped[other as usize] == Some(lock));
                    if !pair.1.writes && (is_validated() || is_frozen()) {
                        continue;
                    }
                    self.seen_races.insert(pair);
                    let action = graph[write].action();
                    if self.search.machine.is_java && could_tear(graph, cell, write) {
                        let cause = "an opaque or stronger read could see half of this plain write";
                        self.tally.limits.insert((Limit::new(LimitKind::Unexplored, cause), action.origin));
                    }
                    if !self.search.machine.world.allows_race(action) {
                        races.push(Problem::race(variable_name(action), pair));
                    }
                }
                counted += 1;
                if counted >= most {
                    break;
                }
            }
        }
        races
    }
}
