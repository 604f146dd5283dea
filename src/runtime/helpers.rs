//! What compiled code calls for the rare or slow part of an instruction.

use super::calls::{Service, support};
use super::object::Object;
use super::thread::Thread;
use super::vm;
use crate::native::Helper;

pub fn service(helper: Helper) -> Service {
    match helper {
        Helper::Throw => |thread, arguments| {
            thread.fence_exception();
            Err(arguments.object(0))
        },
        Helper::NullPointer => |thread, _| Err(null_pointer(thread)),
        Helper::DivisionByZero => |thread, _| Err(division_by_zero(thread)),
        Helper::OutOfBounds => |thread, arguments| {
            let maker = support!("indexOutOfBounds", "(II)Ljava/lang/Throwable;");
            Err(thread.exception(maker, &[arguments.int(0) as u64, arguments.int(1) as u64]))
        },
        Helper::NegativeSize => |thread, arguments| {
            Err(thread.exception(support!("negativeArraySize", "(I)Ljava/lang/Throwable;"), &[arguments.int(0) as u64]))
        },
        Helper::ClassCast => |thread, arguments| {
            let maker = support!("classCast", "(Ljava/lang/Object;Ljava/lang/Class;)Ljava/lang/Throwable;");
            Err(thread.exception(maker, &[arguments.object(0).word(), arguments.numbered(1).mirror.word()]))
        },
        Helper::ArrayStore => |thread, arguments| {
            let maker = support!("arrayStore", "(Ljava/lang/Object;)Ljava/lang/Throwable;");
            Err(thread.exception(maker, &[arguments.object(0).word()]))
        },
        Helper::New => |thread, arguments| thread.allocate(arguments.numbered(0), 0).map(Object::word),
        Helper::NewArray => {
            |thread, arguments| thread.allocate(arguments.numbered(0), arguments.int(1) as usize).map(Object::word)
        }
        Helper::InitClass => |thread, arguments| arguments.numbered(0).initialise(thread).map(nothing),
        Helper::AwaitClass => |thread, arguments| done(|| arguments.numbered(0).await_initialisation(thread)),
        Helper::Lock => |thread, arguments| done(|| thread.lock(arguments.object(0))),
        Helper::Unlock => |thread, arguments| done(|| thread.unlock(arguments.object(0))),
        Helper::FinishLock => |thread, arguments| done(|| thread.finish_lock(arguments.object(0))),
        Helper::FinishUnlock => |thread, arguments| done(|| thread.finish_unlock(arguments.object(0))),
        Helper::Hot => |thread, arguments| {
            let caller = thread.exits().next().and_then(|exit| vm().jit.code.containing(exit.position.pc - 1));
            Ok(caller.expect("compiled code has the probe").method.heat(arguments.int(0) as u32) as u64)
        },
    }
}

/// For a service that gives nothing and cannot throw.
pub fn done(work: impl FnOnce()) -> super::object::Outcome {
    work();
    Ok(0)
}

pub fn nothing((): ()) -> u64 {
    0
}

pub fn null_pointer(thread: &Thread) -> Object {
    thread.exception(support!("nullPointer", "()Ljava/lang/Throwable;"), &[])
}

pub fn division_by_zero(thread: &Thread) -> Object {
    thread.exception(support!("divisionByZero", "()Ljava/lang/Throwable;"), &[])
}

/// [`Callee::Remainder`](crate::native::Callee::Remainder).
pub extern "C" fn remainder(dividend: u64, divisor: u64) -> u64 {
    (f64::from_bits(dividend) % f64::from_bits(divisor)).to_bits()
}
