//! The recipe's positions, keeping only the barriers that the table needs.
//!
//! Sound because the recipe has a barrier on every path of every rule, and [`Plan::choose`] leaves
//! one on each. It assumes the worst of every call, and of every instruction that may throw.

use super::graph::Direction;
use super::insert::insert;
use super::plan::Plan;
use super::rules::{Casting, Rule};
use super::{Target, UnknownCallees};
use crate::analysis::PrivateAccesses;
use crate::ir::{Flow, Function, Orderings};

pub fn place(function: &mut Function, target: &Target) {
    let private = PrivateAccesses::default();
    let casting = Casting { function, target, callees: &UnknownCallees, private: &private, fenced_exceptions: false };
    let mut plan = Plan::new(&casting, &Flow::new(function));
    for rule in [
        Rule::StoreLoad,
        Rule::AcquireStore,
        Rule::AcquireLoad,
        Rule::StoreRelease,
        Rule::LoadRelease,
        Rule::StorePublish,
        Rule::DependentLoad,
    ] {
        if plan.applies(rule) {
            follow_recipe(&mut plan, rule);
        }
    }

    // These two only decide which of the barriers above need a stronger instruction.
    if plan.applies(Rule::BufferedStore) {
        plan.choose(Rule::BufferedStore, Direction::Forward, |plan, gap| {
            plan.barriers[gap].kinds.contains(Orderings::STORE_LOAD)
        });
    }
    if plan.applies(Rule::TotalOrder) {
        plan.choose(Rule::TotalOrder, Direction::Forward, |plan, gap| !plan.barriers[gap].kinds.is_empty());
    }
    let barriers = plan.finish();
    insert(function, barriers);
}

/// Keeps the last of the recipe's barriers before each access that needs one.
pub fn follow_recipe(plan: &mut Plan, rule: Rule) {
    if rule == Rule::AcquireLoad {
        plan.settle_loads_through_stores();
    }
    plan.choose(rule, Direction::Backward, |plan, gap| {
        // The recipe has LoadStore in two positions, and either will do.
        plan.is_recipe(gap, rule) || (rule == Rule::AcquireStore && plan.is_recipe(gap, Rule::LoadRelease))
    });
}
