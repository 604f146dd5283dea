//! `jfence run`. Each `.out` file in `tests/runtime` holds what OpenJDK 17 prints.

use crate::support::{Finished, Scratch, jfence, repository};

/// Runs a program of `tests/runtime`.
fn run(program: &str, options: &str) -> Finished {
    jfence(["run", &format!("tests/runtime/{program}.java")].into_iter().chain(options.split_whitespace()))
}

#[track_caller]
fn agrees_with_openjdk(program: &str, options: &str) {
    let expected = std::fs::read_to_string(repository(&format!("tests/runtime/{program}.out"))).unwrap();
    assert_eq!(run(program, options).output(), expected, "{options}");
}

/// A folder with `Main.java`, whose `main` has this body.
fn main_of(body: &str) -> Scratch {
    let text =
        format!("public class Main {{ public static void main(String[] args) throws Exception {{\n{body}\n}} }}");
    Scratch::with("Main.java", text)
}

fn run_main(body: &str, options: &str) -> Finished {
    main_of(body).jfence(["run", "Main.java"].into_iter().chain(options.split_whitespace()))
}

#[test]
fn volatile_store_buffering_never_gives_two_zeros() {
    for options in ["--strategy conservative", "--strategy cookbook", "--strategy optimal", "--optimise never"] {
        assert_eq!(run("StoreBuffering", &format!("{options} -- 1000000")).output(), "1000000 races, 0 of 0, 0\n");
    }
}

#[test]
fn compiled_code_keeps_the_meaning_of_java() {
    for tier in ["never", "early", "always"] {
        agrees_with_openjdk("Lowering", &format!("--optimise {tier}"));
    }
}

#[test]
fn exceptions_and_their_traces_are_the_same_in_each_tier() {
    for tier in ["never", "early"] {
        agrees_with_openjdk("Throwing", &format!("--optimise {tier}"));
    }
}

#[test]
fn a_handler_that_ignores_its_exception_and_a_short_copy_are_the_same_in_each_tier() {
    for tier in ["never", "early", "always"] {
        agrees_with_openjdk("Shortcuts", &format!("--optimise {tier}"));
    }
}

#[test]
fn loops_in_vectors_compute_what_they_do_one_by_one() {
    for tier in ["early", "always"] {
        agrees_with_openjdk("Vectors", &format!("--optimise {tier}"));
    }
}

#[test]
fn a_program_runs_with_a_gigabyte_of_addresses() {
    let scratch = main_of("Thread t = new Thread(() -> System.out.println(new int[1 << 20].length)); t.start();");
    let script = format!("ulimit -v 1000000; exec '{}' run Main.java", env!("CARGO_BIN_EXE_jfence"));
    assert_eq!(scratch.run("sh", ["-c", &script]).output(), "1048576\n");
}

#[test]
fn types_and_copies_agree_with_openjdk() {
    agrees_with_openjdk("Types", "");
}

#[test]
fn monitors_exclude_and_starve_nobody() {
    for tier in ["never", "early"] {
        agrees_with_openjdk("Monitors", &format!("--optimise {tier}"));
    }
}

#[test]
fn objects_survive_collections_in_every_state_of_a_thread() {
    agrees_with_openjdk("Collecting", "--max-heap 4m");
}

#[test]
fn an_array_survives_while_only_the_address_of_an_element_is_held() {
    agrees_with_openjdk("Interior", "--optimise early");
}

#[test]
fn variables_that_share_a_word_are_compared_and_set_apart() {
    agrees_with_openjdk("Narrow", "--optimise early");
}

/// One thread runs in the last page of code while another adds to it.
#[test]
fn no_memory_is_both_writable_and_executable() {
    use std::io::BufRead;
    use std::process::{Command, Stdio};
    let steps: String = (0..150).map(|n| format!("sum += race(x -> x + {n});")).collect();
    let text = format!(
        "public class Main {{
            static volatile java.util.function.IntUnaryOperator latest = x -> x;
            static int race(java.util.function.IntUnaryOperator next) {{ latest = next; return next.applyAsInt(1); }}
            public static void main(String[] args) throws Exception {{
                Thread runner = new Thread(() -> {{ while (true) latest.applyAsInt(0); }});
                runner.setDaemon(true);
                runner.start();
                int sum = 0; {steps}
                System.out.println(sum);
                System.in.read();
            }}
        }}"
    );
    let scratch = Scratch::with("Main.java", text);
    let mut command = Command::new(env!("CARGO_BIN_EXE_jfence"));
    command.arg("run").arg(scratch.path("Main.java")).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.env("JFENCE_JDK", "none").spawn().unwrap();
    let sum = std::io::BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let maps = std::fs::read_to_string(format!("/proc/{}/maps", child.id())).unwrap();
    assert!(child.wait().unwrap().success());
    assert_eq!(sum, "11325");
    let is_code = |line: &str| line.contains(" r-xp ") && line.trim_end().ends_with(" 00:00 0");
    assert!(maps.lines().any(is_code) && !maps.contains(" rwx"), "{maps}");
}

#[test]
fn two_thousand_threads_fit_a_small_heap() {
    assert_eq!(run("Load", "--max-heap 4m -- threads 2000").output(), "1999000\n");
}

#[test]
fn a_long_list_is_marked_without_recursion() {
    assert_eq!(run("Load", "--max-heap 64m -- list 1000000").output(), "499999500000\n");
}

#[test]
fn memory_freed_at_one_size_serves_another() {
    assert_eq!(run("Load", "--max-heap 8m -- churn 300").output(), "82353\n");
}

#[test]
fn a_full_heap_throws_and_recovers() {
    assert_eq!(run("Load", "--max-heap 8m -- exhaust 6").output(), "6\n");
}

#[test]
fn an_uncaught_exception_is_reported_after_which_other_threads_finish() {
    let body = r#"Thread main = Thread.currentThread();
        new Thread(() -> { try { main.join(); } catch (Exception e) {} System.out.println("after"); }).start();
        throw new IllegalStateException("broken");"#;
    let finished = run_main(body, "").exits(1);
    assert_eq!(finished.stdout, "after\n");
    assert_eq!(
        finished.stderr,
        "Exception in thread \"main\" java.lang.IllegalStateException: broken\n\tat Main.main(Main.java:4)\n"
    );
}

#[test]
fn exit_gives_its_status_and_waits_for_no_daemon() {
    let body = r#"Thread spinner = new Thread(() -> { while (true) {} });
        spinner.setDaemon(true);
        spinner.start();
        System.gc();
        System.out.print(String.join("|", args));
        if (args.length > 0) System.exit(7);"#;
    assert_eq!(run_main(body, "-- -ea 汉😀").exits(7).stdout, "-ea|汉😀");
    assert_eq!(run_main(body, "").output(), "");
}

#[test]
fn assertions_run_only_when_asked_for() {
    let body = r#"assert args.length > 0 : "none";"#;
    run_main(body, "").exits(0);
    for flag in ["-ea", "--enable-assertions"] {
        assert!(run_main(body, flag).exits(1).stderr.contains("java.lang.AssertionError: none"));
    }
}

#[test]
fn barriers_are_counted() {
    let body = "class Box { volatile int value; static Box shared; }
        Box box = Box.shared = new Box();
        for (int i = 0; i < 100_000; i++) box.value = i;";
    let store_loads = |strategy: &str| -> u32 {
        let report = run_main(body, &format!("--count-barriers --strategy {strategy}")).exits(0).stderr;
        report.lines().find_map(|line| line.trim().strip_prefix("StoreLoad")).unwrap().trim().parse().unwrap()
    };
    assert!((100_000..100_100).contains(&store_loads("conservative")));
    assert!(store_loads("optimal") < 100);
}

#[test]
fn any_targets_barriers_are_counted_by_line_and_across_threads() {
    let source = "class Main { static volatile int v; static int sum;
        static void work() { for (int i = 0; i < 5000; i++) {
            v = i;
            sum += v;
            if (i % 2 == 0) sum += v; } }
        public static void main(String[] arguments) throws Exception {
            Thread other = new Thread(Main::work); other.start(); work(); other.join(); System.out.print(v); } }";
    let scratch = Scratch::with("Main.java", source);
    for (target, expected) in [
        ("aarch64", ["20000 0 dmb ish", "10000 0 dmb ishld", "5000 0 dmb ishld"]),
        ("aarch64-hotspot", ["0 10000 stlr", "0 10000 ldar", "0 5000 ldar"]),
        ("ppc64", ["20000 0 lwsync and sync", "10000 0 sync", "5000 0 sync"]),
        ("sparc-tso", ["10000 0 membar #StoreLoad", "", ""]),
    ] {
        let finished =
            scratch.jfence(["run", "Main.java", "--count-barriers", "--strategy=conservative", "--target", target]);
        let row = |line: u32| {
            let place = format!("Main.work(Main.java:{line})");
            let rest = finished.stderr.lines().find_map(|row| row.strip_prefix(&place)).unwrap_or_default();
            rest.split_whitespace().collect::<Vec<&str>>().join(" ")
        };
        assert_eq!([3, 4, 5].map(row), expected, "{}", finished.stderr);
        assert_eq!(finished.output(), "4999");
    }
    assert!(scratch.jfence(["run", "Main.java", "--target=aarch64"]).exits(2).stderr.contains("--count-barriers"));
}

#[test]
fn bad_requests_are_refused() {
    let finished = Scratch::with("A.java", "class A {}").jfence(["run", "A.java"]).exits(1);
    assert!(finished.stderr.contains("no class in the input has a method"), "{finished:?}");
    assert!(run_main("", "--main Other").exits(1).stderr.contains("there is no class Other"));
    for size in ["12", "4x", "m", "99999999999999g"] {
        assert!(run_main("", &format!("--max-heap {size}")).exits(2).stderr.contains("--max-heap"));
    }
}

mod signals {
    use std::io::{BufRead, BufReader, Read};
    use std::process::{Child, ChildStdout, Command, Stdio};

    /// Starts a program, and waits for its first line.
    fn start(body: &str) -> (Child, BufReader<ChildStdout>) {
        let scratch = super::main_of(body);
        let mut command = Command::new(env!("CARGO_BIN_EXE_jfence"));
        command.arg("run").arg(scratch.path("Main.java")).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let (mut output, mut line) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        output.read_line(&mut line).unwrap();
        assert_eq!(line, "ready\n");
        (child, output)
    }

    #[test]
    fn a_closed_pipe_ends_the_program_quietly() {
        let (child, output) = start(r#"while (true) System.out.println("ready");"#);
        drop(output);
        let ended = child.wait_with_output().unwrap();
        assert_eq!((ended.status.code(), &ended.stderr[..]), (Some(141), &[][..]));
    }

    /// With SIGTERM, which takes the path of Ctrl-C: a shell has its background jobs ignore SIGINT.
    #[test]
    fn termination_runs_the_shutdown_hooks() {
        let (mut child, mut output) = start(
            r#"Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
            System.out.println("ready");
            while (true) {}"#,
        );
        assert!(Command::new("sh").args(["-c", &format!("kill {}", child.id())]).status().unwrap().success());
        let mut rest = String::new();
        output.read_to_string(&mut rest).unwrap();
        assert_eq!((child.wait().unwrap().code(), rest.as_str()), (Some(143), "hook\n"));
    }
}
