//! The code that counts one result in a `jfence.internal.Tally`.

use super::TALLY;
use crate::classfile::{Arithmetic, Basic, Condition, Constant, FieldRef, Instruction, Invoke, Kind};
use crate::codegen::assembler::{Assembler, Slot};
use crate::name::name;

const BUILDER: &str = "java/lang/StringBuilder";

/// A field of the result or, with `None`, the result itself.
pub type Part = Option<FieldRef>;

fn basic_of(part: Part) -> Basic {
    part.map_or(Basic::Reference, |field| field.basic())
}

/// Pushes whether the outcome was one that the tally had at hand. Only then has it been counted.
pub fn count_known(code: &mut Assembler, [tally, table]: [Slot; 2], result: Slot, fields: &[Part]) {
    let leaf =
        leaf(code, [tally, table], result, fields, |code| code.call(Invoke::Static, TALLY, "knownChild", "([JIJ)I"));
    code.load(table);
    code.load(leaf);
    code.call(Invoke::Static, TALLY, "countKnown", "([JI)Z");
}

pub fn count_any(code: &mut Assembler, tally: Slot, result: Slot, fields: &[Part]) {
    let leaf = leaf(code, [tally, tally], result, fields, |code| code.call(Invoke::Virtual, TALLY, "child", "(IJ)I"));
    let known = code.label();
    code.load(tally);
    code.load(leaf);
    code.call(Invoke::Virtual, TALLY, "count", "(I)Z");
    code.branch(Condition::Eq, Kind::Int, known);
    code.load(tally);
    code.load(leaf);
    text(code, result, fields);
    code.call(Invoke::Virtual, TALLY, "name", "(ILjava/lang/String;)V");
    code.bind(known);
}

/// Walks down the tree. `child` takes `first`, a node and a word.
fn leaf(
    code: &mut Assembler,
    [tally, first]: [Slot; 2],
    result: Slot,
    fields: &[Part],
    child: fn(&mut Assembler),
) -> Slot {
    code.int(1);
    let node = code.save();
    let mut rest = fields;
    while !rest.is_empty() {
        // Two narrow fields share a word.
        let is_pair = rest.len() > 1 && rest[..2].iter().all(|&field| basic_of(field).kind().slots() == 1);
        let (word, after) = rest.split_at(1 + usize::from(is_pair));
        code.load(first);
        code.load(node);
        bits(code, tally, result, word[0]);
        if is_pair {
            code.int(32);
            code.emit(Instruction::Arithmetic(Arithmetic::Shl, Kind::Long));
            bits(code, tally, result, word[1]);
            code.emit(Instruction::Arithmetic(Arithmetic::Add, Kind::Long));
        }
        child(code);
        code.store(node);
        rest = after;
    }
    node
}

/// Pushes a long that tells the field's values apart.
fn bits(code: &mut Assembler, tally: Slot, result: Slot, field: Part) {
    let basic = basic_of(field);
    if basic == Basic::Reference {
        code.load(tally);
    }
    code.load(result);
    field.into_iter().for_each(|field| code.emit(Instruction::GetField(field)));
    match basic {
        Basic::Reference => code.call(Invoke::Virtual, TALLY, "numberOf", "(Ljava/lang/Object;)I"),
        Basic::Float => code.call(Invoke::Static, basic.wrapper(), "floatToIntBits", "(F)I"),
        Basic::Double => code.call(Invoke::Static, basic.wrapper(), "doubleToLongBits", "(D)J"),
        _ => {}
    }
    if basic.kind().slots() == 1 {
        code.convert(Basic::Int, Basic::Long);
    }
}

fn text(code: &mut Assembler, result: Slot, fields: &[Part]) {
    let append = |code: &mut Assembler, type_: &str| {
        code.call(Invoke::Virtual, BUILDER, "append", &format!("({type_})L{BUILDER};"))
    };
    code.allocate(name!(BUILDER));
    code.construct(name!(BUILDER), name!("()V"));
    for (position, &field) in fields.iter().enumerate() {
        if position > 0 {
            code.emit(Instruction::Const(Constant::String(", ".into())));
            append(code, "Ljava/lang/String;");
        }
        code.load(result);
        field.into_iter().for_each(|field| code.emit(Instruction::GetField(field)));
        append(
            code,
            if matches!(basic_of(field), Basic::Byte | Basic::Short) { "I" } else { basic_of(field).descriptor() },
        );
    }
    code.call(Invoke::Virtual, BUILDER, "toString", "()Ljava/lang/String;");
}
