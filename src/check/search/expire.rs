//! Lets time pass in an execution in which nothing else can go on.
//!
//! All that has happened is then over before the limit runs out. So no later write revisits a read of it, and every
//! later access that keeps to coherence comes after its writes. The threads that wait look again, and those reads can
//! be revisited.

use super::{Alternative, Branch, Worker};
use crate::check::action::{Index, ThreadId};
use crate::check::graph::{Graph, Id};
use crate::check::machine::{Next, first_limit};

impl Worker<'_> {
    /// False if no limit is to run out, and the execution is over.
    pub fn expire(&mut self, graph: &Graph) -> bool {
        let node = |thread: ThreadId| match &graph.threads[usize::from(thread)].next {
            Some(Next::Act(node)) => Some(node),
            _ => None,
        };
        let limits = (0..graph.threads.len() as ThreadId).filter_map(|it| Some((node(it)?.action.expiry()?.1, it)));
        let Some((nanos, first)) = first_limit(limits) else { return false };
        if !self.is_at_rest(graph) {
            return false;
        }
        let mut later = graph.clone();
        later.settled = graph.events.len() as Id;
        if let Some((first, node)) = first.and_then(|first| Some((first, node(first)?))) {
            later.push(first, node.clone());
        }
        for strand in &mut later.threads {
            let Some(since) = strand.next.as_ref().and_then(Next::waits_since) else { continue };
            let blocked = if let Some(Next::Act(node)) = &strand.next { Some(node) } else { None };
            if let Some(first) = strand.ids.get(since as usize).map(|&id| &graph[id].node).or(blocked) {
                strand.next = Some(self.search.machine.wait_again(first, strand.ids.len() as Index - since, nanos));
            }
        }
        self.revised = Some(Branch { graph: later, alternatives: vec![Alternative::Onward] });
        true
    }
}
