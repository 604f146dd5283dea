// The controls that choose CPUs, models and a strategy.

import { make, part, parts } from "./parts";
import type { Choices, Settings } from "./protocol";

const LISTS = ["targets", "models"] as const;

const boxes = (list: string): HTMLInputElement[] => parts(`#${list} input`);
const strategy = part<HTMLSelectElement>("#strategy");
const keepsGoing = part<HTMLInputElement>("#keep-going input");

export function offer(choices: Choices, onChange: () => void): void {
  for (const list of LISTS) {
    part(`#${list}`).append(...choices[list].map((value) => make("label", {}, make("input", { type: "checkbox", value }), value)));
    part(`#${list}`).onchange = onChange;
  }
  strategy.append(...choices.strategies.map((name) => new Option(name)));
  strategy.onchange = keepsGoing.onchange = onChange;
}

/** What a link lacks, or names wrongly, takes its default. */
export function choose(wanted: Partial<Settings>, choices: Choices): void {
  for (const list of LISTS) {
    const known = wanted[list]?.filter((name) => choices[list].includes(name));
    for (const box of boxes(list)) box.checked = (known?.length ? known : choices.defaults[list]).includes(box.value);
  }
  strategy.value = choices.strategies.find((name) => name === wanted.strategy) ?? choices.defaults.strategy;
  keepsGoing.checked = wanted.keepsGoing ?? choices.defaults.keepsGoing;
}

export function chosen(): Settings {
  const [targets, models] = LISTS.map((list) => boxes(list).flatMap((box) => (box.checked ? [box.value] : [])));
  return { targets, models, strategy: strategy.value, keepsGoing: keepsGoing.checked };
}
