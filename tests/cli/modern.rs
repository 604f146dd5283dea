//! The language and the class files of Java 18 to 25.
//!
//! Each line of `accepted.txt` and `mistakes.txt` in `tests/modern` is a whole source file, in which `¶` breaks the
//! line. A mistake starts with the line of javac's error. Beside each program is what OpenJDK 25 prints for it.

use std::fs::read_to_string;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jfence::internals::{SourceFile, compile};

use crate::support::{Scratch, java_files, jfence, repository};

/// Each source with the line of its first error, or 0.
fn cases() -> Vec<(u32, String)> {
    let read = |list: &str| read_to_string(repository(&format!("tests/modern/{list}.txt"))).unwrap();
    let (accepted, mistakes) = (read("accepted"), read("mistakes"));
    let all =
        accepted.lines().map(|source| ("0", source)).chain(mistakes.lines().map(|it| it.split_once(' ').unwrap()));
    all.map(|(line, source)| (line.parse().unwrap(), source.replace('¶', "\n"))).collect()
}

fn programs() -> impl Iterator<Item = (PathBuf, String, String)> {
    java_files("tests/modern/programs").into_iter().map(|program| {
        let class = program.file_stem().unwrap().to_str().unwrap().to_owned();
        let output = read_to_string(program.with_extension("out")).unwrap();
        (program, class, output)
    })
}

fn jdk_25() -> String {
    std::env::var("JAVA_25_HOME").expect("JAVA_25_HOME names a JDK 25")
}

fn tool(name: &str) -> String {
    format!("{}/bin/{name}", jdk_25())
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

#[test]
fn the_first_error_is_on_javacs_line() {
    for (line, source) in cases() {
        let errors = compile(&[SourceFile::new("A.java", source.clone())], &Arc::default()).err().unwrap_or_default();
        let first = errors.first().map_or(0, |error| error.file.line(error.span));
        assert_eq!(first, line, "{source}\n{:?}", errors.first().map(ToString::to_string));
        assert!(line > 0 || crate::damaged::targets::compile(&source), "{source}");
    }
}

#[test]
fn programs_print_what_java_does() {
    for (program, _, output) in programs() {
        assert_eq!(jfence(["run", text(&program)]).output(), output, "{}", text(&program));
    }
}

#[test]
#[ignore = "needs a JDK 25"]
fn javac_25_agrees() {
    let (scratch, cases) = (Scratch::new(), cases());
    let files = cases.iter().enumerate().map(|(number, (_, source))| {
        scratch.write(&format!("{number}/A.java"), source);
        scratch.path(&format!("{number}/A.java"))
    });
    let lines =
        scratch.run(&tool("java"), [repository("tests/rejected/FirstError.java")].into_iter().chain(files)).output();
    assert_eq!(lines.lines().count(), cases.len());
    for ((line, source), found) in cases.iter().zip(lines.lines()) {
        assert_eq!(found, line.to_string(), "{source}");
    }
}

#[test]
#[ignore = "needs a JDK 25"]
fn each_runs_the_class_files_of_the_other() {
    let scratch = Scratch::new();
    let sources = java_files("tests/modern/programs");
    let sources: Vec<&str> = sources.iter().map(|path| text(path)).collect();
    scratch.run(&tool("javac"), [&["-d", "theirs"], &sources[..]].concat()).exits(0);
    scratch.jfence([&["compile", "-d", "ours"], &sources[..]].concat()).exits(0);
    for (_, class, output) in programs() {
        assert_eq!(scratch.run(&tool("java"), ["-cp", "ours", &class]).output(), output, "{class}");
        for jdk in ["none", &jdk_25()] {
            assert_eq!(scratch.jfence(["run", "theirs", "--main", &class, "--jdk", jdk]).output(), output, "{class}");
        }
    }
}

#[test]
#[ignore = "needs a JDK"]
fn a_null_message_names_a_variable_that_javac_recorded() {
    let source =
        "class A { public static void main(String[] args) { { int n = 0; } String text = null; text.length(); } }";
    let scratch = Scratch::with("A.java", source);
    scratch.run("javac", ["-g", "A.java"]).exits(0);
    let stderr = scratch.jfence(["run", "A.class"]).exits(1).stderr;
    assert!(stderr.contains(r#"Cannot invoke "String.length()" because "text" is null"#), "{stderr}");
}

#[test]
#[ignore = "needs a JDK 17"]
fn a_jdk_that_is_too_old_is_named() {
    let source = "void main() { Stream.of(1).toList().getFirst(); }";
    let arguments = ["run", "A.java", "--jdk", &crate::support::jdk()];
    let stderr = Scratch::with("A.java", source).jfence(arguments).exits(1).stderr;
    assert!(stderr.contains("`java.util.List.getFirst` needs Java 21, and the JDK in use is 17"), "{stderr}");
}

#[test]
fn class_files_are_for_java_17_unless_more_is_needed_or_asked_for() {
    let sealed = "sealed interface A { record B() implements A { } static int f(A a) { return switch (a) { case B b -> 1; }; } }";
    for (source, options, version) in [
        ("class A { int f(Object o) { return switch (o) { case String _ -> 1; default -> 0; }; } }", &[][..], 61),
        (sealed, &[], 65),
        ("void main() { }", &[], 69),
        ("class A { }", &["--release", "22"], 66),
    ] {
        let scratch = Scratch::with("A.java", source);
        scratch.jfence([&["compile", "A.java", "-d", "."], options].concat()).exits(0);
        assert_eq!(std::fs::read(scratch.path("A.class")).unwrap()[7], version, "{source}");
    }
}

#[test]
fn a_release_refuses_what_came_after_it() {
    for (source, since) in [
        ("class A { void f(String s) { switch (s) { case null, default -> { } } } }", 21),
        ("class A { void f(Object o) { switch (o) { default -> { } } } }", 21),
        ("enum A { X; void f() { switch (this) { case A.X -> { } } } }", 21),
        ("record A() { boolean f(Object o) { return o instanceof A(); } }", 21),
        ("class A { boolean f(String s) { return s instanceof String t; } }", 21),
        ("class A { void f() { int _ = 1; } }", 22),
        ("class A { A() { int n; super(); } }", 25),
        ("import module java.base; class A { }", 25),
        ("void main() { }", 25),
    ] {
        let scratch = Scratch::with("A.java", source);
        let compile =
            |release: u16| scratch.jfence(["compile", "A.java", "-d", ".", "--release", &release.to_string()]);
        assert!(compile(since - 1).exits(1).stderr.contains(&format!("needs Java {since}")), "{source}");
        compile(since).exits(0);
    }
}

#[test]
fn errors_name_a_preview_feature_and_a_missing_case() {
    for (source, words) in [
        ("void main() { Object o = 1; if (o instanceof int n) { } }", "primitive types in patterns, a preview feature"),
        ("void main() { StableValue.of(); }", "`java.lang.StableValue` is a preview API"),
        ("void main() { STR.\"\\{1}\"; }", "string templates were a preview feature"),
        (
            "sealed interface S { } record X() implements S { } record Y() implements S { } record P(S a, S b) { }
             void main() { switch (new P(null, null)) { case P(X _, _) -> { } case P(_, X _) -> { } } }",
            "add `case P(Y _, Y _)`",
        ),
    ] {
        let stderr = Scratch::with("A.java", source).jfence(["run", "A.java"]).exits(1).stderr;
        assert!(stderr.contains(words), "{stderr}");
    }
}

#[test]
fn a_snippet_is_listed_but_not_compiled() {
    let scratch =
        Scratch::with("from-an-article.java", "int a; volatile boolean flag; void writer() { a = 1; flag = true; }");
    for command in ["barriers", "compare", "asm"] {
        assert!(scratch.jfence([command, "from-an-article.java"]).output().contains("writer"), "{command}");
    }
    scratch.jfence(["compile", "from-an-article.java", "-d", "."]).exits(1);
}

#[test]
fn check_starts_an_instance_main_and_says_what_was_null() {
    let source = "int[] cells; void main() { new Thread(() -> cells = new int[1]).start(); cells[0]++; }";
    let stdout = Scratch::with("A.java", source).jfence(["check", "A.java"]).exits(1).stdout;
    assert!(stdout.contains(r#"Cannot load from int array because "this.cells" is null"#), "{stdout}");
}

#[test]
fn named_methods_race_with_no_harness() {
    let source = "int a; FLAG boolean flag; static volatile long count;
        void writer() { a = 1; flag = true; } int reader() { return flag ? a : -1; }
        private static void add() { count++; } void set(int n) { } class Other { void add() { } }";
    let race = |flag: &str, methods: &str| {
        let arguments = ["check", "A.java", "--race", methods, "--model", "java", "--keep-going", "--format", "json"];
        Scratch::with("A.java", source.replace("FLAG", flag)).jfence(arguments)
    };
    for (flag, methods, status, outcomes) in [
        ("", "writer,reader", 1, &["-1", "0", "1"][..]),
        ("volatile", "writer,reader", 0, &["-1", "1"]),
        ("volatile", "A.add,add", 1, &["0, false, 1", "0, false, 2"]),
    ] {
        let report = race(flag, methods).exits(status).json();
        assert_eq!(Vec::from_iter(report["tests"][0]["grades"].as_object().unwrap().keys()), outcomes);
    }
    for (methods, cause) in [
        ("writer", "2 to 16 methods"),
        ("writer,raeder", "has a method raeder"),
        ("writer,set", "no arguments to give A.set"),
        ("add,add", "several classes"),
    ] {
        assert!(race("", methods).exits(1).stderr.contains(cause), "{methods}");
    }
}
