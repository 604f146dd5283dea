//! Prepares the busy innermost loops of optimised Cranelift IR for register allocation.
//!
//! Cranelift's optimiser makes a constant afresh in each block that uses it, so this moves as many as
//! there are spare registers out of each loop. Its allocator gives up on a value after splitting it
//! twice, so this also gives each loop copies of its own, which no call elsewhere can spill.
//! And it computes a value only where it is first needed, so this brings each back up to the loads that it uses.

use cranelift_codegen::Context;
use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, BlockArg, Function, Inst, InstBuilder, InstructionData, Opcode, Value, ValueDef};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use super::Architecture;

/// The registers that are left for values that live within one iteration.
const TEMPORARIES: usize = 3;

/// The header of the busy loop that each block is in.
type Headers = SecondaryMap<Block, Option<Block>>;

/// `busy` has the headers of innermost loops.
pub(super) fn favour_loops(context: &mut Context, busy: &[Block], architecture: Architecture) {
    context.flowgraph();
    context.compute_loop_analysis();
    reuse_sums(context);
    let Context { func: function, domtree, loop_analysis: loops, .. } = context;
    let mut bodies = FxHashMap::<Block, Vec<Inst>>::default();
    let mut headers = Headers::new();
    for block in function.layout.blocks() {
        headers[block] =
            loops.innermost_loop(block).map(|cycle| loops.loop_header(cycle)).filter(|at| busy.contains(at));
        if let Some(header) = headers[block].filter(|_| !function.layout.is_cold(block)) {
            bodies.entry(header).or_default().extend(function.layout.block_insts(block));
        }
    }
    bodies.retain(|_, body| !body.iter().any(|&inst| function.dfg.insts[inst].opcode().is_call()));
    headers.values_mut().for_each(|header| *header = header.filter(|header| bodies.contains_key(header)));
    for (&header, body) in &bodies {
        let before = domtree.idom(header).and_then(|above| function.layout.last_inst(above));
        let before = before.expect("a block leads into the loop");
        let invariants =
            copy_invariants(function, body, before, |function, value| headers[home(function, value)] != Some(header));
        let mut spare = architecture.registers().map(|count| count - TEMPORARIES);
        for &value in invariants.iter().chain(function.dfg.block_params(header)) {
            spare[class(function, value)] = spare[class(function, value)].saturating_sub(1);
        }
        hoist_constants(function, body, before, spare);
    }
    for (block, _) in headers.iter().filter(|(_, header)| header.is_some()) {
        consume_loads_early(function, block);
    }
    copy_arguments(function, &headers);
    // That may have added blocks.
    context.flowgraph();
}

/// Computes each value that is made from loaded ones as soon as those are there.
fn consume_loads_early(function: &mut Function, block: Block) {
    let body: Vec<Inst> = function.layout.block_insts(block).collect();
    let position: FxHashMap<Inst, usize> = body.iter().copied().zip(0..).collect();
    let operands = |inst: Inst| {
        let values = function.dfg.inst_values(inst).map(|value| function.dfg.resolve_aliases(value));
        values.filter_map(|value| position.get(&function.dfg.value_def(value).inst()?).copied())
    };
    let is_pure = |inst: Inst| {
        let opcode = function.dfg.insts[inst].opcode();
        let is_fixed = opcode.can_load() || opcode.can_store() || opcode.can_trap() || opcode.other_side_effects();
        !is_fixed && !opcode.is_call() && !opcode.is_terminator()
    };
    // The position of the last instruction that cannot move, and that each instruction must follow.
    let mut after: Vec<Option<usize>> = Vec::with_capacity(body.len());
    for (index, &inst) in body.iter().enumerate() {
        // A volatile load that became part of its user was slower after a barrier.
        let is_bound =
            body.get(index + 1).is_some_and(|&next| function.dfg.insts[next].opcode() == Opcode::SequencePoint);
        let own = index + usize::from(is_bound && function.dfg.insts[inst].opcode().can_load());
        after.push(if is_pure(inst) { operands(inst).filter_map(|at| after[at]).max() } else { Some(own) });
    }
    // What follows none goes with its first user.
    for (index, &inst) in body.iter().enumerate().rev() {
        let slot = *after[index].get_or_insert(index);
        operands(inst).for_each(|at| after[at] = Some(after[at].map_or(slot, |own| own.min(slot))));
    }
    let mut order: Vec<usize> = (0..body.len()).collect();
    order.sort_by_key(|&index| after[index]);
    for index in order {
        function.layout.remove_inst(body[index]);
        function.layout.append_inst(body[index], block);
    }
}

/// Cranelift also adds a constant afresh in each block that uses the sum, which keeps two values
/// alive in place of one. That pays only where the sum was made outside a loop.
fn reuse_sums(Context { func: function, domtree, loop_analysis: loops, .. }: &mut Context) {
    let mut sums = FxHashMap::<(Value, i64), Vec<(Block, Inst)>>::default();
    for &block in domtree.cfg_rpo() {
        for inst in function.layout.block_insts(block).collect::<Vec<Inst>>() {
            let graph = &function.dfg;
            let InstructionData::Binary { opcode: Opcode::Iadd, args: [base, added] } = graph.insts[inst] else {
                continue;
            };
            let added = graph.value_def(graph.resolve_aliases(added)).inst().map(|constant| graph.insts[constant]);
            let Some(InstructionData::UnaryImm { imm, .. }) = added else { continue };
            let earlier = sums.entry((graph.resolve_aliases(base), imm.bits())).or_default();
            let serves = |&&(above, _): &&(Block, Inst)| {
                domtree.block_dominates(above, block)
                    && loops.loop_level(above).level() >= loops.loop_level(block).level()
            };
            match earlier.iter().rev().take(4).find(serves) {
                Some(&(_, first)) => {
                    function.layout.remove_inst(inst);
                    function.dfg.replace_with_aliases(inst, first);
                }
                None => earlier.push((block, inst)),
            }
        }
    }
    function.dfg.resolve_all_aliases();
}

fn home(function: &Function, value: Value) -> Block {
    match function.dfg.value_def(function.dfg.resolve_aliases(value)) {
        ValueDef::Result(inst, _) => function.layout.inst_block(inst).expect("a value that is used is in a block"),
        other => other.unwrap_block(),
    }
}

/// As [`Architecture::registers`] counts them.
fn class(function: &Function, value: Value) -> usize {
    (!function.dfg.value_type(value).is_int()).into()
}

/// A copy that the allocator will not merge with its original. The collector can see a reference throughout.
fn copy(function: &mut Function, value: Value, before: Inst) -> Value {
    let mut cursor = FuncCursor::new(function).at_inst(before);
    if cursor.func.dfg.value_type(value).is_float() {
        let negated = cursor.ins().fneg(value);
        cursor.ins().fneg(negated)
    } else if cursor.func.dfg.value_type(value).is_vector() {
        cursor.ins().bor(value, value)
    } else {
        cursor.ins().iadd_imm_s(value, 0)
    }
}

/// As [`copy`], and one that instruction selection will not see through to make an address.
fn opaque_copy(function: &mut Function, value: Value, before: Inst) -> Value {
    if function.dfg.value_type(value) != I64 {
        return copy(function, value, before);
    }
    FuncCursor::new(function).at_inst(before).ins().imul_imm_s(value, 1)
}

/// Gives the copies.
fn copy_invariants(
    function: &mut Function,
    body: &[Inst],
    before: Inst,
    is_outside: impl Fn(&Function, Value) -> bool,
) -> Vec<Value> {
    let mut copies = FxHashMap::default();
    for &inst in body {
        for value in function.dfg.inst_values(inst).collect::<Vec<Value>>() {
            if is_outside(function, value) {
                copies.entry(value).or_insert_with(|| opaque_copy(function, value, before));
            }
        }
        function.dfg.map_inst_values(inst, |value| copies.get(&value).copied().unwrap_or(value));
    }
    copies.into_values().collect()
}

/// Copies each value that is passed into a busy loop, or from one to a parameter elsewhere.
fn copy_arguments(function: &mut Function, headers: &Headers) {
    for block in function.layout.blocks().collect::<Vec<Block>>() {
        let end = function.layout.last_inst(block).expect("a block has a terminator");
        if !matches!(function.dfg.insts[end].opcode(), Opcode::Jump | Opcode::Brif) {
            continue;
        }
        for edge in 0..destinations(function, end).len() {
            let call = destinations(function, end)[edge];
            let target = call.block(&function.dfg.value_lists);
            let values: Vec<Value> = call.args(&function.dfg.value_lists).filter_map(|arg| arg.as_value()).collect();
            let crosses = |function: &Function, value: Value| headers[home(function, value)] != headers[target];
            let is_inside = headers[block].is_some() && headers[block] == headers[target];
            if is_inside || !values.iter().any(|&value| crosses(function, value)) {
                continue;
            }
            // The copies must not run in every iteration, so they get a block on the edge.
            let between = function.dfg.make_block();
            function.layout.insert_block_after(between, block);
            if function.layout.is_cold(block) || function.layout.is_cold(target) {
                function.layout.set_cold(between);
            }
            let arguments: Vec<BlockArg> = values.iter().map(|&value| value.into()).collect();
            let jump = FuncCursor::new(function).at_bottom(between).ins().jump(target, &arguments);
            destinations(function, end)[edge] = function.dfg.block_call(between, &[]);
            let copies: Vec<Value> = (values.into_iter())
                .map(|value| if crosses(function, value) { copy(function, value, jump) } else { value })
                .collect();
            function.dfg.overwrite_inst_values(jump, copies.into_iter());
        }
    }
}

fn destinations(function: &mut Function, end: Inst) -> &mut [cranelift_codegen::ir::BlockCall] {
    let graph = &mut function.dfg;
    graph.insts[end].branch_destination_mut(&mut graph.jump_tables, &mut graph.exception_tables)
}

fn hoist_constants(function: &mut Function, body: &[Inst], before: Inst, mut spare: [usize; 2]) {
    let mut groups: Vec<(InstructionData, Vec<Inst>)> = Vec::new();
    for &inst in body.iter().filter(|&&inst| needs_register(&function.dfg.insts[inst])) {
        match groups.iter_mut().find(|group| group.0 == function.dfg.insts[inst]) {
            Some((_, same)) => same.push(inst),
            None => groups.push((function.dfg.insts[inst], vec![inst])),
        }
    }
    groups.sort_by_key(|(_, same)| std::cmp::Reverse(same.len()));
    for (_, same) in groups {
        let room = &mut spare[class(function, function.dfg.first_result(same[0]))];
        let Some(rest) = room.checked_sub(1) else { continue };
        *room = rest;
        let constant = function.dfg.clone_inst(same[0]);
        function.layout.insert_inst(constant, before);
        let kept = opaque_copy(function, function.dfg.first_result(constant), before);
        for inst in same {
            let old = function.dfg.first_result(inst);
            function.layout.remove_inst(inst);
            function.dfg.clear_results(inst);
            function.dfg.change_to_alias(old, kept);
        }
    }
}

/// Whether an instruction gives a constant that cannot be part of the instruction that uses it.
fn needs_register(inst: &InstructionData) -> bool {
    match *inst {
        InstructionData::UnaryImm { imm, .. } => {
            i32::try_from(imm.bits()).is_err() && u32::try_from(imm.bits()).is_err()
        }
        _ => matches!(inst.opcode(), Opcode::F32const | Opcode::F64const | Opcode::GetPinnedReg),
    }
}
