// Remembers on this phone whose it is, at each event, and points that player out on every page.
// A page opened with #me, as from a search or a scorecard's QR code, is taken to be one's own.

const key = `me:${document.body.dataset.event}`;
const link = /** @type {HTMLAnchorElement} */ (document.getElementById("my-page"));
const unknown = { href: link.pathname, text: link.textContent };
const toggle = document.getElementById("this-is-me");

/** @returns {string | null} the path of the player's page */
function recall() {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** @param {boolean} isMine */
function claimThisPage(isMine) {
  try {
    if (isMine) localStorage.setItem(key, location.pathname);
    else localStorage.removeItem(key);
  } catch {
    // With storage turned off, the player finds their page again by name.
  }
}

function show() {
  const mine = recall();
  link.href = mine ?? unknown.href;
  link.textContent = mine ? (link.dataset.known ?? "") : unknown.text;
  toggle?.setAttribute("aria-pressed", String(mine === location.pathname));
  if (!mine) return;
  for (const name of document.querySelectorAll(`main a[href="${CSS.escape(mine)}"]`)) {
    name.closest("tr, li")?.classList.add("mine");
  }
}

if (toggle) {
  if (location.hash === "#me") {
    claimThisPage(true);
    history.replaceState(null, "", location.pathname);
  }
  toggle.hidden = false;
  toggle.addEventListener("click", () => {
    claimThisPage(recall() !== location.pathname);
    show();
  });
}
document.addEventListener("live:updated", show);
show();

// On a phone the row of tabs scrolls sideways.
const tab = /** @type {HTMLElement | null} */ (document.querySelector(".tabs [aria-current]"));
tab?.parentElement?.scrollTo({ left: tab.offsetLeft - (innerWidth - tab.offsetWidth) / 2 });
