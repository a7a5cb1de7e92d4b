// The referee's page: connects taps, the outbox and the stream, and redraws after each.

import { ACTIONS, chooseMode, goOn } from "./actions.js";
import { watchBoard } from "./board.js";
import { editDraft, moveDraftOn, setDraft } from "./draft.js";
import { boardMode, draw, holdStill } from "./drawing.js";
import { isBlank } from "./entry.js";
import { otherCall } from "./geometry.js";
import { send } from "./outbox.js";
import { one, words } from "./page.js";
import { choose, drawOutbox, handBack } from "./problems.js";
import { command, saveRound, undo } from "./saving.js";
import { currentSeat, followStream, match, matchesAt, open, receive, receiveRound } from "./tables.js";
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
  tapDisc: (disc) =>
    onBoard((view) => {
      const call = view.draft.entry.mode === "board" && otherCall(disc.place);
      if (call) boardMode(view).move(view, disc.id, call);
      else editDraft(view, (draft) => (draft.selected = disc.id));
    }),
});

document.addEventListener("click", async (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  /** @type {HTMLElement | null} */
  const control = target.closest("[data-act], .modes [data-mode], #seats a");
  if (one("#menu")?.open && !target.closest("#menu")) one("#menu").open = false;
  if (!control) return;
  const { act, mode } = control.dataset;
  const [next] = matchesAt(control);
  if (!act && !mode && !next) return;
  event.preventDefault();
  if (act) ACTIONS[act](viewOf(match), control.dataset);
  else if (mode) chooseMode(viewOf(match), mode);
  else if (!(await open(next)) && match)
    editDraft(viewOf(match), (draft) => (draft.refusal = words.noNetwork));
});

document.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || target.form?.id !== "entry") return;
  editDraft(
    viewOf(match),
    ({ entry }) =>
      (entry[target.name] = target.type === "checkbox" ? target.checked : target.value),
  );
});

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!form.closest("#table")) return;
  event.preventDefault();
  const view = viewOf(match);
  if (form.id === "entry") {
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
  if (form.id === "incident" && view.draft.entry.mode === "shots") fields.keeps_shots = "on";
  if (fields.do === "undo" || fields.do === "swap") holdStill();
  if (fields.do === "undo") return undo(view);
  // At the horn, the round in progress is counted as it lies. That may itself end the match.
  const hasRound = fields.do === "horn" && !view.draft.correcting && !isBlank(view.draft.entry);
  if (hasRound && (!saveRound(view) || viewOf(match).isOver)) return;
  command(view, fields);
  if (fields.do === "confirm") {
    setDraft(match, null);
    goOn(view);
  }
});

document.addEventListener("outbox:answered", (event) => {
  const { item, status, body } = /** @type {CustomEvent} */ (event).detail;
  if (status === 200 && item.changesScore) moveDraftOn(item.key, item.version, body.version);
  if (body?.html) receive(body.html, body.stale);
  if (body?.saved) receiveRound(item.key, item.version, body);
  if (body?.duplicate) choose({ ...item, problem: { status, ...body } }, "keep");
  if (status === 422) handBack(item, body.detail);
});

document.addEventListener("table:changed", () => {
  if (match) draw(viewOf(match));
  drawOutbox();
});
document.addEventListener("live:updated", followStream);
// The stream's return is the first sign that the server can be reached again.
new MutationObserver(() => (send(), followStream())).observe(document.documentElement, {
  attributeFilter: ["data-stale"],
});

document.body.classList.add("scripted");
followStream();
currentSeat()?.scrollIntoView({ block: "nearest", inline: "nearest" });
send();
