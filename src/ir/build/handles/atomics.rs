//! The methods of the `Atomic*` classes and the field updaters that are one access each.

use super::super::Purpose;
use super::super::builder::{Builder, Built};
use super::{Meaning, Operation};
use crate::classfile::{Flags, descriptor};
use crate::ir::{Basic, Check, FieldRef, Kind, MethodRef, Mode, Op, Place, Value};
use crate::name::{Name, name};
use crate::program::Resolved;

/// The end of its name, such as `Array`, and what it holds.
pub fn atomic_class(class: &str) -> Option<(&str, Basic)> {
    let rest = class.strip_prefix("java/util/concurrent/atomic/Atomic")?;
    let held =
        [("Boolean", Basic::Int), ("Integer", Basic::Int), ("Long", Basic::Long), ("Reference", Basic::Reference)];
    held.iter().find_map(|&(word, basic)| Some((rest.strip_prefix(word)?, basic)))
}

impl Builder<'_> {
    /// Says whether the instance method `named` is one, and if so builds it.
    pub fn atomic_access(
        &mut self,
        named: MethodRef,
        found: Option<Resolved<MethodRef>>,
        arguments: &[Value],
    ) -> Built<bool> {
        let class = found.map_or(named.class, |found| found.member.class);
        let Some((shape, basic)) = atomic_class(class.as_str()) else { return Ok(false) };
        let Some(operation) = Operation::of_atomic(&named.name) else { return Ok(false) };
        let fits = |coordinates: &[Kind]| operation.fits(&named.descriptor, coordinates, basic);
        let is_exact = self.purpose == Purpose::Listing || found.is_some_and(|found| found.flags.has(Flags::FINAL));
        let receiver = arguments[0];
        let values = &arguments[arguments.len().saturating_sub(operation.values())..];
        let place = match shape {
            "" if is_exact && fits(&[]) => {
                self.check(Check::NotNull(receiver))?;
                let descriptor = Name::new(basic.descriptor());
                Place::Field(receiver, FieldRef { class, name: name!("value"), descriptor })
            }
            "Array" if is_exact && fits(&[Kind::Int]) => self.atomic_element(class, receiver, arguments[1], basic)?,
            "FieldUpdater" if fits(&[Kind::Reference]) => match self.updated(receiver, arguments[1], values, basic)? {
                Some(place) => place,
                None => return Ok(false),
            },
            _ => return Ok(false),
        };
        let result = self.access(operation, place, values);
        self.stack.extend(result);
        Ok(true)
    }

    fn atomic_element(&mut self, class: Name, receiver: Value, index: Value, basic: Basic) -> Built<Place> {
        self.check(Check::NotNull(receiver))?;
        let field =
            FieldRef { class, name: name!("array"), descriptor: Name::new(&format!("[{}", basic.descriptor())) };
        let array = self.value(Op::Load(Place::Field(receiver, field), Mode::Final), Kind::Reference);
        self.check_element(array, index)?;
        Ok(Place::Element { array, index, basic })
    }

    /// `None` if the updater must find its field as the program runs.
    fn updated(&mut self, updater: Value, object: Value, values: &[Value], basic: Basic) -> Built<Option<Place>> {
        match self.meaning(updater) {
            Some(Meaning::Field { field, flags, holder }) if field.basic() == basic && !flags.has(Flags::STATIC) => {
                if Some(object) != self.this || !self.program.is_subtype(self.method.class, holder) {
                    self.cast(object, holder)?;
                }
                self.check(Check::NotNull(object))?;
                if let Some((&new, class)) = values.last().zip(descriptor::class_of(&field.descriptor)) {
                    self.cast(new, class)?;
                }
                Ok(Some(Place::Field(object, field)))
            }
            _ => Ok((self.purpose == Purpose::Listing).then(|| self.unnamed(Some(object), basic))),
        }
    }
}
