//! Each way of searching less, against the explorer searching every model to its end.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::threaded::{Program, STYLES, Style};
use super::{ALL_MODELS, generator, periods};
use crate::support::Scratch;

/// `CHECK_SEEDS=1000..3000` tries others.
fn seeds(usual: &str) -> std::ops::Range<u64> {
    let range = std::env::var("CHECK_SEEDS").unwrap_or(usual.to_owned());
    let (first, end) = range.split_once("..").unwrap();
    first.parse().unwrap()..end.parse().unwrap()
}

type Reports = BTreeMap<(String, String), Value>;

fn check(scratch: &Scratch, options: &[&str]) -> Reports {
    let common = ["check", ".", ALL_MODELS, "--format=json", "--keep-going", "--timeout=10m"];
    let report = scratch.jfence(common.iter().chain(options)).json();
    let tests = report["tests"].as_array().unwrap().iter();
    let models = |test: &Value| {
        let name = test["name"].as_str().unwrap().to_owned();
        test["models"].as_object().unwrap().clone().into_iter().map(move |(model, it)| ((name.clone(), model), it))
    };
    tests.flat_map(models).collect()
}

/// The outcomes, the variables that race, and the kinds of the other findings.
fn results(report: &Value) -> BTreeSet<String> {
    let all = |field: &str| report[field].as_array().unwrap().iter();
    let finding = |it: &Value| {
        format!("{} {}", it["kind"], if it["kind"] == "data race" { &it["summary"] } else { &Value::Null })
    };
    all("outcomes").map(Value::to_string).chain(all("findings").chain(all("notes")).map(finding)).collect()
}

/// Compares each reduction with the explorer, and counts for each program and model how it was answered.
fn compare(sources: &BTreeMap<String, String>) -> BTreeSet<(String, String, String)> {
    let scratch = Scratch::new();
    sources.iter().for_each(|(name, java)| scratch.write(&format!("{name}.java"), java));
    let whole = check(&scratch, &["--search=executions"]);
    let (mut answered, mut differences) = (BTreeSet::new(), Vec::new());
    for search in ["states", "any", "samples"] {
        for (key @ (name, model), report) in &check(&scratch, &[&format!("--search={search}")]) {
            let (own, wanted) = (results(report), results(&whole[key]));
            let is_right = if report["complete"] == true { own == wanted } else { own.is_subset(&wanted) };
            if whole[key]["complete"] == true && !is_right {
                let (extra, lost): (Vec<_>, Vec<_>) =
                    (own.difference(&wanted).collect(), wanted.difference(&own).collect());
                differences
                    .push((name.clone(), format!("{name}: {search} under {model} adds {extra:?} and lacks {lost:?}")));
            }
            if whole[key]["complete"] == true && own == wanted {
                answered.insert((
                    name.clone(),
                    model.clone(),
                    report["search"]["kind"].as_str().unwrap().to_owned()
                        + if report["complete"] == true { "" } else { " in part" },
                ));
            }
        }
    }
    let lines: Vec<&str> = differences.iter().map(|(_, line)| line.as_str()).collect();
    assert!(lines.is_empty(), "{}\n{}", lines.join("\n"), sources[&differences[0].0]);
    answered
}

fn count(
    answered: &BTreeSet<(String, String, String)>,
    model: &str,
    how: &str,
    is_wanted: impl Fn(&str) -> bool,
) -> usize {
    answered.iter().filter(|it| it.1 == model && it.2 == how && is_wanted(&it.0)).count()
}

#[test]
fn no_reduction_changes_what_a_program_can_do() {
    let programs: BTreeMap<String, Program> =
        seeds("0..21").map(Program::new).map(|it| (it.name.clone(), it)).collect();
    let answered = compare(&programs.iter().map(|(name, it)| (name.clone(), it.java.clone())).collect());
    for style in STYLES {
        let count = |model, how| count(&answered, model, how, |name| programs[name].style == style);
        let counts = [
            count("sc", "states"),
            count("java", "states"),
            count("aarch64", "follows"),
            count("java", "sampled in part"),
        ];
        println!("{style:?}: by states under sc and java, by inference, and whole by sampling: {counts:?}");
        assert!(counts.iter().all(|&count| count > 0), "{style:?}: {counts:?}");
    }
    assert!(
        count(&answered, "java", "states", |name| programs[name].has_twins && programs[name].style != Style::Waits) > 0
    );
}

/// These have the most weak accesses, so they try hardest the claim that `java` reorders nothing.
#[test]
fn no_reduction_changes_the_outcomes_of_a_litmus_test() {
    let programs = seeds("100..120").map(generator::Program::new);
    let sources: BTreeMap<String, String> = programs.map(|program| (program.name, program.java)).collect();
    let answered = compare(&sources);
    let (proved, inferred) =
        (count(&answered, "java", "states", |_| true), count(&answered, "ppc64", "follows", |_| true));
    println!("of {}: {proved} by states under java, {inferred} by inference", sources.len());
    assert!(proved > 0 && proved < sources.len() && inferred > proved);
}

/// Matching states leaves out no run of a task. With every run, the explorer could finish none of these.
#[test]
fn leaving_out_a_periodic_tasks_runs_in_vain_changes_nothing() {
    let (mut finished, seeds) = (0, seeds("3..5"));
    for (name, java) in seeds.clone().map(periods::program) {
        let (file, scratch) = (&format!("{name}.java"), Scratch::with(&format!("{name}.java"), &java));
        let search = |search: &str| {
            let words = ["check", file, "--model=sc", "--format=json", "--keep-going", "--timeout=10m", search];
            scratch.jfence(words).json()["tests"][0]["models"]["sc"].take()
        };
        let (explored, whole) = (search("--search=executions"), search("--search=states"));
        let (own, wanted) = (results(&explored), results(&whole));
        assert_eq!(whole["complete"], true, "{java}");
        assert!(
            if explored["complete"] == true { own == wanted } else { own.is_subset(&wanted) },
            "{own:?}\n{wanted:?}\n{java}"
        );
        finished += usize::from(explored["complete"] == true);
    }
    println!("the explorer finished {finished} of {}", seeds.count());
    assert!(finished > 0);
}

#[test]
fn a_periodic_tasks_runs_are_left_out_only_if_no_loop_watches_them() {
    let check = |looks: &str| {
        let java = format!(
            "import java.util.concurrent.*;
            class A {{ static volatile boolean stop; public static void main(String[] args) {{
                ScheduledThreadPoolExecutor pool = new ScheduledThreadPoolExecutor(1);
                BlockingQueue<Runnable> q = pool.getQueue();
                pool.scheduleWithFixedDelay(() -> {{}}, 0, 10, TimeUnit.MILLISECONDS);
                new Thread(() -> stop = true).start();
                while (!stop) assert !({looks});
                pool.shutdown(); }} }}"
        );
        Scratch::with("A.java", java).jfence(["check", "A.java", "--model=sc", "--search=executions"])
    };
    assert!(check("false").output().contains("passed (208 executions)"));
    check("q.isEmpty() && !q.isEmpty() && q.isEmpty() && !q.isEmpty() && q.isEmpty()").exits(3);
}
