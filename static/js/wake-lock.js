// @ts-check
/**
 * Keeps the screen on while the page is in view. Browsers offer that only on https and localhost,
 * and may refuse it, as on a low battery. Sets `data-may-sleep` on <html> while it cannot.
 */

let isHeldOrAsked = false;

/** @param {boolean} maySleep */
function report(maySleep) {
  document.documentElement.toggleAttribute("data-may-sleep", maySleep);
}

/** @param {boolean} isTouch Safari wants one before it grants a lock, so only then is a no final. */
async function ask(isTouch) {
  if (isHeldOrAsked || document.hidden) return;
  isHeldOrAsked = true;
  try {
    const lock = await navigator.wakeLock.request("screen");
    report(false);
    // The browser takes it back whenever the page is hidden.
    await new Promise((resolve) => lock.addEventListener("release", resolve));
  } catch {
    if (isTouch) report(true);
  }
  isHeldOrAsked = false;
}

if (navigator.wakeLock) {
  document.addEventListener("visibilitychange", () => ask(false));
  for (const type of ["click", "keyup"]) addEventListener(type, () => ask(true), true);
  ask(false);
} else {
  report(true);
}
