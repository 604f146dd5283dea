//! What the optimiser learns from the running program.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32, AtomicU64};

use rustc_hash::FxHashMap;

use crate::analysis::World;
use crate::ir::{Basic, Constant, FieldRef, Function, MethodRef};
use crate::name::{Name, name};
use crate::optimise::{Pass, Receivers, RunTime};
use crate::program::Program;
use crate::runtime::classes::Class;
use crate::runtime::memory::address;
use crate::runtime::object::Object;
use crate::runtime::vm;

/// One compilation's view, in which each method's profile is read once.
#[derive(Default)]
pub struct Running(RefCell<FxHashMap<MethodRef, Arc<Function>>>);

impl World for Running {
    fn program(&self) -> &Program {
        &vm().program
    }

    fn function(&self, reference: MethodRef) -> Option<Arc<Function>> {
        let method = vm().jit.method(reference);
        let mut function = method.function().clone().ok()??;
        let Some(profile) = method.profile.get() else { return Some(function) };
        let annotated = || {
            profile.annotate(Arc::make_mut(&mut function));
            function
        };
        Some(self.0.borrow_mut().entry(reference).or_insert_with(annotated).clone())
    }

    fn is_initialised(&self, class: Name) -> bool {
        vm().classes.loaded(class).is_some_and(|class| class.is_initialised())
            || !vm().program.needs_initialising(class)
    }
}

impl RunTime for Running {
    fn static_final(&self, field: FieldRef) -> Option<Constant> {
        let holder = || Object(address(vm().classes.get(field.class).static_field(field)));
        self.is_initialised(field.class).then(|| read(holder(), 0, field.basic()))
    }

    /// A field that still holds its default may belong to an object under construction.
    fn final_field(&self, object: u64, field: FieldRef) -> Option<Constant> {
        let object = Object(object as usize);
        Some(read(object, *object.class().shape.offsets.get(&field)?, field.basic())).filter(|it| it.bits() != Some(0))
    }

    fn array_length(&self, array: u64) -> Option<i32> {
        let array = Object(array as usize);
        array.element().map(|_| array.length() as i32)
    }

    fn receivers(&self, caller: MethodRef, bci: u32) -> Receivers {
        let method = vm().jit.method(caller);
        match (method.profile.get(), method.function()) {
            (Some(profile), Ok(Some(function))) => profile.receivers(function, bci),
            _ => Receivers::default(),
        }
    }

    fn allows_passes(&self) -> bool {
        vm().jit.passes.may_run()
    }

    fn note_pass(&self, pass: Pass, method: MethodRef) {
        vm().jit.passes.note(pass, method);
    }
}

/// An object that a final field holds stays alive for as long as the field's holder does.
fn read(holder: Object, offset: u32, basic: Basic) -> Constant {
    let bits = match basic {
        Basic::Boolean => holder.at::<AtomicU8>(offset).load(Relaxed).into(),
        Basic::Byte => holder.at::<AtomicU8>(offset).load(Relaxed) as i8 as u64,
        Basic::Char => holder.at::<AtomicU16>(offset).load(Relaxed).into(),
        Basic::Short => holder.at::<AtomicU16>(offset).load(Relaxed) as i16 as u64,
        Basic::Int | Basic::Float => holder.at::<AtomicU32>(offset).load(Relaxed).into(),
        Basic::Long | Basic::Double | Basic::Reference => holder.at::<AtomicU64>(offset).load(Relaxed),
    };
    match basic {
        Basic::Reference if bits != 0 => object(Object(bits as usize)),
        _ => Constant::from_bits(basic.kind(), bits),
    }
}

/// A `Class` object is given as its literal is, so that questions about it fold.
fn object(object: Object) -> Constant {
    let class = object.class().name;
    let mirrored =
        (class == name!("java/lang/Class")).then(|| Class::of_mirror(object)).filter(|it| it.primitive().is_none());
    mirrored.map_or(Constant::Object(object.word(), class), |mirrored| Constant::Class(mirrored.name))
}
