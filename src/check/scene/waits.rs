//! Says what each thread that is stuck waits for, and which of them are to blame.

use std::sync::Arc;

use super::{Actor, Call, CallKind, Scene};
use crate::check::graph::NONE;
use crate::check::machine::{Next, Object, Stop, Wait, simple_name};
use crate::check::report::SourceLine;
use crate::check::search::{Waiter, Waits};
use crate::display::list;

/// Why a thread never goes on.
#[derive(Clone)]
pub struct Stall {
    /// A place among the execution's threads, as are those of `awaited`.
    pub thread: usize,
    pub need: Need,
    /// The first of the events that it would repeat, if it looked again.
    pub since: usize,
    /// The threads that hold what it needs.
    pub awaited: Vec<usize>,
    pub line: SourceLine,
    /// The call into the library that it is in.
    pub call: Option<Call>,
    /// A sentence about the thread.
    pub text: String,
    /// Whether it is stuck by itself or in a cycle, and not merely behind another thread.
    pub is_root: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Lock,
    /// Another thread's end.
    End,
    Initialisation,
    /// A notification, a permit, an element, a result.
    Signal,
    /// It is an executor's thread, with nothing to do.
    Task,
    /// It spins.
    Change,
}

impl Scene<'_> {
    /// The roots come first.
    pub fn stalls(&self, waiters: &[Waiter]) -> Vec<Stall> {
        let mut stalls: Vec<Stall> = waiters.iter().map(|waiter| self.stall(waiter)).collect();
        let mut behind: Vec<Option<usize>> = vec![None; self.threads.len()];
        let is_stuck = |thread: &usize| stalls.iter().any(|stall| stall.thread == *thread);
        stalls.iter().for_each(|stall| behind[stall.thread] = stall.awaited.iter().copied().find(is_stuck));
        for stall in &mut stalls {
            let chain = std::iter::successors(behind[stall.thread], |&thread| behind[thread]);
            let is_in_cycle = chain.take(behind.len()).any(|thread| thread == stall.thread);
            stall.is_root = is_in_cycle || (behind[stall.thread].is_none() && stall.need != Need::Task);
        }
        if !stalls.iter().any(|stall| stall.is_root) {
            stalls.iter_mut().for_each(|stall| stall.is_root = stall.need == Need::Task);
        }
        stalls.sort_by_key(|stall| !stall.is_root);
        stalls
    }

    fn stall(&self, waiter: &Waiter) -> Stall {
        let thread = self.place_of(waiter.thread);
        let Actor { name, state, .. } = &self.threads[thread];
        let (call, line) = (self.call(state), self.users_line(waiter.thread, waiter.origin));
        let operation = call.as_ref().filter(|call| call.kind == CallKind::Operation);
        let strand = &self.graph.threads[usize::from(waiter.thread)];
        let object = match &strand.next {
            Some(Next::Halt(halt)) => match &halt.stop {
                Stop::Waiting { cause: Wait::Monitor(it) | Wait::Notification(it), .. } => it.object.as_deref(),
                _ => None,
            },
            _ => None,
        };
        let named = |otherwise: &String| object.map_or_else(|| otherwise.clone(), |object| self.object(object));
        let places =
            |threads: &mut dyn Iterator<Item = &_>| threads.map(|&it| self.place_of(it)).collect::<Vec<usize>>();

        let (need, awaited, text) = match (&waiter.waits, operation) {
            (Waits::Monitor(lock, holder), _) => {
                let holders = places(&mut holder.iter());
                let lock = match operation {
                    Some(call) => format!("in {} for a lock", call.text),
                    None => format!("for the monitor of {},", named(lock)),
                };
                let which = if operation.is_some() { "that" } else { "which" };
                (Need::Lock, holders.clone(), format!("waits {lock} {which} {}", self.holding(thread, &holders)))
            }
            (Waits::Initialisation(class), _) => {
                let begins = |actor: &Actor| {
                    actor.state.number != waiter.thread
                        && actor.state.frames().any(|it| {
                            it.code.function.method().class == *class
                                && it.code.function.method().name.starts_with("<i")
                        })
                };
                let others: Vec<usize> = self.threads.iter().position(begins).into_iter().collect();
                let other = others.first().map_or("another thread", |&other| &self.threads[other].name);
                (
                    Need::Initialisation,
                    others,
                    format!("waits for {other} to initialise {}", simple_name(&class.dotted())),
                )
            }
            (waits, Some(call)) if call.takes_lock() => {
                let holders = match waits {
                    Waits::Contract(.., holder @ Some(_)) => places(&mut holder.iter()),
                    _ => call.receiver.as_ref().map(|lock| self.holders(lock)).unwrap_or_default(),
                };
                let text = format!("waits to lock {}, which {}", call.target, self.holding(thread, &holders));
                (Need::Lock, holders, text)
            }
            (Waits::Contract(_, _, holder @ Some(_)), Some(call)) => {
                let holders = places(&mut holder.iter());
                let text = format!("waits in {} for a lock that {}", call.text, self.holding(thread, &holders));
                (Need::Lock, holders, text)
            }
            (Waits::Spins, None) => (Need::Change, Vec::new(), "loops, and need never see anything new".to_owned()),
            (Waits::Spins, Some(call)) => (Need::Change, Vec::new(), format!("loops for ever in {}", call.text)),
            (_, Some(call)) => (Need::Signal, Vec::new(), format!("waits in {}, and nothing wakes it", call.text)),
            _ if strand.start != NONE && !state.frames().any(|frame| frame.is_input()) => {
                (Need::Task, Vec::new(), "waits for a task, and nothing shuts its executor down".to_owned())
            }
            (Waits::Join(other), _) => {
                (Need::End, vec![self.place_of(*other)], format!("waits for {} to end", self.name_of(*other)))
            }
            (Waits::Notification(monitor), _) => {
                (Need::Signal, Vec::new(), format!("waits on {}, and is never notified", named(monitor)))
            }
            (Waits::Contract(words, object, _), _) => (Need::Signal, Vec::new(), format!("waits {words} {object}")),
            _ => (Need::Signal, Vec::new(), "is parked, and is never unparked".to_owned()),
        };
        let since = strand.next.as_ref().and_then(Next::waits_since).map_or(usize::MAX, |since| since as usize);
        Stall { thread, need, since, awaited, line, call, text: format!("{name} {text}"), is_root: false }
    }

    /// As in "main holds".
    fn holding(&self, waiter: usize, holders: &[usize]) -> String {
        let has_ended = |&holder: &usize| self.graph.end_of(self.threads[holder].state.number).is_some();
        let names = list(holders.iter().map(|&holder| self.threads[holder].name.clone()));
        match holders {
            [] => "is never released".to_owned(),
            [only] if *only == waiter => "it holds itself".to_owned(),
            _ if holders.iter().all(has_ended) => format!("{names} never released"),
            [_] => format!("{names} holds"),
            _ => format!("{names} hold"),
        }
    }

    /// The threads that hold a lock of `java.util.concurrent`, or the other half of a read-write lock.
    fn holders(&self, lock: &Arc<Object>) -> Vec<usize> {
        let with_parts = |lock: &Arc<Object>| [vec![lock.clone()], self.parts(lock)].concat();
        let parts = with_parts(lock);
        let owner = parts.iter().find_map(|part| self.field(part, "exclusiveOwnerThread")?.object);
        let owns = |actor: &Actor| actor.state.object.as_ref().zip(owner.as_ref()).is_some_and(|(a, b)| a.id == b.id);
        // Readers are not recorded in the lock, so their calls are counted.
        let is_same = |call: &&Call| {
            let is_part =
                |it: &Arc<Object>| parts.iter().any(|part| part.id == it.id && it.shape.name.contains("/locks/"));
            call.receiver.as_ref().is_some_and(|other| with_parts(other).iter().any(is_part))
        };
        let has_more_locks = |actor: &Actor| {
            let calls = self.calls(actor).0;
            let taken = calls.iter().filter(|call| call.takes_lock() && call.has_succeeded()).filter(is_same).count();
            taken > calls.iter().filter(|call| call.gives_up_lock()).filter(is_same).count()
        };
        let holds = |&thread: &usize| match owner {
            Some(_) => owns(&self.threads[thread]),
            None => has_more_locks(&self.threads[thread]),
        };
        (0..self.threads.len()).filter(holds).collect()
    }
}
