//! One execution, complete in itself, which a model can be asked about.

mod asides;
mod build;

pub use self::build::Execution;
use super::action::{Action, Dependencies, Index, Kind, Purpose, Tags, ThreadId};
use super::graph::{Graph, INITIAL, Id, NONE};
use super::machine::{Node, Word};
use super::model::{Marks, Model, Rule};
use super::report::SourceLine;
use super::scene::{Call, CallKind, Stall};
use crate::barriers::Form;
use crate::ir::{Mode, Orderings, Point};

/// It holds only the accesses to variables that threads share, and what orders them.
#[derive(Clone)]
pub struct Witness {
    /// Under `sc` and `java` a barrier is a fence of the program's. Under a CPU it is an instruction.
    pub model: Model,
    pub threads: Vec<Trace>,
    pub variables: Vec<Variable>,
}

#[derive(Clone)]
pub struct Trace {
    pub name: String,
    pub events: Vec<Event>,
    /// Why the thread does not end, or what it threw.
    pub ending: Option<String>,
    pub stall: Option<Stall>,
    pub calls: Vec<Call>,
    /// Where it throws an exception that a future swallows, and a sentence about that.
    pub swallowed: Option<(EventId, String)>,
}

#[derive(Clone)]
pub struct Variable {
    pub name: String,
    /// The field that it is an instance of, as in `Queue.head`.
    pub field: Option<String>,
    /// Whether that field is declared volatile, whatever the modes of the accesses.
    pub is_volatile: bool,
    /// Whether only constructors set that field, and this object's let it out to no other thread.
    pub could_be_final: bool,
    /// What it held when the threads started, or when its object was made.
    pub initial: String,
    /// In coherence order.
    pub writes: Vec<EventId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct EventId {
    pub thread: usize,
    pub index: usize,
}

#[derive(Clone)]
pub struct Event {
    /// The number in a start or a join is a place in [`Witness::threads`].
    pub kind: Kind,
    pub purpose: Purpose,
    pub mode: Mode,
    pub form: Form,
    /// `None` for an access that is here only for what it orders, and for any other event.
    pub variable: Option<usize>,
    /// What is accessed or frozen. Empty for any other event.
    pub place: String,
    /// The object or the thread that a monitor or another of the runtime's words belongs to.
    pub owner: String,
    /// What is read, written or printed, or the way that is chosen.
    pub value: String,
    /// What the compare-and-set that it is part of expects.
    pub expected: Option<String>,
    pub line: SourceLine,
    /// What it stands for, if it is here only to be shown.
    pub aside: Option<String>,
    /// A place in its thread's calls.
    pub call: Option<usize>,
    /// In a scenario: which of its thread's calls it is in, and that call with its result.
    pub turn: Option<(usize, String)>,
    /// Whether any code of the user's is running.
    pub is_users: bool,
    /// Whether it is on something that the program cannot name, such as a collection's own field.
    pub is_internal: bool,
    /// Whether the user's code names the field here, as opposed to going through a handle.
    pub is_direct: bool,
    /// Whether it is a plain read of another thread's write, which does not happen before it.
    pub is_racy: bool,
    /// A write's place in coherence order, from 1.
    pub rank: usize,
    /// The write that a read sees, which is `None` for the initial value; the start before a beginning;
    /// the end before a join.
    pub source: Option<EventId>,
    /// The earlier reads of its thread that give its address, and its value.
    pub address: Vec<usize>,
    pub data: Vec<usize>,
    /// The earlier reads of its thread that have been branched on since the previous event.
    pub control: Vec<usize>,
    /// For a read: a compiler can tell that the write which it sees does not really depend on it.
    pub is_justified: bool,
    action: Action,
}

impl Event {
    /// With no variable, names or dependencies.
    fn bare(action: Action, line: SourceLine) -> Event {
        let (variable, place, owner, value, expected, call, source, address, data, control) = Default::default();
        let (is_users, is_internal, is_direct, is_racy, is_justified, rank) = Default::default();
        let Action { kind, purpose, mode, form, .. } = action;
        Event {
            kind,
            purpose,
            mode,
            form,
            variable,
            place,
            owner,
            value,
            expected,
            line,
            aside: None,
            turn: None,
            call,
            is_users,
            is_internal,
            is_direct,
            is_racy,
            rank,
            source,
            address,
            data,
            control,
            is_justified,
            action,
        }
    }

    /// The instruction of the user's that it comes from.
    pub fn point(&self) -> Option<Point> {
        self.action.point()
    }

    /// The gaps of a revision that its thread has passed since the event before.
    pub fn passed(&self) -> &[Point] {
        self.action.passed.as_ref().map_or(&[], |passed| passed)
    }

    /// The runtime's word that it accesses, if any.
    pub fn word(&self) -> Option<Word> {
        Word::of_slot(self.action.slot)
    }
}

/// Why a model forbids an execution. Each edge begins where the one before it ends.
#[derive(Clone, Debug)]
pub struct Cycle {
    pub axiom: &'static str,
    pub edges: Vec<CycleEdge>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CycleEdge {
    pub from: EventId,
    pub to: EventId,
    pub rule: Rule,
}

impl std::ops::Index<EventId> for Witness {
    type Output = Event;

    fn index(&self, id: EventId) -> &Event {
        &self.threads[id.thread].events[id.index]
    }
}

impl std::ops::IndexMut<EventId> for Witness {
    fn index_mut(&mut self, id: EventId) -> &mut Event {
        &mut self.threads[id.thread].events[id.index]
    }
}

impl Witness {
    /// The call into the library that an event is in.
    pub fn call(&self, id: EventId) -> Option<&Call> {
        self[id].call.map(|place| &self.threads[id.thread].calls[place])
    }

    /// That call, if it is an operation on a collection, a lock or the like.
    pub fn operation(&self, id: EventId) -> Option<&Call> {
        self.call(id).filter(|call| call.kind == CallKind::Operation)
    }

    pub fn len(&self) -> usize {
        self.threads.iter().map(|trace| trace.events.len()).sum()
    }

    pub fn ids(&self) -> impl Iterator<Item = EventId> {
        let threads = self.threads.iter().enumerate();
        threads.flat_map(|(thread, trace)| (0..trace.events.len()).map(move |index| EventId { thread, index }))
    }

    /// Puts a barrier, or under `sc` and `java` a fence, before an event that is not an update's write.
    pub fn insert_barrier(&mut self, before: EventId, kinds: Orderings) {
        let next = &self[before];
        self.insert(before, Event::bare(Action::new(Kind::Barrier(kinds), next.action.origin), next.line.clone()));
    }

    fn insert(&mut self, before: EventId, event: Event) {
        let moved = |index: &mut usize| *index += usize::from(*index >= before.index);
        let sources =
            self.threads.iter_mut().flat_map(|trace| &mut trace.events).filter_map(|event| event.source.as_mut());
        let ids = sources.chain(self.variables.iter_mut().flat_map(|variable| &mut variable.writes));
        ids.filter(|id| id.thread == before.thread).for_each(|id| moved(&mut id.index));
        let events = &mut self.threads[before.thread].events;
        for event in events.iter_mut() {
            [&mut event.address, &mut event.data, &mut event.control].into_iter().flatten().for_each(moved);
            let Dependencies { base, copied, .. } = &mut event.action.dependencies;
            [base, copied].into_iter().flatten().for_each(|read| *read += Index::from(*read as usize >= before.index));
        }
        events.insert(before.index, event);
    }

    /// Whether a model allows the execution as it now stands: with its events' kinds, modes, forms,
    /// sources and dependencies, and its variables' orders of writes. The values play no part.
    ///
    /// `sc` can be asked about any witness, and another model about one that was made for its like.
    pub fn is_allowed_by(&self, model: Model) -> bool {
        model.definition().allows(&self.graph(), &mut Marks::default())
    }

    /// Whether happens-before orders two events, one way or the other.
    pub fn are_ordered(&self, first: EventId, second: EventId) -> bool {
        let (graph, first, second) = (self.graph(), self.number(first), self.number(second));
        graph.happens_before(first, second) || graph.happens_before(second, first)
    }

    /// An event's place in [`Witness::ids`].
    fn number(&self, id: EventId) -> Id {
        (self.threads[..id.thread].iter().map(|trace| trace.events.len()).sum::<usize>() + id.index) as Id
    }

    /// The shortest cycle that a model forbids. `None` if it allows the execution.
    pub fn cycle_forbidden_by(&self, model: Model) -> Option<Cycle> {
        let ids: Vec<EventId> = self.ids().collect();
        let (axiom, steps) = model.definition().shortest_cycle(&self.graph())?;
        let id = |step: usize| ids[steps[step % steps.len()].0 as usize];
        let edges = (0..steps.len()).map(|step| CycleEdge { from: id(step), to: id(step + 1), rule: steps[step].1 });
        Some(Cycle { axiom, edges: edges.collect() })
    }

    /// Its events are in the order of [`Witness::ids`].
    fn graph(&self) -> Graph {
        let mut graph = Graph::new(true);
        for id in self.ids() {
            let event = &self[id];
            let reads = |indices: &[usize]| indices.iter().map(|&index| index as Index).collect();
            let (address, data, control) = (reads(&event.address), reads(&event.data), reads(&event.control));
            let dependencies = Dependencies { address, data, control, ..event.action.dependencies };
            let action =
                Action { kind: event.kind, mode: event.mode, form: event.form, dependencies, ..event.action.clone() };
            graph.push(id.thread as ThreadId, Node::new(action, None));
        }
        let firsts: Vec<Id> = (0..self.threads.len()).map(|thread| self.number(EventId { thread, index: 0 })).collect();
        let number = |id: EventId| firsts[id.thread] + id.index as Id;
        for id in self.ids() {
            let (event, added) = (&self[id], graph.event_mut(number(id)));
            added.source = event.source.map_or(if added.is_shared_read() { INITIAL } else { NONE }, number);
            added.tags = added.tags | Tags::JUSTIFIED.when(event.is_justified);
        }
        for (rank, &write) in self.variables.iter().flat_map(|variable| (1..).zip(&variable.writes)) {
            graph.set_rank(number(write), rank);
        }
        graph.set_all_clocks();
        graph
    }
}
