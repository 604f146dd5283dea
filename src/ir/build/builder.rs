//! The state of the translation of one method: its frame of SSA values, and where code goes next.

use super::graph::{Graph, NodeId, Role};
use super::join::{Joins, Params};
use super::{Accesses, Purpose, Translator};
use crate::classfile::{ClassError, Code, Flags, Index, descriptor};
use crate::ir::simplify::reorder_blocks;
use crate::ir::{
    Basic, Block, Check, Constant, Edge, Frame, Function, Kind, MethodRef, Op, Site, Terminator, Value, Values,
    remove_unreachable_blocks, simplify,
};
use crate::program::{Origin, Program};

pub type Built<T = ()> = Result<T, ClassError>;

pub struct Builder<'a> {
    pub translator: &'a Translator,
    pub program: &'a Program,
    pub purpose: Purpose,
    pub(super) accesses: Accesses,
    pub method: MethodRef,
    pub in_library: bool,
    is_synchronized: bool,
    pub code: &'a Code,
    pub graph: &'a Graph,

    pub function: Function,
    pub block: Block,
    pub site: Site,
    /// Where an exception goes from here.
    pub landing: NodeId,
    pub joins: Joins,

    /// Only the live ones mean anything.
    pub locals: Vec<Option<Value>>,
    /// A `long` or a `double` is one entry.
    pub stack: Vec<Value>,
    /// Whether this constructor may have written a final field by now.
    pub wrote_final: bool,
    pub this: Option<Value>,
    /// The object that a synchronized method has locked.
    pub monitor: Option<Value>,
    /// Values that only named the variable of an access, and so may now be unused.
    pub resolved_names: Vec<Value>,
}

impl<'a> Builder<'a> {
    pub(super) fn new(
        translator: &'a Translator,
        purpose: Purpose,
        accesses: Accesses,
        method: MethodRef,
        flags: Flags,
        code: &'a Code,
        graph: &'a Graph,
    ) -> Builder<'a> {
        let receiver = (!flags.has(Flags::STATIC)).then_some(Kind::Reference);
        let parameters = descriptor::parameters(&method.descriptor).map(|field| Basic::of(field).kind());
        let function =
            Function::new(method, receiver.into_iter().chain(parameters), descriptor::result_kind(&method.descriptor));
        Builder {
            this: receiver.map(|_| function[Block::ENTRY].params[0]),
            translator,
            program: &translator.program,
            purpose,
            accesses,
            method,
            in_library: purpose == Purpose::Execution
                && translator.program.origin(method.class) == Some(Origin::Library),
            is_synchronized: flags.has(Flags::SYNCHRONIZED) && !method.name.starts_with('<'),
            code,
            graph,
            function,
            block: Block::ENTRY,
            site: Site::START,
            landing: Graph::UNHANDLED,
            joins: Joins::new(graph),
            locals: vec![None; code.max_locals.into()],
            stack: Vec::new(),
            wrote_final: false,
            monitor: None,
            resolved_names: Vec::new(),
        }
    }

    pub fn build(mut self, params: Params) -> Built<Function> {
        self.nodes(params).map_err(|cause| ClassError(format!("at bytecode {}, {cause}", self.site.bci)))?;
        self.drop_unused_names();
        let mut function = self.function;
        let mut order: Vec<Block> = function.blocks.keys().collect();
        order[1..].sort_by_key(|&block| function[block].site.bci);
        reorder_blocks(&mut function, &order);
        remove_unreachable_blocks(&mut function);
        simplify(&mut function, self.this);
        debug_assert_eq!(crate::ir::verify(&function), Ok(()), "{function}");
        Ok(function)
    }

    fn nodes(&mut self, params: Params) -> Built {
        self.enter()?;
        let graph = self.graph;
        while let Some(node) = self.next_node(params)? {
            match &graph.nodes[node].role {
                Role::Code { range, landing } => {
                    self.landing = *landing;
                    self.instructions(range.clone())?;
                }
                Role::Landing => self.land(node)?,
                Role::Dispatch(handlers) => self.dispatch(handlers)?,
            }
        }
        Ok(())
    }

    fn enter(&mut self) -> Built {
        self.move_to(0);
        let mut local = 0;
        for param in self.function[Block::ENTRY].params.clone() {
            *self.locals.get_mut(local).ok_or_else(|| fault("the parameters do not fit in max_locals"))? = Some(param);
            local += usize::from(self.kind(param).slots());
        }
        if self.is_synchronized {
            let monitor = self.this.unwrap_or_else(|| self.constant(Constant::Class(self.method.class)));
            self.effect(Op::Lock(monitor));
            self.monitor = Some(monitor);
        }
        self.jump(self.graph.node_at(0))
    }

    pub fn move_to(&mut self, index: Index) {
        self.site = Site { frame: Frame::OUTERMOST, bci: self.code.bci(index), line: self.code.line(index) };
    }

    pub fn kind(&self, value: Value) -> Kind {
        self.function[value].kind.expect("an operand has a value")
    }

    pub fn pop_any(&mut self) -> Built<Value> {
        self.stack.pop().ok_or_else(|| fault("the operand stack is empty"))
    }

    pub fn pop(&mut self, kind: Kind) -> Built<Value> {
        let value = self.pop_any()?;
        self.expect(value, kind)
    }

    pub fn expect(&self, value: Value, kind: Kind) -> Built<Value> {
        match self.kind(value) {
            found if found == kind => Ok(value),
            found => Err(ClassError(format!("expected {kind:?} and found {found:?}").to_lowercase())),
        }
    }

    /// The arguments of a call, in order.
    pub fn pop_arguments(&mut self, method: &str, has_receiver: bool) -> Built<Values> {
        let parameters = descriptor::parameters(method).map(|field| Basic::of(field).kind());
        let kinds: Vec<Kind> = has_receiver.then_some(Kind::Reference).into_iter().chain(parameters).collect();
        let mut arguments = kinds.into_iter().rev().map(|kind| self.pop(kind)).collect::<Built<Values>>()?;
        arguments.reverse();
        Ok(arguments)
    }

    /// Appends an instruction that cannot throw, and gives a value.
    pub fn value(&mut self, op: Op, kind: Kind) -> Value {
        self.function.append(self.block, op, Some(kind), self.site)
    }

    pub fn effect(&mut self, op: Op) {
        self.function.append(self.block, op, None, self.site);
    }

    pub fn push(&mut self, op: Op, kind: Kind) {
        let value = self.value(op, kind);
        self.stack.push(value);
    }

    pub fn constant(&mut self, constant: Constant) -> Value {
        let kind = constant.kind();
        self.value(Op::Const(constant), kind)
    }

    pub fn check(&mut self, check: Check) -> Built {
        if self.this.map(Check::NotNull) != Some(check) {
            self.throwing(Op::Check(check), None)?;
        }
        Ok(())
    }

    pub fn check_element(&mut self, array: Value, index: Value) -> Built {
        self.check(Check::NotNull(array))?;
        let length = self.value(Op::ArrayLength(array), Kind::Int);
        self.check(Check::Bounds { index, length })
    }

    pub fn new_block(&mut self) -> Block {
        self.function.add_block(self.site)
    }

    pub fn end(&mut self, end: Terminator) {
        let block = &mut self.function[self.block];
        (block.end, block.site) = (end, self.site);
    }

    /// Builds `then` for when `condition` holds, and goes on where it does not. `then` ends its block.
    pub fn when(&mut self, condition: Value, then: impl FnOnce(&mut Self) -> Built) -> Built {
        let (taken, onward) = (self.new_block(), self.new_block());
        self.end(Terminator::Branch { condition, then: Edge::to(taken), otherwise: Edge::to(onward) });
        self.block = taken;
        then(self)?;
        self.block = onward;
        Ok(())
    }

    /// Goes on in a block that joins `arms`, each an unfinished block with its result.
    pub fn join_arms(&mut self, arms: Vec<(Block, Option<Value>)>, kind: Option<Kind>) -> Option<Value> {
        let target = self.new_block();
        for (block, result) in arms {
            self.block = block;
            self.end(Terminator::Jump(Edge { target, args: result.into_iter().collect() }));
        }
        self.block = target;
        kind.map(|kind| self.function.add_param(target, kind))
    }
}

pub fn fault(cause: &str) -> ClassError {
    ClassError(cause.to_owned())
}
