// @ts-check
// Remembers on this phone whose it is at a meeting, and tells each of their divisions (see me.js).

const key = `me:m/${document.body.dataset.meeting}`;
const link = /** @type {HTMLAnchorElement} */ (document.getElementById("my-page"));
const unknown = { href: link.pathname, text: link.textContent };
const search = /** @type {HTMLAnchorElement} */ (link.cloneNode());
Object.assign(search, { id: "search", textContent: link.dataset.search });
/** Only on a person's page. @type {HTMLElement | null} */
const button = document.querySelector("[data-me]");

/** @param {string | null} path */
function remember(path) {
  const divisions = button?.dataset.divisions?.split(" ").filter(Boolean) ?? [];
  for (const slug of divisions) {
    if (path) localStorage.setItem(`me:${slug}`, `/t/${slug}/player/${button?.dataset.player}/`);
    else localStorage.removeItem(`me:${slug}`);
  }
  if (path) localStorage.setItem(key, path);
  else localStorage.removeItem(key);
}

function show() {
  const mine = localStorage.getItem(key);
  link.href = mine ?? unknown.href;
  link.textContent = mine ? (link.dataset.known ?? "") : unknown.text;
  if (mine) link.before(search);
  else search.remove();
  button?.removeAttribute("hidden");
  button?.setAttribute("aria-pressed", String(mine === location.pathname));
}

try {
  const mine = localStorage.getItem(key);
  // The server names the address that led here, if that person is entered no more.
  if (mine && new URLSearchParams(location.search).get("from") === mine) remember(null);
  if (button && (mine ? mine === location.pathname : location.hash === "#me")) {
    remember(location.pathname);
  }
  if (button && location.hash) history.replaceState(null, "", location.pathname);
  button?.addEventListener("click", () => {
    remember(localStorage.getItem(key) === location.pathname ? null : location.pathname);
    show();
  });
  show();
} catch {
  // With storage turned off, the player finds their page again by name.
}
