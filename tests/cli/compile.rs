//! `jfence compile`: files as people save them, class paths, limits, and what it leaves behind.

use crate::support::{Scratch, java_files};

const GREETING: &str = "public class Greeting {\n\tpublic static void main(String[] 参数) {\n\t\tSystem.out.println(\"\"\"\n\t\t\t你好\n\t\t\t世界\"\"\"); // 注释\n\t}\n}\n";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
#[cfg(target_os = "linux")]
fn a_source_that_needs_more_memory_than_there_is_gets_an_error() {
    let scratch = Scratch::with("A.java", format!("class A {{ void f() {{ {} }} }}", "{;}".repeat(400_000)));
    let script = format!("ulimit -v 450000; exec '{}' compile A.java -d out", env!("CARGO_BIN_EXE_jfence"));
    let refusal = scratch.run("sh", ["-c", &script]).exits(1);
    assert!(refusal.stderr.starts_with("error: out of memory") && !scratch.path("out").exists(), "{refusal:?}");
}

#[test]
fn a_file_compiles_alike_however_it_is_saved() {
    let class_file = |bytes: &[u8], options: &[&str]| {
        let scratch = Scratch::with("my files/other name.java", bytes);
        scratch.jfence([&["compile", "my files/other name.java", "-d", "out"], options].concat()).exits(0);
        std::fs::read(scratch.path("out/Greeting.class")).unwrap()
    };
    let expected = class_file(GREETING.as_bytes(), &[]);
    for bytes in [
        format!("\u{feff}{GREETING}").into_bytes(),
        GREETING.replace('\n', "\r\n").into_bytes(),
        GREETING.replace('\n', "\r").into_bytes(),
        format!("{}\u{1a}", GREETING.trim_end()).into_bytes(),
        utf16(GREETING, u16::to_le_bytes),
        utf16(&GREETING.replace('\n', "\r\n"), u16::to_be_bytes),
    ] {
        assert_eq!(class_file(&bytes, &[]), expected);
    }
    assert_eq!(class_file(&encoding_rs::GBK.encode(GREETING).0, &["--encoding", "GBK"]), expected);
}

#[test]
fn a_file_in_another_encoding_names_the_option() {
    let scratch = Scratch::with("Greeting.java", encoding_rs::GBK.encode(GREETING).0);
    let stderr = scratch.jfence(["compile", "Greeting.java", "-d", "out"]).exits(1).stderr;
    assert!(stderr.starts_with("Greeting.java:2:") && stderr.contains("--encoding"), "{stderr}");
}

#[test]
fn a_caret_lines_up_after_tabs_and_wide_characters() {
    let scratch = Scratch::with("A.java", "class A {\r\n\tint 数量 = 总计;\r\n}");
    let stderr = scratch.jfence(["compile", "A.java", "-d", "out"]).exits(1).stderr;
    assert_eq!(
        stderr.lines().skip(1).take(2).collect::<Vec<_>>(),
        ["   2 |     int 数量 = 总计;", "     |                ^^^^"]
    );
}

#[test]
fn source_compiles_against_a_class_path() {
    let library = "package a.b; public class Box<T extends Comparable<T>> { public static final int SIZE = 2; public enum Kind { ONE }
        protected T value; public class Lid { public T get() throws Exception { return value; } } }";
    let scratch = Scratch::with("Box.java", library);
    scratch.jfence(["compile", "Box.java", "-d", "lib"]).exits(0);
    let compile = |code: &str, class_path: &str| {
        scratch.write("A.java", format!("import a.b.Box; class A {{ int f(Box<String> box, Box.Kind kind) {code} }}"));
        scratch.jfence(["compile", "A.java", "-d", "out", "--class-path", class_path])
    };
    let legal = "throws Exception { switch (box.new Lid().get().length()) { case Box.SIZE: } return switch (kind) { case ONE -> 1; }; }";
    compile(legal, "lib").exits(0);
    assert!(compile(legal, "").exits(1).stderr.contains("cannot find package `a.b`"));
    assert!(
        compile("{ return box.new Lid().get().length(); }", "lib").exits(1).stderr.contains("unreported exception")
    );
    assert!(compile("{ return box.value.length(); }", "lib").exits(1).stderr.contains("protected"));
}

#[test]
fn nothing_is_written_unless_everything_can_be() {
    let scratch = Scratch::with("A.java", "class A { } class B { }");
    scratch.write("out/B.class/in the way", "");
    assert!(scratch.jfence(["compile", "A.java", "-d", "out"]).exits(1).stderr.contains("cannot write out/B.class"));
    assert_eq!(std::fs::read_dir(scratch.path("out")).unwrap().count(), 1);

    scratch.write("Wrong.java", "class Wrong { int x = true; }");
    scratch.jfence(["compile", "A.java", "Wrong.java", "-d", "new"]).exits(1);
    assert!(!scratch.path("new").exists());
}

#[test]
fn code_past_a_limit_is_refused() {
    let nested =
        |open: &str, core: &str, close: &str, depth| [open.repeat(depth), core.into(), close.repeat(depth)].concat();
    for (members, cause) in [
        (format!("int x = {};", nested("(", "1", ")", 100_000)), "limit"),
        (format!("int x = {}1;", "1 + ".repeat(100_000)), "limit"),
        (nested("{", "", "}", 100_000), "limit"),
        (nested("@A(", "", ")", 100_000), "limit"),
        (";".repeat(3_100_000), "tokens"),
        (format!("{} x;", nested("A<", "A", ">", 10_000)), "limit"),
        (" ".repeat(17 << 20), "limit"),
        (
            (0..1100).map(|n| format!("class I{n} extends I{} {{ }}", n + 1)).collect::<String>() + "class I1100 { }",
            "limit",
        ),
        (format!("void f(int x) {{ {} }}", "x = x * 31 + 7;".repeat(10_000)), "too large"),
        (format!("String s = \"{}\";", "a".repeat(70_000)), "too long"),
    ] {
        let scratch = Scratch::with("A.java", format!("class A {{ {members} }}"));
        let stderr = scratch.jfence(["compile", "A.java", "-d", "out"]).exits(1).stderr;
        assert!(stderr.starts_with("A.java:1:") && stderr.contains(cause), "{stderr}");
    }
}

#[test]
#[ignore = "needs a JDK"]
fn java_runs_what_is_compiled_as_it_runs_the_source() {
    for file in java_files("tests/typing") {
        let (scratch, source) = (Scratch::new(), file.to_str().unwrap());
        scratch.jfence(["compile", source, "-d", "out"]).exits(0);
        let main = file.file_stem().unwrap().to_str().unwrap();
        assert_eq!(
            scratch.run("java", ["-cp", "out", main]).output(),
            scratch.run("java", [source]).output(),
            "{main}"
        );
    }
}
