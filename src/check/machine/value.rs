//! Values and objects.

use std::sync::Arc;

use super::sharing::Usage;
use super::taint::Stamp;
use crate::check::ThreadId;
use crate::check::action::{Index, Reads};
use crate::classfile::descriptor;
use crate::ir::{Basic, FieldRef};
use crate::name::Name;

/// A primitive value in the form that `ir::evaluate` uses, or a reference: its object's id, or 0.
#[derive(Clone)]
pub struct Datum {
    pub bits: u64,
    pub object: Option<Arc<Object>>,
    pub stamp: Stamp,
}

impl Datum {
    pub const ZERO: Datum = Datum::of(0);

    pub const fn of(bits: u64) -> Datum {
        Datum { bits, object: None, stamp: Stamp::NONE }
    }
}

impl From<Arc<Object>> for Datum {
    fn from(object: Arc<Object>) -> Datum {
        Datum { bits: object.id, object: Some(object), stamp: Stamp::NONE }
    }
}

/// An id is unique only within one execution, and data from different executions are compared.
impl PartialEq for Datum {
    fn eq(&self, other: &Datum) -> bool {
        let identity = |datum: &Datum| {
            datum.object.as_ref().map(|object| (object.shape.name, object.length, Arc::as_ptr(&object.usage)))
        };
        (self.bits, self.stamp) == (other.bits, other.stamp) && identity(self) == identity(other)
    }
}

impl Eq for Datum {}

impl std::hash::Hash for Datum {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.bits.hash(state);
    }
}

/// A datum in a thread's hands, with the reads that it came from.
#[derive(Clone)]
pub struct Value {
    pub datum: Datum,
    pub reads: Reads,
    /// A read whose every change would change this value, if no other read changed.
    pub copied: Option<Index>,
}

impl Value {
    pub fn bits(&self) -> u64 {
        self.datum.bits
    }

    pub fn int(&self) -> i32 {
        self.datum.bits as i32
    }

    pub fn depending_on(mut self, reads: &Reads) -> Value {
        self.reads.add(reads);
        self
    }
}

impl Default for Value {
    fn default() -> Value {
        Datum::ZERO.into()
    }
}

impl From<Datum> for Value {
    fn from(datum: Datum) -> Value {
        Value { datum, reads: Reads::default(), copied: None }
    }
}

impl From<Arc<Object>> for Value {
    fn from(object: Arc<Object>) -> Value {
        Datum::from(object).into()
    }
}

impl From<u64> for Value {
    fn from(bits: u64) -> Value {
        Datum::of(bits).into()
    }
}

impl From<i32> for Value {
    fn from(int: i32) -> Value {
        u64::from(int as u32).into()
    }
}

impl From<bool> for Value {
    fn from(holds: bool) -> Value {
        u64::from(holds).into()
    }
}

/// What never changes about an object. Its variables are numbered slots, held elsewhere.
pub struct Object {
    /// Who made it, and how many it had made before.
    pub id: u64,
    pub shape: Arc<Shape>,
    pub length: u32,
    pub usage: Arc<Usage>,
    pub role: Role,
    /// What its first slots hold before any write. The rest hold zero.
    pub initial: Box<[Datum]>,
}

impl Object {
    /// The text of a string literal.
    pub fn literal(&self) -> Option<String> {
        let characters =
            self.initial.iter().find_map(|field| field.object.as_ref()).filter(|_| self.role == Role::Ordinary)?;
        Some(String::from_utf16_lossy(&characters.initial.iter().map(|unit| unit.bits as u16).collect::<Vec<u16>>()))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Ordinary,
    /// The `Class` of the type with this descriptor.
    Mirror(Name),
    /// It holds the static fields of its shape's class.
    Statics,
}

pub struct Shape {
    pub name: Name,
    /// By slot, a superclass's first.
    pub fields: Vec<FieldRef>,
    pub element: Option<Basic>,
    pub has_finaliser: bool,
}

impl Shape {
    pub fn slot_of(&self, field: FieldRef) -> Option<u32> {
        self.fields.iter().position(|&own| own == field).map(|slot| slot as u32)
    }

    /// The type of a field or an element.
    pub fn basic(&self, slot: u32) -> Option<Basic> {
        let is_variable = Word::of_slot(slot).is_none();
        let element = self.element.map(|basic| super::joins::parts(slot).map_or(basic, |(_, joined)| joined));
        element.filter(|_| is_variable).or_else(|| self.fields.get(slot as usize).map(|field| field.basic()))
    }

    /// As the source names the class, without its package.
    pub fn simple_name(&self) -> String {
        simple_name(&descriptor::source_form(&descriptor::of_class(&self.name)))
    }
}

pub fn simple_name(dotted: &str) -> String {
    let name = dotted.rsplit('.').next().unwrap_or(dotted);
    let nested = name.rsplit('$').next().filter(|last| last.starts_with(|first: char| first.is_alphabetic()));
    nested.unwrap_or(name).to_owned()
}

/// A slot that the runtime keeps in an object.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Word {
    /// 1 while the monitor is held.
    Monitor,
    /// The wait set, by the number that the world gives it.
    Waiters,
    /// Of a thread: its number plus one, once it is started.
    Started,
    Ended,
    Interrupted,
    Permit,
    /// Of a thread: what it shows to `getState`.
    State,
    /// How many more threads are alive than at first.
    Live,
    /// Of a class's statics.
    Initialisation,
    /// Its writes are in the order in which threads print.
    Output,
    /// Of a synchroniser: all its state, under its contract.
    Contract,
    /// Once this thread is notified: 1, and above that the set of the waiters that were passed over.
    Notified(ThreadId),
}

impl Word {
    const FIRST_SLOT: u32 = 1 << 31;
    const FIXED: [Word; 11] = {
        use Word::*;
        [Monitor, Waiters, Started, Ended, Interrupted, Permit, State, Live, Initialisation, Output, Contract]
    };
    pub const SORTS: usize = Word::FIXED.len() + 1;

    pub fn sort(self) -> usize {
        Word::FIXED.iter().position(|&word| word == self).unwrap_or(Word::FIXED.len())
    }

    pub fn slot(self) -> u32 {
        Word::FIRST_SLOT + self.sort() as u32 + if let Word::Notified(thread) = self { u32::from(thread) } else { 0 }
    }

    pub fn of_slot(slot: u32) -> Option<Word> {
        let index = slot.checked_sub(Word::FIRST_SLOT)? as usize;
        Some(Word::FIXED.get(index).copied().unwrap_or_else(|| Word::Notified((index - Word::FIXED.len()) as ThreadId)))
    }

    pub fn name(self) -> &'static str {
        [
            "monitor",
            "wait set",
            "start",
            "end",
            "interrupt status",
            "permit",
            "state",
            "count of live threads",
            "initialisation",
            "output",
            "state",
            "notification",
        ][self.sort()]
    }
}
