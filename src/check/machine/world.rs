//! What all executions of one test have in common: its constant objects, and what has been learnt of it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};

use parking_lot::{Mutex, RwLock};

use super::code::{Cache, Classes, Codes};
use super::early::Setting;
use super::lessons::Lessons;
use super::look_ups::LookUp;
use super::set_up::Saved;
use super::sharing::{Birth, Usage};
use super::value::{Datum, Object, Role, Shape};
use super::{MAX_THREADS, hash};
use crate::barriers::Strategy;
use crate::check::action::Action;
use crate::check::naming::names_field;
use crate::check::trial::Trial;
use crate::check::{Environment, Options, ThreadId, TimeOuts};
use crate::classfile::{self, JavaString, descriptor};
use crate::ir::FieldRef;
use crate::name::{Name, name};

/// The maker in the id of an object that no thread made.
const NO_THREAD: u64 = 0xFFFF << 32;

pub struct World {
    pub classes: Arc<Classes>,
    pub environment: Environment,
    pub time_outs: TimeOuts,
    /// The fields, as `CLASS.FIELD`, whose races are intended.
    pub allowed_races: &'static [String],
    pub trial: Option<Trial>,
    pub lessons: Lessons,
    pub round: AtomicU32,
    /// The code that the set-up runs, which has no barriers.
    pub(super) plain: Codes,
    pub(super) set_up: Mutex<Option<Saved>>,
    pub(super) look_ups: Mutex<Vec<LookUp>>,
    /// Which early initialisers have read which of the platform's settings.
    pub(super) settings_read: Mutex<Vec<(Setting, Name)>>,
    /// How many instructions a thread may run between two events in the next round.
    pub patience: AtomicU64,
    /// Classes whose initialisation no thread can tell from its being done before the threads start.
    pub early_classes: Mutex<Vec<Name>>,
    /// Those of the user's that have made objects early.
    early_makers: RwLock<Vec<Name>>,
    /// Those that must not be early after all.
    late_classes: Mutex<Vec<Name>>,
    pub cycles: RwLock<Vec<super::early::Cycle>>,
    /// Whether an actor has asked for its `Thread`.
    pub needs_thread_objects: AtomicBool,
    /// Whether the user's code asks for what the checker fixes, or writes what outlasts a test's state.
    pub depends_on_process: AtomicBool,
    /// Of the latest launch.
    pub stage: Mutex<super::Stage>,
    usages: Cache<(u64, Name), Arc<Usage>>,
    literals: Cache<JavaString, Arc<Object>>,
    mirrors: Cache<Name, Arc<Object>>,
    statics: Cache<Name, Arc<Object>>,
    /// In order of id.
    constants: RwLock<Vec<Arc<Object>>>,
    /// The static fields that have been given offsets, which are their places here.
    addressed: Mutex<Vec<FieldRef>>,
    /// The arrays that stand for memory off the heap.
    blocks: Mutex<Vec<Datum>>,
    /// Who starts each thread, and how many it has started before. The test's own have no parent.
    threads: Mutex<Vec<Option<(ThreadId, u32)>>>,
    /// So that a word can hold a set of threads, each has a number. That of the empty set is 0.
    thread_sets: RwLock<Vec<Arc<[ThreadId]>>>,
    thread_set_numbers: Cache<Vec<ThreadId>, u64>,
}

impl World {
    pub fn new(classes: Arc<Classes>, first_threads: usize, environment: Environment, options: &Options) -> World {
        World {
            plain: Codes::new(classes.clone(), None, Strategy::Cookbook),
            set_up: Mutex::default(),
            look_ups: Mutex::default(),
            settings_read: Mutex::default(),
            classes,
            environment,
            time_outs: options.time_outs,
            allowed_races: options.allowed_races,
            trial: None,
            lessons: Lessons::default(),
            round: AtomicU32::new(0),
            patience: AtomicU64::new(1 << 14),
            early_classes: Mutex::default(),
            early_makers: RwLock::default(),
            late_classes: Mutex::default(),
            cycles: RwLock::default(),
            needs_thread_objects: AtomicBool::new(false),
            depends_on_process: AtomicBool::new(false),
            stage: Mutex::default(),
            usages: Cache::default(),
            literals: Cache::default(),
            mirrors: Cache::default(),
            statics: Cache::default(),
            constants: RwLock::default(),
            addressed: Mutex::default(),
            blocks: Mutex::default(),
            threads: Mutex::new(vec![None; first_threads]),
            thread_sets: RwLock::new(vec![Arc::default()]),
            thread_set_numbers: Cache::default(),
        }
    }

    pub fn usage(&self, shape: &Shape, site: u64, birth: impl FnOnce() -> Birth) -> Arc<Usage> {
        self.usages.get((site, shape.name), || {
            let birth = birth();
            if let Some(class) = birth.early_class {
                number(&mut self.early_makers.write(), class);
            }
            Arc::new(Usage::new(shape, site, birth))
        })
    }

    fn constant(&self, shape: Arc<Shape>, role: Role, site: u64, initial: Box<[Datum]>) -> Arc<Object> {
        let mut constants = self.constants.write();
        let id = NO_THREAD + constants.len() as u64;
        let usage = Arc::new(Usage::new(&shape, site, Birth::default()));
        constants.push_mut(Arc::new(Object { id, length: initial.len() as u32, usage, shape, role, initial })).clone()
    }

    pub fn constants(&self) -> Vec<Arc<Object>> {
        self.constants.read().clone()
    }

    /// Whether an id is that of one of [`World::constants`], which a contract's states are not.
    pub fn is_constant_id(id: u64) -> bool {
        id >> 32 == NO_THREAD >> 32
    }

    pub fn constant_with(&self, id: u64) -> Option<Arc<Object>> {
        World::is_constant_id(id).then(|| self.constants.read()[(id - NO_THREAD) as usize].clone())
    }

    pub fn blocks(&self) -> Vec<Datum> {
        self.blocks.lock().clone()
    }

    /// Whether the user has said that races on the field that an action accesses are intended.
    pub fn allows_race(&self, action: &Action) -> bool {
        let field = action.holder.as_ref().and_then(|holder| holder.shape.fields.get(action.slot as usize));
        field.is_some_and(|&field| self.allowed_races.iter().any(|name| names_field(name, field.class, field.name)))
    }

    pub fn is_constant(object: &Object) -> bool {
        object.id >= NO_THREAD
    }

    pub fn literal(&self, text: &JavaString) -> Arc<Object> {
        self.literals.get(text.clone(), || {
            let units = text.0.iter().map(|&unit| Datum::of(unit.into())).collect();
            let characters = self.constant(self.classes.shape(name!("[C"), false), Role::Ordinary, 0, units);
            let shape = self.classes.shape(name!("java/lang/String"), false);
            let value = |field: &FieldRef| if field.name == "value" { characters.clone().into() } else { Datum::ZERO };
            let initial = shape.fields.iter().map(value).collect();
            self.constant(shape, Role::Ordinary, hash(text), initial)
        })
    }

    /// The `Class` of the type with this descriptor.
    pub fn mirror(&self, descriptor: Name) -> Arc<Object> {
        self.mirrors.get(descriptor, || {
            let shape = self.classes.shape(name!("java/lang/Class"), false);
            self.constant(shape, Role::Mirror(descriptor), hash(descriptor.as_str()), Box::default())
        })
    }

    pub fn mirror_of_class(&self, class: Name) -> Arc<Object> {
        self.mirror(Name::new(&descriptor::of_class(&class)))
    }

    pub fn statics(&self, class: Name) -> Arc<Object> {
        self.statics.get(class, || {
            let (shape, found) = (self.classes.shape(class, true), self.classes.program().class(class));
            let constant = |field: &FieldRef| found.as_ref()?.field(field.name, field.descriptor)?.constant.clone();
            let initial = shape.fields.iter().map(|field| match constant(field) {
                Some(classfile::Constant::Int(value)) => Datum::of((value as u32).into()),
                Some(classfile::Constant::Long(value)) => Datum::of(value as u64),
                Some(classfile::Constant::Float(bits)) => Datum::of(bits.into()),
                Some(classfile::Constant::Double(bits)) => Datum::of(bits),
                Some(classfile::Constant::String(text)) => self.literal(&text).into(),
                _ => Datum::ZERO,
            });
            let initial = initial.collect();
            self.constant(shape, Role::Statics, 0, initial)
        })
    }

    /// The holders of the static fields that have been used.
    pub fn all_statics(&self) -> Vec<Arc<Object>> {
        self.statics.values()
    }

    /// The object that stands for standard output.
    pub fn output(&self) -> Arc<Object> {
        self.statics(name!("java/lang/Object"))
    }

    pub fn offset_of_static(&self, field: FieldRef) -> u64 {
        number(&mut self.addressed.lock(), field) as u64
    }

    pub fn static_at(&self, offset: u64) -> Option<FieldRef> {
        self.addressed.lock().get(offset as usize).copied()
    }

    pub fn number_of_block(&self, block: Arc<Object>) -> usize {
        number(&mut self.blocks.lock(), block.into())
    }

    pub fn block(&self, number: usize) -> Option<Arc<Object>> {
        self.blocks.lock().get(number)?.object.clone()
    }

    /// The number of a thread's child, which is the same in every execution.
    pub fn child(&self, parent: ThreadId, earlier_children: u32) -> Option<ThreadId> {
        let number = number(&mut self.threads.lock(), Some((parent, earlier_children)));
        (number < MAX_THREADS).then_some(number as ThreadId)
    }

    pub fn set_of(&self, threads: impl IntoIterator<Item = ThreadId>) -> u64 {
        let mut threads: Vec<ThreadId> = threads.into_iter().collect();
        if threads.is_empty() {
            return 0;
        }
        threads.sort_unstable();
        self.thread_set_numbers.get(threads.clone(), || {
            let mut sets = self.thread_sets.write();
            sets.push(threads.into());
            sets.len() as u64 - 1
        })
    }

    /// In ascending order.
    pub fn threads_in(&self, set: u64) -> Arc<[ThreadId]> {
        self.thread_sets.read()[set as usize].clone()
    }

    /// Says whether that is news.
    pub fn initialise_early(&self, class: Name) -> bool {
        let mut early = self.early_classes.lock();
        early.len() == number(&mut early, class)
    }

    pub fn makes_early_objects(&self, class: Name) -> bool {
        self.early_makers.read().contains(&class)
    }

    pub fn is_to_be_early(&self, class: Name) -> bool {
        self.early_classes.lock().contains(&class) && !self.is_late(class)
    }

    /// Says whether that is news.
    pub fn initialise_late(&self, class: Name) -> bool {
        let mut late = self.late_classes.lock();
        late.len() == number(&mut late, class)
    }

    pub fn is_late(&self, class: Name) -> bool {
        self.late_classes.lock().contains(&class)
    }
}

/// The place of an item in a list, to which it is added if it is new.
fn number<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}
