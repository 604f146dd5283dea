//! Load buffering: executions in which a read sees a write that it leads to.
//!
//! Such an execution, with those reads turned into constants, has no cycle, so the explorer finds it
//! if it is *promised* their values. An execution counts only if it then makes the promised writes and
//! is consistent with those reads seeing them.
//!
//! Promises come from executions already found: a read leads to a write of its location, but not
//! through pairs that the model keeps in order. That finds them all. Take the wanted execution's events
//! in an order that respects those pairs. When a read's turn comes, its write is made whatever the read
//! gives, so some execution has both, and there the read either can see the write or earns a promise.
//! An update is the exception: a later update of its variable must come after it, and so seems to be ordered after its read.
//! There the later one is promised anyway, with the value that it would store if it came first.
//! Every promise must be kept by a write, in an execution that the model allows, so no value comes out of thin air.

use super::Worker;
use crate::check::ThreadId;
use crate::check::action::{Location, Reads, Tags};
use crate::check::graph::{Graph, Id, NONE};
use crate::check::machine::Datum;

/// Names a read in a way that holds from one execution to another.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct ReadName {
    thread: ThreadId,
    location: Location,
    /// How many times the thread has read the location before.
    earlier: usize,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Promise {
    read: ReadName,
    pub value: Datum,
    /// For a write that seems to depend on the read, but was made although the read gave something
    /// else: what the other racing reads that it depends on gave. They must give the same again, as the
    /// committed reads of JLS 17.4.8 do.
    justification: Option<Vec<(ReadName, Datum)>>,
}

fn name(graph: &Graph, read: Id) -> Option<ReadName> {
    let (cell, event) = (graph.cell(read)?, &graph[read]);
    let is_earlier = |&&other: &&Id| graph[other].thread == event.thread && graph[other].index < event.index;
    Some(ReadName {
        thread: event.thread,
        location: cell.location,
        earlier: cell.reads.iter().filter(is_earlier).count(),
    })
}

fn find(graph: &Graph, wanted: ReadName) -> Option<Id> {
    let cell = &graph.cells[graph.find_cell(wanted.location)? as usize];
    cell.reads.iter().copied().filter(|&read| graph[read].thread == wanted.thread).nth(wanted.earlier)
}

/// Whether program order and reading lead from any of these events to a write.
fn leads_to(graph: &Graph, events: &[Id], write: Id) -> bool {
    let prefix = graph.prefix(write);
    events.iter().any(|&id| prefix[id as usize])
}

/// Whether a read sees a write that does not happen before it.
fn is_racing(graph: &Graph, read: Id) -> bool {
    graph[read].source().is_some_and(|write| !graph.happens_before(write, read))
}

impl Worker<'_> {
    pub fn promised(&self, graph: &Graph, read: Id) -> Option<&Promise> {
        self.promises
            .iter()
            .find(|promise| promise.read.thread == graph[read].thread && name(graph, read) == Some(promise.read))
    }

    /// No thread of the graph can go on.
    pub fn finish(&mut self, graph: &Graph) {
        if self.promises.is_empty() {
            self.propose(graph, graph, true);
            return self.judge(graph);
        }
        for kept in self.ways_to_keep_promises(graph) {
            let as_justified =
                |(read, value): &(ReadName, Datum)| find(&kept, *read).is_some_and(|read| kept.value(read) == value);
            let is_allowed =
                self.promises.iter().flat_map(|promise| promise.justification.iter().flatten()).all(as_justified)
                    && self.search.definition.allows(&kept, &mut self.marks);
            self.propose(graph, &kept, is_allowed);
            if is_allowed {
                self.judge(&kept);
            }
        }
    }

    /// The graph with each promised read seeing a write that it leads to. A read that sees any other
    /// needs no promise, and is found without one.
    fn ways_to_keep_promises(&self, graph: &Graph) -> Vec<Graph> {
        let mut sources: Vec<(Id, Vec<Id>, bool)> = Vec::new();
        for promise in self.promises.iter() {
            let Some(read) = find(graph, promise.read) else { return Vec::new() };
            let keeps = |&write: &Id| {
                graph[write].thread != graph[read].thread
                    && *graph.value(write) == promise.value
                    && leads_to(graph, &[read], write)
            };
            let writes: Vec<Id> =
                graph.cell(read).iter().flat_map(|cell| &cell.writes).copied().filter(keeps).collect();
            if writes.is_empty() {
                return Vec::new();
            }
            sources.push((read, writes, promise.justification.is_some()));
        }
        let mut ways = vec![graph.clone()];
        for (read, writes, is_justified) in sources {
            let with_each = |way: &Graph| -> Vec<Graph> {
                let seeing = |&write: &Id| {
                    let mut way = way.clone();
                    let event = way.event_mut(read);
                    (event.source, event.tags) = (write, event.tags | Tags::JUSTIFIED.when(is_justified));
                    way
                };
                writes.iter().map(seeing).collect()
            };
            ways = ways.iter().flat_map(with_each).collect();
        }
        ways.iter_mut().for_each(Graph::set_all_clocks);
        ways
    }

    /// `open` is `kept` before the promised reads were given their writes.
    fn propose(&mut self, open: &Graph, kept: &Graph, is_allowed: bool) {
        let definition = self.search.definition;
        let Some(causality) = definition.causality() else { return };
        let mut changeable: Vec<(Id, Id)> = Vec::new();
        for read in open.ids().filter(|&read| open[read].is_shared_read() && open[read].source != NONE) {
            let is_rival = |&write: &Id| {
                kept[write].thread != kept[read].thread
                    && !kept.happens_before(read, write)
                    && !kept.happens_before(write, read)
            };
            let overtaking = self.writes_that_may_overtake(kept, read);
            if !overtaking.is_empty() && !self.has_room(open) {
                return;
            }
            self.propose_for_update(open, kept, read, &overtaking);
            let writes =
                kept.cell(read).filter(|_| !overtaking.is_empty()).into_iter().flat_map(|cell| &cell.writes).copied();
            let rivals: Vec<Id> = writes.filter(is_rival).filter(|&write| leads_to(open, &overtaking, write)).collect();
            if rivals.is_empty() {
                continue;
            }
            let sure = definition.sure_causality().filter(|_| is_allowed && !is_racing(kept, read));
            let bound = sure.unwrap_or(causality).after(kept, &mut self.marks, read, &rivals);
            let overtaking: Vec<Id> = overtaking.into_iter().filter(|&own| !bound[own as usize]).collect();
            for write in
                rivals.into_iter().filter(|&write| !bound[write as usize] && leads_to(open, &overtaking, write))
            {
                if sure.is_none() || !causality.after(kept, &mut self.marks, read, &[write])[write as usize] {
                    self.promise(kept, &[(read, write)], None);
                } else if kept.value(read) != kept.value(write) {
                    self.justify(kept, &[(read, write)]);
                    changeable.push((read, write));
                    // A compiler may also make all of a thread's reads of a location into one.
                    let is_twin = |&other: &Id| {
                        kept[other].thread == kept[read].thread
                            && leads_to(open, &[other], write)
                            && open[other].source == open[read].source
                    };
                    let twins: Vec<Id> =
                        kept.cell(read).iter().flat_map(|cell| &cell.reads).copied().filter(is_twin).collect();
                    self.justify(kept, &twins.into_iter().map(|twin| (twin, write)).collect::<Vec<(Id, Id)>>());
                }
            }
        }
        self.justify_together(kept, &changeable);
    }

    /// If `read` begins an update, another thread's update that it leads to might have come first.
    fn propose_for_update(&mut self, open: &Graph, kept: &Graph, read: Id, overtaking: &[Id]) {
        let Some(own) = kept.after(read).next().filter(|&next| kept[next].is(Tags::UPDATE)) else { return };
        let others: Vec<Id> = overtaking.iter().copied().filter(|&write| write != own).collect();
        for &rival in kept.cell(read).filter(|_| !others.is_empty()).iter().flat_map(|cell| &cell.reads) {
            if kept[rival].thread != kept[read].thread
                && let Some(value) = kept[rival].node.thread.as_ref().and_then(|it| it.would_store(kept.value(read)))
                && leads_to(open, &others, rival)
            {
                self.propose_with(
                    name(kept, read).map(|read| Promise { read, value, justification: None }).into_iter(),
                );
            }
        }
    }

    /// Reads of different variables may change at once, and cancel in what their thread computes from them.
    fn justify_together(&mut self, graph: &Graph, changeable: &[(Id, Id)]) {
        let meet = |first: Id, second: Id| {
            let uses_both = |on: &Reads| on.contains(graph[first].index) && on.contains(graph[second].index);
            let mut later = graph.after(second).map(|id| &graph[id].action().dependencies);
            graph[first].thread == graph[second].thread
                && graph[first].cell != graph[second].cell
                && later.any(|on| uses_both(&on.data) || uses_both(&on.control))
        };
        let mut groups: Vec<Vec<(Id, Id)>> = Vec::new();
        for &change in changeable {
            let is_open = |group: &&Vec<(Id, Id)>| {
                group.iter().all(|other| other.0 != change.0) && group.iter().any(|other| meet(other.0, change.0))
            };
            let larger: Vec<Vec<(Id, Id)>> =
                groups.iter().filter(is_open).map(|group| [group, &[change][..]].concat()).collect();
            if !self.has_room(graph) {
                return;
            }
            larger.iter().for_each(|group| self.justify(graph, group));
            groups.extend(larger.into_iter().chain([vec![change]]));
        }
    }

    /// The later writes of a read's thread that another thread sees, less some that are plainly ordered after it.
    fn writes_that_may_overtake(&self, graph: &Graph, read: Id) -> Vec<Id> {
        let is_language = self.search.machine.codes.target.is_none();
        let (acquire, release) = if is_language { (Tags::ACQUIRE, Tags::RELEASE) } else { (Tags::LDAPR, Tags::STLR) };
        let is_seen = |write: Id| {
            let sees = |&other: &Id| graph[other].source == write && graph[other].thread != graph[write].thread;
            graph.cell(write).is_some_and(|cell| cell.reads.iter().any(sees))
        };
        if self.search.definition.passes_barriers {
            return graph.after(read).filter(|&later| graph[later].is(Tags::WRITE) && is_seen(later)).collect();
        }
        let is_free = |&later: &Id| {
            !graph[read].is(acquire)
                && !graph[read].action().is_bare
                && !graph[later].is(Tags::LOAD_STORE)
                && (is_language || !graph[later].action().dependencies.control.contains(graph[read].index))
        };
        let needs_it = |later: Id| {
            let (on, index) = (&graph[later].action().dependencies, graph[read].index);
            graph.copies(later, read) || on.base == Some(index) || (!is_language && on.data.contains(index))
        };
        let is_overtaking = |&later: &Id| {
            graph[later].is(Tags::WRITE)
                && !graph[later].is(release)
                && !graph[later].action().is_bare
                && !needs_it(later)
                && is_seen(later)
        };
        graph.after(read).take_while(is_free).filter(is_overtaking).collect()
    }

    /// `changes` are reads, each with the write that it is to see.
    fn justify(&mut self, graph: &Graph, changes: &[(Id, Id)]) {
        let (reads, writes): (Vec<Id>, Vec<Id>) = changes.iter().copied().unzip();
        let Some(causality) = self.search.definition.causality() else { return };
        let others = graph
            .ids()
            .filter(|&other| graph[other].is_shared_read() && is_racing(graph, other) && !reads.contains(&other));
        let needed = others.filter(|&other| {
            let after = causality.after(graph, &mut self.marks, other, &writes);
            writes.iter().any(|&write| after[write as usize])
        });
        let mut given: Vec<(ReadName, Datum)> =
            needed.filter_map(|other| Some((name(graph, other)?, graph.value(other).clone()))).collect();
        given.sort_by_key(|&(read, _)| read);
        self.promise(graph, changes, Some(given));
    }

    fn promise(&mut self, graph: &Graph, changes: &[(Id, Id)], justification: Option<Vec<(ReadName, Datum)>>) {
        let new = changes.iter().filter_map(|&(read, write)| Some((name(graph, read)?, write)));
        let new = new.map(|(read, write)| Promise {
            read,
            value: graph.value(write).clone(),
            justification: justification.clone(),
        });
        self.propose_with(new);
    }

    fn propose_with(&mut self, new: impl Iterator<Item = Promise>) {
        let mut promises: Vec<Promise> = self.promises.iter().cloned().chain(new).collect();
        promises.sort_by_key(|promise| promise.read);
        self.proposals.push(promises.into());
    }
}
