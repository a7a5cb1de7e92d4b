// @ts-check
// Takes a photo, has it counted, and puts the count into the round that it was taken for.

import { isPressed } from "./board.js";
import { editDraft } from "./draft.js";
import { discsOf, isBlank } from "./entry.js";
import { isInCharge } from "./in-charge.js";
import { say, withdraw } from "./notice.js";
import { ask, fill, one, redraw, SIDES, sizes, words } from "./page.js";
import { noteColours } from "./photo-colours.js";
import { openQuestion, takeCount } from "./proposal.js";
import { keep, recall } from "./store.js";
import { match } from "./tables.js";
import { viewOf } from "./view.js";

/** @typedef {import("./view.js").View} View */

/**
 * @typedef {object} Taken A photo on its way.
 * @property {string} key of its match
 * @property {string} round which it was taken for
 * @property {string} board what had been entered by then
 * @property {import("./proposal.js").Count} [count]
 * @property {string} [refusal]
 * @property {boolean} [isOffered] it would replace what was entered meanwhile, so the referee chooses
 */

// Milliseconds, for a slow upload and a full queue.
const PATIENCE = 45_000;
const JPEG_QUALITY = 0.9;

/** @type {HTMLInputElement} */
const input = one("#camera");
/** By round, since a referee may turn to another one meanwhile. @type {Map<string, Taken>} */
const pending = new Map();
/** The page as it was when the camera was opened. @type {View | null} */
let aimedAt = null;

/** @param {View} view */
const roundOf = ({ match, draft, nextRound, isOver }) =>
  JSON.stringify([match.key, match.teams, draft.mending ?? draft.correcting ?? [nextRound, isOver]]);

/** The round on screen, and those that wait behind a correction. @param {View} view @returns {string[]} */
const openRounds = (view) => [
  roundOf(view),
  ...(view.draft.resume ? openRounds({ ...view, draft: view.draft.resume }) : []),
];

/** Twenties are left out: a photo keeps them. @param {import("./entry.js").Entry} entry */
const boardOf = (entry) =>
  JSON.stringify([entry.mode, SIDES.flatMap((side) => discsOf(entry, side).map(String)).sort()]);

/** @param {View} view */
export const pendingPhoto = (view) => pending.get(roundOf(view));

/**
 * Asks before a round is closed without its photo, unless it has been typed on another tab since.
 * Discs that were tapped do not count, as one may be a stray touch.
 * @param {View} view @param {() => void} goAhead @returns {boolean} whether it asked
 */
export function waitsForPhoto(view, goAhead) {
  const taken = pendingPhoto(view);
  const { entry, editedIn } = view.draft;
  const own = { ...entry, mode: editedIn ?? entry.mode, twenties_a: 0, twenties_b: 0 };
  const isTyped = ![entry.mode, own.mode].includes("board") && !isBlank(own);
  if (!taken || (isTyped && boardOf(own) !== taken.board)) return false;
  say(words.photo.notYet, () => {
    discardPhoto(view);
    goAhead();
  });
  return true;
}

/** @param {View} view */
export function openCamera(view) {
  aimedAt = view;
  input.click();
}

input.addEventListener("change", async () => {
  const [file] = input.files ?? [];
  const view = aimedAt ?? (match && viewOf(match));
  aimedAt = null;
  // Or else choosing the same file again would be no change.
  input.value = "";
  if (!file || !view) return;
  /** @type {Taken} */
  const taken = { key: view.match.key, round: roundOf(view), board: boardOf(view.draft.entry) };
  pending.set(taken.round, taken);
  redraw();
  Object.assign(taken, await counted(file, `${view.match.photosUrl}count/`));
  redraw();
});

// A photo does not outlive its page, so the next page says that it is gone.
addEventListener("pagehide", () => {
  const lost = [...pending.values()].map(({ key, round, board }) => ({ key, round, board }));
  if (lost.length) keep("lost-photos", lost);
});
for (const lost of recall("lost-photos") ?? [])
  pending.set(lost.round, { ...lost, refusal: words.photo.brokenOff });
keep("lost-photos", null);

/** @param {File} file @param {string} url @returns {Promise<Partial<Taken>>} */
async function counted(file, url) {
  const picture = await shrunk(file).catch(() => null);
  if (!picture) return { refusal: words.photo.notAPicture };
  // Leaving can break the request off before `pagehide`, and that looks like a dead network.
  let failure = words.photo.offline;
  const onLeaving = () => (failure = words.photo.brokenOff);
  addEventListener("beforeunload", onLeaving);
  try {
    const { status, body } = await post(url, picture);
    if (status === 200) return body?.discs ? { count: body } : { refusal: words.photo.offline };
    return { refusal: body?.detail ?? fill(words.refused, { status }) };
  } catch {
    return { refusal: failure };
  } finally {
    removeEventListener("beforeunload", onLeaving);
  }
}

/** Drawing it afresh also leaves its metadata behind. @param {File} file @returns {Promise<Blob | null>} */
async function shrunk(file) {
  const bitmap = await createImageBitmap(file);
  const scale = Math.min(1, sizes.photo / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.round(side * scale));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d");
  if (!context) return null;
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return new Promise((done) => canvas.toBlob(done, "image/jpeg", JPEG_QUALITY));
}

/** @param {string} url @param {Blob} body @returns {ReturnType<typeof ask>} */
async function post(url, body, mayRenew = true) {
  const headers = { "X-CSRFToken": document.body.dataset.csrf ?? "" };
  const answer = await ask(url, { method: "POST", body, headers }, PATIENCE);
  if (!answer.body?.csrf || !mayRenew) return answer;
  document.body.dataset.csrf = answer.body.csrf;
  return post(url, body, false);
}

/** Deals with an answer that has come for the match on screen. @param {View} view */
export function settlePhoto(view) {
  if (!isInCharge()) return;
  if (!openQuestion(view.draft.entry)) withdraw(words.photo.answerFirst);
  for (const { key, round } of pending.values()) {
    if (key !== view.match.key || openRounds(view).includes(round)) continue;
    pending.delete(round);
    say(words.photo.tooLate);
  }
  const taken = pendingPhoto(view);
  if (taken?.refusal) {
    pending.delete(taken.round);
    withdraw(words.photo.notYet);
    editDraft(view, (draft) => Object.assign(draft, { refusal: taken.refusal }));
  } else if (taken?.count && !taken.isOffered) {
    taken.isOffered = taken.board !== boardOf(view.draft.entry) || isPressed();
    if (!taken.isOffered) usePhoto(view);
  }
}

/** @param {View} view */
export function usePhoto(view) {
  const count = pendingPhoto(view)?.count;
  if (!count) return;
  pending.delete(roundOf(view));
  withdraw(words.photo.notYet);
  noteColours(view.match, count);
  editDraft(
    view,
    (draft) => {
      delete draft.selected;
      takeCount(draft.entry, count, view.seating.light_side);
    },
    words.photo.edit,
  );
}

/** @param {View} view */
export function discardPhoto(view) {
  pending.delete(roundOf(view));
  redraw();
}
