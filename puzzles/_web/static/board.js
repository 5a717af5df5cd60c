// The board: the server's picture, the places to click, and marks that follow the player.

import { corner, includes, minus, plus } from "./cells.js";
import { byId, drawn, svg } from "./dom.js";
import { Mesh } from "./mesh.js";
import { Zoom } from "./zoom.js";

/**
 * @typedef {object} Marks
 * @property {Cell | null} cursor
 * @property {Item | undefined} subject The item that keys would act on.
 * @property {boolean} selected Whether the subject is selected, or only pointed at.
 * @property {boolean} lifted Whether the subject is being carried away.
 * @property {string | null} heading The way that the subject is being swiped.
 * @property {Cell[]} landing Where a carried item would land.
 */

const CORE = 0.27; // The radius of a cell's middle.
const REACH = 0.48; // How far a finger may be from a target.
const FINGER_PX = 22; // The same where cells are small.

export class Board {
  element = byId("board");
  width = 1;
  height = 1;
  mesh = new Mesh({ faces: [], period: 1, step: [1, 1] });
  zoom = new Zoom(this);
  #overlay = byId("overlay", SVGSVGElement);
  #targetLayer = svg("g");
  #markLayer = svg("g", { class: "marks" });
  /** @type {Map<unknown, Target>} */
  #targets = new Map();

  constructor() {
    this.#overlay.append(this.#markLayer, this.#targetLayer);
  }

  get cellSize() {
    return this.element.getBoundingClientRect().width / this.width;
  }

  /** Whether the board has the focus, and the player is using keys. */
  get hasKeyboard() {
    const { activeElement, documentElement } = document;
    return activeElement === this.element && documentElement.dataset.input === "keys";
  }

  focus() {
    this.element.focus({ preventScroll: true });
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
    this.zoom.offer();
  }

  /** @param {Target[]} targets */
  offer(targets) {
    this.#targets.clear();
    // Lines lie over points, and open ones over the rest.
    const rank = (/** @type {Target} */ target) => Number(!isPoint(target)) + Number(target.open);
    const stacked = targets.toSorted((one, other) => rank(one) - rank(other));
    this.#targetLayer.replaceChildren(...stacked.map((target) => this.#drawTarget(target)));
  }

  /** @param {Marks} marks */
  mark({ cursor, subject, selected, lifted, heading, landing }) {
    const { mesh } = this;
    const paths = [];
    if (subject) {
      const { cells, grip, previews } = subject;
      paths.push(...previews.flatMap((each) => drawPreview(mesh, each, subject, heading)));
      const look = `subject ${grip} ${selected ? "selected" : ""}`;
      if (lifted) paths.push(svg("path", { class: "lifted", d: mesh.area(cells) }));
      else paths.push(svg("path", { class: look, d: mesh.border(cells) }));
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

  /**
   * The middle of a cell belongs to the cell, whatever lines reach into it.
   * @param {PointerEvent} event
   */
  targetOf(event) {
    const hit = this.#targets.get(event.target instanceof Element && event.target.parentNode);
    const target = hit ?? (event.pointerType === "touch" ? this.#targetNear(event) : undefined);
    const cell = this.cellAt(event);
    const central = Math.hypot(...minus(this.pointAt(event), this.mesh.centre(cell))) < CORE;
    const atEnd = target && central && includes([target.start, target.end], cell);
    if (!atEnd) return target;
    return [...this.#targets.values()].find((each) => isPoint(each) && includes([each.end], cell));
  }

  /**
   * The nearest that is under any part of a finger.
   * @param {PointerEvent} event
   */
  #targetNear(event) {
    const point = this.pointAt(event);
    let nearest;
    let least = FINGER_PX / this.cellSize;
    for (const target of this.#targets.values()) {
      const away = distance(point, this.mesh.centre(target.start), this.mesh.centre(target.end));
      if (away < least) [nearest, least] = [target, away];
    }
    return nearest;
  }

  /** @param {Target} target */
  #drawTarget(target) {
    const [start, end] = [this.mesh.centre(target.start), this.mesh.centre(target.end)];
    const [dx, dy] = minus(end, start);
    const transform = `translate(${start}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`;
    const look = `target ${target.open ? "open" : "taken"}`;
    const attributes = { class: look, role: "button", "aria-label": target.label, transform };
    const element = svg("g", attributes, ...targetShapes(Math.hypot(dx, dy)));
    this.#targets.set(element, target);
    return element;
  }
}

/** @param {Target} target */
function isPoint({ start, end }) {
  return includes([start], end);
}

/**
 * From a point to a line between two others.
 * @param {Point} point
 * @param {Point} start
 * @param {Point} end
 */
function distance(point, start, end) {
  const [[x, y], [dx, dy]] = [minus(point, start), minus(end, start)];
  const share = Math.min(1, Math.max(0, (x * dx + y * dy) / (dx * dx + dy * dy || 1)));
  return Math.hypot(x - share * dx, y - share * dy);
}

/**
 * What a finger may touch, and what shows, from (0, 0) along the x axis.
 * @param {number} length
 */
function targetShapes(length) {
  if (!length) return [svg("circle", { class: "reach", r: REACH }), svg("circle", { r: 0.31 })];
  const far = length - REACH;
  const points = [0, 0, REACH, -REACH, far, -REACH, length, 0, far, REACH, REACH, REACH].join();
  // A line stops short of its ends, so that it hides neither them nor other lines.
  const line = { x: CORE, y: -0.15, width: length - 2 * CORE, height: 0.3, rx: 0.1 };
  return [svg("polygon", { class: "reach", points }), svg("rect", line)];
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
