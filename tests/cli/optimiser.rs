//! Optimised code computes what unoptimised code and OpenJDK compute.

mod generator;
#[rustfmt::skip]
mod grammar;
mod trial;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use self::trial::Trial;
use crate::support::{Scratch, java_files, jfence};

const KERNELS_IN_A_PROGRAM: u64 = 500;
const PASSES: &str = "entry escape hoist ignored inline join loads lower nested preheaders private propagate recurrence \
    rotate select split thread tidy unroll vector";
const TIERINGS: [&str; 3] = ["early", "always", "hot"];

/// Beside each program is what OpenJDK 17 prints.
#[test]
fn programs_that_were_once_miscompiled_print_what_openjdk_prints() {
    for program in java_files("tests/cli/optimiser/mended") {
        let expected = std::fs::read_to_string(program.with_extension("out")).unwrap();
        for tiering in TIERINGS {
            let found = jfence(["run", program.to_str().unwrap(), "--optimise", tiering]).output();
            assert_eq!(found, expected, "{}, {tiering}", program.display());
        }
    }
}

#[test]
fn generated_kernels_compute_the_same_when_optimised_and_every_pass_fires() {
    let fired = compare(seeds(0..180), |trial| {
        trial.scratch.jfence(["compile", &format!("{}.java", trial.class), "-d", trial.class]).exits(0);
        trial.run(None).digests
    });
    let often = fired.iter().filter(|(_, kernels)| kernels.len() >= 4).map(|(pass, _)| pass.as_str());
    assert_eq!(often.collect::<Vec<_>>().join(" "), PASSES);
}

#[test]
#[ignore = "needs a JDK"]
fn generated_kernels_compute_what_openjdk_computes() {
    compare(seeds(180..240), |&Trial { scratch, class, ref kernels, .. }| {
        let quick = ["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"];
        scratch.run("javac", quick.into_iter().chain(["-nowarn", "-d", class, &format!("{class}.java")])).exits(0);
        let arguments = ["-Xint", "-XX:+DisableExplicitGC", "-cp", class, class, "0", &kernels.end.to_string()];
        scratch.run("java", arguments).output().lines().map(str::to_owned).collect()
    });
}

/// `JFENCE_SEEDS=1000..2000` tries other kernels.
fn seeds(usual: Range<u64>) -> Range<u64> {
    let Ok(seeds) = std::env::var("JFENCE_SEEDS") else { return usual };
    let (first, end) = seeds.split_once("..").expect("JFENCE_SEEDS is FIRST..END");
    first.parse().unwrap()..end.parse().unwrap()
}

/// `reference` compiles a program and says what it must print. Gives the kernels that each pass changed.
fn compare(seeds: Range<u64>, reference: impl Fn(&Trial) -> Vec<String>) -> BTreeMap<String, BTreeSet<String>> {
    let mut fired = BTreeMap::<String, BTreeSet<String>>::new();
    let mut optimised = BTreeMap::<&str, usize>::new();
    for first in seeds.clone().step_by(KERNELS_IN_A_PROGRAM as usize) {
        let (class, end) = (&format!("P{first}"), seeds.end.min(first + KERNELS_IN_A_PROGRAM));
        let scratch = &Scratch::with(&format!("{class}.java"), generator::program(class, first..end));
        let kernels = 0..(end - first) as usize;
        let plain = Trial { scratch, class, first, kernels, strategy: "optimal", tiering: "never" };
        let expected = reference(&plain);
        assert_eq!(expected.len(), plain.kernels.len());

        let mut strategies = ["optimal", "conservative", "cookbook"];
        strategies.rotate_left((first / KERNELS_IN_A_PROGRAM % 3) as usize);
        for (tiering, strategy) in TIERINGS.into_iter().zip(strategies) {
            let mut steps = Trial { tiering, strategy, ..plain.clone() }.expect(&expected);
            steps.retain(|step| step.method.strip_prefix(&format!("{class}.k")).is_some_and(|it| !it.contains('h')));
            *optimised.entry(tiering).or_default() += BTreeSet::from_iter(steps.iter().map(|step| &step.method)).len();
            steps.into_iter().for_each(|step| _ = fired.entry(step.pass).or_default().insert(step.method));
        }
    }
    let counts: BTreeMap<_, _> = fired.iter().map(|(pass, kernels)| (pass, kernels.len())).collect();
    println!("seeds {seeds:?} agree\nkernels optimised: {optimised:?}\nkernels changed: {counts:?}");
    assert!(optimised.values().all(|&kernels| kernels >= seeds.clone().count() * 9 / 10));
    fired
}
