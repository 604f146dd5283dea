//! `jfence check`.

mod contracts;
mod generated;
mod generator;
mod harness;
mod libraries;
mod library;
mod litmus;
mod periods;
mod programs;
mod races;
mod reductions;
mod searches;
mod structures;
mod threaded;
mod words;

use std::collections::{BTreeMap, BTreeSet};

use crate::support::Finished;

const CPUS: [&str; 6] = ["x86-64", "aarch64", "aarch64-acqrel", "aarch64-hotspot", "riscv64", "ppc64"];
const ALL_MODELS: &str = "--model=sc,java,x86-64,aarch64,aarch64-acqrel,aarch64-hotspot,riscv64,ppc64";

/// The outcomes of each test under each model, every search having been complete.
fn outcomes(finished: &Finished) -> BTreeMap<(String, String), BTreeSet<String>> {
    let mut all = BTreeMap::new();
    for test in finished.json()["tests"].as_array().unwrap() {
        for (model, found) in test["models"].as_object().unwrap() {
            assert_eq!(found["complete"], true, "{} under {model}: {}", test["name"], found["limits"]);
            let key = (test["name"].as_str().unwrap().to_owned(), model.clone());
            all.insert(key, serde_json::from_value(found["outcomes"].clone()).unwrap());
        }
    }
    all
}
