// Entries that the server refused. They stay in view, with the reason, until the referee decides.

import { blankDraft, draftOf, isUntouched, moveDraftOn, setDraft } from "./draft.js";
import * as outbox from "./outbox.js";
import { all, fill, one, show, words } from "./page.js";
import { roundLabel } from "./saving.js";
import { knownMatch, match as onScreen, open } from "./tables.js";

/** @typedef {import("./outbox.js").Item} Item */

let drawn = "";

/** @param {Item} item */
const isRound = (item) => item.fields.do === "round" || item.fields.do === "correct";

/** An impossible entry goes straight back on screen, unless the referee has gone on to another.
 * @param {Item} item @param {string} reason */
export function handBack(item, reason) {
  const match = knownMatch(item.key);
  if (match !== onScreen || !match || outbox.behind(item).length || !isUntouched(draftOf(match)))
    return;
  const { fields } = item;
  const draft = {
    ...blankDraft(match),
    refusal: reason,
    seen: { version: item.version ?? 0, number: fields.number },
  };
  if (isRound(item))
    Object.assign(draft, {
      entry: fields,
      correcting: fields.do === "correct" ? fields.number : undefined,
    });
  else if (fields.do === "shot")
    Object.assign(draft, {
      entry: { mode: "shots" },
      shot: { moved: fields.moved, touched: fields.touched },
    });
  else return;
  setDraft(match, draft);
  outbox.remove(item, item.version);
}

/** What the referee may do about it. @param {Item} item */
function choices(item) {
  const { status, stale, consent } = item.problem ?? {};
  const match = knownMatch(item.key);
  if (consent) return ["agree", "discard"];
  if (!stale || !match) return [status === 422 && isRound(item) ? "edit" : "retry", "discard"];
  if (!isRound(item)) return ["agree", "discard"];
  const exists = item.fields.number <= match.rounds.length;
  return [
    "keep",
    ...(exists ? ["replace"] : []),
    ...(item.fields.do === "round" ? ["append"] : []),
  ];
}

/** @param {Item} item @param {string} choice */
export async function choose(item, choice) {
  const match = knownMatch(item.key);
  // Having been shown the server's side of a conflict, the referee goes on from there.
  const version = item.problem?.stale && match ? match.version : item.version;
  if (item.problem?.stale && match) {
    moveDraftOn(item.key, null, version);
    outbox.doubtWhatFollows(
      item,
      choice === "append" ? match.rounds.length + 1 - item.fields.number : 0,
    );
  }
  if (choice === "keep" || choice === "discard") return outbox.remove(item, version);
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
  if (choice === "append") fields.number = match.rounds.length + 1;
  outbox.retry(item, {
    fields,
    version,
    label: isRound(item) && match ? roundLabel(match, fields) : item.label,
  });
}

/** @param {Item} item */
function serversSide(item) {
  const match = knownMatch(item.key);
  if (!match || !item.problem?.stale) return "";
  const round = isRound(item) ? match.rounds[item.fields.number - 1] : match.rounds.at(-1);
  if (!round) return fill(words.nothingThere, { score: match.rounds.at(-1)?.running ?? "0–0" });
  const text = `${fill(words.round, round)}: ${round.sum}${round.ahead ? ` · ${round.ahead}` : ""}`;
  return fill(words.enteredBy, { round: text, name: round.by });
}

/** @param {Item} item */
function card(item) {
  const card = one("#problem-model").content.cloneNode(true);
  const waiting = outbox
    .behind(item)
    .map((each) => each.label)
    .join("; ");
  show(one("summary", card), item.title);
  show(one(".notice", card), item.problem?.stale ? words.conflict : item.problem?.detail);
  show(one(".mine", card), item.label);
  show(one(".theirs", card), serversSide(item));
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
  const isOffline = document.documentElement.hasAttribute("data-stale");
  const count = items.length
    ? [fill(words.unsent, { count: items.length }), outbox.serverFault].filter(Boolean).join(" · ")
    : "";
  show(one("#unsent-count"), count || (isOffline ? words.offline : ""));
  const wanted = JSON.stringify(
    refused.map((item) => [item, outbox.behind(item).length, choices(item), serversSide(item)]),
  );
  if (wanted !== drawn) one("#problems").replaceChildren(...refused.map(card));
  drawn = wanted;
}
