//! Methods that are one instruction of the IR.

use super::builder::{Builder, Built};
use crate::classfile::descriptor;
use crate::ir::pure::Pure;
use crate::ir::{Check, Fence, MethodRef, Op, Unary, Value};

impl Builder<'_> {
    /// Says whether `method` is one, and if so builds it.
    pub fn intrinsic(&mut self, method: MethodRef, is_static: bool, arguments: &[Value]) -> Built<bool> {
        let Some(op) = (if is_static { of_static(method, arguments) } else { of_instance(method, arguments) }) else {
            return Ok(false);
        };
        if !is_static {
            self.check(Check::NotNull(arguments[0]))?;
        }
        match descriptor::result_kind(&method.descriptor) {
            Some(kind) => self.push(op, kind),
            None => self.effect(op),
        }
        Ok(true)
    }
}

fn of_instance(method: MethodRef, arguments: &[Value]) -> Option<Op> {
    // It is final in `Object`, so every class has the same one.
    (method.name == "getClass" && method.descriptor == "()Ljava/lang/Class;").then(|| Op::ClassOf(arguments[0]))
}

fn of_static(method: MethodRef, arguments: &[Value]) -> Option<Op> {
    let unary = match (method.class.as_str(), method.name.as_str(), method.descriptor.as_str()) {
        ("java/lang/Thread", "onSpinWait", "()V") => return Some(Op::SpinWait),
        ("java/lang/invoke/VarHandle", name, "()V") => return fence(name).map(Op::Fence),
        ("jfence/internal/Pure", name, signature) if !signature.contains(['L', '[', 'V']) => {
            return Pure::named(name).map(|pure| Op::Pure(pure, arguments.into()));
        }
        ("java/lang/Math" | "java/lang/StrictMath", name, signature) => match (name, signature) {
            ("abs", "(D)D" | "(F)F") => Unary::Abs,
            ("sqrt", "(D)D") => Unary::Sqrt,
            ("floor", "(D)D") => Unary::Floor,
            ("ceil", "(D)D") => Unary::Ceil,
            ("rint", "(D)D") => Unary::Rint,
            _ => return None,
        },
        ("java/lang/Double", "doubleToRawLongBits", "(D)J")
        | ("java/lang/Double", "longBitsToDouble", "(J)D")
        | ("java/lang/Float", "floatToRawIntBits", "(F)I")
        | ("java/lang/Float", "intBitsToFloat", "(I)F") => Unary::Reinterpret,
        ("java/lang/Integer", name, "(I)I") | ("java/lang/Long", name, "(J)I") => match name {
            "bitCount" => Unary::BitCount,
            "numberOfLeadingZeros" => Unary::LeadingZeros,
            "numberOfTrailingZeros" => Unary::TrailingZeros,
            _ => return None,
        },
        _ => return None,
    };
    Some(Op::Unary(unary, arguments[0]))
}

/// By `VarHandle`'s name for it, or `Unsafe`'s.
pub fn fence(name: &str) -> Option<Fence> {
    Some(match name {
        "acquireFence" | "loadFence" => Fence::Acquire,
        "releaseFence" | "storeFence" => Fence::Release,
        "loadLoadFence" => Fence::LoadLoad,
        "storeStoreFence" => Fence::StoreStore,
        "fullFence" => Fence::Full,
        _ => return None,
    })
}
