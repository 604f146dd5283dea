//! The basic steps from one event of a graph to another.

use super::Rule;
use crate::check::action::{Dependencies, Index, Kind, Tags};
use crate::check::graph::{Graph, Id, NONE};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Step {
    Is(Tags),
    IsNot(Tags),
    /// Stays, and marks the start of an edge in an explanation.
    Edge(Rule),

    /// To the thread's next event.
    Next,
    /// From a start to its thread's beginning, and from an end to its joins.
    Launch,
    /// To the thread's later accesses of the same location.
    SameLocation,
    /// To the thread's later reads of the same location that see a later write of another thread.
    SeesLater,
    Address,
    Data,
    /// To the first event after a branch on this read.
    Control,
    /// To the accesses of the object that this read gave.
    Dereference,
    /// To the writes whose value changes whenever this read's does.
    Copy,
    /// From a freeze to the reads of the object's final fields that it protects.
    Frozen,

    ReadBy,
    ReadByOther,
    ReadByOwn,
    /// To the next write in coherence order.
    NextWrite,
    /// From a read to the write after the one that it sees.
    MissedWrite,
    /// To the writes of other threads that come after this write, or after the one that this read sees.
    LaterWriteOfOther,
    /// From a read to the writes that hide the one that it sees: those that it happens before.
    HidingWrite,
}

impl Step {
    /// Whether it can lead from an event that was just added to an older one.
    pub fn leaves_new_event(self, tags: Tags) -> bool {
        match self {
            Step::NextWrite => tags.has(Tags::WRITE),
            Step::MissedWrite | Step::HidingWrite => tags.has(Tags::READ),
            Step::LaterWriteOfOther => true,
            _ => false,
        }
    }

    /// Whether it depends on what its target reads, or on its target's place in coherence order.
    pub fn is_communication(self) -> bool {
        self >= Step::ReadBy || self == Step::SeesLater
    }

    #[inline]
    pub fn follow(self, graph: &Graph, from: Id, mut visit: impl FnMut(Id)) {
        let event = &graph[from];
        let is_own = |id: Id| graph[id].thread == event.thread;
        let reads = || graph.cell(from).map_or(&[][..], |cell| &cell.reads).iter().copied();
        let readers =
            || reads().take(if event.is(Tags::WRITE) { usize::MAX } else { 0 }).filter(|&id| graph[id].source == from);
        let later_writes = || graph.later_writes(from).iter().copied();
        let dependents = |on: fn(&Dependencies, Index) -> bool| {
            let near = graph.after(from).take(usize::from(event.last_dependent.saturating_sub(event.index)));
            near.filter(move |&id| on(&graph[id].action().dependencies, event.index))
        };
        match self {
            Step::Is(tags) if event.is(tags) => visit(from),
            Step::IsNot(tags) if !event.tags.has_any(tags) => visit(from),
            Step::Edge(_) => visit(from),
            Step::Next if event.next != NONE => visit(event.next),
            Step::Launch if event.is(Tags::THREAD) => {
                graph.ids().filter(|&id| graph[id].source == from).for_each(visit)
            }
            Step::SameLocation => {
                let accesses = graph.cell(from).into_iter().flat_map(|cell| cell.writes.iter().chain(&cell.reads));
                accesses.copied().filter(|&id| is_own(id) && graph[id].index > event.index).for_each(visit);
            }
            Step::SeesLater => {
                let sees_later = |id: Id| {
                    graph[id].source().is_some_and(|write| !is_own(write) && later_writes().any(|later| later == write))
                };
                reads().filter(|&id| is_own(id) && graph[id].index > event.index && sees_later(id)).for_each(visit);
            }
            Step::Address => dependents(|on, read| on.address.contains(read)).for_each(visit),
            Step::Data => dependents(|on, read| on.data.contains(read)).for_each(visit),
            Step::Control => dependents(|on, read| on.control.contains(read)).for_each(visit),
            Step::Dereference => dependents(|on, read| on.base == Some(read)).for_each(visit),
            Step::Copy => dependents(|on, read| on.copied == Some(read)).for_each(visit),
            Step::Frozen if event.is(Tags::FREEZE) => frozen(graph, from).for_each(visit),
            Step::ReadBy => readers().for_each(visit),
            Step::ReadByOther => readers().filter(|&id| !is_own(id)).for_each(visit),
            Step::ReadByOwn => readers().filter(|&id| is_own(id)).for_each(visit),
            Step::NextWrite if event.is(Tags::WRITE) => later_writes().take(1).for_each(visit),
            Step::MissedWrite if event.is(Tags::READ) => later_writes().take(1).for_each(visit),
            Step::LaterWriteOfOther => later_writes().filter(|&id| !is_own(id)).for_each(visit),
            Step::HidingWrite if event.is(Tags::READ) => {
                later_writes().filter(|&later| hides(graph, later, event.source)).for_each(visit);
            }
            Step::Is(_)
            | Step::IsNot(_)
            | Step::Next
            | Step::Launch
            | Step::Frozen
            | Step::NextWrite
            | Step::MissedWrite
            | Step::HidingWrite => {}
        }
    }
}

/// Whether a plain read that comes after `later` can no longer see `earlier`, which precedes it in
/// coherence order. Two plain writes that race hide nothing from each other (JLS 17.4.5).
pub fn hides(graph: &Graph, later: Id, earlier: Id) -> bool {
    graph.events.get(usize::from(earlier)).is_none_or(|event| {
        graph.happens_before(earlier, later) || (event.is(Tags::COHERENT) && graph[later].is(Tags::COHERENT))
    })
}

fn frozen(graph: &Graph, freeze: Id) -> impl Iterator<Item = Id> {
    let object = graph[freeze].action().holder.as_ref().map_or(0, |object| object.id);
    let fields = graph.cells.iter().filter(move |cell| cell.location.object == object);
    let reads = fields.flat_map(|cell| &cell.reads).copied();
    reads.filter(move |&read| graph[read].is(Tags::FINAL) && came_after(graph, freeze, object, read, 0))
}

/// Whether every reference to the object that a thread held at this event was published after the
/// freeze. These are the memory chains of JLS 17.5.1. One that leaked earlier spoils the rest.
fn came_after(graph: &Graph, freeze: Id, object: u64, at: Id, depth: usize) -> bool {
    if graph[at].thread == graph[freeze].thread {
        return graph[at].index > graph[freeze].index;
    }
    let gives_object = |id: Id| graph.value(id).object.as_ref().is_some_and(|given| given.id == object);
    let earlier = graph.back_from(graph[at].previous);
    let mut sources = earlier.filter_map(|id| match graph[id].action().kind {
        Kind::Read if gives_object(id) => graph[id].source(),
        _ => None,
    });
    let is_safe = |write: Id| depth < graph.threads.len() * 2 && came_after(graph, freeze, object, write, depth + 1);
    sources.next().is_some_and(is_safe) && sources.all(is_safe)
}
