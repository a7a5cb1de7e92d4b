// @ts-check
// What a photo puts into an entry, and what the referee has still to check. Only `entry.photo`, the
// name of the picture, goes to the server with the round. `entry.review` stays on this device.

import { addTwenty, discsOf, inMode, swapped } from "./entry.js";
import { other, SIDES } from "./page.js";

/** @typedef {import("./entry.js").Entry} Entry */
/** @typedef {import("./page.js").Point} Point */
/** @typedef {import("./page.js").Side} Side */

/**
 * @typedef {{place: Point, light: boolean, near_a_line: boolean, doubtful: boolean}} FoundDisc
 * @typedef {object} Count as web/referee/photos.py answers it
 * @property {FoundDisc[]} discs
 * @property {FoundDisc | null} in_hole
 * @property {boolean} one_colour
 * @property {string | null} photo
 */

/**
 * @typedef {object} Review
 * @property {Side} lightSide the one that was given the light discs
 * @property {Record<string, string>} marks by place, so that a disc loses its mark when it is moved
 * @property {boolean} [asksSide]
 * @property {boolean} [isNamed] the referee said whose the discs are, so they stay with that side
 * @property {boolean} [isOutOfStep] the colours were swapped after the round was saved, so its discs
 *   stay until the two agree again
 * @property {boolean} [asksTwenties] the discs changed sides, and the twenties may or may not belong with them
 * @property {Hole} [hole]
 */

/**
 * @typedef {object} Hole What looks like a disc in the hole.
 * @property {Point} place
 * @property {Side | null} side by its colour, if that is clear
 * @property {"twenty" | "fifteen" | "nothing"} [is] the referee's answer
 * @property {boolean} [isSettled]
 */

/** The twenties stay. @param {Entry} entry @param {Count} count @param {Side} lightSide */
export function takeCount(entry, { discs, in_hole: inHole, one_colour: isAlike, photo }, lightSide) {
  const sideOf = (/** @type {FoundDisc} */ disc) => (disc.light ? lightSide : other(lightSide));
  for (const side of SIDES)
    entry[`discs_${side}`] = discs.filter((disc) => sideOf(disc) === side).map((d) => d.place);
  const marked = discs.filter((disc) => disc.doubtful || disc.near_a_line);
  const isClear = discs.length && !isAlike && !inHole?.doubtful;
  /** @type {Review} */
  const review = {
    lightSide,
    marks: Object.fromEntries(marked.map((d) => [d.place, d.doubtful ? "doubtful" : "close"])),
    asksSide: isAlike && discs.length > 0,
    asksTwenties: entry.review?.asksTwenties,
    hole: inHole ? { side: isClear ? sideOf(inHole) : null, place: inHole.place } : undefined,
  };
  Object.assign(entry, { mode: "board", photo, review });
}

/**
 * A photo's discs belong to whoever has their colour. So they change sides with the colours,
 * whether by a tap here, by its undo, or on another device.
 * @param {import("./draft.js").Draft} draft @param {Side} lightSide
 */
export function followColours(draft, lightSide) {
  const { entry, selected, editedIn } = draft;
  const { review, mode } = entry;
  if (review?.lightSide === lightSide) delete review.isOutOfStep;
  if (!review || review.isNamed || review.isOutOfStep || review.lightSide === lightSide) return;
  if (selected) draft.selected = (selected[0] === "a" ? "b" : "a") + selected.slice(1);
  const { hole } = review;
  // What was entered on another tab is the referee's own, and stays.
  [entry.discs_a, entry.discs_b] = [entry.discs_b, entry.discs_a];
  if (hole?.side) hole.side = other(hole.side);
  review.lightSide = lightSide;
  if (hole?.is === "twenty" && hole.side) takeTwenty(entry, hole.side);
  Object.assign(entry, inMode({ ...entry, mode: editedIn ?? mode }, mode));
  review.asksTwenties = leadInTwenties(entry) !== 0;
}

/** From the other side, unless it has been removed there. @param {Entry} entry @param {Side} side */
function takeTwenty(entry, side) {
  const theirs = `twenties_${other(side)}`;
  if (!Number(entry[theirs])) return;
  entry[theirs] -= 1;
  addTwenty(entry, side);
}

/** Everything changes sides. @param {Entry} entry @param {boolean} withColours */
export function swapSides(entry, withColours) {
  Object.assign(entry, swapped(entry));
  const { review } = entry;
  if (!review) return;
  if (withColours) review.lightSide = other(review.lightSide);
  if (review.hole?.side) review.hole.side = other(review.hole.side);
  review.asksTwenties = leadInTwenties(entry) !== 0;
}

/** Side a's, without one that the photo shows, which goes by its colour. @param {Entry} entry */
function leadInTwenties(entry) {
  const { hole } = entry.review;
  const [a, b] = SIDES.map((side) => {
    const shown = hole?.is === "twenty" && hole.side === side ? 1 : 0;
    return Math.max((Number(entry[`twenties_${side}`]) || 0) - shown, 0);
  });
  return a - b;
}

/** @param {Entry} entry */
function swapTwenties(entry) {
  const lead = leadInTwenties(entry);
  entry.twenties_a = (Number(entry.twenties_a) || 0) - lead;
  entry.twenties_b = (Number(entry.twenties_b) || 0) + lead;
}

/** @param {Entry} entry @param {Point} place @returns {string} */
export const markOf = (entry, place) => entry.review?.marks[String(place)] ?? "";

/** What must be answered before the round is saved. @param {Entry} entry */
export function openQuestion({ review }) {
  if (review?.asksSide) return "side";
  if (review?.asksTwenties) return "twenties";
  if (!review?.hole || review.hole.isSettled) return null;
  return review.hole.is ? "hole-side" : "hole";
}

/** Who has the light discs if these, which are all alike, are this side's. It rests on a guess at
 * their colour. @param {Entry} entry @param {Side} side @returns {Side} */
export function lightSideIf(entry, side) {
  const { lightSide } = entry.review;
  const areOthers = discsOf(entry, side).length < discsOf(entry, other(side)).length;
  return areOthers ? other(lightSide) : lightSide;
}

/** For discs that are all alike. @param {Entry} entry @param {Side} side */
export function answerSide(entry, side) {
  const lightSide = lightSideIf(entry, side);
  if (lightSide !== entry.review.lightSide)
    [entry.discs_a, entry.discs_b] = [entry.discs_b, entry.discs_a];
  Object.assign(entry.review, { lightSide, asksSide: false, isNamed: true });
}

/** @param {Entry} entry @param {boolean} areSwapped */
export function answerTwenties(entry, areSwapped) {
  if (areSwapped) swapTwenties(entry);
  entry.review.asksTwenties = false;
}

/** A twenty put in the hole answers for a disc that the photo shows there, if that is clearly the
 * same side's. @param {Entry} entry @param {Side} side */
export function sinkTwenty(entry, side) {
  addTwenty(entry, side);
  /** @type {Hole | undefined} */
  const hole = entry.review?.hole;
  if (hole && !hole.isSettled && hole.is !== "fifteen" && hole.side === side)
    Object.assign(hole, { is: "twenty", isSettled: true });
}

/** @param {Entry} entry @param {{is?: Hole["is"], side?: Side}} answer what it is, or then whose */
export function answerHole(entry, answer) {
  /** @type {Hole} */
  const hole = entry.review.hole;
  const side = answer.side ?? hole.side;
  hole.is ??= answer.is;
  hole.isSettled = hole.is === "nothing" || Boolean(side);
  if (!side) return;
  if (hole.is === "twenty") addTwenty(entry, side);
  if (hole.is === "fifteen") entry[`discs_${side}`] = [...discsOf(entry, side), hole.place];
}
