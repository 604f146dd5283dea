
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

document.addEventListener("click", (event) => {
  /** @type {HTMLButtonElement | null} */
  const button = event.target.closest("[aria-controls], .close");
  if (button?.getAttribute("aria-pressed") === "false") {
    opener = button;
    show(button.getAttribute("aria-controls"));
  } else if (button) {
    show("");
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && document.querySelector(".explanation:not([hidden])")) show("");
});

addEventListener("popstate", follow);
follow();
