//! One condition that a model puts on executions, and the search for a cycle that breaks it.

use std::sync::OnceLock;

use super::Rule;
use super::automaton::{Automaton, Marks, State};
use super::hop::Hop;
use super::relation::Relation;
use crate::check::action::Tags;
use crate::check::graph::{Graph, Id};

pub struct Axiom {
    pub name: &'static str,
    /// It must lead from no event back to the same one.
    forbidden: Relation,
    is_transitive: bool,
    rotated: OnceLock<Rotated>,
    whole: OnceLock<Automaton>,
    explaining: OnceLock<Automaton>,
}

/// Finds a forbidden path from the middle, which is where a new event is.
struct Rotated {
    automaton: Automaton,
    /// The step that leaves the new event, the state after it, and the state in which to come back.
    exits: Vec<(Hop, State, State)>,
}

/// Why a new event is refused.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Refusal {
    /// It might be consistent earlier in coherence order.
    Here,
    AndEarlier,
}

pub fn acyclic(name: &'static str, relation: Relation) -> Axiom {
    Axiom { is_transitive: true, ..irreflexive(name, relation.closure()) }
}

pub fn irreflexive(name: &'static str, forbidden: Relation) -> Axiom {
    let (rotated, whole, explaining) = Default::default();
    Axiom { name, forbidden, is_transitive: false, rotated, whole, explaining }
}

impl Axiom {
    /// Checks a graph that kept the axiom until `new`, which nothing reads or follows, was added.
    pub fn admit(&self, graph: &Graph, marks: &mut Marks, new: Id) -> Result<(), Refusal> {
        let Rotated { automaton, exits } = self.rotated.get_or_init(|| self.rotate());
        for &(exit, onward, back) in exits.iter().filter(|(exit, ..)| graph[new].tags.has_any(exit.leaves())) {
            let mut starts = Vec::new();
            exit.follow(graph, new, &mut starts);
            let mut may_differ = exit == Hop::HidingWrite;
            let closes = |step: Hop, to: Id, state: State| {
                may_differ |= to == new && step.is_communication();
                to == new && state == back
            };
            if !starts.is_empty() && automaton.search(graph, marks, starts.iter().map(|&to| (to, onward)), closes) {
                return Err(if may_differ { Refusal::Here } else { Refusal::AndEarlier });
            }
        }
        Ok(())
    }

    /// Checks a whole graph.
    pub fn holds(&self, graph: &Graph, marks: &mut Marks) -> bool {
        let automaton = self.whole.get_or_init(|| Automaton::new(&self.forbidden, false));
        !graph.ids().any(|start| {
            let closes = |_, to: Id, state: State| to == start && automaton.accepts(state);
            automaton.search(graph, marks, [(start, 0)], closes)
        })
    }

    /// A cycle with the fewest edges that breaks the axiom: each edge's first event and its rule.
    pub fn shortest_cycle(&self, graph: &Graph) -> Option<Vec<(Id, Rule)>> {
        let automaton = self.explaining.get_or_init(|| Automaton::new(&self.forbidden, true));
        let edge = |(event, step): (Id, Hop)| if let Hop::Edge(rule) = step { Some((event, rule)) } else { None };
        let cycles = graph.ids().filter_map(|start| automaton.shortest_loop(graph, start));
        cycles.map(|path| path.into_iter().filter_map(edge).collect::<Vec<(Id, Rule)>>()).min_by_key(Vec::len)
    }

    /// A transitive relation goes round by itself. Any other is followed by a second copy, so that a
    /// path passes its end exactly once.
    fn rotate(&self) -> Rotated {
        let Automaton { mut states } = Automaton::new(&self.forbidden, false);
        let second = if self.is_transitive { 0 } else { states.len() as State };
        let all = (0..)
            .zip(&states)
            .flat_map(|(from, ways)| ways.steps.iter().map(move |&(_, step, to)| (step, to, second + from)));
        let exits = all.filter(|(step, ..)| step.leads_back()).collect();
        if !self.is_transitive {
            let first = states.iter().map(|ways| ways.moved(0, ways.accepts.then_some((Hop::Is(Tags::EVENT), second))));
            states = first.chain(states.iter().map(|ways| ways.moved(second, None))).collect();
        }
        Rotated { automaton: Automaton { states }, exits }
    }
}
