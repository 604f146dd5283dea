//! Which final fields keep their values across any synchronisation.
//!
//! A constructor that lets `this` escape may hand the object to another thread, then write a final
//! field, then release. That thread's read after its acquire must see the write (JLS 17.4.5).

use rustc_hash::FxHashMap;

use crate::ir::{Block, Check, Dispatch, Function, MethodRef, Mode, Op, Place, Value};
use crate::name::{Name, name};
use crate::optimise::RunTime;
use crate::program::Origin;

#[derive(Default)]
pub struct Finals {
    /// Whether no constructor of each class lets `this` escape.
    is_contained: FxHashMap<Name, bool>,
}

impl Finals {
    /// Whether the variable has its last value before any other thread can read it.
    pub fn is_fixed(&mut self, world: &dyn RunTime, place: Place, mode: Mode) -> bool {
        match place {
            Place::Field(_, field) if is_written_once(place, mode) => {
                world.program().origin(field.class) == Some(Origin::Library) || self.is_contained(world, field.class)
            }
            _ => is_written_once(place, mode),
        }
    }

    fn is_contained(&mut self, world: &dyn RunTime, name: Name) -> bool {
        if let Some(&known) = self.is_contained.get(&name) {
            return known;
        }
        // A constructor may call another of its own class, which is looked at here too.
        self.is_contained.insert(name, true);
        let is_contained = world.program().class(name).is_some_and(|class| {
            let mut constructors = class.methods.iter().filter(|method| method.name == name!("<init>"));
            constructors.all(|it| world.function(it.reference(name)).is_some_and(|it| self.keeps_this(world, &it)))
        });
        self.is_contained.insert(name, is_contained);
        is_contained
    }

    fn keeps_this(&mut self, world: &dyn RunTime, constructor: &Function) -> bool {
        let this = constructor[Block::ENTRY].params[0];
        let keeps = |value: Value| match constructor[value].op {
            Op::Load(..) | Op::Freeze(_) | Op::Check(Check::NotNull(_)) | Op::Compare(..) => true,
            Op::Store(_, stored, _) => stored != this,
            Op::Call(Dispatch::Direct, MethodRef { class, name, .. }, ref arguments)
                if name == name!("<init>") && arguments[0] == this =>
            {
                !arguments[1..].contains(&this) && self.is_contained(world, class)
            }
            ref op => !op.operands().contains(&this),
        };
        constructor.blocks.values().all(|block| block.end.operands().all(|operand| operand != this))
            && constructor.instructions().all(keeps)
    }
}

/// Whether only a constructor or an initialiser writes the variable. The standard streams are excepted (JLS 17.5.4).
pub fn is_written_once(place: Place, mode: Mode) -> bool {
    mode == Mode::Final && place.field().is_some_and(|field| field.class != name!("java/lang/System"))
}
