//! Classes on the class path: whose race it is, and when they are initialised.

use serde_json::Value;

use crate::support::Scratch;

/// Checks a program whose `main` has these statements. `race` runs two things at once.
fn check(library: &str, statements: &str, as_input: bool) -> Value {
    let scratch = Scratch::with("Lib.java", library);
    scratch.jfence(["compile", "Lib.java", "-d", "lib"]).exits(0);
    let race = "static void race(Runnable a, Runnable b) throws Exception { \
        Thread t = new Thread(a); t.start(); b.run(); t.join(); }";
    scratch.write(
        "M.java",
        format!("class M {{ {race} public static void main(String[] s) throws Exception {{\n{statements} }} }}"),
    );
    let place = if as_input { "lib" } else { "--class-path=lib" };
    scratch.jfence(["check", "M.java", place, "--model=java", "--format=json"]).json()["tests"][0].clone()
}

fn kinds(test: &Value, list: &str) -> Vec<String> {
    let found = test["models"]["java"][list].as_array().unwrap().iter();
    found.map(|finding| finding["kind"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_race_is_a_note_only_inside_a_class_path_class_that_synchronises() {
    let guarded = "class Lib { volatile int state; int hint; void set() { hint = 1; } int get() { return hint; } }";
    let racing = "Lib lib = new Lib(); race(() -> lib.set(), () -> lib.get());";
    let noted = check(guarded, racing, false);
    assert_eq!(noted["verdict"], "passed");
    assert_eq!(kinds(&noted, "notes"), ["data race"]);
    assert_eq!(kinds(&check(guarded, racing, true), "findings"), ["data race"]);

    let bare = check(&guarded.replace("volatile", "static volatile"), racing, false);
    assert_eq!(kinds(&bare, "findings"), ["data race"]);
    assert!(bare["models"]["java"]["findings"][0].to_string().contains("M.java:2"), "{bare}");
}

#[test]
fn the_consequences_of_a_noted_race_are_explored() {
    let library = "class Lib { volatile int state; int a, b; void set() { a = 1; b = 1; } \
        boolean isTorn() { return b == 1 && a == 0; } }";
    let test = check(library, "Lib lib = new Lib(); race(() -> lib.set(), () -> { assert !lib.isTorn(); });", false);
    assert_eq!(kinds(&test, "findings"), ["failed assertion"]);
}

#[test]
fn what_the_user_hands_to_a_synchronising_class_stays_the_users() {
    let library = "class Lib { synchronized void fill(int[] cells) { cells[0] = 1; } }";
    let racing = "int[] cells = {0}; race(() -> new Lib().fill(cells), () -> new Lib().fill(cells));";
    assert_eq!(kinds(&check(library, racing, false), "findings"), ["data race"]);
}

#[test]
fn a_cache_may_be_filled_twice_and_an_iterator_may_not_be_shared() {
    let library = "class Lib { int hash; Lib next; \
        int hash() { int h = hash; if (h == 0) hash = h = 7; return h; } \
        Lib step() { Lib n = next; if (n == null) return null; next = n.next; return n; } }";
    let verdict = |call: &str| {
        let racing = format!("Lib l = new Lib(); l.next = new Lib(); race(() -> l.{call}(), () -> l.{call}());");
        check(library, &racing, false)["verdict"].clone()
    };
    assert_eq!([verdict("hash"), verdict("step")], ["passed", "failed"]);
}

fn outcomes(test: &Value) -> Vec<&str> {
    assert_eq!(test["models"]["java"]["complete"], true, "{test}");
    test["models"]["java"]["outcomes"].as_array().unwrap().iter().map(|outcome| outcome.as_str().unwrap()).collect()
}

#[test]
fn threads_do_not_race_for_an_initialiser_that_keeps_to_itself() {
    let library = "class Lib { static final java.util.Map<Integer, String> NAMES = new java.util.HashMap<>(); \
        static { synchronized (NAMES) { for (int i = 0; i < 100; i++) NAMES.put(i, \"n\" + i); } } }";
    let executions = |using: &str| {
        let test = check(library, &format!("race(() -> {using}, () -> {using});"), false);
        assert_eq!(test["verdict"], "passed", "{test}");
        test["models"]["java"]["executions"].clone()
    };
    assert_eq!(executions("Lib.NAMES.get(7)"), executions("Math.abs(7)"));
}

#[test]
fn threads_race_for_an_initialiser_whose_moment_can_be_told() {
    let reads = "class Lib { static volatile int setting; static class Late { static final int COPY = setting; } }";
    let racing = "race(() -> Lib.setting = 1, () -> System.out.print(Lib.Late.COPY));";
    assert_eq!(outcomes(&check(reads, racing, false)), ["0", "1"]);

    let writes = "class Lib { static volatile int count; static class Late { static { count++; } } }";
    let racing = "race(() -> new Lib.Late(), () -> System.out.print(Lib.count));";
    assert_eq!(outcomes(&check(writes, racing, false)), ["0", "1"]);

    let prints = "class Lib { static { System.out.print('a'); } }";
    assert_eq!(outcomes(&check(prints, "race(() -> new Lib(), () -> System.out.print('b'));", false)), ["ab", "ba"]);

    let asks = "class Lib { static final String MODE = System.getProperty(\"mode\"); }";
    let racing = "race(() -> {}, () -> { System.setProperty(\"mode\", \"on\"); System.out.print(Lib.MODE); });";
    assert_eq!(outcomes(&check(asks, racing, false)), ["on"]);

    let throws = "class Lib { static { if (Math.abs(1) == 1) throw new Error(); } }";
    let racing = "race(() -> {}, () -> { try { new Lib(); } catch (Error e) { System.out.print(\"caught\"); } });";
    assert_eq!(outcomes(&check(throws, racing, false)), ["caught"]);
}

#[test]
fn initialisers_that_need_each_other_deadlock_only_if_threads_come_to_them_by_different_classes() {
    let library =
        "class Lib { static final Lib EMPTY = new Sub(); } class Sub extends Lib { static int[] table = {}; }";
    let findings = |first: &str| {
        kinds(&check(library, &format!("race(() -> {first}, () -> Lib.EMPTY.getClass());"), false), "findings")
    };
    assert_eq!(findings("new Sub()"), ["deadlock"]);
    assert!(findings("{ new Lib(); new Sub(); }").is_empty());
}

#[test]
fn a_class_that_synchronises_only_to_be_serialised_does_not_mean_its_races() {
    let library = "class Lib { int n; void set() { n = 1; } private synchronized void writeObject(Object out) {} }";
    assert_eq!(kinds(&check(library, "Lib l = new Lib(); race(l::set, l::set);", false), "findings"), ["data race"]);
}

#[test]
fn a_librarys_initialiser_is_not_held_to_the_loop_bound() {
    let library = "class Lib { static volatile int step = 1; \
        static class Late { static int sum; static { while (sum < 100) sum += step; } } }";
    let racing = "race(() -> Lib.step = 1, () -> System.out.print(Lib.Late.sum));";
    assert_eq!(outcomes(&check(library, racing, false)), ["100"]);
}

#[test]
#[ignore = "needs a JDK"]
fn the_jdks_tables_are_filled_before_the_race_and_agree_with_java() {
    let main = r#"import java.util.*; public class M { public static void main(String[] a) throws Exception {
        Runnable formats = () -> { assert String.format(Locale.US, "%,d", 1000).equals("1,000"); };
        Thread t = new Thread(formats); t.start(); formats.run(); t.join(); } }
        class Zones { public static void main(String[] a) {
        for (String tag : new String[] {"en-US", "fr-FR", "xx-YY", "de-DE-u-fw-tue"})
            System.out.println(Calendar.getInstance(Locale.forLanguageTag(tag)).getFirstDayOfWeek());
        for (String id : new String[] {"PST", "Europe/Paris"}) System.out.println(TimeZone.getTimeZone(id).toZoneId());
        } }"#;
    let (scratch, jdk) = (Scratch::with("M.java", main), crate::support::jdk());
    let report = scratch.jfence([
        "check",
        "M.java",
        "--main=M",
        "--jdk",
        &jdk,
        "--model=java",
        "--search=executions",
        "--format=json",
    ]);
    assert!(report.exits(0).json()["tests"][0]["models"]["java"]["executions"].as_u64().unwrap() < 100);
    scratch.run("javac", ["M.java"]).exits(0);
    let expected = scratch.run("java", ["Zones"]).output();
    assert_eq!(scratch.jfence(["run", "Zones.class", "--jdk", &jdk]).output(), expected);
}
