// @ts-check
// Puts the server's short answer to a saved round on a copy of the match: see saved_round.py.

/**
 * @typedef {object} SavedRound
 * @property {object} round
 * @property {string} row its HTML in the list of rounds
 * @property {object} shots
 * @property {Record<string, number>} running
 * @property {Record<string, number>} games
 * @property {{heading: string, verdict: string, score: string} | null} result
 */

/**
 * @template {{mark: string, rounds: object[]}} State
 * @param {State} match
 * @param {SavedRound} saved
 * @param {number} version
 * @returns {State}
 */
export function withRound(match, { round, shots }, version) {
  // The rest of the mark stays, so that whatever else has changed is still fetched.
  const mark = match.mark.replace(/^\d+/, String(version));
  return { ...match, version, mark, shots, rounds: [...match.rounds, round] };
}

/** @param {ParentNode} page @param {SavedRound} saved */
export function showRound(page, { row, running, games, result }) {
  for (const side of ["a", "b"]) {
    setText(page, `.side[data-side=${side}] .figure`, String(running[side]));
    setText(page, `.side[data-side=${side}] .games`, String(games[side]));
  }
  page.querySelector("#rounds .no-rounds")?.remove();
  page.querySelector("#rounds form ol")?.insertAdjacentHTML("afterbegin", row);
  if (!result) return;
  page.querySelector("#rounds .at-horn")?.remove();
  setText(page, ".round-number", result.heading);
  setText(page, ".verdict", result.verdict);
  setText(page, ".final-score .figure", result.score);
}

/**
 * `data-servers` is what drawing.js goes back to when it has nothing provisional to show.
 * @param {ParentNode} page @param {string} selector @param {string} text
 */
function setText(page, selector, text) {
  const element = page.querySelector(selector);
  if (element instanceof HTMLElement) element.dataset.servers = element.textContent = text;
}
