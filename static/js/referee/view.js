// The match as the referee should see it now: the server's copy, with the outbox played on top.

import { draftOf } from "./draft.js";
import { isVersioned, items } from "./outbox.js";
import { followColours } from "./proposal.js";
import { fold } from "./provisional.js";
import { playedOn } from "./steps.js";
import { knownMatch } from "./tables.js";

/** @typedef {ReturnType<typeof viewOf>} View */

/** @param {any} match the `state` of web/referee/match_context.py
 * @param {import("./outbox.js").Item[]} [waiting] none, for the server's copy alone */
export function viewOf(match, waiting = items()) {
  const unsent = waiting.filter((item) => item.key === match.key && !(item.id in match.receipts));
  const seating = unsent.findLast((item) => item.fields.do === "arrange")?.fields ?? match.seating;
  const seats = seatNames(match, seating);
  const terms = { ...match, firstSeat: seating.first_seat, seats: seats.length };
  const { now, done, undone } = playedOn(match, unsent, terms, seats);
  const { rounds } = now;
  const score = fold(terms, rounds, now.hornAfter);
  const draft = draftOf(match);
  followColours(draft, seating.light_side);
  const inShots = now.lie?.taken > 0;
  return {
    match,
    draft,
    unsent,
    terms,
    now,
    done,
    undone,
    rounds,
    score,
    seating,
    inShots,
    seats,
    nextRound: rounds.length + 1,
    /** @type {number} */
    starter: inShots ? now.lie.starter : (draft.entry.starter ?? score.starter),
    isProvisional: unsent.some((item) => isVersioned(item) && item.fields.do !== "confirm"),
    isOver: now.closed || score.finished,
    /** @param {import("./page.js").Side} side */
    colourOf: (side) => (side === seating.light_side ? "light" : "dark"),
  };
}

/** For the answer to a question, since the match may have moved on while it was up. @param {View} view */
export const afresh = ({ match }) => viewOf(knownMatch(match.key) ?? match);

/** @param {any} match @param {any} seating @returns {string[]} */
function seatNames({ seats, seating: stored }, seating) {
  return seats.map((/** @type {string} */ _, /** @type {number} */ seat) => {
    const flag = seat % 2 ? "swapped_b" : "swapped_a";
    return seats[seating[flag] === stored[flag] ? seat : (seat + 2) % seats.length];
  });
}
