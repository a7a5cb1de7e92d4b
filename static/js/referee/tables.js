// Which match is on screen. Others are fetched ahead and swapped in without leaving the page,
// because on plain http a page load during a wifi drop would strand the referee.

import { all, ask, one, redraw } from "./page.js";

// Beyond this many boards, only the one on screen has its next match fetched ahead.
const MOST_BOARDS_AHEAD = 12;

/** @type {Map<number, {page: DocumentFragment, match: any}>} */
const fetched = new Map();
/** The mark last asked for, by match, so that each change is fetched once. @type {Map<number, string>} */
const asked = new Map();

/** The server's copy of the match on screen, if there is one. @type {any} */
export let match = one("#state") && JSON.parse(one("#state").textContent);

/** @param {string} html */
function parse(html) {
  const page = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  return { page, match: JSON.parse(one("#state", page).textContent) };
}

/** @param {number} id */
const urlOf = (id) => `${document.body.dataset.home}${id}/`;

/** @param {any} key */
export const knownMatch = (key) =>
  [match, ...[...fetched.values()].map((each) => each.match)].find((each) => each?.key === key);

/** Takes in the server's HTML for a match, whole or just its regions. @param {string} html */
export function receive(html) {
  const fresh = parse(html);
  const kept = fetched.get(fresh.match.id);
  if (fresh.match.version < (knownMatch(fresh.match.key)?.version ?? 0)) return;
  const isWhole = Boolean(one("#entry", fresh.page));
  if (isWhole) fetched.set(fresh.match.id, fresh);
  else if (kept) {
    replaceRegions(kept.page, fresh.page);
    kept.match = fresh.match;
  }
  if (fresh.match.id !== match?.id) return;
  const setting = (/** @type {any} */ each) => JSON.stringify([each.names, each.format]);
  if (isWhole && setting(fresh.match) !== setting(match)) return display(fresh);
  replaceRegions(document, fresh.page);
  match = fresh.match;
  redraw();
}

/** @param {ParentNode} target @param {ParentNode} source */
function replaceRegions(target, source) {
  for (const region of all("[data-region]", source)) {
    const old = one(`#${region.id}`, target);
    const focusable = "a[href], button";
    const focusedAt = all(focusable, old).indexOf(document.activeElement);
    const { scrollTop } = old;
    old.replaceChildren(...region.cloneNode(true).childNodes);
    old.scrollTop = scrollTop;
    all(focusable, old)[focusedAt]?.focus({ preventScroll: true });
  }
}

/** @param {{page: DocumentFragment, match: any}} table */
function display(table) {
  one("#table").replaceChildren(table.page.cloneNode(true));
  match = table.match;
  history.replaceState(null, "", match.url);
  redraw();
  followStream();
  currentSeat()?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** @param {number} id */
async function fetchMatch(id) {
  try {
    const { body } = await ask(urlOf(id));
    if (body?.html) receive(body.html);
  } catch {
    asked.delete(id);
  }
}

/** @param {number} id @returns {Promise<boolean>} whether it could be opened */
export async function open(id) {
  const refreshing = fetchMatch(id);
  if (!fetched.has(id)) await refreshing;
  const table = fetched.get(id);
  if (table) display(table);
  return Boolean(table);
}

/** The matches that a board's link in the bar lists. @param {HTMLElement} seat */
export const matchesAt = (seat) =>
  (seat.dataset.matches ?? "").split(" ").filter(Boolean).map(Number);

/** The link in the bar that the match on screen belongs to. */
export function currentSeat() {
  const seats = all("#seats a");
  const board = match?.board ?? one("[data-waiting]")?.dataset.waiting;
  return (
    seats.find((seat) => matchesAt(seat).includes(match?.id)) ??
    seats.find((seat) => seat.dataset.board === String(board)) ??
    seats.find((seat) => !seat.dataset.board)
  );
}

/** Fetches whatever the stream says has changed, and opens the next match for an idle tablet. */
export function followStream() {
  const seats = all("#seats a");
  const current = currentSeat();
  const marks = new Map(
    all("[data-marks]").flatMap((part) =>
      part.dataset.marks.split(" ").map((/** @type {string} */ pair) => pair.split("=")),
    ),
  );
  const ahead = seats.length > MOST_BOARDS_AHEAD ? [current].filter(Boolean) : seats;
  const wanted = new Set([
    ...(match ? [match.id] : []),
    ...ahead.flatMap((seat) => matchesAt(seat).slice(0, 2)),
  ]);
  for (const id of fetched.keys()) if (!wanted.has(id) && fetched.size > 60) fetched.delete(id);
  for (const id of wanted) {
    const mark = marks.get(String(id)) ?? "gone";
    if (fetched.get(id)?.match.mark === mark || asked.get(id) === mark) continue;
    asked.set(id, mark);
    fetchMatch(id);
  }
  for (const seat of seats) seat.toggleAttribute("aria-current", seat === current);
  current?.setAttribute("aria-current", "true");
  const own = match && one(`.of-pool-${match.pool}`);
  for (const pool of all(".own-pool")) pool.hidden = Boolean(own) && pool !== own;
  if (one("[data-waiting]")) {
    const [next] = (current ? [current] : seats).flatMap(matchesAt);
    if (next) open(next);
  }
}
