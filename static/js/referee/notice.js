// @ts-check
// A passing word to the referee, which shows whether or not the round's form does.

import { one, show } from "./page.js";

// Milliseconds.
const READING_TIME = 8000;

const element = one("#said");
const button = one("button", element);
let timer = 0;
/** @type {(() => void) | undefined} */
let onAgreeing;

/**
 * With no text, takes it away.
 * @param {() => void} [goAhead] makes it a question, which any other touch declines
 */
export function say(text = "", goAhead = undefined) {
  show(one("span", element), text);
  element.hidden = !text;
  button.hidden = !goAhead;
  onAgreeing = goAhead;
  clearTimeout(timer);
  if (text && !goAhead) timer = setTimeout(() => say(), READING_TIME);
}

/** Takes away a text that no longer holds, if it is the one in view. @param {string} text */
export function withdraw(text) {
  if (one("span", element).textContent === text) say();
}

addEventListener(
  "click",
  ({ target }) => {
    if (!(target instanceof Element) || target.id === "shield") return;
    const goAhead = target === button ? onAgreeing : undefined;
    if (onAgreeing || element.contains(target)) say();
    goAhead?.();
  },
  true,
);
