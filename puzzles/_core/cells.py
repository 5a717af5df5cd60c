"""Cells and shapes on a square grid. x is the column, y the row, and (0, 0) the top left."""

from collections.abc import Callable, Collection, Iterable

Cell = tuple[int, int]
Shape = frozenset[Cell]

TURNS: tuple[Callable[[int, int], Cell], ...] = (
    lambda x, y: (x, y),
    lambda x, y: (-y, x),
    lambda x, y: (-x, -y),
    lambda x, y: (y, -x),
)
FLIPS: tuple[Callable[[int, int], Cell], ...] = (
    lambda x, y: (-x, y),
    lambda x, y: (-y, -x),
    lambda x, y: (x, -y),
    lambda x, y: (y, x),
)


def reading_order(cell: Cell) -> Cell:
    """A sort key: row by row, left to right."""
    return cell[1], cell[0]


def top_left(cells: Collection[Cell]) -> Cell:
    """The top-left corner of the bounding box."""
    return min(x for x, _ in cells), min(y for _, y in cells)


def extent(cells: Collection[Cell]) -> tuple[int, int]:
    """The width and height of a grid that starts at (0, 0) and holds the cells."""
    return max(x for x, _ in cells) + 1, max(y for _, y in cells) + 1


def shifted(cells: Iterable[Cell], dx: int, dy: int) -> Shape:
    return frozenset((x + dx, y + dy) for x, y in cells)


def normalised(cells: Collection[Cell]) -> Shape:
    """The same shape, touching x = 0 and y = 0."""
    left, top = top_left(cells)
    return shifted(cells, -left, -top)


def orientations(cells: Collection[Cell], *, flip: bool = True) -> list[Shape]:
    """The different ways that a shape can lie, its own first."""
    moves = TURNS + FLIPS if flip else TURNS
    return list(dict.fromkeys(normalised([move(*cell) for cell in cells]) for move in moves))


def neighbours(cell: Cell) -> tuple[Cell, Cell, Cell, Cell]:
    """Up, right, down, left."""
    x, y = cell
    return (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)


def is_connected(cells: Collection[Cell]) -> bool:
    unreached = set(cells)
    frontier = [unreached.pop()] if unreached else []
    while frontier:
        touching = unreached.intersection(neighbours(frontier.pop()))
        unreached -= touching
        frontier += touching
    return not unreached


def rows_of(cells: Collection[Cell], width: int, height: int) -> list[str]:
    """A grid as text, with `#` on the cells and a dot elsewhere."""
    return ["".join("#" if (x, y) in cells else "." for x in range(width)) for y in range(height)]


def describe(cell: Cell) -> str:
    """A cell as a person counts it, from 1."""
    return f"row {cell[1] + 1}, column {cell[0] + 1}"
