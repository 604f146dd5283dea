// CodeMirror, set up for Java and coloured as the reports are.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { java } from "@codemirror/lang-java";
import { HighlightStyle, bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

import type { File, Problem } from "./protocol";

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.modifier], color: "var(--strong)" },
  { tag: [tags.string, tags.character, tags.number, tags.bool, tags.null], color: "var(--good)" },
  { tag: tags.comment, color: "var(--faint)" },
  { tag: tags.annotation, color: "var(--warn)" },
]);

/** Gives these lines, by number, the colour of a mark. */
const light = StateEffect.define<number[]>();

const litLines = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(lit, { effects, docChanged, newDoc }) {
    const lines = effects.find((effect) => effect.is(light))?.value;
    if (!lines) return docChanged ? Decoration.none : lit;
    const known = lines.filter((line) => line >= 1 && line <= newDoc.lines);
    return Decoration.set(known.map((line) => Decoration.line({ class: "lit" }).range(newDoc.line(line).from)), true);
  },
  provide: (field) => EditorView.decorations.from(field),
});

export interface Listener {
  onEdit(): void;
  onCursor(line: number): void;
  onCheck(): void;
}

export class Editor {
  private readonly view: EditorView;

  constructor(parent: HTMLElement, listener: Listener) {
    const check = { key: "Mod-Enter", run: () => (listener.onCheck(), true) };
    this.view = new EditorView({
      parent,
      extensions: [
        [lineNumbers(), lintGutter(), highlightActiveLine(), litLines, syntaxHighlighting(colours)],
        [java(), indentUnit.of("    "), indentOnInput(), bracketMatching(), closeBrackets(), history()],
        // Tab is left to the browser, so that the keyboard can leave the editor.
        keymap.of([check, ...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
        EditorView.contentAttributes.of({ "aria-label": "Java source" }),
        EditorView.updateListener.of((update) => {
          if (update.docChanged) listener.onEdit();
          if (update.selectionSet) listener.onCursor(this.line);
        }),
      ],
    });
    // Arrow keys move the cursor here, and do not step the machine.
    parent.addEventListener("keydown", (event) => event.stopPropagation());
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Named after its public class or else its first, as javac would have it. */
  get file(): File {
    const text = this.text;
    const declared = (start: string): string | undefined =>
      new RegExp(`^${start}(?:[a-z-]+ +)*?(?:class|interface|enum|record) +([\\p{L}\\p{N}_$]+)`, "mu").exec(text)?.[1];
    return { name: `${declared("public +") ?? declared("") ?? "Main"}.java`, text };
  }

  get line(): number {
    return this.view.state.doc.lineAt(this.view.state.selection.main.head).number;
  }

  /** Undo brings the old text back in one step. */
  replace(text: string): void {
    const changes = { from: 0, to: this.view.state.doc.length, insert: text };
    this.view.dispatch({ changes, selection: { anchor: 0 }, annotations: isolateHistory.of("full"), scrollIntoView: true });
  }

  /** Replaces the text, and shows the lines that are new. */
  revise(text: string): void {
    const old = this.text.split("\n");
    const lines = text.split("\n").flatMap((line, index) => {
      const place = old.indexOf(line);
      return place < 0 ? [index + 1] : (old.splice(place, 1), []);
    });
    this.replace(text);
    if (lines.length > 0) this.goTo(lines[0]);
    this.light(lines);
  }

  light(lines: number[]): void {
    this.view.dispatch({ effects: light.of(lines) });
  }

  goTo(line: number): void {
    const { doc } = this.view.state;
    this.select(doc.line(Math.min(line, doc.lines)).from);
  }

  select(offset: number): void {
    const anchor = Math.min(offset, this.view.state.doc.length);
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { yMargin: 60 }) });
  }

  focus(): void {
    this.view.focus();
  }

  /** The problems must be those of the present text. */
  mark(problems: Problem[]): void {
    const diagnostics = problems.map(({ from, to, message }) => ({ from, to, message, severity: "error" as const }));
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }
}
