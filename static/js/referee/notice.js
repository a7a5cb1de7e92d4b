// @ts-check
// A passing word to the referee, which shows whether or not the round's form does.

import { one, show } from "./page.js";

// Milliseconds.
const READING_TIME = 8000;

const element = one("#said");
let timer = 0;

/** With no text, takes it away. */
export function say(text = "") {
  show(element, text);
  clearTimeout(timer);
  if (text) timer = setTimeout(() => say(), READING_TIME);
}

element.addEventListener("click", () => say());
