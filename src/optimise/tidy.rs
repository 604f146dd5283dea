//! Removes dead code, and joins blocks that nothing keeps apart.
//!
//! Sound because the only accesses that go are plain loads whose values nobody uses. A loop stays
//! even if it computes nothing, since it may never end.

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use super::analysis::boxed_by;
use super::context::Context;
use super::edit::{self, Replacements};
use crate::ir::{self, Block, Edge, Flow, Function, Op, Terminator, Value};

pub fn tidy(function: &mut Function, context: &Context) {
    ir::remove_unreachable_blocks(function);
    ir::remove_trivial_params(function);
    remove_dead_code(function, context.options.remove_accesses);
    skip_empty_blocks(function);
    ir::remove_unreachable_blocks(function);
    join_blocks(function);
    ir::remove_unreachable_blocks(function);
}

fn remove_dead_code(function: &mut Function, remove_accesses: bool) {
    let is_optional = |op: &Op| match op {
        Op::Load(_, mode) => mode.is_plain() && remove_accesses,
        Op::New(_) => remove_accesses,
        _ => op.is_pure() || remove_accesses && boxed_by(op).is_some(),
    };
    let mut inputs = SecondaryMap::<Value, SmallVec<[Value; 2]>>::new();
    let mut pending = function[Block::ENTRY].params.clone();
    for block in function.blocks.values() {
        pending.extend(block.body.iter().filter(|&&value| !is_optional(&function[value].op)));
        pending.extend(block.end.operand());
        for edge in block.end.edges() {
            function[edge.target].params.iter().zip(&edge.args).for_each(|(&param, &input)| inputs[param].push(input));
        }
    }
    let mut live = SecondaryMap::<Value, bool>::with_capacity(function.values.len());
    while let Some(value) = pending.pop() {
        if !std::mem::replace(&mut live[value], true) {
            pending.extend(function[value].op.operands());
            pending.extend(&inputs[value]);
        }
    }

    for block in function.blocks.keys() {
        edit::retain(function, block, |_, value| live[value]);
        let mut end = std::mem::replace(&mut function[block].end, Terminator::Unreachable);
        for edge in end.edges_mut() {
            let mut params = function[edge.target].params.iter();
            edge.args.retain(|_| params.next().is_some_and(|&param| live[param]));
        }
        function[block].end = end;
    }
    function.blocks.values_mut().for_each(|block| block.params.retain(|&param| live[param]));
}

/// Sends an edge past each block that only jumps on.
fn skip_empty_blocks(function: &mut Function) {
    /// Ends the search in a cycle of empty blocks.
    const MOST_SKIPPED: usize = 8;
    // A block cannot be skipped if its parameters are used beyond it.
    let mut owners = SecondaryMap::<Value, Option<Block>>::new();
    let mut is_needed = SecondaryMap::<Block, bool>::with_capacity(function.blocks.len());
    for (block, data) in function.blocks.iter().filter(|(_, data)| data.body.is_empty()) {
        data.params.iter().for_each(|&param| owners[param] = Some(block));
    }
    for (block, data) in &function.blocks {
        let used = data.body.iter().flat_map(|&value| function[value].op.operands()).chain(data.end.operands());
        used.filter_map(|value| owners[value])
            .filter(|&owner| owner != block)
            .for_each(|owner| is_needed[owner] = true);
    }

    // Nor can a loop's header: its loop would become one with the loop inside.
    let flow = Flow::new(function);
    for &block in &flow.order {
        is_needed[block] |= flow.predecessors[block].iter().any(|&from| flow.dominates(block, from));
    }

    let onward = |function: &Function, edge: &Edge| {
        let data = &function[edge.target];
        let Terminator::Jump(next) = &data.end else { return None };
        let given =
            |value: &Value| data.params.iter().position(|param| param == value).map_or(*value, |at| edge.args[at]);
        (data.body.is_empty() && !is_needed[edge.target])
            .then(|| Edge { target: next.target, args: next.args.iter().map(given).collect() })
    };
    for block in function.blocks.keys().skip(1) {
        let mut end = std::mem::replace(&mut function[block].end, Terminator::Unreachable);
        // The value of a tried instruction exists only where its normal edge has led.
        let is_try = matches!(end, Terminator::Try { .. });
        if !is_try || function[block].body.last().is_some_and(|&tried| function[tried].kind.is_none()) {
            for edge in end.edges_mut() {
                let chain = std::iter::successors(onward(function, edge), |edge| onward(function, edge));
                if let Some(last) = chain.take(MOST_SKIPPED).last() {
                    *edge = last;
                }
            }
        }
        function[block].end = end;
    }
}

/// Appends each block that only one jump reaches to the block that jumps.
fn join_blocks(function: &mut Function) {
    let mut entries = SecondaryMap::<Block, u32>::with_capacity(function.blocks.len());
    function.blocks.values().flat_map(|block| block.end.successors()).for_each(|target| entries[target] += 1);
    let mut replaced = Replacements::default();
    for block in function.blocks.keys().skip(1) {
        while let Terminator::Jump(edge) = &function[block].end
            && entries[edge.target] == 1
        {
            let edge = edge.clone();
            let next = &mut function[edge.target];
            std::mem::take(&mut next.params)
                .into_iter()
                .zip(edge.args)
                .for_each(|(param, value)| replaced.insert(param, value));
            let (body, counts, site) = (std::mem::take(&mut next.body), std::mem::take(&mut next.counts), next.site);
            let end = std::mem::replace(&mut next.end, Terminator::Unreachable);
            let data = &mut function[block];
            data.body.extend(body);
            (data.end, data.counts, data.site) = (end, counts, site);
        }
    }
    replaced.apply(function);
}
