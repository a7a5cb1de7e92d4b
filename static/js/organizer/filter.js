/** Narrows a list as a name is typed, whatever the case and accents. */

/** @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

const input = document.querySelector("[data-filter]");
if (input instanceof HTMLInputElement) {
  input.hidden = false;
  input.addEventListener("input", () => {
    const wanted = plain(input.value.trim());
    for (const row of document.querySelectorAll(input.dataset.filter ?? "")) {
      row.toggleAttribute("hidden", !plain(row.getAttribute("data-name") ?? "").includes(wanted));
    }
  });
  document.addEventListener("htmx:afterSettle", () => input.dispatchEvent(new Event("input")));
}
