//! A relation as a finite automaton, and the search for its paths in a graph.
//!
//! The method is that of Kokologiannakis, Lahav and Vafeiadis, "Kater: automating weak memory model
//! metatheory and consistency checking".

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::hop::Hop;
use super::relation::Relation;
use crate::check::action::Tags;
use crate::check::graph::{Graph, Id, NONE};

pub type State = u16;

/// State 0 is the start.
pub struct Automaton {
    pub states: Vec<Ways>,
}

/// The ways out of a state.
#[derive(Clone)]
pub struct Ways {
    pub accepts: bool,
    /// Whether `Hop::Next` keeps to the state. Most of a search is that, so it has a loop of its own.
    waits: bool,
    /// Each with the tags that it `leaves`.
    pub steps: Vec<(Tags, Hop, State)>,
    /// All those tags.
    leaves: Tags,
}

impl Ways {
    pub fn new(accepts: bool, waits: bool, steps: impl IntoIterator<Item = (Hop, State)>) -> Ways {
        let steps: Vec<(Tags, Hop, State)> = steps.into_iter().map(|(step, to)| (step.leaves(), step, to)).collect();
        Ways { accepts, waits, leaves: steps.iter().fold(Tags::NONE, |all, step| all | step.0), steps }
    }

    /// The same in a copy of the automaton whose states start at `first`, with perhaps one more way.
    pub fn moved(&self, first: State, also: Option<(Hop, State)>) -> Ways {
        Ways::new(self.accepts, self.waits, self.steps.iter().map(|&(_, step, to)| (step, first + to)).chain(also))
    }
}

/// For each state, whether it accepts and where its steps lead.
type Table = Vec<(bool, Vec<(Hop, State)>)>;

/// The states that a search has reached at each event, kept between searches for its memory.
#[derive(Default)]
pub struct Marks {
    rounds: Vec<u32>,
    round: u32,
    pending: Vec<(Id, State)>,
    targets: Vec<Id>,
    pub last_axiom: usize,
}

impl Automaton {
    /// Only an automaton that `explains` keeps the steps that name edges.
    pub fn new(relation: &Relation, explains: bool) -> Automaton {
        let mut builder = Builder { moves: vec![Vec::new(), Vec::new()], explains };
        builder.connect(relation, 0, 1);
        let states = (0..).zip(minimised(builder.without_free_moves())).map(|(state, (accepts, mut steps))| {
            let waits = !explains && steps.extract_if(.., |&mut way| way == (Hop::Next, state)).count() > 0;
            Ways::new(accepts, waits, steps)
        });
        Automaton { states: states.collect() }
    }

    /// Follows every path from `starts`. `arrive` is told of each step, and ends the search by
    /// returning true, as this then does.
    pub fn search(
        &self,
        graph: &Graph,
        marks: &mut Marks,
        starts: impl IntoIterator<Item = (Id, State)>,
        mut arrive: impl FnMut(Hop, Id, State) -> bool,
    ) -> bool {
        let count = graph.events.len();
        marks.round = marks.round.checked_add(1).unwrap_or_else(|| {
            marks.rounds.clear();
            1
        });
        marks.rounds.resize(marks.rounds.len().max(count * self.states.len()), 0);
        let Marks { rounds, round, pending, targets, .. } = marks;
        let mut is_new = |id: Id, state: State| {
            std::mem::replace(&mut rounds[usize::from(state) * count + id as usize], *round) != *round
        };
        pending.clear();
        pending.extend(starts);
        targets.clear();
        while let Some((mut from, state)) = pending.pop() {
            let ways = &self.states[usize::from(state)];
            loop {
                let (tags, next) = (graph[from].tags, graph[from].next);
                for &(leaves, step, onward) in if tags.has_any(ways.leaves) { &ways.steps[..] } else { &[] } {
                    if tags.has_any(leaves) {
                        step.follow(graph, from, targets);
                    }
                    while let Some(to) = targets.pop() {
                        if arrive(step, to, onward) {
                            return true;
                        }
                        if is_new(to, onward) {
                            pending.push((to, onward));
                        }
                    }
                }
                if !ways.waits || next == NONE || !is_new(next, state) {
                    break;
                }
                if arrive(Hop::Next, next, state) {
                    return true;
                }
                from = next;
            }
        }
        false
    }

    pub fn accepts(&self, state: State) -> bool {
        self.states[usize::from(state)].accepts
    }

    /// Marks the events to which the relation leads from this one. If those include all of `enough`,
    /// it may miss others.
    pub fn reach(&self, graph: &Graph, marks: &mut Marks, from: Id, enough: &[Id]) -> Vec<bool> {
        let mut reached = vec![false; graph.events.len()];
        let mut missing = enough.len();
        self.search(graph, marks, [(from, 0)], |_, to, state| {
            if self.accepts(state) && !std::mem::replace(&mut reached[to as usize], true) {
                missing -= usize::from(enough.contains(&to));
            }
            missing == 0
        });
        reached
    }

    /// A path from an event back to itself with the fewest edges: each step, and the event that it leaves.
    pub fn shortest_loop(&self, graph: &Graph, start: Id) -> Option<Vec<(Id, Hop)>> {
        type Node = (Id, State);
        let mut parents: FxHashMap<Node, Option<(Node, Hop)>> = FxHashMap::default();
        let mut pending = VecDeque::from([((start, 0), None)]);
        while let Some((here @ (from, state), parent)) = pending.pop_front() {
            if parents.contains_key(&here) {
                continue;
            }
            parents.insert(here, parent);
            if from == start && self.accepts(state) {
                let steps = std::iter::successors(parent, |(earlier, _)| parents[earlier]);
                let mut path: Vec<(Id, Hop)> = steps.map(|((event, _), step)| (event, step)).collect();
                path.reverse();
                return Some(path);
            }
            let steps = self.states[usize::from(state)].steps.iter();
            for &(_, step, onward) in steps.filter(|&&(leaves, ..)| graph[from].tags.has_any(leaves)) {
                let mut targets = Vec::new();
                step.follow(graph, from, &mut targets);
                let add = if matches!(step, Hop::Edge(_)) { VecDeque::push_back } else { VecDeque::push_front };
                targets.into_iter().for_each(|to| add(&mut pending, ((to, onward), Some((here, step)))));
            }
        }
        None
    }
}

/// Merges the states that behave alike.
fn minimised(table: Table) -> Table {
    let mut classes: Vec<State> = vec![0; table.len()];
    loop {
        let (mut numbers, mut merged) = (FxHashMap::default(), Table::new());
        let refined = table.iter().map(|(accepts, steps)| {
            let mut steps: Vec<(Hop, State)> = steps.iter().map(|&(step, to)| (step, classes[to as usize])).collect();
            steps.sort_unstable();
            steps.dedup();
            *numbers.entry((*accepts, steps)).or_insert_with_key(|row| {
                merged.push(row.clone());
                merged.len() as State - 1
            })
        });
        let refined: Vec<State> = refined.collect();
        if refined == classes {
            return merged;
        }
        classes = refined;
    }
}

/// An automaton with free moves, which are `None`. State 0 is the start, and state 1 accepts.
struct Builder {
    moves: Vec<Vec<(Option<Hop>, usize)>>,
    explains: bool,
}

impl Builder {
    fn state(&mut self) -> usize {
        self.moves.push(Vec::new());
        self.moves.len() - 1
    }

    fn connect(&mut self, relation: &Relation, from: usize, to: usize) {
        match relation {
            Relation::Identity => self.moves[from].push((None, to)),
            Relation::Hop(Hop::Edge(_)) if !self.explains => self.moves[from].push((None, to)),
            Relation::Hop(step) => self.moves[from].push((Some(*step), to)),
            Relation::Either(first, second) => {
                self.connect(first, from, to);
                self.connect(second, from, to);
            }
            Relation::Sequence(first, second) => {
                let middle = self.state();
                self.connect(first, from, middle);
                self.connect(second, middle, to);
            }
            Relation::Repeated(body) => {
                let (entry, exit) = (self.state(), self.state());
                self.moves[from].push((None, entry));
                self.connect(body, entry, exit);
                self.moves[exit].extend([(None, entry), (None, to)]);
            }
        }
    }

    fn without_free_moves(self) -> Table {
        let mut table = Table::new();
        let mut wanted = vec![0];
        while let Some(&state) = wanted.get(table.len()) {
            let (mut closure, mut moves, mut next) = (vec![state], Vec::new(), 0);
            while let Some(&member) = closure.get(next) {
                for &(step, to) in &self.moves[member] {
                    let known = if step.is_some() { &mut wanted } else { &mut closure };
                    let position = known.iter().position(|&known| known == to).unwrap_or_else(|| {
                        known.push(to);
                        known.len() - 1
                    });
                    moves.extend(step.map(|step| (step, position as State)));
                }
                next += 1;
            }
            table.push((closure.contains(&1), moves));
        }
        table
    }
}
