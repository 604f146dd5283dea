//! Makes a witness of a graph.

use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Event, EventId, Trace, Variable, Witness};
use crate::check::action::{Kind, Output, Reads, Tags, ThreadId};
use crate::check::graph::{CellId, Graph, Id};
use crate::check::machine::{Object, Role, Stop, Thread};
use crate::check::naming::{source_line, variable_name};
use crate::check::scene::{Actor, Backdrop, Scene, Stall};
use crate::check::search::{Example, Problem, Waiter, endings};
use crate::check::{Model, SourceLine};
use crate::classfile::{Code, Flags, Instruction};
use crate::ir::{self, FieldRef, MethodRef, Op, Update};
use crate::program::Program;

struct Builder<'a> {
    scene: &'a Scene<'a>,
    variables: Vec<Variable>,
    places: FxHashMap<CellId, usize>,
    /// The objects that their constructors hand to something else.
    leaked: FxHashSet<u64>,
    is_set_once: FxHashMap<FieldRef, bool>,
    field_accesses: FxHashMap<MethodRef, FxHashSet<u32>>,
}

/// One that gives an outcome. A test may have thousands, so its witness is made only when someone asks.
#[derive(Clone)]
pub struct Execution {
    backdrop: Arc<Backdrop>,
    example: Example,
    model: Model,
    witness: OnceLock<Option<Witness>>,
}

impl Execution {
    pub(in crate::check) fn new(backdrop: Arc<Backdrop>, example: Example, model: Model) -> Execution {
        Execution { backdrop, example, model, witness: OnceLock::new() }
    }

    pub fn witness(&self) -> Option<&Witness> {
        let make = || Some(Witness::of(self.example.graph()?, &self.backdrop, self.model, None, &[]));
        self.witness.get_or_init(make).as_ref()
    }
}

impl Witness {
    /// `waiters` are the threads that are known to be stuck, and `culprits` the events to blame, if it is to show those.
    pub(in crate::check) fn of(
        graph: &Graph,
        backdrop: &Backdrop,
        model: Model,
        waiters: Option<&[Waiter]>,
        culprits: &[EventId],
    ) -> Witness {
        let scene = Scene::new(graph, backdrop);
        let mut witness = Witness::new(&scene, model, waiters);
        // Asides would move the culprits, which tell the story anyway.
        if culprits.is_empty() {
            witness.add_asides(&scene);
        }
        witness
    }

    fn new(scene: &Scene, model: Model, waiters: Option<&[Waiter]>) -> Witness {
        let mut stalls: FxHashMap<usize, Stall> = match waiters {
            Some(waiters) => scene.stalls(waiters),
            None => scene.stalls(&waiting_at_end(scene)),
        }
        .into_iter()
        .map(|stall| (stall.thread, stall))
        .collect();
        let (variables, places, is_set_once, field_accesses) = Default::default();
        let mut builder = Builder { scene, variables, places, leaked: leaked(scene), is_set_once, field_accesses };
        let threads =
            scene.threads.iter().enumerate().map(|(place, actor)| builder.trace(actor, stalls.remove(&place)));
        let threads = threads.collect();
        Witness { model, threads, variables: builder.variables }
    }
}

/// None if the execution was cut short or exited, since they might then have gone on.
fn waiting_at_end(scene: &Scene) -> Vec<Waiter> {
    let endings = endings(scene.graph);
    let is_whole = endings.len() == scene.threads.len()
        && endings.iter().all(|ending| matches!(ending.stop, Stop::Returned(_) | Stop::Waiting { .. }));
    match Problem::stuck(&endings) {
        Problem::Stuck(waiters) if is_whole => waiters,
        _ => Vec::new(),
    }
}

/// The objects whose constructors a thread is in.
fn under_construction(state: &Thread) -> impl Iterator<Item = u64> {
    let constructors = state.frames().filter(|frame| frame.code.function.method().name == "<init>");
    constructors.map(|frame| frame.values[frame.code.function[ir::Block::ENTRY].params[0].as_u32() as usize].bits())
}

fn leaked(scene: &Scene) -> FxHashSet<u64> {
    let leaks = |id: Id| {
        let action = scene.graph[id].action();
        let lets_out = move |&object: &u64| {
            matches!(action.kind, Kind::Start(_)) || (action.value.object.is_some() && action.value.bits == object)
        };
        scene.state_at(id).into_iter().flat_map(under_construction).filter(lets_out)
    };
    scene.graph.ids().flat_map(leaks).collect()
}

fn code_of(program: &Program, method: MethodRef) -> Option<Arc<Code>> {
    program.class(method.class)?.method(method.name, method.descriptor)?.code().ok()?
}

/// Whether the source sets a field in its class's constructors, once in each, and nowhere else.
fn is_set_once(program: &Program, field: FieldRef) -> bool {
    let sets = |instruction: &&Instruction| matches!(instruction, Instruction::PutField(it) if it.name == field.name && program.is_subtype(it.class, field.class));
    let methods =
        program.compiled().flat_map(|it| it.class.methods.iter().map(|method| method.reference(it.class.name)));
    let mut counts =
        methods.filter_map(|it| Some((it, code_of(program, it)?.instructions.iter().filter(sets).count())));
    program.compiled().any(|compiled| compiled.class.name == field.class)
        && counts.all(|(method, count)| count <= usize::from(method.class == field.class && method.name == "<init>"))
}

impl Builder<'_> {
    fn trace(&mut self, actor: &Actor, stall: Option<Stall>) -> Trace {
        let (calls, places) = self.scene.calls(actor);
        let events = actor
            .events
            .iter()
            .zip(places)
            .map(|(&id, call)| Event { call, turn: self.scene.turn(actor, id), ..self.event(id) })
            .collect();
        let threw = actor.state.record.failure.as_ref().map(|failure| {
            let line = self.scene.users_line(actor.state.number, failure.origin);
            format!("{line}: {} throws {}", actor.name, failure.text)
        });
        let record = &actor.state.record;
        let exited = record.exit.filter(|&status| status != 0).zip(record.last_print).map(|(status, origin)| {
            format!("{}: {} exits with status {status}", self.scene.users_line(actor.state.number, origin), actor.name)
        });
        let ending = stall.as_ref().map(|stall| format!("{}: {}", stall.line, stall.text)).or(threw).or(exited);
        Trace { name: actor.name.clone(), events, ending, stall, calls, swallowed: None }
    }

    fn event(&mut self, id: Id) -> Event {
        let (scene, graph) = (self.scene, self.scene.graph);
        let (action, variable) = (graph[id].action(), self.variable(id));
        let indices = |reads: &Reads| reads.as_slice().iter().map(|&read| read as usize).collect();
        let value = match (&action.output, action.kind) {
            (Some(Output::Text(text)), _) => text.to_string(),
            (Some(Output::Exit(status)), _) => format!("exit {status}"),
            (None, _) if variable.is_some() => scene.value(action, graph.value(id)),
            (None, _) => graph[id].rank.to_string(),
        };
        let line: SourceLine = source_line(scene.program(), action.origin);
        Event {
            kind: match action.kind {
                Kind::Start(thread) => Kind::Start(scene.place_of(thread) as ThreadId),
                Kind::Join(thread) => Kind::Join(scene.place_of(thread) as ThreadId),
                kind => kind,
            },
            variable,
            place: scene.place(action),
            owner: action.holder.as_deref().map(|holder| scene.object(holder)).unwrap_or_default(),
            value,
            expected: self.expected(id),
            is_users: scene.is_users(action.origin.method.class),
            // A very long execution does not keep the frames that would tell of a call.
            is_internal: scene.is_internal(action)
                || (scene.state_at(id).is_none() && action.origin.within.is_some() && action.tags().has(Tags::ACCESS)),
            is_direct: self.is_direct(id),
            is_racy: action.mode.is_plain()
                && graph.clocks.is_some()
                && graph[id].is_shared_read()
                && graph[id].source().is_some_and(|write| !graph.happens_before(write, id)),
            rank: graph[id].rank as usize,
            source: graph[id].source().map(|source| scene.event_id(source)),
            address: indices(&action.dependencies.address),
            data: indices(&action.dependencies.data),
            control: indices(&action.dependencies.control),
            is_justified: graph[id].is(Tags::JUSTIFIED),
            ..Event::bare(action.clone(), line)
        }
    }

    fn expected(&self, id: Id) -> Option<String> {
        let top = &self.scene.state_at(id)?.top;
        let Op::Update(_, Update::CompareAndSet { expected, .. } | Update::CompareAndExchange { expected, .. }, _) =
            top.code.function[top.instruction()?].op
        else {
            return None;
        };
        Some(self.scene.value(self.scene.graph[id].action(), &top.values[expected.as_u32() as usize].datum))
    }

    fn is_direct(&mut self, id: Id) -> bool {
        use Instruction::{GetField, GetStatic, PutField, PutStatic};
        let Some(top) = self.scene.state_at(id).map(|state| &state.top).filter(|top| top.is_input()) else {
            return false;
        };
        let method = top.code.function.method();
        let offsets = self.field_accesses.entry(method).or_insert_with(|| {
            let code = code_of(self.scene.program(), method).unwrap_or_default();
            let accesses = (0..)
                .zip(&code.instructions)
                .filter(|(_, it)| matches!(it, GetField(_) | PutField(_) | GetStatic(_) | PutStatic(_)));
            accesses.map(|(index, _)| code.bci(index)).collect()
        });
        offsets.contains(&top.site().bci)
    }

    fn variable(&mut self, id: Id) -> Option<usize> {
        let (scene, graph) = (self.scene, self.scene.graph);
        let (cell, action) = (graph.cell(id)?, graph[id].action());
        let place = *self.places.entry(graph[id].cell).or_insert(self.variables.len());
        if place == self.variables.len() {
            let holder = action.holder.as_deref()?;
            let field = holder.shape.fields.get(action.slot as usize).copied();
            let flags = field.and_then(|field| scene.program().field(field)).map(|found| found.flags);
            let could_be_final = flags.is_some_and(|flags| !flags.has(Flags::FINAL) && !flags.has(Flags::VOLATILE))
                && field.is_some_and(|field| self.is_only_constructed(holder, field, &cell.writes));
            self.variables.push(Variable {
                name: scene.place(action),
                field: field.map(|_| variable_name(action)),
                is_volatile: flags.is_some_and(|flags| flags.has(Flags::VOLATILE)),
                could_be_final,
                initial: scene.value(action, &action.initial),
                writes: cell.writes.iter().map(|&write| scene.event_id(write)).collect(),
            });
        }
        Some(place)
    }

    fn is_only_constructed(&mut self, holder: &Object, field: FieldRef, writes: &[Id]) -> bool {
        let constructs = |state: &Thread| under_construction(state).any(|object| object == holder.id);
        holder.role == Role::Ordinary
            && matches!(writes, &[only] if self.scene.state_at(only).is_some_and(constructs))
            && !self.leaked.contains(&holder.id)
            && *self.is_set_once.entry(field).or_insert_with(|| is_set_once(self.scene.program(), field))
    }
}
