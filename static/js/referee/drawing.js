// Brings the page into line with a View.

import { drawDiscs, drawSeats } from "./board.js";
import { awardOf, sumOf } from "./entry.js";
import * as finalBoard from "./final-board.js";
import { discValue, otherCall } from "./geometry.js";
import { drawHorn } from "./horn.js";
import { all, fill, leader, one, show, sideAt, sideName, SIDES, words } from "./page.js";
import { drawPhoto } from "./photo-drawing.js";
import { drawRounds, drawUndo } from "./rounds-list.js";
import * as shots from "./shots.js";

/** @typedef {import("./view.js").View} View */

/** What taps on the board mean just now. @param {View} view */
export const boardMode = (view) => (view.draft.entry.mode === "shots" ? shots : finalBoard);

/** @param {View} view */
export const selectedDisc = (view) =>
  boardMode(view)
    .discs(view)
    .find((disc) => disc.id === view.draft.selected);

/** Takes no taps for a moment, so that a finger on its way cannot land on something else. */
function holdStill() {
  const { classList } = one(".panel");
  classList.add("still");
  setTimeout(() => classList.remove("still"), 500);
}

/** @param {View} view */
export function draw(view) {
  const { draft } = view;
  const play = one(".play");
  play.dataset.mode = draft.entry.mode;
  if (play.hasAttribute("data-over") !== view.isOver) holdStill();
  play.toggleAttribute("data-over", view.isOver);
  play.toggleAttribute("data-correcting", Boolean(draft.correcting || draft.mending));
  drawRounds(view);
  drawUndo(view);
  drawHorn(view);
  for (const chip of all("[data-colour-of]"))
    chip.className = `chip ${view.colourOf(chip.dataset.colourOf)}`;
  drawScoreboard(view);
  drawBoard(view);
  drawEntry(view);
  all("#incident [name=seat] option").forEach((option, seat) => show(option, view.seats[seat]));
}

/** @param {View} view */
function drawScoreboard(view) {
  const { match, score, draft, isOver } = view;
  for (const side of SIDES) {
    const panel = one(`.side[data-side=${side}]`);
    const starts = sideAt(view.starter) === side;
    const who =
      view.seats.length > 2
        ? fill(words.playerStarts, { name: shortName(match, view.seats[view.starter]) })
        : words.starts;
    show(one(".turn", panel), isOver ? "" : starts ? who : words.hammer);
    one(".turn", panel).classList.toggle("starts", starts);
    overlay(one(".figure", panel), view.isProvisional && String(score.running[side]));
    overlay(one(".games", panel), view.isProvisional && String(score.games[side]));
    one("progress", panel).value = Number(one(".figure", panel).textContent);
  }
  one(".provisional").hidden = !view.isProvisional;
  const number = draft.correcting ?? view.nextRound;
  const title = fill(draft.correcting ? words.correcting : words.round, { number });
  overlay(one(".round-number"), draft.correcting || !isOver ? title : words.ended);

  const result = match.format.games > 1 ? score.games : score.running;
  const verdict = score.winner ? fill(words.wins, { name: match.names[score.winner] }) : words.draw;
  overlay(
    one(".verdict"),
    view.isProvisional && (!view.now.closed ? verdict : view.done[0]?.label),
  );
  overlay(one(".final-score .figure"), view.isProvisional && `${result.a} – ${result.b}`);
}

/** @param {any} match @param {string} person */
function shortName({ names, shortNames }, person) {
  const index = SIDES.flatMap((side) => names[side].split(" / ")).indexOf(person);
  return SIDES.flatMap((side) => shortNames[side])[index] ?? person;
}

/** Shows a text in place of the server's, or, given none, the server's again.
 * @param {HTMLElement | null} element @param {string | false | undefined} text */
function overlay(element, text) {
  if (!element) return;
  element.dataset.servers ??= element.textContent ?? "";
  const wanted = text || element.dataset.servers;
  if (element.textContent !== wanted) element.textContent = wanted;
}

/** @param {View} view */
function drawBoard(view) {
  const { entry, correcting } = view.draft;
  const isShots = entry.mode === "shots";
  // With the match over, the board shows its last round as it lay.
  const last = view.isOver && !correcting && view.rounds.at(-1)?.fields;
  if (last) drawDiscs(finalBoard.discs({ ...view, draft: { ...view.draft, entry: last } }), "");
  else if (isShots || entry.mode === "board")
    drawDiscs(
      boardMode(view).discs(view),
      view.isOver && !correcting ? "" : boardMode(view).nextColour(view),
    );
  else drawDiscs([], "");
  drawPhoto(view, last || entry);
  const onRail = view.seats.map((name) => (name.length > 40 ? shortName(view.match, name) : name));
  drawSeats(onRail, view.isOver ? -1 : isShots ? shots.shooter(view) : view.starter);

  const disc = selectedDisc(view);
  const call = disc && otherCall(disc.place);
  const value = call && discValue(call);
  show(one("[data-act=call]"), call ? fill(value ? words.callIt : words.callItOut, { value }) : "");
  one("[data-act=ditch]").hidden = !disc;
  one("[data-act=stop-here]").hidden = !isShots || !shots.canStopAtSelected(view);
  const isTouched = view.draft.shot.touched.includes(Number(disc?.id));
  show(
    one("[data-act=touch]"),
    isShots && shots.canBeTouched(view) ? (isTouched ? words.notTouched : words.touched) : "",
  );
  if (isShots) shots.drawBriefing(view);
}

/** @param {View} view */
function drawEntry(view) {
  const { match, draft } = view;
  for (const input of all("#entry input:not([type=hidden])")) {
    const value = draft.entry[input.name];
    if (input.type === "radio") input.checked = value === input.value;
    else if (input.type === "checkbox") input.checked = Boolean(value);
    // Leave what is being typed alone, a lone 0 included.
    else if (Number(input.value) !== Number(value || 0) || input !== document.activeElement)
      input.value = value || "";
  }
  for (const tab of all(".modes > *"))
    tab.setAttribute("aria-current", tab.dataset.mode === draft.entry.mode);
  for (const button of all("[data-act=side]")) {
    button.setAttribute(
      "aria-pressed",
      draft.entry.mode === "board" && button.dataset.side === draft.side,
    );
    button.tabIndex = draft.entry.mode === "board" ? 0 : -1;
  }

  const entry = draft.entry.mode === "shots" ? shots.asItLies(view) : draft.entry;
  const ahead = leader(awardOf(entry, match.format));
  const isUnsaid = entry.mode === "points" && !entry.won;
  show(one(".sum b"), isUnsaid ? "" : sumOf(entry, match.format));
  one(".sum .chip").className = `chip ${ahead && view.colourOf(ahead)}`;
  one(".sum .chip").hidden = !ahead;
  show(
    one(".sum .head-name"),
    isUnsaid ? "" : ahead ? sideName(match, ahead) : words.level,
  );

  const isMending = draft.correcting || draft.mending;
  show(
    one(".save"),
    isMending
      ? words.saveCorrection
      : fill(words.save, { number: draft.seen?.number ?? view.nextRound }),
  );
  show(one(".refusal"), draft.refusal);
  one(".nothing").hidden = !draft.asksEmpty;
}
