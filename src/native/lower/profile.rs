//! Updates the counters of [`Probes`](crate::native::Probes).

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I32, I64};
use cranelift_codegen::ir::{self as clif, InstBuilder};

use super::{Lowering, TRUSTED};
use crate::ir::{Block, Value};
use crate::native::{Helper, Probes, RECEIVER_BUCKETS};

impl Lowering<'_> {
    pub(super) fn tally(&mut self, value: Value) {
        if let Some(&address) = self.task.tallies.get(&value) {
            let [address, one] = [address as i64, 1].map(|bits| self.cursor.ins().iconst(I64, bits));
            self.cursor.ins().atomic_rmw(I64, TRUSTED, clif::AtomicRmwOp::Add, address, one);
        }
    }

    pub(super) fn count_entry(&mut self) {
        let Some(probes) = self.task.probes else { return };
        self.count_down(probes, probes.entry, |this, counter, next| {
            this.call_helper(Helper::Hot, &[counter]);
            this.cursor.ins().jump(next, &[]);
        });
    }

    /// A hot loop may go on in other code, whose frame then replaces this one.
    pub(super) fn count_iteration(&mut self, header: Block) {
        let Some(probes) = self.task.probes else { return };
        let Some(probe) = probes.loops.get(&header) else { return };
        self.count_down(probes, probe.counter, |this, counter, next| {
            let code = this.ask(Helper::Hot, &[counter]);
            this.continue_if(code, next, &[]);
            let (signature, operands) = this.java_arguments(&probe.live, this.function.result);
            let signature = this.cursor.func.import_signature(signature);
            this.cursor.ins().return_call_indirect(signature, code, &operands);
        });
    }

    fn count_down(&mut self, probes: &Probes, counter: u32, hot: impl FnOnce(&mut Self, clif::Value, clif::Block)) {
        let address = self.counter(probes, counter);
        let remaining = self.add_to(I32, address, 0, -1);
        let is_cool = self.cursor.ins().icmp_imm_s(IntCC::SignedGreaterThanOrEqual, remaining, 0);
        self.unless(is_cool, |this, next| {
            let counter = this.int(counter as i32);
            hot(this, counter, next);
        });
    }

    pub(super) fn count_branch(&mut self, block: Block, mut condition: clif::Value) {
        let Some(first) = self.first_edge_counter(block) else { return };
        if self.type_of(condition) != I8 {
            condition = self.cursor.ins().icmp_imm_u(IntCC::NotEqual, condition, 0);
        }
        let counter = self.entry(first, condition, 4);
        self.add_to(I32, counter, 0, 1);
    }

    pub(super) fn count_edge(&mut self, block: Block, index_from_last: usize) {
        let Some(first) = self.first_edge_counter(block) else { return };
        self.add_to(I32, first, index_from_last as u32 * 4, 1);
    }

    fn first_edge_counter(&mut self, block: Block) -> Option<clif::Value> {
        let probes = self.task.probes?;
        Some(self.counter(probes, *probes.edges.get(&block)?))
    }

    pub(super) fn count_receiver(&mut self, call: Value, receiver: clif::Value) {
        let Some(probes) = self.task.probes else { return };
        let Some(&first) = probes.receivers.get(&call) else { return };
        let (first, number) = (self.counter(probes, first), self.class_number(receiver));
        let index = self.cursor.ins().band_imm_u(number, i64::from(RECEIVER_BUCKETS - 1));
        let bucket = self.entry(first, index, 8);
        self.add_to(I32, bucket, 0, 1);
        self.cursor.ins().istore32(TRUSTED, number, bucket, 4);
    }

    fn counter(&mut self, probes: &Probes, offset: u32) -> clif::Value {
        self.cursor.ins().iconst(I64, (probes.base + u64::from(offset)) as i64)
    }
}
