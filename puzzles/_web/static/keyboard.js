// Keys: undo and redo, the cursor, and those that the view lists.

import { byId } from "./dom.js";
import { idOf } from "./table.js";

/** @typedef {import("./table.js").Table} Table */

/** @type {Record<string, Cell | undefined>} */
const STEPS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

/**
 * @param {Table} table
 * @param {(steps: number) => void} travel Undoes or redoes.
 */
export function listenToKeyboard(table, travel) {
  addEventListener("keydown", (event) => {
    if (event.altKey || belongsToControl(event, table)) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (!event.ctrlKey && !event.metaKey) {
      if (handle(table, key)) event.preventDefault();
    } else if (key === "z" || key === "y") {
      event.preventDefault();
      travel(key === "y" || event.shiftKey ? 1 : -1);
    }
  });

  const trays = byId("trays");
  trays.addEventListener("focusin", (event) => {
    table.focus = idOf(event.target);
  });
  trays.addEventListener("click", (event) => {
    const id = idOf(event.target);
    if (!id || event.detail > 0) return; // A real click, which pointer.js has dealt with.
    table.hover = null;
    table.choose(id, { swap: false });
    if (table.held) table.board.element.focus();
  });
  table.board.element.addEventListener("focus", () => {
    table.focus = table.cursor;
    table.refresh();
  });
  table.board.element.addEventListener("blur", () => table.refresh());
}

/**
 * A list keeps the focus after a choice, so it has the keys only while the mouse is off the table.
 * @param {KeyboardEvent} event
 * @param {Table} table
 */
function belongsToControl({ target, ctrlKey, metaKey }, table) {
  if (target instanceof HTMLSelectElement) return !table.hover && !ctrlKey && !metaKey;
  return target instanceof Element && target.matches("input, dialog *");
}

/**
 * @param {Table} table
 * @param {string} key
 * @returns {boolean} Whether the key meant something.
 */
function handle(table, key) {
  const listed = table.view?.keys.find((each) => each.key === key);
  const named = table.view?.items.find((item) => item.key === key);
  const step = STEPS[key];
  const onBoard = document.activeElement === table.board.element;
  if (listed) {
    table.act(listed.action);
  } else if (named || key === "Escape") {
    table.forget();
    table.held = named?.id ?? null;
    table.refresh();
  } else if (step && onBoard) {
    table.moveCursor(step);
  } else if ((key === "Enter" || key === " ") && onBoard) {
    table.choose(table.cursor, { swap: true });
  } else {
    return false;
  }
  return key !== "Escape"; // It closes menus too.
}
