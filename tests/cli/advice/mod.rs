//! `fix` and `relax`.

mod generated;

use serde_json::Value;

use crate::support::{Scratch, jfence, repository};

const FLAG: &str = "class A {
    static int data;
    static boolean ready; // 就绪

    public static void main(String[] arguments) {
        new Thread(() -> { data = 1; ready = true; }).start();
        if (ready) assert data == 1;
    }
}
";

fn texts(list: &Value, field: &str) -> Vec<String> {
    list.as_array().unwrap().iter().map(|it| it[field].as_str().unwrap().to_owned()).collect()
}

fn read(scratch: &Scratch) -> Vec<u8> {
    std::fs::read(scratch.path("A.java")).unwrap()
}

#[test]
fn the_manual_shows_what_the_commands_print() {
    trycmd::TestCases::new().env("JFENCE_JDK", "none").case("docs/advice.md").case("docs/diff.md").case("README.md");
}

#[test]
fn a_patch_and_write_both_keep_a_files_mark_line_ends_and_tabs() {
    let saved = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n").replace("    ", "\t"));
    let mended = saved(&FLAG.replace("static boolean", "static volatile boolean")).into_bytes();
    let scratch = Scratch::with("A.java", saved(FLAG));
    scratch.write("patch", scratch.jfence(["fix", "A.java"]).output());
    assert_eq!(read(&scratch), saved(FLAG).into_bytes());
    scratch.run("git", ["apply", "patch"]).exits(0);
    assert_eq!(read(&scratch), mended);

    scratch.write("A.java", saved(FLAG));
    scratch.jfence(["fix", "A.java", "--write"]).exits(0);
    assert_eq!(read(&scratch), mended);
    assert_eq!(scratch.jfence(["fix", "A.java", "--format=json"]).exits(0).json()["verdict"], "unchanged");
}

#[test]
fn write_keeps_an_older_encoding() {
    let saved = |text: &str| encoding_rs::GBK.encode(text).0.into_owned();
    let scratch = Scratch::with("A.java", saved(FLAG));
    scratch.jfence(["fix", "A.java", "--write", "--encoding=GBK"]).exits(0);
    assert_eq!(read(&scratch), saved(&FLAG.replace("static boolean", "static volatile boolean")));
}

#[test]
fn no_ordering_mends_a_lost_update_or_a_deadlock() {
    let deadlock = "Object a = new Object(), b = new Object(); \
        new Thread(() -> { synchronized (a) { synchronized (b) {} } }).start(); synchronized (b) { synchronized (a) {} }";
    for (body, cause) in [("new Thread(() -> n++).start(); n++;", "lost update"), (deadlock, "deadlock")] {
        let source = format!("class A {{ static int n; public static void main(String[] arguments) {{ {body} }} }}");
        let scratch = Scratch::with("A.java", &source);
        let advice = scratch.jfence(["fix", "A.java", "--write", "--format=json"]).exits(1).json();
        assert!(advice["summary"].as_str().unwrap().contains(cause), "{advice}");
        assert!(!advice["reasons"].as_array().unwrap().is_empty());
        assert_eq!(read(&scratch), source.as_bytes());
    }
}

#[test]
fn class_files_get_a_list_of_changes_and_are_never_written() {
    let scratch = Scratch::with("A.java", FLAG);
    scratch.jfence(["compile", "A.java", "-d", "out"]).exits(0);
    let advice = scratch.jfence(["fix", "out", "--format=json"]).exits(0).json();
    assert_eq!(texts(&advice["changes"], "member"), ["A.ready"]);
    assert!(scratch.jfence(["fix", "out", "--write"]).exits(1).stderr.contains("has no source"));
}

#[test]
fn relax_leaves_alone_what_no_test_races() {
    let source = FLAG
        .replace("static int data;", "static volatile int data, alone;")
        .replace("if (ready)", "alone++; if (ready)");
    let scratch = Scratch::with("A.java", source.replace("static boolean", "static volatile boolean"));
    let advice = scratch.jfence(["relax", "A.java", "--format=json"]).exits(0).json();
    assert_eq!(texts(&advice["changes"], "member"), ["A.data"]);
    assert_eq!(texts(&advice["unraced"], "member"), ["A.alone"]);
    assert_eq!(texts(&advice["kept"], "member"), ["A.ready"]);
    assert_eq!(texts(&advice["handles"], "becomes"), ["setRelease", "getAcquire"]);
}

#[test]
fn relax_changes_nothing_if_the_tests_fail_or_the_search_is_incomplete() {
    let finalised = FLAG.replace("static int", "protected void finalize() {} static volatile int");
    let finalised = finalised.replace("static boolean", "static volatile boolean").replace("if (", "new A(); if (");
    for (source, status) in [(FLAG, 1), (finalised.as_str(), 3)] {
        let scratch = Scratch::with("A.java", source);
        scratch.jfence(["relax", "A.java", "--write"]).exits(status);
        assert_eq!(read(&scratch), source.as_bytes());
    }
}

#[test]
fn scenarios_serve_as_tests() {
    let source = "import java.util.concurrent.atomic.*;
        public class A {
            private final AtomicInteger x = new AtomicInteger(), y = new AtomicInteger();
            public void setX() { x.setRelease(1); }
            public void setY() { y.setRelease(1); }
            public int getX() { return x.get(); }
            public int getY() { return y.get(); }
        }";
    let scratch = Scratch::with("A.java", source);
    let ask = |command| {
        scratch.jfence([command, "A.java", "--linearizable=A", "--threads=2", "--calls=2", "--write", "--format=json"])
    };
    assert_eq!(ask("fix").exits(0).json()["verdict"], "changed");
    scratch.jfence(["check", "A.java", "--linearizable=A", "--threads=2", "--calls=2"]).exits(0);
    assert_eq!(ask("relax").exits(0).json()["verdict"], "unchanged");
}

/// Lê, Pop, Cohen and Zappa Nardelli (2013) have full fences at the same two places, and release and acquire elsewhere.
#[test]
fn a_work_stealing_deque_keeps_volatile_only_where_its_owner_and_a_thief_meet() {
    let advice = jfence(["relax", "tests/advice/Deque.java", "--format=json"]).exits(0).json();
    let lines = advice["files"][0]["text"].as_str().unwrap().lines().map(str::trim);
    let volatile: Vec<&str> = lines.filter(|line| line.contains(".get(") || line.contains(".set(")).collect();
    assert_eq!(volatile, ["bottom.set(b);", "int t = top.get();", "int t = top.get();", "int b = bottom.get();"]);
    // They acquire `top` in `push`, since C keeps no dependency. Here the store to the array depends on it.
    assert!(advice["files"][0]["text"].as_str().unwrap().contains("int t = top.getOpaque();"));
}

#[test]
fn the_librarys_wait_queue_keeps_what_a_wake_up_needs() {
    let scratch = Scratch::new();
    for name in ["WaitQueue", "Waiter"] {
        let text =
            std::fs::read_to_string(repository(&format!("library/java/util/concurrent/locks/{name}.java"))).unwrap();
        let lines = text.lines().filter(|line| !line.contains("jfence.internal") && !line.contains("Vm."));
        let mut text = lines
            .collect::<Vec<&str>>()
            .join("\n")
            .replace("package java.util.concurrent.locks;", "import java.util.concurrent.locks.*;");
        for handle in ["HEAD", "TAIL", "AHEAD", "BEHIND"] {
            for weak in ["get", "getAcquire", "set", "setRelease", "setOpaque"] {
                text = text.replace(&format!("{handle}.{weak}("), &format!("{handle}.{}Volatile(", &weak[..3]));
            }
        }
        scratch.write(&format!("{name}.java"), text);
    }
    scratch.write("QueuedLock.java", std::fs::read(repository("tests/advice/QueuedLock.java")).unwrap());
    let advice = scratch.jfence(["relax", ".", "--format=json", "--test=QueuedLock.Two"]).exits(0).json();
    assert_eq!(advice["verdict"], "changed");
    let kept = texts(&advice["kept"], "member");
    assert!(["Waiter.woken", "QueuedLock.unlock"].iter().all(|member| kept.contains(&member.to_string())), "{kept:?}");
    assert_eq!(texts(&advice["changes"], "becomes"), ["setOpaque"]);
}
