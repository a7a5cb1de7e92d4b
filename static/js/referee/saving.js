// Turns the draft, or a tapped command, into outbox items.

import { recheckConfirmation } from "./backlog.js";
import { waitsForPhoto } from "./camera.js";
import { asksWhichTab } from "./disagreement.js";
import { blankDraft, editDraft, hasShot, remember, setDraft } from "./draft.js";
import { asEntered, awardOf, fieldsOf, isBlank, sumOf, twentiesOf } from "./entry.js";
import { whyImpossible } from "./impossible.js";
import { say } from "./notice.js";
import * as outbox from "./outbox.js";
import { fill, leader, other, sideName, words } from "./page.js";
import { colourSource, forgetColours, lightSideIn } from "./photo-colours.js";
import { openQuestion } from "./proposal.js";
import { DOUBLE_TAP } from "./shield.js";
import { kindOf, outline, setsAside } from "./steps.js";
import { toUndo, undo } from "./undo.js";
import { afresh } from "./view.js";

/** @typedef {import("./view.js").View} View */

// Milliseconds within which a second tap on Save is taken for a bounce.
const BOUNCE = 900;
let savedAt = -Infinity;

/** @param {any} match @param {Record<string, any>} fields */
export function roundLabel(match, fields) {
  const what = fill(fields.do === "correct" ? words.correcting : words.round, fields);
  const award = awardOf(fields, match.format);
  const round = { sum: sumOf(fields, match.format), award, twenties: twentiesOf(fields) };
  return `${what}: ${roundInWords(match, round)}`;
}

/** @param {any} match @param {{sum: string, award: any, twenties: any}} round */
export function roundInWords(match, { sum, award, twenties }) {
  const names = { a: sideName(match, "a"), b: sideName(match, "b") };
  const counted = twenties.a !== null || twenties.b !== null;
  const counts = { ...names, x: twenties.a ?? "–", y: twenties.b ?? "–" };
  const parts = [
    sum,
    names[leader(award)],
    counted ? fill(words.twenties, counts) : words.uncounted,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {View} view @param {Record<string, any>} fields
 * @param {Record<string, any>} [opposite] what undoes it, if it is not a step of the match
 * @param {ReturnType<typeof learnColours>} [commands] undone together with a step */
export function command({ match }, fields, opposite, commands) {
  const label = fill(words.commands[fields.do], fields);
  const id = outbox.add(match, fields, label, match.version);
  if (kindOf(fields)) remember(match, { label, step: id, commands });
  else if (opposite) remember(match, { label, commands: { undo: opposite, redo: fields } });
}

/** Tells the match who has light, as part of something else.
 * @param {View} view @param {import("./page.js").Side} side
 * @returns {import("./undo.js").Deed["commands"]} for that deed, if it is news */
export function learnColours({ match, seating }, side) {
  if (side === seating.light_side) return undefined;
  const commands = givingLight(seating, side);
  outbox.add(match, commands.redo, words.commands.arrange, match.version);
  return commands;
}

/** @param {View["seating"]} seating @param {import("./page.js").Side} side */
function givingLight(seating, side) {
  const redo = { ...seating, do: "arrange", light_side: side };
  return { undo: { ...redo, light_side: other(side) }, redo };
}

/** It takes the place of one that was refused, and a second tap adds nothing. @param {View} view */
export function confirmResult(view) {
  const result = outline(view);
  const earlier = view.unsent.findLast(({ fields }) => fields.do === "confirm");
  if (earlier?.problem) outbox.remove(earlier, earlier.version);
  const isRepeat = earlier && !earlier.problem && earlier === view.unsent.at(-1);
  if (!isRepeat || earlier.fields.result !== result) command(view, { do: "confirm", result });
  forgetColours(view.match);
  setDraft(view.match, null);
}

/** @param {View} view @returns {boolean} whether it went into the outbox */
export function saveRound(view, evenIfBlank = false, isAgreed = false) {
  const { match, draft } = view;
  const { entry } = draft;
  if (isBlank(entry) && !evenIfBlank && performance.now() - savedAt < BOUNCE) return false;
  const goAhead = () => saveRound(afresh(view), evenIfBlank);
  if (waitsForPhoto(view, goAhead)) return false;
  // Every tab saves the twenties, so none may pass over a question.
  if (openQuestion(entry)) {
    editDraft(view, () => Object.assign(entry, asEntered(entry), { mode: "board" }));
    say(words.photo.answerFirst);
    return false;
  }
  const reason = whyImpossible(entry, match.format);
  if (reason) {
    editDraft(view, () => Object.assign(draft, { refusal: reason, isRefused: true }));
    return false;
  }
  if (isBlank(entry) && !evenIfBlank) {
    editDraft(view, () => (draft.asksEmpty = true));
    return false;
  }
  if (asksWhichTab(view, goAhead)) return false;
  const mended = view.unsent.find((item) => item.id === draft.mending);
  const number = mended?.fields.number ?? draft.correcting ?? draft.seen?.number ?? view.nextRound;
  const fields = {
    ...fieldsOf(entry),
    do: mended?.fields.do ?? (draft.correcting ? "correct" : "round"),
    number,
    of: draft.correcting ? view.rounds[number - 1]?.enteredAs : undefined,
  };
  if (fields.do === "correct" && !mended) {
    const again = () => saveRound(afresh(view), evenIfBlank, true);
    if (!mayEndSooner(view, fields, isAgreed ? null : again)) return false;
  }
  savedAt = performance.now();
  const label = roundLabel(match, fields);
  // Into the outbox first: if the page dies between the two, the entry is not lost.
  if (mended) {
    outbox.retry(mended, { fields, label });
    recheckConfirmation(match.key);
  }
  const step = !mended && outbox.add(match, fields, label, draft.seen?.version ?? match.version);
  setDraft(match, draft.resume ?? afterSaving(view, { uncounted: entry.uncounted }));
  const { seating } = view;
  const hasSwapped = draft.lightBefore === other(seating.light_side);
  const commands = hasSwapped ? givingLight(seating, seating.light_side) : undefined;
  if (step) remember(match, { label, step, commands });
  return true;
}

/** Asks first if a change would cost later rounds, and notes in it how many.
 * @param {View} view @param {Record<string, any>} fields @param {(() => void) | null} goAhead */
function mayEndSooner(view, fields, goAhead) {
  const count = (fields.sets_aside = setsAside(view, fields));
  if (!count || !goAhead) return true;
  say(fill(words.endsSooner, { number: view.rounds.length - count, count }), goAhead);
  return false;
}

/** @param {View} view @param {number} number
 * @param {() => void} swapInCorrection where the referee can be asked about the twenties */
export function swapRound(view, number, swapInCorrection) {
  if (view.draft.correcting === number) return say(words.finishFirst);
  // Swapping back is an undo, which also brings back any rounds that the swap set aside.
  if (toUndo(view).deed?.label === fill(words.steps.swap, { number })) return undo(view);
  const saved = view.rounds[number - 1]?.fields;
  const twenties = saved?.photo && twentiesOf(saved);
  if (twenties && twenties.a !== twenties.b)
    return view.draft.correcting || view.draft.mending ? say(words.finishFirst) : swapInCorrection();
  const fields = { do: "swap", number, of: view.rounds[number - 1]?.enteredAs };
  // The photo was the wrong way round because the colours were, and so would the next one be.
  const light = saved === colourSource(view) ? lightSideIn(view, saved) : null;
  const swap = () => command(view, fields, undefined, light && learnColours(view, other(light)));
  if (mayEndSooner(view, fields, swap)) swap();
}

/** @param {View} view @param {boolean} contact */
export function saveShot(view, contact) {
  const { match, draft, nextRound: number } = view;
  // An untouched draft is a shot that left the board, and also what a bounced key would send.
  if (!hasShot(draft) && performance.now() - savedAt < DOUBLE_TAP / 2) return;
  savedAt = performance.now();
  const fields = {
    do: "shot",
    ...draft.shot,
    contact,
    starter: draft.entry.starter ?? null,
    number,
  };
  const label = words.commands.shot;
  const step = outbox.add(match, fields, label, draft.seen?.version ?? match.version);
  const aside = draft.aside?.round === number ? draft.aside : undefined;
  setDraft(match, { ...afterSaving(view), aside, editedIn: aside && draft.editedIn });
  remember(match, { label, step });
}

/** The edits have become one step. Whatever else was done keeps its place. @param {View} view */
function afterSaving({ match, draft }, entry = {}) {
  const past = draft.past?.filter((deed) => !deed.content);
  return { ...blankDraft(match, { mode: draft.entry.mode, ...entry }), past };
}
