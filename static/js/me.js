// Remembers on this phone whose it is, at each event, and points that player out on every page.
// A page opened with #me, as from a search or a scorecard's QR code, is taken to be one's own
// unless the phone knows its owner already.
//
// What is kept is a person's address, which leads to whichever team they are in. It is a team's
// address if a pair's card was scanned, or the first release stored it.

const key = `me:${document.body.dataset.event}`;
const link = /** @type {HTMLAnchorElement} */ (document.getElementById("my-page"));
const unknown = { href: link.pathname, text: link.textContent };
const search = Object.assign(link.cloneNode(), { id: "search", textContent: link.dataset.search });
const isTeamPage = Boolean(document.querySelector("[data-teams].team-head"));
let wasOwnPage = false;

/** @param {"player" | "team"} kind @param {string} id */
const pathOf = (kind, id) => new URL(`../${kind}/${id}/`, location.origin + unknown.href).pathname;

/** @returns {Map<string, string>} the path of each person's team, by their own path */
function teams() {
  const listed = document.querySelector("[data-teams]")?.getAttribute("data-teams") ?? "";
  const ids = [...listed.matchAll(/(\d+):(\d+)/g)];
  return new Map(ids.map(([, player, team]) => [pathOf("player", player), pathOf("team", team)]));
}

/** @param {string} path a team of one stands for its player */
function personAt(path) {
  const people = [...teams()].filter(([, team]) => team === path);
  return people.length === 1 ? people[0][0] : path;
}

/** @returns {string | null} */
function recall() {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** @param {string | null} path */
function remember(path) {
  try {
    if (path) localStorage.setItem(key, path);
    else localStorage.removeItem(key);
  } catch {
    // With storage turned off, the player finds their page again by name.
  }
}

function show() {
  const stored = recall();
  const mine = stored && personAt(stored);
  if (mine !== stored) remember(mine);
  link.href = mine ?? unknown.href;
  link.textContent = mine ? (link.dataset.known ?? "") : unknown.text;
  if (!mine) search.remove();
  else if (!search.isConnected) link.before(search);
  for (const button of document.querySelectorAll("[data-me]")) {
    button.removeAttribute("hidden");
    button.setAttribute("aria-pressed", String(button.getAttribute("data-me") === mine));
  }
  for (const row of document.querySelectorAll(".mine")) row.classList.remove("mine");
  if (!mine) return;
  const team = teams().get(mine) ?? mine;
  for (const name of document.querySelectorAll(`main a[href="${CSS.escape(team)}"]`)) {
    name.closest("tr, li")?.classList.add("mine");
  }
}

/** The page of a team that its owner has just left gives way to their new one. */
function follow() {
  const mine = recall();
  const isOwnPage = isTeamPage && mine !== null && teams().has(mine);
  if (mine && wasOwnPage && !isOwnPage) location.replace(mine);
  wasOwnPage = isOwnPage;
}

const arrival = new URLSearchParams(location.search);
const claim = location.hash.match(/^#me(?:-(\d+))?$/);
// The server names the address that led here, if it was out of date.
if (arrival.has("from") && arrival.get("from") === recall()) {
  const player = arrival.get("player");
  remember(player && pathOf("player", player));
}
if (isTeamPage && claim && !recall()) {
  remember(claim[1] ? pathOf("player", claim[1]) : location.pathname);
}
if (isTeamPage && (claim || location.search)) history.replaceState(null, "", location.pathname);

document.addEventListener("click", ({ target }) => {
  const person = target instanceof Element && target.getAttribute("data-me");
  if (!person) return;
  remember(recall() === person ? null : person);
  show();
  follow();
});
document.addEventListener("live:updated", () => {
  show();
  follow();
});
document.addEventListener("live:gone", async () => {
  if (!isTeamPage) return;
  const address = (wasOwnPage && recall()) || location.pathname;
  const answer = await fetch(address, { method: "HEAD" }).catch(() => null);
  if (answer?.ok && new URL(answer.url).pathname !== location.pathname) location.replace(answer.url);
});
show();
follow();

// On a phone the row of tabs scrolls sideways.
const tab = /** @type {HTMLElement | null} */ (document.querySelector(".tabs [aria-current]"));
tab?.parentElement?.scrollTo({ left: tab.offsetLeft - (innerWidth - tab.offsetWidth) / 2 });
