// Which match is on screen. Others are fetched ahead and swapped in without leaving the page,
// because on plain http a page load during a wifi drop would strand the referee.

import { all, ANSWERS_VERSION, ask, one, redraw } from "./page.js";
import { showRound, withRound } from "./saved-round.js";
import { keep, recall } from "./store.js";

// Beyond this many boards, only the one on screen has its next match fetched ahead.
const MOST_BOARDS_AHEAD = 12;
// Milliseconds to wait before opening a copy that is known to be out of date.
const WAIT_FOR_NEWER = 1500;

/** @type {Map<number, {page: DocumentFragment, match: any}>} */
const fetched = new Map();
/** The stream's mark and the copy's when it was last asked for, by match, so that each change is
 * fetched once. @type {Map<number, string>} */
const asked = new Map();

/** The server's copy of the match on screen, if there is one. @type {any} */
export let match = one("#state") && JSON.parse(one("#state").textContent);

const setting = (/** @type {any} */ each) => JSON.stringify([each?.names, each?.format]);
let settingShown = setting(match);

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

// A tab in the background hears nothing from the server, and may come forward with no wifi.
const otherTabs = new BroadcastChannel(`${ANSWERS_VERSION}:${document.body.dataset.home}`);
otherTabs.onmessage = ({ data }) => takeIn(data);

/** Takes in an answer of the server's, here and in the browser's other tabs. */
export function receive(body, item) {
  otherTabs.postMessage({ body, item });
  takeIn({ body, item });
}

function takeIn({ body, item }) {
  if (body?.html) receiveHtml(body.html, body.stale);
  if (body?.saved) receiveRound(item, body);
}

/** Takes in the server's HTML for a match, whole or just its regions. @param {string} html */
function receiveHtml(html, isCertain = false) {
  const fresh = parse(html);
  const kept = fetched.get(fresh.match.id);
  const known = knownMatch(fresh.match.key);
  // A lower version is a late answer, unless a backup or an archive has taken the match back.
  const mayGoBack = isCertain || fresh.match.movedTo !== known?.movedTo;
  const isOlder =
    known && (fresh.match.version - known.version || fresh.match.serial - known.serial) < 0;
  if (isOlder && !mayGoBack) return;
  const isWhole = Boolean(one("#entry", fresh.page));
  if (isWhole) fetched.set(fresh.match.id, fresh);
  else if (kept) {
    replaceRegions(kept.page, fresh.page);
    kept.match = fresh.match;
  }
  // Names and the format also stand outside the regions.
  if (!isWhole && known && setting(fresh.match) !== setting(known)) fetchMatch(fresh.match.id);
  if (fresh.match.id !== match?.id) return redraw();
  if (isWhole && setting(fresh.match) !== settingShown) return display(fresh);
  replaceRegions(document, fresh.page);
  match = fresh.match;
  redraw();
}

/** Takes in the short answer to a round that was sent against the item's version. */
function receiveRound({ id: command, key, version: seen }, { saved, version }) {
  const id = Number(key.split(":")[1]);
  const kept = fetched.get(id);
  const fits = (copy) => copy?.key === key && copy.version === seen;
  if (fits(kept?.match)) {
    showRound(kept.page, saved);
    kept.match = withRound(kept.match, saved, version, command);
  }
  if (fits(match)) {
    showRound(document, saved);
    match = withRound(match, saved, version, command);
    redraw();
  }
  if (knownMatch(key)?.version < version) fetchMatch(id);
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
  settingShown = setting(match);
  history.replaceState(null, "", match.url);
  redraw();
  followStream();
  currentSeat()?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** @param {number} id */
async function fetchMatch(id) {
  try {
    const { body } = await ask(urlOf(id));
    receive(body);
    if (match?.movedTo) takeNewId();
  } catch {
    asked.delete(id);
  }
}

/** For an item whose match is no longer listed, as after a reload. @param {any} item */
export function fetchIfUnknown({ key, url }) {
  const id = Number(key.split(":")[1]);
  if (knownMatch(key) || asked.has(id) || url !== urlOf(id)) return;
  asked.set(id, "gone");
  fetchMatch(id);
}

/** @param {number} id @returns {Promise<boolean>} whether it could be opened */
export async function open(id) {
  const refreshing = fetchMatch(id);
  if (!fetched.has(id)) await refreshing;
  else if (isOutdated(id, marks().get(String(id))))
    await Promise.race([refreshing, new Promise((done) => setTimeout(done, WAIT_FOR_NEWER))]);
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

/** After an archive has replaced the event: once nothing waits under the match's old id. */
function takeNewId() {
  const { key, movedTo, version } = match;
  const moved = fetched.get(movedTo);
  if (moved?.match.version !== version || recall("outbox")?.some((item) => item.key === key))
    return;
  keep(`draft:${moved.match.key}`, recall(`draft:${key}`));
  keep(`draft:${key}`, null);
  display(moved);
}

const marks = () =>
  new Map(
    all("[data-marks]").flatMap((part) =>
      part.dataset.marks.split(" ").map((/** @type {string} */ pair) => pair.split("=")),
    ),
  );

/** A mark begins with the version, and the stream may be behind this device's own saves. */
function isOutdated(id, mark = "gone") {
  const copy = fetched.get(id)?.match;
  return copy?.mark !== mark && !(parseInt(mark) < copy?.version);
}

/** Fetches whatever the stream says has changed, and opens the next match for an idle tablet.
 * @param {Event} [update] from the stream, unless it was this device that did something */
export function followStream(update) {
  const seats = all("#seats a");
  const current = currentSeat();
  const latest = marks();
  const nextAt = (some) => some.flatMap((seat) => matchesAt(seat).slice(0, 2));
  const ahead = nextAt(seats.length > MOST_BOARDS_AHEAD ? [] : seats);
  // With a link to the whole event, other boards are mostly other referees'. A copy of each is
  // kept against a wifi drop, but their saves cause no request.
  const followed = one("#part-seats-all") ? [] : ahead;
  const missing = update ? [] : ahead.filter((id) => !fetched.has(id));
  const wanted = new Set([
    ...(match ? [match.id] : []),
    ...(current ? matchesAt(current) : []),
    ...followed,
    ...missing,
  ]);
  for (const id of fetched.keys())
    if (!wanted.has(id) && !ahead.includes(id) && fetched.size > 60) fetched.delete(id);
  for (const id of wanted) {
    const mark = latest.get(String(id)) ?? "gone";
    // A change that is taken back brings an old mark again, which must then be news.
    const gap = `${mark} ${fetched.get(id)?.match.mark}`;
    if (!isOutdated(id, mark)) asked.delete(id);
    else if (asked.get(id) !== gap) {
      asked.set(id, gap);
      fetchMatch(id);
    }
  }
  for (const seat of seats) seat.toggleAttribute("aria-current", seat === current);
  current?.setAttribute("aria-current", "true");
  const own = match && one(`.of-pool-${match.pool}`);
  for (const pool of all(".own-pool")) pool.hidden = Boolean(own) && pool !== own;
  if (one("[data-waiting]")) {
    const [next] = (current ? [current] : seats).flatMap(matchesAt);
    if (next) open(next);
  }
  if (match?.movedTo) takeNewId();
}
