// @ts-check
// When a live page's scripts cannot run, says so, and falls back on reloading and on plain forms.
// It runs before them, and is no module: old browsers must be able to read it, so it keeps to ES5.
// biome-ignore-all lint/complexity/useArrowFunction: ES5
// biome-ignore-all lint/complexity/useOptionalChain: ES5

(function () {
  var RELOAD = 20000;
  var notice = /** @type {HTMLElement} */ (document.getElementById("fallback"));
  var hasLostAScript = false;
  var hasTyped = false;

  /** @param {string} selector */
  function find(selector) {
    return /** @type {HTMLElement} */ (document.querySelector(selector));
  }

  /** The versions that these stand for are in docs/hall.md. */
  function isTooOld() {
    var needsMore = find(".referee, .wall, .desk");
    if (!("noModule" in document.createElement("script") && "EventSource" in window)) return true;
    if (!CSS.supports(needsMore ? "selector(:has(*))" : "selector(:is(*))")) return true;
    return Boolean(needsMore) && !("at" in [] && "replaceChildren" in notice);
  }

  /** Half-working scripts would take over the forms. One moved to another document never runs. */
  function stopScripts() {
    var elsewhere = document.implementation.createHTMLDocument("");
    [].forEach.call(document.querySelectorAll("script[src]"), function (script) {
      elsewhere.adoptNode(script);
    });
  }

  /** A module that cannot be parsed leaves no mark. */
  function hasStarted() {
    var unmarked = ".live-region:not([data-started]), .referee:not(.scripted), .wall:not([data-paging])";
    return !hasLostAScript && "htmx" in window && !find(unmarked);
  }

  /** Only once the server answers, or the browser's error page would be the end of it. */
  function reload() {
    if (hasTyped) return;
    var request = new XMLHttpRequest();
    request.open("GET", "/time");
    request.timeout = RELOAD / 2;
    request.onloadend = function () {
      find(".stale-notice").hidden = request.status === 200;
      if (request.status === 200) location.reload();
      else setTimeout(reload, RELOAD / 2);
    };
    request.send();
  }

  /** Nobody scrolls a projector, so it shows each screenful before it reloads. */
  function turnPage() {
    var before = pageYOffset;
    scrollBy(0, innerHeight * 0.8);
    if (pageYOffset > before) {
      setTimeout(turnPage, RELOAD / 2);
    } else {
      scrollTo(0, 0);
      reload();
    }
  }

  /** @param {string} cause */
  function fallBack(cause) {
    var style = document.createElement("link");
    style.rel = "stylesheet";
    style.href = notice.getAttribute("data-style") || "";
    document.head.appendChild(style);

    // A reload would wipe a round that is being entered.
    var wayOn = find(".referee.scripted") ? "by-hand" : find("#entry") ? "forms" : "reloading";
    find("#fallback .".concat(cause)).hidden = false;
    find("#fallback .".concat(wayOn)).hidden = false;
    notice.hidden = false;
    find("main").insertBefore(notice, find("main").firstChild);
    if (wayOn !== "reloading") return;
    setTimeout(find(".wall") ? turnPage : reload, RELOAD);
    addEventListener("input", function () {
      hasTyped = true;
      find("#fallback .reloading").hidden = true;
      find("#fallback .by-hand").hidden = false;
    });
  }

  if (!notice) return;
  if (isTooOld()) {
    stopScripts();
    fallBack("too-old");
    return;
  }
  addEventListener("error", function (event) {
    if (event.target instanceof HTMLScriptElement) hasLostAScript = true;
  }, true);
  addEventListener("load", function () {
    if (!hasStarted()) fallBack("not-started");
  });
})();
