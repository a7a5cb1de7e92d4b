// @ts-check
// Takes a tablet that holds a meeting's card to the division that is next on its board.

import { recall } from "./store.js";

const ASK_EVERY = 5000;
const { follows, division = "" } = document.body.dataset;

/** @returns {Promise<{board?: string} | null>} what it shows, or null if it must stay there */
async function freedom() {
  // What is unsent stays with its own division, which can show a refusal beside the match.
  if (document.hidden || (division && recall("outbox")?.length)) return null;
  if (document.querySelector("[data-waiting]")) return {};
  if (!document.getElementById("state") || document.querySelector("[data-away]")) return null;
  // These need a match's page, which the page that waits for a division is not.
  const [{ match }, { viewOf }, { isUntouched }] = await Promise.all([
    import("./tables.js"),
    import("./view.js"),
    import("./draft.js"),
  ]);
  const { rounds, inShots, isOver, draft } = viewOf(match);
  if (rounds.length || inShots || isOver || !isUntouched(draft)) return null;
  return { board: String(match.board ?? "") };
}

async function ask() {
  try {
    const shown = await freedom();
    if (!shown) return;
    const address = `${follows}?${new URLSearchParams({ from: division, ...shown })}`;
    const answer = await fetch(address, { headers: { Accept: "application/json" }, cache: "no-store" });
    const { url } = await answer.json();
    if (url && (await freedom())) location.href = url;
  } catch {
    // Without the wifi it stays where it is.
  } finally {
    setTimeout(ask, ASK_EVERY);
  }
}

ask();
