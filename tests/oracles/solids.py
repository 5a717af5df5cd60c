"""Solids by trying everything. A piece may lie on any cells that have its distances and its hand.

A cell is a point in space. It knows no list of turns.
"""

from functools import cache
from itertools import combinations
from math import sqrt


def point(grid, cell):
    """`grid` is a challenge's grid and its parity."""
    x, y, z = cell
    return {
        ("cube", 0): (x, y, z),
        ("ball", 0): (x / 2, y / 2, z / sqrt(2)),
        ("triangle-ball", 0): (x + y / 2 + z / 2, (y + z / 3) * sqrt(0.75), z * sqrt(2 / 3)),
        ("triangle-ball", 1): (x - y / 2, (y + 2 * z / 3) * sqrt(0.75), z * sqrt(2 / 3)),
    }[grid]


@cache
def apart(one, other):
    return round(sum((a - b) ** 2 for a, b in zip(one, other, strict=True)), 6)


@cache
def volume(origin, *others):
    (a, b, c), (d, e, f), (g, h, i) = (
        [p - o for p, o in zip(at, origin, strict=True)] for at in others
    )
    return round(a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g), 6)


def landings(grid, shape, cells, mirrors):
    """Each way to lay the shape on the cells, as a dict from its own cells to theirs."""
    shape, spot = sorted(shape), {cell: point(grid, cell) for cell in {*shape, *cells}}
    corners = next((at for at in combinations(shape, 4) if volume(*map(spot.get, at))), ())

    def extended(landed):
        if len(landed) == len(shape):
            images = [spot[landed[at]] for at in corners]
            if mirrors or not corners or volume(*images) == volume(*map(spot.get, corners)):
                yield landed
            return
        own = shape[len(landed)]
        for cell in cells:
            pairs = landed.items()
            if all(apart(spot[own], spot[a]) == apart(spot[cell], spot[b]) for a, b in pairs):
                yield from extended(landed | {own: cell})

    return extended({})


def solutions(challenge):
    """Every set of pieces, each a frozenset of cells. The challenge's pieces are Copies."""
    cells, pieces, clues = challenge.board, challenge.pieces, dict(challenge.clues)
    grid = challenge.grid, challenge.parity
    ways = [
        {
            frozenset(landed.values())
            for landed in landings(grid, piece.cells, cells, challenge.moves == "flip")
            if all(clues.get(at, piece.name) == piece.name for at in landed.values())
        }
        for piece in pieces
    ]

    def finished(free, used):
        if not free:
            if all(n >= piece.least for n, piece in zip(used, pieces, strict=True)):
                yield frozenset()
            return
        first = min(free)
        if challenge.gaps and first not in clues:
            yield from finished(free - {first}, used)
        for index, piece in enumerate(pieces):
            after = (*used[:index], used[index] + 1, *used[index + 1 :])
            for way in ways[index] if used[index] != piece.most else ():
                if first in way and way <= free:
                    yield from (rest | {way} for rest in finished(free - way, after))

    return set(finished(cells, (0,) * len(pieces)))


def classes(challenge, found, mirrors):
    """How many differ under the board's symmetries. The board must not be flat."""
    grid = challenge.grid, challenge.parity
    group = list(landings(grid, challenge.board, challenge.board, mirrors))
    images = (
        {frozenset(frozenset(map(each.get, piece)) for piece in solution) for each in group}
        for solution in found
    )
    return len({frozenset(own & found) for own in images})
