//! The calls that the user's code makes into the library. A reader sees the call, and none of the frames under it.

use std::sync::Arc;

use cranelift_entity::EntitySet;
use rustc_hash::FxHashMap;

use super::values::is_atomic;
use super::{Actor, Scene};
use crate::check::machine::{Frame, Object, Thread, simple_name};
use crate::check::naming::known_as;
use crate::classfile::descriptor;
use crate::ir::{self, Basic, Dispatch, MethodRef, Op};

#[derive(Clone)]
pub struct Call {
    pub kind: CallKind,
    /// As in `queue.put("a")`.
    pub text: String,
    /// What comes before the dot.
    pub(super) target: String,
    /// The object that it works on, by its name if it has one. For an iterator or a view, that is the collection.
    pub subject: String,
    pub method: MethodRef,
    /// `None` if it is not known to have ended.
    pub result: Option<CallResult>,
    /// Whether a loop can come back to it with no lock given up, as one around a wait must.
    pub is_in_loop: bool,
    pub(super) receiver: Option<Arc<Object>>,
}

#[derive(Clone, PartialEq)]
pub enum CallResult {
    Void,
    Boolean(bool),
    Value(String),
    Exception,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CallKind {
    /// It only accesses a variable of the user's in some mode, as `AtomicInteger.get` does.
    Access,
    /// It is part of the language's own workings: threads, monitors, strings, printing.
    Language,
    /// It is an operation on a collection, a lock, a future or the like.
    Operation,
}

impl Call {
    /// Whether it may return although nothing has happened, so that its caller must look again.
    pub fn is_wait(&self) -> bool {
        let MethodRef { class, name, .. } = self.method;
        match class.strip_prefix("java/util/concurrent/locks/") {
            Some(_) => name.starts_with("await") || name.starts_with("park"),
            None => name == "wait",
        }
    }

    /// Whether it wakes one waiter, of which there may be several.
    pub fn wakes_one(&self) -> bool {
        self.method.name == "notify" || (self.is_on_lock() && self.method.name == "signal")
    }

    pub fn has_receiver(&self) -> bool {
        self.receiver.is_some()
    }

    pub fn takes_lock(&self) -> bool {
        self.is_on_lock() && ["lock", "lockInterruptibly", "tryLock"].contains(&self.method.name.as_str())
    }

    pub(super) fn has_succeeded(&self) -> bool {
        matches!(self.result, Some(CallResult::Void | CallResult::Boolean(true)))
    }

    pub(super) fn gives_up_lock(&self) -> bool {
        self.is_on_lock() && self.method.name == "unlock"
    }

    fn is_on_lock(&self) -> bool {
        self.method.class.starts_with("java/util/concurrent/locks/")
    }
}

/// The innermost frame of the user's and its depth, if it has called the library.
fn caller(state: &Thread) -> Option<(usize, &Arc<Frame>)> {
    state.callers.iter().enumerate().rfind(|(_, frame)| frame.is_input()).filter(|_| !state.top.is_input())
}

impl Scene<'_> {
    /// The calls that a thread's events are in, and for each event the place of its own.
    pub fn calls(&self, actor: &Actor) -> (Vec<Call>, Vec<Option<usize>>) {
        // A caller's frame is made when the call is, and the events share it.
        let (mut calls, mut known): (Vec<Call>, FxHashMap<*const Frame, usize>) = Default::default();
        let places = actor.events.iter().enumerate().map(|(index, &id)| {
            let state = self.state_at(id)?;
            let (depth, frame) = caller(state)?;
            let place = *known.entry(Arc::as_ptr(frame)).or_insert(calls.len());
            if place == calls.len() {
                calls.push(self.call(state)?);
            }
            let after = actor.events.get(index + 1).map_or(Some(actor.state), |&next| self.state_at(next));
            let after = after.filter(|after| !after.callers.get(depth).is_some_and(|it| Arc::ptr_eq(it, frame)));
            calls[place].result = after.map(|after| {
                let returned =
                    after.returned.as_ref().filter(|it| (it.events as usize, it.depth) == (index + 1, depth));
                match (returned, descriptor::result(&calls[place].method.descriptor)) {
                    (None, _) => CallResult::Exception,
                    (Some(_), "V") => CallResult::Void,
                    (Some(returned), "Z") => CallResult::Boolean(returned.result.bits != 0),
                    (Some(returned), typed) => CallResult::Value(self.datum(&returned.result, Some(Basic::of(typed)))),
                }
            });
            Some(place)
        });
        let places = places.collect();
        (calls, places)
    }

    /// The call that a thread is in.
    pub fn call(&self, state: &Thread) -> Option<Call> {
        let (depth, frame) = caller(state)?;
        let callee = state.callers.get(depth + 1).map_or(&state.top, |frame| frame).code.function.method();
        let op = frame.instruction().map(|id| &frame.code.function[id].op);
        let Some(&Op::Call(dispatch, method, ref arguments)) = op else {
            // The machine has called it, to initialise a class or to make an exception.
            let (text, target, subject, result, is_in_loop, receiver) = Default::default();
            return Some(Call {
                kind: CallKind::Language,
                method: callee,
                text,
                target,
                subject,
                result,
                is_in_loop,
                receiver,
            });
        };
        let (receiver, given) = arguments.split_at(usize::from(dispatch != Dispatch::Static));
        let (target, subject) = match receiver.first() {
            Some(&receiver) => self.expression(frame, receiver),
            None => (simple_name(&method.class.dotted()), simple_name(&method.class.dotted())),
        };
        let given = given.iter().zip(descriptor::parameters(&method.descriptor));
        let given: Vec<String> =
            given.map(|(&id, typed)| self.datum(&held(frame, id), Some(Basic::of(typed)))).collect();
        Some(Call {
            kind: self.kind_of(callee),
            text: format!("{target}.{}({})", method.name, given.join(", ")),
            target,
            subject,
            method,
            result: None,
            is_in_loop: is_in_loop(frame),
            receiver: receiver.first().and_then(|&id| held(frame, id).object),
        })
    }

    /// A receiver, as in `map.keySet().iterator()`, and the object at the root of that.
    fn expression(&self, frame: &Frame, id: ir::Value) -> (String, String) {
        let Some(object) = held(frame, id).object else { return Default::default() };
        if let Op::Call(Dispatch::Virtual | Dispatch::Interface, method, arguments) = &frame.code.function[id].op
            && let (&[receiver], false) = (&arguments[..], self.is_users(method.class))
            && self.is_view(&object)
        {
            let (text, root) = self.expression(frame, receiver);
            return (self.label(&object).cloned().unwrap_or_else(|| format!("{text}.{}()", method.name)), root);
        }
        (self.object(&object), self.label(&object).cloned().unwrap_or_else(|| self.class_name(&object)))
    }

    /// Whether the library has made an object as a face of another, with a class that a program would not name.
    fn is_view(&self, object: &Object) -> bool {
        let class = object.shape.name;
        !self.is_users(class) && (class.contains('$') || known_as(self.program(), class, None) != class)
    }

    fn kind_of(&self, callee: MethodRef) -> CallKind {
        let MethodRef { class, name, .. } = callee;
        let is_in = |prefixes: &[&str]| prefixes.iter().any(|prefix| class.starts_with(prefix));
        if is_atomic(class) || is_in(&["java/lang/invoke/", "sun/misc/Unsafe", "jdk/internal/misc/Unsafe"]) {
            CallKind::Access
        } else if name.starts_with('<') || self.is_generated(class) {
            CallKind::Language
        } else if is_in(&["java/lang/StringB", "java/lang/AbstractStringB", "java/lang/Iterable"])
            || name == "arraycopy"
        {
            CallKind::Operation
        } else if is_in(&["java/lang/", "jfence/", "java/io/PrintStream"])
            || is_in(&["java/util/concurrent/locks/LockSupport", "java/util/concurrent/TimeUnit"])
        {
            CallKind::Language
        } else {
            CallKind::Operation
        }
    }
}

fn held(frame: &Frame, id: ir::Value) -> crate::check::machine::Datum {
    frame.values[id.as_u32() as usize].datum.clone()
}

fn is_in_loop(frame: &Frame) -> bool {
    let function = &frame.code.function;
    let unlocks = |&id: &ir::Value| match function[id].op {
        Op::Call(_, method, _) => method.name == "unlock",
        ref op => matches!(op, Op::Unlock(_)),
    };
    let (mut seen, mut pending) =
        (EntitySet::new(), function[frame.block].end.successors().collect::<Vec<ir::Block>>());
    while let Some(block) = pending.pop() {
        if !function[block].body.iter().any(unlocks) && seen.insert(block) {
            pending.extend(function[block].end.successors());
        }
    }
    seen.contains(frame.block)
}
