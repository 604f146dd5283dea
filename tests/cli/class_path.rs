//! Class paths and archives are read as `java` reads them.

use crate::inputs::jar;
use crate::support::Scratch;

const MANIFEST: &str = "META-INF/MANIFEST.MF";

/// `Main.java` prints what `Lib.says` gives.
fn scratch() -> Scratch {
    Scratch::with(
        "Main.java",
        "public class Main { public static void main(String[] a) { System.out.print(Lib.says()); } }",
    )
}

fn compiled(name: &str, sources: &[(&str, &str)]) -> Vec<u8> {
    let scratch = Scratch::new();
    sources.iter().for_each(|(file, text)| scratch.write(file, text));
    scratch.jfence(["compile", ".", "-d", "out"]).exits(0);
    std::fs::read(scratch.path(&format!("out/{name}.class"))).unwrap()
}

fn lib_source(word: &str) -> String {
    format!("public class Lib {{ static volatile String s = \"{word}\"; public static String says() {{ return s; }} }}")
}

fn lib(word: &str) -> Vec<u8> {
    compiled("Lib", &[("Lib.java", &lib_source(word))])
}

fn main_class() -> Vec<u8> {
    let main = std::fs::read_to_string(scratch().path("Main.java")).unwrap();
    compiled("Main", &[("Main.java", &main), ("Lib.java", &lib_source(""))])
}

fn said(scratch: &Scratch, class_path: &str) -> String {
    scratch.jfence(["run", "Main.java", "-cp", class_path]).output()
}

#[test]
fn a_star_means_the_jars_of_a_folder_and_an_entry_need_not_exist() {
    let scratch = scratch();
    scratch.write("lib/b.JAR", jar(&[("Lib.class", &lib("jar"))]));
    scratch.write("lib/Lib.class", lib("loose"));
    scratch.write("lib/a/a.jar", "in a folder below");
    assert_eq!(said(&scratch, "gone:gone.jar:gone/*:lib/*"), "jar");
    assert_eq!(said(&scratch, "lib:lib/*"), "loose");
    let refusal = scratch.jfence(["run", "Main.java", "-cp", "lob/*"]).exits(1).stderr;
    assert!(refusal.contains("nothing is at lob/*"), "{refusal}");
    scratch.write("Lib.class", lib("here"));
    assert_eq!(said(&scratch, ":lib"), "here");
}

#[test]
fn a_manifests_class_path_comes_straight_after_its_jar() {
    let scratch = scratch();
    let manifest = "Manifest-Version: 1.0\r\nclass-path: gone.jar a.jar ../my%20li\r\n bs/b.jar\r\n\r\nName: x\r\nClass-Path: c.jar\r\n";
    scratch.write("app/a.jar", jar(&[(MANIFEST, manifest.as_bytes()), ("Main.class", &main_class())]));
    scratch.write("my libs/b.jar", jar(&[(MANIFEST, b"Class-Path: ../app/a.jar classes/\n")]));
    scratch.write("my libs/classes/Lib.class", lib("named"));
    scratch.write("app/c.jar", jar(&[("Lib.class", &lib("later"))]));
    assert_eq!(said(&scratch, "app/a.jar:app/c.jar"), "named");
    assert_eq!(scratch.jfence(["run", "app/a.jar"]).output(), "named");
}

#[test]
fn versions_count_only_in_a_multi_release_jar_and_only_those_that_we_know() {
    let scratch = scratch();
    let (base, eleven, future) = (lib("base"), lib("11"), lib("99"));
    let classes: [(&str, &[u8]); 3] = [
        ("Lib.class", &base),
        ("META-INF/versions/11/Lib.class", &eleven),
        ("META-INF/versions/99/Lib.class", &future),
    ];
    scratch.write("plain.jar", jar(&classes));
    scratch.write("multi.jar", jar(&[&classes[..], &[(MANIFEST, b"Multi-Release: true\n")]].concat()));
    assert_eq!([said(&scratch, "plain.jar"), said(&scratch, "multi.jar")], ["base", "11"]);
    scratch.jfence(["barriers", "plain.jar"]).exits(0);
}

#[test]
fn applications_bring_their_libraries() {
    let (scratch, main, library) = (scratch(), main_class(), jar(&[("Lib.class", &lib("inside"))]));
    let launcher = compiled("Launcher", &[("L.java", "class Launcher { public static void main(String[] a) {} }")]);
    let boot: [(&str, &[u8]); 3] =
        [("Launcher.class", &launcher), ("BOOT-INF/classes/Main.class", &main), ("BOOT-INF/lib/l.jar", &library)];
    scratch.write("boot.jar", jar(&boot));
    scratch.write("web.war", jar(&[("WEB-INF/classes/Main.class", &main), ("WEB-INF/lib/l.jar", &library)]));
    let classes = jar(&[("Main.class", &main)]);
    scratch
        .write("phone.aar", jar(&[("AndroidManifest.xml", b""), ("classes.jar", &classes), ("libs/l.jar", &library)]));
    for archive in ["boot.jar", "web.war", "phone.aar"] {
        assert_eq!(scratch.jfence(["run", archive]).output(), "inside");
        assert_eq!(said(&scratch, archive), "inside");
    }
    scratch.write("bad.war", jar(&[("WEB-INF/classes/Main.class", &main), ("WEB-INF/lib/l.jar", b"no")]));
    assert!(scratch.jfence(["run", "bad.war"]).exits(1).stderr.contains("bad.war: WEB-INF/lib/l.jar: this is not"));
}

#[test]
fn a_newer_class_file_is_read_unless_something_in_it_is_new() {
    let mut class = lib("new");
    class[7] = 75;
    let scratch = Scratch::with("Lib.class", &class);
    assert!(scratch.jfence(["barriers", "Lib.class"]).output().contains("volatile load"));
    let at = class.windows(10).position(|name| name == b"SourceFile").unwrap();
    class[at] = b'X';
    scratch.write("Lib.class", &class);
    let refusal = scratch.jfence(["barriers", "Lib.class"]).exits(1).stderr;
    assert!(refusal.contains("for Java 31") && refusal.contains("XourceFile is new"), "{refusal}");
}

#[test]
fn different_classes_of_one_name_are_reported() {
    let scratch = Scratch::with("old/Lib.class", lib("old"));
    scratch.write("same.jar", jar(&[("Lib.class", &lib("old"))]));
    scratch.write("new/Lib.class", lib("new"));
    let warning = |inputs: &str| scratch.jfence(["compare"].into_iter().chain(inputs.split(' '))).exits(0).stderr;
    assert!(warning("old new").contains("old/Lib.class and new/Lib.class hold different classes Lib"));
    assert_eq!(warning("old same.jar"), "");
    scratch.write("new/Lib.java", lib_source("newer"));
    assert_eq!(warning("new"), "");
    assert!(warning("old new/Lib.java").contains("new/Lib.java and old/Lib.class"));
}

#[test]
fn users_code_cannot_reach_the_internal_package() {
    let calls = ["jfence.internal.Vm.yield0();", "Runnable r = jfence.internal.Vm::yield0; r.run();"];
    let stand_in = "package jfence.internal; public class Vm { public static void yield0() {} }";
    for call in calls {
        let main = format!("public class M {{ public static void main(String[] a) {{ {call} }} }}");
        let scratch = Scratch::with("M.java", &main);
        assert!(scratch.jfence(["run", "M.java"]).exits(1).stderr.contains("is internal to jfence"));

        let disguised = |text: &str| text.replace("jfence", "xfence");
        let mut class = compiled("M", &[("M.java", &disguised(&main)), ("Vm.java", &disguised(stand_in))]);
        let at = class.windows(6).position(|name| name == b"xfence").unwrap();
        class[at] = b'j';
        scratch.write("M.class", class);
        scratch.write("Vm.java", stand_in);
        for command in ["run", "check"] {
            let refusal = scratch.jfence([command, "M.class"]);
            let text = format!("{}{}", refusal.stdout, refusal.stderr);
            assert!(refusal.status != Some(0) && text.contains("is internal to jfence"), "{refusal:?}");
            assert!(scratch.jfence([command, "M.java", "Vm.java"]).exits(1).stderr.contains("jfence"));
        }
    }
}

#[test]
fn a_missing_class_of_a_third_party_is_not_blamed_on_the_library() {
    for package in ["javax.inject", "com.sun.jna"] {
        let main = format!("public class M {{ public static void main(String[] a) {{ new {package}.Thing(); }} }}");
        let thing = format!("package {package}; public class Thing {{}}");
        let scratch = Scratch::with("M.class", compiled("M", &[("M.java", &main), ("Thing.java", &thing)]));
        scratch.write("M.java", main);
        for input in ["M.java", "M.class"] {
            let refusal = scratch.jfence(["run", input]).exits(1).stderr;
            assert!(refusal.contains("--class-path") && !refusal.contains("library"), "{refusal}");
        }
    }
}

#[test]
fn a_named_jdk_that_cannot_be_used_is_an_error() {
    let scratch = Scratch::with("old/release", "JAVA_VERSION=\"1.8.0_402\"\n");
    scratch.write("damaged/release", "JAVA_VERSION=\"21.0.1\"\n");
    scratch.write("damaged/lib/modules", [0; 100]);
    scratch.write("A.java", "class A {}");
    for (jdk, cause) in [("old", "version is 1.8.0_402"), ("damaged", "not a jimage"), ("gone", "`release`")] {
        let refusal = scratch.jfence(["barriers", "A.java", "--jdk", jdk]).exits(1).stderr;
        assert!(refusal.contains(cause) && refusal.contains("JDK 17 to 25"), "{refusal}");
    }
}
