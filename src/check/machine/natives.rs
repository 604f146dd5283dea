//! The native methods of `jfence.internal.Vm`, and those that the checker's scripts call.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::access::Variable;
use super::interpreter::{Break, Interpreter, Step};
use super::synchronise::{ERRONEOUS, INITIALISED};
use super::thread::{Failure, Stop};
use super::value::{Object, Role, Value, Word};
use super::world::World;
use super::{hash, script};
use crate::check::action::{Kind, Output};
use crate::classfile::{Flags, JavaString, descriptor};
use crate::ir::{FieldRef, MethodRef, Mode};
use crate::name::{Name, name};

impl Interpreter<'_> {
    pub fn native(&mut self, method: MethodRef, arguments: &[Value]) -> Step<Value> {
        // What a native does with its arguments is unknown to a CPU's dependency rules, but it branches on them.
        if self.answered == 0 && self.thread.answers.is_empty() && method.name != "result" {
            arguments.iter().for_each(|argument| self.test(argument));
        }
        let found = match method.class.as_str() {
            script::NATIVES => Some(self.for_script(method, arguments).map(|()| Value::default())),
            "jfence/internal/Vm" => {
                let groups = [Self::on_objects, Self::on_classes, Self::on_threads, Self::on_process];
                groups.iter().find_map(|group| group(self, &method.name, arguments).transpose())
            }
            _ => None,
        };
        let mut result = found.unwrap_or_else(|| self.cut(format!("the native method {method} cannot be explored")))?;
        arguments.iter().for_each(|argument| result.reads.add(&argument.reads));
        Ok(result)
    }

    fn for_script(&mut self, method: MethodRef, arguments: &[Value]) -> Step<()> {
        match (method.name.as_str(), arguments) {
            ("begin", []) => drop(self.act(Kind::Begin, |_| {})?),
            ("awaitActor", [actor]) => drop(self.act(Kind::Join(actor.bits() as u8), |_| {})?),
            ("adopt", [thread]) => {
                let thread = self.object(thread)?;
                self.thread.memory.set(thread.id, Word::Started.slot(), true.into());
                self.thread.object = Some(thread);
            }
            ("initialised", [class]) => self.end_initialisation(self.class_of(class)?, INITIALISED)?,
            ("erroneous", [class]) => self.end_initialisation(self.class_of(class)?, ERRONEOUS)?,
            ("fail", [thrown, text]) => {
                let (class, text) = (self.object(thrown)?.shape.name, self.text(text)?);
                let made = self.thread.record.exceptions.iter().find(|(id, _)| *id == thrown.bits());
                let origin = made.map_or_else(|| self.thread.origin(), |&(_, origin)| origin);
                self.thread.record_mut().failure = Some(Failure { class, text, origin });
            }
            ("result", [value]) => {
                let text = match method.descriptor.as_str() {
                    "(Ljava/lang/String;)V" => self.text(value)?,
                    "(Z)V" => (value.bits() != 0).to_string(),
                    "(C)V" => String::from_utf16_lossy(&[value.bits() as u16]),
                    "(J)V" => (value.bits() as i64).to_string(),
                    _ => value.int().to_string(),
                };
                self.thread.record_mut().result.push(text);
            }
            _ => self.end()?,
        }
        Ok(())
    }

    fn on_objects(&mut self, name: &str, arguments: &[Value]) -> Step<Option<Value>> {
        Ok(Some(match (name, arguments) {
            ("identityHashCode", [object]) => {
                self.note_particular();
                let object = self.object(object)?;
                let identity = if World::is_constant(&object) { object.usage.site } else { object.id };
                (hash(identity) >> 7 & 0x7FFF_FFFF).into()
            }
            ("copy", [original]) => {
                let object = self.object(original)?;
                let slots = object.length.max(object.shape.fields.len() as u32);
                let values = self.load_slots(original, 0, slots)?;
                let copy = Value::from(self.allocate(object.shape.clone(), object.length)?);
                self.store_slots(&copy, 0, values)?;
                copy
            }
            ("newArray", [class, length]) => self.new_array(self.class_of(class)?, length)?,
            ("arrayLength", [array]) => u64::from(self.object(array)?.length).into(),
            ("copyElements", [from, from_index, to, to_index, count]) => {
                let values = self.load_slots(from, from_index.bits() as u32, count.bits() as u32)?;
                self.store_slots(to, to_index.bits() as u32, values)?;
                Value::default()
            }
            ("intern", [text]) => {
                let units = self.units(text)?;
                self.machine.world.literal(&units).into()
            }
            ("elementOffset", [_, index]) => index.clone(),
            ("backtrace", [thrown]) => {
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
            _ => return Ok(None),
        }))
    }

    fn on_classes(&mut self, name: &str, arguments: &[Value]) -> Step<Option<Value>> {
        let world = self.machine.world;
        let program = world.classes.program();
        if let ("primitiveClass", [code]) = (name, arguments) {
            return Ok(Some(world.mirror(Name::new(&char::from(code.bits() as u8).to_string())).into()));
        }
        let Some(typed) = arguments.first().and_then(mirrored) else { return Ok(None) };
        let class = descriptor::class_of(&typed);
        let found = class.and_then(|class| program.class(class));
        let nesting =
            found.as_ref().and_then(|found| found.inner_classes.iter().find(|entry| entry.inner == found.name));
        let text = |text: &str| Value::from(world.literal(&text.into()));
        let mirror = |typed: Option<&str>| typed.map(|typed| world.mirror(Name::new(typed)).into()).unwrap_or_default();
        Ok(Some(match (name, &arguments[1..]) {
            ("className", []) => text(&class.map_or_else(|| descriptor::source_form(&typed), Name::dotted)),
            ("simpleName", []) => match nesting {
                Some(entry) => text(entry.simple_name.map_or("", Name::as_str)),
                None => text(descriptor::source_form(&typed).rsplit('.').next().unwrap_or_default()),
            },
            ("classFlags", []) => {
                let flags =
                    nesting.map(|entry| entry.flags).or(found.as_ref().map(|found| found.flags.without(Flags::SUPER)));
                i32::from(flags.unwrap_or(Flags::PUBLIC | Flags::FINAL | Flags::ABSTRACT).0).into()
            }
            ("superclass", []) => {
                let above = match &found {
                    Some(found) => found.superclass.filter(|_| !found.is_interface()),
                    None => class.map(|_| name!("java/lang/Object")),
                };
                above.map(|above| world.mirror_of_class(above).into()).unwrap_or_default()
            }
            ("declaresInterface", [named]) => {
                let named = self.class_of(named)?;
                found.is_some_and(|found| found.interfaces.contains(&named)).into()
            }
            ("componentType", []) => mirror(typed.strip_prefix('[')),
            ("arrayType", []) => mirror(Some(&format!("[{typed}"))),
            ("typeCode", []) => i32::from(typed.as_bytes()[0]).into(),
            ("isSubtype", [above]) => {
                let above = mirrored(above);
                let classes = class.zip(above.and_then(|above| descriptor::class_of(&above)));
                (above == Some(typed) || classes.is_some_and(|(class, above)| program.is_subtype(class, above))).into()
            }
            ("initialise", []) => {
                if let Some(found) = found.filter(|found| program.needs_initialising(found.name)) {
                    self.initialise(found.name)?;
                }
                Value::default()
            }
            ("assertionsEnabled", []) => class.is_some_and(|class| world.classes.is_users(class)).into(),
            ("fieldFlags" | "fieldType" | "fieldOffset", [wanted]) => {
                let wanted = self.text(wanted)?;
                let declared = |class: &crate::classfile::Class| {
                    let field = class.fields.iter().find(|field| field.name == wanted.as_str())?;
                    Some((field.reference(class.name), field.flags))
                };
                match (name, found.as_deref().and_then(declared)) {
                    (_, None) => (-1).into(),
                    ("fieldFlags", Some((_, flags))) => i32::from(flags.0).into(),
                    ("fieldType", Some((field, _))) => mirror(Some(&field.descriptor)),
                    (_, Some((field, flags))) if flags.has(Flags::STATIC) => world.offset_of_static(field).into(),
                    (_, Some((field, _))) => u64::from(world.classes.slot(field, false)).into(),
                }
            }
            _ => return Ok(None),
        }))
    }

    fn on_threads(&mut self, name: &str, arguments: &[Value]) -> Step<Option<Value>> {
        let nothing = |()| Value::default();
        let nanos = |value: &Value| value.bits() as i64;
        Ok(Some(match (name, arguments) {
            ("holdsLock", [monitor]) => self.holding(monitor).is_some().into(),
            ("monitorWait", [monitor, limit]) => self.monitor_wait(monitor, nanos(limit))?.into(),
            ("monitorNotify", [monitor, all]) => self.monitor_notify(monitor, all.bits() != 0).map(nothing)?,
            ("currentThread", []) => match self.thread.object.clone() {
                Some(own) => own.into(),
                None if self.machine.is_alone => self.call(script::first_thread(), &[])?,
                None => {
                    self.machine.world.needs_thread_objects.store(true, Relaxed);
                    self.machine.outdate();
                    return Err(Break::Stop(Stop::Outdated));
                }
            },
            ("start", [thread, is_daemon, _]) => self.start(thread, is_daemon.bits() != 0).map(|()| true.into())?,
            ("isAlive", [thread]) => {
                let thread = self.object(thread)?;
                (self.started(&thread)?.is_some() && !self.has_ended(&thread)?).into()
            }
            ("threadState", [thread]) => self.thread_state(&self.object(thread)?)?.into(),
            ("join", [thread, limit]) => self.join(thread, nanos(limit))?.into(),
            ("sleep", [limit]) => self.sleep(nanos(limit))?.into(),
            ("interrupt", [thread]) => self.signal(thread, Word::Interrupted).map(nothing)?,
            ("isInterrupted", [thread, clear]) => self.is_interrupted(&self.object(thread)?, clear.bits() != 0)?.into(),
            ("park", [limit]) => self.park(nanos(limit)).map(nothing)?,
            ("unpark", [thread]) => self.signal(thread, Word::Permit).map(nothing)?,
            _ => return Ok(None),
        }))
    }

    /// The ordinal of a `Thread.State`.
    fn thread_state(&mut self, thread: &Arc<Object>) -> Step<i32> {
        let Some(number) = self.started(thread)? else { return Ok(0) };
        if self.has_ended(thread)? {
            return Ok(5);
        }
        if number != self.thread.number && self.thread.origin().within.is_some_and(|called| called.name == "getState") {
            return self
                .cut("whether another thread is running or blocked (Thread.getState) cannot be explored".into());
        }
        Ok(1)
    }

    fn on_process(&mut self, name: &str, arguments: &[Value]) -> Step<Option<Value>> {
        Ok(Some(match (name, arguments) {
            ("write", [stream, text, start, count, newline]) => {
                if stream.int() == 1 {
                    let values = self.load_slots(text, start.bits() as u32, count.bits() as u32)?;
                    let units: Vec<u16> = values.iter().map(|unit| unit.bits() as u16).collect();
                    let text = String::from_utf16_lossy(&units) + if newline.bits() != 0 { "\n" } else { "" };
                    self.output(Output::Text(text.into()))?;
                }
                Value::default()
            }
            ("exit", [status]) => {
                self.output(Output::Exit(status.int()))?;
                return Err(Break::Stop(Stop::Exited));
            }
            ("nanoTime" | "currentTimeMillis", []) => {
                // The library reads the clock only to learn whether a wait has timed out.
                if !self.thread.origin().trusted {
                    self.leave_unexplored("it reads the clock");
                    self.thread.clock = self.thread.clock.saturating_add(1_000_000);
                    self.note_change(None);
                }
                ((self.thread.clock / if name == "nanoTime" { 1 } else { 1_000_000 }) as u64).into()
            }
            ("randomSeed", []) => {
                self.leave_unexplored("it draws random numbers with no seed");
                hash(self.next_object_id()).into()
            }
            ("liveThreads", []) => return self.cut("the count of live threads cannot be explored".into()),
            ("read", []) => return self.cut("standard input cannot be explored".into()),
            ("environment", [_]) => {
                self.leave_unexplored("it reads the environment");
                Value::default()
            }
            ("maxMemory" | "usedMemory", []) => {
                self.leave_unexplored("it asks how much memory there is");
                (1u64 << 30).into()
            }
            ("availableProcessors", []) => {
                self.note_particular();
                2.into()
            }
            ("yieldNow" | "backOff" | "flush" | "collect", _) => Value::default(),
            _ => return Ok(None),
        }))
    }

    /// The thread goes on with one answer out of many, so the search is incomplete.
    pub fn leave_unexplored(&mut self, what: &'static str) {
        let entry = (what, self.thread.origin());
        if !self.thread.record.unexplored.contains(&entry) {
            self.thread.record_mut().unexplored.push(entry);
        }
    }

    fn class_of(&self, mirror: &Value) -> Step<Name> {
        mirrored(mirror)
            .and_then(|typed| descriptor::class_of(&typed))
            .map_or_else(|| self.cut("a class is missing".into()), Ok)
    }

    fn load_slots(&mut self, object: &Value, first: u32, count: u32) -> Step<Vec<Value>> {
        (first..first + count).map(|slot| self.load(&self.slot_of(object, slot)?)).collect()
    }

    fn store_slots(&mut self, object: &Value, first: u32, values: Vec<Value>) -> Step<()> {
        (first..).zip(values).try_for_each(|(slot, value)| self.store(&self.slot_of(object, slot)?, value))
    }

    fn units(&mut self, string: &Value) -> Step<JavaString> {
        if string.bits() == 0 {
            return Ok("null".into());
        }
        let slot = self.machine.world.classes.slot(FieldRef::new("java/lang/String", "value", "[C"), false);
        let characters = self.load(&Variable { mode: Mode::Final, ..self.slot_of(string, slot)? })?;
        let units = self.load_slots(&characters, 0, self.object(&characters)?.length)?;
        Ok(JavaString(units.iter().map(|unit| unit.bits() as u16).collect()))
    }

    pub fn text(&mut self, string: &Value) -> Step<String> {
        Ok(self.units(string)?.to_string())
    }
}

/// The descriptor of the type that a `Class` stands for.
fn mirrored(value: &Value) -> Option<Name> {
    match value.datum.object.as_ref()?.role {
        Role::Mirror(descriptor) => Some(descriptor),
        Role::Ordinary | Role::Statics => None,
    }
}
