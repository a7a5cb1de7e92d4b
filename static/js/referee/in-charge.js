// @ts-check
// Tabs of one browser share the outbox and the drafts, and one that writes from a copy a moment old
// erases what the other has just saved. Plain http has no locks, so only the tab last used writes.

import { keep, recall } from "./store.js";

const KEY = "tab-in-charge";
const self = Math.random();

export const isInCharge = () => recall(KEY) === self;

function takeCharge() {
  if (isInCharge()) return;
  keep(KEY, self);
  document.dispatchEvent(new Event("tab:in-charge"));
}

const ifInView = () => (!document.hidden || recall(KEY) === null) && takeCharge();

for (const sign of ["pointerdown", "keydown", "click", "input", "focus"])
  addEventListener(sign, takeCharge, true);
addEventListener("pageshow", ifInView);
document.addEventListener("visibilitychange", () => document.hidden || takeCharge());
addEventListener("pagehide", () => isInCharge() && keep(KEY, null));
addEventListener("storage", () => recall(KEY) === null && takeCharge());
ifInView();
