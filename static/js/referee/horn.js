// @ts-check
// Ending a match on time.

import { waitsForPhoto } from "./camera.js";
import { asksWhichTab } from "./disagreement.js";
import { editDraft, hasShot, isUntouched } from "./draft.js";
import { isBlank } from "./entry.js";
import { say } from "./notice.js";
import { fill, one, show, words } from "./page.js";
import { openQuestion } from "./proposal.js";
import { fold } from "./provisional.js";
import { command, saveRound } from "./saving.js";
import { returnToEntry } from "./tabs.js";
import { afresh, viewOf } from "./view.js";

/** @typedef {import("./view.js").View} View */

/** @param {View} view */
const isBegun = ({ now, draft }) => Boolean(now.rounds.length || now.shots) || !isUntouched(draft);

/** The round in progress is counted as it lies. That may itself end the match.
 * @param {View} view */
export function endOnTime(view, evenIfUnplayed = false) {
  const { match, draft } = view;
  const hasRound = !isBlank(draft.entry);
  if (view.isOver) return say(words.hasEnded);
  if (view.score.afterHorn) return say(words.timeIsUp);
  if (draft.correcting || draft.mending || (draft.entry.mode === "shots" && hasShot(draft)))
    return say(words.finishFirst);
  if (returnToEntry(view)) return;
  const goAhead = () => endOnTime(afresh(view), evenIfUnplayed);
  if (waitsForPhoto(view, goAhead)) return;
  // The answer about a photo may settle it.
  if (!openQuestion(draft.entry) && asksWhichTab(view, goAhead)) return;
  const { seats, starter, now } = view;
  if (!hasRound && now.shots % 2)
    return say(fill(words.oneBehind, { name: seats[(starter + now.shots) % seats.length] }));
  if (!isBegun(view) && !evenIfUnplayed)
    return editDraft(view, () => Object.assign(draft, { asksUnplayed: true }));
  if (draft.asksUnplayed) editDraft(view, () => {});
  if (hasRound && !saveRound(view)) return;
  const saved = viewOf(match);
  if (!saved.isOver) command(saved, { do: "horn", number: saved.nextRound });
}

/** The horn is for the matches that it interrupts, not for the next ones. @param {View} view */
export function drawHorn(view) {
  const { match, score, isOver } = view;
  const { phase, slot } = one(".clock")?.dataset ?? {};
  const isTimed = phase === "horn" && (!slot || Number(slot) === match.slot);
  one(".at-horn").hidden = !isTimed || !isBegun(view) || isOver || score.afterHorn;
  one(".after-horn").hidden = isOver || !score.afterHorn;
  one(".unplayed").hidden = !view.draft.asksUnplayed;
  show(one(".unplayed span"), fill(words.unplayed, fold(view.terms, [], 0).running));
}
