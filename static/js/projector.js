// Pages through the projector's panels, and then the clock if there is one.
// At a meeting, a page is of one division, and has that division's title and clock above it.
// ?seconds=N sets the pace. The arrow keys turn the page, and the space bar holds it.

import { fit } from "./fit.js";

const USUAL_SECONDS = 10;

const { body } = document;
const seconds = Math.min(Math.max(Number(new URLSearchParams(location.search).get("seconds")) || USUAL_SECONDS, 1), 3600);
const pageNumber = /** @type {HTMLElement} */ (document.getElementById("page-number"));
let current = 0;
let isHeld = false;
let timer = 0;

/** @param {Element | undefined} element */
const divisionOf = (element) => element?.closest(".part")?.className.match(/of-division-\d+/)?.[0];

/** @param {Element} clock */
const timeOn = (clock) => clock.getAttribute("data-ends-at") ?? clock.getAttribute("data-seconds-left");
/** @param {Element} clock */
const inStepWith = (clock) =>
  [...document.querySelectorAll(".clock")].filter((each) => timeOn(each) === timeOn(clock));

/** @returns {Element[][]} narrow panels side by side, where the names are short enough for it */
function pages() {
  /** @type {Element[][]} */
  const all = [];
  const isWide = (/** @type {Element} */ panel) => !panel.matches(".panel:not(.wide)");
  for (const panel of document.querySelectorAll(".panel, .podium")) {
    const last = all.at(-1);
    const hasRoom = last && last.length < 2 && !isWide(last[0]) && divisionOf(last[0]) === divisionOf(panel);
    if (hasRoom && !isWide(panel)) last.push(panel);
    else all.push([panel]);
  }
  // Divisions that share a clock show it large only once.
  const clocks = [...document.querySelectorAll(".clock")];
  return [...all, ...clocks.filter((clock) => inStepWith(clock)[0] === clock).map((clock) => [clock])];
}

function show() {
  const all = pages();
  current = (current + all.length) % all.length || 0;
  all.forEach((page, index) => {
    for (const panel of page) panel.toggleAttribute("data-shown", index === current);
  });
  const first = all[current]?.[0] ?? null;
  const shown = first && inStepWith(first).length < 2 ? divisionOf(first) : undefined;
  for (const part of document.querySelectorAll(".part:not(#part-as-of)")) {
    part.toggleAttribute("hidden", divisionOf(part) !== shown && !part.contains(first));
  }
  fit();
  pageNumber.textContent = all.length > 1 ? `${isHeld ? "❚❚ " : ""}${current + 1} / ${all.length}` : "";
}

/** @param {number} step */
function turn(step) {
  current += step;
  show();
  clearTimeout(timer);
  if (!isHeld) timer = setTimeout(() => turn(1), seconds * 1000);
}

addEventListener("keydown", ({ key }) => {
  if (key === " ") isHeld = !isHeld;
  const step = { ArrowLeft: -1, ArrowRight: 1, " ": 0 }[key];
  if (step !== undefined) turn(step);
});
document.addEventListener("live:updated", show);
body.dataset.paging = "";
turn(0);
