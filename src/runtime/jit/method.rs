//! A method's code, and the words through which callers reach it.

use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;

use super::profile::Profile;
use crate::classfile::{ClassError, Flags};
use crate::ir::{Function, MethodRef};

use crate::name::name;
use crate::runtime::calls::{Action, Gate, support};
use crate::runtime::classes::{Class, MAX_CLASSES};
use crate::runtime::memory::{leak, table};
use crate::runtime::object::Outcome;
use crate::runtime::thread::Thread;
use crate::runtime::vm;

pub struct Method {
    pub reference: MethodRef,
    pub number: u32,
    /// Whether stack traces leave it out, as something that is not the program's or the library's.
    pub is_hidden: bool,
    /// Whether one of its checks has failed by a trap, which is too slow to happen often.
    pub has_trapped: AtomicBool,
    pub(super) profile: OnceLock<Profile>,
    class: OnceLock<&'static Class>,
    function: OnceLock<Result<Option<Arc<Function>>, ClassError>>,
    /// Whether it has been given code. It has none if it is abstract or native.
    has_code: OnceLock<bool>,
    code: AtomicUsize,
    is_final: AtomicBool,
    thunk: OnceLock<usize>,
    /// The gate and the entries of tables that must hold its code.
    slots: Mutex<Vec<&'static AtomicUsize>>,
}

impl Method {
    pub(super) fn new(reference: MethodRef, number: u32) -> Method {
        let MethodRef { class, name, .. } = reference;
        Method {
            reference,
            number,
            is_hidden: vm().program.is_hidden(class) || (class == "java/lang/Thread" && name == "enter"),
            profile: OnceLock::new(),

            class: OnceLock::new(),
            function: OnceLock::new(),
            has_code: OnceLock::new(),
            has_trapped: AtomicBool::new(false),
            code: AtomicUsize::new(0),
            is_final: AtomicBool::new(false),
            thunk: OnceLock::new(),
            slots: Mutex::default(),
        }
    }

    pub fn class(&self) -> &'static Class {
        self.class.get_or_init(|| vm().classes.get(self.reference.class))
    }

    /// Its IR as built.
    pub(super) fn function(&self) -> &Result<Option<Arc<Function>>, ClassError> {
        self.function.get_or_init(|| Ok(vm().jit.translator.function(self.reference)?.map(Arc::new)))
    }

    /// Its best code so far, which is compiled now if there is none.
    pub fn code(&'static self, thread: &Thread) -> Outcome<usize> {
        if *self.has_code.get_or_init(|| self.compile_first()) {
            return Ok(self.code.load(Acquire));
        }
        let maker = support!("missing", "(Ljava/lang/String;)Ljava/lang/Throwable;");
        Err(thread.exception_saying(maker, &vm().program.explain_native(self.reference)))
    }

    /// What a direct call of it is bound to.
    pub(super) fn entry(&'static self) -> usize {
        if self.is_final.load(Acquire) {
            return self.code.load(Acquire);
        }
        *self.thunk.get_or_init(|| {
            let (thunk, gate) = vm().jit.code.thunk(Gate::new(Action::Compile(self)), false);
            self.keep_in(&gate.code);
            thunk
        })
    }

    /// Sends later calls to this code. If it is final, it is never replaced.
    pub(super) fn install(&self, code: usize, is_final: bool) {
        let slots = self.slots.lock();
        self.code.store(code, Release);
        self.is_final.store(is_final, Release);
        slots.iter().for_each(|slot| slot.store(code, Release));
    }

    fn keep_in(&self, slot: &'static AtomicUsize) {
        let mut slots = self.slots.lock();
        slots.push(slot);
        if let code @ 1.. = self.code.load(Acquire) {
            slot.store(code, Release);
        }
    }
}

/// A method that virtual or interface calls name, with the code that it selects for each class.
pub struct Selector {
    resolved: MethodRef,
    /// [`Symbol::Dispatch`](crate::native::Symbol::Dispatch).
    pub(super) table: &'static [AtomicUsize],
}

impl Selector {
    pub(super) fn new(resolved: MethodRef) -> &'static Selector {
        let selector = leak(Selector { resolved, table: table(MAX_CLASSES) });
        // The verifier lets any object pass for an interface.
        let is_interface = vm().program.class(resolved.class).is_some_and(|class| class.is_interface());
        let receivers = if is_interface { name!("java/lang/Object") } else { resolved.class };
        vm().classes.fill(selector.table, receivers, vm().jit.code.thunk(Gate::new(Action::Select(selector)), false).0);
        selector
    }

    /// Fills in a class's entry, and gives its code.
    pub fn link(&self, thread: &Thread, class: &Class) -> Outcome<usize> {
        let program = &vm().program;
        let selected = (program.select(class.name, self.resolved)).filter(|selected| {
            !selected.flags.has(Flags::ABSTRACT) && program.is_subtype(class.name, self.resolved.class)
        });
        let Some(selected) = selected else {
            let maker = support!("abstractMethod", "(Ljava/lang/String;)Ljava/lang/Throwable;");
            let message = format!("{} does not implement {}", class.name.dotted(), self.resolved);
            return Err(thread.exception_saying(maker, &message));
        };
        let method = vm().jit.method(selected.member);
        let code = method.code(thread)?;
        method.keep_in(&self.table[usize::from(class.number)]);
        Ok(code)
    }
}
