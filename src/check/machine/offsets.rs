//! The offsets that `Unsafe` and variable handles use, as the checker's slots.
//!
//! Libraries compute an element's offset for themselves, so offsets count bytes, as on a JVM. Memory off
//! the heap is a `byte[]` whose number is the upper half of each address in it.

use super::access::Variable;
use super::interpreter::{Break, Interpreted, Interpreter};
use super::joins;
use super::thread::Stop;
use super::value::{Datum, Object, Value};
use crate::barriers::Form;
use crate::check::LimitKind;
use crate::ir::evaluate::convert;
use crate::ir::{Basic, Kind, MethodRef, Mode, Op, Place, Update};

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
    pub fn at_offset(&self, base: &Value, offset: &Value) -> Interpreted<Variable> {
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
        let mut variable = self.slot_of(holder, object.usage.joins.slot(slot as u32, self.machine.round))?;
        variable.address.add(&offset.reads);
        Ok(variable)
    }

    fn astray<T>(&self) -> Interpreted<T> {
        self.cut(LimitKind::BadCode, "an access through Unsafe lies outside every variable")
    }

    /// The variable that holds a slot, and if that is a joined one, how far up in it the byte is.
    fn around(&self, object: &Value, slot: u32) -> Interpreted<(Variable, Option<u32>)> {
        let holder = self.object(object)?.usage.joins.slot(slot, self.machine.round);
        Ok((self.slot_of(object, holder)?, joins::parts(holder).map(|(first, _)| (slot - first) * 8)))
    }

    /// A plain load for a copy, as the next is a store.
    pub fn load_slot(&mut self, object: &Value, slot: u32) -> Interpreted<Value> {
        let (variable, shift) = self.around(object, slot)?;
        let mut value = self.load(&variable)?;
        if let Some(shift) = shift {
            value.datum.bits = convert(Kind::Int, Basic::Byte, value.bits() >> shift & 0xFF);
        }
        Ok(value)
    }

    pub fn store_slot(&mut self, object: &Value, slot: u32, mut value: Value) -> Interpreted<()> {
        let (variable, shift) = self.around(object, slot)?;
        if let Some(shift) = shift {
            value.datum.bits = self.load(&variable)?.bits() & !(0xFF << shift) | (value.bits() & 0xFF) << shift;
        }
        self.store(&variable, value)
    }

    fn mixes_sizes<T>(&self) -> Interpreted<T> {
        self.cut(LimitKind::Unsupported, "one variable is accessed atomically in one size, and also in another")
    }

    /// What a variable holds that nothing has written: zero, or the bytes that it was joined from.
    pub fn joined(&self, variable: &Variable) -> Datum {
        let Some((first, basic)) = joins::parts(variable.slot) else { return Datum::ZERO };
        let byte = |slot| {
            [&self.thread.memory, &self.machine.heap]
                .iter()
                .find_map(|it| it.get(variable.holder.id, slot))
                .map_or(0, Value::bits)
        };
        let bits = (first..first + basic.size()).rev().fold(0, |bits, slot| bits << 8 | byte(slot) & 0xFF);
        Datum::of(if basic == Basic::Short { convert(Kind::Int, basic, bits) } else { bits })
    }

    /// The base and the offset of an access that may not be to one whole variable, and its type.
    fn by_offset(&self, op: &Op) -> Option<(Value, Value, Basic)> {
        match op.access()?.0 {
            Place::Offset { base, offset, basic } => Some((self.get(base).clone(), self.get(offset).clone(), basic)),
            Place::Element { array, index, basic: Basic::Byte } => {
                let (array, index) = (self.get(array), self.get(index));
                let (object, byte) = (array.datum.object.as_ref()?, index.bits() as u32);
                let offset = || Value::from(FIRST + index.bits()).depending_on(&index.reads);
                (object.usage.joins.slot(byte, self.machine.round) != byte)
                    .then(|| (array.clone(), offset(), Basic::Byte))
            }
            _ => None,
        }
    }

    /// The variable's type, if the access covers just that variable.
    fn whole(variable: &Variable, offset: &Value, basic: Basic) -> Option<Basic> {
        let is_aligned =
            |held: &Basic| variable.holder.shape.element.is_none() || offset.bits().is_multiple_of(held.size().into());
        let suits =
            |held: &Basic| held.size() == basic.size() && (*held == Basic::Reference) == (basic == Basic::Reference);
        variable.holder.shape.basic(variable.slot).filter(suits).filter(is_aligned)
    }

    /// Whether the instruction accesses part of a variable, or several, or one of another type.
    pub fn straddles(&self, op: &Op) -> Interpreted<bool> {
        let Some((base, offset, basic)) = self.by_offset(op) else { return Ok(false) };
        let held = Self::whole(&self.at_offset(&base, &offset)?, &offset, basic);
        Ok(held.is_none_or(|held| held != basic && !matches!(op, Op::Store(..))))
    }

    /// Leaves a plain one to `jfence.internal.Pieces`, which makes an access for each variable.
    pub fn access_in_pieces(&mut self, op: &Op, form: Form) -> Interpreted<Value> {
        let ((base, offset, basic), (_, mode)) = self.by_offset(op).zip(op.access()).expect("it straddles");
        let variable = Variable { mode, form, ..self.at_offset(&base, &offset)? };
        match (Self::whole(&variable, &offset, basic), op) {
            (Some(_), Op::Load(..)) => {
                let mut value = self.load(&variable)?;
                if basic.size() < 4 {
                    value.datum.bits = convert(Kind::Int, basic, value.bits());
                }
                return Ok(value);
            }
            (Some(_), &Op::Update(_, update, _)) if basic.size() >= 4 && !matches!(update, Update::Apply(..)) => {
                return self.update(&variable, update);
            }
            (Some(_), _) => return self.mixes_sizes(),
            (None, _) => {}
        }
        let element = variable.holder.shape.element.filter(|&it| it != Basic::Reference && basic != Basic::Reference);
        let Some((element, held)) = element.zip(variable.holder.shape.basic(variable.slot)) else {
            return self.mixes_sizes();
        };
        // Every CPU keeps an aligned access whole, which matters once threads share the bytes.
        let can_join = held == Basic::Byte && offset.bits().is_multiple_of(basic.size().into());
        if can_join && (mode != Mode::Plain || matches!(op, Op::Update(..)) || self.is_shared(&variable)) {
            self.join_bytes(&variable, basic)?;
        }
        // A piece that is a byte finds the joined variable around it.
        let piece = if basic.size() == 1 { held } else { element };
        let mut arguments = vec![base, offset.clone(), u64::from(piece.size()).into(), u64::from(basic.size()).into()];
        let (name, signature) = match *op {
            Op::Load(..) if mode == Mode::Plain => {
                arguments.push(matches!(basic, Basic::Byte | Basic::Short).into());
                ("load", "(Ljava/lang/Object;JIIZ)J")
            }
            Op::Store(_, value, _) if mode == Mode::Plain => {
                arguments.push(self.get(value).clone());
                ("store", "(Ljava/lang/Object;JIIJ)V")
            }
            _ => return self.mixes_sizes(),
        };
        self.call(MethodRef::new("jfence/internal/Pieces", name, signature), &arguments)
    }

    /// Returns only if it cannot. Otherwise the instruction runs again, in the next round if there are threads.
    fn join_bytes(&mut self, first: &Variable, basic: Basic) -> Interpreted<()> {
        let machine = self.machine;
        if !first.holder.usage.joins.join(first.slot, basic, if machine.is_alone { 0 } else { machine.round + 1 }) {
            return Ok(());
        }
        if machine.is_alone && first.holder.usage.joins.slot(first.slot, machine.round) != first.slot {
            return Err(Break::Jumped);
        }
        machine.outdate();
        Err(Break::Stop(Stop::Outdated))
    }
}
