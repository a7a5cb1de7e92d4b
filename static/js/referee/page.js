// What the server handed to the page, and small ways into it.

/** @typedef {"a" | "b"} Side */
/** @typedef {{a: number, b: number}} Pair */
/** @typedef {[number, number]} Point mm from the centre */

/** @type {Side[]} */
export const SIDES = ["a", "b"];

/** @param {Side} side @returns {Side} */
export const other = (side) => (side === "a" ? "b" : "a");

/** @param {number} seat @returns {Side} */
export const sideAt = (seat) => (seat % 2 ? "b" : "a");

/** @param {Pair} pair @returns {Side | null} */
export const leader = ({ a, b }) => (a === b ? null : a > b ? "a" : "b");

/** @param {string} selector @param {ParentNode} [within] @returns {any} */
export const one = (selector, within = document) => within.querySelector(selector);

/** @param {string} selector @param {ParentNode} [within] @returns {any[]} */
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

export const { sizes, words } = JSON.parse(one("#script-data").textContent);

/** Fills in a translated text's `%(name)s` gaps. @param {string} text @param {any} values */
export const fill = (text, values) => text.replace(/%\((\w+)\)[sd]/g, (_, name) => values[name]);

/** Sets an element's text, and hides it when there is none. @param {HTMLElement} element */
export function show(element, text = "") {
  if (element.textContent !== text) element.textContent = text;
  element.hidden = !text;
}

/** Asks for the page to be drawn again from the match, the outbox and the draft. */
export const redraw = () => document.dispatchEvent(new Event("table:changed"));

/** See web/referee/old_pages.py. */
export const ANSWERS_VERSION = "2";

/** A request that gives up, since on bad wifi one can hang for minutes.
 * @param {string} url @param {RequestInit} [options] */
export async function ask(url, options = {}, patience = 8000) {
  const attempt = new AbortController();
  const timer = setTimeout(() => attempt.abort(), patience);
  try {
    const headers = { ...options.headers, Accept: "application/json", "Answers-Version": ANSWERS_VERSION };
    // A page has the same address, and Back would show a stored answer in its place.
    const response = await fetch(url, { ...options, headers, cache: "no-store", signal: attempt.signal });
    const isJson = response.headers.get("Content-Type")?.includes("json");
    return { status: response.status, body: isJson ? await response.json() : null };
  } finally {
    clearTimeout(timer);
  }
}

/** @param {any} match @param {Side} side @returns {string} */
export const sideName = (match, side) => match.shortNames[side].join(" / ");
