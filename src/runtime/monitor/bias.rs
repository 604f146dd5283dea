//! Takes a bias away, without stopping the thread that has it.
//!
//! The revoker marks the word, makes every thread execute a barrier, and reads the holder's stack.
//! The holder changes its stack and then reads the word. So either the revoker sees the change, or
//! the holder sees the mark and waits for the verdict.
//!
//! That barrier costs microseconds, so it also ends the holder's *epoch*: none of its biases
//! matches its token any longer. The holder renews each with a compare-and-swap, and until then any
//! thread can revoke it with no barrier. Handing over a million objects thus costs one.

use std::sync::atomic::Ordering::{Relaxed, Release, SeqCst};
use std::sync::atomic::fence;

use super::{EPOCH, NESTED, REVOKING, number_in};
use crate::native::layout::UNLOCKED;
use crate::runtime::object::Object;
use crate::runtime::thread::Thread;
use crate::runtime::{host, vm};

/// After this many barriers on its account, a class's objects are no longer biased.
const MAX_REVOCATIONS: u32 = 32;

pub fn is_worthwhile(object: Object) -> bool {
    vm().classes.unbiased[usize::from(object.class().number)].load(Relaxed) == 0
}

/// Does nothing if the monitor's word is no longer `token`.
pub fn revoke(object: Object, token: u32) {
    // The lock keeps the holder from ending, and its epoch from changing.
    let registry = vm().threads.registry.lock();
    let word = &object.header().monitor;
    if word.compare_exchange(token, REVOKING, SeqCst, Relaxed).is_err() {
        return;
    }
    let Some(holder) = registry.live(number_in(token)) else { return word.store(super::FRESH, Release) };
    if holder.context.bias.load(Relaxed) == token {
        holder.context.bias.store(token.wrapping_add(EPOCH), Relaxed);
        if object.class().revocations.fetch_add(1, Relaxed) >= MAX_REVOCATIONS {
            vm().classes.unbiased[usize::from(object.class().number)].store(1, Relaxed);
        }
        host::fence_all_threads();
    }
    fence(SeqCst);
    let verdict = if is_inside(holder, object) { holder.owner() | NESTED } else { UNLOCKED };
    fence(SeqCst);
    word.store(verdict, Release);
}

/// A weak CPU may show a new top of the stack before the entry under it, so a find is confirmed.
fn is_inside(holder: &Thread, object: Object) -> bool {
    let mut found = holder.depth_of(object);
    while found.is_some() {
        host::fence_all_threads();
        if std::mem::replace(&mut found, holder.depth_of(object)) == found {
            return true;
        }
    }
    false
}
