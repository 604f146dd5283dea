"use strict";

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
  const button = event.target.closest("[data-move]");
  if (button) move(button.closest(".explanation"), Number(button.dataset.move));
});

document.addEventListener("keydown", (event) => {
  /** @type {HTMLElement | null} */
  const open = document.querySelector(".explanation:not([hidden])");
  const distance = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  // A graph that has the focus scrolls with the arrow keys.
  const isTaken = event.altKey || event.metaKey || event.target.matches?.(".scroll");
  if (distance && !isTaken && open?.querySelector(".frame") && isOnScreen(open)) {
    move(open, distance);
    event.preventDefault();
  }
});
