//! The one way in which a thread sleeps. Whoever parks checks its own condition in a loop.

use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::time::{Duration, Instant};

use super::{Thread, may_spin};
use crate::runtime::{host, vm};

const IDLE: u32 = 0;
const WOKEN: u32 = 1;
const ASLEEP: u32 = 2;

/// About what it costs to put a thread to sleep and wake it again.
const SPIN: Duration = Duration::from_micros(30);

impl Thread {
    /// Returns after [`Thread::wake`], at the deadline, or for no reason.
    pub fn park(&self, deadline: Option<Instant>) {
        let began = Instant::now();
        let spin_until = deadline.map_or(began + SPIN, |deadline| deadline.min(began + SPIN));
        while self.parker.load(Relaxed) == IDLE && may_spin() && Instant::now() < spin_until {
            std::hint::spin_loop();
        }
        let limit = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        if limit != Some(Duration::ZERO) && self.parker.compare_exchange(IDLE, ASLEEP, SeqCst, Relaxed).is_ok() {
            vm().threads.awake.fetch_sub(1, Relaxed);
            self.blocking(|| host::wait(&self.parker, ASLEEP, limit));
        }
        self.set_parker(IDLE);
        self.freeze_if_doomed(self.innermost_exit());
    }

    pub fn wake(&self) {
        if self.set_parker(WOKEN) {
            host::wake_all(&self.parker);
        }
    }

    /// Gives whether the thread was asleep.
    fn set_parker(&self, state: u32) -> bool {
        let was_asleep = self.parker.swap(state, SeqCst) == ASLEEP;
        if was_asleep {
            vm().threads.awake.fetch_add(1, Relaxed);
        }
        was_asleep
    }

    pub fn back_off() {
        let until = Instant::now() + SPIN / 2;
        while vm().processors > 1 && Instant::now() < until {
            std::hint::spin_loop();
        }
    }

    pub fn yield_now(&self) {
        self.blocking(std::thread::yield_now);
        self.freeze_if_doomed(self.innermost_exit());
    }
}
