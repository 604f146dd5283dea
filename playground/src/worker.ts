// Runs jfence off the page's thread, one request at a time.

import type { Answer, Job, News } from "./protocol";

interface Exports {
  memory: WebAssembly.Memory;
  serve(length: number): void;
}

let jfence: Exports | undefined;
let question: Uint8Array;
let leave: string | undefined;
let answer: Answer | undefined;

/**
 * A busy worker hears no message, and shared memory needs headers that not every server sends. But the worker can
 * see that the page has revoked a blob.
 */
function canRead(address: string): boolean {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

const bytes = (address: number, length: number): Uint8Array => new Uint8Array(jfence!.memory.buffer, address >>> 0, length);

const page = {
  now: (): number => performance.now(),
  is_stopped: (): boolean => leave !== undefined && !canRead(leave),
  read: (address: number): void => bytes(address, question.length).set(question),
  tell(address: number, length: number): void {
    const told: News | Answer = JSON.parse(new TextDecoder().decode(bytes(address, length)));
    if (told.kind === "progress") postMessage(told);
    else answer = told;
  },
};

/** A dependency of the jar reader imports wasm-bindgen's glue, which nothing here calls. */
function imports(jfence: WebAssembly.Module): WebAssembly.Imports {
  const all: WebAssembly.Imports = { page };
  for (const { module, name } of WebAssembly.Module.imports(jfence)) {
    (all[module] ??= {})[name] ??= (): never => {
      throw new Error(`the browser has no ${name}`);
    };
  }
  return all;
}

function refusal(cause: unknown): Answer {
  return { kind: "refusal", text: `jfence stopped, most likely for lack of memory or stack (${cause}). Try the jfence command.` };
}

onmessage = async ({ data: job }: MessageEvent<Job>): Promise<void> => {
  // Only a new instance gives back the memory of the last search.
  if (["check", "fix", "relax"].includes(job.request.kind)) jfence = undefined;
  question = new TextEncoder().encode(JSON.stringify(job.request));
  leave = canRead(job.leave) ? job.leave : undefined;
  answer = undefined;
  try {
    jfence ??= (await WebAssembly.instantiate(job.module, imports(job.module))).exports as unknown as Exports;
    jfence.serve(question.length);
  } catch (cause) {
    // A panic has given its own answer. No state survives a trap.
    answer ??= refusal(cause);
    jfence = undefined;
  }
  postMessage(answer);
};
