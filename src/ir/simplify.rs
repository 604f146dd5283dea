//! Clean-ups that every command wants. None of them adds, removes or moves an access.
//!
//! A check that cannot fail matters even to a listing: it looks like a way out of the method, and
//! so would keep a barrier that no real path needs.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::flow::reverse_postorder;
use super::{Block, Check, Condition, Constant, Flow, Function, Op, Terminator, Value};

/// `receiver` is a value known not to be null.
pub fn simplify(function: &mut Function, receiver: Option<Value>) {
    remove_trivial_params(function);
    if remove_passed_checks(function, receiver) {
        remove_unreachable_blocks(function);
        remove_trivial_params(function);
    }
}

/// Keeps the order of the other blocks, and renumbers them.
pub fn remove_unreachable_blocks(function: &mut Function) {
    let mut reached = reverse_postorder(function);
    if reached.len() == function.blocks.len() {
        return;
    }
    reached.sort();
    reorder_blocks(function, &reached);
}

/// Keeps just these blocks, in this order. No edge of theirs may lead to another.
pub(super) fn reorder_blocks(function: &mut Function, order: &[Block]) {
    let mut renamed = SecondaryMap::<Block, Option<Block>>::new();
    for (index, &block) in order.iter().enumerate() {
        renamed[block] = Some(Block::from_u32(index as u32));
    }
    let mut blocks: Vec<_> = std::mem::take(&mut function.blocks).into_iter().map(|(_, block)| Some(block)).collect();
    function.blocks = order.iter().filter_map(|block| blocks[block.as_u32() as usize].take()).collect();
    for edge in function.blocks.values_mut().flat_map(|block| block.end.edges_mut()) {
        edge.target = renamed[edge.target].expect("a kept block's successor is kept");
    }
}

/// Removes each block parameter that always receives one value. Every block must be reachable.
pub fn remove_trivial_params(function: &mut Function) {
    if function.blocks.values().skip(1).all(|block| block.params.is_empty()) {
        return;
    }
    let mut inputs = SecondaryMap::<Value, SmallVec<[Value; 2]>>::new();
    let mut params = Vec::new();
    for block in reverse_postorder(function) {
        params.extend(function[block].params.iter().filter(|_| block != Block::ENTRY));
        for edge in function[block].end.edges() {
            for (&param, &argument) in function[edge.target].params.iter().zip(&edge.args) {
                if inputs[param].last() != Some(&argument) {
                    inputs[param].push(argument);
                }
            }
        }
    }

    let mut replaced = SecondaryMap::<Value, Option<Value>>::new();
    let find = |replaced: &SecondaryMap<Value, Option<Value>>, value: Value| {
        std::iter::successors(Some(value), |&value| replaced[value]).last().unwrap_or(value)
    };
    let mut changed = true;
    while std::mem::take(&mut changed) {
        params.retain(|&param| {
            let mut others = inputs[param].iter().map(|&input| find(&replaced, input)).filter(|&input| input != param);
            let only = others.next().filter(|&first| others.all(|other| other == first));
            replaced[param] = only;
            changed |= only.is_some();
            only.is_none()
        });
    }

    for block in function.blocks.keys() {
        let mut end = std::mem::replace(&mut function[block].end, Terminator::Unreachable);
        for edge in end.edges_mut() {
            let mut params = function[edge.target].params.iter();
            edge.args.retain(|_| params.next().is_some_and(|&param| replaced[param].is_none()));
        }
        function[block].end = end;
    }
    for block in function.blocks.values_mut() {
        block.params.retain(|&param| replaced[param].is_none());
    }
    function.map_operands(|value| find(&replaced, value));
}

/// Removes each check that an equal one, or a test for null, has decided on every path to it.
/// Says whether an exception edge went with one.
fn remove_passed_checks(function: &mut Function, receiver: Option<Value>) -> bool {
    let flow = Flow::new(function);
    let mut passed = FxHashMap::<Op, SmallVec<[Block; 1]>>::default();
    let mut lost_edge = false;
    for &block in &flow.order {
        if let [from] = flow.predecessors[block][..]
            && let Some(fact) = shown_by_edge(function, from, block)
        {
            passed.entry(fact).or_default().push(block);
        }
        let tried = function.tried(block);
        let mut body = std::mem::take(&mut function[block].body);
        body.retain(|&value| {
            let op = &function[value].op;
            if !matches!(op, Op::Check(_) | Op::InitClass(_) | Op::AwaitClass(_)) {
                return true;
            }
            let earlier = passed.entry(op.clone()).or_default();
            if cannot_fail(function, op, receiver) || earlier.iter().rev().any(|&above| flow.dominates(above, block)) {
                return false;
            }
            // A check that is tried has passed only along its normal edge.
            earlier.extend((Some(value) != tried).then_some(block));
            true
        });
        if let Terminator::Try { normal, .. } = &function[block].end
            && body.last().copied() != tried
        {
            function[block].end = Terminator::Jump(normal.clone());
            lost_edge = true;
        }
        function[block].body = body;
    }
    lost_edge
}

/// A check that is known to pass once control has gone from `from` to `to`.
fn shown_by_edge(function: &Function, from: Block, to: Block) -> Option<Op> {
    match &function[from].end {
        Terminator::Try { normal, .. } if normal.target == to => {
            let tried = &function[function.tried(from)?].op;
            matches!(tried, Op::Check(_) | Op::InitClass(_)).then(|| tried.clone())
        }
        Terminator::Branch { condition, then, .. } => match function[*condition].op {
            Op::Compare(test, value, null) if function.constant(null) == Some(&Constant::Null) => {
                ((test == Condition::Ne) == (then.target == to)).then_some(Op::Check(Check::NotNull(value)))
            }
            _ => None,
        },
        _ => None,
    }
}

fn cannot_fail(function: &Function, op: &Op, receiver: Option<Value>) -> bool {
    match *op {
        Op::Check(Check::NotNull(value)) => match &function[value].op {
            Op::New(_) | Op::NewArray(..) | Op::Caught | Op::ClassOf(_) => true,
            Op::Const(constant) => *constant != Constant::Null,
            _ => Some(value) == receiver,
        },
        Op::Check(Check::NonZero(value)) => function.constant(value).and_then(Constant::bits).is_some_and(|n| n != 0),
        Op::Check(Check::NotNegative(value)) => matches!(function.constant(value), Some(Constant::Int(0..))),
        Op::Check(Check::Cast(value, _) | Check::ArrayStore { value, .. }) => {
            function.constant(value) == Some(&Constant::Null)
        }
        Op::Check(Check::Bounds { index, length }) => match (function.constant(index), &function[length].op) {
            (Some(&Constant::Int(index)), &Op::ArrayLength(array)) => match function[array].op {
                Op::NewArray(_, length) => {
                    matches!(function.constant(length), Some(&Constant::Int(length)) if (0..length).contains(&index))
                }
                _ => false,
            },
            _ => false,
        },
        _ => false,
    }
}
