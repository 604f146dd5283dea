//! Writes a function as Cranelift IR: here its blocks and edges, and its instructions in the rest.
//!
//! Compiling costs about the same for each instruction and block, so the output is kept small. A
//! check that needs no operands for its message is one trapping instruction, and what is rare is a
//! call of a helper that keeps every register.

mod address;
mod allocation;
mod arithmetic;
mod calls;
mod copy;
mod memory;
mod monitors;
mod objects;
mod profile;
mod switch;
mod vector;

use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F32, F64, I8, I32, I64};
use cranelift_codegen::ir::{self as clif, BlockArg, InstBuilder, MemFlagsData, Type};
use cranelift_codegen::packed_option::PackedOption;
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::layout::Context;
use super::{Architecture, Callee, Effort, Helper, Machine, Origin, Probes, Settings, Symbol, Tallies, Trap};
use crate::analysis::{Shape, minor_blocks};
use crate::ir::{Block, Edge, Flow, Function, Kind, MethodRef, Op, Terminator, Value};
use crate::optimise::{VectorLoop, homes};

#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub function: &'a Function,
    pub machine: &'a dyn Machine,
    pub probes: Option<&'a Probes>,
    pub tallies: &'a Tallies,
    pub settings: &'a Settings,
    pub architecture: Architecture,
}

/// Gives the callees, in the order of their names in `output`, and the headers of the busy innermost loops.
pub(super) fn lower(task: Task, output: &mut clif::Function) -> (Vec<Callee>, Vec<clif::Block>) {
    /// How often a busy loop goes round each time.
    const ITERATIONS: f64 = 12.0;
    let shape = (task.settings.effort == Effort::Best).then(|| Shape::new(task.function));
    let mut lowering = Lowering {
        task,
        shape: shape.as_ref(),
        function: task.function,
        cursor: FuncCursor::new(output),
        blocks: SecondaryMap::with_capacity(task.function.blocks.len()),
        values: SecondaryMap::with_capacity(task.function.values.len()),
        only_indexes: shape.as_ref().map(|_| address::only_indexes(task.function)).unwrap_or_default(),
        indexed: SecondaryMap::new(),
        monitors: shape.as_ref().and_then(|shape| monitors::Stack::new(task.function, &shape.flow)),
        context: None,
        position: (Block::ENTRY, 0),
        checked_early: None,
        widened: None,
        catch: None,
        method: task.function.method(),
        is_cold: false,
        vector_loops: shape.as_ref().map(|shape| vector_loops(task, shape)).unwrap_or_default(),
        vector_headers: Vec::new(),
        callees: Vec::new(),
        imports: FxHashMap::default(),
    };
    let order = shape.as_ref().map_or_else(|| Flow::new(task.function).order, |shape| shape.flow.order.clone());
    lowering.declare_blocks(&order);
    order.into_iter().for_each(|block| lowering.block(block));
    let busy = shape.iter().flat_map(|Shape { loops, frequencies, .. }| {
        loops.all.iter().filter(|cycle| !cycle.has_inner && frequencies.iterations(cycle.header) >= ITERATIONS)
    });
    let headers = busy.map(|cycle| lowering.blocks[cycle.header].unwrap()).chain(lowering.vector_headers).collect();
    (lowering.callees, headers)
}

/// By a block that jumps into the loop.
fn vector_loops(task: Task, shape: &Shape) -> FxHashMap<Block, VectorLoop> {
    let (function, homes) = (task.function, homes(task.function));
    let loops = shape.loops.all.iter().enumerate().filter(|_| task.architecture.has_vectors());
    let found = loops.filter_map(|(index, cycle)| {
        let &before = shape.flow.predecessors[cycle.header].iter().find(|&&from| !shape.loops.contains(index, from))?;
        Some((before, VectorLoop::find(function, shape, &homes, index)?))
    });
    found.collect()
}

struct Lowering<'a> {
    task: Task<'a>,
    function: &'a Function,
    /// Only for code that is to run fastest.
    shape: Option<&'a Shape>,
    cursor: FuncCursor<'a>,
    blocks: SecondaryMap<Block, PackedOption<clif::Block>>,
    /// A boolean may be a byte, which a branch tests as it is.
    values: SecondaryMap<Value, PackedOption<clif::Value>>,
    only_indexes: SecondaryMap<Value, bool>,
    /// The last block in which each value was the index of an element.
    indexed: SecondaryMap<Value, PackedOption<Block>>,
    /// `None` if every entry and exit is left to a helper.
    monitors: Option<monitors::Stack>,
    /// The thread's context, where it is a parameter.
    context: Option<clif::Value>,
    /// Of the current instruction.
    position: (Block, usize),
    /// A check that has been made before its turn.
    checked_early: Option<Value>,
    /// The last load of an int that was made as a long, and that long.
    widened: Option<(Value, clif::Value)>,
    /// Where an exception from the current instruction goes.
    catch: Option<&'a Edge>,
    /// The method that the current instruction comes from.
    method: MethodRef,
    is_cold: bool,
    vector_loops: FxHashMap<Block, VectorLoop>,
    vector_headers: Vec<clif::Block>,
    callees: Vec<Callee>,
    imports: FxHashMap<Callee, clif::FuncRef>,
}

type Arguments = SmallVec<[BlockArg; 8]>;

/// For memory that is always there.
const TRUSTED: MemFlagsData = MemFlagsData::trusted();

/// For several elements at once.
const UNALIGNED: MemFlagsData = MemFlagsData::new().with_notrap();

/// Cranelift drops a load whose value is unused, unless the load may trap.
const KEPT: MemFlagsData = MemFlagsData::new().with_aligned();

fn type_of(kind: Kind) -> Type {
    match kind {
        Kind::Int => I32,
        Kind::Long | Kind::Reference => I64,
        Kind::Float => F32,
        Kind::Double => F64,
    }
}

impl<'a> Lowering<'a> {
    fn declare_blocks(&mut self, order: &[Block]) {
        let function = self.function;
        let kinds = function[Block::ENTRY].params.iter().filter_map(|&param| function[param].kind);
        self.cursor.func.signature = self.java_signature(kinds.map(type_of), function.result);
        let is_minor = self.shape.map(|shape| minor_blocks(function, shape)).unwrap_or_default();
        for &block in order {
            let output = self.cursor.func.dfg.make_block();
            self.cursor.func.layout.append_block(output);
            self.blocks[block] = output.into();
            if is_minor[block] && block != Block::ENTRY {
                self.cursor.func.layout.set_cold(output);
            }
            if block == Block::ENTRY && !self.task.architecture.pins_context() {
                self.context = Some(self.cursor.func.dfg.append_block_param(output, I64));
            }
            let caught = function[block].body.iter().find(|&&value| matches!(function[value].op, Op::Caught));
            for &param in function[block].params.iter().chain(caught) {
                let kind = function[param].kind.expect("a parameter has a kind");
                self.values[param] = self.cursor.func.dfg.append_block_param(output, type_of(kind)).into();
            }
        }
    }

    fn block(&mut self, block: Block) {
        let data = &self.function[block];
        let output = self.blocks[block].unwrap();
        self.cursor.goto_bottom(output);
        self.is_cold = self.shape.is_some_and(|shape| shape.frequencies.is_cold(block));
        if block == Block::ENTRY {
            self.cursor.set_srcloc(Origin::Entry.location());
            self.cursor.func.params.ensure_base_srcloc(Origin::Entry.location());
            self.check_stack();
            self.count_entry();
            self.find_monitors();
        }
        self.cursor.set_srcloc(Origin::Terminator(block).location());
        self.count_iteration(block);
        for (position, &value) in data.body.iter().enumerate() {
            self.position = (block, position);
            self.cursor.set_srcloc(Origin::Instruction(value).location());
            self.method = self.function.frames[self.function[value].site.frame].method;
            self.catch = match &data.end {
                Terminator::Try { catch, .. } if data.body.last() == Some(&value) => Some(catch),
                _ => None,
            };
            self.tally(value);
            if let Some(result) = self.instruction(value) {
                self.values[value] = result.into();
            }
        }
        self.catch = None;
        self.cursor.set_srcloc(Origin::Terminator(block).location());
        self.terminator(block);
    }

    /// The machine keeps room below the limit for its helpers, and for a method that calls no other.
    fn check_stack(&mut self) {
        if self.function.instructions().any(|value| matches!(self.function[value].op, Op::Call(..) | Op::InitClass(_)))
        {
            let pointer = self.cursor.ins().get_stack_pointer(I64);
            let limit = self.load_context(I64, std::mem::offset_of!(Context, stack_limit));
            let is_full = self.cursor.ins().icmp(IntCC::UnsignedLessThan, pointer, limit);
            self.cursor.ins().trapnz(is_full, Trap::StackOverflow.code());
        }
    }

    fn instruction(&mut self, value: Value) -> Option<clif::Value> {
        let op = &self.function[value].op;
        match *op {
            Op::Const(ref constant) => return Some(self.constant(constant)),
            Op::Unary(operator, operand) => return Some(self.unary(operator, operand)),
            Op::Binary(operator, left, right) => return Some(self.binary(operator, left, right)),
            Op::Convert(to, operand) => return Some(self.convert(to, operand)),
            Op::Compare(condition, left, right) => return Some(self.compare(condition, left, right)),
            Op::Select { condition, then, otherwise } => {
                let (condition, then, otherwise) = (self.condition(condition), self.get(then), self.get(otherwise));
                return Some(self.cursor.ins().select(condition, then, otherwise));
            }
            Op::Pure(function, ref arguments) => return self.pure(function, arguments, self.function[value].kind),
            Op::ArrayLength(array) => return Some(self.array_length(array)),
            Op::ClassOf(object) => return Some(self.class_of(object)),
            Op::InstanceOf(object, class) => return Some(self.instance_of(object, class)),
            Op::IsExactly(object, class) => return Some(self.is_exactly(object, class)),
            Op::New(class) => return Some(self.new_object(value, class)),
            Op::NewArray(class, length) => return Some(self.new_array(class, length)),
            Op::Load(place, mode) => return Some(self.load(place, mode, self.task.settings.target.form(op))),
            Op::Update(place, update, _) => return Some(self.update(place, update)),
            Op::Call(dispatch, method, ref arguments) => return self.call(value, dispatch, method, arguments),
            Op::Store(place, stored, mode) => self.store(place, stored, mode, self.task.settings.target.form(op)),
            Op::Check(_) if self.checked_early == Some(value) => {}
            Op::Check(check) => self.check(check),
            Op::InitClass(class) => self.initialise(class, Helper::InitClass),
            Op::AwaitClass(class) => self.initialise(class, Helper::AwaitClass),
            Op::Lock(object) => self.lock(value, object),
            Op::Unlock(object) => self.unlock(value, object, self.task.settings.target.form(op)),
            Op::Barrier(ref barrier) => self.barrier(barrier),
            Op::SpinWait => self.spin_wait(),
            // The barrier pass has put what these need beside them.
            Op::Fence(_) | Op::Freeze(_) => {}
            Op::Param | Op::Caught => {}
        }
        None
    }

    fn terminator(&mut self, block: Block) {
        match self.function[block].end {
            Terminator::Jump(ref edge) if let Some(plan) = self.vector_loops.remove(&block) => {
                self.enter_in_vectors(&plan, edge)
            }
            Terminator::Jump(ref edge) | Terminator::Try { normal: ref edge, .. } => self.jump(edge),
            Terminator::Branch { condition, ref then, ref otherwise } => {
                self.branch(block, condition, [then, otherwise]);
            }
            Terminator::Switch { value, ref cases, ref default } => self.switch(block, value, cases, default),
            Terminator::Return(value) => {
                let result = value.map(|value| self.get(value));
                self.cursor.ins().return_(result.as_slice());
            }
            Terminator::Throw(exception) => {
                let exception = self.get(exception);
                self.throw(Helper::Throw, &[exception]);
            }
            Terminator::Unreachable => {
                self.cursor.ins().trap(Trap::UNREACHABLE);
            }
        }
    }

    /// Cranelift falls through to the second edge, which should be the likely one unless that goes back.
    fn branch(&mut self, block: Block, condition: Value, mut edges: [&Edge; 2]) {
        let goes_back = edges.map(|edge| self.shape.is_some_and(|shape| shape.flow.dominates(edge.target, block)));
        let is_latch = goes_back[0] != goes_back[1];
        let is_likely = self.shape.is_some_and(|shape| shape.frequencies.chance(block, 0) > 0.5);
        let condition = if if is_latch { goes_back[1] } else { is_likely } {
            edges.reverse();
            self.negation(condition)
        } else {
            self.condition(condition)
        };
        self.count_branch(block, condition);
        let (then, arguments) = self.edge(edges[0]);
        if is_latch {
            // With its exit out of line, a loop would end in two branches.
            let exit = self.new_block();
            self.cursor.ins().brif(condition, then, &arguments, exit, &[]);
            self.cursor.goto_bottom(exit);
            return self.jump(edges[1]);
        }
        let (otherwise, other_arguments) = self.edge(edges[1]);
        self.cursor.ins().brif(condition, then, &arguments, otherwise, &other_arguments);
    }

    fn jump(&mut self, edge: &Edge) {
        let (target, arguments) = self.edge(edge);
        self.cursor.ins().jump(target, &arguments);
    }

    fn edge(&mut self, edge: &Edge) -> (clif::Block, Arguments) {
        (self.blocks[edge.target].unwrap(), edge.args.iter().map(|&value| BlockArg::Value(self.get(value))).collect())
    }

    fn get(&mut self, value: Value) -> clif::Value {
        let output = self.condition(value);
        if self.type_of(output) == I8 { self.cursor.ins().uextend(I32, output) } else { output }
    }

    /// An int that is only tested against zero.
    fn condition(&self, value: Value) -> clif::Value {
        self.values[value].expect("a value is defined before it is used")
    }

    fn type_of(&self, value: clif::Value) -> Type {
        self.cursor.func.dfg.value_type(value)
    }

    fn is_best(&self) -> bool {
        self.task.settings.effort == Effort::Best
    }

    fn int(&mut self, value: i32) -> clif::Value {
        self.cursor.ins().iconst(I32, i64::from(value as u32))
    }

    fn address(&mut self, symbol: Symbol) -> clif::Value {
        let address = self.task.machine.address(symbol);
        self.cursor.ins().iconst(I64, address as i64)
    }

    fn context(&mut self) -> clif::Value {
        self.context.unwrap_or_else(|| self.cursor.ins().get_pinned_reg(I64))
    }

    fn load_context(&mut self, kind: Type, offset: usize) -> clif::Value {
        let context = self.context();
        self.cursor.ins().load(kind, TRUSTED, context, offset as i32)
    }

    /// A block that runs about as often as the current one.
    fn new_block(&mut self) -> clif::Block {
        let block = self.cursor.func.dfg.make_block();
        let current = self.cursor.current_block().expect("the cursor is in a block");
        self.cursor.func.layout.insert_block_after(block, current);
        if self.cursor.func.layout.is_cold(current) {
            self.cursor.func.layout.set_cold(block);
        }
        block
    }

    fn new_cold_block(&mut self) -> clif::Block {
        let block = self.new_block();
        self.cursor.func.layout.set_cold(block);
        block
    }

    /// Goes on in a new block if the condition holds, and otherwise to `other`.
    fn continue_if(&mut self, condition: clif::Value, other: clif::Block, arguments: &[BlockArg]) {
        let next = self.new_block();
        self.cursor.ins().brif(condition, next, &[], other, arguments);
        self.cursor.goto_bottom(next);
    }

    /// Fills a cold block, and comes back to the current one.
    fn aside(&mut self, block: clif::Block, fill: impl FnOnce(&mut Self)) {
        let (position, was_cold) = (self.cursor.position(), std::mem::replace(&mut self.is_cold, true));
        self.cursor.goto_bottom(block);
        fill(self);
        self.cursor.set_position(position);
        self.is_cold = was_cold;
    }

    /// Runs `rare` out of line unless the condition holds. It gets the block in which both go on.
    fn unless(&mut self, condition: clif::Value, rare: impl FnOnce(&mut Self, clif::Block)) {
        let cold = self.new_cold_block();
        self.continue_if(condition, cold, &[]);
        let next = self.cursor.current_block().expect("the cursor is in a block");
        self.aside(cold, |lowering| rare(lowering, next));
    }
}
