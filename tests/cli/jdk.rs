//! The kernel with a JDK's classes. Beside each program in `tests/programs/jdk` is what OpenJDK 17 prints.

use std::path::{Path, PathBuf};

use jfence::internals::{Inputs, JdkChoice, Layer, Preference, Program};

use crate::support::{Finished, Scratch, java_files, jdk, jfence, repository};

/// That of the `java` on the path, and that of `JAVA_25_HOME`.
fn jdks() -> Vec<String> {
    [jdk()].into_iter().chain(std::env::var("JAVA_25_HOME")).collect()
}

fn class_path(source: &str) -> String {
    let jars = source.lines().find_map(|line| line.strip_prefix("// class-path: ")).unwrap_or("").split_whitespace();
    format!("--class-path={}", jars.map(|jar| format!("/usr/share/java/{jar}")).collect::<Vec<_>>().join(":"))
}

fn expected(program: &Path) -> String {
    std::fs::read_to_string(program.with_extension("out")).unwrap()
}

/// With no `--jdk`, as a user who has one installed would run it.
fn with_installed(scratch: &Scratch, arguments: &[&str]) -> Finished {
    let variable = format!("JFENCE_JDK={}", jdk());
    scratch.run("env", [&[variable.as_str(), env!("CARGO_BIN_EXE_jfence")], arguments].concat())
}

fn check(source: &str, jdk: &str) -> Finished {
    let options = ["--jdk", jdk, &class_path(source), "--format", "json"];
    Scratch::with("A.java", source).jfence([&["check", "A.java"][..], &options].concat())
}

#[test]
#[ignore = "needs a JDK"]
fn the_kernel_compiles_against_each_jdk() {
    for jdk in jdks() {
        let inputs =
            Inputs { jdk: JdkChoice::At(PathBuf::from(jdk)), preference: Preference::Jdk, ..Inputs::default() };
        let program = Program::load(&inputs).unwrap();
        let kernel = Layer::Own.class_names().filter(|name| name.starts_with("java/lang/"));
        let mut methods = 0;
        for name in Layer::WithJdk.class_names().chain(kernel) {
            let class = program.class(name.into()).unwrap();
            for class in class.nest_members.iter().filter_map(|&nested| program.class(nested)).chain([class.clone()]) {
                methods += class.methods.iter().filter_map(|method| method.code().unwrap()).count();
            }
        }
        assert!(methods > 2000, "only {methods} methods");
    }
}

#[test]
#[ignore = "needs a JDK, and Debian's jars"]
fn programs_print_what_java_prints() {
    for jdk in jdks() {
        for program in java_files("tests/programs/jdk") {
            let path = class_path(&std::fs::read_to_string(&program).unwrap());
            let output = jfence(["run", program.to_str().unwrap(), "--jdk", &jdk, &path]).output();
            assert_eq!(output, expected(&program), "{} under {jdk}", program.display());
        }
    }
}

#[test]
#[ignore = "needs a JDK"]
fn the_checker_reflects_and_reaches_memory_as_the_runtime_does() {
    let program = repository("tests/programs/jdk/Handles.java");
    let report = jfence(["check", program.to_str().unwrap(), "--jdk", &jdk(), "--model=sc", "--format=json"]).exits(0);
    let outcomes = &report.json()["tests"][0]["models"]["sc"]["outcomes"];
    assert_eq!(outcomes[0].as_str().unwrap().trim_end(), expected(&program).trim_end());
}

#[test]
#[ignore = "needs a JDK"]
fn each_command_takes_the_library_that_suits_it() {
    let main = |body: &str| format!("public class A {{ public static void main(String[] a) {{ {body} }} }}");
    let which = r#"System.out.println(System.getProperty("java.home") == null ? "own" : "JDK");"#;
    let scratch = Scratch::with("A.java", main(which));
    assert_eq!(with_installed(&scratch, &["run", "A.java"]).output(), "own\n");
    assert_eq!(scratch.jfence(["run", "A.java", "--jdk", &jdk()]).output(), "JDK\n");
    let report = with_installed(&scratch, &["check", "A.java", "--format=json"]).json();
    assert!(report["library"].as_str().unwrap().starts_with("JDK "));
    assert_eq!(scratch.jfence(["check", "A.java", "--format=json"]).json()["library"], "jfence");

    for more in ["java.util.List.of(1).stream().count();", r#""a".matches("(?i)A");"#] {
        scratch.write("A.java", main(&format!("{more} {which}")));
        assert_eq!(with_installed(&scratch, &["run", "A.java"]).output(), "JDK\n");
        scratch.run("javac", ["A.java"]).exits(0);
        assert_eq!(with_installed(&scratch, &["run", "A.class"]).output(), "JDK\n");
        assert_ne!(scratch.jfence(["run", "A.class"]).status, Some(0));
    }
    let listing = scratch.jfence(["barriers", "A.java", "--jdk", &jdk(), "--method", "ForkJoinTask.*"]).output();
    assert!(listing.contains("status"), "{listing}");
}

#[test]
#[ignore = "needs a JDK"]
fn memory_off_the_heap_follows_the_model() {
    let source = |load: &str, store: &str| {
        format!(
            r#"import java.lang.invoke.*; import java.nio.*;
            public class A {{
                static final VarHandle LONGS = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
                public static void main(String[] a) {{
                    ByteBuffer buffer = ByteBuffer.allocateDirect(16).putLong(0, 5).putLong(8, 7);
                    new Thread(() -> {{ LONGS.setOpaque(buffer, 8, 8L); LONGS.{store}(buffer, 0, 6L); }}).start();
                    long flag = (long) LONGS.{load}(buffer, 0), data = (long) LONGS.getOpaque(buffer, 8);
                    assert flag == 5 && (data == 7 || data == 8) || flag == 6 && data == 8;
                }}
            }}"#
        )
    };
    check(&source("getAcquire", "setRelease"), &jdk()).exits(0);
    let report = check(&source("getOpaque", "setOpaque"), &jdk()).exits(1).json();
    let fails = |model: &str| !report["tests"][0]["models"][model]["findings"].as_array().unwrap().is_empty();
    assert!(fails("aarch64") && !fails("x86-64"));
}

#[test]
#[ignore = "needs a JDK"]
fn only_an_unaligned_access_to_bytes_tears() {
    let source = |index: u32| {
        format!(
            r#"import java.nio.*; import org.openjdk.jcstress.annotations.*; import org.openjdk.jcstress.infra.results.*;
            @JCStressTest @State @Outcome(id = {{"0, -1", "-1, -1"}}, expect = Expect.ACCEPTABLE)
            public class A {{
                final ByteBuffer buffer = ByteBuffer.allocate(16);
                @Actor public void write() {{ buffer.putInt({index}, -1); }}
                @Actor public void read(II_Result r) {{ r.r1 = buffer.getInt({index}); }}
                @Arbiter public void copy(II_Result r) {{ r.r2 = buffer.array().clone()[{index} + 2]; }}
            }}"#
        )
    };
    check(&source(4), &jdk()).exits(0);
    check(&source(5), &jdk()).exits(1);
}

#[test]
#[ignore = "needs a JDK, and Debian's jars"]
fn a_queue_that_uses_unsafe_is_checked() {
    let source = |producers: &str| {
        format!(
            r#"// class-path: jctools-core.jar
            public class A {{ public static void main(String[] a) throws Exception {{
                java.util.Queue<String> queue = new org.jctools.queues.{producers}ArrayQueue<>(4);
                Thread other = new Thread(() -> queue.offer("a"));
                other.start(); queue.offer("b"); other.join();
                assert queue.poll() != null && queue.poll() != null;
            }} }}"#
        )
    };
    for jdk in jdks() {
        check(&source("Mpsc"), &jdk).exits(0);
        check(&source("Spsc"), &jdk).exits(1);
    }
}

#[test]
#[ignore = "needs javac"]
fn a_missing_class_is_an_error_that_the_program_may_expect() {
    let source = |caught: &str| {
        format!(
            r#"class Optional {{ static void use() {{}} }}
            public class A {{ public static void main(String[] a) {{
                try {{ Optional.use(); }} catch ({caught} e) {{ System.out.println("without"); }}
            }} }}"#
        )
    };
    for (caught, status) in [("LinkageError", 0), ("RuntimeException", 3)] {
        let scratch = Scratch::with("A.java", source(caught));
        scratch.run("javac", ["A.java"]).exits(0);
        scratch.jfence(["check", "A.class"]).exits(status);
    }
}
