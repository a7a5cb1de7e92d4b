// @ts-check
// For pages that lead to the referee's: its shield covers a double tap across the page load too.

import { keep } from "./store.js";

addEventListener("click", ({ target, detail, clientX: x, clientY: y }) => {
  if (detail && target instanceof Element && target.closest("button, a"))
    keep("last-tap", { x, y, at: Date.now() });
});
