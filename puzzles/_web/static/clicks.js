// The second click of a double click counts only if the same thing is still under the pointer.
// That is asked when the click arrives, and again when its turn comes behind the first.

const DOUBLE_TAP_MS = 350; // A mouse's clicks are counted by the browser, at the person's own pace.
const DOUBLE_TAP_PX = 24;

/** @typedef {{event: PointerEvent, hasMoved: () => boolean} | null} Press */
/** @typedef {WindowEventMap} Events */

/** @type {Press} */
let press = null;
/** @type {Press} */
let previous = null;
/** @type {Press} The first press, while the latest one is its second. */
let first = null;
let isClicking = false;

export function guardDoubleClicks() {
  /** @type {<T extends keyof Events>(type: T, then: (event: Events[T]) => void) => void} */
  const on = (type, then) => addEventListener(type, then, { capture: true });
  on("pointerdown", (event) => {
    const before = thingAt(event);
    const hasMoved = () => thingAt(event).some((part, index) => part !== before[index]);
    [previous, press, first] = [press, { event, hasMoved }, null];
    if (event.pointerType !== "mouse" && previous && isDoubleTap(previous.event, event)) {
      first = previous;
    }
  });
  on("mousedown", (event) => {
    if (press?.event.pointerType === "mouse" && event.detail > 1) first = previous;
    if (first?.hasMoved()) event.preventDefault(); // Or it would take the focus.
  });
  on("keydown", () => (first = null));
  on("pointerup", during);
  on("click", (event) => {
    during();
    if (!event.isTrusted || !first?.hasMoved()) return;
    event.preventDefault();
    event.stopPropagation();
  });
}

/** For the click that is being handled, if one is: a test of whether it has gone astray by then. */
export function strayTest() {
  return (isClicking && first?.hasMoved) || (() => false);
}

function during() {
  isClicking = true;
  setTimeout(() => (isClicking = false));
}

/** @type {(one: PointerEvent, other: PointerEvent) => boolean} */
function isDoubleTap(one, other) {
  const distance = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
  return other.timeStamp - one.timeStamp < DOUBLE_TAP_MS && distance < DOUBLE_TAP_PX;
}

/**
 * What tells the thing under the pointer from another that has taken its place.
 * @param {PointerEvent} event
 */
function thingAt({ clientX, clientY }) {
  const element = document.elementFromPoint(clientX, clientY);
  const thing = element?.closest("#board, button, a, label, input, summary, dialog") ?? element;
  const place = thing?.id === "board" ? JSON.stringify(thing.getBoundingClientRect()) : "";
  const fellows = thing?.closest(".shelf, ul")?.querySelectorAll("button").length;
  return [thing, thing?.ariaLabel, place, fellows];
}
