// @ts-check
// Each tab keeps what was entered on it. Where two disagree, only the referee knows which is right.

import { editDraft } from "./draft.js";
import { asEntered, awardOf, holds, MODES, scoreOf } from "./entry.js";
import { say, withdraw } from "./notice.js";
import { fill, one, sideName, words } from "./page.js";
import { afresh } from "./view.js";

/** @typedef {import("./view.js").View} View */

let lastAsked = "";

/** @param {import("./page.js").Pair} score */
const inWords = ({ a, b }) => `${a}\u00a0–\u00a0${b}`;

/** @param {View} view @returns {string} empty if the tabs agree */
function question({ match, draft: { entry, editedIn } }) {
  const { format } = match;
  const own = asEntered(entry);
  for (const mode of [editedIn ?? entry.mode, ...MODES]) {
    const other = { ...own, mode };
    const measure = [mode, entry.mode].includes("points") ? awardOf : scoreOf;
    if (!holds(own, mode) || inWords(measure(other, format)) === inWords(measure(entry, format)))
      continue;
    return fill(words.alsoEntered, {
      tab: one(`.modes [data-mode=${mode}]`).textContent,
      other: inWords(scoreOf(other, format)),
      score: `${sideName(match, "a")} ${inWords(scoreOf(entry, format))} ${sideName(match, "b")}`,
    });
  }
  return "";
}

/** Asks before a round is saved against another tab's figures.
 * @param {View} view @param {() => void} goAhead @returns {boolean} whether it asked */
export function asksWhichTab(view, goAhead) {
  const text = question(view);
  withdraw(lastAsked);
  if (!text || text === view.draft.agreedTo) return false;
  lastAsked = text;
  say(text, () => {
    editDraft(afresh(view), (draft) => (draft.agreedTo = text));
    goAhead();
  });
  return true;
}
