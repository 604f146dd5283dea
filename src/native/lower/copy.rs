//! Copies a few elements between arrays with no call.
//!
//! A range is covered by equal pieces from its two ends, which may overlap. All are loaded before any
//! is stored, so the copy is as if through a buffer. A piece holds whole elements, and the CPU moves
//! each of those whole.

use cranelift_codegen::cursor::Cursor;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I8X16;
use cranelift_codegen::ir::{self as clif, InstBuilder, Type};
use smallvec::SmallVec;

use super::{Lowering, UNALIGNED};
use crate::ir::{Basic, Constant, MethodRef, Value};
use crate::native::Callee;
use crate::optimise::VECTOR_BYTES;
use crate::program::native::{Native, OnObject};

/// The bytes that are copied from each end of a range of up to twice as many.
const ENDS: [u32; 6] = [32, 16, 8, 4, 2, 1];

impl Lowering<'_> {
    /// The type of the elements, if the optimiser has put it in the call's descriptor and a copy here pays.
    pub(super) fn copied_elements(&self, method: MethodRef) -> Option<Basic> {
        let element = method.descriptor.strip_prefix("([")?;
        (self.task.architecture.has_vectors() && self.is_best() && !self.is_cold).then(|| Basic::of(&element[..1]))
    }

    /// `Vm.copyElements`.
    pub(super) fn copy_elements(&mut self, basic: Basic, arguments: &[Value]) {
        let operands: SmallVec<[clif::Value; 5]> = arguments.iter().map(|&argument| self.get(argument)).collect();
        let size = basic.size();
        // The ways to copy, longest first, each with the fewest elements that it takes. `None` is the call.
        let pieces = ENDS.into_iter().filter(|&end| end >= size).map(|end| (Some(end), end / size));
        let mut ways = [(None, 2 * ENDS[0] / size + 1)].into_iter().chain(pieces);
        let copy = |this: &mut Self, end: Option<u32>| match end {
            Some(end) => this.copy_ends(basic, end, &operands),
            None => _ = this.call_c(Callee::Native(Native::Object(OnObject::CopyElements)), &operands),
        };
        if let Some(&Constant::Int(count)) = self.function.constant(arguments[4]) {
            if let Some((end, _)) = ways.find(|&(_, fewest)| count >= fewest as i32) {
                copy(self, end);
            }
            return;
        }
        let done = self.new_block();
        for (end, fewest) in ways {
            let fewer = self.new_block();
            let is_enough =
                self.cursor.ins().icmp_imm_u(IntCC::UnsignedGreaterThanOrEqual, operands[4], i64::from(fewest));
            self.continue_if(is_enough, fewer, &[]);
            copy(self, end);
            self.cursor.ins().jump(done, &[]);
            self.cursor.goto_bottom(fewer);
        }
        self.cursor.ins().jump(done, &[]);
        self.cursor.goto_bottom(done);
    }

    fn copy_ends(&mut self, basic: Basic, end: u32, operands: &[clif::Value]) {
        let piece = Type::int_with_byte_size(end as u16).filter(|_| end < VECTOR_BYTES).unwrap_or(I8X16);
        let beyond = self.cursor.ins().iadd_imm_s(operands[4], -i64::from(end / basic.size()));
        let [source, target] = [0, 2].map(|position| {
            let (array, first) = (operands[position], operands[position + 1]);
            let last = self.cursor.ins().iadd(first, beyond);
            let ends = [first, last].map(|index| self.element(array, index, basic));
            (0..end).step_by(VECTOR_BYTES as usize).flat_map(move |offset| ends.map(|at| at.plus(offset).parts()))
        });
        let pieces: SmallVec<[clif::Value; 4]> =
            source.map(|(base, offset)| self.cursor.ins().load(piece, UNALIGNED, base, offset)).collect();
        for (piece, (base, offset)) in pieces.into_iter().zip(target) {
            self.cursor.ins().store(UNALIGNED, piece, base, offset);
        }
    }
}
