//! Recognises a loop whose iterations can run side by side, each in one lane of a vector.
//!
//! Sound because the loop has only plain accesses to elements, and no check, call or barrier, so the
//! table lets its accesses pass one another. No iteration touches an element that another writes, and
//! integer sums wrap, so their order does not matter. The code generator runs whole groups of
//! iterations first. The loop itself then runs the rest, from the first group in which a lane would leave.

use rustc_hash::{FxHashMap, FxHashSet};

use super::counted::Counted;
use crate::analysis::Shape;
use crate::ir::Arithmetic::{Add, And, Div, Mul, Or, Rem, Shl, Shr, Sub, Ushr, Xor};
use crate::ir::{Arithmetic, Basic, Block, Condition, Constant, Function, Kind, Op, Place, Terminator, Unary, Value};
use crate::optimise::analysis::{Homes, homes, is_harmless};

pub const VECTOR_BYTES: u32 = 16;

const MOST_STEPS: usize = 40;

pub struct VectorLoop {
    /// Of the variable among the header's parameters. It rises by one, and stays at or below the limit.
    pub position: usize,
    pub limit: Value,
    /// The bytes of every element. Only a sum of longs may be wider.
    pub width: u32,
    pub iterations: f64,
    /// The loop's instructions that give the same value in every iteration.
    pub invariants: Vec<Value>,
    /// Those that give the variable plus an invariant, and the variable itself.
    pub indices: Vec<Value>,
    /// Those that work on lanes, in order.
    pub steps: Vec<Value>,
    /// The loop is left if two values compare so. It then has no store and no sum.
    pub exits: Vec<(Condition, Value, Value)>,
    pub sums: Vec<Sum>,
    /// These arrays must not be the same, since one is written where the other is not accessed.
    pub distinct: Vec<(Value, Value)>,
}

/// A parameter of the header that only accumulates, by an operator whose identity is zero.
pub struct Sum {
    pub position: usize,
    pub operator: Arithmetic,
    /// What an iteration makes of it.
    pub next: Value,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Invariant,
    Index,
    Lanes,
    /// A step on the way from the parameter at this position.
    Sum(usize, Option<Arithmetic>),
    Test,
}

struct Finder<'a> {
    function: &'a Function,
    roles: FxHashMap<Value, Role>,
    is_inside: &'a dyn Fn(Value) -> bool,
    /// A sum that were used twice would be seen before its lanes are added up.
    used_sums: FxHashSet<Value>,
    found: VectorLoop,
}

impl VectorLoop {
    pub fn find(function: &Function, shape: &Shape, homes: &Homes, index: usize) -> Option<VectorLoop> {
        let (cycle, frequencies) = (&shape.loops.all[index], &shape.frequencies);
        let instructions = || cycle.blocks.iter().flat_map(|&block| &function[block].body);
        let accesses = || instructions().filter_map(|&value| Some((value, function[value].op.access()?.0)));
        let (width, iterations) = (accesses().next()?.1.basic().size(), frequencies.iterations(cycle.header));
        let is_busy = iterations >= f64::from(VECTOR_BYTES / width * 2).max(12.0) && !frequencies.is_cold(cycle.header);
        if !is_busy || cycle.has_inner || instructions().count() > MOST_STEPS {
            return None;
        }
        let is_inside = |value: Value| homes[value].is_none_or(|home| shape.loops.contains(index, home));
        let params = &function[cycle.header].params;
        let counted = Counted::find(function, &shape.flow, cycle, |value| !params.contains(&value))?;
        let is_unit = function.constant(counted.stride) == Some(&Constant::Int(1)) && counted.rises();
        (is_unit && counted.test == cycle.header).then_some(())?;

        let found = VectorLoop {
            position: counted.position,
            limit: counted.limit,
            width,
            iterations,
            invariants: Vec::new(),
            indices: vec![counted.variable],
            steps: Vec::new(),
            exits: Vec::new(),
            sums: Vec::new(),
            distinct: Vec::new(),
        };
        let mut roles: FxHashMap<Value, Role> =
            params.iter().zip(0..).map(|(&it, at)| (it, Role::Sum(at, None))).collect();
        roles.insert(counted.variable, Role::Index);
        let mut finder = Finder { function, roles, is_inside: &is_inside, used_sums: FxHashSet::default(), found };
        for &block in &cycle.blocks {
            function[block].body.iter().try_for_each(|&value| finder.instruction(value, block == cycle.header))?;
            if block != cycle.header {
                finder.ending(block, |target| shape.loops.contains(index, target), cycle.header)?;
            }
        }
        (finder.role(counted.limit)? == Role::Invariant).then_some(())?;
        let mut found = finder.found;
        for (_, stored) in accesses().filter(|&(value, _)| function[value].kind.is_none()) {
            found.exits.is_empty().then_some(())?;
            accesses().try_for_each(|(_, other)| found.keep_apart(stored, other))?;
        }
        let is_whole = found.sums.len() + 1 == params.len() && (found.exits.is_empty() || found.sums.is_empty());
        is_whole.then_some(found)
    }

    pub fn is_in(function: &Function) -> bool {
        let (shape, homes) = (Shape::new(function), homes(function));
        (0..shape.loops.all.len()).any(|index| VectorLoop::find(function, &shape, &homes, index).is_some())
    }

    fn keep_apart(&mut self, stored: Place, other: Place) -> Option<()> {
        let (Place::Element { array, index, .. }, Place::Element { array: other, index: at, .. }) = (stored, other)
        else {
            return None;
        };
        if index != at && !self.distinct.contains(&(array, other)) {
            self.distinct.push((array != other).then_some((array, other))?);
        }
        Some(())
    }
}

impl Finder<'_> {
    fn role(&self, value: Value) -> Option<Role> {
        if (self.is_inside)(value) { self.roles.get(&value).copied() } else { Some(Role::Invariant) }
    }

    fn fills_lanes(&self, value: Value) -> bool {
        match self.role(value) {
            Some(Role::Invariant | Role::Lanes) => true,
            Some(Role::Index) => self.found.width == 4,
            _ => false,
        }
    }

    fn instruction(&mut self, value: Value, is_in_header: bool) -> Option<()> {
        let op = &self.function[value].op;
        let is_invariant = op.operands().iter().all(|&operand| self.role(operand) == Some(Role::Invariant));
        let role = match *op {
            _ if is_invariant && (is_harmless(self.function, value) || is_in_header && op.is_pure()) => Role::Invariant,
            Op::Compare(..) => Role::Test,
            Op::Binary(operator, left, right) => self.binary(operator, left, right)?,
            _ => self.has_lanes(op).then_some(Role::Lanes)?,
        };
        match role {
            Role::Invariant => self.found.invariants.push(value),
            Role::Index => self.found.indices.push(value),
            Role::Lanes | Role::Sum(..) => self.found.steps.push(value),
            Role::Test => {}
        }
        self.roles.insert(value, role);
        Some(())
    }

    /// Lanes narrower than an int hold only its low bits.
    fn has_lanes(&self, op: &Op) -> bool {
        let width = self.found.width;
        let is_element = |place: Place| {
            matches!(place, Place::Element { array, index, basic } if basic != Basic::Reference && basic.size() == width
                && self.role(array) == Some(Role::Invariant) && self.role(index) == Some(Role::Index))
        };
        let is_int = |value: Value| self.function[value].kind == Some(Kind::Int) && self.fills_lanes(value);
        match *op {
            // An earlier exit may be what keeps a load in bounds, and every lane is loaded before any is tested.
            Op::Load(place, mode) => mode.is_plain() && is_element(place) && self.found.exits.is_empty(),
            Op::Store(place, stored, mode) => mode.is_plain() && is_element(place) && self.fills_lanes(stored),
            Op::Unary(Unary::Negate | Unary::Abs | Unary::Sqrt, operand) => self.fills_lanes(operand),
            Op::Convert(Basic::Long, operand) | Op::Unary(Unary::ZeroExtend, operand) => width == 4 && is_int(operand),
            Op::Convert(to @ (Basic::Byte | Basic::Char | Basic::Short), operand) => {
                to.size() >= width && is_int(operand)
            }
            _ => false,
        }
    }

    fn binary(&mut self, operator: Arithmetic, left: Value, right: Value) -> Option<Role> {
        let (kind, width) = (self.function[left].kind?, self.found.width);
        let (sum, term) = match (operator, self.role(left)?, self.role(right)?) {
            (Add | Sub, Role::Index, Role::Invariant) | (Add, Role::Invariant, Role::Index) => {
                return Some(Role::Index);
            }
            (Add | Sub | Or | Xor, Role::Sum(..), _) => (left, right),
            (Add | Or | Xor, _, Role::Sum(..)) => (right, left),
            (.., distance) => {
                let has_instruction = match operator {
                    Rem => false,
                    Div => kind.is_float(),
                    Mul => kind != Kind::Long && width > 1,
                    Shl | Shr | Ushr => width >= 4 && distance == Role::Invariant,
                    Add | Sub | And | Or | Xor => true,
                };
                return (has_instruction && self.fills_lanes(left) && self.fills_lanes(right)).then_some(Role::Lanes);
            }
        };
        let (Role::Sum(position, earlier), operator) = (self.role(sum)?, if operator == Sub { Add } else { operator })
        else {
            return None;
        };
        let fills_a_lane = matches!((kind, width), (Kind::Int, 4) | (Kind::Long, 4 | 8));
        (fills_a_lane
            && self.fills_lanes(term)
            && earlier.is_none_or(|it| it == operator)
            && self.used_sums.insert(sum))
        .then_some(Role::Sum(position, Some(operator)))
    }

    /// Every block but the header has no parameters, and one way on.
    fn ending(&mut self, block: Block, stays: impl Fn(Block) -> bool, header: Block) -> Option<()> {
        let data = &self.function[block];
        let onward = match &data.end {
            _ if !data.params.is_empty() => return None,
            Terminator::Jump(edge) => edge,
            Terminator::Branch { condition, then, otherwise } if stays(then.target) != stays(otherwise.target) => {
                let Op::Compare(condition, left, right) = self.function[*condition].op else { return None };
                self.exit(if stays(then.target) { condition.negated() } else { condition }, left, right)?;
                if stays(then.target) { then } else { otherwise }
            }
            _ => return None,
        };
        for (position, &next) in onward.args.iter().enumerate().filter(|_| onward.target == header) {
            match self.role(next)? {
                _ if position == self.found.position => {}
                Role::Sum(from, Some(operator)) if from == position => {
                    self.found.sums.push(Sum { position, operator, next })
                }
                _ => return None,
            }
        }
        Some(())
    }

    /// Only elements are tested. A test of an index might be what keeps the next iteration in bounds.
    fn exit(&mut self, condition: Condition, left: Value, right: Value) -> Option<()> {
        let element = |value: Value| match self.function[value].op {
            Op::Load(place, _) if self.role(value) == Some(Role::Lanes) => Some(place.basic()),
            _ => None,
        };
        let is_whole = self.found.width >= 4;
        let is_exact = match (element(left), element(right)) {
            (Some(first), Some(second)) => {
                is_whole || first == second && matches!(condition, Condition::Eq | Condition::Ne)
            }
            // Low bits that are equal by chance only leave the rest to the loop itself.
            (Some(_), None) | (None, Some(_)) => {
                [left, right].iter().any(|&it| self.role(it) == Some(Role::Invariant))
                    && (is_whole || condition == Condition::Eq)
            }
            (None, None) => false,
        };
        (is_exact && !self.function[left].kind?.is_float()).then(|| self.found.exits.push((condition, left, right)))
    }
}
