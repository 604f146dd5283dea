//! The state of one thread, and the reasons for which it stops.

use std::sync::Arc;

use smallvec::SmallVec;

use super::code::Code;
use super::loops::{Loop, Pause};
use super::memory::Memory;
use super::rewrites::Lookup;
use super::synchronise::Awaited;
use super::synchronise::Shown;
use super::taint::Stamp;
use super::time::Time;
use super::value::{Datum, Object, Value};
use crate::check::ThreadId;
use crate::check::action::{Index, Origin, Reads};
use crate::check::{Limit, LimitKind};
use crate::ir::{self, Block, Orderings, Site};
use crate::name::{Name, name};
use crate::program::Trust;

#[derive(Clone)]
pub struct Thread {
    pub number: ThreadId,
    /// Its `java.lang.Thread`, if it has needed one.
    pub object: Option<Arc<Object>>,
    pub top: Frame,
    pub callers: Vec<Arc<Frame>>,
    pub caught: Value,
    /// What it has written to the variables that it does not share.
    pub memory: Memory,
    /// What the current instruction has been told so far. An instruction that makes several events
    /// runs again from its start after each, and is told the same again.
    pub answers: SmallVec<[Value; 2]>,
    /// How many of those no longer matter, and a number that stands for them.
    pub summary: Option<(usize, u64)>,
    /// The events of the instructions that have ended.
    pub events: Index,
    /// How many instructions it has run, barriers aside. A schedule goes by that.
    pub steps: u64,
    pub pace: Pace,
    /// The reads that have been tested since its last event.
    pub tested: Reads,
    /// For [`Action::passed`](crate::check::action::Action::passed). Nothing that the thread does depends on it.
    pub passed: Option<Arc<Vec<ir::Point>>>,
    /// What the barriers since its last access order.
    pub fenced: Orderings,
    pub loops: Vec<Loop>,
    /// Its latest calls of `Object.wait`, if no variable in memory has changed since.
    pub pauses: Vec<Arc<Pause>>,
    /// The monitors that it holds, and how many times.
    pub monitors: SmallVec<[(u64, u32); 2]>,
    /// The classes that it has seen to be initialised, or is initialising.
    pub classes: Vec<Name>,
    /// Of the classes that made objects early, those that it has used, or its parent had when it started.
    pub early_classes: SmallVec<[Name; 2]>,
    pub objects_made: u32,
    /// How many generators it has seeded, if the program's course depends on them.
    pub seeds: u32,
    pub children: u32,
    pub time: Time,
    pub shown: Shown,
    /// Its frames where its look at a cell began, if it may have to show that it waits and look again.
    pub look: Option<Arc<(Frame, Vec<Arc<Frame>>)>>,
    pub lookup: Option<Lookup>,
    pub is_daemon: bool,
    pub record: Arc<Record>,
    /// Only for explanations: nothing that the thread does depends on it.
    pub returned: Option<Returned>,
    /// Only for explanations too: the latest exception that a future has caught, after so many events.
    pub last_swallowed: Option<Arc<(Index, Failure)>>,
}

/// The sort of search that runs a thread.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// A thread stops where it would only repeat itself, and a loop has a bound.
    Explored,
    /// A thread says when it has been idle, and may go on all the same.
    Sampled,
    /// The search sees for itself when a thread repeats itself.
    Matched,
}

/// How the call into the library ended that a thread made its latest event in.
#[derive(Clone)]
pub struct Returned {
    /// How many events the thread had made by then.
    pub events: Index,
    /// Of the caller's frame.
    pub depth: usize,
    pub result: Datum,
}

/// What a thread leaves for the report.
#[derive(Clone, Default)]
pub struct Record {
    /// What it printed where no other thread prints.
    pub printed: String,
    pub last_print: Option<Origin>,
    pub exit: Option<i32>,
    pub result: Vec<String>,
    /// How many events it had made when it noted each part of that.
    pub result_events: SmallVec<[Index; 4]>,
    /// Whether a part depends on the clock or on chance.
    pub has_tainted_result: bool,
    pub failure: Option<Failure>,
    /// The failed assertions that futures have caught.
    pub swallowed: Vec<Failure>,
    /// Its first `get` and `put` between which another thread put a value.
    pub lost_entry: Option<(Origin, Origin)>,
    /// Where its latest exceptions were made.
    pub exceptions: Vec<(u64, Origin)>,
    /// What it has done that has more possible answers than were tried.
    pub unexplored: Vec<(&'static str, Origin)>,
}

#[derive(Clone, Hash)]
pub struct Failure {
    pub class: Name,
    pub text: String,
    pub origin: Origin,
}

#[derive(Clone)]
pub struct Frame {
    pub code: Arc<Code>,
    pub values: Vec<Value>,
    pub block: Block,
    /// The instruction that is running. The block's terminator is the last.
    pub next: usize,
    /// A hash of the calls that led here.
    pub context: u64,
    /// Whether it makes an exception, which its caller then throws.
    pub makes_exception: bool,
    /// How many events its thread had made when it was entered. Only for explanations.
    pub entered: Index,
    /// Of what it has branched on, if it only computes. Its result is tainted by that.
    pub taint: Stamp,
}

impl Frame {
    pub fn new(code: Arc<Code>, arguments: impl IntoIterator<Item = Value>, context: u64) -> Frame {
        let values = vec![Value::default(); code.function.values.len()];
        let mut frame = Frame {
            code: code.clone(),
            values,
            block: Block::ENTRY,
            next: 0,
            context,
            makes_exception: false,
            entered: 0,
            taint: Stamp::NONE,
        };
        for (&parameter, argument) in code.function[Block::ENTRY].params.iter().zip(arguments) {
            frame.values[parameter.as_u32() as usize] = argument;
        }
        frame
    }

    /// Whether it runs the code that is being checked, and not that of a library.
    pub fn is_input(&self) -> bool {
        self.code.trust == Trust::Input
    }

    pub fn instruction(&self) -> Option<ir::Value> {
        self.code.function[self.block].body.get(self.next).copied()
    }

    /// Whether the two are at one place, and differ in nothing that is still to be used.
    pub fn goes_on_like(&self, other: &Frame) -> bool {
        let value = |frame: &'_ Frame, id: &ir::Value| frame.values[id.as_u32() as usize].datum.clone();
        Arc::ptr_eq(&self.code, &other.code)
            && (self.block, self.next) == (other.block, other.next)
            && self.code.live_at(self.block, self.next).iter().all(|id| value(self, id).is_like(&value(other, id)))
    }

    pub fn site(&self) -> Site {
        let function = &self.code.function;
        self.instruction().map_or(function[self.block].site, |value| function[value].site)
    }
}

#[derive(Clone)]
pub enum Stop {
    Returned(Value),
    /// An exception left a script, whose own handler must have thrown it.
    Threw,
    Exited,
    /// It goes on only if one of its reads from this event on sees something else.
    Waiting {
        since: Index,
        cause: Wait,
        origin: Origin,
    },
    /// The search goes no further along this thread.
    Cut {
        limit: Limit,
        origin: Origin,
    },
    /// It goes on for ever, in a loop that was written to.
    Serving,
    /// While the program has one thread: it is about to start a second.
    Forks,
    /// Something has been learnt, and the round will be thrown away.
    Outdated,
}

impl Stop {
    /// Whether the thread could have gone on, but the execution was played no further.
    pub fn is_cut_short(&self) -> bool {
        matches!(self, Stop::Cut { limit, .. } if limit.kind == LimitKind::Sampled)
    }
}

#[derive(Clone)]
pub enum Wait {
    Spin,
    /// For anything that would make a periodic task do more than it did.
    Period,
    Monitor(Datum),
    Notification(Datum),
    Permit,
    /// For a limit to run out, or for anything that ends the wait before that.
    Time,
    Join(ThreadId),
    Initialisation(Name),
    Contract(Arc<Awaited>),
}

impl Thread {
    pub fn new(number: ThreadId, code: Arc<Code>, arguments: impl IntoIterator<Item = Value>) -> Thread {
        Thread {
            number,
            object: None,
            top: Frame::new(code, arguments, number.into()),
            callers: Vec::new(),
            caught: Value::default(),
            memory: Memory::default(),
            answers: SmallVec::new(),
            summary: None,
            events: 0,
            steps: 0,
            pace: Pace::Explored,
            tested: Reads::default(),
            passed: None,
            fenced: Orderings::NONE,
            loops: Vec::new(),
            pauses: Vec::new(),
            monitors: SmallVec::new(),
            classes: Vec::new(),
            early_classes: SmallVec::new(),
            objects_made: 0,
            seeds: 0,
            children: 0,
            time: Time::default(),
            shown: Shown::Runnable,
            look: None,
            lookup: None,
            is_daemon: false,
            record: Arc::default(),
            returned: None,
            last_swallowed: None,
        }
    }

    /// Innermost first.
    pub fn frames(&self) -> impl Iterator<Item = &Frame> {
        std::iter::once(&self.top).chain(self.callers.iter().rev().map(|frame| &**frame))
    }

    /// The class whose initialiser it is innermost in, if any.
    pub fn initialising(&self) -> Option<Name> {
        let mut methods = self.frames().map(|frame| frame.code.function.method());
        Some(methods.find(|method| method.name == name!("<clinit>"))?.class)
    }

    /// The top frame is about to return.
    pub fn note_return(&mut self, result: &Datum) {
        let is_first =
            self.top.entered < self.events && self.returned.as_ref().is_none_or(|it| it.events < self.events);
        if is_first && !self.top.is_input() && self.callers.last().is_some_and(|caller| caller.is_input()) {
            self.returned =
                Some(Returned { events: self.events, depth: self.callers.len() - 1, result: result.clone() });
        }
    }

    /// A hash of its stack.
    pub fn place(&self) -> u64 {
        super::hash((self.top.context, self.top.code.function.method(), self.top.site().bci))
    }

    /// The atomic update that it is in the middle of, if any.
    pub fn update(&self) -> Option<ir::Update> {
        let ir::Op::Update(_, update, _) = self.top.code.function[self.top.instruction()?].op else { return None };
        Some(update)
    }

    /// What that update would store if it found `old`, and succeeded.
    pub fn would_store(&self, old: &Datum) -> Option<Datum> {
        let update = self.update()?;
        let operand = &self.top.values[update.operand().as_u32() as usize].datum;
        let ir::Update::Apply(operator, _) = update else { return Some(operand.clone()) };
        let kind = self.top.code.function[update.operand()].kind?;
        ir::evaluate::binary(operator, kind, old.bits, operand.bits).map(Datum::of)
    }

    pub fn record_mut(&mut self) -> &mut Record {
        Arc::make_mut(&mut self.record)
    }
}
