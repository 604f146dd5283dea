
/** @type {HTMLButtonElement[]} */
const buttons = [...document.querySelectorAll("nav button")];
/** @type {HTMLInputElement} */
const search = document.querySelector("nav input");
/** @type {HTMLDetailsElement[]} */
const methods = [...document.querySelectorAll(".method")];

/** Shows one column's assembly. @param {HTMLButtonElement} chosen */
function choose(chosen) {
  for (const button of buttons) button.setAttribute("aria-pressed", String(button === chosen));
  for (const code of document.querySelectorAll(".code")) code.hidden = code.dataset.column !== chosen.value;
  if (pinned) light(pinned);
}

/** Leaves only the methods whose names have every word of the search. */
function filter() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  for (const method of methods) {
    const name = method.firstChild.textContent.toLowerCase();
    method.hidden = !words.every((word) => name.includes(word));
  }
  const found = methods.filter((method) => !method.hidden).length;
  const answer = found === 0 ? "No method matches." : `${found} of ${methods.length}`;
  document.querySelector("nav output").value = words.length > 0 ? answer : "";
  document.querySelector(".overview").hidden = words.length > 0;
}

/** Opens the method that the address names. */
function follow() {
  const method = methods.find((it) => `#${it.id}` === location.hash);
  if (!method) return;
  search.value = "";
  filter();
  method.open = true;
  method.scrollIntoView();
  method.firstChild.focus();
}

for (const button of buttons) button.addEventListener("click", () => choose(button));
search.addEventListener("input", filter);
addEventListener("popstate", follow);
follow();
