// The match as the referee should see it now: the server's copy, with the outbox played on top.

import { draftOf } from "./draft.js";
import { awardOf } from "./entry.js";
import { items } from "./outbox.js";
import { fold } from "./provisional.js";

/** @typedef {ReturnType<typeof viewOf>} View */

/** @param {any} match the `state` of web/referee/match_context.py */
export function viewOf(match) {
  const unsent = items().filter(
    (item) => item.key === match.key && !match.receipts.includes(item.id),
  );
  const stuck = unsent.findIndex((item) => item.problem && item.changesScore);
  const counted = stuck < 0 ? unsent : unsent.slice(0, stuck);
  const { rounds, hornAfter, seating, closed } = playedOn(match, counted);
  const terms = { ...match, firstSeat: seating.first_seat, seats: match.seats.length };
  const score = fold(terms, rounds, hornAfter);
  const draft = draftOf(match);
  const inShots = match.shots.taken > 0 && rounds.length === match.rounds.length;
  return {
    match,
    draft,
    unsent,
    rounds,
    score,
    seating,
    inShots,
    seats: seatNames(match, seating),
    nextRound: rounds.length + 1,
    /** @type {number} */
    starter: inShots ? match.shots.starter : (draft.entry.starter ?? score.starter),
    isProvisional: counted.some((item) => item.changesScore && item.fields.do !== "confirm"),
    isOver: closed || score.finished,
    /** @param {import("./page.js").Side} side */
    colourOf: (side) => (side === seating.light_side ? "light" : "dark"),
  };
}

/** @param {any} match @param {import("./outbox.js").Item[]} commands */
function playedOn(match, commands) {
  let { hornAfter, seating, closed } = match;
  let shots = match.shots.taken;
  const rounds = [...match.rounds];
  for (const { fields } of commands) {
    const index = fields.number - 1;
    if (fields.do === "round" || fields.do === "correct") {
      const round = {
        award: awardOf(fields, match.format),
        starter: fields.starter ?? null,
        fields,
      };
      rounds[fields.do === "round" ? rounds.length : index] = round;
      if (fields.do === "round") shots = 0;
    } else if (fields.do === "swap" && rounds[index]) {
      const { a, b } = rounds[index].award;
      rounds[index] = { ...rounds[index], award: { a: b, b: a } };
    } else if (fields.do === "undo") {
      if (closed) closed = false;
      else if (shots) shots -= 1;
      else if (hornAfter !== null && hornAfter >= rounds.length) hornAfter = null;
      else rounds.pop();
    } else if (fields.do === "shot") shots += 1;
    else if (fields.do === "horn" && !shots) hornAfter = rounds.length;
    else if (fields.do === "walkover" || fields.penalty === "forfeit") closed = true;
    else if (fields.do === "arrange") seating = fields;
  }
  return { rounds, hornAfter, seating, closed };
}

/** @param {any} match @param {any} seating @returns {string[]} */
function seatNames({ seats, seating: stored }, seating) {
  return seats.map((/** @type {string} */ _, /** @type {number} */ seat) => {
    const flag = seat % 2 ? "swapped_b" : "swapped_a";
    return seats[seating[flag] === stored[flag] ? seat : (seat + 2) % seats.length];
  });
}
