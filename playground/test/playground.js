// The playground, driven as a visitor would. Build it first. JFENCE is the command to compare it with.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { after, test } from "node:test";

import { close, listed, paste, search, texts, visit } from "./browser.js";

after(close);

const FLAG = `import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.II_Result;
@JCStressTest @State
@Outcome(id = "1, 0", expect = Expect.FORBIDDEN)
@Outcome(expect = Expect.ACCEPTABLE)
public class Flag {
    int data;
    int ready;
    @Actor public void writer() { data = 1; ready = 1; }
    @Actor public void reader(II_Result r) { r.r1 = ready; r.r2 = data; }
}`;

const source = async (page) => (await texts(page, ".cm-line")).join("\n");
const isOpen = (page) => page.locator("dialog").isVisible();

test("barriers follow the keys and the chosen CPUs, linked line by line", () =>
  visit(async (page) => {
    await paste(page, "class A {\n  void f() {\n    v = 1;\n    w = v;\n  }\n  int w;\n  int v; }");
    assert.deepEqual(await texts(page, ".steps"), []);
    await page.keyboard.press("Home");
    await page.keyboard.type("volatile ");
    await listed(page);
    assert.deepEqual(await texts(page, ".steps .bad"), ["dmb ish", "lock add", "dmb ish", "dmb ishld"]);
    await page.uncheck("#targets [value=aarch64]");
    await page.check("#targets [value=ppc64]");
    await listed(page);
    assert.deepEqual(await texts(page, ".steps th"), ["", "x86-64", "ppc64"]);

    await page.click(".cm-line >> nth=2");
    assert.deepEqual(await texts(page, ".steps .lit .source"), ["3v = 1;"]);
    await page.focus(".steps");
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("ArrowDown");
    assert.deepEqual(await texts(page, ".cm-line.lit"), ["    w = v;"]);
  }));

test("errors are marked in place, and bad input is refused in words", () =>
  visit(async (page) => {
    await paste(page, "// 锁😀\nclass A { int i = true; }");
    assert.deepEqual(await texts(page, ".cm-lintRange-error"), ["true"]);
    assert.match(await page.textContent("#problems"), /^Line 2: .*boolean/);
    assert.equal(await search(page, "check"), "The source has errors.");
    await paste(page, "class A {}");
    assert.deepEqual(await texts(page, "#problems *"), []);
    assert.match(await search(page, "check"), /no main method/);
    await paste(page, `class A { int i = ${"(".repeat(50_000)}1${")".repeat(50_000)}; }`);
    assert.match(await page.textContent("#problems"), /deep/);
    await paste(page, FLAG);
    assert.match(await search(page, "check"), /^1 test: 1 failed/);
  }));

test("a damaged link says so, and the page still works", () =>
  visit(
    async (page) => {
      assert.match(await page.textContent("#status"), /link is damaged/);
      assert.deepEqual((await texts(page, ".steps th")).slice(0, 3), ["", "x86-64", "aarch64"]);
    },
    { hash: "#source=AAAA&targets=z80&view=none" },
  ));

test("an outcome is explained and stepped through, and a link brings it all back", () =>
  visit(async (page) => {
    await paste(page, FLAG);
    await page.keyboard.press("ControlOrMeta+Enter");
    const answer = page.getByLabel(/^1, 0 under aarch64: /);
    await answer.press("Enter");
    await page.waitForSelector("dialog svg");
    await page.keyboard.press("ArrowRight");
    assert.match((await texts(page, ".narration"))[0], /^1\//);
    await page.waitForURL(/topic=outcome/);
    await page.goBack();
    await page.waitForSelector("dialog", { state: "hidden" });
    await page.goForward();
    await page.waitForSelector("dialog svg");

    await page.reload();
    await page.waitForSelector("dialog svg");
    assert.deepEqual(await texts(page, ".headline"), ['"1, 0" can happen under aarch64']);
    await page.keyboard.press("Escape");
    assert.equal(await isOpen(page), false);

    await page.selectOption("#strategy", "optimal");
    await page.click("#share");
    await page.getByText("The link is copied").waitFor();
    const { hash } = new URL(await page.evaluate(() => navigator.clipboard.readText()));
    await visit(async (other) => assert.deepEqual([await source(other), await other.inputValue("#strategy")], [FLAG, "optimal"]), { hash });
  }));

test("Fix and Relax change the source in the editor, and undo brings it back", () =>
  visit(async (page) => {
    await paste(page, FLAG);
    assert.match(await search(page, "fix"), /a complete search under java passes/);
    assert.notEqual(await source(page), FLAG);
    assert.match(await page.textContent("#advice"), /Changes:.*Flag\.java:/);
    assert.match(await search(page, "check"), /^1 test: 1 passed/);
    await page.focus(".cm-content");
    await page.keyboard.press("ControlOrMeta+z");
    assert.equal(await source(page), FLAG);

    await paste(page, FLAG.replaceAll("    int ", "    volatile int "));
    assert.match(await search(page, "relax"), /Nothing can be weaker|finds nothing new/);
    assert.match(await page.textContent("#advice"), /only as good as the tests/);

    const counter = "class A { static volatile int n; public static void main(String[] a) { new Thread(() -> n++).start(); n++; } }";
    await paste(page, counter);
    assert.match(await search(page, "fix"), /No ordering in the inputs prevents a lost update/);
    assert.equal(await source(page), counter);
  }));

test("Stop ends a search that cannot end, and the listing keeps up meanwhile", () =>
  visit(async (page) => {
    const endless = `class A { static final java.util.concurrent.atomic.AtomicLong v = new java.util.concurrent.atomic.AtomicLong();
      public static void main(String[] a) {
        for (int t = 0; t < 8; t++) new Thread(() -> { for (long i = 0, x = 1; i < 30; i++) x = x * 31 + v.getAndSet(x); }).start(); } }`;
    await paste(page, endless);
    await page.click("#check");
    await page.locator("#status", { hasText: /A: \d/ }).waitFor();
    await paste(page, "class A { int i = true; }");
    assert.equal((await texts(page, "#problems *")).length, 1);
    await page.click("#stop");
    await page.waitForSelector("#stop:disabled");
    assert.match(await page.textContent("#outcomes"), /A: incomplete.*interrupted/);
    await paste(page, FLAG);
    assert.match(await search(page, "check"), /1 failed/);
  }));

test("markup in a string stays text", () =>
  visit(async (page) => {
    const markup = "</script><script>f()</script><img src=x onerror=f()>";
    const shows = async (selector) => assert.ok((await page.textContent(selector)).includes(markup), selector);
    await paste(page, `class A { static volatile String s; public static void main(String[] a) {
      s = "${markup}";
      throw new Error(s); } }`);
    await shows("#barriers");
    await search(page, "check");
    await shows("#outcomes");
    await page.click(".remarks button");
    await page.waitForSelector("dialog .story");
    await shows("dialog");
    assert.equal(await page.locator("body :is(script, img)").count(), 0);
  }));

test("every example compiles, and every view fits a phone", () =>
  visit(
    async (page) => {
      const names = (await page.locator("#gallery option").allTextContents()).slice(1);
      assert.ok(names.includes("Seqlock"));
      for (const name of names) {
        await page.selectOption("#gallery", name);
        await listed(page);
        assert.deepEqual(await texts(page, "#problems *"), [], name);
      }
      const overflow = (selector) => page.locator(selector).evaluate((it) => it.scrollWidth - it.clientWidth);
      assert.equal(await overflow("html"), 0);
      await search(page, "check");
      await page.click(".outcomes button");
      await page.waitForSelector("dialog svg");
      assert.deepEqual([await overflow("html"), await overflow("dialog")], [0, 0]);
    },
    { viewport: { width: 390, height: 800 } },
  ));

// LITMUS names a folder to take all of, in place of a few of ours.
test("verdicts and outcomes are the command's", () =>
  visit(async (page) => {
    const folder = process.env.LITMUS ?? "../tests/litmus";
    const names = readdirSync(folder).filter((name) => name.endsWith(".java")).sort();
    const files = names.filter((_, place) => process.env.LITMUS || place % 12 === 1).map((name) => join(folder, name));
    const models = await page.locator("#models input").evaluateAll((boxes) => boxes.map((box) => box.value));
    const gist = ({ name, verdict, models }) => [name, verdict,
      Object.values(models).map(({ complete, outcomes, findings }) => [complete, outcomes, findings.map((it) => it.kind)])];
    assert.ok(files.length > 0);
    for (const file of files) {
      const request = { kind: "check", file: { name: basename(file), text: readFileSync(file, "utf8") },
        settings: { targets: [], models, strategy: "cookbook" } };
      const answer = await page.evaluate(async (request) => {
        window.engine ??= [new Worker("worker.js", { type: "module" }), await WebAssembly.compile(await (await fetch("jfence.wasm")).arrayBuffer())];
        const [worker, module] = window.engine;
        worker.postMessage({ module, request, leave: URL.createObjectURL(new Blob()) });
        return new Promise((resolve) => (worker.onmessage = ({ data }) => data.kind === "progress" || resolve(data)));
      }, request);
      const words = ["check", file, "--jdk=none", "--format=json", `--model=${models}`];
      const { stdout } = spawnSync(process.env.JFENCE ?? "../target/debug/jfence", words, { encoding: "utf8" });
      assert.deepEqual(answer.report?.tests.map(gist) ?? answer, JSON.parse(stdout).tests.map(gist), file);
    }
  }));
