//! The natives that compiled code calls as C functions: [`Calling::Leaf`](crate::program::native::Calling::Leaf).
//!
//! An int arrives as a word whose upper half means nothing.

use std::sync::atomic::Ordering::SeqCst;

use crate::program::native::{Native, OnObject};
use crate::runtime::classes::Class;
use crate::runtime::object::Object;
use crate::runtime::thread::Thread;
use crate::runtime::vm;

/// [`Callee::Attempt`](crate::native::Callee::Attempt).
pub fn attempt(native: Native) -> usize {
    extern "C" fn copy(original: Object) -> Object {
        Thread::current().copy_at_once(original).unwrap_or(Object(0))
    }
    extern "C" fn new_array(mirror: Object, length: u64) -> Object {
        Thread::current().allocate_at_once(Class::of_mirror(mirror), length as u32 as usize).unwrap_or(Object(0))
    }
    (if native == Native::Object(OnObject::Copy) { copy as *const () } else { new_array as *const () }) as usize
}

pub extern "C" fn component_type(mirror: Object) -> Object {
    Class::of_mirror(mirror).component.map_or(Object(0), |component| component.mirror)
}

pub extern "C" fn type_code(mirror: Object) -> u64 {
    u64::from(match Class::of_mirror(mirror).name.as_bytes() {
        [b';', code] | [code @ b'[', ..] => *code,
        _ => b'L',
    })
}

pub extern "C" fn is_subtype(mirror: Object, of: Object) -> u64 {
    Class::of_mirror(mirror).is_subtype_of(Class::of_mirror(of)).into()
}

pub extern "C" fn copy_elements(from: Object, start: u64, to: Object, to_start: u64, count: u64) {
    from.copy_elements(start as u32 as usize, to, to_start as u32 as usize, count as u32 as usize);
}

pub extern "C" fn holds_lock(object: Object) -> u64 {
    Thread::current().holds(object).into()
}

pub extern "C" fn monitor_notify(object: Object, all: u64) {
    Thread::current().notify(object, all as u32 != 0);
}

pub extern "C" fn identity_hash_code(object: Object) -> u64 {
    object.identity_hash().into()
}

/// Programs take 0 for a time that was never read, so the count starts well above it.
pub extern "C" fn nano_time() -> u64 {
    vm().started.elapsed().as_nanos() as u64 + (1 << 40)
}

pub extern "C" fn is_interrupted(thread: Object, clear: u64) -> u64 {
    let life = thread.life();
    u64::from(if clear as u32 != 0 { life.take_interrupt() } else { life.is_interrupted.load(SeqCst) })
}
