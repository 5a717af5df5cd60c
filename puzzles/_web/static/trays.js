// The trays. Each item has a slot of its own, so that none moves when another turns or leaves.

import { arrange, byId, drawn, html } from "./dom.js";

/** @typedef {{last: Item, filled: boolean, element: HTMLElement}} Slot */

/** @type {((slot: Slot, item: Item) => boolean)[]} Claims to a slot, the strongest first. */
const CLAIMS = [
  ({ last, filled }, item) => filled && last.id === item.id && last.label === item.label,
  ({ last, filled }, item) => filled && last.label === item.label,
  ({ last }, item) => last.label === item.label,
  ({ last }, item) => last.id === item.id,
  () => true,
];

export class Trays {
  element = byId("trays");
  /** @type {Map<string, Shelf>} */
  #shelves = new Map();

  /** For a new challenge or mode. */
  closeGaps() {
    this.#shelves.clear();
  }

  /** @param {Tray[]} trays */
  show(trays) {
    const shelves = trays.map((tray) => {
      const shelf = this.#shelves.get(tray.id) ?? new Shelf(tray.id);
      this.#shelves.set(tray.id, shelf);
      shelf.show(tray);
      return shelf.element;
    });
    arrange(this.element, shelves);
  }

  /** @param {string} selected */
  mark(selected) {
    for (const each of this.element.querySelectorAll("button")) {
      each.ariaPressed = `${idOf(each) === selected}`;
    }
  }
}

class Shelf {
  /** @type {Slot[]} */
  #slots = [];
  #heading = html("h2");
  #shelf = html("div", { class: "shelf" });
  /** The longest side of any item so far, in cells. */
  #span = 1;
  /** @type {Slot | undefined} Of several items that are alike, this is the one that leaves. */
  #touched;

  /** @param {string} id */
  constructor(id) {
    this.element = html("div", { class: "tray", role: "group", "data-tray": id });
    this.element.append(this.#heading, this.#shelf);
    this.#shelf.addEventListener("pointerdown", (event) => {
      this.#touched = this.#slots.find(({ element }) => event.composedPath().includes(element));
    });
    new ResizeObserver(() => this.#measure()).observe(this.#shelf);
  }

  /** @param {Tray} tray */
  show({ title, items }) {
    this.#heading.textContent = this.element.ariaLabel = title;
    const seats = this.#seat(items);
    for (const slot of this.#slots) fill(slot, seats.get(slot));
    const elements = this.#slots.map((slot) => slot.element);
    arrange(this.#shelf, elements);
    const sides = items.flatMap(({ picture }) => (picture ? [picture.width, picture.height] : []));
    this.#span = Math.max(this.#span, ...sides);
    this.#shelf.style.setProperty("--span", `${this.#span}`);
    this.#shelf.classList.toggle("tokens", this.#span === 1);
    this.#measure();
  }

  /** @param {Item[]} items */
  #seat(items) {
    /** @type {Map<Slot, Item>} */
    const seats = new Map();
    const standing = new Set(items);
    const seated = this.#slots.filter(({ filled }) => filled).map(({ last }) => last);
    const alike = (/** @type {Item} */ { label }) => label === this.#touched?.last.label;
    if (this.#touched && items.filter(alike).length < seated.filter(alike).length) {
      this.#touched.filled = false;
    }
    for (const claims of CLAIMS) {
      for (const item of standing) {
        const slot = this.#slots.find((each) => !seats.has(each) && claims(each, item));
        if (slot && standing.delete(item)) seats.set(slot, item);
      }
    }
    for (const item of standing) {
      const slot = { last: item, filled: true, element: html("div", { class: "slot" }) };
      this.#slots.push(slot);
      seats.set(slot, item);
    }
    return seats;
  }

  /** A finger scrolls the shelf in the direction that overflows, and carries in the other. */
  #measure() {
    const { scrollWidth, clientWidth, scrollHeight, clientHeight, dataset } = this.#shelf;
    dataset.scrolls = scrollWidth > clientWidth ? "x" : scrollHeight > clientHeight ? "y" : "";
  }
}

/**
 * The button is kept, as a finger or the focus may be on it.
 * @param {Slot} slot
 * @param {Item | undefined} item
 */
function fill(slot, item) {
  slot.filled = Boolean(item);
  if (!item) return slot.element.replaceChildren();
  slot.last = item;
  const button = slot.element.querySelector("button") ?? html("button", { type: "button" });
  button.ariaLabel = button.title = `${item.label} ${item.badge}`.trim();
  Object.assign(button.dataset, { item: item.id, grip: item.grip });
  const badge = item.badge ? [" ", html("span", { class: "badge" }, item.badge)] : [];
  button.replaceChildren(item.picture ? drawn(item.picture) : item.label, ...badge);
  if (item.name) button.dataset.name = item.name;
  else delete button.dataset.name;
  arrange(slot.element, [button]);
}

/**
 * The id of the tray's item that this is part of.
 * @param {EventTarget | null} target
 */
export function idOf(target) {
  const owner = target instanceof Element ? target.closest("[data-item]") : null;
  return owner?.getAttribute("data-item") ?? null;
}
