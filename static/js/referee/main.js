// The referee's page: connects taps, the outbox and the stream, and redraws after each.

import { ACTIONS, goOn, goOnIfWaiting, isOutOfReach, swapSaved, toPlayAt } from "./actions.js";
import { settleRefusals } from "./backlog.js";
import { watchBoard } from "./board.js";
import { settlePhoto } from "./camera.js";
import { editDraft, keepNumber, moveDraftOn } from "./draft.js";
import { boardMode, draw } from "./drawing.js";
import { isBlank } from "./entry.js";
import { drawHorn, endOnTime } from "./horn.js";
import { isInCharge } from "./in-charge.js";
import { say } from "./notice.js";
import { isVersioned, items, send } from "./outbox.js";
import { one, words } from "./page.js";
import { countOnce, drawOutbox, handBack } from "./problems.js";
import { command, confirmResult, saveRound } from "./saving.js";
import { loseShot } from "./shots.js";
import { currentSeat, followStream, match, matchesAt, open, receive } from "./tables.js";
import { chooseMode, returnToEntry } from "./tabs.js";
import { redo, undo } from "./undo.js";
import { viewOf } from "./view.js";

/** Runs what a touch on the board asks for, if the board is taking any.
 * @param {(view: import("./view.js").View) => void} act */
function onBoard(act) {
  const { isOver, draft } = viewOf(match);
  if (isOver && !draft.correcting) return;
  if (!["board", "shots"].includes(draft.entry.mode)) {
    // A stray touch must not take the referee away from counts half entered.
    if (!isBlank(draft.entry)) return;
    chooseMode(viewOf(match), "board");
  }
  act(viewOf(match));
}

watchBoard({
  tap: (place) => onBoard((view) => boardMode(view).put(view, place)),
  drop: (disc, place) => onBoard((view) => boardMode(view).move(view, disc.id, place)),
  tapDisc: (disc, tap) => onBoard((view) => boardMode(view).tapDisc(view, disc, tap)),
});

document.addEventListener("click", async (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  /** @type {HTMLElement | null} */
  const control = target.closest("[data-act], .modes [data-mode], #seats a");
  // The open menu's backdrop is the menu itself.
  if (target.id === "menu" || target.closest("#menu a")) one("#menu").open = false;
  const { act, mode } = control?.dataset ?? {};
  const next = control && (toPlayAt(control)[0] ?? matchesAt(control)[0]);
  if (!act && !mode && !next) {
    // Over plain http, a page that is left now could not be opened again.
    if (!target.closest("a[href^='/']") || !isOutOfReach()) return;
    event.preventDefault();
    return say(words.noNetwork);
  }
  event.preventDefault();
  if (act) ACTIONS[act](viewOf(match), control.dataset);
  else if (mode) chooseMode(viewOf(match), mode);
  else if (!(await open(next))) say(words.noNetwork);
});

document.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || target.form?.id !== "entry") return;
  editDraft(
    viewOf(match),
    ({ entry }) => {
      entry[target.name] = target.type === "checkbox" ? target.checked : target.value;
      if (target.name === "uncounted" && target.checked) entry.twenties_a = entry.twenties_b = "";
    },
    { radio: words.edits.won, checkbox: words.uncounted }[target.type] ?? words.edits.figure,
    target.type === "number" ? target.name : undefined,
  );
});

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!form.closest("#table")) return;
  event.preventDefault();
  const view = viewOf(match);
  if (form.id === "entry") {
    if (returnToEntry(view)) return;
    if (saveRound(view) && document.activeElement?.matches("[type=number]"))
      one("#entry [type=number]").focus();
    return;
  }
  const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
  const { csrfmiddlewaretoken, command_id, version, ...fields } = Object.fromEntries(
    new FormData(form),
  );
  if (button?.name) fields[button.name] = button.value;
  one("#menu").open = false;
  say();
  if (fields.do === "undo") return undo(view);
  if (fields.do === "redo") return redo(view);
  if (fields.do === "horn") return endOnTime(view);
  if (fields.do === "swap") return swapSaved(view, Number(fields.number));
  if (fields.do === "incident" && fields.penalty !== "warning" && view.isOver)
    return say(words.hasEnded);
  if (fields.penalty === "shot" && view.draft.entry.mode === "shots") {
    if (!loseShot(view, Number(fields.seat))) return say(words.notTheirShot);
    Object.assign(fields, { keeps_shots: "on", starter: view.draft.entry.starter ?? null });
  }
  if (fields.do === "confirm") {
    confirmResult(view);
    return goOn(view);
  }
  const isAlert = fields.do === "call" || fields.do === "dispute";
  command(view, fields, isAlert ? { do: "withdraw", kind: fields.do } : undefined);
});

document.addEventListener("outbox:answered", (event) => {
  const { item, status, body } = /** @type {CustomEvent} */ (event).detail;
  if (status === 200 && isVersioned(item)) moveDraftOn(item.key, item.version, body.version);
  receive(body, item);
  if (status === 200) return;
  settleRefusals();
  const refused = items().find((each) => each.id === item.id && each.problem);
  const isUnchanged = JSON.stringify(refused?.fields) === JSON.stringify(item.fields);
  if (body?.duplicate && isUnchanged) countOnce(refused);
  else if (refused) handBack(refused);
});

/** Brings the outbox and the draft into line with what the server has said. */
function catchUp() {
  settleRefusals();
  if (!match) return;
  // The server has these, though its answers were lost.
  for (const item of items().filter((each) => each.id in match.receipts && isVersioned(each)))
    moveDraftOn(match.key, item.version, match.receipts[item.id]);
  keepNumber(viewOf(match));
}

document.addEventListener("table:changed", () => {
  if (isInCharge()) catchUp();
  if (match) {
    settlePhoto(viewOf(match));
    draw(viewOf(match));
    goOnIfWaiting(viewOf(match));
  }
  drawOutbox();
});
document.addEventListener("live:updated", (event) => {
  followStream(event);
  if (match) drawHorn(viewOf(match));
});
new MutationObserver((changes) => {
  const isNews = changes.some(({ target, oldValue }) => target.dataset.phase !== oldValue);
  if (match && isNews) drawHorn(viewOf(match));
}).observe(document.body, {
  subtree: true,
  attributeFilter: ["data-phase"],
  attributeOldValue: true,
});
// The stream's return is the first sign that the server can be reached again.
new MutationObserver(() => (send(), followStream())).observe(document.documentElement, {
  attributeFilter: ["data-stale"],
});

document.body.classList.add("scripted");
followStream();
currentSeat()?.scrollIntoView({ block: "nearest", inline: "nearest" });
send();
