// A round as the referee enters it: the fields that the server's form reads, and what they add up to.

import { discValue } from "./geometry.js";
import { SIDES } from "./page.js";
import { award } from "./provisional.js";

/** @typedef {Record<string, any>} Entry */
/** @typedef {import("./page.js").Side} Side */

export const MODES = ["board", "counts", "totals", "points"];
const ZONES = { fifteens: 15, tens: 10, fives: 5 };
const PER_SIDE = ["twenties", ...Object.keys(ZONES), "total", "discs", "covered"];
/** @type {Record<string, import("./page.js").Pair>} */
const POINTS = { a: { a: 2, b: 0 }, tie: { a: 1, b: 1 }, b: { a: 0, b: 2 } };

/** @param {Entry} entry @param {string} name @param {Side} side */
const count = (entry, name, side) => Number(entry[`${name}_${side}`]) || 0;

/** @param {Entry} entry @param {Side} side @returns {import("./page.js").Point[]} */
export const discsOf = (entry, side) => entry[`discs_${side}`] ?? [];

/** @param {Entry} entry @param {Side} side */
function total(entry, side) {
  if (entry.mode === "totals") return count(entry, "total", side);
  const values =
    entry.mode === "board"
      ? discsOf(entry, side).map(discValue)
      : Object.entries(ZONES).map(([name, value]) => value * count(entry, name, side));
  return values.reduce((sum, value) => sum + value, 20 * count(entry, "twenties", side));
}

/** @param {Entry} entry */
const totals = (entry) => ({ a: total(entry, "a"), b: total(entry, "b") });

/** How many of a side's discs the entry accounts for. @param {Entry} entry @param {Side} side */
export function discsUsed(entry, side) {
  const names = entry.mode === "counts" ? ["twenties", ...Object.keys(ZONES)] : ["twenties"];
  const placed = entry.mode === "board" ? discsOf(entry, side).length : 0;
  return names.reduce((sum, name) => sum + count(entry, name, side), placed);
}

/** Null where they were not counted. @param {Entry} entry */
export function twentiesOf(entry) {
  const none = entry.uncounted && ["totals", "points"].includes(entry.mode) ? null : 0;
  return { a: count(entry, "twenties", "a") || none, b: count(entry, "twenties", "b") || none };
}

/** Without what is left over from other modes. @param {Entry} entry @returns {Entry} */
export function fieldsOf(entry) {
  const own = { board: ["discs"], counts: Object.keys(ZONES), totals: ["total"] }[entry.mode] ?? [];
  const bySide = ["twenties", ...own].flatMap((name) => SIDES.map((side) => `${name}_${side}`));
  const names = ["mode", "starter", "uncounted", ...bySide, ...(own.length ? [] : ["won"])];
  if (entry.mode === "board") names.push("photo");
  return Object.fromEntries(
    names.flatMap((name) => (entry[name] == null ? [] : [[name, entry[name]]])),
  );
}

/** @param {Entry} entry @param {string} side */
export function addTwenty(entry, side) {
  entry[`twenties_${side}`] = (Number(entry[`twenties_${side}`]) || 0) + 1;
}

/** @param {Entry} entry */
export function isBlank(entry) {
  if (entry.mode === "points" && entry.won) return false;
  // A photo of an empty board still belongs to its round.
  if (entry.mode === "board" && (entry.photo || entry.review)) return false;
  const hasTotal = (/** @type {Side} */ side) => entry.mode === "totals" && entry[`total_${side}`];
  return !SIDES.some((side) => discsUsed(entry, side) || hasTotal(side));
}

/** @param {Entry} entry @param {import("./provisional.js").Format} format */
export function awardOf(entry, format) {
  return entry.mode === "points"
    ? (POINTS[entry.won] ?? { a: 0, b: 0 })
    : award(totals(entry), format);
}

/** The totals, or the points if only a winner is given.
 * @param {Entry} entry @param {import("./provisional.js").Format} format */
export const scoreOf = (entry, format) =>
  entry.mode === "points" ? awardOf(entry, format) : totals(entry);

/** The sum as a person would check it. @param {Entry} entry @param {import("./provisional.js").Format} format */
export function sumOf(entry, format) {
  const { a, b } = scoreOf(entry, format);
  if (format.kind !== "classic") return `${a} – ${b}`;
  return `${Math.max(a, b)} − ${Math.min(a, b)} = ${Math.abs(a - b)}`;
}

/** Whether a mode has more of the round than its twenties. @param {Entry} entry @param {string} mode */
export const holds = (entry, mode) => !isBlank({ ...entry, mode, twenties_a: 0, twenties_b: 0 });

/** Whether no mode has anything, in view or not. @param {Entry} entry */
export const isEmpty = (entry) => MODES.every((mode) => isBlank({ ...entry, mode }));

/** Whether it shows figures that were worked out from another mode's. @param {Entry} entry */
export const isCarriedOver = (entry) => SIDES.some((side) => entry[`covered_${side}`]);

/** Only what the referee entered: figures that were carried over give way to those that they cover.
 * @param {Entry} entry @returns {Entry} */
export function asEntered(entry) {
  /** @type {Entry} */
  const own = { ...entry, covered_a: undefined, covered_b: undefined };
  for (const side of SIDES) {
    for (const [name, figure] of Object.entries(entry[`covered_${side}`] ?? {}))
      own[`${name}_${side}`] = figure;
  }
  return own;
}

/** The same round in another mode, carrying over as much as that mode can hold.
 * @param {Entry} shown @param {string} mode @returns {Entry} */
export function inMode(shown, mode) {
  const entry = asEntered(shown);
  /** @type {Entry} */
  const next = { ...entry, mode };
  if (isBlank(entry) || entry.mode === "points" || entry.mode === mode) return next;
  // Twenties are on every tab, and alone they are no reason to cover another's figures.
  if (!holds(entry, entry.mode) && holds(entry, mode)) return next;
  /** @param {string} name @param {Side} side @param {number} figure */
  const carry = (name, side, figure) => {
    const covered = `covered_${side}`;
    next[covered] = { ...next[covered], [name]: entry[`${name}_${side}`] ?? "" };
    next[`${name}_${side}`] = figure || "";
  };
  for (const side of SIDES) {
    if (mode === "totals") carry("total", side, total(entry, side));
    if (mode !== "counts" || entry.mode !== "board" || !holds(entry, "board")) continue;
    for (const [name, value] of Object.entries(ZONES))
      carry(name, side, discsOf(entry, side).filter((at) => discValue(at) === value).length);
  }
  return next;
}

/** @param {Entry} entry @returns {Entry} */
export function swapped(entry) {
  /** @type {Entry} */
  const next = { ...entry, won: entry.won === "a" ? "b" : entry.won === "b" ? "a" : entry.won };
  for (const name of PER_SIDE) {
    [next[`${name}_a`], next[`${name}_b`]] = [entry[`${name}_b`], entry[`${name}_a`]];
  }
  return next;
}
