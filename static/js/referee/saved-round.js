// @ts-check
// Puts the server's short answer to a saved round on a copy of the match: see saved_round.py.

import { fill, words } from "./page.js";

/**
 * @typedef {object} SavedRound
 * @property {{id: number, number: number}} round
 * @property {object} shots
 * @property {Record<string, number>} running
 * @property {Record<string, number>} games
 * @property {{heading: string, verdict: string, score: string} | null} result
 */

/**
 * @template {{mark: string, shots: object, rounds: object[], position: {rounds: number[]}, done: object[]}} State
 * @param {State} match
 * @param {SavedRound} saved
 * @param {number} version
 * @param {string} id of the command
 * @returns {State}
 */
export function withRound(match, { round, shots }, version, id) {
  // The rest of the mark stays, so that whatever else has changed is still fetched.
  const mark = match.mark.replace(/^\d+/, String(version));
  const { position } = match;
  return {
    ...match,
    version,
    mark,
    shots,
    rounds: [...match.rounds, round],
    position: { ...position, rounds: [...position.rounds, round.id], shots: 0 },
    done: [
      { id, label: fill(words.steps.round, round), to: { ...position, lie: match.shots } },
      ...match.done,
    ],
    undone: [],
  };
}

/** @param {ParentNode} page @param {SavedRound} saved */
export function showRound(page, { running, games, result }) {
  for (const side of ["a", "b"]) {
    setText(page, `.side[data-side=${side}] .figure`, String(running[side]));
    setText(page, `.side[data-side=${side}] .games`, String(games[side]));
  }
  if (!result) return;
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
