//! Keeps a monitor across the short gap between an exit and the next entry to it.
//!
//! Before the exit, the thread runs ahead through the gap's likely path. If that reaches the entry,
//! it skips both. If it would branch elsewhere or throw, it has changed nothing yet, so it goes back,
//! exits the monitor and runs the gap as written.
//!
//! Sound because the gap holds only plain accesses, which the table lets into a critical section, and
//! because this is the execution in which no other thread happened to take the monitor in between.
//! A gap that goes round a loop is skipped only so many times in a row, so no thread is starved.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::Shape;
use crate::ir::{Arithmetic, Block, Condition, Constant, Edge, Function, Kind, Op, Terminator, Value, Values};
use crate::optimise::analysis::{homes, native, size};
use crate::optimise::copy::Copier;
use crate::optimise::edit;
use crate::optimise::speculate::Speculation;
use crate::program::native::{Native, OnObject, OnThread};

const MOST_JOINS: usize = 12;
const LONGEST_GAP: usize = 48;
/// The most iterations, and the most instructions, for which a loop keeps a monitor.
const MOST_ITERATIONS: f64 = 128.0;
const MOST_WORK: f64 = 4096.0;
const FEWEST_ITERATIONS: f64 = 4.0;

struct Gap {
    unlock: Value,
    steps: Vec<PathPart>,
    lock: Value,
    /// For a gap that goes round a loop, how many iterations may share one entry.
    bound: Option<i32>,
}

enum PathPart {
    Instruction(Value),
    Branch { condition: Value, truth: bool, chance: f32 },
    Edge { params: Vec<Value>, args: Values },
}

pub fn join(function: &mut Function) -> bool {
    let mut joined = FxHashSet::default();
    while joined.len() < MOST_JOINS
        && let Some(gap) = best_gap(function, &joined)
    {
        joined.insert(gap.unlock);
        bridge(function, gap);
        crate::ir::remove_unreachable_blocks(function);
        crate::ir::remove_trivial_params(function);
    }
    !joined.is_empty()
}

/// The busiest gap. Those that go round loops come last, when the loops' bodies are joined.
fn best_gap(function: &Function, joined: &FxHashSet<Value>) -> Option<Gap> {
    let is_open = |value: Value| matches!(function[value].op, Op::Unlock(_)) && !joined.contains(&value);
    function.instructions().find(|&value| is_open(value))?;
    let shape = Shape::new(function);
    let mut exits: Vec<(Block, usize)> = Vec::new();
    for &block in shape.flow.order.iter().filter(|&&block| !shape.frequencies.is_cold(block)) {
        let body = function[block].body.iter().enumerate();
        exits.extend(body.filter(|&(_, &value)| is_open(value)).map(|(position, _)| (block, position)));
    }
    exits.sort_by(|first, second| shape.frequencies.block(second.0).total_cmp(&shape.frequencies.block(first.0)));
    let gaps =
        exits.into_iter().take(4 * MOST_JOINS).filter_map(|(block, position)| trace(function, &shape, block, position));
    gaps.min_by_key(|gap| gap.bound.is_some())
}

/// Follows the likely path from an exit.
fn trace(function: &Function, shape: &Shape, start: Block, position: usize) -> Option<Gap> {
    let unlock = function[start].body[position];
    let Op::Unlock(object) = function[unlock].op else { return None };
    let (mut block, mut rest) = (start, &function[start].body[position + 1..]);
    let (mut steps, mut has_stored, mut goes_round) = (Vec::new(), false, false);
    while steps.len() < LONGEST_GAP {
        for &value in rest {
            match function[value].op {
                _ if value == object || steps.len() > LONGEST_GAP => return None,
                Op::Lock(locked) if locked == object && is_entered_within_loop(function, shape, start, object) => {
                    let bound = if goes_round { Some(bound(function, shape, start)?) } else { None };
                    return Some(Gap { unlock, steps, lock: value, bound });
                }
                Op::Store(_, _, mode) if mode.is_plain() => has_stored = true,
                Op::Load(_, mode) if mode.is_plain() => {}
                Op::Check(check) if !has_stored && Speculation::can_test(check) => {}
                ref op if op.is_pure() => {}
                _ => return None,
            }
            steps.push(PathPart::Instruction(value));
        }
        let edge = match &function[block].end {
            Terminator::Jump(edge) | Terminator::Try { normal: edge, .. } => edge,
            Terminator::Branch { condition, then, otherwise } if !has_stored => {
                let chance = shape.frequencies.chance(block, 0) as f32;
                let truth = chance >= 0.5;
                steps.push(PathPart::Branch { condition: *condition, truth, chance: chance.max(1.0 - chance) });
                if truth { then } else { otherwise }
            }
            _ => return None,
        };
        let goes_back = shape.flow.position(edge.target) <= shape.flow.position(block);
        let stays = shape.loops.innermost(edge.target) == shape.loops.innermost(start);
        let params = function[edge.target].params.clone();
        if !stays || params.contains(&object) || goes_back && (goes_round || !shape.loops.is_header(edge.target)) {
            return None;
        }
        goes_round |= goes_back;
        steps.push(PathPart::Edge { params, args: edge.args.clone() });
        (block, rest) = (edge.target, &function[edge.target].body);
    }
    None
}

/// Whether each iteration that reaches a block has entered the monitor itself. If not, the exit
/// there may be all that lets other threads in.
fn is_entered_within_loop(function: &Function, shape: &Shape, block: Block, object: Value) -> bool {
    let Some(index) = shape.loops.innermost(block) else { return true };
    std::iter::successors(Some(block), |&block| shape.flow.dominator(block))
        .take_while(|&above| shape.loops.contains(index, above))
        .any(|above| function[above].body.iter().any(|&value| function[value].op == Op::Lock(object)))
}

/// How many iterations of the loop around a block make a short critical section.
fn bound(function: &Function, shape: &Shape, block: Block) -> Option<i32> {
    let cycle = &shape.loops.all[shape.loops.innermost(block)?];
    let may_take_long = |&&value: &&Value| {
        let op = &function[value].op;
        matches!(op, Op::Call(..))
            && !matches!(
                native(op),
                Some(
                    Native::Thread(OnThread::MonitorWait | OnThread::MonitorNotify)
                        | Native::Object(OnObject::CopyElements)
                )
            )
    };
    let work = |&block: &Block| {
        let calls = function[block].body.iter().filter(may_take_long).count();
        (size(function, block) as f64 + calls as f64 * MOST_WORK) * shape.frequencies.block(block)
    };
    let each = cycle.blocks.iter().map(work).sum::<f64>() / shape.frequencies.block(cycle.header);
    let iterations = (MOST_WORK / each).min(MOST_ITERATIONS);
    (iterations >= FEWEST_ITERATIONS).then_some(iterations as i32)
}

fn bridge(function: &mut Function, gap: Gap) {
    let (before, release) = split_at(function, gap.unlock, 0);
    let (entering, entered) = split_at(function, gap.lock, 1);
    // If one block held both, the exit's half of it has moved.
    let before = if before == entering { entered } else { before };
    edit::jump(function, entering, Edge::to(entered));
    let homes = homes(function);
    let mut copier = Copier::default();
    let site = function[gap.unlock].site;
    let start = function.add_block(site);
    edit::jump(function, before, Edge::to(start));
    let mut ahead = Speculation { block: start, fallback: Edge::to(release), site };

    let countdown = gap.bound.map(|bound| count_down(function, &mut ahead, bound));
    let renamed = run_ahead(function, &mut ahead, gap.steps);
    let arrival = function.add_block(site);
    edit::jump(function, arrival, Edge::to(entered));
    // As arguments, the new values are all read before any of them takes effect.
    let mut args = Values::new();
    for (original, copy) in renamed {
        copier.keep(original, homes[original].expect("the gap's values are in blocks"));
        copier.add_param(function, arrival, original);
        args.push(copy);
    }
    if let Some((variable, fewer)) = countdown {
        copier.keep(variable, Block::ENTRY);
        copier.keep(variable, entering);
        copier.add_param(function, arrival, variable);
        args.push(fewer);
    }
    edit::jump(function, ahead.block, Edge { target: arrival, args });
    copier.finish(function);
}

/// Splits an instruction's block just before it, or just after it with an offset of 1.
fn split_at(function: &mut Function, value: Value, offset: usize) -> (Block, Block) {
    let found = function
        .blocks
        .iter()
        .find_map(|(block, data)| Some((block, data.body.iter().position(|&held| held == value)?)));
    let (block, position) = found.expect("an instruction is in a block");
    (block, edit::split_block(function, block, position + offset))
}

/// Goes on only while iterations remain. Gives the full count, which names the variable, and its next value.
fn count_down(function: &mut Function, ahead: &mut Speculation, bound: i32) -> (Value, Value) {
    let [left, step, zero] = [bound, -1, 0].map(|number| edit::constant(function, Constant::Int(number)));
    let fewer = ahead.emit(function, Op::Binary(Arithmetic::Add, left, step), Kind::Int);
    let remain = ahead.emit(function, Op::Compare(Condition::Gt, fewer, zero), Kind::Int);
    ahead.branch(function, remain, true, [bound as f32, 1.0]);
    (left, fewer)
}

/// Gives what stands for each value that the gap defines.
fn run_ahead(function: &mut Function, ahead: &mut Speculation, steps: Vec<PathPart>) -> FxHashMap<Value, Value> {
    let mut renamed = FxHashMap::<Value, Value>::default();
    for step in steps {
        let mut rename = |value: Value| renamed.get(&value).copied().unwrap_or(value);
        match step {
            PathPart::Instruction(value) => {
                let mut inst = function[value].clone();
                inst.op.map_operands(&mut rename);
                if let Op::Check(check) = inst.op {
                    ahead.require_passes(function, check);
                } else {
                    let copy = function.append(ahead.block, inst.op, inst.kind, inst.site);
                    renamed.extend(inst.kind.map(|_| (value, copy)));
                }
            }
            PathPart::Branch { condition, truth, chance } => {
                ahead.branch(function, rename(condition), truth, [chance * 1e6, (1.0 - chance) * 1e6]);
            }
            PathPart::Edge { params, args } => {
                let args: Values = args.into_iter().map(rename).collect();
                renamed.extend(params.into_iter().zip(args));
            }
        }
    }
    renamed
}
