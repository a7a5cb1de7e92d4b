// @ts-check
// What a photo puts into an entry, and what the referee has still to check. Only `entry.photo`, the
// name of the picture, goes to the server with the round. `entry.review` stays on this device.

import { addTwenty, discsOf } from "./entry.js";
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
 * @property {boolean} asksSide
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
  const { entry, selected } = draft;
  if (!entry.review || entry.review.lightSide === lightSide) return;
  entry.review.lightSide = lightSide;
  if (selected) draft.selected = (selected[0] === "a" ? "b" : "a") + selected.slice(1);
  changeSides(entry);
}

/** @param {Entry} entry */
function changeSides(entry) {
  [entry.discs_a, entry.discs_b] = [entry.discs_b, entry.discs_a];
  const { hole } = entry.review;
  if (!hole?.side) return;
  if (hole.is === "twenty" && entry[`twenties_${hole.side}`] > 0) {
    entry[`twenties_${hole.side}`] -= 1;
    addTwenty(entry, other(hole.side));
  }
  hole.side = other(hole.side);
}

/** @param {Entry} entry @param {Point} place @returns {string} */
export const markOf = (entry, place) => entry.review?.marks[String(place)] ?? "";

/** What must be answered before the round is saved. @param {Entry} entry */
export function openQuestion({ review }) {
  if (review?.asksSide) return "side";
  if (!review?.hole || review.hole.isSettled) return null;
  return review.hole.is ? "hole-side" : "hole";
}

/** For discs that are all alike. It says nothing of who has which colour.
 * @param {Entry} entry @param {Side} side */
export function answerSide(entry, side) {
  if (discsOf(entry, side).length < discsOf(entry, other(side)).length) changeSides(entry);
  entry.review.asksSide = false;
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
