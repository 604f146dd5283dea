//! Exception edges, handlers, and what a method does at each of its exits.

use super::Purpose;
use super::builder::{Builder, Built};
use super::graph::{Graph, NodeId};
use crate::classfile::Handler;
use crate::ir::{Constant, Dispatch, Edge, Kind, MethodRef, Op, Terminator, Value};
use crate::name::name;

impl Builder<'_> {
    /// Appends an instruction that may throw.
    pub fn throwing(&mut self, op: Op, kind: Option<Kind>) -> Built<Value> {
        let value = self.function.append(self.block, op, kind, self.site);
        if self.catches() {
            let onward = self.new_block();
            let catch = self.edge(1, self.landing)?;
            self.end(Terminator::Try { normal: Edge::to(onward), catch });
            self.block = onward;
        }
        Ok(value)
    }

    /// Ends the block by throwing an exception that is not null.
    pub fn throw(&mut self, exception: Value) -> Built {
        if !self.catches() {
            self.end(Terminator::Throw(exception));
            return Ok(());
        }
        let stack = std::mem::replace(&mut self.stack, vec![exception]);
        self.jump(self.landing + 1)?;
        self.stack = stack;
        Ok(())
    }

    /// Throws what a method of `Support` makes of `text`. Code built after this is never reached.
    pub fn raise(&mut self, maker: &str, text: &str) -> Built {
        let maker = MethodRef::new("jfence/internal/Support", maker, "(Ljava/lang/String;)Ljava/lang/Throwable;");
        let text = self.constant(Constant::String(text.into()));
        let call = Op::Call(Dispatch::Static, maker, [text].into_iter().collect());
        let exception = self.throwing(call, Some(Kind::Reference))?;
        self.throw(exception)?;
        self.block = self.new_block();
        Ok(())
    }

    /// As [`Builder::raise`], in place of an instruction that would push a value of this kind.
    pub fn raise_instead(&mut self, maker: &str, text: &str, result: Option<Kind>) -> Built {
        self.raise(maker, text)?;
        let unreached = result.map(|kind| self.constant(Constant::zero(kind)));
        self.stack.extend(unreached);
        Ok(())
    }

    pub fn land(&mut self, node: NodeId) -> Built {
        self.push(Op::Caught, Kind::Reference);
        self.jump(node + 1)
    }

    pub fn dispatch(&mut self, handlers: &[Handler]) -> Built {
        let exception = self.stack[0];
        if handlers.is_empty() {
            self.exit(Terminator::Throw(exception));
            return Ok(());
        }
        for handler in handlers {
            let target = self.graph.node_at(handler.target);
            let Some(class) = handler.class.filter(|&class| class != name!("java/lang/Throwable")) else {
                return self.jump(target);
            };
            // Nothing can throw a class that is not there.
            if self.purpose == Purpose::Listing || self.program.check_loadable(class).is_ok() {
                let condition = self.value(Op::InstanceOf(exception, class), Kind::Int);
                let (then, onward) = (self.edge(0, target)?, self.new_block());
                self.end(Terminator::Branch { condition, then, otherwise: Edge::to(onward) });
                self.block = onward;
            }
        }
        self.landing = Graph::UNHANDLED;
        self.throw(exception)
    }

    /// Leaves the method, normally or not.
    pub fn exit(&mut self, end: Terminator) {
        if let Some(this) = self.this.filter(|_| self.wrote_final) {
            self.effect(Op::Freeze(this));
        }
        if let Some(monitor) = self.monitor {
            self.effect(Op::Unlock(monitor));
        }
        self.end(end);
    }

    /// Whether an exception here has anything left to do in this method.
    fn catches(&self) -> bool {
        self.landing != Graph::UNHANDLED || self.monitor.is_some() || self.wrote_final
    }
}
