// The parts of index.html.

export function part<T extends HTMLElement = HTMLElement>(selector: string): T {
  return document.querySelector<T>(selector)!;
}

export function parts<T extends HTMLElement = HTMLElement>(selector: string): T[] {
  return [...document.querySelectorAll<T>(selector)];
}

export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** The status line. */
export function say(text: string): void {
  part("#status").textContent = text;
}

/** jfence words its errors for a terminal, where they follow "error: ". */
export function sentence(text: string): string {
  return (text.startsWith("jfence") ? text : text.charAt(0).toUpperCase() + text.slice(1)).replace(/\.?$/, ".");
}
