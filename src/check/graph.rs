//! An execution graph: events, the write that each read sees, and the order of each location's writes.

use std::ops::Index as IndexOp;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::action::{Action, Index, Kind, Location, Purpose, Tags, ThreadId};
use super::happens_before::{Clock, Clocks};
use super::machine::{Datum, Next, Node};

/// The place of an event in the order in which events were added.
pub type Id = u32;

/// A place in [`Graph::cells`].
pub type CellId = u32;

/// A write's place in coherence order, from 1.
pub type Rank = u32;

pub const NONE: Id = Id::MAX;
/// The source of a read that sees what the location held before any write.
pub const INITIAL: Id = Id::MAX - 1;

#[derive(Clone)]
pub struct Event {
    pub node: Arc<Node>,
    pub tags: Tags,
    pub thread: ThreadId,
    pub index: Index,
    pub previous: Id,
    pub next: Id,
    /// The write that a read sees, the start before a beginning, or the end before a join.
    pub source: Id,
    pub cell: CellId,
    /// A write's place in coherence order, from 1. For a choice, the way taken.
    pub rank: Rank,
    /// No event of its thread past this index depends on it.
    pub last_dependent: Index,
    /// The latest fence of its thread before it that releases.
    pub release_fence: Id,
    pub clock: Clock,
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
    /// Its events, by index.
    pub ids: SmallVec<[Id; 12]>,
    /// The event that started it, unless the test did.
    pub start: Id,
    /// What it does after `last`. `None` until that is worked out, or if the thread does not exist.
    pub next: Option<Next>,
}

/// So many cells are quicker to look through than to hash.
const FEW_CELLS: usize = 16;

#[derive(Clone, Default)]
pub struct Graph {
    pub events: Vec<Event>,
    pub cells: Vec<Cell>,
    pub threads: Vec<Strand>,
    /// `None` unless the model needs them.
    pub clocks: Option<Clocks>,
    /// How many events were over when a long limit last ran out.
    pub settled: Id,
    /// Whether every read was added after the write that it sees.
    pub is_played: bool,
    joins: SmallVec<[Id; 8]>,
    /// Those after the first few.
    many_cells: FxHashMap<Location, CellId>,
}

impl IndexOp<Id> for Graph {
    type Output = Event;

    fn index(&self, id: Id) -> &Event {
        &self.events[id as usize]
    }
}

impl Graph {
    pub fn new(has_clocks: bool) -> Graph {
        Graph { clocks: has_clocks.then(Clocks::default), ..Graph::default() }
    }

    pub fn ids(&self) -> std::ops::Range<Id> {
        0..self.events.len() as Id
    }

    pub fn event_mut(&mut self, id: Id) -> &mut Event {
        &mut self.events[id as usize]
    }

    pub fn strand_mut(&mut self, thread: ThreadId) -> &mut Strand {
        while self.threads.len() <= usize::from(thread) {
            self.threads.push(Strand { last: NONE, ids: SmallVec::new(), start: NONE, next: None });
        }
        &mut self.threads[usize::from(thread)]
    }

    pub fn cell(&self, id: Id) -> Option<&Cell> {
        self.cells.get(self[id].cell as usize)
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
    pub fn push(&mut self, thread: ThreadId, node: Arc<Node>) -> Id {
        let id = self.events.len() as Id;
        let strand = self.strand_mut(thread);
        strand.next = None;
        let (previous, index) = (std::mem::replace(&mut strand.last, id), strand.ids.len() as Index);
        strand.ids.push(id);
        let mut release_fence = NONE;
        if previous != NONE {
            let event = self.event_mut(previous);
            event.next = id;
            release_fence = if event.is(Tags::LOAD_STORE | Tags::STORE_STORE) { previous } else { event.release_fence };
        }
        let tags = node.action.tags();
        let cell = node.action.location.map_or(NONE, |location| self.cell_of(location));
        if cell != NONE && tags.has(Tags::READ) {
            self.cells[cell as usize].reads.push(id);
        }
        if let Kind::Join(_) = node.action.kind {
            self.joins.push(id);
        }
        let on = &node.action.dependencies;
        for &read in [&on.address, &on.data, &on.control].into_iter().flat_map(|on| on.as_slice()) {
            self.events[self.threads[usize::from(thread)].ids[read as usize] as usize].last_dependent = index;
        }
        let (next, source, rank, last_dependent) = (NONE, NONE, 0, 0);
        let clock = self.clocks.as_ref().map(Clocks::unset).unwrap_or_default();
        let event = Event {
            node,
            tags,
            thread,
            index,
            previous,
            next,
            source,
            cell,
            rank,
            last_dependent,
            release_fence,
            clock,
        };
        self.events.push(event);
        self.set_clock(id);
        id
    }

    /// Takes away the events that were added after this one, whose thread has then yet to work out its next.
    pub fn rewind_to(&mut self, id: Id) {
        while self.events.len() > id as usize + 1 {
            self.pop();
        }
        self.strand_mut(self[id].thread).next = None;
    }

    fn pop(&mut self) {
        let id = self.events.len() as Id - 1;
        self.unrank(id);
        let Some(Event { node, tags, thread, previous, cell, clock, .. }) = self.events.pop() else { return };
        if cell != NONE && tags.has(Tags::READ) {
            self.cells[cell as usize].reads.pop();
        }
        if previous != NONE {
            self.event_mut(previous).next = NONE;
        }
        match node.action.kind {
            Kind::Start(child) => {
                let strand = self.strand_mut(child);
                (strand.start, strand.next) = (NONE, None);
            }
            Kind::Join(_) => drop(self.joins.pop()),
            _ => {}
        }
        self.clocks.iter_mut().for_each(|clocks| clocks.forget_since(clock));
        let strand = self.strand_mut(thread);
        strand.ids.pop();
        (strand.last, strand.next) = (previous, Some(Next::Act(node)));
    }

    pub fn find_cell(&self, location: Location) -> Option<CellId> {
        let among_few = self.cells.iter().take(FEW_CELLS).position(|cell| cell.location == location);
        among_few.map(|cell| cell as CellId).or_else(|| self.many_cells.get(&location).copied())
    }

    fn cell_of(&mut self, location: Location) -> CellId {
        self.find_cell(location).unwrap_or_else(|| {
            let cell = self.cells.len();
            self.cells.push(Cell { location, writes: SmallVec::new(), reads: SmallVec::new() });
            if cell >= FEW_CELLS {
                self.many_cells.insert(location, cell as CellId);
            }
            cell as CellId
        })
    }

    pub fn set_source(&mut self, id: Id, source: Id) {
        self.event_mut(id).source = source;
        self.set_clock(id);
    }

    /// Puts a write in coherence order after `rank - 1` others, moving it if it is there already.
    pub fn set_rank(&mut self, id: Id, rank: Rank) {
        self.unrank(id);
        let cell = self[id].cell;
        self.cells[cell as usize].writes.insert(rank as usize - 1, id);
        self.renumber(cell, rank);
    }

    /// Takes a write out of coherence order, if it is there.
    pub fn unrank(&mut self, id: Id) {
        let Event { cell, rank, .. } = self[id];
        if cell != NONE && rank != 0 {
            self.event_mut(id).rank = 0;
            self.cells[cell as usize].writes.remove(rank as usize - 1);
            self.renumber(cell, rank);
        }
    }

    fn renumber(&mut self, cell: CellId, from: Rank) {
        for (rank, &write) in (from..).zip(&self.cells[cell as usize].writes[from as usize - 1..]) {
            self.events[write as usize].rank = rank;
        }
    }

    /// The write of this rank to the location that an event accesses.
    pub fn write_at(&self, id: Id, rank: Rank) -> Id {
        rank.checked_sub(1).map_or(INITIAL, |index| self.cells[self[id].cell as usize].writes[index as usize])
    }

    /// The rank of the write that a read sees, which is 0 for the initial value.
    pub fn rank_seen(&self, read: Id) -> Option<Rank> {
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
        self.cell(id).zip(rank).map_or(&[], |(cell, rank)| &cell.writes[rank as usize..])
    }

    /// The reads that see a write.
    pub fn readers(&self, write: Id) -> impl Iterator<Item = Id> {
        let reads = self.cell(write).map_or(&[][..], |cell| &cell.reads);
        let first = if self.is_played { reads.partition_point(|&read| read < write) } else { 0 };
        reads[first..].iter().copied().filter(move |&read| self[read].source == write)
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
    /// Another racing read could change with it and cancel it, as in `y = x - z`.
    pub fn copies(&self, write: Id, read: Id) -> bool {
        let (on, ids) = (&self[write].action().dependencies, &self.threads[usize::from(self[read].thread)].ids);
        let could_cancel = |&index: &Index| {
            let other = &self[ids[index as usize]];
            index != self[read].index
                && other.action().purpose != Purpose::HighHalf
                && (other.cell == self[read].cell || !other.tags.has_any(Tags::ACQUIRE | Tags::FINAL))
                && self[read].action().dependencies.base != Some(index)
        };
        on.copied == Some(self[read].index) && !on.data.as_slice().iter().any(could_cancel)
    }

    /// Marks the events that lead to this one by program order and by reading, and the event itself.
    pub fn prefix(&self, id: Id) -> Vec<bool> {
        let mut marked = vec![false; self.events.len()];
        let mut pending: SmallVec<[Id; 16]> = SmallVec::from_elem(id, 1);
        while let Some(latest) = pending.pop() {
            for id in self.back_from(latest) {
                if std::mem::replace(&mut marked[id as usize], true) {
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
        let mut reached: SmallVec<[Index; 16]> = SmallVec::from_elem(Index::MAX, self.threads.len());
        let mut pending: SmallVec<[Id; 32]> = self.later_writes(id).iter().copied().take(1).collect();
        while let Some(first) = pending.pop() {
            let (thread, index) = (self[first].thread, self[first].index);
            if thread == self[id].thread {
                return true;
            }
            let known = reached[usize::from(thread)];
            reached[usize::from(thread)] = known.min(index);
            for from in std::iter::once(first).chain(self.after(first)).take(known.saturating_sub(index) as usize) {
                let later = self.later_writes(from).first().copied();
                pending.extend(later.filter(|&later| self[later].thread != thread || self[later].index < index));
                if self[from].is(Tags::WRITE) {
                    pending.extend(self.readers(from));
                } else if self[from].is(Tags::THREAD) {
                    pending.extend(self.launched_by(from));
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
        let rename = |id: Id| if id < INITIAL { renamed[id as usize] } else { id };
        let survivors = |ids: &[Id]| ids.iter().map(|&id| rename(id)).filter(|&id| id != NONE).collect();
        let kept = || self.ids().filter(|&id| rename(id) != NONE);

        let mut events = Vec::with_capacity(self.events.len() + 8);
        events.extend(kept().map(|id| &self[id]).map(|event| Event {
            previous: rename(event.previous),
            next: rename(event.next),
            source: rename(event.source),
            release_fence: rename(event.release_fence),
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
            events[write as usize].rank = rank;
        }
        let threads = self.threads.iter().map(|strand| {
            let first_gone = self.back_from(strand.last).take_while(|&id| rename(id) == NONE).last();
            let (last, next) = match first_gone {
                Some(gone) => (self[gone].previous, Some(Next::Act(self[gone].node.clone()))),
                None => (strand.last, strand.next.clone()),
            };
            let exists = strand.start == NONE || rename(strand.start) != NONE;
            let ids = strand.ids.iter().map(|&id| rename(id)).take_while(|&id| id != NONE).collect();
            Strand { last: rename(last), ids, start: rename(strand.start), next: next.filter(|_| exists) }
        });
        let clocks = self.clocks.as_ref().map(|clocks| clocks.copy_for(&mut events));
        let (joins, many_cells) = (survivors(&self.joins), self.many_cells.clone());
        (
            Graph {
                events,
                cells,
                threads: threads.collect(),
                clocks,
                settled: self.settled,
                is_played: false,
                joins,
                many_cells,
            },
            renamed,
        )
    }

    /// Gives a beginning its start, or a join its end.
    pub fn link_threads(&mut self, id: Id) {
        match self[id].action().kind {
            Kind::Start(child) => self.strand_mut(child).start = id,
            Kind::Begin => self.set_source(id, self.threads[usize::from(self[id].thread)].start),
            Kind::Join(thread) => self.set_source(id, self.end_of(thread).unwrap_or(NONE)),
            _ => {}
        }
    }

    /// What a thread is told at an event.
    pub fn answer(&self, id: Id) -> Datum {
        match self[id].action().kind {
            Kind::Read | Kind::Join(_) => self.value(id).clone(),
            Kind::Choice(_) | Kind::Spurious => Datum::of(self[id].rank.into()),
            _ => Datum::ZERO,
        }
    }

    /// The beginning that follows a start, or the joins that follow an end.
    pub fn launched_by(&self, id: Id) -> impl Iterator<Item = Id> {
        let candidates = match self[id].action().kind {
            Kind::Start(child) => self.threads.get(usize::from(child)).and_then(|strand| strand.ids.first()),
            _ => None,
        };
        let joins = if self[id].action().kind == Kind::End { &self.joins[..] } else { &[] };
        candidates.into_iter().chain(joins).copied().filter(move |&other| self[other].source == id)
    }

    /// The last event of a thread, if it is the thread's end.
    pub fn end_of(&self, thread: ThreadId) -> Option<Id> {
        let last = self.threads.get(usize::from(thread))?.last;
        (last != NONE && self[last].action().kind == Kind::End).then_some(last)
    }

    /// The updates whose write does not come straight after the one that they read.
    pub fn broken_updates(&self) -> impl Iterator<Item = Id> {
        let is_broken = |id: Id| self.rank_seen(self[id].previous).is_some_and(|seen| self[id].rank != seen + 1);
        self.ids().filter(move |&id| self[id].is(Tags::UPDATE) && self[id].cell != NONE && is_broken(id))
    }
}
