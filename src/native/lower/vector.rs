//! Runs the first iterations of a [`VectorLoop`] in vectors, on the way into the loop.

use cranelift_codegen::cursor::Cursor;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I16, I32, I32X4, I64};
use cranelift_codegen::ir::{self as clif, BlockArg, InstBuilder, Type};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::arithmetic::{integer_condition, simple_binary, simple_unary};
use super::{Arguments, Lowering, UNALIGNED, type_of};
use crate::ir::{Basic, Block, Edge, Op, Place, Unary, Value};
use crate::optimise::{VECTOR_BYTES, VectorLoop};

/// One vector, or two for longs beside ints.
type Lanes = SmallVec<[clif::Value; 2]>;

/// One vector's worth of iterations.
struct Group<'a> {
    plan: &'a VectorLoop,
    /// Among those that run for each test of the limit.
    number: u32,
    lanes: FxHashMap<Value, Lanes>,
}

impl Lowering<'_> {
    /// Ends the block before a loop.
    pub(super) fn enter_in_vectors(&mut self, plan: &VectorLoop, edge: &Edge) {
        let (header, arguments) = self.edge(edge);
        for &value in &plan.invariants {
            self.values[value] = self.instruction(value).into();
        }
        let per_vector = VECTOR_BYTES / plan.width;
        let groups = [4, 2].into_iter().find(|&groups| plan.iterations >= f64::from(groups * per_vector * 6));
        let (groups, first) = (groups.unwrap_or(1), self.get(edge.args[plan.position]));
        let stride = i64::from(groups * per_vector);
        let limit = self.get(plan.limit);
        let [wide_first, limit] = [first, limit].map(|value| self.resize(value, I64, true));
        let last = self.cursor.ins().iadd_imm_s(limit, -stride);
        let has_room = self.cursor.ins().icmp(IntCC::SignedLessThanOrEqual, wide_first, last);
        self.continue_if(has_room, header, &arguments);
        for &(written, other) in &plan.distinct {
            let (written, other) = (self.get(written), self.get(other));
            let differ = self.cursor.ins().icmp(IntCC::NotEqual, written, other);
            self.continue_if(differ, header, &arguments);
        }
        let last = self.resize(last, I32, false);

        let mut carried = vec![first];
        for sum in &plan.sums {
            let lane = self.lane_type(plan, sum.next);
            let zero = self.cursor.ins().iconst(lane, 0);
            carried.extend(self.splat(plan, zero));
        }
        let [done, again] = [(); 2].map(|()| self.block_taking(&carried));
        self.cursor.ins().jump(again, &block_arguments(&carried));
        self.cursor.goto_bottom(again);
        self.vector_headers.push(again);
        let mut carried = self.cursor.func.dfg.block_params(again).to_vec();
        if let Some(leaves) = self.run_groups(plan, edge.target, groups, &mut carried) {
            let (leaves, onward) = (self.cursor.ins().vany_true(leaves), self.new_block());
            self.cursor.ins().brif(leaves, done, &block_arguments(&carried), onward, &[]);
            self.cursor.goto_bottom(onward);
        }
        carried[0] = self.cursor.ins().iadd_imm_s(carried[0], stride);
        let has_room = self.cursor.ins().icmp(IntCC::SignedLessThanOrEqual, carried[0], last);
        let exit = self.new_block();
        self.cursor.ins().brif(has_room, again, &block_arguments(&carried), exit, &[]);
        self.cursor.goto_bottom(exit);
        self.cursor.ins().jump(done, &block_arguments(&carried));

        self.cursor.goto_bottom(done);
        let arguments = self.add_up(plan, edge, arguments, done);
        self.cursor.ins().jump(header, &arguments);
    }

    /// `carried` has the variable and then the sums, which are updated. Gives the lanes that would leave the loop.
    fn run_groups(
        &mut self,
        plan: &VectorLoop,
        header: Block,
        groups: u32,
        carried: &mut [clif::Value],
    ) -> Option<clif::Value> {
        let params = &self.function[header].params;
        let own = std::mem::replace(&mut self.values[params[plan.position]], carried[0].into());
        for &value in &plan.indices[1..] {
            self.values[value] = self.instruction(value).into();
        }
        let mut leaves = None;
        for number in 0..groups {
            let mut group = Group { plan, number, lanes: FxHashMap::default() };
            let mut vectors = carried[1..].iter().copied();
            for sum in &plan.sums {
                let count = self.lane_type(plan, sum.next).bytes() / plan.width;
                group.lanes.insert(params[sum.position], vectors.by_ref().take(count as usize).collect());
            }
            for &value in &plan.steps {
                let lanes = self.step(&group, value);
                group.lanes.insert(value, lanes);
            }
            let sums = plan.sums.iter().flat_map(|sum| &group.lanes[&sum.next]);
            carried[1..].iter_mut().zip(sums).for_each(|(old, &new)| *old = new);
            for &(condition, left, right) in &plan.exits {
                let (left, right) = (self.lanes(&group, left)[0], self.lanes(&group, right)[0]);
                let holds = self.cursor.ins().icmp(integer_condition(condition), left, right);
                leaves = Some(leaves.map_or(holds, |others| self.cursor.ins().bor(others, holds)));
            }
        }
        self.values[params[plan.position]] = own;
        leaves
    }

    /// The arguments with which the loop itself takes over.
    fn add_up(&mut self, plan: &VectorLoop, edge: &Edge, mut arguments: Arguments, done: clif::Block) -> Arguments {
        let mut carried = self.cursor.func.dfg.block_params(done).to_vec().into_iter();
        arguments[plan.position] = BlockArg::Value(carried.next().expect("the variable comes first"));
        for sum in &plan.sums {
            let mut total = self.get(edge.args[sum.position]);
            for vector in carried.by_ref().take((self.type_of(total).bytes() / plan.width) as usize) {
                for lane in 0..self.type_of(vector).lane_count() {
                    let term = self.cursor.ins().extractlane(vector, lane as u8);
                    total = simple_binary(&mut self.cursor, sum.operator, total, term);
                }
            }
            arguments[sum.position] = BlockArg::Value(total);
        }
        arguments
    }

    fn step(&mut self, group: &Group, value: Value) -> Lanes {
        match self.function[value].op {
            Op::Load(place, _) => {
                let ((base, offset), lane) = (self.first_element(group, place), self.lane_type(group.plan, value));
                smallvec![self.cursor.ins().load(vector_of(lane), UNALIGNED, base, offset)]
            }
            Op::Store(place, stored, _) => {
                let ((base, offset), stored) = (self.first_element(group, place), self.lanes(group, stored)[0]);
                self.cursor.ins().store(UNALIGNED, stored, base, offset);
                Lanes::new()
            }
            Op::Convert(Basic::Long, operand) => {
                let ints = self.lanes(group, operand)[0];
                smallvec![self.cursor.ins().swiden_low(ints), self.cursor.ins().swiden_high(ints)]
            }
            Op::Unary(Unary::ZeroExtend, operand) => {
                let ints = self.lanes(group, operand)[0];
                smallvec![self.cursor.ins().uwiden_low(ints), self.cursor.ins().uwiden_high(ints)]
            }
            Op::Convert(_, operand) => self.lanes(group, operand),
            Op::Unary(operator, operand) => {
                self.lanes(group, operand).into_iter().map(|it| simple_unary(&mut self.cursor, operator, it)).collect()
            }
            Op::Binary(operator, left, right) => {
                let left = self.lanes(group, left);
                let right =
                    if operator.is_shift() { smallvec![self.get(right); left.len()] } else { self.lanes(group, right) };
                left.into_iter()
                    .zip(right)
                    .map(|(left, right)| simple_binary(&mut self.cursor, operator, left, right))
                    .collect()
            }
            ref op => unreachable!("{op} has no lanes"),
        }
    }

    fn lanes(&mut self, group: &Group, value: Value) -> Lanes {
        if let Some(lanes) = group.lanes.get(&value) {
            return lanes.clone();
        }
        let (scalar, lane) = (self.get(value), self.lane_type(group.plan, value));
        let scalar = self.resize(scalar, lane, false);
        let same = self.splat(group.plan, scalar);
        if !group.plan.indices.contains(&value) {
            return same;
        }
        let steps: Vec<u8> = (0..4).flat_map(|lane| (4 * group.number + lane).to_le_bytes()).collect();
        let steps = self.cursor.func.dfg.constants.insert(steps.into());
        let steps = self.cursor.ins().vconst(I32X4, steps);
        smallvec![self.cursor.ins().iadd(same[0], steps)]
    }

    fn splat(&mut self, plan: &VectorLoop, scalar: clif::Value) -> Lanes {
        let lane = self.type_of(scalar);
        smallvec![self.cursor.ins().splat(vector_of(lane), scalar); (lane.bytes() / plan.width) as usize]
    }

    fn lane_type(&self, plan: &VectorLoop, value: Value) -> Type {
        match plan.width {
            1 => I8,
            2 => I16,
            _ => type_of(self.function[value].kind.expect("lanes hold a value")),
        }
    }

    fn first_element(&mut self, group: &Group, place: Place) -> (clif::Value, i32) {
        let Place::Element { array, index, basic } = place else { unreachable!("only elements have lanes") };
        let (array, index) = (self.get(array), self.get(index));
        self.element(array, index, basic).plus(group.number * VECTOR_BYTES).parts()
    }

    fn block_taking(&mut self, values: &[clif::Value]) -> clif::Block {
        let block = self.new_block();
        for &value in values {
            let kind = self.type_of(value);
            self.cursor.func.dfg.append_block_param(block, kind);
        }
        block
    }
}

fn vector_of(lane: Type) -> Type {
    lane.by(VECTOR_BYTES / lane.bytes()).expect("a vector holds a whole number of lanes")
}

fn block_arguments(values: &[clif::Value]) -> Arguments {
    values.iter().copied().map(BlockArg::Value).collect()
}
