//! Keeps addresses and floats in registers across an innermost loop, while there are registers to spare.
//!
//! Cranelift's optimiser makes a constant afresh in each block that uses it. So this runs after it.

use cranelift_codegen::Context;
use cranelift_codegen::ir::{Block, Function, Inst, InstructionData, Opcode, Value, ValueDef};
use cranelift_codegen::loop_analysis::Loop;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Architecture;

/// The registers that are left for values that live within one iteration.
const TEMPORARIES: usize = 3;

pub(super) fn keep_in_registers(context: &mut Context, architecture: Architecture) {
    context.flowgraph();
    context.compute_loop_analysis();
    let Context { func: function, domtree, loop_analysis: loops, .. } = context;
    let mut bodies = FxHashMap::<Loop, Vec<Block>>::default();
    for block in function.layout.blocks().filter(|&block| !function.layout.is_cold(block)) {
        if let Some(cycle) = loops.innermost_loop(block) {
            bodies.entry(cycle).or_default().push(block);
        }
    }
    let outer: FxHashSet<Loop> = bodies.keys().filter_map(|&cycle| loops.loop_parent(cycle)).collect();
    for (&cycle, blocks) in bodies.iter().filter(|(cycle, _)| !outer.contains(cycle)) {
        let header = loops.loop_header(cycle);
        if let Some(before) = domtree.idom(header).and_then(|above| function.layout.last_inst(above)) {
            hoist(function, header, blocks, before, architecture);
        }
    }
}

fn hoist(function: &mut Function, header: Block, blocks: &[Block], before: Inst, architecture: Architecture) {
    let body: Vec<Inst> = blocks.iter().flat_map(|&block| function.layout.block_insts(block)).collect();
    if body.iter().any(|&inst| function.dfg.insts[inst].opcode().is_call()) {
        return;
    }
    let is_outside = |value: &Value| match function.dfg.value_def(*value) {
        ValueDef::Result(inst, _) => function.layout.inst_block(inst).is_some_and(|home| !blocks.contains(&home)),
        ValueDef::Param(home, _) => home == header || !blocks.contains(&home),
        ValueDef::Union(..) => false,
    };
    let live: FxHashSet<Value> =
        body.iter().flat_map(|&inst| function.dfg.inst_values(inst)).filter(is_outside).collect();
    let class = |function: &Function, value: Value| usize::from(function.dfg.value_type(value).is_float());
    let mut spare = architecture.registers().map(|count| count - TEMPORARIES);
    live.into_iter()
        .map(|value| class(function, value))
        .for_each(|class| spare[class] = spare[class].saturating_sub(1));

    let mut groups: Vec<(InstructionData, Vec<Inst>)> = Vec::new();
    for inst in body.into_iter().filter(|&inst| needs_register(&function.dfg.insts[inst])) {
        match groups.iter_mut().find(|group| group.0 == function.dfg.insts[inst]) {
            Some((_, same)) => same.push(inst),
            None => groups.push((function.dfg.insts[inst], vec![inst])),
        }
    }
    groups.sort_by_key(|(_, same)| std::cmp::Reverse(same.len()));
    for (_, same) in groups {
        let kept = function.dfg.first_result(same[0]);
        let room = &mut spare[class(function, kept)];
        let Some(rest) = room.checked_sub(1) else { continue };
        *room = rest;
        same.iter().for_each(|&inst| function.layout.remove_inst(inst));
        function.layout.insert_inst(same[0], before);
        same[1..].iter().for_each(|&inst| function.dfg.replace_with_aliases(inst, same[0]));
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
