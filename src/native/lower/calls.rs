//! Calls of Java methods, of the machine's helpers, and of C functions.

use std::mem::offset_of;

use cranelift_codegen::cursor::Cursor;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{
    self as clif, AbiParam, BlockArg, ExceptionTableData, ExceptionTableItem, ExtFuncData, ExternalName, InstBuilder,
    Signature, Type, UserExternalName,
};
use cranelift_codegen::isa::CallConv;
use smallvec::SmallVec;

use super::{Arguments, Lowering, type_of};
use crate::ir::{Dispatch, Edge, Kind, MethodRef, Value};
use crate::native::layout::Context;
use crate::native::{Architecture, Callee, Helper, Relay, Symbol, Trap};
use crate::program::native::{Calling, Native, OnObject, OnThread};

type Operands = SmallVec<[clif::Value; 8]>;

#[derive(Clone, Copy)]
enum Destination {
    Named(clif::FuncRef),
    Computed(clif::SigRef, clif::Value),
}

impl Lowering<'_> {
    pub(super) fn call(
        &mut self,
        call: Value,
        dispatch: Dispatch,
        method: MethodRef,
        arguments: &[Value],
    ) -> Option<clif::Value> {
        let result = self.function[call].kind;
        if let Some(native) = Native::of(method) {
            return self.call_native(native, method, arguments, result);
        }
        let (signature, operands) = self.java_arguments(arguments, result);
        let destination = match dispatch {
            Dispatch::Virtual | Dispatch::Interface => {
                let receiver = self.get(arguments[0]);
                self.count_receiver(call, receiver);
                let code = self.look_up(Symbol::Dispatch(method), receiver);
                Destination::Computed(self.cursor.func.import_signature(signature), code)
            }
            Dispatch::Static | Dispatch::Direct | Dispatch::Dynamic => {
                self.import(Callee::Method(method), || signature)
            }
        };
        self.invoke_or_relay(destination, &operands, self.catch)
    }

    /// Exceptions need the `Tail` convention: with it, a call that has a handler keeps no register.
    pub(super) fn java_signature(&self, parameters: impl Iterator<Item = Type>, result: Option<Kind>) -> Signature {
        let context = (!self.task.architecture.pins_context()).then_some(I64);
        signature(CallConv::Tail, context.into_iter().chain(parameters), result.map(type_of))
    }

    pub(super) fn java_arguments(&mut self, arguments: &[Value], result: Option<Kind>) -> (Signature, Operands) {
        let mut operands: Operands = arguments.iter().map(|&argument| self.get(argument)).collect();
        let signature = self.java_signature(operands.iter().map(|&operand| self.type_of(operand)), result);
        operands.insert_many(0, self.context);
        (signature, operands)
    }

    fn call_native(
        &mut self,
        native: Native,
        method: MethodRef,
        arguments: &[Value],
        result: Option<Kind>,
    ) -> Option<clif::Value> {
        let operands: Operands = arguments.iter().map(|&argument| self.get(argument)).collect();
        let word = match native {
            Native::Thread(OnThread::CurrentThread) => self.load_context(I64, offset_of!(Context, object)),
            Native::Object(OnObject::ArrayLength) => self.array_length(arguments[0]),
            Native::Object(OnObject::Copy | OnObject::NewArray) if self.is_best() && !self.is_cold => {
                let (object, cold) = (self.call_c(Callee::Attempt(native), &operands), self.new_cold_block());
                self.continue_if(object, cold, &[]);
                self.join_allocation(object, cold, |this| {
                    this.call_preserving(Callee::Native(native), &operands);
                    this.load_context(I64, offset_of!(Context, result))
                })
            }
            Native::Object(OnObject::CopyElements) if let Some(basic) = self.copied_elements(method) => {
                self.copy_elements(basic, arguments);
                return None;
            }
            _ if native.calling() == Calling::Leaf => self.call_c(Callee::Native(native), &operands),
            _ => {
                self.call_preserving(Callee::Native(native), &operands);
                result?;
                self.load_context(I64, offset_of!(Context, result))
            }
        };
        result.map(|kind| self.narrow(word, kind))
    }

    /// The function gives a word, and never throws.
    pub(super) fn call_c(&mut self, callee: Callee, operands: &[clif::Value]) -> clif::Value {
        let destination = self.import_for(callee, CallConv::SystemV, operands, Some(I64));
        self.invoke_or_relay(destination, operands, None).expect("a C function gives a word")
    }

    pub(super) fn call_helper(&mut self, helper: Helper, operands: &[clif::Value]) {
        self.call_preserving(Callee::Helper(helper), operands);
    }

    /// Calls a helper for its result.
    pub(super) fn ask(&mut self, helper: Helper, operands: &[clif::Value]) -> clif::Value {
        self.call_helper(helper, operands);
        self.load_context(I64, offset_of!(Context, result))
    }

    /// Ends the block with a helper that never returns.
    pub(super) fn throw(&mut self, helper: Helper, operands: &[clif::Value]) {
        let destination = self.import_for(Callee::Helper(helper), CallConv::PreserveAll, operands, None);
        self.invoke(destination, operands, self.catch);
        self.cursor.ins().trap(Trap::UNREACHABLE);
    }

    fn call_preserving(&mut self, callee: Callee, operands: &[clif::Value]) {
        let destination = self.import_for(callee, CallConv::PreserveAll, operands, None);
        match self.catch {
            Some(_) => self.invoke_or_relay(destination, operands, self.catch),
            None => self.invoke(destination, operands, None),
        };
    }

    /// Only x86-64 has so few registers that a relay pays.
    fn invoke_or_relay(
        &mut self,
        destination: Destination,
        operands: &[clif::Value],
        catch: Option<&Edge>,
    ) -> Option<clif::Value> {
        let pays = self.is_cold
            && self.is_best()
            && self.task.architecture == Architecture::X86_64
            && self.task.machine.has_relays();
        let signature = &self.cursor.func.dfg.signatures[self.signature_of(destination)];
        let Some(relay) = Relay::to(signature, catch.is_some()).filter(|_| pays) else {
            return self.invoke(destination, operands, catch);
        };
        let result = signature.returns.first().map(|result| result.value_type);
        let code = match destination {
            Destination::Named(function) => self.cursor.ins().func_addr(I64, function),
            Destination::Computed(_, code) => code,
        };
        let operands: Operands = [code].into_iter().chain(operands.iter().copied()).collect();
        let relay = self.import_for(Callee::Relay(relay), CallConv::PreserveAll, &operands, None);
        self.invoke_without_handler(relay, &operands);
        if let Some(catch) = catch {
            let (caught, next) = (self.load_context(I64, offset_of!(Context, caught)), self.new_block());
            let (handler, mut arguments) = self.edge(catch);
            arguments.push(caught.into());
            self.cursor.ins().brif(caught, handler, &arguments, next, &[]);
            self.cursor.goto_bottom(next);
        }
        result.map(|kind| self.load_context(kind, offset_of!(Context, result)))
    }

    fn signature_of(&self, destination: Destination) -> clif::SigRef {
        match destination {
            Destination::Named(function) => self.cursor.func.dfg.ext_funcs[function].signature,
            Destination::Computed(signature, _) => signature,
        }
    }

    fn import_for(
        &mut self,
        callee: Callee,
        convention: CallConv,
        operands: &[clif::Value],
        result: Option<Type>,
    ) -> Destination {
        let parameters: SmallVec<[Type; 8]> = operands.iter().map(|&operand| self.type_of(operand)).collect();
        self.import(callee, || signature(convention, parameters.into_iter(), result))
    }

    fn import(&mut self, callee: Callee, signature: impl FnOnce() -> Signature) -> Destination {
        Destination::Named(*self.imports.entry(callee).or_insert_with(|| {
            let output = &mut *self.cursor.func;
            let name = output.declare_imported_user_function(UserExternalName::new(0, self.callees.len() as u32));
            self.callees.push(callee);
            let signature = output.import_signature(signature());
            let name = ExternalName::user(name);
            output.import_function(ExtFuncData { name, signature, colocated: true, patchable: false })
        }))
    }

    fn invoke(
        &mut self,
        destination: Destination,
        operands: &[clif::Value],
        catch: Option<&Edge>,
    ) -> Option<clif::Value> {
        let Some(catch) = catch else { return self.invoke_without_handler(destination, operands) };
        let (handler, mut handler_arguments) = self.edge(catch);
        handler_arguments.push(BlockArg::TryCallExn(0));
        let next = self.new_block();
        let signature = self.signature_of(destination);
        let graph = &mut self.cursor.func.dfg;
        let result_type = graph.signatures[signature].returns.first().map(|result| result.value_type);
        let result = result_type.map(|kind| graph.append_block_param(next, kind));
        let results: Arguments = result.iter().map(|_| BlockArg::TryCallRet(0)).collect();
        let (normal, handler) = (graph.block_call(next, &results), graph.block_call(handler, &handler_arguments));
        let table = ExceptionTableData::new(signature, normal, [ExceptionTableItem::Default(handler)]);
        let table = graph.exception_tables.push(table);
        match destination {
            Destination::Named(function) => self.cursor.ins().try_call(function, operands, table),
            Destination::Computed(_, code) => self.cursor.ins().try_call_indirect(code, operands, table),
        };
        self.cursor.goto_bottom(next);
        result
    }

    fn invoke_without_handler(&mut self, destination: Destination, operands: &[clif::Value]) -> Option<clif::Value> {
        let call = match destination {
            Destination::Named(function) => self.cursor.ins().call(function, operands),
            Destination::Computed(signature, code) => self.cursor.ins().call_indirect(signature, code, operands),
        };
        self.cursor.func.dfg.inst_results(call).first().copied()
    }
}

fn signature(call_conv: CallConv, parameters: impl Iterator<Item = Type>, result: Option<Type>) -> Signature {
    Signature {
        params: parameters.map(AbiParam::new).collect(),
        returns: result.into_iter().map(AbiParam::new).collect(),
        call_conv,
    }
}
