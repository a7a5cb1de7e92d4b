/**
 * Keeps the page's live region current: by one stream, or by polling when the server has no
 * stream to spare. Sets `data-stale` on <html>, and shows the notice, while it cannot.
 * Sets `data-gone` too while the server says that there is no such screen for this viewer.
 * Sets `data-catching-up` from when the page is hidden until it is current again, or stale.
 */

import { LiveParts } from "./live-parts.js";

// Milliseconds. The server sends a heartbeat every four seconds or so.
const SILENCE = 12_000;
const FIRST_ANSWER = 6_000;
const RETRY = 1_000;
const RETRY_WHEN_REFUSED = 10_000;
const POLL = 3_000;
const POLLS_BETWEEN_STREAMS = 10;

/** @param {HTMLElement} region */
function keepLive(region) {
  const url = new URL(region.getAttribute("data-stream") ?? "", location.href);
  const notice = /** @type {HTMLElement} */ (region.querySelector(".stale-notice"));
  const parts = new LiveParts(/** @type {HTMLElement} */ (region.querySelector(".live")));
  let attempt = new AbortController();
  let timer = 0;
  let isStreaming = false;

  /** @param {boolean} isStale */
  function setStale(isStale) {
    if (!isStale) setGone(false);
    document.documentElement.toggleAttribute("data-stale", isStale);
    document.documentElement.removeAttribute("data-catching-up");
    if (notice.hidden === isStale) notice.hidden = !isStale;
  }

  /** @param {boolean} isGone */
  function setGone(isGone) {
    document.documentElement.toggleAttribute("data-gone", isGone);
    notice.querySelector(".if-gone")?.toggleAttribute("hidden", !isGone);
    notice.querySelector(".unless-gone")?.toggleAttribute("hidden", isGone);
    if (isGone) document.dispatchEvent(new Event("live:gone"));
  }

  /** Ends whatever stream, poll or wait is under way. */
  function stop() {
    clearTimeout(timer);
    isStreaming = false;
    attempt.abort();
    attempt = new AbortController();
  }

  /**
   * Waits for up to half as long again, so that a hall does not come back all at once.
   * @param {() => void} step
   * @param {number} delay
   */
  function later(step, delay) {
    stop();
    timer = setTimeout(step, delay * (1 + Math.random() / 2));
  }

  /** @param {number} delay */
  function retry(delay) {
    setStale(true);
    later(stream, delay);
  }

  /** @param {number} delay */
  function expectAnswer(delay) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      setStale(true);
      poll();
    }, delay);
  }

  function stream() {
    stop();
    if (document.hidden) return document.documentElement.setAttribute("data-catching-up", "");
    const source = new EventSource(url);
    attempt.signal.addEventListener("abort", () => source.close());
    expectAnswer(FIRST_ANSWER);

    /** @param {MessageEvent<string>} event */
    function hear({ type, data }) {
      expectAnswer(SILENCE);
      isStreaming = true;
      if (type === "layout") {
        for (const name of parts.arrange(data)) source.addEventListener(name, hear);
      } else if (type !== "heartbeat") {
        parts.update(type, data);
      }
      setStale(false);
    }
    source.addEventListener("layout", hear);
    source.addEventListener("heartbeat", hear);
    // Closed means that the server answered, but not with a stream.
    source.onerror = () => (source.readyState === EventSource.CLOSED ? poll() : retry(RETRY));
  }

  async function poll(version = "", pollsLeft = POLLS_BETWEEN_STREAMS) {
    stop();
    const { signal } = attempt;
    const address = new URL(url);
    address.searchParams.set("poll", version);
    timer = setTimeout(() => retry(0), FIRST_ANSWER);
    try {
      const response = await fetch(address, { signal });
      // It keeps asking, because a removal can be taken back.
      if (response.status === 403 || response.status === 404) setGone(true);
      if (!response.ok) return retry(response.status < 500 ? RETRY_WHEN_REFUSED : RETRY);
      if (response.status === 200) parts.arrange(await response.text());
      setStale(false);
      const seen = response.headers.get("live-version") ?? "";
      later(pollsLeft ? () => poll(seen, pollsLeft - 1) : stream, POLL);
    } catch {
      if (!signal.aborted) retry(RETRY);
    }
  }

  // A browser allows six connections to a host, so a hidden tab gives its own up.
  document.addEventListener("visibilitychange", stream);
  addEventListener("online", stream);
  addEventListener("offline", () => retry(RETRY));
  // The page's own action changed something, which must not wait for the next poll.
  document.addEventListener("live:outdated", () => isStreaming || poll());
  stream();
  // For fallback.js.
  region.toggleAttribute("data-started", true);
}

const region = document.querySelector("[data-stream]");
if (region instanceof HTMLElement) keepLive(region);
