// Joins the editor, the views and the address.

import "./main.css";

import { fromHash, type State, toHash } from "./address";
import { Barriers } from "./barriers";
import { Editor } from "./editor";
import { download, Engine } from "./engine";
import { part, parts, say } from "./parts";
import type { Search } from "./protocol";
import { SEARCHES, Searches } from "./searches";
import { choose, chosen, offer } from "./settings";

/** The text of each of `examples/`, by its name. `bundle.js` gives it. */
declare const EXAMPLES: Record<string, string>;

const FIRST_EXAMPLE = "StoreBuffering";

/** Browsers limit how often the address may change, so it waits for a pause of this many milliseconds. */
const PAUSE = 300;

async function start(): Promise<void> {
  const module = await download();
  // With a worker of its own, the listing keeps up during a search.
  const [lister, searcher] = [new Engine(module), new Engine(module)];
  const choices = await lister.ask({ kind: "choices" });
  if (choices.kind !== "choices") throw new Error(choices.kind === "refusal" ? choices.text : choices.kind);

  const editor = new Editor(part("#editor"), { onEdit: changed, onCursor: (line) => barriers.show(line), onCheck: () => search("check") });
  const [barriers, searches] = [new Barriers(editor, lister), new Searches(editor, searcher)];
  const tabs = parts<HTMLButtonElement>("nav button");
  const gallery = part<HTMLSelectElement>("#gallery");
  let view = "barriers";
  let timer: number | undefined;

  async function record(how: "pushState" | "replaceState"): Promise<void> {
    clearTimeout(timer);
    history[how](null, "", await toHash({ text: editor.text, ...chosen(), view, topic: searches.topic }));
  }

  function draw(): void {
    for (const tab of tabs) tab.ariaPressed = String(tab.value === view);
    for (const section of parts(".view")) section.hidden = section.id !== view;
    part("#targets").hidden = view === "outcomes";
    part("#models").hidden = view !== "outcomes";
    part("#keep-going").hidden = view !== "outcomes";
    part("#outdated").hidden = view !== "outcomes" || !searches.hasOutcomes || searches.isCurrent;
    clearTimeout(timer);
    timer = setTimeout(record, PAUSE, "replaceState");
  }

  function changed(): void {
    void barriers.update();
    gallery.value = Object.keys(EXAMPLES).find((name) => EXAMPLES[name] === editor.text) ?? "";
    draw();
  }

  async function search(kind: Search): Promise<void> {
    if (searches.isRunning) return;
    view = kind === "check" ? "outcomes" : "advice";
    const running = searches.run(kind);
    draw();
    await running;
    draw();
  }

  /** Makes the page show what its address says. */
  const follow = async (): Promise<void> => {
    clearTimeout(timer);
    const state = await fromHash(location.hash).catch((): Partial<State> => {
      say("The source in this link is damaged, or longer than a megabyte.");
      return {};
    });
    const text = state.text ?? (editor.text || EXAMPLES[FIRST_EXAMPLE]);
    view = tabs.find((tab) => tab.value === state.view)?.value ?? "barriers";
    choose(state, choices);
    if (text !== editor.text) editor.replace(text);
    changed();
    searches.topic = view === "outcomes" ? (state.topic ?? "") : "";
    if (view === "outcomes" && !searches.isCurrent) await search("check");
    await searches.explain(searches.isCurrent ? searches.topic : "");
  };

  offer(choices, changed);
  for (const kind of SEARCHES) part(`#${kind}`).onclick = () => search(kind);
  for (const tab of tabs) {
    tab.onclick = () => {
      view = tab.value;
      draw();
      if (view === "outcomes" && !searches.isCurrent) void search("check");
    };
  }
  gallery.append(...Object.keys(EXAMPLES).map((name) => new Option(name)));
  gallery.onchange = () => gallery.value && editor.replace(EXAMPLES[gallery.value]);

  // An explanation has its own entry in the history, so that Back closes it.
  part("#outcomes").onclick = async ({ target }) => {
    const topic = (target as Element).closest("[aria-controls]")?.getAttribute("aria-controls");
    if (!topic) return;
    await record("replaceState");
    void searches.explain(topic);
    await record("pushState");
  };
  part("dialog").addEventListener("close", () => {
    if (searches.topic) void searches.explain("").then(() => record("pushState"));
  });

  part("#share").onclick = async () => {
    await record("replaceState");
    try {
      await navigator.clipboard.writeText(location.href);
      say("The link is copied. It holds the source.");
    } catch {
      say("Copy this page's address. It holds the source.");
    }
  };

  say("");
  addEventListener("popstate", follow);
  await follow();
}

start().catch((cause: unknown) => say(`The playground could not start. It needs a web server and WebAssembly. ${cause}`));
