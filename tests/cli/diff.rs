//! `diff`.

use crate::support::{Finished, Scratch};

fn diff(old: &str, new: &str, format: &str) -> Finished {
    let scratch = Scratch::new();
    for (folder, members) in [("old", old), ("new", new)] {
        let imports =
            "import java.lang.invoke.*; import java.util.concurrent.atomic.*; import java.util.concurrent.locks.*;";
        scratch.write(&format!("{folder}/A.java"), format!("{imports} class A {{ {members} }}"));
    }
    scratch.jfence(["diff", "old", "new", "--format", format])
}

fn kinds(old: &str, new: &str) -> (Vec<String>, i32) {
    let finished = diff(old, new, "json");
    let report = finished.json();
    let changes = report["methods"].as_array().unwrap().iter().flat_map(|method| method["changes"].as_array().unwrap());
    let mut kinds: Vec<String> = changes.map(|change| change["kind"].as_str().unwrap().to_owned()).collect();
    kinds.dedup();
    (kinds, finished.status.unwrap())
}

#[test]
fn a_loss_exits_with_1_and_the_same_change_backwards_with_0() {
    for (old, new, lost, gained) in [
        ("volatile int v; int f() { return v; }", "int v; int f() { return v; }", "weakened", "strengthened"),
        (
            "AtomicLong a; void f() { a.set(1); }",
            "AtomicLong a; void f() { a.lazySet(1); }",
            "weakened",
            "strengthened",
        ),
        ("void f() { VarHandle.fullFence(); }", "void f() { VarHandle.releaseFence(); }", "weakened", "strengthened"),
        ("final int n; A() { n = 1; }", "int n; A() { n = 1; }", "weakened", "strengthened"),
        ("synchronized void f() {}", "void f() {}", "removed", "added"),
        ("void f() { VarHandle.acquireFence(); }", "void f() {}", "removed", "added"),
        ("Lock l; void f() { l.lock(); l.unlock(); }", "Lock l; void f() {}", "removed", "added"),
        ("synchronized void g() {} void f() { g(); }", "synchronized void g() {} void f() {}", "removed", "added"),
    ] {
        assert_eq!(kinds(old, new), (vec![lost.to_owned()], 1), "{old}");
        assert_eq!(kinds(new, old), (vec![gained.to_owned()], 0), "{old}");
    }
}

#[test]
fn code_that_has_only_moved_is_no_change() {
    let old = "volatile int v; int n; void f() { n = 1; v = 1; }";
    for new in [
        "\n\nint n;\nvoid f() {\nn = 1;\n\nv = 1; }\nvolatile int v;",
        "volatile int v; int n; void f() { n = 1; raise(); } private void raise() { v = 1; }",
        "volatile int flag; int n; void f() { n = 1; flag = 1; }",
    ] {
        assert_eq!(kinds(old, new), (vec![], 0), "{new}");
    }
}

#[test]
fn names_stay_text_in_markdown() {
    let report = diff("synchronized void __f__() {}", "void __f__() {}", "markdown").exits(1).stdout;
    assert!(report.contains(r"\_\_f\_\_"), "{report}");
}

#[test]
fn trouble_is_told_from_a_loss_by_its_status() {
    assert!(diff("void f() {}", "void f() {", "text").exits(2).stderr.contains("A.java"));
}
