// The listing, which follows the editor as it changes, and is linked to it line by line.

import "../../src/html/listing.js";

import type { Editor } from "./editor";
import type { Engine } from "./engine";
import { make, part, parts, sentence } from "./parts";
import type { Problem } from "./protocol";
import { chosen } from "./settings";

const view = part("#barriers");

export class Barriers {
  private isListing = false;
  private isWanted = false;

  constructor(
    private readonly editor: Editor,
    private readonly engine: Engine,
  ) {
    // The reports' own script says which line the pointer or the arrow keys have chosen.
    document.addEventListener("line", (event) => {
      const { line, isPinned } = (event as CustomEvent<{ line: number | null; isPinned?: boolean }>).detail;
      if (line && isPinned) editor.goTo(line);
      editor.light(line ? [line] : []);
    });
  }

  /** Of the edits that come while the worker is busy, only the last is listed. */
  async update(): Promise<void> {
    this.isWanted = true;
    if (this.isListing) return;
    this.isListing = true;
    view.ariaBusy = "true";
    while (this.isWanted) {
      this.isWanted = false;
      const answer = await this.engine.ask({ kind: "list", file: this.editor.file, settings: chosen() });
      if (answer.kind === "markup") view.innerHTML = answer.html;
      if (this.isWanted) continue;
      const problems = answer.kind === "problems" ? answer.problems : [];
      const refusal = answer.kind === "refusal" ? [make("p", {}, sentence(answer.text))] : [];
      this.editor.mark(problems);
      part("#problems").replaceChildren(...problems.map((problem) => this.link(problem)), ...refusal);
      view.classList.toggle("outdated", answer.kind !== "markup");
      this.show(this.editor.line);
    }
    this.isListing = false;
    view.ariaBusy = "false";
  }

  /** Lights the steps of the cursor's line, and scrolls the view, but never the page, to them. */
  show(line: number): void {
    if (view.contains(document.activeElement)) return;
    for (const steps of parts("#barriers tbody[data-line]")) {
      steps.classList.toggle("lit", steps.dataset.line === String(line));
      steps.classList.remove("pinned");
    }
    const [room, first] = [view, view.querySelector(".lit")].map((it) => it?.getBoundingClientRect());
    if (room && first?.height && (first.top < room.top || first.bottom > room.bottom)) view.scrollTop += first.top - room.top - 60;
  }

  private link({ from, line, message }: Problem): HTMLElement {
    const onclick = (): void => {
      this.editor.select(from);
      this.editor.focus();
    };
    return make("button", { onclick }, `Line ${line}: ${message}`);
  }
}
