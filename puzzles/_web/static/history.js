// What is kept of one challenge: its position, and the changes that lead from it to the positions
// before and after. So a text that stays the same is stored once. Nothing here touches storage.

const MAX_STEPS = 1000;

/** @typedef {import("./records.js").Id} Id */
/** @typedef {Record<string, any>} Change A JSON merge patch, in which null removes. */

/**
 * puzzles/_play/backups.py declares the same.
 * @typedef {object} Kept
 * @property {KeptPosition} position
 * @property {Change[]} past Undo takes the last.
 * @property {Change[]} future Redo takes the last.
 * @property {(Result & {challenge: string})[]} marks The best win on each form that it has had.
 * @property {number} time Of the last change.
 * @property {"" | "begun" | "helped" | "draft"} standing What the list says, if there is no mark.
 * @property {Id} [origin] The challenge that Undo returns to from the first step.
 * @property {[Id, number]} [offshoot] Where Redo goes back to, when `future` is of this length.
 */

/** @type {(value: unknown) => value is Record<string, any>} */
const isObject = (value) => typeof value === "object" && value !== null;

/** @type {(from: Change, to: Change) => Change} */
function changeBetween(from, to) {
  const keys = [...new Set([...Object.keys(from), ...Object.keys(to)])];
  const parts = keys.flatMap((key) => {
    const [old, value] = [from[key], to[key]];
    if (!isObject(old) || !isObject(value)) return old === value ? [] : [[key, value ?? null]];
    const inner = changeBetween(old, value);
    return Object.keys(inner).length ? [[key, inner]] : [];
  });
  return Object.fromEntries(parts);
}

/** @type {(from: any, change: Change) => any} */
function changed(from, change) {
  const parts = Object.entries({ ...from, ...change }).filter(([, value]) => value !== null);
  const inner = (/** @type {string} */ key) => changed(from?.[key], change[key]);
  return Object.fromEntries(
    parts.map(([key, as]) => [key, isObject(change[key]) ? inner(key) : as]),
  );
}

/** @type {(one: KeptPosition | undefined, other: KeptPosition | undefined) => boolean} */
export function samePosition(one, other) {
  return one && other ? !Object.keys(changeBetween(one, other)).length : one === other;
}

/** @type {(position: KeptPosition) => Kept} */
export function begun(position) {
  const standing = position.answer ? "begun" : "";
  return { position, past: [], future: [], marks: [], time: 0, standing };
}

/** @type {(kept: Kept) => boolean} Whether the player has done more than open it. */
export function hasWork({ position, past, future, marks }) {
  return Boolean(position.answer || past.length || future.length || marks.length);
}

/**
 * After Undo for -1, or Redo for 1, if there is such a step.
 * @type {(kept: Kept, distance: number) => Kept | undefined}
 */
export function travelled(kept, distance) {
  /** @type {("past" | "future")[]} */
  const [ahead, behind] = distance < 0 ? ["past", "future"] : ["future", "past"];
  const change = kept[ahead].at(-1);
  if (!change) return undefined;
  const position = changed(kept.position, change);
  const back = [...kept[behind], changeBetween(position, kept.position)];
  return { ...kept, position, [ahead]: kept[ahead].slice(0, -1), [behind]: back };
}

/**
 * The same step, seen another way. Undo and Redo lead where they did.
 * @type {(kept: Kept, position: KeptPosition) => Kept}
 */
export function restated(kept, position) {
  const rebased = (/** @type {Change[]} */ changes) => [
    ...changes.slice(0, -1),
    ...changes.slice(-1).map((last) => changeBetween(position, changed(kept.position, last))),
  ];
  return { ...kept, position, past: rebased(kept.past), future: rebased(kept.future) };
}

/**
 * Goes on to the position of `more`, by way of its past.
 * @param {Kept} kept
 * @param {Kept} more
 * @returns {{kept: Kept, undone?: Kept}} `undone` has the steps that Redo can no longer reach, if
 *   there is an edit among them. Moves alone are not worth a copy of the whole position.
 */
export function advanced(kept, more) {
  const next = travelled(kept, 1);
  if (next && !more.past.length && samePosition(next.position, more.position))
    return { kept: next };
  const first = farthest(more, -1).position;
  const link = samePosition(first, kept.position) ? [] : [changeBetween(first, kept.position)];
  const past = [...kept.past, ...link, ...more.past].slice(-MAX_STEPS);
  const cutOff = { ...begun(kept.position), future: kept.future };
  return {
    kept: { ...kept, position: more.position, past, future: [], offshoot: undefined },
    undone: kept.future.some(isEdit) ? farthest(cutOff, 1) : undefined,
  };
}

/** @type {(change: Change) => boolean} An editor's draft holds what is no challenge yet. */
export function isEdit(change) {
  return change.challenge !== undefined || change.settings?.draft !== undefined;
}

/**
 * Whether Undo would lead from play to another form of the challenge, as an editor had it.
 * @type {(kept: Kept) => boolean}
 */
export function isAtStartOfPlay(kept) {
  const isInPlay = (/** @type {Change} */ { settings }) => (settings?.mode ?? "play") === "play";
  const before = travelled(kept, -1)?.position;
  if (!isInPlay(kept.position)) return false;
  return !before || (!isInPlay(before) && before.challenge !== kept.position.challenge);
}

/** @type {(kept: Kept, distance: number) => Kept} */
function farthest(kept, distance) {
  for (let next; (next = travelled(kept, distance));) kept = next;
  return kept;
}

/** @type {(kept: Kept, marks: Kept["marks"]) => Kept} Of two that tie, the later stays. */
export function marked(kept, marks) {
  const best = new Map(kept.marks.map((mark) => [mark.challenge, mark]));
  for (const mark of marks) {
    if (mark.cost <= (best.get(mark.challenge)?.cost ?? Infinity)) best.set(mark.challenge, mark);
  }
  return { ...kept, marks: [...best.values()] };
}

/** @type {(value: any) => value is Kept} Storage may have been spoiled. */
export function isKept(value) {
  const lists = [value?.past, value?.future, value?.marks];
  return isPosition(value?.position) && lists.every(Array.isArray);
}

/** @type {(value: any) => value is KeptPosition} */
export function isPosition(value) {
  return typeof value?.name === "string" && typeof value.challenge === "string";
}
