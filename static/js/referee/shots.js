// A round kept shot by shot: what taps and drags do to the shot being entered, and its briefing.
// The server rules on each shot, so the next waits for its answer.

import { editDraft } from "./draft.js";
import { discValue, touchedLine } from "./geometry.js";
import { isVersioned } from "./outbox.js";
import { all, fill, one, show, sideAt, SIDES, words } from "./page.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {import("./board.js").Place} Place */

/** @param {View} view */
const taken = (view) => (view.inShots ? view.now.lie.taken : 0);

/** The seat whose shot it is. @param {View} view */
export const shooter = (view) => (view.starter + taken(view)) % view.seats.length;

/** @param {View} view */
export const isWaiting = (view) => view.unsent.some(isVersioned);

/** Every disc in play, the one being shot too, where the referee has put it.
 * @param {View} view @returns {{id: number, side: import("./page.js").Side, place: Place}[]} */
function inPlay(view) {
  const { moved, touched } = view.now.unruled ?? view.draft.shot;
  const shot = { id: taken(view) + 1, side: sideAt(shooter(view)), place: "ditch" };
  const lying = view.inShots ? view.now.lie.discs : [];
  const discs = [...lying, shot].map((disc) => ({ ...disc, place: moved[disc.id] ?? disc.place }));
  const own = discs.filter(
    ({ id, side }) => side === shot.side && (id in moved || touched.includes(id)),
  );
  if (view.now.unruled && isFoul(view, own)) for (const disc of own) disc.place = "ditch";
  return discs;
}

/** As the server will rule, for a referee who must go on without it. */
function isFoul({ inShots, now }, own) {
  if (inShots && now.lie.mustHit) return !now.unruled.contact;
  const reaches = (place) => discValue(place) === 15 || touchedLine(place) === 15;
  return !own.some(({ place }) => place === "hole" || (Array.isArray(place) && reaches(place)));
}

/** @param {View} view @returns {import("./board.js").Disc[]} */
export function discs(view) {
  const { shot, selected } = view.draft;
  return inPlay(view).flatMap(({ id, side, place }) => {
    const marks = [
      id in shot.moved && "moved",
      shot.touched.includes(id) && "touched",
      String(id) === selected && "selected",
    ];
    const disc = {
      id: String(id),
      colour: view.colourOf(side),
      marks: marks.filter(Boolean).join(" "),
    };
    return Array.isArray(place) ? [{ ...disc, place }] : [];
  });
}

/** The board as it lies, as a final board to go on from. @param {View} view */
export function asItLies(view) {
  /** @type {import("./entry.js").Entry} */
  const entry = { mode: "board", starter: view.inShots ? view.starter : view.draft.entry.starter };
  for (const side of SIDES) {
    const places = inPlay(view)
      .filter((disc) => disc.side === side)
      .map((disc) => disc.place);
    const earlier = view.inShots ? view.now.lie.twenties[side] : 0;
    entry[`discs_${side}`] = places.filter(Array.isArray);
    entry[`twenties_${side}`] = earlier + places.filter((place) => place === "hole").length;
  }
  return entry;
}

/** @param {View} view @param {Place} place */
export const put = (view, place) => move(view, String(taken(view) + 1), place, words.edits.disc);

/** @param {View} view */
export const nextColour = (view) => view.colourOf(sideAt(shooter(view)));

/** @param {View} view */
const isDown = (view) => taken(view) + 1 in view.draft.shot.moved;

/** A shot often stops where the disc that it hit was. That disc is left selected, to be moved.
 * @param {View} view @param {import("./board.js").Disc} disc @param {{point: any}} tap */
export function tapDisc(view, disc, { point }) {
  const isOpposing = disc.colour !== nextColour(view);
  if (isOpposing && !isDown(view) && !(disc.id in view.draft.shot.moved)) put(view, point);
  editDraft(view, (draft) => (draft.selected = disc.id));
}

/** Whether the shot, not yet down, can have stopped where the selected disc is. @param {View} view */
export const canStopAtSelected = (view) =>
  !isDown(view) && discs(view).some((disc) => disc.id === view.draft.selected);

/** @param {View} view */
export function stopAtSelected(view) {
  const disc = discs(view).find((each) => each.id === view.draft.selected);
  put(view, disc.place);
  editDraft(view, (draft) => (draft.selected = disc.id));
}

/** @param {View} view @param {string} id @param {Place} place */
export function move(view, id, place, label = words.edits.move) {
  if (isWaiting(view)) return;
  editDraft(
    view,
    (draft) => {
      draft.shot.moved[id] = place;
      draft.selected = Array.isArray(place) ? id : undefined;
    },
    label,
  );
}

/** The penalty takes the place of whatever was entered for the shot.
 * @param {View} view @returns {boolean} whether that player has a shot to lose */
export function loseShot(view, seat) {
  const { shots } = view.now;
  const seatOf = (shot) => (view.starter + shot) % view.seats.length;
  if (seat !== seatOf(shots) && !(shots && seat === seatOf(shots - 1))) return false;
  const blank = { shot: { moved: {}, touched: [] }, selected: undefined };
  editDraft(view, (draft) => Object.assign(draft, blank), words.edits.clear);
  return true;
}

/** Whether the selected disc is the shooter's own, lying where it was. @param {View} view */
export function canBeTouched(view) {
  const disc = inPlay(view).find(({ id }) => String(id) === view.draft.selected);
  return disc?.side === sideAt(shooter(view)) && !(disc.id in view.draft.shot.moved);
}

/** @param {View} view */
export function toggleTouched(view) {
  editDraft(
    view,
    ({ shot, selected }) => {
      const id = Number(selected);
      shot.touched = shot.touched.includes(id)
        ? shot.touched.filter((each) => each !== id)
        : [...shot.touched, id];
    },
    words.edits.touch,
  );
}

/** @param {View} view */
export function drawBriefing(view) {
  const { format, names } = view.match;
  const shots = view.now.lie ?? {};
  const seat = shooter(view);
  const mustHit = view.inShots && shots.mustHit;
  one(".shooter .chip").className = `chip ${view.colourOf(sideAt(seat))}`;
  show(
    one(".shooter b"),
    fill(words.shot, { number: taken(view) + 1, total: 2 * format.discs, name: view.seats[seat] }),
  );
  const duty = `${mustHit ? words.mustHit : words.mustReach} ${fill(words.discsLeft, { count: shots.left })}`;
  show(one(".duty"), isWaiting(view) ? words.awaitingRuling : duty);

  const { ruling } = shots;
  const news = ruling && [
    ruling.sentence,
    ruling.ditched && fill(words.ditched, { count: ruling.ditched }),
    ...SIDES.map((side) => ruling.twenties[side] && fill(words.twenty, { name: names[side] })),
  ];
  show(one(".ruling"), news?.filter(Boolean).join(" ") ?? "");
  one(".ruling").className = `ruling notice ${ruling?.isFoul ? "bad" : "good"}`;

  const opponentMoved = inPlay(view).some(
    ({ id, side }) => side !== sideAt(seat) && id in view.draft.shot.moved,
  );
  for (const button of all("[data-act=shoot]")) {
    const isOpenShot = "open" in button.dataset;
    button.hidden = isOpenShot === mustHit;
    button.disabled = isWaiting(view) || (opponentMoved && !button.dataset.contact);
  }
}
