// The board at the end of a round: what taps and drags do to the draft.

import { editDraft } from "./draft.js";
import { discsOf, discsUsed } from "./entry.js";
import { otherCall } from "./geometry.js";
import { fill, other, SIDES, words } from "./page.js";
import { markOf, sinkTwenty } from "./proposal.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {import("./board.js").Place} Place */

/** A disc's id is its side and its index. @param {View} view @returns {import("./board.js").Disc[]} */
export function discs({ draft, colourOf }) {
  return SIDES.flatMap((side) =>
    discsOf(draft.entry, side).map((place, index) => {
      const id = `${side}${index}`;
      const marks = `${markOf(draft.entry, place)} ${id === draft.selected ? "selected" : ""}`;
      return { id, place, colour: colourOf(side), marks };
    }),
  );
}

/** The colour that a tap puts down. @param {View} view */
export const nextColour = ({ draft, colourOf }) => colourOf(draft.side);

/** A tap right on a disc that is near a line changes the call.
 * @param {View} view @param {import("./board.js").Disc} disc @param {{isExact: boolean, wasHeld: boolean}} tap */
export function tapDisc(view, disc, { isExact, wasHeld }) {
  // Over a photo, a finger that rests is only looking through the magnifier.
  const call = isExact && !(wasHeld && view.draft.entry.photo) && otherCall(disc.place);
  if (call) move(view, disc.id, call);
  else editDraft(view, (draft) => (draft.selected = disc.id));
}

/** @param {View} view @param {Place} place */
export function put(view, place) {
  editDraft(
    view,
    (draft) => {
      const { entry, side } = draft;
      delete draft.selected;
      if (place === "ditch") return;
      if (discsUsed(entry, side) >= view.match.format.discs) {
        draft.refusal = fill(words.tooMany, view.match.format);
      } else if (place === "hole") {
        sinkTwenty(entry, side);
      } else {
        draft.selected = `${side}${discsOf(entry, side).length}`;
        entry[`discs_${side}`] = [...discsOf(entry, side), place];
      }
    },
    place === "hole" ? words.edits.twenty : words.edits.disc,
  );
}

/** @param {View} view @param {string} id @param {Place} place */
export function move(view, id, place) {
  editDraft(
    view,
    (draft) => {
      const side = id[0] === "a" ? "a" : "b";
      const rests = Array.isArray(place);
      discsOf(draft.entry, side).splice(Number(id.slice(1)), 1, ...(rests ? [place] : []));
      if (place === "hole") sinkTwenty(draft.entry, side);
      draft.selected = rests ? id : undefined;
    },
    words.edits.move,
  );
}

/** For a disc whose colour a photo mistook. @param {View} view */
export function giveToOtherSide(view) {
  editDraft(
    view,
    (draft) => {
      const { entry, selected } = draft;
      const side = selected[0] === "a" ? "a" : "b";
      const [place] = discsOf(entry, side).splice(Number(selected.slice(1)), 1);
      if (!place) return;
      draft.selected = `${other(side)}${discsOf(entry, other(side)).length}`;
      entry[`discs_${other(side)}`] = [...discsOf(entry, other(side)), place];
      if (markOf(entry, place) === "doubtful") delete entry.review.marks[place];
    },
    words.photo.otherSide,
  );
}
