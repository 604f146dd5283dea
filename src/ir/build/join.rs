//! Carries the frame along edges, and makes block parameters where paths bring different values.
//!
//! Nodes are built in reverse postorder, so only a loop's header is built before all the edges to
//! it are known. A value needs no parameter if every edge brings it, since it then dominates them
//! all. An edge that comes late with another value is an error, and the caller tries again with
//! [`Params::Everywhere`].

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::builder::{Builder, Built, fault};
use super::graph::{Graph, NodeId, Role, too_complex};
use crate::ir::{Block, Edge, Terminator, Value};

/// Of the values that all of a method's edges carry.
const MAX_CARRIED: usize = 1 << 25;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Params {
    WhereNeeded,
    Everywhere,
}

pub struct Joins {
    nodes: Vec<Join>,
    reached: BinaryHeap<Reverse<(usize, NodeId)>>,
    carried: usize,
}

#[derive(Clone, Default)]
struct Join {
    block: Option<Block>,
    arrivals: Vec<Arrival>,
    /// Once the node is begun: its live locals, then its stack.
    frame: Option<Vec<Value>>,
    wrote_final: bool,
}

#[derive(Clone)]
struct Arrival {
    from: Block,
    /// Which of the terminator's edges.
    edge: usize,
    frame: Vec<Value>,
    wrote_final: bool,
}

impl Joins {
    pub fn new(graph: &Graph) -> Joins {
        Joins { nodes: vec![Join::default(); graph.nodes.len()], reached: BinaryHeap::new(), carried: 0 }
    }
}

impl Builder<'_> {
    pub fn jump(&mut self, node: NodeId) -> Built {
        let edge = self.edge(0, node)?;
        self.end(Terminator::Jump(edge));
        Ok(())
    }

    /// An edge to `node`, which must become edge number `edge` of the current block's terminator.
    pub fn edge(&mut self, edge: usize, node: NodeId) -> Built<Edge> {
        let mut frame = (self.graph.live(node).map(|local| self.locals[local]).collect::<Option<Vec<Value>>>())
            .ok_or_else(|| fault("a local variable may be read before it is written"))?;
        if !matches!(self.graph.nodes[node].role, Role::Landing) {
            frame.extend(&self.stack);
        }
        self.joins.carried += frame.len();
        if self.joins.carried > MAX_CARRIED {
            return Err(too_complex());
        }
        let target = *self.joins.nodes[node].block.get_or_insert_with(|| {
            self.joins.reached.push(Reverse((self.graph.nodes[node].position, node)));
            self.function.add_block(self.site)
        });
        if let Some(begun) = &self.joins.nodes[node].frame {
            if self.wrote_final && !self.joins.nodes[node].wrote_final {
                return Err(fault("a final field is written in a loop"));
            }
            return self.carry(&frame, begun, target);
        }
        self.joins.nodes[node].arrivals.push(Arrival { from: self.block, edge, frame, wrote_final: self.wrote_final });
        Ok(Edge::to(target))
    }

    /// Begins the earliest node that control reaches and that is not built.
    pub fn next_node(&mut self, params: Params) -> Built<Option<NodeId>> {
        let Some(Reverse((_, node))) = self.joins.reached.pop() else { return Ok(None) };
        let arrivals = std::mem::take(&mut self.joins.nodes[node].arrivals);
        self.block = self.joins.nodes[node].block.expect("a reached node has a block");
        self.move_to(self.graph.nodes[node].index);
        self.function[self.block].site = self.site;

        let live: Vec<usize> = self.graph.live(node).collect();
        let heads_loop = self.graph.nodes[node].heads_loop;
        let mut frame = arrivals[0].frame.clone();
        for (slot, value) in frame.iter_mut().enumerate() {
            let may_change = live.get(slot).map_or(heads_loop, |&local| self.graph.may_change(local, node));
            let differs = arrivals.iter().any(|arrival| arrival.frame.get(slot) != Some(value));
            if params == Params::Everywhere || may_change || differs {
                *value = self.function.add_param(self.block, self.kind(*value));
            }
        }
        for arrival in &arrivals {
            let edge = self.carry(&arrival.frame, &frame, self.block)?;
            *self.function[arrival.from].end.edge_mut(arrival.edge) = edge;
        }

        for (&local, &value) in live.iter().zip(&frame) {
            self.locals[local] = Some(value);
        }
        self.stack = frame[live.len()..].to_vec();
        self.wrote_final = arrivals.iter().any(|arrival| arrival.wrote_final)
            || (params == Params::Everywhere && self.writes_final_anywhere());
        self.joins.nodes[node].wrote_final = self.wrote_final;
        self.joins.nodes[node].frame = Some(frame);
        Ok(Some(node))
    }

    fn carry(&self, frame: &[Value], begun: &[Value], target: Block) -> Built<Edge> {
        if frame.len() != begun.len() {
            return Err(fault("paths meet with operand stacks of different heights"));
        }
        let mut edge = Edge::to(target);
        for (&value, &expected) in frame.iter().zip(begun) {
            if self.function[target].params.get(edge.args.len()) == Some(&expected) {
                edge.args.push(self.expect(value, self.kind(expected))?);
            } else if value != expected {
                return Err(fault("paths meet with different values"));
            }
        }
        Ok(edge)
    }
}
