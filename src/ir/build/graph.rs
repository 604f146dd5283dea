//! The control-flow graph of a method's bytecode, and the local variables that are live in it.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::classfile::{ClassError, Code, Handler, Index, Instruction};

/// Of the table of live locals, in words of 64 bits.
const MAX_TABLE: usize = 1 << 22;

pub type NodeId = usize;

pub enum Role {
    /// Straight-line bytecode. All of it has the same handlers, which `landing` leads to.
    Code { range: Range<Index>, landing: NodeId },
    /// Takes the exception that an instruction threw. The next node is its `Dispatch`.
    Landing,
    /// Chooses among these handlers for the exception on the stack.
    Dispatch(Vec<Handler>),
}

pub struct Node {
    pub role: Role,
    /// The instruction that it is shown at.
    pub index: Index,
    /// In reverse postorder.
    pub position: usize,
    /// Whether an edge comes to it from a node that is no earlier.
    pub heads_loop: bool,
    successors: SmallVec<[NodeId; 3]>,
}

pub struct Graph {
    pub nodes: Vec<Node>,
    /// The node that holds each instruction.
    holders: Vec<NodeId>,
    /// For each local, one more than the latest position that stores to it.
    stored_until: Vec<usize>,
    words: usize,
    live: Vec<u64>,
}

impl Graph {
    /// The landing of code that has no handlers.
    pub const UNHANDLED: NodeId = 0;

    pub fn new(code: &Code) -> Result<Graph, ClassError> {
        if code.instructions.last().is_none_or(Instruction::falls_through) {
            return Err(ClassError("control runs off the end of the code".into()));
        }
        let locals = usize::from(code.max_locals);
        let (stored_until, words) = (vec![0; locals], locals.div_ceil(64));
        let mut graph = Graph { nodes: Vec::new(), holders: Vec::new(), stored_until, words, live: Vec::new() };
        graph.add_nodes(code)?;
        graph.add_edges(code);
        let order = graph.number();
        graph.find_live_locals(code, &order)?;
        Ok(graph)
    }

    pub fn node_at(&self, index: Index) -> NodeId {
        self.holders[index as usize]
    }

    /// The locals that may be read before they are written, from the start of `node`.
    pub fn live(&self, node: NodeId) -> impl Iterator<Item = usize> {
        self.live[node * self.words..][..self.words].iter().enumerate().flat_map(|(word, &bits)| {
            std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)))
                .take_while(|&bits| bits != 0)
                .map(move |bits| word * 64 + bits.trailing_zeros() as usize)
        })
    }

    /// Whether a loop that `node` heads may store to `local`.
    pub fn may_change(&self, local: usize, node: NodeId) -> bool {
        self.nodes[node].heads_loop && self.stored_until[local] > self.nodes[node].position
    }

    fn add_nodes(&mut self, code: &Code) -> Result<(), ClassError> {
        let count = code.instructions.len() as Index;
        let mut starts = vec![0, count];
        for (index, instruction) in (0..).zip(&code.instructions) {
            let before = starts.len();
            starts.extend(instruction.targets());
            if starts.len() > before || !instruction.falls_through() {
                starts.push(index + 1);
            }
        }
        starts.extend(code.handlers.iter().flat_map(|handler| [handler.start, handler.end, handler.target]));
        starts.sort_unstable();
        starts.dedup();
        if starts.len() * self.words.max(code.handlers.len() / 16) > MAX_TABLE {
            return Err(too_complex());
        }

        let mut landings = FxHashMap::default();
        landings.insert(Vec::new(), self.add_landing(Vec::new(), count - 1));
        for range in starts.windows(2).map(|pair| pair[0]..pair[1]) {
            let covering = code.handlers.iter().filter(|handler| (handler.start..handler.end).contains(&range.start));
            // Handlers after one that catches everything never run.
            let mut is_open = true;
            let handlers: Vec<Handler> = covering
                .take_while(|handler| std::mem::replace(&mut is_open, handler.class.is_some()))
                .copied()
                .collect();
            let key = handlers.iter().map(|handler| (handler.target, handler.class)).collect();
            let shown_at = handlers.first().map_or(0, |handler| handler.target);
            let landing = *landings.entry(key).or_insert_with(|| self.add_landing(handlers, shown_at));
            self.holders.resize(range.end as usize, self.nodes.len());
            self.add(range.start, Role::Code { range, landing });
        }
        Ok(())
    }

    fn add_landing(&mut self, handlers: Vec<Handler>, index: Index) -> NodeId {
        self.add(index, Role::Landing);
        self.add(index, Role::Dispatch(handlers));
        self.nodes.len() - 2
    }

    fn add(&mut self, index: Index, role: Role) {
        self.nodes.push(Node { role, index, position: 0, heads_loop: false, successors: SmallVec::new() });
    }

    fn add_edges(&mut self, code: &Code) {
        for node in 0..self.nodes.len() {
            self.nodes[node].successors = match &self.nodes[node].role {
                Role::Code { range, landing } => {
                    let last = &code.instructions[range.end as usize - 1];
                    let targets = last.targets().chain(last.falls_through().then_some(range.end));
                    [*landing].into_iter().chain(targets.map(|target| self.node_at(target))).collect()
                }
                Role::Landing => [node + 1].into_iter().collect(),
                Role::Dispatch(handlers) => {
                    let onward = (!handlers.is_empty()).then_some(Graph::UNHANDLED + 1);
                    onward.into_iter().chain(handlers.iter().map(|handler| self.node_at(handler.target))).collect()
                }
            };
        }
    }

    /// Gives the reachable nodes in postorder.
    fn number(&mut self) -> Vec<NodeId> {
        let (mut seen, mut order) = (vec![false; self.nodes.len()], Vec::new());
        let mut stack = vec![(self.node_at(0), 0)];
        seen[self.node_at(0)] = true;
        while let Some((node, taken)) = stack.pop() {
            let Some(&next) = self.nodes[node].successors.get(taken) else {
                order.push(node);
                continue;
            };
            stack.push((node, taken + 1));
            if !std::mem::replace(&mut seen[next], true) {
                stack.push((next, 0));
            }
        }
        for (position, &node) in order.iter().rev().enumerate() {
            self.nodes[node].position = position;
        }
        for &node in &order {
            for next in self.nodes[node].successors.clone() {
                self.nodes[next].heads_loop |= self.nodes[next].position <= self.nodes[node].position;
            }
        }
        order
    }

    fn find_live_locals(&mut self, code: &Code, postorder: &[NodeId]) -> Result<(), ClassError> {
        let words = self.words;
        self.live = vec![0; self.nodes.len() * words];
        let mut written = self.live.clone();
        for &node in postorder {
            let Role::Code { range, .. } = &self.nodes[node].role else { continue };
            for instruction in &code.instructions[range.start as usize..range.end as usize] {
                let (local, reads, writes) = match *instruction {
                    Instruction::Load(_, local) => (usize::from(local), true, false),
                    Instruction::Store(_, local) => (usize::from(local), false, true),
                    Instruction::Increment(local, _) => (usize::from(local), true, true),
                    _ => continue,
                };
                let stored = (self.stored_until.get_mut(local))
                    .ok_or_else(|| ClassError(format!("local variable {local} is past max_locals")))?;
                let (word, bit) = (node * words + local / 64, 1 << (local % 64));
                if reads {
                    self.live[word] |= bit & !written[word];
                }
                if writes {
                    written[word] |= bit;
                    *stored = (self.nodes[node].position + 1).max(*stored);
                }
            }
        }

        let (mut changed, mut work) = (true, 0);
        while std::mem::take(&mut changed) {
            for &node in postorder {
                for &next in &self.nodes[node].successors {
                    // An exception may come before any of the node's stores.
                    let throws = matches!(self.nodes[next].role, Role::Landing);
                    for word in 0..words {
                        let (here, there) = (node * words + word, next * words + word);
                        let new = self.live[there] & !self.live[here] & if throws { !0 } else { !written[here] };
                        self.live[here] |= new;
                        changed |= new != 0;
                    }
                    work += words;
                }
            }
            if work > 32 * MAX_TABLE {
                return Err(too_complex());
            }
        }
        Ok(())
    }
}

pub fn too_complex() -> ClassError {
    ClassError("it has too many branches for its number of variables and handlers".into())
}
