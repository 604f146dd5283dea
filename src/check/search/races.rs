//! Data races (JLS 17.4.5): conflicting accesses, one of them plain, that happens-before does not order.

use super::Worker;
use super::tally::{Problem, RacingAccess};
use crate::check::action::{Purpose, Tags};
use crate::check::graph::{Graph, Id};
use crate::check::model::BEFORE_FINAL_READ;
use crate::check::naming::variable_name;

impl Worker<'_> {
    pub fn races(&mut self, graph: &Graph) -> Vec<Problem> {
        let mut races = Vec::new();
        if graph.clocks.is_none() {
            return races;
        }
        // Each execution is a possible witness.
        if self.search.wants_witnesses {
            self.seen_races.clear();
        }
        let is_suspect = |id: Id| {
            let action = graph[id].action();
            action.mode.is_plain()
                && (!action.origin.trusted || action.origin.is_noted)
                && action.purpose != Purpose::LowHalf
        };
        let suspects: Vec<bool> = graph.ids().map(is_suspect).collect();
        let is_suspect = |id: Id| suspects[id as usize];
        for cell in graph.cells.iter().filter(|cell| cell.writes.iter().chain(&cell.reads).any(|&id| is_suspect(id))) {
            for (index, &write) in cell.writes.iter().enumerate() {
                let mut frozen: Option<Vec<bool>> = None;
                for &other in cell.writes[index + 1..].iter().chain(&cell.reads) {
                    if !(is_suspect(write) || is_suspect(other))
                        || graph.happens_before(write, other)
                        || graph.happens_before(other, write)
                    {
                        continue;
                    }
                    let access = |id: Id| {
                        let action = graph[id].action();
                        RacingAccess { origin: action.origin, mode: action.mode, writes: graph[id].is(Tags::WRITE) }
                    };
                    let pair = (access(write), access(other));
                    if self.seen_races.contains(&pair) {
                        continue;
                    }
                    if !frozen
                        .get_or_insert_with(|| BEFORE_FINAL_READ.after(graph, &mut self.marks, write, &cell.reads))
                        [other as usize]
                    {
                        // Another execution may show the race with no departure from the JLS.
                        self.seen_races.extend((!crate::check::departure::orders(graph, write, other)).then_some(pair));
                        races.push(Problem::race(variable_name(graph[write].action()), pair));
                    }
                }
            }
        }
        races
    }
}
