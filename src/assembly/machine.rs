//! Layouts and addresses for code that is only to be read.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::classfile::Flags;
use crate::ir::FieldRef;
use crate::name::Name;
use crate::native::{ClassLayout, Machine, Symbol, layout};
use crate::program::Program;

pub struct Imaginary<'a> {
    program: &'a Program,
    /// Distinct things get distinct numbers, or Cranelift would merge their accesses.
    numbers: RefCell<FxHashMap<String, u32>>,
}

const SLOT: u32 = 8;

impl<'a> Imaginary<'a> {
    pub fn new(program: &'a Program) -> Imaginary<'a> {
        Imaginary { program, numbers: RefCell::default() }
    }

    fn number(&self, thing: String) -> u32 {
        let mut numbers = self.numbers.borrow_mut();
        let next = numbers.len() as u32 + 1;
        *numbers.entry(thing).or_insert(next)
    }

    /// Those of its superclasses first.
    fn fields(&self, class: Name) -> Vec<FieldRef> {
        let mut fields = Vec::new();
        for class in self.program.superclasses(class) {
            let own = class.fields.iter().rev().filter(|field| !field.flags.has(Flags::STATIC));
            fields.extend(own.map(|field| field.reference(class.name)));
        }
        fields.reverse();
        fields
    }
}

impl Machine for Imaginary<'_> {
    fn field_offset(&self, field: FieldRef) -> u32 {
        let fields = self.fields(field.class);
        let unknown = || fields.len() + self.number(field.to_string()) as usize;
        layout::FIELDS + SLOT * fields.iter().position(|&known| known == field).unwrap_or_else(unknown) as u32
    }

    fn class(&self, name: Name) -> ClassLayout {
        ClassLayout {
            number: self.number(name.to_string()) as u16,
            size: (layout::FIELDS + SLOT * self.fields(name).len() as u32).max(layout::MIN_SIZE),
            is_final: self.program.class(name).is_some_and(|class| class.flags.has(Flags::FINAL)),
            // As in a program that has warmed up.
            is_initialised: true,
        }
    }

    fn address(&self, symbol: Symbol) -> u64 {
        0x1000_0000 + u64::from(self.number(format!("{symbol:?}"))) * 0x1000
    }
}
