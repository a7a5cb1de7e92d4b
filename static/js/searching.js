// @ts-check
// Matches what is typed against the spellings that rules/searching.py gives a name.

/**
 * Letters whose mark is no combining accent. A name may have been entered without it.
 * @type {Record<string, string>}
 */
const PLAIN = { ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", æ: "ae", œ: "oe", þ: "th", ə: "e" };

/**
 * Going through upper case makes "ß" into "ss", as the server does.
 * @param {string} text
 */
function folded(text) {
  const letters = text.toUpperCase().toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
  return letters.replace(/./gu, (letter) => PLAIN[letter] ?? letter);
}

/**
 * @param {string} typed
 * @param {string} spellings
 */
export function isFound(typed, spellings) {
  const key = folded(spellings);
  // Some keyboards' apostrophe is a modifier letter, so those part words too.
  return folded(typed).split(/[^\p{Ll}\p{Lo}\p{N}]+/u).every((word) => key.includes(word));
}
