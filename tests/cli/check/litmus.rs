//! The litmus tests, against what herd7 gives.

use std::collections::BTreeSet;

use super::{ALL_MODELS, outcomes};
use crate::support::{jfence, repository};

#[test]
fn every_strategy_stays_between_sequential_consistency_and_java_and_conservative_equals_herd7() {
    compare("tests/litmus", 600);
}

#[test]
fn so_does_each_for_atomic_updates_monitors_and_plain_accesses() {
    compare("tests/litmus-updates", 150);
}

fn compare(folder: &str, least_rows: usize) {
    let table = std::fs::read_to_string(repository(&format!("{folder}/outcomes.tsv"))).unwrap();
    let rows: Vec<Vec<&str>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert!(rows.len() > least_rows);
    for strategy in ["conservative", "cookbook", "optimal"] {
        let found = outcomes(&jfence([
            "check",
            folder,
            ALL_MODELS,
            "--format=json",
            "--search=executions",
            "--strategy",
            strategy,
        ]));
        for row in &rows {
            let under = |model: &str| &found[&(row[0].to_owned(), model.to_owned())];
            let (own, expected) = (under(row[1]), row[2].split(';').map(str::to_owned).collect::<BTreeSet<String>>());
            assert!(strategy != "conservative" || *own == expected, "{row:?} gives {own:?}");
            assert!(under("sc").is_subset(own) && own.is_subset(under("java")), "{strategy}: {row:?} gives {own:?}");
            assert!(!row[0].ends_with("_volatile") || under("java") == under("sc"), "{row:?}");
            // C2 differs from that mapping only in acquire and release accesses, so herd7's other rows hold for it too.
            if row[1] == "aarch64-acqrel" {
                let hotspot = under("aarch64-hotspot");
                let source = std::fs::read_to_string(repository(&format!("{folder}/{}.java", row[0]))).unwrap();
                let differs = source.contains("Release(") || source.contains("Acquire(");
                assert!(differs || hotspot == own, "{strategy}: {row:?} gives {hotspot:?} on HotSpot");
                assert!(under("sc").is_subset(hotspot) && hotspot.is_subset(under("java")), "{strategy}: {row:?}");
            }
        }
    }
}

#[test]
fn without_store_load_volatile_stores_are_buffered() {
    let finished = jfence(["check", "tests/litmus/SB_volatile.java", "--without=StoreLoad", "--format=json"]);
    assert!(finished.stderr.starts_with("warning: StoreLoad barriers are left out"), "{}", finished.stderr);
    for ((_, model), found) in outcomes(&finished) {
        assert_eq!(found.contains("0, 0"), model != "sc" && model != "java", "{model}");
    }
}
