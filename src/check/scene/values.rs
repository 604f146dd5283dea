//! Writes objects, variables and values as a reader of the program would.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Scene;
use crate::check::action::{Action, Tags};
use crate::check::machine::{Datum, Object, Role, Word, simple_name};
use crate::check::naming::slot_name;
use crate::classfile::descriptor;
use crate::ir::Basic;
use crate::name::Name;

/// In characters.
const LONGEST_STRING: u32 = 60;

/// Objects with no label are numbered within their class, in the order in which they appear.
#[derive(Default)]
pub struct Numbering {
    numbers: FxHashMap<u64, usize>,
    counts: FxHashMap<Name, usize>,
    /// The objects that some shared variable holds.
    values: FxHashSet<u64>,
}

impl Numbering {
    pub fn of(scene: &Scene) -> Numbering {
        let mut numbering = Numbering::default();
        for &id in scene.threads.iter().flat_map(|actor| actor.events) {
            let action = scene.graph[id].action();
            let values = [&scene.graph.value(id).object, &action.initial.object].into_iter().flatten();
            numbering.values.extend(values.clone().map(|object| object.id));
            let objects = action.holder.iter().chain(values).filter(|_| !scene.is_internal(action));
            for object in objects.filter(|it| it.role == Role::Ordinary && !scene.labels.contains_key(&it.id)) {
                numbering.number(object);
            }
        }
        numbering
    }

    fn number(&mut self, object: &Object) -> usize {
        *self.numbers.entry(object.id).or_insert_with(|| {
            let count = self.counts.entry(object.shape.name).or_default();
            *count += 1;
            *count
        })
    }
}

/// Whether it is one of the classes that only give access modes to a variable, or to an array's elements.
pub fn is_atomic(class: Name) -> bool {
    let name = class.strip_prefix("java/util/concurrent/atomic/Atomic");
    name.is_some_and(|name| ["Boolean", "Integer", "Long", "Reference"].iter().any(|sort| name.starts_with(sort)))
}

impl Scene<'_> {
    pub fn label(&self, object: &Object) -> Option<&String> {
        self.labels.get(&object.id)
    }

    /// The characters of a string.
    pub(super) fn text(&self, string: &Object) -> Option<String> {
        let units = self.field(string, "value").filter(|_| string.shape.name == "java/lang/String")?.object?;
        let shown: Vec<u16> =
            (0..units.length.min(LONGEST_STRING)).map(|slot| self.at_last(&units, slot).bits as u16).collect();
        Some(String::from_utf16_lossy(&shown) + if units.length > LONGEST_STRING { "…" } else { "" })
    }

    /// A string, a boxed value or a constant of an enum, as the source would write it.
    fn literal(&self, object: &Object) -> Option<String> {
        if let Some(basic) = Basic::boxed_by(&object.shape.name) {
            return Some(self.datum(&self.at_last(object, 0), Some(basic)));
        }
        if object.shape.fields.first().is_some_and(|field| field.class == "java/lang/Enum") {
            return self.text(self.field(object, "name")?.object.as_deref()?);
        }
        self.text(object).map(|text| format!("{text:?}"))
    }

    /// Its class, or for an anonymous or a private one the type that the program knows it by.
    pub fn class_name(&self, object: &Object) -> String {
        match object.shape.element {
            Some(_) => object.shape.simple_name(),
            None => simple_name(&crate::check::naming::known_as(self.program(), object.shape.name, None).dotted()),
        }
    }

    pub fn object(&self, object: &Object) -> String {
        match object.role {
            Role::Mirror(typed) => format!("{}.class", simple_name(&descriptor::source_form(&typed))),
            Role::Statics => object.shape.simple_name(),
            _ if self.is_generated(object.shape.name) => "<lambda>".to_owned(),
            _ => self.literal(object).or_else(|| self.label(object).cloned()).unwrap_or_else(|| {
                match object.shape.name.as_str() {
                    "java/io/PrintStream" => "System.out".to_owned(),
                    _ => format!("{}#{}", self.class_name(object), self.numbering.borrow_mut().number(object)),
                }
            }),
        }
    }

    /// Whether an action is on a variable that the program cannot name: the library's, or a lambda's.
    pub fn is_internal(&self, action: &Action) -> bool {
        let Some(holder) = action.holder.as_deref() else { return false };
        let is_field = action.tags().has(Tags::ACCESS) && Word::of_slot(action.slot).is_none();
        match holder.shape.fields.get(action.slot as usize).filter(|_| is_field) {
            Some(field) if is_atomic(field.class) && field.name == "value" => self.is_librarys(holder),
            Some(field) => !self.is_users(field.class) || field.name.contains('$'),
            None if holder.role == Role::Statics => {
                Word::of_slot(action.slot) == Some(Word::Initialisation) && !self.is_users(holder.shape.name)
            }
            None if !action.tags().has(Tags::ACCESS) => {
                !self.is_users(holder.shape.name) || self.is_generated(holder.shape.name)
            }
            None => is_field && self.is_librarys(holder),
        }
    }

    /// Whether the library made an object for itself.
    fn is_librarys(&self, object: &Object) -> bool {
        let is_within = object.usage.birth.origin.is_none_or(|origin| {
            origin.within.is_some_and(|called| !is_atomic(called.class) && called.class != "java/util/Arrays")
                || !self.is_users(origin.method.class)
        });
        is_within && self.label(object).is_none()
    }

    /// What an action accesses or freezes.
    pub fn place(&self, action: &Action) -> String {
        let Some(holder) = action.holder.as_deref() else { return String::new() };
        let field = holder.shape.fields.get(action.slot as usize);
        if !action.tags().has(Tags::ACCESS) || field.is_some_and(|it| is_atomic(it.class) && it.name == "value") {
            return self.object(holder);
        }
        let is_obvious = match self.label(holder) {
            Some(_) => self.backdrop.stage.state.as_ref().is_some_and(|state| state.id == holder.id),
            None => {
                let numbering = self.numbering.borrow();
                holder.role == Role::Ordinary
                    && field.is_some()
                    && numbering.counts.get(&holder.shape.name) == Some(&1)
                    && !numbering.values.contains(&holder.id)
            }
        };
        slot_name(holder, action.slot, &if is_obvious { String::new() } else { self.object(holder) })
    }

    /// A value of the variable that an action accesses.
    pub fn value(&self, action: &Action, datum: &Datum) -> String {
        let basic = action.holder.as_ref().and_then(|holder| match holder.shape.name.as_str() {
            "java/util/concurrent/atomic/AtomicBoolean" => Some(Basic::Boolean),
            _ => holder.shape.basic(action.slot),
        });
        self.datum(datum, basic)
    }

    pub(super) fn datum(&self, datum: &Datum, basic: Option<Basic>) -> String {
        let bits = datum.bits;
        match (datum.object.as_deref(), basic) {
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
