//! `SwitchBootstraps`: the position of the first label, from a given one, that a value matches.

use crate::classfile::{Basic, Condition, Constant, Dynamic, Instruction, Invoke, Kind, MethodHandle, descriptor};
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
            Constant::Dynamic(constant) => {
                let (class, name) = enum_constant(constant)?;
                require_instance(code, value, class, next);
                require_text(code, value, name, true, next);
            }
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

/// The class and the name in `EnumDesc.of(ClassDesc.of(class), name)`, the label for a qualified enum constant.
fn enum_constant(label: &Dynamic) -> Option<(Name, &Constant)> {
    let [Constant::Dynamic(class), name @ Constant::String(_)] = arguments_of(label, "java/lang/Enum$EnumDesc")? else {
        return None;
    };
    let [Constant::String(class)] = arguments_of(class, "java/lang/constant/ClassDesc")? else { return None };
    let class = class.to_string().replace('.', "/");
    descriptor::is_class_name(&class).then(|| (Name::new(&class), name))
}

/// Those that `constant` passes to the method `of` in `class`, if that is how it is computed.
fn arguments_of<'a>(constant: &'a Dynamic, class: &str) -> Option<&'a [Constant]> {
    let is = |handle: &MethodHandle, class: &str, name: &str| matches!(handle, MethodHandle::Invoke { method, .. } if method.class == class && method.name == name);
    let [Constant::MethodHandle(factory), arguments @ ..] = &constant.arguments[..] else { return None };
    (is(&constant.bootstrap, "java/lang/invoke/ConstantBootstraps", "invoke") && is(factory, class, "of"))
        .then_some(arguments)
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
        code.emit(Instruction::CheckCast("java/lang/Enum".into()));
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
