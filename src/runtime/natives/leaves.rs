//! The natives that compiled code calls as C functions: [`LEAF_NATIVES`](crate::native::LEAF_NATIVES).
//!
//! An int arrives as a word whose upper half means nothing.

use std::sync::atomic::Ordering::SeqCst;

use crate::runtime::classes::Class;
use crate::runtime::object::Object;
use crate::runtime::thread::Thread;
use crate::runtime::vm;

pub fn leaf(name: &str) -> Option<usize> {
    let function = match name {
        "componentType" => component_type as *const (),
        "typeCode" => type_code as *const (),
        "isSubtype" => is_subtype as *const (),
        "copyElements" => copy_elements as *const (),
        "holdsLock" => holds_lock as *const (),
        "monitorNotify" => monitor_notify as *const (),
        "identityHashCode" => identity_hash_code as *const (),
        "nanoTime" => nano_time as *const (),
        "isInterrupted" => is_interrupted as *const (),
        _ => return None,
    };
    Some(function as usize)
}

/// [`Callee::Attempt`](crate::native::Callee::Attempt).
pub fn attempt(name: &str) -> usize {
    extern "C" fn copy(original: Object) -> Object {
        Thread::current().copy_at_once(original).unwrap_or(Object(0))
    }
    extern "C" fn new_array(mirror: Object, length: u64) -> Object {
        Thread::current().allocate_at_once(Class::of_mirror(mirror), length as u32 as usize).unwrap_or(Object(0))
    }
    (if name == "copy" { copy as *const () } else { new_array as *const () }) as usize
}

extern "C" fn component_type(mirror: Object) -> Object {
    Class::of_mirror(mirror).component.map_or(Object(0), |component| component.mirror)
}

extern "C" fn type_code(mirror: Object) -> u64 {
    u64::from(match Class::of_mirror(mirror).name.as_bytes() {
        [b';', code] | [code @ b'[', ..] => *code,
        _ => b'L',
    })
}

extern "C" fn is_subtype(mirror: Object, of: Object) -> u64 {
    Class::of_mirror(mirror).is_subtype_of(Class::of_mirror(of)).into()
}

extern "C" fn copy_elements(from: Object, start: u64, to: Object, to_start: u64, count: u64) {
    from.copy_elements(start as u32 as usize, to, to_start as u32 as usize, count as u32 as usize);
}

extern "C" fn holds_lock(object: Object) -> u64 {
    Thread::current().holds(object).into()
}

extern "C" fn monitor_notify(object: Object, all: u64) {
    Thread::current().notify(object, all as u32 != 0);
}

extern "C" fn identity_hash_code(object: Object) -> u64 {
    object.identity_hash().into()
}

/// Programs take 0 for a time that was never read, so the count starts well above it.
extern "C" fn nano_time() -> u64 {
    vm().started.elapsed().as_nanos() as u64 + (1 << 40)
}

extern "C" fn is_interrupted(thread: Object, clear: u64) -> u64 {
    let life = thread.life();
    u64::from(if clear as u32 != 0 { life.take_interrupt() } else { life.is_interrupted.load(SeqCst) })
}
