// What the page asks of jfence, and what it is told. `src/playground/protocol.rs` is the other side.

export interface File {
  name: string;
  text: string;
}

export interface Settings {
  targets: string[];
  models: string[];
  strategy: string;
  keepsGoing: boolean;
}

export type Search = "check" | "fix" | "relax";

export type Request =
  | { kind: "choices" }
  | { kind: "list" | Search; file: File; settings: Settings }
  | { kind: "explain"; topic: string };

/** Offsets count UTF-16 units, as the editor does. */
export interface Problem {
  from: number;
  to: number;
  line: number;
  message: string;
}

export interface Choices {
  targets: string[];
  models: string[];
  strategies: string[];
  defaults: Settings;
}

/** Any number of these come before the answer. */
export type News = { kind: "progress"; text: string };

/** Every `html` is made by the reports' own code, which escapes the user's text. */
export type Answer =
  | ({ kind: "choices" } & Choices)
  | { kind: "markup"; html: string }
  | { kind: "checked"; summary: string; html: string; report: unknown }
  | { kind: "advised"; summary: string; html: string; text: string | null }
  | { kind: "problems"; problems: Problem[] }
  | { kind: "refusal"; text: string };

/** A search goes on for as long as `leave`, the address of a blob, can be read. */
export interface Job {
  module: WebAssembly.Module;
  request: Request;
  leave: string;
}
