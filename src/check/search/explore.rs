//! Visits every consistent execution in which program order and reading form no cycle, once each.
//!
//! This is TruSt: Kokologiannakis, Marmanis, Gladstein and Vafeiadis, "Truly stateless, optimal dynamic
//! partial order reduction". Events are added one at a time. A read tries each write that is there. A
//! write tries each place in coherence order, and also *revisits* each earlier read that does not lead
//! to it: the read sees it instead, and what was added since, unless it leads to the write, goes. Many
//! graphs would give the same result, so only one revisits: that in which all that goes was added in
//! the last place that it could take. Nothing is remembered of the executions that are done.
//!
//! Going on from a graph only adds events. So the other ways of going on share it: each names an event,
//! and the graph is rewound to that event when its turn comes.

use std::sync::Arc;

use super::{Alternative, Branch, Worker};
use crate::check::ThreadId;
use crate::check::action::{Index, Kind, Tags};
use crate::check::graph::{Graph, Id, NONE, Rank};
use crate::check::machine::{Datum, Next, Node, Stop, Thread, Wait};
use crate::check::model::{Refusal, hides};

impl Worker<'_> {
    /// Takes one way of going on from a graph. It leaves others in `alternatives`, or a graph of its own in `revised`.
    pub fn take(&mut self, graph: &mut Graph, alternative: Alternative) {
        let id = match alternative {
            Alternative::Onward => return self.extend(graph),
            Alternative::Way(id, _) | Alternative::Source(id, _) | Alternative::Rank(id, _) => id,
            Alternative::Revisits(write) | Alternative::Revisit { write, .. } => write,
        };
        graph.rewind_to(id);
        // The observer's first step is worked out from the actors' last.
        let observer = &mut graph.threads[self.search.launch.threads.len()];
        if self.search.launch.has_observer() && observer.last == NONE {
            observer.next = None;
        }
        graph.unrank(id);
        match alternative {
            Alternative::Onward => {}
            Alternative::Way(_, way) => graph.event_mut(id).rank = way,
            Alternative::Source(_, write) => graph.set_source(id, write),
            Alternative::Rank(_, rank) => graph.set_rank(id, rank),
            Alternative::Revisits(write) => return self.choose_reads_to_revisit(graph, write),
            Alternative::Revisit { write, read } => return self.revisit(graph, write, read),
        }
        self.extend(graph);
    }

    /// Extends a graph until no thread can go on.
    fn extend(&mut self, graph: &mut Graph) {
        while self.work_out_next(graph) && self.has_room(graph) {
            let Some((thread, node)) = self.schedule(graph) else {
                if self.expire(graph) {
                    return;
                }
                self.played += 1;
                self.note_scan(graph);
                if !self.only_counts {
                    self.finish(graph);
                }
                return;
            };
            let kind = node.action.kind;
            let id = graph.push(thread, node);
            self.events += 1;
            match kind {
                _ if graph[id].cell == NONE => self.add_other(graph, id, kind),
                Kind::Read => self.add_read(graph, id),
                _ if self.add_write(graph, id) => {}
                _ => return,
            }
        }
    }

    /// Runs each thread that has just made an event. False if nothing can come of this graph.
    fn work_out_next(&self, graph: &mut Graph) -> bool {
        for thread in 0..graph.threads.len() {
            let last = graph.threads[thread].last;
            if last != NONE && graph.threads[thread].next.is_none() {
                let next = self.search.machine.resume(&graph[last].node, &self.answer(graph, last));
                // The judge must see what other threads make of a scheduler's last iteration.
                let repeats =
                    matches!(&next, Next::Halt(halt) if matches!(halt.stop, Stop::Waiting { cause: Wait::Period, .. }));
                if !repeats && next.waits_since().is_some_and(|since| self.waits_in_vain(graph, last, since)) {
                    return false;
                }
                graph.threads[thread].next = Some(next);
            }
        }
        true
    }

    fn answer(&self, graph: &Graph, id: Id) -> Datum {
        match graph[id].action().kind {
            Kind::Read if graph[id].source == NONE => {
                self.promised(graph, id).map_or(Datum::ZERO, |promise| promise.value.clone())
            }
            _ => graph.answer(id),
        }
    }

    /// Whether a thread waits because its last read or choice did not take the last place that it
    /// could. No revisit undoes such an event, so the thread waits in every graph that comes of this
    /// one, and what the other threads do there they also do where it took that place.
    fn waits_in_vain(&self, graph: &Graph, last: Id, since: Index) -> bool {
        let is_open = |id: Id| graph[id].is_shared_read() || graph[id].action().kind == Kind::Spurious;
        let mut iteration = graph.back_from(last).take_while(|&id| graph[id].index >= since);
        iteration.find(|&id| is_open(id)).is_some_and(|id| {
            let event = &graph[id];
            if !event.is(Tags::READ) {
                return event.rank != 0;
            }
            // A read that need not be coherent may stay behind for ever, and that is a finding.
            self.search.definition.is_coherent(event.tags)
                && event.source().is_none_or(|write| write < id)
                && graph.later_writes(id).iter().any(|&write| write < id)
        })
    }

    /// An update is finished first. Otherwise the first thread that can go on does.
    fn schedule(&self, graph: &mut Graph) -> Option<(ThreadId, Arc<Node>)> {
        let ready = |graph: &Graph, is_wanted: &dyn Fn(Kind) -> bool| {
            (0..).zip(&graph.threads).find_map(|(thread, strand)| match &strand.next {
                Some(Next::Act(node)) if is_wanted(node.action.kind) => Some((thread, node.clone())),
                _ => None,
            })
        };
        let can_go_on = |graph: &Graph, kind| match kind {
            Kind::Join(thread) => graph.end_of(thread).is_some(),
            _ => kind != Kind::Expiry,
        };
        let found =
            ready(graph, &|kind| kind == Kind::UpdateWrite).or_else(|| ready(graph, &|kind| can_go_on(graph, kind)));
        found.or_else(|| {
            let (launch, observer) = (self.search.launch, self.search.launch.threads.len());
            if !launch.has_observer() || graph.threads[observer].last != NONE {
                return None;
            }
            let actors = graph.threads[..observer].iter().map(|strand| match strand.next.as_ref()? {
                Next::Halt(halt) if matches!(halt.stop, Stop::Returned(_)) && halt.thread.record.failure.is_none() => {
                    Some(&halt.thread)
                }
                _ => None,
            });
            match launch.observe(self.search.machine, &actors.collect::<Option<Vec<&Thread>>>()?)? {
                Next::Act(node) => Some((observer as ThreadId, node)),
                Next::Halt(_) => None,
            }
        })
    }

    fn add_other(&mut self, graph: &mut Graph, id: Id, kind: Kind) {
        let action = graph[id].action();
        self.tally.note_spurious(action);
        self.alternatives.extend((1..action.ways()).map(|way| Alternative::Way(id, way.into())));
        graph.link_threads(id);
        if let Kind::Start(child) = kind {
            graph.strand_mut(child).next = Some(self.search.machine.begin(&graph[id].node, child));
        }
    }

    fn admit(&mut self, graph: &Graph, new: Id) -> Result<(), Refusal> {
        self.note_scan(graph);
        self.search.definition.admit(graph, &mut self.marks, new)
    }

    /// Looking through a graph costs about as much as making an event for every so many that it has.
    fn note_scan(&mut self, graph: &Graph) {
        self.events += graph.events.len() as u64 / 32;
    }

    /// The rank of the latest write that the event's own thread has made or seen, or that is settled, if that binds it.
    fn own_floor(&self, graph: &Graph, id: Id) -> Rank {
        let definition = self.search.definition;
        let Some(cell) = graph.cell(id).filter(|_| definition.is_coherent(graph[id].tags)) else { return 0 };
        let binds = |other: &&Id| {
            **other != id && graph[**other].thread == graph[id].thread && definition.is_coherent(graph[**other].tags)
        };
        let written = cell
            .writes
            .iter()
            .rev()
            .find(|write| **write < graph.settled || binds(write))
            .map(|&write| graph[write].rank);
        written.max(cell.reads.iter().rev().find(binds).and_then(|&read| graph.rank_seen(read))).unwrap_or(0)
    }

    /// The graph goes on with the latest write, which every model allows.
    fn add_read(&mut self, graph: &mut Graph, read: Id) {
        if self.promised(graph, read).is_some() {
            return;
        }
        let cell = graph[read].cell as usize;
        let latest = graph.cells[cell].writes.len() as Rank;
        // Sequential consistency and Java both keep what happens before, which clocks tell at once.
        let is_known = |&write: &Id| graph.happens_before(write, read) || graph[write].thread == graph[read].thread;
        let known = graph.cells[cell].writes.iter().copied().rfind(is_known);
        for rank in (self.own_floor(graph, read)..latest).rev() {
            let write = graph.write_at(read, rank);
            if known.is_some_and(|known| graph[known].rank > rank && hides(graph, known, write, read)) {
                continue;
            }
            graph.set_source(read, write);
            match self.admit(graph, read) {
                Ok(()) => self.alternatives.push(Alternative::Source(read, write)),
                Err(Refusal::Here) => {}
                Err(Refusal::AndEarlier) => break,
            }
        }
        graph.set_source(read, graph.write_at(read, latest));
    }

    /// False if the graph itself cannot go on, because another update has taken this one's place.
    fn add_write(&mut self, graph: &mut Graph, write: Id) -> bool {
        if earliest_open_read(graph, write).is_some() {
            self.alternatives.push(Alternative::Revisits(write));
        }
        let ranks = self.consistent_ranks(graph, write);
        self.alternatives.extend(ranks.iter().skip(1).map(|&rank| Alternative::Rank(write, rank)));
        ranks.first().map(|&rank| graph.set_rank(write, rank)).is_some()
    }

    /// The places that a new write can take in coherence order, latest first.
    fn consistent_ranks(&mut self, graph: &mut Graph, write: Id) -> smallvec::SmallVec<[Rank; 4]> {
        let others = graph.cells[graph[write].cell as usize].writes.clone();
        let seen = |graph: &Graph, write: Id| {
            graph[write].is(Tags::UPDATE).then(|| graph.rank_seen(graph[write].previous)).flatten()
        };
        let range = match seen(graph, write) {
            Some(seen) => seen + 1..=seen + 1,
            None => self.own_floor(graph, write) + 1..=others.len() as Rank + 1,
        };
        let mut ranks = smallvec::SmallVec::<[Rank; 4]>::new();
        for rank in range.rev() {
            // Nothing comes between an update and the write that it read.
            if others.get(rank as usize - 1).is_some_and(|&displaced| seen(graph, displaced).is_some()) {
                continue;
            }
            graph.set_rank(write, rank);
            match self.admit(graph, write) {
                Ok(()) => ranks.push(rank),
                Err(Refusal::Here) => {}
                Err(Refusal::AndEarlier) => break,
            }
        }
        ranks
    }

    fn choose_reads_to_revisit(&mut self, graph: &Graph, write: Id) {
        let Some(earliest) = earliest_open_read(graph, write) else { return };
        let prefix = graph.prefix(write);
        self.note_scan(graph);
        let leads_to_write = |id: Id| prefix[id as usize];
        let others = (earliest..write).rev().filter(|&id| !leads_to_write(id));
        let removable = others.take_while(|&id| was_added_last(graph, id, &leads_to_write));
        let reads = removable.filter(|&id| graph[id].cell == graph[write].cell && is_open(graph, id, write));
        self.alternatives.extend(reads.map(|read| Alternative::Revisit { write, read }));
    }

    fn revisit(&mut self, graph: &Graph, write: Id, read: Id) {
        let prefix = graph.prefix(write);
        self.note_scan(graph);
        let (mut revised, renamed) = graph.restrict(|other| other <= read || prefix[other as usize]);
        let (read, write) = (renamed[read as usize], renamed[write as usize]);
        revised.strand_mut(revised[read].thread).next = None;
        revised.set_source(read, NONE);
        let mut ranks = self.consistent_ranks(&mut revised, write);
        revised.set_source(read, write);
        ranks.retain(|&mut rank| {
            revised.set_rank(write, rank);
            self.admit(&revised, read).is_ok()
        });
        if !ranks.is_empty() {
            // The write is the graph's last event, so its places are alternatives like any others.
            let alternatives = ranks.into_iter().map(|rank| Alternative::Rank(write, rank)).collect();
            self.revised = Some(Branch { graph: revised, alternatives });
        }
    }
}

/// Whether an event is a read that could be given this write instead.
fn is_open(graph: &Graph, id: Id, write: Id) -> bool {
    graph[id].is(Tags::READ) && graph[id].thread != graph[write].thread && graph[id].source != NONE
}

fn earliest_open_read(graph: &Graph, write: Id) -> Option<Id> {
    let mut reads = graph.cell(write)?.reads.iter().copied().filter(|&read| read >= graph.settled);
    reads.find(|&read| is_open(graph, read, write) && !graph.happens_before(read, write))
}

/// Whether an event has the last place that it could, among those that were added before it or that
/// lead to the revisiting write.
fn was_added_last(graph: &Graph, id: Id, leads_to_write: &impl Fn(Id) -> bool) -> bool {
    let event = &graph[id];
    let Some(cell) = graph.cell(id) else { return event.rank == 0 };
    let is_previous = |other: Id| other <= id || leads_to_write(other);
    let has_revisited = event.is(Tags::WRITE) && cell.reads.iter().any(|&read| read < id && graph[read].source == id);
    !has_revisited
        && event.source().is_none_or(is_previous)
        && !graph.later_writes(id).iter().any(|&later| is_previous(later))
}
