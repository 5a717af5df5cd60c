// Arithmetic on [x, y] cells.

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

/**
 * SVG path data that fills the cells.
 * @param {Cell[]} cells
 */
export function area(cells) {
  return cells.map(([x, y]) => `M${x} ${y}h1v1h-1z`).join("");
}

/**
 * SVG path data for the edges that only one of the cells has.
 * @param {Cell[]} cells
 */
export function border(cells) {
  const edges = new Set();
  for (const [x, y] of cells) {
    for (const edge of [`${x} ${y}h1`, `${x} ${y}v1`, `${x} ${y + 1}h1`, `${x + 1} ${y}v1`]) {
      if (!edges.delete(edge)) edges.add(edge);
    }
  }
  return [...edges].map((edge) => `M${edge}`).join("");
}
