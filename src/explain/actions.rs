//! An execution as the eight actions between main memory and each thread's working memory, as in chapter 17
//! of the first edition of the language specification.
//!
//! A thread uses and assigns its working copies in program order. A reordering is a read that comes early, or a
//! write that comes late or, as a prescient store, before its assign.

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::order::{is_store, update_write};
use super::schedule::Schedule;
use super::steps::Steps;
use super::words::is_torn;
use crate::check::{EventId, Kind, Purpose, Witness};

#[derive(Serialize)]
pub struct Action {
    /// A place in the explanation's threads.
    pub thread: usize,
    /// One of the eight, or else empty.
    pub name: &'static str,
    pub operand: String,
    pub step: usize,
    pub remark: Option<&'static str>,
}

/// The actions, or why there are none that give the execution.
pub fn tell(witness: &Witness, schedule: &Schedule, steps: &Steps) -> Result<Vec<Action>, String> {
    let refusal = |cause: &str| format!("The eight actions cannot tell this execution: {cause}.");
    if !schedule.unseen.is_empty() {
        return Err(refusal("a write to the one main memory is there for all threads at once"));
    }
    let (threads, variables) = (witness.threads.len(), witness.variables.len());
    let mut teller = Teller {
        witness,
        steps,
        main: vec![None; variables],
        was_read: FxHashSet::default(),
        cursors: vec![0; threads],
        transferred: FxHashSet::default(),
        actions: Vec::new(),
    };
    let told = schedule.events.iter().try_for_each(|&id| teller.take_effect(id));
    told.map(|()| teller.actions).ok_or_else(|| refusal("a working copy never goes back to an older value"))
}

struct Teller<'a> {
    witness: &'a Witness,
    steps: &'a Steps,
    /// The store whose value each variable has. `None` is its initial value.
    main: Vec<Option<EventId>>,
    /// The loads that have been to main memory.
    was_read: FxHashSet<EventId>,
    /// Each thread's next event in program order.
    cursors: Vec<usize>,
    /// The events whose part in main memory is done.
    transferred: FxHashSet<EventId>,
    actions: Vec<Action>,
}

impl Teller<'_> {
    /// The program's own variable that an event accesses.
    fn variable(&self, id: EventId) -> Option<usize> {
        self.witness[id].variable.filter(|_| self.witness[id].word().is_none())
    }

    /// A thread needs no read to use what it has itself assigned, unless that is volatile and written back.
    fn uses_own_copy(&self, id: EventId) -> bool {
        let event = &self.witness[id];
        let since = |store: EventId| self.witness.threads[id.thread].events[store.index..id.index].iter();
        let is_kept =
            |store: EventId| store.index < id.index && since(store).all(|other| other.purpose != Purpose::Lock);
        event.source.is_some_and(|store| {
            store.thread == id.thread && is_kept(store) && (event.mode.is_plain() || !self.transferred.contains(&store))
        })
    }

    fn say(&mut self, id: EventId, name: &'static str, remark: Option<&'static str>) {
        let Some(step) = self.steps.number(id) else { return };
        let (event, shown) = (&self.witness[id], &self.steps.steps[step - 1]);
        let operand = match name {
            "" => shown.action.clone(),
            "lock" | "unlock" => event.owner.clone(),
            _ => format!("{} = {}", event.place, event.value),
        };
        self.actions.push(Action { thread: shown.thread, name, operand, step, remark });
    }

    fn take_effect(&mut self, id: EventId) -> Option<()> {
        let witness = self.witness;
        self.run_to(id);
        match self.variable(id) {
            Some(variable) if is_store(&witness[id]) => {
                let is_prescient = self.cursors[id.thread] <= id.index;
                let is_late = self.cursors[id.thread] > id.index + 1;
                self.say(id, "store", is_prescient.then_some("prescient: before its assign"));
                self.say(id, "write", is_late.then_some("late"));
                self.main[variable] = Some(id);
            }
            Some(variable) => self.read(id, variable)?,
            None => {}
        }
        self.transferred.insert(id);
        let reached = self.transferred.iter().filter(|other| other.thread == id.thread).max().copied();
        self.run_to(reached.unwrap_or(id));
        Some(())
    }

    fn read(&mut self, id: EventId, variable: usize) -> Option<()> {
        if self.uses_own_copy(id) {
            return Some(());
        }
        let earlier = (self.cursors[id.thread]..id.index).map(|index| EventId { index, ..id });
        // Main memory serves a thread's reads of one variable in order.
        let passes_own = earlier.into_iter().any(|other| {
            self.variable(other) == Some(variable)
                && !self.transferred.contains(&other)
                && self.witness[other].source != self.witness[id].source
        });
        if passes_own || self.main[variable] != self.witness[id].source {
            return None;
        }
        if self.witness[id].purpose != Purpose::HighHalf || is_torn(self.witness, id) {
            self.say(
                id,
                "read",
                (self.cursors[id.thread] < id.index && self.witness[id].purpose != Purpose::LowHalf).then_some("early"),
            );
        }
        self.was_read.insert(id);
        Some(())
    }

    /// Runs a thread in program order, through `last` or until it needs something that has not happened.
    fn run_to(&mut self, last: EventId) {
        while self.cursors[last.thread] <= last.index {
            let id = EventId { index: self.cursors[last.thread], ..last };
            let event = &self.witness[id];
            match (self.variable(id), event.kind) {
                (Some(_), Kind::Write | Kind::UpdateWrite) => {
                    self.say(id, "assign", (event.kind == Kind::UpdateWrite).then_some("atomic with its read"));
                }
                (None, Kind::Barrier(_) | Kind::Freeze | Kind::Choice(_) | Kind::Spurious) => self.say(id, "", None),
                _ if !self.transferred.contains(&id) => return,
                (Some(_), _) if event.purpose == Purpose::HighHalf && !is_torn(self.witness, id) => {}
                (Some(_), _) => {
                    if self.was_read.contains(&id) {
                        self.say(id, "load", None);
                    }
                    self.say(id, "use", (!self.was_read.contains(&id)).then_some("its own working copy"));
                }
                (None, Kind::UpdateWrite) if event.purpose == Purpose::Lock => {
                    self.say(id, "lock", Some("empties the working memory"))
                }
                (None, _) if event.purpose == Purpose::Unlock => self.say(id, "unlock", None),
                (None, _) if update_write(self.witness, id).is_some() => {}
                (None, _) => self.say(id, "", None),
            }
            self.cursors[id.thread] += 1;
        }
    }
}
