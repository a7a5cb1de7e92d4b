/**
 * Puts new HTML into the parts of a live region without disturbing whoever is using them.
 * htmx does the swapping; this decides when.
 */

const FOCUSABLE = "a[href], button, input, select, textarea, summary, [tabindex]";
const TYPED_IN =
  "textarea, select, [contenteditable], " +
  "input:not([type=checkbox], [type=radio], [type=button], [type=submit], [type=hidden])";
// Long enough for the click that follows a tap, or a change of focus, to land.
const SETTLE = 250;

/** @type {any} */
const htmx = Reflect.get(window, "htmx");

export class LiveParts {
  /** @type {WeakMap<Element, string>} */
  #shown = new WeakMap();
  /** @type {Map<string, string>} */
  #held = new Map();
  /** @type {EventTarget | null} */
  #pressed = null;
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    for (const part of root.children) this.#shown.set(part, part.innerHTML);

    let releasing = 0;
    root.addEventListener("pointerdown", (event) => {
      clearTimeout(releasing);
      this.#pressed = event.target;
    });
    for (const type of ["pointerup", "pointercancel", "contextmenu"]) {
      addEventListener(type, () => (releasing = setTimeout(() => this.#release(), SETTLE)), true);
    }
    root.addEventListener("focusout", () => setTimeout(() => this.#retry(), SETTLE));
  }

  /**
   * Takes a whole layout. Parts that stay keep their elements.
   * @param {string} html
   * @returns {string[]} the names of its parts
   */
  arrange(html) {
    const wanted = [...parse(html).content.children];
    const ids = new Set(wanted.map((part) => part.id));
    const focused = document.activeElement;
    const gone = [...this.#root.children].filter((part) => !ids.has(part.id));
    let hasChanged = gone.length > 0;
    for (const part of gone) part.remove();
    this.#held.clear();

    wanted.forEach((fresh, index) => {
      const part = document.getElementById(fresh.id) ?? fresh;
      if (this.#root.children[index] !== part) {
        this.#root.insertBefore(part, this.#root.children[index] ?? null);
        hasChanged = true;
      }
      if (part === fresh) {
        this.#shown.set(part, part.innerHTML);
        htmx.process(part);
      } else {
        if (part.className !== fresh.className) part.className = fresh.className;
        this.update(nameOf(fresh), fresh.innerHTML);
      }
    });
    if (focused instanceof HTMLElement && focused.isConnected && focused !== document.activeElement) {
      focused.focus({ preventScroll: true });
    }
    if (hasChanged) announce("layout");
    return wanted.map(nameOf);
  }

  /**
   * @param {string} name
   * @param {string} html
   */
  update(name, html) {
    this.#held.delete(name);
    const part = document.getElementById(`part-${name}`);
    const data = parse(html).innerHTML;
    if (!part || this.#shown.get(part) === data) return;
    if (this.#isInUse(part)) {
      this.#held.set(name, html);
      return;
    }
    const restore = remember(part);
    htmx.swap(part, data, { swapStyle: "innerHTML", settleDelay: 0 });
    this.#shown.set(part, data);
    restore();
    announce(name);
  }

  /** @param {Element} part */
  #isInUse(part) {
    const focused = document.activeElement;
    const isPressed = this.#pressed instanceof Node && part.contains(this.#pressed);
    return isPressed || (part.contains(focused) && Boolean(focused?.matches(TYPED_IN)));
  }

  #release() {
    this.#pressed = null;
    this.#retry();
  }

  #retry() {
    for (const [name, html] of [...this.#held]) this.update(name, html);
  }
}

/**
 * Notes what a person has done to a part, and returns a function that does it again.
 * @param {Element} part
 */
function remember(part) {
  /** @type {(selector: string) => any[]} */
  const all = (selector) => [...part.querySelectorAll(selector)];
  /** @type {(old: Element) => any} */
  const twin = (old) => all(old.localName).find((fresh) => identity(fresh) === identity(old));

  const details = all("details[id]");
  const edited = all("input, select, textarea").filter(isEdited);
  const scrolled = all("[data-keep-scroll][id]").map((old) => [old, old.scrollLeft, old.scrollTop]);
  const focused = part.contains(document.activeElement) ? document.activeElement : null;
  const focusedAt = all(FOCUSABLE).indexOf(focused);

  return () => {
    for (const old of details) twin(old)?.toggleAttribute("open", old.open);
    for (const old of edited) {
      const property = isTickable(old) ? "checked" : "value";
      Object.assign(twin(old) ?? {}, { [property]: old[property] });
    }
    for (const [old, left, top] of scrolled) twin(old)?.scrollTo({ left, top, behavior: "instant" });
    if (focused && focused !== part) {
      // A link that took the same place is harmless to land on. Another row's button is not.
      const inSamePlace = all(FOCUSABLE)[focusedAt];
      const fallback = inSamePlace?.matches("a, summary") ? inSamePlace : null;
      (twin(focused) ?? fallback)?.focus({ preventScroll: true });
    }
  };
}

/**
 * What makes an element the same one after a swap.
 * @param {any} element
 */
function identity(element) {
  if (element.id) return element.id;
  const isButton = element.localName === "button";
  return JSON.stringify([
    element.parentElement?.closest("[id]:not(.part)")?.id,
    element.form?.getAttribute("action"),
    [...(element.form?.querySelectorAll("[type=hidden]") ?? [])].map((field) => field.value),
    element.getAttribute("href") ?? element.getAttribute("name") ?? element.textContent,
    isButton || isTickable(element) ? element.value : "",
  ]);
}

/** @param {any} field */
function isEdited(field) {
  if (field.localName === "select") {
    const preset = [...field.options].findIndex((option) => option.defaultSelected);
    return field.selectedIndex !== Math.max(preset, 0);
  }
  if (isTickable(field)) return field.checked !== field.defaultChecked;
  return field.type !== "file" && field.value !== field.defaultValue;
}

/** @param {Element} field */
function isTickable(field) {
  return field.matches("[type=checkbox], [type=radio]");
}

/** @param {string} html */
function parse(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html });
}

/** @param {Element} part */
function nameOf(part) {
  return part.id.slice("part-".length);
}

/** @param {string} name */
function announce(name) {
  document.dispatchEvent(new CustomEvent("live:updated", { detail: { name } }));
}
