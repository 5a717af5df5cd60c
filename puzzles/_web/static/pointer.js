// Mouse, pen and touch: hovering, clicking, and the three kinds of drag.

import { includes, minus, plus } from "./cells.js";
import { byId, drawn } from "./dom.js";
import { cellsAt, idOf } from "./table.js";

/** @typedef {import("./table.js").Table} Table */

/**
 * @typedef {object} Drag
 * @property {(event: PointerEvent) => void} move
 * @property {(event: PointerEvent) => void} finish
 */

const DRAG_THRESHOLD_PX = 6;

/** @param {Table} table */
export function listenToPointer(table) {
  for (const surface of [table.board.element, byId("trays")]) {
    surface.addEventListener("pointerdown", (event) => {
      if (event.isPrimary && event.button === 0) press(table, event);
    });
    surface.addEventListener("pointermove", (event) => {
      const spot = event.pointerType === "touch" ? null : spotOf(table, event);
      if (`${spot}` === `${table.hover}`) return;
      table.hover = spot;
      table.refresh();
    });
    surface.addEventListener("pointerleave", () => {
      table.hover = null;
      table.refresh();
    });
  }
}

/**
 * @param {Table} table
 * @param {PointerEvent} event
 */
function spotOf({ board }, event) {
  const cell = board.cellAt(event);
  return idOf(event.target) ?? (board.has(cell) ? cell : null);
}

/**
 * Follows one press until it ends, as a click or as a drag.
 * @param {Table} table
 * @param {PointerEvent} start
 */
function press(table, start) {
  const spot = spotOf(table, start);
  if (!spot) return;
  const target = table.board.targetOf(start);
  const pressing = new AbortController();
  /** @type {Drag | null} */
  let drag = null;

  /** @type {(type: "pointermove" | "pointerup" | "pointercancel", then: Drag["move"]) => void} */
  const on = (type, then) => {
    const { signal } = pressing;
    addEventListener(type, (event) => event.pointerId === start.pointerId && then(event), {
      signal,
    });
  };
  const end = () => {
    pressing.abort();
    table.drag = null;
    table.onChange = () => {};
    byId("ghost").replaceChildren();
    document.body.classList.remove("dragging");
    table.refresh();
  };

  on("pointermove", (event) => {
    const distance = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY);
    if (distance > DRAG_THRESHOLD_PX) drag ??= beginDrag(table, spot, start);
    drag?.move(event);
  });
  on("pointerup", (event) => {
    if (drag) drag.finish(event);
    else if (target) table.send({ action: target.action, value: target.value, cell: target.start });
    else table.choose(spot, { swap: false });
    end();
  });
  on("pointercancel", end);
}

/**
 * @param {Table} table
 * @param {import("./table.js").Spot} spot
 * @param {PointerEvent} start
 */
function beginDrag(table, spot, start) {
  const item = table.itemAt(spot);
  if (table.view?.paints) return paint(table, start);
  if (item?.grip !== "carry" && item?.grip !== "swipe") return null;
  table.held = item.id;
  document.body.classList.add("dragging");
  return item.grip === "carry" ? carry(table, item, start) : swipe(table, item, start);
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
    return { left, top, origin, overBoard: board.has(board.cellAt(last)) };
  };
  const move = (/** @type {PointerEvent} */ event) => {
    last = event;
    const { left, top, origin, overBoard } = place();
    ghost.style.translate = `${left}px ${top}px`;
    table.drag = { heading: null, landing: overBoard ? cellsAt(item, origin) : [] };
    table.refresh();
  };
  const dress = () => {
    ghost.style.setProperty("--cell", `${board.cellSize}px`);
    ghost.replaceChildren(item.picture ? drawn(item.picture) : "");
  };

  dress();
  // A key may turn the item in mid-air.
  table.onChange = () => {
    item = table.itemAt(item.id) ?? item;
    if (item.picture) grasp = [item.picture.width / 2, item.picture.height / 2];
    dress();
    move(last);
  };
  return {
    move,
    finish(event) {
      last = event;
      const { origin, overBoard } = place();
      const tray = document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-tray]");
      if (overBoard) table.drop(item, { cell: origin }, board.cellAt(event));
      else if (tray) table.drop(item, { value: tray.getAttribute("data-tray") ?? "" }, null);
      else table.held = null;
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
    if (Math.hypot(dx, dy) < 3 * DRAG_THRESHOLD_PX) return null;
    if (Math.abs(dx) > Math.abs(dy)) return dx > 0 ? "right" : "left";
    return dy > 0 ? "down" : "up";
  };
  return {
    move(event) {
      table.drag = { heading: headingOf(event), landing: [] };
      table.refresh();
    },
    finish(event) {
      const action = headingOf(event);
      if (action) table.send({ action, item: item.id });
    },
  };
}

/**
 * Taps each cell that the pointer enters.
 * @param {Table} table
 * @param {PointerEvent} start
 * @returns {Drag}
 */
function paint(table, start) {
  /** @type {Cell[]} */
  const painted = [];
  const move = (/** @type {PointerEvent} */ event) => {
    const cell = table.board.cellAt(event);
    if (!table.board.has(cell) || includes(painted, cell)) return;
    painted.push(cell);
    table.send({ action: "tap", cell });
  };
  move(start);
  return { move, finish: move };
}
