//! Weak and phantom references, whose referents the marker does not follow.
//!
//! They are listed as they are made. The marker could not be trusted to find them, since it may take
//! a half-made object for one. A thread that has just loaded a referent has it in a register, and so keeps it.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::Heap;
use super::mark::Marker;
use crate::runtime::object::Object;
use crate::runtime::thread::Thread;

#[derive(Default)]
pub struct References {
    /// Each with the offset of its referent.
    active: Vec<(Object, u32)>,
    /// Those that the program has yet to put in their queues. There is always room for all the active ones.
    cleared: Vec<Object>,
}

impl References {
    pub(super) fn mark_cleared(&self, marker: &mut Marker) {
        self.cleared.iter().for_each(|reference| marker.mark(reference.0));
    }

    /// Once marking is over, and while the threads are still stopped.
    pub(super) fn clear_unmarked(&mut self, marker: &Marker) {
        self.active.retain(|&(reference, offset)| {
            let referent = reference.reference(offset).0;
            let is_needed = marker.survives(reference.0) && referent != 0;
            if is_needed && !marker.survives(referent) {
                reference.at::<AtomicUsize>(offset).store(0, Relaxed);
                self.cleared.push(reference);
                return false;
            }
            is_needed
        });
    }
}

impl Heap {
    /// Says whether any reference waits for its queue.
    pub fn refer(&self, thread: &Thread, reference: Object, referent: Object) -> bool {
        let references = &mut self.lock(thread).references;
        let (offset, is_weak) = reference.class().referent.expect("it is a reference");
        reference.at::<AtomicUsize>(offset).store(referent.0, Relaxed);
        if is_weak {
            references.active.push((reference, offset));
            references.cleared.reserve(references.active.len());
        }
        !references.cleared.is_empty()
    }

    pub fn take_cleared(&self, thread: &Thread) -> Option<Object> {
        self.lock(thread).references.cleared.pop()
    }
}
