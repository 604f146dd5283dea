//! The `Code` attribute (JVMS 4.7.3) and its opcodes (JVMS 6.5).

use super::bytes::{Bytes, Result, malformed};
use super::optional;
use super::pool::Pool;
use crate::classfile::{
    Arithmetic, Basic, Code, Condition, Constant, Handler, Index, Instruction, Invoke, Kind, descriptor,
};
use crate::name::Name;

// Each family of opcodes is numbered in one of these orders.
const KINDS: [Kind; 5] = [Kind::Int, Kind::Long, Kind::Float, Kind::Double, Kind::Reference];
const ELEMENTS: [Basic; 8] = {
    use Basic::*;
    [Int, Long, Float, Double, Reference, Byte, Char, Short]
};
const CONDITIONS: [Condition; 6] = {
    use Condition::*;
    [Eq, Ne, Lt, Ge, Gt, Le]
};
const OPERATORS: [Arithmetic; 11] = {
    use Arithmetic::*;
    [Add, Sub, Mul, Div, Rem, Shl, Shr, Ushr, And, Or, Xor]
};

pub fn code(pool: &Pool, input: &mut Bytes) -> Result<Code> {
    let mut code = Code { max_stack: input.u16()?, max_locals: input.u16()?, ..Code::default() };
    let length = input.u32()? as usize;
    if !(1..=0xFFFF).contains(&length) {
        return malformed(format!("a method has {length} bytes of code"));
    }
    let mut bytes = Bytes::new(input.take(length)?, 0);
    let mut indices: Vec<Option<Index>> = vec![None; length];
    while !bytes.is_empty() {
        indices[bytes.offset()] = Some(code.instructions.len() as Index);
        code.offsets.push(bytes.offset() as u32);
        code.instructions.push(instruction(pool, &mut bytes)?);
    }
    let index = |offset: u32| match indices.get(offset as usize) {
        Some(&Some(index)) => Ok(index),
        _ => malformed(format!("no instruction starts at offset {}", offset as i32)),
    };
    for instruction in &mut code.instructions {
        instruction.targets_mut().try_for_each(|target| index(*target).map(|index| *target = index))?;
    }

    let count = code.instructions.len() as Index;
    code.handlers = input.list(|input| {
        let (start, end, target) = (input.u16()?, input.u16()?, input.u16()?);
        Ok(Handler {
            start: index(start.into())?,
            end: if usize::from(end) == length { count } else { index(end.into())? },
            target: index(target.into())?,
            class: optional(input.u16()?, |class| pool.class(class))?,
        })
    })?;
    pool.attributes(input, |name, body| if name == b"LineNumberTable" { lines(&mut code, body) } else { Ok(()) })?;
    for index in 1..code.lines.len() {
        if code.lines[index] == 0 {
            code.lines[index] = code.lines[index - 1];
        }
    }
    Ok(code)
}

/// From the `LocalVariableTable`, which `javac -g` writes.
pub fn variable_name(pool: &Pool, input: &mut Bytes, slot: u16, bci: u32) -> Result<Option<Name>> {
    input.take(4)?;
    let length = input.u32()?;
    input.take(length as usize)?;
    input.list(|input| input.take(8))?;
    let mut found = None;
    pool.attributes(input, |name, body| {
        for _ in 0..if name == b"LocalVariableTable" { body.u16()? } else { 0 } {
            let (start, length, name, _, index) =
                (u32::from(body.u16()?), body.u16()?, body.u16()?, body.u16()?, body.u16()?);
            if index == slot && (start..start + u32::from(length)).contains(&bci) {
                found = Some(pool.name(name)?);
            }
        }
        Ok(())
    })?;
    Ok(found)
}

/// Marks the first instruction of each entry. The entries come in any order.
fn lines(code: &mut Code, input: &mut Bytes) -> Result<()> {
    code.lines.resize(code.instructions.len(), 0);
    for _ in 0..input.u16()? {
        let (start, line) = (u32::from(input.u16()?), input.u16()?);
        if let Some(slot) = code.lines.get_mut(code.offsets.partition_point(|&offset| offset < start)) {
            *slot = line.into();
        }
    }
    Ok(())
}

/// Its branch targets are still byte offsets.
fn instruction(pool: &Pool, input: &mut Bytes) -> Result<Instruction> {
    use Instruction::*;
    let here = input.offset() as u32;
    let near = |input: &mut Bytes| input.u16().map(|distance| here.wrapping_add_signed((distance as i16).into()));
    let far = |input: &mut Bytes| input.u32().map(|distance| here.wrapping_add(distance));
    let opcode = input.u8()?;
    let from = |first: u8| usize::from(opcode - first);
    Ok(match opcode {
        0 => Nop,
        1 => Const(Constant::Null),
        2..=8 => Const(Constant::Int(i32::from(opcode) - 3)),
        9..=10 => Const(Constant::Long(from(9) as i64)),
        11..=13 => Const(Constant::Float((from(11) as f32).to_bits())),
        14..=15 => Const(Constant::Double((from(14) as f64).to_bits())),
        16 => Const(Constant::Int((input.u8()? as i8).into())),
        17 => Const(Constant::Int((input.u16()? as i16).into())),
        18 => Const(pool.constant(input.u8()?.into())?),
        19..=20 => Const(pool.constant(input.u16()?)?),
        21..=25 => Load(KINDS[from(21)], input.u8()?.into()),
        26..=45 => Load(KINDS[from(26) / 4], from(26) as u16 % 4),
        46..=53 => ArrayLoad(ELEMENTS[from(46)]),
        54..=58 => Store(KINDS[from(54)], input.u8()?.into()),
        59..=78 => Store(KINDS[from(59) / 4], from(59) as u16 % 4),
        79..=86 => ArrayStore(ELEMENTS[from(79)]),
        87..=95 => [Pop, Pop2, Dup, DupX1, DupX2, Dup2, Dup2X1, Dup2X2, Swap][from(87)].clone(),
        96..=115 => Arithmetic(OPERATORS[from(96) / 4], KINDS[from(96) % 4]),
        116..=119 => Negate(KINDS[from(116)]),
        120..=131 => Arithmetic(OPERATORS[5 + from(120) / 2], KINDS[from(120) % 2]),
        132 => Increment(input.u8()?.into(), (input.u8()? as i8).into()),
        133..=144 => {
            // Each of the four numeric types converts to the other three, in order.
            let (source, other) = (from(133) / 3, from(133) % 3);
            Convert(KINDS[source], ELEMENTS[other + usize::from(other >= source)])
        }
        145..=147 => Convert(Kind::Int, ELEMENTS[5 + from(145)]),
        148 => Compare { kind: Kind::Long, nan: 0 },
        149..=152 => Compare { kind: KINDS[2 + from(149) / 2], nan: [-1, 1][from(149) % 2] },
        153..=158 => If(CONDITIONS[from(153)], Kind::Int, near(input)?),
        159..=164 => IfCompare(CONDITIONS[from(159)], Kind::Int, near(input)?),
        165..=166 => IfCompare(CONDITIONS[from(165)], Kind::Reference, near(input)?),
        167 => Goto(near(input)?),
        168 => Jsr(near(input)?),
        169 => Ret(input.u8()?.into()),
        170..=171 => switch(input, opcode == 170, far)?,
        172..=176 => Return(Some(KINDS[from(172)])),
        177 => Return(None),
        178..=181 => [GetStatic, PutStatic, GetField, PutField][from(178)](pool.field(input.u16()?)?),
        182..=185 => {
            use self::Invoke as How;
            let (method, interface) = pool.method(input.u16()?)?;
            input.take(if opcode == 185 { 2 } else { 0 })?;
            let invoke = [How::Virtual, How::Special, How::Static, How::Interface][from(182)];
            Instruction::Invoke { invoke, method, interface }
        }
        186 => InvokeDynamic(pool.call_site((input.u32()? >> 16) as u16)?),
        187 => New(pool.class(input.u16()?)?),
        188 => match ["[Z", "[C", "[F", "[D", "[B", "[S", "[I", "[J"].get(usize::from(input.u8()?.wrapping_sub(4))) {
            Some(class) => NewArray(Name::new(class)),
            None => return malformed(format!("newarray at offset {here} has an unknown type")),
        },
        189 => NewArray(descriptor::array_of(&pool.class(input.u16()?)?)),
        190 => ArrayLength,
        191 => Throw,
        192 => CheckCast(pool.class(input.u16()?)?),
        193 => InstanceOf(pool.class(input.u16()?)?),
        194 => MonitorEnter,
        195 => MonitorExit,
        196 => match (input.u8()?, input.u16()?) {
            (opcode @ 21..=25, local) => Load(KINDS[usize::from(opcode - 21)], local),
            (opcode @ 54..=58, local) => Store(KINDS[usize::from(opcode - 54)], local),
            (132, local) => Increment(local, input.u16()? as i16),
            (169, local) => Ret(local),
            (opcode, _) => return malformed(format!("opcode {opcode} at offset {here} has no wide form")),
        },
        197 => match (pool.class(input.u16()?)?, input.u8()?) {
            (class, count @ 1..) if class.starts_with(&"[".repeat(count.into())) => MultiNewArray(class, count),
            _ => return malformed(format!("multianewarray at offset {here} has the wrong number of dimensions")),
        },
        198..=199 => If(CONDITIONS[from(198)], Kind::Reference, near(input)?),
        200 => Goto(far(input)?),
        201 => Jsr(far(input)?),
        _ => return malformed(format!("unknown opcode {opcode} at offset {here}")),
    })
}

fn switch(input: &mut Bytes, is_table: bool, target: impl Fn(&mut Bytes) -> Result<u32>) -> Result<Instruction> {
    input.take(input.offset().wrapping_neg() % 4)?;
    let default = target(input)?;
    let cases: Box<[(i32, Index)]> = if is_table {
        let keys = input.u32()? as i32..=input.u32()? as i32;
        keys.map(|key| Ok((key, target(input)?))).collect::<Result<_>>()?
    } else {
        (0..input.u32()?).map(|_| Ok((input.u32()? as i32, target(input)?))).collect::<Result<_>>()?
    };
    if !cases.is_sorted_by(|first, second| first.0 < second.0) {
        return malformed("the keys of a lookupswitch are out of order");
    }
    Ok(Instruction::Switch { cases, default })
}
