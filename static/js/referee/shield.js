// @ts-check
// A tap on a button changes what is under the finger. The second tap of a double tap would land on
// that, so for a moment it lands on a small transparent shield instead.

import "./last-tap.js";
import { one } from "./page.js";
import { recall } from "./store.js";

// Milliseconds. Devices take up to half a second between the taps for one gesture.
export const DOUBLE_TAP = 600;
// These are meant to be tapped again and again, so long as they stay where they are.
const REPEATED = "[data-act=count], [data-act=starter], [data-act=side], .modes > *";

const element = one("#shield");
let timer = 0;
/** @type {{x: number, y: number} | null} */
let lastTap = null;

/** Covers the place of the last tap. */
export function shield(milliseconds = DOUBLE_TAP) {
  if (!lastTap) return;
  Object.assign(element.style, { left: `${lastTap.x}px`, top: `${lastTap.y}px` });
  element.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(lower, milliseconds);
}

function lower() {
  element.hidden = true;
}

/** Whatever else the referee does next ends the gesture. @param {Event} event */
function forget(event) {
  if (event.target === element) return;
  lastTap = null;
  lower();
}

for (const sign of ["pointerdown", "keydown", "input"]) addEventListener(sign, forget, true);

addEventListener(
  "click",
  ({ target, detail, clientX, clientY }) => {
    const control = target instanceof Element && target.closest("button, a, #menu, #said");
    if (!control || !detail) return;
    lastTap = { x: clientX, y: clientY };
    if (!control.matches(REPEATED)) return shield();
    const { top } = control.getBoundingClientRect();
    const ifMoved = () => Math.abs(control.getBoundingClientRect().top - top) > 8 && shield();
    // The same click reaches this after the page has acted on it.
    addEventListener("click", ifMoved, { once: true });
  },
  true,
);

const before = recall("last-tap");
const since = Date.now() - before?.at;
if (since >= 0 && since < DOUBLE_TAP) {
  lastTap = before;
  shield(DOUBLE_TAP - since);
}
