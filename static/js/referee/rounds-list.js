// @ts-check
// The rounds and penalties as they will stand once the outbox is empty, with Undo and Redo.

import { all, fill, leader, one, show, SIDES, words } from "./page.js";
import { said, toRedo, toUndo } from "./undo.js";

/** @typedef {import("./view.js").View} View */

/** @param {View} view */
export function drawRounds(view) {
  const { rounds, incidents } = view.now;
  rows(one("#rounds .saved"), "#round-model", rounds.length).forEach((row, index) => {
    drawRound(row, view, rounds.length - index);
  });
  one(".no-rounds").hidden = rounds.length > 0;

  rows(one("#rounds .incidents"), "#incident-model", incidents.length).forEach((row, index) => {
    const { id, name, text, canBeRemoved } = incidents[index];
    show(one("b", row), name);
    show(one(".incident-text", row), text);
    Object.assign(one("button", row), { value: id, hidden: !canBeRemoved });
  });

  // Rounds and their corrections are marked in their own rows.
  const others = view.unsent.filter(({ fields }) => !/^(round|correct|swap)$/.test(fields.do));
  rows(one(".unsent"), "#unsent-model", others.length).forEach((row, index) => {
    show(one("b", row), others[others.length - 1 - index].label);
  });

  const sum = (/** @type {import("./page.js").Side} */ side) => {
    const counts = rounds.flatMap((round) => round.twenties[side] ?? []);
    return counts.length || !rounds.length ? counts.reduce((a, b) => a + b, 0) : null;
  };
  drawTwenties(one(".result-twenties"), { a: sum("a"), b: sum("b") });
  one(".result-twenties").hidden = view.now.closed;
}

/** @param {View} view */
export function drawUndo(view) {
  const last = toUndo(view).deed;
  for (const button of all("[form=undo]")) {
    button.disabled = !last;
    show(one("small", button), last?.label);
  }
  const next = toRedo(view).deed;
  one(".redo").hidden = !next;
  show(one(".redo-label"), next && said("redo", next));
}

/**
 * Rows are kept and refilled, so that none goes from under a finger or loses the focus.
 * @param {HTMLElement} list @param {string} model @param {number} count
 */
function rows(list, model, count) {
  while (list.children.length > count) list.firstElementChild?.remove();
  while (list.children.length < count) list.prepend(one("li", one(model).content).cloneNode(true));
  return [...list.children];
}

/** @param {Element} row @param {View} view @param {number} number */
function drawRound(row, { match, now, score, colourOf }, number) {
  const round = now.rounds[number - 1];
  const running = score.lines[number - 1];
  const ahead = leader(round.award);
  const canBeCorrected = Boolean(round.fields) && !round.isFixed;
  const link = one("a", row);
  link.dataset.number = number;
  const attributes = { href: `?correct=${number}`, "data-act": "correct" };
  for (const [name, value] of Object.entries(attributes)) {
    if (canBeCorrected) link.setAttribute(name, value);
    else link.removeAttribute(name);
  }
  show(one(".round-place", row), String(number));
  show(one(".round-figures > b", row), round.sum);
  drawTwenties(row, round.twenties);
  one(".badge", row).hidden = !round.isUnsent;
  const chip = one(".round-winner", row);
  chip.hidden = !ahead;
  chip.className = `chip round-winner ${ahead ? colourOf(ahead) : ""}`;
  chip.setAttribute("aria-label", ahead ? match.names[ahead] : "");
  one(".round-running", row).textContent = running ? `${running.a}–${running.b}` : "";
  one(".round-pencil", row).hidden = !canBeCorrected;
  const swap = Object.assign(one("button", row), { value: number, hidden: Boolean(round.isFixed) });
  swap.setAttribute("aria-label", fill(words.commands.swap, { number }));
}

/** @param {Element} within @param {import("./steps.js").Round["twenties"]} twenties */
function drawTwenties(within, twenties) {
  for (const side of SIDES)
    show(one(`[data-twenties=${side}]`, within), String(twenties[side] ?? "–"));
}
