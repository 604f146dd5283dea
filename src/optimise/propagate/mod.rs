//! Folds constants and branches, numbers values, removes checks and binds virtual calls, in one
//! walk down the dominator tree.
//!
//! Sound because it leaves alone every access but a load of a final field that is already known, and
//! so every pair that the table orders. A fact is used only below the definition, check or branch
//! that proves it. Two references that compare equal are never exchanged, which could erase the
//! dependency that a read of a final field relies on.

mod arithmetic;
mod facts;
mod induction;
mod objects;
mod ranges;

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use self::facts::Facts;
use self::induction::Inputs;
use super::analysis::{Known, Range};
use super::context::Context;
use super::edit::{self, Replacements};
use crate::ir::{Block, Condition, Constant, Edge, Flow, Function, Kind, Op, Site, Terminator, Value};

pub fn propagate(function: &mut Function, context: &mut Context) {
    let flow = Flow::new(function);
    let mut children = SecondaryMap::<Block, SmallVec<[Block; 2]>>::with_capacity(function.blocks.len());
    for &block in &flow.order {
        if let Some(parent) = flow.dominator(block) {
            children[parent].push(block);
        }
    }
    let mut walk = Walk {
        facts: Facts::default(),
        replaced: Replacements::default(),
        constants: FxHashMap::default(),
        taken: SecondaryMap::with_capacity(function.blocks.len()),
        inputs: Inputs::default(),
        block: Block::ENTRY,
        site: Site::START,
        flow: &flow,
        function,
        context,
    };
    // Siblings go in reverse postorder, so a block follows every predecessor but those of cycles.
    let mut pending = vec![(Block::ENTRY, walk.facts.mark())];
    while let Some((block, mark)) = pending.pop() {
        walk.facts.undo(mark);
        if walk.enter(block) {
            walk.visit(block);
            pending.extend(children[block].iter().rev().map(|&child| (child, walk.facts.mark())));
        }
    }
    walk.inputs.prove(walk.function, &mut walk.context.proved);
}

struct Walk<'a, 'world> {
    function: &'a mut Function,
    context: &'a mut Context<'world>,
    flow: &'a Flow,
    facts: Facts,
    replaced: Replacements,
    constants: FxHashMap<Constant, Value>,
    /// The edges into each block that can be taken, among those seen so far.
    taken: SecondaryMap<Block, SmallVec<[(Block, usize); 2]>>,
    inputs: Inputs,
    /// Where new instructions go.
    block: Block,
    site: Site,
}

/// What an instruction comes to.
enum Folded {
    Value(Value),
    Op(Op),
    /// It gives no value, and has no effect.
    Nothing,
}

impl Walk<'_, '_> {
    /// Learns what holds where a block starts. Says whether control can get there.
    fn enter(&mut self, block: Block) -> bool {
        let flow = self.flow;
        let late = || flow.predecessors[block].iter().filter(|&&from| flow.position(from) >= flow.position(block));
        let has_side_entry = late().any(|&from| !flow.dominates(block, from));
        match self.taken[block][..] {
            [] if block != Block::ENTRY && !has_side_entry => return false,
            [(from, index)] if !has_side_entry => self.assume_edge(from, index),
            _ => {}
        }
        let is_complete = block != Block::ENTRY && late().next().is_none();
        for param in self.function[block].params.clone() {
            let known = if is_complete { self.inputs.known(param) } else { self.context.proved[param] };
            match self.inputs.only(param).filter(|_| is_complete) {
                Some(value) => {
                    self.replaced.insert(param, value);
                    known.into_iter().for_each(|known| self.refine(value, known));
                }
                None => self.facts.define(param, known),
            }
            if !is_complete && block != Block::ENTRY {
                self.inputs.watch(param);
            }
        }
        true
    }

    fn visit(&mut self, block: Block) {
        self.block = block;
        let tried = self.function.tried(block);
        for value in std::mem::take(&mut self.function[block].body) {
            self.site = self.function[value].site;
            let mut op = std::mem::replace(&mut self.function[value].op, Op::Param);
            op.map_operands(&mut |operand| self.replaced.find(operand));
            self.function[value].op = op;
            match self.place(value) {
                Some(kept) if kept == value && Some(value) != tried => self.learn(value),
                Some(other) if other != value => self.replaced.insert(value, other),
                _ => {}
            }
        }
        self.site = self.function[block].site;
        self.function[block].end.map_operands(|operand| self.replaced.find(operand));
        self.fold_terminator(block, tried);

        let edges: SmallVec<[Edge; 2]> = self.function[block].end.edges().cloned().collect();
        for (index, edge) in edges.into_iter().enumerate() {
            self.taken[edge.target].push((block, index));
            if !edge.args.is_empty() {
                let mark = self.facts.mark();
                self.assume_edge(block, index);
                let is_late = self.flow.position(block) >= self.flow.position(edge.target);
                for (&param, &argument) in self.function[edge.target].params.iter().zip(&edge.args) {
                    self.inputs.add(param, argument, self.known(argument), is_late);
                }
                self.facts.undo(mark);
            }
        }
    }

    /// Puts an instruction in the current block, unless it folds. Gives what stands for it.
    fn place(&mut self, value: Value) -> Option<Value> {
        loop {
            let op = self.function[value].op.clone();
            let kind = self.function[value].kind;
            if let Op::Const(constant) = &op {
                let first = *self.constants.entry(constant.clone()).or_insert(value);
                if first == value {
                    self.function[Block::ENTRY].body.push(value);
                    self.facts.define(value, self.context.types.result(&op));
                }
                return Some(first);
            }
            if let Some(earlier) = self.facts.available(&op) {
                return kind.map(|_| earlier);
            }
            match self.fold_arithmetic(&op, kind).or_else(|| self.fold_object(&op)) {
                Some(Folded::Value(other)) => return Some(other),
                Some(Folded::Nothing) => return None,
                Some(Folded::Op(simpler)) => self.function[value].op = simpler,
                None => return Some(self.keep(value, op)),
            }
        }
    }

    fn keep(&mut self, value: Value, op: Op) -> Value {
        if let Some(kind) = self.function[value].kind {
            let known = self.describe(value, &op, kind);
            if op.is_pure()
                && kind != Kind::Reference
                && let Some(only) = known.range.single()
            {
                return self.integer(kind, only);
            }
            self.facts.define(value, Some(known));
        }
        if op.is_pure() {
            self.facts.offer(op, value);
        }
        self.function[self.block].body.push(value);
        value
    }

    /// A pure instruction's value, computed before the instruction that is being folded.
    fn emit(&mut self, op: Op, kind: Kind) -> Value {
        let value = self.function.make(op, Some(kind), self.site);
        self.place(value).expect("a pure instruction has a value")
    }

    fn constant(&mut self, constant: Constant) -> Value {
        if let Some(&value) = self.constants.get(&constant) {
            return value;
        }
        let value = edit::constant(self.function, constant.clone());
        self.facts.define(value, self.context.types.result(&self.function[value].op));
        self.constants.insert(constant, value);
        value
    }

    fn integer(&mut self, kind: Kind, value: i64) -> Value {
        self.constant(Constant::from_bits(kind, value as u64))
    }

    fn kind(&self, value: Value) -> Kind {
        self.function[value].kind.expect("an operand has a value")
    }

    fn known(&self, value: Value) -> Known {
        self.facts.known(value).unwrap_or_else(|| Known::nothing(self.kind(value)))
    }

    fn range(&self, value: Value) -> Range {
        self.known(value).range
    }

    fn refine(&mut self, value: Value, known: Known) {
        self.facts.refine(value, self.context.types.intersection(self.known(value), known));
    }

    fn fold_terminator(&mut self, block: Block, tried: Option<Value>) {
        let chosen = match &self.function[block].end {
            Terminator::Try { normal, .. } => {
                let still_throws = self.function.tried(block) == tried
                    && tried.is_some_and(|value| self.function[value].op.can_throw());
                (!still_throws).then_some(normal)
            }
            Terminator::Branch { condition, then, otherwise } => match self.range(*condition) {
                range if !range.contains(0) || then == otherwise => Some(then),
                range if range.single().is_some() => Some(otherwise),
                _ => return self.simplify_branch(block, *condition),
            },
            Terminator::Switch { value, cases, default } => {
                let range = self.range(*value);
                match cases.iter().find(|&&(key, _)| range.contains(key.into())) {
                    Some((_, edge)) => range.single().map(|_| edge),
                    None => Some(default),
                }
            }
            Terminator::Jump(_) | Terminator::Return(_) | Terminator::Throw(_) | Terminator::Unreachable => None,
        };
        if let Some(edge) = chosen.cloned() {
            edit::jump(self.function, block, edge);
        }
    }

    /// Branches on a truth value itself, and not on its comparison with false.
    fn simplify_branch(&mut self, block: Block, test: Value) {
        if let Op::Compare(Condition::Eq, truth, zero) = self.function[test].op
            && self.function.constant(zero) == Some(&Constant::Int(0))
            && matches!(self.function[truth].op, Op::Compare(..) | Op::InstanceOf(..) | Op::IsExactly(..))
            && let Terminator::Branch { condition, .. } = &mut self.function[block].end
        {
            *condition = truth;
            edit::swap_edges(self.function, block);
            self.fold_terminator(block, None);
        }
    }

    /// Learns what must hold for control to take an edge.
    fn assume_edge(&mut self, from: Block, index: usize) {
        match self.function[from].end {
            Terminator::Branch { condition, .. } => self.assume(condition, index == 0),
            Terminator::Switch { value, ref cases, .. } if let Some(&(key, _)) = cases.get(index) => {
                self.refine(value, Known::within(Range::only(key.into())));
            }
            Terminator::Try { .. }
                if index == 0
                    && let Some(tried) = self.function.tried(from) =>
            {
                self.learn(tried)
            }
            _ => {}
        }
    }
}
