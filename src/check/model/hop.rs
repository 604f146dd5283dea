//! The basic steps from one event of a graph to another.

use super::Rule;
use crate::check::action::{Dependencies, Index, Kind, Location, Tags};
use crate::check::graph::{Graph, Id, NONE};
use crate::check::machine::Role;
use crate::classfile::descriptor;
use crate::ir::Mode;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Hop {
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
    /// From a freeze to the reads that it protects: of the object's final fields, and of what is reached through those.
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
    /// From a read to the writes that would hide the one that it sees.
    HidingWrite,
}

impl Hop {
    /// Whether it can lead from an event that was just added to an older one.
    pub fn leads_back(self) -> bool {
        self >= Hop::NextWrite
    }

    /// An event from which it leads anywhere has one of these tags.
    pub fn leaves(self) -> Tags {
        match self {
            Hop::Is(tags) => tags,
            Hop::IsNot(_) | Hop::Edge(_) | Hop::Next => Tags::EVENT,
            Hop::Launch => Tags::THREAD,
            Hop::Frozen => Tags::FREEZE,
            Hop::SameLocation | Hop::SeesLater | Hop::LaterWriteOfOther => Tags::ACCESS,
            Hop::Address | Hop::Data | Hop::Control | Hop::Dereference | Hop::Copy => Tags::READ,
            Hop::MissedWrite | Hop::HidingWrite => Tags::READ,
            Hop::ReadBy | Hop::ReadByOther | Hop::ReadByOwn | Hop::NextWrite => Tags::WRITE,
        }
    }

    /// Whether it depends on what its target reads, or on its target's place in coherence order.
    pub fn is_communication(self) -> bool {
        self >= Hop::ReadBy || self == Hop::SeesLater
    }

    /// `from` has one of the tags that the step [`leaves`](Hop::leaves).
    #[inline(always)]
    pub fn follow(self, graph: &Graph, from: Id, targets: &mut Vec<Id>) {
        let event = &graph[from];
        match self {
            Hop::Is(tags) if !event.is(tags) => {}
            Hop::IsNot(tags) if event.tags.has_any(tags) => {}
            Hop::Is(_) | Hop::IsNot(_) | Hop::Edge(_) => targets.push(from),
            Hop::Next if event.next == NONE => {}
            Hop::Next => targets.push(event.next),
            Hop::Address | Hop::Data | Hop::Control | Hop::Dereference | Hop::Copy
                if event.last_dependent <= event.index => {}
            _ => self.follow_far(graph, from, targets),
        }
    }

    fn follow_far(self, graph: &Graph, from: Id, targets: &mut Vec<Id>) {
        let event = &graph[from];
        let is_own = |id: Id| graph[id].thread == event.thread;
        let is_own_and_later = |&id: &Id| is_own(id) && graph[id].index > event.index;
        let reads = || graph.cell(from).map_or(&[][..], |cell| &cell.reads).iter().copied();
        let later_writes = || graph.later_writes(from).iter().copied();
        let dependents = |on: fn(&Dependencies, Index) -> bool| {
            let near = graph.after(from).take((event.last_dependent - event.index) as usize);
            near.filter(move |&id| on(&graph[id].action().dependencies, event.index))
        };
        match self {
            Hop::Launch => targets.extend(graph.launched_by(from)),
            Hop::SameLocation => {
                let writes = graph.cell(from).into_iter().flat_map(|cell| &cell.writes).copied();
                targets.extend(writes.chain(reads()).filter(is_own_and_later));
            }
            Hop::SeesLater => {
                let sees_later = |&id: &Id| later_writes().any(|later| later == graph[id].source && !is_own(later));
                targets.extend(reads().filter(is_own_and_later).filter(sees_later));
            }
            Hop::Address => targets.extend(dependents(|on, read| on.address.contains(read))),
            Hop::Data => targets.extend(dependents(|on, read| on.data.contains(read))),
            Hop::Control => targets.extend(dependents(|on, read| on.control.contains(read))),
            Hop::Dereference => targets.extend(dependents(|on, read| on.base == Some(read))),
            Hop::Copy => {
                targets.extend(dependents(|on, read| on.copied == Some(read)).filter(|&id| graph.copies(id, from)))
            }
            Hop::Frozen => targets.extend(frozen(graph, from)),
            Hop::ReadBy => targets.extend(graph.readers(from)),
            Hop::ReadByOther => targets.extend(graph.readers(from).filter(|&id| !is_own(id))),
            Hop::ReadByOwn => targets.extend(graph.readers(from).filter(|&id| is_own(id))),
            Hop::NextWrite | Hop::MissedWrite => targets.extend(later_writes().next()),
            Hop::LaterWriteOfOther => targets.extend(later_writes().filter(|&id| !is_own(id))),
            Hop::HidingWrite => targets.extend(later_writes().filter(|&later| hides(graph, later, event.source, from))),
            Hop::Is(_) | Hop::IsNot(_) | Hop::Edge(_) | Hop::Next => unreachable!("`follow` takes these itself"),
        }
    }
}

/// Whether a plain read that comes after `later` can no longer see `earlier`, which precedes it in
/// coherence order. A write hides none that races with it (JLS 17.4.5), except from a library that
/// races on purpose, and counts on what every JVM does once the race is over.
pub fn hides(graph: &Graph, later: Id, earlier: Id, read: Id) -> bool {
    graph.events.get(earlier as usize).is_none_or(|event| {
        graph.happens_before(earlier, later)
            || (graph[read].action().origin.trusted && graph.happens_before(earlier, read))
            || (event.is(Tags::COHERENT) && graph[later].is(Tags::COHERENT))
    })
}

fn frozen(graph: &Graph, freeze: Id) -> Vec<Id> {
    let action = graph[freeze].action();
    let Some(object) = action.holder.as_deref() else { return Vec::new() };
    let class = action.initial.object.as_ref().and_then(|mirror| match mirror.role {
        Role::Mirror(typed) => descriptor::class_of(&typed),
        _ => None,
    });
    let is_final = action.mode == Mode::Final;
    let slots = (0..).zip(&object.shape.fields).filter(|(_, field)| !is_final || Some(field.class) == class);
    let cells = slots.filter_map(|(slot, _)| graph.find_cell(Location { object: object.id, slot }));
    let reads = cells.flat_map(|cell| &graph.cells[cell as usize].reads).copied();
    let is_protected =
        |&read: &Id| graph[read].is(Tags::FINAL.when(is_final)) && came_after(graph, freeze, object.id, read, 0);
    let (mut protected, mut next): (Vec<Id>, usize) = (reads.filter(is_protected).collect(), 0);
    while let Some(&read) = protected.get(next) {
        let mut through = Vec::new();
        Hop::Dereference.follow(graph, read, &mut through);
        through.retain(|&access| graph[access].is(Tags::READ) && !has_other_path(graph, freeze, access, &protected));
        protected.extend(through);
        next += 1;
    }
    protected
}

/// Whether a thread already had the object that it accesses by a way that no final field guards. A JVM may take
/// the access to go that way (the dereference chain of JLS 17.5.1).
fn has_other_path(graph: &Graph, freeze: Id, access: Id, protected: &[Id]) -> bool {
    let object = graph[access].action().holder.as_ref().map_or(0, |holder| holder.id);
    let ids = &graph.threads[usize::from(graph[access].thread)].ids;
    let base = |&id: &Id| graph[id].action().dependencies.base.map(|index| ids[index as usize]);
    let is_guarded = |read: Id| {
        std::iter::successors(Some(read), base).any(|read| graph[read].is(Tags::FINAL) || protected.contains(&read))
            || graph[read].source().is_some_and(|write| graph.happens_before(freeze, write))
    };
    graph.back_from(graph[access].previous).filter(|&id| graph[id].is_shared_read()).any(|id| {
        let is_through = graph[id].action().location.is_some_and(|location| location.object == object);
        let gives_it = graph.value(id).object.as_ref().is_some_and(|given| given.id == object);
        (is_through && base(&id).is_none() && graph[id].action().mode == Mode::Plain) || (gives_it && !is_guarded(id))
    })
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
