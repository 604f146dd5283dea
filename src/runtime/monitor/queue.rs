//! The threads that wait to enter a monitor, or to be notified.
//!
//! While any thread waits to enter, either [`CONTENDED`] is set, or a thread has been woken that
//! will set it again. So an exit wakes one thread at a time, and running threads may overtake it.
//! One that has been overtaken for too long is handed the monitor.

use std::collections::VecDeque;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::sync::atomic::compiler_fence;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{NESTED, OWNED, settled};
use crate::native::layout::{CONTENDED, UNLOCKED};
use crate::runtime::object::Object;
use crate::runtime::thread::{Status, Thread, Waited};
use crate::runtime::{host, vm};

/// In a header, beside `CONTENDED`: the monitor's wait set is not empty.
const AWAITED: u8 = 2;

// A thread's turn.
const QUEUED: u8 = 0;
const WOKEN: u8 = 1;
/// It has been handed the monitor.
const GRANTED: u8 = 2;

/// How long the thread at the head of the queue may be overtaken.
const PATIENCE: Duration = Duration::from_millis(1);

/// The pauses between a spinning thread's looks at the monitor. Each look slows the owner down.
const BACKOFF: [u32; 5] = [64, 128, 256, 512, 1024];

#[derive(Default)]
struct Queues {
    /// With whether each has lost patience.
    entering: VecDeque<(&'static Thread, bool)>,
    waiting: VecDeque<&'static Thread>,
}

const SHARDS: usize = 64;

static QUEUES: [Mutex<FxHashMap<Object, Queues>>; SHARDS] =
    [const { Mutex::new(FxHashMap::with_hasher(FxBuildHasher)) }; SHARDS];

/// The header's flags change only in here.
fn with_queues<T>(object: Object, work: impl FnOnce(&mut Queues) -> T) -> T {
    let mut shard = QUEUES[object.identity_hash() as usize % SHARDS].lock();
    let queues = shard.entry(object).or_default();
    let result = work(queues);
    set_flag(object, AWAITED, !queues.waiting.is_empty());
    if queues.entering.is_empty() && queues.waiting.is_empty() {
        shard.remove(&object);
    }
    result
}

/// Gives whether that changed it.
fn set_flag(object: Object, flag: u8, is_set: bool) -> bool {
    let flags = &object.header().waiters;
    let changes = (flags.load(Relaxed) & flag != 0) != is_set;
    if changes {
        flags.fetch_xor(flag, SeqCst);
    }
    changes
}

pub fn wake_next(object: Object) {
    let next = with_queues(object, |queues| {
        set_flag(object, CONTENDED, false);
        queues.entering.pop_front()
    });
    if let Some((thread, is_impatient)) = next {
        let is_granted = is_impatient && thread.try_take(object);
        thread.turn.store(if is_granted { GRANTED } else { WOKEN }, Release);
        thread.wake();
    }
}

impl Thread {
    /// Enters a monitor that another thread owns.
    pub(super) fn contend(&self, object: Object) {
        if !self.spin_for(object) {
            self.enqueue(object, None);
            self.enter_from_queue(object);
        }
    }

    fn try_take(&self, object: Object) -> bool {
        let word = &object.header().monitor;
        word.load(Relaxed) == UNLOCKED && word.compare_exchange(UNLOCKED, self.owner(), SeqCst, Relaxed).is_ok()
    }

    fn spin_for(&self, object: Object) -> bool {
        let rounds = if vm().processors > 1 { &BACKOFF[..] } else { &[] };
        self.try_take(object)
            || rounds.iter().any(|&pauses| {
                (0..pauses).for_each(|_| std::hint::spin_loop());
                self.try_take(object)
            })
    }

    /// A thread that has been woken before goes back to the head.
    fn enqueue(&self, object: Object, first_woken: Option<Instant>) {
        self.turn.store(QUEUED, Relaxed);
        let is_first = with_queues(object, |queues| {
            match first_woken {
                Some(time) => queues.entering.push_front((Thread::current(), time.elapsed() > PATIENCE)),
                None => queues.entering.push_back((Thread::current(), false)),
            }
            set_flag(object, CONTENDED, true)
        });
        if is_first {
            host::fence_all_threads();
        }
        // The owner may have left without seeing the flag.
        if object.header().monitor.load(SeqCst) == UNLOCKED {
            wake_next(object);
        }
    }

    fn enter_from_queue(&self, object: Object) {
        self.set_status(Status::Blocked);
        let mut first_woken = None;
        loop {
            match self.turn.load(Acquire) {
                QUEUED => self.park(None),
                WOKEN if !self.spin_for(object) => {
                    self.enqueue(object, Some(*first_woken.get_or_insert_with(Instant::now)));
                }
                _ => break,
            }
        }
        with_queues(object, |queues| set_flag(object, CONTENDED, !queues.entering.is_empty()));
        self.set_status(Status::Runnable);
    }

    /// `Object.wait`, by a thread that holds the monitor.
    pub fn wait(&self, object: Object, deadline: Option<Instant>) -> Waited {
        let life = self.object().life();
        if life.take_interrupt() {
            return Waited::Interrupted;
        }
        let (word, held) = (&object.header().monitor, self.drop_bias(object));
        self.turn.store(QUEUED, Relaxed);
        with_queues(object, |queues| queues.waiting.push_back(Thread::current()));
        word.store(UNLOCKED, Release);
        compiler_fence(SeqCst);
        if object.header().waiters.load(Relaxed) & CONTENDED != 0 {
            wake_next(object);
        }

        let mut waited = self.wait_until(deadline, || self.turn.load(Acquire) != QUEUED);
        let leave = |queues: &mut Queues| {
            queues.waiting.remove(queues.waiting.iter().position(|waiter| waiter.number == self.number)?)
        };
        if waited != Waited::Done && with_queues(object, leave).is_some() {
            self.contend(object);
        } else {
            // A notification must not be lost, so it wins over an interrupt, whose status stays set.
            waited = Waited::Done;
            self.enter_from_queue(object);
        }
        word.store(held, Relaxed);
        if waited == Waited::Interrupted {
            life.take_interrupt();
        }
        waited
    }

    /// Gives the token with which the thread now owns a monitor that it holds.
    fn drop_bias(&self, object: Object) -> u32 {
        loop {
            let state = settled(object);
            if state & OWNED != 0 {
                return state;
            }
            _ = object.header().monitor.compare_exchange(state, self.owner() | NESTED, SeqCst, Relaxed);
        }
    }

    /// Moves waiters to the queue for entry. The thread holds the monitor, so its exit will wake one.
    pub fn notify(&self, object: Object, all: bool) {
        if object.header().waiters.load(Relaxed) & AWAITED == 0 {
            return;
        }
        with_queues(object, |queues| {
            let count = queues.waiting.len().min(if all { usize::MAX } else { 1 });
            let notified = queues.waiting.drain(..count).inspect(|waiter| waiter.set_status(Status::Blocked));
            queues.entering.extend(notified.map(|waiter| (waiter, false)));
            if count > 0 {
                set_flag(object, CONTENDED, true);
            }
        });
    }
}
