//! A thread that is run in place, for the searches that let threads take turns.
//!
//! The explorer leaves a waiting thread where it is, and revisits its read. Here the thread asks again.

use std::sync::Arc;

use smallvec::SmallVec;

use super::interpreter::Interpreter;
use super::lessons::Lesson;
use super::thread::{Pace, Stop, Thread, Wait};
use super::value::Datum;
use super::{Halt, Machine, Next};
use crate::check::action::{Action, Index, Kind, Purpose, ThreadId};

/// A wait looks at no more words than this before it blocks.
const MOST_CHECKPOINTS: usize = 3;

#[derive(Clone)]
pub struct Runner {
    pub thread: Box<Thread>,
    /// The event that it is at, or why it has stopped.
    pub next: Result<Box<Action>, Stop>,
    /// How many events it has made.
    made: Index,
    /// It cannot go back to before this event.
    floor: Index,
    /// Where it could go back to: the reads from there on that may have begun a wait.
    checkpoints: SmallVec<[(Index, Arc<Thread>); MOST_CHECKPOINTS]>,
}

/// What a thread that cannot go on can do about it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Recourse {
    None,
    /// It can make its last so many events again, and may see something else.
    Repeat(usize),
    /// It has been once round a loop in vain, in so many events, and can go round again.
    GoRound(usize),
    /// It waits for something that it did too long ago to do again.
    Lost,
}

impl Runner {
    pub fn new(next: &Next, pace: Pace) -> Runner {
        let (thread, next) = match next {
            Next::Act(node) => {
                (node.thread.as_ref().expect("a launch makes its own nodes"), Ok(Box::new(node.action.clone())))
            }
            Next::Halt(halt) => (&halt.thread, Err(halt.stop.clone())),
        };
        Runner { thread: Box::new(thread.clone().at_pace(pace)), next, made: 0, floor: 0, checkpoints: SmallVec::new() }
    }

    /// The thread that this one's next event starts.
    pub fn child(&self, machine: &Machine, start: &Action, number: ThreadId) -> Runner {
        let (thread, next) = Interpreter::run(machine, Box::new(machine.child(&self.thread, start, number)));
        Runner { thread, next, made: 0, floor: 0, checkpoints: SmallVec::new() }
    }

    /// Its next event, unless that is the end of a long limit.
    pub fn action(&self) -> Option<&Action> {
        self.next.as_deref().ok().filter(|action| action.kind != Kind::Expiry)
    }

    /// How much is left of the long limit that it waits with.
    pub fn limit(&self) -> Option<i64> {
        Some(self.next.as_ref().ok()?.expiry()?.1)
    }

    pub fn has_returned(&self) -> bool {
        matches!(self.next, Err(Stop::Returned(_)))
    }

    /// Gives its next event, which must then be answered.
    pub fn take_action(&mut self, machine: &Machine) -> Option<Box<Action>> {
        self.next.as_ref().ok()?;
        let action = std::mem::replace(&mut self.next, Err(Stop::Outdated)).ok()?;
        match (action.kind, action.purpose) {
            (Kind::Barrier(_) | Kind::Spurious | Kind::Choice(_) | Kind::TimeOut, _) => {}
            (Kind::Read, purpose)
                if purpose != Purpose::Variable && (purpose != Purpose::Lock || machine.shows_waiting()) =>
            {
                if self.checkpoints.len() == MOST_CHECKPOINTS {
                    self.floor = self.checkpoints.remove(0).0 + 1;
                }
                self.checkpoints.push((self.made, Arc::new((*self.thread).clone())));
            }
            _ => {
                self.checkpoints.clear();
                self.floor = self.made + 1;
            }
        }
        Some(action)
    }

    /// Runs it past the event that was taken, at which it read or chose this.
    pub fn answer(mut self, machine: &Machine, answer: Datum) -> Runner {
        self.thread.answers.push(answer.into());
        let (thread, next) = Interpreter::run(machine, self.thread);
        Runner { thread, next, made: self.made + 1, ..self }
    }

    /// The first of the events that would end its wait if they saw something new.
    fn waits_since(&self) -> Option<Index> {
        match &self.next {
            Ok(action) => action.expiry().map(|(since, _)| since),
            Err(Stop::Waiting { since, .. }) => Some(*since),
            Err(_) => None,
        }
    }

    pub fn recourse(&self) -> Recourse {
        let Some(since) = self.waits_since().filter(|&since| since < self.made) else { return Recourse::None };
        let count = (self.made - since) as usize;
        match &self.next {
            Err(Stop::Waiting { cause: Wait::Spin, .. }) if self.thread.answers.is_empty() => Recourse::GoRound(count),
            _ if since >= self.floor => {
                let first = self.checkpoints.iter().find(|checkpoint| checkpoint.0 >= since);
                first.map_or(Recourse::None, |first| Recourse::Repeat((self.made - first.0) as usize))
            }
            Ok(_) => Recourse::GoRound(count),
            Err(_) => Recourse::Lost,
        }
    }

    /// Takes its recourse, if it has one, or lets so much of its limit pass.
    pub fn try_again(mut self, machine: &Machine, nanos: i64) -> Runner {
        let (since, is_limited) = (self.waits_since().unwrap_or_default(), self.limit().is_some());
        match self.recourse() {
            Recourse::None if is_limited && nanos > 0 => {}
            Recourse::None | Recourse::Lost => return self,
            Recourse::GoRound(_) if is_limited && nanos == 0 => self.thread.put_off_deadline(),
            Recourse::GoRound(_) => {}
            Recourse::Repeat(count) => {
                let checkpoint = self.checkpoints.drain(..).find(|checkpoint| checkpoint.0 >= since);
                let earlier = Arc::unwrap_or_clone(checkpoint.expect("a repeat has one").1);
                // The events that were made in vain keep their places, and a search may have lent it the memory.
                *self.thread =
                    Thread { memory: std::mem::take(&mut self.thread.memory), pace: self.thread.pace, ..earlier };
                self.thread.skip_idle_events(count as Index);
            }
        }
        self.thread.time.pass_waiting(nanos, is_limited, machine);
        let (thread, next) = Interpreter::run(machine, self.thread);
        Runner { thread, next, ..self }
    }

    /// The thread as a graph keeps it. If it could go on, it stops in this way.
    pub fn halt(self, otherwise: impl FnOnce(&Action) -> Stop) -> Next {
        let stop = self.next.map_or_else(|stop| stop, |action| otherwise(&action));
        Next::Halt(Arc::new(Halt { stop, thread: *self.thread }))
    }
}

impl Machine<'_> {
    /// Whether a thread that finds a monitor taken shows that to others, so that trying is not in vain.
    pub fn shows_waiting(&self) -> bool {
        self.learnt.knows(Lesson::States)
    }

    /// Whether a join tells its thread the time, so that it cannot run ahead.
    pub fn keeps_clocks(&self) -> bool {
        self.learnt.knows(Lesson::Clock)
    }
}

/// Of the threads that wait with these limits: how much time passes, and the one whose limit is the first to run
/// out. Limits that run out together race, as short ones do, so then there is none.
pub fn first_limit(limits: impl Iterator<Item = (i64, ThreadId)> + Clone) -> Option<(i64, Option<ThreadId>)> {
    let (nanos, earliest) = limits.clone().min()?;
    Some((nanos, (nanos == 0 || limits.filter(|limit| limit.0 == nanos).count() == 1).then_some(earliest)))
}
