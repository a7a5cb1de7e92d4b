// Values that outlive the page. Where the browser will not keep them, they last until a reload.

const PREFIX = "scorekeeper:";
/** @type {Map<string, string | null>} */
const unkept = new Map();

/** @param {string} key @returns {any} */
export function recall(key) {
  try {
    return JSON.parse(
      (unkept.has(key) ? unkept.get(key) : localStorage.getItem(PREFIX + key)) ?? "null",
    );
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value null forgets it */
export function keep(key, value) {
  const text = value === null ? null : JSON.stringify(value);
  try {
    if (text === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, text);
    unkept.delete(key);
  } catch {
    unkept.set(key, text);
  }
}

/** Whether leaving the page now would lose a value. @param {string} key */
export const isAtRisk = (key) => Boolean(unkept.get(key));
