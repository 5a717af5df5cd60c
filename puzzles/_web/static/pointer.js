// Mouse, pen and touch: hovering, and telling a click from a drag.

import { byId } from "./dom.js";
import { beginDrag } from "./drags.js";
import { idOf } from "./trays.js";

/** @typedef {import("./table.js").Table} Table */
/** @typedef {import("./drags.js").Drag} Drag */

const DRAG_THRESHOLD_PX = 6;
const TOUCH_THRESHOLD_PX = 10; // A finger rolls as it taps.

/** @param {Table} table */
export function listenToPointer(table) {
  for (const surface of [table.board.element, table.trays.element]) {
    surface.addEventListener("pointerdown", (event) => {
      if (event.isPrimary && event.button === 0) press(table, event);
    });
    surface.addEventListener("pointermove", (event) => {
      table.hover(event.pointerType === "touch" ? null : spotOf(table, event));
    });
    surface.addEventListener("pointerleave", () => table.hover(null));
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
  const threshold = start.pointerType === "touch" ? TOUCH_THRESHOLD_PX : DRAG_THRESHOLD_PX;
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
  const click = () => {
    if (target) table.send({ action: target.action, value: target.value, cell: target.start });
    else table.choose(spot);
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
    if (distance > threshold) drag ??= beginDrag(table, spot, start);
    drag?.move(event);
  });
  on("pointerup", (event) => {
    if (!drag?.finish(event)) click();
    end();
  });
  on("pointercancel", end);
}
