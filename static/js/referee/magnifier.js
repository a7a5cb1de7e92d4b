// @ts-check
// Shows, beside the finger, the part of the board that it hides.

import { one } from "./page.js";

const ZOOM = 2.5;
// Pixels from the finger to the middle of the glass.
const OFFSET = 105;

const glass = one("#magnifier");

/**
 * @param {import("./page.js").Point} place what to show, in mm
 * @param {import("./page.js").Point} finger in pixels
 * @param {number} mmPerPixel on the board itself
 */
export function magnify([x, y], [left, top], mmPerPixel) {
  glass.hidden = false;
  const radius = glass.offsetWidth / 2;
  const half = (radius * mmPerPixel) / ZOOM;
  const copy = one(".stage .board").cloneNode(true);
  copy.setAttribute("viewBox", `${x - half} ${y - half} ${2 * half} ${2 * half}`);
  glass.replaceChildren(copy);
  const hasRoomAbove = top > OFFSET + radius;
  const aside = hasRoomAbove ? 0 : left > innerWidth / 2 ? -OFFSET : OFFSET;
  glass.style.left = `${Math.min(Math.max(left + aside, radius), innerWidth - radius)}px`;
  glass.style.top = `${Math.max(top - OFFSET, radius)}px`;
}

export function putAway() {
  glass.hidden = true;
  glass.replaceChildren();
}
