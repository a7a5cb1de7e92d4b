// Previews what a disc is worth, from the server's own radii. Only the server's value counts.

import { sizes } from "./page.js";

/** @typedef {import("./page.js").Point} Point */

/** Each zone's value, and the distance from which a disc has lost it. @type {[number, number][]} */
const LIMITS = sizes.limits;
// A disc this many mm clear of a line may still have been meant to touch it.
const DOUBT = 14;

/** @param {Point} place */
export const distance = ([x, y]) => Math.round(Math.hypot(x, y) * 1e6) / 1e6;

/** @param {Point} place */
export const discValue = (place) => LIMITS.find(([, limit]) => distance(place) < limit)?.[0] ?? 0;

/** The line that a disc touches, by the value of the zone inside it. @param {Point} place */
export function touchedLine(place) {
  const mm = distance(place);
  return LIMITS.find(([, limit]) => mm >= limit && mm <= limit + 2 * sizes.reach)?.[0];
}

/** The nearest place with the other call, for a disc on or near a line.
 * @param {Point} place @returns {Point | null} */
export function otherCall(place) {
  const mm = distance(place);
  const near = LIMITS.find(([, limit]) => mm >= limit - DOUBT && mm <= limit + 2 * sizes.reach);
  if (!near) return null;
  const scale = (near[1] + (mm < near[1] ? 0.05 : -0.05)) / mm;
  return rounded([place[0] * scale, place[1] * scale]);
}

/** @param {Point} place @returns {Point} */
export const rounded = ([x, y]) => [Math.round(x * 100) / 100, Math.round(y * 100) / 100];
