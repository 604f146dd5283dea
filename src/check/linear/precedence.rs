//! Finds the orders in time under which an execution's results would have no explanation.
//!
//! A caller can make one call end before another begins, by synchronising between them. If the execution is still
//! allowed then, its results must fit an order that keeps the two so. Rather than search every such variant of a
//! scenario, this looks at each execution for the waits that would rule out every order that fits it.
//!
//! No variant that fails is missed. A wait is passed over only if the model refuses it by coherence, which every model
//! has: the later call's thread would have made an access that comes before one that happens before it.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::oracle::Order;
use crate::check::action::Tags;
use crate::check::graph::{Graph, INITIAL, Id};
use crate::check::search::endings;
use crate::harness::structure::Scenario;

/// For each racing call, a set of others, as bits.
pub type Relation = SmallVec<[u16; 12]>;

/// The place of each thread's first call among the racing calls, and then their number.
fn firsts(scenario: &Scenario) -> SmallVec<[usize; 8]> {
    let ends = scenario.threads.iter().scan(0, |sum, turns| {
        *sum += turns.len();
        Some(*sum)
    });
    [0].into_iter().chain(ends).collect()
}

/// For each call, those that cannot have ended before it began.
pub fn overlaps(scenario: &Scenario, graph: &Graph) -> Relation {
    let (firsts, endings) = (firsts(scenario), endings(graph));
    let mut overlaps = Relation::from_elem(0, firsts[scenario.threads.len()]);
    let call = |id: Id| {
        let thread = usize::from(graph[id].thread);
        let ending = endings.get(thread).filter(|_| thread < scenario.threads.len())?;
        Some(firsts[thread] + ending.thread.record.result_events.iter().position(|&end| graph[id].index < end)?)
    };
    let is_coherent = |id: Id| graph[id].tags.has_any(Tags::WRITE | Tags::COHERENT);
    for cell in graph.cells.iter().filter(|cell| !cell.writes.is_empty()) {
        let placed = |&id: &Id| {
            let place = if graph[id].is(Tags::WRITE) { 2 * graph[id].rank } else { 2 * graph.rank_seen(id)? + 1 };
            Some((id, place, call(id)?))
        };
        let accesses: SmallVec<[_; 16]> = cell.writes.iter().chain(&cell.reads).filter_map(placed).collect();
        for &(first, early, own) in &accesses {
            for &(second, _, other) in accesses.iter().filter(|later| later.1 > early) {
                let is_bound = (is_coherent(first) && is_coherent(second))
                    || graph[second].source == first
                    || (graph[first].source == INITIAL && graph[second].is(Tags::WRITE));
                overlaps[own] |= u16::from(is_bound && graph[first].thread != graph[second].thread) << other;
            }
        }
    }
    overlaps
}

pub struct Suspects<'a> {
    scenario: &'a Scenario,
    firsts: SmallVec<[usize; 8]>,
    /// Each says, for each call, which have ended before it begins.
    pub found: Vec<Relation>,
}

impl<'a> Suspects<'a> {
    pub fn new(scenario: &'a Scenario) -> Suspects<'a> {
        Suspects { scenario, firsts: firsts(scenario), found: Vec::new() }
    }

    /// Adds those of an execution. `orders` are the ones that give its outcome.
    pub fn add(&mut self, orders: &[&Order], overlaps: &Relation) {
        let mut precedes = Relation::from_elem(0, overlaps.len());
        for (thread, turns) in self.scenario.threads.iter().enumerate() {
            for (call, turn) in (self.firsts[thread]..).zip(turns) {
                let awaited = turn.awaits.iter().map(|&(other, calls)| self.firsts[other] + calls - 1);
                let previous = (call > self.firsts[thread]).then(|| call - 1);
                awaited.chain(previous).for_each(|earlier| precedes = with(&precedes, earlier, call));
            }
        }
        self.visit(orders, overlaps, precedes, &mut FxHashSet::default());
    }

    fn visit(&mut self, orders: &[&Order], overlaps: &Relation, precedes: Relation, seen: &mut FxHashSet<Relation>) {
        let keeps = |order: &&&Order| {
            let ended =
                |ended: u16, &call: &u8| (precedes[usize::from(call)] & !ended == 0).then_some(ended | 1 << call);
            order.calls.iter().try_fold(0, ended).is_some()
        };
        let Some(order) = orders.iter().find(keeps) else {
            self.found.extend((!self.found.contains(&precedes)).then_some(precedes));
            return;
        };
        for (place, &first) in order.calls.iter().enumerate() {
            for &second in order.calls[place + 1..].iter().filter(|&&it| precedes[usize::from(it)] & 1 << first == 0) {
                let turned = with(&precedes, second.into(), first.into());
                if turned.iter().zip(overlaps).all(|(ended, overlaps)| ended & overlaps == 0)
                    && seen.insert(turned.clone())
                {
                    self.visit(orders, overlaps, turned, seen);
                }
            }
        }
    }

    /// The scenario, with as few waits as give this order in time.
    pub fn variant(&self, precedes: &Relation) -> Scenario {
        let mut variant = self.scenario.clone();
        for (thread, turns) in variant.threads.iter_mut().enumerate() {
            for (turn, &ended) in turns.iter_mut().zip(&precedes[self.firsts[thread]..]) {
                let implied =
                    (0..precedes.len()).filter(|it| ended & 1 << it != 0).fold(0, |all, it| all | precedes[it]);
                let latest = |other: usize| {
                    let mut calls = self.firsts[other]..self.firsts[other + 1];
                    Some((other, calls.position(|call| ended & !implied & 1 << call != 0)? + 1))
                };
                turn.awaits =
                    (0..self.scenario.threads.len()).filter(|&other| other != thread).filter_map(latest).collect();
            }
        }
        variant
    }
}

/// A transitive relation with one more pair.
fn with(precedes: &Relation, first: usize, second: usize) -> Relation {
    let earlier = precedes[first] | 1 << first;
    let follows = |call: usize| call == second || precedes[call] & 1 << second != 0;
    (0..precedes.len()).map(|call| precedes[call] | if follows(call) { earlier } else { 0 }).collect()
}
