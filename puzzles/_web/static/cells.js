// Arithmetic on [x, y] cells and points.

/** @type {(one: Cell, other: Cell) => Cell} */
export const plus = (one, other) => [one[0] + other[0], one[1] + other[1]];

/** @type {(one: Cell, other: Cell) => Cell} */
export const minus = (one, other) => [one[0] - other[0], one[1] - other[1]];

/** @type {(cells: Cell[], cell: Cell) => boolean} */
export const includes = (cells, [x, y]) => cells.some((each) => each[0] === x && each[1] === y);

/**
 * The top-left corner of the bounding box.
 * @param {Cell[]} cells
 * @returns {Cell}
 */
export function corner(cells) {
  return cells.reduce(([left, top], [x, y]) => [Math.min(left, x), Math.min(top, y)]);
}
