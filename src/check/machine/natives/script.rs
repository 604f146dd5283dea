//! The natives that the checker's scripts call.

use super::given;
use crate::check::action::Kind;
use crate::check::machine::interpreter::{Interpreted, Interpreter};
use crate::check::machine::synchronise::{ERRONEOUS, INITIALISED};
use crate::check::machine::taint::Stamp;
use crate::check::machine::thread::Failure;
use crate::check::machine::value::{Value, Word};
use crate::ir::MethodRef;
use crate::program::native::InScript;

impl Interpreter<'_> {
    pub(super) fn in_script(&mut self, native: InScript, method: MethodRef, arguments: &[Value]) -> Interpreted<()> {
        match native {
            InScript::Begin => drop(self.act(Kind::Begin, |_| {})?),
            InScript::AwaitActor => {
                let [actor] = given(arguments);
                self.act(Kind::Join(actor.bits() as crate::check::ThreadId), |_| {})?;
            }
            InScript::Adopt => {
                let [thread] = given(arguments);
                let thread = self.object(thread)?;
                self.thread.memory.set(thread.id, Word::Started.slot(), true.into());
                self.thread.object = Some(thread);
            }
            InScript::Initialised => {
                let [class] = given(arguments);
                self.end_initialisation(self.class_of(class)?, INITIALISED)?;
            }
            InScript::Erroneous => {
                let [class] = given(arguments);
                self.end_initialisation(self.class_of(class)?, ERRONEOUS)?;
            }
            InScript::Fail => {
                let [thrown, text] = given(arguments);
                let (class, text) = (self.object(thrown)?.shape.name, self.text(text)?);
                let made = self.thread.record.exceptions.iter().find(|(id, _)| *id == thrown.bits());
                let origin = made.map_or_else(|| self.thread.origin(), |&(_, origin)| origin);
                self.thread.record_mut().failure = Some(Failure { class, text, origin });
            }
            InScript::Result => {
                let [value] = given(arguments);
                self.steer_by(value.stamp());
                let text = match method.descriptor.as_str() {
                    "(Ljava/lang/String;)V" => self.text(value)?,
                    "(Z)V" => (value.bits() != 0).to_string(),
                    "(C)V" => String::from_utf16_lossy(&[value.bits() as u16]),
                    "(J)V" => (value.bits() as i64).to_string(),
                    _ => value.int().to_string(),
                };
                let (events, record) = (self.next_event(), self.thread.record_mut());
                record.result.push(text);
                record.result_events.push(events);
                record.has_tainted_result |= value.stamp() != Stamp::NONE;
            }
            InScript::End => self.end()?,
        }
        Ok(())
    }
}
