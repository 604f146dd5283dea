//! Tells whether an execution is one that the JLS would forbid although `java` allows it.
//!
//! In JLS 17.4.4 a volatile write synchronises with every later read of its variable. In `java`, as on POWER,
//! it does so only with the reads that see it, or that see an update which follows from it.

use super::action::{Purpose, Tags};
use super::graph::{Cell, Graph, Id};

pub const EARLIER_VOLATILE_WRITE: &str = "it lets a volatile read synchronise with every earlier write of the variable, \
    and jfence only with the write that the read sees";

fn is_volatile(graph: &Graph, id: Id) -> bool {
    graph[id].is(Tags::VOLATILE) && graph[id].action().purpose == Purpose::Variable
}

/// The variables in which one thread's write simply replaces another's volatile one.
fn overwritten(graph: &Graph) -> impl Iterator<Item = &Cell> {
    let replaces = |pair: &[Id]| {
        graph[pair[0]].thread != graph[pair[1]].thread
            && is_volatile(graph, pair[0])
            && !graph[pair[1]].is(Tags::UPDATE)
    };
    graph.cells.iter().filter(move |cell| graph.clocks.is_some() && cell.writes.windows(2).any(replaces))
}

pub fn is_possible(graph: &Graph) -> bool {
    overwritten(graph).next().is_some()
}

fn leads_to(graph: &Graph, first: Id, second: Id) -> bool {
    overwritten(graph).any(|cell| {
        let write = cell.writes.iter().find(|&&write| is_volatile(graph, write) && graph.happens_before(first, write));
        let follows = |&read: &Id| {
            is_volatile(graph, read)
                && write.is_some_and(|&write| graph.rank_seen(read) > Some(graph[write].rank))
                && graph.happens_before(read, second)
        };
        write.is_some() && cell.reads.iter().any(follows)
    })
}

/// Whether the JLS orders two accesses that race here.
pub fn orders(graph: &Graph, first: Id, second: Id) -> bool {
    leads_to(graph, first, second) || leads_to(graph, second, first)
}

/// Whether a plain read misses a write that the JLS puts before it.
pub fn has_stale_read(graph: &Graph) -> bool {
    let is_stale = |read: Id| {
        let is_plain = graph[read].is_shared_read() && !graph[read].is(Tags::COHERENT);
        is_plain && graph.later_writes(read).first().is_some_and(|&write| leads_to(graph, write, read))
    };
    is_possible(graph) && graph.ids().any(is_stale)
}
