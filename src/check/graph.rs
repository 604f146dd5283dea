//! An execution graph: events, the write that each read sees, and the order of each location's writes.

use std::ops::Index as IndexOp;
use std::sync::Arc;

use smallvec::SmallVec;

use super::action::{Action, Index, Kind, Location, Purpose, Tags};
use super::machine::{Datum, MAX_THREADS, Next, Node};

/// The place of an event in the order in which events were added.
pub type Id = u16;

pub const NONE: Id = Id::MAX;
/// The source of a read that sees what the location held before any write.
pub const INITIAL: Id = Id::MAX - 1;

#[derive(Clone)]
pub struct Event {
    pub node: Arc<Node>,
    pub tags: Tags,
    pub thread: u8,
    pub index: Index,
    pub previous: Id,
    pub next: Id,
    /// The write that a read sees, the start before a beginning, or the end before a join.
    pub source: Id,
    pub cell: u16,
    /// A write's place in coherence order, from 1. For a choice, the way taken.
    pub rank: u16,
    /// No event of its thread past this index depends on it.
    pub last_dependent: Index,
}

impl Event {
    pub fn action(&self) -> &Action {
        &self.node.action
    }

    pub fn is(&self, tags: Tags) -> bool {
        self.tags.has(tags)
    }

    /// Whether it is a read that another thread's write could reach.
    pub fn is_shared_read(&self) -> bool {
        self.is(Tags::READ) && self.cell != NONE
    }

    pub fn source(&self) -> Option<Id> {
        (self.source < INITIAL).then_some(self.source)
    }
}

/// The accesses to one location.
#[derive(Clone)]
pub struct Cell {
    pub location: Location,
    /// In coherence order.
    pub writes: SmallVec<[Id; 8]>,
    pub reads: SmallVec<[Id; 8]>,
}

#[derive(Clone)]
pub struct Strand {
    pub last: Id,
    /// The event that started it, unless the test did.
    pub start: Id,
    /// What it does after `last`. `None` until that is worked out, or if the thread does not exist.
    pub next: Option<Next>,
}

/// How many events of each thread happen before an event, or are it.
pub type Clock = [Index; MAX_THREADS];

#[derive(Clone, Default)]
pub struct Graph {
    pub events: Vec<Event>,
    pub cells: Vec<Cell>,
    pub threads: Vec<Strand>,
    /// One for each event, where the model needs them. See `happens_before`.
    pub clocks: Option<Vec<Clock>>,
}

impl IndexOp<Id> for Graph {
    type Output = Event;

    fn index(&self, id: Id) -> &Event {
        &self.events[usize::from(id)]
    }
}

impl Graph {
    pub fn ids(&self) -> std::ops::Range<Id> {
        0..self.events.len() as Id
    }

    pub fn event_mut(&mut self, id: Id) -> &mut Event {
        &mut self.events[usize::from(id)]
    }

    pub fn strand_mut(&mut self, thread: u8) -> &mut Strand {
        let length = self.threads.len().max(usize::from(thread) + 1);
        self.threads.resize(length, Strand { last: NONE, start: NONE, next: None });
        &mut self.threads[usize::from(thread)]
    }

    pub fn cell(&self, id: Id) -> Option<&Cell> {
        self.cells.get(usize::from(self[id].cell))
    }

    /// The events of a thread after this one.
    pub fn after(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(id), |&id| Some(self[id].next).filter(|&next| next != NONE)).skip(1)
    }

    /// This event and those before it in its thread, latest first. Empty for [`NONE`].
    pub fn back_from(&self, id: Id) -> impl Iterator<Item = Id> {
        let exists = |id: Id| (id != NONE).then_some(id);
        std::iter::successors(exists(id), move |&id| exists(self[id].previous))
    }

    /// Adds a thread's next event. A read has no source yet, and a write no place in coherence order.
    pub fn push(&mut self, thread: u8, node: Arc<Node>) -> Id {
        let id = self.events.len() as Id;
        let strand = self.strand_mut(thread);
        strand.next = None;
        let previous = std::mem::replace(&mut strand.last, id);
        let index = if previous == NONE { 0 } else { self[previous].index + 1 };
        if previous != NONE {
            self.event_mut(previous).next = id;
        }
        let tags = node.action.tags();
        let cell = node.action.location.map_or(NONE, |location| self.cell_of(location));
        if cell != NONE && tags.has(Tags::READ) {
            self.cells[usize::from(cell)].reads.push(id);
        }
        let on = &node.action.dependencies;
        if let Some(&earliest) =
            [&on.address, &on.data, &on.control].iter().filter_map(|on| on.as_slice().first()).min()
        {
            let mut earlier = previous;
            while earlier != NONE && self[earlier].index >= earliest {
                let event = self.event_mut(earlier);
                if [&on.address, &on.data, &on.control].iter().any(|on| on.contains(event.index)) {
                    event.last_dependent = index;
                }
                earlier = event.previous;
            }
        }
        let (next, source) = (NONE, NONE);
        self.events.push(Event { node, tags, thread, index, previous, next, source, cell, rank: 0, last_dependent: 0 });
        if let Some(clocks) = &mut self.clocks {
            clocks.push([0; MAX_THREADS]);
        }
        self.set_clock(id);
        id
    }

    fn cell_of(&mut self, location: Location) -> u16 {
        let known = self.cells.iter().rposition(|cell| cell.location == location);
        known.unwrap_or_else(|| {
            self.cells.push(Cell { location, writes: SmallVec::new(), reads: SmallVec::new() });
            self.cells.len() - 1
        }) as u16
    }

    pub fn set_source(&mut self, id: Id, source: Id) {
        self.event_mut(id).source = source;
        self.set_clock(id);
    }

    /// Puts a write in coherence order after `rank - 1` others, moving it if it is there already.
    pub fn set_rank(&mut self, id: Id, rank: u16) {
        let (cell, old) = (usize::from(self[id].cell), self[id].rank);
        let writes = &mut self.cells[cell].writes;
        if old != 0 {
            writes.remove(usize::from(old) - 1);
        }
        writes.insert(usize::from(rank) - 1, id);
        for (rank, &write) in (1..).zip(writes.iter()) {
            self.events[usize::from(write)].rank = rank;
        }
    }

    /// The rank of the write that a read sees, which is 0 for the initial value.
    pub fn rank_seen(&self, read: Id) -> Option<u16> {
        match self[read].source {
            NONE => None,
            INITIAL => Some(0),
            write => Some(self[write].rank),
        }
    }

    /// The writes that come after this write, or after the one that this read sees.
    pub fn later_writes(&self, id: Id) -> &[Id] {
        let rank =
            if self[id].is(Tags::READ) { self.rank_seen(id) } else { Some(self[id].rank).filter(|&rank| rank != 0) };
        self.cell(id).zip(rank).map_or(&[], |(cell, rank)| &cell.writes[usize::from(rank)..])
    }

    /// What a read gives or a write stores.
    pub fn value(&self, id: Id) -> &Datum {
        match self[id].source {
            INITIAL => &self[id].action().initial,
            NONE => &self[id].action().value,
            write => &self[write].action().value,
        }
    }

    /// Whether every change in what a read gives would change what a later write of its thread stores.
    /// Another read of the location could change with it and cancel it, as in `k = x; y = k - x`.
    pub fn copies(&self, write: Id, read: Id) -> bool {
        let on = &self[write].action().dependencies;
        let is_twin = |&other: &Id| {
            other != read
                && self[other].thread == self[read].thread
                && self[other].action().purpose != Purpose::HighHalf
                && on.data.contains(self[other].index)
        };
        on.copied == Some(self[read].index) && !self.cell(read).is_some_and(|cell| cell.reads.iter().any(is_twin))
    }

    /// Marks the events that lead to this one by program order and by reading, and the event itself.
    pub fn prefix(&self, id: Id) -> Vec<bool> {
        let mut marked = vec![false; self.events.len()];
        let mut pending: SmallVec<[Id; 16]> = SmallVec::from_elem(id, 1);
        while let Some(latest) = pending.pop() {
            for id in self.back_from(latest) {
                if std::mem::replace(&mut marked[usize::from(id)], true) {
                    break;
                }
                pending.extend(self[id].source());
            }
        }
        marked
    }

    /// Whether edges of any sort lead from an event back to it. If none do, no model can object to it.
    pub fn lies_on_cycle(&self, id: Id) -> bool {
        // Each thread is reached from some event on.
        let mut reached = [Index::MAX; MAX_THREADS];
        let mut pending: SmallVec<[Id; 32]> = self.later_writes(id).iter().copied().take(1).collect();
        while let Some(first) = pending.pop() {
            let (thread, index) = (self[first].thread, self[first].index);
            if thread == self[id].thread {
                return true;
            }
            let known = reached[usize::from(thread)];
            reached[usize::from(thread)] = known.min(index);
            for from in std::iter::once(first).chain(self.after(first)).take(known.saturating_sub(index).into()) {
                let reads_it = |&other: &Id| self[other].source == from;
                let later = self.later_writes(from).first().copied();
                pending.extend(later.filter(|&later| self[later].thread != thread || self[later].index < index));
                match self.cell(from) {
                    Some(cell) if self[from].is(Tags::WRITE) => {
                        pending.extend(cell.reads.iter().copied().filter(reads_it))
                    }
                    None if self[from].is(Tags::THREAD) => pending.extend(self.ids().filter(reads_it)),
                    _ => {}
                }
            }
        }
        false
    }

    /// The graph of the events that are kept, which must be a prefix of each thread, and each one's
    /// new id. A read whose write goes is left with no source.
    pub fn restrict(&self, keep: impl Fn(Id) -> bool) -> (Graph, Vec<Id>) {
        let mut count = 0;
        let renamed: Vec<Id> = (self.ids().map(&keep))
            .map(|is_kept| {
                count += Id::from(is_kept);
                if is_kept { count - 1 } else { NONE }
            })
            .collect();
        let rename = |id: Id| if id < INITIAL { renamed[usize::from(id)] } else { id };
        let survivors = |ids: &[Id]| ids.iter().map(|&id| rename(id)).filter(|&id| id != NONE).collect();
        let kept = || self.ids().filter(|&id| rename(id) != NONE);

        let mut events = Vec::with_capacity(self.events.len() + 8);
        events.extend(kept().map(|id| &self[id]).map(|event| Event {
            previous: rename(event.previous),
            next: rename(event.next),
            source: rename(event.source),
            ..event.clone()
        }));
        let cells: Vec<Cell> = (self.cells.iter())
            .map(|cell| Cell {
                location: cell.location,
                writes: survivors(&cell.writes),
                reads: survivors(&cell.reads),
            })
            .collect();
        for (rank, &write) in cells.iter().flat_map(|cell| (1..).zip(&cell.writes)) {
            events[usize::from(write)].rank = rank;
        }
        let threads = self.threads.iter().map(|strand| {
            let first_gone = self.back_from(strand.last).take_while(|&id| rename(id) == NONE).last();
            let (last, next) = match first_gone {
                Some(gone) => (self[gone].previous, Some(Next::Act(self[gone].node.clone()))),
                None => (strand.last, strand.next.clone()),
            };
            let exists = strand.start == NONE || rename(strand.start) != NONE;
            Strand { last: rename(last), start: rename(strand.start), next: next.filter(|_| exists) }
        });
        let clocks = self.clocks.as_ref().map(|clocks| kept().map(|id| clocks[usize::from(id)]).collect());
        (Graph { events, cells, threads: threads.collect(), clocks }, renamed)
    }

    /// The last event of a thread, if it is the thread's end.
    pub fn end_of(&self, thread: u8) -> Option<Id> {
        let last = self.threads.get(usize::from(thread))?.last;
        (last != NONE && self[last].action().kind == Kind::End).then_some(last)
    }

    /// The updates whose write does not come straight after the one that they read.
    pub fn broken_updates(&self) -> impl Iterator<Item = Id> {
        let is_broken = |id: Id| self.rank_seen(self[id].previous).is_some_and(|seen| self[id].rank != seen + 1);
        self.ids().filter(move |&id| self[id].is(Tags::UPDATE) && self[id].cell != NONE && is_broken(id))
    }
}
