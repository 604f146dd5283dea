//! Reports and explanations are short, and in the program's own words.

use serde_json::{Value, json};

use crate::support::{Finished, Scratch, jfence};

/// Runs a command on a class of `tests/explained/words`, named as a report names it.
fn on(command: &str, class: &str, arguments: &[&str]) -> Finished {
    let file = format!("tests/explained/words/{}.java", class.split('.').next().unwrap());
    jfence([command, &file, "--main", class].iter().chain(arguments))
}

fn findings(class: &str) -> Value {
    on("check", class, &["--model=sc", "--format=json"]).exits(1).json()["tests"][0]["models"]["sc"]["findings"].take()
}

fn explained(class: &str, model: &str) -> Value {
    on("explain", class, &["--model", model, "--format=json"]).exits(0).json()
}

fn each(list: &Value, field: &str) -> Vec<String> {
    list.as_array().unwrap().iter().map(|item| item[field].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_deadlock_names_its_threads_its_locks_and_their_owners() {
    for (class, summary, detail) in [
        (
            "Transfer",
            "payer and refunds wait for each other",
            "payer waits for the monitor of bob, which refunds holds",
        ),
        ("Locks.Crossed", "main and Thread-0 wait for each other", "main waits to lock lockB, which Thread-0 holds"),
        ("Locks.Upgrade", "main waits for ever", "main waits to lock cache.writeLock(), which it holds itself"),
        ("Locks.Kept", "main waits for ever", "main waits to lock door, which visitor never released"),
        ("Locks.Starved", "main waits for ever", "main waits in queue.take(), and nothing wakes it"),
        ("Locks.Idle", "pool-1-thread-1 waits for ever", "waits for a task, and nothing shuts its executor down"),
    ] {
        let found = findings(class);
        assert_eq!(each(&found, "summary"), [summary]);
        assert!(found[0]["details"][0].as_str().unwrap().ends_with(detail), "{found}");
    }
}

#[test]
fn a_call_into_the_library_is_one_step() {
    let wanted = [
        "start producer",
        r#"queue.add("item0") returns true"#,
        r#"queue.take() returns "item0""#,
        "queue.take() waits",
    ];
    assert_eq!(each(&explained("Locks.Starved", "sc")["steps"], "action"), wanted);
    let steps = each(&explained("Advice.Shelf", "sc")["steps"], "action");
    assert!(steps.contains(&"shelf.remove(0) throws".to_owned()), "{steps:#?}");
    assert!(steps.iter().all(|step| !step.contains("store") && !step.contains('$')), "{steps:#?}");
}

#[test]
fn a_compare_and_set_that_fails_is_shown_as_one() {
    let steps = each(&explained("Advice.Claim", "sc")["steps"], "action");
    assert_eq!(steps[1..], ["volatile store taken = true", "failed compare-and-set: taken = true, not false"]);
}

#[test]
fn an_exception_that_a_future_swallows_is_shown() {
    let told =
        r#"pool-1-thread-1 throws java.lang.NumberFormatException: For input string: "http", and a future swallows it"#;
    assert!(on("check", "Locks.Quiet", &["--model=sc"]).exits(1).stdout.contains(told));
    let steps = each(&explained("Locks.Quiet", "sc")["steps"], "action");
    assert_eq!(steps[1..], ["done.await() waits", "throw NumberFormatException"]);
}

#[test]
fn advice_fits_the_fault() {
    for (class, model, kind, wanted) in [
        ("Advice.Counter", "sc", "exclusion", "Make the update of count at Advice.java:10 one step"),
        ("Advice.Published", "java", "final", "Declare Point.x final"),
        ("Advice.Handle", "sc", "modes", "Use volatile mode for the load of flag"),
        ("Advice.Shelf", "sc", "retry", "Guard shelf.wait() at Advice.java:48 with `while`, not `if`"),
        ("Advice.Names", "sc", "exclusion", "Hold one lock around every use of ages"),
        ("Locks.Crossed", "sc", "exclusion", "Take the locks in the same order"),
        ("Advice.Hits", "sc", "exclusion", "Make the two calls on hits one"),
        ("Locks.Hasty", "sc", "retry", "Allow for done.await(5, MILLISECONDS) at Locks.java:63 timing out"),
        ("Locks.Kept", "sc", "release", "Release the lock on every path"),
    ] {
        let remedies = &explained(class, model)["remedies"];
        assert_eq!(remedies[0]["kind"], kind, "{class}: {remedies}");
        assert!(each(remedies, "text")[0].starts_with(wanted), "{class}: {remedies}");
        assert_eq!(each(remedies, "kind").contains(&"volatile".to_owned()), kind == "final", "{class}: {remedies}");
    }
}

#[test]
fn no_store_buffer_is_blamed_for_what_x86_forbids() {
    on("check", "Advice.Handshake", &["--model=x86-64"]).exits(0);
    for model in ["java", "aarch64-acqrel"] {
        let reasons = explained("Advice.Handshake", model)["reasons"].to_string();
        assert!(reasons.contains("StoreLoad") && !reasons.contains("store buffer"), "{reasons}");
    }
}

#[test]
fn a_departure_from_the_jls_is_owned_up_to() {
    assert!(findings("Advice.Overwritten")[0]["departure"].is_string());
    assert!(on("check", "Advice.Overwritten", &[]).stdout.contains("the JLS itself does not allow this"));
    // Here the second write may come first, and then the JLS has the race too.
    let source =
        std::fs::read_to_string("tests/explained/words/Advice.java").unwrap().replace("if (flag.getOpaque() == 1)", "");
    let report = Scratch::with("Advice.java", source).jfence(["check", "Advice.java", "--main", "Advice.Overwritten"]);
    assert!(!report.exits(1).stdout.contains("JLS"));
}

fn of_main(statements: &str) -> Scratch {
    let source =
        format!("class M {{ static int n; public static void main(String[] a) throws Exception {{\n{statements} }} }}");
    Scratch::with("M.java", source)
}

#[test]
fn a_cause_is_one_finding_whatever_its_lines_and_values() {
    let scratch = of_main("new Thread(() -> { n = 1;\nn = 2; }).start();\nint seen = n;\nassert seen == 0 : seen;");
    let report = scratch.jfence(["check", "M.java", "--keep-going", "--model=sc", "--format=json"]).exits(1).json();
    let found = &report["tests"][0]["models"]["sc"]["findings"];
    assert_eq!(each(found, "kind"), ["failed assertion", "data race"]);
    assert_eq!(found[1]["lines"].as_array().unwrap().len(), 3);
}

#[test]
fn the_table_fits_a_screen_and_json_keeps_everything() {
    let scratch = of_main(
        r#"var last = new java.util.concurrent.atomic.AtomicInteger();
        Thread t = new Thread(() -> { for (int i = 1; i <= 40; i++) last.set(i); }); t.start();
        int seen = last.get(); t.join();
        System.out.println("x".repeat(300)); System.out.println(seen); assert seen != 39;"#,
    );
    let text = scratch.jfence(["check", "M.java", "--keep-going"]).exits(1).stdout;
    let lines: Vec<&str> = text.lines().collect();
    assert!(lines.len() <= 30 && lines.iter().all(|line| line.chars().count() <= 100), "{text}");
    let table = lines.iter().position(|line| line.starts_with("outcome")).unwrap();
    assert!(lines[2].starts_with("failed assertion") && lines[table + 1].starts_with(r"…\n39 [uncaught"), "{text}");
    assert!(text.contains("… and 25 more, which --format json lists"), "{text}");
    assert!(scratch.jfence(["explain", "M.java", "--outcome", r"…\n10"]).output().contains("can happen"));
    let json = scratch.jfence(["check", "M.java", "--keep-going", "--format=json"]).json();
    assert_eq!(json["tests"][0]["models"]["java"]["outcomes"].as_array().unwrap().len(), 41);
}

#[test]
fn a_long_execution_is_folded_around_what_matters() {
    let scratch = of_main(
        "var own = new int[1]; Thread t = new Thread(() -> n = 1);
        Thread busy = new Thread(() -> { for (int i = 0; i < 3000; i++) own[0]++; }); busy.start(); busy.join();
        t.start(); n = own[0];",
    );
    let explain =
        |more: &[&str]| scratch.jfence(["explain", "M.java", "--model=sc", "--format=json"].iter().chain(more)).json();
    let (folded, whole) = (explain(&[]), explain(&["--all-steps"]));
    let steps = folded["steps"].as_array().unwrap();
    let left_out: u64 = steps.iter().chain([&folded]).map(|step| step["folded"].as_u64().unwrap()).sum();
    assert!(steps.len() < 12 && left_out > 5990, "{folded}");
    assert_eq!(steps.len() + left_out as usize, whole["steps"].as_array().unwrap().len());
    assert_eq!(steps.iter().filter(|step| step["mark"] != json!(null)).count(), 2);
}

/// The first test is printed once the handler is in place, and the second has no end.
#[test]
#[cfg(unix)]
fn an_interrupted_search_prints_what_it_knows() {
    use std::io::{BufRead, BufReader, Read};
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, Stdio};

    let main =
        |class: &str, body: &str| format!("class {class} {{ public static void main(String[] a) {{ {body} }} }}");
    let endless = "for (long i = 0; i >= 0; i++);";
    let scratch = Scratch::with("A.java", main("A", "assert false;") + &main("B", endless) + &main("C", endless));
    let mut command = Command::new(env!("CARGO_BIN_EXE_jfence"));
    let mut child =
        command.args(["check", "--timeout=10m"]).arg(scratch.path("A.java")).stdout(Stdio::piped()).spawn().unwrap();
    let (mut stdout, mut text) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    stdout.read_line(&mut text).unwrap();
    // SIGINT is ignored in a shell's background jobs, and SIGTERM takes the same path.
    Command::new("sh").args(["-c", &format!("kill {}", child.id())]).status().unwrap();
    stdout.read_to_string(&mut text).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(15));
    assert!(text.starts_with("A: failed") && text.contains("C: skipped: the run was interrupted"), "{text}");
    assert!(text.contains("3 tests: ") && !text.contains("passed"), "{text}");
}
