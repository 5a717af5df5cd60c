// Undo and redo: one game's stack of positions. The current one survives a reload.

import { recall, remember } from "./storage.js";

const MAX_POSITIONS = 1000;

/**
 * @param {KeptPosition | undefined} one
 * @param {KeptPosition | undefined} other
 */
export function samePosition(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}

export class History {
  /** @type {KeptPosition[]} */
  #positions;
  #index;
  #key;

  /** @param {string} game */
  constructor(game) {
    this.#key = `position.${game}`;
    const kept = recall(this.#key);
    this.#positions = kept ? [kept] : [];
    this.#index = this.#positions.length - 1;
  }

  /**
   * The position this many steps from the current one.
   * @returns {KeptPosition | undefined}
   */
  peek(steps = 0) {
    return this.#positions[this.#index + steps];
  }

  /** @param {KeptPosition} position */
  push(position) {
    if (samePosition(position, this.peek())) return;
    this.#positions = [...this.#positions.slice(0, this.#index + 1), position].slice(
      -MAX_POSITIONS,
    );
    this.#index = this.#positions.length - 1;
    remember(this.#key, position);
  }

  /**
   * Moves by `steps`, and puts `position` in place of the one there.
   * @param {KeptPosition} position
   */
  replace(position, steps = 0) {
    this.#index = Math.max(0, this.#index + steps);
    this.#positions[this.#index] = position;
    remember(this.#key, position);
  }
}
