//! The HTML reports, opened from a file in headless Chromium.

use serde_json::{Value, json};

use crate::explain::hostile;
use crate::support::{Finished, Scratch, jfence};

/// Runs before the page's own script.
const WATCH: &str =
    "<script>const errors = []; addEventListener('error', (event) => errors.push(event.message));</script>";

const TOOLS: &str = "
    const all = (selector) => [...document.querySelectorAll(selector)].filter((part) => part.checkVisibility());
    const texts = (selector) => all(selector).map((part) => part.textContent);
    const press = (key) => document.dispatchEvent(new KeyboardEvent('keydown', { key }));";

/// Opens a page, runs the body of a function in it, and gives what that returns. Asserts that no script failed,
/// that the page holds no markup of the user's, and that it fits a phone's width.
fn visit(page: &str, script: &str) -> Value {
    let driver = format!(
        "<script>{{ {TOOLS}
        const result = (() => {{ {script} }})();
        document.body.style.width = '360px';
        const overflow = document.body.scrollWidth - document.body.clientWidth;
        const foreign = document.querySelectorAll('img, [onerror], [src], [href]:not([href^=\"#\"])').length;
        document.body.textContent = encodeURIComponent(JSON.stringify({{ result, errors, foreign, overflow }})); }}</script></body>"
    );
    let scratch =
        Scratch::with("page.html", page.replacen("<head>", &format!("<head>{WATCH}"), 1).replace("</body>", &driver));
    let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
                 --disable-component-update --disable-sync --dump-dom";
    let mut arguments: Vec<String> = flags.split(' ').map(str::to_owned).collect();
    // Chromium refuses to start as root with its sandbox on.
    arguments.extend((scratch.run("id", ["-u"]).output().trim() == "0").then(|| "--no-sandbox".to_owned()));
    arguments.push(format!("--user-data-dir={}", scratch.path("profile").display()));
    arguments.push(format!("file://{}", scratch.path("page.html").display()));
    let dom = scratch.run("chromium", arguments).output();
    let body = dom.split_once("</body>").and_then(|(before, _)| before.rsplit_once('>')).unwrap().1;
    let mut seen: Value =
        serde_json::from_str(&decoded(body.trim())).unwrap_or_else(|error| panic!("{error} in {dom}"));
    let result = seen["result"].take();
    assert_eq!(seen, json!({"result": null, "errors": [], "foreign": 0, "overflow": 0}));
    result
}

/// Undoes `encodeURIComponent`.
fn decoded(text: &str) -> String {
    let mut parts = text.split('%');
    let mut bytes = parts.next().unwrap().as_bytes().to_vec();
    for part in parts {
        bytes.push(u8::from_str_radix(&part[..2], 16).unwrap());
        bytes.extend(part[2..].bytes());
    }
    String::from_utf8(bytes).unwrap()
}

#[test]
#[ignore = "needs Chromium"]
fn arrow_keys_step_through_the_machine() {
    let arguments = ["--test", "Plain", "--outcome", "0, 0", "--model", "x86-64", "--format", "html"];
    let page = jfence(["explain", "examples/StoreBuffering.java"].iter().chain(&arguments)).output();
    let seen = visit(
        &page,
        "const state = () => [texts('.narration b'), texts('.entry'), texts('.lit .action')];
        press('ArrowLeft');
        const start = state();
        ['ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowLeft'].forEach(press);
        const middle = state();
        for (let count = 0; count < 20; count++) all('[data-move]')[1].click();
        const spills = all('.step text').some((text) => text.getBBox().width > text.parentNode.firstChild.getBBox().width);
        return [start, middle, state(), spills];",
    );
    let wanted = json!([
        [["0/6"], [], []],
        [["2/6"], ["x = 1"], ["1. load y = 0 (initial)"]],
        [["6/6"], [], ["4. store x = 1"]],
        false
    ]);
    assert_eq!(seen, wanted);
}

#[test]
#[ignore = "needs Chromium"]
fn a_cell_of_the_outcome_table_opens_its_graph() {
    let page = jfence(["check", "examples/StoreBuffering.java", "--test", "Plain", "--format", "html"]).output();
    let seen = visit(
        &page,
        "const state = () => [texts('.headline'), all('svg').length, all('.arrow.cycle').length, texts('.narration b')];
        const closed = state();
        all('.outcomes button')[0].click();
        const forbidden = state();
        all('.outcomes button')[2].click();
        press('ArrowRight');
        return [closed, forbidden, state()];",
    );
    let wanted = json!([
        [[], 0, 0, []],
        [["\"0, 0\" cannot happen under sc"], 1, 4, []],
        [["\"0, 0\" can happen under x86-64"], 1, 0, ["1/6"]]
    ]);
    assert_eq!(seen, wanted);
}

#[test]
#[ignore = "needs Chromium"]
fn a_source_line_lights_its_assembly() {
    let arguments =
        ["compare", "examples/Cookbook.java", "--target", "x86-64", "--target", "aarch64", "--format", "html"];
    let seen = visit(
        &jfence(arguments).output(),
        "const has = (word) => texts('.code').some((text) => text.includes(word));
        const before = [has('lock add'), has('dmb ish')];
        all('nav button')[1].click();
        const line = all('tbody[data-line]').at(-1);
        line.click();
        const isLinked = all('.code .lit').length > 0 && all('.lit').every((part) => part.dataset.line === line.dataset.line);
        const after = [has('lock add'), has('dmb ish')];
        const lit = () => texts('.lit .source span').join();
        const clicked = lit();
        all('tbody[data-line]')[0].dispatchEvent(new MouseEvent('mouseover', { bubbles: true }));
        const isPinned = lit() === clicked;
        press('Escape');
        const down = () => all('.steps')[0].dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowDown', bubbles: true }));
        const keyed = [lit(), (down(), down(), lit() === texts('.source span')[1])];
        return [before, after, isLinked, isPinned, keyed, texts('.steps small')[0], texts('.setting')[0]];",
    );
    let reason = "volatile load v → volatile load u";
    let setting = "Input: examples/Cookbook.java. Strategy: cookbook. Targets: x86-64 and aarch64.";
    assert_eq!(seen, json!([[true, false], [false, true], true, true, ["", true], reason, setting]));
}

#[test]
#[ignore = "needs Chromium"]
fn a_summary_links_to_its_methods_and_can_be_searched() {
    let methods: String = (1..=30).map(|count| format!("void m{count}() {{ {} }}\n", "v = 1;".repeat(count))).collect();
    let scratch = Scratch::with("Many.java", format!("class Many {{ volatile int v; {methods} }}"));
    let seen = visit(
        &scratch.jfence("compare Many.java --target aarch64 --summary --format html".split(' ')).output(),
        "const search = all('nav input')[0];
        const find = (text) => {
            search.value = text;
            search.dispatchEvent(new Event('input'));
            return [texts('summary').length, texts('nav output')[0]];
        };
        const found = [find(' many M25 '), find('nothing'), find('')];
        all('a')[2].click();
        return [found, texts('[open] summary'), texts('h1')];",
    );
    let found = json!([[1, "1 of 10"], [0, "No method matches."], [10, ""]]);
    assert_eq!(seen, json!([found, ["Many.m29()"], ["Barriers in 30 methods"]]));
}

#[test]
#[ignore = "needs Chromium"]
fn hostile_text_is_shown_as_it_was_written() {
    let scratch = hostile();
    let source = "import org.openjdk.jcstress.annotations.*;
        @JCStressTest @State @Outcome(expect = Expect.ACCEPTABLE, desc = \"</script><img src=x onerror=f()>\")
        public class Graded { @Actor public void one(org.openjdk.jcstress.infra.results.I_Result r) { r.r1 = 1; } }";
    scratch.write("Graded.java", source);
    scratch.write(
        "Listed.java",
        "class Listed { volatile int v; void f() { v = 1; /*</script><img src=x onerror=f()>*/ } }",
    );
    for command in
        ["explain Hostile.java", "check Hostile.java", "compare Listed.java", "stress Graded.java --seconds 0.05"]
    {
        let Finished { stdout: page, stderr, .. } = scratch.jfence(command.split(' ').chain(["--format", "html"]));
        assert!(!page.is_empty(), "{command}: {stderr}");
        let script = "all('.remarks button')[0]?.click();
            return document.body.innerText.includes('</scr' + 'ipt><img src=x onerror=f()>');";
        assert_eq!(visit(&page, script), true, "{command}");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn an_explanation_has_an_address_and_can_be_closed() {
    let page = jfence(["check", "examples/races/Seqlock.java", "--test", "Broken", "--format", "html"]).stdout;
    let seen = visit(
        &page,
        "const state = () => [location.hash, texts('.headline').length];
        all('.remarks button')[0].click();
        const opened = state();
        document.body.style.paddingTop = '9000px';
        scrollTo(0, 0);
        press('ArrowRight');
        const offScreen = texts('.narration b')[0][0];
        press('Escape');
        const escaped = state();
        history.replaceState(null, '', opened[0]);
        dispatchEvent(new PopStateEvent('popstate'));
        const linked = state();
        all('.close')[0].click();
        return [opened, offScreen, escaped, linked, state(), all('.outcomes button.bad').length, texts('.setting code')];",
    );
    let (open, closed) = (json!(["#finding-0-1-0", 1]), json!(["", 0]));
    assert_eq!(seen, json!([open, "0", closed, open, closed, 6, ["examples/races/Seqlock.java"]]));
}
