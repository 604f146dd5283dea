//! Checks, type tests and class initialisation.

use std::mem::offset_of;

use cranelift_codegen::cursor::Cursor;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I32, I64};
use cranelift_codegen::ir::{self as clif, InstBuilder, MemFlagsData};

use super::{Lowering, TRUSTED};
use crate::ir::{Check, Op, Value};
use crate::name::Name;
use crate::native::layout::{self, Header};
use crate::native::{Helper, Origin, Symbol, Trap};

/// For what never changes once the object is visible. It is not `can_move`: Cranelift would hoist
/// the load above the check for null.
const CONSTANT: MemFlagsData = TRUSTED.with_readonly();

impl Lowering<'_> {
    pub(super) fn check(&mut self, check: Check) {
        match check {
            Check::NotNull(value) => self.check_not_zero(value, Trap::NullPointer, Helper::NullPointer),
            Check::NonZero(value) => self.check_not_zero(value, Trap::DivisionByZero, Helper::DivisionByZero),
            Check::Bounds { index, length } => {
                let (index, length) = (self.get(index), self.get(length));
                let is_inside = self.cursor.ins().icmp(IntCC::UnsignedLessThan, index, length);
                self.unless(is_inside, |this, _| this.throw(Helper::OutOfBounds, &[index, length]));
            }
            Check::NotNegative(length) => {
                let length = self.get(length);
                let is_valid = self.cursor.ins().icmp_imm_s(IntCC::SignedGreaterThanOrEqual, length, 0);
                self.unless(is_valid, |this, _| this.throw(Helper::NegativeSize, &[length]));
            }
            // The check for null comes next, and its exception is the one that null would get.
            Check::Cast(object, class) if let Some(next) = self.next_check_for_null(object) => {
                let (block, position) = self.position;
                let own = Origin::Instruction(self.function[block].body[position]).location();
                self.cursor.set_srcloc(Origin::Instruction(next).location());
                self.check(Check::NotNull(object));
                self.cursor.set_srcloc(own);
                self.checked_early = Some(next);
                self.cast(self.condition(object), class);
            }
            Check::Cast(object, class) => self.unless_null(object, |this, object| this.cast(object, class)),
            Check::ArrayStore { array, value } => self.unless_null(value, |this, value| {
                let array = this.get(array);
                let subtypes = this.look_up(Symbol::Components, array);
                let passes = this.is_listed(subtypes, value);
                this.unless(passes, |this, _| this.throw(Helper::ArrayStore, &[value]));
            }),
        }
    }

    fn cast(&mut self, object: clif::Value, class: Name) {
        let passes = self.is_subtype(object, class);
        self.unless(passes, |this, _| {
            let class = this.number_of(class);
            this.throw(Helper::ClassCast, &[object, class]);
        });
    }

    /// The next instruction, if it checks this object for null and has no handler.
    fn next_check_for_null(&self, object: Value) -> Option<Value> {
        let (block, position) = self.position;
        let next = *self.function[block].body.get(position + 1)?;
        (self.function[next].op == Op::Check(Check::NotNull(object)) && self.function.tried(block) != Some(next))
            .then_some(next)
    }

    /// A trap cannot reach a handler in its own frame.
    fn check_not_zero(&mut self, value: Value, trap: Trap, helper: Helper) {
        let value = self.condition(value);
        if self.catch.is_none() && !self.task.machine.has_trapped(self.method) {
            self.cursor.ins().trapz(value, trap.code());
        } else {
            self.unless(value, |this, _| this.throw(helper, &[]));
        }
    }

    fn unless_null(&mut self, object: Value, check: impl FnOnce(&mut Self, clif::Value)) {
        let (object, done) = (self.get(object), self.new_block());
        self.continue_if(object, done, &[]);
        check(self, object);
        self.cursor.ins().jump(done, &[]);
        self.cursor.goto_bottom(done);
    }

    pub(super) fn array_length(&mut self, array: Value) -> clif::Value {
        let array = self.get(array);
        self.cursor.ins().load(I32, CONSTANT, array, layout::LENGTH as i32)
    }

    pub(super) fn class_of(&mut self, object: Value) -> clif::Value {
        let object = self.get(object);
        self.look_up(Symbol::Classes, object)
    }

    /// Null is tested as an object of class 0, which is a subtype of nothing, so that this needs no
    /// branch: the first entry of a table is zero, and serves as that object.
    pub(super) fn instance_of(&mut self, object: Value, class: Name) -> clif::Value {
        let (object, nothing) = (self.get(object), self.address(Symbol::Classes));
        let object = self.cursor.ins().select(object, object, nothing);
        self.is_subtype(object, class)
    }

    pub(super) fn is_exactly(&mut self, object: Value, class: Name) -> clif::Value {
        let object = self.get(object);
        self.has_number(object, self.task.machine.class(class).number)
    }

    fn has_number(&mut self, object: clif::Value, number: u16) -> clif::Value {
        let found = self.class_number(object);
        self.cursor.ins().icmp_imm_u(IntCC::Equal, found, i64::from(number))
    }

    fn is_subtype(&mut self, object: clif::Value, class: Name) -> clif::Value {
        let layout = self.task.machine.class(class);
        if layout.is_final {
            return self.has_number(object, layout.number);
        }
        let subtypes = self.address(Symbol::Subtypes(class));
        self.is_listed(subtypes, object)
    }

    pub(super) fn is_listed(&mut self, subtypes: clif::Value, object: clif::Value) -> clif::Value {
        let number = self.class_number(object);
        let entry = self.entry(subtypes, number, 1);
        self.cursor.ins().load(I8, TRUSTED, entry, 0)
    }

    pub(super) fn class_number(&mut self, object: clif::Value) -> clif::Value {
        self.cursor.ins().uload16(I64, CONSTANT, object, offset_of!(Header, class) as i32)
    }

    /// The entry for an object's class in a table of words.
    pub(super) fn look_up(&mut self, table: Symbol, object: clif::Value) -> clif::Value {
        let (table, number) = (self.address(table), self.class_number(object));
        let entry = self.entry(table, number, 8);
        self.cursor.ins().load(I64, TRUSTED, entry, 0)
    }

    pub(super) fn number_of(&mut self, class: Name) -> clif::Value {
        self.int(self.task.machine.class(class).number.into())
    }

    pub(super) fn initialise(&mut self, class: Name, helper: Helper) {
        if self.task.machine.class(class).is_initialised {
            return;
        }
        let slowly = |this: &mut Self| {
            let class = this.number_of(class);
            this.call_helper(helper, &[class]);
        };
        if !self.is_best() || self.is_cold {
            return slowly(self);
        }
        let flag = self.address(Symbol::Initialised(class));
        let is_initialised = self.cursor.ins().atomic_load(I8, TRUSTED, flag);
        self.unless(is_initialised, |this, next| {
            slowly(this);
            this.cursor.ins().jump(next, &[]);
        });
    }
}
