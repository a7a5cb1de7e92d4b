// What each button does, by its `data-act`.

import { discardPhoto, openCamera, usePhoto } from "./camera.js";
import { blankDraft, editDraft, setDraft } from "./draft.js";
import { boardMode, selectedDisc } from "./drawing.js";
import { awardOf, discsUsed, fieldsOf } from "./entry.js";
import { giveToOtherSide } from "./final-board.js";
import { otherCall } from "./geometry.js";
import { endOnTime } from "./horn.js";
import { say } from "./notice.js";
import { hasFailed, items } from "./outbox.js";
import { all, fill, leader, one, other, words } from "./page.js";
import { lightSideIn } from "./photo-colours.js";
import { answerHole, answerSide, answerTwenties, lightSideIf, swapSides } from "./proposal.js";
import { command, learnColours, saveRound, saveShot, swapRound } from "./saving.js";
import { shield } from "./shield.js";
import * as shots from "./shots.js";
import { currentSeat, knownMatch, matchesAt, open } from "./tables.js";
import { viewOf } from "./view.js";

/** @typedef {import("./view.js").View} View */

/** @param {View} view @param {Record<string, any>} changes */
function arrange(view, changes) {
  const before = { ...view.seating, do: "arrange" };
  command(view, { ...before, ...changes }, before);
}

/** Discs of one colour are a guess at the colours, which must not overrule an earlier photo.
 * @param {View} view */
const mayGuessColours = ({ rounds }) => !rounds.some(({ fields }) => fields?.photo);

/** Whether swapping the sides says that the colours are wrong, as the next photo's would be.
 * @param {View} view */
function swapsColours(view) {
  const { entry } = view.draft;
  const { review } = entry;
  if (!review || ((review.isNamed || review.asksSide) && !mayGuessColours(view))) return false;
  // Figures that were typed against the photo say nothing about it.
  const ahead = (mode) => leader(awardOf({ ...entry, mode }, view.match.format));
  return ahead(entry.mode) === ahead("board");
}

/** A saved photo's discs go with the colours, as a fresh one's do, if it is known which were light.
 * @param {View} view @param {import("./entry.js").Entry} fields
 * @returns {import("./proposal.js").Review | undefined} */
function reviewOf(view, fields) {
  if (!fields.photo) return undefined;
  const [lightSide, now] = [lightSideIn(view, fields), view.seating.light_side];
  if (!lightSide) return { lightSide: now, marks: {}, isNamed: true };
  return { lightSide, marks: {}, isOutOfStep: lightSide !== now };
}

/** @param {View} view @param {number} number */
export function swapSaved(view, number) {
  swapRound(view, number, () => {
    ACTIONS.correct(view, { number });
    ACTIONS.swap(viewOf(view.match), {});
  });
}

/** The match that was confirmed while there was no other to open. @type {string | null} */
let leaving = null;

/** A board's matches that have not ended, as far as this device knows. @param {HTMLElement} seat */
export function toPlayAt(seat) {
  const slug = document.body.dataset.home.split("/")[2];
  return matchesAt(seat).filter((id) => {
    const match = knownMatch(`${slug}:${id}`);
    const isAnswered = match && (!match.toConfirm || viewOf(match).unsent.length);
    return !(isAnswered && viewOf(match).isOver);
  });
}

/** @param {View} view */
export async function goOn(view) {
  const seat = currentSeat();
  const elsewhere = all("#seats a").filter((each) => each !== seat);
  // After a visit to another division of a meeting, the server knows the way back.
  const next = (one('[data-away="division"]') ? [] : [seat, ...elsewhere])
    .filter(Boolean)
    .flatMap(toPlayAt)
    .find((id) => id !== view.match.id && id !== view.match.movedTo);
  leaving = null;
  if (next && (await open(next))) return shield();
  // With nothing to go on to, leave only once the server has everything.
  if (!next && !items().length && !isOutOfReach())
    return (location.href = document.body.dataset.home);
  leaving = view.match.key;
  if (next || isOutOfReach()) say(words.noNextMatch);
}

export const isOutOfReach = () =>
  hasFailed() || document.documentElement.hasAttribute("data-stale");

/** Goes on once that can be done, unless the referee has turned to something else. @param {View} view */
export function goOnIfWaiting(view) {
  if (leaving !== view.match.key || !view.isOver || view.draft.correcting) leaving = null;
  if (!leaving || isOutOfReach() || items().length) return;
  say();
  goOn(view);
}

/** @type {Record<string, (view: View, data: any) => unknown>} */
export const ACTIONS = {
  side: (view, { side }) => editDraft(view, (draft) => (draft.side = side)),

  count(view, { field, step }) {
    editDraft(
      view,
      (draft) => {
        const { entry } = draft;
        const isDisc = !field.startsWith("total");
        if (isDisc && step > 0 && discsUsed(entry, field.at(-1)) >= view.match.format.discs) {
          draft.refusal = fill(words.tooMany, view.match.format);
        } else if (step > 0 || Number(entry[field])) {
          entry[field] = Math.max((Number(entry[field]) || 0) + Number(step), 0);
        }
      },
      field.startsWith("twenties") ? words.edits.twenty : words.edits.figure,
    );
  },

  swap(view) {
    const withColours = swapsColours(view);
    const { review } = view.draft.entry;
    const commands = withColours ? learnColours(view, other(review.lightSide)) : undefined;
    const change = (draft) => {
      delete draft.selected;
      swapSides(draft.entry, withColours);
    };
    editDraft(view, change, words.edits.swap, undefined, commands);
  },

  camera: openCamera,
  "use-photo": usePhoto,
  "discard-photo": discardPhoto,
  "other-side": giveToOtherSide,
  whose(view, { side }) {
    const light = lightSideIf(view.draft.entry, side);
    const commands = mayGuessColours(view) ? learnColours(view, light) : undefined;
    const change = (draft) => {
      delete draft.selected;
      answerSide(draft.entry, side);
    };
    editDraft(view, change, words.photo.answer, undefined, commands);
  },
  twenties: (view, { swap }) =>
    editDraft(view, ({ entry }) => answerTwenties(entry, Boolean(swap)), words.photo.answer),
  hole: (view, data) => editDraft(view, ({ entry }) => answerHole(entry, data), words.photo.answer),

  clear(view) {
    const { mode, starter } = view.draft.entry;
    editDraft(
      view,
      (draft) =>
        Object.assign(draft, blankDraft(view.match, { mode, starter }), { selected: undefined }),
      words.edits.clear,
    );
  },

  call(view) {
    const disc = selectedDisc(view);
    const place = disc && otherCall(disc.place);
    if (place) boardMode(view).move(view, disc.id, place);
  },

  ditch: (view) => view.draft.selected && boardMode(view).move(view, view.draft.selected, "ditch"),
  touch: shots.toggleTouched,
  "stop-here": shots.stopAtSelected,
  "end-unplayed": (view) => endOnTime(view, true),
  shoot: (view, { contact }) => saveShot(view, Boolean(contact)),
  "save-empty": (view) => saveRound(view, true),

  correct(view, { number }) {
    if (view.draft.lightBefore) ACTIONS.cancel(view);
    const current = viewOf(view.match);
    const { match, draft, rounds, seating } = current;
    const { fields, enteredAs } = rounds[number - 1] ?? {};
    if (!fields) return;
    const seen = { version: match.version, number: Number(number) };
    const review = reviewOf(current, fields);
    setDraft(match, {
      // The server also gives the totals and counts that follow, which nobody entered.
      ...blankDraft(match, { ...fieldsOf(fields), review }),
      lightBefore: review && !review.isNamed ? seating.light_side : undefined,
      correcting: seen.number,
      of: enteredAs,
      seen,
      resume: draft.resume ?? draft,
    });
  },

  cancel(view) {
    const { lightBefore, resume } = view.draft;
    if (lightBefore) learnColours(view, lightBefore);
    setDraft(view.match, resume ?? null);
  },

  colours(view) {
    arrange(view, { light_side: other(view.seating.light_side) });
    // It is in step now, which must be kept for the next swap to move the discs.
    if (view.draft.entry.review?.isOutOfStep) setDraft(view.match, viewOf(view.match).draft);
  },

  seats: (view) => arrange(view, { swapped_b: !view.seating.swapped_b }),

  starter(view) {
    const seat = (view.starter + 1) % view.seats.length;
    if (view.inShots) editDraft(view, (draft) => (draft.refusal = words.alreadyStarted));
    else if (view.rounds.length)
      editDraft(view, (draft) => (draft.entry.starter = seat), words.edits.starter);
    else arrange(view, { first_seat: seat });
  },

  next: goOn,

  standings() {
    one("#menu").open = false;
    one(".own-pool:not([hidden])")?.scrollIntoView({ behavior: "smooth", block: "center" });
  },
};
