//! What the rounds of a search learn of a program, besides what its threads share.
//!
//! Each lesson turns on something that costs executions or states, and that most programs cannot tell from its
//! absence. A round that finds that the program can tell is thrown away, so no verdict rests on one.

use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU16, Ordering::Relaxed};

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::Machine;
use super::taint::Taint;

#[derive(Clone, Copy)]
pub enum Lesson {
    /// The program's course depends on the time, so each thread keeps its clock and passes it on.
    Clock,
    /// Unseeded generators must move on with each number that they give.
    Draws,
    /// Some sleep is as long as some limit, which could run out during it.
    LastingSleeps,
    /// One thread asks for another's `Thread.State`.
    States,
    /// Some thread asks how many are alive.
    LiveThreads,
}

/// What was known when a round began.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Learnt {
    lessons: u8,
    /// For each loop whose count has been tested, how many of its iterations are counted exactly.
    pub exact_counts: FxHashMap<u64, u32>,
}

impl Learnt {
    pub fn knows(&self, lesson: Lesson) -> bool {
        self.lessons & 1 << lesson as u8 != 0
    }
}

#[derive(Default)]
pub struct Lessons {
    pub learnt: Mutex<Learnt>,
    pub longest_sleep: AtomicI64,
    /// Of those that run out only when nothing else can go on. 0 if no thread has waited with one.
    pub shortest_limit: AtomicI64,
    /// The taints on which the user's code has branched, and those on which any code has.
    steers_user: AtomicU16,
    steers_any: AtomicU16,
    /// Whether something is printed that could have been otherwise.
    pub prints_taint: AtomicBool,
    /// Whether the user has made a weak or soft reference, which the checker never clears.
    pub keeps_referents: AtomicBool,
    /// Whether a pool's contract has given a task a thread of its own.
    pub lends_threads: AtomicBool,
    /// Whether a loop's side effects could have been repeated by more spurious events than were tried.
    pub omits_repeats: AtomicBool,
}

impl Lessons {
    pub fn note_steering(&self, taint: Taint, is_users: bool) {
        for known in [Some(&self.steers_any), is_users.then_some(&self.steers_user)].into_iter().flatten() {
            if known.load(Relaxed) & taint.0 != taint.0 {
                known.fetch_or(taint.0, Relaxed);
            }
        }
    }

    /// What has steered the user's code, and what has steered any.
    pub fn steering(&self) -> (Taint, Taint) {
        (Taint(self.steers_user.load(Relaxed)), Taint(self.steers_any.load(Relaxed)))
    }
}

impl Machine<'_> {
    pub fn learn(&self, lesson: Lesson) {
        if !self.learnt.knows(lesson) {
            self.world.lessons.learnt.lock().lessons |= 1 << lesson as u8;
            self.outdate();
        }
    }
}
