// The board and the trays, and which piece has the player's attention. Pointer and keys work it.
//
// At most one item is selected. A click selects it, and each reply says which is selected next.
// Keys act on the subject, which is outlined: the item that is being dragged, or else the one that
// the mouse or the cursor has since moved onto, or else the selected one.
//
// Clicks and keys wait their turn behind earlier gestures, and only then look at the view. So they
// mean the same however slow the replies are.

import { Board } from "./board.js";
import { corner, includes, minus, plus } from "./cells.js";
import { byId } from "./dom.js";
import { Trays } from "./trays.js";

/** @typedef {Cell | string} Spot A cell of the board, or the id of an item. */
/** @typedef {(gesture: Gesture | (() => Gesture | undefined)) => Promise<boolean>} Send */

export class Table {
  board = new Board();
  trays = new Trays();
  /** @type {View | null} */
  view = null;
  /** @type {Cell} Where Enter acts. */
  cursor = [0, 0];
  /** @type {{item?: Item, heading?: string | null, landing?: Cell[]} | null} */
  drag = null;
  /** Called when a new view has replaced the items. */
  onChange = () => {};
  #selected = "";
  /** @type {Spot | null} Where the mouse is. */
  #hover = null;
  /** @type {Spot | null} Where the mouse or the cursor has moved since the last click or key. */
  #pointed = null;
  /** Whether a key took the selection from under the mouse. Then a click is a first click. */
  #unclicked = false;
  /** @type {Cell | null} Where a piece has just been put down. The keys can still turn it. */
  #putDown = null;

  /** @param {Send} send */
  constructor(send) {
    this.send = send;
  }

  /**
   * @param {View} view
   * @param {string} selected
   */
  show(view, selected) {
    const hadFocus = this.trays.element.contains(document.activeElement);
    this.view = view;
    this.#selected = selected;
    if (!this.board.has(this.cursor)) this.cursor = this.board.mesh.cellAt([0.5, 0.5]);
    if (view.stops.length && !this.#stop()) this.cursor = view.stops[0].cell;
    this.board.offer(view.targets);
    this.trays.show(view.trays);
    if (hadFocus && !this.trays.element.contains(document.activeElement)) this.board.focus();
    this.onChange();
    this.refresh();
  }

  /** For a new challenge or mode. */
  startAfresh() {
    this.#putDown = null;
    this.trays.closeGaps();
    this.board.zoom.reset();
  }

  forget() {
    this.view = this.#hover = this.#pointed = this.#putDown = null;
  }

  /** @param {Spot | null} spot */
  itemAt(spot) {
    if (!spot || !this.view) return undefined;
    if (typeof spot === "string") return this.#items().find((item) => item.id === spot);
    return this.view.items.find((item) => includes(item.cells, spot));
  }

  /**
   * An item of an earlier view, in this one. Ids in a tray may have moved up since.
   * @param {Item | undefined} item
   */
  current(item) {
    const same = this.itemAt(item?.id ?? null);
    if (same?.label === item?.label) return same;
    return this.#items().find((each) => each.label === item?.label && !this.#lies(each)) ?? same;
  }

  /** @param {Spot | null} spot Where the mouse has moved to. */
  hover(spot) {
    if (`${spot}` === `${this.#hover}`) return;
    this.#hover = spot;
    this.point(spot);
  }

  /** @param {Spot | null} spot */
  point(spot) {
    this.#pointed = spot;
    this.refresh();
  }

  /** @param {string} id An item's, or "" for none. */
  select(id) {
    this.#pointed = null;
    this.send(() => this.#take(id));
  }

  /**
   * A key, or its button.
   * @param {string} action
   */
  act(action) {
    const subject = this.#aim();
    const cell = Array.isArray(this.#hover) ? this.#hover : this.cursor;
    this.#unclicked ||= Boolean(this.itemAt(this.#hover) && this.#pointed && !this.drag);
    this.#pointed = null;
    const stillListed = () => this.view?.keys.some((key) => key.action === action);
    this.send(() => (stillListed() ? { action, item: subject()?.id, cell } : undefined));
  }

  /**
   * A click or Enter: selects an item, moves the selected one here, or else taps.
   * @param {Spot} spot
   */
  choose(spot) {
    const cell = typeof spot === "string" ? null : spot;
    const [clicked, first] = [this.itemAt(spot), this.#unclicked];
    this.#attend(cell);
    this.send(() => {
      const item = cell ? this.itemAt(cell) : this.current(clicked);
      const held = this.itemAt(this.#selected);
      const fold = cell && held?.previews.find((each) => each.legal && includes(each.cells, cell));
      if (held && fold) return { action: fold.action, item: held.id };
      // A piece from a tray may land on another. Between two on the board, the click picks. What
      // can only be tapped is tapped, whatever is held.
      const picks = item && held && (item.grip === "tap" || this.#lies(held));
      if (held?.grip === "carry" && cell && !picks) {
        this.#putDown = cell;
        return { action: "drop", item: held.id, cell: this.#landing(held, cell) };
      }
      const movable = item?.grip === "carry" || item?.grip === "swipe";
      if (movable && (first || item !== held)) return this.#take(item.id);
      return { action: "tap", item: item?.id, cell };
    });
  }

  /**
   * The end of a drag.
   * @param {Item} item
   * @param {Gesture} gesture
   * @param {Cell | null} under The cell where it ended.
   */
  release(item, gesture, under = null) {
    this.#attend(under);
    this.#putDown = under;
    this.send(() => this.current(item) && { ...gesture, item: this.current(item)?.id });
  }

  /** @param {Cell} step */
  moveCursor(step) {
    const next = plus(this.cursor, step);
    // Where rows are staggered, the next cell is a step further on, or to one side.
    const aside = /** @type {Cell} */ ([next[1] % 2 ? 1 : -1, 0]);
    const others = step[0] ? [plus(next, step)] : [plus(next, aside), minus(next, aside)];
    const stops = this.view?.stops ?? [];
    const ahead = stops.length ? nearestAhead(stops, this.cursor, step) : [next, ...others];
    this.cursor = ahead.find((cell) => this.board.has(cell)) ?? this.cursor;
    const [x, y] = this.cursor;
    const where = this.#stop()?.name ?? `row ${y + 1}, column ${x + 1}`;
    byId("spoken").textContent = `${where} ${this.itemAt(this.cursor)?.label ?? ""}`;
    this.#hover = null;
    this.point(this.cursor);
  }

  /** Redraws whatever follows the pointer and the cursor. */
  refresh() {
    const [subject, held] = [this.#aim()(), this.itemAt(this.#selected)];
    const showsCursor = this.#showsCursor();
    const free = held && !(this.#lies(held) && this.itemAt(this.cursor));
    const carried = showsCursor && held?.grip === "carry" && free && !this.#hover;
    this.board.mark({
      cursor: showsCursor ? this.cursor : null,
      subject: subject && this.#lies(subject) ? subject : undefined,
      selected: subject === held,
      lifted: this.drag?.item?.grip === "carry",
      heading: this.drag?.heading ?? null,
      landing:
        this.drag?.landing ?? (carried ? cellsAt(held, this.#landing(held, this.cursor)) : []),
    });
    this.board.element.dataset.grip =
      this.itemAt(this.#hover)?.grip ?? (this.view?.paints ? "tap" : "");
    this.trays.mark(this.drag?.item ? (subject?.id ?? "") : this.#selected);
  }

  /** What keys act on now: the function gives its item in whichever view is then showing. */
  #aim() {
    const dragged = this.drag?.item;
    if (dragged) return () => this.current(dragged);
    const [pointed, resting] = [this.#pointed, this.#showsCursor() ? this.cursor : this.#hover];
    const byCursor = pointed === this.cursor;
    return () => {
      // A piece on its way from a tray keeps the keys as the cursor passes over others.
      const held = this.itemAt(this.#selected);
      const onItsWay = byCursor && held?.grip === "carry" && !this.#lies(held);
      if (onItsWay) return held;
      return this.itemAt(pointed) ?? held ?? this.itemAt(resting) ?? this.itemAt(this.#putDown);
    };
  }

  #stop() {
    return this.view?.stops.find(({ cell }) => includes([cell], this.cursor));
  }

  #showsCursor() {
    const arrowsAreTaken = this.view?.keys.some(({ key }) => key.startsWith("Arrow"));
    return this.board.hasKeyboard && !arrowsAreTaken;
  }

  /**
   * @param {string} id
   * @returns {undefined} As no gesture follows.
   */
  #take(id) {
    this.#selected = id;
    this.refresh();
  }

  /**
   * Without a drag, an item is held by the first of its cells that could lie on this one.
   * @param {Item} item
   * @param {Cell} cell
   */
  #landing(item, cell) {
    const { mesh } = this.board;
    const handle = item.cells.find((each) => mesh.alike(each, cell)) ?? item.cells[0];
    return this.board.landing(item, handle, mesh.centre(cell));
  }

  /** @param {Cell | null} cell */
  #attend(cell) {
    this.#pointed = null;
    this.#unclicked = false;
    this.#putDown = null;
    this.cursor = cell ?? this.cursor;
  }

  /** @param {Item} item */
  #lies(item) {
    return Boolean(this.view?.items.includes(item));
  }

  #items() {
    return this.view ? [...this.view.items, ...this.view.trays.flatMap((tray) => tray.items)] : [];
  }
}

/**
 * The stops that lie in a direction, with those in line first.
 * @param {Stop[]} stops
 * @param {Cell} from
 * @param {Cell} step
 */
function nearestAhead(stops, from, [dx, dy]) {
  const seen = stops.map(({ cell }) => {
    const [x, y] = minus(cell, from);
    return { cell, along: x * dx + y * dy, aside: Math.abs(x * dy - y * dx) };
  });
  return seen
    .filter(({ along }) => along > 0)
    .sort((one, other) => one.aside - other.aside || one.along - other.along)
    .map(({ cell }) => cell);
}

/**
 * The item's cells, with its top-left corner at `cell`.
 * @param {Item} item
 * @param {Cell} cell
 */
export function cellsAt(item, cell) {
  const step = minus(cell, corner(item.cells));
  return item.cells.map((each) => plus(each, step));
}
