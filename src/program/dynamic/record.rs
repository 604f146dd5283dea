//! `ObjectMethods`: the `toString`, `hashCode` and `equals` of a record.

use super::concatenation::{self, Piece};
use crate::classfile::{
    Arithmetic, Basic, Class, Condition, Constant, Dynamic, FieldRef, Instruction, Invoke, Kind, MethodHandle,
};
use crate::codegen::assembler::{Assembler, Slot};
use crate::name::Name;

pub fn link(site: &Dynamic, caller: &Class, code: &mut Assembler) -> Option<()> {
    let [Constant::Class(record), Constant::String(names), getters @ ..] = &site.arguments[..] else { return None };
    let field = |getter: &Constant| match getter {
        Constant::MethodHandle(handle) if let MethodHandle::GetField(field) = **handle => Some(field),
        _ => None,
    };
    let fields = getters.iter().map(field).collect::<Option<Vec<_>>>()?;
    match (site.name.as_str(), code.parameters()) {
        ("toString", &[this]) => {
            let pieces = describe(code, this, simple_name(*record, caller), &names.to_string(), &fields);
            return concatenation::return_joined(site, pieces, code);
        }
        ("hashCode", &[this]) => hash(code, this, &fields),
        ("equals", &[this, other]) => compare(code, *record, [this, other], &fields),
        _ => return None,
    }
    Some(())
}

fn simple_name(record: Name, caller: &Class) -> &'static str {
    match caller.inner_classes.iter().find(|entry| entry.inner == record).and_then(|entry| entry.simple_name) {
        Some(name) => name.as_str(),
        None => record.as_str().rsplit('/').next().unwrap_or_default(),
    }
}

fn describe(code: &mut Assembler, this: Slot, record: &str, names: &str, fields: &[FieldRef]) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut before = format!("{record}[");
    for (position, (name, &field)) in names.split(';').zip(fields).enumerate() {
        let separator = if position == 0 { "" } else { ", " };
        pieces.push(Piece::Text(format!("{before}{separator}{name}=").encode_utf16().collect()));
        before.clear();
        read(code, this, field);
        pieces.push(Piece::Value(code.save(), field.basic()));
    }
    pieces.push(Piece::Text(format!("{before}]").encode_utf16().collect()));
    pieces
}

fn hash(code: &mut Assembler, this: Slot, fields: &[FieldRef]) {
    code.int(0);
    for &field in fields {
        code.int(31);
        code.emit(Instruction::Arithmetic(Arithmetic::Mul, Kind::Int));
        read(code, this, field);
        let basic = field.basic();
        if !basic.widens_to(Basic::Int) {
            let class = if basic == Basic::Reference { "java/util/Objects" } else { basic.wrapper() };
            code.call(Invoke::Static, class, "hashCode", &format!("({})I", basic.descriptor()));
        }
        code.emit(Instruction::Arithmetic(Arithmetic::Add, Kind::Int));
    }
    code.return_result();
}

fn compare(code: &mut Assembler, record: Name, [this, other]: [Slot; 2], fields: &[FieldRef]) {
    let different = code.label();
    code.load(other);
    code.emit(Instruction::InstanceOf(record));
    code.branch(Condition::Eq, Kind::Int, different);
    code.load(other);
    code.emit(Instruction::CheckCast(record));
    let other = code.save();
    for &field in fields {
        read(code, this, field);
        read(code, other, field);
        match field.basic() {
            Basic::Reference => {
                code.call(Invoke::Static, "java/util/Objects", "equals", "(Ljava/lang/Object;Ljava/lang/Object;)Z");
                code.branch(Condition::Eq, Kind::Int, different);
            }
            basic @ (Basic::Long | Basic::Float | Basic::Double) => {
                code.call(Invoke::Static, basic.wrapper(), "compare", &format!("({0}{0})I", basic.descriptor()));
                code.branch(Condition::Ne, Kind::Int, different);
            }
            _ => code.branch_comparing(Condition::Ne, Kind::Int, different),
        }
    }
    code.int(1);
    code.return_result();
    code.bind(different);
    code.int(0);
    code.return_result();
}

fn read(code: &mut Assembler, object: Slot, field: FieldRef) {
    code.load(object);
    code.emit(Instruction::GetField(field));
}
