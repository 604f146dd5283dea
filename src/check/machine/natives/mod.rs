//! The native methods of `jfence.internal.Vm`.

mod classes;
mod objects;
mod process;
mod script;
mod threads;

use super::interpreter::{Interpreted, Interpreter};
use super::taint::Taint;
use super::value::Value;
use crate::check::LimitKind;
use crate::ir::MethodRef;
use crate::program::native::{InScript, Native};

impl Interpreter<'_> {
    pub fn native(&mut self, method: MethodRef, arguments: &[Value]) -> Interpreted<Value> {
        let Some(native) = Native::of(method) else {
            return self.cut(LimitKind::Unsupported, format!("the native method {method} cannot be explored"));
        };
        // What a native does with its arguments is unknown to a CPU's dependency rules, but it branches on them.
        if self.answered == 0 && self.thread.answers.is_empty() && native != Native::Script(InScript::Result) {
            arguments.iter().for_each(|argument| self.test(argument));
        }
        self.has_distant_limit = arguments.iter().any(|argument| argument.stamp().has_any(Taint::DISTANT));
        let mut result = match native {
            Native::Object(native) => self.on_object(native, arguments)?,
            Native::Question(question) => self.reflect(question, arguments)?,
            Native::Class(native) => self.on_class(native, arguments)?,
            Native::Thread(native) => self.on_thread(native, arguments)?,
            Native::Process(native) => self.on_process(native, arguments)?,
            Native::Cell(native) => self.on_cell(native, arguments)?,
            Native::Script(native) => self.in_script(native, method, arguments).map(|()| Value::default())?,
        };
        arguments.iter().for_each(|argument| result.reads.add(&argument.reads));
        Ok(result)
    }
}

pub fn given<const COUNT: usize>(arguments: &[Value]) -> &[Value; COUNT] {
    arguments.try_into().expect("a native is given the arguments that it declares")
}
