//! The cheapest set of gaps that lies across every path of a rule: a minimum cut.
//!
//! It pushes flow from each start in turn along shortest paths (Edmonds and Karp). A search that
//! finds no path has visited steps that can never reach an end again, so they are never searched
//! twice, and in the end they are the near side of the cut.

use std::collections::VecDeque;

use cranelift_entity::SecondaryMap;

use super::graph::{Direction, Gap, Vertex};
use super::plan::Plan;
use super::rules::Rule;

/// Of equally cheap cuts, gives the one nearest to where a search in `direction` starts.
pub fn minimum_cut(plan: &Plan, rule: Rule, direction: Direction, cost: impl Fn(Gap) -> u64) -> Vec<Gap> {
    let owed = plan.search(rule, Direction::Forward, |_| false);
    let demanded = plan.search(rule, Direction::Backward, |_| false);
    let open: Vec<Gap> = plan.graph.gaps.keys().filter(|&gap| owed[gap].is_some() && demanded[gap].is_some()).collect();

    let mut network = Network {
        plan,
        rule,
        direction,
        spare: SecondaryMap::new(),
        flow: SecondaryMap::new(),
        visits: SecondaryMap::new(),
        searches: 0,
    };
    open.iter().for_each(|&gap| network.spare[gap] = cost(gap).max(1));
    for step in plan.graph.steps.keys().filter(|&step| plan.starts(step, rule, direction)) {
        while network.augment(step) {}
    }
    let is_near = |step: Vertex| network.visits[step].is_near;
    let crosses = |&gap: &Gap| {
        let (near, far) = (plan.graph.end(gap, direction.reversed()), plan.graph.end(gap, direction));
        is_near(near) && (network.is_end(far) || !is_near(far))
    };
    open.into_iter().filter(crosses).collect()
}

struct Network<'a> {
    plan: &'a Plan<'a>,
    rule: Rule,
    direction: Direction,
    spare: SecondaryMap<Gap, u64>,
    flow: SecondaryMap<Gap, u64>,
    visits: SecondaryMap<Vertex, Visit>,
    searches: u32,
}

#[derive(Clone, Default)]
struct Visit {
    /// The last search that came here, and how.
    search: u32,
    by: Option<Move>,
    is_near: bool,
}

/// Along a gap, or back against its flow.
#[derive(Clone, Copy)]
struct Move {
    gap: Gap,
    is_along: bool,
}

impl Network<'_> {
    /// A step can be both a start and an end: flow that arrives stops, and other flow leaves.
    fn is_end(&self, step: Vertex) -> bool {
        self.plan.starts(step, self.rule, self.direction.reversed())
    }

    /// Pushes flow along one path, if there is one.
    fn augment(&mut self, start: Vertex) -> bool {
        if self.visits[start].is_near {
            return false;
        }
        self.searches += 1;
        self.visits[start] = Visit { search: self.searches, by: None, is_near: false };
        let (graph, direction) = (&self.plan.graph, self.direction);
        let mut visited = vec![start];
        let mut queue = VecDeque::from([start]);
        while let Some(step) = queue.pop_front() {
            let along = graph.gaps_from(step, direction).iter().map(|&gap| Move { gap, is_along: true });
            let back = if self.is_end(step) { &[] } else { graph.gaps_from(step, direction.reversed()) };
            for by in along.chain(back.iter().map(|&gap| Move { gap, is_along: false })) {
                if self.room(by) == 0 {
                    continue;
                }
                let next = graph.end(by.gap, self.heading(by));
                if by.is_along && self.is_end(next) {
                    self.push(by);
                    return true;
                }
                let visit = &mut self.visits[next];
                if !visit.is_near && visit.search != self.searches {
                    (visit.search, visit.by) = (self.searches, Some(by));
                    visited.push(next);
                    queue.push_back(next);
                }
            }
        }
        visited.into_iter().for_each(|step| self.visits[step].is_near = true);
        false
    }

    /// Fills the path that the current search followed to its last move.
    fn push(&mut self, last: Move) {
        let previous = |by: &Move| self.visits[self.plan.graph.end(by.gap, self.heading(*by).reversed())].by;
        let path: Vec<Move> = std::iter::successors(Some(last), previous).collect();
        let amount = path.iter().map(|&by| self.room(by)).min().unwrap_or(0);
        for Move { gap, is_along } in path {
            let (from, to) =
                if is_along { (&mut self.spare, &mut self.flow) } else { (&mut self.flow, &mut self.spare) };
            from[gap] -= amount;
            to[gap] += amount;
        }
    }

    fn room(&self, by: Move) -> u64 {
        if by.is_along { self.spare[by.gap] } else { self.flow[by.gap] }
    }

    fn heading(&self, by: Move) -> Direction {
        if by.is_along { self.direction } else { self.direction.reversed() }
    }
}
