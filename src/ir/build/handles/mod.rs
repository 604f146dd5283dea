//! Calls that are really accesses: those of `VarHandle`, `Unsafe`, the field updaters and the
//! `Atomic*` classes.
//!
//! The method's name alone fixes the access and its mode. So a variable that cannot be named costs
//! precision, and never a barrier.

mod atomics;
mod convert;
mod meaning;
mod operation;
mod spelling;
mod unsafe_access;
mod var_handle;

use rustc_hash::FxHashSet;

pub use self::meaning::StaticFinals;
use self::meaning::{Meaning, Reader};
use self::operation::{Action, Operation};
pub use self::spelling::{fence_spellings, spellings};
use super::Purpose;
use super::builder::{Builder, Built};
use crate::classfile::Invoke;
use crate::ir::{Arithmetic, Basic, Check, Constant, Kind, MethodRef, Op, Place, Update, Value};

impl Builder<'_> {
    /// Says whether this is an access through a `VarHandle` or `Unsafe`, and if so builds it.
    pub fn handle_access(&mut self, invoke: Invoke, method: MethodRef, arguments: &[Value]) -> Built<bool> {
        match method.class.as_str() {
            _ if invoke == Invoke::Static => Ok(false),
            "java/lang/invoke/VarHandle" => self.var_handle_access(method, arguments),
            "sun/misc/Unsafe" | "jdk/internal/misc/Unsafe"
                if self.purpose == Purpose::Listing || self.program.uses_jdk() =>
            {
                Ok(self.unsafe_access(method, arguments))
            }
            "java/lang/invoke/MethodHandle" if self.purpose == Purpose::Execution && self.program.uses_jdk() => {
                self.method_handle_call(method, arguments)
            }
            _ => Ok(false),
        }
    }

    fn method_handle_call(&mut self, method: MethodRef, arguments: &[Value]) -> Built<bool> {
        let is_exact = method.name == "invokeExact";
        if !is_exact && method.name != "invoke" {
            return Ok(false);
        }
        self.check(Check::NotNull(arguments[0]))?;
        self.stack.extend(arguments);
        self.invoke(Invoke::Static, self.program.link_handle_call(method.descriptor, is_exact)?)?;
        Ok(true)
    }

    /// What a handle, an offset or an updater stands for.
    fn meaning(&mut self, value: Value) -> Option<Meaning> {
        let meaning = Reader::new(self.translator, &self.function).meaning(value)?;
        self.resolved_names.push(value);
        Some(meaning)
    }

    /// A variable that a listing cannot name.
    fn unnamed(&mut self, base: Option<Value>, basic: Basic) -> Place {
        let base = base.unwrap_or_else(|| self.constant(Constant::Null));
        Place::Offset { base, offset: self.constant(Constant::Long(0)), basic }
    }

    /// `values` are as many as the operation takes, and of the variable's kind.
    fn access(&mut self, operation: Operation, place: Place, values: &[Value]) -> Option<Value> {
        let (mode, kind) = (self.revised_mode(operation.mode), place.basic().kind());
        let update = match operation.action {
            Action::Load => return Some(self.value(Op::Load(place, mode), kind)),
            Action::Store => {
                self.effect(Op::Store(place, values[0], mode));
                return None;
            }
            Action::CompareAndSet { weak } => {
                let update = Update::CompareAndSet { expected: values[0], new: values[1], weak };
                return Some(self.value(Op::Update(place, update, mode), Kind::Int));
            }
            Action::CompareAndExchange => Update::CompareAndExchange { expected: values[0], new: values[1] },
            Action::Exchange => Update::Exchange(values[0]),
            Action::Apply(operator) => Update::Apply(operator, values[0]),
            Action::Add { step, gives_new } => {
                let step = match step {
                    Some(step) if kind == Kind::Long => self.constant(Constant::Long(step.into())),
                    Some(step) => self.constant(Constant::Int(step)),
                    None => values[0],
                };
                let old = self.value(Op::Update(place, Update::Apply(Arithmetic::Add, step), mode), kind);
                return Some(if gives_new { self.value(Op::Binary(Arithmetic::Add, old, step), kind) } else { old });
            }
        };
        Some(self.value(Op::Update(place, update, mode), kind))
    }

    /// Removes the loads of static final handles and offsets that no instruction uses any more.
    pub fn drop_unused_names(&mut self) {
        if self.resolved_names.is_empty() {
            return;
        }
        let function = &mut self.function;
        let mut unused: FxHashSet<Value> = self.resolved_names.iter().copied().collect();
        unused.retain(|&value| matches!(function[value].op, Op::Load(Place::Static(_), mode) if mode.is_plain()));
        function.map_operands(|value| {
            unused.remove(&value);
            value
        });
        for block in function.blocks.values_mut() {
            // The wait for the method's own class goes with the load that it guarded.
            let mut drops_next = false;
            block.body.reverse();
            block.body.retain(|&value| {
                let is_guard = drops_next && matches!(function.values[value].op, Op::AwaitClass(_));
                drops_next = unused.contains(&value);
                !drops_next && !is_guard
            });
            block.body.reverse();
        }
    }
}
