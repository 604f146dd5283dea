//! `SwitchBootstraps`: the position of the first label, from a given one, that a value matches.

use crate::classfile::{Basic, Condition, Constant, Dynamic, Instruction, Invoke, Kind};
use crate::codegen::assembler::{Assembler, Label, Slot};
use crate::name::Name;

/// With `by_name`, a string label stands for the enum constant of that name.
pub fn link(site: &Dynamic, by_name: bool, code: &mut Assembler) -> Option<()> {
    let &[value, restart] = code.parameters() else { return None };
    let present = code.label();
    code.load(value);
    code.branch(Condition::Ne, Kind::Reference, present);
    code.int(-1);
    code.return_result();
    code.bind(present);
    for (position, label) in (0..).zip(&site.arguments) {
        let next = code.label();
        code.load(restart);
        code.int(position);
        code.branch_comparing(Condition::Gt, Kind::Int, next);
        match label {
            Constant::Class(class) => require_instance(code, value, *class, next),
            Constant::String(_) => require_text(code, value, label, by_name, next),
            Constant::Int(number) => require_number(code, value, *number, next),
            _ => return None,
        }
        code.int(position);
        code.return_result();
        code.bind(next);
    }
    code.int(site.arguments.len() as i32);
    code.return_result();
    Some(())
}

fn require_instance(code: &mut Assembler, value: Slot, class: Name, otherwise: Label) {
    code.load(value);
    code.emit(Instruction::InstanceOf(class));
    code.branch(Condition::Eq, Kind::Int, otherwise);
}

fn require_text(code: &mut Assembler, value: Slot, text: &Constant, by_name: bool, otherwise: Label) {
    code.emit(Instruction::Const(text.clone()));
    code.load(value);
    if by_name {
        code.call(Invoke::Virtual, "java/lang/Enum", "name", "()Ljava/lang/String;");
    }
    code.call(Invoke::Virtual, "java/lang/String", "equals", "(Ljava/lang/Object;)Z");
    code.branch(Condition::Eq, Kind::Int, otherwise);
}

fn require_number(code: &mut Assembler, value: Slot, number: i32, otherwise: Label) {
    let equal = code.label();
    for (class, primitive) in [("java/lang/Number", Basic::Int), ("java/lang/Character", Basic::Char)] {
        let other_class = code.label();
        require_instance(code, value, class.into(), other_class);
        code.load(value);
        code.emit(Instruction::CheckCast(class.into()));
        code.unbox_value(class, primitive);
        code.int(number);
        code.branch_comparing(Condition::Eq, Kind::Int, equal);
        code.bind(other_class);
    }
    code.goto(otherwise);
    code.bind(equal);
}
