//! Lets time pass in an execution in which nothing else can go on.
//!
//! All that has happened is then over before the limit runs out. So no later write revisits a read of it, and every
//! later access that keeps to coherence comes after its writes. The threads that wait look again, and those reads can
//! be revisited.

use super::{Alternative, Branch, Worker};
use crate::check::action::Index;
use crate::check::graph::{Graph, Id};
use crate::check::machine::Next;

impl Worker<'_> {
    /// False if no limit is to run out, and the execution is over.
    pub fn expire(&mut self, graph: &Graph) -> bool {
        let limits = (0..).zip(&graph.threads).filter_map(|(thread, strand)| match &strand.next {
            Some(Next::Act(node)) => Some((node.action.expiry()?.1, thread, node)),
            _ => None,
        });
        let Some((nanos, earliest, node)) = limits.clone().min_by_key(|limit| limit.0) else { return false };
        if !self.is_at_rest(graph) {
            return false;
        }
        let mut later = graph.clone();
        later.settled = graph.events.len() as Id;
        // Limits that run out together race, as short ones do.
        let is_first = nanos == 0 || limits.filter(|limit| limit.0 == nanos).count() == 1;
        if is_first {
            later.push(earliest, node.clone());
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
