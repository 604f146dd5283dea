//! Class files, folders and archives: whole, damaged and incomplete.

use std::io::Write;
use std::path::Path;

use crate::listing::steps;
use crate::support::{Scratch, jdk, jfence};

/// `classes/` holds `Base`, with a volatile field, and `User`, which inherits and reads it.
fn compiled() -> Scratch {
    let scratch =
        Scratch::with("T.java", "class Base { volatile int v; } class User extends Base { int f() { return v; } }");
    scratch.jfence(["compile", "T.java", "-d", "classes"]).exits(0);
    scratch
}

pub fn jar(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_field_of_a_missing_class_is_never_taken_as_plain() {
    let scratch = compiled();
    let alone = scratch.jfence(["barriers", "classes/User.class", "--format=json", "--target=aarch64"]).exits(0).json();
    assert_eq!(steps(&alone, "f"), ["unknown load v", "LoadLoad LoadStore dmb ishld"]);
    assert!(scratch.jfence(["barriers", "classes/User.class"]).output().contains("supply Base with --class-path"));
    let supplied = scratch.jfence(["barriers", "classes/User.class", "--class-path=classes", "--format=json"]).json();
    assert_eq!(steps(&supplied, "f")[0], "volatile load v");
}

#[test]
fn one_unreadable_class_in_a_jar_is_reported_and_the_rest_are_listed() {
    let scratch = compiled();
    let [base, user] =
        ["classes/Base.class", "classes/User.class"].map(|path| std::fs::read(scratch.path(path)).unwrap());
    scratch.write("a.jar", jar(&[("Base.class", &base), ("Broken.class", &user[..50]), ("User.class", &user)]));
    let listed = scratch.jfence(["barriers", "a.jar", "--format=json"]).exits(1);
    assert!(listed.stderr.contains("a.jar: Broken.class"), "{listed:?}");
    assert_eq!(steps(&listed.json(), "f")[0], "volatile load v");
}

#[test]
fn bad_input_gives_an_error_that_names_it_and_no_output() {
    let scratch = compiled();
    let user = std::fs::read(scratch.path("classes/User.class")).unwrap();
    scratch.write("Short.class", &user[..user.len() - 9]);
    scratch.write("Empty.class", "");
    scratch.write("text.jar", "not a jar");
    scratch.write("notes.txt", "");
    for command in ["barriers --format=json", "compare", "compare --format=html", "asm", "run", "check"] {
        for input in ["Short.class", "Empty.class", "text.jar", "notes.txt", "Absent.java"] {
            let refusal = scratch.jfence(command.split(' ').chain([input])).exits(1);
            assert!(refusal.stderr.contains(input) && refusal.stdout.is_empty(), "{command}: {refusal:?}");
        }
    }
}

#[test]
#[cfg(unix)]
fn links_in_a_folder_are_followed_and_hidden_folders_are_not() {
    let scratch = Scratch::with("src/A.java", "class A { volatile B b; B f() { return b; } }");
    scratch.write("src/.history/A.java", "class A {}");
    scratch.write("shared/B.java", "class B {}");
    let link = |to: &str, name: &str| std::os::unix::fs::symlink(to, scratch.path(name)).unwrap();
    [("../shared", "src/more"), ("../shared", "src/again"), (".", "src/itself"), ("gone", "src/notes")]
        .iter()
        .for_each(|&(to, name)| link(to, name));
    assert!(scratch.jfence(["barriers", "src"]).output().contains("A.f"));
    link("gone", "src/Gone.java");
    assert!(scratch.jfence(["barriers", "src"]).exits(1).stderr.contains("Gone.java: No such file"));
}

#[test]
fn no_program_runs_on_core_classes_of_its_own() {
    let scratch = Scratch::with("Void.java", "package java.lang; public class Void {}");
    scratch.write("M.java", "public class M { public static void main(String[] arguments) {} }");
    for command in ["run", "check"] {
        let refusal = scratch.jfence([command, "M.java", "Void.java"]).exits(1).stderr;
        assert!(refusal.contains("replaces jfence's own java.lang.Void"), "{refusal}");
    }
}

#[test]
fn an_ill_typed_class_is_bad_input_to_every_command_that_runs_it() {
    let scratch = Scratch::with("M.java", "public class M { public static void main(String[] a) { int i = 7777; } }");
    scratch.jfence(["compile", "M.java", "-d", "."]).exits(0);
    let mut class = std::fs::read(scratch.path("M.class")).unwrap();
    // From `sipush 7777; istore_1` to `astore_1`.
    let at = class.windows(4).position(|code| code == [0x11, 0x1e, 0x61, 0x3c]).unwrap();
    class[at + 3] = 0x4c;
    scratch.write("M.class", class);
    for command in ["run", "check", "explain"] {
        assert!(scratch.jfence([command, "M.class"]).exits(1).stderr.contains("fails verification at bci 3"));
    }
}

#[test]
fn options_spelled_as_for_java_are_taken_and_a_stray_argument_is_explained() {
    let scratch = compiled();
    scratch.write(
        "M.java",
        "public class M { public static void main(String[] a) { System.out.print(new User().f() + a[0]); } }",
    );
    assert_eq!(scratch.jfence(["run", "M.java", "-cp", "classes", "--", "-cp"]).output(), "0-cp");
    assert!(scratch.jfence(["run", "M.java", "first"]).exits(1).stderr.contains("arguments go after --"));
}

#[test]
fn a_closed_pipe_ends_a_listing_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_jfence"));
    let ended = command.args(["barriers", "examples/Cookbook.java"]).stdout(writer).output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr.len()), (Some(141), 0));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_jfence"));
    let full = std::fs::OpenOptions::new().write(true).open("/dev/full").unwrap();
    let ended = command.args(["compare", "examples/Cookbook.java"]).stdout(full).output().unwrap();
    assert_eq!(ended.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&ended.stderr).contains("cannot write the output"));
}

#[test]
#[ignore = "needs a JDK, and Debian's ecj"]
fn subroutines_of_an_old_class_file_are_listed_and_run() {
    let source = "public class Old { static volatile int v; static int f(int n) { try { v = 10 / n; return 1; } \
        finally { v++; } } public static void main(String[] a) { f(2); try { f(0); } catch (ArithmeticException e) { \
        System.out.println(v); } } }";
    let scratch = Scratch::with("Old.java", source);
    scratch.run("ecj", ["-source", "1.3", "-target", "1.1", "-nowarn", "Old.java"]).exits(0);
    assert!(scratch.run("javap", ["-c", "-p", "Old.class"]).output().contains("jsr"));
    assert_eq!(scratch.jfence(["run", "Old.class"]).output(), "7\n");
    let listing = scratch.jfence(["barriers", "Old.class", "--format=json"]).exits(0).json();
    assert!(steps(&listing, "f").iter().any(|step| step == "volatile load v"));
}

#[test]
#[ignore = "needs a JDK, and Debian's jars"]
fn real_jars_are_listed_whole() {
    for name in ["jctools-core", "disruptor", "guava", "netty-common", "netty-transport", "scala-library"] {
        let jar = format!("/usr/share/java/{name}.jar");
        let listed = jfence(["compare", &jar, "--target=aarch64", "--summary"]).exits(0);
        assert!(listed.stdout.contains("instructions for synchronisation, by method"), "{listed:?}");
    }
    jfence(["asm", "/usr/share/java/disruptor.jar", "--target=riscv64"]).exits(0);
    let queue = jfence(["barriers", "/usr/share/java/jctools-core.jar", "--method=SpscArrayQueue.*", "--format=json"]);
    assert!(steps(&queue.json(), "soProducerIndex").contains(&"release store producerIndex".to_owned()));
}

/// javap gives each class's volatile fields, and each instruction's field.
#[test]
#[ignore = "needs a JDK"]
fn volatile_accesses_in_the_jdks_locks_are_those_that_javap_shows() {
    let home = &jdk();
    let base = Path::new(home).join("jmods/java.base.jmod");
    let mut compared = 0;
    for class in ["locks.AbstractQueuedSynchronizer", "locks.StampedLock", "ConcurrentHashMap", "FutureTask"] {
        let class = format!("java.util.concurrent.{class}");
        let javap = Scratch::new().run(&format!("{home}/bin/javap"), ["-c", "-p", &class]).output();
        let glob = format!("--method={class}.*");
        let listing = jfence(["barriers", base.to_str().unwrap(), &glob, "--format=json"]).exits(0).json();
        let methods = listing["methods"].as_array().unwrap().iter().filter(|method| method["class"] == *class);
        let steps: Vec<_> = methods.flat_map(|method| method["steps"].as_array().unwrap()).collect();
        for declaration in javap.lines().filter(|line| line.contains(" volatile ")) {
            let field = declaration.trim_end_matches(';').rsplit(' ').next().unwrap();
            let is_access = |step: &&&serde_json::Value| {
                step["place"] == format!("{class}.{field}") && step["op"] == "load" && step["mode"] == "volatile"
            };
            let loads =
                javap.lines().filter(|line| line.contains("getfield") && line.contains(&format!("// Field {field}:")));
            assert_eq!(steps.iter().filter(is_access).count(), loads.count(), "{class}.{field}");
            compared += 1;
        }
    }
    assert!(compared > 10);
}
