//! Switch statements and switch expressions (JLS 14.11, 15.28).

use std::collections::BTreeMap;

use super::BodyGenerator;
use super::exits::Exit;
use crate::classfile::{Basic, Condition, Constant, Instruction, Invoke, JavaString, Kind};
use crate::codegen::assembler::{Label, Slot};
use crate::codegen::walk::Node;
use crate::name::{Name, name};
use crate::semantics::tree::{CaseLabel, StatementKind, Switch};
use crate::semantics::{ClassId, FieldId, Type};

impl<'a> BodyGenerator<'_, 'a> {
    pub(super) fn switch_statement(&mut self, switch: &'a Switch) {
        let end = self.code.label();
        self.within(Exit::Break(switch.label), end, |this| {
            if switch.is_enhanced {
                this.exhaustive_cases(switch, Some(end))
            } else {
                this.scoped(|this| this.cases(switch, end, end))
            }
        });
        self.code.bind(end);
    }

    pub(super) fn switch_value(&mut self, switch: &'a Switch, ty: Type) {
        self.scoped(|this| {
            let (operands, end) = (this.save_operands(switch), this.code.label());
            let yielded = this.verification_type(ty);
            let outer = std::mem::replace(&mut this.yielded, yielded);
            this.within(Exit::Yield, end, |this| this.exhaustive_cases(switch, None));
            this.yielded = outer;
            this.code.bind(end);
            if !operands.is_empty() {
                let value = this.code.save();
                this.restore_operands(&operands);
                this.code.load(value);
            }
        });
    }

    /// Each `yield` branches by itself, since a variable may be assigned only when it yields true.
    pub(super) fn switch_branch(&mut self, switch: &'a Switch, when: bool, target: Label) {
        self.scoped(|this| {
            let (operands, taken, not_taken) = (this.save_operands(switch), this.code.label(), this.code.label());
            this.within(Exit::Decide(when), taken, |this| {
                this.within(Exit::Decide(!when), not_taken, |this| this.exhaustive_cases(switch, None));
            });
            this.code.bind(taken);
            this.restore_operands(&operands);
            this.code.goto(target);
            this.code.bind(not_taken);
            this.restore_operands(&operands);
        });
    }

    /// An exception empties the stack, so operands wait in locals if the switch might catch one.
    fn save_operands(&mut self, switch: &'a Switch) -> Vec<Slot> {
        let mut has_try = false;
        let guards = switch.cases.iter().flat_map(|case| &case.guard).map(Node::Expression);
        let parts = switch.cases.iter().flat_map(|case| &case.body).map(Node::Statement).chain(guards);
        for part in parts.filter(|_| !self.code.stack().is_empty()) {
            part.descend(&mut |node| {
                has_try |= matches!(node, Node::Statement(inner) if matches!(inner.kind, StatementKind::Try(_)));
            });
        }
        let count = if has_try { self.code.stack().len() } else { 0 };
        (0..count).map(|_| self.code.save()).collect()
    }

    fn restore_operands(&mut self, operands: &[Slot]) {
        operands.iter().rev().for_each(|&operand| self.code.load(operand));
    }

    /// With no default, what matches nothing is a null component, or of a class or constant that has been added since.
    /// `end` is that of a statement.
    fn exhaustive_cases(&mut self, switch: &'a Switch, end: Option<Label>) {
        let (unmatched, error) = (self.code.label(), name!("java/lang/IncompatibleClassChangeError"));
        self.scoped(|this| this.cases(switch, unmatched, end.unwrap_or(unmatched)));
        end.into_iter().for_each(|end| self.code.goto(end));
        self.code.bind(unmatched);
        self.line(switch.selector.span);
        if self.code.is_reachable() && (switch.is_enhanced || self.symbols.release() >= Some(21)) {
            return self.throw_match_exception(None);
        }
        self.code.allocate(error);
        self.code.construct(error, name!("()V"));
        self.code.emit(Instruction::Throw);
    }

    fn cases(&mut self, switch: &'a Switch, unmatched: Label, end: Label) {
        let starts: Vec<Label> = switch.cases.iter().map(|_| self.code.label()).collect();
        self.dispatch(switch, &starts, unmatched);
        for (case, &start) in switch.cases.iter().zip(&starts) {
            self.code.bind(start);
            if case.is_rule {
                self.statements(&case.body);
                self.code.goto(end);
            } else {
                self.spaced(&case.body);
            }
        }
    }

    fn dispatch(&mut self, switch: &'a Switch, starts: &[Label], mut default: Label) {
        let (mut numbers, mut strings, mut constants) = (Vec::new(), Vec::new(), Vec::new());
        let (mut null, mut has_pattern) = (None, false);
        for (case, &start) in switch.cases.iter().zip(starts) {
            for label in &case.labels {
                match label {
                    CaseLabel::Constant(Constant::Int(number)) => numbers.push((*number, start)),
                    CaseLabel::Constant(Constant::String(text)) => strings.push((text, start)),
                    CaseLabel::Constant(_) => null = Some(start),
                    CaseLabel::Enum(constant) => constants.push((*constant, start)),
                    CaseLabel::Pattern(_) => has_pattern = true,
                    CaseLabel::Default => default = start,
                }
            }
        }
        let value = switch.is_enhanced.then(|| self.present_selector(switch, null));
        let select = |this: &mut Self| match value {
            Some(value) => this.code.load(value),
            None => this.expression(&switch.selector),
        };
        let ty = self.symbols.erasure(switch.selector.ty);
        let enumeration = ty.class().filter(|&class| self.generator.is_enum(class));
        match (value, enumeration, self.symbols.unboxed(ty)) {
            (_, Some(enumeration), _) if !has_pattern => {
                numbers = self.enum_selector(switch, select, enumeration, &constants)
            }
            (Some(value), ..) if has_pattern || (numbers.is_empty() && strings.is_empty()) => {
                self.try_labels(switch, value, starts);
                return self.code.goto(default);
            }
            (.., Some(basic)) => {
                select(self);
                if ty.is_reference() {
                    self.code.unbox_value(basic.wrapper(), basic);
                }
            }
            _ => {
                select(self);
                return self.scoped(|this| this.dispatch_string(&strings, default));
            }
        }
        self.code.switch(&numbers, default);
    }

    /// Saves the selector's value. If that is null, jumps to `null` or throws.
    fn present_selector(&mut self, switch: &'a Switch, null: Option<Label>) -> Slot {
        let Some(null) = null else {
            self.non_null(&switch.selector);
            return self.code.save();
        };
        self.expression(&switch.selector);
        let value = self.code.save();
        self.code.load(value);
        self.code.branch(Condition::Eq, Kind::Reference, null);
        value
    }

    /// Leaves a number for the selector's constant, and gives each case's number.
    fn enum_selector(
        &mut self,
        switch: &'a Switch,
        select: impl FnOnce(&mut Self),
        class: ClassId,
        cases: &[(FieldId, Label)],
    ) -> Vec<(i32, Label)> {
        let symbols = self.symbols;
        let uses_map = !self.generator.is_library();
        let numbers = if uses_map {
            let names: Vec<Name> = cases.iter().map(|case| symbols.field(case.0).name).collect();
            let (map, numbers) = self.generator.switch_map(class, &names, self.file.line(switch.selector.span));
            self.code.emit(Instruction::GetStatic(map));
            numbers
        } else {
            cases
                .iter()
                .map(|case| symbols.enum_constants(class).take_while(|&field| field != case.0).count() as i32)
                .collect()
        };
        select(self);
        self.code.call(Invoke::Virtual, &symbols.class_name(class), "ordinal", "()I");
        if uses_map {
            self.code.emit(Instruction::ArrayLoad(Basic::Int));
        }
        numbers.into_iter().zip(cases.iter().map(|case| case.1)).collect()
    }

    /// Switches on the hash code of the string on the stack, and then compares.
    fn dispatch_string(&mut self, cases: &[(&JavaString, Label)], default: Label) {
        let mut buckets: BTreeMap<i32, Vec<_>> = BTreeMap::new();
        for &(text, start) in cases {
            let hash = text.0.iter().fold(0_i32, |hash, &unit| hash.wrapping_mul(31).wrapping_add(unit.into()));
            buckets.entry(hash).or_default().push((text, start));
        }
        let hashes: Vec<(i32, Label)> = buckets.keys().map(|&hash| (hash, self.code.label())).collect();
        let selector = self.code.save();
        self.code.load(selector);
        self.code.call(Invoke::Virtual, "java/lang/String", "hashCode", "()I");
        self.code.switch(&hashes, default);
        for (bucket, (_, label)) in buckets.into_values().zip(hashes) {
            self.code.bind(label);
            for (text, start) in bucket {
                self.code.load(selector);
                self.code.emit(Instruction::Const(Constant::String(text.clone())));
                self.code.call(Invoke::Virtual, "java/lang/String", "equals", "(Ljava/lang/Object;)Z");
                self.code.branch(Condition::Ne, Kind::Int, start);
            }
            self.code.goto(default);
        }
    }
}
