"""Turns the searches' solutions into grids, each checked by the rules on its way."""

from collections.abc import Iterator
from itertools import islice

from puzzles._core.outcomes import require_sound
from puzzles._tile.model import Challenge, stock_of
from puzzles._tile.rules.answers import check
from puzzles._tile.search.cover import Cover, Kind, Solution
from puzzles._tile.selections import Selection, open_cells
from puzzles._tile.tiling import Labels, Laid, Tiling, first_cell, tiling_of


def labels_for(challenge: Challenge, labels: Labels, kind: Kind) -> Iterator[tuple[int, str]]:
    """The piece and the label of each copy of a kind, with those that must be used first."""
    stock = stock_of(challenge)
    for is_owed in (True, False):
        for index in kind.pieces:
            placed, least = len(stock[index].placed), stock[index].least
            if least > placed or not is_owed:
                span = (placed, least) if is_owed else (max(placed, least), None)
                for label in islice(labels.of(index), *span):
                    yield index, label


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
