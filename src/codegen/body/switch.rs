//! Switch statements and switch expressions (JLS 14.11, 15.28).

use std::collections::BTreeMap;

use super::BodyGenerator;
use super::exits::Exit;
use crate::classfile::{Basic, Condition, Constant, Flags, Instruction, Invoke, JavaString, Kind};
use crate::codegen::assembler::{Label, Slot};
use crate::codegen::walk::Node;
use crate::name::{Name, name};
use crate::semantics::tree::{CaseLabel, StatementKind, Switch};
use crate::semantics::{ClassId, FieldId, Type};

impl<'a> BodyGenerator<'_, 'a> {
    pub(super) fn switch_statement(&mut self, switch: &'a Switch) {
        let end = self.code.label();
        self.within(Exit::Break(switch.label), end, |this| this.scoped(|this| this.cases(switch, end)));
        self.code.bind(end);
    }

    pub(super) fn switch_value(&mut self, switch: &'a Switch, ty: Type) {
        self.scoped(|this| {
            let (operands, end) = (this.save_operands(switch), this.code.label());
            let yielded = this.verification_type(ty);
            let outer = std::mem::replace(&mut this.yielded, yielded);
            this.within(Exit::Yield, end, |this| this.exhaustive_cases(switch));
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
                this.within(Exit::Decide(!when), not_taken, |this| this.exhaustive_cases(switch));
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
        for statement in switch.cases.iter().flat_map(|case| &case.body).filter(|_| !self.code.stack().is_empty()) {
            Node::Statement(statement).descend(&mut |node| {
                has_try |= matches!(node, Node::Statement(inner) if matches!(inner.kind, StatementKind::Try(_)));
            });
        }
        let count = if has_try { self.code.stack().len() } else { 0 };
        (0..count).map(|_| self.code.save()).collect()
    }

    fn restore_operands(&mut self, operands: &[Slot]) {
        operands.iter().rev().for_each(|&operand| self.code.load(operand));
    }

    /// With no default, only an enum that has gained a constant since compilation can match nothing.
    fn exhaustive_cases(&mut self, switch: &'a Switch) {
        let (unmatched, error) = (self.code.label(), name!("java/lang/IncompatibleClassChangeError"));
        self.scoped(|this| this.cases(switch, unmatched));
        self.code.bind(unmatched);
        self.line(switch.selector.span);
        self.code.allocate(error);
        self.code.construct(error, name!("()V"));
        self.code.emit(Instruction::Throw);
    }

    fn cases(&mut self, switch: &'a Switch, end: Label) {
        let starts: Vec<Label> = switch.cases.iter().map(|_| self.code.label()).collect();
        self.dispatch(switch, &starts, end);
        for (case, &start) in switch.cases.iter().zip(&starts) {
            self.code.bind(start);
            self.statements(&case.body);
            if case.is_rule {
                self.code.goto(end);
            }
        }
    }

    fn dispatch(&mut self, switch: &'a Switch, starts: &[Label], mut default: Label) {
        let (mut numbers, mut strings, mut constants) = (Vec::new(), Vec::new(), Vec::new());
        for (case, &start) in switch.cases.iter().zip(starts) {
            for label in &case.labels {
                match label {
                    CaseLabel::Constant(Constant::Int(number)) => numbers.push((*number, start)),
                    CaseLabel::Constant(Constant::String(text)) => strings.push((text, start)),
                    CaseLabel::Constant(_) => unreachable!("a case constant is an int or a string"),
                    CaseLabel::Enum(constant) => constants.push((*constant, start)),
                    CaseLabel::Default => default = start,
                }
            }
        }
        match self.symbols.erasure(switch.selector.ty).class() {
            Some(ClassId::STRING) => {
                self.expression(&switch.selector);
                return self.scoped(|this| this.dispatch_string(&strings, default));
            }
            Some(enumeration) => numbers = self.enum_selector(switch, enumeration, &constants),
            None => self.expression(&switch.selector),
        }
        self.code.switch(&numbers, default);
    }

    /// Leaves a number for the selector's constant, and gives each case's number.
    fn enum_selector(&mut self, switch: &'a Switch, class: ClassId, cases: &[(FieldId, Label)]) -> Vec<(i32, Label)> {
        let symbols = self.symbols;
        let uses_map = !self.generator.is_library();
        let numbers = if uses_map {
            let names: Vec<Name> = cases.iter().map(|case| symbols.field(case.0).name).collect();
            let (map, numbers) = self.generator.switch_map(class, &names, self.file.line(switch.selector.span));
            self.code.emit(Instruction::GetStatic(map));
            numbers
        } else {
            let constants = symbols.fields(class).iter().filter(|&&field| symbols.field(field).flags.has(Flags::ENUM));
            cases.iter().map(|case| constants.clone().take_while(|&&field| field != case.0).count() as i32).collect()
        };
        self.expression(&switch.selector);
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
