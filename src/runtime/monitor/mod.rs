//! Monitors.
//!
//! Each thread keeps a stack of the monitors that it has entered, which also counts re-entry. A
//! word in the object's header says who may be inside:
//!
//! - A monitor is *biased* to the first thread that enters it. That thread then only pushes and
//!   pops its stack, and checks that the bias is still there. [`bias`] takes it away.
//! - From then on it is unlocked or *owned*. Entry is a compare-and-swap, and exit a store and a
//!   look at [`CONTENDED`]. [`queue`] holds the threads that wait.
//!
//! Both fast paths store and then load with no barrier between. They are sound because the other
//! side of each race stores, makes *every* thread execute a barrier, and only then loads.

mod bias;
mod queue;

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicUsize, compiler_fence, fence};

use super::object::Object;
use super::thread::Thread;
use crate::native::layout::{CONTENDED, UNLOCKED};

/// It has never been entered.
const FRESH: u32 = 0;
/// Another thread is finding out whether the one that it was biased to is inside.
const REVOKING: u32 = 5;

// Any other word is a token: two bits of these, a thread's number, then the epoch of a bias.
const BIASED: u32 = 0;
const OWNED: u32 = 2;
/// With `OWNED`: the owner may have entered more than once, so it must look at its stack to exit.
const NESTED: u32 = 1;
const NUMBER_SHIFT: u32 = 2;
const EPOCH: u32 = 1 << 20;

/// `None` if the thread's number is too large for a token.
pub fn give_tokens(thread: &Thread) -> Option<()> {
    let number = thread.number << NUMBER_SHIFT;
    thread.context.bias.store(number | BIASED, Relaxed);
    thread.context.owner.store(number | OWNED, Relaxed);
    (number < EPOCH).then_some(())
}

fn number_in(token: u32) -> u32 {
    (token % EPOCH) >> NUMBER_SHIFT
}

impl Thread {
    pub fn lock(&self, object: Object) {
        let top = self.context.monitors.load(Relaxed);
        Object(top).at::<AtomicUsize>(0).store(object.0, Relaxed);
        self.context.monitors.store(top + size_of::<Object>(), Release);
        compiler_fence(SeqCst);
        self.finish_lock(object);
    }

    /// The object is already on the thread's stack.
    pub fn finish_lock(&self, object: Object) {
        let word = &object.header().monitor;
        loop {
            let (state, bias) = (word.load(Acquire), self.context.bias.load(Relaxed));
            let is_mine = number_in(state) == self.number;
            let wanted = match state {
                _ if state == bias => return,
                FRESH if bias::is_worthwhile(object) => bias,
                FRESH | UNLOCKED => self.owner(),
                REVOKING => {
                    std::thread::yield_now();
                    continue;
                }
                _ if state & OWNED != 0 && is_mine => return word.store(state | NESTED, Relaxed),
                _ if state & OWNED != 0 => return self.contend(object),
                // A bias from an earlier epoch.
                _ if is_mine => bias,
                _ => {
                    bias::revoke(object, state);
                    continue;
                }
            };
            if word.compare_exchange(state, wanted, SeqCst, Relaxed).is_ok() {
                return;
            }
        }
    }

    pub fn unlock(&self, object: Object) {
        self.context.monitors.store(self.context.monitors.load(Relaxed) - size_of::<Object>(), Release);
        compiler_fence(SeqCst);
        if object.header().monitor.load(Relaxed) != self.context.bias.load(Relaxed) {
            self.finish_unlock(object);
        }
    }

    /// The object is already off the thread's stack, and compiled code may have unlocked it.
    pub fn finish_unlock(&self, object: Object) {
        let word = &object.header().monitor;
        if word.load(Relaxed) & OWNED == 0 {
            // A bias from an earlier epoch is revoked with no barrier in this thread but this one.
            fence(SeqCst);
        }
        let state = settled(object);
        if state == self.owner() || (state == self.owner() | NESTED && !self.holds(object)) {
            word.store(UNLOCKED, Release);
            compiler_fence(SeqCst);
        }
        if object.header().waiters.load(Relaxed) & CONTENDED != 0 && word.load(Relaxed) != self.owner() | NESTED {
            queue::wake_next(object);
        }
    }

    pub fn holds(&self, object: Object) -> bool {
        self.depth_of(object).is_some()
    }

    /// Where the innermost entry of the object is on the thread's stack. Any thread may ask.
    fn depth_of(&self, object: Object) -> Option<usize> {
        let (bottom, top) = (self.monitors.load(Relaxed), self.context.monitors.load(Acquire));
        (bottom..top).step_by(size_of::<Object>()).rposition(|slot| Object(slot).reference(0) == object)
    }

    fn owner(&self) -> u32 {
        self.context.owner.load(Relaxed)
    }
}

/// The monitor's word, once no revocation is under way.
fn settled(object: Object) -> u32 {
    loop {
        match object.header().monitor.load(Acquire) {
            REVOKING => std::thread::yield_now(),
            state => return state,
        }
    }
}
