"use strict";

// The pointer lights a source line wherever it appears in its method. A click or an arrow key pins it.

/**
 * Moves a mark to the line of `part`, or takes it away.
 * @param {"lit" | "pinned"} name
 * @param {HTMLElement | null} part
 */
function mark(name, part) {
  for (const old of document.querySelectorAll(`.method .${name}`)) old.classList.remove(name);
  const same = part?.closest(".method").querySelectorAll(`[data-line="${part.dataset.line}"]`) ?? [];
  for (const other of same) other.classList.add(name);
}

/** Also scrolls the other pane to the line. @param {HTMLElement | null} part */
function light(part) {
  mark("lit", part);
  for (const pane of part?.closest(".method").querySelectorAll(".steps, .code") ?? []) {
    const first = pane.querySelector(".lit");
    if (first && !pane.contains(part)) pane.scrollTop += first.getBoundingClientRect().top - pane.getBoundingClientRect().top - 60;
  }
  const detail = { line: part && Number(part.dataset.line), isPinned: part?.matches(".pinned") };
  document.dispatchEvent(new CustomEvent("line", { detail }));
}

/** The place in which the pinned line was chosen, since a line may have several. @type {HTMLElement | null} */
let pinned = null;

/** @param {HTMLElement | null} part */
function pin(part) {
  mark("pinned", (pinned = part));
  light(part);
}

document.addEventListener("mouseover", (event) => {
  const part = event.target.closest(".method [data-line]");
  if (part && !pinned?.checkVisibility()) light(part);
});

document.addEventListener("click", (event) => {
  const part = event.target.closest(".method [data-line]");
  if (part) pin(part.matches(".pinned") ? null : part);
});

document.addEventListener("keydown", (event) => {
  const distance = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (event.key === "Escape") pin(null);
  if (!distance || !event.target.matches?.(".steps")) return;
  const lines = [...event.target.querySelectorAll("tbody")];
  const next = lines[lines.includes(pinned) ? lines.indexOf(pinned) + distance : 0];
  if (!next) return;
  event.preventDefault();
  pin(next);
  const left = event.target.scrollLeft;
  next.scrollIntoView({ block: "nearest" });
  event.target.scrollLeft = left;
});
