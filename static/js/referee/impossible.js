// @ts-check
// Refuses on the device what the server would refuse, so that it cannot wait in the outbox behind a
// wifi drop: rules/entries.py and rules/twenties.py. A test puts the same rounds to both.

import { awardOf, discsUsed, fieldsOf, twentiesOf } from "./entry.js";
import { fill, other, SIDES, words } from "./page.js";

/** @typedef {import("./entry.js").Entry} Entry */
/** @typedef {import("./page.js").Side} Side */

/**
 * @param {Entry} entry
 * @param {import("./provisional.js").Format} format
 * @returns {string | undefined} the reason, if nobody can have scored this round
 */
export function whyImpossible(entry, format) {
  const { impossible } = words;
  const typed = Object.entries(fieldsOf(entry))
    .filter(([name]) => /^(?!discs).+_[ab]$/.test(name))
    .map(([, value]) => String(value));
  if (typed.some((text) => /^-\d+$/.test(text))) return impossible.negative;
  if (typed.some((text) => !/^\d*$/.test(text))) return impossible.notWhole;
  for (const side of SIDES) {
    const count = discsUsed(entry, side);
    if (count > format.discs) return fill(impossible.discs, { count, discs: format.discs });
    const reason = entry.mode === "totals" && whyNotTotal(entry, side, format.discs);
    if (reason) return reason;
  }
  if (entry.mode !== "points") return undefined;
  if (!entry.won) return words.whoWon;
  const cannotHaveLost = (/** @type {Side} */ side) => {
    const margin = entry.won === other(side) ? 5 : 0;
    const { least } = range(entry, side, format.discs);
    return entry.won !== side && least + margin > range(entry, other(side), format.discs).most;
  };
  if (!SIDES.some(cannotHaveLost)) return undefined;
  const { a: x, b: y } = twentiesOf(entry);
  return fill(impossible.twenties, { ...awardOf(entry, format), x: x ?? "–", y: y ?? "–" });
}

/** What a side can have totalled. @param {Entry} entry @param {Side} side @param {number} discs */
function range(entry, side, discs) {
  const twenties = twentiesOf(entry)[side];
  if (twenties === null) return { least: 0, most: 20 * discs };
  return { least: 20 * twenties, most: 20 * twenties + 15 * (discs - twenties) };
}

/** @param {Entry} entry @param {Side} side @param {number} discs */
function whyNotTotal(entry, side, discs) {
  const numbers = { total: Number(entry[`total_${side}`] ?? 0), ...range(entry, side, discs) };
  if (numbers.total % 5) return fill(words.impossible.inFives, numbers);
  if (numbers.total < numbers.least) return fill(words.impossible.tooLow, numbers);
  if (numbers.total > numbers.most) return fill(words.impossible.tooHigh, numbers);
  return undefined;
}
