//! A switch, as a binary search that ends in jump tables where the cases are dense.

use cranelift_codegen::cursor::Cursor;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self as clif, InstBuilder, JumpTableData};
use rustc_hash::FxHashMap;

use super::Lowering;
use crate::ir::{Block, Edge, Value};

/// Fewer cases than this are compared one by one.
const MIN_TABLE: usize = 4;

/// The most entries that a table spends on each case.
const MAX_SPREAD: i64 = 4;

impl Lowering<'_> {
    pub(super) fn switch(&mut self, block: Block, value: Value, cases: &[(i32, Edge)], default: &Edge) {
        let value = self.get(value);
        let position = self.cursor.position();
        // Cases that lead the same way share a block, which passes the edge's arguments.
        let mut known = FxHashMap::default();
        let edges = cases.iter().map(|(_, edge)| edge).chain([default]).enumerate();
        let targets: Vec<clif::Block> = edges
            .map(|(index, edge)| {
                *known.entry((edge.target, &edge.args)).or_insert_with(|| {
                    let target = self.new_block();
                    if self.cursor.func.layout.is_cold(self.blocks[edge.target].unwrap()) {
                        self.cursor.func.layout.set_cold(target);
                    }
                    self.cursor.goto_bottom(target);
                    self.count_edge(block, cases.len() - index);
                    self.jump(edge);
                    target
                })
            })
            .collect();
        self.cursor.set_position(position);
        let keyed: Vec<(i64, clif::Block)> =
            cases.iter().map(|case| case.0.into()).zip(targets.iter().copied()).collect();
        self.search(value, &keyed, targets[cases.len()]);
    }

    fn search(&mut self, value: clif::Value, cases: &[(i64, clif::Block)], default: clif::Block) {
        if cases.len() < MIN_TABLE {
            for &(key, target) in cases {
                let differs = self.cursor.ins().icmp_imm_s(IntCC::NotEqual, value, key);
                self.continue_if(differs, target, &[]);
            }
            self.cursor.ins().jump(default, &[]);
        } else if cases[cases.len() - 1].0 - cases[0].0 < cases.len() as i64 * MAX_SPREAD {
            self.jump_table(value, cases, default);
        } else {
            let (lower, upper) = cases.split_at(cases.len() / 2);
            let above = self.new_block();
            let is_below = self.cursor.ins().icmp_imm_s(IntCC::SignedLessThan, value, upper[0].0);
            self.continue_if(is_below, above, &[]);
            self.search(value, lower, default);
            self.cursor.goto_bottom(above);
            self.search(value, upper, default);
        }
    }

    fn jump_table(&mut self, value: clif::Value, cases: &[(i64, clif::Block)], default: clif::Block) {
        let least = cases[0].0;
        let mut entries = Vec::new();
        for &(key, target) in cases {
            entries.resize((key - least) as usize, default);
            entries.push(target);
        }
        let graph = &mut self.cursor.func.dfg;
        let entries: Vec<clif::BlockCall> = entries.into_iter().map(|target| graph.block_call(target, &[])).collect();
        let table = JumpTableData::new(graph.block_call(default, &[]), &entries);
        let table = self.cursor.func.create_jump_table(table);
        let least = self.int(least as i32);
        let index = self.cursor.ins().isub(value, least);
        self.cursor.ins().br_table(index, table);
    }
}
