//! The fewest barriers executed: partial redundancy elimination, solved as a minimum cut.
//!
//! After Morisset and Zappa Nardelli, "Partially redundant fence elimination for x86, ARM, and Power
//! processors". Sound because a cut lies across every path from a step that owes to one that demands,
//! whatever the costs are. Frequencies decide only which cut is taken.
//!
//! It knows more than `cookbook` in three ways, each of which removes paths:
//! - A call demands only what its callees can do.
//! - An access to a private object orders nothing. The object's publication pays for it.
//! - Throwing is a full barrier: see [`Strategy::fences_exceptions`](super::Strategy::fences_exceptions).

use super::access::Synchronisation;
use super::cookbook::follow_recipe;
use super::cut::minimum_cut;
use super::graph::{Direction, Gap, Vertex};
use super::insert::{Location, insert};
use super::plan::Plan;
use super::rules::{Casting, Rule};
use super::{Callees, Effects, Target, UnknownCallees};
use crate::analysis::PrivateAccesses;
use crate::analysis::{Frequencies, Loops};
use crate::ir::{Block, Flow, Function, Orderings, Position};

/// The dearest first, since a later rule can share an earlier one's instruction.
const RULES: [Rule; 10] = [
    Rule::BufferedStore,
    Rule::StoreLoad,
    Rule::TotalOrder,
    Rule::AcquireStore,
    Rule::AcquireLoad,
    Rule::StoreRelease,
    Rule::LoadRelease,
    Rule::LoadPublish,
    Rule::StorePublish,
    Rule::DependentLoad,
];

pub fn place(function: &mut Function, target: &Target, callees: &dyn Callees) {
    let flow = Flow::new(function);
    let private = PrivateAccesses::new(function, &flow);
    let callees = if may_gain_from_summaries(function, target) { callees } else { &UnknownCallees };
    let mut plan = Plan::new(&Casting { function, target, callees, private: &private, fenced_exceptions: true }, &flow);
    let mut profile = None;
    for rule in RULES {
        // Where atomic instructions are full barriers, `BufferedStore` has kept all that is left of it.
        let is_superseded = rule == Rule::StoreLoad && plan.is_carried(rule) && !target.ordered_accesses;
        if !plan.applies(rule) || is_superseded {
            continue;
        }
        if plan.is_carried(rule) || target.implicit.contains(rule.kinds()) {
            follow_recipe(&mut plan, rule);
        } else {
            cut(&mut plan, rule, profile.get_or_insert_with(|| Profile::new(function, &flow)));
        }
    }
    let barriers = plan.finish();
    insert(function, barriers);
}

/// A summary takes the IR of every callee, which is wasted where no barrier costs anything.
fn may_gain_from_summaries(function: &Function, target: &Target) -> bool {
    function.instructions().any(|value| match &function[value].op {
        op if target.implicit == Orderings::ALL_BUT_STORE_LOAD => Effects::of(op).volatile_stores,
        op => Synchronisation::of(op).is_some(),
    })
}

fn cut(plan: &mut Plan, rule: Rule, profile: &Profile) {
    if rule == Rule::AcquireLoad {
        plan.settle_loads_through_stores();
    }
    let direction = if rule.is_leading() { Direction::Backward } else { Direction::Forward };
    let gaps = minimum_cut(plan, rule, direction, |gap| cost(plan, gap, rule, profile));
    let is_chosen = |gap: Gap| gaps.binary_search(&gap).is_ok();
    let owing = plan.search(rule, Direction::Forward, is_chosen);
    let demanding = plan.search(rule, Direction::Backward, is_chosen);
    for &gap in &gaps {
        let anchor = if rule.is_leading() { demanding[gap] } else { owing[gap] };
        let position = match anchor {
            Some(anchor) if !plan.is_recipe(gap, rule) => profile.position(plan, gap, anchor, direction),
            _ => Position::Recipe,
        };
        plan.add(gap, rule, owing[gap], demanding[gap], position);
    }
}

/// In proportion to the instructions that a barrier here would add to a run.
fn cost(plan: &Plan, gap: Gap, rule: Rule, profile: &Profile) -> u64 {
    const UNIT: f64 = 1e6;
    const MOST_RUNS: f64 = 1e9;
    let fenced = plan.barriers[gap].fenced;
    let share = match plan.target.instruction_for(fenced) {
        Some(present) if present.orders.contains(rule.kinds()) => 0.01,
        Some(_) => 0.4,
        // A barrier leaves its usual place only for a real gain.
        None if plan.is_recipe(gap, rule) => 0.98,
        None => 1.0,
    };
    // Each barrier costs a little even if it never runs.
    (share * (profile.frequency(plan, gap).min(MOST_RUNS) * UNIT + 100.0)) as u64
}

struct Profile<'a> {
    function: &'a Function,
    loops: Loops,
    frequencies: Frequencies,
}

impl<'a> Profile<'a> {
    fn new(function: &'a Function, flow: &Flow) -> Profile<'a> {
        let loops = Loops::new(function, flow);
        Profile { function, frequencies: Frequencies::new(function, flow, &loops), loops }
    }

    /// How a barrier's gap compares with the one beside the step that it is there for.
    fn position(&self, plan: &Plan, gap: Gap, anchor: Vertex, direction: Direction) -> Position {
        let usual = plan.graph.gaps_from(anchor, direction)[0];
        let is_inside =
            |index: usize, gap: Gap| self.blocks(plan, gap).iter().all(|&at| self.loops.contains(index, at));
        match self.loops.innermost(self.blocks(plan, usual)[0]) {
            Some(index) if is_inside(index, usual) && !is_inside(index, gap) => Position::OutOfLoop,
            _ if self.frequency(plan, gap) < 0.95 * self.frequency(plan, usual) => Position::ColdPath,
            _ => Position::Moved,
        }
    }

    fn frequency(&self, plan: &Plan, gap: Gap) -> f64 {
        match last_point(plan, gap) {
            Location::Before(block, _) => self.frequencies.block(block),
            Location::Edge(block, edge) => self.frequencies.edge(block, edge),
        }
    }

    /// The blocks on either side of where a gap ends.
    fn blocks(&self, plan: &Plan, gap: Gap) -> [Block; 2] {
        match last_point(plan, gap) {
            Location::Before(block, _) => [block, block],
            Location::Edge(block, edge) => [block, self.function[block].end.edge(edge).target],
        }
    }
}

fn last_point(plan: &Plan, gap: Gap) -> Location {
    plan.graph.gaps[gap].span.expect("exception edges are fenced, and so are no gaps").1
}
