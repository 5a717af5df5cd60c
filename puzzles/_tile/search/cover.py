"""A map reduced to what a search needs: the cells still to cover, and the stock of pieces."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from puzzles._core.cells import Cell, Shape, extent, normalised, shifted
from puzzles._core.text import plural
from puzzles._native.tile import Kind, Order
from puzzles._tile.model import MAX_SIDE, Challenge, label_of, placed_pieces
from puzzles._tile.rules import ways_to_lie

_FAR = 4 * MAX_SIDE


class Cover(NamedTuple):
    """`indexes` lists the map's pieces of each kind."""

    cells: Shape
    kinds: tuple[Kind, ...]
    indexes: tuple[tuple[int, ...], ...]

    def without(self, cells: Collection[Cell]) -> "Cover":
        return self._replace(cells=self.cells.difference(cells))


def cover_of(challenge: Challenge, flip: bool, laid: Mapping[int, Shape] | None = None) -> Cover:
    """What is left after the placed pieces and those `laid`. Large pieces come first: the small
    ones are the easiest to fit at the end."""
    gone = placed_pieces(challenge) | dict(laid or {})
    groups: dict[tuple[Shape, ...], list[int]] = {}
    for index, piece in enumerate(challenge.pieces):
        if index not in gone:
            groups.setdefault(_shapes_of(piece.cells, flip), []).append(index)
    ranked = sorted(groups, key=lambda shapes: (-len(shapes[0]), len(shapes)))
    return Cover(
        challenge.board.difference(*gone.values()),
        tuple(Kind(shapes, len(groups[shapes])) for shapes in ranked),
        tuple(tuple(groups[shapes]) for shapes in ranked),
    )


@lru_cache(maxsize=4096)
def _shapes_of(cells: Shape, flip: bool) -> tuple[Shape, ...]:
    """The same for equal pieces, however each was drawn."""
    return tuple(sorted(ways_to_lie(cells, flip), key=sorted))


def placements(cells: Shape, kind: Kind, firsts: Collection[Cell] = ()) -> Iterator[Shape]:
    """Where the kind can lie on the cells; with `firsts`, only with its least cell among them."""
    for shape in kind.shapes:
        dx, dy = min(shape)
        for x, y in firsts or sorted(cells):
            if all((x - dx + sx, y - dy + sy) in cells for sx, sy in shape):
                yield shifted(shape, x - dx, y - dy)


def must_use(cover: Cover, kind: Kind) -> bool:
    """Whether the other kinds together are too small for the cells."""
    return _area_of(cover.kinds) - _area_of((kind,)) < len(cover.cells)


def why_never_solvable(challenge: Challenge, flip: bool) -> str:
    """A reason that needs no search and holds for every selection, or nothing."""
    cover = cover_of(challenge, flip)
    if not challenge.areas:
        return obstacle(cover)
    areas = [set(area.cells) - challenge.invalid for area in challenge.areas]
    # An area surely opens a cell of its own if it has no invalid cell and meets no earlier area.
    surely = sum(
        len(cells) == len(set(area.cells)) and not any(cells & other for other in areas[:index])
        for index, (cells, area) in enumerate(zip(areas, challenge.areas, strict=True))
    )
    sizes = range(len(cover.cells) - len(areas), len(cover.cells) - surely + 1)
    reasons = [_area_obstacle(cover.kinds, size) for size in sizes]
    return reasons[0] if all(reasons) else ""


def _area_obstacle(kinds: tuple[Kind, ...], cells: int) -> str:
    if (total := _area_of(kinds)) < cells:
        return f"the pieces cover only {total:,} of {plural(cells, 'cell')}"
    return (
        ""
        if can_add_up(kinds, cells)
        else f"no choice of pieces adds up to {plural(cells, 'cell')}"
    )


def _area_of(kinds: tuple[Kind, ...]) -> int:
    return sum(len(kind.shapes[0]) * kind.copies for kind in kinds)


def obstacle(cover: Cover) -> str:
    """A simple reason why the cells cannot be covered, or nothing."""
    if reason := _area_obstacle(cover.kinds, len(cover.cells)):
        return reason
    for kind, indexes in zip(cover.kinds, cover.indexes, strict=True):
        if must_use(cover, kind) and next(placements(cover.cells, kind), None) is None:
            return f"piece {label_of(indexes[0])} must be used, and fits nowhere"
    return ""


@lru_cache(maxsize=64)
def can_add_up(kinds: tuple[Kind, ...], area: int) -> bool:
    sums = 1  # A bit for each area that some of the pieces make.
    for kind in kinds:
        for _ in range(kind.copies):
            sums |= sums << len(kind.shapes[0])
    return area >= 0 and bool(sums >> area & 1)


def sweep_orders(cells: Shape) -> list[Order]:
    """Sweeps along the board, best first; then diagonal ones, which finish in a corner.

    Lines across the short side keep the ragged edge short. Starting at the narrower end leaves the
    roomy end for last, when few pieces are left to multiply the states.
    """
    width, height = extent(normalised(cells))
    rows, columns = Counter(y for _, y in cells), Counter(x for x, _ in cells)
    sweeps = [
        (width, rows[min(rows)], (1, _FAR)),
        (width, rows[max(rows)], (-1, -_FAR)),
        (height, columns[min(columns)], (_FAR, 1)),
        (height, columns[max(columns)], (-_FAR, -1)),
    ]
    best = [order for *_, order in sorted(sweeps, key=lambda sweep: sweep[:2])[:2]]
    return [*best, (_FAR + 1, _FAR), (-_FAR - 1, -_FAR)]
