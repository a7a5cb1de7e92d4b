// Every command waits here until the server has it. Those for one match go in order, each with the
// version that the one before it produced. Sending one twice is harmless: its id counts once.

import { isInCharge } from "./in-charge.js";
import { ask, fill, redraw, words } from "./page.js";
import { isAtRisk, keep, recall } from "./store.js";

/**
 * @typedef {object} Item
 * @property {string} id
 * @property {string} key which match
 * @property {string} url
 * @property {string} title of the match
 * @property {string} [teams] in the match
 * @property {string} label what it is, for the referee
 * @property {Record<string, any>} fields
 * @property {boolean} changesScore
 * @property {number | null} version null until the item before it is answered
 * @property {boolean} [wasSent] so the server may have it
 * @property {{status: number, detail: string, stale?: boolean, consent?: string}} [problem]
 */

const LONGEST_WAIT = 5000;
let isSending = false;
let failures = 0;
let timer = 0;
/** Why the server, though reachable, is not taking entries. */
export let serverFault = "";

/** Whether the last attempt to send came to nothing. */
export const hasFailed = () => failures > 0 && items().length > 0;

/** @returns {Item[]} */
export const items = () => recall("outbox") ?? [];

/** @param {(items: Item[]) => Item[] | void} change */
function edit(change) {
  const all = items();
  const changed = change(all) ?? all;
  keep("outbox", changed.length ? changed : null);
}

/** `crypto.randomUUID` does not exist over plain http. */
function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Whether it keeps its place in the match's line, as all that Undo can name must.
 * @param {Record<string, any>} fields */
function changesScore(fields) {
  return !["arrange", "call", "dispute", "withdraw"].includes(fields.do);
}

/** Whether the server checks its version. Any other's answer says nothing of what was seen.
 * @param {Item} item */
export const isVersioned = ({ changesScore, fields }) =>
  changesScore && fields.penalty !== "warning" && fields.do !== "remove-incident";

/** The server looks for a receipt before it finds a command stale or impossible. @param {Item} item */
export const mayHaveArrived = ({ wasSent, problem }) =>
  Boolean(wasSent) && problem?.status !== 409 && problem?.status !== 422;

/** Whether a command takes back the item just before it.
 * @param {Record<string, any>} fields @param {Item} item */
export function reverses(fields, item) {
  const before = item.fields;
  if (fields.do === "redo") return before.do === "undo" && before.target === fields.target;
  if (fields.do !== "undo") return false;
  if (fields.target) return fields.target === (before.do === "redo" ? before.target : item.id);
  // The first release's Undo named nothing, and meant the last entry.
  return ["round", "shot", "horn", "walkover"].includes(before.do) || before.penalty === "forfeit";
}

/**
 * @param {{key: string, url: string, title: string, teams: string}} match
 * @param {Record<string, any>} fields
 * @param {string} label
 * @param {number} seen the match version that the referee had in view
 */
export function add({ key, url, title, teams }, fields, label, seen) {
  const item = {
    id: newId(),
    key,
    url,
    title,
    teams,
    label,
    fields,
    changesScore: changesScore(fields),
  };
  edit((all) => {
    const follows = item.changesScore && all.some((each) => each.key === key && each.changesScore);
    all.push({ ...item, version: follows ? null : seen });
  });
  sendSoon();
  return item.id;
}

/** Drops an item. The next for its match goes on from `version`.
 * @param {Item} item @param {number | null} version */
export function remove(item, version) {
  edit((all) => {
    const index = all.findIndex((each) => each.id === item.id);
    if (index < 0) return;
    all.splice(index, 1);
    const next = all.slice(index).find((each) => each.key === item.key && each.changesScore);
    if (next && item.changesScore) next.version ??= version;
  });
  sendSoon();
}

/** Nothing goes, and nothing is drawn, until whoever is changing the outbox has finished. */
const sendSoon = () => queueMicrotask(send);

/** Tries a refused item again, perhaps changed. @param {Item} item @param {Partial<Item>} [changes] */
export function retry(item, changes = {}) {
  update(item, { ...changes, problem: undefined });
  sendSoon();
}

/** @param {Item} item @param {Partial<Item>} changes */
export function update(item, changes) {
  edit((all) => all.map((each) => (each.id === item.id ? { ...each, ...changes } : each)));
}

/** A refused item holds up only the later scores of its own match. */
function nextToSend() {
  const all = items();
  const isFirst = (/** @type {Item} */ item) =>
    all.find((each) => each.key === item.key && each.changesScore) === item;
  return all.find((item) => !item.problem && (!item.changesScore || isFirst(item)));
}

/** The scores queued behind an item, for the same match. @param {Item} item */
export function behind(item) {
  const queue = items().filter((each) => each.key === item.key && each.changesScore);
  return item.changesScore ? queue.slice(queue.findIndex((each) => each.id === item.id) + 1) : [];
}

export async function send() {
  redraw();
  if (isSending) return;
  isSending = true;
  clearTimeout(timer);
  try {
    for (let item; isInCharge() && (item = nextToSend()); failures = 0) {
      if (!item.wasSent) update(item, { wasSent: true });
      const answer = await post(item);
      // Otherwise the tab in charge sends it again, and gets the same answer.
      if (isInCharge()) settle(item, answer);
    }
  } catch {
    timer = setTimeout(send, Math.min(500 * 2 ** failures++, LONGEST_WAIT));
  } finally {
    isSending = false;
    redraw();
  }
}

/** @param {Item} item @returns {ReturnType<typeof ask>} */
async function post(item, mayRenew = true) {
  const body = new URLSearchParams({ command_id: item.id, version: String(item.version) });
  body.set("csrfmiddlewaretoken", document.body.dataset.csrf ?? "");
  for (const [name, value] of Object.entries(item.fields)) {
    if (value === null || value === false) continue;
    body.set(name, typeof value === "object" ? JSON.stringify(value) : String(value));
  }
  const answer = await ask(item.url, { method: "POST", body });
  if (!answer.body?.csrf || !mayRenew) return answer;
  document.body.dataset.csrf = answer.body.csrf;
  return post(item, false);
}

/** @param {Item} item @param {{status: number, body: any}} answer */
function settle(item, { status, body }) {
  serverFault = status >= 500 ? (body?.detail ?? "") : "";
  // A page that is not ours, such as a wifi sign-in, says nothing about the entry.
  if (status >= 500 || status === 408 || status === 429 || (!body && status < 400)) {
    throw new Error(`HTTP ${status}`);
  }
  if (status === 200) {
    remove(item, isVersioned(item) ? body.version : item.version);
  } else {
    const detail = body?.detail ?? fill(words.refused, { status });
    const problem = { status, detail, stale: body?.stale, consent: body?.consent };
    // It was refused this time, so only an earlier attempt can have arrived.
    update(item, { problem, wasSent: item.wasSent });
  }
  document.dispatchEvent(new CustomEvent("outbox:answered", { detail: { item, status, body } }));
}

for (const sign of ["online", "storage", "pageshow"]) addEventListener(sign, send);
for (const sign of ["visibilitychange", "tab:in-charge"]) document.addEventListener(sign, sendSoon);
addEventListener("beforeunload", (event) => isAtRisk("outbox") && event.preventDefault());
