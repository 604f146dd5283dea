//! Cuts objects and small arrays from the thread's buffers.
//!
//! A small cell holds whatever was last there, so every word of it is written here, or by a store that
//! follows before anything can read the object or a barrier can order its publication.

use std::mem::offset_of;

use cranelift_codegen::cursor::Cursor;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{self as clif, BlockArg, InstBuilder};

use super::{KEPT, Lowering, TRUSTED};
use crate::ir::{Basic, Constant, Op, Place, Terminator, Value};
use crate::name::Name;
use crate::native::layout::{self, ARRAY_STEP, Buffer, Context, MAX_INLINE_SIZE, OBJECT_STEP};
use crate::native::{Architecture, Helper};

/// How far apart the buffers of two objects lie, for each byte by which their sizes differ.
const BUFFER_SCALE: u32 = size_of::<Buffer>() as u32 / OBJECT_STEP;

impl Lowering<'_> {
    pub(super) fn new_object(&mut self, made: Value, class: Name) -> clif::Value {
        let slowly = |this: &mut Self| {
            let class = this.number_of(class);
            this.ask(Helper::New, &[class])
        };
        let used = self.task.machine.class(class).size;
        let size = used.next_multiple_of(OBJECT_STEP).max(layout::MIN_SIZE);
        if !self.is_best() || self.is_cold || size > MAX_INLINE_SIZE {
            return slowly(self);
        }
        let cold = self.new_cold_block();
        let size = self.cursor.ins().iconst(I64, i64::from(size));
        let object = self.cut(size, cold);
        self.store_header(object, class, None);
        let is_stored = self.stored_next(made);
        for word in (layout::FIELDS..used).step_by(8) {
            if is_stored[word as usize..used.min(word + 8) as usize].contains(&false) {
                self.store_zero(object, word);
            }
        }
        self.join_allocation(object, cold, slowly)
    }

    pub(super) fn new_array(&mut self, class: Name, length: Value) -> clif::Value {
        let basic = Basic::of(&class[1..]);
        let most = (MAX_INLINE_SIZE - layout::elements(basic)) / basic.size();
        let is_long = matches!(self.function.constant(length), Some(&Constant::Int(length)) if length as u32 > most);
        let length = self.get(length);
        let slowly = |this: &mut Self| {
            let class = this.number_of(class);
            this.ask(Helper::NewArray, &[class, length])
        };
        if !self.is_best() || self.is_cold || is_long {
            return slowly(self);
        }
        let cold = self.new_cold_block();
        let is_short = self.cursor.ins().icmp_imm_u(IntCC::UnsignedLessThanOrEqual, length, i64::from(most));
        self.continue_if(is_short, cold, &[]);
        let padded = self.cursor.ins().iconst(I64, i64::from(layout::elements(basic) + ARRAY_STEP - 1));
        let size = self.entry(padded, length, basic.size());
        let size = self.cursor.ins().band_imm_s(size, -i64::from(ARRAY_STEP));
        let array = self.cut(size, cold);
        self.zero_cell(array, size);
        self.store_header(array, class, Some(basic));
        self.cursor.ins().store(TRUSTED, length, array, layout::LENGTH as i32);
        self.join_allocation(array, cold, slowly)
    }

    /// Takes a cell from the thread's buffer for this size, or goes to `exhausted`.
    fn cut(&mut self, size: clif::Value, exhausted: clif::Block) -> clif::Value {
        let context = self.context();
        let buffer = self.entry(context, size, BUFFER_SCALE);
        let [next, end] = [offset_of!(Buffer, next), offset_of!(Buffer, end)]
            .map(|field| (offset_of!(Context, buffers) + field) as i32);
        let object = self.cursor.ins().load(I64, TRUSTED, buffer, next);
        let limit = self.cursor.ins().load(I64, TRUSTED, buffer, end);
        // A buffer holds a whole number of objects.
        let fits = self.cursor.ins().icmp(IntCC::NotEqual, object, limit);
        self.continue_if(fits, exhausted, &[]);
        let rest = self.cursor.ins().iadd(object, size);
        self.cursor.ins().store(TRUSTED, rest, buffer, next);
        if self.task.architecture == Architecture::X86_64 {
            // It is overwritten with a prefetch.
            self.cursor.ins().uload8(I32, KEPT, object, layout::PREFETCH);
        }
        object
    }

    fn store_header(&mut self, object: clif::Value, class: Name, element: Option<Basic>) {
        let is_little_endian = self.task.architecture != Architecture::S390x;
        let header = layout::header(self.task.machine.class(class).number, element, is_little_endian);
        let header = self.cursor.ins().iconst(I64, header as i64);
        self.cursor.ins().store(TRUSTED, header, object, 0);
    }

    pub(super) fn join_allocation(
        &mut self,
        object: clif::Value,
        cold: clif::Block,
        slowly: impl FnOnce(&mut Self) -> clif::Value,
    ) -> clif::Value {
        let done = self.new_block();
        self.cursor.ins().jump(done, &[BlockArg::Value(object)]);
        self.aside(cold, |this| {
            let object = slowly(this);
            this.cursor.ins().jump(done, &[BlockArg::Value(object)]);
        });
        self.cursor.goto_bottom(done);
        self.cursor.func.dfg.append_block_param(done, I64)
    }

    /// Whether each byte of the current instruction's new object is about to be stored.
    fn stored_next(&self, object: Value) -> [bool; MAX_INLINE_SIZE as usize] {
        let (data, position) = (&self.function[self.position.0], self.position.1);
        let following = match &data.end {
            Terminator::Try { normal, .. } if self.catch.is_some() && normal.args.is_empty() => {
                &self.function[normal.target].body[..]
            }
            _ => &data.body[position + 1..],
        };
        let mut is_stored = [false; MAX_INLINE_SIZE as usize];
        for &value in following {
            match self.function[value].op {
                Op::Store(Place::Field(holder, field), stored, _) if holder == object && stored != object => {
                    let start = self.task.machine.field_offset(field) as usize;
                    is_stored.iter_mut().skip(start).take(field.basic().size() as usize).for_each(|byte| *byte = true);
                }
                Op::Freeze(_) => {}
                Op::Barrier(ref barrier) if self.task.settings.target.instruction(barrier).is_some() => break,
                // Meanwhile, stale references would keep dead objects alive.
                Op::Call(..) | Op::InitClass(_) | Op::AwaitClass(_) | Op::Lock(_) => break,
                ref op if op.operands().contains(&object) => break,
                _ => {}
            }
        }
        is_stored
    }

    fn store_zero(&mut self, base: clif::Value, offset: u32) {
        let zero = self.cursor.ins().iconst(I64, 0);
        self.cursor.ins().store(TRUSTED, zero, base, offset as i32);
    }

    /// Zeroes a cell whose size is a multiple of [`ARRAY_STEP`], from its end.
    fn zero_cell(&mut self, cell: clif::Value, size: clif::Value) {
        let (again, end) = (self.new_block(), self.cursor.ins().iadd(cell, size));
        self.cursor.ins().jump(again, &[BlockArg::Value(end)]);
        self.cursor.goto_bottom(again);
        let end = self.cursor.func.dfg.append_block_param(again, I64);
        let start = self.cursor.ins().iadd_imm_s(end, -i64::from(ARRAY_STEP));
        (0..ARRAY_STEP).step_by(8).for_each(|offset| self.store_zero(start, offset));
        let (remains, done) = (self.cursor.ins().icmp(IntCC::NotEqual, start, cell), self.new_block());
        self.cursor.ins().brif(remains, again, &[BlockArg::Value(start)], done, &[]);
        self.cursor.goto_bottom(done);
    }
}
