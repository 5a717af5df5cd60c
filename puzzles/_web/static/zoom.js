// A board whose cells are too small for a finger can be shown larger, and scrolled.

import { byId } from "./dom.js";

const SMALL_CELL_PX = 30;

export class Zoom {
  #frame = byId("frame");
  #button = byId("zoom");
  #board;

  /** @param {import("./board.js").Board} board */
  constructor(board) {
    this.#button.addEventListener("click", () => this.#turn(!this.isOn));
    this.#board = board;
    new ResizeObserver(() => this.offer()).observe(board.element);
  }

  offer() {
    this.#button.hidden = !this.isOn && this.#board.cellSize >= SMALL_CELL_PX;
  }

  get isOn() {
    return this.#button.ariaPressed === "true";
  }

  reset() {
    this.#turn(false);
  }

  /** @param {{clientX: number, clientY: number}} point Whether the board is not cut off there. */
  shows({ clientX, clientY }) {
    const { left, top, right, bottom } = this.#frame.getBoundingClientRect();
    return clientX >= left && clientX <= right && clientY >= top && clientY <= bottom;
  }

  /**
   * A drag that moves the board in its frame.
   * @param {PointerEvent} start
   * @returns {import("./drags.js").Drag}
   */
  pan(start) {
    const { scrollLeft, scrollTop } = this.#frame;
    const move = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      const [dx, dy] = [clientX - start.clientX, clientY - start.clientY];
      this.#frame.scrollTo(scrollLeft - dx, scrollTop - dy);
    };
    return { move, finish: () => true };
  }

  /** @param {boolean} isOn */
  #turn(isOn) {
    this.#button.ariaPressed = `${isOn}`;
    this.#frame.classList.toggle("zoomed", isOn);
  }
}
