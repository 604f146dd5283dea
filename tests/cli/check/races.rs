//! Broken programs and their mended twins. Each file begins with what is expected of it, as in
//! `// Broken: data race, deadlock under java aarch64`.

use std::collections::BTreeSet;

use super::ALL_MODELS;
use crate::support::{java_files, jfence};

#[test]
fn each_fault_is_caught_and_its_mended_twin_passes() {
    for file in java_files("tests/races").into_iter().chain(java_files("examples/races")) {
        let source = std::fs::read_to_string(&file).unwrap();
        let lines: Vec<&str> = source.lines().map_while(|line| line.strip_prefix("// ")).collect();
        assert!(!lines.is_empty(), "{file:?} expects nothing");
        for line in lines {
            let (test, rest) = line.split_once(": ").unwrap();
            let (kinds, models) = rest.split_once(" under ").unwrap();
            let expected: BTreeSet<&str> = kinds.split(", ").filter(|&kind| kind != "passed").collect();
            let models =
                if models == "all" { ALL_MODELS.to_owned() } else { format!("--model={}", models.replace(' ', ",")) };
            let finished = jfence([
                "check",
                file.to_str().unwrap(),
                &models,
                "--test",
                test,
                "--format=json",
                "--timeout=10m",
                "--keep-going",
            ]);
            let report = finished.exits(i32::from(!expected.is_empty())).json();
            let searches =
                report["tests"].as_array().unwrap().iter().flat_map(|test| test["models"].as_object().unwrap());
            for (model, found) in searches {
                let kinds =
                    found["findings"].as_array().unwrap().iter().map(|finding| finding["kind"].as_str().unwrap());
                assert_eq!(kinds.collect::<BTreeSet<&str>>(), expected, "{file:?}: {test} under {model}");
                assert_eq!(found["complete"], true, "{file:?}: {test} under {model}");
            }
        }
    }
}
