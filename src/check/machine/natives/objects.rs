//! The natives on objects, arrays and strings.

use std::sync::atomic::Ordering::Relaxed;

use super::given;
use crate::check::Environment;
use crate::check::machine::access::Variable;
use crate::check::machine::interpreter::{Interpreted, Interpreter};
use crate::check::machine::value::{Datum, Value};
use crate::check::machine::world::World;
use crate::check::machine::{Taint, offsets, script};
use crate::classfile::JavaString;
use crate::ir::{FieldRef, Mode};
use crate::name::{Name, name};
use crate::program::native::OnObject;

impl Interpreter<'_> {
    pub(super) fn on_object(&mut self, native: OnObject, arguments: &[Value]) -> Interpreted<Value> {
        Ok(match native {
            OnObject::IdentityHashCode => {
                let [object] = given(arguments);
                self.note_particular();
                let object = self.object(object)?;
                let identity = if World::is_constant(&object) { object.usage.site } else { object.id };
                // Where the library keeps objects of its own in a table, their order is nobody's business.
                let is_librarys = object.shape.name.starts_with("java/util/concurrent/")
                    || self.is_instance(&object, name!("java/lang/ThreadLocal"));
                match is_librarys {
                    true => Environment::default().identity_hash(identity).into(),
                    false => Datum::tainted(self.machine.world.environment.identity_hash(identity), Taint::HASH).into(),
                }
            }
            OnObject::Copy => {
                let [original] = given(arguments);
                let object = self.object(original)?;
                let slots = object.length.max(object.shape.fields.len() as u32);
                let copy = Value::from(self.allocate(object.shape.clone(), object.length)?);
                self.copy_slots((original, 0), (&copy, 0), slots)?;
                copy
            }
            OnObject::NewArray => {
                let [class, length] = given(arguments);
                self.new_array(self.class_of(class)?, length)?
            }
            OnObject::ArrayLength => {
                let [array] = given(arguments);
                u64::from(self.object(array)?.length).into()
            }
            OnObject::CopyElements => {
                let [from, from_index, to, to_index, count] = given(arguments);
                self.copy_slots((from, from_index.bits() as u32), (to, to_index.bits() as u32), count.bits() as u32)?;
                Value::default()
            }
            OnObject::Intern => {
                let [text] = given(arguments);
                let units = self.units(text)?;
                self.machine.world.literal(&units).into()
            }
            OnObject::ElementOffset => {
                let [array, index] = given(arguments);
                offsets::of_element(&*self.object(array)?, index.bits()).into()
            }
            OnObject::CallerClass => {
                let (world, frames) = (self.machine.world, self.thread.frames());
                let is_shown = |&class: &Name| {
                    let program = world.classes.program();
                    !program.is_hidden(class) && program.class(class).is_some()
                };
                let mut classes = frames.map(|frame| frame.code.function.method().class).filter(is_shown);
                let caller = classes.nth(arguments[0].bits() as usize);
                caller.map(|class| world.mirror_of_class(class).into()).unwrap_or_default()
            }
            OnObject::AllocateMemory => {
                let length = u32::try_from(arguments[0].bits()).unwrap_or(u32::MAX);
                let block = self.allocate(self.machine.world.classes.shape(name!("[B"), false), length)?;
                offsets::of_block(self.machine.world.number_of_block(block)).into()
            }
            OnObject::Refer => {
                let [reference, referent] = given(arguments);
                let (world, called) = (self.machine.world, self.thread.platform_call());
                if called
                    .is_some_and(|it| it.class.starts_with("java/lang/ref/") || it.class == "java/util/WeakHashMap")
                {
                    world.lessons.keeps_referents.store(true, Relaxed);
                }
                let field = FieldRef::new("java/lang/ref/Reference", "referent", "Ljava/lang/Object;");
                self.store(&self.slot_of(reference, world.classes.slot(field, false))?, referent.clone())?;
                false.into()
            }
            OnObject::TakeCleared | OnObject::FreeMemory => Value::default(),
            OnObject::IsExploring => true.into(),
            OnObject::Backtrace => {
                let [thrown] = given(arguments);
                let (mut origin, object) = (self.thread.origin(), self.object(thrown)?);
                origin.within.take_if(|called| called.class == object.shape.name || called.class == script::SUPPORT);
                let made = &mut self.thread.record_mut().exceptions;
                // The initialiser's own exception says where it failed.
                let wraps = object.shape.name == "java/lang/ExceptionInInitializerError";
                let origin = made.first().filter(|_| wraps).map_or(origin, |&(_, cause)| cause);
                made.truncate(7);
                made.insert(0, (thrown.bits(), origin));
                self.new_array(name!("[J"), &Value::default())?
            }
            OnObject::DescribeFrame | OnObject::DescribeNull => unreachable!("a backtrace has no frames"),
        })
    }

    /// Each side is an object and a first slot. A long copy that makes no event skips the zeroes, and needs no buffer.
    fn copy_slots(&mut self, from: (&Value, u32), to: (&Value, u32), count: u32) -> Interpreted<()> {
        const LONG_COPY: u32 = 1024;
        let (mut source, mut target) = (self.slot_of(from.0, from.1)?, self.slot_of(to.0, to.1)?);
        if count < LONG_COPY || source.holder.length == 0 || self.is_shared(&source) || self.is_shared(&target) {
            let values = self.load_slots(from.0, from.1, count)?;
            return self.store_slots(to.0, to.1, values);
        }
        // To what is learnt of sharing, all elements count as one.
        self.load(&source)?;
        self.note_change(Some(&target.holder));
        for step in 0..count {
            let offset = if from.1 < to.1 { count - 1 - step } else { step };
            (source.slot, target.slot) = (from.1 + offset, to.1 + offset);
            let value = self.private_value(&source).depending_on(&source.address);
            if step == 0 || value.datum != self.private_value(&target).datum {
                self.store(&target, value)?;
                self.check_memory()?;
            }
        }
        Ok(())
    }

    pub fn load_slots(&mut self, object: &Value, first: u32, count: u32) -> Interpreted<Vec<Value>> {
        (first..first + count).map(|slot| self.load_slot(object, slot)).collect()
    }

    pub fn store_slots(&mut self, object: &Value, first: u32, values: Vec<Value>) -> Interpreted<()> {
        (first..).zip(values).try_for_each(|(slot, value)| self.store_slot(object, slot, value))
    }

    fn units(&mut self, string: &Value) -> Interpreted<JavaString> {
        if string.bits() == 0 {
            return Ok("null".into());
        }
        let slot = self.machine.world.classes.slot(FieldRef::new("java/lang/String", "value", "[C"), false);
        let characters = self.load(&Variable { mode: Mode::Final, ..self.slot_of(string, slot)? })?;
        let units = self.load_slots(&characters, 0, self.object(&characters)?.length)?;
        Ok(JavaString(units.iter().map(|unit| unit.bits() as u16).collect()))
    }

    pub fn text(&mut self, string: &Value) -> Interpreted<String> {
        Ok(self.units(string)?.to_string())
    }
}
