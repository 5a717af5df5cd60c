"""Turns the searches' solutions into grids, each checked by the rules on its way."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from puzzles._core.cells import Shape
from puzzles._core.outcomes import Fault, require_sound
from puzzles._tile.model import Challenge, stock_of
from puzzles._tile.rules.answers import check
from puzzles._tile.rules.listing import Inspector
from puzzles._tile.search.cover import Cover, Kind, Solution
from puzzles._tile.selections import Selection, open_cells
from puzzles._tile.tiling import Labels, Laid, Tiling, first_cell, tiling_of


def labels_for(challenge: Challenge, labels: Labels, kind: Kind) -> Iterator[tuple[int, str]]:
    """The piece and the label of each copy of a kind, with those that must be used first."""
    stock = stock_of(challenge)
    unused = {n: islice(labels.of(n), len(stock[n].placed), None) for n in kind.pieces}
    owed = [(n, max(0, stock[n].least - len(stock[n].placed))) for n in kind.pieces]
    for index, copies in chain(owed, ((index, None) for index in kind.pieces)):
        yield from ((index, label) for label in islice(unused[index], copies))


def laid_of(challenge: Challenge, cover: Cover, solution: Solution) -> Laid:
    """Equal pieces take their labels in reading order."""
    names = Labels(challenge)
    labels = [labels_for(challenge, names, kind) for kind in cover.kinds]
    return {
        next(labels[kind])[1]: cells
        for kind, cells in sorted(solution, key=lambda piece: first_cell(piece[1]))
        if not cover.kinds[kind].is_gap
    }


def checked(challenge: Challenge, selection: Selection, flip: bool, laid: Laid) -> Tiling:
    tiling = tiling_of(challenge, open_cells(challenge, selection), laid)
    require_sound(check(challenge, tiling, leave=selection, flip=flip))
    return tiling


class Spot(NamedTuple):
    """A placement, with its cells' places in the grid and its stamp for each piece that used it."""

    kind: int
    cells: Shape
    places: list[int]
    stamps: dict[int, int]


class Press:
    """Does the work of `laid_of` and `checked` for many solutions of one selection."""

    def __init__(self, challenge: Challenge, cover: Cover, opened: Shape, flip: bool) -> None:
        self._challenge = challenge
        self._inspector = Inspector(challenge, opened, flip)
        self._blank = [label for row in tiling_of(challenge, opened, {}).rows for label in row]
        names = Labels(challenge)
        self._labels = [
            list(islice(labels_for(challenge, names, kind), len(cover.cells) // kind.size))
            for kind in cover.kinds
        ]

    def spot(self, kind: int, cells: Shape) -> Spot:
        return Spot(kind, cells, [y * self._challenge.width + x for x, y in cells], {})

    def tiling(self, spots: Sequence[Spot]) -> Tiling:
        grid, stamps, unused = self._blank.copy(), [], list(map(iter, self._labels))
        for kind, cells, places, known in spots:
            for piece, label in unused[kind]:  # A gap has none.
                stamps.append(
                    known.get(piece) or known.setdefault(piece, self._stamp(piece, cells))
                )
                for place in places:
                    grid[place] = label
                break
        require_sound(self._inspector.fault(stamps))
        rows = tuple(zip(*[iter(grid)] * self._challenge.width, strict=False))
        return Tiling(rows, _challenge=self._challenge)

    def _stamp(self, piece: int, cells: Shape) -> int:
        stamp = self._inspector.stamp(piece, cells)
        if isinstance(stamp, Fault):
            require_sound(stamp)
        assert isinstance(stamp, int)
        return stamp
