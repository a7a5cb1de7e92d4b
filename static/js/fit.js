// @ts-check
// On a screen that nobody can scroll, a name is never cut. Each `.fit` wraps, and then shrinks
// until it is within the height of the `.room` around it.

const STEP = 5;
const SMALLEST = 20;
// Below this percentage, a long word is broken rather than made smaller still.
const WHOLE_WORDS = 60;

/** @param {HTMLElement} text */
function overflows(text) {
  const room = /** @type {HTMLElement} */ (text.closest(".room"));
  return text.offsetHeight > room.clientHeight || text.scrollWidth > text.clientWidth;
}

export function fit() {
  const all = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".fit")]);
  let texts = all.filter((text) => text.offsetParent);
  // All are set and then all are measured, so that each step costs one layout.
  for (let size = 100; texts.length && size >= SMALLEST; size -= STEP) {
    for (const { style } of texts) {
      style.fontSize = `${size}%`;
      style.overflowWrap = size < WHOLE_WORDS ? "anywhere" : "normal";
    }
    texts = texts.filter(overflows);
  }
}

document.addEventListener("live:updated", fit);
addEventListener("resize", fit);
fit();
