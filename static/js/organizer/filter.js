/** Narrows a list as a name is typed, whatever the case and accents. */

import { isFound } from "../searching.js";

const input = document.querySelector("[data-filter]");
if (input instanceof HTMLInputElement) {
  input.hidden = false;
  input.addEventListener("input", () => {
    for (const row of document.querySelectorAll(input.dataset.filter ?? "")) {
      row.toggleAttribute("hidden", !isFound(input.value, row.getAttribute("data-name") ?? ""));
    }
  });
  document.addEventListener("htmx:afterSettle", () => input.dispatchEvent(new Event("input")));
  document.addEventListener("live:updated", () => input.value && input.dispatchEvent(new Event("input")));
}
