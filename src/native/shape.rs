//! Where the fields of a class's instances lie.

use std::cmp::Reverse;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::layout::{FIELDS, THREAD_STATE};
use crate::classfile::Flags;
use crate::ir::FieldRef;
use crate::name::{Name, name};
use crate::program::Program;

pub struct Shape {
    /// In bytes, header included.
    pub size: u32,
    /// Of every instance field, inherited ones too.
    pub offsets: FxHashMap<FieldRef, u32>,
}

impl Shape {
    pub const EMPTY: Shape = Shape { size: FIELDS, offsets: FxHashMap::with_hasher(FxBuildHasher) };

    /// A class's fields all follow those of its superclass, so padding by inheritance works.
    pub fn of(program: &Program, class: Name) -> Shape {
        let mut shape = Shape::EMPTY;
        let classes: Vec<_> = program.superclasses(class).collect();
        for class in classes.iter().rev() {
            if class.name == name!("java/lang/Thread") {
                shape.size += THREAD_STATE;
            }
            let fields = class.fields.iter().filter(|field| !field.flags.has(Flags::STATIC));
            shape.append(fields.map(|field| field.reference(class.name)).collect());
        }
        shape
    }

    /// Widest first, but for those that fill the gap which the superclass left.
    fn append(&mut self, mut fields: Vec<FieldRef>) {
        fields.sort_by_key(|field| Reverse(field.basic().size()));
        while !self.size.is_multiple_of(8)
            && let Some(index) = fields.iter().position(|field| self.size.is_multiple_of(field.basic().size()))
        {
            self.place(fields.remove(index));
        }
        fields.into_iter().for_each(|field| self.place(field));
    }

    fn place(&mut self, field: FieldRef) {
        let offset = self.size.next_multiple_of(field.basic().size());
        self.offsets.insert(field, offset);
        self.size = offset + field.basic().size();
    }
}
