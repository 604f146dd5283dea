//! What `check` says of programs with `main`, of its own limits, and in each format.

use serde_json::{Value, json};

use crate::support::{Finished, Scratch, jfence};

/// Checks a `main` that has these statements, from line 3 on.
fn check(statements: &str, arguments: &[&str]) -> Finished {
    let source = format!(
        "public class Main {{ static int plain; static volatile int shared;
        public static void main(String[] args) throws Exception {{\n{statements}\n}} }}"
    );
    Scratch::with("Main.java", source).jfence(["check", "Main.java"].iter().chain(arguments))
}

fn under_java(statements: &str, status: i32, arguments: &[&str]) -> Value {
    let finished = check(statements, &[&["--model=java", "--format=json"], arguments].concat());
    finished.exits(status).json()["tests"][0]["models"]["java"].take()
}

#[test]
fn a_failed_initialiser_is_reported_where_it_failed_and_with_its_cause() {
    let report = check("class Late {\nstatic int n = 1 / plain; }\nplain = Late.n;", &[]).exits(1).stdout;
    let wanted = "Main.java:4: java.lang.ExceptionInInitializerError, caused by java.lang.ArithmeticException";
    assert!(report.contains(wanted), "{report}");
}

#[test]
fn an_outcome_is_what_is_printed_and_how_the_program_ends() {
    let cases = [
        (r#"new Thread(() -> System.out.println("a")).start(); System.out.println("b");"#, 0, json!(["a\nb", "b\na"])),
        (r#"new Thread(() -> System.out.print("a")).start(); System.exit(3);"#, 1, json!(["[exit 3]", "a [exit 3]"])),
        ("var t = new Thread(() -> shared = 1); t.start(); t.join(9); System.out.print(shared);", 0, json!(["0", "1"])),
        (
            "var t = new Thread(() -> plain = 1); t.start(); while (t.isAlive()); System.out.print(plain);",
            0,
            json!(["1"]),
        ),
        ("var t = new Thread(() -> { while (shared == 0); }); t.setDaemon(true); t.start();", 0, json!([""])),
        (
            "new Thread(() -> shared = 1).start(); plain /= shared;",
            1,
            json!(["", "[uncaught java.lang.ArithmeticException]"]),
        ),
        ("while (true);", 1, json!(["[never ends]"])),
        ("Thread.currentThread().join();", 1, json!(["[deadlock]"])),
    ];
    for (statements, status, outcomes) in cases {
        assert_eq!(under_java(statements, status, &[])["outcomes"], outcomes, "{statements}");
    }
}

#[test]
fn a_race_names_both_lines() {
    let found =
        under_java("new Thread(() -> plain = 1).start();\nThread.sleep(100);\nSystem.out.print(plain);", 1, &[]);
    let race = &found["findings"][0];
    assert_eq!((&race["kind"], &race["summary"]), (&json!("data race"), &json!("Main.plain")));
    assert_eq!((&race["lines"][0]["line"], &race["lines"][1]["line"]), (&json!(3), &json!(5)));
}

#[test]
fn what_is_not_explored_is_named_and_is_never_safe() {
    let counts = "new Thread(() -> shared = 1).start(); int n = 0; while (shared == 0) n++; assert n % 2 < 2;";
    let cases = [
        ("System.in.read();", "standard input cannot be explored"),
        ("Runtime.getRuntime().addShutdownHook(new Thread());", "shutdown hooks"),
        ("var t = new Thread(() -> System.out.print(1)); t.setDaemon(true); t.start();", "a daemon thread prints"),
        ("new Object() { protected void finalize() { shared = 1; } };", "a finalize method"),
        ("main(args);", "calls are nested more than"),
        (counts, "Main.java:3: a loop that is not a plain wait goes round more than 4 times"),
    ];
    for (statements, cause) in cases {
        let found = under_java(statements, 3, &["--loop-bound=4", "--timeout=1s"]);
        assert!(found["complete"] == false && found["limits"][0].as_str().unwrap().contains(cause), "{found}");
    }
    let endless = check("for (long i = 0; i >= 0; i++);", &["--model=sc", "--timeout=50ms"]).exits(3).stdout;
    assert!(endless.contains("incomplete: the test's 50ms ran out (--timeout)"), "{endless}");
}

#[test]
fn a_report_names_the_assumptions_that_it_relied_on_and_no_others() {
    let waits = "var t = new Thread(() -> shared = 1); t.start(); t.join(1000); assert shared == 1;";
    let cases = [
        (waits, "a limit of a second or more"),
        ("assert Runtime.getRuntime().availableProcessors() > 0;", "no processor count matters but 1, 2, 3, 4, 8"),
        ("assert new java.util.Random().nextInt(5) < 5;", "random seeds"),
        ("if (new Object().hashCode() % 2 == 0) plain = 1;", "identity hashes"),
        ("long start = System.nanoTime(); assert System.nanoTime() >= start;", "less than a second passes"),
    ];
    for (statements, words) in cases {
        let assumptions = under_java(statements, 0, &[])["assumptions"].take();
        assert!(assumptions[0]["text"].as_str().unwrap().contains(words) && assumptions[1].is_null(), "{assumptions}");
    }
    under_java(waits, 1, &["--time-outs=any"]);
    let logs =
        r#"Thread.sleep((long) (Math.random() * 9)); System.out.printf("%d %s%n", System.nanoTime(), new Object());"#;
    let found = under_java(logs, 0, &[]);
    assert_eq!((&found["assumptions"], &found["executions"]), (&json!([]), &json!(1)));
}

#[test]
fn an_allowed_race_is_no_finding_and_still_has_its_consequences() {
    let races = "var t = new Thread(() -> { plain++; shared++; }); t.start(); plain++; shared++; t.join();";
    let kinds = |allowed: &[&str]| {
        let found = under_java(&format!("{races} assert plain == 2;"), 1, allowed);
        found["findings"].as_array().unwrap().iter().map(|finding| finding["kind"].clone()).collect::<Value>()
    };
    assert_eq!(kinds(&["--allow-race=Main.plain"]), json!(["failed assertion", "lost update"]));
    assert_eq!(kinds(&["--allow-race=Main.shared"]), json!(["failed assertion", "data race"]));
    under_java(races, 0, &["--allow-race=Main.plain", "--allow-race=Main.shared"]);
    assert!(check(races, &["--allow-race=ain.plain"]).exits(2).stderr.contains("names no field"));
}

#[test]
fn a_long_copy_keeps_its_elements() {
    let copies = "int[] a = new int[3000]; a[0] = 1; a[1] = 2; a[2998] = 3; System.arraycopy(a, 0, a, 1, 2999);
        int[] b = a.clone(); System.arraycopy(b, 2, b, 0, 2998); System.out.print(a[1] + \"\" + a[2] + a[2998] + b[0] + b[1] + b[2997]);";
    assert_eq!(under_java(copies, 0, &[])["outcomes"], json!(["120203"]));
}

#[test]
fn the_table_sets_outcomes_against_models() {
    let table = |format| jfence(["check", "tests/litmus/MP_opaque.java", "--format", format]).output();
    assert!(table("text").contains("outcome  sc   java  x86-64  aarch64  aarch64-acqrel  grade\n"));
    assert!(table("text").contains("\n1, 0     -    yes   -       yes      yes             acceptable\n"));
    assert!(table("markdown").contains("\n| 1, 0 | - | yes | - | yes | yes | acceptable |\n"));
    assert!(table("junit").contains(r#"<testcase classname="jfence check" name="MP_opaque""#));
}

#[test]
fn printed_text_stays_text() {
    let prints = r#"System.out.print("\033[31m|<b>");"#;
    assert!(check(prints, &[]).output().contains(r"\u001b[31m|<b>"));
    assert!(check(prints, &["--format=markdown"]).output().contains(r"\\u001b\[31m\|&lt;b&gt;"));
}

#[test]
fn selecting_nothing_is_an_error() {
    assert_eq!(check("", &["--test=Other"]).exits(1).stderr, "error: no test matches --test Other\n");
    let finished = Scratch::with("A.java", "class A {}").jfence(["check", "A.java"]);
    assert_eq!(
        finished.exits(1).stderr,
        "error: the input has no @JCStressTest class, no JUnit test and no main method; --race can name methods to run, and --linearizable a class\n"
    );
}

#[test]
fn the_manual_shows_what_the_command_prints() {
    trycmd::TestCases::new().env("JFENCE_JDK", "none").case("docs/checking.md");
}

#[test]
fn racing_additions_to_a_new_list_can_throw() {
    let adds =
        "var list = new java.util.ArrayList<String>(); new Thread(() -> list.add(null)).start(); list.add(null);";
    let outcomes = under_java(adds, 1, &[])["outcomes"].take();
    assert_eq!(outcomes, json!(["", "[uncaught java.lang.ArrayIndexOutOfBoundsException]"]));
}
