//! A relation as a finite automaton, and the search for its paths in a graph.
//!
//! The method is that of Kokologiannakis, Lahav and Vafeiadis, "Kater: automating weak memory model
//! metatheory and consistency checking".

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::relation::Relation;
use super::step::Step;
use crate::check::graph::{Graph, Id};

pub type State = u16;

/// State 0 is the start.
pub struct Automaton {
    pub transitions: Vec<Vec<(Step, State)>>,
    pub accepting: Vec<bool>,
}

/// The states that a search has reached at each event, kept between searches for its memory.
#[derive(Default)]
pub struct Marks {
    rounds: Vec<u32>,
    round: u32,
    pending: Vec<(Id, State)>,
}

impl Automaton {
    /// Only an automaton that `explains` keeps the steps that name edges.
    pub fn new(relation: &Relation, explains: bool) -> Automaton {
        let mut builder = Builder { moves: vec![Vec::new(), Vec::new()], explains };
        builder.connect(relation, 0, 1);
        builder.without_free_moves().minimised()
    }

    /// Follows every path from `starts`. `arrive` is told of each step, and ends the search by
    /// returning true, as this then does.
    pub fn search(
        &self,
        graph: &Graph,
        marks: &mut Marks,
        starts: impl IntoIterator<Item = (Id, State)>,
        mut arrive: impl FnMut(Step, Id, State) -> bool,
    ) -> bool {
        let width = self.transitions.len();
        marks.round = marks.round.checked_add(1).unwrap_or_else(|| {
            marks.rounds.clear();
            1
        });
        marks.rounds.resize(marks.rounds.len().max(graph.events.len() * width), 0);
        let Marks { rounds, round, pending } = marks;
        pending.clear();
        pending.extend(starts);
        let mut is_over = false;
        while !is_over && let Some((from, state)) = pending.pop() {
            for &(step, onward) in &self.transitions[usize::from(state)] {
                step.follow(graph, from, |to| {
                    is_over |= arrive(step, to, onward);
                    let mark = &mut rounds[usize::from(to) * width + usize::from(onward)];
                    if std::mem::replace(mark, *round) != *round {
                        pending.push((to, onward));
                    }
                });
            }
        }
        is_over
    }

    /// Marks the events to which the relation leads from this one.
    pub fn reach(&self, graph: &Graph, marks: &mut Marks, from: Id) -> Vec<bool> {
        let mut reached = vec![false; graph.events.len()];
        self.search(graph, marks, [(from, 0)], |_, to, state| {
            reached[usize::from(to)] |= self.accepting[usize::from(state)];
            false
        });
        reached
    }

    /// A path from an event back to itself with the fewest edges: each step, and the event that it leaves.
    pub fn shortest_loop(&self, graph: &Graph, start: Id) -> Option<Vec<(Id, Step)>> {
        let mut parents: FxHashMap<(Id, State), Option<((Id, State), Step)>> = FxHashMap::default();
        let mut pending = VecDeque::from([((start, 0), None)]);
        while let Some((here @ (from, state), parent)) = pending.pop_front() {
            if parents.contains_key(&here) {
                continue;
            }
            parents.insert(here, parent);
            if from == start && self.accepting[usize::from(state)] {
                let steps = std::iter::successors(parent, |(earlier, _)| parents[earlier]);
                let mut path: Vec<(Id, Step)> = steps.map(|((event, _), step)| (event, step)).collect();
                path.reverse();
                return Some(path);
            }
            for &(step, onward) in &self.transitions[usize::from(state)] {
                step.follow(graph, from, |to| match step {
                    Step::Edge(_) => pending.push_back(((to, onward), Some((here, step)))),
                    _ => pending.push_front(((to, onward), Some((here, step)))),
                });
            }
        }
        None
    }

    /// Merges the states that behave alike.
    fn minimised(self) -> Automaton {
        let mut classes: Vec<State> = vec![0; self.transitions.len()];
        loop {
            let mut numbers = FxHashMap::default();
            let mut merged = Automaton { transitions: Vec::new(), accepting: Vec::new() };
            let refined: Vec<State> = (self.transitions.iter().zip(&self.accepting))
                .map(|(moves, &accepts)| {
                    let mut moves: Vec<(Step, State)> =
                        moves.iter().map(|&(step, to)| (step, classes[usize::from(to)])).collect();
                    moves.sort_unstable();
                    moves.dedup();
                    *numbers.entry((moves, accepts)).or_insert_with_key(|(moves, accepts)| {
                        merged.transitions.push(moves.clone());
                        merged.accepting.push(*accepts);
                        merged.accepting.len() as State - 1
                    })
                })
                .collect();
            if refined == classes {
                return merged;
            }
            classes = refined;
        }
    }
}

/// An automaton with free moves, which are `None`. State 0 is the start, and state 1 accepts.
struct Builder {
    moves: Vec<Vec<(Option<Step>, usize)>>,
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
            Relation::Step(Step::Edge(_)) if !self.explains => self.moves[from].push((None, to)),
            Relation::Step(step) => self.moves[from].push((Some(*step), to)),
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

    fn without_free_moves(self) -> Automaton {
        let mut automaton = Automaton { transitions: Vec::new(), accepting: Vec::new() };
        let mut wanted = vec![0];
        while let Some(&state) = wanted.get(automaton.accepting.len()) {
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
            automaton.transitions.push(moves);
            automaton.accepting.push(closure.contains(&1));
        }
        automaton
    }
}
