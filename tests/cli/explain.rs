//! `jfence explain`, and the tutorial.

use serde_json::{Value, json};

use crate::support::{Finished, Scratch, java_files, jfence, repository};

/// `words` holds no argument with a space in it.
fn run(words: &str) -> Finished {
    jfence(["explain"].into_iter().chain(words.split(' ')))
}

fn explain(words: &str) -> Value {
    run(&format!("{words} --format json")).exits(0).json()
}

/// One field of each item of a list.
fn each<'a>(list: &'a Value, field: &str) -> Vec<&'a str> {
    list.as_array().unwrap_or_else(|| panic!("{list}")).iter().map(|item| item[field].as_str().unwrap()).collect()
}

#[track_caller]
fn assert_tells(explanation: &Value, wanted: &[&str]) {
    let told = each(&explanation["machine"]["steps"], "text");
    let mut rest = told.iter();
    for wanted in wanted {
        assert!(rest.any(|text| text.contains(wanted)), "no {wanted:?} in its place in {told:#?}");
    }
}

/// A program whose source, values and output hold markup and a terminal's escape.
pub fn hostile() -> Scratch {
    let source = std::fs::read_to_string(repository("tests/explained/Hostile.java")).unwrap();
    Scratch::with("Hostile.java", source.replace("ESC", "\x1b"))
}

#[test]
fn an_outcome_is_found_as_checks_table_prints_it() {
    let source = r#"class M { public static void main(String[] a) { System.out.print("1\t2\\n\r "); } }"#;
    let scratch = Scratch::with("M.java", source);
    let printed = r"1    2\\n\u000d";
    assert!(scratch.jfence(["check", "M.java"]).output().contains(printed));
    assert!(scratch.jfence(["explain", "M.java", "--outcome", printed]).output().contains("can happen"));
}

#[test]
fn the_tutorial_prints_what_it_says() {
    trycmd::TestCases::new().env("JFENCE_JDK", "none").case("docs/tutorial.md").case("docs/explaining.md");
}

#[test]
fn the_tutorial_quotes_its_programs() {
    let trimmed = |text: &str| text.lines().map(str::trim).collect::<Vec<&str>>().join("\n");
    let read = |path| trimmed(&std::fs::read_to_string(path).unwrap());
    let programs: String = java_files("docs/tutorial").into_iter().map(read).collect();
    let tutorial = read(repository("docs/tutorial.md"));
    let quotations: Vec<&str> =
        tutorial.split("```java\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert_eq!(quotations.len(), 9);
    quotations.iter().for_each(|quotation| assert!(programs.contains(quotation), "{quotation}"));
}

#[test]
fn each_rule_of_happens_before_is_named() {
    for (class, rule) in [
        ("Start", "thread start"),
        ("Join", "thread join"),
        ("Interrupt", "interruption"),
        ("Monitor", "monitor lock"),
        ("Final", "final field"),
    ] {
        let explanation = explain(&format!("tests/explained/Rules.java --main Rules${class} --outcome 0"));
        let rules = each(&explanation["cycle"], "rule");
        assert_eq!(explanation["verdict"], "impossible");
        assert!(rules.contains(&rule) && rules.last() == Some(&"default initialisation"), "{class}: {rules:?}");
    }
}

#[test]
fn forbidden_load_buffering_has_its_cycle() {
    for (test, model, rule) in [("LB_volatile", "java", "volatile variable"), ("LB_fullFence", "aarch64", "barrier")] {
        let explanation = explain(&format!("tests/litmus/{test}.java --outcome 1,1 --model {model}"));
        assert_eq!(
            each(&explanation["cycle"], "rule").iter().filter(|&&named| named == rule).count(),
            2,
            "{explanation}"
        );
    }
}

#[test]
fn barriers_drain_buffers_and_queues() {
    let explanation = explain("tests/litmus/MP_volatile.java --outcome 1,1 --model aarch64 --view machine");
    assert_tells(&explanation, &["drains the store buffer: x = 1", "dmb ishld drains the invalidate queue"]);
}

#[test]
fn each_sort_of_reordering_is_called_by_its_name() {
    let machinery = "tests/explained/Machinery.java --model aarch64 --view machine";
    assert_tells(&explain(&format!("{machinery} --test Address --outcome 1,0,7")), &["cells[1] = 0 from a stale line"]);
    assert_tells(&explain(&format!("{machinery} --test Forwarding --outcome 1,0,1,0")), &["from its own store buffer"]);
    assert_tells(
        &explain("tests/litmus/LB_opaque.java --outcome 1,1 --model aarch64 --view machine"),
        &["out-of-order"],
    );
    let incoherent = ["tests/explained/Rules.java", "--main", "Rules$Incoherent", "--outcome", "1 0"];
    let incoherent =
        jfence(["explain", "--view", "machine", "--format", "json"].iter().chain(&incoherent)).exits(0).json();
    assert_tells(&incoherent, &["Only a compiler can do this", "loads data = 0", "loads data = 1"]);
}

#[test]
fn the_machine_and_the_actions_own_up_to_iriw_on_power() {
    let explanation =
        explain("tests/litmus/IRIW_releaseAcquire.java --outcome 1,0,1,0 --model ppc64 --view machine,actions");
    assert_eq!((&explanation["verdict"], &explanation["reordered"]), (&json!("possible"), &json!([])));
    assert!(explanation["machine"]["refusal"].as_str().unwrap().contains("cannot produce"));
    assert!(explanation["actions"]["refusal"].is_string());
    let changes = explanation["remedies"][1]["changes"].as_array().unwrap();
    assert!(changes.len() == 2 && changes.iter().all(|change| change.as_str().unwrap().starts_with("sync ")));
}

#[test]
fn a_monitor_takes_all_eight_actions() {
    let explanation = explain("tests/explained/Rules.java --main Rules$Monitor --outcome 1 --view actions");
    let names = each(&explanation["actions"]["steps"], "name");
    for name in ["lock", "unlock", "read", "load", "use", "assign", "store", "write"] {
        assert!(names.contains(&name), "no {name} in {names:?}");
    }
}

#[test]
fn the_command_under_each_finding_explains_it() {
    let mut kinds = Vec::new();
    for program in ["docs/tutorial/Flag.java", "docs/tutorial/Seqlock.java", "tests/explained/Deadlock.java"] {
        let report = jfence(["check", program, "--strategy", "optimal", "--model", "java"]).exits(1).stdout;
        let mut finding = "";
        for line in report.lines() {
            let Some(command) = line.strip_prefix("  to see how: jfence explain ") else {
                finding = if line.starts_with(' ') { finding } else { line };
                continue;
            };
            assert!(command.contains("--strategy optimal"), "{command}");
            let (explanation, (kind, summary)) = (explain(command), finding.split_once(": ").unwrap());
            let wanted = match kind {
                "forbidden outcome" if summary.contains(&explanation["outcome"].to_string()) => {
                    format!("{} can happen", explanation["outcome"])
                }
                "data race" => format!("data race on {summary}"),
                kind => kind.to_owned(),
            };
            assert_eq!(explanation["headline"], wanted + " under java");
            assert_ne!(explanation["remedies"], json!([]), "{command}");
            kinds.push(kind.to_owned());
        }
    }
    kinds.dedup();
    assert_eq!(kinds, ["endless spin", "data race", "forbidden outcome", "deadlock"]);
}

#[test]
fn volatile_is_not_advised_for_a_lost_update() {
    let source = "class Count { static int n; public static void main(String[] a) throws Exception {
        Thread t = new Thread(() -> n++); t.start(); n++; t.join(); assert n == 2; } }";
    let explanation = Scratch::with("Count.java", source).jfence(["explain", "Count.java", "--format", "json"]).json();
    assert_eq!(explanation["headline"], "failed assertion under java");
    assert_eq!(each(&explanation["remedies"], "kind"), ["exclusion"]);
}

#[test]
fn a_barrier_that_was_left_out_is_not_blamed_on_the_source() {
    let told =
        run("examples/StoreBuffering.java --test Volatile --outcome 0,0 --model x86-64 --without StoreLoad").output();
    assert!(
        told.contains("Java forbids this outcome") && told.contains("lock add") && !told.contains("Declare"),
        "{told}"
    );
}

#[test]
fn an_unfinished_search_rules_nothing_out() {
    let source = "class Count { static volatile int n; public static void main(String[] a) {
        new Thread(() -> n = 0).start(); while (n < 100) n++; System.out.println(n); } }";
    let arguments = ["explain", "Count.java", "--outcome", "7", "--loop-bound=2", "--model=sc", "--search=executions"];
    let told = Scratch::with("Count.java", source).jfence(arguments).exits(3).stdout;
    assert!(told.contains("neither found nor ruled out"), "{told}");
}

#[test]
fn a_vague_question_gets_the_choices() {
    for (words, wanted) in [
        ("--outcome 0,0", "choose one of the 2 tests with --test: StoreBuffering.Plain, StoreBuffering.Volatile"),
        ("--test Plain --outcome 0", "has 2 values, as in \"0, 0\""),
        ("--test Volatile", "has 0 findings under java; --outcome explains an outcome: \"0, 1\""),
    ] {
        let stderr = run(&format!("examples/StoreBuffering.java {words}")).exits(2).stderr;
        assert!(stderr.contains(wanted), "{stderr}");
    }
    assert!(run("examples/StoreBuffering.java --test Plain --outcome 7,7").output().contains("no cycle to show"));
}

#[test]
fn hostile_text_stays_text() {
    let scratch = hostile();
    let explain = ["explain", "Hostile.java", "--view", "machine,actions", "--format"];
    let check = ["check", "Hostile.java", "--format"];
    for (command, format) in [(&explain[..], "text"), (&explain, "json"), (&explain, "html")]
        .into_iter()
        .chain(["text", "json", "markdown", "html"].map(|format| (&check[..], format)))
    {
        let finished = scratch.jfence(command.iter().chain([&format]));
        let out = &finished.stdout;
        // A pipe loses real escapes, with what they enclose. One that was made text keeps its `[31m`.
        assert!(!out.contains('\x1b') && out.contains("[31m") && out.contains("onerror"), "{format}: {out}");
        match format {
            "json" => assert!(finished.json().is_object()),
            "html" => assert!(!out.contains("<img") && out.matches("</script>").count() == 1),
            "markdown" => assert!(!out.contains("<img") && out.contains("\\|"), "{out}"),
            _ => {}
        }
    }
}
