// Keeps the page's state after the `#` of its address, which a browser sends to no server.

import type { Settings } from "./protocol";

export interface State extends Settings {
  text: string;
  view: string;
  /** The explanation that is open, or empty. */
  topic: string;
}

/** A short link must not unpack into more text than a tab can hold. */
const MOST_BYTES = 1 << 20;

async function pack(text: string): Promise<string> {
  const packed = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate-raw"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function unpack(packed: string): Promise<string> {
  const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (it) => it.charCodeAt(0));
  let length = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      if ((length += chunk.length) > MOST_BYTES) throw new RangeError("too long");
      output.enqueue(chunk);
    },
  });
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw")).pipeThrough(limit)).text();
}

export async function toHash({ text, targets, models, strategy, keepsGoing, view, topic }: State): Promise<string> {
  const fields = { targets: targets.join("."), models: models.join("."), strategy, view, topic };
  return `#${new URLSearchParams({ ...fields, ...(keepsGoing && { "keep-going": "" }), source: await pack(text) })}`;
}

/** What the hash says. It throws if the source is damaged. */
export async function fromHash(hash: string): Promise<Partial<State>> {
  const fields = new URLSearchParams(hash.slice(1));
  const field = (name: string): string | undefined => fields.get(name) ?? undefined;
  const source = field("source");
  return {
    text: source === undefined ? undefined : await unpack(source),
    targets: field("targets")?.split("."),
    models: field("models")?.split("."),
    strategy: field("strategy"),
    keepsGoing: fields.has("keep-going"),
    view: field("view"),
    topic: field("topic"),
  };
}
