"use strict";

// The address says which explanation is open, so that it can be linked to, and Back closes it.

/** The button that opened the explanation, to go back to. @type {HTMLButtonElement | undefined} */
let opener;

/** Opens the explanation that the address names, and closes the others. */
function follow() {
  const id = location.hash.slice(1);
  for (const button of document.querySelectorAll("[aria-controls]")) {
    button.setAttribute("aria-pressed", String(button.getAttribute("aria-controls") === id));
  }
  for (const explanation of document.querySelectorAll("article .explanation")) explanation.hidden = explanation.id !== id;
  const open = document.querySelector("article .explanation:not([hidden])");
  open?.scrollIntoView({ block: "nearest" });
  (open ?? opener)?.focus({ preventScroll: open !== null });
}

/** @param {string} id of an explanation, or empty for none */
function show(id) {
  history.pushState(null, "", id ? `#${id}` : location.pathname + location.search);
  follow();
}

/**
 * Shows a later or an earlier state of the machine, and lights its step in the graph.
 * @param {HTMLElement} explanation
 * @param {number} distance
 */
function move(explanation, distance) {
  /** @type {HTMLElement[]} */
  const frames = [...explanation.querySelectorAll(".frame")];
  const shown = frames[frames.findIndex((frame) => !frame.hidden) + distance];
  if (!shown) return;
  for (const frame of frames) frame.hidden = frame !== shown;
  for (const step of explanation.querySelectorAll(".step")) step.classList.toggle("lit", step.dataset.step === shown.dataset.step);
}

/** @param {Element} part */
function isOnScreen(part) {
  const { top, bottom } = part.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

document.addEventListener("click", (event) => {
  /** @type {HTMLButtonElement | null} */
  const button = event.target.closest("button");
  if (button?.dataset.move) {
    move(button.closest(".explanation"), Number(button.dataset.move));
  } else if (button?.getAttribute("aria-pressed") === "false") {
    opener = button;
    show(button.getAttribute("aria-controls"));
  } else if (button) {
    show("");
  }
});

document.addEventListener("keydown", (event) => {
  /** @type {HTMLElement | null} */
  const open = document.querySelector(".explanation:not([hidden])");
  const distance = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  // A graph that has the focus scrolls with the arrow keys.
  const isTaken = event.altKey || event.metaKey || event.target.matches?.(".scroll");
  if (event.key === "Escape" && open?.id) {
    show("");
  } else if (distance && !isTaken && open?.querySelector(".frame") && isOnScreen(open)) {
    move(open, distance);
    event.preventDefault();
  }
});

addEventListener("popstate", follow);
follow();
