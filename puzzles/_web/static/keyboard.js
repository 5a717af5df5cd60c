// Keys: undo and redo, the cursor, and those that the view lists.

import { idOf } from "./trays.js";

/** @typedef {import("./table.js").Table} Table */

/** @type {Record<string, Cell | undefined>} */
const STEPS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

/**
 * @param {Table} table
 * @param {(distance: number) => void} travel Undoes or redoes.
 */
export function listenToKeyboard(table, travel) {
  const { board, trays } = table;
  /** @type {EventTarget | null} */
  let clicked = null;
  addEventListener("pointerdown", ({ target }) => {
    clicked = target instanceof Element ? (target.closest("label")?.control ?? target) : null;
  });

  addEventListener("keydown", (event) => {
    const { target, ctrlKey, metaKey } = event;
    if (event.key === "Tab") clicked = null;
    if (event.altKey || !table.view || document.querySelector("dialog[open]")) return;
    if (target instanceof Element && target.matches("input, textarea")) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (!ctrlKey && !metaKey) {
      // A list keeps the focus after a click, but has the keys only if the keyboard reached it.
      const listHasKeys = target instanceof HTMLSelectElement && target !== clicked;
      if (!listHasKeys && handle(table, key)) event.preventDefault();
    } else if (key === "z" || key === "y") {
      event.preventDefault();
      travel(key === "y" || event.shiftKey ? 1 : -1);
    }
  });

  trays.element.addEventListener("focusin", ({ target }) => {
    if (document.documentElement.dataset.input === "keys") table.point(idOf(target));
  });
  trays.element.addEventListener("focusout", () => table.point(null));
  trays.element.addEventListener("click", (event) => {
    const id = idOf(event.target);
    if (!id || event.detail > 0) return; // A real click, which pointer.js has dealt with.
    table.hover(null);
    table.choose(id);
    if (["carry", "pick"].includes(`${table.itemAt(id)?.grip}`)) board.focus();
  });
  for (const type of ["focus", "blur"]) board.element.addEventListener(type, () => table.refresh());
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
  if (listed) {
    table.act(listed.action);
  } else if (named || key === "Escape") {
    table.select(named?.id ?? "");
  } else if (step) {
    table.board.focus();
    table.moveCursor(step);
  } else if ((key === "Enter" || key === " ") && table.board.hasKeyboard) {
    table.choose(table.cursor);
  } else {
    return false;
  }
  return key !== "Escape"; // It closes menus too.
}
