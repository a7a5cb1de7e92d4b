// @ts-check
// Keeps the referee's screen on. Where it cannot be, a note says what to do, until it is dismissed.

import "../wake-lock.js";
import { keep, recall } from "./store.js";

const DISMISSED = "awake-note-dismissed";

const note = /** @type {HTMLElement} */ (document.getElementById("awake"));
note.hidden = Boolean(recall(DISMISSED));
// The note takes room from the boards in the bar.
document
  .querySelector("#seats [aria-current]")
  ?.scrollIntoView({ block: "nearest", inline: "nearest" });
note.querySelector("button")?.addEventListener("click", () => {
  keep(DISMISSED, true);
  note.hidden = true;
  // The note may have been below the table.
  scrollTo(0, 0);
});
