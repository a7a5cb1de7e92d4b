// The entry in progress for each match, kept on the device at every tap.

import { isBlank } from "./entry.js";
import { redraw } from "./page.js";
import { keep, recall } from "./store.js";

/**
 * @typedef {object} Draft
 * @property {import("./entry.js").Entry} entry
 * @property {import("./page.js").Side} side whose discs a tap puts down
 * @property {{moved: Record<string, any>, touched: number[], after?: number}} shot
 * @property {string} [selected] a disc
 * @property {{version: number, number: number}} [seen] the match when the entry was begun
 * @property {number} [correcting] a round's number
 * @property {string} [mending] the id of a refused outbox item
 * @property {Draft} [resume] what was being entered before a correction
 * @property {string} [refusal]
 * @property {boolean} [asksEmpty]
 */

/** @typedef {import("./view.js").View} View */

/** @param {any} match */
const habitKey = (match) => `mode:${match.format.kind === "classic" ? "classic" : "points"}`;

/** @param {any} match @param {Record<string, any>} [entry] @returns {Draft} */
export function blankDraft(match, entry = {}) {
  const usual = recall(habitKey(match)) ?? (match.format.kind === "classic" ? "board" : "points");
  const mode = match.shots.taken ? "shots" : usual;
  return { entry: { mode, ...entry }, side: "a", shot: { moved: {}, touched: [] } };
}

/** @param {any} match @returns {Draft} */
export const draftOf = (match) => recall(`draft:${match.key}`) ?? blankDraft(match);

/** @param {Draft} draft */
export const isUntouched = (draft) =>
  isBlank(draft.entry) && !Object.keys(draft.shot.moved).length && !draft.shot.touched.length;

/** @param {{key: string}} match @param {Draft | null} draft */
export function setDraft(match, draft) {
  keep(`draft:${match.key}`, draft);
  redraw();
}

/**
 * An entry is sent against the match as it stood when the entry was begun. So if another device
 * scores the same round meanwhile, the two are compared rather than both counted.
 * @param {View} view @param {(draft: Draft) => void} change
 */
export function editDraft({ match, draft, nextRound }, change) {
  delete draft.refusal;
  delete draft.asksEmpty;
  change(draft);
  if (isUntouched(draft) && !draft.correcting) delete draft.seen;
  else draft.seen ??= { version: match.version, number: nextRound };
  setDraft(match, draft);
}

/** This device's own command has moved the match on, which is no reason for a conflict.
 * @param {string} key @param {number | null} from null for any @param {number} to */
export function moveDraftOn(key, from, to) {
  /** @type {Draft | null} */
  const draft = recall(`draft:${key}`);
  for (const each of [draft, draft?.resume]) {
    if (each?.seen && (from === null || each.seen.version === from)) each.seen.version = to;
  }
  keep(`draft:${key}`, draft);
}

/** @param {any} match @param {string} mode */
export function rememberMode(match, mode) {
  if (mode !== "shots") keep(habitKey(match), mode);
}
