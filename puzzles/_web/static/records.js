// One puzzle's challenges, and the record that the browser keeps of each.
// Each has a storage key of its own, so that tabs on different challenges never meet.

import * as history from "./history.js";
import { keysAfter, recall, recallHere, rememberAll, rememberHere, thisTab } from "./storage.js";

export const VERSION = "v3";
const DELETED = `${VERSION}.deleted.`;
const MAX_UNDONE = 200; // For each puzzle. Deleted challenges stay until the player erases them.

/** @typedef {"builtin" | "folder" | "generated" | "mine"} Source */
/** @typedef {`${Source}/${string}`} Id Where a challenge comes from, and its name there. */
/** @typedef {import("./history.js").Kept} Kept */

/**
 * @typedef {object} Entry A record, as a backup or "Recently deleted" has it.
 * @property {string} game
 * @property {Id} id
 * @property {Kept} record
 * @property {"challenge" | "undone"} [deleted] A whole challenge, or steps that Redo lost.
 */

/** @param {Id} id */
export const sourceOf = (id) => /** @type {Source} */ (id.slice(0, id.indexOf("/")));

/** @param {Id} id */
export const nameOf = (id) => id.slice(id.indexOf("/") + 1);

export class Records {
  /** @type {Listing} */
  listing = { builtin: [], own: [], opening: "" };

  /** @param {string} game */
  constructor(game) {
    this.game = game;
  }

  /** @returns {Id[]} In the order of the list. A game that is begun outlives its folder. */
  all() {
    const stored = this.stored();
    /** @type {(source: Source, listed?: string[]) => Id[]} */
    const group = (source, listed) => {
      const ids = (listed ?? []).map((name) => /** @type {Id} */ (`${source}/${name}`));
      const others = stored.filter(({ id }) => sourceOf(id) === source && !ids.includes(id));
      const shown = others.filter(({ record }) => !listed || history.hasWork(record));
      return [...ids, ...shown.map(({ id }) => id)];
    };
    const { own, builtin } = this.listing;
    return [
      group("mine"),
      group("folder", own),
      group("builtin", builtin),
      group("generated"),
    ].flat();
  }

  /** @returns {Entry[]} By name. */
  stored() {
    const byName = new Intl.Collator("en", { numeric: true }).compare;
    const ids = /** @type {Id[]} */ (keysAfter(`${VERSION}.${this.game}.`).sort(byName));
    return ids.flatMap((id) => {
      const record = this.read(id);
      return record ? [{ game: this.game, id, record }] : [];
    });
  }

  /** @returns {(Entry & {key: string})[]} The latest first. */
  deleted() {
    return this.#deletedKeys()
      .map((key) => ({ ...recall(key), key }))
      .filter(({ record }) => history.isKept(record))
      .reverse();
  }

  /**
   * The challenge whose saved files bear this name.
   * @param {string} name
   */
  named(name) {
    const stem = (/** @type {Id} */ id) =>
      sourceOf(id) === "folder" ? nameOf(id).replace(/\.[^.]*$/, "") : nameOf(id);
    return this.all().find((id) => stem(id) === name);
  }

  /**
   * Where this very challenge is kept: under its name, or else among the player's own.
   * @param {KeptPosition} position
   */
  holding({ name, challenge }) {
    const alike = this.stored().filter(({ record }) => record.position.challenge === challenge);
    const named = alike.find(({ record }) => record.position.name === name);
    return (named ?? alike.find(({ id }) => sourceOf(id) === "mine"))?.id;
  }

  /**
   * How to ask for a challenge, going on from a kept position.
   * @param {Id} id
   * @param {unknown} kept
   * @returns {Question}
   */
  question(id, kept = this.position(id)) {
    const [source, name] = [sourceOf(id), nameOf(id)];
    const type = source === "builtin" ? source : source === "folder" ? "own" : null;
    const listed = type && this.listing[type].includes(name);
    return listed ? { type, name, kept } : { type: "resume", kept: kept ?? null };
  }

  /** @returns {Id | null} The challenge that was showing last. Version 2 began this key. */
  get last() {
    const id = recallHere(`v2.${this.game}`);
    return typeof id === "string" ? /** @type {Id} */ (id) : null;
  }

  set last(id) {
    rememberHere(`v2.${this.game}`, id);
  }

  /** @param {Id} id Whether this tab has shown it today. */
  isVisited(id) {
    return thisTab.recall(`visit.${this.keyOf(id)}`) === new Date().toDateString();
  }

  /** @param {Id} id */
  visit(id) {
    thisTab.remember(`visit.${this.keyOf(id)}`, new Date().toDateString());
  }

  /** @param {Id} id */
  keyOf(id) {
    return `${VERSION}.${this.game}.${id}`;
  }

  /** @param {Id} id */
  read(id) {
    const kept = recall(this.keyOf(id));
    return history.isKept(kept) ? { ...kept, position: bearing(id, kept.position) } : undefined;
  }

  /** @param {Id} id */
  position(id) {
    return this.read(id)?.position;
  }

  /** @param {Id} id */
  best(id) {
    const kept = this.read(id);
    return kept?.marks.find(({ challenge }) => challenge === kept.position.challenge);
  }

  /**
   * An id for one of the player's own: the name, with a number if it is taken.
   * @param {string} name
   * @returns {Id}
   */
  unused(name) {
    for (let number = 1; ; number++) {
      /** @type {Id} */
      const id = number > 1 ? `mine/${name}-${number}` : `mine/${name}`;
      if (!this.read(id)) return id;
    }
  }

  /**
   * Keeps a reply's position. What it replaces becomes a step to undo, unless it only looks
   * another way at `from`, and no other tab has moved on from that.
   * @param {Id} id
   * @param {Pick<Reply, "position" | "view" | "effect">} reply
   * @param {{from?: KeptPosition, origin?: Id}} options
   * @returns {string | undefined} The key of the undone edits that this has cut off, if any.
   */
  keep(id, { position: given, view, effect }, { from, origin } = {}) {
    const position = bearing(id, given);
    const old = this.read(id) ?? { ...history.begun(position), origin };
    const isLook = effect === "look" && history.samePosition(old.position, from);
    const isStep = !isLook && !history.samePosition(old.position, position);
    const { kept, undone } = isStep
      ? history.advanced(old, history.begun(position))
      : { kept: history.restated(old, position), undone: undefined };
    // A look that rewrites the challenge has upgraded it, and a win on it still stands.
    const upgraded = isLook && old.position.challenge !== position.challenge;
    const carried = kept.marks
      .filter(({ challenge }) => upgraded && challenge === old.position.challenge)
      .map((mark) => ({ ...mark, challenge: position.challenge }));
    const wins = isStep && view.result ? [{ ...view.result, challenge: position.challenge }] : [];
    const standing = standingOf(position, view, old.standing);
    const marked = history.marked(kept, [...carried, ...wins]);
    return this.#write(id, { ...marked, standing }, { undone });
  }

  /**
   * Where Undo leads for -1, and Redo for 1. Between two challenges lies the edit or the Clear
   * that made the second, and to go across it changes neither.
   * Undo in play takes back no edit.
   * @param {Id} id
   * @param {number} distance
   * @returns {{id: Id, record: Kept} | undefined}
   */
  neighbour(id, distance) {
    const kept = this.read(id);
    if (!kept || (distance < 0 && history.isAtStartOfPlay(kept))) return undefined;
    const [record, { origin, offshoot, future }] = [history.travelled(kept, distance), kept];
    const onward = offshoot?.[1] === future.length ? offshoot[0] : undefined;
    const otherId = distance > 0 ? onward : record ? undefined : origin;
    const other = otherId && this.read(otherId);
    if (!otherId || !other) return record && { id, record };
    if (distance < 0) other.offshoot = [id, other.future.length];
    return { id: otherId, record: other };
  }

  /**
   * @param {Id} id
   * @param {number} distance
   */
  travel(id, distance) {
    const to = this.neighbour(id, distance);
    if (to) this.#write(to.id, to.record);
  }

  /**
   * Makes it one of the player's own, under this name or the next that is free.
   * @param {Id} id
   * @param {string} name
   */
  rename(id, name) {
    const [to, kept] = [this.unused(name), this.read(id)];
    if (kept) this.#write(to, kept, { from: this.keyOf(id) });
    return to;
  }

  /**
   * @param {Id} id
   * @returns {string | undefined} Its key under "Recently deleted".
   */
  remove(id) {
    return this.#write(id, null);
  }

  /**
   * It never takes the place of another challenge, which may have got its name since. Undone steps
   * that end on the very challenge that is there go back to it, as steps to undo.
   * @param {string} key In "Recently deleted".
   * @returns {Id | undefined}
   */
  putBack(key) {
    /** @type {Entry | null} */
    const entry = recall(key);
    if (!entry) return undefined;
    const { id, record, deleted } = entry;
    const there = this.read(id);
    const { challenge } = record.position;
    if (deleted === "undone" && challenge && challenge === there?.position.challenge) {
      const { kept, undone } = history.advanced(there, record);
      this.#write(id, kept, { undone, from: key });
      return id;
    }
    const home = there ? this.unused(nameOf(id)) : id;
    this.#write(home, record, { from: key });
    return home;
  }

  /** @param {string[]} keys In "Recently deleted". */
  erase(keys) {
    rememberAll(Object.fromEntries(keys.map((key) => [key, null])));
  }

  /**
   * Adds a record from a backup or an earlier release. One that differs from the player's work of
   * that name is added beside it.
   * @param {Entry} entry
   * @param {string} [from] The key that it leaves.
   * @returns {{id: Id, isNew: boolean}}
   */
  merge({ id, record, deleted }, from) {
    /** @type {(other: Entry) => boolean} */
    const isSame = ({ id: otherId, record: { position } }) =>
      history.samePosition(position, bearing(otherId, record.position));
    if (deleted) {
      const isNew = !this.deleted().some((other) => other.id === id && isSame(other));
      if (isNew)
        rememberAll({ [this.#deletedKey(deleted)]: { game: this.game, id, record, deleted } });
      return { id, isNew };
    }
    const there = this.read(id);
    if (!there || (sourceOf(id) !== "mine" && !history.hasWork(there))) {
      this.#write(id, record, { from });
      return { id, isNew: !there || history.hasWork(record) };
    }
    const isCopy = (/** @type {Entry} */ other) =>
      sourceOf(other.id) === "mine" && nameOf(other.id).startsWith(`${nameOf(id)}-restored`);
    const twin =
      [{ game: this.game, id, record: there }].find(isSame) ??
      this.stored().filter(isCopy).find(isSame);
    const adds = !twin && (sourceOf(id) === "mine" || history.hasWork(record));
    const home = adds ? this.unused(`${nameOf(id)}-restored`) : (twin?.id ?? id);
    if (adds) this.#write(home, record, { from });
    const marks = history.marked(record, there.marks).marks;
    this.#write(id, history.marked(there, marks), { from });
    return { id: home, isNew: adds };
  }

  /**
   * The only writer of records, and it drops nothing: a record that is removed goes to "Recently
   * deleted", and so do `undone` edits. The key `from` is given up only once the rest is safe.
   * @param {Id} id
   * @param {Kept | null} kept
   * @param {{undone?: Kept, from?: string}} options
   * @returns {string | undefined} The key of what went to "Recently deleted".
   */
  #write(id, kept, { undone, from } = {}) {
    const old = this.read(id);
    if (!undone && !from && JSON.stringify(kept) === JSON.stringify(old)) return undefined;
    const time = Date.now();
    /** @type {Record<string, unknown>} */
    const values = from ? { [from]: null } : {};
    values[this.keyOf(id)] = kept && { ...kept, position: bearing(id, kept.position), time };
    const [record, deleted] = kept ? [undone, "undone"] : [old, "challenge"];
    const key = record && this.#deletedKey(deleted);
    if (key) values[key] = { game: this.game, id, record: { ...record, time }, deleted };
    const oldest = undone
      ? this.#deletedKeys()
          .filter(isUndone)
          .slice(0, 1 - MAX_UNDONE)
      : [];
    for (const each of oldest) values[each] = null;
    rememberAll(values);
    return key;
  }

  #deletedKeys() {
    const start = `${DELETED}${this.game}.`;
    return keysAfter(start)
      .sort()
      .map((rest) => start + rest);
  }

  /** @param {string} kind */
  #deletedKey(kind) {
    const latest = parseInt(this.#deletedKeys().at(-1)?.split(".")[3] ?? "") || 0;
    return `${DELETED}${this.game}.${Math.max(Date.now(), latest + 1)}.${kind}`;
  }
}

/** @param {string} key */
const isUndone = (key) => key.endsWith(".undone");

/**
 * The player's own challenges go by their names in the list, in saved files too.
 * @param {Id} id
 * @param {KeptPosition} position
 */
export function bearing(id, position) {
  return sourceOf(id) === "mine" ? { ...position, name: nameOf(id) } : position;
}

/** @type {(position: KeptPosition, view: View, before: Kept["standing"]) => Kept["standing"]} */
function standingOf({ challenge, answer }, { editing, won, result }, before) {
  if (!challenge) return "draft";
  if (editing) return before === "draft" ? "" : before;
  return won && !result ? "helped" : answer ? "begun" : "";
}

/**
 * What gives way when the storage is full, in order. No challenge loses its position, whether it is
 * in the list or deleted.
 * @returns {Generator<[string, unknown]>} Keys, each with a smaller value.
 */
export function* dispensable() {
  const all = keysAfter(`${VERSION}.`).map((rest) => {
    const key = `${VERSION}.${rest}`;
    const value = recall(key);
    return { key, value, time: (value?.record ?? value)?.time ?? 0 };
  });
  all.sort((one, other) => one.time - other.time);
  const undone = all.filter(({ key }) => key.startsWith(DELETED) && isUndone(key));
  const listed = all.filter(({ value }) => history.isKept(value));
  for (const { key, value } of undone) if (!holdsEdits(value?.record)) yield [key, null];
  for (const share of [0.5, 0.9, 1]) {
    for (const { key, value } of listed.filter((each) => each.value.past.length)) {
      yield [key, { ...value, past: value.past.slice(Math.ceil(share * value.past.length)) }];
    }
  }
  for (const { key, value } of listed) {
    if (value.future.length) yield [key, { ...value, past: [], future: [] }];
  }
  for (const { key, value } of undone) if (holdsEdits(value?.record)) yield [key, null];
}

/** @param {unknown} record Earlier releases kept undone moves too. */
function holdsEdits(record) {
  return history.isKept(record) && record.past.some(history.isEdit);
}
