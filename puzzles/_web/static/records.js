// One puzzle's challenges, and what the browser keeps of each: its position and the best result.
// Each has a storage key of its own, so that tabs on different challenges never meet.

import { keysAfter, recall, recallHere, remember, rememberHere } from "./storage.js";

const VERSION = "v2"; // Version 1 was one position a puzzle, under "position.PUZZLE".

/** @typedef {"builtin" | "folder" | "generated" | "mine"} Source */
/** @typedef {`${Source}/${string}`} Id Where a challenge comes from, and its name there. */

/**
 * @typedef {object} Kept
 * @property {KeptPosition} position
 * @property {Result & {challenge: string}} [best] It counts only while that is the challenge.
 */

/** @param {Id} id */
export const sourceOf = (id) => /** @type {Source} */ (id.slice(0, id.indexOf("/")));

/** @param {Id} id */
export const nameOf = (id) => id.slice(id.indexOf("/") + 1);

export class Records {
  /** @type {Listing} */
  listing = { builtin: [], own: [], opening: "" };
  #game;

  /** @param {string} game */
  constructor(game) {
    this.#game = game;
  }

  /** @returns {Id[]} In the order of the list. */
  all() {
    const byName = new Intl.Collator("en", { numeric: true }).compare;
    const stored = (/** @type {Source} */ source) =>
      keysAfter(this.keyOf(`${source}/`))
        .filter((name) => this.position(`${source}/${name}`))
        .sort(byName);
    /** @type {(source: Source, names: string[]) => Id[]} */
    const ids = (source, names) => names.map((name) => /** @type {Id} */ (`${source}/${name}`));
    return [
      ...ids("mine", stored("mine")),
      ...ids("folder", this.listing.own),
      ...ids("builtin", this.listing.builtin),
      ...ids("generated", stored("generated")),
    ];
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

  /** @returns {Id | null} The challenge that was showing last. */
  get last() {
    const id = recallHere(`${VERSION}.${this.#game}`);
    return typeof id === "string" ? /** @type {Id} */ (id) : null;
  }

  set last(id) {
    rememberHere(`${VERSION}.${this.#game}`, id);
  }

  /** @returns {KeptPosition | undefined} What version 1 kept, until `adoptReleased`. */
  get released() {
    const position = recall(`position.${this.#game}`);
    return typeof position?.name === "string" ? position : undefined;
  }

  /**
   * The old copy goes only once the new one is safe.
   * @param {Id} id
   * @param {KeptPosition} position
   */
  adoptReleased(id, position) {
    if (this.keep(id, position)) remember(`position.${this.#game}`, null);
    this.last = id;
  }

  /** @param {Id} id */
  position(id) {
    return this.#read(id)?.position;
  }

  /** @param {Id} id */
  best(id) {
    const kept = this.#read(id);
    return kept?.best?.challenge === kept?.position?.challenge ? kept?.best : undefined;
  }

  /**
   * @param {Id} id
   * @param {KeptPosition} position
   * @param {Result | null} result
   * @returns {boolean} Whether it will outlive the page.
   */
  keep(id, position, result = null) {
    const { challenge } = position;
    let best = this.#read(id)?.best;
    if (result && (best?.challenge !== challenge || result.cost <= best.cost)) {
      best = { ...result, challenge };
    }
    return remember(this.keyOf(id), { position: bearing(id, position), best });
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
      if (!this.position(id)) return id;
    }
  }

  /**
   * @param {Id} id
   * @param {Id} to
   */
  move(id, to) {
    const kept = this.#read(id);
    if (!kept) return;
    const moved = { ...kept, position: bearing(to, kept.position) };
    // A copy that the browser has is not given up for one that it refused.
    if (remember(this.keyOf(to), moved) || !remember(this.keyOf(id), kept)) this.remove(id);
  }

  /**
   * @param {Id} id
   * @returns {() => void} Puts it back.
   */
  remove(id) {
    const kept = this.#read(id);
    remember(this.keyOf(id), null);
    return () => remember(this.keyOf(this.position(id) ? this.unused(nameOf(id)) : id), kept);
  }

  /** @param {Id} id */
  keyOf(id) {
    return `${VERSION}.${this.#game}.${id}`;
  }

  /**
   * @param {Id} id
   * @returns {Kept | null}
   */
  #read(id) {
    return recall(this.keyOf(id));
  }
}

/**
 * The player's own challenges go by their names in the list, in saved files too.
 * @param {Id} id
 * @param {KeptPosition} position
 */
export function bearing(id, position) {
  return sourceOf(id) === "mine" ? { ...position, name: nameOf(id) } : position;
}
