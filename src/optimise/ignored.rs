//! Sends a failed check straight to a handler that never looks at its exception.
//!
//! Sound because the new path runs a copy of the instructions that the exception would have passed,
//! and making the exception has no effect but the object itself, which nothing then uses.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use smallvec::smallvec;

use super::analysis::{Known, size};
use super::context::Context;
use super::copy::Copier;
use super::edit::{self, Replacements};
use super::entry::live_values;
use crate::analysis::Loops;
use crate::ir::{Arithmetic, Block, Check, Condition, Constant, Edge, Flow, Function, Kind, Op, Terminator, Value};
use crate::name::{Name, name};

/// The most instructions that are copied for one check.
const LONGEST: usize = 32;

/// The blocks from where an exception lands to where it is dead, each with the edge that it leaves by.
type Path = Vec<(Block, usize)>;

/// Says whether it changed anything.
pub fn skip_exceptions(function: &mut Function, context: &mut Context) -> bool {
    let flow = Flow::new(function);
    let tried = |&block: &Block| match (&function[function.tried(block)?].op, &function[block].end) {
        (&Op::Check(check), Terminator::Try { catch, .. }) => Some((block, check, catch.clone())),
        _ => None,
    };
    let checks: Vec<(Block, Check, Edge)> = flow.order.iter().filter_map(tried).collect();
    if checks.is_empty() {
        return false;
    }
    let loops = Loops::new(function, &flow);
    let handlers: Vec<Block> = handler_blocks(function, &flow, checks.iter().map(|(.., catch)| catch.target));
    let live = live_values(function, &flow, &handlers);
    let mut walker = Walker { function, context, loops: &loops, live: &live };
    let paths: Vec<Option<Path>> =
        checks.iter().map(|(_, check, catch)| walker.path(catch.target, exception_class(*check)?)).collect();

    let (mut copier, mut landings) = (Copier::default(), Vec::new());
    for ((block, check, catch), path) in checks.into_iter().zip(paths) {
        let Some(path) = path else { continue };
        let landing = copy_path(function, &mut copier, &path);
        // The check stays, for whatever relies on it.
        let checked = edit::split_block(function, block, function[block].body.len() - 1);
        let condition = passes(function, block, check);
        let otherwise = Edge { target: landing, ..catch };
        function[block].end = Terminator::Branch { condition, then: Edge::to(checked), otherwise };
        // The profile says that the handler has run, but not how often this check passed.
        let has_run = path.iter().any(|&(block, _)| !function[block].counts.is_empty());
        function[block].counts = smallvec![if has_run { 4.0 } else { 1e6 }, 1.0];
        landings.push(landing);
    }
    copier.finish(function);
    let mut replaced = Replacements::default();
    for &landing in &landings {
        let caught = function[landing].body.remove(0);
        replaced.insert(caught, edit::constant(function, Constant::Null));
    }
    replaced.apply(function);
    !landings.is_empty()
}

fn exception_class(check: Check) -> Option<Name> {
    Some(match check {
        Check::NotNull(_) => name!("java/lang/NullPointerException"),
        Check::Bounds { .. } => name!("java/lang/ArrayIndexOutOfBoundsException"),
        Check::NonZero(_) => name!("java/lang/ArithmeticException"),
        Check::Cast(..) => name!("java/lang/ClassCastException"),
        Check::NotNegative(_) | Check::ArrayStore { .. } => return None,
    })
}

/// Those that a path may reach: it passes no block that tries anything.
fn handler_blocks(function: &Function, flow: &Flow, landings: impl Iterator<Item = Block>) -> Vec<Block> {
    let mut is_reached = SecondaryMap::<Block, bool>::new();
    landings.for_each(|landing| is_reached[landing] = true);
    for &block in &flow.order {
        if is_reached[block] && function.tried(block).is_none() {
            function[block].end.successors().for_each(|next| is_reached[next] = true);
        }
    }
    flow.order.iter().copied().filter(|&block| is_reached[block]).collect()
}

struct Walker<'a, 'b> {
    function: &'a Function,
    context: &'a mut Context<'b>,
    loops: &'a Loops,
    live: &'a FxHashMap<Block, Vec<Value>>,
}

impl Walker<'_, '_> {
    /// `None` if an exception of this class is used, or if the profile never saw one here.
    fn path(&mut self, mut block: Block, class: Name) -> Option<Path> {
        let function = self.function;
        let (mut path, mut length) = (Path::new(), 0);
        let mut aliases = vec![function[block].body[0]];
        let mut decided = FxHashMap::<Value, bool>::default();
        loop {
            length += size(function, block).max(1);
            if length > LONGEST || self.loops.is_header(block) {
                return None;
            }
            for &value in &function[block].body {
                match function[value].op {
                    Op::InstanceOf(object, wanted) if aliases.contains(&object) => {
                        decided.insert(value, self.context.types.is_instance(Known::exactly(class), wanted)?);
                    }
                    ref op if op.operands().iter().any(|operand| aliases.contains(operand)) => return None,
                    _ => {}
                }
            }
            let data = &function[block];
            let index = match data.end {
                Terminator::Jump(_) => 0,
                Terminator::Branch { condition, .. } => usize::from(!*decided.get(&condition)?),
                _ => return None,
            };
            if data.counts.get(index) == Some(&0.0) {
                return None;
            }
            path.push((block, index));
            // The copies test null, so their answers must steer nothing else.
            let edge = data.end.edge(index);
            let mut operands =
                data.body.iter().flat_map(|&value| function[value].op.operands()).chain(edge.args.clone());
            let live = self.live.get(&edge.target)?;
            if operands.any(|it| decided.contains_key(&it)) || live.iter().any(|it| decided.contains_key(it)) {
                return None;
            }
            for (&param, argument) in function[edge.target].params.iter().zip(&edge.args) {
                aliases.extend(aliases.contains(argument).then_some(param));
            }
            if !live.iter().any(|value| aliases.contains(value)) {
                return Some(path);
            }
            block = edge.target;
        }
    }
}

/// Gives the first copy.
fn copy_path(function: &mut Function, copier: &mut Copier, path: &Path) -> Block {
    let copies: Vec<Block> = path.iter().map(|&(block, _)| copier.copy_block(function, block)).collect();
    for (position, (&copy, &(_, index))) in copies.iter().zip(path).enumerate() {
        let edge = function[copy].end.edge(index).clone();
        edit::jump(function, copy, Edge { target: copies.get(position + 1).copied().unwrap_or(edge.target), ..edge });
    }
    copies[0]
}

/// Appends a test of whether the check would pass.
fn passes(function: &mut Function, block: Block, check: Check) -> Value {
    let site = function[block].site;
    let append = |function: &mut Function, op: Op| function.append(block, op, Some(Kind::Int), site);
    let against_zero = |function: &mut Function, condition: Condition, value: Value| {
        let zero = edit::constant(function, Constant::zero(function[value].kind.expect("an operand has a value")));
        append(function, Op::Compare(condition, value, zero))
    };
    let (join, first, second) = match check {
        Check::NotNull(value) | Check::NonZero(value) => return against_zero(function, Condition::Ne, value),
        Check::Bounds { index, length } => {
            (Arithmetic::And, against_zero(function, Condition::Ge, index), Op::Compare(Condition::Lt, index, length))
        }
        Check::Cast(object, class) => {
            (Arithmetic::Or, against_zero(function, Condition::Eq, object), Op::InstanceOf(object, class))
        }
        Check::NotNegative(_) | Check::ArrayStore { .. } => unreachable!("it has no path"),
    };
    let second = append(function, second);
    append(function, Op::Binary(join, first, second))
}
