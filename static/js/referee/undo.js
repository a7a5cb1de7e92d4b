// @ts-check
// Undo takes back the last thing done, and Redo brings it back. That thing is an edit to the round
// being entered, a change of colours or a call, or a step of the match (steps.js). The draft keeps
// their order.

import { blankDraft, contentOf, draftOf, hasEntry, isUntouched, setDraft } from "./draft.js";
import * as outbox from "./outbox.js";
import { fill, words } from "./page.js";
import { outline } from "./steps.js";
import { viewOf } from "./view.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {outbox.Item["fields"]} Fields */

/**
 * @typedef {object} Deed One of three things: an edit, a pair of commands, or a step. An edit or a step
 *   that changed the colours has commands too.
 * @property {string} label
 * @property {ReturnType<typeof contentOf>} [content] the draft on the other side of an edit
 * @property {number} [round] the number of the round that the content was entered for
 * @property {string} [typing] the field that the edit was typed into
 * @property {{undo: Fields, redo: Fields}} [commands]
 * @property {string} [step] its id
 * @property {{fields: Fields, label: string}} [item] to send again, if the server never took it
 * @property {string} [on] once undone, the position that it can be redone from
 */

/** @param {View} view @returns {{deed?: Deed, rest: Deed[]}} `rest` is what was done before it. */
export function toUndo({ match, unsent, draft, done, isOver }) {
  const past = draft.past ?? [];
  const isRaised = (/** @type {string} */ kind) => {
    const last = unsent.findLast(({ fields }) => fields.do === kind || fields.kind === kind);
    return last ? last.fields.do === kind : match.raised.includes(kind);
  };
  const index = past.findLastIndex(({ step, content, commands }) => {
    if (step) return done.some(({ id }) => id === step);
    return commands?.undo.kind ? isRaised(commands.undo.kind) : !(content && isOver);
  });
  const own = past[index];
  // Whoever has just tapped Save means the whole round, not its last figure.
  const isWhole = (!own && !draft.isAsItLies) || (draft.isRefused && own.content);
  if (isWhole && !isOver && hasEntry(draft)) {
    const content = { entry: { mode: draft.entry.mode }, shot: { moved: {}, touched: [] } };
    return { deed: { label: words.edits.entry, content }, rest: past.filter((d) => !d.content) };
  }
  if (own && !own.step) return { deed: own, rest: past.slice(0, index) };
  const [last] = done;
  const commands = last && past.findLast(({ step }) => step === last.id)?.commands;
  return { deed: last && { label: last.label, step: last.id, commands }, rest: past };
}

/** @param {View} view @returns {{deed?: Deed, rest: Deed[]}} */
export function toRedo(view) {
  const future = view.draft.future ?? [];
  const [next] = view.undone;
  const own = future.at(-1);
  const canBeRedone = own && (!own.step || own.item || own.step === next?.id);
  if (canBeRedone && own.on === outline(view)) return { deed: own, rest: future.slice(0, -1) };
  return { deed: next && { label: next.label, step: next.id }, rest: [] };
}

/** @param {View} view */
export function undo(view) {
  const { match } = view;
  const { deed, rest } = toUndo(view);
  if (!deed) return;
  const queued = view.unsent.find((item) => item.id === deed.step);
  const undone = deed.content ? exchange(view, deed) : { ...deed };
  if (deed.commands) outbox.add(match, deed.commands.undo, said("undo", deed), match.version);
  if (deed.step) retrace(view, "undo", deed);
  if (queued) undone.item = { fields: queued.fields, label: queued.label };
  const future = [...(view.draft.future ?? []), { ...undone, on: outline(viewOf(match)) }];
  setDraft(match, { ...draftOf(match), past: rest, future });
}

/** @param {View} view */
export function redo(view) {
  const { match } = view;
  const { deed, rest } = toRedo(view);
  if (!deed) return;
  const redone = deed.content ? exchange(view, deed) : { ...deed, item: undefined };
  if (deed.commands) outbox.add(match, deed.commands.redo, deed.label, match.version);
  if (deed.step && deed.step === view.undone[0]?.id) retrace(view, "redo", deed);
  else if (deed.item)
    redone.step = outbox.add(match, deed.item.fields, deed.item.label, match.version);
  setDraft(match, { ...draftOf(match), past: [...(view.draft.past ?? []), redone], future: rest });
}

/** Puts an edit's other side in the draft. @param {View} view @param {Deed} deed @returns {Deed} */
function exchange({ match, draft, nextRound }, { label, content, commands, round = nextRound }) {
  const { side, past, future, seen } = draft;
  const restored = { ...blankDraft(match), side, past, future, ...content };
  // If another device has scored that round meanwhile, no version will do: the two are compared.
  const begun = seen ?? { version: round === nextRound ? match.version : -1, number: round };
  setDraft(match, { ...restored, seen: isUntouched(restored) ? undefined : begun });
  return { label, content: contentOf(draft), commands, round: seen?.number };
}

/**
 * What the server cannot have is simply taken out of the outbox again.
 * @param {View} view @param {"undo" | "redo"} verb @param {Deed} deed
 */
function retrace({ match, unsent }, verb, deed) {
  const fields = { do: verb, target: deed.step };
  const draft = draftOf(match);
  // A board that was taken from the shots would no longer be as they lie.
  if (draft.isAsItLies) setDraft(match, { ...draft, entry: { mode: "shots" }, isAsItLies: false });
  const line = unsent.filter((item) => item.changesScore);
  for (const item of line.reverse()) {
    if (outbox.mayHaveArrived(item)) break;
    const isReversed = outbox.reverses(fields, item);
    // A result that is taken back is no longer confirmed.
    if (isReversed || item.fields.do === "confirm") outbox.remove(item, item.version);
    if (isReversed) return;
    if (item.fields.do !== "confirm") break;
  }
  outbox.add(match, fields, said(verb, deed), match.version);
}

/** @param {"undo" | "redo"} verb @param {Deed} deed @returns {string} */
export const said = (verb, deed) => fill(words[verb], { what: deed.label });
