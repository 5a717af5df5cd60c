// Undo and redo: the steps since a challenge was opened.

const MAX_STEPS = 1000;

/**
 * @typedef {object} Step
 * @property {import("./records.js").Id} id It changes where an edit makes a new challenge.
 * @property {KeptPosition} position
 * @property {boolean} editing
 * @property {boolean} [blank] Whether Clear made it.
 */

/**
 * @param {KeptPosition | undefined} one
 * @param {KeptPosition | undefined} other
 */
export function samePosition(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}

export class History {
  /** @type {Step[]} */
  #steps = [];
  #index = -1;

  /**
   * The step this far from the current one.
   * @returns {Step | undefined}
   */
  peek(distance = 0) {
    return this.#steps[this.#index + distance];
  }

  /** @param {Step} step */
  push(step) {
    if (samePosition(step.position, this.peek()?.position)) return;
    this.#steps = [...this.#steps.slice(0, this.#index + 1), step].slice(-MAX_STEPS);
    this.#index = this.#steps.length - 1;
  }

  /**
   * Moves by `distance`, and puts `step` in place of the one there.
   * @param {Step} step
   */
  replace(step, distance = 0) {
    this.#index += distance;
    this.#steps[this.#index] = step;
  }

  /** The current challenge's last position outside the editor. */
  lastPlayed() {
    const past = this.#steps.slice(0, this.#index + 1);
    return past.findLast(({ id, editing }) => id === this.peek()?.id && !editing)?.position;
  }

  /** Forgets the steps of other challenges, which may be played on before this one is back. */
  narrow() {
    const current = this.peek();
    this.#steps = this.#steps.filter(({ id }) => id === current?.id);
    this.#index = current ? this.#steps.indexOf(current) : -1;
  }
}
