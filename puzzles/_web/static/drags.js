// Drags that carry an item, swipe one, or paint. On a zoomed board, a drag pans and does not paint.

import { minus, plus } from "./cells.js";
import { byId, drawn } from "./dom.js";
import { cellsAt } from "./table.js";

/** @typedef {import("./table.js").Table} Table */

/**
 * @typedef {object} Drag
 * @property {(event: PointerEvent) => void} move
 * @property {(event: PointerEvent) => boolean} finish False if it came to no more than a click.
 */

const SWIPE_PX = 18;
const STROKE_STEP = 0.1; // In cells: too short to jump over one.

/**
 * @param {Table} table
 * @param {import("./table.js").Spot} spot
 * @param {PointerEvent} start
 */
export function beginDrag(table, spot, start) {
  const item = table.itemAt(spot);
  if (item?.grip === "carry" || item?.grip === "swipe") {
    document.body.classList.add("dragging");
    return item.grip === "carry" ? carry(table, item, start) : swipe(table, item, start);
  }
  if (typeof spot === "string") return null;
  if (table.board.zoom.isOn) return table.board.zoom.pan(start);
  return table.view?.paints ? paint(table, start) : null;
}

/**
 * The item follows the pointer at the board's scale, and lands on the nearest cells.
 * @param {Table} table
 * @param {Item} item
 * @param {PointerEvent} start
 * @returns {Drag}
 */
function carry(table, item, start) {
  const { board } = table;
  const ghost = byId("ghost");
  let grasp = graspOf(table, item, start);
  let last = start;

  const place = () => {
    const size = board.cellSize;
    const [left, top] = [last.clientX - grasp[0] * size, last.clientY - grasp[1] * size];
    const [first] = item.cells;
    const inItem = minus(board.mesh.centre(first), board.mesh.origin(item.cells));
    const aim = plus(board.pointAt({ clientX: left, clientY: top }), inItem);
    const origin = board.landing(item, first, aim);
    const overBoard = board.has(board.cellAt(last)) && board.zoom.shows(last);
    return { left, top, origin, overBoard };
  };
  const move = (/** @type {PointerEvent} */ event) => {
    last = event;
    const { left, top, origin, overBoard } = place();
    ghost.style.translate = `${left}px ${top}px`;
    table.drag = { item, landing: overBoard ? cellsAt(item, origin) : [] };
    table.refresh();
  };
  const dress = () => {
    ghost.style.setProperty("--cell", `${board.cellSize}px`);
    ghost.replaceChildren(item.picture ? drawn(item.picture) : "");
  };

  dress();
  // A key may turn the item in mid-air.
  table.onChange = () => {
    const before = item.picture?.svg;
    item = table.current(item) ?? item;
    const { picture } = item;
    if (picture && picture.svg !== before) grasp = [picture.width / 2, picture.height / 2];
    dress();
    move(last);
  };
  return {
    move,
    finish(event) {
      last = event;
      const { origin, overBoard } = place();
      const tray = document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-tray]");
      const value = tray?.getAttribute("data-tray");
      if (overBoard) table.release(item, { action: "drop", cell: origin }, board.cellAt(event));
      else if (value) table.release(item, { action: "drop", value });
      else table.select("");
      return true;
    },
  };
}

/**
 * Where the pointer took hold, in cells from the item's top-left corner.
 * @param {Table} table
 * @param {Item} item
 * @param {PointerEvent} event
 * @returns {Point}
 */
function graspOf(table, item, { clientX, clientY, target }) {
  const { board } = table;
  const inTray = target instanceof Element && target.closest("[data-item]")?.firstElementChild;
  const { left, top, width } = (inTray || board.element).getBoundingClientRect();
  const size = inTray ? width / (item.picture?.width ?? 1) : board.cellSize;
  const origin = inTray ? undefined : board.mesh.origin(item.cells);
  return minus([(clientX - left) / size, (clientY - top) / size], origin ?? [0, 0]);
}

/**
 * The item stays where it is, and the drag only gives a direction.
 * @param {Table} table
 * @param {Item} item
 * @param {PointerEvent} start
 * @returns {Drag}
 */
function swipe(table, item, start) {
  const headingOf = (/** @type {PointerEvent} */ event) => {
    const [dx, dy] = [event.clientX - start.clientX, event.clientY - start.clientY];
    if (Math.hypot(dx, dy) < SWIPE_PX) return null;
    if (Math.abs(dx) > Math.abs(dy)) return dx > 0 ? "right" : "left";
    return dy > 0 ? "down" : "up";
  };
  return {
    move(event) {
      table.drag = { item, heading: headingOf(event) };
      table.refresh();
    },
    finish(event) {
      const action = headingOf(event);
      if (action) table.release(item, { action });
      return Boolean(action);
    },
  };
}

/**
 * One stroke through every cell that the pointer crosses, however fast it goes.
 * @param {Table} table
 * @param {PointerEvent} start
 * @returns {Drag}
 */
function paint(table, start) {
  const { board } = table;
  /** @type {Map<string, Cell>} */
  const crossed = new Map();
  let from = board.pointAt(start);
  const move = (/** @type {PointerEvent} */ event) => {
    const [dx, dy] = minus(board.pointAt(event), from);
    const steps = Math.ceil(Math.hypot(dx, dy) / STROKE_STEP) || 1;
    for (let step = 0; step <= steps; step++) {
      const cell = board.mesh.cellAt(plus(from, [(dx * step) / steps, (dy * step) / steps]));
      if (board.has(cell)) crossed.set(`${cell}`, cell);
    }
    from = board.pointAt(event);
    table.drag = { landing: [...crossed.values()] };
    table.refresh();
  };
  return {
    move,
    finish(event) {
      move(event);
      if (crossed.size > 1) table.send({ action: "stroke", cells: [...crossed.values()] });
      return crossed.size > 1;
    },
  };
}
