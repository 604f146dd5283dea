//! Encodes instructions (JVMS chapter 6), each in its shortest form.

use rustc_hash::FxHashSet;

use super::Bytes;
use super::code::parameter_slots;
use super::pool::Pool;
use crate::classfile::{Arithmetic, Basic, Condition, Constant, Index, Instruction, Invoke, Kind, descriptor};

const WIDE: u8 = 0xc4;
const GOTO_W: u8 = 0xc8;

/// The bytes, and the offset of each instruction and of the end.
///
/// A conditional branch that must reach far jumps over a `goto_w`, so the instruction after it
/// needs a stack map frame. The assembler gives those frames in any method that is long enough.
pub fn encode(pool: &mut Pool, instructions: &[Instruction]) -> Result<(Bytes, Vec<u32>), String> {
    let mut far = FxHashSet::default();
    loop {
        let mut encoder = Encoder { pool, out: Bytes::default(), offsets: Vec::new(), jumps: Vec::new(), far: &far };
        instructions.iter().for_each(|instruction| encoder.instruction(instruction));
        let Encoder { mut out, mut offsets, jumps, .. } = encoder;
        let length = out.0.len();
        if length > usize::from(u16::MAX) {
            return Err(format!("code too large: a method may have 65,535 bytes of bytecode, and this has {length}"));
        }
        offsets.push(length as u32);
        let already_far = far.len();
        for jump in jumps {
            let distance = offsets[jump.target as usize] as i32 - jump.origin as i32;
            if jump.size == 2 && i16::try_from(distance).is_err() {
                far.insert(jump.origin_index);
            }
            out.0[jump.operand..][..jump.size].copy_from_slice(&distance.to_be_bytes()[4 - jump.size..]);
        }
        if far.len() == already_far {
            return Ok((out, offsets));
        }
    }
}

/// A branch offset to fill in once every instruction has its place.
struct Jump {
    origin_index: usize,
    origin: usize,
    operand: usize,
    size: usize,
    target: Index,
}

struct Encoder<'a> {
    pool: &'a mut Pool,
    out: Bytes,
    offsets: Vec<u32>,
    jumps: Vec<Jump>,
    /// The branches whose targets are over 32 KB away.
    far: &'a FxHashSet<usize>,
}

impl Encoder<'_> {
    fn instruction(&mut self, instruction: &Instruction) {
        use Instruction::*;
        self.offsets.push(self.out.0.len() as u32);
        match *instruction {
            Nop => self.out.u8(0x00),
            Const(ref constant) => self.constant(constant),
            Load(kind, slot @ 0..4) => self.out.u8(0x1a + kind as u8 * 4 + slot as u8),
            Load(kind, slot) => self.local(0x15 + kind as u8, slot),
            Store(kind, slot @ 0..4) => self.out.u8(0x3b + kind as u8 * 4 + slot as u8),
            Store(kind, slot) => self.local(0x36 + kind as u8, slot),
            Increment(slot, amount) => self.increment(slot, amount),
            ArrayLoad(element) => self.out.u8(0x2e + array_variant(element)),
            ArrayStore(element) => self.out.u8(0x4f + array_variant(element)),
            Pop => self.out.u8(0x57),
            Pop2 => self.out.u8(0x58),
            Dup => self.out.u8(0x59),
            DupX1 => self.out.u8(0x5a),
            DupX2 => self.out.u8(0x5b),
            Dup2 => self.out.u8(0x5c),
            Dup2X1 => self.out.u8(0x5d),
            Dup2X2 => self.out.u8(0x5e),
            Swap => self.out.u8(0x5f),
            Arithmetic(operation, kind) => self.out.u8(arithmetic_opcode(operation) + kind as u8),
            Negate(kind) => self.out.u8(0x74 + kind as u8),
            Convert(from, to) => self.out.u8(conversion_opcode(from, to)),
            Compare { kind: Kind::Float, nan } => self.out.u8(0x95 + u8::from(nan > 0)),
            Compare { kind: Kind::Double, nan } => self.out.u8(0x97 + u8::from(nan > 0)),
            Compare { .. } => self.out.u8(0x94),
            If(condition, Kind::Reference, target) => self.branch(0xc6, condition, target),
            If(condition, _, target) => self.branch(0x99, condition, target),
            IfCompare(condition, Kind::Reference, target) => self.branch(0xa5, condition, target),
            IfCompare(condition, _, target) => self.branch(0x9f, condition, target),
            Goto(target) if self.is_far() => self.jump(GOTO_W, 4, target),
            Goto(target) => self.jump(0xa7, 2, target),
            Jsr(target) if self.is_far() => self.jump(0xc9, 4, target),
            Jsr(target) => self.jump(0xa8, 2, target),
            Ret(slot) => self.local(0xa9, slot),
            Switch { ref cases, default } => self.switch(cases, default),
            Return(kind) => self.out.u8(kind.map_or(0xb1, |kind| 0xac + kind as u8)),
            GetStatic(field) => self.pooled(0xb2, |pool| pool.field(field)),
            PutStatic(field) => self.pooled(0xb3, |pool| pool.field(field)),
            GetField(field) => self.pooled(0xb4, |pool| pool.field(field)),
            PutField(field) => self.pooled(0xb5, |pool| pool.field(field)),
            Invoke { invoke, method, interface } => {
                self.pooled(invoke_opcode(invoke), |pool| pool.method(method, interface));
                if invoke == self::Invoke::Interface {
                    self.out.0.extend([(parameter_slots(method.descriptor) + 1) as u8, 0]);
                }
            }
            InvokeDynamic(ref site) => {
                self.pooled(0xba, |pool| pool.call_site(site));
                self.out.u16(0);
            }
            New(class) => self.pooled(0xbb, |pool| pool.class(class)),
            NewArray(array) => match descriptor::class_of(&array[1..]) {
                Some(component) => self.pooled(0xbd, |pool| pool.class(component)),
                None => self.out.0.extend([0xbc, array_type_code(Basic::of(&array[1..]))]),
            },
            MultiNewArray(array, dimensions) => {
                self.pooled(0xc5, |pool| pool.class(array));
                self.out.u8(dimensions);
            }
            ArrayLength => self.out.u8(0xbe),
            Throw => self.out.u8(0xbf),
            CheckCast(class) => self.pooled(0xc0, |pool| pool.class(class)),
            InstanceOf(class) => self.pooled(0xc1, |pool| pool.class(class)),
            MonitorEnter => self.out.u8(0xc2),
            MonitorExit => self.out.u8(0xc3),
        }
    }

    fn constant(&mut self, constant: &Constant) {
        let small = |value: f64, limit: u8| (0..=limit).find(|&small| f64::from(small).to_bits() == value.to_bits());
        match *constant {
            Constant::Null => self.out.u8(0x01),
            Constant::Int(value @ -1..=5) => self.out.u8((0x03 + value) as u8),
            Constant::Int(value @ -128..=127) => self.out.0.extend([0x10, value as u8]),
            Constant::Int(value @ -32768..=32767) => self.pooled(0x11, |_| value as u16),
            Constant::Long(value @ 0..=1) => self.out.u8(0x09 + value as u8),
            Constant::Float(bits) if let Some(value) = small(f32::from_bits(bits).into(), 2) => {
                self.out.u8(0x0b + value)
            }
            Constant::Double(bits) if let Some(value) = small(f64::from_bits(bits), 1) => self.out.u8(0x0e + value),
            Constant::Long(_) | Constant::Double(_) => self.pooled(0x14, |pool| pool.constant(constant)),
            Constant::Dynamic(ref dynamic) if Basic::of(&dynamic.descriptor).kind().slots() == 2 => {
                self.pooled(0x14, |pool| pool.constant(constant));
            }
            _ => match self.pool.constant(constant) {
                index @ 0..256 => self.out.0.extend([0x12, index as u8]),
                index => self.pooled(0x13, |_| index),
            },
        }
    }

    fn pooled(&mut self, opcode: u8, operand: impl FnOnce(&mut Pool) -> u16) {
        self.out.u8(opcode);
        self.out.u16(operand(self.pool));
    }

    fn local(&mut self, opcode: u8, slot: u16) {
        match u8::try_from(slot) {
            Ok(slot) => self.out.0.extend([opcode, slot]),
            Err(_) => {
                self.out.0.extend([WIDE, opcode]);
                self.out.u16(slot);
            }
        }
    }

    fn increment(&mut self, slot: u16, amount: i16) {
        if let (Ok(slot), Ok(amount)) = (u8::try_from(slot), i8::try_from(amount)) {
            self.out.0.extend([0x84, slot, amount as u8]);
        } else {
            self.out.0.extend([WIDE, 0x84]);
            self.out.u16(slot);
            self.out.u16(amount as u16);
        }
    }

    fn is_far(&self) -> bool {
        self.far.contains(&(self.offsets.len() - 1))
    }

    /// `family` is the opcode that tests for equality. The others follow in [`Condition`]'s order.
    fn branch(&mut self, family: u8, condition: Condition, target: Index) {
        if self.is_far() {
            self.out.0.extend([family + condition.negated() as u8, 0, 8]);
            self.jump(GOTO_W, 4, target);
        } else {
            self.jump(family + condition as u8, 2, target);
        }
    }

    fn jump(&mut self, opcode: u8, size: usize, target: Index) {
        let origin = self.out.0.len();
        self.out.u8(opcode);
        self.target(origin, size, target);
    }

    fn target(&mut self, origin: usize, size: usize, target: Index) {
        let operand = self.out.0.len();
        self.jumps.push(Jump { origin_index: self.offsets.len() - 1, origin, operand, size, target });
        self.out.0.resize(operand + size, 0);
    }

    fn switch(&mut self, cases: &[(i32, Index)], default: Index) {
        // A table is quicker than a search, and so is worth some empty entries.
        let table = cases.first().zip(cases.last()).map(|(low, high)| (low.0, high.0));
        let table = table.filter(|&(low, high)| i64::from(high) - i64::from(low) + 11 <= 5 * cases.len() as i64);
        let origin = self.out.0.len();
        self.out.u8(if table.is_some() { 0xaa } else { 0xab });
        self.out.0.resize((origin + 1).next_multiple_of(4), 0);
        self.target(origin, 4, default);
        if let Some((low, high)) = table {
            self.out.u32(low as u32);
            self.out.u32(high as u32);
            let mut cases = cases.iter().peekable();
            for key in low..=high {
                self.target(origin, 4, cases.next_if(|case| case.0 == key).map_or(default, |case| case.1));
            }
        } else {
            self.out.u32(cases.len() as u32);
            for &(key, target) in cases {
                self.out.u32(key as u32);
                self.target(origin, 4, target);
            }
        }
    }
}

fn array_variant(element: Basic) -> u8 {
    match element {
        Basic::Boolean | Basic::Byte => 5,
        Basic::Char => 6,
        Basic::Short => 7,
        other => other.kind() as u8,
    }
}

fn array_type_code(element: Basic) -> u8 {
    match element {
        Basic::Boolean => 4,
        Basic::Char => 5,
        Basic::Float => 6,
        Basic::Double => 7,
        Basic::Byte => 8,
        Basic::Short => 9,
        Basic::Int | Basic::Reference => 10,
        Basic::Long => 11,
    }
}

/// The opcode for ints. Those for the other kinds follow it.
fn arithmetic_opcode(operation: Arithmetic) -> u8 {
    match operation {
        Arithmetic::Add => 0x60,
        Arithmetic::Sub => 0x64,
        Arithmetic::Mul => 0x68,
        Arithmetic::Div => 0x6c,
        Arithmetic::Rem => 0x70,
        Arithmetic::Shl => 0x78,
        Arithmetic::Shr => 0x7a,
        Arithmetic::Ushr => 0x7c,
        Arithmetic::And => 0x7e,
        Arithmetic::Or => 0x80,
        Arithmetic::Xor => 0x82,
    }
}

fn conversion_opcode(from: Kind, to: Basic) -> u8 {
    match to {
        Basic::Boolean | Basic::Byte => 0x91,
        Basic::Char => 0x92,
        Basic::Short => 0x93,
        // Each kind has three opcodes, one for each of the others.
        _ => 0x85 + from as u8 * 3 + to.kind() as u8 - u8::from(to.kind() > from),
    }
}

fn invoke_opcode(invoke: Invoke) -> u8 {
    match invoke {
        Invoke::Virtual => 0xb6,
        Invoke::Special => 0xb7,
        Invoke::Static => 0xb8,
        Invoke::Interface => 0xb9,
    }
}
