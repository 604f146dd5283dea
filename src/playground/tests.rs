use serde_json::{Value, json};

use super::{Message, Playground};

fn ask(playground: &Playground, request: Value) -> Value {
    json!(playground.answer(request.to_string().as_bytes()))
}

fn task(kind: &str, text: &str) -> Value {
    let settings = json!({"targets": ["aarch64"], "models": ["java"], "strategy": "cookbook"});
    json!({"kind": kind, "file": {"name": "A.java", "text": text}, "settings": settings})
}

#[test]
fn a_problem_is_placed_in_the_editors_units() {
    let answer = ask(&Playground::default(), task("list", "/* 锁😀 */\nclass A { int i = true; }"));
    let problem = &answer["problems"][0];
    assert_eq!(json!([problem["from"], problem["to"], problem["line"]]), json!([28, 32, 2]));
}

#[test]
fn an_explanation_is_of_the_last_check() {
    let (playground, explain) = (Playground::default(), json!({"kind": "explain", "topic": "outcome-0-0-0"}));
    assert_eq!(ask(&playground, explain.clone())["kind"], "refusal");
    ask(&playground, task("check", "class A { public static void main(String[] a) { System.out.print(7); } }"));
    assert!(ask(&playground, explain)["html"].as_str().unwrap().contains("&quot;7&quot; can happen under java"));
}

#[test]
fn a_stopped_check_says_what_it_knows() {
    let source = "class A { public static void main(String[] a) { for (long i = 1; i != 0; i++) {} } }";
    let playground = Playground::default();
    let answer = std::thread::scope(|scope| {
        let check = scope.spawn(|| ask(&playground, task("check", source)));
        while !check.is_finished() {
            if matches!(playground.progress(), Message::Progress { text } if text.starts_with("A")) {
                playground.stop();
            }
            std::thread::yield_now();
        }
        check.join().unwrap()
    });
    assert_eq!(answer["report"]["tests"][0]["models"]["java"]["search"]["kind"], "interrupted");
}
