//! Caches that keep coherent by the MESI protocol, over one bus. Each variable has a line to itself.

use std::collections::VecDeque;

use serde::Serialize;

use crate::check::EventId;

/// A value is known by the store that made it. `None` is the variable's initial value.
pub type Value = Option<EventId>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum State {
    Modified,
    Exclusive,
    Shared,
    Invalid,
}

#[derive(Clone, Copy)]
pub struct Line {
    pub state: State,
    pub value: Value,
}

#[derive(Clone)]
pub struct Cache {
    /// By variable.
    pub lines: Vec<Line>,
    /// The lines whose invalidation has been acknowledged, but not yet carried out.
    pub queue: VecDeque<usize>,
}

#[derive(Clone, Copy)]
pub struct Message {
    /// `None` is memory.
    pub sender: Option<usize>,
    pub kind: MessageKind,
    pub variable: usize,
}

#[derive(Clone, Copy)]
pub enum MessageKind {
    Read,
    ReadResponse(Value),
    Invalidate,
    ReadInvalidate,
    Acknowledge { is_queued: bool },
    Writeback(Value),
}

#[derive(Clone)]
pub struct Caches {
    pub cores: Vec<Cache>,
    pub memory: Vec<Value>,
    /// Without them, a cache carries out an invalidation before it acknowledges it.
    pub has_queues: bool,
    /// What has been sent since this was last emptied.
    pub bus: Vec<Message>,
    /// The queued invalidations that have been carried out since this was last emptied.
    pub applied: Vec<usize>,
}

impl Caches {
    /// `holds` says whether a core starts with a variable's line.
    pub fn new(cores: usize, variables: usize, has_queues: bool, holds: impl Fn(usize, usize) -> bool) -> Caches {
        let line = |core: usize, variable: usize| {
            let state = match holds(core, variable) {
                false => State::Invalid,
                true if (0..cores).any(|other| other != core && holds(other, variable)) => State::Shared,
                true => State::Exclusive,
            };
            Line { state, value: None }
        };
        let cache = |core| Cache {
            lines: (0..variables).map(|variable| line(core, variable)).collect(),
            queue: VecDeque::new(),
        };
        Caches {
            cores: (0..cores).map(cache).collect(),
            memory: vec![None; variables],
            has_queues,
            bus: Vec::new(),
            applied: Vec::new(),
        }
    }

    pub fn is_stale(&self, core: usize, variable: usize) -> bool {
        self.cores[core].queue.contains(&variable)
    }

    /// Carries out a core's oldest queued invalidation, if it has one.
    pub fn apply(&mut self, core: usize) -> bool {
        let Some(variable) = self.cores[core].queue.pop_front() else { return false };
        self.cores[core].lines[variable].state = State::Invalid;
        self.applied.push(variable);
        true
    }

    pub fn apply_all(&mut self, core: usize) {
        while self.apply(core) {}
    }

    pub fn load(&mut self, core: usize, variable: usize) -> Value {
        if self.cores[core].lines[variable].state == State::Invalid {
            self.send(Some(core), MessageKind::Read, variable);
            let value = self.respond(variable);
            let holders = self.holders(variable);
            for &holder in &holders {
                let line = &mut self.cores[holder].lines[variable];
                if std::mem::replace(&mut line.state, State::Shared) == State::Modified {
                    self.memory[variable] = value;
                    self.send(Some(holder), MessageKind::Writeback(value), variable);
                }
            }
            let state = if holders.is_empty() { State::Exclusive } else { State::Shared };
            self.cores[core].lines[variable] = Line { state, value };
        }
        self.cores[core].lines[variable].value
    }

    /// Gets the only copy of a line, and gives its value.
    pub fn own(&mut self, core: usize, variable: usize) -> Value {
        while self.is_stale(core, variable) {
            self.apply(core);
        }
        let Line { state, mut value } = self.cores[core].lines[variable];
        match state {
            State::Modified | State::Exclusive => return value,
            State::Shared => self.send(Some(core), MessageKind::Invalidate, variable),
            State::Invalid => {
                self.send(Some(core), MessageKind::ReadInvalidate, variable);
                value = self.respond(variable);
            }
        }
        for other in self.holders(variable).into_iter().filter(|&other| other != core) {
            let cache = &mut self.cores[other];
            let is_queued = self.has_queues && cache.lines[variable].state == State::Shared;
            if is_queued {
                cache.queue.push_back(variable);
            } else {
                cache.lines[variable].state = State::Invalid;
            }
            self.send(Some(other), MessageKind::Acknowledge { is_queued }, variable);
        }
        let state = if value == self.memory[variable] { State::Exclusive } else { State::Modified };
        self.cores[core].lines[variable] = Line { state, value };
        value
    }

    pub fn store(&mut self, core: usize, variable: usize, value: Value) {
        self.own(core, variable);
        self.cores[core].lines[variable] = Line { state: State::Modified, value };
    }

    /// What a read on the bus would be given, and by which core if not by memory.
    pub fn latest(&self, variable: usize) -> (Option<usize>, Value) {
        let owner = self.cores.iter().position(|cache| cache.lines[variable].state == State::Modified);
        (owner, owner.map_or(self.memory[variable], |owner| self.cores[owner].lines[variable].value))
    }

    fn respond(&mut self, variable: usize) -> Value {
        let (sender, value) = self.latest(variable);
        self.send(sender, MessageKind::ReadResponse(value), variable);
        value
    }

    fn send(&mut self, sender: Option<usize>, kind: MessageKind, variable: usize) {
        self.bus.push(Message { sender, kind, variable });
    }

    /// The cores that hold a line, as the bus sees it: one that has acknowledged an invalidation does not.
    fn holders(&self, variable: usize) -> Vec<usize> {
        let holds =
            |&core: &usize| self.cores[core].lines[variable].state != State::Invalid && !self.is_stale(core, variable);
        (0..self.cores.len()).filter(holds).collect()
    }

    pub fn assert_invariants(&self) {
        for variable in 0..self.memory.len() {
            let holders = self.holders(variable);
            for Line { state, value } in holders.iter().map(|&core| self.cores[core].lines[variable]) {
                assert!(state == State::Shared || holders.len() == 1, "a {state:?} line has another copy");
                assert!(
                    state == State::Modified || value == self.memory[variable],
                    "a {state:?} line differs from memory"
                );
            }
        }
        for cache in &self.cores {
            let is_shared = |&variable: &usize| cache.lines[variable].state == State::Shared;
            assert!(cache.queue.iter().all(is_shared), "a line that is not Shared awaits invalidation");
        }
    }
}
