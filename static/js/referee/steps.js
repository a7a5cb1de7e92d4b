// @ts-check
// Plays the outbox on the server's copy of a match, keeping the way back from each command, as
// queries/history.py does. So Undo and Redo can name their step, and show its effect, offline.

import { awardOf, sumOf, swapped, twentiesOf } from "./entry.js";
import { fill, other, sideAt, words } from "./page.js";
import { fold } from "./provisional.js";

/** @typedef {import("./outbox.js").Item} Item */
/** @typedef {import("./provisional.js").Terms} Terms */

/**
 * @typedef {object} Round
 * @property {import("./page.js").Pair} award
 * @property {number | null} starter
 * @property {string} sum
 * @property {{a: number | null, b: number | null}} twenties
 * @property {import("./entry.js").Entry | null} fields
 * @property {boolean} [isFixed]
 * @property {boolean} [isUnsent]
 * @property {string} [enteredAs] the id of the item, still in the outbox, that added it
 */

/**
 * @typedef {object} Position
 * @property {Round[]} rounds
 * @property {{id?: number, name: string, text: string, canBeRemoved?: boolean}[]} incidents
 * @property {number | null} hornAfter
 * @property {boolean} closed
 * @property {string} givenTo the side that won by a walkover or a forfeit, if any
 * @property {number} shots
 * @property {{taken: number, starter: number} | null} lie the board, as last ruled on
 * @property {Item["fields"]} [unruled] a shot taken since
 */

/** @typedef {{id: string, label: string, to: Position}} Step `to` is where undo or redo leads. */

const NO_SHOTS = { shots: 0, lie: null, unruled: undefined };

/** Which kind of step a command is, if it is one. @param {Item["fields"]} fields */
export function kindOf(fields) {
  if (fields.do === "incident") return fields.penalty === "shot" ? "lost-shot" : fields.penalty;
  return fields.do in words.steps ? fields.do : null;
}

/**
 * @param {import("./view.js").View["match"]} match
 * @param {Item[]} commands
 * @param {Terms} terms
 * @param {string[]} seats
 * @returns {{now: Position, done: Step[], undone: Step[]}} with the next to undo or redo first
 */
export function playedOn(match, commands, terms, seats) {
  const byId = (/** @type {{id: number}[]} */ rows) => new Map(rows.map((row) => [row.id, row]));
  const rounds = byId([...match.rounds, ...match.spareRounds]);
  const incidents = byId(match.incidents);
  const filledIn = (/** @type {typeof match.position} */ position) => ({
    ...position,
    rounds: position.rounds.map((/** @type {number} */ id) => rounds.get(id)),
    incidents: position.incidents.map((/** @type {number} */ id) => incidents.get(id)),
  });
  /** @param {Step[]} steps @returns {Step[]} */
  const listed = (steps) => steps.map((step) => ({ ...step, to: filledIn(step.to) }));

  /** @type {Position} */
  let now = { ...filledIn(match.position), lie: match.shots };
  const done = listed(match.done);
  const undone = listed(match.undone);
  for (const item of commands) {
    const { fields } = item;
    const kind = kindOf(fields);
    if (kind) {
      const name = seats[fields.seat];
      const number = kind === "shot" ? now.shots + 1 : fields.number;
      done.unshift({ id: item.id, label: fill(words.steps[kind], { number, name }), to: now });
      undone.length = 0;
      now = after(now, item, terms, name);
    } else if (fields.do === "undo" || fields.do === "redo") {
      const [from, onto] = fields.do === "undo" ? [done, undone] : [undone, done];
      const [step] = from;
      // The first release's Undo named nothing.
      if (!step || (fields.target ?? step.id) !== step.id) continue;
      from.shift();
      onto.unshift({ ...step, to: now });
      now = step.to;
    }
  }
  return { now, done, undone };
}

/** @param {Position} now @param {Pick<Item, "id" | "fields">} item @param {Terms} terms @param {string} name
 * @returns {Position} */
function after(now, { id, fields }, terms, name) {
  const index = Math.min(fields.number - 1, now.rounds.length);
  const old = now.rounds[index];
  /** @param {Round} round */
  const put = (round) => Object.assign([...now.rounds], { [index]: round });
  switch (fields.do) {
    case "round": {
      const rounds = put({ ...entered(fields, terms), enteredAs: id });
      return { ...now, rounds, ...NO_SHOTS };
    }
    case "correct":
    case "swap": {
      if (!old) return now;
      const round = fields.do === "swap" ? turned(old, terms) : entered(fields, terms);
      return untilItEnds({ ...now, rounds: put({ ...round, enteredAs: old.enteredAs }) }, terms);
    }
    case "shot":
      return { ...now, shots: now.shots + 1, unruled: fields };
    case "horn":
      // Only the server can count a round that was kept shot by shot.
      return now.shots ? now : { ...now, hornAfter: now.rounds.length };
    case "walkover":
      return { ...now, closed: true, givenTo: fields.winner };
    case "incident": {
      const text = `${words.breaches[fields.breach]}. ${words.penalties[fields.penalty]}.`;
      const noted = { ...now, incidents: [...now.incidents, { name, text }] };
      if (fields.penalty !== "forfeit") return noted;
      return { ...noted, closed: true, givenTo: other(sideAt(Number(fields.seat))) };
    }
    default:
      return { ...now, incidents: now.incidents.filter((i) => i.id !== Number(fields.incident)) };
  }
}

/** @param {import("./entry.js").Entry} fields @param {Terms} terms @returns {Round} */
function entered(fields, { format }) {
  return {
    award: awardOf(fields, format),
    starter: fields.starter ?? null,
    sum: sumOf(fields, format),
    twenties: twentiesOf(fields),
    fields,
    isUnsent: true,
  };
}

/** @param {Round} round @param {Terms} terms @returns {Round} */
function turned(round, terms) {
  if (round.fields) return entered(swapped(round.fields), terms);
  const { award, twenties } = round;
  return {
    ...round,
    award: { a: award.b, b: award.a },
    sum: `${award.b} – ${award.a}`,
    twenties: { a: twenties.b, b: twenties.a },
    isUnsent: true,
  };
}

/** Enough of a position to tell that the match has moved on. @param {{now: Position}} view */
export function outline({ now }) {
  const rounds = now.rounds.map(({ award, twenties }) => [
    award.a,
    award.b,
    twenties.a,
    twenties.b,
  ]);
  return JSON.stringify([rounds, now.hornAfter, now.closed, now.givenTo, now.shots]);
}

/** How many later rounds a correction or a swap would set aside.
 * @param {import("./view.js").View} view @param {Item["fields"]} fields */
export function setsAside({ now, terms }, fields) {
  return now.rounds.length - after(now, { id: "", fields }, terms, "").rounds.length;
}

/** A correction that ends the match sooner sets the later rounds aside.
 * @param {Position} position @param {Terms} terms @returns {Position} */
function untilItEnds(position, terms) {
  const { finished, afterHorn, lines } = fold(terms, position.rounds, position.hornAfter);
  if (!finished) return position;
  const hornAfter = afterHorn ? position.hornAfter : null;
  return { ...position, rounds: position.rounds.slice(0, lines.length), hornAfter, ...NO_SHOTS };
}
