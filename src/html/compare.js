"use strict";

/** @type {HTMLButtonElement[]} */
const buttons = [...document.querySelectorAll("nav button")];

/** Shows one column's assembly. @param {HTMLButtonElement} chosen */
function choose(chosen) {
  for (const button of buttons) button.setAttribute("aria-pressed", String(button === chosen));
  for (const code of document.querySelectorAll(".code")) code.hidden = code.dataset.column !== chosen.value;
}

/** Marks a source line wherever it appears in its method. @param {MouseEvent} event */
function light(event) {
  const part = event.target.closest("[data-line]");
  if (!part) return;
  for (const old of document.querySelectorAll(".lit")) old.classList.remove("lit");
  const method = part.closest("details");
  for (const same of method.querySelectorAll(`[data-line="${part.dataset.line}"]`)) same.classList.add("lit");
  const first = method.querySelector(".code:not([hidden]) .lit");
  if (first && !part.closest(".code")) first.parentElement.scrollTop = first.offsetTop - 40;
}

for (const button of buttons) button.addEventListener("click", () => choose(button));
document.addEventListener("mouseover", light);
document.addEventListener("click", light);
document.querySelector("nav input").addEventListener("input", (event) => {
  const wanted = event.target.value.toLowerCase();
  for (const name of document.querySelectorAll("summary")) {
    name.parentElement.hidden = !name.textContent.toLowerCase().includes(wanted);
  }
});
