//! Optimised code computes what OpenJDK computes.

mod generator;

use std::ops::Range;

use crate::support::{Scratch, java_files, jfence};

/// Beside each program is what OpenJDK 17 prints.
#[test]
fn programs_that_were_once_miscompiled_print_what_openjdk_prints() {
    for program in java_files("tests/cli/optimiser/mended") {
        let expected = std::fs::read_to_string(program.with_extension("out")).unwrap();
        for tiering in ["hot", "early", "always"] {
            let found = jfence(["run", program.to_str().unwrap(), "--optimise", tiering]).output();
            assert_eq!(found, expected, "{}, {tiering}", program.display());
        }
    }
}

/// `JFENCE_SEEDS=100..200` tries other programs.
fn seeds() -> Range<u64> {
    let seeds = std::env::var("JFENCE_SEEDS").unwrap_or_else(|_| "0..3".to_owned());
    let (first, end) = seeds.split_once("..").expect("JFENCE_SEEDS is FIRST..END");
    first.parse().unwrap()..end.parse().unwrap()
}

#[test]
#[ignore = "needs a JDK"]
fn generated_programs_print_what_openjdk_prints_under_every_strategy() {
    let scratch = Scratch::new();
    let files: Vec<String> = seeds().map(|seed| format!("P{seed}.java")).collect();
    for (seed, file) in seeds().zip(&files) {
        scratch.write(file, generator::program(&format!("P{seed}"), seed));
    }
    scratch.run("javac", ["-nowarn", "-d", "classes"].into_iter().chain(files.iter().map(String::as_str))).exits(0);
    for (seed, file) in seeds().zip(&files) {
        let expected = scratch.run("java", ["-Xint", "-cp", "classes", &format!("P{seed}")]).output();
        assert_eq!(expected.lines().count(), 30);
        // With no profile, and with one that the later rounds belie.
        let mut tierings = ["early", "always", "early"];
        tierings.rotate_left(seed as usize % 3);
        for (strategy, tiering) in ["conservative", "cookbook", "optimal"].into_iter().zip(tierings) {
            let found = scratch.jfence(["run", file, "--strategy", strategy, "--optimise", tiering]);
            assert_eq!(found.stdout, expected, "seed {seed}, {strategy}, {tiering}: {}", found.stderr);
        }
    }
}
