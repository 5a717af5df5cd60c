"""Whether folding greedily fills a grid. That takes thousands of trial folds, on sets of cells."""

from collections import defaultdict
from functools import cache, partial
from itertools import permutations

from puzzles._core.control import Control
from puzzles._fold.model import DIRECTIONS, EMPTY, Challenge

_Cells = frozenset[int]  # Each is y * width + x.


def yields_to_greed(challenge: Challenge, control: Control) -> bool:
    """Whether a player who folds each colour in turn for as long as it will go fills the grid.

    The player takes the colours alphabetically, or largest first, or smallest first, and prefers
    the directions in any one order. Largest first is the same as always laying the most tiles.
    """
    groups, folds = _groups(challenge), cache(partial(_folds, challenge.width, challenge.height))

    def fills(order: tuple[_Cells, ...], directions: tuple[str, ...]) -> bool:
        control.poll()
        empty = set(groups[EMPTY])
        for tiles in order:
            while tiles:
                ways, tiles = folds(tiles), frozenset()
                for direction in directions:
                    if direction in ways and ways[direction][0] <= empty:
                        image, tiles = ways[direction]
                        empty -= image
                        break
        return not empty

    by_name = [groups[colour] for colour in challenge.colours]
    orders = by_name, sorted(by_name, key=len, reverse=True), sorted(by_name, key=len)
    return any(
        fills(order, directions)
        for order in dict.fromkeys(map(tuple, orders))
        for directions in permutations(DIRECTIONS)
    )


def _groups(challenge: Challenge) -> dict[str, _Cells]:
    """The cells of each colour, and the empty ones."""
    found = defaultdict(list, {EMPTY: list[int]()})
    for cell, sign in enumerate("".join(challenge.rows)):
        found[sign].append(cell)
    return {sign: frozenset(cells) for sign, cells in found.items()}


def _folds(width: int, height: int, tiles: _Cells) -> dict[str, tuple[_Cells, _Cells]]:
    """For each direction that keeps the group on the grid: its new tiles, and then all of them."""
    folds = {}
    for back, forth, lines, stride, length in (
        ("L", "R", [cell % width for cell in tiles], 1, width),
        ("U", "D", [cell // width for cell in tiles], width, height),
    ):
        first, end = min(lines), max(lines) + 1
        for direction, crease in ((back, first), (forth, end)):
            if end - first <= crease <= length - (end - first):
                pairs = zip(tiles, lines, strict=True)
                image = frozenset([cell + (2 * (crease - at) - 1) * stride for cell, at in pairs])
                folds[direction] = image, tiles | image
    return folds
