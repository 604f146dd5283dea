//! The addresses and layouts that compiled code is given.

use std::sync::atomic::Ordering::Relaxed;

use crate::ir::{FieldRef, MethodRef};
use crate::name::Name;
use crate::native::{Callee, ClassLayout, Machine, Symbol};
use crate::program::native::Calling;
use crate::runtime::calls::{Action, Gate, Service};
use crate::runtime::memory::address;
use crate::runtime::natives::Implementation;
use crate::runtime::{Vm, helpers, natives, vm};

/// The machine that is running.
pub struct Live;

impl Machine for Live {
    fn field_offset(&self, field: FieldRef) -> u32 {
        vm().classes.get(field.class).shape.offsets[&field]
    }

    fn class(&self, name: Name) -> ClassLayout {
        let class = vm().classes.get(name);
        let (number, size, is_final) = (class.number, class.shape.size, class.is_final);
        ClassLayout { number, size, is_final, is_initialised: class.is_initialised() }
    }

    fn has_relays(&self) -> bool {
        true
    }

    fn has_trapped(&self, method: MethodRef) -> bool {
        vm().jit.method(method).has_trapped.load(Relaxed)
    }

    fn address(&self, symbol: Symbol) -> u64 {
        let Vm { classes, strings, jit, .. } = vm();
        (match symbol {
            Symbol::Static(field) => address(classes.get(field.class).static_field(field)),
            Symbol::String(text) => strings.literal(text).0,
            Symbol::Class(class) => classes.get(class).mirror.0,
            Symbol::Initialised(class) => address(&classes.get(class).initialisation.is_done),
            Symbol::Dispatch(method) => address(jit.selector(method).table),
            Symbol::Subtypes(class) => address(classes.get(class).subtypes()),
            Symbol::Classes => address(classes.mirrors),
            Symbol::Unbiased => address(classes.unbiased),
            Symbol::Components => address(classes.components),
        }) as u64
    }
}

/// An address in the code space that leads to the callee.
pub fn entry(callee: Callee) -> usize {
    let jit = &vm().jit;
    let serving = |service: Service| jit.code.thunk(Gate::new(Action::Serve(service)), true).0;
    let calling = |function: usize| {
        let gate = Gate::new(Action::Serve(|_, _| unreachable!("the gate leads to a C function")));
        gate.code.store(function, Relaxed);
        jit.code.thunk(gate, false).0
    };
    let once = |make: &dyn Fn() -> usize| *jit.thunks.lock().entry(callee).or_insert_with(make);
    match callee {
        Callee::Method(method) => jit.method(method).entry(),
        Callee::Helper(helper) => once(&|| serving(helpers::service(helper))),
        Callee::Pure(function) => once(&|| calling(function.code() as usize)),
        Callee::Attempt(native) => once(&|| calling(natives::attempt(native))),
        Callee::Relay(relay) => once(&|| super::compile::relay(relay)),
        Callee::Remainder => once(&|| calling(helpers::remainder as *const () as usize)),
        Callee::Native(native) => once(&|| {
            let implementation = natives::implementation(native);
            assert_eq!(
                matches!(implementation, Implementation::Leaf(_)),
                native.calling() == Calling::Leaf,
                "{callee}"
            );
            match implementation {
                Implementation::Leaf(function) => calling(function as usize),
                Implementation::Service(service) => serving(service),
                Implementation::Reflect(question) => jit.code.thunk(Gate::new(Action::Reflect(question)), true).0,
            }
        }),
    }
}
