// @ts-check
// What waits behind a refused command was entered as if that command stood. These keep it meaning
// what the referee meant, whatever becomes of the refused one.

import { moveCorrection } from "./draft.js";
import { fieldsOf, swapped } from "./entry.js";
import * as outbox from "./outbox.js";
import { words } from "./page.js";
import { roundInWords, roundLabel } from "./saving.js";
import { outline } from "./steps.js";
import { knownMatch } from "./tables.js";
import { viewOf } from "./view.js";

/** @typedef {outbox.Item} Item */

/** Asks nothing about a refused command that the referee has since undone or corrected. */
export function settleRefusals() {
  for (const item of outbox.items()) {
    if (!item.problem || outbox.mayHaveArrived(item)) continue;
    const [next] = outbox.behind(item);
    if (next && outbox.reverses(next.fields, item)) {
      outbox.remove(next, null);
      outbox.remove(item, item.version);
    } else if (foldCorrections(item) && (item.problem.status === 422 || agrees(item)))
      outbox.retry(item);
  }
}

/** Whether the round in conflict now reads the same as the server's. @param {Item} item */
function agrees({ key, fields, problem }) {
  const match = knownMatch(key);
  const theirs = problem?.stale && fields.do === "round" && match?.rounds[fields.number - 1];
  return Boolean(theirs) && roundLabel(match, fields).endsWith(`: ${roundInWords(match, theirs)}`);
}

/**
 * Makes each round from this one on what it was last corrected to.
 * @param {Item} item @returns {boolean} whether this one changed
 */
function foldCorrections(item) {
  if (item.fields.do !== "round" && item.fields.do !== "correct") return false;
  const line = [item, ...outbox.behind(item)];
  const match = knownMatch(item.key);
  let hasChanged = false;
  line.forEach((change, index) => {
    const { fields } = change;
    if (!index || (fields.do !== "correct" && fields.do !== "swap")) return;
    const round = line.slice(0, index).find((each) => isAbout(fields, each, each === item));
    if (!round) return;
    const entry = fieldsOf(fields.do === "swap" ? swapped(round.fields) : fields);
    round.fields = { ...entry, do: round.fields.do, number: round.fields.number };
    const label = match ? roundLabel(match, round.fields) : change.label;
    outbox.update(round, { fields: round.fields, label });
    outbox.remove(change, null);
    hasChanged ||= round === item;
  });
  return hasChanged;
}

/** @param {Item["fields"]} change @param {Item} round @param {boolean} isRefused */
function isAbout(change, round, isRefused) {
  if (change.of === round.id) return true;
  const isCandidate = round.fields.do === "round" || (isRefused && round.fields.do === "correct");
  return isCandidate && !change.of && Number(change.number) === Number(round.fields.number);
}

/** The rounds behind an item go on from `first`. @param {Item} item @param {number} first */
export function renumber(item, first) {
  const match = knownMatch(item.key);
  const rounds = outbox.behind(item).filter((each) => each.fields.do === "round");
  rounds.forEach((round, index) => {
    const fields = { ...round.fields, number: first + index };
    outbox.update(round, { fields, label: match ? roundLabel(match, fields) : round.label });
    moveCorrection(round, fields.number);
  });
}

/** A confirmation stands only while the result is the one that was confirmed.
 * @param {string} key of the match
 * @param {boolean} [isNews] another device has had a hand in it, so the referee is shown the result */
export function recheckConfirmation(key, isNews = false) {
  const match = knownMatch(key);
  for (const each of outbox.items()) {
    if (each.key !== key || each.fields.do !== "confirm" || outbox.mayHaveArrived(each)) continue;
    const view = match && viewOf(match);
    if (view && each.fields.result === outline(view)) continue;
    if (isNews && view)
      outbox.update(each, { problem: { status: 409, detail: words.conflict, stale: true } });
    else outbox.remove(each, each.version);
  }
}

/**
 * After a conflict. A round carries its number, a confirmation its result, and a step that leaves the
 * score alone cannot be out of date. Anything else keeps the old version, and so is asked about.
 * @param {Item} item
 */
export function doubtWhatFollows(item) {
  for (const each of outbox.behind(item)) {
    if (!["round", "confirm"].includes(each.fields.do) && outbox.isVersioned(each))
      outbox.update(each, { version: item.version });
  }
}
