//! Holds the machine against the models: it can make all that they allow of the litmus tests, and nothing else.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use rayon::prelude::*;

use super::caches::{Caches, State};
use super::{Machine, Move, replay};
use crate::barriers::Strategy;
use crate::check::{Checker, Model, Options, TestReport, Witness};
use crate::explain::order::{Order, is_load};
use crate::explain::schedule::Schedule;
use crate::explain::steps::Steps;
use crate::explain::{actions, advice};
use crate::harness;
use crate::program::{Inputs, Program};

const MODELS: [Model; 6] =
    [Model::Sc, Model::X86_64, Model::Aarch64, Model::Aarch64Acqrel, Model::Aarch64Hotspot, Model::Riscv64];

static LITMUS: LazyLock<(Arc<Program>, Vec<TestReport>)> = LazyLock::new(|| {
    let paths = vec![concat!(env!("CARGO_MANIFEST_DIR"), "/tests/litmus").into()];
    let inputs = Inputs { paths, ..Inputs::default() };
    let program = Arc::new(Program::load(&inputs).unwrap_or_else(|error| panic!("{error}")));
    // The two main CPUs get every test, and the other models the plain forms of each.
    let reports =
        check(&program, |name| if name.contains("mixed") || name.contains("Eight") { &MODELS[1..3] } else { &MODELS });
    assert!(reports.len() > 100);
    (program, reports)
});

fn check(program: &Arc<Program>, models: fn(&str) -> &'static [Model]) -> Vec<TestReport> {
    let checker = Checker::new(
        program.clone(),
        Options { witnesses: true, keeps_going: true, strategy: Strategy::Conservative, ..Options::default() },
    );
    (harness::Suite::of_jcstress(program).subjects.iter())
        .map(|subject| checker.check(subject, models(&subject.name())))
        .collect()
}

/// Each with a name to fail by.
fn witnesses(reports: &[TestReport]) -> Vec<(String, &Witness)> {
    let models = reports.iter().flat_map(|test| test.models.iter().map(move |report| (test, report)));
    let outcomes = models.flat_map(|(test, report)| report.outcomes.iter().map(move |outcome| (test, report, outcome)));
    outcomes
        .map(|(test, report, (outcome, witness))| {
            (format!("{} {} {outcome}", test.name, report.model.name()), witness.as_ref().unwrap().witness().unwrap())
        })
        .collect()
}

#[test]
fn every_litmus_outcome_replays() {
    let (program, reports) = &*LITMUS;
    witnesses(reports).par_iter().for_each(|(name, witness)| {
        let order = Order::new(witness);
        let schedule = Schedule::of(&order);
        let steps = Steps::new(program, witness, &schedule.events, &Default::default());

        assert!(schedule.unseen.is_empty() && schedule.reorderings.iter().all(|pair| !pair.needs_compiler), "{name}");
        assert!(replay(&order, &schedule, &steps).is_ok(), "{name}");
        assert!(actions::tell(witness, &schedule, &steps).is_ok(), "{name}");
        assert!(
            schedule.is_interleaving() || advice::barriers(witness).is_some_and(|remedy| !remedy.changes.is_empty()),
            "{name}"
        );
    });
}

/// Makes allowed moves at random, and gives the execution that results. `None` if an update lost its line.
fn run_freely(witness: &Witness, random: &mut fastrand::Rng) -> Option<Witness> {
    let order = Order::new(witness);
    let warm = random.u64(..) | random.u64(..);
    let mut machine = Machine::new(&order, Vec::new(), |core, variable| warm >> ((core * 8 + variable) % 64) & 1 == 1);
    let instructions = witness.ids().flat_map(|id| [Move::Execute(id), Move::Drain(id)]);
    let mut moves: Vec<Move> = instructions.chain((0..witness.threads.len()).map(Move::Apply)).collect();
    // A ranking that lasts a whole run holds some moves back for long, as the rare outcomes need.
    random.shuffle(&mut moves);
    while let Some(&step) = moves.iter().find(|&&step| machine.allows(step)) {
        machine.make(step);
    }
    if !witness.ids().all(|id| machine.has_taken_effect(id)) {
        return None;
    }
    let mut made = witness.clone();
    machine.loaded.iter().for_each(|(&id, &(value, _))| made[id].source = value);
    made.variables.iter_mut().zip(machine.stored).for_each(|(variable, stores)| variable.writes = stores);
    Some(made)
}

/// Gives the models under which some run was not sequentially consistent.
fn assert_runs_are_allowed(reports: &[TestReport], runs: usize) -> BTreeSet<Model> {
    // A test's witnesses mostly have the same instructions, so the first and the last stand for all.
    let all = witnesses(reports);
    let test = |name: &str| name.split(' ').take(2).collect::<String>();
    let ends = all
        .chunk_by(|left, right| test(&left.0) == test(&right.0))
        .flat_map(|alike| [&alike[0], &alike[alike.len() - 1]]);
    let weak = ends.collect::<Vec<_>>().into_par_iter().enumerate().filter_map(|(seed, (name, witness))| {
        let (mut random, mut seen, mut is_weak) = (fastrand::Rng::with_seed(seed as u64), BTreeSet::new(), false);
        for made in (0..runs).filter_map(|_| run_freely(witness, &mut random)) {
            let sources: Vec<_> = made.ids().filter(|&id| is_load(&made[id])).map(|id| made[id].source).collect();
            let stores: Vec<_> = made.variables.iter().map(|variable| variable.writes.clone()).collect();
            if seen.insert((sources.clone(), stores)) {
                assert!(made.is_allowed_by(witness.model), "{name}: the machine's loads saw {sources:?}");
                is_weak = is_weak || !made.is_allowed_by(Model::Sc);
            }
        }
        assert!(!seen.is_empty(), "{name}");
        is_weak.then_some(witness.model)
    });
    weak.collect()
}

#[test]
fn a_free_running_machine_makes_only_what_its_model_allows() {
    let weak = assert_runs_are_allowed(&LITMUS.1, 10);
    assert!(weak.iter().eq(&MODELS[1..]), "only {weak:?} reordered anything");
}

#[test]
fn updates_forwarding_and_dependencies_keep_to_the_models() {
    let source = include_str!("../../../tests/explained/Machinery.java");
    let program = Arc::new(Program::of_source("Machinery.java", source).unwrap_or_else(|error| panic!("{error}")));
    let reports = check(&program, |_| &MODELS);
    assert!(assert_runs_are_allowed(&reports, 100).contains(&Model::Aarch64));
    for (name, witness) in witnesses(&reports) {
        let order = Order::new(witness);
        let schedule = Schedule::of(&order);
        assert!(
            replay(&order, &schedule, &Steps::new(&program, witness, &schedule.events, &Default::default())).is_ok(),
            "{name}"
        );
    }
}

#[test]
#[should_panic(expected = "a Modified line has another copy")]
fn two_owners_of_a_line_break_an_invariant() {
    let mut caches = Caches::new(2, 1, true, |_, _| true);
    caches.cores[0].lines[0].state = State::Modified;
    caches.assert_invariants();
}
