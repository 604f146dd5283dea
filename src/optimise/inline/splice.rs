//! Puts a callee's blocks in place of a call.

use cranelift_entity::{EntityRef, SecondaryMap};
use rustc_hash::FxHashMap;

use crate::ir::{Block, Edge, Frame, FrameData, Function, Kind, Op, Site, Terminator, Value, Values};
use crate::optimise::analysis::{Homes, homes};
use crate::optimise::edit;

pub struct Splicer {
    homes: Homes,
    /// For a block that catches, the block after it, which takes the exception as a last argument.
    handlers: FxHashMap<Block, Block>,
}

/// A call that has been cut out of its block.
pub struct Gap {
    /// It has no terminator yet.
    pub before: Block,
    /// Its parameter, if the call gave a value, is that value.
    pub after: Block,
    pub catch: Option<Edge>,
}

impl Splicer {
    pub fn new(function: &Function) -> Splicer {
        Splicer { homes: homes(function), handlers: FxHashMap::default() }
    }

    pub fn cut(&mut self, function: &mut Function, call: Value) -> Gap {
        let before = self.homes[call].expect("a call is in a block");
        let is_tried = function.tried(before) == Some(call);
        let position = function[before].body.iter().position(|&value| value == call).expect("a value is in its home");
        let after = edit::split_block(function, before, position + 1);
        function[before].body.pop();
        function[before].site = function[call].site;
        self.settle(function, after);
        if function[call].kind.is_some() {
            function[call].op = Op::Param;
            function[after].params.push(call);
        }
        let catch = match function[after].end.clone() {
            Terminator::Try { normal, catch } if is_tried => {
                edit::jump(function, after, normal);
                Some(catch)
            }
            _ => None,
        };
        Gap { before, after, catch }
    }

    /// Notes which instructions a block holds.
    pub fn settle(&mut self, function: &Function, block: Block) {
        function[block].body.iter().for_each(|&value| self.homes[value] = Some(block));
    }

    /// Gives each new block, with the callee's block that it came from.
    pub fn splice(&mut self, function: &mut Function, call: Value, callee: &Function) -> Vec<(Block, Block)> {
        let arguments = function[call].op.operands();
        let first_frame = function.frames.len();
        let moved = |site: Site| Site { frame: Frame::new(first_frame + site.frame.index()), ..site };
        let call_site = function[call].site;
        for frame in callee.frames.values() {
            function.frames.push(FrameData { caller: Some(frame.caller.map_or(call_site, moved)), ..*frame });
        }
        let gap = self.cut(function, call);
        let first_block = function.blocks.len();
        let copy_of = |block: Block| Block::new(first_block + block.index());
        function[gap.before].end = Terminator::Jump(Edge { target: copy_of(Block::ENTRY), args: arguments });

        let mut renamed = SecondaryMap::<Value, Option<Value>>::with_capacity(callee.values.len());
        for &value in callee.blocks.values().flat_map(|block| block.params.iter().chain(&block.body)) {
            renamed[value] = Some(match callee.constant(value) {
                Some(constant) => edit::constant(function, constant.clone()),
                None => function.make(callee[value].op.clone(), callee[value].kind, moved(callee[value].site)),
            });
        }
        let mut rename = |value: Value| renamed[value].expect("an operand is defined");
        for original in callee.blocks.values() {
            let mut data = original.clone();
            data.body.retain(|&value| callee.constant(value).is_none());
            for value in data.params.iter_mut().chain(&mut data.body) {
                *value = rename(*value);
                function[*value].op.map_operands(&mut rename);
            }
            data.end.map_operands(&mut rename);
            data.end.edges_mut().into_iter().for_each(|edge| edge.target = copy_of(edge.target));
            data.site = moved(data.site);
            function.blocks.push(data);
        }
        let mut blocks = Vec::new();
        for original in callee.blocks.keys() {
            let pieces = self.connect(function, copy_of(original), &gap);
            blocks.extend(pieces.into_iter().map(|piece| (original, piece)));
        }
        blocks
    }

    /// Sends a copied block's return and exceptions to the caller. Gives the pieces that it is now in.
    fn connect(&mut self, function: &mut Function, block: Block, gap: &Gap) -> Vec<Block> {
        match (&function[block].end, &gap.catch) {
            (&Terminator::Return(result), _) => {
                function[block].end = Terminator::Jump(Edge { target: gap.after, args: result.into_iter().collect() });
            }
            (&Terminator::Throw(thrown), Some(catch)) => {
                let args = catch.args.iter().copied().chain([thrown]).collect();
                function[block].end = Terminator::Jump(Edge { target: self.handler(function, catch.target), args });
            }
            _ => {}
        }
        let mut pieces = vec![block];
        if let Some(catch) = &gap.catch {
            let tried = function.tried(block);
            for (position, value) in function[block].body.clone().into_iter().enumerate().rev() {
                if function[value].op.can_throw() && Some(value) != tried {
                    let rest = edit::split_block(function, block, position + 1);
                    function[block].end = Terminator::Try { normal: Edge::to(rest), catch: catch.clone() };
                    pieces.push(rest);
                }
            }
        }
        pieces.iter().for_each(|&piece| self.settle(function, piece));
        pieces
    }

    /// Splits a block that catches, so that an ordinary edge can bring it an exception.
    fn handler(&mut self, function: &mut Function, catcher: Block) -> Block {
        if let Some(&handler) = self.handlers.get(&catcher) {
            return handler;
        }
        let handler = edit::split_block(function, catcher, 1);
        let caught = function[catcher].body.remove(0);
        function[caught].op = Op::Param;
        function[handler].params = std::mem::take(&mut function[catcher].params);
        let kinds: Vec<Kind> = function[handler].params.iter().filter_map(|&param| function[param].kind).collect();
        let mut args: Values = kinds.into_iter().map(|kind| function.add_param(catcher, kind)).collect();
        function[handler].params.push(caught);
        args.push(function.append(catcher, Op::Caught, Some(Kind::Reference), function[caught].site));
        function[catcher].end = Terminator::Jump(Edge { target: handler, args });
        self.settle(function, handler);
        self.handlers.insert(catcher, handler);
        handler
    }
}
