//! `stress`. These tests assert only what must hold however the threads happen to be scheduled.

use serde_json::Value;

use crate::listing::STRATEGIES;
use crate::support::{Finished, Scratch, jfence};

fn stress(tests: &str, options: &str) -> Finished {
    let imports = "import org.openjdk.jcstress.annotations.*; import org.openjdk.jcstress.infra.results.*; \
        import static org.openjdk.jcstress.annotations.Expect.*;";
    let scratch = Scratch::with("T.java", format!("{imports} {tests}"));
    scratch.jfence(format!("stress T.java {options}").split_whitespace())
}

fn outcomes(test: &Value) -> Vec<&str> {
    test["outcomes"].as_object().unwrap().keys().map(String::as_str).collect()
}

#[test]
fn no_litmus_test_shows_an_outcome_that_the_host_or_java_forbids() {
    let host = if cfg!(target_arch = "x86_64") { "x86-64" } else { "java" };
    for strategy in STRATEGIES {
        let options = [
            "stress",
            "tests/litmus",
            "-t",
            "^(SB|MP|IRIW)_opaque|^SB_volatile|SB_mixed0[46]|MP_mixed03|R_mixed10",
            "--seconds=0.03",
            "--format=json",
        ];
        let report = jfence(options.into_iter().chain(["--strategy", strategy])).exits(0).json();
        for test in report["tests"].as_array().unwrap() {
            let counts = test["outcomes"].as_object().unwrap().values().map(|count| count.as_u64().unwrap());
            assert_eq!(test["samples"], counts.sum::<u64>());
            for seen in test["details"].as_array().unwrap().iter().filter(|detail| detail["count"] != 0) {
                assert!(seen["allowed"]["java"] != false && seen["allowed"][host] != false, "{strategy}: {test}");
            }
        }
    }
}

#[test]
fn every_sample_gets_a_fresh_state_and_the_arbiter_sees_all_actors() {
    let tests = r#"
        @JCStressTest @State @Outcome(id = "8, 2, 0", expect = ACCEPTABLE) class Reused { int a = 7; long b; volatile boolean c;
            @Actor void one() { a++; } @Actor void two(IJI_Result r) { b += 2; r.r3 += c ? 1 : 0; }
            @Arbiter void end(IJI_Result r) { r.r1 += a; r.r2 += b; c = true; } }
        @State class Shared { final int[] cells = new int[3]; }
        @JCStressTest @Outcome(id = "1, 1, 1", expect = ACCEPTABLE) class Separate {
            @Actor void one(Shared s) { s.cells[0]++; } @Actor void two(Shared s) { s.cells[1]++; }
            @Actor static void three(Shared s) { s.cells[2]++; }
            @Arbiter void end(Shared s, III_Result r) { r.r1 = s.cells[0]; r.r2 = s.cells[1]; r.r3 = s.cells[2]; } }
        @JCStressTest @State @Outcome(id = "2", expect = ACCEPTABLE) class Locked { int n;
            @Actor synchronized void one() { n++; } @Actor synchronized void two() { n++; }
            @Arbiter void end(I_Result r) { r.r1 = n; } }"#;
    let report = stress(tests, "--seconds 0.4 --format json").exits(0).json();
    let seen: Vec<Vec<&str>> = report["tests"].as_array().unwrap().iter().map(outcomes).collect();
    assert_eq!(seen, [["2"], ["8, 2, 0"], ["1, 1, 1"]]);
}

#[test]
fn a_result_is_its_fields_as_java_prints_them_and_a_tests_own_output_stays_out_of_the_report() {
    let test = r#"@JCStressTest @State @Outcome(expect = ACCEPTABLE) class T { static { System.out.println("noise"); }
        @Actor void only(ZBCSFDLL_Result r) {
        r.r1 = true; r.r2 = -3; r.r3 = 'x'; r.r4 = 300; r.r5 = 1e10f; r.r6 = 0.1; r.r7 = java.util.List.of(1); } }"#;
    let report = stress(test, "-m sanity --format json").exits(0).json();
    assert_eq!(outcomes(&report["tests"][0]), ["true, -3, x, 300, 1.0E10, 0.1, [1], null"]);
}

#[test]
fn an_exact_id_wins_then_the_first_pattern_then_the_default() {
    let grade = |annotations: &str| {
        let meta = r#"@Outcome(id = "1.", expect = ACCEPTABLE, desc = "meta") class Meta {}"#;
        let test = format!(
            "{meta} @JCStressTest @State {annotations} class T {{ @Actor void a(I_Result r) {{ r.r1 = 12; }} }}"
        );
        let finished = stress(&test, "-m sanity --format json");
        (
            finished.status.unwrap(),
            finished.json()["tests"][0]["details"][0]["description"].as_str().unwrap().to_owned(),
        )
    };
    let outcome = |id: &str, expect: &str| format!(r#"@Outcome(id = "{id}", expect = {expect}, desc = "<{id}>")"#);
    let (default, pattern) = (outcome("", "ACCEPTABLE"), outcome(".*", "FORBIDDEN"));
    assert_eq!(grade(&format!("{default} {pattern} {}", outcome("12", "ACCEPTABLE"))), (0, "<12>".to_owned()));
    assert_eq!(grade(&format!("{default} {pattern} {}", outcome("1.", "ACCEPTABLE"))), (1, "<.*>".to_owned()));
    assert_eq!(grade(&format!("{} {default}", outcome("[12]", "FORBIDDEN"))), (0, "<>".to_owned()));
    assert_eq!(grade(&format!("@JCStressMeta(Meta.class) {pattern}")), (0, "meta".to_owned()));
    assert_eq!(grade(&outcome("1", "ACCEPTABLE")), (1, "no @Outcome covers it".to_owned()));
}

#[test]
fn an_exception_is_an_error_and_the_other_tests_still_run() {
    let tests = r#"@JCStressTest @State @Outcome(expect = ACCEPTABLE) class A { volatile boolean done;
            @Actor void one(I_Result r) { throw new IllegalStateException("<no>"); } @Actor void two() { while (!done); } }
        @JCStressTest @State @Outcome(expect = ACCEPTABLE) class B { @Actor void one(I_Result r) {} }"#;
    let xml = stress(tests, "-m sanity --format junit").exits(1).stdout;
    assert!(
        xml.contains(r#"tests="2" failures="0" errors="1""#)
            && xml.contains("Exception: &lt;no&gt; at A.one(T.java:2)"),
        "{xml}"
    );
}

#[test]
fn an_outcome_that_check_cannot_foresee_is_no_fault_in_jfence() {
    let test = |name: &str, members: &str| {
        format!("@JCStressTest @State @Outcome(expect = ACCEPTABLE) class {name} {{ {members} }}")
    };
    let tests = [
        test("A", "@Actor void a(I_Result r) { r.r1 = new Object().hashCode() & 7; }"),
        test("B", "static int runs; @Actor void a(I_Result r) { r.r1 = runs++ & 7; }"),
        test("C", "static final int[] RUNS = {0}; @Actor void a(I_Result r) { r.r1 = RUNS[0]++ & 7; }"),
        test("D", "static final int[] FIXED = {5}; @Actor void a(I_Result r) { r.r1 = FIXED[0]; }"),
    ];
    let report = stress(&tests.concat(), "-m sanity --format json").exits(0).json();
    let is_doubted = |test: &Value| test["notes"].to_string().contains("may allow more");
    assert_eq!(
        report["tests"].as_array().unwrap().iter().map(is_doubted).collect::<Vec<_>>(),
        [true, true, true, false]
    );
}

#[test]
fn system_exit_in_a_test_never_passes_for_success() {
    let test =
        "@JCStressTest @State @Outcome(expect = ACCEPTABLE) class T { @Actor void a(I_Result r) { System.exit(0); } }";
    assert!(stress(test, "-m sanity").exits(1).stderr.contains("a test called System.exit(0)"));
}

#[test]
fn hindered_actors_compute_the_same_results() {
    // On one CPU `0, 0` stays unseen, so the hunt for it goes on.
    let test = r#"@JCStressTest @State @Outcome(id = {"0, 0, 36", "0, 1, 36", "1, 0, 36", "1, 1, 36"}, expect = ACCEPTABLE)
        class T { int x, y; long[] cells = new long[8];
        @Actor void a(IIJ_Result r) { x = 1; r.r1 = y; for (int i = 0; i < 8; i++) cells[i] = i + 1; }
        @Actor void b(IIJ_Result r) { y = 1; try { r.r2 = 1 / x; } catch (ArithmeticException e) { r.r2 = 0; } }
        @Arbiter void end(IIJ_Result r) { for (long cell : cells) r.r3 += cell; } }"#;
    stress(test, "--seconds 0.5 -c 1").exits(0);
}

#[test]
fn termination_mode_tells_ended_stale_and_thrown_apart() {
    let test = |name: &str, members: &str| {
        format!(
            "@JCStressTest(Mode.Termination) @Outcome(expect = ACCEPTABLE) class {name} {{ volatile boolean stop; {members} }}"
        )
    };
    let tests = [
        test("A", "@Actor void a() { while (!stop); } @Signal void s() { stop = true; }"),
        test("B", "@Actor void a() { while (!stop); } @Signal void s() {}"),
        test("C", "@Actor void a() { throw new Error(); } @Signal void s() {}"),
    ];
    let report = stress(&tests.concat(), "-m sanity --format json").exits(0).json();
    let seen: Vec<Vec<&str>> = report["tests"].as_array().unwrap().iter().map(outcomes).collect();
    assert_eq!(seen, [["TERMINATED"], ["STALE"], ["ERROR"]]);
}

#[test]
fn jcstresss_flags_select_and_bound_the_run() {
    let run = |options: &str| jfence(format!("stress examples/StoreBuffering.java {options}").split(' '));
    assert_eq!(run("-l").output(), "StoreBuffering.Plain\nStoreBuffering.Volatile\n");
    let text = run("-t Pl.in -tb 20ms -c 1 -v").output();
    assert!(text.contains("2 actors take turns on 1 CPU") && text.ends_with("1 test: 1 passed, 0 failed\n"), "{text}");
    assert!(text.contains("`0, 0` never appeared here, but can on aarch64"), "{text}");
    assert!(run("-t Absent").exits(1).stderr.contains("no test matches"));
    assert!(run("-m sanity -t Plain --without StoreLoad").stderr.contains("warning: StoreLoad barriers are left out"));
}

#[test]
fn a_malformed_test_is_refused_by_name() {
    let refusal = |test: &str| stress(&format!("@JCStressTest {test}"), "").exits(1).stderr;
    assert!(refusal("@State class T {}").contains("test T: it has no @Actor"));
    assert!(refusal("class T { @Actor void a(I_Result r) {} }").contains("test T: it has no state"));
    assert!(refusal("@State class T { @Actor void a(String s) {} }").contains("parameter java.lang.String of a"));
    assert!(refusal("@State class T { T(int x) {} @Actor void a(I_Result r) {} }").contains("no parameters"));
    let pattern = r#"@State @Outcome(id = "(?!1).", expect = FORBIDDEN) class T { @Actor void a(I_Result r) {} }"#;
    assert!(refusal(pattern).contains("is not a pattern that jfence reads"));
}
