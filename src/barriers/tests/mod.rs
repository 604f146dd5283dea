//! Confirms placement on random control-flow graphs, with a checker that shares nothing with it.

mod generate;
mod paths;

use self::generate::Kinds;
use super::{Strategy, TARGETS, Target, place};
use crate::ir::{Function, Op};

fn placed(seed: u64, strategy: Strategy, target: &Target) -> Function {
    let mut function = generate::function(seed);
    place(&mut function, strategy, target, &Kinds);
    function
}

#[test]
fn every_pair_in_the_table_is_ordered_under_every_strategy_on_every_target() {
    for seed in 0..400 {
        for (strategy, target) in Strategy::ALL.into_iter().flat_map(|s| TARGETS.iter().map(move |t| (s, t))) {
            let function = placed(seed, strategy, target);
            if let Err(fault) = paths::check(&function, strategy, target, seed) {
                panic!("seed {seed}, {} on {}: {fault}\n{function}", strategy.name(), target.name);
            }
        }
    }
}

#[test]
fn the_checker_fails_when_a_barrier_is_removed() {
    for (strategy, target) in
        [(Strategy::Cookbook, "riscv64"), (Strategy::Optimal, "aarch64"), (Strategy::Optimal, "x86-64")]
    {
        let target = Target::named(target).unwrap();
        let (mut removed, mut caught) = (0, 0);
        for seed in 0..150 {
            let function = placed(seed, strategy, target);
            for value in function.instructions() {
                if matches!(&function[value].op, Op::Barrier(barrier) if target.instruction(barrier).is_some()) {
                    let mut broken = function.clone();
                    broken[value].op = Op::SpinWait;
                    removed += 1;
                    caught += usize::from(paths::check(&broken, strategy, target, seed).is_err());
                }
            }
        }
        // The rest are fences that the program asked for, or stand beside a barrier that happens to serve too.
        assert!(removed > 50 && caught * 2 > removed, "{} on {}: {caught} of {removed}", strategy.name(), target.name);
    }
}
