//! Makes a call for optimised code, and keeps every register.
//!
//! The register allocator knows nothing of how often a block runs. So a call on a rare path would spill the values of the
//! busy path around it, as would any rare helper that has a handler. Such calls go through a relay, which saves the
//! registers only when it runs, and leaves the result and any exception in the thread's context.

use std::mem::offset_of;

use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{
    AbiParam, BlockArg, ExceptionTableData, ExceptionTableItem, Function, InstBuilder, MemFlagsData, Signature, Type,
    Value,
};
use cranelift_codegen::isa::CallConv;

use super::layout::Context;

/// With the callee's address, they must all be passed in registers.
const MOST_PARAMETERS: usize = 5;

/// Its parameters are the callee's address and then the callee's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Relay {
    parameters: [Option<Type>; MOST_PARAMETERS],
    result: Option<Type>,
    /// If not, an exception passes through it.
    catches: bool,
}

impl Relay {
    pub(super) fn to(callee: &Signature, catches: bool) -> Option<Relay> {
        let type_of = |all: &[AbiParam], index: usize| all.get(index).map(|it| it.value_type);
        let parameters = std::array::from_fn(|index| type_of(&callee.params, index));
        (callee.params.len() <= MOST_PARAMETERS).then_some(Relay {
            parameters,
            result: type_of(&callee.returns, 0),
            catches,
        })
    }

    /// On x86-64, helpers and C functions take these few arguments as Java's methods do.
    pub(super) fn write(self, output: &mut Function) {
        let params: Vec<AbiParam> = self.parameters.into_iter().flatten().map(AbiParam::new).collect();
        output.signature = Signature::new(CallConv::PreserveAll);
        output.signature.params = [&[AbiParam::new(I64)], &params[..]].concat();
        let returns = self.result.into_iter().map(AbiParam::new).collect();
        let callee = output.import_signature(Signature { params, returns, call_conv: CallConv::Tail });
        let entry = output.dfg.make_block();
        output.layout.append_block(entry);
        let types: Vec<Type> = output.signature.params.iter().map(|it| it.value_type).collect();
        let given: Vec<Value> = types.into_iter().map(|kind| output.dfg.append_block_param(entry, kind)).collect();
        let cursor = &mut FuncCursor::new(output).at_bottom(entry);
        if !self.catches {
            let call = cursor.ins().call_indirect(callee, given[0], &given[1..]);
            let result = cursor.func.dfg.inst_results(call).first().copied();
            return finish(cursor, result, None);
        }
        let graph = &mut cursor.func.dfg;
        let [returned, threw] = [graph.make_block(), graph.make_block()];
        let (result, exception) =
            (self.result.map(|kind| graph.append_block_param(returned, kind)), graph.append_block_param(threw, I64));
        let normal = graph.block_call(returned, result.map(|_| BlockArg::TryCallRet(0)).as_slice());
        let handler = ExceptionTableItem::Default(graph.block_call(threw, &[BlockArg::TryCallExn(0)]));
        let table = graph.exception_tables.push(ExceptionTableData::new(callee, normal, [handler]));
        cursor.ins().try_call_indirect(given[0], &given[1..], table);
        cursor.insert_block(returned);
        let none = cursor.ins().iconst(I64, 0);
        finish(cursor, result, Some(none));
        cursor.insert_block(threw);
        finish(cursor, None, Some(exception));
    }
}

fn finish(cursor: &mut FuncCursor, result: Option<Value>, exception: Option<Value>) {
    let context = cursor.ins().get_pinned_reg(I64);
    for (value, offset) in [(result, offset_of!(Context, result)), (exception, offset_of!(Context, caught))] {
        value
            .into_iter()
            .for_each(|value| _ = cursor.ins().store(MemFlagsData::trusted(), value, context, offset as i32));
    }
    cursor.ins().return_(&[]);
}
