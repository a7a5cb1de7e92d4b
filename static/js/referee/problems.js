// Entries that the server refused. They stay in view, with the reason, until the referee decides.

import { doubtWhatFollows, recheckConfirmation, renumber } from "./backlog.js";
import {
  acceptChanges,
  blankDraft,
  draftOf,
  isUntouched,
  moveCorrection,
  setDraft,
} from "./draft.js";
import { say } from "./notice.js";
import * as outbox from "./outbox.js";
import { all, fill, one, other, show, sideAt, words } from "./page.js";
import { roundInWords, roundLabel } from "./saving.js";
import { outline } from "./steps.js";
import { fetchIfUnknown, knownMatch, match as onScreen, open } from "./tables.js";
import { viewOf } from "./view.js";

/** @typedef {import("./outbox.js").Item} Item */

let drawn = "";

/** @param {Item} item */
const isRound = (item) => item.fields.do === "round" || item.fields.do === "correct";

/** Whether the match has other teams in it by now. @param {Item} item */
function isForOthers(item) {
  const teams = knownMatch(item.key)?.teams;
  return Boolean(item.teams && teams && item.teams !== teams);
}

/** An impossible entry goes straight back on screen, unless the referee has gone on to another.
 * Any other command that cannot be carried out is dropped with the reason, and holds nothing up.
 * @param {Item} item */
export function handBack(item) {
  const match = knownMatch(item.key);
  if (match !== onScreen || !match || outbox.behind(item).length) return;
  const { fields } = item;
  const { status, stale, consent, detail: reason } = item.problem;
  if (!isRound(item) && fields.do !== "shot") {
    if (outbox.mayHaveArrived(item) || stale || consent) return;
    outbox.remove(item, item.version);
    return say(reason);
  }
  if (status !== 422 || !isUntouched(draftOf(match))) return;
  const draft = {
    ...blankDraft(match),
    refusal: reason,
    isRefused: true,
    seen: { version: item.version ?? 0, number: fields.number },
  };
  if (isRound(item))
    Object.assign(draft, {
      entry: fields,
      correcting: fields.do === "correct" ? fields.number : undefined,
    });
  else
    Object.assign(draft, {
      entry: { mode: "shots" },
      shot: { moved: fields.moved, touched: fields.touched },
    });
  setDraft(match, draft);
  outbox.remove(item, item.version);
}

/** Whether what a command names is still there to act on. @param {Item} item @param {any} match */
function stillApplies({ fields }, match) {
  if (fields.do === "undo" && fields.target) return match.done[0]?.id === fields.target;
  if (fields.do === "confirm" && fields.result) return fields.result === outline(viewOf(match));
  if (fields.do === "redo") return match.undone[0]?.id === fields.target;
  if (fields.do === "shot") return (fields.number ?? match.rounds.length + 1) > match.rounds.length;
  return true;
}

/** What the referee may do about it. @param {Item} item */
function choices(item) {
  const { status, stale, consent } = item.problem ?? {};
  const match = knownMatch(item.key);
  if (isForOthers(item)) return ["discard"];
  if (consent) return ["agree", "discard"];
  if (!stale || !match) return [status === 422 && isRound(item) ? "edit" : "retry", "discard"];
  if (!isRound(item)) return stillApplies(item, match) ? ["agree", "discard"] : ["discard"];
  const exists = item.fields.number <= match.rounds.length;
  return [
    "keep",
    ...(exists ? ["replace"] : []),
    ...(item.fields.do === "round" ? ["append"] : []),
  ];
}

/** @param {Item} item @param {string} choice */
export async function choose(item, choice) {
  if (isForOthers(item)) return outbox.remove(item, item.version);
  const match = knownMatch(item.key);
  // Having been shown the server's side of a conflict, the referee goes on from there.
  const version = item.problem?.stale && match ? match.version : item.version;
  const next = match && match.rounds.length + 1;
  const isConflict = Boolean(item.problem?.stale && match);
  if (isConflict) {
    acceptChanges(match, choice === "append", outbox.items());
    doubtWhatFollows(item);
  }
  if (item.fields.do === "round") {
    if (choice === "append") {
      moveCorrection(item, next);
      renumber(item, next + 1);
    }
    if (choice === "keep" || choice === "discard") moveCorrection(item, null);
    if (choice === "discard") renumber(item, item.fields.number);
    if (choice === "keep" && item.fields.number >= next) renumber(item, next);
  }
  if (choice === "keep" || choice === "discard") {
    outbox.remove(item, version);
    return recheckConfirmation(item.key, isConflict);
  }
  if (choice === "edit") {
    if (match !== onScreen && !(await open(Number(item.key.split(":")[1])))) return;
    const resume = draftOf(onScreen);
    return setDraft(onScreen, {
      ...blankDraft(onScreen, item.fields),
      mending: item.id,
      refusal: item.problem?.detail,
      resume,
    });
  }
  /** @type {Record<string, any>} */
  const fields = { ...item.fields, consent: item.problem?.consent ?? null };
  if (choice === "replace") fields.do = "correct";
  if (choice === "append" || (choice === "agree" && match && fields.do === "horn"))
    fields.number = next;
  outbox.retry(item, {
    fields,
    version,
    label: isRound(item) && match ? roundLabel(match, fields) : item.label,
  });
  if (isConflict && fields.do !== "confirm") recheckConfirmation(item.key, true);
}

/** Another device has entered the very same round. @param {Item} item */
export function countOnce(item) {
  const match = knownMatch(item.key);
  const round = match?.rounds[item.fields.number - 1];
  if (round) say(`${item.label}. ${fill(words.alreadyEntered, { name: round.by })}`);
  // An open correction goes on, now of the other device's round.
  const draft = round && draftOf(match);
  if (draft?.of === item.id)
    setDraft(match, { ...draft, of: undefined, seen: { ...draft.seen, version: match.version } });
  choose(item, "keep");
}

/** @param {import("./view.js").View} view */
function resultInWords({ match, score, now, done }) {
  if (now.givenTo) return fill(words.wins, { name: match.names[now.givenTo] });
  if (now.closed) return done[0]?.label ?? "";
  const { a, b } = match.format.games > 1 ? score.games : score.running;
  const twenties = (side) => now.rounds.reduce((sum, round) => sum + round.twenties[side], 0);
  const counts = fill(words.twenties, { ...match.names, x: twenties("a"), y: twenties("b") });
  return `${match.names.a}: ${a} · ${match.names.b}: ${b} · ${counts}`;
}

/** The round in question, and the result wherever that is what is at stake. @param {Item} item */
function serversSide(item) {
  const match = knownMatch(item.key);
  if (!match || !item.problem?.stale || isForOthers(item)) return "";
  const stored = viewOf(match, []);
  if (item.fields.do === "confirm") return resultInWords(stored);
  const isAboutOne = isRound(item) || item.fields.do === "swap";
  const round = isAboutOne ? match.rounds[item.fields.number - 1] : match.rounds.at(-1);
  const result = stored.now.closed || (stored.isOver && !isAboutOne) ? resultInWords(stored) : "";
  if (!round)
    return result || fill(words.nothingThere, { score: match.rounds.at(-1)?.running ?? "0–0" });
  const text = `${fill(words.round, round)}: ${roundInWords(match, round)}`;
  const entered = fill(words.enteredBy, { round: text, name: round.by });
  return result ? `${result} · ${entered}` : entered;
}

/** @param {Item} item @param {any} match */
function devicesSide(item, match) {
  if (!match || isForOthers(item)) return item.label;
  const { fields } = item;
  if (isRound(item)) return roundLabel(match, fields);
  const winner = fields.penalty === "forfeit" ? other(sideAt(Number(fields.seat))) : fields.winner;
  return winner ? `${item.label} · ${fill(words.wins, { name: match.names[winner] })}` : item.label;
}

/** @param {Item} item */
function card(item) {
  const card = one("#problem-model").content.cloneNode(true);
  const waiting = outbox
    .behind(item)
    .map((each) => each.label)
    .join("; ");
  show(one("summary", card), item.title);
  const match = knownMatch(item.key);
  const reason = item.problem?.stale ? words.conflict : item.problem?.detail;
  show(one(".notice", card), isForOthers(item) ? fill(words.otherTeams, match) : reason);
  const inLines = (text) => text.replaceAll(" · ", "\n");
  show(one(".mine", card), inLines(devicesSide(item, match)));
  show(one(".theirs", card), inLines(serversSide(item)));
  one(".server", card).hidden = !serversSide(item);
  show(one(".behind span", card), waiting);
  one(".behind", card).hidden = !waiting;
  for (const button of all("[data-choice]", card)) {
    button.hidden = !choices(item).includes(button.dataset.choice);
    button.addEventListener("click", () => choose(item, button.dataset.choice));
  }
  return card;
}

export function drawOutbox() {
  const items = outbox.items();
  const mending = onScreen && draftOf(onScreen).mending;
  const refused = items.filter((item) => item.problem && item.id !== mending);
  for (const item of refused) if (item.problem.stale) fetchIfUnknown(item);
  const isOffline = document.documentElement.hasAttribute("data-stale");
  const count = items.length
    ? [fill(words.unsent, { count: items.length }), outbox.serverFault].filter(Boolean).join(" · ")
    : "";
  show(one("#unsent-count"), count || (isOffline ? words.offline : ""));
  const wanted = JSON.stringify(
    refused.map((item) => [item, outbox.behind(item), choices(item), serversSide(item)]),
  );
  if (wanted !== drawn) {
    one("#problems").replaceChildren(...refused.map(card));
    // The server has answered, so it is back, and this would cover the card.
    if (refused.length && one("#said span").textContent === words.noNextMatch) say();
  }
  drawn = wanted;
}
