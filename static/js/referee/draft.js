// The entry in progress for each match, kept on the device at every tap.

import { asEntered, fieldsOf, holds, inMode, isBlank, isCarriedOver, isEmpty, swapped } from "./entry.js";
import { redraw, SIDES } from "./page.js";
import { keep, recall } from "./store.js";

/**
 * @typedef {object} Draft
 * @property {import("./entry.js").Entry} entry
 * @property {import("./page.js").Side} side whose discs a tap puts down
 * @property {{moved: Record<string, any>, touched: number[]}} shot
 * @property {string} [selected] a disc
 * @property {{version: number, number: number}} [seen] the match when the entry was begun
 * @property {number} [correcting] a round's number
 * @property {string} [of] the id of the outbox item that added that round
 * @property {string} [mending] the id of a refused outbox item
 * @property {Draft} [resume] what was being entered before a correction
 * @property {import("./page.js").Side} [lightBefore] who had light when the correction of a photo began
 * @property {string} [refusal]
 * @property {boolean} [isRefused] Save was tapped, and the entry is impossible
 * @property {boolean} [asksEmpty]
 * @property {boolean} [asksUnplayed]
 * @property {string} [agreedTo] the question about another tab's figures
 * @property {boolean} [isAsItLies] the entry was taken from the shots, and not edited since
 * @property {string} [editedIn] the mode whose figures the other modes take over
 * @property {{entry: import("./entry.js").Entry, round: number, shots: number}} [aside] what was
 *   entered when Shots was opened
 * @property {import("./undo.js").Deed[]} [past] what Undo goes back through, oldest first
 * @property {import("./undo.js").Deed[]} [future] what it has taken back
 */

/** @typedef {import("./view.js").View} View */

const MOST_DEEDS = 60;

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
export const hasShot = ({ shot }) => Object.keys(shot.moved).length + shot.touched.length > 0;

/** Whether the tab in view holds anything. @param {Draft} draft */
export const hasEntry = (draft) =>
  draft.entry.mode === "shots" ? hasShot(draft) : !isBlank(draft.entry);

/** @param {Draft} draft */
export const isUntouched = (draft) => isEmpty(draft.entry) && !hasShot(draft) && !draft.aside;

/** A copy of what an edit can change.
 * @param {Draft} draft @returns {Pick<Draft, "entry" | "shot" | "aside" | "editedIn" | "isAsItLies">} */
export const contentOf = ({ entry, shot, aside, editedIn, isAsItLies }) =>
  JSON.parse(JSON.stringify({ entry, shot, aside, editedIn, isAsItLies }));

/** @param {Draft} draft @param {import("./undo.js").Deed} deed */
function addDeed(draft, deed) {
  draft.past = [...(draft.past ?? []), deed].slice(-MOST_DEEDS);
  // A stray touch after Undo must not cost the round that could still be redone.
  draft.future = deed.step ? [] : draft.future?.filter((each) => each.step);
}

/** Puts a command in its place among the edits. @param {any} match @param {import("./undo.js").Deed} deed */
export function remember(match, deed) {
  const draft = draftOf(match);
  addDeed(draft.resume ?? draft, deed);
  setDraft(match, draft);
}

/** @param {{key: string}} match @param {Draft | null} draft */
export function setDraft(match, draft) {
  keep(`draft:${match.key}`, draft);
  redraw();
}

/** Twenties and a swap of sides are the same on every tab.
 * @param {Draft["entry"]} entry @param {Draft["entry"]} before */
function hasSameFigures(entry, before) {
  const shared = { twenties_a: null, twenties_b: null, uncounted: null, starter: null };
  const figures = (/** @type {Draft["entry"]} */ each) =>
    JSON.stringify(fieldsOf({ ...each, ...shared }));
  return [before, swapped(before)].map(figures).includes(figures(entry));
}

/** Settles which tab holds the round after an edit. @param {Draft} draft @param {Draft["entry"]} before */
function settleTab(draft, before) {
  const { entry, editedIn } = draft;
  const { mode } = entry;
  const isHeld = editedIn && holds(entry, editedIn);
  // Twenties that are no longer counted are still in the totals, and now only there.
  const isUncounted = entry.uncounted && SIDES.some((side) => Number(before[`twenties_${side}`]));
  if ((isHeld || isCarriedOver(entry)) && hasSameFigures(entry, before) && !isUncounted) {
    Object.assign(entry, inMode({ ...entry, mode: editedIn }, mode));
    return;
  }
  // A tab that did not show the round takes it over only until it is emptied again.
  if (isHeld && editedIn !== mode && !isCarriedOver(entry)) entry.takenFrom = editedIn;
  // The figures in view are now the referee's own.
  Object.assign(entry, asEntered(entry), fieldsOf(entry));
  const goesBack = entry.takenFrom && !holds(entry, mode) && holds(entry, entry.takenFrom);
  draft.editedIn = goesBack ? entry.takenFrom : mode;
}

/**
 * An entry is sent against the match as it stood when the entry was begun. So if another device
 * scores the same round meanwhile, the two are compared rather than both counted.
 * @param {View} view @param {(draft: Draft) => void} change
 * @param {string} [label] what Undo calls it, if it can be undone
 * @param {string} [typing] a field, whose keystrokes are undone together
 * @param {import("./undo.js").Deed["commands"]} [commands] sent with the edit, and undone with it
 */
export function editDraft({ match, draft, nextRound }, change, label, typing, commands) {
  delete draft.refusal;
  delete draft.isRefused;
  delete draft.asksEmpty;
  delete draft.asksUnplayed;
  delete draft.agreedTo;
  const content = contentOf(draft);
  change(draft);
  const { entry } = draft;
  if (label && JSON.stringify(contentOf(draft)) !== JSON.stringify(content)) {
    if (Number(entry.twenties_a) || Number(entry.twenties_b)) entry.uncounted = false;
    if (entry.mode !== "shots") settleTab(draft, content.entry);
    delete draft.isAsItLies;
    if (!typing || draft.past?.at(-1)?.typing !== typing)
      addDeed(draft, { label, content, typing, commands, round: draft.seen?.number });
  }
  if (isUntouched(draft) && !draft.correcting) delete draft.seen;
  else draft.seen ??= { version: match.version, number: nextRound };
  setDraft(match, draft);
}

/** This device's own command has moved the match on, which is no reason for a conflict.
 * @param {string} key @param {number} from @param {number} to */
export function moveDraftOn(key, from, to) {
  /** @type {Draft | null} */
  const draft = recall(`draft:${key}`);
  for (const each of [draft, draft?.resume]) {
    if (each?.seen?.version !== from || from === to) continue;
    each.seen.version = to;
    keep(`draft:${key}`, draft);
  }
}

/** The referee has seen what another device did. A round that it has scored is still compared.
 * @param {any} match @param {boolean} isBehindThem whether this device's rounds go after its
 * @param {{id: string}[]} unsent a correction of one of these touches nothing of the other's */
export function acceptChanges(match, isBehindThem, unsent) {
  const draft = recall(`draft:${match.key}`);
  if (unsent.some(({ id }) => id === draft?.of)) {
    draft.seen.version = match.version;
    keep(`draft:${match.key}`, draft);
  }
  const { seen, correcting } = draft?.resume ?? draft ?? {};
  if (!seen || correcting || !(isBehindThem || seen.number > match.rounds.length)) return;
  seen.version = match.version;
  keep(`draft:${match.key}`, draft);
}

/** An open correction stays with its round, and closes if that is dropped.
 * @param {import("./outbox.js").Item} round @param {number | null} number its new one */
export function moveCorrection({ key, id }, number) {
  const draft = recall(`draft:${key}`);
  if (draft?.of !== id) return;
  const moved = { ...draft, correcting: number, seen: { ...draft.seen, number } };
  keep(`draft:${key}`, number ? moved : draft.resume);
}

/** Until another device changes the match, the entry is for whichever round comes next.
 * @param {View} view */
export function keepNumber({ match, draft, nextRound }) {
  const { seen } = draft.resume ?? draft;
  const isNext = draft.resume || !draft.correcting;
  if (!isNext || seen?.version !== match.version || seen.number === nextRound) return;
  seen.number = nextRound;
  keep(`draft:${match.key}`, draft);
}

/** @param {any} match @param {string} mode */
export function rememberMode(match, mode) {
  if (mode !== "shots") keep(habitKey(match), mode);
}
