//! Programs with one mistake each are refused at javac's line, and their legal neighbours compile.
//!
//! Each line of `accepted.txt` and of the files in `mistakes/` is a whole source file.

use std::fs::read_to_string;
use std::path::PathBuf;
use std::sync::Arc;

use jfence::internals::{Diagnostic, SourceFile, compile};

use crate::support::{Scratch, java_files, jfence, repository};

const MISTAKES: [&str; 4] = ["mistakes/syntax", "mistakes/declarations", "mistakes/typing", "mistakes/flow"];

fn sources(lists: &[&str]) -> Vec<String> {
    let texts = lists.iter().map(|list| read_to_string(repository(&format!("tests/rejected/{list}.txt"))).unwrap());
    texts.collect::<String>().lines().map(String::from).collect()
}

fn errors(source: &str) -> Vec<Diagnostic> {
    let file = SourceFile::new("A.java", source.to_owned());
    compile(&[file], &Arc::default()).err().unwrap_or_default()
}

fn recorded_line(program: &std::path::Path) -> String {
    read_to_string(program.with_extension("line")).unwrap().trim().to_owned()
}

#[test]
fn each_mistake_is_refused() {
    let mut accepted = sources(&MISTAKES);
    accepted.retain(|source| errors(source).is_empty());
    assert_eq!(accepted, [""; 0]);
}

#[test]
fn legal_code_compiles() {
    for source in sources(&["accepted"]) {
        assert!(errors(&source).is_empty(), "{source}\n{}", errors(&source)[0]);
    }
}

#[test]
fn the_first_error_is_on_javacs_line() {
    let scratch = Scratch::new();
    for program in java_files("tests/rejected/programs") {
        let stderr =
            jfence([PathBuf::from("compile"), program.clone(), "-d".into(), scratch.path("out")]).exits(1).stderr;
        assert!(stderr.starts_with(&format!("{}:{}:", program.display(), recorded_line(&program))), "{stderr}");
    }
    assert!(!scratch.path("out").exists());
}

#[test]
#[ignore = "needs a JDK"]
fn javac_agrees() {
    let scratch = Scratch::new();
    let first_errors = |files: Vec<PathBuf>| {
        let arguments = [repository("tests/rejected/FirstError.java")].into_iter().chain(files);
        scratch.run("java", arguments).output().lines().map(String::from).collect::<Vec<_>>()
    };
    let (accepted, mistakes) = (sources(&["accepted"]), sources(&MISTAKES));
    let all = || accepted.iter().chain(&mistakes);
    let files = all().enumerate().map(|(number, source)| {
        scratch.write(&format!("{number}/A.java"), source);
        scratch.path(&format!("{number}/A.java"))
    });
    let lines = first_errors(files.collect());
    assert_eq!(lines.len(), all().count());
    for (source, line) in all().zip(lines) {
        assert_eq!(line == "0", accepted.contains(source), "{source}");
    }
    let programs = java_files("tests/rejected/programs");
    assert_eq!(programs.iter().map(|program| recorded_line(program)).collect::<Vec<_>>(), first_errors(programs));
}

#[test]
fn errors_come_several_to_a_run_with_carets_and_hints() {
    let source = "class A {\n    int f(long total) {\n        int sum = total;\n        List<String> names;\n        return summ;\n    }\n}\n";
    let stderr = Scratch::with("A.java", source).jfence(["compile", "A.java", "-d", "out"]).exits(1).stderr;
    let expected = "\
A.java:3:19: error: incompatible types: possible lossy conversion from `long` to `int`
   3 |         int sum = total;
     |                   ^^^^^
     = hint: cast it with `(int)`
A.java:4:9: error: cannot find class `List`
   4 |         List<String> names;
     |         ^^^^
     = hint: add `import java.util.List;`
A.java:5:16: error: cannot find variable `summ`
   5 |         return summ;
     |                ^^^^
     = hint: did you mean `sum`?
3 errors
";
    assert_eq!(stderr, expected);
}

#[test]
fn what_the_library_lacks_is_named() {
    for (source, what) in [
        ("import java.util.stream.*; class A { }", "package `java.util.stream`"),
        ("import java.util.regex.Pattern; class A { Pattern p; }", "class `java.util.regex.Pattern`"),
        ("import java.util.concurrent.*; class A { ForkJoinPool p; }", "`java.util.concurrent.ForkJoinPool`"),
        ("class A { Object o = java.util.List.of(1).stream().count(); }", "method `java.util.Collection.stream`"),
        ("class A { Object o = A.class.getDeclaredMethods(); }", "method `java.lang.Class.getDeclaredMethods`"),
        ("class A { Object o = java.nio.file.Path.of(\"a\"); }", "class `java.nio.file.Path`"),
    ] {
        let errors = errors(source);
        assert_eq!(
            errors.iter().map(|error| &error.message[..]).collect::<Vec<_>>(),
            [format!("jfence's library lacks {what}")]
        );
        assert!(errors[0].to_string().contains("name a JDK 17 to 25 with --jdk"));
    }
}
