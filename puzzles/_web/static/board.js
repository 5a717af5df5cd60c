// The board: the server's picture, the places to click, and marks that follow the player.

import { area, border } from "./cells.js";
import { byId, drawn, svg } from "./dom.js";

/**
 * @typedef {object} Marks
 * @property {Cell | null} cursor
 * @property {Item | undefined} subject The item that keys would act on.
 * @property {boolean} lifted Whether the subject is being carried away.
 * @property {string | null} heading The way that the subject is being swiped.
 * @property {Cell[]} landing Where a carried item would land.
 */

export class Board {
  element = byId("board");
  width = 1;
  height = 1;
  #overlay = byId("overlay", SVGSVGElement);
  #targetLayer = svg("g");
  #markLayer = svg("g", { class: "marks" });
  /** @type {Map<EventTarget | null, Target>} */
  #targets = new Map();

  constructor() {
    this.#overlay.append(this.#markLayer, this.#targetLayer);
  }

  get cellSize() {
    return this.element.getBoundingClientRect().width / this.width;
  }

  /** @param {Picture} picture */
  paint(picture) {
    this.width = picture.width;
    this.height = picture.height;
    this.element.style.setProperty("--columns", `${this.width}`);
    this.element.style.setProperty("--rows", `${this.height}`);
    this.#overlay.setAttribute("viewBox", `0 0 ${this.width} ${this.height}`);
    byId("picture").replaceChildren(drawn(picture));
  }

  /** @param {Target[]} targets */
  offer(targets) {
    this.#targets.clear();
    this.#targetLayer.replaceChildren(...targets.map((target) => this.#drawTarget(target)));
  }

  /** @param {Marks} marks */
  mark({ cursor, subject, lifted, heading, landing }) {
    const paths = [];
    if (subject) {
      paths.push(...subject.previews.flatMap((each) => drawPreview(each, subject, heading)));
      if (lifted) paths.push(svg("path", { class: "lifted", d: area(subject.cells) }));
      else paths.push(svg("path", { class: `subject ${subject.grip}`, d: border(subject.cells) }));
    }
    const onBoard = landing.filter((cell) => this.has(cell));
    paths.push(svg("path", { class: "landing", d: area(onBoard) }));
    if (cursor) paths.push(svg("path", { class: "cursor", d: area([cursor]) }));
    this.#markLayer.replaceChildren(...paths);
  }

  /** @param {Cell} cell */
  has([x, y]) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  /**
   * The cell under a point of the window, which may be off the board.
   * @param {{clientX: number, clientY: number}} point
   * @returns {Cell}
   */
  cellAt({ clientX, clientY }) {
    const { left, top } = this.element.getBoundingClientRect();
    const size = this.cellSize;
    return [Math.floor((clientX - left) / size), Math.floor((clientY - top) / size)];
  }

  /** @param {Event} event */
  targetOf(event) {
    return this.#targets.get(event.target);
  }

  /** @param {Target} target */
  #drawTarget(target) {
    const [x1, y1, x2, y2] = [...target.start, ...target.end].map((at) => at + 0.5);
    const attributes = { role: "button", "aria-label": target.label };
    // A line stops short of its ends, so that it hides neither them nor other lines.
    const [dx, dy] = [0.42 * Math.sign(x2 - x1), 0.42 * Math.sign(y2 - y1)];
    const [width, height] = [x2 - x1 - 2 * dx + 0.3, y2 - y1 - 2 * dy + 0.3];
    const shape =
      dx || dy
        ? svg("rect", {
            x: x1 + dx - 0.15,
            y: y1 + dy - 0.15,
            width,
            height,
            rx: 0.1,
            ...attributes,
          })
        : svg("circle", { cx: x1, cy: y1, r: 0.31, ...attributes });
    shape.classList.add("target", target.open ? "open" : "taken");
    this.#targets.set(shape, target);
    return shape;
  }
}

/**
 * At rest, each legal move shows faintly. In a swipe, only the one aimed at shows, legal or not.
 * @param {Preview} preview
 * @param {Item} item
 * @param {string | null} heading
 */
function drawPreview({ action, cells, legal }, item, heading) {
  if (heading ? action !== heading : !legal) return [];
  const look = !legal ? "illegal" : heading ? "aimed" : "possible";
  const fill = svg("path", { d: area(cells), fill: item.colour });
  const edge = svg("path", { d: border(cells), class: "edge" });
  return [svg("g", { class: `preview ${look}` }, fill, edge)];
}
