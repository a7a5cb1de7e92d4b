// @ts-check
// A saved round does not say which discs of its photo were the light ones, so the device that took
// the photo keeps that until the result is confirmed.

import { discsOf } from "./entry.js";
import { leader, other, SIDES } from "./page.js";
import { keep, recall } from "./store.js";

/** @typedef {import("./proposal.js").Count} Count */
/** @typedef {import("./entry.js").Entry} Entry */
/** @typedef {import("./view.js").View} View */

// Millimetres: half a disc, so a changed call is still the same disc.
const SAME_DISC = 16;

/** @param {{key: string}} match */
const keyOf = ({ key }) => `photo-colours:${key}`;

/** @param {{key: string}} match @param {Count} count */
export function noteColours(match, { photo, discs, one_colour: isAlike }) {
  if (!photo) return;
  const found = discs.map(({ place, light }) => ({ place, light, isGuess: isAlike }));
  keep(keyOf(match), { ...recall(keyOf(match)), [photo]: found });
}

/** @param {{key: string}} match */
export const forgetColours = (match) => keep(keyOf(match), null);

/** @param {{key: string}} match @param {Entry | null} fields
 * @returns {{place: import("./page.js").Point, light: boolean, isGuess: boolean}[]} */
const foundIn = (match, fields) => recall(keyOf(match))?.[fields?.photo] ?? [];

/** The round that the match's colours rest on: the latest photo of both colours, or else the first
 * photo. @param {View} view @returns {Entry | null | undefined} its fields */
export function colourSource({ match, rounds }) {
  const photos = rounds.map(({ fields }) => fields).filter((fields) => fields?.photo);
  return photos.findLast((fields) => !foundIn(match, fields)[0]?.isGuess) ?? photos[0];
}

/** Who has the light discs of a round's photo, if that is known.
 * @param {View} view @param {Entry | null} fields */
export function lightSideIn(view, fields) {
  const found = foundIn(view.match, fields);
  if (found[0]?.isGuess && fields !== colourSource(view)) return null;
  const votes = { a: 0, b: 0 };
  for (const side of SIDES) {
    for (const [x, y] of discsOf(fields ?? {}, side)) {
      const disc = found.find(({ place }) => Math.hypot(place[0] - x, place[1] - y) < SAME_DISC);
      if (disc) votes[disc.light ? side : other(side)] += 1;
    }
  }
  return leader(votes);
}
