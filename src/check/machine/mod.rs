//! Interprets a program's threads, one event at a time.
//!
//! A thread is a function from the values that it reads to what it does next. So its state at an event
//! is kept with the event, and the search goes back without running anything again.

mod access;
mod blame;
mod code;
mod digest;
mod early;
mod interpreter;
pub mod joins;
mod launch;
mod lessons;
mod liveness;
mod look_ups;
mod loops;
mod memory;
mod natives;
mod offsets;
mod rewrites;
mod runner;
mod script;
mod sequence;
mod set_up;
mod sharing;
mod swallowed;
mod synchronise;
mod taint;
mod thread;
mod time;
mod value;
mod world;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock, Weak};
use std::time::Duration;

use parking_lot::{Mutex, RwLock};

pub use self::code::{Classes, Codes};
pub use self::digest::{Digest, Member, Named, mix};
use self::interpreter::Interpreter;
pub use self::launch::{Launch, Stage};
use self::lessons::Learnt;
pub use self::memory::Memory;
pub use self::runner::{Recourse, Runner, first_limit};
pub use self::sequence::{Moment, Sequencer};
pub use self::taint::Taint;
pub use self::thread::{Failure, Frame, Pace, Stop, Thread, Wait};
pub use self::value::{Datum, Object, Role, Word, simple_name};
pub use self::world::World;
use super::action::{Action, Index};
use crate::check::ThreadId;
use crate::host::Instant;
pub use crate::host::hash;

pub const MAX_THREADS: usize = 1024;
/// In one thread of one execution.
const MAX_EVENTS: Index = 1_000_000;
/// How many continuations are remembered before all are forgotten.
const MAX_REMEMBERED: usize = 20_000;

/// A thread that is about to make an event.
pub struct Node {
    pub action: Action,
    /// `None` in a graph that was made from a witness.
    pub thread: Option<Thread>,
    /// What has followed each answer.
    onward: RwLock<Vec<(Datum, Next)>>,
}

impl Node {
    pub fn new(action: Action, thread: Option<Thread>) -> Arc<Node> {
        Arc::new(Node { action, thread, onward: RwLock::default() })
    }
}

/// A long chain of remembered nodes must not be freed by recursion.
impl Drop for Node {
    fn drop(&mut self) {
        let mut pending = std::mem::take(self.onward.get_mut());
        while let Some((_, next)) = pending.pop() {
            if let Next::Act(node) = next
                && let Some(mut node) = Arc::into_inner(node)
            {
                pending.append(node.onward.get_mut());
            }
        }
    }
}

/// A thread that makes no more events.
pub struct Halt {
    pub stop: Stop,
    pub thread: Thread,
}

#[derive(Clone)]
pub enum Next {
    Act(Arc<Node>),
    Halt(Arc<Halt>),
}

impl Next {
    /// If the thread waits, the first of the events that would end its wait if they saw something new.
    pub fn waits_since(&self) -> Option<Index> {
        match self {
            Next::Act(node) => node.action.expiry().map(|(since, _)| since),
            Next::Halt(halt) => {
                if let Stop::Waiting { since, .. } = halt.stop {
                    Some(since)
                } else {
                    None
                }
            }
        }
    }
}

/// One round of the search of one test under one model.
pub struct Machine<'a> {
    pub world: &'a World,
    pub codes: &'a Codes,
    /// Whether plain accesses tear, final fields freeze and waits end for no reason.
    pub is_java: bool,
    pub loop_bound: u32,
    pub deadline: Instant,
    /// It brings the deadline forward to now.
    is_interrupted: &'a AtomicBool,
    pub learnt: Learnt,
    round: u32,
    patience: u64,
    began: Instant,
    /// While the test is set up there is one thread, and nothing is an event.
    is_alone: bool,
    /// The class that the set-up is initialising early, in its last part.
    early: Option<crate::name::Name>,
    /// How many objects the main thread made before it started another.
    made_alone: u32,
    /// What the set-up left.
    heap: Memory,
    /// The thread that gathers the result, and the result object, whose fields are the actors' registers.
    registers: Option<(ThreadId, u64)>,
    /// When the round was first known to be of no use.
    outdated: OnceLock<Instant>,
    has_timed_out: AtomicBool,
    is_stopped: AtomicBool,
    remembered: Mutex<Vec<Weak<Node>>>,
}

impl<'a> Machine<'a> {
    pub fn new(
        world: &'a World,
        codes: &'a Codes,
        is_java: bool,
        loop_bound: u32,
        deadline: Instant,
        is_interrupted: &'a AtomicBool,
    ) -> Machine<'a> {
        Machine {
            world,
            codes,
            is_java,
            loop_bound,
            deadline,
            is_interrupted,
            learnt: world.lessons.learnt.lock().clone(),
            round: world.round.fetch_add(1, Relaxed) + 1,
            patience: world.patience.load(Relaxed),
            began: Instant::now(),
            is_alone: true,
            early: None,
            made_alone: 0,
            heap: Memory::default(),
            registers: None,
            outdated: OnceLock::new(),
            has_timed_out: AtomicBool::new(false),
            is_stopped: AtomicBool::new(false),
            remembered: Mutex::default(),
        }
    }

    fn run(&self, thread: Thread) -> Next {
        match Interpreter::run(self, Box::new(thread)) {
            (thread, Ok(action)) => Next::Act(Node::new(*action, Some(*thread))),
            (thread, Err(stop)) => Next::Halt(Arc::new(Halt { stop, thread: *thread })),
        }
    }

    /// What a thread does after an event, given what it read or chose there.
    pub fn resume(&self, node: &Arc<Node>, answer: &Datum) -> Next {
        self.remembering(node, answer, |thread| {
            let mut thread = thread.clone();
            thread.answers.push(answer.clone().into());
            thread
        })
    }

    /// What the thread that this event starts does first.
    pub fn begin(&self, start: &Arc<Node>, number: ThreadId) -> Next {
        // No answer to a start is 1.
        self.remembering(start, &Datum::of(1), |parent| self.child(parent, &start.action, number))
    }

    fn child(&self, parent: &Thread, start: &Action, number: ThreadId) -> Thread {
        let code = self.codes.get(script::thread_body()).ok().flatten().expect("it is a script");
        let thread = Thread::new(number, code, start.holder.clone().map(Into::into));
        let (early_classes, pace) = (parent.early_classes.clone(), parent.pace);
        let (is_daemon, time) = (start.value.bits != 0, parent.time.inherited());
        Thread { object: start.holder.clone(), is_daemon, time, early_classes, pace, ..thread }
    }

    /// What a variable held when the threads started, if it was given a value.
    fn initial(&self, holder: &Object, slot: u32) -> Option<Datum> {
        let set_up = self.heap.get(holder.id, slot).map(|value| &value.datum);
        set_up.or(holder.initial.get(slot as usize)).cloned()
    }

    fn remembering(&self, node: &Arc<Node>, key: &Datum, prepare: impl FnOnce(&Thread) -> Thread) -> Next {
        if let Some((_, next)) = node.onward.read().iter().find(|(known, _)| known == key) {
            return next.clone();
        }
        let next = self.run(prepare(node.thread.as_ref().expect("the search makes its own nodes")));
        node.onward.write().push((key.clone(), next.clone()));
        let mut remembered = self.remembered.lock();
        remembered.push(Arc::downgrade(node));
        if remembered.len() > MAX_REMEMBERED {
            let all = std::mem::take(&mut *remembered);
            drop(remembered);
            all.iter().filter_map(Weak::upgrade).for_each(|node| drop(std::mem::take(&mut *node.onward.write())));
        }
        next
    }

    fn is_register(&self, thread: ThreadId, holder: &Object) -> bool {
        self.registers == Some((thread, holder.id))
    }

    fn outdate(&self) {
        self.outdated.get_or_init(Instant::now);
    }

    pub fn is_outdated(&self) -> bool {
        self.outdated.get().is_some()
    }

    pub fn has_timed_out(&self) -> bool {
        self.has_timed_out.load(Relaxed)
    }

    /// Makes every search stop as if its time had run out.
    pub fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }

    /// An outdated round goes on for a while, to learn more at the same cost.
    pub fn should_stop(&self) -> bool {
        let now = Instant::now();
        if now >= self.deadline || self.is_stopped.load(Relaxed) || self.is_interrupted.load(Relaxed) {
            self.has_timed_out.store(true, Relaxed);
        }
        let grace = |since: Instant| (since - self.began) / 2 + Duration::from_micros(200);
        self.has_timed_out() || self.outdated.get().is_some_and(|&since| now > since + grace(since))
    }
}
