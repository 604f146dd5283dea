//! The fast paths of entering and exiting a monitor. The runtime's monitors say why they are sound.
//!
//! A thread first changes its own stack of monitors, then reads the object's header. If the monitor
//! is biased to it, that is all. If the monitor has no bias, entry takes one compare-and-swap and
//! exit one store.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{self as clif, InstBuilder};
use cranelift_entity::SecondaryMap;

use super::{Lowering, TRUSTED};
use crate::barriers::Form;
use crate::ir::{Block, Flow, Function, Op, Value};
use crate::native::layout::{CONTENDED, Context, Header, UNLOCKED};
use crate::native::{Helper, Symbol};

const MONITOR: i32 = offset_of!(Header, monitor) as i32;
/// The size of one on the stack.
const ENTRY: i32 = 8;

/// The thread's stack of monitors, whose top a function reads once and from then on only writes.
pub(super) struct Stack {
    /// For each entry and exit, how many bytes it leaves on the stack beyond those that the function found.
    heights: SecondaryMap<Value, i32>,
    found: Option<clif::Value>,
}

impl Stack {
    /// `None` if the function uses no monitor, or if two paths to a block leave different heights.
    pub(super) fn new(function: &Function, flow: &Flow) -> Option<Stack> {
        let mut at_entry = SecondaryMap::<Block, Option<i32>>::new();
        let (mut heights, mut is_used) = (SecondaryMap::new(), false);
        for &block in &flow.order {
            let mut height = at_entry[block].unwrap_or(0);
            for &value in &function[block].body {
                height += match function[value].op {
                    Op::Lock(_) => ENTRY,
                    Op::Unlock(_) => -ENTRY,
                    _ => continue,
                };
                (heights[value], is_used) = (height, true);
            }
            function[block]
                .end
                .successors()
                .all(|next| *at_entry[next].get_or_insert(height) == height)
                .then_some(())?;
        }
        is_used.then_some(Stack { heights, found: None })
    }
}

impl Lowering<'_> {
    pub(super) fn find_monitors(&mut self) {
        if let Some(stack) = self.monitors.take() {
            let found = Some(self.load_context(I64, offset_of!(Context, monitors)));
            self.monitors = Some(Stack { found, ..stack });
        }
    }

    /// The top of the stack as the function found it, and how far above that an entry or exit leaves it.
    fn stack_after(&self, operation: Value) -> Option<(clif::Value, i32)> {
        let stack = self.monitors.as_ref().filter(|_| !self.is_cold)?;
        Some((stack.found?, stack.heights[operation]))
    }

    fn set_top(&mut self, found: clif::Value, height: i32) {
        let (context, top) = (self.context(), self.cursor.ins().iadd_imm_s(found, i64::from(height)));
        self.cursor.ins().store(TRUSTED, top, context, offset_of!(Context, monitors) as i32);
    }

    pub(super) fn lock(&mut self, operation: Value, object: Value) {
        let object = self.get(object);
        let Some((found, height)) = self.stack_after(operation) else {
            return self.call_helper(Helper::Lock, &[object]);
        };
        self.cursor.ins().store(TRUSTED, object, found, height - ENTRY);
        self.set_top(found, height);
        self.unless_biased(object, Helper::FinishLock, |this, state, slow| {
            let is_free = this.cursor.ins().icmp_imm_u(IntCC::UnsignedLessThanOrEqual, state, i64::from(UNLOCKED));
            this.continue_if(is_free, slow, &[]);
            // A monitor that has never been entered becomes biased, if its class allows.
            let unbiased = this.address(Symbol::Unbiased);
            let is_unbiased = this.is_listed(unbiased, object);
            let is_unbiased = this.resize(is_unbiased, I32, false);
            let is_unbiased = this.cursor.ins().bor(is_unbiased, state);
            let [owner, bias] =
                [offset_of!(Context, owner), offset_of!(Context, bias)].map(|field| this.load_context(I32, field));
            let token = this.cursor.ins().select(is_unbiased, owner, bias);
            let address = this.cursor.ins().iadd_imm_s(object, i64::from(MONITOR));
            let old = this.cursor.ins().atomic_cas(TRUSTED, address, state, token);
            this.cursor.ins().icmp(IntCC::Equal, old, state)
        });
    }

    pub(super) fn unlock(&mut self, operation: Value, object: Value, form: Form) {
        let object = self.get(object);
        let Some((found, height)) = self.stack_after(operation) else {
            return self.call_helper(Helper::Unlock, &[object]);
        };
        self.bind_compiler();
        self.set_top(found, height);
        self.unless_biased(object, Helper::FinishUnlock, |this, state, slow| {
            let owner = this.load_context(I32, offset_of!(Context, owner));
            let is_entered_once = this.cursor.ins().icmp(IntCC::Equal, state, owner);
            this.continue_if(is_entered_once, slow, &[]);
            let unlocked = this.int(UNLOCKED as i32);
            // In any other form, the CPU or a barrier before the exit makes the store a release.
            if form == Form::Release {
                let address = this.cursor.ins().iadd_imm_s(object, i64::from(MONITOR));
                this.cursor.ins().atomic_store(TRUSTED, unlocked, address);
            } else {
                this.cursor.ins().store(TRUSTED, unlocked, object, MONITOR);
            }
            this.bind_compiler();
            let waiters = this.cursor.ins().uload8(I32, TRUSTED, object, offset_of!(Header, waiters) as i32);
            let contended = this.cursor.ins().band_imm_u(waiters, i64::from(CONTENDED));
            this.cursor.ins().icmp_imm_u(IntCC::Equal, contended, 0)
        });
    }

    /// `attempt` takes the monitor's state and the block that calls `helper`. It gives whether it is done.
    fn unless_biased(
        &mut self,
        object: clif::Value,
        helper: Helper,
        attempt: impl FnOnce(&mut Self, clif::Value, clif::Block) -> clif::Value,
    ) {
        self.bind_compiler();
        let state = self.cursor.ins().load(I32, TRUSTED, object, MONITOR);
        let bias = self.load_context(I32, offset_of!(Context, bias));
        let is_biased = self.cursor.ins().icmp(IntCC::Equal, state, bias);
        self.unless(is_biased, |this, done| {
            let slow = this.new_cold_block();
            let is_done = attempt(this, state, slow);
            this.cursor.ins().brif(is_done, done, &[], slow, &[]);
            this.aside(slow, |this| {
                this.call_helper(helper, &[object]);
                this.cursor.ins().jump(done, &[]);
            });
        });
        self.bind_compiler();
    }
}
