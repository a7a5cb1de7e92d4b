// @ts-check
/**
 * What htmx leaves to the page when a small action is sent (see web/in_place.py): showing failures,
 * opening the dialog that asks for consent, and keeping the person's place.
 */

// Milliseconds. Only good news goes away by itself.
const SUCCESS_SHOWN = 8_000;
const DOUBLE_TAP = 600;

const answer = /** @type {HTMLElement} */ (document.getElementById("answer"));

/** The ids of the button that was pressed and of all around it, the nearest first. @type {string[]} */
let place = [];
/** How far down the window each of them was, just before the swap. @type {Map<string, number>} */
let tops = new Map();

/**
 * @param {string} name
 * @param {(detail: any) => void} listener
 */
function onAction(name, listener) {
  document.addEventListener(`htmx:${name}`, (event) => {
    const { detail } = /** @type {CustomEvent} */ (event);
    if (detail.target === answer) listener(detail);
  });
}

/** @param {string} id of a template */
function showFailure(id) {
  const template = /** @type {HTMLTemplateElement} */ (document.getElementById(id));
  answer.replaceChildren(template.content.cloneNode(true));
  keepFocus();
}

function stillThere() {
  return place.flatMap((id) => document.getElementById(id) ?? []);
}

/** If the button has gone, focus goes to the nearest thing that held it. */
function keepFocus() {
  for (const element of stillThere()) {
    if (document.activeElement !== document.body) return;
    if (element.tabIndex < 0) element.tabIndex = -1;
    element.focus({ preventScroll: true });
  }
}

/** A row that is added above must not push another row's button under the finger. */
function keepScroll() {
  const [nearest] = stillThere();
  const top = nearest && tops.get(nearest.id);
  if (top !== undefined) scrollBy(0, nearest.getBoundingClientRect().top - top);
  tops.clear();
}

/** @type {MouseEvent | undefined} */
let lastClick;
document.addEventListener("click", (event) => {
  lastClick = event;
}, true);

/** The second half of a double tap must not land on the button that the answer puts there. */
function shieldTheSpot() {
  // A click that came from the keyboard has no count, and no spot.
  if (!lastClick?.detail) return;
  const shield = Object.assign(document.createElement("div"), { className: "shield" });
  Object.assign(shield.style, { left: `${lastClick.clientX}px`, top: `${lastClick.clientY}px` });
  document.body.append(shield);
  setTimeout(() => shield.remove(), DOUBLE_TAP);
  lastClick = undefined;
}

// The server takes the same request twice as one, so a press after an answer must differ.
let answersHad = 0;
onAction("configRequest", ({ parameters }) => {
  parameters.answers_had = answersHad;
});

onAction("beforeRequest", (/** @type {{elt: HTMLElement}} */ { elt }) => {
  shieldTheSpot();
  if (answer.contains(elt)) return;
  answer.replaceChildren();
  // In the other half of the window, so that it does not cover the button.
  answer.classList.toggle("high", elt.getBoundingClientRect().top > innerHeight / 2);
  // After Enter in a field, since a live part is not updated while one of its fields has focus.
  elt.focus({ preventScroll: true });
  place = [];
  for (let held = elt.closest("[id]"); held; held = held.parentElement?.closest("[id]") ?? null) {
    place.push(held.id);
  }
});

onAction("beforeSwap", (detail) => {
  tops = new Map(stillThere().map((element) => [element.id, element.getBoundingClientRect().top]));
  if (!detail.isError) return;
  if (detail.xhr.getResponseHeader("HX-Reswap")) detail.shouldSwap = true;
  else showFailure("bad-answer");
});

onAction("afterSwap", () => {
  answersHad += 1;
  keepScroll();
  const dialog = answer.querySelector("dialog");
  if (dialog && !dialog.open) {
    dialog.showModal();
    // It opens above any shield.
    dialog.style.pointerEvents = "none";
    setTimeout(() => dialog.style.removeProperty("pointer-events"), DOUBLE_TAP);
  }
  keepFocus();
  for (const notice of answer.querySelectorAll(".success")) {
    setTimeout(() => notice.remove(), SUCCESS_SHOWN);
  }
});

onAction("sendError", () => showFailure("no-answer"));
onAction("timeout", () => showFailure("no-answer"));

answer.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element && target.matches("[data-dismiss]"))) return;
  target.closest(".notice")?.remove();
  keepFocus();
});
// On the desk it is the stream that takes a button away, before or after the answer.
document.addEventListener("live:updated", keepFocus);
document.addEventListener("pointerdown", ({ target }) => {
  if (!(target instanceof Node && answer.contains(target))) place = [];
});
