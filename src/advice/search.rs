//! Joins the solver to the sites: it prices plans, and makes counterexamples of the executions that trials find.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::cost::Costs;
use super::sites::{Kind, Settings, Sites};
use super::trials::Evidence;
use crate::check::{self, Event, Model, Purpose};
use crate::ir::{MethodRef, Mode, Point, Revision};
use crate::remedy::{Choice, Cost, Counterexample, Hopeless, Plan, Role, Setting, Solver};

/// One unit of cost outweighs all that breaks ties.
const UNIT: Cost = 1 << 16;
const FINAL: Setting = Setting::Mode(Mode::Final);

pub struct Search<'a> {
    pub solver: Solver,
    /// For each of the solver's counterexamples.
    pub evidence: Vec<Evidence>,
    pricer: Pricer<'a>,
    /// The choices that are made at each point.
    accesses: FxHashMap<Point, usize>,
    fences: FxHashMap<Point, usize>,
    pub gaps: Arc<FxHashSet<Point>>,
}

struct Pricer<'a> {
    sites: &'a Sites,
    costs: &'a Costs,
    /// What has been settled already.
    fixed: &'a Settings,
    /// The site of each choice.
    open: Vec<usize>,
    methods: Vec<Priced>,
}

/// A method's cost, by the settings of the choices in it.
struct Priced {
    method: MethodRef,
    choices: Vec<usize>,
    known: FxHashMap<Vec<Setting>, Cost>,
}

impl<'a> Search<'a> {
    pub fn new(sites: &'a Sites, costs: &'a Costs, fixed: &'a Settings) -> Search<'a> {
        let (solver, evidence, open, methods, accesses, fences, gaps) = Default::default();
        Search { solver, evidence, pricer: Pricer { sites, costs, fixed, open, methods }, accesses, fences, gaps }
    }

    /// The site of each choice.
    pub fn open(&self) -> &[usize] {
        &self.pricer.open
    }

    /// Makes a site a choice among these settings.
    pub fn add(&mut self, number: usize, settings: impl IntoIterator<Item = Setting>) {
        let (site, choice, methods) = (&self.pricer.sites[number], self.pricer.open.len(), &mut self.pricer.methods);
        self.solver.add_choice(Choice::new(settings));
        self.pricer.open.push(number);
        for &point in &site.points {
            if site.is_fence() { &mut self.fences } else { &mut self.accesses }.insert(point, choice);
            if site.is_fence() && !self.gaps.contains(&point) {
                Arc::make_mut(&mut self.gaps).insert(point);
            }
            match methods.iter_mut().find(|priced| priced.method == point.method) {
                Some(priced) if priced.choices.contains(&choice) => {}
                Some(priced) => priced.choices.push(choice),
                None => {
                    methods.push(Priced { method: point.method, choices: vec![choice], known: FxHashMap::default() })
                }
            }
        }
    }

    /// The program as it is written.
    pub fn written(&self) -> Plan {
        self.open().iter().map(|&site| self.pricer.sites[site].written).collect()
    }

    pub fn settings(&self, plan: &[Setting]) -> Vec<(usize, Setting)> {
        let mut settings: Vec<(usize, Setting)> = self.open().iter().copied().zip(plan.iter().copied()).collect();
        settings.retain(|&(site, setting)| setting != self.pricer.sites[site].written);
        settings.sort_by_key(|it| it.0);
        settings
    }

    pub fn revision(&self, plan: &[Setting]) -> Revision {
        let settings = self.pricer.fixed.iter().copied().chain(self.settings(plan));
        Revision { gaps: self.gaps.clone(), ..self.pricer.sites.revision(settings) }
    }

    /// Of the barriers alone.
    pub fn cost(&mut self, plan: &[Setting]) -> Cost {
        self.pricer.price(plan) / UNIT
    }

    pub fn cheapest(&mut self) -> Result<Plan, Hopeless> {
        self.solver.cheapest(&mut |plan| self.pricer.price(plan))
    }

    /// Learns from what went wrong under a plan, which is then never proposed again. A counterexample that would
    /// survive a plan that is known to pass says nothing.
    pub fn learn(&mut self, plan: &[Setting], all: Vec<Evidence>, passing: Option<&[Setting]>) {
        let known = self.evidence.len();
        for evidence in all {
            let Some(witness) = evidence.witness.as_ref().filter(|it| Counterexample::can_be(it)) else { continue };
            // Another execution justified such a read, and other modes may forbid that one. `relax` would then keep
            // an ordering for the sake of an outcome that no search gives.
            if passing.is_some() && witness.ids().any(|id| witness[id].is_justified) {
                continue;
            }
            let mut counterexample =
                Counterexample::new(witness, Model::Java, evidence.flaw, |id| self.roles(plan, &witness[id]));
            if counterexample.survives(plan) && !passing.is_some_and(|passing| counterexample.survives(passing)) {
                self.solver.add(counterexample);
                self.evidence.push(evidence);
            }
        }
        if self.evidence.len() == known {
            self.solver.rule_out(plan);
        }
    }

    fn roles(&self, plan: &[Setting], event: &Event) -> Vec<(usize, Role)> {
        let passed = event.passed().iter().filter_map(|point| self.fences.get(point));
        let mut roles: Vec<(usize, Role)> = passed.map(|&choice| (choice, Role::Precedes)).collect();
        let is_own =
            matches!(event.purpose, Purpose::Variable | Purpose::HighHalf | Purpose::LowHalf) && event.aside.is_none();
        let choices = if let check::Kind::Barrier(_) = event.kind { &self.fences } else { &self.accesses };
        let Some(&choice) = event.point().filter(|_| is_own).and_then(|point| choices.get(&point)) else {
            return roles;
        };
        // A call that is no single instruction may make other accesses too.
        let is_chosen = match event.kind {
            check::Kind::Barrier(kinds) => Setting::Fence(kinds) == plan[choice],
            check::Kind::Read | check::Kind::Write | check::Kind::UpdateWrite => {
                Some(event.mode) == plan[choice].mode()
            }
            kind => kind == check::Kind::Spurious,
        };
        roles.extend(is_chosen.then_some((choice, Role::Sets)));
        roles.extend((is_chosen && plan[choice] != FINAL).then_some((choice, Role::Freezes(FINAL))));
        roles
    }
}

impl Pricer<'_> {
    /// Of two plans with the same barriers, the weaker is cheaper, and then the one that adds fewer fences.
    fn price(&mut self, plan: &[Setting]) -> Cost {
        let Pricer { sites, costs, fixed, open, methods } = self;
        let mut key = Vec::new();
        let barriers = methods.iter_mut().map(|Priced { method, choices, known }| {
            key.clear();
            key.extend(choices.iter().map(|&choice| plan[choice]));
            known.get(&key).copied().unwrap_or_else(|| {
                let settings = fixed.iter().copied().chain(choices.iter().map(|&choice| (open[choice], plan[choice])));
                *known.entry(key.clone()).or_insert(costs.of_method(sites.revision(settings), *method))
            })
        });
        let ties = open.iter().zip(plan).map(|(&site, setting)| {
            let is_added = matches!(sites[site].kind, Kind::Gap) && *setting != sites[site].written;
            Cost::from(setting.strength()) + if is_added { 8 } else { 0 }
        });
        barriers.sum::<Cost>() * UNIT + ties.sum::<Cost>().min(UNIT - 1)
    }
}
