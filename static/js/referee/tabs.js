// @ts-check
// The ways to enter a round. Looking at another tab loses nothing.

import { editDraft, hasShot, rememberMode } from "./draft.js";
import { holds, inMode, isEmpty } from "./entry.js";
import { say, withdraw } from "./notice.js";
import { words } from "./page.js";
import { asItLies } from "./shots.js";

/** @typedef {import("./view.js").View} View */

/** What was entered before Shots was opened, unless play has gone on since. @param {View} view */
function putAside({ draft: { aside }, nextRound, now }) {
  return aside?.round === nextRound && aside.shots === now.shots ? aside.entry : null;
}

/** @param {View} view @param {string} mode */
export function chooseMode(view, mode) {
  editDraft(view, (draft) => {
    const { entry } = draft;
    delete draft.selected;
    if (mode === entry.mode) return;
    if (mode === "shots") {
      const isOwn = !draft.isAsItLies && !isEmpty(entry);
      draft.aside = isOwn ? { entry, round: view.nextRound, shots: view.now.shots } : undefined;
      draft.entry = { mode, starter: entry.starter };
      return;
    }
    let from = entry;
    if (entry.mode === "shots") {
      const aside = putAside(view);
      from = aside ?? asItLies(view);
      draft.isAsItLies = !aside;
      if (!aside) draft.editedIn = "board";
      delete draft.aside;
    }
    draft.editedIn ??= from.mode;
    draft.entry = inMode({ ...from, mode: draft.editedIn }, mode);
  });
  if (!view.draft.correcting) rememberMode(view.match, mode);
}

/** The tab that holds the round, if the one in view shows no more than its twenties.
 * @param {View} view */
function heldIn(view) {
  const { entry, editedIn } = view.draft;
  const aside = entry.mode === "shots" && !hasShot(view.draft) && putAside(view);
  if (aside) return editedIn ?? aside.mode;
  return editedIn && holds(entry, editedIn) && !holds(entry, entry.mode) ? editedIn : null;
}

/** Before a round is counted without what another tab holds.
 * @param {View} view @returns {boolean} whether there was any, which is now in view */
export function returnToEntry(view) {
  const mode = heldIn(view);
  withdraw(words.enteredHere);
  if (!mode) return false;
  chooseMode(view, mode);
  say(words.enteredHere);
  return true;
}
