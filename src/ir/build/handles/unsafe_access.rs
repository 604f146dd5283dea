//! The accesses and fences of `sun.misc.Unsafe` and `jdk.internal.misc.Unsafe`.

use super::super::Purpose;
use super::super::builder::Builder;
use super::super::intrinsics::fence;
use super::{Meaning, Operation};
use crate::classfile::{Flags, descriptor};
use crate::ir::{Basic, Block, Constant, Kind, MethodRef, Op, Place, Value};

impl Builder<'_> {
    pub(super) fn unsafe_access(&mut self, method: MethodRef, arguments: &[Value]) -> bool {
        if let Some(fence) = fence(&method.name).filter(|_| method.descriptor == "()V") {
            self.effect(Op::Fence(fence));
        } else if let Some((operation, basic)) = Operation::of_unsafe(&method.name) {
            let (place, values) = if operation.fits(&method.descriptor, &[Kind::Reference, Kind::Long], basic) {
                (self.at_offset(arguments[1], arguments[2], basic), &arguments[3..])
            } else if operation.fits(&method.descriptor, &[Kind::Long], basic) && self.purpose == Purpose::Listing {
                (self.unnamed(None, basic), &arguments[2..])
            } else if operation.fits(&method.descriptor, &[Kind::Long], basic) {
                (Place::Offset { base: self.constant(Constant::Null), offset: arguments[1], basic }, &arguments[2..])
            } else {
                return false;
            };
            let result = self.access(operation, place, values);
            self.stack.extend(result);
        } else {
            return false;
        }
        self.resolved_names.push(arguments[0]);
        true
    }

    fn at_offset(&mut self, base: Value, offset: Value, basic: Basic) -> Place {
        let is_listing = self.purpose == Purpose::Listing;
        let suits = |held: Basic| held == basic || (is_listing && held.kind() == basic.kind());
        match self.meaning(offset) {
            Some(Meaning::Field { field, flags, .. }) if suits(field.basic()) => {
                self.resolved_names.push(base);
                if flags.has(Flags::STATIC) { Place::Static(field) } else { Place::Field(base, field) }
            }
            _ if is_listing && self.is_declared_as_array(base) => {
                Place::Element { array: base, index: self.value(Op::Convert(Basic::Int, offset), Kind::Int), basic }
            }
            _ => Place::Offset { base, offset, basic },
        }
    }

    fn is_declared_as_array(&self, value: Value) -> bool {
        let declared = match &self.function[value].op {
            Op::Load(place, _) => place.field().map(|field| field.descriptor.as_str()),
            Op::Call(_, method, _) => Some(descriptor::result(&method.descriptor)),
            Op::NewArray(class, _) => Some(class.as_str()),
            _ => (self.function[Block::ENTRY].params.iter().filter(|&&param| Some(param) != self.this))
                .zip(descriptor::parameters(&self.method.descriptor))
                .find_map(|(&param, declared)| (param == value).then_some(declared)),
        };
        declared.is_some_and(|declared| declared.starts_with('['))
    }
}
