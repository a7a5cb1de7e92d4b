// @ts-check
// A saved round does not say which discs of its photo were the light ones, so the device that took
// the photo keeps that until the result is confirmed.

import { discsOf } from "./entry.js";
import { leader, other, SIDES } from "./page.js";
import { keep, recall } from "./store.js";

/** @typedef {import("./proposal.js").Count} Count */

// Millimetres: half a disc, so a changed call is still the same disc.
const SAME_DISC = 16;

/** @param {{key: string}} match */
const keyOf = ({ key }) => `photo-colours:${key}`;

/** @param {{key: string}} match @param {Count} count */
export function noteColours(match, { photo, discs, one_colour: isAlike }) {
  if (!photo || isAlike) return;
  const found = discs.map(({ place, light }) => ({ place, light }));
  keep(keyOf(match), { ...recall(keyOf(match)), [photo]: found });
}

/** @param {{key: string}} match */
export const forgetColours = (match) => keep(keyOf(match), null);

/** Who has the light discs of a round's photo, if that is known.
 * @param {{key: string}} match @param {import("./entry.js").Entry | null} fields */
export function lightSideIn(match, fields) {
  /** @type {Count["discs"]} */
  const found = recall(keyOf(match))?.[fields?.photo] ?? [];
  const votes = { a: 0, b: 0 };
  for (const side of SIDES) {
    for (const [x, y] of discsOf(fields ?? {}, side)) {
      const disc = found.find(({ place }) => Math.hypot(place[0] - x, place[1] - y) < SAME_DISC);
      if (disc) votes[disc.light ? side : other(side)] += 1;
    }
  }
  return leader(votes);
}
