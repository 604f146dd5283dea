//! The fast paths of entering and exiting a monitor. The runtime's monitors say why they are sound.
//!
//! A thread first changes its own stack of monitors, then reads the object's header. If the monitor
//! is biased to it, that is all. If the monitor has no bias, entry takes one compare-and-swap and
//! exit one store.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{self as clif, InstBuilder};

use super::{Lowering, TRUSTED};
use crate::barriers::Form;
use crate::ir::Value;
use crate::native::Helper;
use crate::native::layout::{CONTENDED, Context, Header, UNLOCKED};

const MONITOR: i32 = offset_of!(Header, monitor) as i32;

impl Lowering<'_> {
    pub(super) fn lock(&mut self, object: Value) {
        let object = self.get(object);
        if !self.is_best() || self.is_cold {
            return self.call_helper(Helper::Lock, &[object]);
        }
        let context = self.context();
        let top = self.cursor.ins().load(I64, TRUSTED, context, offset_of!(Context, monitors) as i32);
        self.cursor.ins().store(TRUSTED, object, top, 0);
        let top = self.cursor.ins().iadd_imm_s(top, 8);
        self.cursor.ins().store(TRUSTED, top, context, offset_of!(Context, monitors) as i32);
        self.unless_biased(object, Helper::FinishLock, |this, state, slow| {
            let unlocked = this.int(UNLOCKED as i32);
            let is_unlocked = this.cursor.ins().icmp(IntCC::Equal, state, unlocked);
            this.continue_if(is_unlocked, slow, &[]);
            let owner = this.load_context(I32, offset_of!(Context, owner));
            let address = this.cursor.ins().iadd_imm_s(object, i64::from(MONITOR));
            let old = this.cursor.ins().atomic_cas(TRUSTED, address, unlocked, owner);
            this.cursor.ins().icmp(IntCC::Equal, old, unlocked)
        });
    }

    pub(super) fn unlock(&mut self, object: Value, form: Form) {
        let object = self.get(object);
        if !self.is_best() || self.is_cold {
            return self.call_helper(Helper::Unlock, &[object]);
        }
        self.bind_compiler();
        let context = self.context();
        self.add_to(I64, context, offset_of!(Context, monitors) as u32, -8);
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
