//! A function as barrier placement sees it: the steps that touch memory, and the gaps between them.
//!
//! Nothing in a gap touches memory, so barriers that share one become a single barrier.

use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};
use smallvec::SmallVec;

use super::insert::Location;
use crate::ir::{Block, Flow, Function, Op, Site, Terminator, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Vertex(u32);
entity_impl!(Vertex);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gap(u32);
entity_impl!(Gap);

#[derive(Default)]
pub struct Graph {
    pub steps: PrimaryMap<Vertex, StepData>,
    pub gaps: PrimaryMap<Gap, GapData>,
}

pub struct StepData {
    pub event: Event,
    pub site: Site,
    outgoing: SmallVec<[Gap; 2]>,
    incoming: SmallVec<[Gap; 2]>,
}

#[derive(Clone, Copy)]
pub enum Event {
    Entry,
    Instruction(Value),
    /// Paths part, meet or end.
    Junction,
    Return(Option<Value>),
    Throw,
}

pub struct GapData {
    pub from: Vertex,
    pub to: Vertex,
    /// Its first and last point. An exception edge has none, and takes no barrier.
    pub span: Option<(Location, Location)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Backward,
}

impl Direction {
    pub fn reversed(self) -> Direction {
        if self == Direction::Forward { Direction::Backward } else { Direction::Forward }
    }
}

/// A gap whose end is not yet known.
type OpenGap = (Vertex, Location);

impl Graph {
    /// With `fenced_exceptions`, throwing is itself a full barrier: no gap follows an exception
    /// edge, and a check that does not branch is no step.
    pub fn new(function: &Function, flow: &Flow, fenced_exceptions: bool) -> Graph {
        let mut graph = Graph::default();
        let mut heads = SecondaryMap::<Block, Option<Vertex>>::with_capacity(function.blocks.len());
        let mut open = SecondaryMap::<Block, Option<OpenGap>>::with_capacity(function.blocks.len());
        for &block in &flow.order {
            let caught = function[block].body.first().copied().filter(|&first| function[first].op == Op::Caught);
            let (event, site) = match caught {
                Some(caught) => (Event::Instruction(caught), function[caught].site),
                None if block == Block::ENTRY => (Event::Entry, Site::START),
                None if flow.predecessors[block].len() > 1 => (Event::Junction, first_site(function, block)),
                None => continue,
            };
            let head = graph.add_step(event, site);
            heads[block] = Some(head);
            open[block] = Some((head, Location::Before(block, usize::from(caught.is_some()))));
        }

        for &block in &flow.order {
            let data = &function[block];
            let mut gap = open[block].expect("a block follows its only predecessor");
            for (index, &value) in data.body.iter().enumerate() {
                if is_step(&function[value].op, fenced_exceptions) || function.tried(block) == Some(value) {
                    let step = graph.add_step(Event::Instruction(value), function[value].site);
                    graph.close(gap, Location::Before(block, index), step);
                    gap = (step, Location::Before(block, index + 1));
                }
            }

            let end = Location::Before(block, data.body.len());
            let mut follow = |graph: &mut Graph, gap: OpenGap, last: Location, target: Block| match heads[target] {
                Some(head) => graph.close(gap, last, head),
                None => open[target] = Some(gap),
            };
            let event = match &data.end {
                Terminator::Jump(edge) => {
                    follow(&mut graph, gap, end, edge.target);
                    continue;
                }
                Terminator::Try { normal, catch } => {
                    follow(&mut graph, (gap.0, Location::Edge(block, 0)), Location::Edge(block, 0), normal.target);
                    if let Some(handler) = heads[catch.target].filter(|_| !fenced_exceptions) {
                        graph.add_gap(GapData { from: gap.0, to: handler, span: None });
                    }
                    continue;
                }
                Terminator::Return(value) => Event::Return(*value),
                Terminator::Throw(_) if !fenced_exceptions => Event::Throw,
                _ => Event::Junction,
            };
            let tail = graph.add_step(event, data.site);
            graph.close(gap, end, tail);
            for (index, target) in data.end.successors().enumerate() {
                follow(&mut graph, (tail, Location::Edge(block, index)), Location::Edge(block, index), target);
            }
        }
        graph
    }

    /// The gaps that leave a step in this direction.
    pub fn gaps_from(&self, step: Vertex, direction: Direction) -> &[Gap] {
        match direction {
            Direction::Forward => &self.steps[step].outgoing,
            Direction::Backward => &self.steps[step].incoming,
        }
    }

    /// The step that a gap leads to in this direction.
    pub fn end(&self, gap: Gap, direction: Direction) -> Vertex {
        match direction {
            Direction::Forward => self.gaps[gap].to,
            Direction::Backward => self.gaps[gap].from,
        }
    }

    fn add_step(&mut self, event: Event, site: Site) -> Vertex {
        self.steps.push(StepData { event, site, outgoing: SmallVec::new(), incoming: SmallVec::new() })
    }

    fn close(&mut self, (from, first): OpenGap, last: Location, to: Vertex) {
        self.add_gap(GapData { from, to, span: Some((first, last)) });
    }

    fn add_gap(&mut self, data: GapData) {
        let (from, to) = (data.from, data.to);
        let gap = self.gaps.push(data);
        self.steps[from].outgoing.push(gap);
        self.steps[to].incoming.push(gap);
    }
}

fn first_site(function: &Function, block: Block) -> Site {
    function[block].body.first().map_or(function[block].site, |&first| function[first].site)
}

fn is_step(op: &Op, fenced_exceptions: bool) -> bool {
    match op {
        Op::Check(_) => !fenced_exceptions,
        Op::SpinWait | Op::Barrier(_) | Op::Caught => false,
        _ => !op.is_pure(),
    }
}
