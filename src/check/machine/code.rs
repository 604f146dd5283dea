//! Methods as the checker runs them: the IR, with the barriers that a strategy places for a CPU.

use std::sync::{Arc, OnceLock};

use cranelift_entity::{EntitySet, SecondaryMap};
use parking_lot::RwLock;
use rustc_hash::FxHashMap;

use super::liveness::{Liveness, needed_values};
use super::look_ups::is_look_up;
use super::script;
use super::value::Shape;
use crate::barriers::{self, Strategy, Summaries, Target};
use crate::check::Limit;
use crate::classfile::{Class, Flags};
use crate::ir::{self, Basic, Block, FieldRef, Flow, Function, MethodRef, Op, Purpose, Revision, Translator};
use crate::name::Name;
use crate::program::native::Native;
use crate::program::{Guards, Program, Trust};

/// A map whose entries are worked out on demand, outside the lock.
pub struct Cache<K, V>(RwLock<FxHashMap<K, V>>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Cache(RwLock::default())
    }
}

impl<K: Eq + std::hash::Hash, V: Clone> Cache<K, V> {
    pub fn get(&self, key: K, make: impl FnOnce() -> V) -> V {
        if let Some(known) = self.0.read().get(&key) {
            return known.clone();
        }
        let made = make();
        self.0.write().entry(key).or_insert(made).clone()
    }

    pub fn values(&self) -> Vec<V> {
        self.0.read().values().cloned().collect()
    }
}

/// What every test and every model of a program has in common.
pub struct Classes {
    pub translator: Translator,
    /// Those of the program as it is, if these are of a revision. They have the library's code already.
    unrevised: Option<Arc<Classes>>,
    functions: Cache<MethodRef, Result<Option<Arc<Function>>, Limit>>,
    shapes: Cache<(Name, bool), Arc<Shape>>,
    selected: Cache<(Name, MethodRef), Option<MethodRef>>,
    summaries: Summaries,
    /// The code without barriers.
    plain: Cache<MethodRef, Result<Option<Arc<Code>>, Limit>>,
    trust: Cache<Name, Trust>,
    guards: Cache<Name, Guards>,
}

impl Classes {
    pub fn new(program: Arc<Program>) -> Classes {
        Classes::of(Translator::new(program, Purpose::Execution), None)
    }

    pub fn revised(self: &Arc<Classes>, revision: Arc<Revision>) -> Classes {
        Classes::of(self.translator.revised(revision), Some(self.clone()))
    }

    fn of(translator: Translator, unrevised: Option<Arc<Classes>>) -> Classes {
        let (functions, shapes, selected, summaries, plain, trust, guards) = Default::default();
        Classes { translator, unrevised, functions, shapes, selected, summaries, plain, trust, guards }
    }

    pub fn program(&self) -> &Program {
        self.translator.program()
    }

    pub fn trust(&self, class: Name) -> Trust {
        self.trust.get(class, || self.program().trust(class))
    }

    /// Whether it is an input or on the class path.
    pub fn is_users(&self, class: Name) -> bool {
        self.trust(class) != Trust::Platform
    }

    fn guards(&self, class: Name) -> Guards {
        self.guards.get(class, || self.program().guards(class))
    }

    pub fn guards_instances(&self, class: Name) -> bool {
        self.guards(class) == Guards::Instances
    }

    fn is_static(&self, method: MethodRef) -> bool {
        self.program().method(method).is_some_and(|found| found.flags.has(Flags::STATIC))
    }

    fn synchronises(&self, method: MethodRef) -> bool {
        self.guards_instances(method.class) || (self.guards(method.class) == Guards::Statics && self.is_static(method))
    }

    /// The method and the line of the user's lambda or method reference for which this class was made.
    fn host(&self, class: Name) -> Option<(MethodRef, u32)> {
        let host = self.program().host_of(class).filter(|host| self.is_users(host.class))?;
        let function = self.function(host).ok()??;
        let makes_it = |&id: &ir::Value| matches!(function[id].op, Op::Call(_, callee, _) if callee.class == class);
        Some((host, function.instructions().find(makes_it).map_or(0, |id| function[id].site.line)))
    }

    /// The shape of a class's instances, or of the holder of its static fields.
    pub fn shape(&self, name: Name, statics: bool) -> Arc<Shape> {
        self.shapes.get((name, statics), || {
            let depth = if statics { 1 } else { usize::MAX };
            let classes: Vec<Arc<Class>> = self.program().superclasses(name).take(depth).collect();
            let fields = classes.iter().rev().flat_map(|class| {
                let wanted = class.fields.iter().filter(|field| field.flags.has(Flags::STATIC) == statics);
                wanted.map(|field| field.reference(class.name))
            });
            let finalises = |class: &Arc<Class>| {
                self.is_users(class.name) && class.method("finalize".into(), "()V".into()).is_some()
            };
            Arc::new(Shape {
                name,
                has_finaliser: !statics && classes.iter().any(finalises),
                fields: fields.collect(),
                element: name.strip_prefix('[').map(Basic::of),
            })
        })
    }

    pub fn slot(&self, field: FieldRef, is_static: bool) -> u32 {
        // The builder makes a missing field throw before it is accessed.
        self.shape(field.class, is_static).slot_of(field).unwrap_or(0)
    }

    /// What a virtual call runs, unless that is abstract.
    pub fn select(&self, receiver: Name, method: MethodRef) -> Option<MethodRef> {
        self.selected.get((receiver, method), || {
            self.program()
                .select(receiver, method)
                .filter(|found| !found.flags.has(Flags::ABSTRACT))
                .map(|found| found.member)
        })
    }

    pub fn function(&self, method: MethodRef) -> Result<Option<Arc<Function>>, Limit> {
        self.functions.get(method, || match &self.unrevised {
            Some(unrevised) if self.trust(method.class) != Trust::Input => unrevised.function(method),
            _ => Ok(self.translator.function(method)?.map(Arc::new)),
        })
    }
}

impl crate::analysis::World for Classes {
    fn program(&self) -> &Program {
        self.translator.program()
    }

    fn function(&self, method: MethodRef) -> Option<Arc<Function>> {
        Classes::function(self, method).ok()?
    }
}

/// The code for one CPU, or for the language's own models.
pub struct Codes {
    pub classes: Arc<Classes>,
    pub target: Option<Target>,
    pub strategy: Strategy,
    methods: Cache<MethodRef, Result<Option<Arc<Code>>, Limit>>,
}

impl Codes {
    pub fn new(classes: Arc<Classes>, target: Option<Target>, strategy: Strategy) -> Codes {
        Codes { classes, target, strategy, methods: Cache::default() }
    }

    /// `None` for a native method.
    pub fn get(&self, method: MethodRef) -> Result<Option<Arc<Code>>, Limit> {
        let methods = if self.target.is_some() { &self.methods } else { &self.classes.plain };
        methods.get(method, || {
            if let Some(script) = script::standing_for(method, self.classes.program()) {
                return Ok(Some(self.script(script)));
            }
            if Native::of(method).is_some() {
                return Ok(None);
            }
            Ok(self.classes.function(method)?.map(|mut function| {
                if let Some(target) = &self.target {
                    barriers::place(
                        Arc::make_mut(&mut function),
                        self.strategy,
                        target,
                        &self.classes.summaries.callees(&*self.classes),
                    );
                }
                Code::new(function, &self.classes, Some(method))
            }))
        })
    }

    pub fn script(&self, function: Function) -> Arc<Code> {
        Code::new(Arc::new(function), &self.classes, None)
    }
}

pub struct Code {
    pub function: Arc<Function>,
    pub trust: Trust,
    /// Whether it is an input's or the class path's.
    pub is_users: bool,
    /// Whether it is of a library class that synchronises for itself.
    pub synchronises: bool,
    pub is_look_up: bool,
    caches: OnceLock<Vec<Name>>,
    /// Where the user wrote it, if its class was made for a lambda or a method reference.
    pub host: Option<(MethodRef, u32)>,
    /// The slot that each access to a field names.
    pub slots: SecondaryMap<ir::Value, u32>,
    /// For each loop header, the blocks that jump back to it.
    pub latches: SecondaryMap<Block, Vec<Block>>,
    /// Of each loop header's parameters.
    pub uses: SecondaryMap<ir::Value, Use>,
    pub parts: OnceLock<SecondaryMap<ir::Value, super::rewrites::Part>>,
    liveness: OnceLock<Liveness>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Use {
    /// Nothing but computations depend on it.
    #[default]
    None,
    /// Each iteration replaces it without looking at it.
    AfterLoop,
    InLoop,
}

impl Code {
    /// A script has no method.
    fn new(function: Arc<Function>, classes: &Classes, method: Option<MethodRef>) -> Arc<Code> {
        let mut slots = SecondaryMap::new();
        for value in function.instructions() {
            if let Some((place, _)) = function[value].op.access()
                && let Some(field) = place.field()
            {
                slots[value] = classes.slot(field, place.object().is_none());
            }
        }
        let flow = Flow::new(&function);
        let mut latches = SecondaryMap::<Block, Vec<Block>>::new();
        for &block in &flow.order {
            function[block]
                .end
                .successors()
                .filter(|&to| flow.dominates(to, block))
                .for_each(|to| latches[to].push(block));
        }
        let uses = uses_of_loop_variables(&function, &flow, &latches);
        let trust = method.map_or(Trust::Platform, |method| classes.trust(method.class));
        Arc::new(Code {
            function,
            trust,
            is_users: trust != Trust::Platform,
            synchronises: method.is_some_and(|method| classes.synchronises(method)),
            is_look_up: method.is_some_and(|it| trust == Trust::Platform && is_look_up(it, || classes.is_static(it))),
            caches: OnceLock::new(),
            host: method.and_then(|method| classes.host(method.class)),
            slots,
            latches,
            uses,
            parts: OnceLock::new(),
            liveness: OnceLock::new(),
        })
    }

    /// The fields that it fills in when they are first asked for.
    pub fn caches(&self, program: &Program) -> &[Name] {
        self.caches.get_or_init(|| program.caches_of(self.function.method()))
    }

    /// The values that can matter from this instruction of this block on.
    pub fn live_at(&self, block: Block, next: usize) -> &[ir::Value] {
        self.liveness().at(&self.function, block, next)
    }

    pub fn needed_bits(&self, value: ir::Value) -> u64 {
        self.liveness().bits(value)
    }

    fn liveness(&self) -> &Liveness {
        self.liveness.get_or_init(|| Liveness::new(&self.function))
    }
}

pub fn loop_body(flow: &Flow, header: Block, latches: &[Block]) -> EntitySet<Block> {
    let (mut body, mut pending) = (EntitySet::new(), latches.to_vec());
    body.insert(header);
    while let Some(block) = pending.pop() {
        pending.extend(body.insert(block).then(|| &flow.predecessors[block]).into_iter().flatten());
    }
    body
}

fn uses_of_loop_variables(
    function: &Function,
    flow: &Flow,
    latches: &SecondaryMap<Block, Vec<Block>>,
) -> SecondaryMap<ir::Value, Use> {
    let mut uses = SecondaryMap::new();
    let needed = std::cell::LazyCell::new(|| needed_values(function));
    for (header, latches) in latches.iter().filter(|(_, latches)| !latches.is_empty()) {
        let body = loop_body(flow, header, latches);
        let mut used = EntitySet::new();
        for block in body.iter() {
            let data = &function[block];
            let passed = data.end.edges().filter(|edge| body.contains(edge.target)).flat_map(|edge| edge.args.clone());
            let operands = data.body.iter().flat_map(|&value| function[value].op.operands());
            used.extend(operands.chain(passed).chain(data.end.operand()));
        }
        for &param in function[header].params.iter().filter(|&&param| needed.contains(param)) {
            uses[param] = if used.contains(param) { Use::InLoop } else { Use::AfterLoop };
        }
    }
    uses
}
