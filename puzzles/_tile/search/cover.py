"""The one inner model of a tiling: numbered cells on a lattice, and kinds with ranges of copies."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import NamedTuple

from puzzles._core.cells import Cell, Shape, reading_order, shifted
from puzzles._tile.lattices import Lattice, orientations
from puzzles._tile.model import Challenge, moves_of, placed_cells, stock_of
from puzzles._tile.rules.proofs import usable_copies

Solution = list[tuple[int, Shape]]
"""The kind and the cells of each piece."""


_ROW_FIRST = itemgetter(1, 0)


class Kind(NamedTuple):
    """Equal pieces: every way that one can lie, and how many a solution has.

    `pieces` are their indexes in the challenge. Gaps are a kind of one cell that has none.
    """

    shapes: tuple[Shape, ...]
    least: int
    most: int
    pieces: tuple[int, ...] = ()

    @property
    def size(self) -> int:
        return len(self.shapes[0])

    @property
    def is_gap(self) -> bool:
        return not self.pieces


@dataclass(frozen=True)
class Cover:
    """Cells that the kinds must cover exactly. A cell's number is its place in `cells`."""

    lattice: Lattice
    cells: tuple[Cell, ...]
    kinds: tuple[Kind, ...]

    @cached_property
    def numbers(self) -> dict[Cell, int]:
        return {cell: number for number, cell in enumerate(self.cells)}

    @property
    def is_of_pairs(self) -> bool:
        """Whether it has just one kind, of two cells."""
        return [kind.size for kind in self.kinds] == [2]

    def on(self, cells: Iterable[Cell]) -> "Cover":
        return Cover(self.lattice, tuple(sorted(cells, key=_ROW_FIRST)), self.kinds)

    def without(self, cells: Collection[Cell]) -> "Cover":
        return Cover(self.lattice, tuple([at for at in self.cells if at not in cells]), self.kinds)

    def after(self, laid: Iterable[tuple[int, Shape]]) -> "Cover":
        """What is left once these pieces, by their indexes in the challenge, lie on these cells."""
        laid = list(laid)
        used = [sum(piece in kind.pieces for piece, _ in laid) for kind in self.kinds]
        pairs = zip(self.kinds, used, strict=True)
        rest = self.with_copies((max(0, kind.least - n), kind.most - n) for kind, n in pairs)
        return rest.without({cell for _, cells in laid for cell in cells})

    def with_copies(self, ranges: Iterable[tuple[int, int]]) -> "Cover":
        pairs = zip(self.kinds, ranges, strict=True)
        kinds = [Kind(kind.shapes, least, most, kind.pieces) for kind, (least, most) in pairs]
        return Cover(self.lattice, self.cells, tuple(kinds))

    def narrowed(self, left_open: Sequence[int] = (0,)) -> "Cover":
        """With only the numbers of copies that the area allows, when so many cells stay open."""
        kinds = [(kind.size, kind.least, kind.most) for kind in self.kinds]
        most_cells = usable_copies(kinds, len(self.cells) - min(left_open))
        fewest_cells = usable_copies(kinds, len(self.cells) - max(left_open))
        pairs = zip(fewest_cells, most_cells, strict=True)
        return self.with_copies((least, most) for (least, _), (_, most) in pairs)

    def placements(self, kind: Kind) -> Iterator[Shape]:
        """Where the kind can lie."""
        numbers = self.numbers
        for shape in kind.shapes:
            left, top = min(shape, key=reading_order)
            for x, y in self.cells:
                dx, dy = x - left, y - top
                if self.lattice.can_slide(dx, dy) and all(
                    (sx + dx, sy + dy) in numbers for sx, sy in shape
                ):
                    yield shifted(shape, dx, dy)


def cover_of(challenge: Challenge, flip: bool) -> Cover:
    """What the placed pieces leave. Large pieces come first: small ones are the easiest to fit at
    the end."""
    lattice, moves = challenge.lattice, moves_of(challenge, flip)
    cells = challenge.board.difference(*placed_cells(challenge))
    supplies: dict[tuple[Shape, ...], list[tuple[int, int, int]]] = {}
    for index, (shape, least, most, _, placed) in enumerate(stock_of(challenge)):
        if most != len(placed):
            spare = max(least, len(cells)) if most is None else most - len(placed)
            supply = max(0, least - len(placed)), spare, index
            supplies.setdefault(orientations(lattice, shape, moves), []).append(supply)
    kinds = []
    for shapes, each in supplies.items():
        owed, limits, indexes = zip(*each, strict=True)
        kinds.append(Kind(shapes, sum(owed), sum(limits), indexes))
    ranked = sorted(kinds, key=lambda kind: (-kind.size, len(kind.shapes)))
    if challenge.gaps:
        ranked.append(Kind(single_cells(lattice), 0, len(cells)))
    return Cover(lattice, tuple(sorted(cells, key=_ROW_FIRST)), tuple(ranked))


@lru_cache
def single_cells(lattice: Lattice) -> tuple[Shape, ...]:
    return orientations(lattice, frozenset(lattice.box(1, 1)[:1]), "turn")
