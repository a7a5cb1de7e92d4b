// Draws discs on the board, and turns a finger's taps and drags into places in mm.

import { discValue, distance, rounded, touchedLine } from "./geometry.js";
import { all, one, sizes } from "./page.js";

/** @typedef {import("./page.js").Point} Point */
/** @typedef {Point | "hole" | "ditch"} Place */
/** @typedef {{id: string, colour: string, place: Point, marks?: string}} Disc */

// Pixels. To scale, a disc is far smaller than a fingertip.
const FINGER = 24;
const DRAG_FROM = 7;
// How much larger a dragged disc's value is drawn.
const LIFTED = 1.8;

/** @type {Disc[]} */
let discs = [];
/** @type {{pointer: number, from: Point, disc?: Disc, place?: Point} | null} */
let press = null;

/** @param {Disc[]} shown */
export function drawDiscs(shown) {
  discs = shown;
  const held = press?.place && press.disc ? { ...press.disc, place: press.place } : null;
  const drawn = [...discs.filter((disc) => disc.id !== held?.id), ...(held ? [held] : [])];
  one(".board .discs").replaceChildren(...drawn.map((disc) => picture(disc, disc === held)));
  const lit = new Set(drawn.map((disc) => touchedLine(disc.place)));
  for (const line of all(".board [data-line]"))
    line.classList.toggle("touched", lit.has(Number(line.dataset.line)));
}

/** @param {Disc} disc @param {boolean} isHeld */
function picture({ colour, place, marks = "" }, isHeld) {
  const element = one("#models .disc").cloneNode(true);
  const value = discValue(place);
  element.setAttribute("class", `disc ${colour} ${marks} ${value ? "" : "out"}`);
  element.setAttribute("transform", `translate(${place[0]} ${place[1]})`);
  one("text", element).textContent = value;
  // A finger hides the disc that it drags, so the value floats above it.
  if (isHeld) one("text", element).setAttribute("transform", `translate(0 -62) scale(${LIFTED})`);
  element.classList.toggle("held", isHeld);
  return element;
}

/** Names round the rail, clockwise from the near seat. @param {string[]} names @param {number} toShoot */
export function drawSeats(names, toShoot) {
  const labels = names.map((name, seat) => {
    const angle = (360 / names.length) * seat;
    const label = one("#models .seat-name").cloneNode(true);
    label.setAttribute("transform", `rotate(${angle % 180 ? angle : 0})`);
    label.classList.toggle("to-shoot", seat === toShoot);
    label.firstChild.setAttribute("href", angle === 180 ? "#far-rail" : "#near-rail");
    label.firstChild.textContent = name.length > 40 ? `${name.slice(0, 39)}…` : name;
    return label;
  });
  one(".board .seat-names").replaceChildren(...labels);
}

/** @param {PointerEvent} event */
function locate(event) {
  const matrix = one(".stage .board").getScreenCTM();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(matrix.inverse());
  return { point: rounded([x, y]), mmPerPixel: 1 / matrix.a };
}

/** @param {Point} point @param {number} holeRadius @returns {Place} */
function placeAt(point, holeRadius) {
  if (distance(point) > sizes.surface) return "ditch";
  return distance(point) <= holeRadius ? "hole" : point;
}

/**
 * @param {object} on
 * @param {(place: Place) => void} on.tap where no disc is
 * @param {(disc: Disc) => void} on.tapDisc
 * @param {(disc: Disc, place: Place) => void} on.drop
 */
export function watchBoard({ tap, tapDisc, drop }) {
  /** @param {Point} a @param {Point} b */
  const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

  document.addEventListener("pointerdown", (event) => {
    const board = /** @type {Element} */ (event.target).closest(".stage .board");
    if (!board || !event.isPrimary || event.button) return;
    const { point, mmPerPixel } = locate(event);
    const [nearest] = [...discs].sort((a, b) => apart(a.place, point) - apart(b.place, point));
    const reach = Math.min(
      Math.max(sizes.disc, FINGER * mmPerPixel),
      distance(point) + sizes.disc / 2,
    );
    const isOnDisc = nearest && apart(nearest.place, point) <= reach;
    press = { pointer: event.pointerId, from: point, disc: isOnDisc ? nearest : undefined };
    board.setPointerCapture(event.pointerId);
  });

  document.addEventListener("pointermove", (event) => {
    if (press?.pointer !== event.pointerId || !press.disc) return;
    const { point, mmPerPixel } = locate(event);
    if (press.place || apart(point, press.from) > DRAG_FROM * mmPerPixel) press.place = point;
    drawDiscs(discs);
  });

  document.addEventListener("pointerup", (event) => {
    if (press?.pointer !== event.pointerId) return;
    const { disc, place } = press;
    const { point, mmPerPixel } = locate(event);
    press = null;
    // A tap has the larger hole. A drag has the true one, so that a disc can be left beside it.
    if (disc && place) drop(disc, placeAt(point, sizes.hole));
    else if (disc) tapDisc(disc);
    else tap(placeAt(point, Math.min(Math.max(sizes.hole, FINGER * mmPerPixel), 2 * sizes.hole)));
  });

  document.addEventListener("pointercancel", () => {
    if (!press) return;
    press = null;
    drawDiscs(discs);
  });
}
