//! Which of a frame's values can still matter, and which of their bits.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use cranelift_entity::{EntitySet, SecondaryMap};

use crate::ir::{Arithmetic, Block, Condition, Function, Kind, Op, Terminator, Value};

pub struct Liveness {
    needed: EntitySet<Value>,
    bits: SecondaryMap<Value, u64>,
    /// What matters as each block begins, less its parameters.
    on_entry: SecondaryMap<Block, BTreeSet<Value>>,
    /// By block, and by instruction.
    known: Vec<Vec<OnceLock<Box<[Value]>>>>,
}

impl Liveness {
    pub fn new(function: &Function) -> Liveness {
        let known = function.blocks.values().map(|block| vec![OnceLock::new(); block.body.len() + 1]).collect();
        let mut liveness = Liveness {
            needed: needed_values(function),
            bits: needed_bits(function),
            on_entry: SecondaryMap::new(),
            known,
        };
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for block in function.blocks.keys().rev() {
                let mut live = liveness.work_out(function, block, 0);
                live.retain(|value| !function[block].params.contains(value));
                has_grown |= live.len() > liveness.on_entry[block].len();
                liveness.on_entry[block] = live;
            }
        }
        liveness
    }

    /// The values that can matter from this instruction of this block on.
    pub fn at(&self, function: &Function, block: Block, next: usize) -> &[Value] {
        let known = &self.known[block.as_u32() as usize][next];
        known.get_or_init(|| self.work_out(function, block, next).into_iter().collect())
    }

    pub fn bits(&self, value: Value) -> u64 {
        self.bits[value]
    }

    fn work_out(&self, function: &Function, block: Block, next: usize) -> BTreeSet<Value> {
        let end = &function[block].end;
        let mut live: BTreeSet<Value> = end.operand().into_iter().collect();
        for edge in end.edges() {
            let passed = function[edge.target].params.iter().zip(&edge.args);
            live.extend(passed.filter(|&(&param, _)| self.needed.contains(param)).map(|(_, &given)| given));
            live.extend(&self.on_entry[edge.target]);
        }
        for &id in function[block].body[next..].iter().rev() {
            live.remove(&id);
            if self.needed.contains(id) {
                live.extend(function[id].op.operands());
            }
        }
        live
    }
}

/// The values on which something other than a computation depends.
pub fn needed_values(function: &Function) -> EntitySet<Value> {
    let mut arguments = SecondaryMap::<Value, Vec<Value>>::new();
    for edge in function.blocks.values().flat_map(|block| block.end.edges()) {
        function[edge.target]
            .params
            .iter()
            .zip(&edge.args)
            .for_each(|(&param, &argument)| arguments[param].push(argument));
    }
    let mut pending: Vec<Value> = function.instructions().filter(|&value| !function[value].op.is_pure()).collect();
    pending.extend(function.blocks.values().filter_map(|block| block.end.operand()));
    let mut needed = EntitySet::new();
    while let Some(value) = pending.pop() {
        if needed.insert(value) {
            match &function[value].op {
                Op::Param => pending.extend(&arguments[value]),
                op => pending.extend(op.operands()),
            }
        }
    }
    needed
}

/// Of a count that is only tested as in `spins % 64 == 0` or `spins & 0xFF`, the low bits are all that matter. The low
/// bits of a sum, a difference or a product depend on no higher ones.
fn needed_bits(function: &Function) -> SecondaryMap<Value, u64> {
    let constant = |id: Value| if let Op::Const(constant) = &function[id].op { constant.bits() } else { None };
    let is_integer = |id: Value| matches!(function[id].kind, Some(Kind::Int | Kind::Long));
    // Whatever the sign, a remainder by a power of two is 0 just when those low bits are.
    let low_bits = |remainder: Value| {
        let Op::Binary(Arithmetic::Rem, count, divisor) = function[remainder].op else { return None };
        let divisor = constant(divisor).filter(|divisor| divisor.is_power_of_two() && *divisor < 1 << 31)?;
        is_integer(count).then_some((count, divisor - 1, remainder))
    };
    let tested_remainder = |op: &Op| match *op {
        Op::Compare(Condition::Eq | Condition::Ne, remainder, zero) if constant(zero) == Some(0) => low_bits(remainder),
        _ => None,
    };
    let (mut bits, mut tested) = (SecondaryMap::<Value, u64>::new(), EntitySet::new());
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        for block in function.blocks.values().rev() {
            let remainder =
                if let Terminator::Branch { condition, .. } = block.end { low_bits(condition) } else { None };
            tested.extend(remainder.map(|(.., remainder)| remainder));
            let tests = remainder.map(|(count, low, _)| (count, low)).or(block.end.operand().map(|id| (id, u64::MAX)));
            let mut needs: Vec<(Value, u64)> = tests.into_iter().collect();
            for edge in block.end.edges() {
                needs.extend(
                    function[edge.target].params.iter().zip(&edge.args).map(|(&param, &given)| (given, bits[param])),
                );
            }
            let mut body = block.body.iter().rev();
            loop {
                for (id, more) in needs.drain(..) {
                    has_grown |= bits[id] | more != bits[id];
                    bits[id] |= more;
                }
                let Some(&id) = body.next() else { break };
                let (op, below) = (&function[id].op, u64::MAX.checked_shr(bits[id].leading_zeros()).unwrap_or(0));
                match (op, tested_remainder(op)) {
                    (_, Some((count, low, remainder))) => {
                        needs.push((count, low));
                        tested.insert(remainder);
                    }
                    (&Op::Binary(Arithmetic::Add | Arithmetic::Sub | Arithmetic::Mul, left, right), _)
                        if is_integer(id) =>
                    {
                        needs.extend([(left, below), (right, below)]);
                    }
                    (&Op::Binary(Arithmetic::And, left, mask), _) if constant(mask).is_some() => {
                        needs.push((left, bits[id] & constant(mask).unwrap_or(u64::MAX)));
                    }
                    _ if op.is_pure() && bits[id] == 0 => {}
                    _ => needs.extend(op.operands().into_iter().map(|operand| (operand, u64::MAX))),
                }
            }
        }
    }
    // A frame may stop between such a remainder and its test.
    tested.iter().for_each(|remainder| bits[remainder] = u64::MAX);
    bits
}
