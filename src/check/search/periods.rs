//! Tests the guess on which a scheduler's thread has stopped: that its last iteration can be left out.
//!
//! `machine::loops::periods` has the argument. The first iteration of an execution that cannot be left out is the last of
//! its thread in some graph that the explorer visits, so if every graph passes then no execution has one.

use super::judge::Ending;
use crate::check::action::Tags;
use crate::check::graph::{Graph, Id};
use crate::check::machine::{Stop, Wait};

impl Ending<'_> {
    pub fn repeats(&self) -> bool {
        matches!(self.stop, Stop::Waiting { cause: Wait::Period, .. })
    }
}

/// Whether each run of the iteration's writes to a variable ends with the value that it found, and no other thread reads
/// one that lay between. Not even one that waits may, since it might have gone on had it seen a later iteration too.
pub fn is_unseen(graph: &Graph, ending: &Ending) -> bool {
    let Stop::Waiting { since, .. } = ending.stop else { return true };
    let is_own = |id: Id| graph[id].thread == ending.thread.number && graph[id].index >= since;
    let mut writes = graph.back_from(ending.last).take_while(|&id| is_own(id)).filter(|&id| graph[id].is(Tags::WRITE));
    writes.all(|write| {
        let Some(cell) = graph.cell(write) else { return true };
        let before = cell.writes[..graph[write].rank as usize].iter().rfind(|&&earlier| !is_own(earlier));
        let found = before.map_or(&graph[write].action().initial, |&earlier| graph.value(earlier));
        let is_undone = graph.later_writes(write).first().is_some_and(|&next| is_own(next));
        graph.value(write).bits == found.bits || (is_undone && graph.readers(write).all(is_own))
    })
}
