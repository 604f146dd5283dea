//! The offsets that `Unsafe` and variable handles use, as the checker's slots.
//!
//! Libraries compute an element's offset for themselves, so offsets count bytes, as on a JVM. Memory off
//! the heap is a `byte[]` whose number is the upper half of each address in it.

use super::access::Variable;
use super::interpreter::{Interpreter, Step};
use super::value::{Object, Value};
use crate::check::LimitKind;
use crate::ir::{Basic, MethodRef, Mode, Op, Place};

/// The offset of the first field or element.
const FIRST: u64 = 16;
const FIELD_BYTES: u64 = 8;

pub fn of_field(slot: u32) -> u64 {
    FIRST + u64::from(slot) * FIELD_BYTES
}

pub fn of_element(array: &Object, index: u64) -> u64 {
    FIRST + index * stride(array)
}

pub fn of_block(number: usize) -> u64 {
    (number as u64 + 1) << 32 | FIRST
}

fn stride(object: &Object) -> u64 {
    object.shape.element.map_or(FIELD_BYTES, |basic| basic.size().into())
}

impl Interpreter<'_> {
    /// The variable in which an offset lies.
    pub fn at_offset(&self, base: &Value, offset: &Value) -> Step<Variable> {
        let world = self.machine.world;
        let (holder, bytes) = match (base.bits(), offset.bits() >> 32) {
            (0, 0) => {
                let Some(field) = world.static_at(offset.bits()) else { return self.astray() };
                return Ok(Variable::plain(world.statics(field.class), world.classes.slot(field, true)));
            }
            (0, block) => match world.block(block as usize - 1) {
                Some(block) => (&block.into(), offset.bits() & 0xFFFF_FFFF),
                None => return self.astray(),
            },
            _ => (base, offset.bits()),
        };
        let object = self.object(holder)?;
        let slot = bytes.wrapping_sub(FIRST) / stride(&object);
        if slot >= u64::from(object.length).max(object.shape.fields.len() as u64) {
            return self.astray();
        }
        let mut variable = self.slot_of(holder, slot as u32)?;
        variable.address.add(&offset.reads);
        Ok(variable)
    }

    fn astray<T>(&self) -> Step<T> {
        self.cut(LimitKind::BadCode, "an access through Unsafe lies outside every variable")
    }

    /// Whether the instruction accesses part of an element, or several.
    pub fn straddles(&self, op: &Op) -> Step<bool> {
        let Some((Place::Offset { base, offset, basic }, _)) = op.access() else { return Ok(false) };
        let variable = self.at_offset(self.get(base), self.get(offset))?;
        let is_whole = |held: Basic| {
            let is_element = variable.holder.shape.element.is_some();
            held.size() == basic.size()
                && (held == Basic::Reference) == (basic == Basic::Reference)
                && (!is_element || self.get(offset).bits().is_multiple_of(held.size().into()))
        };
        Ok(!variable.holder.shape.basic(variable.slot).is_some_and(is_whole))
    }

    /// Leaves such an access to `jfence.internal.Pieces`, which makes one for each element.
    pub fn access_in_pieces(&mut self, op: &Op) -> Step<Value> {
        let Some((Place::Offset { base, offset, basic }, mode)) = op.access() else { unreachable!("it straddles") };
        let (base, offset) = (self.get(base).clone(), self.get(offset).clone());
        let held = self.at_offset(&base, &offset)?.holder.shape.element;
        let Some(held) = held.filter(|&held| held != Basic::Reference && basic != Basic::Reference) else {
            return self.cut(LimitKind::Unsupported, "Unsafe accesses a variable as one of another size");
        };
        let mut arguments = vec![base, offset, u64::from(held.size()).into(), u64::from(basic.size()).into()];
        let (name, signature) = match *op {
            Op::Load(..) if mode == Mode::Plain => {
                arguments.push(matches!(basic, Basic::Byte | Basic::Short).into());
                ("load", "(Ljava/lang/Object;JIIZ)J")
            }
            Op::Store(_, value, _) if mode == Mode::Plain => {
                arguments.push(self.get(value).clone());
                ("store", "(Ljava/lang/Object;JIIJ)V")
            }
            _ => {
                let cause = "an atomic or ordered access spans several elements of an array or buffer";
                return self.cut(LimitKind::Unsupported, cause);
            }
        };
        self.call(MethodRef::new("jfence/internal/Pieces", name, signature), &arguments)
    }
}
