"""Folding tiles by trying every sequence of folds. It shares nothing with the product.

A grid is a tuple of rows of letters, '.' and '#'.
"""


def folded(grid, fold):
    """The grid after the fold, or None if it is illegal."""
    colour, direction = fold
    tiles = [(x, y) for y, row in enumerate(grid) for x, cell in enumerate(row) if cell == colour]
    if not tiles:
        return None
    xs, ys = zip(*tiles, strict=True)
    rows = [list(row) for row in grid]
    for x, y in tiles:
        x, y = {
            "L": (2 * min(xs) - 1 - x, y),
            "R": (2 * max(xs) + 1 - x, y),
            "U": (x, 2 * min(ys) - 1 - y),
            "D": (x, 2 * max(ys) + 1 - y),
        }[direction]
        if not (0 <= y < len(rows) and 0 <= x < len(rows[0]) and rows[y][x] == "."):
            return None
        rows[y][x] = colour
    return tuple(map("".join, rows))


def successors(grid):
    """Each legal fold, with the grid after it."""
    colours = sorted(set("".join(grid)) - set(".#"))
    folds = (colour + direction for colour in colours for direction in "UDLR")
    return {fold: after for fold in folds if (after := folded(grid, fold))}


def is_full(grid):
    return "." not in "".join(grid)


def fills(grid, folds):
    for fold in folds:
        grid = grid and folded(grid, fold)
    return bool(grid) and is_full(grid)


def endings(grid):
    """Each full grid that can be reached, with the fewest folds that reach it."""
    found, layer, depth = {}, {grid}, 0
    while layer:
        found = {full: depth for full in layer if is_full(full)} | found
        layer = {after for before in layer for after in successors(before).values()}
        depth += 1
    return found


def greed_fills(grid):
    """Whether always making the first of the folds that lay the most tiles fills the grid."""
    while options := successors(grid):
        grid = min(options.values(), key=lambda after: "".join(after).count("."))
    return is_full(grid)


def spreads(grid, colour):
    """Each grid that folds of one colour lead to, after one list of such folds."""
    found = {grid: ()}
    queue = [grid]
    for before in queue:
        for direction in "UDLR":
            after = folded(before, colour + direction)
            if after and after not in found:
                found[after] = (*found[before], colour + direction)
                queue.append(after)
    return [(folds, after) for after, folds in found.items()]
