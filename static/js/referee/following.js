// @ts-check
// Takes an idle tablet that holds a meeting's card to the division that is next on its board.

import { recall } from "./store.js";

const ASK_EVERY = 5000;
const { follows, division = "" } = document.body.dataset;

// What is unsent stays with its own division, which can show a refusal beside the match.
const isIdle = () =>
  document.querySelector("[data-waiting]") && !document.hidden && !recall("outbox")?.length;

async function ask() {
  try {
    if (!isIdle()) return;
    const address = `${follows}?${new URLSearchParams({ from: division })}`;
    const { url } = await (await fetch(address, { headers: { Accept: "application/json" } })).json();
    if (url && isIdle()) location.href = url;
  } catch {
    // Without the wifi it stays where it is.
  } finally {
    setTimeout(ask, ASK_EVERY);
  }
}

ask();
