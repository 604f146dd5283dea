//! One finished execution, in the program's own words.
//!
//! Each event keeps its thread's frames, and the threads keep their memory, so all this is worked out
//! afterwards and costs the search nothing.
//!
//! - `labels` and `locals` find what the source calls an object, and `values` writes objects and variables.
//! - `calls` tells which call into the library an event belongs to, and `waits` why a thread is stuck.

mod calls;
mod labels;
mod locals;
mod values;
mod waits;

use std::cell::RefCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use self::calls::{Call, CallKind, CallResult};
use self::values::Numbering;
pub use self::values::is_atomic;
pub use self::waits::{Need, Stall};
use super::action::{Location, Origin, ThreadId};
use super::graph::{Graph, Id, NONE};
use super::machine::{Classes, Datum, Failure, Next, Object, Stage, Thread, World, simple_name};
use super::naming::{source_line, thread_name};
use super::report::SourceLine;
use super::{EventId, Subject};
use crate::harness::structure::{UNFINISHED, VOID};
use crate::name::Name;
use crate::program::{Program, Trust};

/// What all the executions of one search have in common.
pub struct Backdrop {
    classes: Arc<Classes>,
    subject: Subject,
    stage: Stage,
    statics: Vec<Arc<Object>>,
}

impl Backdrop {
    pub fn new(world: &World, subject: &Subject) -> Backdrop {
        let (stage, statics) = (world.stage.lock().clone(), world.all_statics());
        Backdrop { classes: world.classes.clone(), subject: subject.clone(), stage, statics }
    }
}

pub struct Scene<'a> {
    pub graph: &'a Graph,
    /// In order of number.
    pub threads: Vec<Actor<'a>>,
    backdrop: &'a Backdrop,
    /// By object. No two are the same.
    labels: FxHashMap<u64, String>,
    numbering: RefCell<Numbering>,
}

/// A thread of the execution.
pub struct Actor<'a> {
    pub name: String,
    /// As it is at the end.
    pub state: &'a Thread,
    pub events: &'a [Id],
}

/// An exception from the user's code that a future has caught.
pub struct Swallowed {
    /// How many events its thread had made by then.
    pub events: usize,
    pub class: String,
    pub origin: Origin,
    pub line: SourceLine,
    /// A sentence about it.
    pub text: String,
}

impl<'a> Scene<'a> {
    pub fn new(graph: &'a Graph, backdrop: &'a Backdrop) -> Scene<'a> {
        let threads = graph.threads.iter().filter_map(|strand| {
            let state = match &strand.next {
                Some(Next::Halt(halt)) => &halt.thread,
                Some(Next::Act(node)) => node.thread.as_ref()?,
                None => graph[*strand.ids.last()?].node.thread.as_ref()?,
            };
            Some(Actor { name: thread_name(&backdrop.subject, state.number), state, events: &strand.ids })
        });
        let (labels, numbering) = Default::default();
        let mut scene = Scene { graph, threads: threads.collect(), backdrop, labels, numbering };
        scene.labels = scene.find_labels();
        scene.name_threads();
        scene.numbering = RefCell::new(Numbering::of(&scene));
        scene
    }

    pub fn program(&self) -> &'a Program {
        self.backdrop.classes.program()
    }

    /// Whether a class is one of the inputs, or is part of the structure that a scenario calls.
    pub fn is_users(&self, class: Name) -> bool {
        let (trust, outermost) = (self.backdrop.classes.trust(class), class.split('$').next());
        trust == Trust::Input
            || self.backdrop.subject.calls().is_some_and(|calls| match self.backdrop.classes.trust(calls.class) {
                Trust::Platform => (self.program().superclasses(calls.class))
                    .any(|own| own.superclass.is_some() && own.name.split('$').next() == outermost),
                own => own == trust,
            })
    }

    /// In a scenario: which of its thread's calls an event is in, and that call with its result.
    pub fn turn(&self, actor: &Actor, id: Id) -> Option<(usize, String)> {
        let (moves, record) =
            (self.backdrop.subject.calls()?.strands.get(usize::from(actor.state.number))?, &actor.state.record);
        let place = record.result_events.partition_point(|&end| end <= self.graph[id].index);
        let (call, result) = (moves.get(place)?.text, record.result.get(place).map_or(UNFINISHED, String::as_str));
        Some((place, if result == VOID { call.to_string() } else { format!("{call} → {result}") }))
    }

    /// As the class of a lambda is.
    fn is_generated(&self, class: Name) -> bool {
        self.program().origin(class) == Some(crate::program::Origin::Generated)
    }

    /// A thread's place in [`Scene::threads`].
    pub fn place_of(&self, thread: ThreadId) -> usize {
        self.threads.partition_point(|actor| actor.state.number < thread).min(self.threads.len() - 1)
    }

    pub fn name_of(&self, thread: ThreadId) -> &str {
        &self.threads[self.place_of(thread)].name
    }

    pub fn event_id(&self, id: Id) -> EventId {
        EventId { thread: self.place_of(self.graph[id].thread), index: self.graph[id].index as usize }
    }

    /// Its thread, as it is about to make an event.
    pub fn state_at(&self, id: Id) -> Option<&'a Thread> {
        self.graph[id].node.thread.as_ref()
    }

    /// Where a thread is or, if it runs none of the user's code, where the user's code had it started.
    pub fn users_line(&self, thread: ThreadId, origin: Origin) -> SourceLine {
        let start = |&(thread, _): &(ThreadId, Origin)| {
            let start = Some(self.graph.threads.get(usize::from(thread))?.start).filter(|&start| start != NONE)?;
            Some((self.graph[start].thread, self.graph[start].action().origin))
        };
        let mut origins = std::iter::successors(Some((thread, origin)), start).map(|(_, origin)| origin);
        let origin = origins.find(|origin| self.is_users(origin.method.class)).unwrap_or(origin);
        source_line(self.program(), Origin { within: None, ..origin })
    }

    pub fn swallowed(&self, actor: &Actor) -> Option<Swallowed> {
        let &(events, Failure { class, ref text, origin }) = actor.state.last_swallowed.as_deref()?;
        let line = self.users_line(actor.state.number, origin);
        let text = format!("{line}: {} throws {text}, and a future swallows it", actor.name);
        let swallowed = Swallowed { events: events as usize, class: simple_name(&class.dotted()), origin, line, text };
        self.is_users(origin.method.class).then_some(swallowed)
    }

    /// The text of a line, if the source is at hand.
    pub fn source(&self, line: &SourceLine) -> Option<String> {
        let file = self.program().source(line.class).filter(|_| self.is_users(line.class))?;
        Some(file.line_text(line.line)?.trim().to_owned())
    }

    /// The shared writes of a variable, in coherence order.
    fn writes(&self, holder: &Object, slot: u32) -> &'a [Id] {
        let cell = self.graph.find_cell(Location { object: holder.id, slot });
        cell.map_or(&[], |cell| &self.graph.cells[cell as usize].writes)
    }

    /// What a variable held when the threads started.
    fn at_first(&self, holder: &Object, slot: u32) -> Datum {
        let set_up = self.backdrop.stage.heap.get(holder.id, slot).map(|value| &value.datum);
        set_up.or(holder.initial.get(slot as usize)).cloned().unwrap_or(Datum::ZERO)
    }

    /// What a variable holds at the end.
    fn at_last(&self, holder: &Object, slot: u32) -> Datum {
        let shared = self.writes(holder, slot).last().map(|&write| self.graph.value(write));
        let private = || self.threads.iter().find_map(|actor| Some(&actor.state.memory.get(holder.id, slot)?.datum));
        shared.or_else(private).cloned().unwrap_or_else(|| self.at_first(holder, slot))
    }

    /// What the first field of this name holds at the end.
    fn field(&self, holder: &Object, name: &str) -> Option<Datum> {
        Some(self.at_last(holder, holder.shape.fields.iter().position(|field| field.name == name)? as u32))
    }

    /// The objects that the fields of one hold at the end.
    fn parts(&self, holder: &Object) -> Vec<Arc<Object>> {
        (0..holder.shape.fields.len() as u32).filter_map(|slot| self.at_last(holder, slot).object).collect()
    }
}
