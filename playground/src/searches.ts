// Check, Fix and Relax, which may take long, and the explanations of a check.

import "../../src/html/explain.js";

import type { Editor } from "./editor";
import type { Engine } from "./engine";
import { make, part, say, sentence } from "./parts";
import type { Answer, Search } from "./protocol";
import { chosen } from "./settings";

export const SEARCHES: Search[] = ["check", "fix", "relax"];

const dialog = part<HTMLDialogElement>("dialog");
const explanation = part("dialog .explanation");

function fill(place: HTMLElement, answer: Answer): void {
  const text = answer.kind === "refusal" ? sentence(answer.text) : "The source has errors.";
  if ("html" in answer) place.innerHTML = answer.html;
  else place.replaceChildren(make("p", { className: "warn" }, text));
}

export class Searches {
  /** The explanation that is open, or empty. */
  topic = "";
  isRunning = false;
  /** What the outcomes are for. */
  private checked: string | undefined;

  constructor(
    private readonly editor: Editor,
    private readonly engine: Engine,
  ) {
    part("#stop").onclick = () => engine.stop();
  }

  private get question(): string {
    return JSON.stringify([this.editor.text, { ...chosen(), targets: [] }]);
  }

  get hasOutcomes(): boolean {
    return this.checked !== undefined;
  }

  get isCurrent(): boolean {
    return this.checked === this.question;
  }

  async run(kind: Search): Promise<void> {
    const [question, file, began] = [this.question, this.editor.file, performance.now()];
    const seconds = (digits: number): string => `${((performance.now() - began) / 1000).toFixed(digits)} s`;
    const view = part(kind === "check" ? "#outcomes" : "#advice");
    // Every search starts the worker afresh, and it forgets the last check.
    this.checked = undefined;
    part("#outcomes").replaceChildren();
    view.replaceChildren();
    this.editor.light([]);
    this.setRunning(true, kind);
    say("Searching…");
    const answer = await this.engine.ask({ kind, file, settings: chosen() }, ({ text }) => say(`${seconds(0)}. ${text}`));
    this.setRunning(false, kind);
    fill(view, answer);
    say("summary" in answer ? `${answer.summary} ${seconds(1)}.` : view.textContent);
    if (answer.kind === "checked") this.checked = question;
    if (answer.kind === "advised" && answer.text !== null) {
      if (this.editor.text === file.text) this.editor.revise(answer.text);
      else say("The source changed during the search, so the advice was not applied.");
    }
  }

  /** The focus moves between a search's button and Stop, since a button that is disabled would lose it. */
  private setRunning(isRunning: boolean, kind: Search): void {
    const hadFocus = part("#actions").contains(document.activeElement);
    this.isRunning = isRunning;
    for (const search of SEARCHES) part<HTMLButtonElement>(`#${search}`).disabled = isRunning;
    part<HTMLButtonElement>("#stop").disabled = !isRunning;
    if (hadFocus) part(isRunning ? "#stop" : `#${kind}`).focus();
  }

  /** An empty topic closes the explanation. */
  async explain(topic: string): Promise<void> {
    this.topic = topic;
    explanation.replaceChildren();
    if (!topic) return dialog.close();
    explanation.append(make("p", { className: "headline" }, "Explaining…"));
    dialog.showModal();
    const answer = await this.engine.ask({ kind: "explain", topic });
    if (this.topic === topic) fill(explanation, answer);
  }
}
