//! Finds the exceptions that a future catches, since nobody need ever ask it for its result. A failed assertion
//! is a finding, and any other is for explanations. So is a failed assertion that goes to a thread's handler.

use std::sync::Arc;

use super::code::Code;
use super::interpreter::Interpreter;
use super::thread::Failure;
use super::value::{Datum, Object, Value};
use crate::check::action::Origin;
use crate::classfile::JavaString;
use crate::name::name;
use crate::program::Trust;

impl Interpreter<'_> {
    /// A handler in the current frame takes this exception, perhaps only to throw it again.
    pub fn note_caught(&mut self, thrown: &Value) {
        let Some(object) = thrown.datum.object.as_deref() else { return };
        let record = &self.thread.record;
        let Some(&(_, origin)) = record.exceptions.iter().find(|(id, _)| *id == object.id) else { return };
        let (code, program) = (&self.thread.top.code, self.machine.world.classes.program());
        let class = code.function.method().class;
        let is_future = class.starts_with("java/util/concurrent/")
            || (code.trust == Trust::ClassPath && program.supertypes(class).iter().any(|it| it.ends_with("Future")));
        let is_this = |failure: &Failure| (failure.class, failure.origin) == (object.shape.name, origin);
        let is_assertion = self.is_instance(object, name!("java/lang/AssertionError"));
        let changes = is_assertion && is_future != record.swallowed.iter().any(is_this);
        // The library may catch what it has thrown itself, under the same line of the user's.
        let has_left_its_line = || {
            let now = self.thread.origin();
            (now.method, now.line) != (origin.method, origin.line)
        };
        let caught = (is_future && (is_assertion || has_left_its_line())).then(|| self.failure(object, origin));
        if changes {
            let swallowed = &mut self.thread.record_mut().swallowed;
            swallowed.retain(|failure| !is_this(failure));
            swallowed.extend(caught.clone());
        }
        let events = self.thread.events;
        self.thread.last_swallowed.take_if(|last| !is_future && is_this(&last.1));
        if let Some(failure) = caught {
            self.thread.last_swallowed = Some(Arc::new((events, failure)));
        }
    }

    /// The thread is about to enter a method, which may be the program's own handler of uncaught exceptions.
    pub fn note_handled(&mut self, code: &Code, arguments: &[Value]) {
        let [_, _, thrown] = arguments else { return };
        let Some(object) = thrown.datum.object.as_deref() else { return };
        if code.function.method().name == name!("uncaughtException")
            && self.is_instance(object, name!("java/lang/AssertionError"))
            && let Some(&(_, origin)) = self.thread.record.exceptions.iter().find(|(id, _)| *id == object.id)
        {
            self.thread.record_mut().failure = Some(self.failure(object, origin));
        }
    }

    fn failure(&self, thrown: &Object, origin: Origin) -> Failure {
        let text = [Some(thrown.shape.name.dotted()), self.message(thrown)].into_iter().flatten();
        Failure { class: thrown.shape.name, text: text.collect::<Vec<String>>().join(": "), origin }
    }

    /// An exception's message, as far as the thread can tell it with no event.
    fn message(&self, thrown: &Object) -> Option<String> {
        let held = |holder: &Object, slot: usize| -> Option<Datum> {
            let written =
                [&self.thread.memory, &self.machine.heap].into_iter().find_map(|it| it.get(holder.id, slot as u32));
            written.map(|value| &value.datum).or(holder.initial.get(slot)).cloned()
        };
        let field = |holder: &Object, descriptor: &str| {
            held(holder, holder.shape.fields.iter().position(|field| field.descriptor == descriptor)?)?.object
        };
        let units = field(&*field(thrown, "Ljava/lang/String;")?, "[C")?;
        let units = (0..units.length as usize).map(|slot| Some(held(&units, slot)?.bits as u16));
        Some(JavaString(units.collect::<Option<_>>()?).to_string())
    }
}
