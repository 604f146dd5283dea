//! Matching states, sampling, and playing an execution again, on programs that were written for them.

use serde_json::{Value, json};

use crate::support::{Finished, jfence};

fn check(file: &str, options: &[&str]) -> Finished {
    jfence(["check", &format!("tests/searches/{file}.java")].iter().chain(options))
}

fn under_java(file: &str, options: &[&str]) -> Vec<(String, Value)> {
    let report = check(file, &[&["--model=java", "--format=json", "--timeout=1m"], options].concat()).json();
    let named = |test: &Value| (test["name"].as_str().unwrap().to_owned(), test["models"]["java"].clone());
    report["tests"].as_array().unwrap().iter().map(named).collect()
}

#[test]
fn matching_states_alone_gives_each_verdict() {
    let expected = [
        ("Assertion", Some("failed assertion"), true),
        ("Spin", Some("endless spin"), true),
        ("Deadlock", Some("deadlock"), true),
        ("Lost", Some("lost update"), true),
        ("Passes", None, true),
        ("Race", Some("data race"), false),
        ("Undecided", None, false),
    ];
    for (name, found) in under_java("States", &["--search=states", "--keep-going"]) {
        let (_, kind, is_complete) = expected.iter().find(|it| name["States.".len()..].starts_with(it.0)).unwrap();
        let kinds: std::collections::BTreeSet<_> =
            found["findings"].as_array().unwrap().iter().map(|it| it["kind"].as_str().unwrap()).collect();
        assert_eq!(
            (kinds, &found["complete"]),
            (kind.iter().copied().collect(), &json!(is_complete)),
            "{name}: {found}"
        );
    }
}

#[test]
fn each_reduction_keeps_its_size() {
    let sizes = [("Identical", 72), ("Sections", 73), ("SameText", 28), ("Tickets", 76)];
    let found = sizes.map(|(name, _)| {
        let (_, found) = under_java("Sizes", &["--search=states", &format!("--test=Sizes.{name}")]).remove(0);
        assert_eq!((&found["complete"], &found["findings"]), (&json!(true), &json!([])), "{name}");
        (name, found["search"]["states"].as_u64().unwrap())
    });
    assert_eq!(found, sizes);
    let (_, whole) = under_java("Sizes", &["--search=executions", "--test=Sizes.Sections"]).remove(0);
    assert_eq!(whole["executions"], 252);
}

#[test]
fn the_cpus_are_not_searched_when_sc_and_java_agree() {
    let searches = |file: &str| {
        let report = jfence(["check", &format!("tests/litmus/{file}.java"), "--format=json"]).json();
        let kind = |model: &str| report["tests"][0]["models"][model]["search"]["kind"].as_str().unwrap().to_owned();
        ["sc", "java", "x86-64", "aarch64"].map(kind)
    };
    assert_eq!(searches("SB_volatile"), ["executions", "executions", "follows", "follows"]);
    assert_eq!(searches("SB_opaque"), ["executions"; 4]);
}

#[test]
fn a_thousand_threads_are_sampled_and_that_is_no_proof() {
    let finished =
        check("Sizes", &["--test=Sizes.Crowd", "--model=sc", "--search=samples", "--samples=1", "--timeout=10m"]);
    assert!(finished.exits(3).stdout.contains("no failure in 1 sampled execution; not a proof"));
}

#[test]
fn sampling_finds_a_bug_and_its_command_explains_it_without_searching() {
    for (test, model) in [("OnePreEmption", "sc"), ("StoreBuffering", "java")] {
        let options = [
            &format!("--test=Needles.{test}")[..],
            &format!("--model={model}"),
            "--search=samples",
            "--samples=2000",
            "--timeout=10m",
        ];
        let report = check("Needles", &options).exits(1).stdout;
        let command = report.lines().find_map(|line| line.trim().strip_prefix("to see how: jfence ")).unwrap();
        // A search could not find it in so little time.
        let command = command.replace("--timeout 600s", "--timeout 1ms");
        assert!(command.contains("--replay") && command.contains("1ms"), "{command}");
        assert!(jfence(command.split(' ')).output().contains("AssertionError"), "{command}");
    }
    let sequential = check("Needles", &["--test=Needles.StoreBuffering", "--model=sc", "--search=samples"]);
    sequential.exits(3);
}

#[test]
fn a_seed_repeats_its_samples() {
    let outcomes = |seed: &str| {
        let options = ["--search=samples", "--samples=3", "--seed", seed];
        let source =
            "class A { static volatile int n; public static void main(String[] a) { for (int i = 0; i < 6; i++) {
            int me = i; new Thread(() -> { n = me; System.out.print(n); }).start(); } } }";
        let scratch = crate::support::Scratch::with("A.java", source);
        let report = scratch.jfence(["check", "A.java", "--model=sc", "--format=json"].iter().chain(&options)).json();
        report["tests"][0]["models"]["sc"]["outcomes"].clone()
    };
    assert_eq!(outcomes("1"), outcomes("1"));
    assert_ne!(outcomes("1"), outcomes("2"));
}

#[test]
fn a_schedule_that_is_mistyped_or_stale_is_refused() {
    let explain =
        |schedule| jfence(["explain", "examples/races/Seqlock.java", "--test=Seqlock.Broken", "--replay", schedule]);
    assert!(explain("0.2,x@1").exits(2).stderr.contains("just as `check` printed it"));
    assert!(explain("0.2,900.1.1s700@1").exits(1).stderr.contains("no longer has this finding"));
}
