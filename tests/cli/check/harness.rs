//! Which tests are found, and how they are run: jcstress's and JUnit's.

use serde_json::Value;

use crate::support::{Finished, Scratch};

const JCSTRESS: &str = "import org.openjdk.jcstress.annotations.*; import org.openjdk.jcstress.infra.results.*; \
    import static org.openjdk.jcstress.annotations.Expect.*;";

fn jcstress(tests: &str, command: &str) -> Finished {
    Scratch::with("T.java", format!("{JCSTRESS} {tests}")).jfence(command.split(' ').chain(["T.java"]))
}

const BOTH: [&str; 2] = ["check --model=java", "stress -m sanity"];

#[test]
fn the_last_default_outcome_wins_and_a_custom_result_is_its_text() {
    let defaults = "@Outcome(expect = ACCEPTABLE) class Shared {} @JCStressTest @JCStressMeta(Shared.class) @State \
        @Outcome(expect = FORBIDDEN, desc = \"its own\") class T { @Actor void a(I_Result r) {} }";
    let custom = "@Result class Pair { int a, b; public String toString() { return a + \"/\" + b; } } \
        @JCStressTest @State @Outcome(id = \"1/2\", expect = ACCEPTABLE) class T { \
        @Actor void a(Pair r) { r.a = 1; } @Actor void b(Pair r) { r.b = 2; } }";
    for command in BOTH {
        assert!(jcstress(defaults, command).exits(1).stdout.contains("its own"));
        assert!(jcstress(custom, command).output().contains("1/2"));
    }
}

#[test]
fn a_signal_may_take_the_actors_thread() {
    let test = "@JCStressTest(Mode.Termination) @Outcome(id = \"TERMINATED\", expect = ACCEPTABLE) class T { \
        @Actor void spin() { while (!Thread.interrupted()) {} } @Signal void stop(Thread it) { it.interrupt(); } }";
    BOTH.into_iter().for_each(|command| assert!(jcstress(test, command).output().contains("TERMINATED")));
}

#[test]
fn a_test_that_cannot_be_loaded_does_not_stop_the_rest() {
    let tests = "@JCStressTest @State class Bad { @Actor void a(String s) {} } \
        @JCStressTest @State @Outcome(id = \"0\", expect = ACCEPTABLE) class Good { @Actor void a(I_Result r) {} }";
    let checked = jcstress(tests, "check --format=json").exits(3).json();
    assert_eq!(verdicts(&checked), ["Good passed"]);
    let stressed = jcstress(tests, "stress -m sanity --format=json").exits(1).json();
    assert_eq!([&stressed["tests"][0]["passed"], &stressed["tests"][1]["passed"]], [false, true]);
    assert!(jcstress(tests, "check --test Bad").exits(1).stderr.contains("test Bad: parameter"));
}

#[test]
fn the_options_of_jcstress_get_a_meaning_or_a_message() {
    let test = "@JCStressTest @State @Outcome(expect = ACCEPTABLE) class T { @Actor void a(I_Result r) {} }";
    let scratch = Scratch::with("T.java", format!("{JCSTRESS} {test}"));
    let ran = scratch.jfence("stress T.java -time 10 -iters 2 -f 3 -r out -jvmArgs -Xint --format=json".split(' '));
    assert!(ran.json()["tests"][0]["seconds"].as_f64().unwrap() >= 0.06 && ran.stderr.contains("no effect"));
    assert!(std::fs::read_to_string(scratch.path("out/index.html")).unwrap().contains("</html>"));
    assert!(scratch.jfence(["check", "T.java", "-iters", "2"]).exits(2).stderr.contains("is for `jfence stress`"));
}

#[test]
fn an_arbiter_races_with_nobody_and_so_has_no_loop_bound() {
    let test = "@JCStressTest @State @Outcome(id = \"2\", expect = ACCEPTABLE) class T { int[] cells = new int[100]; \
        @Actor void a() { cells[0] = 1; } @Actor void b() { cells[1] = 1; } \
        @Arbiter void c(I_Result r) { for (int cell : cells) if (cell == 1) r.r1++; } }";
    jcstress(test, "check").exits(0);
}

fn verdicts(report: &Value) -> Vec<String> {
    let line = |test: &Value| format!("{} {}", test["name"].as_str().unwrap(), test["verdict"].as_str().unwrap());
    report["tests"].as_array().unwrap().iter().map(line).collect()
}

/// JUnit's annotations are matched by name, so these stand in for its jars.
fn junit(source: &str, options: &str) -> Finished {
    let scratch = Scratch::with("T.java", source);
    let jupiter = "Test BeforeAll BeforeEach AfterEach AfterAll Disabled Nested TestFactory";
    for (package, names) in [("org.junit.jupiter.api", jupiter), ("org.junit", "Test Before After Ignore Rule")] {
        for name in names.split(' ') {
            let elements = "Class<?> expected() default Object.class; String value() default \"\";";
            let text = format!("package {package}; public @interface {name} {{ {elements} }}");
            scratch.write(&format!("{package}/{name}.java"), text);
        }
    }
    scratch.jfence(format!("check . --model=java {options}").split_whitespace())
}

#[test]
fn junit_5_runs_its_phases_in_order_on_a_fresh_object() {
    let source = r#"import org.junit.jupiter.api.*;
        @Test @interface Mine {}
        abstract class Base {
            static void say(String word) { System.out.print(word + " "); }
            @BeforeEach void above() { say("above"); }
            @AfterEach void undone() { say("undone"); }
            @Test void inherited() { say("inherited"); }
            @Test void replaced() { assert false; }
        }
        class T extends Base {
            @BeforeAll static void first() { say("first"); }
            @BeforeEach void each() { say("each"); }
            @AfterEach void done() { say("done"); }
            @AfterAll static void last() { say("last"); }
            void replaced() {}
            @Nested class In { @BeforeEach void inner() { say("inner"); } @Mine void deep() { say("deep"); } }
        }"#;
    let report = junit(source, "--format=json").exits(0).json();
    assert_eq!(verdicts(&report), ["T.inherited passed", "T.In.deep passed"]);
    let printed = |test: usize| report["tests"][test]["models"]["java"]["outcomes"][0].clone();
    assert_eq!(printed(0), "first above each inherited done undone last ");
    assert_eq!(printed(1), "first above each inner deep done undone last ");
    assert_eq!(verdicts(&junit(source, "--format=json --test In").json()), ["T.In.deep passed"]);
}

#[test]
fn a_junit_test_fails_at_its_line_and_ends_the_threads_that_it_leaves() {
    let source = "import org.junit.*; public class T { volatile int n;
        @Test public void races() throws Exception { Thread t = new Thread(() -> n = 1); t.start();
            assert n == 0; }
        @Test public void leaves() { new Thread(() -> { while (n == 0) {} }).start(); }
        @Test(expected = ArithmeticException.class) public void divides() { n = 1 / n; }
        @Test(expected = ArithmeticException.class) public void forgets() { n = 1; } }";
    let report = junit(source, "--format=json").exits(1).json();
    assert_eq!(verdicts(&report), ["T.divides passed", "T.forgets failed", "T.leaves passed", "T.races failed"]);
    for (test, line) in [(1, "T.java:6"), (3, "T.java:3")] {
        let finding = &report["tests"][test]["models"]["java"]["findings"][0];
        assert!(finding["kind"] == "failed assertion" && finding.to_string().contains(line), "{finding}");
    }
}

#[test]
fn what_is_skipped_is_named_and_only_a_disabled_test_leaves_a_pass() {
    let source = r#"import org.junit.jupiter.api.*; class T {
        @Test void runs() {} @Test @Disabled("slow") void off() { assert false; }
        @TestFactory Object makes() { return null; } @Test void takes(int n) {} }"#;
    let all = junit(source, "").exits(3).stdout;
    assert!(["T.off", "slow", "T.makes", "@TestFactory", "T.takes"].iter().all(|word| all.contains(word)), "{all}");
    junit(source, "--test runs --test off").exits(0);
}

#[test]
#[ignore = "needs a JDK, and Debian's JUnit"]
fn junits_own_assertions_and_assumptions_work() {
    let source = r#"import static org.junit.jupiter.api.Assertions.*; import org.junit.jupiter.api.*;
        class T { volatile int n;
            @Test void five() { new Thread(() -> n = 1).start();
                assertEquals(0, n); }
            @Test void throwing() { assertThrows(ArithmeticException.class, () -> n = 1 / n); }
            @Test void assumes() { Assumptions.assumeTrue(n == 1); fail(); }
            @org.junit.Test public void four() { org.junit.Assert.assertEquals(1, n); } }
        class U extends junit.framework.TestCase { int n; protected void setUp() { n = 1; }
            public void testThree() { assertEquals(1, n); } }"#;
    let jars = ["junit-jupiter-api", "junit4"].map(|jar| format!("/usr/share/java/{jar}.jar")).join(":");
    let options = ["check", "T.java", "-cp", &jars, "--jdk", &crate::support::jdk(), "--format=json"];
    let report = Scratch::with("T.java", source).jfence(options).exits(1).json();
    let expected = ["T.assumes passed", "T.five failed", "T.four failed", "T.throwing passed", "U.testThree passed"];
    assert_eq!(verdicts(&report), expected);
    assert!(report["tests"][1]["models"]["sc"]["findings"][0].to_string().contains("T.java:4"));
}
