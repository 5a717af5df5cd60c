// The board: the server's picture, the places to click, and marks that follow the player.

import { corner, minus, plus } from "./cells.js";
import { byId, drawn, svg } from "./dom.js";
import { Mesh } from "./mesh.js";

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
  mesh = new Mesh({ faces: [], period: 1, step: [1, 1] });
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
    this.mesh = new Mesh(picture.pattern);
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
    const { mesh } = this;
    const paths = [];
    if (subject) {
      const { cells, grip, previews } = subject;
      paths.push(...previews.flatMap((each) => drawPreview(mesh, each, subject, heading)));
      if (lifted) paths.push(svg("path", { class: "lifted", d: mesh.area(cells) }));
      else paths.push(svg("path", { class: `subject ${grip}`, d: mesh.border(cells) }));
    }
    const onBoard = landing.filter((cell) => this.has(cell));
    paths.push(svg("path", { class: "landing", d: mesh.area(onBoard) }));
    if (cursor) paths.push(svg("path", { class: "cursor", d: mesh.area([cursor]) }));
    this.#markLayer.replaceChildren(...paths);
  }

  /** @param {Cell} cell */
  has(cell) {
    const [x, y] = this.mesh.centre(cell);
    return x > 0 && y > 0 && x < this.width && y < this.height;
  }

  /**
   * A point of the window, in cells from the board's top left.
   * @param {{clientX: number, clientY: number}} point
   * @returns {Point}
   */
  pointAt({ clientX, clientY }) {
    const { left, top } = this.element.getBoundingClientRect();
    return [(clientX - left) / this.cellSize, (clientY - top) / this.cellSize];
  }

  /**
   * The cell under a point of the window, which may be off the board.
   * @param {{clientX: number, clientY: number}} point
   */
  cellAt(point) {
    return this.mesh.cellAt(this.pointAt(point));
  }

  /**
   * Where an item's least x and y land, when one of its cells goes as near as it can to a point.
   * @param {Item} item
   * @param {Cell} cell
   * @param {Point} point
   */
  landing(item, cell, point) {
    return plus(corner(item.cells), minus(this.mesh.nearestLike(cell, point), cell));
  }

  /** @param {Event} event */
  targetOf(event) {
    return this.#targets.get(event.target);
  }

  /** @param {Target} target */
  #drawTarget(target) {
    const [x1, y1, x2, y2] = [...this.mesh.centre(target.start), ...this.mesh.centre(target.end)];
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
 * @param {Mesh} mesh
 * @param {Preview} preview
 * @param {Item} item
 * @param {string | null} heading
 */
function drawPreview(mesh, { action, cells, legal }, item, heading) {
  if (heading ? action !== heading : !legal) return [];
  const look = !legal ? "illegal" : heading ? "aimed" : "possible";
  const fill = svg("path", { d: mesh.area(cells), fill: item.colour });
  const edge = svg("path", { d: mesh.border(cells), class: "edge" });
  return [svg("g", { class: `preview ${look}` }, fill, edge)];
}
