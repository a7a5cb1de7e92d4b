/** Keys for typing in cards: arrows move up and down a column, and "/" goes to the search. */

const COLUMNS = 4;
const STEPS = new Map([["ArrowDown", COLUMNS], ["ArrowUp", -COLUMNS]]);

const cells = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll(".paper-card td input")]);
const search = /** @type {HTMLInputElement} */ (document.querySelector(".match-search input"));

/** @param {HTMLInputElement | undefined} field */
function goTo(field) {
  field?.focus();
  field?.select();
}

document.addEventListener("keydown", (event) => {
  const at = cells.findIndex((cell) => cell === event.target);
  const step = STEPS.get(event.key);
  if (step && at >= 0) {
    event.preventDefault();
    goTo(cells[at + step]);
  } else if (event.key === "/" && !search.form?.contains(document.activeElement)) {
    event.preventDefault();
    goTo(search);
  }
});

// The cell beside it may be the wrong one, and typing would replace what is selected.
const isRefused = document.querySelector(".paper-card .errorlist.nonfield");
if (!isRefused) goTo(cells.find((cell) => cell.autofocus) ?? search);
