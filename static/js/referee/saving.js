// Turns the draft, or a tapped command, into outbox items.

import { blankDraft, editDraft, isUntouched, setDraft } from "./draft.js";
import { awardOf, isBlank, sumOf } from "./entry.js";
import * as outbox from "./outbox.js";
import { fill, leader, words } from "./page.js";

/** @typedef {import("./view.js").View} View */

// Milliseconds within which a second tap on Save is taken for a bounce.
const BOUNCE = 900;
let savedAt = -Infinity;

/** @param {any} match @param {Record<string, any>} fields */
export function roundLabel(match, fields) {
  const ahead = leader(awardOf(fields, match.format));
  const what = fill(fields.do === "correct" ? words.correcting : words.round, fields);
  return `${what}: ${sumOf(fields, match.format)}${ahead ? ` · ${match.names[ahead]}` : ""}`;
}

/** @param {View} view @param {Record<string, any>} fields */
export function command({ match }, fields, seen = match.version) {
  outbox.add(match, fields, fill(words.commands[fields.do], fields), seen);
}

/** @param {View} view @returns {boolean} whether it went into the outbox */
export function saveRound(view, evenIfBlank = false) {
  const { match, draft } = view;
  const { entry } = draft;
  if (isBlank(entry) && !evenIfBlank && performance.now() - savedAt < BOUNCE) return false;
  if (entry.mode === "points" && !entry.won) {
    editDraft(view, () => (draft.refusal = words.whoWon));
    return false;
  }
  if (isBlank(entry) && !evenIfBlank) {
    editDraft(view, () => (draft.asksEmpty = true));
    return false;
  }
  // The commonest slip is caught here, so that it cannot sit in the outbox behind a wifi drop.
  const total = entry.mode === "totals" && [entry.total_a, entry.total_b].find((each) => each % 5);
  if (total) {
    editDraft(view, () => (draft.refusal = fill(words.inFives, { total })));
    return false;
  }
  savedAt = performance.now();
  const isStillHere = (/** @type {outbox.Item} */ item) =>
    !item.wasSent && item.fields.do === "round" && item.fields.number === draft.correcting;
  const mended = view.unsent.find((item) => item.id === draft.mending || isStillHere(item));
  const number = mended?.fields.number ?? draft.correcting ?? draft.seen?.number ?? view.nextRound;
  const fields = {
    ...entry,
    do: mended?.fields.do ?? (draft.correcting ? "correct" : "round"),
    number,
  };
  const label = roundLabel(match, fields);
  // Into the outbox first: if the page dies between the two, the entry is not lost.
  if (mended) outbox.retry(mended, { fields, label });
  else outbox.add(match, fields, label, draft.seen?.version ?? match.version);
  setDraft(
    match,
    draft.resume ?? blankDraft(match, { mode: entry.mode, uncounted: entry.uncounted }),
  );
  return true;
}

/** @param {View} view @param {boolean} contact */
export function saveShot(view, contact) {
  const { match, draft } = view;
  // An untouched draft is a shot that left the board, and also what a bounced tap would send.
  if (isUntouched(draft) && performance.now() - savedAt < BOUNCE / 3) return;
  savedAt = performance.now();
  const fields = { do: "shot", ...draft.shot, contact, starter: draft.entry.starter ?? null };
  command(view, fields, draft.seen?.version);
  setDraft(match, blankDraft(match, { mode: "shots" }));
}

/** An entry that never left the device is simply taken out again. @param {View} view */
export function undo(view) {
  const last = view.unsent.filter((item) => item.changesScore).at(-1);
  if (last && !last.wasSent && last.fields.do !== "undo") outbox.remove(last, last.version);
  else command(view, { do: "undo" });
  if (view.draft.seen && !view.draft.correcting) {
    editDraft(view, (draft) => {
      draft.shot = { moved: {}, touched: [] };
      if (draft.seen) draft.seen.number = Math.max(view.nextRound - 1, 1);
    });
  }
}
