// Draws discs on the board, and turns a finger's taps and drags into places in mm.

import { discValue, distance, rounded, touchedLine } from "./geometry.js";
import { magnify, putAway } from "./magnifier.js";
import { all, one, sizes } from "./page.js";
import { DOUBLE_TAP } from "./shield.js";

/** @typedef {import("./page.js").Point} Point */
/** @typedef {Point | "hole" | "ditch"} Place */
/** @typedef {{id: string, colour: string, place: Point, marks?: string}} Disc */

// Pixels. To scale, a disc is far smaller than a fingertip.
const GRIP = 16;
const DRAG_FROM = 9;
// mm. Two discs' centres are never nearer than 31.75, so a tap beyond this is for a neighbour.
const ON_A_DISC = 23;
const IN_THE_HOLE = 22;
// Milliseconds after which a finger that rests is taking aim.
const HOLD = 350;
// A swipe lands moving. Only a finger that settles first takes a disc that it is not quite on.
const SETTLE = 150;
// Pixels. Taking aim is a small movement, so a longer one is a swipe after all.
const AIM = 48;

/** @type {Disc[]} */
let discs = [];
/** The colour of the disc that a tap would put down, if the board is taking any. */
let nextColour = "";

/**
 * @typedef {object} Press
 * @property {number} pointer
 * @property {Point} from
 * @property {number} at when it came down
 * @property {Point} finger where it is now, in pixels
 * @property {Disc} [near] the disc that it would drag
 * @property {Disc} [disc] the disc that it is on
 * @property {Disc} [held] the disc that follows it: one that was lying there, or a new one
 * @property {Point} [place] of the held disc
 * @property {boolean} [hasMoved]
 * @property {number} timer
 */
/** @type {Press | null} */
let press = null;

/** Whether a finger is on the board, whose discs must then stay as they are. */
export const isPressed = () => press !== null;

/** @param {Disc[]} shown @param {string} colour */
export function drawDiscs(shown, colour = nextColour) {
  discs = shown;
  nextColour = colour;
  const held = press?.held && { ...press.held, place: press.place, marks: "selected" };
  const unselected = (disc) => ({ ...disc, marks: disc.marks?.replace("selected", "") });
  const drawn = held ? [...discs.filter(({ id }) => id !== held.id).map(unselected), held] : discs;
  one(".stage .discs").replaceChildren(...drawn.map(picture));
  const lit = new Set(drawn.map((disc) => touchedLine(disc.place)));
  for (const line of all(".stage [data-line]"))
    line.classList.toggle("touched", lit.has(Number(line.dataset.line)));
}

/** @param {Disc} disc */
function picture({ id, colour, place, marks = "" }) {
  const element = one("#models .disc").cloneNode(true);
  const value = discValue(place);
  const isTwenty = id === "new" && distance(place) <= sizes.hole;
  element.setAttribute("class", `disc ${colour} ${marks} ${value ? "" : "out"}`);
  element.setAttribute("transform", `translate(${place[0]} ${place[1]})`);
  one("text", element).textContent = isTwenty ? 20 : value;
  // Drawn, because Safari applies no CSS filter to part of an SVG.
  if (/selected|moved/.test(marks)) element.prepend(one("#models .halo").cloneNode());
  const doubt = /close|doubtful/.exec(marks);
  if (doubt) element.append(one(`#models .mark-${doubt[0]}`).cloneNode(true));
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

/** @param {Point} a @param {Point} b */
const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** Of two discs in one place, the one that has not been moved yet comes first. @param {Point} point */
function nearestTo(point) {
  const away = (disc) => apart(disc.place, point) + (/moved/.test(disc.marks) ? sizes.disc / 2 : 0);
  return [...discs].sort((a, b) => away(a) - away(b))[0];
}

function letGo() {
  const last = press;
  clearTimeout(last?.timer);
  press = null;
  putAway();
  if (last?.held) drawDiscs(discs);
  return last;
}

/** @param {PointerEvent} event */
function showHeld(event) {
  drawDiscs(discs);
  if (event.pointerType !== "mouse") magnify(press.place, press.finger, locate(event).mmPerPixel);
}

/**
 * @param {object} on
 * @param {(place: Place) => void} on.tap where no disc is
 * @param {(disc: Disc, tap: {point: Point, isExact: boolean, wasHeld: boolean}) => void} on.tapDisc
 * @param {(disc: Disc, place: Place) => void} on.drop
 */
export function watchBoard({ tap, tapDisc, drop }) {
  let lastTap = { at: -Infinity, point: [0, 0] };

  document.addEventListener("pointerdown", (event) => {
    // A second finger makes it a pinch, or a hand that holds the tablet.
    letGo();
    const board = /** @type {Element} */ (event.target).closest(".stage .board");
    if (!board) lastTap.at = -Infinity;
    if (!board || !event.isPrimary || event.button) return;
    const { point, mmPerPixel } = locate(event);
    const nearest = nearestTo(point);
    const gap = nearest ? apart(nearest.place, point) : Infinity;
    // A disc beside the hole must not keep a twenty from being tapped.
    const isForHole = distance(point) <= IN_THE_HOLE && gap > sizes.disc;
    const disc = gap <= ON_A_DISC && !isForHole ? nearest : undefined;
    const near = gap <= Math.max(ON_A_DISC, GRIP * mmPerPixel) ? nearest : undefined;
    const timer = setTimeout(() => {
      if (!nextColour) return;
      press.held = disc ?? { id: "new", colour: nextColour, place: point };
      press.place = press.held.place;
      showHeld(event);
    }, HOLD);
    const finger = [event.clientX, event.clientY];
    press = {
      pointer: event.pointerId,
      from: point,
      at: event.timeStamp,
      finger,
      disc,
      near,
      timer,
    };
    board.setPointerCapture(event.pointerId);
  });

  document.addEventListener("pointermove", (event) => {
    if (press?.pointer !== event.pointerId) return;
    const { point, mmPerPixel } = locate(event);
    const slack = press.held?.id === "new" ? 0 : press.held ? DRAG_FROM / 2 : DRAG_FROM;
    if (!press.hasMoved && apart(point, press.from) <= slack * mmPerPixel) return;
    clearTimeout(press.timer);
    const hasSettled = event.pointerType === "mouse" || event.timeStamp - press.at > SETTLE;
    if (nextColour && !press.hasMoved) press.held ??= hasSettled ? press.near : press.disc;
    press.hasMoved = true;
    if (press.held?.id === "new" && apart(point, press.from) > AIM * mmPerPixel) {
      press.held = undefined;
      putAway();
      drawDiscs(discs);
    }
    // A swipe scores nothing. The board keeps touches to itself, so it scrolls the page by hand.
    if (!press.held && event.pointerType !== "mouse") scrollBy(0, press.finger[1] - event.clientY);
    press.finger = [event.clientX, event.clientY];
    if (!press.held) return;
    press.place = rounded(press.held.place.map((mm, axis) => mm + point[axis] - press.from[axis]));
    showHeld(event);
  });

  document.addEventListener("pointerup", (event) => {
    if (press?.pointer !== event.pointerId) return;
    const { from, disc, held, place, hasMoved } = letGo();
    const isAgain =
      event.timeStamp - lastTap.at < DOUBLE_TAP && apart(from, lastTap.point) < ON_A_DISC;
    lastTap = { at: -Infinity, point: from };
    // A tap has the larger hole. A held disc has the true one, so that it can be left beside it.
    if (held?.id === "new") tap(placeAt(place, sizes.hole));
    else if (held && hasMoved) drop(held, placeAt(place, sizes.hole));
    else if (hasMoved) return;
    else if (!disc) tap(placeAt(from, IN_THE_HOLE));
    else if (!isAgain)
      tapDisc(disc, { point: from, isExact: apart(disc.place, from) <= sizes.disc, wasHeld: Boolean(held) });
    if (!hasMoved) lastTap.at = event.timeStamp;
  });

  document.addEventListener("pointercancel", letGo);
  document.addEventListener("contextmenu", (event) => press && event.preventDefault());
}
