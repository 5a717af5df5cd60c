// Where cells lie, from the polygons that the server sends. Lengths are in cells.

import { corner, minus, plus } from "./cells.js";

export class Mesh {
  #pattern;

  /** @param {Pattern} pattern */
  constructor(pattern) {
    this.#pattern = pattern;
  }

  /**
   * Clockwise, and none if there is no such cell.
   * @param {Cell} cell
   * @returns {Point[]}
   */
  corners([x, y]) {
    const { faces, period, step } = this.#pattern;
    const [across, down] = [Math.floor(x / period), Math.floor(y / period)];
    const home = `${[x - across * period, y - down * period]}`;
    const face = faces.find(({ cell }) => `${cell}` === home);
    return face?.corners.map((at) => plus(at, [across * step[0], down * step[1]])) ?? [];
  }

  /**
   * @param {Cell} cell
   * @returns {Point}
   */
  centre(cell) {
    const corners = this.corners(cell);
    const [x, y] = corners.reduce(plus, [0, 0]);
    return [x / corners.length, y / corners.length];
  }

  /**
   * The top-left corner of the box round the cells.
   * @param {Cell[]} cells
   */
  origin(cells) {
    return corner(cells.flatMap((cell) => this.corners(cell)));
  }

  /**
   * Whether a slide takes one cell's polygon to the other's.
   * @param {Cell} one
   * @param {Cell} other
   */
  alike(one, other) {
    const form = (/** @type {Cell} */ cell) =>
      this.corners(cell).map((at, _, [first]) => named(minus(at, first)));
    return `${form(one)}` === `${form(other)}`;
  }

  /** @param {Point} point */
  cellAt(point) {
    const around = this.#around(point);
    const holds = (/** @type {Cell} */ cell) =>
      this.#sides(cell).every(([from, to]) => cross(minus(to, from), minus(point, from)) >= 0);
    return around.find(holds) ?? around[0];
  }

  /**
   * The nearest place that a cell can slide to.
   * @param {Cell} cell
   * @param {Point} point
   */
  nearestLike(cell, point) {
    return this.#around(point).find((each) => this.alike(each, cell)) ?? cell;
  }

  /**
   * SVG path data that fills the cells.
   * @param {Cell[]} cells
   */
  area(cells) {
    const polygons = cells.map((cell) => this.corners(cell)).filter(({ length }) => length);
    return polygons.map((corners) => `M${corners.map(named).join("L")}z`).join("");
  }

  /**
   * SVG path data for the sides that only one of the cells has.
   * @param {Cell[]} cells
   */
  border(cells) {
    const sides = new Set();
    for (const [from, to] of cells.flatMap((cell) => this.#sides(cell))) {
      if (!sides.delete(`M${named(to)}L${named(from)}`)) sides.add(`M${named(from)}L${named(to)}`);
    }
    return [...sides].join("");
  }

  /** @param {Cell} cell */
  #sides(cell) {
    return this.corners(cell).map((at, index, all) => [at, all[(index + 1) % all.length]]);
  }

  /**
   * The cells near a point, nearest first.
   * @param {Point} point
   */
  #around(point) {
    const { faces, period, step } = this.#pattern;
    const [across, down] = [0, 1].map((axis) => Math.floor(point[axis] / step[axis]));
    const shifts = [-2, -1, 0, 1, 2];
    const found = shifts.flatMap((dx) =>
      shifts.flatMap((dy) =>
        faces.map((face) => {
          const cell = plus(face.cell, [(across + dx) * period, (down + dy) * period]);
          return { cell, distance: Math.hypot(...minus(this.centre(cell), point)) };
        }),
      ),
    );
    return found.sort((one, other) => one.distance - other.distance).map(({ cell }) => cell);
  }
}

/** @type {(one: Point, other: Point) => number} */
const cross = (one, other) => one[0] * other[1] - one[1] * other[0];

/**
 * Rounded, so that a corner has one name in all the cells that share it.
 * @param {Point} point
 */
function named(point) {
  return point.map((at) => Math.round(at * 1000) / 1000).join(" ");
}
