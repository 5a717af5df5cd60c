// The board and the trays, and what the player's attention is on. Pointer and keys both work it.

import { Board } from "./board.js";
import { corner, includes, minus, plus } from "./cells.js";
import { byId, drawn, html } from "./dom.js";

/** @typedef {Cell | string} Spot A cell of the board, or the id of an item. */

export class Table {
  board = new Board();
  /** @type {View | null} */
  view = null;
  /** @type {Spot | null} Where the mouse is. */
  hover = null;
  /** @type {Spot | null} Where the last click or arrow key left off. */
  focus = null;
  /** @type {Cell} */
  cursor = [0, 0];
  /** @type {string | null} The item that is picked up. */
  held = null;
  /** @type {{heading: string | null, landing: Cell[]} | null} */
  drag = null;
  /** Called when a new view has replaced the items. */
  onChange = () => {};
  #trays = byId("trays");

  /** @param {(gesture: Gesture | (() => Gesture)) => void} send */
  constructor(send) {
    this.send = send;
  }

  /** @param {View} view */
  show(view) {
    const focused = this.#trays.contains(document.activeElement) && idOf(document.activeElement);
    this.view = view;
    if (!this.itemAt(this.held)) this.held = null;
    if (!this.board.has(this.cursor)) this.cursor = this.board.mesh.cellAt([0.5, 0.5]);
    this.board.offer(view.targets);
    this.#trays.replaceChildren(...view.trays.map(drawTray));
    if (focused)
      (this.#buttons().find((each) => idOf(each) === focused) ?? this.board.element).focus();
    this.onChange();
    this.refresh();
  }

  forget() {
    this.hover = this.focus = this.held = null;
  }

  /** @param {Spot | null} spot */
  itemAt(spot) {
    if (!spot || !this.view) return undefined;
    const { items, trays } = this.view;
    if (typeof spot !== "string") return items.find((item) => includes(item.cells, spot));
    return [...items, ...trays.flatMap((tray) => tray.items)].find((item) => item.id === spot);
  }

  /** @param {Item} item */
  isOnBoard(item) {
    return Boolean(this.view?.items.includes(item));
  }

  /** What keys act on now: the function gives its item in whichever view is then showing. */
  aim() {
    const spots = this.drag ? [this.held] : [this.hover, this.held, this.focus];
    return () => spots.map((spot) => this.itemAt(spot)).find(Boolean);
  }

  /**
   * A key, or its button.
   * @param {string} action
   */
  act(action) {
    const subject = this.aim();
    const cell = Array.isArray(this.hover) ? this.hover : this.cursor;
    this.send(() => ({ action, item: subject()?.id, cell }));
  }

  /**
   * A click or Enter: picks an item up, puts it down, or else taps.
   * @param {Spot} spot
   * @param {{swap: boolean}} options Whether a held item goes down on another, or yields to it.
   */
  choose(spot, { swap }) {
    const [item, held] = [this.itemAt(spot), this.itemAt(this.held)];
    const cell = typeof spot === "string" ? null : spot;
    const preview = cell && held?.previews.find((each) => each.legal && includes(each.cells, cell));
    const yields = item && held && (item === held || (this.isOnBoard(held) && !swap));
    this.#attend(spot);
    if (held && preview) {
      this.send({ action: preview.action, item: held.id });
    } else if (held?.grip === "carry" && cell && !yields) {
      this.drop(held, { cell: this.#landing(held, cell) }, cell);
    } else if (item && item !== held && (item.grip === "carry" || item.grip === "swipe")) {
      this.held = item.id;
    } else {
      if (item !== held) this.held = null;
      this.send({ action: "tap", item: item?.id, cell });
    }
    this.refresh();
  }

  /**
   * @param {Item} item
   * @param {{cell: Cell} | {value: string}} place
   * @param {Cell | null} under The cell that has the player's attention afterwards.
   */
  drop(item, place, under) {
    this.held = null;
    this.#attend(under);
    this.send({ action: "drop", item: item.id, ...place });
  }

  /** @param {Cell} step */
  moveCursor(step) {
    const next = plus(this.cursor, step);
    // Where rows are staggered, the next cell is a step further on, or to one side.
    const aside = /** @type {Cell} */ ([next[1] % 2 ? 1 : -1, 0]);
    const others = step[0] ? [plus(next, step)] : [plus(next, aside), minus(next, aside)];
    this.hover = null;
    this.#attend([next, ...others].find((cell) => this.board.has(cell)) ?? this.cursor);
    const [x, y] = this.cursor;
    const what = this.itemAt(this.cursor)?.label ?? "";
    byId("spoken").textContent = `row ${y + 1}, column ${x + 1} ${what}`;
    this.refresh();
  }

  /** Redraws whatever follows the pointer and the cursor. */
  refresh() {
    const [subject, held] = [this.aim()(), this.itemAt(this.held)];
    const typing = this.board.element.matches(":focus-visible");
    const showsCursor = typing && !this.view?.keys.some(({ key }) => key.startsWith("Arrow"));
    const carried = showsCursor && held?.grip === "carry" && !this.hover;
    this.board.mark({
      cursor: showsCursor ? this.cursor : null,
      subject: subject && this.isOnBoard(subject) ? subject : undefined,
      lifted: Boolean(this.drag) && held?.grip === "carry",
      heading: this.drag?.heading ?? null,
      landing:
        this.drag?.landing ?? (carried ? cellsAt(held, this.#landing(held, this.cursor)) : []),
    });
    this.board.element.dataset.grip =
      this.itemAt(this.hover)?.grip ?? (this.view?.paints ? "tap" : "");
    for (const each of this.#buttons()) each.ariaPressed = `${idOf(each) === this.held}`;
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

  /** @param {Spot | null} spot */
  #attend(spot) {
    this.focus = spot;
    if (Array.isArray(spot)) this.cursor = spot;
  }

  #buttons() {
    return [...this.#trays.querySelectorAll("button")];
  }
}

/**
 * The id of the tray's item that this is part of.
 * @param {EventTarget | null} target
 */
export function idOf(target) {
  const owner = target instanceof Element ? target.closest("[data-item]") : null;
  return owner?.getAttribute("data-item") ?? null;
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

/** @param {Tray} tray */
function drawTray({ id, title, items }) {
  const buttons = items.map((item) => {
    const names = { "aria-label": item.label, title: item.label };
    const attributes = { type: "button", "data-item": item.id, "data-grip": item.grip, ...names };
    const badge = item.badge ? [html("span", { class: "badge" }, item.badge)] : [];
    return html("button", attributes, item.picture ? drawn(item.picture) : item.label, ...badge);
  });
  const single = items.every((item) => item.cells.length === 1);
  const shelf = html("div", { class: single ? "shelf tokens" : "shelf" }, ...buttons);
  const attributes = { class: "tray", "data-tray": id, "aria-label": title };
  return html("section", attributes, html("h2", {}, title), shelf);
}
