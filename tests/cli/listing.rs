//! `barriers` and `compare`.

use serde_json::Value;

use crate::support::{Scratch, java_files, jfence};

pub const STRATEGIES: [&str; 3] = ["conservative", "cookbook", "optimal"];

/// A method's steps, each as `volatile store u`, or a barrier's kinds and instruction.
pub fn steps(listing: &Value, method: &str) -> Vec<String> {
    let methods = listing["methods"].as_array().unwrap();
    let method = methods.iter().find(|found| found["name"] == method).unwrap_or_else(|| panic!("{listing}"));
    let step = |step: &Value| {
        let text = |key: &str| step[key].as_str().unwrap_or_default();
        let kinds = step["kinds"].as_array().into_iter().flatten().map(|kind| kind.as_str().unwrap());
        let place = text("place").rsplit('.').next().unwrap();
        let op = if text("op") == "barrier" { "" } else { text("op") };
        let words = kinds.chain([text("instruction"), text("mode"), op, place]).filter(|word| !word.is_empty());
        words.collect::<Vec<_>>().join(" ")
    };
    method["steps"].as_array().unwrap().iter().map(step).collect()
}

fn listed(members: &str, options: &str) -> Vec<String> {
    let imports = "import java.lang.invoke.*; import java.util.concurrent.atomic.*;";
    let scratch = Scratch::with("T.java", format!("{imports} class T {{ {members} }}"));
    steps(&scratch.jfence(format!("barriers T.java --format json {options}").split_whitespace()).exits(0).json(), "f")
}

#[test]
fn the_cookbooks_example_has_its_seven_barriers() {
    let on =
        |target| jfence(["barriers", "examples/Cookbook.java", "--format=json", "--target", target]).exits(0).json();
    let arm = on("aarch64");
    let expected = "plain load a; plain load b; volatile load v; LoadLoad dmb ishld; volatile load u; \
        LoadStore dmb ishld; plain store a; plain store b; StoreStore dmb ishst; volatile store v; StoreStore dmb ishst; \
        volatile store u; StoreLoad dmb ish; volatile load u; LoadLoad LoadStore dmb ishld; plain load b; plain store a";
    assert_eq!(steps(&arm, "f").join("; "), expected);
    assert_eq!((&arm["totals"]["barriers"], &arm["totals"]["instructions"]), (&7.into(), &6.into()));
    assert_eq!(on("x86-64")["totals"]["instructions"], 1);
}

#[test]
fn every_example_lists_as_its_snapshot_on_every_target_under_every_strategy() {
    let mut settings = insta::Settings::new();
    settings.set_snapshot_path("../../snapshots");
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    let _bound = settings.bind_to_scope();
    for example in java_files("examples") {
        let (path, name) = (example.to_str().unwrap(), example.file_stem().unwrap().to_str().unwrap());
        for strategy in STRATEGIES {
            let all_targets = jfence(["compare", path, "--full", "--strategy", strategy]).output();
            let reasons = jfence(["barriers", path, "--target", "aarch64", "--strategy", strategy]).output();
            insta::assert_snapshot!(format!("{name}.{strategy}"), format!("{all_targets}\n{reasons}"));
        }
    }
}

#[test]
fn atomics_updaters_and_handles_are_shown_as_the_accesses_that_they_are() {
    let members = r#"
        volatile long n;
        static final AtomicLongFieldUpdater<T> N = AtomicLongFieldUpdater.newUpdater(T.class, "n");
        static final VarHandle A = MethodHandles.arrayElementVarHandle(int[].class);
        void f(AtomicInteger i, int[] a) { i.get(); i.lazySet(1); N.getAndAdd(this, 1); A.setOpaque(a, 0, 1); }"#;
    let accesses: Vec<String> =
        listed(members, "").into_iter().filter(|step| step.starts_with(char::is_lowercase)).collect();
    assert_eq!(
        accesses,
        ["volatile load value", "release store value", "volatile update n", "opaque store array element"]
    );
}

#[test]
fn a_constructor_that_writes_a_final_field_ends_with_store_store() {
    let scratch =
        Scratch::with("T.java", "class T { final int a; int b; T() { a = 1; b = 2; } int f() { return a; } }");
    let on = |target| scratch.jfence(["barriers", "T.java", "--format=json", "--target", target]).json();
    assert_eq!(steps(&on("aarch64"), "<init>")[1..], ["final store a", "plain store b", "StoreStore dmb ishst"]);
    assert_eq!(steps(&on("aarch64"), "f"), ["final load a"]);
    assert_eq!(steps(&on("alpha"), "f"), ["LoadLoad mb", "final load a"]);
}

#[test]
fn optimal_moves_store_load_out_of_a_loop_only_if_no_volatile_load_is_inside() {
    let reasons = |body: &str| {
        let class =
            format!("class T {{ volatile int v, w; void f(int n) {{ for (int i = 0; i < n; i++) {{ {body} }} }} }}");
        Scratch::with("T.java", class).jfence(["barriers", "T.java", "--strategy=optimal", "--target=x86-64"]).output()
    };
    assert!(reasons("v = i;").contains("moved out of the loop: no volatile load inside"));
    assert!(!reasons("v = w;").contains("moved out of the loop"));
}

#[test]
fn a_method_glob_may_leave_out_the_package_and_the_outer_class() {
    let class = "package a.b; class Outer { static class Inner { volatile int v; int f() { return v; } int g() { return v; } } }";
    let scratch = Scratch::with("T.java", class);
    for (glob, count) in [("a.b.Outer$Inner.f", 1), ("Outer.Inner.f", 1), ("Inner.?", 2), ("f", 1), ("a.*.g", 1)] {
        let listing = scratch.jfence(["barriers", "T.java", "--format=json", "--method", glob]).exits(0).json();
        assert_eq!(listing["methods"].as_array().unwrap().len(), count, "{glob}");
    }
    let none = scratch.jfence(["barriers", "T.java", "--format=json", "--method", "nner.f"]).exits(1);
    assert!(none.stdout.is_empty() && none.stderr.contains("--method nner.f"), "{none:?}");
}

#[test]
fn the_library_is_listed_when_no_input_class_matches() {
    let listing = jfence(["barriers", "examples/Cookbook.java", "--method", "AtomicInteger.getAndIncrement"]).output();
    assert!(listing.contains("volatile get-and-add value"), "{listing}");
}

#[test]
fn a_big_input_is_ranked() {
    let methods: String = (0..60).map(|index| format!("void m{index}() {{ v = 1; }}")).collect();
    let scratch =
        Scratch::with("T.java", format!("class T {{ volatile int v; {methods} void most() {{ v++; v++; v++; }} }}"));
    let summary = scratch.jfence(["compare", "T.java", "--target=x86-64"]).output();
    let leader = summary.lines().skip_while(|line| !line.contains("by method")).nth(1).unwrap();
    assert_eq!(leader.split_whitespace().collect::<Vec<_>>(), ["T.most()", "3"]);
    assert!(scratch.jfence(["compare", "T.java", "--full"]).output().contains("T.m59()"));
}

#[test]
fn source_text_stays_text_in_every_format() {
    let line = "void f() { v = 1; } // </script><img src=x onerror=alert(1)> | *b* \x1b[31m";
    let scratch = Scratch::with("T.java", format!("class T {{ volatile int v;\n{line}\n}}"));
    for arguments in ["barriers", "asm", "compare", "compare --format=markdown", "compare --format=html"] {
        let output = scratch.jfence(arguments.split(' ').chain(["T.java"])).output();
        assert!(output.contains("onerror") && !output.contains('\x1b'), "{output}");
        assert_eq!(output.contains("<img"), !arguments.contains("format"), "{output}");
        assert_eq!(output.contains(r"\| \*b\*"), arguments.contains("markdown"), "{output}");
    }
}

#[test]
fn hotspot_fences_release_stores_and_weaker_updates_under_every_strategy() {
    let cases = [
        ("i.getAcquire();", "ldar"),
        ("i.get();", "ldar"),
        ("i.set(1);", "stlr"),
        ("i.lazySet(1); i.setRelease(2);", "dmb ish; store; dmb ish; store"),
        ("i.compareAndSet(0, 1);", "ldaxr/stlxr"),
        ("i.compareAndExchangeAcquire(0, 1);", "ldxr/stlxr; dmb ishld"),
        ("i.compareAndExchangeRelease(0, 1);", "dmb ish; ldxr/stlxr"),
        ("i.weakCompareAndSetPlain(0, 1);", "ldxr/stlxr"),
    ];
    let methods =
        cases.iter().enumerate().map(|(index, (body, _))| format!("void f{index}(AtomicInteger i) {{ {body} }}"));
    let class = format!("import java.util.concurrent.atomic.*; class T {{ {} }}", methods.collect::<String>());
    let scratch = Scratch::with("T.java", class);
    for strategy in STRATEGIES {
        let arguments =
            ["barriers", "T.java", "--format=json", "--target=aarch64-hotspot", "--method=T.f?", "--strategy"];
        let listing = scratch.jfence(arguments.into_iter().chain([strategy])).exits(0).json();
        for (index, (body, expected)) in cases.iter().enumerate() {
            let steps = listing["methods"][index]["steps"].as_array().unwrap().iter();
            let code = steps.filter_map(|step| match step["op"] == "barrier" {
                true => step["instruction"].as_str(),
                false => step["form"].as_str().or(step["op"].as_str()),
            });
            assert_eq!(code.collect::<Vec<&str>>().join("; "), *expected, "{body} under {strategy}");
        }
    }
}
