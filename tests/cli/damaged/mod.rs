//! Damaged source and class files are refused cleanly. `JFENCE_MUTANTS` sets how many of each are tried.

pub mod targets;

use std::fs::read_to_string;

use jfence::internals::{SourceFile, compile};

use crate::support::{java_files, repository};

fn programs() -> Vec<String> {
    java_files("tests/typing").iter().map(|file| read_to_string(file).unwrap()).collect()
}

fn seeds() -> impl Iterator<Item = fastrand::Rng> {
    (0..std::env::var("JFENCE_MUTANTS").map_or(400, |count| count.parse().unwrap())).map(fastrand::Rng::with_seed)
}

#[test]
fn damaged_source_is_refused_or_compiles_to_code_that_verifies() {
    let (lines, programs) = (read_to_string(repository("tests/rejected/accepted.txt")).unwrap(), programs());
    let originals: Vec<&str> = lines.lines().chain(programs.iter().map(String::as_str)).collect();
    let outcomes = seeds().map(|mut random| {
        let text = targets::mutate(originals[random.usize(..originals.len())], &mut random);
        targets::lex(&text.as_bytes()[..random.usize(..=text.len())]);
        targets::parse(&text);
        std::panic::catch_unwind(|| targets::compile(&text)).unwrap_or_else(|_| panic!("on {text}"))
    });
    let outcomes: Vec<bool> = outcomes.collect();
    assert!(outcomes.contains(&true) && outcomes.contains(&false));
}

#[test]
fn a_damaged_class_file_is_refused_or_becomes_well_formed_ir() {
    let files: Vec<_> = programs().into_iter().map(|text| SourceFile::new("A.java", text)).collect();
    let classes = compile(&files, &Default::default()).unwrap();
    let outcomes = seeds().map(|mut random| {
        let mut bytes = classes[random.usize(..classes.len())].bytes.clone();
        let place = random.usize(..bytes.len());
        bytes[place] = if random.bool() { random.u8(..) } else { bytes[place] ^ 1 << random.u8(..8) };
        targets::translate(&bytes);
        targets::verify(&bytes) > 0
    });
    let outcomes: Vec<bool> = outcomes.collect();
    assert!(outcomes.contains(&true) && outcomes.contains(&false));
}
