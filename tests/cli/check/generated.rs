//! Generated programs, against a naive interleaver and against the Java model.

use super::generator::{Program, Style};
use super::{ALL_MODELS, CPUS, outcomes};
use crate::support::Scratch;

/// `CHECK_SEEDS=1000..3000` tries others.
fn programs() -> (Vec<Program>, Scratch) {
    let range = std::env::var("CHECK_SEEDS").unwrap_or("0..60".to_owned());
    let (first, end) = range.split_once("..").unwrap();
    let programs: Vec<Program> = (first.parse().unwrap()..end.parse().unwrap()).map(Program::new).collect();
    let scratch = Scratch::new();
    programs.iter().for_each(|program| scratch.write(&format!("{}.java", program.name), &program.java));
    (programs, scratch)
}

#[test]
fn every_cpu_shows_all_interleavings_and_nothing_that_java_forbids() {
    let (programs, scratch) = programs();
    let check = |strategy| {
        outcomes(&scratch.jfence([
            "check",
            ".",
            ALL_MODELS,
            "--format=json",
            "--search=executions",
            "--strategy",
            strategy,
        ]))
    };
    let found = ["conservative", "cookbook", "optimal"].map(|strategy| (strategy, check(strategy)));
    let mut weaker = 0;
    for program in &programs {
        let (java, sequential, reordered) = (&program.java, program.interleavings(false), program.interleavings(true));
        weaker += usize::from(reordered != sequential);
        for (strategy, found) in &found {
            let under = |model: &str| &found[&(program.name.clone(), model.to_owned())];
            assert_eq!(*under("sc"), sequential, "{java}");
            assert!(program.style != Style::Volatile || *under("java") == sequential, "{java}");
            for cpu in CPUS {
                let least = if *strategy == "conservative" && cpu != "x86-64" { &reordered } else { &sequential };
                assert_eq!(least.difference(under(cpu)).next(), None, "{cpu} lacks it under {strategy}:\n{java}");
                assert_eq!(
                    under(cpu).difference(under("java")).next(),
                    None,
                    "{cpu} shows it under {strategy}:\n{java}"
                );
            }
        }
    }
    assert!(weaker >= 3, "too few programs show a reordering");
}

#[test]
fn leaving_out_any_kind_of_barrier_shows_what_java_forbids() {
    let (_, scratch) = programs();
    for kind in ["LoadLoad", "LoadStore", "StoreStore", "StoreLoad"] {
        let found =
            outcomes(&scratch.jfence(["check", ".", "--model=java,riscv64", "--format=json", "--without", kind]));
        let is_forbidden =
            found.iter().any(|((test, _), own)| !own.is_subset(&found[&(test.clone(), "java".to_owned())]));
        assert!(is_forbidden, "no program needs {kind}");
    }
}
