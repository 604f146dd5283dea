//! `check --linearizable`, and tests that were written for Lincheck.

use serde_json::{Value, json};

use crate::support::{Finished, Scratch, jdk, jfence};

const FILE: &str = "tests/structures/Structures.java";

fn check(class: &str, options: &str) -> Finished {
    jfence(["check", FILE, "--linearizable", class].into_iter().chain(options.split_whitespace()))
}

fn first_test(finished: Finished, status: i32) -> Value {
    finished.exits(status).json()["tests"][0].take()
}

#[test]
fn a_broken_class_is_given_its_smallest_failing_scenario() {
    for (class, options, kind, scenario, fails_in_turns) in [
        ("Ring", "", "not linearizable", "/ offer(1) | offer(1) / poll(); poll()", true),
        ("LostSignal", "", "deadlock", "open() | pass()", true),
        ("Bank", "", "deadlock", "move(LEFT) | move(RIGHT)", true),
        ("Stripes", "", "not linearizable", "add(false); add(true) | sum()", true),
        ("Lazy", "", "not linearizable", "get() | get()", false),
        ("Tickets", "", "not linearizable", "next() | next()", true),
        ("Pile", "--spec java.util.ArrayDeque", "not linearizable", "offer(1) / offer(2) / poll()", true),
    ] {
        let test = first_test(check(class, &format!("--format=json --threads=2 --calls=2 {options}")), 1);
        let finding = &test["models"]["java"]["findings"][0];
        assert_eq!([&test["linearizability"]["scenario"], &finding["kind"]], [scenario, kind], "{class}");
        assert_eq!(test["models"]["sc"]["findings"] != json!([]), fails_in_turns, "{class}");
        assert_eq!(finding["details"].to_string().contains("only weak memory"), !fails_in_turns, "{class}");
    }
}

#[test]
fn a_pass_states_its_bounds_and_what_it_skipped() {
    for (class, options) in [("Ring", "--single offer --single poll"), ("Buffer", ""), ("Copies", ""), ("Pile", "")] {
        let test = first_test(check(class, &format!("--format=json --threads=2 --calls=2 {options}")), 0);
        let bounds = test["linearizability"]["bounds"].as_array().unwrap();
        assert_eq!(
            bounds.iter().map(|it| &it["calls"]).collect::<Vec<_>>(),
            [&json!([1, 1]), &json!([2, 1]), &json!([2, 2])]
        );
        assert!(bounds.iter().all(|it| it["before"].as_u64() >= Some(2)), "{class}: {bounds:?}");
    }
    let text = check("Cache", "--threads=2 --calls=1").output();
    assert!(text.contains("skipped: now(): its result depends on the clock or on chance"), "{text}");
    assert!(text.contains("skipped: each(Runnable): jfence makes no arguments of type Runnable"), "{text}");
    // Of 3 × 3 pairs of calls, 3 are the same but for which thread is which. A pile has 2, 4 and 8 states.
    let pile = first_test(check("Pile", "--format=json --threads=2 --calls=1"), 0);
    // How many calls come before, beyond two, depends on the machine's speed.
    let bound = &pile["linearizability"]["bounds"][0];
    let before = bound["before"].as_u64().unwrap().max(2);
    assert_eq!(*bound, json!({"calls": [1, 1], "before": before, "scenarios": 6 * ((2 << before) - 1)}));
}

#[test]
fn a_waiting_thread_does_not_break_a_locks_release() {
    jfence(["check", FILE, "--linearizable=Cache", "--scenario=/ put(1, 2); get(1) | put(1, 1) / get(1)"]).exits(0);
}

#[test]
fn the_report_leads_to_an_explanation_by_call_and_to_a_test() {
    let text = check("Stripes", "").exits(1).stdout;
    assert!(
        text.contains("    1       add(false)  void\n            add(true)   void\n    2       sum()       10\n"),
        "{text}"
    );
    assert!(text.contains("--linearizable Stripes --scenario 'add(false); add(true) | sum()'"), "{text}");
    let told = jfence(["explain", FILE, "--linearizable=Stripes", "--scenario=add(false); add(true) | sum()"]).output();
    assert!(told.contains("sum() → 10"), "{told}");
    for (format, row) in
        [("markdown", "| 2 | sum() | 10 |"), ("junit", "2       sum()       10"), ("html", "<td>sum()</td>")]
    {
        assert!(check("Stripes", &format!("--format={format}")).exits(1).stdout.contains(row), "{format}");
    }
    let scratch = Scratch::with("StripesScenario.java", check("Stripes", "--emit-test").exits(1).stdout);
    scratch.write("Structures.java", std::fs::read(crate::support::repository(FILE)).unwrap());
    let test = first_test(scratch.jfence(["check", ".", "--format=json"]), 1);
    assert_eq!(test["models"]["sc"]["findings"][0]["outcomes"], json!(["void, void, 10"]));
}

#[test]
fn tests_for_lincheck_are_found_with_their_parameters_and_roles() {
    let test = first_test(jfence(["check", "tests/structures/MapTest.java", "--format=json"]), 1);
    assert!(test["linearizability"]["scenario"].as_str().unwrap().starts_with("put(3, "), "{test}");
    let roles =
        |name: &str| jfence(["check", "tests/structures/RolesTest.java", "--threads=2", "--calls=2", "--test", name]);
    roles("RolesTest").exits(0);
    assert!(roles("Unchecked").exits(1).stdout.contains("IllegalStateException"));
}

#[test]
fn what_cannot_be_checked_is_refused_with_the_cause() {
    for (class, options, status, cause) in [
        ("Nothing", "", 1, "there is no class Nothing"),
        ("Shapeless", "", 1, "cannot make an object of Shapeless"),
        ("Ring", "--operations peek", 1, "Ring has no method peek"),
        ("Ring", "--single peek", 1, "--single names peek"),
        ("Ring", "--threads 4 --calls 3", 1, "--threads times --calls"),
        ("Ring", "--scenario offer(9)", 1, "not a call such as offer(0)"),
        ("Cache", "--operations each", 1, "Cache.each cannot be an operation"),
        ("Cache", "--operations now", 3, "now() cannot be an operation"),
    ] {
        let finished = check(class, options).exits(status);
        assert!((finished.stderr + &finished.stdout).contains(cause), "{class} {options}");
    }
}

/// With one call in each of three threads, every order in time is also a scenario of two threads, which has no waits.
#[test]
fn no_order_in_time_is_missed_or_made_up() {
    let mut found_by_waits = 0;
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut method = |name: &str, length: usize| {
            let statement = |_| match (["a", "b"][random.usize(..2)], random.u8(..6)) {
                (field, 0) => format!("{field}.setRelease({});", random.u8(1..3)),
                (field, 1) => format!("{field}.getAndAdd(1);"),
                (field, 2) => format!("{field}.set({});", random.u8(1..3)),
                (field, 3) => format!("r = r * 4 + {field}.getAcquire();"),
                (field, _) => format!("r = r * 4 + {field}.get();"),
            };
            format!("public int {name}() {{ int r = 0; {} return r; }}", (0..length).map(statement).collect::<String>())
        };
        // The first touches both fields, and each of the others one.
        let first = [
            "a.set(1); b.set(1); return 0;",
            "return a.get() * 4 + b.get();",
            "b.setRelease(1); return a.getAcquire();",
        ];
        let source = format!(
            "import java.util.concurrent.atomic.*; class S {{ final AtomicInteger a = new AtomicInteger(), b = new AtomicInteger();
             public int f() {{ {} }} {} {} }}",
            first[seed as usize % 3],
            method("g", 1),
            method("h", 1)
        );
        let scratch = Scratch::with("S.java", &source);
        let run = |scenario: &str| {
            let model = ["--model=sc", "--model=java"][seed as usize % 2];
            scratch.jfence(["check", "S.java", "--linearizable=S", model, "--format=json", "--scenario", scenario])
        };
        let forms = |[x, y, z]: [&str; 3]| {
            ["X | Y; Z", "X | Z; Y", "X / Y | Z /", "/ Y | Z / X"]
                .map(|it| it.replace('X', x).replace('Y', y).replace('Z', z))
        };
        let mut smaller =
            [["f()", "g()", "h()"], ["g()", "h()", "f()"], ["h()", "f()", "g()"]].into_iter().flat_map(forms);
        let (whole, part_fails) = (run("f() | g() | h()"), smaller.any(|form| run(&form).status == Some(1)));
        let needs_waits = whole.json()["tests"][0]["linearizability"]["scenario"].as_str().unwrap().contains('@');
        assert!(if part_fails { whole.status == Some(1) } else { !needs_waits }, "{source}");
        found_by_waits += usize::from(needs_waits);
    }
    assert!(found_by_waits >= 3, "{found_by_waits}");
}

#[test]
#[ignore = "needs a JDK and Debian's JCTools"]
fn known_faults_of_real_classes_are_found_from_the_names_of_their_operations() {
    let jdk = jdk();
    let check = |class: &str, operations: &str, status| {
        let options = [
            "--jdk",
            &jdk,
            "-cp",
            "/usr/share/java/jctools-core.jar",
            "--format=json",
            "--threads=2",
            "--calls=2",
            "--model=sc",
        ];
        first_test(
            jfence(["check", "--linearizable", class, "--operations", operations].into_iter().chain(options)),
            status,
        )
    };
    for (class, operations, culprit) in [
        ("java.util.concurrent.ConcurrentLinkedDeque", "addFirst,pollFirst,peekLast", "peekLast()"),
        ("java.util.concurrent.ConcurrentHashMap", "put,get,isEmpty", "get(1); isEmpty()"),
        ("org.jctools.maps.NonBlockingHashMapLong", "put,get", "put("),
    ] {
        let scenario = check(class, operations, 1)["linearizability"]["scenario"].take();
        assert!(scenario.as_str().unwrap().replace("get(2)", "get(1)").contains(culprit), "{scenario}");
    }
    check("java.util.concurrent.ConcurrentLinkedQueue", "offer,poll", 0);
}

#[test]
fn a_class_that_is_sized_by_the_processor_count_is_checked_with_the_oracles() {
    let source = "public class Slots { final int most = Runtime.getRuntime().availableProcessors() - 1; int used;
        public synchronized boolean take() { if (used == most) return false; used++; return true; } }";
    let words = ["check", "Slots.java", "--linearizable=Slots", "--threads=2", "--calls=1"];
    let text = Scratch::with("Slots.java", source).jfence(words).output();
    assert!(text.contains("no processor count matters but 2\n"), "{text}");
}

#[test]
fn the_librarys_blocking_queues_are_cleared_in_one_step() {
    for class in ["ArrayBlockingQueue", "LinkedBlockingQueue", "LinkedBlockingDeque"] {
        let class = format!("--linearizable=java.util.concurrent.{class}");
        jfence(["check", &class, "--scenario=offer(1); offer(2) / size() | clear() /"]).exits(0);
    }
}
