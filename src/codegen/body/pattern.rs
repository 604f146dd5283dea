//! Pattern matching (JLS 14.30.2), as plain tests and casts that need no bootstrap method.

use super::BodyGenerator;
use crate::classfile::{Condition, Constant, Instruction, Invoke, Kind};
use crate::codegen::assembler::{Label, Slot};
use crate::codegen::class::Variable;
use crate::name::{Name, name};
use crate::semantics::tree::{CaseLabel, Expression, Pattern, Switch};
use crate::semantics::{MethodId, MethodOrigin, Type};

impl<'a> BodyGenerator<'_, 'a> {
    /// Jumps to `target` if whether the operand matches is `when`.
    pub(super) fn pattern_test(&mut self, operand: &'a Expression, pattern: &Pattern, when: bool, target: Label) {
        let end = self.code.label();
        self.declare_bindings(pattern);
        self.scoped(|this| {
            this.expression(operand);
            let value = this.code.save();
            this.match_pattern(value, pattern, true, if when { end } else { target });
        });
        if when {
            self.code.goto(target);
        }
        self.code.bind(end);
    }

    /// Tries the labels in order on a value that is not null, and jumps to the case that applies.
    pub(super) fn try_labels(&mut self, switch: &'a Switch, value: Slot, starts: &[Label]) {
        for (case, &start) in switch.cases.iter().zip(starts) {
            let (matched, next_case) = (self.code.label(), self.code.label());
            for label in &case.labels {
                let next = self.code.label();
                match label {
                    CaseLabel::Default | CaseLabel::Constant(Constant::Null) => continue,
                    CaseLabel::Constant(constant) => self.match_constant(value, switch.selector.ty, constant, next),
                    &CaseLabel::Enum(constant) => {
                        // The test comes first so that no other value makes the enum initialise.
                        let class = self.symbols.field(constant).owner;
                        self.require_instance(value, self.symbols.class_name(class), next);
                        self.code.load(value);
                        self.code.emit(Instruction::GetStatic(self.field_reference(constant, class)));
                        self.code.branch_comparing(Condition::Ne, Kind::Reference, next);
                    }
                    CaseLabel::Pattern(pattern) => {
                        self.line(pattern.span);
                        self.declare_bindings(pattern);
                        self.scoped(|this| this.match_pattern(value, pattern, !pattern.is_unconditional, next));
                    }
                }
                self.code.goto(if case.guard.is_some() { matched } else { start });
                self.code.bind(next);
            }
            if let Some(guard) = &case.guard {
                self.code.goto(next_case);
                self.code.bind(matched);
                self.line(guard.span);
                self.branch(guard, true, start);
                self.code.bind(next_case);
            }
        }
    }

    /// Throws a `MatchException`, for the exception in `cause` if there is one.
    pub(super) fn throw_match_exception(&mut self, cause: Option<Slot>) {
        let class = name!("java/lang/MatchException");
        self.generator.require_release(21);
        self.code.allocate(class);
        match cause {
            Some(cause) => {
                self.code.load(cause);
                self.code.call(Invoke::Virtual, "java/lang/Throwable", "toString", "()Ljava/lang/String;");
                self.code.load(cause);
            }
            None => (0..2).for_each(|_| self.code.emit(Instruction::Const(Constant::Null))),
        }
        self.code.construct(class, name!("(Ljava/lang/String;Ljava/lang/Throwable;)V"));
        self.code.emit(Instruction::Throw);
    }

    fn declare_bindings(&mut self, pattern: &Pattern) {
        for binding in pattern.bindings() {
            self.declare(binding);
            self.bindings += 1;
        }
    }

    fn match_constant(&mut self, value: Slot, selector: Type, constant: &Constant, otherwise: Label) {
        self.code.load(value);
        if let Some(basic) = self.symbols.unboxed(selector) {
            self.code.unbox_value(basic.wrapper(), basic);
            self.code.emit(Instruction::Const(constant.clone()));
            self.code.branch_comparing(Condition::Ne, Kind::Int, otherwise);
        } else {
            self.code.emit(Instruction::Const(constant.clone()));
            self.code.call(Invoke::Virtual, "java/lang/String", "equals", "(Ljava/lang/Object;)Z");
            self.code.branch(Condition::Eq, Kind::Int, otherwise);
        }
    }

    fn match_pattern(&mut self, value: Slot, pattern: &Pattern, needs_test: bool, otherwise: Label) {
        if needs_test {
            self.require_instance(value, self.symbols.internal_name(pattern.ty), otherwise);
        }
        if let Some(binding) = pattern.binding {
            self.load_as(value, pattern.ty);
            self.code.store(self.slots[&Variable::Local(binding)]);
        }
        for component in pattern.components.iter().flatten() {
            self.scoped(|this| {
                this.load_as(value, pattern.ty);
                this.call_accessor(component.accessor);
                let part = this.code.save();
                this.match_pattern(part, &component.pattern, !component.pattern.is_unconditional, otherwise);
            });
        }
    }

    fn require_instance(&mut self, value: Slot, class: Name, otherwise: Label) {
        self.code.load(value);
        self.code.emit(Instruction::InstanceOf(class));
        self.code.branch(Condition::Eq, Kind::Int, otherwise);
    }

    fn load_as(&mut self, value: Slot, ty: Type) {
        self.code.load(value);
        if ty != Type::OBJECT && self.code.stack().last() != Some(&self.verification_type(ty)) && ty.is_reference() {
            self.code.emit(Instruction::CheckCast(self.symbols.internal_name(ty)));
        }
    }

    /// Whatever an accessor throws becomes a `MatchException`. An implicit one of this nest throws nothing.
    fn call_accessor(&mut self, accessor: MethodId) {
        let (symbols, symbol) = (self.symbols, self.symbols.method(accessor));
        let (invoke, method, interface) = self.target(accessor, Type::of(symbol.owner));
        let (guard, start) = (self.code.guard(), self.code.position());
        self.code.emit(Instruction::Invoke { invoke, method, interface });
        if matches!(symbol.origin, MethodOrigin::Accessor(_))
            && symbols.outermost(symbol.owner) == symbols.outermost(self.class)
        {
            return;
        }
        let (end, handler, after) = (self.code.position(), self.code.label(), self.code.label());
        self.code.goto(after);
        let throwable = name!("java/lang/Throwable");
        self.code.cover(&guard, (start, end), Some(throwable), handler, throwable);
        self.code.bind(handler);
        self.scoped(|this| {
            let cause = this.code.save();
            this.throw_match_exception(Some(cause));
        });
        self.code.bind(after);
    }
}
