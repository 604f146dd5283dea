//! The barriers chosen so far, and the searches that both `cookbook` and `optimal` choose by.
//!
//! Rules are met one after another, and a barrier once chosen is never taken away. A later rule may
//! therefore lean on an earlier one's barriers, and no two can each lean on the other.

use std::collections::VecDeque;

use cranelift_entity::SecondaryMap;

use super::access::fence_kinds;
use super::graph::{Direction, Event, Gap, Graph, Vertex};
use super::insert::Location;
use super::rules::{Casting, Role, Rule, Rules};
use super::{Atomics, Target};
use crate::ir::{
    Barrier, Block, Cause, Duty, Flow, Function, Mode, Op, Orderings, Party, Place, Position, Site, Value,
};

pub struct Plan<'a> {
    pub function: &'a Function,
    pub target: &'a Target,
    pub graph: Graph,
    pub roles: SecondaryMap<Vertex, Role>,
    pub barriers: SecondaryMap<Gap, Barrier>,
    /// The gaps whose barrier belongs right after the step before.
    trailing: SecondaryMap<Gap, bool>,
    /// The rules that some step owes and some step demands.
    owed: Rules,
    demanded: Rules,
}

/// For each gap that a search reaches, the nearest step that it started from.
pub type Reach = SecondaryMap<Gap, Option<Vertex>>;

impl<'a> Plan<'a> {
    /// Starts with the barriers that stay where the program put them.
    pub fn new(casting: &Casting<'a>, flow: &Flow) -> Plan<'a> {
        let graph = Graph::new(casting.function, flow, casting.fenced_exceptions);
        let mut plan = Plan {
            function: casting.function,
            target: casting.target,
            roles: SecondaryMap::with_capacity(graph.steps.len()),
            barriers: SecondaryMap::new(),
            trailing: SecondaryMap::new(),
            owed: Rules::default(),
            demanded: Rules::default(),
            graph,
        };
        for step in plan.graph.steps.keys() {
            let role = casting.role(plan.graph.steps[step].event);
            (plan.owed, plan.demanded) = (plan.owed.union(role.owes), plan.demanded.union(role.demands));
            plan.roles[step] = role;
            match plan.instruction(step) {
                Some((value, Op::Fence(fence))) => plan.fix(step, value, fence_kinds(*fence), Cause::Fence),
                Some((value, Op::Freeze(_))) if !casting.private.contains(value) => {
                    plan.fix(step, value, Orderings::STORE_STORE, Cause::Final);
                }
                Some((value, op)) if !casting.private.contains(value) => {
                    let (before, after) = casting.target.own_barriers(op);
                    if !before.is_empty() {
                        let gap = plan.graph.gaps_from(step, Direction::Backward)[0];
                        plan.fix_in(gap, before, Cause::Release, Party::Anything, Party::Instruction(value));
                    }
                    if !after.is_empty() {
                        plan.fix(step, value, after, Cause::Acquire);
                    }
                }
                _ => {}
            }
        }
        if !plan.target.orders_dependent_loads {
            plan.excuse_repeated_final_loads(flow);
        }
        plan
    }

    pub fn finish(mut self) -> Vec<(Location, Site, Barrier)> {
        let mut chosen = Vec::new();
        for (gap, barrier) in self.barriers.iter_mut().filter(|(_, barrier)| !barrier.duties.is_empty()) {
            let data = &self.graph.gaps[gap];
            let (first, last) = data.span.expect("no barrier is chosen for an exception edge");
            let (location, step) = if self.trailing[gap] { (first, data.from) } else { (last, data.to) };
            chosen.push((location, self.graph.steps[step].site, std::mem::take(barrier)));
        }
        chosen
    }

    /// Whether there is anything to do for a rule.
    pub fn applies(&self, rule: Rule) -> bool {
        let on_target = match rule {
            Rule::BufferedStore => self.target.atomics == Atomics::FullBarrier,
            Rule::TotalOrder => !self.target.multi_copy_atomic,
            Rule::DependentLoad => !self.target.orders_dependent_loads,
            _ => true,
        };
        on_target && self.owed.has(rule) && self.demanded.has(rule)
    }

    /// Whether other instructions keep the rule, so that its barriers only bind the compiler. Those
    /// include a target's [own barriers](Target::own_barriers), which are fixed from the start.
    pub fn is_carried(&self, rule: Rule) -> bool {
        match rule {
            Rule::StoreLoad => self.target.ordered_accesses || self.target.atomics == Atomics::FullBarrier,
            Rule::AcquireLoad | Rule::AcquireStore | Rule::LoadRelease | Rule::StoreRelease => {
                self.target.ordered_accesses
            }
            Rule::BufferedStore | Rule::TotalOrder | Rule::StorePublish | Rule::LoadPublish | Rule::DependentLoad => {
                false
            }
        }
    }

    /// Whether the barrier in a gap already keeps a rule.
    pub fn keeps(&self, gap: Gap, rule: Rule) -> bool {
        let barrier = &self.barriers[gap];
        let has = |kinds: Orderings| kinds.contains(rule.kinds());
        (rule == Rule::TotalOrder || has(barrier.kinds)) && (self.is_carried(rule) || has(barrier.fenced))
    }

    /// Whether the recipe has a barrier for a rule in this gap.
    pub fn is_recipe(&self, gap: Gap, rule: Rule) -> bool {
        let data = &self.graph.gaps[gap];
        let (before, after) = (self.roles[data.from], self.roles[data.to]);
        data.span.is_some() && if rule.is_leading() { after.demands.has(rule) } else { before.owes.has(rule) }
    }

    /// Searches forward from the steps that owe, or backward from those that demand, along paths on
    /// which the rule is not yet kept. It reaches a gap that `stops`, but does not pass it.
    pub fn search(&self, rule: Rule, direction: Direction, stops: impl Fn(Gap) -> bool) -> Reach {
        let mut reach = Reach::with_capacity(self.graph.gaps.len());
        let mut seen = SecondaryMap::<Vertex, bool>::with_capacity(self.graph.steps.len());
        let mut queue: VecDeque<(Vertex, Vertex)> = self
            .graph
            .steps
            .keys()
            .filter(|&step| self.starts(step, rule, direction))
            .map(|step| (step, step))
            .collect();
        queue.iter().for_each(|&(step, _)| seen[step] = true);
        while let Some((step, origin)) = queue.pop_front() {
            for &gap in self.graph.gaps_from(step, direction).iter().filter(|&&gap| !self.keeps(gap, rule)) {
                reach[gap] = Some(origin);
                let next = self.graph.end(gap, direction);
                let role = self.roles[next];
                let passes = !stops(gap) && !role.settles.has(rule) && !role.demands.has(rule);
                if passes && !std::mem::replace(&mut seen[next], true) {
                    queue.push_back((next, origin));
                }
            }
        }
        reach
    }

    /// Whether a search in this direction starts at a step.
    pub fn starts(&self, step: Vertex, rule: Rule, direction: Direction) -> bool {
        match direction {
            Direction::Forward => self.roles[step].owes.has(rule),
            Direction::Backward => self.roles[step].demands.has(rule),
        }
    }

    /// Keeps a rule with some of the `candidates`, of which every path must have one.
    ///
    /// A search in the given direction marks the first candidate on each path. Then a search in the
    /// other keeps the first marked one on each path, so every path still has one.
    pub fn choose(&mut self, rule: Rule, direction: Direction, candidates: impl Fn(&Plan, Gap) -> bool) {
        let near = self.search(rule, direction, |gap| candidates(self, gap));
        let is_marked = |gap: Gap| near[gap].is_some() && candidates(self, gap);
        let far = self.search(rule, direction.reversed(), is_marked);
        let chosen: Vec<Gap> = self.graph.gaps.keys().filter(|&gap| far[gap].is_some() && is_marked(gap)).collect();
        let (owing, demanding) = if direction == Direction::Forward { (near, far) } else { (far, near) };
        for gap in chosen {
            self.add(gap, rule, owing[gap], demanding[gap], Position::Recipe);
        }
    }

    /// Puts a barrier for a rule in a gap between two steps.
    pub fn add(&mut self, gap: Gap, rule: Rule, first: Option<Vertex>, second: Option<Vertex>, position: Position) {
        let anchor = if rule.is_leading() { second } else { first };
        let cause = anchor.and_then(|step| self.roles[step].cause).unwrap_or(Cause::Volatile);
        let (kinds, cause) =
            if rule == Rule::TotalOrder { (Orderings::NONE, Cause::TotalOrder) } else { (rule.kinds(), cause) };
        let duty = Duty { kinds, cause, first: self.party(first), second: self.party(second), position };
        let fenced = if self.is_carried(rule) { Orderings::NONE } else { rule.kinds() };
        self.trailing[gap] |= !rule.is_leading() && self.is_recipe(gap, rule);

        let barrier = &mut self.barriers[gap];
        // The pair that needs the instruction says more than one that needs none.
        barrier.duties.retain(|other| rule != Rule::BufferedStore || other.kinds != kinds);
        barrier.duties.push(duty);
        barrier.kinds |= kinds;
        barrier.fenced |= fenced;
    }

    /// Order is transitive. An acquiring load comes before a later volatile store, so where that
    /// store has a StoreLoad barrier before any load, the first load needs no LoadLoad.
    pub fn settle_loads_through_stores(&mut self) {
        let unordered = self.search(Rule::AcquireLoad, Direction::Backward, |gap| self.keeps_store_load(gap));
        for step in self.graph.steps.keys() {
            let is_ordered = |&gap: &Gap| unordered[gap].is_none() || self.keeps_store_load(gap);
            let settles = self.roles[step].owes.has(Rule::BufferedStore)
                && self.graph.gaps_from(step, Direction::Forward).iter().all(is_ordered);
            self.roles[step].settles.add(Rule::AcquireLoad, settles);
        }
    }

    fn keeps_store_load(&self, gap: Gap) -> bool {
        self.keeps(gap, Rule::StoreLoad)
    }

    fn fix(&mut self, step: Vertex, value: Value, kinds: Orderings, cause: Cause) {
        let gap = self.graph.gaps_from(step, Direction::Forward)[0];
        self.fix_in(gap, kinds, cause, Party::Instruction(value), Party::Anything);
        self.trailing[gap] = true;
    }

    fn fix_in(&mut self, gap: Gap, kinds: Orderings, cause: Cause, first: Party, second: Party) {
        let barrier = &mut self.barriers[gap];
        barrier.duties.push(Duty { kinds, cause, first, second, position: Position::Recipe });
        barrier.kinds |= kinds;
        barrier.fenced |= kinds;
    }

    /// Only the first load of a final field through a reference needs the barrier.
    fn excuse_repeated_final_loads(&mut self, flow: &Flow) {
        let mut earlier = SecondaryMap::<Value, Vec<Block>>::new();
        let mut repeated = SecondaryMap::<Value, bool>::new();
        for &block in &flow.order {
            for &value in &self.function[block].body {
                if let Op::Load(Place::Field(object, _), Mode::Final) = self.function[value].op {
                    repeated[value] = earlier[object].iter().rev().take(8).any(|&above| flow.dominates(above, block));
                    if !repeated[value] {
                        earlier[object].push(block);
                    }
                }
            }
        }
        for step in self.graph.steps.keys() {
            if self.instruction(step).is_some_and(|(value, _)| repeated[value]) {
                self.roles[step].demands.remove(Rule::DependentLoad);
            }
        }
    }

    fn instruction(&self, step: Vertex) -> Option<(Value, &'a Op)> {
        match self.graph.steps[step].event {
            Event::Instruction(value) => Some((value, &self.function[value].op)),
            _ => None,
        }
    }

    fn party(&self, step: Option<Vertex>) -> Party {
        match step.map(|step| self.graph.steps[step].event) {
            Some(Event::Instruction(value)) => Party::Instruction(value),
            Some(Event::Entry) => Party::Entry,
            Some(Event::Return(_)) => Party::Return,
            Some(Event::Throw) => Party::Throw,
            Some(Event::Junction) | None => Party::Anything,
        }
    }
}
