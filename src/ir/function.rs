//! A function: blocks of instructions, joined by edges that carry values.

use std::ops::{Index, IndexMut};

use cranelift_entity::{PrimaryMap, entity_impl};
use smallvec::SmallVec;

use super::{Constant, Kind, MethodRef, Op};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Block(u32);
entity_impl!(Block, "block");

/// An instruction or block parameter, and the value that it gives, if any.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Value(u32);
entity_impl!(Value, "v");

/// One Java method's activation within a function: its own, or one that was inlined.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Frame(u32);
entity_impl!(Frame, "frame");

impl Block {
    /// Its parameters are the method's, `this` first. No edge leads to it.
    pub const ENTRY: Block = Block(0);
}

impl Frame {
    pub const OUTERMOST: Frame = Frame(0);
}

pub type Values = SmallVec<[Value; 4]>;

#[derive(Clone, Debug)]
pub struct Function {
    pub result: Option<Kind>,
    /// As built, in bytecode order, with the blocks that dispatch exceptions where first needed.
    pub blocks: PrimaryMap<Block, BlockData>,
    /// An instruction that no block lists is dead, and its entry means nothing.
    pub values: PrimaryMap<Value, Inst>,
    pub frames: PrimaryMap<Frame, FrameData>,
}

#[derive(Clone, Debug)]
pub struct BlockData {
    pub params: Vec<Value>,
    pub body: Vec<Value>,
    pub end: Terminator,
    /// Where the terminator comes from.
    pub site: Site,
    /// How often each of the terminator's edges is taken. Only the ratios matter. Empty if unknown.
    pub counts: SmallVec<[f32; 2]>,
}

#[derive(Clone, Debug)]
pub struct Inst {
    pub op: Op,
    /// `None` if it gives no value.
    pub kind: Option<Kind>,
    pub site: Site,
}

#[derive(Clone, Copy, Debug)]
pub struct FrameData {
    pub method: MethodRef,
    /// The call that was inlined.
    pub caller: Option<Site>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Site {
    pub frame: Frame,
    pub bci: u32,
    /// 0 if unknown.
    pub line: u32,
}

impl Site {
    pub const START: Site = Site { frame: Frame::OUTERMOST, bci: 0, line: 0 };
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edge {
    pub target: Block,
    pub args: Values,
}

impl Edge {
    pub fn to(target: Block) -> Edge {
        Edge { target, args: Values::new() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Terminator {
    Jump(Edge),
    /// Takes `then` if the int `condition` is not zero.
    Branch {
        condition: Value,
        then: Edge,
        otherwise: Edge,
    },
    /// The cases are in ascending order.
    Switch {
        value: Value,
        cases: Vec<(i32, Edge)>,
        default: Edge,
    },
    /// The block's last instruction may throw, and if it does, control takes `catch`.
    ///
    /// That instruction's value exists only along `normal`. The target of `catch` starts with
    /// [`Op::Caught`], and no other sort of edge leads to it.
    Try {
        normal: Edge,
        catch: Edge,
    },
    Return(Option<Value>),
    /// Leaves the function with an exception, which is not null.
    Throw(Value),
    Unreachable,
}

impl Terminator {
    pub fn edges(&self) -> impl DoubleEndedIterator<Item = &Edge> + ExactSizeIterator + Clone {
        let count = match self {
            Terminator::Jump(_) => 1,
            Terminator::Branch { .. } | Terminator::Try { .. } => 2,
            Terminator::Switch { cases, .. } => cases.len() + 1,
            Terminator::Return(_) | Terminator::Throw(_) | Terminator::Unreachable => 0,
        };
        (0..count).map(|index| self.edge(index))
    }

    #[inline]
    pub fn edge(&self, index: usize) -> &Edge {
        match self {
            Terminator::Jump(edge) => edge,
            Terminator::Branch { then: first, otherwise: second, .. }
            | Terminator::Try { normal: first, catch: second } => {
                if index == 0 {
                    first
                } else {
                    second
                }
            }
            Terminator::Switch { cases, default, .. } => cases.get(index).map_or(default, |(_, edge)| edge),
            Terminator::Return(_) | Terminator::Throw(_) | Terminator::Unreachable => unreachable!("it has no edge"),
        }
    }

    pub fn edges_mut(&mut self) -> SmallVec<[&mut Edge; 2]> {
        match self {
            Terminator::Jump(edge) => smallvec::smallvec![edge],
            Terminator::Branch { then: first, otherwise: second, .. }
            | Terminator::Try { normal: first, catch: second } => [first, second].into(),
            Terminator::Switch { cases, default, .. } => {
                cases.iter_mut().map(|(_, edge)| edge).chain([default]).collect()
            }
            Terminator::Return(_) | Terminator::Throw(_) | Terminator::Unreachable => SmallVec::new(),
        }
    }

    /// One of [`Terminator::edges`], in constant time.
    pub fn edge_mut(&mut self, index: usize) -> &mut Edge {
        match self {
            Terminator::Switch { cases, default, .. } => cases.get_mut(index).map_or(default, |(_, edge)| edge),
            _ => self.edges_mut().swap_remove(index),
        }
    }

    pub fn successors(&self) -> impl DoubleEndedIterator<Item = Block> {
        self.edges().map(|edge| edge.target)
    }

    /// The value that it tests, returns or throws.
    pub fn operand(&self) -> Option<Value> {
        match *self {
            Terminator::Branch { condition: value, .. }
            | Terminator::Switch { value, .. }
            | Terminator::Throw(value) => Some(value),
            Terminator::Return(value) => value,
            Terminator::Jump(_) | Terminator::Try { .. } | Terminator::Unreachable => None,
        }
    }

    /// Its own operand and the arguments of its edges.
    pub fn operands(&self) -> impl Iterator<Item = Value> {
        self.operand().into_iter().chain(self.edges().flat_map(|edge| edge.args.iter().copied()))
    }

    pub fn map_operands(&mut self, mut map: impl FnMut(Value) -> Value) {
        match self {
            Terminator::Branch { condition: value, .. }
            | Terminator::Switch { value, .. }
            | Terminator::Throw(value)
            | Terminator::Return(Some(value)) => *value = map(*value),
            Terminator::Jump(_) | Terminator::Try { .. } | Terminator::Return(None) | Terminator::Unreachable => {}
        }
        for argument in self.edges_mut().into_iter().flat_map(|edge| &mut edge.args) {
            *argument = map(*argument);
        }
    }
}

impl Function {
    /// A function with an empty entry block.
    pub fn new(method: MethodRef, parameters: impl IntoIterator<Item = Kind>, result: Option<Kind>) -> Function {
        let frames = [FrameData { method, caller: None }].into_iter().collect();
        let mut function = Function { result, blocks: PrimaryMap::new(), values: PrimaryMap::new(), frames };
        function.add_block(Site::START);
        for kind in parameters {
            function.add_param(Block::ENTRY, kind);
        }
        function
    }

    pub fn method(&self) -> MethodRef {
        self.frames[Frame::OUTERMOST].method
    }

    pub fn add_block(&mut self, site: Site) -> Block {
        self.blocks.push(BlockData {
            params: Vec::new(),
            body: Vec::new(),
            end: Terminator::Unreachable,
            site,
            counts: SmallVec::new(),
        })
    }

    pub fn add_param(&mut self, block: Block, kind: Kind) -> Value {
        let value = self.make(Op::Param, Some(kind), self[block].site);
        self[block].params.push(value);
        value
    }

    /// An instruction that is in no block yet.
    pub fn make(&mut self, op: Op, kind: Option<Kind>, site: Site) -> Value {
        self.values.push(Inst { op, kind, site })
    }

    pub fn append(&mut self, block: Block, op: Op, kind: Option<Kind>, site: Site) -> Value {
        let value = self.make(op, kind, site);
        self[block].body.push(value);
        value
    }

    /// The instructions of every block, in the order of the blocks.
    pub fn instructions(&self) -> impl Iterator<Item = Value> {
        self.blocks.values().flat_map(|block| block.body.iter().copied())
    }

    pub fn constant(&self, value: Value) -> Option<&Constant> {
        match &self[value].op {
            Op::Const(constant) => Some(constant),
            _ => None,
        }
    }

    /// The instruction whose exception `block` catches.
    pub fn tried(&self, block: Block) -> Option<Value> {
        let block = &self[block];
        block.body.last().copied().filter(|_| matches!(block.end, Terminator::Try { .. }))
    }

    /// The site's own method and place, then those of each call that it was inlined through.
    pub fn call_chain(&self, site: Site) -> impl Iterator<Item = (MethodRef, Site)> {
        std::iter::successors(Some(site), |site| self.frames[site.frame].caller)
            .map(|site| (self.frames[site.frame].method, site))
    }

    /// Replaces every use of a value.
    pub fn map_operands(&mut self, mut map: impl FnMut(Value) -> Value) {
        for block in self.blocks.values_mut() {
            for &value in &block.body {
                self.values[value].op.map_operands(&mut map);
            }
            block.end.map_operands(&mut map);
        }
    }
}

impl Index<Value> for Function {
    type Output = Inst;

    fn index(&self, value: Value) -> &Inst {
        &self.values[value]
    }
}

impl IndexMut<Value> for Function {
    fn index_mut(&mut self, value: Value) -> &mut Inst {
        &mut self.values[value]
    }
}

impl Index<Block> for Function {
    type Output = BlockData;

    fn index(&self, block: Block) -> &BlockData {
        &self.blocks[block]
    }
}

impl IndexMut<Block> for Function {
    fn index_mut(&mut self, block: Block) -> &mut BlockData {
        &mut self.blocks[block]
    }
}
