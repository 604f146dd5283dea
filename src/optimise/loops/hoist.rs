//! Moves invariant loads, checks and branches out of a loop.
//!
//! Tests before the loop make sure that each moved load is safe and that each check would pass. If
//! one fails, an untouched copy of the loop runs, and throws just where the program does.
//!
//! Sound because a load moves only if it is plain and nothing in the loop acquires or may write its
//! variable, and the table lets a plain load move up past everything else. A loop that spins on a
//! volatile or opaque variable therefore reads it every time.

use rustc_hash::{FxHashMap, FxHashSet};

use super::busy_loops;
use super::counted::Counted;
use super::ranges;
use crate::analysis::{Loop, Shape};
use crate::ir::{Arithmetic, Basic, Block, Check, Condition, Edge, Function, Kind, Op, Place, Terminator, Value};
use crate::name::{Name, name};
use crate::optimise::analysis::{Homes, LoopEffects, homes, is_harmless};
use crate::optimise::context::Context;
use crate::optimise::copy::Copier;
use crate::optimise::edit;
use crate::optimise::speculate::Speculation;

const LARGEST_LOOP: usize = 250;
const ROOM: usize = 800;
/// A block that runs in fewer of the iterations than this may well rely on what does not hold before them.
const LEAST_SHARE: f64 = 0.2;
/// A branch is tested before the loop if it goes one way this often.
const ONE_SIDED: f64 = 0.999;
/// Tests before a loop cost about as much as the checks of this many iterations.
const FEWEST_ITERATIONS: f64 = 3.0;
const FEWEST_FOR_RANGES: f64 = 8.0;
/// More values than this would not stay in registers.
const MOST_LOADS: usize = 12;

#[derive(Default)]
struct Plan {
    /// In the order in which the loop runs them.
    steps: Vec<Invariant>,
    moved: FxHashSet<Value>,
    loads: usize,
    /// The bounds checks on the variable of a counted loop.
    ranges: Option<(Counted, Vec<Value>)>,
}

enum Invariant {
    Instruction(Value),
    Branch(Value, bool),
}

/// What the elements of each array are.
type Elements = FxHashMap<Value, Basic>;

pub fn hoist(function: &mut Function, context: &mut Context) -> bool {
    let shape = Shape::new(function);
    let homes = homes(function);
    let elements = elements(function, context);
    let mut plans = Vec::new();
    for (index, cycle) in busy_loops(function, &shape, LARGEST_LOOP, ROOM) {
        if shape.frequencies.iterations(cycle.header) >= FEWEST_ITERATIONS {
            let plan =
                Planner { function, context, shape: &shape, homes: &homes, elements: &elements, index }.plan(cycle);
            plans.extend(plan.map(|plan| (cycle, plan)));
        }
    }
    // First, while `shape` still knows every edge into a header.
    let preheaders: Vec<Block> =
        plans.iter().map(|(cycle, _)| edit::preheader(function, &shape.flow, cycle.header)).collect();
    let mut copier = Copier::default();
    for ((cycle, plan), &preheader) in plans.iter().zip(&preheaders) {
        carry_out(function, cycle, plan, preheader, &elements, &mut copier);
    }
    if !plans.is_empty() {
        copier.finish(function);
    }
    !plans.is_empty()
}

fn elements(function: &Function, context: &mut Context) -> Elements {
    let mut elements = Elements::default();
    for value in function.instructions() {
        match function[value].op {
            Op::ArrayLength(array) => {
                let known = context.proved[array].or_else(|| context.types.result(&function[array].op));
                let component = known.and_then(|known| known.class?.as_str().strip_prefix('['));
                elements.extend(component.map(|component| (array, Basic::of(component))));
            }
            ref op if let Some((Place::Element { array, basic, .. }, _)) = op.access() => {
                elements.entry(array).or_insert(basic);
            }
            _ => {}
        }
    }
    elements
}

struct Planner<'a, 'w> {
    function: &'a Function,
    context: &'a Context<'w>,
    shape: &'a Shape,
    homes: &'a Homes,
    elements: &'a Elements,
    index: usize,
}

impl Planner<'_, '_> {
    fn plan(&self, cycle: &Loop) -> Option<Plan> {
        let (function, frequencies) = (self.function, &self.shape.frequencies);
        let effects = LoopEffects::new(function, &cycle.blocks);
        let least = frequencies.block(cycle.header) * LEAST_SHARE;
        let usual: Vec<Block> =
            cycle.blocks.iter().copied().filter(|&block| frequencies.block(block) >= least).collect();
        let mut plan = Plan::default();
        for &block in &usual {
            for &value in &function[block].body {
                let op = &function[value].op;
                if op.operands().iter().all(|&operand| self.is_invariant(&plan, operand))
                    && self.can_move(&plan, op, &effects)
                {
                    plan.loads += usize::from(matches!(op, Op::Load(..)));
                    plan.moved.insert(value);
                    plan.steps.push(Invariant::Instruction(value));
                }
            }
            if let Terminator::Branch { condition, .. } = function[block].end
                && self.is_invariant(&plan, condition)
                && !function[block].counts.is_empty()
                && let Some(edge) = (0..2).find(|&edge| frequencies.chance(block, edge) >= ONE_SIDED)
            {
                plan.steps.push(Invariant::Branch(condition, edge == 0));
            }
        }
        if frequencies.iterations(cycle.header) >= FEWEST_FOR_RANGES {
            plan.ranges = self.ranges(&plan, cycle, &usual);
        }
        // The code generator moves harmless instructions by itself.
        let gains = |step: &Invariant| !matches!(*step, Invariant::Instruction(value) if is_harmless(function, value));
        (plan.ranges.is_some() || plan.steps.iter().any(gains)).then_some(plan)
    }

    fn is_invariant(&self, plan: &Plan, value: Value) -> bool {
        plan.moved.contains(&value)
            || self.homes[value].is_some_and(|home| !self.shape.loops.contains(self.index, home))
    }

    fn can_move(&self, plan: &Plan, op: &Op, effects: &LoopEffects) -> bool {
        match *op {
            Op::Load(place, mode) => {
                mode.is_plain()
                    && plan.loads < MOST_LOADS
                    && !effects.disturb(place, self.context.is_fixed(place, mode))
            }
            Op::Check(check) => Speculation::can_test(check),
            Op::ArrayLength(array) => self.elements.contains_key(&array),
            _ => op.is_pure(),
        }
    }

    fn ranges(&self, plan: &Plan, cycle: &Loop, usual: &[Block]) -> Option<(Counted, Vec<Value>)> {
        let (function, flow) = (self.function, &self.shape.flow);
        let is_invariant = |value: Value| self.is_invariant(plan, value);
        let counted = Counted::find(function, flow, cycle, is_invariant)?;
        // A check under a condition may be what that condition guards, at the first or last iteration.
        let always_runs = |block: Block| cycle.latches.iter().all(|&latch| flow.dominates(block, latch));
        let blocks = usual.iter().filter(|&&block| flow.dominates(counted.body, block) && always_runs(block));
        let checks: Vec<Value> = (blocks.flat_map(|&block| function[block].body.iter().copied()))
            .filter(|&value| {
                !plan.moved.contains(&value) && ranges::is_linear_check(function, value, &counted, &is_invariant)
            })
            .collect();
        (!checks.is_empty()).then_some((counted, checks))
    }
}

fn carry_out(
    function: &mut Function,
    cycle: &Loop,
    plan: &Plan,
    preheader: Block,
    elements: &Elements,
    copier: &mut Copier,
) {
    let copies = copier.copy(function, &cycle.blocks);
    let args: crate::ir::Values = function[preheader].params.iter().copied().collect();
    let slow = function.add_block(function[preheader].site);
    edit::jump(function, slow, Edge { target: copies[&cycle.header], args: args.clone() });
    let mut tests = Speculation { block: preheader, fallback: Edge::to(slow), site: function[preheader].site };
    for step in &plan.steps {
        match *step {
            Invariant::Branch(condition, truth) => tests.require_truth(function, condition, truth),
            Invariant::Instruction(value) if let Op::Check(check) = function[value].op => {
                tests.require_passes(function, check)
            }
            Invariant::Instruction(value) => {
                require_safe(function, value, elements, &mut tests);
                function[tests.block].body.push(value);
                copier.keep(value, tests.block);
            }
        }
    }
    let checks = plan.ranges.as_ref().map_or(&[][..], |(counted, checks)| {
        ranges::require_in_bounds(function, counted, args[counted.position], checks, &mut tests);
        checks
    });
    edit::jump(function, tests.block, Edge { target: cycle.header, args });
    for &block in &cycle.blocks {
        edit::retain(function, block, |_, value| !plan.moved.contains(&value) && !checks.contains(&value));
    }
}

/// Requires all that an instruction relies on. Most of these tests fold away.
fn require_safe(function: &mut Function, value: Value, elements: &Elements, tests: &mut Speculation) {
    match function[value].op {
        Op::Load(Place::Field(object, field), _) => tests.require(function, Op::InstanceOf(object, field.class)),
        Op::Load(Place::Element { array, index, basic }, _) => {
            require_array(function, array, basic, tests);
            let length = tests.emit(function, Op::ArrayLength(array), Kind::Int);
            tests.require_passes(function, Check::Bounds { index, length });
        }
        Op::ArrayLength(array) => require_array(function, array, elements[&array], tests),
        Op::ClassOf(object) | Op::IsExactly(object, _) => tests.require_sign(function, Condition::Ne, object),
        Op::Binary(_, _, divisor) if !is_harmless(function, value) => {
            tests.require_sign(function, Condition::Ne, divisor)
        }
        _ => {}
    }
}

fn require_array(function: &mut Function, array: Value, basic: Basic, tests: &mut Speculation) {
    tests.require_sign(function, Condition::Ne, array);
    let test = match basic {
        Basic::Reference => Op::InstanceOf(array, name!("[Ljava/lang/Object;")),
        Basic::Byte | Basic::Boolean => {
            let [bytes, booleans] =
                [name!("[B"), name!("[Z")].map(|class| tests.emit(function, Op::InstanceOf(array, class), Kind::Int));
            Op::Binary(Arithmetic::Or, bytes, booleans)
        }
        _ => Op::InstanceOf(array, Name::new(&format!("[{}", basic.descriptor()))),
    };
    tests.require(function, test);
}
