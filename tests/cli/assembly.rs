//! `asm`.

use serde_json::Value;

use crate::listing::STRATEGIES;
use crate::support::{Scratch, java_files, jfence};

const TARGETS: [&str; 6] = ["x86-64", "aarch64", "aarch64-acqrel", "aarch64-hotspot", "riscv64", "s390x"];

/// For each method, the texts that `pick` finds among its steps or code, sorted: blocks may be laid out in any order.
fn by_method(document: &Value, list: &str, pick: impl Fn(&Value) -> Option<&str>) -> Vec<(String, Vec<String>)> {
    let method = |method: &Value| {
        let mut texts: Vec<String> =
            method[list].as_array().unwrap().iter().filter_map(&pick).map(String::from).collect();
        texts.sort();
        (format!("{} {} {}", method["class"], method["name"], method["descriptor"]), texts)
    };
    document["methods"].as_array().unwrap().iter().map(method).filter(|(_, texts)| !texts.is_empty()).collect()
}

#[test]
fn the_barriers_in_the_disassembly_are_those_in_the_listing() {
    for (target, strategy) in TARGETS.into_iter().flat_map(|target| STRATEGIES.map(|strategy| (target, strategy))) {
        let run = |command| {
            let options = [command, "--format=json", "--target", target, "--strategy", strategy].map(Into::into);
            jfence(options.into_iter().chain(java_files("examples"))).exits(0).json()
        };
        let (listing, code) = (run("barriers"), run("asm"));
        let listed = by_method(&listing, "steps", |step| step["instruction"].as_str());
        let marked =
            by_method(&code, "code", |line| line["instruction"].as_str().filter(|_| line["barrier"].is_object()));
        assert!(!listed.is_empty());
        assert_eq!(marked, listed, "{target} {strategy}");
    }
}

fn instructions(body: &str, target: &str) -> Vec<String> {
    let handle = "static final java.lang.invoke.VarHandle A = java.lang.invoke.MethodHandles.arrayElementVarHandle(int[].class);";
    let scratch = Scratch::with(
        "T.java",
        format!("class T {{ {handle} static volatile int v; static void f(int[] a) {{ {body} }} }}"),
    );
    let code = scratch.jfence(["asm", "T.java", "--method=T.f", "--format=json", "--target", target]).exits(0).json();
    by_method(&code, "code", |line| line["instruction"].as_str()).remove(0).1
}

#[test]
fn weak_instructions_are_not_replaced_by_stronger_ones() {
    let count = |body: &str, target: &str, start: &str| {
        instructions(body, target).iter().filter(|text| text.starts_with(start)).count()
    };
    let acquire = "a[1] = (int) A.getAcquire(a, 0);";
    assert_eq!(["ldapr", "ldar", "dmb"].map(|start| count(acquire, "aarch64-acqrel", start)), [1, 0, 0]);
    assert_eq!(["dmb ishld", "dmb"].map(|start| count(acquire, "aarch64", start)), [1, 1]);
    assert_eq!(["fence r,rw", "fence"].map(|start| count(acquire, "riscv64", start)), [1, 1]);
    assert_eq!(["ldar", "stlr", "dmb"].map(|start| count("v++;", "aarch64-acqrel", start)), [1, 1, 0]);
    assert_eq!(["lock add", "mfence"].map(|start| count("v++;", "x86-64", start)), [1, 0]);
}

#[test]
fn a_narrow_compare_and_set_on_riscv_stores_only_under_the_reservation_that_it_compared() {
    for (kind, values) in [("boolean", "false, true"), ("byte", "(byte) 1, (byte) 2"), ("char", "'a', 'b'")] {
        let source = format!(
            "import java.lang.invoke.*; class T {{
                static final VarHandle A = MethodHandles.arrayElementVarHandle({kind}[].class);
                static boolean f({kind}[] a, int i) {{ return A.compareAndSet(a, i, {values}); }} }}"
        );
        let arguments = ["asm", "T.java", "--method=T.f", "--format=json", "--target=riscv64"];
        let code = Scratch::with("T.java", source).jfence(arguments).exits(0).json();
        let texts =
            code["methods"][0]["code"].as_array().unwrap().iter().filter_map(|line| line["instruction"].as_str());
        let atomic: Vec<&str> =
            texts.filter_map(|text| ["lr.w", "sc.w"].into_iter().find(|it| text.starts_with(it))).collect();
        assert_eq!(atomic, ["lr.w", "sc.w"], "{kind}");
    }
}

#[test]
fn source_lines_bytecodes_and_callees_are_shown() {
    let text = jfence(["asm", "examples/StaticVolatile.java", "--method", "StaticVolatile.*"]).output();
    for expected in ["a = 1;", "putstatic a", "── StoreLoad", "→ StaticVolatile.write"] {
        assert!(text.contains(expected), "no {expected} in {text}");
    }
}

#[test]
fn a_target_that_is_only_listed_is_refused() {
    let refusal = jfence(["asm", "examples/Cookbook.java", "--target", "ppc64"]).exits(2);
    assert!(refusal.stderr.contains("ppc64") && refusal.stderr.contains("riscv64"), "{refusal:?}");
}
