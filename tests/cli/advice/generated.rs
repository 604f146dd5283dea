//! Seeded litmus tests, on which `check` judges what `fix` and `relax` have written.

use serde_json::Value;

use crate::support::Scratch;

/// What each may become in one step.
const WEAKER: [(&str, &str); 13] = [
    (".get(", ".getAcquire("),
    (".getAcquire(", ".getOpaque("),
    (".getOpaque(", ".getPlain("),
    (".set(", ".setRelease("),
    (".setRelease(", ".setOpaque("),
    (".setOpaque(", ".setPlain("),
    ("fullFence", "acquireFence"),
    ("fullFence", "releaseFence"),
    ("acquireFence", "loadLoadFence"),
    ("releaseFence", "storeStoreFence"),
    ("VarHandle.loadLoadFence();", ""),
    ("VarHandle.storeStoreFence();", ""),
    ("VarHandle.fullFence();", ""),
];
const ANY_OUTCOME: &str = "@Outcome(expect = Expect.ACCEPTABLE)";

/// Threads in a ring, each of which shares a variable with the next.
fn program(random: &mut fastrand::Rng) -> String {
    let (threads, mut loads, mut actors) = (random.usize(2..4), 0, String::new());
    let stores_last: Vec<bool> = (0..threads).map(|_| random.bool()).collect();
    for thread in 0..threads {
        let stores_first = !stores_last[(thread + threads - 1) % threads] || random.u8(..4) == 0;
        let mut access = |variable: usize, is_store: bool, value: usize| {
            let mode = random.usize(..4).saturating_sub(1);
            loads += usize::from(!is_store);
            match is_store {
                true => format!("v{variable}.{}({value});", ["set", "setRelease", "setOpaque"][mode]),
                false => format!("r.r{loads} = v{variable}.{}();", ["get", "getAcquire", "getOpaque"][mode]),
            }
        };
        let [first, last] = [access(thread, stores_first, 1), access((thread + 1) % threads, stores_last[thread], 2)];
        let fence = ["", "", "VarHandle.fullFence();", "VarHandle.acquireFence();", "VarHandle.releaseFence();"]
            [random.usize(..5)];
        actors += &format!("@Actor public void actor{thread}(IIIIII_Result r) {{\n{first}\n{fence}\n{last}\n}}\n");
    }
    format!(
        "import java.lang.invoke.*; import java.util.concurrent.atomic.*;
        import org.openjdk.jcstress.annotations.*; import org.openjdk.jcstress.infra.results.*;
        @JCStressTest @State {ANY_OUTCOME} public class A {{
        final AtomicInteger v0 = new AtomicInteger(), v1 = new AtomicInteger(), v2 = new AtomicInteger();\n{actors}}}\n"
    )
}

/// Each with the number of the line that differs.
fn weakenings(source: &str) -> Vec<(usize, String)> {
    let at = |(old, new): (&'static str, &'static str)| {
        source.match_indices(old).map(move |(at, _)| {
            (source[..at].matches('\n').count() + 1, format!("{}{new}{}", &source[..at], &source[at + old.len()..]))
        })
    };
    WEAKER.into_iter().flat_map(at).collect()
}

fn ask(command: &str, source: &str) -> Value {
    let model = (command == "check").then_some("--model=java");
    Scratch::with("A.java", source)
        .jfence([command, "A.java", "--format=json"].into_iter().chain(model))
        .exits(0)
        .json()
}

/// Its outcomes, and how many races it has.
fn behaviour(source: &str) -> (Value, usize) {
    let java = ask("check", source)["tests"][0]["models"]["java"].take();
    (java["outcomes"].clone(), java["notes"].as_array().unwrap().len())
}

fn cost(advice: &Value, when: &str) -> u64 {
    advice["targets"].as_array().unwrap().iter().map(|it| it[when]["cost"].as_u64().unwrap()).sum()
}

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("ADVICE_SEEDS").map_or(12, |count| count.parse().unwrap())
}

#[test]
fn a_weakened_test_is_fixed_at_no_more_than_its_first_cost() {
    let mut fixed = 0;
    for seed in seeds() {
        let mut random = fastrand::Rng::with_seed(seed);
        let source = program(&mut random);
        let ids = behaviour(&source).0.to_string().replace('[', "{").replace(']', "}");
        let correct = source.replace(ANY_OUTCOME, &format!("@Outcome(id = {ids}, expect = Expect.ACCEPTABLE)"));
        let weakened = (0..4).fold(correct.clone(), |text, _| random.choice(weakenings(&text)).map_or(text, |it| it.1));
        let advice = ask("fix", &weakened);
        assert!(cost(&advice, "after") <= cost(&ask("fix", &correct), "before"), "seed {seed}: {advice:#}");
        ask("check", advice["files"][0]["text"].as_str().unwrap_or(&weakened));
        fixed += u64::from(advice["verdict"] == "changed");
    }
    assert!(fixed >= seeds().end / 4, "only {fixed} needed a fix");
}

#[test]
fn after_relax_nothing_is_new_and_any_one_further_weakening_shows() {
    let (mut relaxed, mut refuted) = (0, 0);
    for seed in seeds() {
        let source = program(&mut fastrand::Rng::with_seed(seed));
        let (before, advice) = (behaviour(&source), ask("relax", &source));
        let text = advice["files"][0]["text"].as_str().unwrap_or(&source);
        assert_eq!(behaviour(text), before, "seed {seed}: {text}");
        assert_eq!(advice["unraced"], serde_json::json!([]), "seed {seed}");
        relaxed += u64::from(text != source);
        for (line, weaker) in weakenings(text) {
            assert_ne!(behaviour(&weaker), before, "seed {seed}, line {line}: {weaker}");
            refuted += 1;
        }
    }
    assert!(relaxed >= seeds().end / 2 && refuted > relaxed, "{relaxed} relaxed, {refuted} refuted");
}
