//! One execution, complete in itself, which a model can be asked about.

use std::sync::Arc;

use super::action::{Action, Dependencies, Index, Kind, Output, Purpose, Reads, Tags};
use super::findings::Describer;
use super::graph::{CellId, Graph, INITIAL, Id, NONE};
use super::machine::{Datum, Label, Node, Object, Role, Word, simple_name};
use super::model::{Marks, Model, Rule};
use super::naming::{slot_name, source_line, thread_name, variable_name};
use super::report::SourceLine;
use super::search::{Ending, Problem, Waits, endings};
use crate::barriers::Form;
use crate::check::ThreadId;
use crate::classfile::descriptor;
use crate::ir::{Basic, Mode, Orderings};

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
    /// Whether it goes round a loop for ever.
    pub spins: bool,
}

#[derive(Clone)]
pub struct Variable {
    pub name: String,
    /// The field that it is an instance of, as in `Queue.head`.
    pub field: Option<String>,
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
    pub line: SourceLine,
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
    pub(super) fn new(graph: &Graph, describer: &Describer) -> Witness {
        let endings = endings(graph);
        let position = |thread: ThreadId| endings.iter().position(|ending| ending.thread.number == thread).unwrap_or(0);
        let id_of = |id: Id| EventId { thread: position(graph[id].thread), index: graph[id].index as usize };
        let in_order: Vec<Vec<Id>> = endings
            .iter()
            .map(|ending| graph.back_from(ending.last).collect::<Vec<Id>>().into_iter().rev().collect())
            .collect();
        let mut names = Names::new(graph, &describer.labels, in_order.iter().flatten().copied());
        names.labels.extend(endings.iter().filter_map(|ending| {
            let object = ending.thread.object.as_ref().filter(|object| object.shape.name == "java/lang/Thread")?;
            Some((object.id, thread_name(describer.subject, ending.thread.number)))
        }));
        let owner = |holder: &Object| {
            let runs = |ending: &&Ending| ending.thread.object.as_ref().is_some_and(|object| object.id == holder.id);
            let thread = endings.iter().find(runs).map(|ending| thread_name(describer.subject, ending.thread.number));
            thread.unwrap_or_else(|| names.object(holder))
        };
        let mut cells: Vec<CellId> = Vec::new();
        let mut variables = Vec::new();
        let mut event = |id: Id| {
            let action = graph[id].action();
            let indices = |reads: &Reads| reads.as_slice().iter().map(|&read| read as usize).collect();
            let variable = graph.cell(id).map(|cell| {
                cells.iter().position(|&known| known == graph[id].cell).unwrap_or_else(|| {
                    let writes = cell.writes.iter().map(|&write| id_of(write)).collect();
                    variables.push(Variable {
                        name: names.place(action),
                        field: (action.holder.as_ref())
                            .and_then(|holder| holder.shape.fields.get(action.slot as usize))
                            .map(|_| variable_name(action)),
                        initial: names.value(action, &action.initial),
                        writes,
                    });
                    cells.push(graph[id].cell);
                    cells.len() - 1
                })
            });
            let value = match (&action.output, action.kind) {
                (Some(Output::Text(text)), _) => text.to_string(),
                (Some(Output::Exit(status)), _) => format!("exit {status}"),
                (None, Kind::Choice(_) | Kind::Spurious) => graph[id].rank.to_string(),
                (None, _) => variable.map(|_| names.value(action, graph.value(id))).unwrap_or_default(),
            };
            Event {
                kind: match action.kind {
                    Kind::Start(thread) => Kind::Start(position(thread) as ThreadId),
                    Kind::Join(thread) => Kind::Join(position(thread) as ThreadId),
                    kind => kind,
                },
                purpose: action.purpose,
                mode: action.mode,
                form: action.form,
                variable,
                place: names.place(action),
                owner: action.holder.as_deref().map(owner).unwrap_or_default(),
                value,
                line: source_line(describer.program, action.origin),
                source: graph[id].source().map(id_of),
                address: indices(&action.dependencies.address),
                data: indices(&action.dependencies.data),
                control: indices(&action.dependencies.control),
                is_justified: graph[id].is(Tags::JUSTIFIED),
                action: action.clone(),
            }
        };
        let Problem::Stuck(waiters) = Problem::stuck(&endings) else { unreachable!("it makes nothing else") };
        let threads = endings.iter().zip(&in_order).map(|(ending, ids)| {
            let waiter = waiters.iter().find(|waiter| waiter.thread == ending.thread.number);
            let at = |origin| SourceLine { within: None, ..source_line(describer.program, origin) };
            let events: Vec<Event> = ids.iter().map(|&id| event(id)).collect();
            let waits = waiter.map(|waiter| {
                // The monitor goes by the name that it has in the events.
                let mut waiter = waiter.clone();
                let last = events.iter().rfind(|event| event.word() == Some(Word::Monitor));
                if let (Waits::Monitor(object, _) | Waits::Notification(object), Some(last)) = (&mut waiter.waits, last)
                {
                    object.clone_from(&last.owner);
                }
                format!("{}: {}", at(waiter.origin), describer.waiter(&waiter))
            });
            let spins = waiter.is_some_and(|waiter| waiter.waits == Waits::Spins);
            let name = thread_name(describer.subject, ending.thread.number);
            let threw = ending
                .thread
                .record
                .failure
                .as_ref()
                .map(|failure| format!("{}: {name} throws {}", at(failure.origin), failure.text));
            Trace { name, events, ending: waits.or(threw), spins }
        });
        Witness { model: describer.model, threads: threads.collect(), variables }
    }

    pub fn ids(&self) -> impl Iterator<Item = EventId> {
        let threads = self.threads.iter().enumerate();
        threads.flat_map(|(thread, trace)| (0..trace.events.len()).map(move |index| EventId { thread, index }))
    }

    /// Puts a barrier, or under `sc` and `java` a fence, before an event that is not an update's write.
    pub fn insert_barrier(&mut self, before: EventId, kinds: Orderings) {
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
        let (kind, next) = (Kind::Barrier(kinds), &events[before.index]);
        let action = Action::new(kind, next.action.origin);
        let (variable, place, owner, value, source, address, data, control, is_justified) = Default::default();
        let Action { purpose, mode, form, .. } = action;
        let line = next.line.clone();
        let barrier = Event {
            kind,
            purpose,
            mode,
            form,
            variable,
            place,
            owner,
            value,
            line,
            source,
            address,
            data,
            control,
            is_justified,
            action,
        };
        events.insert(before.index, barrier);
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
        let number = |id: EventId| self.number(id);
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

/// Names objects by their class, numbered in the order in which they appear if it has several.
struct Names {
    objects: Vec<Arc<Object>>,
    /// The objects that some variable holds.
    values: Vec<u64>,
    /// Of the objects that stay in one field throughout, and of threads.
    labels: Vec<(u64, String)>,
}

impl Names {
    fn new(graph: &Graph, labels: &[Label], ids: impl Iterator<Item = Id>) -> Names {
        let lasts = |label: &&Label| {
            graph.find_cell(label.field).is_none_or(|cell| graph.cells[cell as usize].writes.is_empty())
                && labels.iter().all(|other| other.name != label.name || other.object == label.object)
        };
        let labels = labels.iter().filter(lasts).map(|label| (label.object, label.name.clone())).collect();
        let mut names = Names { objects: Vec::new(), values: Vec::new(), labels };
        for id in ids {
            let action = graph[id].action();
            let values = [&graph.value(id).object, &action.initial.object].into_iter().flatten();
            names.values.extend(values.clone().map(|object| object.id));
            for object in action.holder.iter().chain(values) {
                if names.objects.iter().all(|known| known.id != object.id) {
                    names.objects.push(object.clone());
                }
            }
        }
        names
    }

    fn peers(&self, object: &Object) -> impl Iterator<Item = &Arc<Object>> {
        self.objects.iter().filter(|other| (other.shape.name, other.role) == (object.shape.name, object.role))
    }

    fn label(&self, object: &Object) -> Option<String> {
        self.labels.iter().find(|(id, _)| *id == object.id).map(|(_, name)| name.clone())
    }

    fn object(&self, object: &Object) -> String {
        let class = object.shape.simple_name();
        match (object.role, object.literal()) {
            (_, Some(text)) => format!("{text:?}"),
            (Role::Mirror(typed), _) => format!("{}.class", simple_name(&descriptor::source_form(&typed))),
            (Role::Statics, _) => class,
            (Role::Ordinary, _) => self.label(object).unwrap_or_else(|| {
                format!("{class}#{}", 1 + self.peers(object).take_while(|other| other.id != object.id).count())
            }),
        }
    }

    fn place(&self, action: &Action) -> String {
        let Some(holder) = action.holder.as_deref() else { return String::new() };
        if !action.tags().has(Tags::ACCESS) {
            return self.object(holder);
        }
        let is_obvious = holder.role == Role::Ordinary
            && holder.shape.element.is_none()
            && self.peers(holder).count() == 1
            && !self.values.contains(&holder.id)
            && self.label(holder).is_none();
        slot_name(holder, action.slot, &if is_obvious { String::new() } else { self.object(holder) })
    }

    fn value(&self, action: &Action, datum: &Datum) -> String {
        let bits = datum.bits;
        match (datum.object.as_deref(), action.holder.as_ref().and_then(|holder| holder.shape.basic(action.slot))) {
            (Some(object), _) => self.object(object),
            (None, Some(Basic::Reference)) => "null".to_owned(),
            (None, Some(Basic::Boolean)) => (bits != 0).to_string(),
            (None, Some(Basic::Char)) => {
                format!("{:?}", char::from_u32(bits as u32).unwrap_or(char::REPLACEMENT_CHARACTER))
            }
            (None, Some(Basic::Float)) => format!("{:?}", f32::from_bits(bits as u32)),
            (None, Some(Basic::Double)) => format!("{:?}", f64::from_bits(bits)),
            (None, Some(Basic::Long) | None) => (bits as i64).to_string(),
            (None, Some(_)) => (bits as i32).to_string(),
        }
    }
}
