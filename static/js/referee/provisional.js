// The running score while rounds are unsent: rules/score.py's fold, over awards alone.
// A test plays both on the same matches. Only the server's score counts.

import { leader } from "./page.js";

/** @typedef {import("./page.js").Pair} Pair */
/** @typedef {{kind: string, target: number, rounds: number, games: number, discs: number, even_rounds: boolean}} Format */
/** @typedef {{format: Format, needsWinner: boolean, firstSeat: number, seats: number}} Terms */
/** @typedef {{award: Pair, starter: number | null}} Played */

/** @param {Pair} totals @param {Format} format @returns {Pair} */
export function award({ a, b }, format) {
  if (format.kind === "classic") return { a: Math.max(a - b, 0), b: Math.max(b - a, 0) };
  return { a: 1 + Math.sign(a - b), b: 1 + Math.sign(b - a) };
}

/** @param {Terms} terms @param {Played[]} rounds @param {number | null} hornAfter */
export function fold({ format, needsWinner, firstSeat, seats }, rounds, hornAfter) {
  const score = {
    running: { a: 0, b: 0 },
    games: { a: 0, b: 0 },
    starter: firstSeat,
    finished: false,
    /** The running score after each round that counts. @type {Pair[]} */
    lines: [],
  };
  const gamesToWin = (format.games + 1) / 2;
  const roundsPlayed = () => (score.running.a + score.running.b) / 2;
  let afterHorn = false;
  /** Who started the game being played. @type {number | null} */
  let opener = null;

  function gameIsOver() {
    const { a, b } = score.running;
    if (format.kind === "tournament")
      return roundsPlayed() >= format.rounds && (a !== b || !needsWinner);
    if (a === b || Math.max(a, b) < format.target) return false;
    const isDeciding = Math.min(score.games.a, score.games.b) === gamesToWin - 1;
    const sharesHammer = format.even_rounds && isDeciding && Math.min(a, b) >= format.target - 1;
    return !sharesHammer || roundsPlayed() % 2 === 0;
  }

  function endGame() {
    const ahead = leader(score.running);
    if (ahead) score.games[ahead] += 1;
    score.finished = afterHorn
      ? leader(score.games) !== null || !needsWinner
      : format.games === 1 || Math.max(score.games.a, score.games.b) === gamesToWin;
    if (score.finished || !ahead) return;
    score.running = { a: 0, b: 0 };
    if (!afterHorn) score.starter = ((opener ?? 0) + 1) % seats;
    opener = null;
  }

  function horn() {
    const unplayed = Math.max(format.rounds - roundsPlayed(), 0);
    score.running = { a: score.running.a + unplayed, b: score.running.b + unplayed };
    afterHorn = true;
    endGame();
  }

  if (hornAfter === 0) horn();
  rounds.forEach((round, index) => {
    if (score.finished) return;
    const starter = round.starter ?? score.starter;
    opener ??= starter;
    score.starter = (starter + 1) % seats;
    score.running = { a: score.running.a + round.award.a, b: score.running.b + round.award.b };
    score.lines.push(score.running);
    if (afterHorn || gameIsOver()) endGame();
    if (index + 1 === hornAfter && !score.finished) horn();
  });
  return { ...score, afterHorn, winner: score.finished ? leader(score.games) : null };
}
