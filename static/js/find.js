// Narrows the list of entrants as a name is typed. Without it, the form does the same.

import { isFound } from "./searching.js";

const field = /** @type {HTMLInputElement} */ (document.getElementById("name"));
const nobody = /** @type {HTMLElement} */ (document.getElementById("nobody"));
const entrants = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-key]")]);

field.addEventListener("input", () => {
  for (const entrant of entrants) entrant.hidden = !isFound(field.value, entrant.dataset.key ?? "");
  nobody.hidden = entrants.some((entrant) => !entrant.hidden);
});
