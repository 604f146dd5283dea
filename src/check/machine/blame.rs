//! Which line an event is shown at, and whose affair a race on it would be. `Program::trust` has the policy.

use super::interpreter::Interpreter;
use super::thread::{Frame, Thread};
use super::value::{Object, Role};
use crate::check::action::{Action, Origin};
use crate::ir::MethodRef;
use crate::name::name;
use crate::program::Trust;

impl Thread {
    /// At the innermost line of the inputs or, in a thread that runs none, of the class path.
    pub fn origin(&self) -> Origin {
        self.origin_and_bci().0
    }

    pub fn origin_and_bci(&self) -> (Origin, Option<u32>) {
        let depth = |trust: Trust| self.frames().position(|frame| frame.code.trust == trust);
        let shown = depth(Trust::Input).or_else(|| depth(Trust::ClassPath)).unwrap_or(0);
        let frame = self.frames().nth(shown).unwrap_or(&self.top);
        let within = self.frames().take(shown).last().map(|frame| frame.code.function.method());
        let (method, line) = frame.code.host.unwrap_or_else(|| (frame.code.function.method(), frame.site().line));
        let origin = Origin { method, line, within, trusted: self.guardian().is_some(), is_noted: false };
        (origin, frame.code.host.is_none().then(|| frame.site().bci))
    }

    /// The platform's method that an input or the class path has called, if the thread is in one.
    pub fn platform_call(&self) -> Option<MethodRef> {
        let depth = self.frames().position(|frame| frame.code.is_users)?;
        self.frames().take(depth).last().map(|frame| frame.code.function.method())
    }

    /// Whether the platform's code that it is in has come through a class that synchronises for itself.
    pub fn is_in_synchroniser(&self) -> bool {
        self.frames().take_while(|frame| !frame.code.is_users).any(|frame| frame.code.synchronises)
    }

    /// The innermost call, since the inputs' last, of a class that synchronises for itself.
    fn guardian(&self) -> Option<&Frame> {
        self.frames().take_while(|frame| frame.code.trust != Trust::Input).find(|frame| frame.code.synchronises)
    }
}

impl Interpreter<'_> {
    /// A plain access is trusted only if the variable is the library's own, and not one that the user handed it.
    pub fn settle_trust(&self, action: &mut Action) {
        let Some(holder) = action.holder.as_deref().filter(|_| action.location.is_some() && action.mode.is_plain())
        else {
            return;
        };
        let (classes, code) = (&self.machine.world.classes, &self.thread.top.code);
        let field = holder.shape.fields.get(action.slot as usize);
        let is_cache = || field.is_some_and(|field| code.caches(classes.program()).contains(&field.name));
        let keeper = match self.thread.guardian() {
            _ if code.trust == Trust::Input => None,
            // Even a concurrent collection's iterator is for one thread.
            _ if classes.program().is_subtype(holder.shape.name, name!("java/util/Iterator")) => None,
            _ if field.is_some_and(|&field| classes.program().is_core_field(field)) => Some(Trust::Platform),
            _ if code.trust == Trust::Platform && self.is_platforms_own(holder) => Some(Trust::Platform),
            Some(guardian) if self.is_guarded(holder) => Some(guardian.code.trust),
            _ => is_cache().then_some(code.trust),
        };
        (action.origin.trusted, action.origin.is_noted) = (keeper.is_some(), keeper == Some(Trust::ClassPath));
    }

    /// The platform's static fields, and what its initialisers make.
    pub fn is_platforms_own(&self, object: &Object) -> bool {
        let class = if object.role == Role::Statics { Some(object.shape.name) } else { object.usage.birth.initialiser };
        class.is_some_and(|class| self.machine.world.classes.trust(class) == Trust::Platform)
    }

    fn is_guarded(&self, object: &Object) -> bool {
        object.usage.birth.origin.is_some_and(|origin| origin.trusted)
            || object.shape.fields.iter().any(|field| self.machine.world.classes.guards_instances(field.class))
            || (object.shape.element.is_none() && self.thread.top.code.synchronises)
    }
}
