"use strict";

/** The explanation that the arrow keys step through. @type {HTMLElement | null} */
let current = document.querySelector(".explanation:not([hidden])");

/** Opens the explanation that a button stands for, and closes its test's others. @param {HTMLButtonElement} chosen */
function open(chosen) {
  const test = chosen.closest("article");
  current = document.getElementById(chosen.getAttribute("aria-controls"));
  for (const button of test.querySelectorAll("[aria-controls]")) button.setAttribute("aria-pressed", String(button === chosen));
  for (const other of test.querySelectorAll(".explanation")) other.hidden = other !== current;
  current.scrollIntoView({ block: "nearest" });
}

/**
 * Shows a later or an earlier state of the machine, and lights its step in the graph.
 * @param {number} distance
 * @returns {boolean} whether there is a machine to step through
 */
function move(distance) {
  /** @type {HTMLElement[]} */
  const frames = [...(current?.querySelectorAll(".frame") ?? [])];
  const shown = frames[frames.findIndex((frame) => !frame.hidden) + distance];
  if (shown) {
    for (const frame of frames) frame.hidden = frame !== shown;
    for (const step of current.querySelectorAll(".step")) step.classList.toggle("lit", step.dataset.step === shown.dataset.step);
  }
  return frames.length > 0;
}

document.addEventListener("click", (event) => {
  /** @type {HTMLButtonElement | null} */
  const button = event.target.closest("button");
  current = event.target.closest(".explanation") ?? current;
  if (button?.dataset.move) move(Number(button.dataset.move));
  else if (button) open(button);
});

document.addEventListener("keydown", (event) => {
  const distance = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (distance && !event.altKey && !event.metaKey && move(distance)) event.preventDefault();
});
