// What each button does, by its `data-act`.

import { blankDraft, editDraft, rememberMode, setDraft } from "./draft.js";
import { boardMode, selectedDisc } from "./drawing.js";
import { discsUsed, inMode, swapped } from "./entry.js";
import { otherCall } from "./geometry.js";
import { items } from "./outbox.js";
import { all, fill, one, other, words } from "./page.js";
import { command, saveRound, saveShot } from "./saving.js";
import * as shots from "./shots.js";
import { currentSeat, knownMatch, matchesAt, open } from "./tables.js";
import { viewOf } from "./view.js";

/** @typedef {import("./view.js").View} View */

/** @param {View} view @param {Record<string, any>} changes */
const arrange = (view, changes) => command(view, { ...view.seating, do: "arrange", ...changes });

/** @param {View} view @param {string} mode */
export function chooseMode(view, mode) {
  editDraft(view, (draft) => {
    const entry = draft.entry.mode === "shots" ? shots.asItLies(view) : draft.entry;
    draft.entry = mode === "shots" ? { mode, starter: entry.starter } : inMode(entry, mode);
    draft.shot = { moved: {}, touched: [] };
    delete draft.selected;
  });
  if (!view.draft.correcting) rememberMode(view.match, mode);
}

/** The board's next match that has not ended, as far as this device knows. @param {View} view */
export async function goOn(view) {
  const seat = currentSeat();
  const hasEnded = (/** @type {number} */ id) => {
    const match = knownMatch(view.match.key.replace(/\d+$/, String(id)));
    return (
      id === view.match.id ||
      id === view.match.movedTo ||
      (match && viewOf(match).isOver && items().some((item) => item.key === match.key))
    );
  };
  const elsewhere = all("#seats a").filter((each) => each !== seat);
  const next = [seat, ...elsewhere]
    .filter(Boolean)
    .flatMap(matchesAt)
    .find((id) => !hasEnded(id));
  if (next) return open(next);
  // With nothing to go on to, leave only once the server has everything.
  const leave = () => items().length || (location.href = document.body.dataset.home ?? "");
  document.addEventListener("outbox:answered", leave);
  leave();
}

/** @type {Record<string, (view: View, data: any) => unknown>} */
export const ACTIONS = {
  side: (view, { side }) => editDraft(view, (draft) => (draft.side = side)),

  count(view, { field, step }) {
    editDraft(view, (draft) => {
      const { entry } = draft;
      const isDisc = !field.startsWith("total");
      if (isDisc && step > 0 && discsUsed(entry, field.at(-1)) >= view.match.format.discs) {
        draft.refusal = fill(words.tooMany, view.match.format);
      } else {
        entry[field] = Math.max((Number(entry[field]) || 0) + Number(step), 0);
        if (isDisc) entry.uncounted = false;
      }
    });
  },

  swap: (view) =>
    editDraft(view, (draft) =>
      Object.assign(draft, { entry: swapped(draft.entry), selected: undefined }),
    ),

  clear(view) {
    const { mode, starter } = view.draft.entry;
    editDraft(view, (draft) =>
      Object.assign(draft, blankDraft(view.match, { mode, starter }), { selected: undefined }),
    );
  },

  call(view) {
    const disc = selectedDisc(view);
    const place = disc && otherCall(disc.place);
    if (place) boardMode(view).move(view, disc.id, place);
  },

  ditch: (view) => view.draft.selected && boardMode(view).move(view, view.draft.selected, "ditch"),
  touch: shots.toggleTouched,
  shoot: (view, { contact }) => saveShot(view, Boolean(contact)),
  "save-empty": (view) => saveRound(view, true),

  correct({ match, draft, rounds }, { number }) {
    const { fields } = rounds[number - 1] ?? {};
    if (!fields) return;
    const seen = { version: match.version, number: Number(number) };
    setDraft(match, {
      ...blankDraft(match, fields),
      correcting: seen.number,
      seen,
      resume: draft.resume ?? draft,
    });
  },

  cancel: ({ match, draft }) => setDraft(match, draft.resume ?? null),
  colours: (view) => arrange(view, { light_side: other(view.seating.light_side) }),
  seats: (view) => arrange(view, { swapped_b: !view.seating.swapped_b }),

  starter(view) {
    const seat = (view.starter + 1) % view.seats.length;
    if (view.inShots) editDraft(view, (draft) => (draft.refusal = words.alreadyStarted));
    else if (view.rounds.length) editDraft(view, (draft) => (draft.entry.starter = seat));
    else arrange(view, { first_seat: seat });
  },

  next: goOn,

  standings() {
    one("#menu").open = false;
    one(".own-pool:not([hidden])")?.scrollIntoView({ behavior: "smooth", block: "center" });
  },
};
