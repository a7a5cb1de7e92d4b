// Narrows the list of entrants as a name is typed. Without it, the form does the same.

const field = /** @type {HTMLInputElement} */ (document.getElementById("name"));
const nobody = /** @type {HTMLElement} */ (document.getElementById("nobody"));
const entrants = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-key]")]);

/**
 * Without case or accents. Going through upper case makes "ß" into "ss", as the server does.
 * @param {string} text
 */
function plain(text) {
  return text.toUpperCase().normalize("NFD").replace(/\p{M}/gu, "");
}

field.addEventListener("input", () => {
  const words = plain(field.value).split(/\s+/);
  for (const entrant of entrants) {
    const key = plain(entrant.dataset.key ?? "");
    entrant.hidden = !words.every((word) => key.includes(word));
  }
  nobody.hidden = entrants.some((entrant) => !entrant.hidden);
});
