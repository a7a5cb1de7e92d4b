// @ts-check
// The photo beneath the discs, the camera's button, and what the referee is asked about a photo.

import { pendingPhoto } from "./camera.js";
import { discsOf, discsUsed, twentiesOf } from "./entry.js";
import { all, fill, one, show, sideName, SIDES, words } from "./page.js";
import { markOf, openQuestion } from "./proposal.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {import("./page.js").Side} Side */

/** @param {View} view @param {import("./entry.js").Entry} shown the entry whose discs are drawn */
export function drawPhoto(view, shown) {
  const { match, draft } = view;
  const { entry } = draft;
  drawPicture(shown.mode === "board" && shown.photo ? `${match.photosUrl}${shown.photo}.jpg` : "");

  const taken = pendingPhoto(view);
  const isCounting = Boolean(taken && !taken.isOffered);
  one(".camera").classList.toggle("counting", isCounting);
  show(one(".camera span"), isCounting ? words.photo.counting : words.photo.take);

  const question = taken?.isOffered ? "offer" : entry.mode === "board" && openQuestion(entry);
  for (const each of all("[data-question]")) each.hidden = each.dataset.question !== question;
  const nameOf = (/** @type {Side} */ side) => sideName(match, side);
  if (question === "hole") {
    const { side } = entry.review.hole;
    const text = side ? fill(words.photo.inHole, { name: nameOf(side) }) : words.photo.anyInHole;
    show(one("[data-question=hole] p"), text);
  }
  if (question === "twenties") {
    const { a: x, b: y } = twentiesOf(entry);
    const text = fill(words.photo.twenties, { a: nameOf("a"), b: nameOf("b"), x, y });
    show(one("[data-question=twenties] p"), text);
  }

  const { discs } = match.format;
  const over = entry.review && !draft.refusal && SIDES.find((s) => discsUsed(entry, s) > discs);
  const numbers = over && { name: nameOf(over), count: discsUsed(entry, over), discs };
  show(one(".too-many"), over ? fill(words.photo.tooMany, numbers) : "");

  const marked = SIDES.flatMap((side) => discsOf(entry, side)).some((at) => markOf(entry, at));
  const hint = !entry.review ? "taps" : marked ? "marks" : "photo";
  for (const each of all("[data-hint]")) each.hidden = each.dataset.hint !== hint;
  one("[data-act=other-side]").hidden = !(entry.mode === "board" && entry.photo && draft.selected);
}

/** The drawn board stays until the picture is there, and for good if it is not. @param {string} url */
function drawPicture(url) {
  const board = one(".stage .board");
  const image = one(".photo", board);
  if ((image.getAttribute("href") ?? "") === url) return;
  board.classList.remove("on-photo");
  image.onload = () => board.classList.add("on-photo");
  if (url) image.setAttribute("href", url);
  else image.removeAttribute("href");
}
