// Makes every `.clock` tick by the server's time, whatever this device's own clock says.
// A page whose body has `data-sound` also sounds the last minute and the horn.

import { owe, sound } from "./sound.js";

/** The server's time less `performance.now()`, which nobody can set wrongly. @type {number | null} */
let offset = null;
/** By the id of the part that holds the clock. @type {Map<string | undefined, string>} */
const lastPhases = new Map();
let askedAt = -Infinity;
let wallDrift = Date.now() - performance.now();

async function askTheTime() {
  const sent = (askedAt = performance.now());
  try {
    const { now } = await (await fetch("/time", { cache: "no-store" })).json();
    const received = performance.now();
    // A slow answer says little about when it was given.
    if (offset === null || received - sent < 1000) offset = now - (sent + received) / 2;
  } catch {
    // Without the network, the last offset still holds.
  }
}

/** `performance.now()` may stop while a tablet sleeps. Its wall clock says for how long. */
function allowForSleep() {
  const drift = Date.now() - performance.now();
  if (Math.abs(drift - wallDrift) > 1000) {
    if (offset !== null) offset += drift - wallDrift;
    askedAt = -Infinity;
  }
  wallDrift = drift;
}

/** @param {HTMLElement} clock */
function secondsLeft(clock) {
  const { endsAt, secondsLeft: paused } = clock.dataset;
  if (!endsAt) return Number(paused);
  if (offset === null) return null;
  return Math.max(0, Math.ceil((Number(endsAt) - performance.now() - offset) / 1000));
}

function tick() {
  allowForSleep();
  for (const clock of document.querySelectorAll(".clock")) tickOne(clock);
}

/** @param {HTMLElement} clock */
function tickOne(clock) {
  if (performance.now() - askedAt > (offset === null ? 2000 : 60_000)) askTheTime().then(tick);
  const seconds = secondsLeft(clock);
  if (seconds === null) return;
  const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  const phase = seconds === 0 ? "horn" : seconds <= 60 ? "last-minute" : "running";
  const time = /** @type {HTMLElement} */ (clock.querySelector(".clock-time"));
  if (time.textContent !== text) time.textContent = text;
  clock.dataset.phase = phase;
  const lastPhase = lastPhases.get(clock.parentElement?.id);
  if (lastPhase && phase !== lastPhase) owe(phase === "running" ? null : phase);
  lastPhases.set(clock.parentElement?.id, phase);
  // A late horn is still true. A late warning would promise a minute that is not left.
  if (phase === "last-minute" && seconds < 45) owe(null);
  // While the screen was locked, the desk may have paused the clock or added time.
  if (document.hidden || !("catchingUp" in document.documentElement.dataset)) sound();
}

document.addEventListener("live:updated", tick);
setInterval(tick, 200);
tick();
